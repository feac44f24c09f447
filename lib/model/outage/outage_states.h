/* The ways in which an outage may have gone so far, for one set of working generators.
 * Our own method of merging states. */
#ifndef GF_MODEL_OUTAGE_OUTAGE_STATES_H
#define GF_MODEL_OUTAGE_OUTAGE_STATES_H

#include "core/base.h"

enum {
    GF_MAX_OUTAGE_STATES = 192,
    GF_OUTAGE_STATE_ROOM = 2 * GF_MAX_OUTAGE_STATES /* for two lists while they are merged */
};

/* An outage state is a row of numbers: its chance, the energy stored, and what is left in each
 * tank. */
enum {
    GF_OUTAGE_CHANCE,
    GF_OUTAGE_STORED,
    GF_OUTAGE_TANKS
};

typedef struct gf_outage_states {
    double *rows; /* the emptiest first */
    size_t count;
    double chance; /* of them all */
} gf_outage_states;

typedef struct gf_outage_merging {
    size_t width;   /* of a row */
    double per_kwh; /* one over the battery's usable energy, or zero */
    /* The most chance x share of a store that joining two rows may move. */
    double tolerance;
    double *scratch; /* for GF_OUTAGE_STATE_ROOM rows */
} gf_outage_merging;

/* Adds the outage states of `from`, with their chances scaled, to `into`, whose rows change
 * places with the scratch. Neighbours that are alike become one, with their joint chance and their
 * mean stores. Gives a measure of the work done. */
size_t gf_outage_states_merge(gf_outage_merging *rules, const gf_outage_states *from, double scale,
                              gf_outage_states *into);

#endif
