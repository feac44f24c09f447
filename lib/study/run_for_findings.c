#include "study/run_for_findings.h"

#include "plan/verdict.h"
#include "study/gather.h"

static bool can_wait(const gf_plan *plan, const gf_step_info *step)
{
    return step->advisory && (step->silent || (step->only_notes && plan->is_one_year));
}

gf_status gf_run_for_findings(gf_plan *plan, gf_errors *errors)
{
    gf_status status = GF_OK;

    if (gf_lacks_exchange_rate(plan->site))
        return gf_plan_run_stages(plan, NULL, errors);
    for (gf_step_id step = 1; status == GF_OK && step < GF_STEP_COUNT; step++)
        if (!gf_step_about(step)->on_demand && !can_wait(plan, gf_step_about(step)))
            status = gf_plan_run_step(plan, step, errors);
    /* A key is called unused only once every step has had the chance to read it. */
    for (gf_step_id step = 1; status == GF_OK && step < GF_STEP_COUNT; step++) {
        if (gf_step_about(step)->on_demand || !can_wait(plan, gf_step_about(step)) ||
            gf_plan_run_of(plan, step, 0))
            continue;
        if (!gf_has_unread_key(plan))
            break;
        status = gf_plan_run_step(plan, step, errors);
    }
    return status;
}
