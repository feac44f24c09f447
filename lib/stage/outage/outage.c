/* The outage, begun in each hour of the year. */
#include "stage/outage/outage.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <string.h>

#include "model/outage/endurance.h"
#include "model/outage/survival.h"
#include "stage/generator/generators.h"

static void subtract_output(gf_step s, gf_figure output, double *net_kw)
{
    if (!gf_known(s, output))
        return;
    const double *output_kw = gf_get_hours(s, output);

    for (int hour = 0; hour < GF_HOURS; hour++)
        net_kw[hour] -= output_kw[hour];
}

/* Adds the battery's own draw to a load, and takes off solar and wind. */
static const double *net_of_output(gf_step s, double *load_kw)
{
    const double auxiliary_kw = gf_get_or(s, F_BATTERY_AUXILIARY_KW, 0);

    for (int hour = 0; hour < GF_HOURS; hour++)
        load_kw[hour] += auxiliary_kw;
    subtract_output(s, F_SOLAR_HOURS, load_kw);
    subtract_output(s, F_WIND_HOURS, load_kw);
    return load_kw;
}

/* A fleet's hours are means between idle and busy; a stated load is taken as it is. */
static const double *peak_hours(gf_step s, const gf_shedding *plan, double age_h)
{
    if (!gf_known(s, F_IT_IDLE_KW))
        return NULL;
    const double rated_kw = gf_shed_peak_kw(s, plan, age_h);
    double *peak_kw = gf_alloc_unset(s, GF_HOURS, sizeof *peak_kw);

    for (int hour = 0; hour < GF_HOURS; hour++)
        peak_kw[hour] = rated_kw;
    return net_of_output(s, peak_kw);
}

void gf_island_shed(gf_step s, const gf_shedding *plan, gf_island *island)
{
    double age_h = 0;

    for (island->phase_count = 0; isfinite(age_h); island->phase_count++) {
        double *load_kw = gf_alloc(s, GF_HOURS, sizeof *load_kw);

        gf_shed_load(s, plan, age_h, load_kw);
        island->phases[island->phase_count] =
            (gf_island_phase){age_h, net_of_output(s, load_kw), peak_hours(s, plan, age_h)};
        age_h = gf_next_relief_h(plan, age_h);
    }
}

/* A worn bank is at the state of charge that the first year's dispatch left. */
static void add_battery(gf_step s, gf_island *island)
{
    const double capacity_left = gf_number(s, K_BATTERY_END_OF_LIFE);
    const double usable_kwh = gf_get(s, F_BATTERY_USABLE_KWH);
    const double *stored_kwh = gf_get_hours(s, F_STORED_HOURS);
    double *start_kwh = gf_alloc(s, GF_HOURS, sizeof *start_kwh);

    gf_outage_start_kwh(stored_kwh, usable_kwh, capacity_left, start_kwh);
    island->start_kwh = start_kwh;
    island->battery_kwh = capacity_left * usable_kwh;
    island->battery_kw = gf_get(s, F_BATTERY_POWER_KW);
    island->efficiency = gf_get(s, F_BATTERY_EFFICIENCY);
}

void gf_step_island_kinds(gf_step s)
{
    const gf_generators generators = gf_generators_of(s);

    if (generators.count > GF_ISLAND_MOST_KINDS)
        gf_refuse(
            s, K_GENERATOR,
            "there are %d kinds, and an outage can follow %d; list like units as one kind with "
            "a `count`",
            generators.count, GF_ISLAND_MOST_KINDS);
    gf_put_object(s, F_ISLAND_KINDS, generators.kinds, NULL);
}

void gf_step_island(gf_step s)
{
    const gf_generators generators = gf_generators_of(s);

    if (generators.count == 0 && !gf_has(s, K_BATTERY))
        return;
    gf_island *island = gf_alloc(s, 1, sizeof *island);
    const gf_shedding plan = gf_planned_shedding(s);

    *island = (gf_island){.kinds = generators.count > 0 ? gf_get_object(s, F_ISLAND_KINDS) : NULL,
                          .kind_count = generators.count,
                          .efficiency = 1};
    if (gf_has(s, K_BATTERY))
        add_battery(s, island);
    gf_island_shed(s, &plan, island);
    gf_put_object(s, F_ISLAND, island, NULL);
}

const gf_island *gf_island_of(gf_step s)
{
    return gf_known(s, F_ISLAND) ? gf_get_object(s, F_ISLAND) : NULL;
}

double gf_median_h(gf_step s, const double *lasted_h, size_t count)
{
    double *copy = gf_alloc(s, count, sizeof *copy);

    memcpy(copy, lasted_h, count * sizeof *copy);
    return gsl_stats_median(copy, 1, count);
}

static const char *hour_name(gf_step s, int hour)
{
    return gf_format_text(s, "%s %02d:00", gf_format_day(s, hour / GF_HOURS_PER_DAY),
                          hour % GF_HOURS_PER_DAY);
}

void gf_step_endurance(gf_step s)
{
    static const char *const ends[] = {[GF_END_NONE] = "nothing",
                                       [GF_END_BATTERY] = "battery",
                                       [GF_END_FUEL] = "fuel",
                                       [GF_END_POWER] = "power"};
    const gf_island *island = gf_island_of(s);

    if (!island) {
        const char *none = "none, without a battery or generator";

        gf_put(s, F_OUTAGE_MIN_H, 0, none);
        gf_put(s, F_OUTAGE_MEDIAN_H, 0, none);
        gf_put(s, F_OUTAGE_MAX_H, 0, none);
        gf_put_word(s, F_OUTAGE_LIMITED_BY, "no-backup", NULL);
        return;
    }
    double *lasted_h = gf_put_hours(s, F_OUTAGE_HOURS, NULL);
    const gf_shortest_outage shortest = gf_endurance(island, gf_step_arena(s), lasted_h);
    const double max_h = gf_put(s, F_OUTAGE_MAX_H, gf_hours_max(lasted_h), NULL);
    const bool varies = max_h > shortest.hours + GF_ISLAND_INSTANT_H;

    gf_put(s, F_OUTAGE_MIN_H, shortest.hours, NULL);
    gf_put(s, F_OUTAGE_MEDIAN_H, varies ? gf_median_h(s, lasted_h, GF_HOURS) : shortest.hours,
           NULL);
    gf_put_word(s, F_OUTAGE_LIMITED_BY, ends[shortest.end], NULL);
    if (varies)
        gf_put_word(s, F_OUTAGE_WORST_START, hour_name(s, shortest.start_hour), NULL);
}

void gf_step_peak_endurance(gf_step s)
{
    if (!gf_known(s, F_IT_IDLE_KW))
        return;
    gf_island island = *gf_island_of(s);

    for (gf_island_phase *phase = island.phases; phase < island.phases + island.phase_count;
         phase++) {
        double *net_kw = gf_alloc_unset(s, GF_HOURS, sizeof *net_kw);

        for (int hour = 0; hour < GF_HOURS; hour++)
            net_kw[hour] = gf_max(phase->net_kw[hour], phase->peak_kw[hour]);
        phase->net_kw = net_kw;
    }
    double *lasted_h = gf_alloc(s, GF_HOURS, sizeof *lasted_h);
    const double hours = gf_endurance(&island, gf_step_arena(s), lasted_h).hours;

    if (hours < gf_get(s, F_OUTAGE_MIN_H) - GF_ISLAND_INSTANT_H)
        gf_put(s, F_OUTAGE_AT_PEAK_H, hours, NULL);
}

gf_survival_curve gf_survival_until(gf_step s, double span_h)
{
    const gf_island *island = gf_island_of(s);
    gf_survival_curve curve = {.starts = GF_HOURS};
    double duration_h = gf_next_duration_h(0);

    while (gf_exceeds(span_h, duration_h)) {
        curve.hours[curve.count++] = duration_h;
        duration_h = gf_next_duration_h(duration_h);
    }
    curve.hours[curve.count++] = span_h;
    if (island && island->kind_count > 0)
        curve.starts = gf_survival(island, curve.hours, curve.count,
                                   (gf_survival_effort){GF_SURVIVAL_EFFORT, gf_step_jobs(s)},
                                   gf_step_arena(s), curve.chances);
    else if (island)
        for (size_t i = 0; i < curve.count; i++)
            curve.chances[i] = gf_share_lasting(gf_get_hours(s, F_OUTAGE_HOURS), curve.hours[i]);
    if (curve.starts == GF_HOURS)
        return curve;
    if (curve.starts > 0)
        gf_raise(
            s, R_OUTAGE_DETAIL, K_GENERATOR,
            "The chance of lasting %s is the mean over %d evenly spaced start hours, since the "
            "generators can fail in too many ways to follow from all 8,760.",
            gf_format_quantity(s, span_h, U_H), curve.starts);
    else
        gf_raise(s, R_OUTAGE_DETAIL, K_GENERATOR,
                 "The chance of lasting %s is left out, since the generators can fail in too many "
                 "ways to follow.",
                 gf_format_quantity(s, span_h, U_H));
    gf_advise(s, "list like units as one kind, state a shorter outage.duration");
    gf_advise(s, "study one block of the site");
    return curve;
}

void gf_step_survival(gf_step s)
{
    gf_survival_curve *curve = gf_alloc(s, 1, sizeof *curve);

    gf_take(s, F_OUTAGE_DURATION_H, K_OUTAGE_DURATION);
    *curve = gf_survival_until(s, gf_get(s, F_OUTAGE_DURATION_H));
    gf_put_object(s, F_OUTAGE_ODDS, curve, NULL);
    if (curve->starts > 0)
        gf_put(s, F_OUTAGE_FAILURE,
               1 - gf_put(s, F_OUTAGE_SURVIVAL, curve->chances[curve->count - 1], NULL),
               "1 - {outage.survival}");
}
