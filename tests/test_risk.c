/* Risk, against distributions whose percentiles are known. */
#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <stdlib.h>

#include "model/weather/anomaly.h"
#include "support.h"

/* Each cent a kWh is $87,600 a year. */
static const char megawatt[] = "it: {power: 1 MW}\ncooling: {pue: 1}\ngrid: {price: $0.06/kWh}\n";
static const char price[] = "uncertain:\n  grid.price: {low: $0.04/kWh, high: $0.08/kWh}\n";

static command_result risk(const char *yaml, const char *options)
{
    write_file("site.yaml", yaml);
    return run(text_of("gpufarm-risk site.yaml --draws 200 --weather-years 12 %s", options));
}

static double got(const char *yaml, const char *options, const char *figure)
{
    const command_result done = risk(yaml, text_of("%s --get risk.%s", options, figure));

    assert_int_equal(done.status, 0);
    return strtod(done.out, NULL);
}

TEST(a_uniform_price_gives_known_percentiles)
{
    const char *yaml = text_of("%s%s", megawatt, price);

    assert_close(got(yaml, "--draws 1000", "bill.total.pct10"), 385440, 0.002);
    assert_close(got(yaml, "", "bill.total.pct50"), 525600, 0.01);
    assert_close(got(yaml, "", "bill.total.pct90"), 665760, 0.01);
}

TEST(a_triangle_and_a_whole_number_give_theirs)
{
    const char *yaml = text_of("%suncertain:\n  it.power: {low: 1 MW, likely: 2 MW, high: 5 MW}\n"
                               "  compute.nodes: {low: 1, high: 4}\n"
                               "compute: {system: dgx-h100, nodes: 2}\n",
                               megawatt);

    assert_close(got(yaml, "", "it.peak_kw.pct10"), 1000 + 1000 * sqrt(0.1 * 4), 0.01);
    assert_close(got(yaml, "", "it.peak_kw.pct90"), 5000 - 1000 * sqrt(0.1 * 4 * 3), 0.01);
    assert_close(got(yaml, "", "it.peak_kw.mean"), 8000.0 / 3, 0.001);
    assert_close(got(yaml, "", "compute.nodes.mean"), 2.5, 1e-9);
}

TEST(each_requirement_has_its_chance_and_inputs_are_independent)
{
    const char *yaml = text_of("%s%s  it.power: {low: 1 MW, high: 2 MW}\n"
                               "require: {bill.per_kwh: {max: $0.07/kWh}}\n",
                               megawatt, price);
    const char *feed = "--set grid.import_limit=1.4MW";
    const char *rows = risk(yaml, text_of("%s --table requirements --format csv", feed)).out;

    assert_contains(rows, "\nbill.per_kwh,at most $0.07/kWh,0.75,");
    assert_contains(rows, "\ngrid-limit,the rule,0.4,");
    assert_near(got(yaml, feed, "pass_chance"), 0.75 * 0.4, 0.05);
    assert_near(got(yaml, text_of("%s --set waive.requirement=Agreed", feed), "pass_chance"), 0.4,
                1e-9);
}

TEST(the_tornado_ranks_by_the_swing_between_the_tenth_and_ninetieth_percentiles)
{
    const char *yaml = text_of("%s%s  it.power: {low: 500 kW, high: 1500 kW}\n", megawatt, price);

    assert_string_equal(
        risk(yaml, "--draws 10 --figure bill.total --table tornado --format csv").out,
        "input,low,high,figure,at_low,at_high,swing\n"
        "it.power,600 kW,1.4 MW,bill.total,315360,735840,420480\n"
        "grid.price,$0.044/kWh,$0.076/kWh,bill.total,385440,665760,280320\n"
        "weather,1 year in 10,1 year in 10,bill.total,525600,525600,0\n");
}

TEST(the_seed_alone_decides_the_output)
{
    const char *yaml = text_of("%ssolar: {}\nbattery: {}\n%s", megawatt, price);
    const char *options = "--draws 30 --weather-years 5 --format json";
    const char *first = risk(yaml, text_of("%s --jobs 1", options)).out;

    assert_contains(first, "\"risk.tornado\"");
    assert_string_equal(risk(yaml, text_of("%s --jobs 4", options)).out, first);
    assert_true(got(yaml, "--draws 3", "solar.annual_kwh.mean") !=
                got(yaml, "--draws 3 --seed 1", "solar.annual_kwh.mean"));
}

TEST(the_supply_is_sized_once_unless_it_is_to_be_resized)
{
    const char *yaml = text_of("%ssolar: {share: 50%%}\nbattery: {}\n", megawatt);
    const gf_site *site = site_of(yaml);

    assert_close(got(yaml, "--draws 12", "solar.capacity_kw.pct90"),
                 number_of(site, "solar.capacity_kw"), 1e-9);
    assert_close(got(yaml, "--draws 2", "battery.reserve_kwh.pct50"),
                 number_of(site, "battery.reserve_kwh"), 1e-9);
    assert_between(got(yaml, "--draws 12", "solar.share.pct10"), 0.45, 0.499);
    assert_close(got(yaml, "--draws 4 --resize", "solar.share.pct10"), 0.5, 1e-9);
}

TEST(a_synthetic_year_changes_the_weather_but_not_the_design_day)
{
    const gf_site *typical = site_of("it: {power: 1 MW}\nlocation: {climate: phoenix}\n"
                                     "solar: {capacity: 1 MW}\nwind: {capacity: 1 MW}\n");
    const gf_site *other = site_with(typical, "location.synthetic_year=7");
    const gf_site *steady = site_with(
        other, "location.variability={temperature: 0 K, irradiation: 0%, wind_speed: 0%}");

    assert_true(number_of(other, "wind.annual_kwh") != number_of(typical, "wind.annual_kwh"));
    assert_true(number_of(other, "cooling.pue") != number_of(typical, "cooling.pue"));
    assert_near(number_of(other, "cooling.design_drybulb_c"),
                number_of(typical, "cooling.design_drybulb_c"), 0);
    assert_close(number_of(steady, "solar.annual_kwh"), number_of(typical, "solar.annual_kwh"),
                 0.01);
    assert_near(number_of(steady, "weather.mean_drybulb_c"),
                number_of(typical, "weather.mean_drybulb_c"), 0.05);
    assert_true(hours_of(steady, "weather.hourly_drybulb_c")[4000] !=
                hours_of(typical, "weather.hourly_drybulb_c")[4000]);
}

TEST(the_years_means_have_the_stated_spread)
{
    enum {
        YEARS = 4000
    };
    double means[YEARS];

    for (unsigned year = 0; year < YEARS; year++) {
        double months[GF_MONTHS];

        gf_monthly_anomalies(GF_WINDY_MONTHS, year + 1, 0.06, months);
        means[year] = gsl_stats_mean(months, 1, GF_MONTHS);
    }
    assert_near(gsl_stats_mean(means, 1, YEARS), 0, 0.003);
    assert_close(gsl_stats_sd(means, 1, YEARS), 0.06, 0.04);
}

TEST(draws_that_cannot_be_computed_fail_and_are_told)
{
    const char *yaml = text_of("%ssolar: {capacity: 1 MW, price: $1000/kW}\nuncertain:\n"
                               "  solar.inverter_price: {low: $0/kW, high: $2000/kW}\n",
                               megawatt);
    const command_result done = risk(yaml, "--draws 20 --weather-years 0 --get risk.pass_chance");

    assert_string_equal(done.out, "0.5\n");
    assert_contains(done.err, "10 of 20 draws cannot be computed");
    assert_contains(done.err, "more than solar.price");
}

static const char *refusal_with(const char *input)
{
    return refusal_of(text_of("%suncertain:\n  %s\n", megawatt, input));
}

TEST(a_mistake_under_uncertain_is_refused_by_every_tool)
{
    assert_contains(refusal_with("grid.prise: {low: 1, high: 2}"), "did you mean price?");
    assert_contains(refusal_with("it.power: {low: 2 MW, high: 1 MW}"), "low is above high");
    assert_contains(refusal_with("it.power: {low: 1 MW}"), "this key is missing");
    assert_contains(refusal_with("it.power: {low: 1 MW, likely: 3 MW, high: 2 MW}"),
                    "likely is not");
    assert_contains(refusal_with("cooling.pue: {low: 0.5, high: 2}"), "out of range");
    assert_contains(refusal_with("cooling.type: {low: air, high: air}"), "only a number");
    assert_contains(refusal_with("solar.losses: {low: 9%, high: 15%}"), "has no `solar`");
    assert_contains(risk(text_of("%suncertain: {}\n", megawatt), "--weather-years 0").err,
                    "nothing is uncertain");
    assert_contains(risk(megawatt, "--get bill.total").err, "risk.FIGURE.pct10");
    assert_contains(risk(megawatt, "--figure cooling.type").err, "is a word");
}

TEST(a_design_that_survives_no_outage_passes_only_with_a_warning)
{
    const char *yaml = text_of("%s%soutage: {duration: 4 h}\n", megawatt, price);

    assert_near(got(yaml, "--draws 20", "pass_chance"), 1, 0);
    assert_near(got(yaml, "--draws 20", "no_warning_chance"), 0, 0);
    assert_contains(risk(yaml, "--draws 20 --format markdown").out,
                    "100% of the draws warn of outage-duration");
    assert_contains(risk(yaml, "--draws 20 --table requirements --format csv").out,
                    "outage-duration,no warning,0,");
    assert_near(got(text_of("%s%s", megawatt, price), "--draws 20", "no_warning_chance"), 1, 0);
}
