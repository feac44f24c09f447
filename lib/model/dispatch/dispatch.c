#include "model/dispatch/dispatch.h"

#include <math.h>
#include <string.h>

#include "model/contracts/carbon_free.h"
#include "model/dispatch/billed_demand.h"
#include "model/dispatch/follow_load.h"
#include "model/dispatch/least_cost/least_cost.h"

gf_flows gf_flows_in(double *scratch)
{
    const size_t year = GF_HOURS;

    return (gf_flows){scratch,
                      scratch + year,
                      scratch + 2 * year,
                      scratch + 3 * year,
                      scratch + 4 * year,
                      scratch + 5 * year,
                      scratch + 6 * year};
}

void gf_copy_flows(const gf_flows *to, const gf_flows *from)
{
    const size_t bytes = GF_HOURS * sizeof(double);

    memcpy(to->battery_kw, from->battery_kw, bytes);
    memcpy(to->stored_kwh, from->stored_kwh, bytes);
    memcpy(to->generator_kw, from->generator_kw, bytes);
    memcpy(to->import_kw, from->import_kw, bytes);
    memcpy(to->export_kw, from->export_kw, bytes);
    memcpy(to->curtailed_kw, from->curtailed_kw, bytes);
    memcpy(to->unserved_kw, from->unserved_kw, bytes);
}

bool gf_dispatch(const gf_dispatch_problem *problem, const gf_flows *flows, gf_dispatch_year *year)
{
    if (problem->strategy == GF_LEAST_COST)
        return gf_least_cost(problem, flows, year);
    gf_follow_load(problem, flows, year);
    return true;
}

double gf_load_kwh(const gf_dispatch_problem *problem)
{
    return gf_hours_sum(problem->load_kw) + GF_HOURS * problem->auxiliary_kw;
}

double gf_primes_kw(const gf_dispatch_problem *problem)
{
    double total_kw = 0;

    for (int i = 0; i < problem->prime_count; i++) {
        const gf_generator *kind = problem->primes[i].kind;

        total_kw += kind->max_hours > 0 ? kind->count * kind->derated_kw : 0;
    }
    return total_kw;
}

bool gf_limits_imports(const gf_dispatch_problem *problem)
{
    return problem->hourly_limit_kw || isfinite(problem->import_limit_kw);
}

double gf_refill_h(const gf_dispatch_problem *problem)
{
    const gf_storage *battery = &problem->battery;
    const double primes_kw = gf_primes_kw(problem);
    double spare_kwh = 0;

    for (int hour = 0; hour < GF_HOURS; hour++)
        spare_kwh +=
            gf_min(gf_import_limit_kw(problem, hour) + primes_kw - gf_net_load_kw(problem, hour),
                   battery->power_kw);
    return battery->reserve_kwh / battery->efficiency * GF_HOURS / spare_kwh;
}

double gf_renewable_fraction(double load_kwh, double other_kwh)
{
    return other_kwh < load_kwh * (1 - 1e-12) ? 1 - other_kwh / load_kwh : 0;
}

double gf_running_total(gf_running_cost cost)
{
    return cost.bill + cost.fuel + cost.upkeep;
}

gf_running_cost gf_dispatch_cost(const gf_dispatch_problem *problem, const gf_flows *flows,
                                 const gf_dispatch_year *year)
{
    gf_running_cost cost = {0};

    if (problem->tariff && gf_bills_by_the_hour(problem->tariff))
        cost.bill = gf_hourly_bill_total(problem->tariff, flows->import_kw,
                                         year->export_kwh > 0 ? flows->export_kw : NULL);
    else if (problem->tariff)
        cost.bill = gf_dispatch_bill(problem, flows, year->export_kwh > 0).year.total;
    for (int i = 0; i < problem->prime_count; i++) {
        cost.fuel += year->primes[i].fuel * problem->primes[i].fuel_price;
        cost.upkeep += year->primes[i].kwh * problem->primes[i].upkeep_per_kwh;
    }
    if (problem->carbon_free.premium > 0)
        cost.premium =
            problem->carbon_free.premium * gf_not_carbon_free_kwh(&problem->carbon_free, flows);
    return cost;
}

bool gf_serves_more(const gf_dispatch_year *a, const gf_dispatch_year *b)
{
    return b->unserved_kwh - a->unserved_kwh > 1e-9 * gf_max(a->load_kwh, b->load_kwh);
}

bool gf_outcome_is_better(const gf_outcome *a, const gf_outcome *b)
{
    if (gf_serves_more(&a->year, &b->year) || gf_serves_more(&b->year, &a->year))
        return a->year.unserved_kwh < b->year.unserved_kwh;
    const double b_cost = gf_running_total(b->cost) + b->cost.premium;

    return gf_running_total(a->cost) + a->cost.premium < b_cost - 1e-9 * fabs(b_cost);
}
