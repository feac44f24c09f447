/* Bills for tariffs that the site states, against sums worked by hand. */

#include "core/calendar.h"
#include "core/date.h"
#include "core/text.h"
#include "model/grid/tariff.h"
#include "series_file.h"

static const char *flat_yaml(const char *grid)
{
    return text_of("it: {power: 1 MW}\ncooling: {pue: 1}\ngrid: {%s}\n", grid);
}

static double total_of(const char *grid)
{
    return number_of(site_of(flat_yaml(grid)), "bill.total");
}

static void write_hours(const char *name, const char *heading, double (*value)(int hour))
{
    gf_text text = {0};

    gf_text_format(&text, "%s\n", heading);
    for (int hour = 0; hour < GF_HOURS; hour++)
        gf_text_format(&text, "%g\n", value(hour));
    write_file(name, gf_text_get(&text));
    gf_text_free(&text);
}

TEST(a_flat_price)
{
    const gf_site *site =
        site_of("it: {power: 7663 kW}\ncooling: {pue: 1.13}\ngrid: {price: $0.05/kWh}");

    assert_near(number_of(site, "bill.total"), 3792725, 0.5);
    assert_near(number_of(site, "bill.per_kwh"), 0.05, 1e-12);
    assert_near(number_of(site, "bill.demand"), 0, 0);
    assert_near(number_of(site_with(site, "grid=none"), "bill.total"), 0, 0);
}

TEST(periods_wrap_round_and_the_later_one_holds)
{
    assert_near(total_of("price: $0.10/kWh, periods: [{hours: 16-21, price: $0.25/kWh}, {hours: "
                         "22-6, price: $0.06/kWh}]"),
                365 * (5 * 250 + 8 * 60 + 11 * 100), 1e-6);
    assert_near(total_of("price: $0/kWh, periods: [{months: nov-feb, price: $0.1/kWh}, {months: "
                         "[Dec], hours: [0-6, 6 pm to 12 am], price: $0/kWh}]"),
                100 * 24 * (30 + 31 + 28 + 15.5), 1e-6);
}

TEST(weekdays_follow_the_stated_year)
{
    const gf_site *site = site_of(flat_yaml("price: $0/kWh, periods: [{hours: 16:00-21:00, days: "
                                            "weekdays, months: jun-sep, price: $1/kWh}]"));

    /* June to September had 87 weekdays in 2025 and 86 in 2024. */
    assert_near(number_of(site, "bill.total"), 87 * 5000, 1e-6);
    assert_near(number_of(site_with(site, "location.year=2024"), "bill.total"), 86 * 5000, 1e-6);
}

TEST(the_load_and_the_tariff_share_one_calendar_in_a_leap_year)
{
    const char *load =
        load_site(series_text((series_file){.start = START_OF_2024, .rows = 8784}), "");
    const gf_site *site = site_of(text_of(
        "%sgrid: {price: $0/kWh, periods: [{hours: 0-1, days: fri, months: mar, price: $1/kWh}]}",
        load));

    /* The Fridays of March 2024 were the 1st, 8th and so on: days 59, 66, 73, 80 and 87. */
    assert_near(number_of(site, "bill.total"), 5 * (1000.5 + 73), 1e-6);
    assert_contains(notes_of(site_with(site, "location.year=2025")), "weekends do not fall");
}

TEST(days_are_numbered_as_the_calendar_has_them)
{
    assert_int_equal(gf_day_number((gf_date){1970, 1, 1}), 25567);
    assert_int_equal(gf_weekday(gf_day_number((gf_date){2000, 2, 29})), 1);
    for (int day = 0; day < 100000; day++) {
        assert_true(gf_date_is_valid(gf_date_of(day)));
        assert_int_equal(gf_day_number(gf_date_of(day)), day);
    }
}

TEST(periods_that_cannot_be_understood_are_refused)
{
    static const char *const periods[] = {"hours: 16:30-21", "hours: 16-25",   "hours: 4-9 pm",
                                          "hours: 7-7",      "days: holidays", "months: summer",
                                          "months: 0-3"};

    for (size_t i = 0; i < GF_COUNT(periods); i++)
        assert_contains(
            refusal_of(flat_yaml(text_of("periods: [{%s, price: $1/kWh}]", periods[i]))),
            "is not a range");
    assert_contains(refusal_of(flat_yaml("periods: [{hours: 1-2}]")), "changes nothing");
}

static double swinging_price(int hour)
{
    return hour % 2 ? 100 : -20;
}

TEST(hourly_prices_may_be_negative)
{
    write_hours("prices.csv", "$/MWh", swinging_price);
    assert_near(total_of("price_profile: prices.csv"), 8760 * 40, 1e-6);
    assert_near(total_of("price_profile: prices.csv, delivery_price: $15/MWh"), 8760 * 55, 1e-6);
}

TEST(tiers_start_again_each_month)
{
    const gf_site *site = site_of(flat_yaml("price: $0.10/kWh, tiers: [{above: 100 MWh, price: "
                                            "$0.08/kWh}, {above: 500 MWh, price: $0.05/kWh}]"));

    assert_near(number_of(site, "bill.total"), 12 * (10000 + 32000) + (8760 - 6000) * 50, 1e-6);
    assert_near(hours_of(site, "grid.hourly_price_per_kwh")[100], 0.05, 1e-9);
    assert_contains(refusal_of(flat_yaml(
                        "tiers: [{above: 2 MWh, price: $1/kWh}, {above: 1 MWh, price: $1/kWh}]")),
                    "rising order");
}

TEST(tiers_count_the_month_or_the_period)
{
    const gf_site *site = site_of(flat_yaml("price: $0.10/kWh, tiers: [{above: 100 MWh, price: "
                                            "$0/kWh}], periods: [{hours: 0-12, price: $0/kWh}]"));

    assert_near(number_of(site, "bill.total"), 12 * 5000, 1e-6);
    assert_contains(notes_of(site), "grid.tier_basis");
    assert_near(number_of(site_with(site, "grid.tier_basis=period"), "bill.total"), 12 * 10000,
                1e-6);
}

static double four_peaks(int hour)
{
    return hour == 21 ? 200 : hour == 2402 ? 400 : hour == 4087 ? 500 : hour == 8332 ? 300 : 100;
}

static const gf_site *peaky_site(const char *grid)
{
    write_hours("load.csv", "kW", four_peaks);
    return site_of(
        text_of("it: {profile: load.csv}\ncooling: {pue: 1}\ngrid: {price: $0/kWh, %s}", grid));
}

/* The case of REopt.jl's tests. */
TEST(a_ratchet_wraps_round_the_year)
{
    const gf_site *site = peaky_site("demand_charge: [10, 10, 20, 50, 20, 10, 20, 20, 20, 20, 20, "
                                     "5 $/kW-month], ratchet: {share: 75%, months: 6}");

    assert_near(number_of(site, "bill.demand"), 79375, 1e-6);
    assert_near(cell_of(table_of(site, "bill.monthly"), 0, "peak_kw"), 200, 0);
    assert_near(cell_of(table_of(site, "bill.monthly"), 0, "billed_kw"), 225, 0);
}

TEST(demand_charges_add_up_each_on_its_own_hours)
{
    /* Only January's peak, at 21:00, is in the evening. */
    assert_near(number_of(peaky_site("demand_charge: $1/kW-month, periods: [{hours: 18-22, "
                                     "demand_charge: $10/kW-month}]"),
                          "bill.demand"),
                2200 + 10 * 1300, 1e-6);
    assert_near(
        number_of(peaky_site("demand_charge: $1/kW-month, minimum_demand: 350 kW"), "bill.demand"),
        10 * 350 + 900, 1e-6);
}

TEST(fixed_and_minimum_charges)
{
    assert_near(total_of("price: $0/kWh, fixed_charge: $100/month"), 1200, 1e-9);
    /* Only February, at $67,200, falls short. */
    assert_near(total_of("price: $0.10/kWh, minimum_charge: $70000/month"), 876000 + 2800, 1e-6);
}

static double afternoon_price(int hour)
{
    return hour % 24 >= 12 ? 100 : 10;
}

static double clear_day(int hour)
{
    static const double output[24] = {[6] = 0.1, 0.2, 0.4, 0.5, 0.6, 0.6,
                                      0.6,       0.6, 0.5, 0.4, 0.2, 0.1};

    return output[hour % 24];
}

static double solar_bill(const char *capacity, const char *grid)
{
    write_hours("pv.csv", "pv", clear_day);
    return number_of(site_of(text_of("it: {power: 300 kW}\ncooling: {pue: 1}\nsolar: {capacity: "
                                     "%s, profile: pv.csv}\ngrid: {price: $0.05/kWh, %s}",
                                     capacity, grid)),
                     "bill.total");
}

/* A day imports 4,200 kWh and has 1,800 to spare, 800 of them within 100 kW. */
TEST(exports_earn_their_price)
{
    write_hours("prices.csv", "$/MWh", afternoon_price);
    assert_near(solar_bill("1 MW", ""), 365 * 210, 1e-6);
    assert_near(solar_bill("1 MW", "export_limit: 100 kW, export_price: $0.03/kWh"), 67890, 1e-6);
    assert_near(solar_bill("1 MW", "periods: [{hours: 12-24, export_price: $0.10/kWh}]"),
                365 * (210 - 90), 1e-6);
    assert_near(solar_bill("1 MW", "export_price_profile: prices.csv"), 365 * (210 - 99), 1e-6);
}

TEST(net_metering_never_pays_out)
{
    assert_near(solar_bill("1 MW", "net_metering: true"), 43800, 1e-6);
    assert_near(solar_bill("5 MW", "net_metering: true, fixed_charge: $10/month"), 120, 1e-6);
}

TEST(net_metering_takes_exports_off_the_top_tier)
{
    /* Net use is 2,400 kWh a day, so every month passes 50 MWh. */
    assert_near(
        solar_bill("1 MW", "net_metering: true, tiers: [{above: 50 MWh, price: $0.20/kWh}]"),
        600000 * 0.05 + 276000 * 0.20, 1e-6);
}

TEST(net_metering_carries_credit_between_months)
{
    static double price[GF_HOURS];
    static double import_kw[GF_HOURS];
    static double export_kw[GF_HOURS];
    const gf_tariff tariff = {.import_price = price, .export_price = price, .net_metering = true};

    price[0] = price[5000] = 1;
    import_kw[0] = 100;
    export_kw[5000] = 60;
    assert_near(gf_tariff_bill(&tariff, import_kw, export_kw, import_kw, 0).year.total, 40, 1e-9);
    export_kw[5000] = 160;
    assert_near(gf_tariff_bill(&tariff, import_kw, export_kw, import_kw, 0).year.total, 0, 1e-9);
}

TEST(a_slipped_price_is_pointed_out)
{
    assert_true(finds(site_of(flat_yaml("price: $8/kWh")), "implausible-input"));
}
