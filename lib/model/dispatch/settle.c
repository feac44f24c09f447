#include "model/dispatch/settle.h"

#include <math.h>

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

static double sum_above_zero(const double *hours, double sign)
{
    double sums[4] = {0};

    for (int hour = 0; hour < GF_HOURS; hour += 4)
        for (int lane = 0; lane < 4; lane++)
            sums[lane] += fabs(hours[hour + lane]) + sign * hours[hour + lane];
    return ((sums[0] + sums[1]) + (sums[2] + sums[3])) / 2;
}

void gf_total_flows(const gf_dispatch_problem *problem, const gf_flows *flows,
                    gf_dispatch_year *year)
{
    const bool cycles = gf_cycling_kwh(&problem->battery) > 0;

    year->load_kwh = gf_hours_sum(problem->load_kw) + GF_HOURS * problem->auxiliary_kw;
    year->import_kwh = gf_hours_sum(flows->import_kw);
    year->export_kwh = problem->export_limit_kw > 0 ? gf_hours_sum(flows->export_kw) : 0;
    year->curtailed_kwh = gf_hours_sum(flows->curtailed_kw);
    year->generator_kwh = problem->prime_count > 0 ? gf_hours_sum(flows->generator_kw) : 0;
    year->unserved_kwh = gf_limits_imports(problem) ? gf_hours_sum(flows->unserved_kw) : 0;
    year->charge_kwh = cycles ? sum_above_zero(flows->battery_kw, 1) : 0;
    year->discharge_kwh = cycles ? sum_above_zero(flows->battery_kw, -1) : 0;
}
