/* The cost of stored energy as segments sorted by price, open at both ends, since nearly every
 * segment comes and goes near one of them. */
#ifndef GF_MODEL_DISPATCH_LEAST_COST_SEGMENT_LIST_H
#define GF_MODEL_DISPATCH_LEAST_COST_SEGMENT_LIST_H

#include "core/base.h"

/* Energy that an hour could add to the battery, or keep in it, and what that costs a kWh. */
typedef struct gf_cost_segment {
    double price, kwh;
    int hour;
} gf_cost_segment;

/* Zeroed is empty. The segments run from `first` up to `end`, within `memory`. */
typedef struct gf_segment_list {
    gf_cost_segment *first, *end;
    gf_cost_segment *memory, *memory_end;
} gf_segment_list;

/* The list moved to the middle of enough memory for `more` at either end. If memory runs out, it is
 * freed and comes back zeroed. */
gf_segment_list gf_segments_centred(gf_segment_list list, size_t more);

typedef struct gf_segment_gap {
    gf_cost_segment *at;
    bool grew_at_first; /* or else at the end */
} gf_segment_gap;

/* Makes room for a segment that belongs far from both ends. */
gf_segment_gap gf_segments_open(gf_cost_segment *first, gf_cost_segment *end, double price);

static inline bool gf_segments_have_room(const gf_segment_list *list, size_t more)
{
    return (size_t)(list->first - list->memory) >= more &&
           (size_t)(list->memory_end - list->end) >= more;
}

/* It goes after those of the same price. There must be room. */
static inline void gf_segments_add(gf_segment_list *list, gf_cost_segment segment)
{
    enum {
        NEAR = 8
    };
    const ptrdiff_t half = (list->end - list->first) / 2;
    const ptrdiff_t near = half < NEAR ? half : NEAR;

    if (list->first == list->end || list->end[-1].price <= segment.price) {
        *list->end++ = segment;
    } else if (list->first[near].price > segment.price) {
        gf_cost_segment *at = --list->first;

        for (; at[1].price <= segment.price; at++)
            at[0] = at[1];
        *at = segment;
    } else if (list->end[-1 - near].price <= segment.price) {
        gf_cost_segment *at = list->end++;

        for (; at[-1].price > segment.price; at--)
            at[0] = at[-1];
        *at = segment;
    } else {
        const gf_segment_gap gap = gf_segments_open(list->first, list->end, segment.price);

        *gap.at = segment;
        list->first -= gap.grew_at_first;
        list->end += !gap.grew_at_first;
    }
}

#endif
