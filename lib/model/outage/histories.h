/* Every history of failures in one outage, each with its chance, its charge and its fuel.
 * survival.h gives the method and its source. */
#ifndef GF_MODEL_OUTAGE_HISTORIES_H
#define GF_MODEL_OUTAGE_HISTORIES_H

#include "model/outage/outage_odds.h"
#include "model/outage/outage_states.h"

/* One thread's outage. */
typedef struct gf_histories {
    const gf_outage_odds *odds;
    gf_outage_merging rules;
    gf_outage_states *outage_states; /* [state] */
    int last_live;                   /* no higher state has any rows */
    double *lost; /* [duration]: takes the chance of failing between the last one and it */
    double work;
} gf_histories;

/* The caller sets the tolerance of `rules`. NULL if memory runs out. */
gf_histories *gf_histories_new(const gf_outage_odds *odds, gf_arena *arena);

/* Adds to `lost` and `work`, and gives up once the work passes `most_work`. */
void gf_follow_histories(gf_histories *run, int start_hour, double most_work);

/* The most by which failures that are too unlikely to follow may lower an outage's loss. */
double gf_loss_passed_over(const gf_histories *run);

#endif
