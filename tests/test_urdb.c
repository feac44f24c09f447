/* Each field of an OpenEI rate is billed exactly, on a flat megawatt, or refused by name. */
#include <string.h>

#include "support.h"

#define FLAT "\"energyratestructure\": [[{\"rate\": 0.1}]]"
#define MONTHLY_DEMAND "\"flatdemandstructure\": [[{\"rate\": 10}]]"

/* Each letter is a month: a digit for one period all day, or "p" for period 1 from noon on. */
static const char *schedule(const char *months)
{
    const char *text = "";

    for (int month = 0; month < 12; month++) {
        for (int hour = 0; hour < 24; hour++)
            text = text_of("%s%s%d", text,
                           hour    ? ","
                           : month ? "],["
                                   : "[[",
                           months[month] == 'p' ? hour >= 12 : months[month] - '0');
    }
    return text_of("%s]]", text);
}

static const char *schedules(const char *kind, const char *weekdays, const char *weekends)
{
    return text_of("\"%sweekdayschedule\": %s, \"%sweekendschedule\": %s", kind, schedule(weekdays),
                   kind, schedule(weekends));
}

static const char *yaml_for(const char *fields, const char *keys)
{
    write_file("rate.json", text_of("{\"items\": [{\"label\": \"a1\", %s}]}", fields));
    return text_of("it: {power: 1 MW}\ncooling: {pue: 1}\ngrid:\n  tariff.file: rate.json\n  %s\n",
                   keys);
}

static double total_of(const char *fields, const char *keys)
{
    return number_of(site_of(yaml_for(fields, keys)), "bill.total");
}

/* The rate of REopt.jl's tests; its periods have different numbers of tiers. */
TEST(a_tiered_time_of_use_rate)
{
    const gf_site *site = site_of(yaml_for(
        text_of("\"energyratestructure\": [[{\"rate\": 0}], [{\"rate\": 0.078891, \"max\": 20000, "
                "\"unit\": \"kWh\"}, {\"rate\": 0.06}], [{\"rate\": 0.061731}]], %s,"
                "\"demandratestructure\": [[{\"rate\": 0}], [{\"rate\": 24.368, \"max\": 100}, "
                "{\"rate\": 17.031}]], %s,"
                "\"fixedchargefirstmeter\": 3.298, \"fixedchargeunits\": \"$/day\"",
                schedules("energy", "222211111122", "222211111122"),
                schedules("demand", "011111111111", "111111111111")),
        ""));

    assert_near(number_of(site, "bill.energy"), 535386.38, 0.01);
    assert_near(number_of(site, "bill.demand"), 213176.40, 0.01);
    assert_near(number_of(site, "bill.total"), 749766.55, 0.01);
}

TEST(weekdays_and_weekends)
{
    const char *fields =
        text_of("\"energyratestructure\": [[{\"rate\": 0}], [{\"rate\": 0.09, \"adj\": 0.01}]], %s",
                schedules("energy", "pppppppppppp", "000000000000"));

    assert_near(total_of(fields, ""), 261 * 12 * 100, 1e-6); /* 2025 had 261 weekdays */
}

static const char *two_tiers(const char *max, const char *unit)
{
    return text_of("\"energyratestructure\": [[{\"rate\": 0.1, \"max\": %s, \"unit\": \"%s\"}, "
                   "{\"rate\": 0}]]",
                   max, unit);
}

TEST(tiers_in_other_units_are_not_averaged)
{
    assert_near(total_of(two_tiers("1000", "kWh daily"), ""), 365 * 100, 1e-6);
    assert_near(total_of(two_tiers("200", "kWh/kW"), ""), 12 * 20000, 1e-6);
    assert_near(total_of(two_tiers("200", "kWh/kW"), "minimum_demand: 2 MW"), 12 * 40000, 1e-6);
    assert_near(total_of(two_tiers("2", "kWh/kW daily"), ""), 365 * 200, 1e-6);
    assert_contains(refusal_of(yaml_for(two_tiers("200", "kWh/kVA"), "")), "kWh/kVA");
}

TEST(periods_with_limits_of_their_own_count_their_own_energy)
{
    const char *fields =
        text_of("\"energyratestructure\": [[{\"rate\": 0.1, \"max\": 1000}, {\"rate\": 0}], "
                "[{\"rate\": 0.2, \"max\": 500}, {\"rate\": 0}]], %s",
                schedules("energy", "pppppppppppp", "pppppppppppp"));

    assert_near(total_of(fields, ""), 12 * 200, 1e-6);
    assert_near(total_of(fields, "tier_basis: month"), 12 * 100, 1e-6);
}

TEST(monthly_demand_by_season_and_tier)
{
    assert_near(
        total_of("\"flatdemandstructure\": [[{\"rate\": 5}], [{\"rate\": 20, \"max\": 400}, "
                 "{\"rate\": 8, \"adj\": 2}]],"
                 "\"flatdemandmonths\": [0,0,0,0,0,1,1,1,0,0,0,0], \"flatdemandunit\": \"kW\"",
                 ""),
        9 * 5000 + 3 * 14000, 1e-6);
}

TEST(fixed_minimum_and_fuel_charges)
{
    assert_near(total_of(FLAT ", \"fixedmonthlycharge\": 10", ""), 876120, 1e-6);
    assert_near(total_of(FLAT ", \"fixedchargefirstmeter\": 10", ""), 876120, 1e-6);
    assert_near(
        total_of(FLAT ", \"fixedchargefirstmeter\": 10, \"fixedchargeunits\": \"$/year\"", ""),
        876010, 1e-6);
    assert_near(total_of(FLAT ", \"mincharge\": 70000, \"minchargeunits\": \"$/month\"", ""),
                878800, 1e-6);
    assert_near(total_of(FLAT ", \"mincharge\": 1e6, \"minchargeunits\": \"$/year\"", ""), 1e6,
                1e-6);
    assert_near(total_of(FLAT ", \"fueladjustmentsmonthly\": [0.01,0,0,0,0,0,0,0,0,0,0,0]", ""),
                883440, 1e-6);
}

/* The load is 1 MW, with one hour of 2 MW in January. */
static double ratcheted_demand(const char *ratchet)
{
    const gf_site *site =
        site_of(yaml_for(text_of(MONTHLY_DEMAND ", \"lookbackpercent\": 0.8, %s", ratchet), ""));
    const char *days = "";

    for (int day = 0; day < 365; day++)
        days = text_of("%s%s1\n1\n1\n1\n1\n1\n1\n1\n1\n1\n1\n1\n1\n1\n1\n1\n1\n1\n1\n1\n1\n1\n1\n",
                       days, day ? "1\n" : "MW\n2\n");
    write_file("load.csv", days);
    return number_of(site_with(site, "it.profile=load.csv"), "bill.demand");
}

TEST(a_look_back_by_range_or_by_month)
{
    assert_near(ratcheted_demand("\"lookbackrange\": 3"), 10 * (2000 + 3 * 1600 + 8 * 1000), 1e-6);
    assert_near(ratcheted_demand("\"lookbackMonths\": [true,0,0,0,0,0,0,0,0,0,0,0]"),
                10 * (2000 + 11 * 1600), 1e-6);
    assert_near(ratcheted_demand("\"lookbackmonths\": [0,1,1,1,1,1,1,1,1,1,1,1]"),
                10 * (2000 + 11 * 1000), 1e-6);
}

static const char *with_solar(const char *fields, const char *keys)
{
    return text_of("%ssolar: {capacity: 3 MW, capacity_factor: 20%%}\n", yaml_for(fields, keys));
}

TEST(exports_follow_the_rate_unless_the_site_says_otherwise)
{
    const char *netted = FLAT ", \"dgrules\": \"Net Metering\"";
    const gf_site *site =
        site_of(with_solar("\"energyratestructure\": [[{\"rate\": 0.1, \"sell\": 0.03}]]", ""));

    assert_true(number_of(site, "energy.export_kwh") > 1e5);
    assert_close(number_of(site, "bill.export_credit"), 0.03 * number_of(site, "energy.export_kwh"),
                 1e-9);
    assert_close(number_of(site_of(with_solar(netted, "")), "bill.total"), 876000 * 0.4, 1e-3);
    assert_near(number_of(site_of(with_solar(netted, "net_metering: false")), "bill.export_credit"),
                0, 0);
    assert_contains(refusal_of(with_solar(FLAT ", \"dgrules\": \"Buy All Sell All\"", "")),
                    "Buy All Sell All");
}

TEST(what_cannot_be_billed_is_refused_by_name_until_it_is_ignored)
{
    static const char *const fields[][2] = {
        {"coincidentratestructure", "[[{\"rate\": 5}]]"},
        {"demandreactivepowercharge", "0.4"},
        {"demandratchetpercentage", "[0.5,0,0,0,0,0,0,0,0,0,0,0]"},
        {"flatdemandstructure", "[[{\"rate\": 5}]], \"flatdemandunit\": \"kVA\""},
        {"standbycharge", "12"},
    };

    for (size_t i = 0; i < GF_COUNT(fields); i++) {
        const char *rate = text_of(FLAT ", \"%s\": %s", fields[i][0], fields[i][1]);

        assert_contains(refusal_of(yaml_for(rate, "")), fields[i][0]);
        assert_near(total_of(rate, text_of("tariff.ignore: [%s]", fields[i][0])), 876000, 1e-6);
    }
    assert_near(total_of(FLAT ", \"demandreactivepowercharge\": 0, \"coincidentratestructure\": "
                              "[[{\"rate\": 0}]], \"mincharge\": null",
                         ""),
                876000, 1e-6);
}

TEST(a_charge_that_the_site_states_replaces_the_rates)
{
    assert_near(total_of(FLAT ", " MONTHLY_DEMAND ", \"fixedmonthlycharge\": 10",
                         "demand_charge: $1/kW-month\n  fixed_charge: $0/month"),
                888000, 1e-6);
}

TEST(one_of_several_rates_is_chosen_by_label)
{
    const char *two = FLAT
        "}, {\"label\": \"b2\", \"energyRateStrux\": [{\"energyRateTiers\": [{\"rate\": 0.2}]}]";

    assert_contains(refusal_of(yaml_for(two, "")), "grid.tariff.label");
    assert_near(total_of(two, "tariff.label: b2"), 1752000, 1e-6);
    assert_contains(refusal_of(yaml_for(two, "tariff.label: c3")), "no rate");
}

TEST(a_rate_for_smaller_customers_is_pointed_out)
{
    assert_true(finds(site_of(yaml_for(FLAT ", \"peakkwcapacitymax\": 500", "")), "tariff-range"));
    assert_false(finds(site_of(yaml_for(FLAT ", \"peakkwcapacitymin\": 500", "")), "tariff-range"));
}

TEST(dollars_are_converted)
{
    const char *yaml =
        text_of("%sfinance: {currency: EUR, exchange_rate: 0.5 EUR/USD}",
                yaml_for(FLAT ", " MONTHLY_DEMAND ", \"fixedmonthlycharge\": 10", ""));

    assert_near(number_of(site_of(yaml), "bill.total"), (876000 + 120000 + 120) / 2.0, 1e-6);
}

TEST(a_damaged_rate_is_refused)
{
    const char *two = "\"energyratestructure\": [[{\"rate\": 0.1}], [{\"rate\": 0.2}]]";

    assert_contains(refusal_of(yaml_for(two, "")), "energyweekdayschedule");
    assert_contains(
        refusal_of(yaml_for(
            text_of("%s, %s", two, schedules("energy", "000000000000", "000000000002")), "")),
        "energyweekendschedule");
    assert_contains(
        refusal_of(yaml_for("\"energyratestructure\": [[{\"rate\": 0.1}, {\"rate\": 0.2}]]", "")),
        "max is missing");
    assert_contains(refusal_of(yaml_for("\"energyratestructure\": [[{\"max\": 5}]]", "")),
                    "without a rate");
    assert_contains(refusal_of(yaml_for("\"energyratestructure\": [[{\"rate\": \"low\"}]]", "")),
                    "not a number");
}

TEST(another_kind_of_file_is_never_quoted)
{
    static const char *const files[] = {
        "SECRET",       "{\"SECRET\": SECRET}",           "{\"SECRETcharge\": 1}",
        "[\"SECRET\"]", "{\"SECRET\": 1, \"SECRET\": 2}", ""};
    const char *yaml = yaml_for(FLAT, "");

    for (size_t i = 0; i < GF_COUNT(files); i++) {
        write_file("rate.json", files[i]);
        assert_contains(refusal_of(yaml), "Utility Rate Database");
        assert_null(strstr(refusal_of(yaml), "SECRET"));
    }
}

TEST(a_rate_inside_a_string_or_the_bulk_download)
{
    static const char *const files[] = {
        "\"{\\\"items\\\": [{\\\"label\\\": \\\"b2\\\", \\\"energyratestructure\\\": "
        "[[{\\\"rate\\\": 0.1}]]}]}\"",
        "{\"urdb_response\": \"{\\\"label\\\": \\\"b2\\\", \\\"energyratestructure\\\": "
        "[[{\\\"rate\\\": 0.1}]]}\"}",
        "{\"Scenario\": {\"Site\": {\"ElectricTariff\": {\"urdb_response\": {\"label\": "
        "\"b2\", " FLAT "}}}}}",
        "[{\"_id\": {\"$oid\": \"a1\"}}, {\"_id\": {\"$oid\": \"b2\"}, " FLAT "}]"};
    const char *yaml = yaml_for(FLAT, "tariff.label: b2");

    for (size_t i = 0; i < GF_COUNT(files); i++) {
        write_file("rate.json", files[i]);
        assert_near(number_of(site_of(yaml), "bill.total"), 876000, 1e-6);
    }
}

TEST(tiers_in_kwh_price_the_block_that_they_follow)
{
    const char *blocks =
        "\"energyratestructure\": [[{\"max\": 200, \"unit\": \"kWh/kW\"}, "
        "{\"rate\": 0.1, \"max\": 150000, \"unit\": \"kWh\"}, {\"rate\": 0.08, \"max\": 300000}, "
        "{\"rate\": 0.07, \"unit\": \"kWh\"}, {\"rate\": 0.03, \"max\": 300, \"unit\": "
        "\"kWh/kW\"}, "
        "{\"rate\": 0}]]";

    /* The first block ends at 200 MWh, inside its second tier; and at 2 MW inside its third. */
    assert_near(total_of(blocks, ""), 12 * (15000 + 4000 + 3000), 1e-6);
    assert_near(total_of(blocks, "minimum_demand: 2 MW"), 12 * (15000 + 12000 + 7000 + 6000), 1e-6);
    assert_contains(
        refusal_of(yaml_for("\"energyratestructure\": [[{\"rate\": 1, \"max\": 9}, {\"rate\": 2, "
                            "\"max\": 200, \"unit\": \"kWh/kW\"}, {\"rate\": 3}]]",
                            "")),
        "mixture of units");
}

TEST(half_a_price_is_said_to_be_so)
{
    const gf_site *site = site_of(yaml_for(FLAT ", \"servicetype\": \"Delivery\"", ""));

    assert_contains(notes_of(site), "for delivery only");
    assert_true(finds(site, "partial-rate"));
    assert_string_equal(word_of(site, "grid.rate_leaves_out"), "the energy itself");
    assert_false(
        has_figure(site_with(site, "grid.delivery_price=$0.05/kWh"), "grid.rate_leaves_out"));
    assert_contains(notes_of(site_of(yaml_for(FLAT ", \"servicetype\": \"Energy\"", ""))),
                    "for energy only");
    assert_false(has_figure(
        site_of(yaml_for(FLAT ", \"servicetype\": \"Delivery with Standard Offer\"", "")),
        "grid.rate_leaves_out"));
}

TEST(contracted_demand_is_a_floor_under_the_rates_periods)
{
    assert_near(total_of("\"demandratestructure\": [[{\"rate\": 5}]]", "minimum_demand: 1.2 MW"),
                12 * 6000, 1e-6);
}
