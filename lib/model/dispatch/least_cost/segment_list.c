#include "model/dispatch/least_cost/segment_list.h"

#include <stdlib.h>
#include <string.h>

gf_segment_list gf_segments_centred(gf_segment_list list, size_t more)
{
    const size_t first = list.memory ? (size_t)(list.first - list.memory) : 0;
    const size_t count = list.memory ? (size_t)(list.end - list.first) : 0;
    size_t capacity = list.memory ? (size_t)(list.memory_end - list.memory) : 0;
    gf_cost_segment *memory = list.memory;

    if (!memory || 3 * (count + more) > capacity) {
        capacity = 6 * (count + more) + 512;
        memory = realloc(list.memory, capacity * sizeof *memory);
    }
    if (!memory) {
        free(list.memory);
        return (gf_segment_list){0};
    }
    gf_cost_segment *middle = memory + (capacity - count) / 2;

    memmove(middle, memory + first, count * sizeof *memory);
    return (gf_segment_list){middle, middle + count, memory, memory + capacity};
}

/* By quarters, since three prices are compared in the time of one. */
static gf_cost_segment *first_dearer(gf_cost_segment *at, size_t count, double price)
{
    while (count >= 4) {
        const size_t quarter = count / 4;
        const int cheaper = (at[quarter].price <= price) + (at[2 * quarter].price <= price) +
                            (at[3 * quarter].price <= price);

        at += (size_t)cheaper * quarter;
        count -= 3 * quarter;
    }
    size_t passed = 0;

    for (size_t i = 0; i < count; i++)
        passed += at[i].price <= price;
    return at + passed;
}

gf_segment_gap gf_segments_open(gf_cost_segment *first, gf_cost_segment *end, double price)
{
    gf_cost_segment *at = first_dearer(first, (size_t)(end - first), price);

    if (at - first < end - at) {
        memmove(first - 1, first, (size_t)(at - first) * sizeof *at);
        return (gf_segment_gap){at - 1, true};
    }
    memmove(at + 1, at, (size_t)(end - at) * sizeof *at);
    return (gf_segment_gap){at, false};
}
