#include "model/outage/island.h"

#include <math.h>

gf_engines gf_island_engines(const gf_island *island, const double *working)
{
    gf_engines all = {0};

    for (int i = 0; i < island->kind_count; i++) {
        const double kw = working[i] * island->kinds[i].derated_kw;

        if (isinf(island->kinds[i].tank))
            all.endless_kw += kw;
        else
            all.tanked_kw += kw;
    }
    return all;
}

void gf_island_units(const gf_island *island, double *units)
{
    for (int i = 0; i < island->kind_count; i++)
        units[i] = island->kinds[i].count;
}

void gf_island_start(const gf_island *island, int hour, gf_stores *stores)
{
    stores->stored_kwh = island->start_kwh ? island->start_kwh[hour] : 0;
    for (int i = 0; i < island->kind_count; i++)
        stores->tank[i] = island->kinds[i].tank > 0 ? 1 : 0;
}

/* From the kind's tank, so none for a kind without one. */
static double fuel_per_h(const gf_generator *kind, double working, gf_engines all, double net_kw)
{
    const double wanted_kw = gf_min(net_kw - all.endless_kw, all.tanked_kw);

    if (wanted_kw <= 0 || working == 0 || isinf(kind->tank))
        return 0;
    const double own_kw = wanted_kw * working * kind->derated_kw / all.tanked_kw;
    return gf_generator_carry(kind, working, own_kw).fuel_per_h;
}

double gf_island_fuel_per_h(const gf_island *island, const double *working, int kind, double net_kw)
{
    return fuel_per_h(&island->kinds[kind], working[kind], gf_island_engines(island, working),
                      net_kw);
}

void gf_island_rates(const gf_island *island, const double *working, gf_island_load load,
                     gf_stores *rates)
{
    const gf_engines all = gf_island_engines(island, working);

    rates->stored_kwh = gf_island_battery_rate(island, all, load);
    for (int i = 0; i < island->kind_count; i++) {
        const double fuel = fuel_per_h(&island->kinds[i], working[i], all, load.net_kw);

        rates->tank[i] = fuel > 0 ? -fuel / island->kinds[i].tank : 0;
    }
}

void gf_island_fuelled(const gf_island *island, const double *working, const gf_stores *stores,
                       double *fuelled)
{
    for (int i = 0; i < island->kind_count; i++)
        fuelled[i] = stores->tank[i] > 0 ? working[i] : 0;
}

static double hours_until_empty(double left, double rate)
{
    return rate < 0 ? left / -rate : INFINITY;
}

double gf_island_run(const gf_island *island, const double *working, gf_island_load load,
                     double hours, gf_stores *stores)
{
    double fuelled[GF_ISLAND_MOST_KINDS];
    gf_stores rates;
    double left_h = hours;

    /* Each round but the last empties a tank. */
    while (left_h > GF_ISLAND_INSTANT_H) {
        gf_island_fuelled(island, working, stores, fuelled);
        gf_island_rates(island, fuelled, load, &rates);
        double span_h = left_h;
        for (int i = 0; i < island->kind_count; i++)
            span_h = gf_min(span_h, hours_until_empty(stores->tank[i], rates.tank[i]));
        const double battery_h = hours_until_empty(stores->stored_kwh, rates.stored_kwh);
        if (isinf(rates.stored_kwh) || battery_h < span_h - GF_ISLAND_INSTANT_H)
            return hours - left_h + battery_h;
        stores->stored_kwh =
            gf_clamp(stores->stored_kwh + rates.stored_kwh * span_h, 0, island->battery_kwh);
        for (int i = 0; i < island->kind_count; i++)
            stores->tank[i] = hours_until_empty(stores->tank[i], rates.tank[i]) > span_h
                                  ? stores->tank[i] + rates.tank[i] * span_h
                                  : 0;
        left_h -= span_h;
    }
    return hours;
}

double gf_island_peak_kw(const gf_island *island)
{
    double peak_kw = 0;

    for (int i = 0; i < island->phase_count; i++) {
        const gf_island_phase *phase = &island->phases[i];

        peak_kw = gf_max(peak_kw, gf_hours_max(phase->net_kw));
        if (phase->peak_kw)
            peak_kw = gf_max(peak_kw, gf_hours_max(phase->peak_kw));
    }
    return peak_kw;
}

static bool repeats(const double *hours, int period)
{
    for (int hour = period; hours && hour < GF_HOURS; hour++)
        if (fabs(hours[hour] - hours[hour % period]) > 1e-12 * fabs(hours[hour]))
            return false;
    return true;
}

static bool all_repeat(const gf_island *island, int period)
{
    for (int i = 0; i < island->phase_count; i++)
        if (!repeats(island->phases[i].net_kw, period) ||
            !repeats(island->phases[i].peak_kw, period))
            return false;
    return repeats(island->start_kwh, period);
}

int gf_island_period(const gf_island *island)
{
    if (all_repeat(island, 1))
        return 1;
    return all_repeat(island, GF_HOURS_PER_DAY) ? GF_HOURS_PER_DAY : GF_HOURS;
}
