/* The figure table: every figure, under the step that works it out, in the one order in which
 * they may depend on each other. figures/all.def lists the files of its rows. */
#ifndef GF_PLAN_FIGURES_H
#define GF_PLAN_FIGURES_H

#include "input/keys.h"

typedef enum gf_figure {
    F_NONE,
#define FIGURE_ROW(id, ...) F_##id,
#include "plan/figures/all.def"
    GF_FIGURE_COUNT
} gf_figure;

typedef enum gf_step_id {
    S_NONE,
#define STEP_ROW(id, ...) S_##id,
#include "plan/figures/all.def"
    GF_STEP_COUNT
} gf_step_id;

typedef enum gf_figure_kind {
    GF_FIGURE_NUMBER,
    GF_FIGURE_WORD,
    GF_FIGURE_HOURLY, /* 8,760 numbers, for other steps and for gf_plan_series */
    GF_FIGURE_TABLE,
    GF_FIGURE_OBJECT, /* a struct, for other steps */
} gf_figure_kind;

/* How the site's figure follows from its groups' figures. A lone group's figure is the site's. */
typedef enum gf_total {
    GF_COMMON, /* theirs if they agree, and otherwise absent */
    GF_SUM,    /* over the groups that have it */
    GF_MAX,
    GF_MIN,
    GF_APART, /* none: another figure of the same name is the site's */
} gf_total;

/* The fading with which a limit on a number is tried again in later years. */
typedef enum gf_fade {
    GF_NO_FADE,
    GF_SOLAR_FADE, /* an outage is followed with a worn bank already */
    GF_ALL_FADE    /* the solar's and the battery's */
} gf_fade;

typedef struct gf_figure_info {
    const char *name, *label, *method;
    gf_figure_kind kind;
    gf_unit unit;
    gf_total total;
    gf_fade sees; /* where the rest of its step sees none */
} gf_figure_info;

typedef struct gf_step_info {
    const char *name;
    gf_key needs;    /* a section or key without which the step's figures are absent */
    gf_fade sees;    /* for all of its numbers */
    bool per_group;  /* runs once for each group */
    bool is_study;   /* takes other plans, so its function is in lib/study */
    bool on_demand;  /* runs only when one of its figures is asked for, not with its stage */
    bool screens;    /* looks for slips in what is stated: runs for any view, and uses no key */
    bool whole_life; /* its figures are of the whole build-out, not of one year of it */
    bool advisory;   /* raises no error and refuses nothing, so a verdict can do without it */
    bool silent;     /* is slow, or reads what is, and raises no finding, so a check skips it */
    bool only_notes; /* is slow, and raises nothing but notes on its own figures */
} gf_step_info;

extern const gf_figure_info gf_figure_rows[GF_FIGURE_COUNT];

static inline const gf_figure_info *gf_figure_about(gf_figure figure)
{
    return &gf_figure_rows[figure];
}

const char *gf_figure_name(gf_figure figure);

extern const gf_step_info gf_step_rows[GF_STEP_COUNT];

static inline const gf_step_info *gf_step_about(gf_step_id step)
{
    return &gf_step_rows[step];
}

/* By its exact name; F_NONE if there is none. */
gf_figure gf_figure_named(const char *name);

/* The same, for a name that follows "groups.NAME.". */
gf_figure gf_group_figure_named(const char *name);

/* What follows from the order of the rows. A step's figures run from its first to the next's. */
typedef struct gf_figure_order {
    gf_step_id step_of[GF_FIGURE_COUNT];
    gf_figure first_of[GF_STEP_COUNT + 1];
    const char *stage_of[GF_STEP_COUNT];
} gf_figure_order;

void gf_figure_order_fill(gf_figure_order *order);

#endif
