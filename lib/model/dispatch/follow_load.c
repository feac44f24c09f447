#include "model/dispatch/follow_load.h"

#include <math.h>

#include "core/vector.h"
#include "model/dispatch/bank.h"
#include "model/dispatch/readiness.h"
#include "model/dispatch/settle.h"

enum {
    BLOCK = 8 /* hours */
};

static void find_drains(const gf_dispatch_problem *problem, const gf_cycling_bank *b, int first,
                        double *net_kw, double *drains_kwh)
{
    GF_INDEPENDENT
    for (int i = 0; i < BLOCK; i++) {
        net_kw[i] = gf_demand_kw(problem, first + i) -
                    (problem->solar.scale * problem->solar.hours[first + i] +
                     problem->wind.scale * problem->wind.hours[first + i]);
        drains_kwh[i] = gf_bank_drain_kwh(b, net_kw[i]);
    }
}

static void settle_block(const gf_dispatch_problem *problem, const gf_cycling_bank *b,
                         const gf_flows *flows, int first, const double *net_kw,
                         const double *levels_kwh)
{
    GF_INDEPENDENT
    for (int i = 0; i < BLOCK; i++) {
        const double battery_kw = gf_bank_flow_kw(b, levels_kwh[i], net_kw[i]);

        flows->battery_kw[first + i] = battery_kw;
        flows->stored_kwh[first + i] = b->reserve_kwh + levels_kwh[i + 1];
        flows->generator_kw[first + i] = 0;
        gf_settle_hour(problem, flows, first + i, net_kw[i] + battery_kw, problem->import_limit_kw);
    }
}

/* Without generators or curtailment only the level links one hour to the next. It gets a loop of
 * its own, so that the compiler can take the others several hours at a time. Each of the three
 * stages works on another block of hours, so that none waits for the one before it. */
static double run_month(const gf_dispatch_problem *problem, const gf_cycling_bank *b,
                        double level_kwh, const gf_flows *flows, int month)
{
    enum {
        MOST_HOURS = 31 * GF_HOURS_PER_DAY,
        LAG = 3 * BLOCK
    };
    const int first = gf_month_first_hour(month);
    const int hours = gf_month_hours(month);
    double net_kw[MOST_HOURS];
    double drains_kwh[MOST_HOURS];
    double levels_kwh[MOST_HOURS + 1];

    levels_kwh[0] = level_kwh;
    for (int at = 0; at < hours + 2 * LAG; at += BLOCK) {
        if (at < hours)
            find_drains(problem, b, first + at, net_kw + at, drains_kwh + at);
        if (at >= LAG && at < hours + LAG)
            for (int i = 0; i < BLOCK; i++)
                levels_kwh[at - LAG + i + 1] = level_kwh =
                    gf_bank_level_kwh(b, level_kwh, drains_kwh[at - LAG + i]);
        const int last = at - 2 * LAG;

        if (last >= 0)
            settle_block(problem, b, flows, first + last, net_kw + last, levels_kwh + last);
    }
    return level_kwh;
}

/* Gives the level at the year's end. The copies let the compiler keep them in registers. */
GF_VECTORISED static double run_year(const gf_dispatch_problem *given, gf_cycling_bank b,
                                     double level_kwh, gf_flows flows, gf_dispatch_year *year)
{
    const gf_dispatch_problem problem = gf_with_both_sources(given);

    *year = (gf_dispatch_year){.cost_bound = -INFINITY};
    if (problem.prime_count == 0 && !problem.hourly_limit_kw) {
        for (int month = 0; month < GF_MONTHS; month++)
            level_kwh = run_month(&problem, &b, level_kwh, &flows, month);
        return level_kwh;
    }
    for (int hour = 0; hour < GF_HOURS; hour++) {
        const double limit_kw = gf_import_limit_kw(&problem, hour);
        double net_kw = gf_net_load_kw(&problem, hour);
        const double short_kw = net_kw + gf_bank_flow_kw(&b, level_kwh, net_kw) - limit_kw;
        const double generator_kw = short_kw > 1e-9 * net_kw && short_kw > 0
                                        ? gf_run_primes(given, short_kw, year->primes)
                                        : 0;

        net_kw -= generator_kw;
        const double battery_kw = gf_bank_flow_kw(&b, level_kwh, net_kw);

        level_kwh = gf_bank_level_kwh(&b, level_kwh, gf_bank_drain_kwh(&b, net_kw));
        flows.battery_kw[hour] = battery_kw;
        flows.stored_kwh[hour] = b.reserve_kwh + level_kwh;
        flows.generator_kw[hour] = generator_kw;
        gf_settle_hour(&problem, &flows, hour, net_kw + battery_kw, limit_kw);
        if (generator_kw > 0)
            gf_clear_noise(given, &flows, hour);
    }
    return level_kwh;
}

/* Curtails the year's last charges, which nothing draws on, until it ends `over_kwh` lower. */
static void undo_last_charges(const gf_cycling_bank *b, double over_kwh, const gf_flows *flows)
{
    for (int hour = GF_HOURS - 1; hour >= 0 && over_kwh > 0; hour--) {
        const double undone_kw = gf_clamp(flows->battery_kw[hour], 0, over_kwh * b->per_efficiency);

        flows->stored_kwh[hour] = gf_max(flows->stored_kwh[hour] - over_kwh, b->reserve_kwh);
        flows->battery_kw[hour] -= undone_kw;
        flows->curtailed_kw[hour] += undone_kw;
        over_kwh -= undone_kw * b->efficiency;
    }
}

/* Generators at their minimum load charge the bank, and then no level need repeat itself exactly. A
 * year that starts empty cannot end lower, so that is the last resort. */
static void run_closed_year(const gf_dispatch_problem *problem, const gf_cycling_bank *b,
                            const gf_flows *flows, gf_dispatch_year *year)
{
    enum {
        TRIES = 4
    };
    double start_kwh = gf_bank_closing_kwh(b, problem);
    double end_kwh = run_year(problem, *b, start_kwh, *flows, year);

    for (int try = 1; !gf_bank_closes(b, start_kwh, end_kwh); try++) {
        if (try >= TRIES && end_kwh > start_kwh) {
            undo_last_charges(b, end_kwh - start_kwh, flows);
            return;
        }
        start_kwh = try < TRIES ? end_kwh : 0;
        end_kwh = run_year(problem, *b, start_kwh, *flows, year);
    }
}

static void withhold_exports_that_cost(const gf_dispatch_problem *problem, const gf_flows *flows)
{
    for (int hour = 0; hour < GF_HOURS; hour++) {
        if (problem->export_price[hour] < 0) {
            flows->curtailed_kw[hour] += flows->export_kw[hour];
            flows->export_kw[hour] = 0;
        }
    }
}

/* The same flows at the highest level that holds them, so that the bank cycles only what the
 * surplus refills and keeps the rest for an outage. */
GF_VECTORISED static void raise_to_full(double usable_kwh, double *stored_kwh)
{
    const double highest_kwh = gf_hours_max(stored_kwh);

    for (int hour = 0; highest_kwh < usable_kwh && hour < GF_HOURS; hour++)
        stored_kwh[hour] = usable_kwh - (highest_kwh - stored_kwh[hour]);
}

void gf_follow_load(const gf_dispatch_problem *problem, const gf_flows *flows,
                    gf_dispatch_year *year)
{
    const double held_kwh = gf_held_for_curtailment_kwh(problem);
    gf_storage battery = problem->battery;

    battery.reserve_kwh += held_kwh;
    const gf_cycling_bank b = gf_cycling_bank_of(&battery);

    run_closed_year(problem, &b, flows, year);
    if (b.span_kwh > 0)
        raise_to_full(battery.usable_kwh, flows->stored_kwh);
    if (held_kwh > 0)
        gf_use_held_charge(problem, held_kwh, flows);
    if (problem->export_limit_kw > 0)
        withhold_exports_that_cost(problem, flows);
    gf_total_flows(problem, flows, year);
}
