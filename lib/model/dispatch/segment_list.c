#include "model/dispatch/segment_list.h"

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

gf_segment_list gf_segments_with(gf_segment_list list, gf_cost_segment segment)
{
    gf_cost_segment *at = list.first;

    for (size_t count = (size_t)(list.end - list.first); count > 1; count -= count / 2)
        at += at[count / 2].price <= segment.price ? count / 2 : 0;
    at += at->price <= segment.price;
    if (at - list.first < list.end - at) {
        memmove(list.first - 1, list.first, (size_t)(at - list.first) * sizeof *at);
        list.first--;
        at--;
    } else {
        memmove(at + 1, at, (size_t)(list.end - at) * sizeof *at);
        list.end++;
    }
    *at = segment;
    return list;
}
