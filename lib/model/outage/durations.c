#include "model/outage/durations.h"

#include <math.h>

#include "core/calendar.h"
#include "core/number.h"

double gf_next_duration_h(double hours)
{
    static const double durations_h[] = {0.25, 0.5, 1,  2,  3,  4,   6,   8,  12,
                                         18,   24,  48, 72, 96, 168, 336, 720};

    for (size_t i = 0; i < GF_COUNT(durations_h); i++)
        if (gf_exceeds(durations_h[i], hours))
            return durations_h[i];
    return INFINITY;
}

double gf_share_lasting(const double *lasted_h, double hours)
{
    int count = 0;

    for (int hour = 0; hour < GF_HOURS; hour++)
        count += gf_lasts(lasted_h[hour], hours);
    return (double)count / GF_HOURS;
}

void gf_outage_start_kwh(const double *stored_kwh, double usable_kwh, double capacity_left,
                         double *start_kwh)
{
    for (int hour = 0; hour < GF_HOURS; hour++)
        start_kwh[hour] =
            capacity_left * gf_clamp(stored_kwh[hour > 0 ? hour - 1 : GF_HOURS - 1], 0, usable_kwh);
}
