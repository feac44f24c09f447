/* The dispatched year, for later steps. */
#ifndef GF_STAGE_DISPATCH_DISPATCH_H
#define GF_STAGE_DISPATCH_DISPATCH_H

#include "model/dispatch/dispatch.h"
#include "plan/step.h"

/* All that a year's dispatch needs, with the load before any flexible work moves. */
static inline const gf_dispatch_problem *gf_supply_of(gf_step s)
{
    return gf_get_object(s, F_SUPPLY);
}

/* The same with the load after it has moved. */
static inline const gf_dispatch_problem *gf_dispatch_problem_of(gf_step s)
{
    return gf_get_object(s, F_DISPATCH_PROBLEM);
}

typedef struct gf_dispatched {
    gf_flows flows;
    gf_dispatch_year year;
} gf_dispatched;

static inline const gf_dispatched *gf_dispatched_of(gf_step s)
{
    return gf_get_object(s, F_DISPATCHED);
}

/* The key by which this site would choose its dispatch. */
gf_key gf_dispatch_key(gf_step s);

/* `hours` may be NULL, and then so is the result. */
const double *gf_scaled_hours(gf_step s, const double *hours, double factor);

/* How another year differs from the first, as factors; each is 1 for no change. */
typedef struct gf_year_change {
    double solar, battery, load;
} gf_year_change;

gf_dispatch_problem gf_changed_problem(gf_step s, const gf_dispatch_problem *problem,
                                       gf_year_change change);

/* These dispatch whole years and read no key or figure, so a problem may be another plan's. Least
 * cost takes ten times as long as load following, or a hundred under demand charges; so ask for
 * several years at once, which threads then share. */
void gf_dispatch_into(gf_step s, const gf_dispatch_problem *problem, gf_dispatched *dispatched);
gf_outcome gf_outcome_of(gf_step s, const gf_dispatch_problem *problem);
const gf_outcome *gf_outcomes_of(gf_step s, const gf_dispatch_problem *problems, size_t count);

#endif
