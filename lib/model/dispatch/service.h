/* Whether a year's load is served, where that can be told without its least-cost dispatch.
 * Our own bounds. */
#ifndef GF_MODEL_DISPATCH_SERVICE_H
#define GF_MODEL_DISPATCH_SERVICE_H

#include "model/dispatch/dispatch.h"

typedef enum gf_service {
    GF_SERVICE_IN_DOUBT,
    GF_ALL_SERVED,
    GF_SOME_UNSERVED,
} gf_service;

/* What gf_dispatch would find, in the time of the plain rule. Overwrites `scratch`. */
gf_service gf_foresee_service(const gf_dispatch_problem *problem, const gf_flows *scratch);

/* A guess where that leaves doubt, in the time of one storage plan. It stays in doubt near the
 * edge, or if memory runs out. */
gf_service gf_guess_service(const gf_dispatch_problem *problem, const gf_flows *scratch);

#endif
