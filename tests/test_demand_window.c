/* Demand from a load file that is finer than an hour, and contracted demand by period. */
#include <stdio.h>

#include "core/calendar.h"
#include "support.h"

/* 1 MW, and 2 MW from 12:00 to 12:15 each day. */
static const gf_site *spiky_site(const char *more)
{
    FILE *file = fopen("load.csv", "w");

    assert_non_null(file);
    (void)fputs("kW\n", file);
    for (int quarter = 0; quarter < 4 * GF_HOURS; quarter++)
        (void)fputs(quarter % 96 == 48 ? "2000\n" : "1000\n", file);
    assert_int_equal(fclose(file), 0);
    return site_of(text_of("it: {profile: load.csv}\ncooling: {pue: 1.2}\n%s", more));
}

#define GRID "grid: {price: $0.10/kWh, demand_charge: $10/kW-month}\n"

TEST(demand_is_the_highest_window_with_its_cooling)
{
    const gf_site *site = spiky_site(GRID);

    assert_near(number_of(site, "bill.demand"), 120 * 2400, 1e-6);
    assert_near(number_of(site, "bill.energy"), 0.12 * (8760000 + 365 * 250), 1e-6);
    assert_near(number_of(site_with(site, "grid.demand_window=30min"), "bill.demand"), 120 * 1800,
                1e-6);
    assert_near(number_of(site_with(site, "grid.demand_window=1h"), "bill.demand"), 120 * 1500,
                1e-6);
    assert_contains(notes_of(site_with(site, "grid.demand_window=5min")), "means over 15");
}

TEST(a_rate_brings_its_window)
{
    write_file("rate.json", "{\"demandwindow\": 30, \"flatdemandstructure\": [[{\"rate\": 10}]]}");
    assert_near(number_of(spiky_site("grid: {tariff: rate.json}"), "bill.demand"), 120 * 1800,
                1e-6);
    assert_contains(notes_of(site_of("it: {power: 1 MW}\ngrid: {tariff: rate.json}")),
                    "demandwindow is 30 minutes, but demand is billed on means over 60");
}

/* Hourly means would have it stop at 300 kW, where noon is level with the other hours. */
TEST(a_battery_shaves_the_window_by_its_power)
{
    const gf_site *site = spiky_site(GRID "battery: {capacity: 2 MWh, power: 500 kW}");

    assert_between(number_of(site, "bill.peak_kw"), 1900 - 1e-3, 1920); /* with its own cooling */
}

TEST(contracted_demand_by_period)
{
    const gf_site *site =
        site_of("it: {power: 1 MW}\ncooling: {pue: 1}\ngrid: {price: $0/kWh, minimum_demand: 1275 "
                "kW, periods: "
                "[{hours: 8-22, demand_charge: $5/kW-month}, "
                "{hours: 0-8, demand_charge: $1/kW-month, minimum_demand: 1500 kW}]}");

    assert_near(number_of(site, "bill.demand"), 12 * (5 * 1275 + 1500), 1e-6);
}

TEST(a_battery_does_not_shave_below_the_contract)
{
    const gf_site *site =
        site_of("it: {power: 1 MW}\ncooling: {pue: 1}\nbattery: {capacity: 4 MWh, power: 1 MW}\n"
                "grid: {price: $0.10/kWh, minimum_demand: 800 kW, periods: [{hours: 17-19, "
                "demand_charge: $20/kW-month}]}");

    assert_near(number_of(site, "bill.demand"), 240 * 800, 50);
    assert_near(hours_of(site, "energy.hourly_import_kw")[17], 800, 1);
}
