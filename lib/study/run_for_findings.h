/* As much of a plan as its findings need. */
#ifndef GF_STUDY_RUN_FOR_FINDINGS_H
#define GF_STUDY_RUN_FOR_FINDINGS_H

#include "plan/plan.h"

/* Afterwards gf_gather_all_findings gives what it would if every stage had run; but in one year of
 * a build-out, without the notes on figures that nothing reads. */
gf_status gf_run_for_findings(gf_plan *plan, gf_errors *errors);

#endif
