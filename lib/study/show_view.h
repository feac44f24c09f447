/* A whole view of a plan. */
#ifndef GF_STUDY_SHOW_VIEW_H
#define GF_STUDY_SHOW_VIEW_H

#include "plan/plan.h"
#include "view/view.h"

/* The detail changes what is laid out, never the findings, the assumptions or the list of tables.
 */
gf_status gf_show_view(gf_plan *plan, const gf_view_row *view, gf_detail detail, gf_result *result,
                       gf_errors *errors);

/* For a view of every stage: its findings, and only the figures that those needed. */
gf_status gf_judge_view(gf_plan *plan, const gf_view_row *view, gf_result *result,
                        gf_errors *errors);

#endif
