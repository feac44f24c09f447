/* Coincident peaks and non-firm connections, on loads whose answers can be worked out by hand. */
#include <jansson.h>
#include <stdio.h>
#include <string.h>

#include "core/calendar.h"
#include "model/grid/hot_afternoons.h"
#include "support.h"

#define IDEAL "depth_of_discharge: 100%, one_way_efficiency: 100%, end_of_life_capacity: 100%"
#define PLACE "location: {climate: abilene}\ncooling: {pue: 1}\n"
#define MEGAWATT PLACE "it: {power: 1 MW}\n"
/* Nothing idle, 100 kW busy and 60 kW on average. */
#define FLEET                                                                                      \
    PLACE "compute: {nodes: 10, gpus_per_node: 8, gpu_power: 700 W, gpu_idle_power: 0 W, "         \
          "node_power: 10 kW, host_idle_share: 0%}\nworkload: {utilization: 60%}\nnetwork: "       \
          "none\nstorage: none\n"
#define PEAKS                                                                                      \
    "grid: {price: $0.05/kWh, coincident_peak: {charge: $60/kW-year, window: 4 h, times: "         \
    "[2025-06-19 16:00, 2025-07-30 16:45]}}\n"
#define CUT(firm) "grid: {price: $0.05/kWh, curtailment: {hours: 100 h, firm: " firm "}}\n"
#define ENGINE "generator: {count: 1, unit_power: 600 kW, derating: 0%, role: prime}\n"

/* `kw` from 16:00 to 17:00 on every day, and `usual_kw` otherwise. */
static void write_hours(const char *name, double usual_kw, double kw)
{
    FILE *file = fopen(write_file(name, ""), "w");

    assert_non_null(file);
    assert_true(fputs("kW\n", file) >= 0);
    for (int hour = 0; hour < GF_HOURS; hour++)
        assert_true(fprintf(file, "%.0f\n", hour % GF_HOURS_PER_DAY == 16 ? kw : usual_kw) > 0);
    assert_int_equal(fclose(file), 0);
}

static double billed_kw(const gf_site *site)
{
    return number_of(site, "bill.coincident") / 60;
}

TEST(a_site_that_does_nothing_pays_for_the_peak_hours_alone)
{
    write_hours("load.csv", 1000, 700);
    const gf_site *site = site_of(PLACE "it: {profile: load.csv}\n" PEAKS);

    assert_close(billed_kw(site), 700, 1e-9);
    assert_close(number_of(site, "bill.total"), 0.05 * 365 * 23700 + 60 * 700, 1e-9);
    assert_near(number_of(site, "bill.demand"), 0, 0);
    assert_close(
        billed_kw(site_with(
            site, "grid.coincident_peak.times=[2025-07-30 17:00-05:00, 2025-08-01 12:00]")),
        850, 1e-9);
    /* 400 kWh take 100 kW off each of the four hours. */
    assert_close(
        billed_kw(site_with(site, "battery={capacity: 400 kWh, power: 400 kW, " IDEAL "}")), 600,
        1e-4);
}

TEST(a_battery_or_an_engine_earns_what_it_gives_throughout_the_window)
{
    const gf_site *site =
        site_of(MEGAWATT PEAKS "battery: {capacity: 1 MWh, power: 500 kW, " IDEAL "}");

    assert_close(billed_kw(site), 750, 1e-4);
    assert_close(billed_kw(site_with(site, "grid.coincident_peak.window=15 min")), 500, 1e-4);
    assert_close(billed_kw(site_with(site, "battery.dispatch=follow-load")), 1000, 1e-9);
    assert_close(billed_kw(site_of(MEGAWATT PEAKS ENGINE)), 400, 1e-4);
}

TEST(a_fleet_is_billed_busy_less_the_work_that_waits)
{
    const gf_site *site = site_of(FLEET PEAKS);

    assert_close(billed_kw(site), 100, 1e-9);
    assert_close(billed_kw(site_with(site, "workload.peak_utilization=80%")), 80, 1e-9);
    assert_close(billed_kw(site_with(site, "workload.flexible=50%")), 70, 1e-6);
}

TEST(events_take_the_hottest_afternoons_one_a_day)
{
    static double drybulb_c[GF_HOURS], limit_kw[GF_HOURS];

    for (int hour = 0; hour < GF_HOURS; hour++)
        limit_kw[hour] = 9;
    drybulb_c[24 * 5 + 2] = 50; /* a night */
    drybulb_c[24 * 200 + 15] = 40;
    drybulb_c[24 * 200 + 18] = 39;
    drybulb_c[24 * 100 + 17] = 38;
    assert_true(gf_curtail((gf_curtailment){5, 4, 2}, drybulb_c, limit_kw));
    for (int hour = 0; hour < GF_HOURS; hour++) {
        const bool is_cut =
            (hour >= 24 * 200 + 14 && hour <= 24 * 200 + 17) || hour == 24 * 100 + 17;

        assert_near(limit_kw[hour], is_cut ? 2 : 9, 0);
    }
}

TEST(what_is_not_covered_is_unserved_and_lost_work)
{
    const gf_site *site = site_of(FLEET CUT("30 kW"));

    assert_close(number_of(site, "energy.unserved_kwh"), 3000, 1e-9);
    assert_close(number_of(site, "work.gpu_hours_per_year"),
                 number_of(site_with(site, "grid.curtailment=none"), "work.gpu_hours_per_year") *
                     (1 - 50.0 / 8760),
                 1e-9);
    assert_near(number_of(site, "grid.curtailments"), 25, 0);
    assert_near(number_of(site_with(site, "grid.curtailment.event=50 h"), "grid.curtailed_h"), 100,
                0);
    assert_remedies_clear(site, "grid-limit");
    assert_close(number_of(site, "power.feed_kva"), number_of(site, "power.design_kva"), 1e-9);
}

TEST(the_rated_peak_must_fit_the_firm_level_and_the_work_that_can_wait)
{
    const gf_site *site = site_of(FLEET CUT("75 kW"));

    assert_near(number_of(site, "energy.unserved_kwh"), 0, 0);
    assert_true(finds(site, "grid-limit"));
    assert_false(finds(site_with(site, "workload.flexible=50%"), "grid-limit"));
    assert_near(number_of(site_with(site_of(FLEET CUT("40 kW")), "workload.flexible=50%"),
                          "energy.unserved_kwh"),
                0, 1e-6);
    write_file("site.yaml", FLEET CUT("75 kW"));
    assert_contains(run("gpufarm-fit site.yaml --format json | tr -d ' \\n'").out, "\"nodes\":7,");
}

TEST(either_dispatch_has_the_battery_ready)
{
    const gf_site *least =
        site_of(MEGAWATT CUT("400 kW") "battery: {capacity: 3 MWh, power: 600 kW, " IDEAL "}");
    const gf_site *plain = site_with(least, "battery.dispatch=follow-load");
    const gf_site *sites[] = {least, plain};

    assert_close(number_of(plain, "battery.held_for_curtailment_kwh"), 2400, 1e-9);
    assert_false(finds(site_with(plain, "solar.capacity=4 MW"), "grid-limit"));
    for (size_t i = 0; i < GF_COUNT(sites); i++) {
        assert_false(finds(sites[i], "grid-limit"));
        assert_close(number_of(sites[i], "energy.discharge_kwh"), 60000, 1e-6);
        assert_close(
            number_of(site_with(sites[i], "battery.capacity=2 MWh"), "energy.unserved_kwh"),
            25 * 400, 1e-6);
        /* It is full but for the events and their refilling, and has 600 kWh after one. */
        const gf_site *strong = site_with(sites[i], "battery.power=1 MW");

        assert_close(number_of(strong, "outage.median_h"), 3, 1e-6);
        assert_close(number_of(strong, "outage.min_h"), 0.6, 1e-6);
    }
}

TEST(a_battery_that_just_covers_the_first_year_is_short_once_it_fades)
{
    assert_true(
        finds(site_of(MEGAWATT CUT("400 kW") "battery: {capacity: 2.4 MWh, power: 600 kW, "
                                             "depth_of_discharge: 100%, one_way_efficiency: 100%}"),
              "faded-supply"));
}

TEST(prime_generators_cover_a_curtailment_and_standby_ones_are_offered)
{
    const gf_site *site = site_of(MEGAWATT CUT("400 kW") ENGINE);

    assert_close(number_of(site, "energy.generator_kwh"), 60000, 1e-9);
    assert_false(finds(site, "grid-limit"));
    assert_remedies_clear(site_with(site, "generator.role=standby"), "grid-limit");
}

TEST(a_file_gives_the_limit_of_each_hour_and_the_feed_its_highest)
{
    write_hours("limit.csv", 1010, 0);
    const gf_site *site =
        site_of(MEGAWATT "power: {power_factor: 1}\ngrid: {import_limit_profile: limit.csv}");

    assert_close(number_of(site, "energy.unserved_kwh"), 365 * 1000, 1e-9);
    assert_close(number_of(site, "power.feed_kva"), 1010, 1e-9);
    assert_close(number_of(site_with(site, "grid.import_limit=900 kW"), "energy.unserved_kwh"),
                 365 * (1000 + 2300), 1e-9);
}

static double optimum(const char *yaml, const char *figure)
{
    write_file("site.yaml", yaml);
    const command_result found = run("gpufarm-optimize site.yaml --format json");
    const char *dot = strchr(figure, '.');
    json_t *report = json_loads(found.out, 0, NULL);
    const json_t *section = json_object_get(report, text_of("%.*s", (int)(dot - figure), figure));
    const double number = json_number_value(json_object_get(section, dot + 1));

    json_decref(report);
    assert_string_equal(found.err, "");
    return number;
}

/* Four hours of a kW cost $50 a year, against a charge of $60. */
TEST(the_optimiser_sizes_for_curtailment_and_for_the_peaks)
{
#define CHEAP                                                                                      \
    "finance: {discount_rate: 0%}\nbattery: {price: $100/kWh, power_price: $100/kW, upkeep: "      \
    "$0/kWh-year, life: 10 years, " IDEAL "}\n"
    assert_close(optimum(MEGAWATT CUT("400 kW") CHEAP, "battery.capacity_kwh"), 2400, 1e-3);
    assert_close(optimum(FLEET CUT("40 kW") CHEAP, "battery.power_kw"), 60, 1e-3);
    assert_close(optimum(MEGAWATT PEAKS CHEAP, "cost.supply_per_year"), 438000 + 50000, 1e-3);
    assert_close(optimum(MEGAWATT CUT("400 kW") "generator: {role: prime, derating: 0%}",
                         "generator.capacity_kw"),
                 600, 1e-3);
}

TEST(times_and_events_that_cannot_be_are_refused)
{
    static const char *const cases[][2] = {
        {"coincident_peak: {charge: $60/kW-year, times: [2024-08-20 17:00]}", "outside the year"},
        {"coincident_peak: {charge: $60/kW-year, times: [2025-02-30 17:00]}", "not a date"},
        {"coincident_peak: {charge: $60/kW-year, times: [2025-08-20]}", "not a date and time"},
        {"coincident_peak: {charge: $60/kW-year, times: [2025-08-20 17:00, 2025-08-20 17:30]}",
         "same hour"},
        {"curtailment: {hours: 3 h, event: 4 h}", "longer than the 3 h"},
        {"curtailment: {hours: 2000 h, event: 4 h}", "once a day"},
    };

    for (size_t i = 0; i < GF_COUNT(cases); i++)
        assert_contains(refusal_of(text_of("it: {power: 1 MW}\ngrid: {%s}", cases[i][0])),
                        cases[i][1]);
}

TEST(the_example_weighs_the_wait)
{
    const command_result diff =
        run(text_of("cd '%s' && gpufarm-diff firm.yaml non-firm.yaml | tr -s ' \\n' ' '",
                    project_path("examples/connect-now-or-wait")));

    assert_contains(diff.out, "leave out the wait for the old site");
    assert_contains(diff.out, "none is sure to come then");
    /* Neither breaks it as written, though the firm site may within the ranges. */
    assert_null(strstr(diff.out, " grid-limit"));
    assert_contains(diff.out, "Verdict passes unchanged");
}
