/* The master programme of a decomposition by months: each month's cost, the battery's level as it
 * opens, its import caps, and the demand charges on those.
 * The method is Benders' decomposition; the division by months is our own. */
#ifndef GF_MODEL_DISPATCH_LEAST_COST_CAP_PROGRAMME_H
#define GF_MODEL_DISPATCH_LEAST_COST_CAP_PROGRAMME_H

#include "model/dispatch/least_cost/storage_plan.h"
#include "model/numeric/linear_program.h"

typedef struct gf_peaks {
    double kw[GF_MOST_CAPS][GF_MONTHS]; /* by charge */
} gf_peaks;

typedef struct gf_cap_programme {
    const gf_market *market;
    double unit_kw, unit_cost; /* the programme counts in these, to keep its numbers near one */
    gf_peaks first;            /* where tiers fall, the tier that these are in holds throughout */
    int cost_column[GF_MONTHS], level_column[GF_MONTHS], cap_column[GF_MOST_CAPS][GF_MONTHS];
} gf_cap_programme;

/* Adds the columns, and the rows of the demand charges. */
void gf_add_cap_constraints(gf_lp *lp, gf_cap_programme *p, double most_span_kwh,
                            double most_reach_kw);

/* The terms of a month's plane, whose sum is at least its constant over `unit_cost`. */
gf_lp_row gf_month_cut(const gf_cap_programme *p, int month, const gf_month_bound *bound);

/* Moves `caps` a share of the way to those of the programme's solution. */
void gf_move_caps(const gf_lp *lp, const gf_cap_programme *p, double damping, gf_peaks *caps);

double gf_demand_cost(const gf_cap_programme *p, const gf_peaks *caps);
gf_peaks gf_caps_of(const gf_market *market);
void gf_set_caps(gf_market *market, const gf_peaks *caps);

/* Whether every demand charge's tiers rise. If not, a bound is of a tariff near the true one. */
bool gf_demand_is_convex(const gf_tariff *tariff);

#endif
