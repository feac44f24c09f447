#include "model/compute/energy_meter.h"

#include <math.h>

#include "core/base.h"

/* DCGM may renew the counter less often than it is read: its exporter does so every 30 s. */
static const double longest_renewal_s = 60;

gf_energy_meter gf_energy_meter_start(void)
{
    return (gf_energy_meter){.last_s = NAN, .last_w = NAN, .last_j = NAN, .known_w = NAN};
}

static void add_interval(gf_energy_meter *meter, double seconds, double joules)
{
    const int class = seconds < 1 ? 0 : 1 + ilogb(seconds);

    if (class >= GF_INTERVAL_CLASSES) {
        meter->too_long++;
        meter->too_long_s += seconds;
        return;
    }
    meter->classes[class].count++;
    meter->classes[class].seconds += seconds;
    if (!isnan(joules)) {
        meter->classes[class].powered_s += seconds;
        meter->classes[class].joules += joules;
    }
}

/* NAN if the counter was reset, or has leapt by more than the GPU could have used. */
static double counter_rise_j(double rise_j, double since_s, double rated_w)
{
    const double longest_s = isnan(since_s) ? 3600 : gf_max(since_s, longest_renewal_s);

    return rise_j >= 0 && rise_j <= 4 * rated_w * longest_s ? rise_j : NAN;
}

/* Power stands in for a counter that is still. If that soon moves again, its rise covers the wait,
 * and what the power added is taken back. */
static double step_j(gf_energy_meter *meter, double seconds, double mean_w, double counted_j)
{
    const double by_power_j = (isnan(mean_w) ? meter->known_w : mean_w) * seconds;
    const bool was_stuck = meter->still_s > longest_renewal_s;
    const double added_j = meter->still_j;

    if (counted_j == 0) {
        meter->still_s += seconds;
        if (isnan(by_power_j))
            return meter->still_s > longest_renewal_s ? NAN : 0;
        meter->still_j += by_power_j;
        return by_power_j;
    }
    meter->was_stuck |= was_stuck;
    meter->still_s = meter->still_j = 0;
    meter->counter_ran |= counted_j > 0;
    if (was_stuck && !isnan(by_power_j))
        return by_power_j;
    return isnan(counted_j) ? mean_w * seconds : counted_j - added_j;
}

static void add_untimed_step(struct gf_untimed_steps *steps, double counted_j)
{
    if (isnan(counted_j))
        return;
    steps->count++;
    steps->rises += counted_j > 0;
    steps->still = counted_j > 0 ? 0 : steps->still + 1;
    steps->longest_still = gf_max(steps->longest_still, steps->still);
}

/* Without times, the counter's pace elsewhere in the log is all there is to judge by. */
static bool is_stuck_untimed(const struct gf_untimed_steps *steps)
{
    const double pace = (steps->count - steps->longest_still) / gf_max(steps->rises, 1);

    return steps->longest_still > 4 * gf_max(pace, 1);
}

/* The GPU's counter misses nothing between samples, so it comes before the trapezoid. A sample that
 * lacks the power which others have is stepped over. */
void gf_energy_meter_add(gf_energy_meter *meter, double time_s, double power_w, double counter_j,
                         double rated_w)
{
    const double since_s = time_s - meter->last_s;
    const double counted_j = counter_rise_j(counter_j - meter->last_j, since_s, rated_w);

    if (isnan(power_w) && isnan(counter_j) && !isnan(meter->last_w))
        return;
    if (isnan(since_s)) {
        meter->untimed_j += counted_j > 0 ? counted_j : 0;
        add_untimed_step(&meter->untimed, counted_j);
    } else if (since_s == 0) {
        meter->repeated++;
        return;
    } else {
        const double mean_w = (power_w + meter->last_w) / 2;

        *(since_s > 0 ? &meter->forward : &meter->back) += 1;
        add_interval(meter, fabs(since_s),
                     step_j(meter, fabs(since_s), mean_w, since_s > 0 ? counted_j : NAN));
    }
    meter->last_s = time_s;
    meter->last_w = power_w;
    meter->known_w = isnan(power_w) ? meter->known_w : power_w;
    meter->last_j = isnan(counter_j) && isnan(since_s) ? meter->last_j : counter_j;
}

/* A gap is over a minute, and some sixteen times the median interval. */
static int first_gap_class(const gf_energy_meter *meter)
{
    const int minute_class = 7;
    double below = 0;
    int median = 0;

    for (; median < GF_INTERVAL_CLASSES - 1; median++) {
        below += meter->classes[median].count;
        if (2 * below >= meter->forward + meter->back - meter->too_long)
            break;
    }
    return median + 4 > minute_class ? median + 4 : minute_class;
}

gf_coverage gf_energy_meter_coverage(const gf_energy_meter *meter, double mean_w)
{
    const double joules_per_kwh = 3.6e6;
    const int first_gap = first_gap_class(meter);
    const double against = gf_min(meter->forward, meter->back);
    gf_coverage all = {.gaps = meter->too_long, .gap_h = meter->too_long_s / 3600};

    for (int i = 0; i < GF_INTERVAL_CLASSES; i++) {
        const struct gf_interval_class *class = &meter->classes[i];

        if (i >= first_gap) {
            all.gaps += class->count;
            all.gap_h += class->seconds / 3600;
        } else {
            all.hours += class->seconds / 3600;
            all.powered_h += class->powered_s / 3600;
            all.energy_kwh += class->joules / joules_per_kwh;
        }
    }
    all.stuck = meter->was_stuck || meter->still_s > (meter->counter_ran ? longest_renewal_s : 0);
    all.stuck_untimed = is_stuck_untimed(&meter->untimed);
    if (all.stuck && all.energy_kwh == 0)
        all.powered_h = 0;
    if (all.hours == 0 && meter->untimed_j > 0) {
        all.energy_kwh = meter->untimed_j / joules_per_kwh;
        all.hours = all.powered_h = 1000 * all.energy_kwh / mean_w;
    }
    all.shuffled = against > 1 && against > 0.02 * (meter->forward + meter->back);
    if (all.shuffled || all.powered_h == 0)
        all.energy_kwh = all.powered_h = NAN;
    if (all.shuffled || all.hours == 0)
        all.hours = NAN;
    return all;
}
