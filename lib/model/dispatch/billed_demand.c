#include "model/dispatch/billed_demand.h"

#include "model/dispatch/coincident.h"

double gf_covering_primes_kw(const gf_dispatch_problem *problem)
{
    double total_kw = 0;

    for (int i = 0; i < problem->prime_count; i++) {
        const gf_generator *kind = problem->primes[i].kind;

        total_kw += gf_covers_swings(kind) ? kind->count * kind->derated_kw : 0;
    }
    return total_kw;
}

const double *gf_billed_demand(const gf_dispatch_problem *problem, const gf_flows *flows,
                               double *scratch)
{
    if (!problem->busiest_kw)
        return flows->import_kw;
    const double primes_kw = gf_covering_primes_kw(problem);

    for (int hour = 0; hour < GF_HOURS; hour++) {
        const double import_kw = flows->import_kw[hour];
        const double generator_kw = flows->generator_kw[hour];
        double swing_kw = gf_max(
            gf_swing_kw(problem, hour) - flows->export_kw[hour] - flows->curtailed_kw[hour], 0);

        if (swing_kw > 0 && primes_kw > generator_kw)
            swing_kw -= gf_min(swing_kw, primes_kw - generator_kw) *
                        (1 - import_kw / gf_max(import_kw + generator_kw, swing_kw));
        scratch[hour] = gf_min(import_kw + swing_kw, gf_import_limit_kw(problem, hour));
    }
    return scratch;
}

void gf_unaided_demand(const gf_dispatch_problem *problem, double *demand_kw)
{
    for (int hour = 0; hour < GF_HOURS; hour++)
        demand_kw[hour] = gf_clamp(gf_net_load_kw(problem, hour) + gf_swing_kw(problem, hour), 0,
                                   gf_import_limit_kw(problem, hour));
}

gf_bill gf_dispatch_bill(const gf_dispatch_problem *problem, const gf_flows *flows, bool exports)
{
    double scratch[GF_HOURS];
    const double *demand_kw = gf_billed_demand(problem, flows, scratch);

    return gf_tariff_bill(problem->tariff, flows->import_kw, exports ? flows->export_kw : NULL,
                          demand_kw, gf_coincident_kw(problem, demand_kw));
}
