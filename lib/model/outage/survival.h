/* The chance that an island lasts, when its generators may fail to start or fail while running.
 *
 * Nothing is drawn at random. From each start hour every history of failures is followed with its
 * chance, its charge and its fuel. A unit that fails in an hour of the outage is lost from that
 * hour's start. Histories that leave the same units and the same stores are one; where too many
 * remain, those with nearly the same stores are joined at their mean.
 * The failures are the Markov chain of NREL's REopt.jl; the merging is our own method. */
#ifndef GF_MODEL_OUTAGE_SURVIVAL_H
#define GF_MODEL_OUTAGE_SURVIVAL_H

#include "core/arena.h"
#include "model/outage/island.h"

/* Histories handled in all, for an answer in about a quarter of a second on one thread. */
#define GF_SURVIVAL_EFFORT 5e7

typedef struct gf_survival_effort {
    double histories;
    int jobs; /* threads, which change no digit */
    /* If above zero, all that is asked is on which side of it the last chance lies. That one may
     * then be only a bound on the same side, and the others are not given. */
    double limit;
} gf_survival_effort;

/* Fills in the chance of lasting each of `count` rising `hours`, averaged over the start hours.
 * Gives how many start hours that average stands for: 8,760, or fewer at even intervals where the
 * generators are so many that `effort` does not reach. Gives 0, and no chances, beyond that. */
int gf_survival(const gf_island *island, const double *hours, size_t count,
                gf_survival_effort effort, gf_arena *arena, double *chances);

#endif
