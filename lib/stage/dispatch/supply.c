/* Gathers the site's sources into a problem of dispatch, and chooses how to solve it. */
#include <math.h>

#include "model/dispatch/billed_demand.h"
#include "model/dispatch/strategy.h"
#include "stage/contracts/contracts.h"
#include "stage/dispatch/dispatch.h"
#include "stage/generator/generators.h"
#include "stage/grid/tariff.h"

static gf_source source_of(gf_step s, gf_figure hours)
{
    return gf_known(s, hours) ? (gf_source){gf_get_hours(s, hours), 1} : (gf_source){0};
}

static void add_battery(gf_step s, gf_dispatch_problem *problem)
{
    if (!gf_known(s, F_BATTERY_USABLE_KWH))
        return;
    problem->battery.usable_kwh = gf_get(s, F_BATTERY_USABLE_KWH);
    problem->battery.reserve_kwh = gf_get(s, F_BATTERY_RESERVE_KWH);
    problem->battery.power_kw = gf_get(s, F_BATTERY_POWER_KW);
    /* As JSON gives it: its last digits would choose among equally cheap hours. */
    problem->battery.efficiency = gf_round(gf_get(s, F_BATTERY_EFFICIENCY), GF_MACHINE_DIGITS);
    problem->auxiliary_kw = gf_get_or(s, F_BATTERY_AUXILIARY_KW, 0);
}

static void add_primes(gf_step s, gf_dispatch_problem *problem)
{
    const gf_generators all = gf_generators_of(s);

    for (int i = 0; i < all.count; i++) {
        if (all.kinds[i].role != GF_PRIME)
            continue;
        if (problem->prime_count == GF_MOST_PRIME_KINDS)
            gf_refuse(gf_in_item(s, i), K_GENERATOR_ROLE,
                      "at most %d kinds can be prime; describe like units as one kind with a count",
                      GF_MOST_PRIME_KINDS);
        const gf_prime prime = {&all.kinds[i], gf_fuel_price(s, i),
                                gf_number_or(gf_in_item(s, i), K_GENERATOR_RUNNING_UPKEEP, 0)};
        gf_add_prime(problem, prime);
    }
}

/* Solar and wind may keep imports out of the tiers that the whole load would reach. */
static void price_net_load(gf_step s, gf_dispatch_problem *problem)
{
    double *import_kw = gf_alloc(s, GF_HOURS, sizeof *import_kw);
    double *demand_kw = gf_alloc(s, GF_HOURS, sizeof *demand_kw);
    double *prices = gf_alloc(s, GF_HOURS, sizeof *prices);

    for (int hour = 0; hour < GF_HOURS; hour++)
        import_kw[hour] =
            gf_clamp(gf_net_load_kw(problem, hour), 0, gf_import_limit_kw(problem, hour));
    gf_unaided_demand(problem, demand_kw);
    gf_tariff_marginal_prices(problem->tariff, import_kw, demand_kw, prices);
    problem->import_price = prices;
    if (problem->tariff->net_metering)
        problem->export_price = prices;
}

static void add_grid(gf_step s, gf_dispatch_problem *problem)
{
    if (!gf_has(s, K_GRID))
        return;
    problem->import_limit_kw =
        gf_get_or(s, F_GRID_HIGHEST_LIMIT_KW, gf_number_or(s, K_GRID_IMPORT_LIMIT, INFINITY));
    problem->hourly_limit_kw = gf_hourly_limit_of(s);
    problem->tariff = gf_tariff_of(s);
    problem->unmoved_kw = problem->tariff->peak_windows ? problem->load_kw : NULL;
    problem->export_limit_kw =
        gf_number_or(s, K_GRID_EXPORT_LIMIT, problem->tariff->pays_for_exports ? INFINITY : 0);
    problem->import_price = gf_get_hours(s, F_IMPORT_PRICE_HOURS);
    problem->export_price = gf_get_hours(s, F_EXPORT_PRICE_HOURS);
    if (gf_bills_demand(problem->tariff) && gf_known(s, F_BUSIEST_HOURS) &&
        gf_exceeds(gf_get(s, F_IT_BUSIEST_KW), gf_get(s, F_IT_MEAN_KW)))
        problem->busiest_kw = gf_get_hours(s, F_BUSIEST_HOURS);
    if (gf_bills_demand(problem->tariff) && gf_known(s, F_METERED_HOURS)) {
        problem->busiest_kw = gf_get_hours(s, F_METERED_HOURS);
        problem->metered_kw = problem->load_kw;
    }
    if (problem->tariff->period)
        price_net_load(s, problem);
}

enum {
    UNSTATED = -1
};

static int stated_strategy(gf_step s)
{
    int stated = gf_has(s, K_BATTERY) && gf_has(s, K_BATTERY_DISPATCH)
                     ? gf_choice(s, K_BATTERY_DISPATCH)
                     : UNSTATED;

    for (int i = 0; i < gf_item_count(s, K_GENERATOR); i++) {
        const gf_step kind = gf_in_item(s, i);

        if (!gf_has(kind, K_GENERATOR_DISPATCH))
            continue;
        if (stated != UNSTATED && stated != gf_choice(kind, K_GENERATOR_DISPATCH))
            gf_refuse(kind, K_GENERATOR_DISPATCH,
                      "the battery and all generators are dispatched together, and another states "
                      "the opposite; keep one of the two");
        stated = gf_choice(kind, K_GENERATOR_DISPATCH);
    }
    return stated;
}

gf_key gf_dispatch_key(gf_step s)
{
    return gf_has(s, K_BATTERY) ? K_BATTERY_DISPATCH : K_GENERATOR_DISPATCH;
}

void gf_step_supply(gf_step s)
{
    gf_dispatch_problem *problem = gf_alloc(s, 1, sizeof *problem);
    const int stated = stated_strategy(s);

    problem->load_kw = gf_get_hours(s, F_SITE_HOURS);
    problem->solar = source_of(s, F_SOLAR_HOURS);
    problem->wind = source_of(s, F_WIND_HOURS);
    add_battery(s, problem);
    add_primes(s, problem);
    add_grid(s, problem);
    if (stated != GF_FOLLOW_LOAD)
        gf_add_premium(s, problem);
    if (gf_must_follow_load(s))
        problem->strategy = GF_FOLLOW_LOAD;
    else if (stated != UNSTATED)
        problem->strategy = (gf_strategy)stated;
    else
        problem->strategy = gf_lookahead_can_save(problem) ? GF_LEAST_COST : GF_FOLLOW_LOAD;
    gf_put_word(s, F_ENERGY_DISPATCH,
                problem->strategy == GF_LEAST_COST ? "least-cost" : "follow-load", NULL);
    gf_put_object(s, F_SUPPLY, problem, NULL);
}
