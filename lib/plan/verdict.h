/* Whether a plan passes, at the least cost: for searches, which judge thousands of designs. */
#ifndef GF_PLAN_VERDICT_H
#define GF_PLAN_VERDICT_H

#include "plan/limit.h"

typedef struct gf_judgement {
    bool passes;
    bool breaks[GF_RULE_COUNT]; /* has an error that is not waived, the limits below apart */
    gf_limit_outcomes limits;   /* lives until the plan is updated */
} gf_judgement;

/* The verdict that gf_check gives. It runs every step but those that only inform. */
gf_status gf_plan_judge(gf_plan *plan, gf_judgement *judgement, gf_errors *errors);

/* The same from the steps before `end` alone, and so without the limits. */
gf_status gf_plan_judge_before(gf_plan *plan, gf_step_id end, gf_judgement *judgement,
                               gf_errors *errors);

/* Any step that reads a built-in price refuses such a site, so none may be passed over. */
bool gf_lacks_exchange_rate(const gf_site *site);

#endif
