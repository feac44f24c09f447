/* The ranges of the defaults: in the tables, the ranking, risk and diff. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "catalog/equipment.h"
#include "input/keys.h"
#include "support.h"

static const char two_lines[] = "compute: {system: dgx-h100, nodes: 32}\n";

/* Only the price of energy is left out: 8,760 MWh at $0.06 to $0.08 to $0.12, for one year. */
static const char megawatt[] = "it: {power: 1 MW}\ncooling: {pue: 1}\n"
                               "finance: {years: 1, discount_rate: 0%, facility: $0, staff: 0,\n"
                               "  facility_life: 20 years}\n";

static const char *output(const char *yaml, const char *command)
{
    write_file("site.yaml", yaml);
    return run(text_of("gpufarm-%s site.yaml", command)).out;
}

static double got(const char *yaml, const char *command)
{
    return strtod(output(yaml, command), NULL);
}

static void assert_holds_default(gf_spread spread, const char *name)
{
    if (spread.family == GF_NO_FAMILY || spread.low <= 0 || spread.low > 1 || spread.high < 1 ||
        spread.low == spread.high || spread.high > 5)
        fail_msg("%s has no sound range round its default", name);
}

TEST(every_indicative_price_has_a_range_that_holds_it)
{
    for (gf_key key = 1; key < GF_KEY_COUNT; key++) {
        const gf_key_info *info = gf_key_about(key);
        const bool is_priced = info->fallback ? strcmp(info->fallback, "$0") != 0 : !!info->choose;

        if (info->spread.family || (gf_unit_is_money(info->unit) && is_priced))
            assert_holds_default(info->spread, info->name);
    }
    for (gf_equipment line = 1; line < GF_EQUIPMENT_COUNT; line++)
        assert_holds_default(gf_equipment_spread(line), gf_equipment_about(line)->name);
    for (const gf_catalog_row *entry = gf_catalog_next(NULL, NULL); entry;
         entry = gf_catalog_next(NULL, entry)) {
        for (const gf_catalog_row *fact = gf_catalog_next_fact(entry); fact;
             fact = gf_catalog_next_fact(fact)) {
            const gf_key key = gf_key_named(fact->name);

            if (fact->grade == GF_INDICATIVE || fact->spread)
                assert_holds_default(gf_fact_spread(key, fact->grade, fact->spread), fact->name);
            assert_true(!fact->spread || fact->spread->family == gf_key_about(key)->spread.family);
        }
    }
}

/* Effects of -175,200 and +350,400: a mean of 29,200 and a deviation of 109,256. The triangle's own
 * deciles lie 1 - sqrt(0.2) of the way to each end. */
TEST(one_price_gives_the_range_that_is_worked_by_hand)
{
    assert_close(got(megawatt, "size --get ranges.low_net_present"), 589977, 1e-4);
    assert_close(got(megawatt, "size --get ranges.high_net_present"), 870023, 1e-4);
    assert_close(got(megawatt, "risk --draws 100 --get risk.cost.net_present.pct10"), 603952, 0.02);
    assert_close(got(megawatt, "risk --draws 100 --get risk.cost.net_present.pct90"), 894496, 0.02);
    assert_contains(output(megawatt, "size"), "$0.06/kWh to $0.12/kWh  -25% to +50%");
}

TEST(what_is_stated_stays_exact)
{
    const char *stated = text_of("%sgrid: {price: $0.08/kWh}\n", megawatt);

    assert_null(strstr(output(stated, "size"), "Key to state"));
    assert_string_equal(output(stated, "size --get ranges.low_net_present"), "");
    assert_close(got(stated, "risk --draws 9 --get risk.bill.total.pct90"), 700800, 1e-9);
    assert_close(
        got(text_of("%suncertain: {}\n", megawatt), "risk --draws 9 --get risk.bill.total.pct90"),
        700800, 1e-9);
}

TEST(the_summary_agrees_with_risk_and_no_draw_warns)
{
    const char *risk = "risk --draws 100 --weather-years 0";

    assert_close(got(two_lines, "size --get ranges.low_per_gpu_hour"),
                 got(two_lines, text_of("%s --get risk.cost.per_gpu_hour.pct10", risk)), 0.06);
    assert_close(got(two_lines, "size --get ranges.high_per_gpu_hour"),
                 got(two_lines, text_of("%s --get risk.cost.per_gpu_hour.pct90", risk)), 0.06);
    assert_close(got(two_lines, text_of("%s --get risk.no_warning_chance", risk)), 1, 1e-9);
}

/* Through a build-out's own plans too. */
TEST(moving_a_default_is_as_stating_it_without_its_switches)
{
    const char *site = "compute: {system: dgx-h100, nodes: 4}\n"
                       "buildout: [{year: 2, set: {compute.nodes: 8}}]\n";
    const char *row =
        strstr(output(site, "size --table ranges.ranking --format csv"), "node prices,");

    assert_non_null(row);
    assert_close(strtod(row + strlen("node prices,"), NULL),
                 got(site, "size --set 'compute.gpu_price=$22500' --get cost.per_gpu_hour"), 1e-6);
    assert_contains(output(text_of("%sbattery: {capacity: 1 MWh}\n", megawatt),
                           "size --table ranges.defaults --format csv"),
                    "battery.power_price,$968/kW,$755/kW");
}

TEST(a_turn_of_the_verdict_is_told)
{
    const char *one = text_of("%srequire: {bill.total: {max: $900K}}\n", megawatt);

    assert_contains(output(one, "size --get ranges.turns"), "fails with grid.price at $0.12/kWh");
    assert_string_equal(output(text_of("%srequire: {bill.total: {max: $1.1M}}\n", megawatt),
                               "size --get ranges.turns"),
                        "");
}

TEST(a_stated_peak_bounds_the_utilisation)
{
    const char *site = text_of("%sworkload: {peak_utilization: 85%%}\n", two_lines);

    assert_contains(output(site, "size"), "60% to 85%");
    assert_true(got(site, "risk --draws 20 --get risk.pass_chance") == 1);
}

/* A stated $0.10 against the default, which only one side relies on. */
TEST(diff_finds_the_value_at_which_the_winner_changes)
{
    write_file("old.yaml", text_of("%sgrid: {price: $0.10/kWh}\n", megawatt));
    assert_contains(output(megawatt, "diff --table turns --format csv old.yaml"),
                    "grid.price,the new site,$0.08/kWh,$0.10/kWh,the old site");
    write_file("old.yaml", text_of("%sgrid: {price: $0.13/kWh}\n", megawatt));
    assert_contains(output(megawatt, "diff old.yaml"), "No one default changes");
}

TEST(diff_lists_a_default_once_though_its_family_turns_too)
{
    write_file("roof.yaml", "extends: old.yaml\nsolar: {mounting: roof, max_area: 100 m2}\n");
    write_file("old.yaml", text_of("extends: '%s'\n", project_path("examples/office-room.yaml")));
    const char *row =
        strstr(run("gpufarm-diff old.yaml roof.yaml --table turns").out, "solar.price");

    assert_non_null(row);
    assert_null(strstr(row + 1, "solar.price"));
}

/* A shared price cannot make more energy the cheaper. */
TEST(diff_gives_a_shared_default_one_position)
{
    write_file("old.yaml", "extends: site.yaml\ncooling: {pue: 1.02}\n");
    assert_contains(output(megawatt, "diff --table notes --format csv old.yaml"),
                    "No one default changes that inside its range.");
}

/* Owning costs about $1.90 an hour, and a reservation 71% of the price over 80% use. So $2.15 is
 * inside its range and $6 is not. */
TEST(a_close_call_with_the_cloud_is_told)
{
    const char *close = "Either";

    assert_contains(output(text_of("%sfinance: {cloud_price: $2.15/h}\n", two_lines), "size"),
                    close);
    assert_null(
        strstr(output(text_of("%sfinance: {cloud_price: $6/h}\n", two_lines), "size"), close));
}

TEST(short_text_has_five_rows_and_the_table_all)
{
    assert_null(strstr(output(two_lines, "size"), "storage.price"));
    assert_contains(output(two_lines, "size --table ranking"), "storage.price");
}

/* Nodes that last a day less than the horizon are bought twice. */
TEST(a_jump_inside_a_range_is_counted)
{
    const char *site = text_of("%sfinance: {residual_value: false}\n", two_lines);

    assert_close(got(site, "size --get ranges.high_per_gpu_hour"),
                 got(site, "risk --draws 100 --weather-years 0 --get risk.cost.per_gpu_hour.pct90"),
                 0.08);
}

/* 2% of 8,760 MWh is $14,016 at $0.08. Effects of -3,504 and +7,008 have a mean of 584 and a
 * deviation of 2,185. */
TEST(diff_gives_the_range_of_the_lead)
{
    write_file("old.yaml", "extends: site.yaml\ncooling: {pue: 1.02}\n");
    assert_contains(output(megawatt, "diff --table notes --format csv old.yaml"),
                    "is $12,000 to $17,000 in 8 cases of 10");
}

TEST(diff_says_where_the_cheaper_site_fails)
{
    const char *notes = "diff --table notes --format csv old.yaml";

    write_file("old.yaml", text_of("%sgrid: {price: $0.13/kWh}\n", megawatt));
    assert_contains(output(text_of("%srequire: {bill.total: {max: $900K}}\n", megawatt), notes),
                    "the new site fails with grid.price at $0.12/kWh (requirement)");
    assert_contains(output(text_of("%srequire: {bill.total: {max: $600K}}\n", megawatt), notes),
                    "The cheapest that passes is the old site");
    write_file("old.yaml",
               text_of("%sgrid: {price: $0.10/kWh}\nrequire: {bill.total: {max: $1}}\n", megawatt));
    assert_contains(output(megawatt, "diff --table turns --format csv old.yaml"),
                    "$0.10/kWh,the old site,fails");
}

static double ranked_at_low(const char *site, const char *family)
{
    const char *row = strstr(output(site, "size --table ranges.ranking --format csv"), family);

    assert_non_null(row);
    return strtod(row + strlen(family), NULL);
}

TEST(physical_defaults_move_the_cost)
{
    const char *battery = text_of("%sbattery: {capacity: 1 MWh}\n", two_lines);
    const char *serving = "compute: {system: dgx-h200, nodes: 4}\n"
                          "workload: {model: llama-3.1-70b, serving: {}}\n";
    const char *training = "compute: {system: dgx-h100, nodes: 512}\n"
                           "workload: {model: llama-3.1-70b, training: {tokens: 15T}}\n";

    /* An LFP bank at rest lasts its design life of 20 years, and 71% of that is 14.2. */
    assert_close(ranked_at_low(battery, "battery life,"),
                 got(battery, "size --set 'battery.life=14.2 years' --get cost.per_gpu_hour"),
                 1e-6);
    assert_close(ranked_at_low(serving, "serving speed,"),
                 got(serving, "size --get serving.cost_per_million_tokens") / 0.65, 1e-3);
    assert_true(ranked_at_low(training, "failure rates,") <
                got(training, "size --get training_run.cost"));
    assert_true(ranked_at_low(two_lines, "network and storage,") <
                got(two_lines, "size --get cost.per_gpu_hour"));
    assert_contains(output(two_lines, "size --table ranges.defaults"), "power.ups_efficiency");
}

TEST(searches_give_ranges_in_their_summaries)
{
    const char *site =
        "compute: {system: dgx-h100, nodes: 4}\ngrid: {import_limit: 100 kW}\nsolar: {}\n";

    assert_contains(output(site, "fit"), "8 cases in 10");
    assert_contains(output(site, "optimize"), "8 cases in 10");
}

TEST(the_catalog_lists_the_lines_of_a_facility)
{
    assert_contains(run("gpufarm-catalog equipment circuits --format csv").out,
                    "circuits,$700,\"$570 to $1,100\",30,\"angi.com");
}
