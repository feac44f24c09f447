/* What gpufarm-diff says of payback, equal work and prices, so that a worse design never looks
 * better. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "model/finance/payback.h"
#include "money.h"
#include "support.h"

static const char *diff(const char *arguments)
{
    const command_result done = run(text_of("gpufarm-diff %s", arguments));

    if (done.status != 0)
        fail_msg("exit %d from %s: %s", done.status, arguments, done.err);
    return done.out;
}

static double got(const char *arguments, const char *figure)
{
    const command_result done = run(text_of("gpufarm-diff %s --get %s", arguments, figure));

    return strstr(done.err, "has no figure") ? NAN : strtod(done.out, NULL);
}

/* Markdown keeps each sentence on one line. */
static const char *said(const char *arguments)
{
    return diff(text_of("%s --format markdown", arguments));
}

/* $100,000 of equipment that saves so much a year. */
static const char *with_item(double life, double saving, const char *finance)
{
    write_file("base.yaml", ONE_MEGAWATT);
    write_file("a.yaml", text_of("extends: base.yaml\nfinance: {%s}\n", finance));
    write_file("b.yaml", text_of("extends: a.yaml\nfinance: {items: [{name: Kit, capex: $100K, "
                                 "life: %g, per_year: -$%g}]}\n",
                                 life, saving));
    return "a.yaml b.yaml";
}

static void write_fleets(const char *more)
{
    static const char *const gpus[] = {"a100", "h100", "b200"};

    for (size_t i = 0; i < GF_COUNT(gpus); i++)
        write_file(text_of("%s.yaml", gpus[i]),
                   text_of("compute: {system: dgx-%s, nodes: 126}\n%s", gpus[i], more));
}

/* The balance runs -10, 2, then -8 after the outlay, and climbs 4 a year. */
TEST(a_payback_must_last_to_the_horizon)
{
    gf_outlay later[] = {{3, 15}, {1, 2}, {3, -5}, {1, -2}};
    const double gains[] = {0, 4, 4, 4, 4, 4, 4};
    gf_change_flow flow = {10, later, gf_merge_outlays(later, GF_COUNT(later)), gains, 6};

    assert_int_equal(flow.later_count, 1);
    assert_near(gf_lasting_payback_years(&flow), 5, 1e-12);
    flow.horizon_years = 4.5;
    assert_true(isnan(gf_lasting_payback_years(&flow)));
    flow.horizon_years = 3;
    assert_near(gf_lasting_payback_years(&flow), 2.5, 1e-12);
}

TEST(what_wears_out_before_it_pays_never_pays_back)
{
    const char *both = with_item(2.5, 10000, "years: 15");

    assert_true(isnan(got(both, "payback.cash_years")));
    assert_near(got(both, "payback.later_capex"), 500000, 1e-6);
    assert_contains(said(both), "does not pay back within the horizon of 15 years");
    assert_contains(said(both), "raises the net present cost by \\$450K");
}

TEST(a_replacement_delays_the_payback)
{
    assert_near(got(with_item(4, 30000, "years: 8"), "payback.cash_years"), 200.0 / 30, 1e-6);
}

TEST(a_payback_beyond_the_equipments_life_says_so)
{
    const char *both = with_item(4, 10000, "years: 3");

    assert_near(got(both, "payback.cash_years"), 10, 1e-6);
    assert_contains(said(both), "4 years) before it pays back");
}

/* $70,000 is still out after three years, and $85,000 of life is left. */
TEST(a_gain_that_is_only_the_life_left_says_so)
{
    assert_contains(said(with_item(20, 10000, "years: 3")),
                    "lowers the net present cost by \\$15,000, but only through the life");
    assert_contains(said("a.yaml b.yaml a.yaml"), "but only through the life");
}

/* Three years save $6,000 and use up $15,000 of the equipment. */
TEST(a_loss_that_the_life_left_does_not_mend_says_so)
{
    assert_contains(said(with_item(20, 2000, "years: 3")),
                    "raises the net present cost by \\$9,000, even with credit for the life");
}

TEST(a_payback_that_discounting_undoes_says_so)
{
    const char *both = with_item(5, 21000, "years: 5, discount_rate: 10%");

    assert_near(got(both, "payback.cash_years"), 100.0 / 21, 1e-6);
    assert_contains(said(both), "raises the net present cost by \\$20,400 all the same");
}

/* Ten more nodes, for $1M after a year, do 560,640 hours a year: $1.12M at $2. */
TEST(a_build_outs_later_capital_is_a_change)
{
    write_file("ten.yaml", TEN_NODES);
    write_file("a.yaml", "extends: ten.yaml\nfinance: {years: 4, cloud_price: $2/h}\n");
    write_file("b.yaml", "extends: a.yaml\nbuildout: [{year: 2, set: {compute.nodes: 20}}]\n");
    assert_near(got("a.yaml b.yaml", "payback.later_capex"), 1e6, 1e-6);
    assert_true(isnan(got("a.yaml b.yaml", "payback.cash_years")));
    assert_near(got("a.yaml b.yaml", "payback.years"), 1 + 1e6 / (2 * 560640), 1e-6);
    assert_contains(said("a.yaml b.yaml"), "Later capital");
    assert_null(strstr(said("a.yaml b.yaml"), "needs no extra capital"));
    assert_contains(said("a.yaml b.yaml"), "the same in year 1");
}

TEST(equal_work_follows_the_arithmetic)
{
    const gf_site *site = site_of("compute:\n  - {name: a, system: dgx-a100, nodes: 1}\n"
                                  "  - {name: b, system: dgx-b200, nodes: 1}\n"
                                  "network: none\nstorage: none\n");
    const double mean = (312 + 2250) / 2.0 / 989;

    assert_close(number_of(site, "work.h100_hours_per_year"), 16 * 0.8 * 8760 * mean, 1e-9);
    assert_close(number_of(site, "cost.per_h100_hour"), number_of(site, "cost.per_gpu_hour") / mean,
                 1e-9);
    assert_false(passes(site_with(site, "require={cost.per_h100_hour: {max: $0.10/h}}")));
}

TEST(different_gpus_are_ranked_by_equal_work_in_every_format)
{
    static const char *const formats[] = {"markdown", "html", "json"};
    const char *all = "h100.yaml a100.yaml b200.yaml";

    write_fleets("");
    for (size_t i = 0; i < GF_COUNT(formats); i++) {
        const char *report = diff(text_of("%s --format %s", all, formats[i]));

        assert_contains(report, "work is compared in H100-hours");
        assert_contains(report, "Equal work costs least in b200.yaml");
    }
    assert_contains(diff(text_of("%s --format html", all)), "H100-hour is lowest for b200.yaml");
    assert_contains(diff(all), "Cost per H100-hour");
    assert_null(strstr(diff(all), "Cost per GPU-hour"));
}

TEST(one_cloud_price_does_not_reverse_an_upgrade)
{
    const double rent = 1008 * 0.8 * 8760 * 3.5;

    write_fleets("finance: {cloud_price: $3.50/h}\n");
    assert_close(got("h100.yaml b200.yaml", "payback.recovered_per_year"),
                 rent * (2250.0 / 989 - 1), 1e-6);
    assert_close(got("h100.yaml a100.yaml", "payback.recovered_per_year"), rent * (312.0 / 989 - 1),
                 1e-6);
    assert_contains(said("h100.yaml b200.yaml"), "One cloud price stands for different GPUs");
    assert_null(strstr(diff("h100.yaml b200.yaml"), "Break-even with cloud"));
}

TEST(tokens_are_the_measure_where_both_sides_have_them)
{
    write_fleets("");
    write_file("a.yaml", "extends: h100.yaml\nworkload: {tokens_per_second: 1000}\n");
    write_file("b.yaml", "extends: b200.yaml\nworkload: {tokens_per_second: 1200}\n");
    assert_contains(said("a.yaml b.yaml"), "compared in tokens");
    assert_contains(said("a.yaml b.yaml"), "costs least in the old site");
    assert_close(got("a.yaml b.yaml", "payback.recovered_per_year"), 1008 * 0.8 * 8760 * 2.95 * 0.2,
                 1e-6);
    assert_contains(said("a.yaml b200.yaml"), "compared in H100-hours");
}

TEST(the_summary_has_survival_and_water_when_they_move)
{
    write_file("a.yaml", "it: {power: 1 MW}\noutage: {duration: 4 h}\ngenerator: {}\n");
    write_file("b.yaml", "it: {power: 1 MW}\noutage: {duration: 4 h}\ncooling: {wue: 1.8 L/kWh}\n");
    assert_contains(diff("a.yaml b.yaml"), "Outage survival");
    assert_contains(diff("a.yaml b.yaml a.yaml"), "Water a year");
    assert_contains(diff("a.yaml --set power.redundancy=N"), "Without power a year");
    assert_null(strstr(diff("a.yaml a.yaml"), "Outage survival"));
}

/* A fifth more load costs $175,200 a year, and two people at the default salary $360,000. */
TEST(the_summary_says_what_drove_the_cost_and_what_rests_on_defaults)
{
    write_file("a.yaml", ONE_MEGAWATT);
    const char *report = said("a.yaml --set it.power=1.2MW --set finance.staff=2");

    assert_contains(report, "Staff +\\$1.08M; Electricity +\\$526K.");
    assert_contains(report, "67.3% of that rests on default prices (Staff)");
    assert_null(strstr(said("a.yaml --set it.power=1.2MW"), "default prices"));
}

TEST(a_choice_without_a_price_is_named)
{
    write_file("a.yaml", "it: {power: 1 MW}\nsolar: {capacity: 1 MW}\n");
    write_file("stated.yaml", "it: {power: 1 MW}\nfinance: {facility: $9M}\n");
    assert_contains(said("stated.yaml --set ups.autonomy=20min"), "ups.autonomy has no price");
    assert_null(strstr(said("a.yaml --set ups.autonomy=20min"), "has no price"));
    assert_contains(said("a.yaml --set cooling.chiller_cop=4"), "chiller_cop has no price");
    assert_contains(said("a.yaml --set solar.dc_ac_ratio=1.05"), "has no price");
    assert_null(strstr(said("a.yaml --set power.redundancy=2N"), "has no price"));
    assert_contains(said("stated.yaml --set power.redundancy=2N"), "power.redundancy has no price");
    assert_null(strstr(said("stated.yaml --set power.redundancy=2N --set 'finance.facility=$11M'"),
                       "has no price"));
}

TEST(what_is_outside_the_plan_is_named)
{
    write_fleets("");
    assert_contains(said("h100.yaml --set network=none"), "In the new site, network: none");
    assert_contains(diff("h100.yaml --set storage=none --format json"),
                    "storage: none puts it outside the plan");
    assert_null(strstr(said("h100.yaml b200.yaml"), "outside the plan"));
}

TEST(a_side_without_a_ups_is_said_to_be_flattered)
{
    write_fleets("");
    assert_contains(said("h100.yaml --set ups=none"), "Without a UPS, in the new site");
    assert_null(strstr(said("h100.yaml b200.yaml"), "Without a UPS"));
}

/* At 80 C the curve gives 1,470 MHz of 1,980, and the device its full clock. */
TEST(where_heat_costs_work_the_devices_view_is_given_too)
{
    write_file("ten.yaml", TEN_NODES);
    write_file("hot.yaml", "extends: ten.yaml\ncooling: {type: air, inlet_temperature: 31 C,\n"
                           "  thermal_resistance: 0.07 K/W}\n");
    const char *report =
        said("hot.yaml --set cooling.inlet_temperature=20C --set 'finance.facility=$100K'");

    assert_contains(report, "own limit the old site does 34.7% more work");
    assert_contains(report, "By that limit the new site never pays back");
}

/* 126 nodes × 989 ÷ 2,250 TFLOPS is 55.4. */
TEST(the_count_that_does_equal_work_is_given)
{
    write_fleets("network: none\nstorage: none\n");
    assert_contains(said("h100.yaml b200.yaml"), "the new site needs about 56 nodes; it has 126");
    write_file("56.yaml", "extends: b200.yaml\ncompute: {nodes: 56}\n");
    assert_null(strstr(said("h100.yaml 56.yaml"), "needs about"));
}

TEST(one_revenue_price_for_different_gpus_is_pointed_out)
{
    write_fleets("finance: {revenue: {price: $2/h}}\n");
    write_file("own.yaml", "extends: b200.yaml\ncompute: {revenue: {price: $4/h}}\n");
    assert_contains(said("h100.yaml b200.yaml"), "earns one price");
    assert_null(strstr(said("h100.yaml own.yaml"), "earns one price"));
    assert_null(strstr(said("h100.yaml --set compute.nodes=100"), "earns one price"));
}

TEST(what_flatters_liquid_is_pointed_out)
{
    write_file("air.yaml",
               "location: {climate: phoenix}\ncompute: {system: dgx-h100, nodes: 128}\n");
    const char *report = said("air.yaml --set compute.system=hgx-h100-liquid");

    assert_contains(report, "Nodes cost the same for liquid as for air");
    assert_contains(report, "start above 2 MW, so the new site is spared");
    report = said("air.yaml --set cooling.type=direct-liquid --set 'compute.node_price=$250K' "
                  "--set compute.nodes=200");
    assert_null(strstr(report, "Nodes cost the same"));
    assert_null(strstr(report, "is spared"));
}

TEST(a_small_change_of_money_is_not_called_unchanged)
{
    write_fleets("");
    assert_contains(said("h100.yaml --set 'finance.items=[{name: Kit, capex: $9000}]'"),
                    "9,000, which is under 0.1%");
}
