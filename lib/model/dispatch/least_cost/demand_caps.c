/* Benders' decomposition by months. Months meet only in the battery's level between them and in the
 * ratchet, so one plan of the year gives a cutting plane for each of the twelve. A small linear
 * programme over caps and levels then says where to look next, and proves a bound. */
#include "model/dispatch/least_cost/demand_caps.h"

#include <math.h>
#include <stdlib.h>

#include "model/dispatch/least_cost/cap_programme.h"
#include "model/dispatch/least_cost/rounded_market.h"

_Static_assert(GF_MOST_CAPS + 3 <= GF_MOST_ROW_TERMS, "a cut names a month's caps and three more");

enum {
    MOST_ROUNDS = 200
};
static const double tolerance = 2e-6; /* of the year's load at the usual price */
static const double damping = 0.8;    /* from the best caps toward those that the planes favour */

typedef struct search {
    gf_rounded_market rounded;
    gf_market *market;
    gf_storage_plan *plan;
    gf_cap_programme programme;
    gf_peaks tried, best;
    gf_month_bound months[GF_MONTHS];
    double best_cost, bound;
} search;

/* Plans the year at the market's caps, and gives its cost without demand charges. */
static bool try_caps(search *s, double *cost)
{
    if (!gf_plan_storage(s->market, s->plan))
        return false;
    for (int month = 0; month < GF_MONTHS; month++)
        gf_bound_month(s->market, s->plan, month, &s->months[month], NULL);
    *cost = gf_bound_year(s->market, s->months);
    return true;
}

static bool cut_planes(gf_lp *lp, void *context)
{
    search *s = context;
    const double enough = tolerance * GF_HOURS * s->programme.unit_kw * s->market->usual_price;

    gf_add_cap_constraints(lp, &s->programme, gf_cycling_kwh(&s->market->problem->battery),
                           s->market->reach_kw);
    s->tried = s->programme.first;
    for (int round = 0; round < MOST_ROUNDS; round++) {
        double cost;
        double least;

        gf_set_caps(s->market, &s->tried);
        if (!try_caps(s, &cost))
            return false;
        cost += gf_demand_cost(&s->programme, &s->tried);
        if (cost < s->best_cost) {
            s->best_cost = cost;
            s->best = s->tried;
        }
        for (int month = 0; month < GF_MONTHS; month++) {
            const gf_lp_row cut = gf_month_cut(&s->programme, month, &s->months[month]);

            gf_lp_require(lp, &cut, s->months[month].constant / s->programme.unit_cost);
        }
        if (!gf_lp_solve(lp, &least))
            break;
        s->bound = least * s->programme.unit_cost;
        if (s->best_cost - s->bound <= enough)
            break;
        s->tried = s->best;
        gf_move_caps(lp, &s->programme, damping, &s->tried);
    }
    return true;
}

bool gf_has_caps(const gf_market *market)
{
    for (int month = 0; month < GF_MONTHS; month++)
        if (market->cap_count[month] > 0)
            return true;
    return false;
}

/* Leaves the market at the best caps. */
static bool search_caps(search *s, gf_market *market)
{
    gf_round_market(market, &s->rounded);
    s->market = &s->rounded.market;
    const gf_dispatch_problem *problem = s->market->problem;

    s->programme.market = s->market;
    s->programme.first = gf_caps_of(s->market);
    s->programme.unit_kw = gf_max(gf_hours_mean(problem->load_kw) + problem->auxiliary_kw,
                                  gf_max(1e-3 * s->market->reach_kw, 1e-6));
    s->programme.unit_cost = 100 * s->programme.unit_kw * market->usual_price;
    s->best_cost = INFINITY;
    s->bound = -INFINITY;
    if (!gf_lp_with(cut_planes, s))
        return false;
    s->market = market;
    gf_set_caps(market, &s->best);
    gf_allow_for_rounding(market);
    return true;
}

static bool plan_with_bound(search *s, double *bound)
{
    double cost;

    if (!try_caps(s, &cost))
        return false;
    /* Rounding moves the bound as it moves the cost. */
    *bound = gf_has_caps(s->market)
                 ? s->bound + (cost + gf_demand_cost(&s->programme, &s->best) - s->best_cost)
                 : cost;
    return true;
}

bool gf_choose_caps(gf_market *market, gf_storage_plan *plan, double *bound)
{
    search *s = calloc(1, sizeof *s);

    if (!s)
        return false;
    s->market = market;
    s->plan = plan;
    const bool done = (!gf_has_caps(market) || search_caps(s, market)) &&
                      (bound ? plan_with_bound(s, bound) : gf_plan_storage(market, plan));

    free(s);
    return done;
}
