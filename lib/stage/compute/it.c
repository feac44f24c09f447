/* The IT load: the sum of the equipment, or as stated. */
#include <string.h>

#include "stage/series.h"

static void put_constant_hours(gf_step s)
{
    const double mean_kw = gf_get(s, F_IT_MEAN_KW);
    double *hours = gf_put_every_hour(s, F_IT_HOURS, "{it.mean_kw} in every hour");

    for (int hour = 0; hour < GF_HOURS; hour++)
        hours[hour] = mean_kw;
}

static void put_profile(gf_step s)
{
    const gf_series series = gf_series_of(s, K_IT_PROFILE, U_KW);
    const double *read = series.hours;

    if (gf_hours_mean(read) <= 0)
        gf_refuse(s, K_IT_PROFILE, "the load is zero all year; name the column that holds it");
    gf_copy_hours(s, F_IT_HOURS, read, "read from {it.profile.file}");
    gf_put(s, F_IT_PEAK_KW, gf_hours_max(read), "the highest hour of {it.profile.file}");
    gf_put(s, F_IT_DRAW_KW, gf_get(s, F_IT_PEAK_KW), "{it.peak_kw}");
    gf_put(s, F_IT_MEAN_KW, gf_hours_mean(read), "the mean of {it.profile.file}");
    gf_put_object(s, F_IT_SERIES, memcpy(gf_alloc(s, 1, sizeof series), &series, sizeof series),
                  "read from {it.profile.file}");
    if (series.year != 0)
        gf_put(s, F_IT_PROFILE_YEAR, series.year, NULL);
}

/* Switches and storage draw the same whether or not the GPUs are busy. */
static void put_sum(gf_step s, gf_figure figure, gf_figure nodes)
{
    const double nodes_kw = gf_get(s, nodes);

    gf_put(
        s, figure,
        nodes_kw + gf_get_or(s, F_NETWORK_PEAK_KW, 0) + gf_get_or(s, F_STORAGE_PEAK_KW, 0),
        gf_format_text(s, "{%s} + {network.peak_kw} + {storage.peak_kw}", gf_figure_name(nodes)));
}

void gf_step_it_load(gf_step s)
{
    if (gf_has(s, K_IT_PROFILE)) {
        put_profile(s);
        return;
    }
    if (gf_take(s, F_IT_PEAK_KW, K_IT_POWER)) {
        gf_take(s, F_IT_DRAW_KW, K_IT_POWER);
        gf_take(s, F_IT_MEAN_KW, K_IT_POWER);
    } else {
        put_sum(s, F_IT_PEAK_KW, F_COMPUTE_PEAK_KW);
        put_sum(s, F_IT_DRAW_KW, F_COMPUTE_DRAW_KW);
        put_sum(s, F_IT_IDLE_KW, F_COMPUTE_IDLE_KW);
        put_sum(s, F_IT_MEAN_KW, F_COMPUTE_MEAN_KW);
    }
    put_constant_hours(s);
}

static void put_share(gf_step s, gf_figure figure, gf_figure nodes)
{
    const gf_step site = gf_in_site(s);
    const double all_kw = gf_get(site, nodes) + gf_get_or(site, F_NETWORK_PEAK_KW, 0);

    gf_put(s, figure, (gf_get(s, nodes) + gf_get_or(s, F_NETWORK_PEAK_KW, 0)) / all_kw, NULL);
}

void gf_step_it_share(gf_step s)
{
    if (gf_group_count(s) > 1) {
        put_share(s, F_IT_PEAK_SHARE, F_COMPUTE_PEAK_KW);
        put_share(s, F_IT_ENERGY_SHARE, F_COMPUTE_MEAN_KW);
    } else {
        gf_put(s, F_IT_PEAK_SHARE, 1, "1, for the only group");
        gf_put(s, F_IT_ENERGY_SHARE, 1, "1, for the only group");
    }
}
