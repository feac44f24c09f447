/* The monthly peaks at which demand charges and energy together cost least.
 * Our own use of Benders' decomposition, by months. */
#ifndef GF_MODEL_DISPATCH_LEAST_COST_DEMAND_CAPS_H
#define GF_MODEL_DISPATCH_LEAST_COST_DEMAND_CAPS_H

#include "model/dispatch/least_cost/storage_plan.h"

/* Moves the market's caps to the best that it finds, and leaves the plan for them in `plan`. No
 * caps and plan cost less than `*bound`, fixed charges apart; `bound` may be NULL. False if memory
 * runs out. */
bool gf_choose_caps(gf_market *market, gf_storage_plan *plan, double *bound);

bool gf_has_caps(const gf_market *market);

#endif
