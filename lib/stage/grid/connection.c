/* The import limit of a non-firm connection, hour by hour. */
#include <math.h>

#include "model/grid/hot_afternoons.h"
#include "model/grid/hourly_limit.h"
#include "stage/series.h"

void gf_step_import_limit_profile(gf_step s)
{
    const double *read = gf_series_hours(s, K_GRID_IMPORT_LIMIT_PROFILE, U_KW);

    gf_copy_hours(s, F_LIMIT_PROFILE_HOURS, read, "read from {grid.import_limit_profile.file}");
}

static void curtail(gf_step s, double *limit_kw)
{
    const double hours = gf_number(s, K_GRID_CURTAILMENT_HOURS);
    const double event_h = gf_number(s, K_GRID_CURTAILMENT_EVENT);
    const gf_curtailment curtailment = {(int)gf_ceil(hours), (int)gf_max(gf_ceil(event_h), 1),
                                        gf_number(s, K_GRID_CURTAILMENT_FIRM)};
    const double highest_kw = gf_hours_max(limit_kw);

    if (hours > 0 && gf_exceeds(event_h, hours))
        gf_refuse(s, K_GRID_CURTAILMENT_EVENT,
                  "an event of %s is longer than the %s of curtailment in a year; state a shorter "
                  "event, or raise grid.curtailment.hours",
                  gf_format_quantity(s, event_h, U_H), gf_format_quantity(s, hours, U_H));
    if (!gf_curtail(curtailment, gf_get_hours(s, F_DRYBULB_HOURS), limit_kw))
        gf_refuse(s, K_GRID_CURTAILMENT_HOURS,
                  "%s in events of %s do not fit in a year, since curtailment comes once a day at "
                  "most; change grid.curtailment.event, or state grid.import_limit_profile",
                  gf_format_quantity(s, hours, U_H),
                  gf_format_quantity(s, curtailment.event_h, U_H));
    if (gf_exceeds(curtailment.firm_kw, highest_kw))
        gf_errors_add(gf_step_errors(s), GF_WARNING, gf_place_of(s, K_GRID_CURTAILMENT_FIRM),
                      gf_key_name(K_GRID_CURTAILMENT_FIRM),
                      "this is above the import limit of %s, so nothing is curtailed",
                      gf_format_quantity(s, highest_kw, U_KW));
}

void gf_step_hourly_limit(gf_step s)
{
    const double *profile_kw =
        gf_known(s, F_LIMIT_PROFILE_HOURS) ? gf_get_hours(s, F_LIMIT_PROFILE_HOURS) : NULL;

    if (!profile_kw && !gf_has(s, K_GRID_CURTAILMENT))
        return;
    const double stated_kw = gf_number_or(s, K_GRID_IMPORT_LIMIT, INFINITY);
    double *limit_kw = gf_alloc_unset(s, GF_HOURS, sizeof *limit_kw);

    for (int hour = 0; hour < GF_HOURS; hour++)
        limit_kw[hour] = profile_kw ? gf_min(profile_kw[hour], stated_kw) : stated_kw;
    if (gf_has(s, K_GRID_CURTAILMENT))
        curtail(s, limit_kw);
    const double lowest_kw = gf_hours_min(limit_kw);
    const double highest_kw = gf_hours_max(limit_kw);
    const gf_curtailed_hours curtailed = gf_count_curtailed(limit_kw);

    if (lowest_kw == stated_kw)
        return;
    gf_put_object(s, F_HOURLY_LIMIT, limit_kw, NULL);
    if (isfinite(highest_kw))
        gf_put(s, F_GRID_HIGHEST_LIMIT_KW, highest_kw, NULL);
    gf_put(s, F_GRID_LOWEST_LIMIT_KW, lowest_kw, NULL);
    gf_put(s, F_GRID_CURTAILED_H, curtailed.hours, NULL);
    gf_put(s, F_GRID_CURTAILMENTS, curtailed.events, NULL);
    gf_put(s, F_GRID_LONGEST_CURTAILMENT_H, curtailed.longest_h, NULL);
}
