/* What every strategy of dispatch does once it has chosen the battery's flow.
 * Our own energy balance. */
#ifndef GF_MODEL_DISPATCH_SETTLE_H
#define GF_MODEL_DISPATCH_SETTLE_H

#include <math.h>

#include "model/dispatch/dispatch.h"

/* Runs the prime kinds for an hour, cheapest first, on the run hours that `used` leaves them, and
 * adds the hour to `used`. Their output is less than `wanted_kw` if they are too few, and more if
 * that is below their minimum load. */
double gf_run_primes(const gf_dispatch_problem *problem, double wanted_kw, gf_generator_year *used);

/* Imports what is still needed, or exports what is over, as far as the limits allow. `limit_kw`
 * is the hour's on imports. */
static inline void gf_settle_hour(const gf_dispatch_problem *problem, const gf_flows *flows,
                                  int hour, double need_kw, double limit_kw)
{
    const double deficit_kw = gf_max(need_kw, 0);
    const double surplus_kw = deficit_kw - need_kw;
    const double import_kw = gf_min(deficit_kw, limit_kw);
    const double export_kw = gf_min(surplus_kw, problem->export_limit_kw);

    flows->import_kw[hour] = import_kw;
    flows->unserved_kw[hour] = deficit_kw - import_kw;
    flows->export_kw[hour] = export_kw;
    flows->curtailed_kw[hour] = surplus_kw - export_kw;
}

/* Clears the hour's flows that are only the rounding error of sums that should cancel. */
static inline void gf_clear_noise(const gf_dispatch_problem *problem, const gf_flows *flows,
                                  int hour)
{
    const double noise_kw = 2e-9 * (gf_demand_kw(problem, hour) + fabs(flows->battery_kw[hour]));
    double *const rests[] = {flows->import_kw, flows->export_kw, flows->curtailed_kw,
                             flows->unserved_kw};

    for (size_t i = 0; i < GF_COUNT(rests); i++)
        if (rests[i][hour] < noise_kw)
            rests[i][hour] = 0;
}

/* Fills in the year's sums of the flows. */
void gf_total_flows(const gf_dispatch_problem *problem, const gf_flows *flows,
                    gf_dispatch_year *year);

#endif
