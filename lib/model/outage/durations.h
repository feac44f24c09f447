/* How long a site lasts, over outages that begin in each hour of the year. The method and the round
 * durations are our own. */
#ifndef GF_MODEL_OUTAGE_DURATIONS_H
#define GF_MODEL_OUTAGE_DURATIONS_H

#include "model/outage/island.h"

static inline bool gf_lasts(double lasted_h, double wanted_h)
{
    return lasted_h > 0 && lasted_h >= wanted_h - GF_ISLAND_INSTANT_H;
}

/* The next round duration after `hours`; INFINITY past the last. */
double gf_next_duration_h(double hours);

/* The share of start hours from which the site lasts `hours`, if every generator works. */
double gf_share_lasting(const double *lasted_h, double hours);

/* The energy in a worn bank as each hour begins: `capacity_left` of what the hour before ended
 * with. */
void gf_outage_start_kwh(const double *stored_kwh, double usable_kwh, double capacity_left,
                         double *start_kwh);

#endif
