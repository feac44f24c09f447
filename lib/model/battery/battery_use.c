#include "model/battery/battery_use.h"

#include <math.h>

#include "core/vector.h"

#include "core/calendar.h"
#include "core/number.h"

double gf_equivalent_cycles(const double *stored_kwh, double usable_kwh)
{
    double moved_kwh = fabs(stored_kwh[0] - stored_kwh[GF_HOURS - 1]);

    for (int hour = 1; hour < GF_HOURS; hour++)
        moved_kwh += fabs(stored_kwh[hour] - stored_kwh[hour - 1]);
    return usable_kwh > 0 ? moved_kwh / 2 / usable_kwh : 0;
}

GF_VECTORISED static double mean_excess_charge(const double *stored_kwh, double charge_floor,
                                               double charge_per_kwh)
{
    const double empty_excess = charge_floor - 0.5;
    double by_hour[GF_HOURS_PER_DAY] = {0}; /* several sums, so that the additions overlap */
    double excess = 0;

    for (int first = 0; first < GF_HOURS; first += GF_HOURS_PER_DAY)
        for (int hour = 0; hour < GF_HOURS_PER_DAY; hour++)
            by_hour[hour] += gf_max(empty_excess + stored_kwh[first + hour] * charge_per_kwh, 0);
    for (int hour = 0; hour < GF_HOURS_PER_DAY; hour++)
        excess += by_hour[hour];
    return excess / GF_HOURS;
}

double gf_mean_excess_charge(const double *stored_kwh, double charge_floor, double charge_per_kwh)
{
    return mean_excess_charge(stored_kwh, charge_floor, charge_per_kwh);
}

double gf_total_cycle_fade(gf_cycle_life life, const double *depths, size_t count)
{
    double fade = 0;

    for (size_t i = 0; i < count; i++)
        fade += gf_cycle_fade(life, depths[i]);
    return fade;
}

gf_cycle_histogram gf_cycles_by_depth(gf_cycle_life life, const double *depths, size_t count)
{
    gf_cycle_histogram bands = {0};

    for (size_t i = 0; i < count; i++) {
        const int band =
            (int)gf_clamp(gf_ceil(depths[i] * GF_DEPTH_BANDS) - 1, 0, GF_DEPTH_BANDS - 1);

        bands.cycles[band] += depths[i] > GF_CYCLE_RIPPLE;
        bands.fade[band] += gf_cycle_fade(life, depths[i]);
    }
    return bands;
}
