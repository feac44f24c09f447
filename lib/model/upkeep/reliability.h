/* Parts that fail at a constant rate: the spares that they need, and the time that a bank of them
 * is down.
 * Source: the textbook Poisson, binomial and exponential distributions; independent failures and
 * the common cause's share are assumptions. */
#ifndef GF_MODEL_UPKEEP_RELIABILITY_H
#define GF_MODEL_UPKEEP_RELIABILITY_H

#include "model/electrical/redundancy.h"

/* The fewest spares for which that chance reaches `confidence`, which is from 0.5 to below 1. */
double gf_spares_for(double mean, double confidence);

/* The long-run share of time that one repaired unit is down: MTTR / (MTBF + MTTR). */
double gf_unavailability(double failures_per_year, double repair_h);

/* The chance that more than `spare` of `units` are down, each by itself with chance `down`. */
double gf_chance_of_more_down(double spare, double units, double down);

typedef struct gf_redundant_bank {
    double installed, needed; /* whole numbers; needed is at most installed */
    gf_redundancy redundancy;
    double down;         /* one unit's unavailability */
    double common_cause; /* the share of that which takes every unit down at once */
} gf_redundant_bank;

/* Separate systems of a redundancy: two for 2N, four for 4N/3, and else one. */
double gf_system_count(gf_redundancy redundancy);

/* Units stand in for each other only within a system, and systems for each other. A bank that is
 * too small to make such systems is taken as one. */
double gf_bank_unavailability(gf_redundant_bank bank);

/* Outages last a random time, exponential about `mean_h`. This is the share of all outage time that
 * lies more than `hours` after an outage's start. */
double gf_outage_share_after(double hours, double mean_h);

#endif
