/* What is known of an outage's odds before its start hour is. The method is our own. */
#ifndef GF_MODEL_OUTAGE_OUTAGE_ODDS_H
#define GF_MODEL_OUTAGE_OUTAGE_ODDS_H

#include "model/outage/failure_chain.h"

/* A state is sufficient if losing the units that it has lost changes nothing. All sufficient states
 * share one row, and the chance of leaving them is the same from every start hour. */
typedef struct gf_outage_odds {
    const gf_island *island;
    const double *durations_h;
    size_t duration_count;
    gf_failure_chain chain;
    gf_engines *engines;    /* [state] */
    int tank_count;         /* none, unless one can run dry */
    int first_insufficient; /* the lowest state that is not sufficient */
    double *sufficient;     /* [age]: the chance of a sufficient state after that hour's failures */
    double *leaving; /* [age][state]: the chance of coming from a sufficient state in that hour */
} gf_outage_odds;

/* False if the states are too many to follow, or if memory runs out. */
bool gf_outage_odds_make(const gf_island *island, const double *durations_h, size_t count,
                         gf_arena *arena, gf_outage_odds *odds);

typedef struct gf_loss_bounds {
    double least, most;
} gf_loss_bounds;

/* Of the chance of failing within the longest duration, from any start hour. */
gf_loss_bounds gf_bound_loss(const gf_outage_odds *odds, gf_arena *arena);

#endif
