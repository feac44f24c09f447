/* A second plan of a site, in which its defaults are moved within their ranges. */
#ifndef GF_STUDY_RANGES_PROBE_H
#define GF_STUDY_RANGES_PROBE_H

#include "study/ranges/reliance.h"
#include "study/trial.h"

/* Zeroed is ready. */
typedef struct gf_probe {
    gf_trial trial;
    gf_stance stance;  /* for the next gf_probe_move */
    bool is_large;     /* so only the major families are tried */
    bool holds_fleets; /* that their jobs would size again */

    /* From gf_probe_judge, with no default moved. */
    bool passes;            /* also wherever load following stands in */
    bool money_can_fail;    /* a limit or a loan may rest on prices */
    gf_judgement verdict;   /* the probe's own */
    gf_limit_state *limits; /* a copy of its outcomes */
} gf_probe;

/* `plan` has its costs worked out, and must not move to another site before the trial ends. Fleets
 * keep their counts in it. */
gf_status gf_probe_start(gf_probe *probe, const gf_plan *plan);

/* Takes the plan to the stance, and sets that back to the defaults. */
void gf_probe_move(gf_probe *probe);

/* Keeps the verdict with no default moved, in memory from `arena`. */
gf_status gf_probe_judge(gf_probe *probe, gf_arena *arena);

/* Whether moving the family can turn that verdict. */
bool gf_probe_may_turn(const gf_probe *probe, gf_family family);

/* The rule by which the verdict has turned at the present stance; or NULL. */
const char *gf_probe_turn(gf_probe *probe);

/* NAN if it is absent, or the site is refused. */
double gf_probe_number(gf_probe *probe, gf_figure figure);

/* States the count that `plan` gave to each group that its job sized. False if there is none. */
bool gf_hold_fleets(const gf_plan *plan, gf_loader *loader, gf_arena *arena);

#endif
