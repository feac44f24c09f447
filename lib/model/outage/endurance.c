/* Hour by hour, 8,760 outages of up to a year would take 77 million steps. But while the same tanks
 * hold fuel, any span of hours does one simple thing to the stores, whenever the outage began.
 * So spans of 1, 4, 16, ... 4,096 hours are summed up once, and each outage skips over them. */
#include "model/outage/endurance.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

#include "core/interpolate.h"
#include "model/outage/durations.h"
#include "model/outage/screening.h"

enum {
    LEVELS = 7,
    BITS = 2,
    MOST_TABLES = 48
};

/* The battery must start with `need_kwh`, and ends with min(start + add_kwh, most_kwh). */
typedef struct span {
    double need_kwh, add_kwh, most_kwh;
} span;

/* Every span of the year, for one phase and one set of empty tanks. */
typedef struct span_table {
    int phase;
    uint32_t empty;
    span *spans[LEVELS];
    double *burns[LEVELS]; /* for each span, each kind's share of its tank */
} span_table;

typedef struct span_cache {
    const gf_island *island;
    gf_arena *arena;
    double units[GF_ISLAND_MOST_KINDS];
    span_table tables[MOST_TABLES];
    int table_count;
} span_cache;

static int shift_of(int level)
{
    return BITS * level;
}

static size_t span_count(int level)
{
    return (((size_t)GF_HOURS - 1) >> shift_of(level)) + 1;
}

static void extend(span *first, span next)
{
    if (first->most_kwh < next.need_kwh || isinf(next.need_kwh)) {
        first->need_kwh = INFINITY;
        return;
    }
    first->need_kwh = gf_max(first->need_kwh, next.need_kwh - first->add_kwh);
    first->add_kwh += next.add_kwh;
    first->most_kwh = gf_min(first->most_kwh + next.add_kwh, next.most_kwh);
}

/* Adds a span of the level below to the one that holds it. */
static void add_part(size_t kinds, span_table *table, int level, size_t part)
{
    const size_t at = part >> BITS;
    const span piece = table->spans[level - 1][part];

    if (part == at << BITS)
        table->spans[level][at] = piece;
    else
        extend(&table->spans[level][at], piece);
    for (size_t i = 0; i < kinds; i++)
        table->burns[level][at * kinds + i] += table->burns[level - 1][part * kinds + i];
}

static bool fill_table(const span_cache *all, const gf_stores *stores, span_table *table)
{
    const gf_island *island = all->island;
    const size_t kinds = (size_t)island->kind_count;
    double fuelled[GF_ISLAND_MOST_KINDS];
    gf_stores rates;

    for (int level = 0; level < LEVELS; level++) {
        const size_t count = span_count(level);

        table->spans[level] = gf_arena_alloc(all->arena, count, sizeof(span));
        table->burns[level] = gf_arena_alloc(all->arena, count * kinds + 1, sizeof(double));
        if (!table->spans[level] || !table->burns[level])
            return false;
    }
    gf_island_fuelled(island, all->units, stores, fuelled);
    for (size_t hour = 0; hour < GF_HOURS; hour++) {
        gf_island_rates(island, fuelled, gf_phase_load(&island->phases[table->phase], (int)hour),
                        &rates);
        table->spans[0][hour] = (span){.need_kwh = gf_max(-rates.stored_kwh, 0),
                                       .add_kwh = isinf(rates.stored_kwh) ? 0 : rates.stored_kwh,
                                       .most_kwh = island->battery_kwh};
        for (size_t i = 0; i < kinds; i++)
            table->burns[0][hour * kinds + i] = -rates.tank[i];
    }
    for (int level = 1; level < LEVELS; level++)
        for (size_t part = 0; part < span_count(level - 1); part++)
            add_part(kinds, table, level, part);
    return true;
}

static uint32_t empty_tanks(const gf_island *island, const gf_stores *stores)
{
    uint32_t empty = 0;

    for (int i = 0; i < island->kind_count; i++)
        empty |= (uint32_t)(stores->tank[i] <= 0) << i;
    return empty;
}

/* NULL if there is no space for another, and the outage then goes on hour by hour. */
static const span_table *table_for(span_cache *all, int phase, const gf_stores *stores)
{
    const uint32_t empty = empty_tanks(all->island, stores);

    for (int i = 0; i < all->table_count; i++)
        if (all->tables[i].phase == phase && all->tables[i].empty == empty)
            return &all->tables[i];
    if (all->table_count == MOST_TABLES)
        return NULL;
    span_table *table = &all->tables[all->table_count];
    *table = (span_table){.phase = phase, .empty = empty};
    if (!fill_table(all, stores, table))
        return NULL;
    all->table_count++;
    return table;
}

static bool apply_span(const gf_island *island, const span_table *table, int level, int hour,
                       gf_stores *stores)
{
    const size_t at = (size_t)hour >> shift_of(level);
    const span *way = &table->spans[level][at];
    const double *burns = &table->burns[level][at * (size_t)island->kind_count];

    if (stores->stored_kwh < way->need_kwh)
        return false;
    for (int i = 0; i < island->kind_count; i++)
        if (burns[i] > 0 && burns[i] >= stores->tank[i])
            return false;
    stores->stored_kwh = gf_clamp(stores->stored_kwh + way->add_kwh, 0, gf_max(way->most_kwh, 0));
    for (int i = 0; i < island->kind_count; i++)
        stores->tank[i] -= burns[i];
    return true;
}

/* Skips over whole hours, at most `most_h`, for as long as nothing runs out, and gives their
 * number. */
static int skip_hours(const gf_island *island, const span_table *table, int hour, int most_h,
                      gf_stores *stores)
{
    int top = LEVELS - 1;
    int level = 0;
    int leapt_h = 0;

    while (top >= 0) {
        while (level < top && (hour & ((1 << shift_of(level + 1)) - 1)) == 0)
            level++;
        const int length = 1 << shift_of(level);

        if (length > most_h - leapt_h || !apply_span(island, table, level, hour, stores)) {
            top = --level; /* the end lies within this span */
        } else if (hour + length < GF_HOURS) {
            leapt_h += length;
            hour += length;
        } else {
            leapt_h += GF_HOURS - hour;
            hour = 0;
        }
    }
    return leapt_h;
}

static gf_outage_end cause_of(const span_cache *all, gf_island_load load, const gf_stores *stores)
{
    if (empty_tanks(all->island, stores) != 0)
        return GF_END_FUEL;
    const gf_engines engines = gf_island_engines(all->island, all->units);

    return isinf(gf_island_battery_rate(all->island, engines, load)) ? GF_END_POWER
                                                                     : GF_END_BATTERY;
}

static gf_shortest_outage outage_from(span_cache *all, int start_hour)
{
    const gf_island *island = all->island;
    gf_stores stores;
    double age_h = 0;

    gf_island_start(island, start_hour, &stores);
    for (int phase = 0; phase < island->phase_count; phase++) {
        const double end_h = gf_phase_end_h(island, phase);

        while (age_h < end_h) {
            const span_table *table = (int)age_h == age_h ? table_for(all, phase, &stores) : NULL;

            if (table)
                age_h += skip_hours(island, table, (start_hour + (int)age_h) % GF_HOURS,
                                    (int)(end_h - age_h), &stores);
            const int whole_h = (int)age_h;
            const gf_island_load load =
                gf_phase_load(&island->phases[phase], (start_hour + whole_h) % GF_HOURS);
            const double next_h = gf_min(whole_h + 1, end_h);
            const double lasted_h =
                gf_island_run(island, all->units, load, next_h - age_h, &stores);
            if (lasted_h < next_h - age_h)
                return (gf_shortest_outage){age_h + lasted_h, start_hour,
                                            cause_of(all, load, &stores)};
            age_h = next_h;
        }
    }
    return (gf_shortest_outage){GF_HOURS, start_hour, GF_END_NONE};
}

/* Whether generators that never run out of fuel carry every hour by themselves. */
static bool is_endless(const gf_island *island)
{
    double endless_kw = 0;

    for (int i = 0; i < island->kind_count; i++)
        if (isinf(island->kinds[i].tank))
            endless_kw += island->kinds[i].count * island->kinds[i].derated_kw;
    return endless_kw > 0 && endless_kw >= gf_island_peak_kw(island);
}

static int period_of(const gf_island *island)
{
    return is_endless(island) ? 1 : gf_island_period(island);
}

gf_shortest_outage gf_endurance(const gf_island *island, gf_arena *arena, double *hours)
{
    span_cache all = {.island = island, .arena = arena};
    gf_shortest_outage shortest = {GF_HOURS, 0, GF_END_NONE};
    const int period = period_of(island);

    gf_island_units(island, all.units);
    for (int start = 0; start < period; start++) {
        const gf_shortest_outage outage = outage_from(&all, start);

        hours[start] = outage.hours;
        if (outage.hours < shortest.hours - GF_ISLAND_INSTANT_H)
            shortest = outage;
    }
    for (int start = period; start < GF_HOURS; start++)
        hours[start] = hours[start - period];
    return shortest;
}

double gf_share_enduring(const gf_island *island, double duration_h, gf_arena *arena)
{
    span_cache all = {.island = island, .arena = arena};
    const int period = period_of(island);
    const gf_screened *screened =
        period == GF_HOURS ? gf_screen_outages(island, duration_h, arena) : NULL;
    int lasting = 0;

    gf_island_units(island, all.units);
    for (int start = 0; start < period; start++)
        lasting += screened && screened[start] != GF_MUST_BE_FOLLOWED
                       ? screened[start] == GF_CLEARLY_LASTS
                       : gf_lasts(outage_from(&all, start).hours, duration_h);
    return (double)lasting / period;
}

/* A start that clearly outlasts the shortest of a sample cannot be the shortest of all. */
double gf_shortest_endurance_h(const gf_island *island, gf_arena *arena)
{
    enum {
        SAMPLED_EVERY_H = 37
    };
    span_cache all = {.island = island, .arena = arena};
    const int period = period_of(island);
    double sampled_h = GF_HOURS;
    double shortest_h = GF_HOURS;

    gf_island_units(island, all.units);
    for (int start = 0; start < period; start += SAMPLED_EVERY_H)
        sampled_h = gf_min(sampled_h, outage_from(&all, start).hours);
    if (sampled_h == 0)
        return 0;
    const double beyond_h = gf_min(sampled_h + 10 * GF_ISLAND_INSTANT_H, GF_HOURS);
    const gf_screened *screened =
        period == GF_HOURS ? gf_screen_outages(island, beyond_h, arena) : NULL;

    for (int start = 0; start < period; start++) {
        if (screened && screened[start] == GF_CLEARLY_LASTS)
            continue;
        const double lasted_h = outage_from(&all, start).hours;

        if (lasted_h < shortest_h - GF_ISLAND_INSTANT_H)
            shortest_h = lasted_h;
    }
    return shortest_h;
}

/* The sum of hourly rates from the year's start until `time_h`, from their running totals. */
static double total_until(const double *totals, double time_h)
{
    const int whole_h = (int)time_h;
    const int years = whole_h / GF_HOURS;
    const int hour = whole_h % GF_HOURS;
    const double before = hour > 0 ? totals[hour - 1] : 0;

    return years * totals[GF_HOURS - 1] + gf_lerp(before, totals[hour], time_h - whole_h);
}

double gf_most_fuel(const gf_island *island, const double *working, int kind, double duration_h,
                    double *scratch)
{
    double *burnt = scratch;
    double *totals = scratch + GF_HOURS;

    memset(burnt, 0, GF_HOURS * sizeof *burnt);
    for (int phase = 0; phase < island->phase_count; phase++) {
        const double from_h = gf_min(island->phases[phase].start_h, duration_h);
        const double to_h = gf_min(gf_phase_end_h(island, phase), duration_h);
        double total = 0;

        for (int hour = 0; hour < GF_HOURS; hour++) {
            total +=
                gf_island_fuel_per_h(island, working, kind, island->phases[phase].net_kw[hour]);
            totals[hour] = total;
        }
        for (int start = 0; start < GF_HOURS; start++)
            burnt[start] += total_until(totals, start + to_h) - total_until(totals, start + from_h);
    }
    return gf_hours_max(burnt);
}
