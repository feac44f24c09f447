/* What a step takes from its plan: memory, threads, and the years already dispatched. */
#include "plan/plan.h"

static void *granted(gf_step s, void *room)
{
    if (!room)
        gf_plan_escape(s.run->plan, GF_NO_MEMORY);
    return room;
}

void *gf_alloc(gf_step s, size_t count, size_t size)
{
    return granted(s, gf_arena_alloc(&s.run->arena, count, size));
}

void *gf_alloc_unset(gf_step s, size_t count, size_t size)
{
    return granted(s, gf_arena_alloc_unset(&s.run->arena, count, size));
}

void *gf_grow(gf_step s, void *items, size_t count, size_t size)
{
    return granted(s, gf_arena_grow(&s.run->arena, items, count, size));
}

gf_arena *gf_step_arena(gf_step s)
{
    return &s.run->arena;
}

void gf_own(gf_step s, gf_object *object)
{
    gf_run *run = s.run;
    gf_object **all = gf_arena_grow(&run->arena, run->owned, run->owned_count, sizeof(gf_object *));

    if (!all) {
        object->release(object);
        gf_plan_escape(run->plan, GF_NO_MEMORY);
    }
    all[run->owned_count++] = object;
    run->owned = all;
}

gf_object **gf_keep(gf_step s)
{
    gf_run *run = s.run;

    if (!*run->next_kept)
        *run->next_kept = gf_arena_alloc(&run->plan->arena, 1, sizeof(gf_kept));
    gf_kept *kept = granted(s, *run->next_kept);
    run->next_kept = &kept->next;
    return &kept->object;
}

int gf_step_jobs(gf_step s)
{
    return s.run->plan->jobs;
}

gf_dispatch_memory *gf_step_dispatches(gf_step s)
{
    return s.run->plan->dispatches;
}

bool gf_plans_one_year(gf_step s)
{
    return s.run->plan->is_one_year;
}

void gf_share_with(gf_step s, gf_plan *plan)
{
    plan->jobs = gf_step_jobs(s);
    plan->dispatches = gf_step_dispatches(s);
    if (s.run->plan->has_stance)
        gf_plan_take_stance(plan, &s.run->plan->stance);
}
