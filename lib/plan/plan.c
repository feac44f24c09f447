/* The engine: runs a step when one of its figures is wanted, and again only if something that it
 * read has changed. */
#include "plan/plan.h"

#include <stdlib.h>
#include <string.h>

#include "core/spelling.h"
#include "plan/total.h"

#define FUNCTION_OF_PLAN(id) [S_##id] = gf_step_##id,
#define FUNCTION_OF_STUDY(id)

static gf_step_function *const functions[GF_STEP_COUNT] = {
#define STEP_ROW(id, owner, ...) FUNCTION_OF_##owner(id)
#include "plan/figures/all.def"
};

void gf_plan_escape(gf_plan *plan, gf_status status)
{
    longjmp(*plan->escape, (int)status);
}

int gf_plan_run_count(const gf_plan *plan, gf_step_id step)
{
    return gf_step_about(step)->per_group ? plan->group_count : 1;
}

void gf_run_clear(gf_run *run)
{
    while (run->owned_count > 0) {
        gf_object *object = run->owned[--run->owned_count];
        object->release(object);
    }
    gf_arena_free(&run->arena);
    run->next_kept = &run->kept;
    run->done = false;
    run->reads_whole_site = false;
    run->read_count = 0;
    run->key_bits = 0;
    run->choices = NULL;
    run->estimates = NULL;
    run->finding_count = 0;
    run->pinned_count = 0;
}

void gf_plan_start_again(gf_plan *plan, const gf_site *site)
{
    /* Last first: a step's objects may refer to those of the steps before it. */
    for (gf_step_id step = GF_STEP_COUNT - 1; step > S_NONE; step--) {
        for (int i = 0; plan->runs[step] && i < gf_plan_run_count(plan, step); i++) {
            gf_run_clear(&plan->runs[step][i]);
            for (const gf_kept *kept = plan->runs[step][i].kept; kept; kept = kept->next)
                if (kept->object)
                    kept->object->release(kept->object);
            free(plan->runs[step][i].reads);
        }
    }
    gf_arena_free(&plan->arena);
    memset(plan->runs, 0, sizeof plan->runs);
    memset(plan->slots, 0, sizeof plan->slots);
    plan->site = site;
    plan->group_count = site ? (int)gf_site_group_count(site) : 0;
    plan->revision = 1;
}

gf_plan *gf_plan_make(const gf_site *site, gf_step_function *const *study_steps)
{
    gf_plan *plan = calloc(1, sizeof *plan);

    if (plan) {
        plan->study_steps = study_steps;
        plan->jobs = site->jobs;
        plan->dispatches = &plan->own_dispatches;
        gf_dispatch_memory_init(plan->dispatches);
        gf_figure_order_fill(&plan->order);
        gf_plan_start_again(plan, site);
    }
    return plan;
}

void gf_plan_free(gf_plan *plan)
{
    if (!plan)
        return;
    gf_plan_start_again(plan, NULL);
    gf_dispatch_memory_release(&plan->own_dispatches);
    free(plan);
}

gf_run *gf_plan_run_at(gf_plan *plan, gf_step_id step, int group)
{
    const int count = gf_plan_run_count(plan, step);
    const bool per_group = gf_step_about(step)->per_group;

    if (!plan->runs[step]) {
        gf_run *runs = gf_arena_alloc(&plan->arena, (size_t)count, sizeof *runs);

        if (!runs)
            return NULL;
        for (int i = 0; i < count; i++)
            runs[i] = (gf_run){.plan = plan, .step = step, .group = per_group ? i : GF_SITE};
        plan->runs[step] = runs;
    }
    return &plan->runs[step][per_group ? group : 0];
}

static gf_run *run_at(gf_plan *plan, gf_step_id step, int group)
{
    gf_run *run = gf_plan_run_at(plan, step, group);

    if (!run)
        gf_plan_escape(plan, GF_NO_MEMORY);
    return run;
}

const gf_run *gf_plan_run_of(const gf_plan *plan, gf_step_id step, int group)
{
    const gf_run *runs = plan->runs[step];
    const gf_run *run = runs ? &runs[gf_step_about(step)->per_group ? group : 0] : NULL;

    return run && run->done && run->checked_at == plan->revision ? run : NULL;
}

bool gf_next_run(gf_run_walk *walk)
{
    for (; walk->step < GF_STEP_COUNT; walk->step++, walk->next = 0) {
        while (walk->next < gf_plan_run_count(walk->plan, walk->step)) {
            walk->run = gf_plan_run_of(walk->plan, walk->step, walk->next++);
            if (walk->run)
                return true;
        }
    }
    return false;
}

gf_slot *gf_plan_slot(gf_plan *plan, gf_figure figure, int group)
{
    const bool per_group = gf_step_about(plan->order.step_of[figure])->per_group;

    if (!plan->slots[figure])
        plan->slots[figure] = gf_arena_alloc(
            &plan->arena, per_group ? 1 + (size_t)plan->group_count : 1, sizeof(gf_slot));
    if (!plan->slots[figure])
        gf_plan_escape(plan, GF_NO_MEMORY);
    return &plan->slots[figure][per_group ? group + 1 : 0];
}

static bool figures_are_unchanged(gf_run *run)
{
    for (size_t i = 0; i < run->read_count; i++) {
        const gf_read read = run->reads[i];

        if (read.figure != F_NONE && run->plan->order.step_of[read.figure] != run->step &&
            gf_plan_demand(run->plan, read.figure, read.index)->changed_at > run->checked_at)
            return false;
    }
    return true;
}

static void execute(gf_run *run)
{
    gf_plan *plan = run->plan;
    const gf_step_info *info = gf_step_about(run->step);
    const gf_step s = {run, run->group, 0};
    const gf_figure first = plan->order.first_of[run->step];
    const size_t count = plan->order.first_of[run->step + 1] - first;

    gf_run_clear(run);
    gf_slot few[12]; /* so that most runs keep no memory of their own */
    gf_slot *before = count <= GF_COUNT(few) ? few : gf_alloc(s, count, sizeof *before);
    for (gf_figure i = 0; i < count; i++) {
        gf_slot *slot = gf_plan_slot(plan, first + i, run->group);

        before[i] = *slot;
        *slot = (gf_slot){.changed_at = plan->revision};
    }
    if (info->needs == K_NONE || gf_has(s, info->needs))
        (info->is_study ? plan->study_steps[run->step] : functions[run->step])(s);
    if (run->arena.failed)
        gf_plan_escape(plan, GF_NO_MEMORY);
    if (info->silent && run->finding_count > 0)
        gf_step_fault(s, run->findings[0].rule, "a finding was raised despite `silent`");
    for (size_t i = 0; info->only_notes && i < run->finding_count; i++)
        if (run->findings[i].severity != GF_NOTE)
            gf_step_fault(s, run->findings[i].rule, "more was raised than `only_notes`");
    for (size_t i = 0; info->advisory && i < run->finding_count; i++)
        if (run->findings[i].severity == GF_ERROR)
            gf_step_fault(s, run->findings[i].rule, "an error was raised despite `advisory`");
    for (gf_figure i = 0; i < count; i++) {
        gf_slot *slot = gf_plan_slot(plan, first + i, run->group);
        const bool is_number = gf_figure_about(first + i)->kind == GF_FIGURE_NUMBER;

        /* Only a number or an absence can be known not to have changed: the rest were freed. */
        if (before[i].settled && slot->present == before[i].present &&
            (!slot->present || (is_number && slot->number == before[i].number)))
            slot->changed_at = before[i].changed_at;
        if (!slot->present || slot->data)
            slot->read_count = run->read_count;
        slot->settled = true;
    }
    run->done = true;
}

static void bring_up_to_date(gf_run *run)
{
    if (run->done && run->checked_at == run->plan->revision)
        return;
    if (!run->done || !figures_are_unchanged(run))
        execute(run);
    run->checked_at = run->plan->revision;
}

gf_slot *gf_plan_demand(gf_plan *plan, gf_figure figure, int group)
{
    const gf_step_id step = plan->order.step_of[figure];
    gf_slot *slot = gf_plan_slot(plan, figure, group);

    if (group != GF_SITE || !gf_step_about(step)->per_group) {
        bring_up_to_date(run_at(plan, step, group));
    } else if (slot->summed_at != plan->revision) {
        for (int i = 0; i < plan->group_count; i++)
            bring_up_to_date(run_at(plan, step, i));
        *slot = gf_total_of(gf_figure_about(figure), slot + 1, (size_t)plan->group_count);
        slot->summed_at = plan->revision;
    }
    return slot;
}

/* Demands `figure`, or for F_NONE runs `step`. The one place that a step can escape to. */
static gf_status enter(gf_plan *plan, gf_step_id step, gf_figure figure, int group,
                       gf_errors *errors)
{
    jmp_buf escape;

    plan->escape = &escape;
    plan->errors = errors;
    switch (setjmp(escape)) {
    case GF_OK:
        break;
    case GF_BAD_INPUT:
        return GF_BAD_INPUT;
    case GF_NO_MEMORY:
        return GF_NO_MEMORY;
    default:
        return GF_INTERNAL;
    }
    if (figure != F_NONE)
        gf_plan_demand(plan, figure, group);
    for (int i = 0; figure == F_NONE && i < gf_plan_run_count(plan, step); i++)
        bring_up_to_date(run_at(plan, step, i));
    return GF_OK;
}

gf_status gf_plan_figure(gf_plan *plan, gf_figure figure, int group, const gf_slot **slot,
                         gf_errors *errors)
{
    const gf_status status = enter(plan, S_NONE, figure, group, errors);

    plan->escape = NULL;
    if (status != GF_OK)
        return status;
    *slot = gf_plan_slot(plan, figure, group);
    return (*slot)->present ? GF_OK : GF_ABSENT;
}

gf_status gf_plan_run_step(gf_plan *plan, gf_step_id step, gf_errors *errors)
{
    const gf_status status = enter(plan, step, F_NONE, GF_SITE, errors);

    plan->escape = NULL;
    return status;
}

static bool stage_is_drawn_on(const gf_plan *plan, const char *stage)
{
    for (gf_step_id step = 1; step < GF_STEP_COUNT; step++)
        if (plan->order.stage_of[step] == stage && gf_plan_run_of(plan, step, 0))
            return true;
    return false;
}

gf_status gf_plan_run_stages(gf_plan *plan, const char *stages, gf_errors *errors)
{
    gf_status status = GF_OK;

    for (gf_step_id step = 1; status == GF_OK && step < GF_STEP_COUNT; step++)
        if (!gf_step_about(step)->on_demand &&
            (!stages || gf_name_among(plan->order.stage_of[step], stages)))
            status = gf_plan_run_step(plan, step, errors);
    /* Backwards, because finishing a stage can only draw on earlier ones. */
    for (gf_step_id step = GF_STEP_COUNT - 1; stages && status == GF_OK && step > S_NONE; step--)
        if (!gf_step_about(step)->on_demand && stage_is_drawn_on(plan, plan->order.stage_of[step]))
            status = gf_plan_run_step(plan, step, errors);
    return status;
}
