/* A site cut off from the grid: what carries its load, and for how long.
 *
 * Solar and wind come first, then generators whose fuel never runs out, then those with tanks,
 * which share the load by their power, and last the battery. Spare solar, wind and power from the
 * first sort of generator charges the battery. Fuel in a tank never does, so that no battery can
 * make the fuel run out sooner.
 * This order is our own assumption. */
#ifndef GF_MODEL_OUTAGE_ISLAND_H
#define GF_MODEL_OUTAGE_ISLAND_H

#include <math.h>

#include "core/calendar.h"
#include "model/electrical/generator.h"

enum {
    GF_ISLAND_MOST_KINDS = 32,
    GF_ISLAND_MOST_PHASES = 4
};

/* Times that differ by less than this are the same, so that a bank sized for 4 h lasts 4 h. */
#define GF_ISLAND_INSTANT_H 1e-7

/* The load from some time into the outage, less solar and wind, in each hour of the year. */
typedef struct gf_island_phase {
    double start_h;
    const double *net_kw;
    const double *peak_kw; /* what that may rise to within the hour; NULL if it is steady */
} gf_island_phase;

/* The mean takes the energy, and the sources must have the power for the peak. */
typedef struct gf_island_load {
    double net_kw, peak_kw;
} gf_island_load;

static inline gf_island_load gf_phase_load(const gf_island_phase *phase, int hour)
{
    const double net_kw = phase->net_kw[hour];

    return (gf_island_load){net_kw, phase->peak_kw ? gf_max(phase->peak_kw[hour], net_kw) : net_kw};
}

typedef struct gf_island {
    gf_island_phase phases[GF_ISLAND_MOST_PHASES]; /* in order, the first from 0 h */
    int phase_count;
    const gf_generator *kinds;
    int kind_count;
    double battery_kwh, battery_kw, efficiency; /* usable energy; AC power; each way */
    const double *start_kwh; /* stored as each hour of the year begins; NULL without a battery */
} gf_island;

/* What is left, or the rate at which that changes in an hour. */
typedef struct gf_stores {
    double stored_kwh;                 /* as a rate, -INFINITY if the load cannot be carried */
    double tank[GF_ISLAND_MOST_KINDS]; /* shares of a full tank */
} gf_stores;

/* The power of the working generators, by whether their fuel can run out. */
typedef struct gf_engines {
    double endless_kw, tanked_kw;
} gf_engines;

static inline double gf_phase_end_h(const gf_island *island, int phase)
{
    return phase + 1 < island->phase_count ? island->phases[phase + 1].start_h : GF_HOURS;
}

static inline double gf_island_battery_rate(const gf_island *island, gf_engines all,
                                            gf_island_load load)
{
    const double rounding = 1e-9;
    const double net_kw = load.net_kw;
    const double inverter_kw = island->battery_kwh > 0 ? island->battery_kw : 0;
    const double engines_kw = all.endless_kw + all.tanked_kw;
    const double short_kw = net_kw - engines_kw;
    const double slack_kw = rounding * fabs(net_kw);

    /* Solar and wind inverters shut down unless something else holds the voltage. */
    if (engines_kw == 0 && inverter_kw == 0)
        return -INFINITY;
    if (load.peak_kw - engines_kw > inverter_kw + rounding * fabs(load.peak_kw))
        return -INFINITY;
    if (short_kw > slack_kw)
        return -short_kw / island->efficiency;
    return gf_clamp(all.endless_kw - net_kw, 0, island->battery_kw) * island->efficiency;
}

void gf_island_start(const gf_island *island, int hour, gf_stores *stores);

/* The number of units of each kind that are installed. */
void gf_island_units(const gf_island *island, double *units);

/* `working` is the number of units of each kind that work and have fuel. */
double gf_island_fuel_per_h(const gf_island *island, const double *working, int kind,
                            double net_kw);
gf_engines gf_island_engines(const gf_island *island, const double *working);
void gf_island_rates(const gf_island *island, const double *working, gf_island_load load,
                     gf_stores *rates);

/* Those of `working` whose tank is not empty. */
void gf_island_fuelled(const gf_island *island, const double *working, const gf_stores *stores,
                       double *fuelled);

/* Carries a steady load for `hours`, or until it fails, and gives the time that it was carried. */
double gf_island_run(const gf_island *island, const double *working, gf_island_load load,
                     double hours, gf_stores *stores);

/* The highest peak of any phase in any hour, or zero. */
double gf_island_peak_kw(const gf_island *island);

/* After how many start hours the outages repeat: 1, 24 or 8,760. */
int gf_island_period(const gf_island *island);

#endif
