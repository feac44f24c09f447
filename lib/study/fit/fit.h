/* The inside of a fit. */
#ifndef GF_STUDY_FIT_FIT_H
#define GF_STUDY_FIT_FIT_H

#include <gpufarm/fit.h>

#include "study/fit/counts.h"

struct gf_fit {
    gf_result *own; /* the search's figures and tables, and the memory for the rest */
    size_t group;
    gf_trial trial;
    gf_counts counts;
    long nodes;
};

/* A key of the fitted group, as --set takes it. */
const char *gf_fit_key(const gf_fit *fit, gf_key key);

/* The rule's id; or for a limit, the name of its figure. */
const char *gf_obstacle_name(const gf_fit *fit, gf_obstacle obstacle);

#endif
