/* Outages of whole sites. */
#include <gsl/gsl_rng.h>
#include <math.h>

#include "clear_days.h"
#include "core/calendar.h"
#include "support.h"

#define LOAD(power) "it: {power: " power "}\ncooling: {pue: 1}\n"
#define IDEAL                                                                                      \
    "depth_of_discharge: 100%, one_way_efficiency: 100%, end_of_life_capacity: 100%, margin: 0%"
#define TEXTBOOK                                                                                   \
    "depth_of_discharge: 80%, one_way_efficiency: 95%, end_of_life_capacity: 100%, margin: 0%"
#define DIESEL "fuel_use: 0.25 L/kWh, idle_fuel: 0 L/h, derating: 0%"

static const gf_site *sunny(const char *yaml)
{
    return site_of(text_of(LOAD("300 kW") "%s\n%s", clear_day_solar(), yaml));
}

TEST(a_bank_lasts_its_backup_time_and_shedding_shrinks_it)
{
    const gf_site *site = site_of(LOAD("300 kW") "battery: {backup: 6 h, " TEXTBOOK "}");

    assert_near(number_of(site, "battery.required_kwh"), 2368.42, 0.005);
    assert_near(number_of(site, "outage.min_h"), 6, 1e-9);
    assert_near(number_of(site_with(site, "outage.duration=6h"), "outage.survival"), 1, 0);
    assert_near(number_of(site_with(site, "outage.duration=6.01h"), "outage.survival"), 0, 0);
    site = site_with(site, "workload.critical=20%");
    assert_near(number_of(site, "battery.required_kwh"), 2368.42 / 5, 0.005);
    site = site_with(site, "outage.shed_after=2h");
    assert_near(number_of(site, "battery.required_kwh"), 1105.26, 0.005);
    assert_near(number_of(site, "battery.backup_h"), 6, 1e-9);
    assert_near(number_of(site, "outage.min_h"), 6, 1e-9);
    assert_near(number_of(site_with(site, "outage.shed_after=25min"), "outage.median_h"), 6, 1e-9);
}

TEST(the_battery_is_at_the_end_of_its_life)
{
    const gf_site *site =
        site_of(LOAD("300 kW") "battery: {backup: 2 h, margin: 15%, end_of_life_capacity: 70%}");

    assert_near(number_of(site, "outage.min_h"), 2.3, 1e-9);
    assert_string_equal(word_of(site, "outage.limited_by"), "battery");
}

TEST(the_reserve_is_not_spent_every_night)
{
    const gf_site *site = sunny(
        "battery: {backup: 2 h, capacity: 2 MWh, power: 500 kW, dispatch: follow-load, " TEXTBOOK
        "}");

    assert_near(number_of(site, "outage.min_h"), 2, 1e-9);
    /* From 08:00 the sun carries the site until 16:00 and fills the bank, whose 1,520 kWh then make
     * up 100 and 200 kW for an hour each, and 300 kW after dark. */
    assert_near(hours_of(site, "outage.hourly_lasted_h")[8], 10 + (1520.0 - 300) / 300, 1e-9);
    assert_near(number_of(site_with(site, "battery.backup=0h"), "outage.min_h"), 0, 1e-9);
    assert_near(cell_of(table_of(site, "outage.by_month"), 6, "min_h"), 2, 1e-9);
}

TEST(solar_alone_is_no_backup)
{
    assert_near(number_of(sunny(""), "outage.max_h"), 0, 0);
    assert_near(number_of(sunny("battery: {backup: 0 h}"), "outage.max_h"), 0, 0);
    assert_near(number_of(sunny("outage: {duration: 1 h}"), "outage.survival"), 0, 0);
    assert_true(finds(sunny("outage: {duration: 1 h}"), "outage-duration"));
}

/* REopt.jl's tests give 0.7214, with a chance of 1% in each hour in place of 1 - exp(-0.01). */
TEST(one_generator_and_four_hours_of_battery)
{
    const gf_site *site = site_of(
        LOAD("100 kW") "battery: {backup: 4 h, capacity: 400 kWh, power: 100 kW, " IDEAL "}\n"
                       "generator: {unit_power: 100 kW, count: 1, tank: 10000 L, availability: "
                       "98%, start_failure: 10%, time_to_failure: 100 h}\n"
                       "outage: {duration: 24 h}");
    const gf_table *curve = table_of(site, "outage.by_duration");

    assert_near(number_of(site, "outage.survival"), 0.7214, 0.001);
    assert_near(number_of(site, "outage.survival"), 0.98 * 0.9 * exp(-0.2), 1e-9);
    assert_near(cell_of(curve, 5, "duration_h"), 4, 0);
    assert_near(cell_of(curve, 5, "survival"), 1, 1e-9);
    assert_near(cell_of(curve, 6, "survival"), 0.98 * 0.9 * exp(-0.02), 1e-9);
}

TEST(fuel_runs_out)
{
    const gf_site *site = site_of(
        LOAD("100 kW") "generator: {unit_power: 60 kW, count: 3, tank: 1010 L, " DIESEL "}");

    assert_near(number_of(site, "outage.min_h"), 40.4, 1e-9);
    assert_string_equal(word_of(site, "outage.limited_by"), "fuel");
    assert_near(number_of(site_with(site, "generator.idle_fuel=2.5L/h"), "outage.min_h"),
                1010.0 / 30, 1e-9);
    assert_near(number_of(site_with(site, "generator.min_load=100%"), "outage.min_h"), 1010.0 / 30,
                1e-9);
    assert_near(number_of(site_with(site, "battery.backup=2h"), "outage.min_h"), 42.6, 1e-9);
    assert_near(number_of(site_with(site, "generator.tank=0L"), "outage.min_h"), 0, 0);
    site = site_with(site, "outage.duration=48h");
    assert_near(number_of(site, "outage.survival"), 0, 1e-9);
    assert_remedies_clear(site, "outage-duration");
}

TEST(a_backup_that_lasts_no_time_is_said_to_fail_at_once)
{
    const gf_site *site =
        site_of(LOAD("100 kW") "generator: {unit_power: 100 kW, count: 1, tank: 0.000001 L, " DIESEL
                               "}\noutage: {duration: 1 h}");

    assert_contains(gf_result_finding_message(result_of(site, "outage"), 0),
                    "from the worst it fails at once, for lack of fuel");
}

TEST(the_fuel_to_store_allows_for_sun_and_shedding)
{
    const gf_site *site =
        sunny("generator: {unit_power: 300 kW, count: 1, tank: 100 L, " DIESEL "}\n"
              "workload: {critical: 50%}\noutage: {duration: 12 h, shed_after: 1.5 h}");

    /* The worst start is 18:00: 450 kWh, and then 150 kW until dawn, are 2,025 kWh or 506.25 L. */
    assert_contains(gf_result_finding_remedy(result_of(site, "outage"), 0), "store 507 L");
    assert_remedies_clear(site, "outage-duration");
}

TEST(each_kind_has_its_own_tank)
{
    const gf_site *site = site_of(
        LOAD("100 kW") "generator:\n"
                       "  - {name: a, unit_power: 80 kW, count: 1, tank: 125 L, " DIESEL "}\n"
                       "  - {name: b, unit_power: 80 kW, count: 1, tank: 1000 L, " DIESEL "}\n");

    assert_near(number_of(site, "outage.min_h"), 10, 1e-9);
    assert_near(number_of(site_with(site, "generator.b.unit_power=120kW"), "outage.min_h"), 45,
                1e-9);
}

TEST(without_a_tank_counting_stops_at_a_year)
{
    const gf_site *site = site_of(LOAD("1 MW") "generator: {fuel: gas}");

    assert_near(number_of(site, "outage.min_h"), GF_HOURS, 0);
    assert_string_equal(word_of(site, "outage.limited_by"), "nothing");
    assert_remedies_clear(
        site_with(site_with(site, "generator.tank=50MMBtu"), "outage.duration=1d"),
        "outage-duration");
}

TEST(a_small_generator_leans_on_the_battery)
{
    const gf_site *site =
        site_of(LOAD("100 kW") "generator: {unit_power: 75 kW, count: 1, " DIESEL "}");

    assert_string_equal(word_of(site, "outage.limited_by"), "power");
    assert_near(number_of(site_with(site, "battery.backup=2h"), "outage.min_h"), 220.0 / 25, 1e-9);
}

TEST(a_bank_that_falls_short_of_the_duration)
{
    const gf_site *site =
        site_of("compute: {system: dgx-h100, nodes: 8}\nworkload: {utilization: 100%}\n"
                "battery: {backup: 2 h, margin: 0%}\noutage: {duration: 5 h}");

    assert_remedies_clear(site, "outage-duration");
    assert_true(passes(site));
}

/* Ten nodes of 8 x 700 W and nothing else draw 56 kW busy and 8 kW idle, from 112 kWh. */
static const gf_site *bare_gpus(const char *yaml)
{
    return site_of(
        text_of("compute: {nodes: 10, gpu_power: 700 W, gpu_idle_power: 100 W, host_power: 0 W}\n"
                "power: {psu_efficiency: 100%%}\nnetwork: none\nstorage: none\ncooling: {pue: 1}\n"
                "battery: {backup: 2 h, capacity: 112 kWh, power: 56 kW, %s}\n%s",
                IDEAL, yaml));
}

TEST(each_step_buys_hours_and_costs_work)
{
    const gf_site *site = bare_gpus("workload: {utilization: 100%, flexible: 25%}\n"
                                    "outage: {defer_after: 0 h, cap_after: 1 h, power_cap: 500 W}");
    const gf_table *steps = table_of(site, "outage.steps");
    /* Deferring 14 of the 48 kW above idle leaves 34, and the cap takes a third of that. */
    const double capped_kw = 8 + 34 * 400.0 / 600;
    const double capped_h = 1 + (112 - 42) / capped_kw;

    assert_int_equal(gf_table_rows(steps), 3);
    assert_near(cell_of(steps, 0, "median_h"), 2, 1e-9);
    assert_near(cell_of(steps, 1, "bought_h"), 112.0 / 42 - 2, 1e-9);
    assert_near(cell_of(steps, 1, "lost_gpu_hours"), 80 * 14.0 / 48 * 112 / 42, 1e-9);
    assert_near(cell_of(steps, 2, "mean_load_kw"), capped_kw, 1e-9);
    assert_near(number_of(site, "outage.min_h"), capped_h, 1e-9);
    /* An H100 gives 800 of its 989 TFLOPS at 500 W. */
    assert_close(cell_of(steps, 2, "lost_gpu_hours"),
                 80 * 34.0 / 48 * (1 - 800.0 / 989) * (capped_h - 1), 1e-3);
}

TEST(a_step_that_is_not_planned_is_only_an_option)
{
    const gf_site *site = bare_gpus("workload: {utilization: 100%}");

    assert_near(number_of(site, "outage.min_h"), 2, 1e-9);
    assert_near(cell_of(table_of(site, "outage.steps"), 1, "median_h"), 2 / 0.6, 1e-9);
    assert_true(finds(site_with(site, "outage.shed_after=1h"), "unused-key"));
    assert_true(finds(site_with(site, "outage.defer_after=1h"), "unused-key"));
    assert_true(finds(site_with(site, "outage.power_cap=800W"), "unused-key"));
}

TEST(each_group_has_its_own_critical_share)
{
    const gf_site *site =
        site_of("compute:\n"
                "  - {name: serve, system: dgx-h100, nodes: 10}\n"
                "  - {name: train, system: dgx-h100, nodes: 30, workload: {critical: 10%}}\n"
                "network: none\nstorage: none\ncooling: {pue: 1}\nworkload: {utilization: 100%}\n"
                "battery: {backup: 3 h, " IDEAL "}");

    /* The bank is sized on the rating, and the nodes draw 76% of that. */
    assert_near(number_of(site, "battery.required_kwh"), 13 * 10.2 * 3, 1e-6);
    assert_near(number_of(site, "outage.min_h"), 3 / 0.76, 1e-9);
}

TEST(a_larger_bank_never_shortens_survival)
{
    static const char *const figures[] = {"outage.min_h", "outage.median_h", "outage.survival"};
    gsl_rng *rng = gsl_rng_alloc(gsl_rng_mt19937);
    unsigned long draws[8][4];

    for (size_t round = 0; round < GF_COUNT(draws); round++)
        for (size_t i = 0; i < GF_COUNT(draws[0]); i++)
            draws[round][i] = gsl_rng_uniform_int(rng, 1000);
    gsl_rng_free(rng);
    for (size_t round = 0; round < GF_COUNT(draws); round++) {
        const unsigned long *draw = draws[round];
        const gf_site *site = site_of(text_of(
            "it: {power: 300 kW}\nsolar: {capacity: %lu kW}\noutage: {duration: 5 h}\n"
            "battery: {backup: 1 h, capacity: %lu kWh, power: 600 kW, dispatch: follow-load}\n%s",
            100 + 2 * draw[0], 100 + 3 * draw[1],
            round % 2 ? text_of("generator: {unit_power: 150 kW, count: 2, tank: %lu L}", draw[2])
                      : ""));
        const gf_site *larger =
            site_with(site, text_of("battery.capacity=%lukWh", 110 + 3 * draw[1] + draw[3]));

        for (size_t i = 0; i < GF_COUNT(figures); i++)
            assert_true(number_of(larger, figures[i]) >= number_of(site, figures[i]) - 1e-9);
    }
}

TEST(too_many_generators_to_follow)
{
    const gf_site *site = site_of(
        LOAD("1 MW") "generator: {unit_power: 2 W, count: 1000000}\noutage: {duration: 7 days}");

    assert_false(has_figure(site, "outage.survival"));
    assert_true(finds(site, "outage-detail"));
    assert_false(has_figure(site_with(site_with(site, "generator.count=null"), "it.power=1e8kW"),
                            "outage.survival"));
    assert_near(number_of(site, "outage.min_h"), GF_HOURS, 0);
}

TEST(the_tool_shows_the_curve)
{
    const command_result shown = run("gpufarm-outage --set it.power=1MW --set battery.backup=2h");

    assert_int_equal(shown.status, 0);
    assert_contains(shown.out, "Survival curve");
}
