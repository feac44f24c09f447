#include "model/dispatch/settle.h"

#include <math.h>

#include "core/vector.h"

double gf_run_primes(const gf_dispatch_problem *problem, double wanted_kw, gf_generator_year *used)
{
    gf_generator_run runs[GF_MOST_PRIME_KINDS];
    double over_kw = -wanted_kw;
    int started = 0;

    for (; started < problem->prime_count && -over_kw > 1e-9 * wanted_kw; started++) {
        const gf_generator *kind = problem->primes[started].kind;

        runs[started] =
            gf_generator_carry(kind, gf_generator_units_left(kind, &used[started]), -over_kw);
        over_kw += runs[started].output_kw;
    }
    /* The cheaper kinds give way to the last one's minimum load. */
    double output_kw = 0;
    while (started-- > 0) {
        gf_generator_run run = runs[started];

        if (over_kw > 0) {
            run = gf_generator_carry(problem->primes[started].kind, run.units,
                                     run.output_kw - over_kw);
            over_kw -= runs[started].output_kw - run.output_kw;
        }
        used[started].kwh += run.output_kw;
        used[started].fuel += run.fuel_per_h;
        used[started].unit_hours += run.units;
        output_kw += run.output_kw;
    }
    return output_kw;
}

GF_VECTORISED static void total_battery(const double *battery_kw, gf_dispatch_year *year)
{
    enum {
        SUMS = 4
    };
    double twice_in[SUMS] = {0};
    double twice_out[SUMS] = {0};

    for (const double *kw = battery_kw; kw < battery_kw + GF_HOURS; kw += SUMS) {
        GF_INDEPENDENT
        for (int i = 0; i < SUMS; i++) {
            twice_in[i] += fabs(kw[i]) + kw[i];
            twice_out[i] += fabs(kw[i]) - kw[i];
        }
    }
    year->charge_kwh = gf_add_in_pairs(twice_in, SUMS) / 2;
    year->discharge_kwh = gf_add_in_pairs(twice_out, SUMS) / 2;
}

void gf_total_flows(const gf_dispatch_problem *problem, const gf_flows *flows,
                    gf_dispatch_year *year)
{
    year->load_kwh = gf_load_kwh(problem);
    year->import_kwh = gf_hours_sum(flows->import_kw);
    year->export_kwh = problem->export_limit_kw > 0 ? gf_hours_sum(flows->export_kw) : 0;
    year->curtailed_kwh = gf_hours_sum(flows->curtailed_kw);
    year->generator_kwh = problem->prime_count > 0 ? gf_hours_sum(flows->generator_kw) : 0;
    year->unserved_kwh = gf_limits_imports(problem) ? gf_hours_sum(flows->unserved_kw) : 0;
    year->charge_kwh = year->discharge_kwh = 0;
    if (gf_cycling_kwh(&problem->battery) > 0)
        total_battery(flows->battery_kw, year);
}
