/* Flexible work moves once, within its day. Each way of moving it is tried against the whole
 * dispatch and bill, and the cheapest is kept, so moving work never costs more than leaving it. */

#include <math.h>
#include <string.h>

#include "model/dispatch/flexible_work.h"
#include "model/grid/hourly_limit.h"
#include "stage/cooling/facility.h"
#include "stage/dispatch/dispatch.h"
#include "stage/grid/tariff.h"

static gf_work_pool pool_of(gf_step group, const gf_flexible_load *load)
{
    const double flexible = gf_number_or(group, K_WORKLOAD_FLEXIBLE, 0);

    if (flexible == 0)
        return (gf_work_pool){0};
    const double share = gf_get(group, F_IT_ENERGY_SHARE);
    if (!load->is_fleet)
        return (gf_work_pool){flexible * share, share};
    const double mean_kw = gf_get(group, F_COMPUTE_MEAN_KW);
    const double busy_kw = gf_get(group, F_COMPUTE_DRAW_KW);

    return (gf_work_pool){gf_min(flexible * share * gf_get(group, F_IT_MEAN_KW),
                                 mean_kw - gf_get(group, F_COMPUTE_IDLE_KW)),
                          gf_exceeds(busy_kw, mean_kw) ? busy_kw - mean_kw : 0};
}

static gf_flexible_load flexible_load_of(gf_step s)
{
    gf_flexible_load load = {
        .it_kw = gf_get_hours(s, F_IT_HOURS),
        .peak_kw = gf_get(s, F_IT_DRAW_KW),
        .is_fleet = gf_known(s, F_IT_IDLE_KW),
        .pools = gf_alloc(s, (size_t)gf_group_count(s), sizeof(gf_work_pool)),
    };

    for (int i = 0; gf_exceeds(load.peak_kw, gf_get(s, F_IT_MEAN_KW)) && i < gf_group_count(s); i++)
        gf_add_to_pools(&load, pool_of(gf_in_group(s, i), &load));
    return load;
}

/* Demand charges count above the monthly peaks of `cap_kw`, or not at all if that is NULL. */
static gf_moved_load *move_work(gf_step s, const gf_flexible_load *load, const double *cap_kw)
{
    const gf_facility *facility = gf_facility_of(s);
    gf_moved_load *moved = gf_alloc(s, 1, sizeof *moved);
    gf_market *market = gf_alloc(s, 1, sizeof *market);
    gf_dispatch_problem problem = *gf_supply_of(s);

    memcpy(moved->it_kw, load->it_kw, sizeof moved->it_kw);
    memcpy(moved->site_kw, problem.load_kw, sizeof moved->site_kw);
    problem.load_kw = moved->site_kw;
    /* A modelled plant is not quite a straight line, so work keeps a little short of the limit. */
    gf_dispatch_problem with_margin = problem;
    const double share = gf_has(s, K_COOLING_PUE) ? 1 : 0.995;

    with_margin.import_limit_kw *= share;
    with_margin.hourly_limit_kw = gf_scaled_hours(s, problem.hourly_limit_kw, share);
    /* A fleet's moved work adds to demand only above its busiest load. */
    with_margin.busiest_kw = problem.metered_kw ? problem.busiest_kw : NULL;
    gf_market_init(market, &with_margin, gf_get(s, F_POWER_SITE_PEAK_KW), cap_kw);
    gf_market_avoid_peaks(market);
    gf_move_flexible_work(load, facility, market, moved);
    return moved;
}

/* What solar and wind leave of the load, as the mean of each run of `hours`. */
static const double *net_load_means(gf_step s, int hours)
{
    const gf_dispatch_problem *supply = gf_supply_of(s);
    double *means_kw = gf_alloc(s, GF_HOURS, sizeof *means_kw);

    gf_net_load_means(supply, hours, means_kw);
    return means_kw;
}

/* Of the supply with each load. Loads are often the very same, and those are dispatched once. */
static void find_outcomes(gf_step s, gf_moved_load *const *ways, size_t count, gf_outcome *unmoved)
{
    gf_dispatch_problem *problems = gf_alloc(s, count + 1, sizeof *problems);
    size_t *place = gf_alloc(s, count, sizeof *place);
    size_t distinct = 1;

    problems[0] = *gf_supply_of(s);
    for (size_t i = 0; i < count; i++) {
        while (place[i] < distinct && !gf_hours_match(problems[place[i]].load_kw, ways[i]->site_kw))
            place[i]++;
        if (place[i] == distinct) {
            problems[distinct] = problems[0];
            problems[distinct++].load_kw = ways[i]->site_kw;
        }
    }
    const gf_outcome *outcomes = gf_outcomes_of(s, problems, distinct);

    *unmoved = outcomes[0];
    for (size_t i = 0; i < count; i++)
        ways[i]->outcome = outcomes[place[i]];
}

/* By price alone; and under demand charges, also without raising the peaks, and levelling them. */
static const gf_moved_load *best_move(gf_step s, const gf_flexible_load *load, gf_outcome *unmoved)
{
    static const int run_hours[] = {1, GF_HOURS_PER_DAY};
    const gf_tariff *tariff = gf_supply_of(s)->tariff;
    gf_moved_load *ways[1 + GF_COUNT(run_hours)] = {move_work(s, load, NULL)};
    const gf_moved_load *best = ways[0];
    size_t count = 1;

    for (size_t i = 0; tariff && tariff->demand_count > 0 && i < GF_COUNT(run_hours); i++)
        ways[count++] = move_work(s, load, net_load_means(s, run_hours[i]));
    find_outcomes(s, ways, count, unmoved);
    for (size_t i = 1; i < count; i++)
        best = gf_outcome_is_better(&ways[i]->outcome, &best->outcome) ? ways[i] : best;
    return best;
}

static void put_gains(gf_step s, const double *from_kw, const double *to_kw,
                      const gf_outcome *before, const gf_outcome *after)
{
    const double saving = gf_running_total(before->cost) - gf_running_total(after->cost);

    gf_put(s, F_SHIFT_MOVED_KWH, gf_moved_kwh(from_kw, to_kw), NULL);
    gf_put(s, F_SHIFT_ENERGY_SAVED_KWH, gf_nonrenewable_kwh(before) - gf_nonrenewable_kwh(after),
           NULL);
    if (gf_serves_more(&after->year, &before->year))
        gf_put(s, F_SHIFT_SERVED_KWH, before->year.unserved_kwh - after->year.unserved_kwh, NULL);
    else
        gf_put(s, F_SHIFT_SAVING, saving > 1e-9 * fabs(gf_running_total(before->cost)) ? saving : 0,
               NULL);
}

/* The first group with flexible work, or -1. */
static int flexible_group(gf_step s)
{
    for (int i = 0; i < gf_group_count(s); i++)
        if (gf_number_or(gf_in_group(s, i), K_WORKLOAD_FLEXIBLE, 0) > 0)
            return i;
    return -1;
}

static void raise_no_headroom(gf_step group, bool is_fleet)
{
    gf_raise(group, R_FLEXIBLE_WORK, K_WORKLOAD_FLEXIBLE,
             "Flexible work cannot move, because the IT load is at its peak in every hour.");
    gf_advise(group, is_fleet ? "add nodes, so that workload.utilization is below 100%%"
                              : "describe the fleet under `compute` in place of it.power");
}

/* Gives the site's load. */
static const double *shift_flexible_work(gf_step s, int group)
{
    const gf_flexible_load load = flexible_load_of(s);
    const gf_dispatch_problem *supply = gf_supply_of(s);
    gf_outcome before = {0};

    if (load.pool_count == 0) {
        raise_no_headroom(gf_in_group(s, group), load.is_fleet);
    } else {
        const gf_moved_load *moved = best_move(s, &load, &before);

        if (gf_is_worth_moving(&before, &moved->outcome)) {
            gf_copy_hours(s, F_SHIFTED_IT_HOURS, moved->it_kw, NULL);
            put_gains(s, load.it_kw, moved->it_kw, &before, &moved->outcome);
            return moved->site_kw;
        }
    }
    put_gains(s, load.it_kw, load.it_kw, &before, &before);
    return supply->load_kw;
}

void gf_step_shift(gf_step s)
{
    const int group = flexible_group(s);
    const double *site_kw =
        group < 0 ? gf_get_hours(s, F_SITE_HOURS) : shift_flexible_work(s, group);

    gf_copy_hours(s, F_LOAD_HOURS, site_kw, NULL);
}

void gf_step_limit_at_peak(gf_step s)
{
    const double *limit_kw = gf_hourly_limit_of(s);

    if (!limit_kw || !gf_known(s, F_IT_IDLE_KW))
        return;
    const gf_flexible_load load = flexible_load_of(s);
    gf_work_pool all = {0};

    for (int i = 0; i < load.pool_count; i++) {
        all.down += load.pools[i].down;
        all.up += load.pools[i].up;
    }
    gf_put(s, F_GRID_LIMIT_AT_PEAK_KW, gf_limit_at_peak_kw(limit_kw, all.down, all.up), NULL);
}
