#include "model/battery/rainflow.h"

#include <math.h>
#include <stdint.h>

#include "core/vector.h"

enum {
    STRIDE = 64 /* points, one for each bit of a word */
};

/* Bit i of `rises` or `falls` says which way the step to point i goes. */
typedef struct steps {
    uint64_t rises, falls;
} steps;

GF_VECTORISED static steps steps_to(const double *points, size_t count, double before)
{
    steps found = {points[0] > before, points[0] < before};

    for (uint64_t i = 1; i < count; i++) {
        found.rises |= (uint64_t)(points[i] > points[i - 1]) << i;
        found.falls |= (uint64_t)(points[i] < points[i - 1]) << i;
    }
    return found;
}

/* Adds the points at which the history turns. `turns[top]` is the furthest that the present rise or
 * fall has got; `turns[0]` is the peak, so an odd `top` ends a fall. */
static size_t add_turns(const double *points, const double *end, double *turns, size_t top)
{
    while (points < end) {
        const size_t count = end - points < STRIDE ? (size_t)(end - points) : STRIDE;
        const steps way = steps_to(points, count, turns[top]);

        for (uint64_t ahead = UINT64_MAX, against = 0;
             (against = ahead & (top % 2 ? way.rises : way.falls)); top++) {
            const int at = __builtin_ctzll(against);

            if (at > 0)
                turns[top] = points[at - 1];
            ahead = UINT64_MAX << at;
        }
        points += count;
        turns[top] = points[-1];
    }
    return top;
}

/* Many running peaks, so that the comparisons overlap. */
GF_VECTORISED static size_t highest_point(const double *history, size_t count)
{
    enum {
        LANES = 24
    };
    double peaks[LANES];
    double peak = history[0];
    size_t at = 0;

    for (size_t lane = 0; lane < LANES; lane++)
        peaks[lane] = peak;
    for (; at + LANES <= count; at += LANES)
        for (size_t lane = 0; lane < LANES; lane++)
            peaks[lane] = gf_max(peaks[lane], history[at + lane]);
    for (; at < count; at++)
        peak = gf_max(peak, history[at]);
    for (size_t lane = 0; lane < LANES; lane++)
        peak = gf_max(peak, peaks[lane]);
    for (at = 0; history[at] < peak;)
        at++;
    return at;
}

size_t gf_rainflow(const double *history, size_t count, double *stack, double *ranges)
{
    if (count == 0)
        return 0;
    const size_t after = highest_point(history, count) + 1;
    size_t top = 0;
    size_t found = 0;

    stack[0] = history[after - 1];
    size_t last = add_turns(history + after, history + count, stack, 0);
    last = add_turns(history, history + after, stack, last);
    /* The stack never grows past the turn that is being read, so the two share their memory. */
    for (size_t turn = 1; turn <= last; turn++) {
        const double point = stack[turn];

        stack[++top] = point;
        while (top >= 2 && fabs(point - stack[top - 1]) >= fabs(stack[top - 1] - stack[top - 2])) {
            ranges[found++] = fabs(stack[top - 1] - stack[top - 2]);
            top -= 2;
            stack[top] = point;
        }
    }
    return found;
}
