/* The inside of a study of risk. */
#ifndef GF_STUDY_RISK_RISK_H
#define GF_STUDY_RISK_RISK_H

#include <gpufarm/risk.h>
#include <stdatomic.h>

#include "input/uncertain.h"
#include "study/ranges/reliance.h"
#include "study/selection.h"
#include "study/thread_pool.h"

enum {
    GF_RISK_SETTING_COUNT = GF_RISK_JOBS + 1
};

typedef struct gf_risk_output {
    const char *name;
    gf_figure figure;
    int group;
    bool asked;    /* by the caller, so it may not be dropped */
    double stated; /* in the site as it is written; NAN if absent */
} gf_risk_output;

/* The cases are the draws, and then the tornado's: every input at its median, each input low and
 * high, and the medians in each weather year. */
struct gf_risk {
    gf_arena arena;
    const gf_site *site;
    long settings[GF_RISK_SETTING_COUNT];
    gf_selection selection;
    gf_risk_output *figures;
    size_t figure_count;
    bool chosen; /* the caller named the figures */

    /* From here on, set by gf_risk_prepare. */
    gf_site *design;  /* the site with its supply sized once and for all */
    const char *held; /* those sizes in words; "" if there are none */
    const gf_uncertain *inputs;
    size_t input_count;
    const gf_reliance *reliance;         /* NULL where the site has its own `uncertain` */
    gf_family families[GF_FAMILY_COUNT]; /* else that of each input */
    const gf_limit *limits;
    size_t limit_count;
    size_t draws, years, cases, done;
    double *quantiles; /* input after input, one a draw */
    double *values;    /* figure after figure, one a case; NAN where absent */
    gf_thread_pool pool;

    /* Counts of draws. */
    atomic_size_t passed, unwarned, refused, first_refused;
    atomic_size_t rule_broken[GF_RULE_COUNT], rule_warned[GF_RULE_COUNT];
    atomic_size_t *limit_tried, *limit_held;
};

gf_status gf_risk_add_figure(gf_risk *risk, const char *name, bool asked, gf_errors *errors);
gf_status gf_risk_prepare(gf_risk *risk, gf_errors *errors);

gf_status gf_risk_take_defaults(gf_risk *risk, const gf_plan *written);

/* An input's value in words, that `share` of the draws lie below. */
gf_words gf_risk_input_text(const gf_risk *risk, size_t input, double share);

/* The tornado's quantiles, and the places of its cases. */
#define GF_LOW_SHARE 0.1
#define GF_HIGH_SHARE 0.9

static inline size_t gf_median_case(const gf_risk *risk)
{
    return risk->draws;
}

static inline size_t gf_swing_case(const gf_risk *risk, size_t input, bool high)
{
    return gf_median_case(risk) + 1 + 2 * input + high;
}

static inline size_t gf_year_case(const gf_risk *risk, size_t year)
{
    return gf_swing_case(risk, risk->input_count, false) + year;
}

static inline double *gf_risk_values(const gf_risk *risk, size_t figure)
{
    return risk->values + figure * risk->cases;
}

/* Why the first draw that was refused was. */
const char *gf_risk_refusal(const gf_risk *risk, gf_arena *arena);

/* The figures, tables and sections of a study whose cases are done. */
void gf_risk_lay_out(const gf_risk *risk, gf_result *result, gf_errors *errors);

#endif
