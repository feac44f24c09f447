#include "model/outage/screening.h"

#include <float.h>
#include <math.h>

/* What some hours do to a battery that starts with x and may go below empty. Its lowest point after
 * a discharge is min(x + dip_kwh, trough_kwh), and it ends with min(x + add_kwh, most_kwh). */
typedef struct stretch {
    double dip_kwh, trough_kwh, add_kwh, most_kwh;
} stretch;

static const stretch no_time = {INFINITY, INFINITY, 0, INFINITY};

typedef struct charge {
    double stored_kwh, lowest_kwh;
} charge;

typedef struct screen {
    const gf_island *island;
    double *rate_kw;    /* [hour] of the phase at hand */
    charge *charges;    /* [start hour] */
    stretch *stretches; /* for as many hours as an outage has */
    double most_drain_kw;
} screen;

static inline stretch steady(const screen *all, int hour, double length_h)
{
    const double kwh = all->rate_kw[hour % GF_HOURS] * length_h;

    if (kwh < -DBL_MAX)
        return (stretch){-DBL_MAX, INFINITY, 0, all->island->battery_kwh};
    return (stretch){kwh < 0 ? kwh : INFINITY, INFINITY, kwh, all->island->battery_kwh};
}

static inline stretch joined(stretch first, stretch next)
{
    return (stretch){
        gf_min(first.dip_kwh, first.add_kwh + next.dip_kwh),
        gf_min(gf_min(first.trough_kwh, next.trough_kwh), first.most_kwh + next.dip_kwh),
        first.add_kwh + next.add_kwh, gf_min(first.most_kwh + next.add_kwh, next.most_kwh)};
}

static inline void go_through(stretch hours, charge *bank)
{
    bank->lowest_kwh =
        gf_min(bank->lowest_kwh, gf_min(bank->stored_kwh + hours.dip_kwh, hours.trough_kwh));
    bank->stored_kwh = gf_min(bank->stored_kwh + hours.add_kwh, hours.most_kwh);
}

static void go_through_part(screen *all, int age, double length_h)
{
    for (int start = 0; length_h > GF_ISLAND_INSTANT_H && start < GF_HOURS; start++)
        go_through(steady(all, start + age, length_h), &all->charges[start]);
}

/* With the year cut into blocks of `count` hours, any run of that many is the end of one block and
 * the beginning of the next. */
static void go_through_hours(screen *all, int age, int count)
{
    for (int block = 0; count > 0 && block < GF_HOURS; block += count) {
        stretch end = no_time;
        stretch beginning = no_time;

        for (int i = count - 1; i >= 0; i--)
            all->stretches[i] = end = joined(steady(all, age + block + i, 1), end);
        for (int i = 0; i < count && block + i < GF_HOURS; i++) {
            go_through(joined(all->stretches[i], beginning), &all->charges[block + i]);
            beginning = joined(beginning, steady(all, age + block + count + i, 1));
        }
    }
}

static void go_through_phase(screen *all, const gf_island_phase *phase, double end_h)
{
    const int first_whole = (int)ceil(phase->start_h);
    const int last_part = (int)end_h;
    double units[GF_ISLAND_MOST_KINDS];

    gf_island_units(all->island, units);
    const gf_engines engines = gf_island_engines(all->island, units);

    for (int hour = 0; hour < GF_HOURS; hour++) {
        const double kw = gf_island_battery_rate(all->island, engines, gf_phase_load(phase, hour));

        all->rate_kw[hour] = kw;
        all->most_drain_kw = gf_max(all->most_drain_kw, isinf(kw) ? 0 : -kw);
    }
    go_through_part(all, (int)phase->start_h, gf_min(first_whole, end_h) - phase->start_h);
    if (last_part < first_whole)
        return;
    go_through_hours(all, first_whole, last_part - first_whole);
    go_through_part(all, last_part, end_h - last_part);
}

const gf_screened *gf_screen_outages(const gf_island *island, double duration_h, gf_arena *arena)
{
    gf_screened *verdicts = gf_arena_alloc_unset(arena, GF_HOURS, sizeof *verdicts);
    screen all = {island, gf_arena_alloc_unset(arena, GF_HOURS, sizeof(double)),
                  gf_arena_alloc_unset(arena, GF_HOURS, sizeof(charge)),
                  gf_arena_alloc_unset(arena, (size_t)duration_h + 1, sizeof(stretch))};
    bool can_tell = duration_h > GF_ISLAND_INSTANT_H;

    if (!verdicts || !all.rate_kw || !all.charges || !all.stretches)
        return NULL;
    for (int i = 0; i < island->kind_count; i++)
        can_tell = can_tell && isinf(island->kinds[i].tank);
    for (int start = 0; start < GF_HOURS; start++)
        all.charges[start] = (charge){island->start_kwh ? island->start_kwh[start] : 0, INFINITY};
    for (int i = 0; can_tell && i < island->phase_count; i++) {
        const double end_h = gf_min(gf_phase_end_h(island, i), duration_h);

        if (island->phases[i].start_h < end_h)
            go_through_phase(&all, &island->phases[i], end_h);
    }
    /* Following an outage forgives an instant in each of its hours and phases. */
    const double doubt_kwh =
        2 * GF_ISLAND_INSTANT_H *
        ((duration_h + GF_ISLAND_MOST_PHASES) * all.most_drain_kw + island->battery_kwh);

    for (int start = 0; start < GF_HOURS; start++) {
        const double lowest_kwh = all.charges[start].lowest_kwh;

        if (!can_tell || fabs(lowest_kwh) <= doubt_kwh)
            verdicts[start] = GF_MUST_BE_FOLLOWED;
        else
            verdicts[start] = lowest_kwh > 0 ? GF_CLEARLY_LASTS : GF_CLEARLY_FAILS;
    }
    return verdicts;
}
