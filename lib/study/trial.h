/* For searches: one plan that moves from design to design, each a change to one base site. */
#ifndef GF_STUDY_TRIAL_H
#define GF_STUDY_TRIAL_H

#include "plan/verdict.h"

/* Takes a plan, or makes one if it is NULL, to `next`. That replaces `*site`, which is freed. */
gf_status gf_move_plan(gf_plan **plan, gf_site **site, gf_site *next);

/* Zeroed is ready. It belongs to one thread at a time. */
typedef struct gf_trial {
    gf_site *site;
    gf_plan *plan;
    gf_errors *errors; /* of the present design */
    gf_errors *notes;  /* the notes and warnings of the designs before it */
    gf_judgement judgement;
    bool on_one_thread; /* whatever the site allows, since other trials use the rest */
} gf_trial;

/* Starts the next design. Change it through the loader, and hand that to gf_trial_judge. */
gf_loader *gf_trial_start(gf_trial *trial, const gf_site *base);
gf_status gf_trial_judge(gf_trial *trial, gf_loader *loader);

/* Takes the plan to the design as gf_trial_judge does, and works nothing out. */
gf_status gf_trial_move(gf_trial *trial, gf_loader *loader);

/* A figure of the design that was last judged, as gf_plan_figure gives it. */
gf_status gf_trial_figure(gf_trial *trial, gf_figure figure, int group, const gf_slot **slot);

/* "key: cause; remedy", for a design that was refused. */
const char *gf_trial_refusal(const gf_trial *trial, gf_arena *arena);

/* Hands over the notes and warnings so far, and frees the rest. `errors` may be NULL. */
void gf_trial_end(gf_trial *trial, gf_errors *errors);

#endif
