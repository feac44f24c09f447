#include "model/dispatch/bank.h"

#include <math.h>

gf_cycling_bank gf_cycling_bank_of(const gf_storage *battery)
{
    const double span_kwh = gf_cycling_kwh(battery);
    const double efficiency = span_kwh > 0 ? battery->efficiency : 1;

    return (gf_cycling_bank){span_kwh,          battery->usable_kwh - span_kwh,
                             battery->power_kw, efficiency,
                             1 / efficiency,    0,
                             -battery->power_kw};
}

/* A bank forgets its past once it has been
 * both full and empty, so the last days usually decide. If a whole year does not, the bank drifts
 * from year to year until it touches the bound that it drifts toward. */
double gf_bank_closing_kwh(const gf_cycling_bank *b, const gf_dispatch_problem *problem)
{
    for (int hours = GF_HOURS / 64;; hours *= 4) {
        double lowest = 0;
        double highest = b->span_kwh;
        double drift = 0;

        for (int hour = 2 * hours > GF_HOURS ? 0 : GF_HOURS - hours; hour < GF_HOURS; hour++) {
            const double drain = gf_bank_drain_kwh(b, gf_net_load_kw(problem, hour));

            lowest = gf_bank_level_kwh(b, lowest, drain);
            highest = gf_bank_level_kwh(b, highest, drain);
            drift -= drain;
        }
        if (lowest == highest || 2 * hours > GF_HOURS)
            return drift < 0 ? lowest : highest;
    }
}

bool gf_bank_closes(const gf_cycling_bank *b, double start_kwh, double end_kwh)
{
    return fabs(end_kwh - start_kwh) <= 1e-12 * b->span_kwh;
}

gf_dispatch_problem gf_with_both_sources(const gf_dispatch_problem *problem)
{
    const gf_source none = {problem->load_kw, 0};
    gf_dispatch_problem both = *problem;

    both.solar = both.solar.hours ? both.solar : none;
    both.wind = both.wind.hours ? both.wind : none;
    return both;
}
