/* The first year, hour by hour, and its sums. */
#include "stage/dispatch/dispatch.h"

void gf_step_dispatch_problem(gf_step s)
{
    gf_dispatch_problem *problem = gf_alloc(s, 1, sizeof *problem);

    *problem = *gf_supply_of(s);
    problem->load_kw = gf_get_hours(s, F_LOAD_HOURS);
    gf_put_object(s, F_DISPATCH_PROBLEM, problem, NULL);
}

/* Flows that load following leaves at zero share one array, so that the year stays in the cache. */
static double *put_flow(gf_step s, gf_figure figure, bool is_zero, double **zeros)
{
    if (is_zero && *zeros) {
        gf_share_hours(s, figure, *zeros);
        return *zeros;
    }
    double *hours = gf_put_every_hour(s, figure, NULL);

    if (is_zero)
        *zeros = hours;
    return hours;
}

void gf_step_dispatch(gf_step s)
{
    const gf_dispatch_problem *problem = gf_dispatch_problem_of(s);
    gf_dispatched *dispatched = gf_alloc(s, 1, sizeof *dispatched);
    const gf_dispatch_year *year = &dispatched->year;
    const bool follows = problem->strategy == GF_FOLLOW_LOAD;
    double *zeros = NULL;
    double *generator_kw =
        put_flow(s, F_GENERATOR_HOURS, follows && problem->prime_count == 0, &zeros);
    double *export_kw =
        put_flow(s, F_EXPORT_HOURS, follows && problem->export_limit_kw == 0, &zeros);
    double *unserved_kw =
        put_flow(s, F_UNSERVED_HOURS, follows && !gf_limits_imports(problem), &zeros);

    dispatched->flows = (gf_flows){
        .battery_kw = gf_put_every_hour(s, F_BATTERY_HOURS, NULL),
        .stored_kwh = gf_put_every_hour(s, F_STORED_HOURS, NULL),
        .generator_kw = generator_kw,
        .import_kw = gf_put_every_hour(s, F_IMPORT_HOURS, NULL),
        .export_kw = export_kw,
        .curtailed_kw = gf_put_every_hour(s, F_CURTAILED_HOURS, NULL),
        .unserved_kw = unserved_kw,
    };
    gf_dispatch_into(s, problem, dispatched);
    gf_put_object(s, F_DISPATCHED, dispatched, NULL);
    gf_put(s, F_ENERGY_LOAD_KWH, year->load_kwh, NULL);
    gf_put(s, F_ENERGY_IMPORT_KWH, year->import_kwh, NULL);
    gf_put(s, F_ENERGY_EXPORT_KWH, year->export_kwh, NULL);
    gf_put(s, F_ENERGY_CURTAILED_KWH, year->curtailed_kwh, NULL);
    gf_put(s, F_ENERGY_GENERATOR_KWH, year->generator_kwh, NULL);
    gf_put(s, F_ENERGY_UNSERVED_KWH, year->unserved_kwh, NULL);
    gf_put(s, F_ENERGY_CHARGE_KWH, year->charge_kwh, NULL);
    gf_put(s, F_ENERGY_DISCHARGE_KWH, year->discharge_kwh, NULL);
}

void gf_step_renewable_fraction(gf_step s)
{
    const double load_kwh = gf_get(s, F_ENERGY_LOAD_KWH);
    const double other_kwh = gf_get(s, F_ENERGY_IMPORT_KWH) + gf_get(s, F_ENERGY_GENERATOR_KWH) +
                             gf_get(s, F_ENERGY_UNSERVED_KWH);

    gf_put(s, F_ENERGY_RENEWABLE_FRACTION, gf_renewable_fraction(load_kwh, other_kwh),
           "max(0, 1 - ({energy.import_kwh} + {energy.generator_kwh} + {energy.unserved_kwh}) ÷ "
           "{energy.load_kwh})");
}
