/* The parts of a report of risk. Each starts a section, and adds its table to the result. */
#ifndef GF_STUDY_RISK_PAGE_H
#define GF_STUDY_RISK_PAGE_H

#include "model/numeric/statistics.h"
#include "study/risk/risk.h"

typedef struct gf_risk_page {
    const gf_risk *risk;
    gf_result *result;
    const gf_sorted_sample *samples; /* of each figure's draws */
    size_t lead;                     /* the figure that the inputs are ranked by */
} gf_risk_page;

/* The values that are not NAN, in the arena's memory. Empty if that runs out. */
gf_sorted_sample gf_risk_sample(gf_arena *arena, const double *values, size_t count);

void gf_risk_list_defaults(const gf_risk_page *page);
void gf_risk_tornado(const gf_risk_page *page);

/* A figure's value for people. */
const char *gf_risk_format_quantity(const gf_risk_page *page, size_t figure, double value);

#endif
