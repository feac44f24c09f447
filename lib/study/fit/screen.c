#include "study/fit/screen.h"

#include <stdlib.h>

#include "model/dispatch/imbalance.h"
#include "model/dispatch/service.h"

/* Only the finding itself can tell whether such a waiver holds. */
static bool may_be_waived(const gf_site *site, gf_rule rule)
{
    for (size_t i = 0; i < site->items[K_WAIVE].count; i++)
        if (gf_rule_named(site->items[K_WAIVE].records[i]->name) == rule)
            return true;
    return false;
}

/* NULL if the site has no such figure. */
static const gf_slot *site_figure(gf_trial *trial, gf_figure figure)
{
    const gf_slot *slot = NULL;

    return gf_trial_figure(trial, figure, GF_SITE, &slot) == GF_OK ? slot : NULL;
}

static bool is_short_at_peak(gf_trial *trial, const gf_dispatch_problem *problem)
{
    const gf_slot *limit = site_figure(trial, F_GRID_LIMIT_AT_PEAK_KW);
    const gf_slot *peak = site_figure(trial, F_POWER_SITE_PEAK_KW);

    return peak && site_figure(trial, F_IT_IDLE_KW) &&
           gf_peak_shortfall_kw(problem, limit ? limit->number : problem->import_limit_kw,
                                peak->number) > 0;
}

static gf_status screen_supply(const gf_counts *counts, gf_tried *tried)
{
    gf_trial *trial = counts->trial;
    const gf_slot *slot = NULL;
    const gf_status status = gf_trial_figure(trial, F_DISPATCH_PROBLEM, GF_SITE, &slot);

    if (status != GF_OK)
        return status == GF_ABSENT ? GF_OK : status;
    const gf_dispatch_problem *problem = slot->data;
    const gf_rule rule = problem->tariff ? R_GRID_LIMIT : R_UNSERVED_ENERGY;

    if (may_be_waived(trial->site, rule))
        return GF_OK;
    double *scratch = malloc(GF_FLOW_VALUES * sizeof *scratch);
    if (!scratch)
        return GF_NO_MEMORY;
    const gf_flows flows = gf_flows_in(scratch);
    gf_service service =
        is_short_at_peak(trial, problem) ? GF_SOME_UNSERVED : gf_foresee_service(problem, &flows);

    if (service == GF_SERVICE_IN_DOUBT && !counts->guessed_wrong) {
        service = gf_guess_service(problem, &flows);
        tried->guessed = service == GF_SOME_UNSERVED ? rule : R_NONE;
    }
    free(scratch);
    tried->screened[rule] |= service == GF_SOME_UNSERVED;
    tried->in_doubt = service == GF_SERVICE_IN_DOUBT ? rule : R_NONE;
    return GF_OK;
}

static bool is_on_a_number(const gf_limit *limit)
{
    return limit->applies && limit->key == K_NONE && limit->group != GF_NO_SUCH_GROUP &&
           gf_figure_about(limit->figure)->kind == GF_FIGURE_NUMBER;
}

static gf_status screen_limits(gf_counts *counts, gf_step_id dispatch, gf_tried *tried)
{
    gf_trial *trial = counts->trial;

    for (size_t i = 0; i < counts->limit_count; i++) {
        const gf_limit *limit = &counts->limits[i];
        const gf_slot *slot = NULL;

        if (counts->needs_dispatch[i] || !is_on_a_number(limit))
            continue;
        const gf_status status = gf_trial_figure(trial, limit->figure, limit->group, &slot);

        if (status != GF_OK && status != GF_ABSENT)
            return status;
        if (gf_plan_run_of(trial->plan, dispatch, GF_SITE)) {
            counts->needs_dispatch[i] = true;
            break;
        }
        if (status == GF_OK && gf_limit_excess(limit, slot->number) > 0)
            tried->screened[gf_obstacle_of_limit(i, slot->number < limit->min)] = true;
    }
    return GF_OK;
}

gf_status gf_screen_count(gf_counts *counts, gf_tried *tried)
{
    gf_trial *trial = counts->trial;
    const gf_step_id dispatch = trial->plan->order.step_of[F_DISPATCHED];
    gf_judgement early;
    gf_status status = gf_plan_judge_before(trial->plan, dispatch, &early, trial->errors);

    for (gf_rule rule = 1; status == GF_OK && rule < GF_RULE_COUNT; rule++)
        tried->screened[rule] = early.breaks[rule];
    if (status == GF_OK)
        status = screen_supply(counts, tried);
    if (status == GF_OK && !may_be_waived(trial->site, R_REQUIREMENT))
        status = screen_limits(counts, dispatch, tried);
    return status;
}
