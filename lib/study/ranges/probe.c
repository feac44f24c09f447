#include "study/ranges/probe.h"

#include <math.h>
#include <string.h>

#include "model/dispatch/dispatch.h"
#include "plan/trace.h"

/* NULL unless it has been worked out and is present. */
static const gf_slot *slot_in(const gf_plan *plan, gf_figure figure, int group)
{
    const gf_slot *slot = gf_plan_run_of(plan, plan->order.step_of[figure], group)
                              ? gf_trace_slot(plan, (gf_read){.figure = figure, .index = group})
                              : NULL;

    return slot && slot->present ? slot : NULL;
}

bool gf_hold_fleets(const gf_plan *plan, gf_loader *loader, gf_arena *arena)
{
    const gf_site *site = plan->site;
    bool any = false;

    for (int i = 0; i < plan->group_count; i++) {
        const gf_record *group = site->items[K_COMPUTE].records[i];
        const gf_slot *nodes = slot_in(plan, F_COMPUTE_NODES, i);

        if (!nodes || group->values[K_COMPUTE_NODES] || group->values[K_COMPUTE_GPUS])
            continue;
        gf_loader_set(loader, gf_site_key_path(site, group, K_COMPUTE_NODES, arena),
                      gf_number_text(nodes->number).text);
        any = true;
    }
    return any;
}

/* The weather and the load need not be read and worked out again. The supply may differ. */
static bool start_from(gf_probe *probe, const gf_plan *plan)
{
    if (gf_plan_new(plan->site, &probe->trial.plan) != GF_OK)
        return false;
    probe->trial.plan->without_remedies = true;
    probe->trial.plan->stance.follows_load = probe->stance.follows_load;
    return plan->has_stance || gf_plan_borrow(probe->trial.plan, plan, S_supply);
}

gf_status gf_probe_start(gf_probe *probe, const gf_plan *plan)
{
    const size_t most_group_years = 100;
    const size_t years = 1 + plan->site->items[K_BUILDOUT].count;
    const gf_slot *problem = slot_in(plan, F_DISPATCH_PROBLEM, GF_SITE);
    gf_loader *loader = gf_trial_start(&probe->trial, plan->site);
    gf_arena scratch = {0};

    /* A later year's job may need another count. */
    probe->holds_fleets = years == 1 && gf_hold_fleets(plan, loader, &scratch);
    gf_arena_free(&scratch);
    probe->is_large = years * (size_t)plan->group_count > most_group_years;
    probe->stance.follows_load =
        problem && ((const gf_dispatch_problem *)problem->data)->strategy == GF_LEAST_COST;
    if (!start_from(probe, plan)) {
        gf_loader_discard(loader);
        return GF_NO_MEMORY;
    }
    const gf_status status = gf_trial_move(&probe->trial, loader);
    if (status == GF_OK)
        gf_probe_move(probe);
    return status;
}

void gf_probe_move(gf_probe *probe)
{
    gf_errors_clear(probe->trial.errors);
    gf_plan_take_stance(probe->trial.plan, &probe->stance);
    memset(probe->stance.positions, 0, sizeof probe->stance.positions);
}

double gf_probe_number(gf_probe *probe, gf_figure figure)
{
    const gf_slot *slot = NULL;

    return gf_trial_figure(&probe->trial, figure, GF_SITE, &slot) == GF_OK ? slot->number : NAN;
}

gf_status gf_probe_judge(gf_probe *probe, gf_arena *arena)
{
    const gf_limit_outcomes *limits = &probe->verdict.limits;
    const gf_status status = gf_plan_judge(probe->trial.plan, &probe->verdict, probe->trial.errors);

    if (status != GF_OK)
        return status;
    probe->limits = gf_arena_alloc(arena, limits->count + 1, sizeof *probe->limits);
    if (!probe->limits)
        return GF_NO_MEMORY;
    for (size_t i = 0; i < limits->count; i++)
        probe->limits[i] = limits->states[i];
    probe->money_can_fail = limits->count > 0 || probe->trial.plan->site->top.stated[K_DEBT];
    probe->passes = probe->verdict.passes || probe->stance.follows_load;
    return GF_OK;
}

bool gf_probe_may_turn(const gf_probe *probe, gf_family family)
{
    const gf_family_info *info = gf_family_about(family);

    return probe->money_can_fail || info->hourly || !info->linear;
}

/* Where load following stands in, it may fail a site that passes, so only new faults count. */
const char *gf_probe_turn(gf_probe *probe)
{
    const gf_judgement *before = &probe->verdict;
    gf_judgement now;

    if (gf_plan_judge(probe->trial.plan, &now, probe->trial.errors) != GF_OK ||
        now.passes == probe->passes)
        return NULL;
    for (gf_rule rule = 1; rule < GF_RULE_COUNT; rule++)
        if (now.breaks[rule] != before->breaks[rule] && now.breaks[rule] != now.passes)
            return gf_rule_about(rule)->id;
    for (size_t i = 0; i < now.limits.count && i < before->limits.count; i++)
        if (now.limits.states[i] != probe->limits[i] &&
            (now.limits.states[i] == GF_LIMIT_HELD) == now.passes)
            return gf_rule_about(R_REQUIREMENT)->id;
    return NULL;
}
