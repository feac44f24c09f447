/* What a named place brings, and prices by scale, against the published figures. */
#include <math.h>

#include "support.h"

#define LOAD "it: {power: 1 MW}\ncooling: {pue: 1}\n"

TEST(a_named_place_brings_its_grid_and_what_is_stated_wins)
{
    const gf_site *phoenix = site_of(LOAD "location: {climate: phoenix}");

    assert_near(number_of(phoenix, "bill.per_kwh"), 0.079, 1e-12);
    assert_near(number_of(phoenix, "carbon.g_per_kwh"), 320, 1e-9);
    assert_near(number_of(phoenix, "energy.carbon_free_score"), 0.403, 1e-9);
    assert_near(number_of(site_with(phoenix, "location.climate=stockholm"), "carbon.g_per_kwh"), 35,
                1e-9);
    assert_near(number_of(site_with(phoenix, "grid.price=$0.05/kWh"), "bill.per_kwh"), 0.05, 1e-12);
    assert_false(finds(phoenix, "region-default"));
}

TEST(the_default_climate_brings_none_and_the_report_says_so)
{
    assert_near(number_of(site_of(LOAD), "bill.per_kwh"), 0.08, 1e-12);
    assert_near(number_of(site_of(LOAD), "carbon.g_per_kwh"), 386, 1e-9);
    write_file("site.yaml", LOAD);
    assert_contains(run("gpufarm-size --full site.yaml").out, "The price is a US average");
}

TEST(the_assumptions_give_source_and_year)
{
    write_file("site.yaml", LOAD "location: {climate: phoenix}");
    const char *json = run("gpufarm-sim site.yaml --format json").out;

    assert_contains(json, "EIA Electric Power Annual 2024");
    assert_contains(json, "EPA eGRID 2023, AZNM");
    assert_contains(run("gpufarm-sim --full site.yaml").out, "eGRID");
}

TEST(a_place_without_a_price_says_so_in_a_plan_and_in_a_sweep)
{
    const gf_site *oslo = site_of(LOAD "location: {climate: oslo}");

    assert_true(finds(oslo, "region-default"));
    assert_false(finds(site_with(oslo, "grid.price=$0.05/kWh"), "region-default"));
    write_file("site.yaml", LOAD);
    assert_contains(run("gpufarm-sweep site.yaml --vary location.climate=oslo,paris").err,
                    "none is built in for oslo");
}

TEST(a_regions_dollars_do_not_disturb_another_currency)
{
    const gf_site *site = site_of(
        LOAD
        "location: {climate: frankfurt}\nfinance: {currency: EUR}\ngrid: {price: 0.2 EUR/kWh}");

    assert_near(number_of(site, "bill.per_kwh"), 0.2, 1e-12);
    site = site_with(site_with(site, "finance.exchange_rate=0.9 EUR/USD"), "grid.price=null");
    assert_near(number_of(site, "bill.per_kwh"), 0.9 * 0.1524, 1e-12);
}

static const gf_site *supplied(double mw)
{
    return site_of(text_of("it: {power: %g MW}\nsolar: {capacity: %g MW}\nwind: {capacity: %g MW}\n"
                           "battery: {capacity: %g MWh, power: %g MW, backup: 0 h}\ngenerator: "
                           "{fuel: gas, unit_power: %g kW, count: 100}",
                           mw, mw, mw, 4 * mw, mw, 10 * mw));
}

TEST(default_prices_follow_the_rated_load)
{
    static const struct {
        const char *figure;
        double small, large;
    } prices[] = {{"solar.price_per_kw", 1920, 1239},
                  {"wind.price_per_kw", 2896, 1712},
                  {"battery.price_per_kwh", 253, 241},
                  {"battery.power_price_per_kw", 968, 372}};
    const gf_site *small = supplied(0.1);
    const gf_site *middle = supplied(10);
    const gf_site *large = supplied(300);

    for (size_t i = 0; i < GF_COUNT(prices); i++) {
        assert_close(number_of(small, prices[i].figure), prices[i].small, 1e-12);
        assert_close(number_of(middle, prices[i].figure), sqrt(prices[i].small * prices[i].large),
                     1e-12);
        assert_close(number_of(large, prices[i].figure), prices[i].large, 1e-12);
    }
    assert_close(number_of(small, "generator.cost"), 1150 * 100, 1e-12);
    assert_close(number_of(large, "generator.cost"), 1850 * 3e5, 1e-12);
    assert_close(number_of(site_with(large, "generator.fuel=diesel"), "generator.cost"), 650 * 3e5,
                 1e-12);
    assert_close(number_of(site_with(large, "solar.price=$1920/kW"), "solar.cost"), 1920 * 3e5,
                 1e-12);
}

TEST(a_supply_that_grows_with_its_site_never_gets_cheaper)
{
    static const double sizes_mw[] = {0.999, 1.001, 9.99, 10.01, 99.9, 100.1};
    static const char *const costs[] = {"solar.cost", "wind.cost", "battery.cost",
                                        "generator.cost"};

    for (size_t at = 0; at < GF_COUNT(sizes_mw); at += 2) {
        const gf_site *before = supplied(sizes_mw[at]);
        const gf_site *after = supplied(sizes_mw[at + 1]);

        for (size_t i = 0; i < GF_COUNT(costs); i++)
            assert_between(number_of(after, costs[i]) / number_of(before, costs[i]), 1.001, 1.003);
    }
}
