/* For study steps: plans of the same site with some keys changed. */
#ifndef GF_STUDY_STEPS_VARIANT_H
#define GF_STUDY_STEPS_VARIANT_H

#include "plan/plan.h"

#define GF_STUDY_DECLARES_PLAN(id)
#define GF_STUDY_DECLARES_STUDY(id) void gf_study_step_##id(gf_step s);
#define STEP_ROW(id, owner, ...) GF_STUDY_DECLARES_##owner(id)
#include "plan/figures/all.def"

/* Belongs to the step that made it. Each round of changes starts again from the step's own site,
 * and works out afresh only what differs from the round before, even in the step's last run. */
typedef struct gf_variant gf_variant;

gf_variant *gf_variant_new(gf_step s);

/* A fleet that its job sized keeps that count, as a stated one would, unless this is called. */
void gf_variant_resize_fleets(gf_variant *variant);

/* Changes for the next round. A group's key is set in `group`, or in every group for GF_SITE.
 * "null" takes a stated value away. */
void gf_variant_set(gf_variant *variant, gf_key key, int group, const char *value);
void gf_variant_set_number(gf_variant *variant, gf_key key, int group, double value);
void gf_variant_apply(gf_variant *variant, const gf_value *settings);

/* Ends the round of changes. If they make the site unreadable, so is the step's own. */
gf_plan *gf_variant_plan(gf_variant *variant);

/* Of the last round. A figure that is absent gives NAN, which a table shows as a blank. */
double gf_variant_number(gf_variant *variant, gf_figure figure, int group);

#endif
