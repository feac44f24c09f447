#include "model/dispatch/least_cost/least_cost.h"

#include <math.h>
#include <stdlib.h>

#include "model/dispatch/billed_demand.h"
#include "model/dispatch/follow_load.h"
#include "model/dispatch/least_cost/cap_programme.h"
#include "model/dispatch/least_cost/demand_caps.h"
#include "model/dispatch/settle.h"

typedef struct workspace {
    gf_market market;
    gf_storage_plan plan;
    double scratch[GF_FLOW_VALUES];
} workspace;

static void follow_plan(const gf_storage *battery, const gf_storage_plan *plan,
                        const gf_flows *flows)
{
    const double span_kwh = gf_cycling_kwh(battery);
    double level_kwh = plan->opening_kwh;

    for (int step = 0; step < GF_HOURS; step++) {
        const int hour = (plan->first_hour + step) % GF_HOURS;
        const double gain_kwh = fabs(plan->gain_kwh[hour]) > 1e-12 * gf_most_charge_kw(battery)
                                    ? plan->gain_kwh[hour]
                                    : 0;

        level_kwh = gf_clamp(level_kwh + gain_kwh, 0, span_kwh);
        flows->stored_kwh[hour] = battery->usable_kwh - (span_kwh - level_kwh);
        flows->battery_kw[hour] =
            gain_kwh > 0 ? gain_kwh / battery->efficiency : gain_kwh * battery->efficiency;
    }
}

/* Tells whether generators ran ahead of another source. */
static bool settle_in_merit_order(const gf_dispatch_problem *problem, const gf_merit_order *order,
                                  int hour, const gf_flows *flows, gf_dispatch_year *year)
{
    double bought_kw[GF_LOST_LOAD + 1] = {0};
    const double taken_kw = gf_max(order->taken_kw + flows->battery_kw[hour], 0);
    double left_kw = taken_kw;
    bool primes_by_choice = false;

    for (int i = 0; i < order->count; i++) {
        const double part_kw = gf_min(left_kw, order->offers[i].kw);
        const gf_offer_source source = order->offers[i].source;

        primes_by_choice |=
            bought_kw[GF_PRIMES] > 0 && source != GF_PRIMES && source != GF_LOST_LOAD;
        bought_kw[source] += part_kw;
        left_kw -= part_kw;
    }
    const double demand_kw = gf_demand_kw(problem, hour) + flows->battery_kw[hour];
    const bool runs = bought_kw[GF_PRIMES] > 1e-9 * gf_demand_kw(problem, hour);

    flows->generator_kw[hour] =
        runs ? gf_run_primes(problem, bought_kw[GF_PRIMES], year->primes) : 0;
    gf_settle_hour(problem, flows, hour,
                   demand_kw - bought_kw[GF_RENEWABLES] - flows->generator_kw[hour],
                   gf_import_limit_kw(problem, hour));
    flows->curtailed_kw[hour] += gf_renewable_kw(problem, hour) - bought_kw[GF_RENEWABLES];
    gf_clear_noise(problem, flows, hour);
    return primes_by_choice;
}

/* Tells the same of any hour. */
static bool apply_plan(const workspace *w, const gf_flows *flows, gf_dispatch_year *year)
{
    const gf_dispatch_problem *problem = w->market.problem;
    bool primes_by_choice = false;

    *year = (gf_dispatch_year){0};
    follow_plan(&problem->battery, &w->plan, flows);
    for (int hour = 0; hour < GF_HOURS; hour++)
        primes_by_choice |=
            settle_in_merit_order(problem, &w->plan.orders.hours[hour], hour, flows, year);
    gf_total_flows(problem, flows, year);
    return primes_by_choice;
}

static bool hours_ran_out(const gf_dispatch_problem *problem, const gf_dispatch_year *year)
{
    for (int i = 0; i < problem->prime_count; i++)
        if (year->primes[i].unit_hours > 0 &&
            gf_generator_is_out_of_hours(problem->primes[i].kind, &year->primes[i]))
            return true;
    return false;
}

/* The market bills the swing in full even where the feed could not deliver it. */
static bool feed_limits_demand(const gf_dispatch_problem *problem)
{
    if (!problem->busiest_kw)
        return false;
    for (int hour = 0; hour < GF_HOURS; hour++)
        if (gf_net_load_kw(problem, hour) + gf_swing_kw(problem, hour) >
            gf_import_limit_kw(problem, hour))
            return true;
    return false;
}

/* The market lets only generators that are cheaper than the grid cover the swing. */
static bool dear_primes_can_cover(const gf_dispatch_problem *problem)
{
    for (int i = 0; problem->busiest_kw && i < problem->prime_count; i++)
        if (gf_covers_swings(problem->primes[i].kind) &&
            gf_prime_price(&problem->primes[i]) >= gf_hours_min(problem->import_price))
            return true;
    return false;
}

bool gf_market_never_overprices(const gf_dispatch_problem *problem)
{
    if (!problem->tariff)
        return true;
    if (feed_limits_demand(problem) || dear_primes_can_cover(problem) ||
        (problem->busiest_kw && gf_hours_min(problem->import_price) < 0))
        return false;
    for (int hour = 0; problem->export_limit_kw > 0 && hour < GF_HOURS; hour++)
        if (problem->export_price[hour] > gf_export_price_ceiling(problem, hour))
            return false;
    return !problem->tariff->period && gf_demand_is_convex(problem->tariff);
}

static double cost_bound(const gf_market *market, double market_bound, double unserved_kwh)
{
    const gf_tariff *tariff = market->problem->tariff;
    double bound = market_bound - market->unserved_price * unserved_kwh;

    for (int month = 0; tariff && month < GF_MONTHS; month++)
        bound += tariff->fixed[month];
    return gf_market_never_overprices(market->problem) && market->problem->carbon_free.premium == 0
               ? bound
               : -INFINITY;
}

/* Replaces the year in `flows` and `best` with the plan's if that is better. Tells whether dearer
 * generators might do better still. */
static bool try_plan(workspace *w, const gf_flows *flows, gf_outcome *best)
{
    const gf_dispatch_problem *problem = w->market.problem;
    const gf_flows trial_flows = gf_flows_in(w->scratch);
    gf_outcome trial;
    const bool primes_by_choice = apply_plan(w, &trial_flows, &trial.year);
    bool ties = false;

    if (!gf_serves_more(&best->year, &trial.year)) {
        trial.cost = gf_dispatch_cost(problem, &trial_flows, &trial.year);
        if (gf_outcome_is_better(&trial, best)) {
            *best = trial;
            gf_copy_flows(flows, &trial_flows);
        } else {
            ties = !gf_outcome_is_better(best, &trial);
        }
    }
    /* Without a battery, generators that are already the last resort run the same at any price. */
    const bool is_settled = ties && !primes_by_choice && gf_cycling_kwh(&problem->battery) == 0 &&
                            !dear_primes_can_cover(problem);

    return hours_ran_out(problem, &trial.year) && !is_settled;
}

/* The premium below which the plan's year stays the same. With no battery and no caps, that is
 * until generators change places with the next offer in some hour. */
static double same_year_below(const workspace *w)
{
    const gf_market *market = &w->market;
    double gap = INFINITY;

    if (gf_cycling_kwh(&market->problem->battery) > 0 || gf_has_caps(market))
        return market->prime_premium;
    for (int hour = 0; hour < GF_HOURS; hour++) {
        const gf_merit_order *order = &w->plan.orders.hours[hour];

        for (int i = 0; i + 1 < order->count; i++)
            if (order->offers[i].source == GF_PRIMES)
                gap = gf_min(gap, order->offers[i + 1].price - order->offers[i].price);
    }
    return market->prime_premium + gap - 1e-9 * market->unserved_price;
}

/* Starts from the load-following year in `flows` and `best`, and replaces it with any that is
 * better. Generators that would use up their run hours are made dearer until the hours last. */
static bool improve(workspace *w, const gf_flows *flows, gf_outcome *best)
{
    double *premium = &w->market.prime_premium;
    const double top_premium = w->market.unserved_price / 2;
    double first_bound = 0;
    bool may_improve;

    do {
        w->plan.first_hour = 0;
        if (!gf_choose_caps(&w->market, &w->plan, *premium == 0 ? &first_bound : NULL) ||
            !gf_refill_soonest(&w->market, &w->plan))
            return false;
        may_improve = try_plan(w, flows, best);
        const double same_below = may_improve ? gf_min(same_year_below(w), top_premium) : 0;

        do
            *premium = gf_max(2 * *premium, w->market.usual_price / 8);
        while (*premium < same_below);
    } while (may_improve && *premium < top_premium);
    best->year.cost_bound = cost_bound(&w->market, first_bound, best->year.unserved_kwh);
    return true;
}

bool gf_least_cost(const gf_dispatch_problem *problem, const gf_flows *flows,
                   gf_dispatch_year *year)
{
    const double reach_kw = gf_most_charge_kw(&problem->battery);
    workspace *w = calloc(1, sizeof *w);
    gf_outcome best;

    if (!w)
        return false;
    gf_follow_load(problem, flows, &best.year);
    best.cost = gf_dispatch_cost(problem, flows, &best.year);
    gf_market_init(&w->market, problem, reach_kw, gf_billed_demand(problem, flows, w->scratch));
    bool done = improve(w, flows, &best);

    /* Where the market overprices the swing, the plans that it would miss are tried too. */
    if (done && dear_primes_can_cover(problem)) {
        w->market.prime_premium = 0;
        w->market.primes_first = true;
        done = improve(w, flows, &best);
    }
    if (done && feed_limits_demand(problem)) {
        gf_market_init(&w->market, problem, reach_kw, NULL);
        done = improve(w, flows, &best);
    }
    *year = best.year;
    gf_storage_plan_release(&w->plan);
    free(w);
    return done;
}

bool gf_spare_primes(const gf_dispatch_problem *problem, const gf_flows *flows,
                     gf_dispatch_year *year)
{
    workspace *w = calloc(1, sizeof *w);

    if (!w)
        return false;
    gf_market_init(&w->market, problem, gf_most_charge_kw(&problem->battery), NULL);
    w->market.prime_premium = w->market.unserved_price / 4;
    const bool done =
        gf_plan_storage(&w->market, &w->plan) && gf_refill_soonest(&w->market, &w->plan);

    if (done)
        apply_plan(w, flows, year);
    gf_storage_plan_release(&w->plan);
    free(w);
    return done;
}
