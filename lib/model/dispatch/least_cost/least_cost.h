/* The dispatch that serves the most load, and does so at the least cost of electricity and fuel,
 * given a perfect forecast. It is the optimum of a linear programme where the problem is one. Tiers
 * of energy, negative prices, exports that earn more than imports cost, and generators' minimum
 * load, idle fuel and run hours make it a near optimum instead, and never worse than load
 * following.
 * Our own method, in storage_plan.h and demand_caps.h. */
#ifndef GF_MODEL_DISPATCH_LEAST_COST_LEAST_COST_H
#define GF_MODEL_DISPATCH_LEAST_COST_LEAST_COST_H

#include "model/dispatch/dispatch.h"

/* False if memory runs out. */
bool gf_least_cost(const gf_dispatch_problem *problem, const gf_flows *flows,
                   gf_dispatch_year *year);

/* One of the many plans that gf_least_cost weighs: generators are the last resort, and demand is
 * free. It seldom serves much less than the best of them. False if memory runs out. */
bool gf_spare_primes(const gf_dispatch_problem *problem, const gf_flows *flows,
                     gf_dispatch_year *year);

/* Whether no dispatch costs less under the tariff than it does in the market, so that a bound on
 * the one holds for the other. */
bool gf_market_never_overprices(const gf_dispatch_problem *problem);

#endif
