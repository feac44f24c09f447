/* A second plan that starts from what the first has worked out. */
#include <stdlib.h>

#include "plan/plan.h"

/* The copy owns its list of reads and nothing else. */
static bool borrow_run(gf_run *run, const gf_run *from)
{
    run->reads = malloc((from->read_count + 1) * sizeof *run->reads);
    if (!run->reads)
        return false;
    for (size_t i = 0; i < from->read_count; i++)
        run->reads[i] = from->reads[i];
    run->read_count = from->read_count;
    run->read_capacity = from->read_count + 1;
    run->key_bits = from->key_bits;
    run->choices = from->choices;
    run->estimates = from->estimates;
    run->findings = from->findings;
    run->finding_count = from->finding_count;
    run->pinned_count = from->pinned_count;
    run->checked_at = run->plan->revision;
    run->done = true;
    return true;
}

static bool borrow_slots(gf_plan *plan, const gf_plan *from, const gf_run *run)
{
    const size_t count = gf_step_about(run->step)->per_group ? 1 + (size_t)plan->group_count : 1;
    const size_t place = run->group == GF_SITE ? 0 : (size_t)run->group + 1;
    const gf_figure *first = &plan->order.first_of[run->step];

    for (gf_figure figure = first[0]; figure < first[1]; figure++) {
        if (!plan->slots[figure])
            plan->slots[figure] = gf_arena_alloc(&plan->arena, count, sizeof(gf_slot));
        if (!plan->slots[figure])
            return false;
        plan->slots[figure][place] = from->slots[figure][place];
        plan->slots[figure][place].changed_at = plan->revision;
    }
    return true;
}

bool gf_plan_borrow(gf_plan *plan, const gf_plan *from, gf_step_id end)
{
    for (gf_run_walk walk = {.plan = from}; gf_next_run(&walk) && walk.step < end;) {
        if (walk.run->reads_whole_site)
            continue;
        gf_run *run = gf_plan_run_at(plan, walk.step, walk.run->group);

        if (!run || !borrow_run(run, walk.run) || !borrow_slots(plan, from, run))
            return false;
    }
    return true;
}
