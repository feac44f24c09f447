/* The assumptions that a figure rests on, each as the change that would take it back. */
#ifndef GF_STUDY_STEPS_ASSUMPTIONS_H
#define GF_STUDY_STEPS_ASSUMPTIONS_H

#include "plan/trace.h"

typedef struct gf_retraction {
    gf_key key;
    gf_key list;         /* where it is stated: K_NONE for the top level, */
    size_t index;        /* or else this item of the list */
    const char *instead; /* the value to try; NULL to leave the key out */
    const char *words;   /* "grid.carbon: 0 g/kWh" */
    gf_place place;
} gf_retraction;

/* In a step's memory, so that it outlives the sites that it was found in. */
typedef struct gf_retractions {
    gf_retraction *items;
    size_t count;
    bool is_cut_short; /* more were met than it holds */
} gf_retractions;

/* Adds those that are not yet in `all`, and marks in `marks` all that the trace meets. A value that
 * is plainly no kinder than its default is passed over. `marks` has GF_MOST_RETRACTIONS places. */
void gf_find_assumptions(gf_step s, const gf_plan *plan, const gf_trace *trace, bool at_site_rate,
                         gf_retractions *all, bool *marks);

enum {
    GF_MOST_RETRACTIONS = 256
};

/* Whether the layers that made `site` from `base` state any assumption. */
bool gf_assumes_more(const gf_site *site, const gf_site *base);

void gf_retract(gf_loader *loader, const gf_retraction *retraction);

#endif
