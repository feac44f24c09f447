/* A study: a question to put to a site, such as the one that a tool asks. */
#ifndef GPUFARM_STUDY_H
#define GPUFARM_STUDY_H

#include <gpufarm/plan.h>
#include <gpufarm/report.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct gf_study gf_study;

/* `view` is a tool's name without "gpufarm-", such as "size". Gives GF_BAD_INPUT if unknown. */
GF_API gf_status gf_study_new(const char *view, gf_study **study, gf_errors *errors);
GF_API void gf_study_free(gf_study *study);

/* Also work out what this format can show: bars for text; pictures, explanations and inputs for
 * HTML; inputs, and the formulas that need them, for a workbook. Without this call any format can
 * still be written, but lacks them. */
GF_API void gf_study_for_format(gf_study *study, gf_format format);

/* In place of that, for gf_report_use_short_text: adds what only short text shows, such as what to
 * order, and spares the slow tables of options that it leaves out. */
GF_API void gf_study_for_short_text(gf_study *study);

/* Narrow the result to some figures, to one table, or to how some figures were reached. A study
 * takes one of the three kinds. An unknown name gives GF_BAD_INPUT. */
GF_API gf_status gf_study_get(gf_study *study, const char *figure, gf_errors *errors);
GF_API gf_status gf_study_table(gf_study *study, const char *table, gf_errors *errors);
GF_API gf_status gf_study_explain(gf_study *study, const char *figure, gf_errors *errors);

/* A bad design is a result with findings, not a failure. Asking for a figure or table that the site
 * lacks gives GF_ABSENT. `*result` is NULL unless the status is GF_OK. */
GF_API gf_status gf_study_run(const gf_study *study, const gf_site *site, gf_result **result,
                              gf_errors *errors);

/* The same on a plan, so that several studies share its work. Unless the study is narrowed, the
 * result may also hold figures and findings that the plan had worked out before. */
GF_API gf_status gf_study_run_on_plan(const gf_study *study, gf_plan *plan, gf_result **result,
                                      gf_errors *errors);

#ifdef __cplusplus
}
#endif

#endif
