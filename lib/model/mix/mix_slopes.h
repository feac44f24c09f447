/* How a month's least running cost changes with the sizes, from a plan's dual prices.
 * Our own derivation, by Lagrangian duality. */
#ifndef GF_MODEL_MIX_MIX_SLOPES_H
#define GF_MODEL_MIX_MIX_SLOPES_H

#include "model/dispatch/least_cost/storage_plan.h"
#include "model/mix/supply_mix.h"

/* The slopes of the plane of gf_bound_month, which gave `prices`. The plane stays under the cost at
 * every other mix, since it is the same dual solution's value there. */
gf_mix gf_month_slopes(const gf_mix_problem *problem, const gf_market *market,
                       const gf_storage_plan *plan, const gf_hour_prices *prices, int month);

#endif
