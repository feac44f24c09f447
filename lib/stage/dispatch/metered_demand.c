/* Demand from a load file that is finer than an hour. */
#include "core/date.h"
#include "input/series/series.h"
#include "input/urdb/urdb.h"
#include "model/grid/demand_window.h"
#include "stage/cooling/facility.h"
#include "stage/grid/tariff.h"
#include "stage/series.h"

/* NULL without a profile. */
static const gf_series *load_file_of(gf_step s)
{
    return gf_known(s, F_IT_SERIES) ? gf_get_object(s, F_IT_SERIES) : NULL;
}

/* 0 if neither the site nor its rate gives one. */
static double tariff_window_min(gf_step s)
{
    const gf_urdb *rate = gf_known(s, F_RATE_FILE) ? gf_get_object(s, F_RATE_FILE) : NULL;

    return gf_number_or(s, K_GRID_DEMAND_WINDOW, rate ? rate->demand_window_min : 0);
}

/* The shortest that is made of whole parts and divides the hour; an hour at most. */
static int usable_window_min(double least_min)
{
    int minutes = GF_PART_MINUTES;

    while (minutes < GF_MINUTES_PER_HOUR &&
           (minutes < least_min || GF_MINUTES_PER_HOUR % minutes != 0))
        minutes += GF_PART_MINUTES;
    return minutes;
}

/* False if no hour rises above its mean. */
static bool put_hours(gf_step s, const gf_series *load, int window_min)
{
    double *demand_kw = gf_alloc(s, GF_HOURS, sizeof *demand_kw);
    const gf_facility *facility = gf_facility_of(s);
    const double *site_kw = gf_get_hours(s, F_SITE_HOURS);
    bool rises = false;

    for (int hour = 0; hour < GF_HOURS; hour++) {
        const double it_kw = gf_highest_window_kw(load->parts + (ptrdiff_t)hour * GF_PARTS_PER_HOUR,
                                                  GF_PARTS_PER_HOUR, window_min / GF_PART_MINUTES);
        const bool is_higher = gf_exceeds(it_kw, load->hours[hour]);

        demand_kw[hour] = is_higher ? gf_facility_site_kw(facility, it_kw, hour) : site_kw[hour];
        rises |= is_higher;
    }
    if (rises)
        gf_copy_hours(s, F_METERED_HOURS, demand_kw, NULL);
    return rises;
}

void gf_step_metered_demand(gf_step s)
{
    const double usual_min = 15;

    if (gf_known(s, F_IT_IDLE_KW) || !gf_bills_demand(gf_tariff_of(s)))
        return;
    const gf_series *load = load_file_of(s);
    const double wanted_min = tariff_window_min(s);
    const int window_min = usable_window_min(wanted_min > 0 ? wanted_min : usual_min);
    const int step_min = load ? load->step_minutes : GF_MINUTES_PER_HOUR;
    const bool rises = load && put_hours(s, load, window_min);
    /* A file may start by the hour and go on by the quarter. */
    const int billed_min = step_min > window_min && !(rises && step_min >= GF_MINUTES_PER_HOUR)
                               ? step_min
                               : window_min;
    const gf_key key = gf_has(s, K_GRID_DEMAND_WINDOW) ? K_GRID_DEMAND_WINDOW : K_GRID_TARIFF;

    if (rises)
        gf_put(s, F_BILL_DEMAND_WINDOW_MIN, billed_min, NULL);
    if (wanted_min > 0 && wanted_min != billed_min)
        gf_errors_add(gf_step_errors(s), GF_NOTE, gf_place_of(s, key), gf_key_name(key),
                      "%s is %g minutes, but demand is billed on means over %d; %s",
                      key == K_GRID_TARIFF ? "demandwindow" : "the window", wanted_min, billed_min,
                      billed_min > window_min
                          ? "shorter peaks are billed only from an it.profile that shows them"
                          : "only 5, 10, 15, 20, 30 and 60 can be billed exactly");
}
