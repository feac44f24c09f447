/* Years that a step dispatches for itself: with other plant or another load. */
#include "model/dispatch/memory.h"
#include "stage/dispatch/dispatch.h"

void gf_dispatch_into(gf_step s, const gf_dispatch_problem *problem, gf_dispatched *dispatched)
{
    const bool done = gf_dispatch_recalling(gf_step_dispatches(s), problem, &dispatched->flows,
                                            &dispatched->year);

    gf_check_status(s, done ? GF_OK : GF_NO_MEMORY);
}

const gf_outcome *gf_outcomes_of(gf_step s, const gf_dispatch_problem *problems, size_t count)
{
    gf_outcome *outcomes = gf_alloc(s, count, sizeof *outcomes);
    const bool done =
        gf_dispatch_outcomes(gf_step_dispatches(s), gf_step_jobs(s), problems, count, outcomes);

    gf_check_status(s, done ? GF_OK : GF_NO_MEMORY);
    return outcomes;
}

gf_outcome gf_outcome_of(gf_step s, const gf_dispatch_problem *problem)
{
    return *gf_outcomes_of(s, problem, 1);
}

const double *gf_scaled_hours(gf_step s, const double *hours, double factor)
{
    if (!hours || factor == 1)
        return hours;
    double *scaled = gf_alloc(s, GF_HOURS, sizeof *scaled);

    for (int hour = 0; hour < GF_HOURS; hour++)
        scaled[hour] = hours[hour] * factor;
    return scaled;
}

gf_dispatch_problem gf_changed_problem(gf_step s, const gf_dispatch_problem *problem,
                                       gf_year_change change)
{
    gf_dispatch_problem changed = *problem;

    changed.solar.scale *= change.solar;
    changed.battery.usable_kwh *= change.battery;
    changed.battery.reserve_kwh *= change.battery;
    changed.load_kw = gf_scaled_hours(s, problem->load_kw, change.load);
    changed.busiest_kw = gf_scaled_hours(s, problem->busiest_kw, change.load);
    changed.metered_kw = gf_scaled_hours(s, problem->metered_kw, change.load);
    changed.unmoved_kw = gf_scaled_hours(s, problem->unmoved_kw, change.load);
    return changed;
}
