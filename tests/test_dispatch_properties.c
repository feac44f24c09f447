/* What must hold of any dispatch, on seeded problems. */
#include <math.h>

#include "model/dispatch/billed_demand.h"
#include "model/dispatch/faded_years.h"
#include "model/dispatch/imbalance.h"
#include "model/dispatch/service.h"
#include "model/dispatch/shift.h"
#include "random_supply.h"
#include "support.h"

enum {
    SEEDS = 24
};

static random_supply supply;
static double room[GF_FLOW_VALUES];

static gf_outcome solve(gf_strategy strategy)
{
    const gf_flows flows = gf_flows_in(room);
    gf_outcome outcome;

    supply.problem.strategy = strategy;
    assert_true(gf_dispatch(&supply.problem, &flows, &outcome.year));
    outcome.cost = gf_dispatch_cost(&supply.problem, &flows, &outcome.year);
    return outcome;
}

static void check_balance(const gf_dispatch_problem *p, const gf_flows *f, int h)
{
    const double made =
        gf_renewable_kw(p, h) + f->generator_kw[h] + f->import_kw[h] + f->unserved_kw[h];
    const double used =
        gf_demand_kw(p, h) + f->battery_kw[h] + f->export_kw[h] + f->curtailed_kw[h];

    assert_near(made, used, 1e-4);
    assert_between(f->import_kw[h], 0, gf_import_limit_kw(p, h));
    assert_between(f->export_kw[h], 0, p->export_limit_kw);
    assert_between(f->generator_kw[h], 0, gf_primes_kw(p) + 1e-6);
    assert_between(f->curtailed_kw[h], 0, gf_renewable_kw(p, h) + f->generator_kw[h] + 1e-4);
    assert_between(f->unserved_kw[h], 0, INFINITY);
    assert_true(f->import_kw[h] == 0 || f->export_kw[h] == 0);
    assert_true(f->unserved_kw[h] == 0 || f->import_kw[h] == gf_import_limit_kw(p, h));
}

/* Hour 0 follows the year's last, so this also checks that the year closes. */
static void check_charge(const gf_storage *battery, const gf_flows *f, int h)
{
    const double kw = f->battery_kw[h];
    const double gain_kwh = kw > 0 ? kw * battery->efficiency : kw / battery->efficiency;

    assert_between(kw, -battery->power_kw - 1e-6, battery->power_kw + 1e-6);
    assert_between(f->stored_kwh[h], battery->reserve_kwh - 1e-6, battery->usable_kwh + 1e-6);
    assert_near(f->stored_kwh[h] - f->stored_kwh[(h + GF_HOURS - 1) % GF_HOURS], gain_kwh, 1e-4);
}

static void check_year(const gf_dispatch_year *year)
{
    const gf_dispatch_problem *p = &supply.problem;
    const gf_flows flows = gf_flows_in(room);
    double kinds_kwh = 0;

    for (int hour = 0; hour < GF_HOURS; hour++) {
        check_balance(p, &flows, hour);
        check_charge(&p->battery, &flows, hour);
    }
    for (int i = 0; i < p->prime_count; i++) {
        const gf_generator *kind = p->primes[i].kind;
        const double most_kwh = year->primes[i].unit_hours * kind->derated_kw;

        assert_between(year->primes[i].unit_hours, 0, kind->count * kind->max_hours);
        assert_between(year->primes[i].kwh, kind->min_load * most_kwh - 1e-3, most_kwh + 1e-3);
        kinds_kwh += year->primes[i].kwh;
    }
    assert_near(year->generator_kwh, kinds_kwh, 1e-3);
    assert_near(year->discharge_kwh, year->charge_kwh * pow(p->battery.efficiency, 2), 1e-3);
}

TEST(the_plain_rule_balances_and_keeps_its_bounds)
{
    for (unsigned seed = 0; seed < 8 * SEEDS; seed++) {
        random_supply_fill(&supply, seed, false);
        const gf_outcome plain = solve(GF_FOLLOW_LOAD);

        check_year(&plain.year);
    }
}

TEST(least_cost_balances_keeps_its_bounds_and_never_costs_more_than_the_plain_rule)
{
    int cheaper = 0;

    for (unsigned seed = 100; seed < 100 + SEEDS; seed++) {
        random_supply_fill(&supply, seed, false);
        const gf_outcome plain = solve(GF_FOLLOW_LOAD);
        const gf_outcome least = solve(GF_LEAST_COST);

        check_year(&least.year);
        assert_between(least.year.unserved_kwh, 0, plain.year.unserved_kwh + 0.1);
        assert_between(least.year.cost_bound, -INFINITY, gf_running_total(least.cost) + 0.01);
        if (least.year.unserved_kwh > plain.year.unserved_kwh - 0.1)
            assert_between(gf_running_total(least.cost), -INFINITY, gf_running_total(plain.cost));
        cheaper += gf_running_total(least.cost) < 0.99 * gf_running_total(plain.cost);
    }
    assert_true(cheaper > SEEDS / 3);
}

TEST(the_service_that_is_foreseen_is_that_of_least_cost)
{
    const gf_flows flows = gf_flows_in(room);
    int served = 0;
    int unserved = 0;

    for (unsigned seed = 300; seed < 300 + SEEDS; seed++) {
        random_supply_fill(&supply, seed, false);
        supply.problem.import_limit_kw =
            gf_min(supply.problem.import_limit_kw, gf_hours_mean(supply.problem.load_kw));
        if (seed % 3 == 0)
            supply.problem.battery = (gf_storage){0};
        const gf_outcome least = solve(GF_LEAST_COST);
        const gf_service foreseen = gf_foresee_service(&supply.problem, &flows);

        assert_int_not_equal(foreseen,
                             gf_leaves_unserved(&least.year) ? GF_ALL_SERVED : GF_SOME_UNSERVED);
        served += foreseen == GF_ALL_SERVED;
        unserved += foreseen == GF_SOME_UNSERVED;
    }
    assert_true(served > 2 && unserved > 2);
}

TEST(both_strategies_keep_within_an_hourly_limit)
{
    static double limit_kw[GF_HOURS];

    for (unsigned seed = 200; seed < 200 + SEEDS; seed++) {
        random_supply_fill(&supply, seed, false);
        for (int hour = 0; hour < GF_HOURS; hour++)
            limit_kw[hour] = gf_min(hour % 31 < 5 ? 40.0 * (seed % 9) : INFINITY,
                                    supply.problem.import_limit_kw);
        supply.problem.hourly_limit_kw = limit_kw;
        const gf_outcome plain = solve(GF_FOLLOW_LOAD);

        check_year(&plain.year);
        if (seed % 4 == 0) {
            const gf_outcome least = solve(GF_LEAST_COST);

            check_year(&least.year);
            assert_between(least.year.unserved_kwh, 0, plain.year.unserved_kwh + 0.1);
        }
    }
}

TEST(least_cost_proves_its_optimum_on_linear_problems)
{
    for (unsigned seed = 31; seed < 31 + SEEDS; seed++) {
        random_supply_fill(&supply, seed, true);
        const gf_outcome least = solve(GF_LEAST_COST);

        check_year(&least.year);
        assert_between(gf_running_total(least.cost) - least.year.cost_bound, -0.01, 15);
    }
}

TEST(least_cost_proves_its_optimum_where_demand_is_billed_on_a_busier_load)
{
    static double busiest_kw[GF_HOURS];
    int proven = 0;

    for (unsigned seed = 200; seed < 200 + SEEDS; seed++) {
        random_supply_fill(&supply, seed, true);
        if (supply.tariff.demand_count == 0)
            continue;
        for (int hour = 0; hour < GF_HOURS; hour++)
            busiest_kw[hour] = supply.load_kw[hour] + 100 * (1 + seed % 7);
        supply.problem.busiest_kw = busiest_kw;
        for (int i = 0; i < supply.problem.prime_count; i++)
            supply.problem.primes[i].fuel_price = 0.121 + 0.001 * i;
        const gf_outcome least = solve(GF_LEAST_COST);

        check_year(&least.year);
        if (isinf(least.year.cost_bound))
            continue;
        assert_between(gf_running_total(least.cost) - least.year.cost_bound, -0.01, 15);
        proven++;
    }
    assert_true(proven >= 4);
}

/* Each problem was solved as one linear programme of 8,760 hours by HiGHS. Between them they have
 * generators, exports, import limits, tiered and time-of-use demand charges and ratchets. */
TEST(least_cost_equals_the_linear_programme)
{
    static const struct {
        unsigned seed;
        double cost, unserved_kwh;
    } optima[] = {
        {1, 331546.76, 0},       {2, 233088.91, 0}, {11, 650658.62, 0}, {14, 764705.32, 242166},
        {17, 671000.02, 542114}, {29, 95028.64, 0}, {34, 629518.73, 0}, {48, 252181.03, 0},
    };

    for (size_t i = 0; i < GF_COUNT(optima); i++) {
        random_supply_fill(&supply, optima[i].seed, true);
        const gf_outcome least = solve(GF_LEAST_COST);

        assert_near(gf_running_total(least.cost), optima[i].cost, 3);
        assert_near(least.year.unserved_kwh, optima[i].unserved_kwh, 1e-4 * optima[i].unserved_kwh);
    }
}

TEST(a_larger_battery_never_leaves_more_to_other_sources)
{
    for (unsigned seed = 0; seed < SEEDS; seed++) {
        double before_kwh = INFINITY;

        random_supply_fill(&supply, seed, true);
        for (int size = 0; size < 5; size++) {
            const gf_dispatch_year year = solve(GF_FOLLOW_LOAD).year;
            const double other_kwh = year.import_kwh + year.generator_kwh + year.unserved_kwh;

            assert_between(other_kwh, 0, before_kwh + 1e-3);
            before_kwh = other_kwh;
            supply.problem.battery.usable_kwh = 5 * supply.problem.battery.usable_kwh + 100;
        }
    }
}

/* Gives the energy that moved. */
static double move_a_day(const gf_market *market, int day, double *load_kw)
{
    gf_flexibility leeway[GF_HOURS_PER_DAY];
    double change_kw[GF_HOURS_PER_DAY];
    double sum_kwh = 0;
    double moved_kwh = 0;

    for (int i = 0; i < GF_HOURS_PER_DAY; i++)
        leeway[i] = (gf_flexibility){0.3 * load_kw[i], 1600 - load_kw[i], 1};
    gf_shift_day(market, day, leeway, change_kw);
    for (int i = 0; i < GF_HOURS_PER_DAY; i++) {
        assert_between(change_kw[i], -leeway[i].down_kw - 1e-9, leeway[i].up_kw + 1e-9);
        load_kw[i] += change_kw[i];
        sum_kwh += change_kw[i];
        moved_kwh += fabs(change_kw[i]);
    }
    assert_near(sum_kwh, 0, 1e-6);
    return moved_kwh;
}

TEST(moved_work_keeps_each_days_total_and_never_costs_more)
{
    static gf_market market;
    double moved_kwh = 0;

    for (unsigned seed = 0; seed < SEEDS; seed++) {
        random_supply_fill(&supply, seed, true);
        supply.problem.battery = (gf_storage){0};
        supply.tariff.demand_count = 0;
        gf_outcome before = solve(GF_LEAST_COST);

        gf_market_init(&market, &supply.problem, 1600, NULL);
        for (int day = 0; day < GF_DAYS; day++)
            moved_kwh += move_a_day(&market, day, &supply.load_kw[(size_t)day * GF_HOURS_PER_DAY]);
        const gf_outcome after = solve(GF_LEAST_COST);

        before.cost.bill += 0.01;
        assert_false(gf_outcome_is_better(&before, &after));
    }
    assert_true(moved_kwh > 1e6);
}

TEST(faded_years_side_by_side_are_billed_as_each_alone_to_the_last_digit)
{
    enum {
        YEARS = 6
    };

    for (unsigned seed = 0; seed < 2 * SEEDS; seed++) {
        gf_dispatch_problem *years = test_calloc(YEARS, sizeof *years);
        gf_outcome together[YEARS];

        random_supply_fill(&supply, seed, false);
        supply.problem.strategy = GF_FOLLOW_LOAD;
        if (supply.problem.prime_count > 0)
            assert_false(gf_bill_faded_years(&supply.problem, 1, together));
        supply.problem.prime_count = supply.tariff.demand_count = 0;
        supply.tariff.net_metering = seed % 3 == 0;
        for (int i = 0; i < YEARS; i++) {
            years[i] = supply.problem;
            years[i].solar.scale *= 1 - 0.02 * i;
            years[i].battery.usable_kwh *= 1 - 0.05 * i;
            years[i].battery.reserve_kwh *= 1 - 0.05 * i;
        }
        assert_true(gf_bill_faded_years(years, YEARS, together));
        for (int i = 0; i < YEARS; i++) {
            const gf_flows flows = gf_flows_in(room);
            gf_dispatch_year alone;

            assert_true(gf_dispatch(&years[i], &flows, &alone));
            assert_near(together[i].year.unserved_kwh, alone.unserved_kwh, 0);
            assert_near(together[i].cost.bill,
                        years[i].tariff ? gf_dispatch_bill(&years[i], &flows, true).year.total : 0,
                        0);
        }
        test_free(years);
    }
}
