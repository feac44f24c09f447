#include "plan/verdict.h"

#include <string.h>

#include "plan/waiver.h"

bool gf_lacks_exchange_rate(const gf_site *site)
{
    return strcmp(gf_site_currency(site), "USD") != 0 && !site->top.values[K_FINANCE_EXCHANGE_RATE];
}

static void take_findings(const gf_site *site, const gf_run *run, gf_judgement *judgement)
{
    for (size_t i = 0; i < run->finding_count; i++) {
        const gf_finding *finding = &run->findings[i];

        if (finding->severity != GF_ERROR || gf_is_waived(site, finding))
            continue;
        const gf_rule rule = gf_rule_named(finding->rule);
        judgement->passes = false;
        judgement->breaks[rule] |= rule != R_REQUIREMENT || run->step != S_require;
    }
}

gf_status gf_plan_judge_before(gf_plan *plan, gf_step_id end, gf_judgement *judgement,
                               gf_errors *errors)
{
    const bool every_step = gf_lacks_exchange_rate(plan->site);

    *judgement = (gf_judgement){.passes = true};
    for (gf_step_id step = 1; step < end; step++) {
        const gf_step_info *info = gf_step_about(step);
        const gf_status status = info->on_demand || (info->advisory && !every_step)
                                     ? GF_OK
                                     : gf_plan_run_step(plan, step, errors);

        if (status != GF_OK)
            return status;
    }
    for (gf_run_walk walk = {.plan = plan}; gf_next_run(&walk);)
        take_findings(plan->site, walk.run, judgement);
    return GF_OK;
}

gf_status gf_plan_judge(gf_plan *plan, gf_judgement *judgement, gf_errors *errors)
{
    const gf_status status = gf_plan_judge_before(plan, GF_STEP_COUNT, judgement, errors);
    const gf_slot *limits = NULL;

    if (status == GF_OK &&
        gf_plan_figure(plan, F_REQUIRE_OUTCOMES, GF_SITE, &limits, errors) == GF_OK)
        judgement->limits = *(const gf_limit_outcomes *)limits->data;
    return status;
}
