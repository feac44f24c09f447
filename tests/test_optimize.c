/* The least-cost supply, against optima worked by hand and by a linear programme. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/calendar.h"
#include "core/text.h"
#include "support/support.h"

/* Columns for a kW of nameplate: `square` is 1 from 6:00 to 18:00, and `steady` a half throughout.
 * `pv` and `wind` vary from day to day. */
static void write_output(void)
{
    gf_text text = {0};

    gf_text_add(&text, "square,steady,pv,wind\n");
    for (int hour = 0; hour < GF_HOURS; hour++) {
        const int clock = hour % 24;
        const int day = hour / 24;

        gf_text_format(&text, "%d,0.5,%.5f,%.5f\n", clock >= 6 && clock < 18,
                       gf_max(sin(M_PI * (clock - 6) / 12), 0) * (0.6 + 0.3 * sin(0.9 * day)),
                       gf_clamp(0.35 + 0.3 * sin(hour / 17.0) + 0.2 * sin(hour / 61.0), 0, 1));
    }
    write_file("output.csv", gf_text_get(&text));
    gf_text_free(&text);
}

/* A year of each kW or kWh costs $110 for solar, $170 for wind, $35 and $25 for the battery, and
 * $60 for a generator, whose kWh costs $0.30. */
#define LOAD "it: {power: 1 MW}\ncooling: {pue: 1}\nfinance: {discount_rate: 0%}\n"
#define SOURCE(name, column, price)                                                                \
    name ": {profile: {file: output.csv, column: " column "}, price: " price                       \
         ", upkeep: $0/kW-year, life: 20 years}\n"
#define SOLAR(column) SOURCE("solar", column, "$2200/kW")
#define WIND(column) SOURCE("wind", column, "$3400/kW")
#define BATTERY                                                                                    \
    "battery: {price: $350/kWh, power_price: $250/kW, upkeep: $0/kWh-year, life: 10 years,\n"      \
    "  depth_of_discharge: 80%, one_way_efficiency: 95%, end_of_life_capacity: 100%, margin: "     \
    "0%}\n"
#define GENERATOR                                                                                  \
    "generator: {role: prime, price: $1200/kW, upkeep: $0/kW-year, life: 20 years, derating: "     \
    "0%,\n"                                                                                        \
    "  fuel_use: 0.25 L/kWh, fuel_price: $1.20/L}\n"
#define GRID "grid: {price: $0.10/kWh}\n"
#define SHARE(share) "require: {energy.renewable_fraction: {min: " share "}}\n"

/* A night of 12 MWh from the bank, and the array that carries the day and refills it. */
#define NIGHT_BANK_KWH (12000 / 0.95 / 0.8)
#define NIGHT_CHARGE_KW (1000 / 0.95 / 0.95)
#define NIGHT_COST (35 * NIGHT_BANK_KWH + (110 + 25) * NIGHT_CHARGE_KW)
#define DAY_COST (110 * 1000.0)
#define NIGHT_BILL (0.10 * 4380000)

static const gf_site *site_from(const char *yaml)
{
    write_output();
    return site_of(yaml);
}

/* The site file that the optimum gives, read again, so that every figure is the plain plan's. */
typedef struct found {
    const gf_site *site;
    const char *status, *limited_by;
    double bound;
} found;

static found optimum_of(const gf_site *site)
{
    gf_optimum *optimum = NULL;
    gf_study *study = NULL;
    gf_result *result = NULL;
    gf_document *file = NULL;
    const char *words[2] = {NULL};
    double cost = 0;
    found f = {.bound = -INFINITY};

    assert_int_equal(gf_optimum_find(site, &optimum, NULL), GF_OK);
    assert_int_equal(gf_study_new("optimize", &study, NULL), GF_OK);
    assert_int_equal(gf_optimum_run(optimum, study, &result, NULL), GF_OK);
    assert_int_equal(gf_optimum_overlay(optimum, "best.yaml", &file, NULL), GF_OK);
    assert_int_equal(gf_result_word(result, "optimize.status", &words[0]), GF_OK);
    assert_int_equal(gf_result_word(result, "optimize.limited_by", &words[1]), GF_OK);
    assert_int_equal(gf_result_number(result, "cost.supply_per_year", &cost), GF_OK);
    (void)gf_result_number(result, "optimize.lower_bound_per_year", &f.bound);
    f.status = text_of("%s", words[0]);
    f.limited_by = text_of("%s", words[1]);
    f.site = site_of(gf_document_text(file));
    gf_document_free(file);
    gf_result_free(result);
    gf_study_free(study);
    gf_optimum_free(optimum);
    assert_near(number_of(f.site, "cost.supply_per_year"), cost, 0);
    assert_true(passes(f.site));
    return f;
}

static found assert_optimum(const gf_site *site, double cost)
{
    const found f = optimum_of(site);

    assert_between(number_of(f.site, "cost.supply_per_year"), cost * (1 - 1e-6), cost * (1 + 2e-4));
    assert_between(f.bound, cost * (1 - 5e-4), cost * (1 + 1e-6));
    assert_string_equal(f.status, "proven");
    return f;
}

TEST(solar_covers_the_day_and_a_bank_that_does_not_pay_is_left_out)
{
    const found f =
        assert_optimum(site_from(LOAD SOLAR("square") BATTERY GRID), DAY_COST + NIGHT_BILL);

    assert_close(number_of(f.site, "solar.capacity_kw"), 1000, 1e-3);
    assert_near(number_of(f.site, "battery.capacity_kwh"), 0, 0);
    assert_string_equal(f.limited_by, "none");
}

TEST(a_share_of_75_percent_stores_half_of_each_night)
{
    const double cost = DAY_COST + (NIGHT_COST + NIGHT_BILL) / 2;
    const gf_site *site = site_from(LOAD SOLAR("square") BATTERY GRID);
    const found f =
        assert_optimum(site_with(site, "require.energy.renewable_fraction.min=75%"), cost);

    assert_close(number_of(f.site, "battery.capacity_kwh"), NIGHT_BANK_KWH / 2, 1e-3);
    assert_string_equal(f.limited_by, "energy.renewable_fraction");
    /* A quarter of the year's 8,760 MWh at 500 g/kWh is the same limit. */
    assert_optimum(site_with(site_with(site, "grid.carbon=500 g/kWh"),
                             "require.carbon.tonnes_per_year.max=1095"),
                   cost);
}

TEST(off_the_grid_the_bank_carries_the_night)
{
    const found f = assert_optimum(site_from(LOAD SOLAR("square") BATTERY GENERATOR "grid: none\n"),
                                   DAY_COST + NIGHT_COST);

    assert_false(has_figure(f.site, "generator.capacity_kw"));
    assert_near(number_of(f.site, "energy.unserved_kwh"), 0, 0);
}

/* Of the eight units into which an open rating may be split, seven carry the load. */
TEST(a_generator_is_sized_to_the_night_in_whole_units_and_with_its_spares)
{
    const gf_site *site = site_from(LOAD SOLAR("square") GENERATOR "grid: none\n");
    const gf_site *units = site_with(site, "generator.unit_power=400 kW");
    const double cost = DAY_COST + 3 * NIGHT_BILL;

    assert_optimum(site_with(site, "power.redundancy=N"), cost + 60 * 1000);
    assert_optimum(site_with(units, "power.redundancy=N"), cost + 60 * 1200);
    assert_string_equal(assert_optimum(units, cost + 60 * 1600).limited_by, "power.redundancy");
    assert_optimum(site_with(units, "power.redundancy=2N"), cost + 60 * 2400);
    assert_optimum(site_with(site, "generator.count=3"), cost + 60 * 1500);
    assert_optimum(site, cost + 60 * 8000.0 / 7);
}

/* Undiscounted, three years that rise by 10 % average 3.31 / 3 of the first. A kW of solar costs
 * $110 a year and saves 4,380 kWh: $105 at the first year's price, and $116 at the levelised one.
 */
TEST(escalation_is_levelised_and_can_make_solar_pay)
{
    const gf_site *level =
        site_with(site_from(LOAD SOLAR("square") "grid: {price: $0.024/kWh}\n"), "finance.years=3");
    const gf_site *rising = site_with(level, "finance.escalation=10%");
    const double night = 0.024 * 4380000;
    const found f = optimum_of(rising);

    assert_near(number_of(optimum_of(level).site, "cost.levelised_supply_per_year"), 2 * night,
                1e-6);
    assert_close(number_of(f.site, "cost.supply_per_year"), DAY_COST + night, 2e-4);
    assert_close(number_of(f.site, "cost.levelised_supply_per_year"), DAY_COST + night * 3.31 / 3,
                 2e-4);
    assert_close(f.bound, DAY_COST + night * 3.31 / 3, 5e-4);
    assert_string_equal(f.status, "proven");
}

/* Two turbines leave 250 kW to buy, and three spill 125 kW. */
TEST(whole_turbines_round_to_the_cheaper_side)
{
    const gf_site *site =
        site_with(site_from(LOAD WIND("steady") GRID), "wind.turbine_size=750 kW");

    assert_optimum(site, 170 * 2250);
    assert_optimum(site_with(site, "grid.price=$0.05/kWh"), 170 * 1500 + 0.05 * 250 * 8760);
}

TEST(stated_limits_and_sizes_are_kept)
{
    const gf_site *site = site_from(LOAD SOLAR("square") BATTERY GRID);
    const double capped = 110 * 400 + 0.1 * 600 * 4380 + NIGHT_BILL;

    assert_string_equal(
        assert_optimum(site_with(site, "solar.max_capacity=400 kW"), capped).limited_by,
        "solar.max_capacity");
    assert_optimum(site_with(site, "solar.capacity=400 kW"), capped);
    assert_optimum(site_with(site, "require.solar.capacity_kw.max=400 kW"), capped);
    assert_optimum(site_with(site, "solar.share=100%"), 2 * DAY_COST + NIGHT_BILL);
    assert_optimum(site_with(site, "battery.backup=2 h"),
                   DAY_COST + NIGHT_BILL + 35 * NIGHT_BANK_KWH / 6 + 25 * 1000);
}

TEST(a_budget_stops_the_array)
{
    const gf_site *site = site_from(LOAD SOLAR("square") GRID);
    const double rest = number_of(site_with(site, "solar.capacity=0 kW"), "cost.capex");
    const found f =
        optimum_of(site_with(site, text_of("require.cost.capex.max=$%.0f", rest + 2200 * 400)));

    assert_between(number_of(f.site, "solar.capacity_kw"), 398, 400);
    assert_string_equal(f.limited_by, "cost.capex");
}

/* A kW earns $219 a year in exports, against its $110. */
TEST(exports_grow_the_array_up_to_their_limit)
{
    assert_optimum(
        site_from(LOAD SOLAR("square") "grid: {price: $0.10/kWh, export_price: $0.05/kWh, "
                                       "export_limit: 500 kW}\n"),
        110 * 1500 - 219 * 500 + NIGHT_BILL);
    assert_optimum(site_of(LOAD SOLAR("square") "grid: {price: $0.10/kWh, net_metering: true}\n"),
                   2 * DAY_COST);
}

/* The five dear hours are met from the bank, which is filled at night. Under a demand charge as
 * well, $36 a month for each kW pays for the bank that takes the whole night off the grid. */
TEST(a_bank_answers_dear_hours_and_demand_charges)
{
    const double bill = 365 * (0.06 * (8000 + 5000 / 0.95 / 0.95) + 0.10 * 11000);

    assert_optimum(
        site_from(LOAD BATTERY
                  "grid: {price: $0.10/kWh, periods: [\n"
                  "  {hours: 16-21, price: $0.25/kWh}, {hours: 22-6, price: $0.06/kWh}]}\n"),
        bill + 35 * NIGHT_BANK_KWH * 5 / 12 + 25 * 1000);
    assert_optimum(site_of(LOAD SOLAR("square") BATTERY
                           "grid: {price: $0.10/kWh, demand_charge: $36/kW-month}\n"),
                   DAY_COST + NIGHT_COST);
}

/* HiGHS's optimum, from the case flat-90 of tests/bench/optimize_vs_highs.py on these columns. */
TEST(varying_weather_meets_the_linear_programme)
{
    assert_optimum(site_from(LOAD SOLAR("pv") WIND("wind") BATTERY GRID SHARE("90%")), 1078384);
}

TEST(a_share_under_least_cost_dispatch_is_met_and_proven)
{
    const found f = optimum_of(site_from(LOAD SOLAR("pv") WIND("wind") BATTERY SHARE(
        "90%") "grid: {price: $0.10/kWh, periods: [{hours: 16-21, price: $0.25/kWh}]}\n"));

    assert_between(number_of(f.site, "energy.renewable_fraction"), 0.9, 0.901);
    assert_close(f.bound, number_of(f.site, "cost.supply_per_year"), 2e-3);
}

TEST(with_ageing_no_nearby_design_is_cheaper)
{
    static const char *const sizes[][2] = {{"solar.capacity", "solar.capacity_kw"},
                                           {"wind.capacity", "wind.capacity_kw"},
                                           {"battery.capacity", "battery.capacity_kwh"}};
    const found f =
        optimum_of(site_from(LOAD SOLAR("pv") WIND("wind") "battery: {chemistry: nmc}\n"
                                                           "grid: {price: $0.80/kWh}\n"));
    const double cost = number_of(f.site, "cost.supply_per_year");

    assert_string_equal(f.status, "polished");
    for (size_t i = 0; i < 2 * GF_COUNT(sizes); i++) {
        const double size = number_of(f.site, sizes[i / 2][1]) * (i % 2 ? 1.05 : 0.95);
        const char *setting = text_of("%s=%.3f kW%s", sizes[i / 2][0], size, i / 2 == 2 ? "h" : "");

        assert_true(number_of(site_with(f.site, setting), "cost.supply_per_year") > cost);
    }
}

TEST(a_limit_on_outages_chooses_the_reserve)
{
    const found f =
        optimum_of(site_from(LOAD BATTERY GRID "require: {outage.min_h: {min: 3 h}}\n"));

    assert_close(number_of(f.site, "battery.capacity_kwh"), NIGHT_BANK_KWH / 4, 5e-3);
}

/* Nine in ten units work, and none fails later. */
#define ODDS(limit) "outage: {duration: 24 h}\nrequire: {outage.survival: {min: " limit "}}\n"
#define FALLIBLE(rest)                                                                             \
    "generator: {role: prime, price: $1200/kW, upkeep: $0/kW-year, life: 20 years, derating: "     \
    "0%,\n"                                                                                        \
    "  availability: 90%, start_failure: 0%, time_to_failure: 1e12 h" rest "}\n"

/* By the binomial distribution, at least 2 of 4 units work with a chance of 99.63 %, and 2 of 3
 * with 97.2 %. Of up to eight, 5 of 8 (99.50 %) is the leanest to reach 99 %: 3 of 5 takes more,
 * and 4 of 6 (98.4 %), 5 of 7 (97.4 %) and 6 of 8 (96.2 %) fall short. */
TEST(a_limit_on_survival_takes_the_fewest_engines_and_no_bank)
{
    const gf_site *site = site_from(LOAD BATTERY GRID FALLIBLE("") ODDS("99%"));
    const found whole = optimum_of(site_with(site, "generator.unit_power=500 kW"));
    const found open = optimum_of(site);

    assert_near(number_of(whole.site, "generator.count"), 4, 0);
    assert_near(number_of(whole.site, "battery.capacity_kwh"), 0, 0);
    assert_string_equal(whole.limited_by, "outage.survival");
    assert_near(number_of(open.site, "generator.count"), 8, 0);
    assert_close(number_of(open.site, "cost.supply_per_year"), 2 * NIGHT_BILL + 60 * 1600, 2e-4);
}

/* Two engines of 1 MW reach 99 % for $120,000. An hour's bank costs $71,000, and cannot fail. */
TEST(a_short_outage_is_met_by_a_bank_instead)
{
    const found f = optimum_of(
        site_with(site_from(LOAD BATTERY GRID FALLIBLE(", unit_power: 1 MW") ODDS("98%")),
                  "outage.duration=1 h"));

    assert_false(has_figure(f.site, "generator.count"));
    assert_close(number_of(f.site, "cost.supply_per_year"),
                 2 * NIGHT_BILL + 35 * NIGHT_BANK_KWH / 12 + 25 * 1000, 2e-4);
}

/* Only an array of a little over 2.5 MW reaches the share, and the bank beside it does not pay. */
TEST(a_share_that_binds_is_met_and_not_missed_by_rounding)
{
    const found f = optimum_of(site_of(
        "location: {climate: phoenix}\nit: {power: 1 MW}\ncooling: {pue: 1.2}\n"
        "solar: {price: $700/kW}\nbattery: {chemistry: lead-acid, price: $100/kWh}\n"
        "grid: {price: $0.12/kWh, periods: [{hours: 16-21, price: $0.3/kWh}]}\n" SHARE("35%")));

    assert_between(number_of(f.site, "energy.renewable_fraction"), 0.35 - 1e-9, 0.352);
    assert_true(finds(f.site, "faded-requirement"));
}

static command_result run_on(const char *yaml, const char *options)
{
    write_output();
    write_file("site.yaml", yaml);
    return run(text_of("gpufarm-optimize site.yaml %s", options));
}

TEST(without_a_solution_it_says_how_near_it_gets)
{
    command_result result =
        run_on(LOAD SOLAR("square") GRID SHARE("60%"), "--set solar.max_capacity=400kW");

    assert_int_equal(result.status, 1);
    assert_string_equal(result.out, "");
    assert_contains(result.err, "site.yaml:6:44: error: energy.renewable_fraction");
    assert_contains(result.err, "gives 20%");
    assert_contains(result.err, "solar.max_capacity");
    result = run_on(LOAD SOLAR("square") "grid: none\n", "");
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "4.38 GWh");
    result = run_on(LOAD SOLAR("square") GRID, "--set 'grid.export_price=$0.05/kWh'");
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "no least cost");
    assert_int_equal(run_on(LOAD GRID, "").status, 2);
}

/* The engine does not pay, and 1 MW of it costs $60,000 a year. */
TEST(the_summary_prices_an_outage_that_the_optimum_does_not_last)
{
    static const char site[] = LOAD GENERATOR GRID "outage: {duration: 24 h}\n";

    assert_contains(run_on(site, "").out, "lasts 0 h of 24 h at worst; meeting it adds");
    assert_close(strtod(run_on(site, "--get optimize.outage_cost_per_year").out, NULL), 60000,
                 2e-3);
    assert_null(strstr(run_on(site, "--set 'require.outage.min_h.min=24 h'").out, "meeting it"));
    assert_contains(run_on(LOAD SOLAR("square") GRID "outage: {duration: 24 h}\n", "").out,
                    "no open size meets it");
}

/* Half of each day's load, less 2 % a year: 0.5 x 0.98 ^ 9 is 41.7 %. */
TEST(a_limit_that_fading_breaks_is_a_warning)
{
    const gf_site *site = site_from(LOAD SOLAR("square") GRID SHARE("45%"));

    site = site_with(site_with(site_with(site, "solar.capacity=1 MW"), "solar.degradation=2%"),
                     "finance.years=10");
    const gf_result *result = result_of(site, "size");

    assert_true(passes(site));
    assert_int_equal(gf_result_finding_count(result), 2);
    assert_contains(gf_result_finding_message(result, 0), "falls to 41.7% in year 10");
    assert_contains(gf_result_finding_message(result, 1), "solar.profile is read");
    assert_false(finds(site_with(site, "finance.years=6"), "faded-requirement"));
    assert_true(finds(site_with(site, "finance.years=7"), "faded-requirement"));
    assert_false(finds(site_with(site, "solar.capacity=800 kW"), "faded-requirement"));
    assert_false(finds(site_with(site, "buildout=[{year: 5, set: {solar.capacity: 1.2 MW}}]"),
                       "faded-requirement"));
}

/* The bank stores half of each night when new, and a fifth less at the end of its life. */
TEST(a_fading_bank_breaks_a_limit_on_imports)
{
    const gf_site *site = site_from(LOAD SOLAR("square") BATTERY GRID
                                    "require: {energy.import_kwh: {max: 2300 MWh}}\n");

    site = site_with(site_with(site, "solar.capacity=3 MW"),
                     text_of("battery.capacity=%f kWh", NIGHT_BANK_KWH / 2));
    assert_false(finds(site, "faded-requirement"));
    assert_true(finds(site_with(site, "battery.end_of_life_capacity=80%"), "faded-requirement"));
}

TEST(a_written_file_gives_the_same_figures_from_its_own_folder)
{
    static const char figures[] =
        "--get cost.supply_per_year --get battery.power_kw --get cost.total";

    assert_int_equal(run("mkdir -p out").status, 0);
    const command_result first = run_on(LOAD SOLAR("square") BATTERY GRID SHARE("75%"),
                                        text_of("--set wind.profile.file=output.csv --set "
                                                "wind.profile.column=wind --write out/best.yaml %s",
                                                figures));
    assert_int_equal(first.status, 0);
    assert_string_equal(run(text_of("cd out && gpufarm-size best.yaml %s", figures)).out,
                        first.out);
    assert_int_equal(run("gpufarm-check out/best.yaml").status, 0);
    assert_int_equal(run("gpufarm-optimize site.yaml --write site.yaml").status, 2);
}

TEST(the_frontier_runs_from_the_cheapest_design_to_all_renewable)
{
    static const double shares[] = {0.5, 0.6, 0.7, 0.75, 0.8, 0.9, 0.95, 0.98, 0.99, 1};
    const char *line =
        run_on(LOAD SOLAR("square") BATTERY GRID SHARE("75%"), "--table frontier --format csv").out;

    for (size_t i = 0; i < GF_COUNT(shares); i++) {
        const double stored = 2 * shares[i] - 1;
        char *rest = NULL;

        line = strchr(line, '\n') + 1;
        assert_near(strtod(line, &rest), shares[i], 1e-3);
        assert_close(strtod(rest + 1, NULL),
                     DAY_COST + stored * NIGHT_COST + (1 - stored) * NIGHT_BILL, 3e-4);
    }
    assert_string_equal(strchr(line, '\n'), "\n");
    assert_close(
        strtod(run("gpufarm-optimize site.yaml --get optimize.grid_alone_per_year").out, NULL),
        876000, 1e-9);
}
