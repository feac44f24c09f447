/* How long an island lasts from each hour of the year, if every generator works.
 * Our own method, by the rules of island.h. */
#ifndef GF_MODEL_OUTAGE_ENDURANCE_H
#define GF_MODEL_OUTAGE_ENDURANCE_H

#include "core/arena.h"
#include "model/outage/island.h"

typedef enum gf_outage_end {
    GF_END_NONE,    /* it lasts a whole year, where counting stops */
    GF_END_BATTERY, /* the battery empties */
    GF_END_FUEL,    /* a tank empties, and what remains fails then or later */
    GF_END_POWER,   /* the load is more than generators and inverter can give */
} gf_outage_end;

typedef struct gf_shortest_outage {
    double hours;
    int start_hour; /* the first, if several are as short */
    gf_outage_end end;
} gf_shortest_outage;

/* Fills 8,760 `hours`. The year wraps round. Working memory comes from the arena. */
gf_shortest_outage gf_endurance(const gf_island *island, gf_arena *arena, double *hours);

/* The share of those hours that reach `duration_h`, and the least of them, for far less work. */
double gf_share_enduring(const gf_island *island, double duration_h, gf_arena *arena);
double gf_shortest_endurance_h(const gf_island *island, gf_arena *arena);

/* The most fuel that one kind with a tank burns in any outage of up to a year, if no tank empties.
 * `scratch` is for 2 x 8,760 numbers. */
double gf_most_fuel(const gf_island *island, const double *working, int kind, double duration_h,
                    double *scratch);

#endif
