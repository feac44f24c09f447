/* Demand as a block-interval meter records it: the highest mean over windows that follow the clock.
 */
#ifndef GF_MODEL_GRID_DEMAND_WINDOW_H
#define GF_MODEL_GRID_DEMAND_WINDOW_H

#include "core/number.h"

/* `window` divides `count`. */
static inline double gf_highest_window_kw(const double *parts_kw, int count, int window)
{
    double highest_kw = 0;

    for (int first = 0; first < count; first += window) {
        double sum_kw = 0;

        for (int i = first; i < first + window; i++)
            sum_kw += parts_kw[i];
        highest_kw = gf_max(highest_kw, sum_kw / window);
    }
    return highest_kw;
}

#endif
