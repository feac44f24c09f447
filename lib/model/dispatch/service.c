#include "model/dispatch/service.h"

#include <math.h>

#include "model/dispatch/follow_load.h"
#include "model/dispatch/imbalance.h"
#include "model/dispatch/least_cost/least_cost.h"

/* What stays unserved if `engines_kw` can always run, and the battery takes every spare kW and
 * gives only what is lacking. No other use of it leaves less. Takes `deliverable_kwh`, which is its
 * charge less the loss in giving it, from the year's start to its end. */
static double run_ready_year(const gf_dispatch_problem *problem, double engines_kw,
                             double *deliverable_kwh)
{
    const gf_storage battery = problem->battery;
    const double full_kwh = gf_cycling_kwh(&battery) * battery.efficiency;
    double held_kwh = gf_min(*deliverable_kwh, full_kwh);
    double unserved_kwh = 0;

    for (int hour = 0; hour < GF_HOURS; hour++) {
        const double short_kw =
            gf_net_load_kw(problem, hour) - gf_import_limit_kw(problem, hour) - engines_kw;
        const double given_kw = gf_clamp(short_kw, 0, gf_min(battery.power_kw, held_kwh));
        const double taken_kw = gf_clamp(-short_kw, 0, battery.power_kw);

        unserved_kwh += gf_max(short_kw, 0) - given_kw;
        held_kwh = gf_min(held_kwh - given_kw + taken_kw * battery.efficiency * battery.efficiency,
                          full_kwh);
    }
    *deliverable_kwh = held_kwh;
    return unserved_kwh;
}

typedef struct ready_year {
    double unserved_kwh;
    bool repeats; /* the battery ends as it began, so this is a dispatch as well as a bound */
} ready_year;

/* No year that repeats starts with more charge than one that started full ends with. */
static ready_year ready_year_of(const gf_dispatch_problem *problem, double engines_kw)
{
    double opening_kwh = INFINITY;

    run_ready_year(problem, engines_kw, &opening_kwh);
    double closing_kwh = opening_kwh;
    const double unserved_kwh = run_ready_year(problem, engines_kw, &closing_kwh);

    return (ready_year){unserved_kwh, closing_kwh >= opening_kwh};
}

static gf_service bound_service(const gf_dispatch_problem *problem, double rounding_kwh)
{
    double unlimited_kw = 0;
    double limited_kwh = 0;

    for (int i = 0; i < problem->prime_count; i++) {
        const gf_generator *kind = problem->primes[i].kind;

        if (kind->max_hours < GF_HOURS)
            limited_kwh += kind->count * kind->derated_kw * kind->max_hours;
        else
            unlimited_kw += kind->count * kind->derated_kw;
    }
    const ready_year unaided = ready_year_of(problem, unlimited_kw);

    if (unaided.unserved_kwh == 0 && unaided.repeats)
        return GF_ALL_SERVED;
    /* Engines with limited hours may lack either the energy or the power. */
    return unaided.unserved_kwh - limited_kwh > rounding_kwh ||
                   ready_year_of(problem, gf_primes_kw(problem)).unserved_kwh > rounding_kwh
               ? GF_SOME_UNSERVED
               : GF_SERVICE_IN_DOUBT;
}

gf_service gf_foresee_service(const gf_dispatch_problem *problem, const gf_flows *scratch)
{
    gf_dispatch_year plain;

    /* Least cost never serves less than the plain rule. */
    gf_follow_load(problem, scratch, &plain);
    if (!gf_leaves_unserved(&plain))
        return GF_ALL_SERVED;
    if (problem->strategy == GF_FOLLOW_LOAD)
        return GF_SOME_UNSERVED;
    const double rounding_kwh = 1e-7 * plain.load_kwh;

    if (gf_cycling_kwh(&problem->battery) > 0 || problem->prime_count > 1)
        return bound_service(problem, rounding_kwh);
    /* Nor more, with one kind of engine and no battery: the rule starts the fewest units in every
     * hour, so no other dispatch has more run hours left. */
    return plain.unserved_kwh > rounding_kwh ? GF_SOME_UNSERVED : GF_SERVICE_IN_DOUBT;
}

gf_service gf_guess_service(const gf_dispatch_problem *problem, const gf_flows *scratch)
{
    const double margin = 0.01; /* of the engines' output, which other plans spread differently */
    gf_dispatch_year year;

    if (!gf_spare_primes(problem, scratch, &year))
        return GF_SERVICE_IN_DOUBT;
    if (!gf_leaves_unserved(&year))
        return GF_ALL_SERVED;
    return year.unserved_kwh > margin * year.generator_kwh ? GF_SOME_UNSERVED : GF_SERVICE_IN_DOUBT;
}
