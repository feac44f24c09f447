#include "model/dispatch/least_cost/rounded_market.h"

#include <float.h>

static double single(double number)
{
    return (float)number;
}

static const double *single_hours(const double *hours, double *rounded)
{
    for (int hour = 0; hours && hour < GF_HOURS; hour++)
        rounded[hour] = single(hours[hour]);
    return hours ? rounded : NULL;
}

static void round_problem(const gf_dispatch_problem *given, gf_rounded_market *rounded)
{
    gf_dispatch_problem *problem = &rounded->problem;
    const gf_storage *battery = &given->battery;

    *problem = *given;
    problem->load_kw = single_hours(given->load_kw, rounded->load_kw);
    problem->busiest_kw = single_hours(given->busiest_kw, rounded->busiest_kw);
    problem->metered_kw = single_hours(given->metered_kw, rounded->metered_kw);
    problem->unmoved_kw = single_hours(given->unmoved_kw, rounded->unmoved_kw);
    problem->hourly_limit_kw = single_hours(given->hourly_limit_kw, rounded->limit_kw);
    problem->import_limit_kw = single(given->import_limit_kw);
    for (int hour = 0; hour < GF_HOURS; hour++)
        rounded->renewable_kw[hour] = single(gf_renewable_kw(given, hour));
    problem->solar = (gf_source){rounded->renewable_kw, 1};
    problem->wind = (gf_source){0};
    problem->battery = (gf_storage){.usable_kwh = single(gf_cycling_kwh(battery)),
                                    .power_kw = single(battery->power_kw),
                                    .efficiency = single(battery->efficiency)};
    for (int i = 0; i < given->prime_count; i++) {
        rounded->kinds[i] = *given->primes[i].kind;
        rounded->kinds[i].derated_kw = single(rounded->kinds[i].derated_kw);
        problem->primes[i].kind = &rounded->kinds[i];
    }
}

void gf_round_market(const gf_market *market, gf_rounded_market *rounded)
{
    round_problem(market->problem, rounded);
    rounded->market = *market;
    rounded->market.problem = &rounded->problem;
    rounded->market.reach_kw = single(market->reach_kw);
    for (int month = 0; month < GF_MONTHS; month++)
        for (int i = 0; i < market->cap_count[month]; i++)
            rounded->market.caps[month][i].kw = single(market->caps[month][i].kw);
}

void gf_allow_for_rounding(gf_market *market)
{
    for (int month = 0; month < GF_MONTHS; month++)
        for (int i = 0; i < market->cap_count[month]; i++)
            market->caps[month][i].kw *= 1 + (double)FLT_EPSILON;
}
