/* What the files of the build-out share. */
#ifndef GF_STUDY_STEPS_BUILDOUT_H
#define GF_STUDY_STEPS_BUILDOUT_H

#include "study/steps/variant.h"

/* The first year after `year` in which something changes; 0 if there is none. */
int gf_next_buildout_year(const gf_site *site, int year);

/* Goes through the changes up to a year: by year, and within a year as written. */
typedef struct gf_change_walk {
    const gf_site *site;
    int last_year;
    int year;
    size_t next;
} gf_change_walk;

/* Start with the site and the last year. NULL after the last change. */
const gf_value *gf_next_change(gf_change_walk *walk);

/* Changes the variant to the site of that year, with no build-out of its own. */
void gf_build_up_to(gf_step s, gf_variant *variant, int year);

/* The site as it stands in one year, as if built all at once. */
typedef struct gf_year_plan {
    int year;
    gf_variant *variant;
    gf_plan *plan;
} gf_year_plan;

/* The object F_YEAR_PLANS: the first year, and each in which something changes. */
typedef struct gf_year_plans {
    gf_year_plan *years;
    size_t count;
} gf_year_plans;

/* Does the work on each year's plan, on as many threads as the step may use. */
typedef gf_status gf_plan_work(gf_plan *plan, gf_errors *errors);
void gf_work_on_years(gf_step s, const gf_year_plan *years, size_t count, gf_plan_work *work);

#endif
