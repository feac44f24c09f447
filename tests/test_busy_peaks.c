/* Peaks of a fleet that draws nothing idle, 100 kW busy and 60 kW on average. Demand costs $120 for
 * each kW through the year. */
#include "support.h"

#define DEMAND "grid: {price: $0.10/kWh, demand_charge: $10/kW-month}\n"
#define GAS "fuel: gas, role: prime, heat_rate: 10000 Btu/kWh, running_upkeep: $0/kWh, count: 1"

static const gf_site *fleet(const char *more)
{
    return site_of(
        text_of("compute: {nodes: 10, gpus_per_node: 8, gpu_power: 700 W, gpu_idle_power: 0 W, "
                "node_power: 10 kW, host_idle_share: 0%%}\nworkload: {utilization: 60%%}\n"
                "network: none\nstorage: none\ncooling: {pue: 1}\n%s",
                more));
}

static double demand_kw(const gf_site *site)
{
    return number_of(site, "bill.demand") / 120;
}

TEST(demand_is_billed_at_the_peak_utilization)
{
    const gf_site *site = fleet(DEMAND);

    assert_close(demand_kw(site), 100, 1e-9);
    assert_close(demand_kw(site_with(site, "workload.peak_utilization=75%")), 75, 1e-9);
    assert_close(demand_kw(site_with(site, "cooling.pue=1.5")), 150, 1e-9);
    assert_close(demand_kw(site_with(site, "it.power=70 kW")), 70, 1e-9);
    assert_close(number_of(site, "bill.energy"), 60 * 876, 1e-9);
}

TEST(a_peak_below_the_mean_is_refused)
{
    assert_contains(refusal_of("compute: {system: dgx-h100, nodes: 2}\n"
                               "workload: {peak_utilization: 50%}\n" DEMAND),
                    "below the mean of 80%");
}

TEST(a_battery_cannot_shave_a_busy_time_that_may_last_all_month)
{
    assert_close(demand_kw(fleet(DEMAND "battery: {capacity: 1 MWh, power: 200 kW}")), 100, 1e-6);
}

/* 80 kWh spread over the four hours take 20 kW off the 100. */
TEST(a_battery_shaves_a_period_by_what_it_can_give_throughout)
{
    const gf_site *site =
        fleet("grid: {price: $0.10/kWh, periods: [{hours: 16-20, demand_charge: $10/kW-month}]}\n"
              "battery: {capacity: 80 kWh, power: 200 kW, depth_of_discharge: 100%, "
              "one_way_efficiency: 100%}");

    assert_close(demand_kw(site), 80, 1e-4);
}

TEST(running_engines_cover_the_busy_load_up_to_their_rating)
{
    const gf_site *site =
        fleet(DEMAND "generator: {" GAS ", fuel_price: $5/MMBtu, unit_power: 50 kW}");

    assert_close(demand_kw(site), 50, 1e-9);
    assert_close(demand_kw(site_with(site, "generator.unit_power=90 kW")), 10, 1e-9);
    assert_near(demand_kw(site_with(site, "generator.unit_power=120 kW")), 0, 1e-9);
}

TEST(idle_engines_earn_no_saving)
{
    const gf_site *site =
        fleet(DEMAND "generator: {" GAS ", fuel_price: $30/MMBtu, unit_power: 120 kW}");

    assert_near(number_of(site, "energy.generator_kwh"), 0, 0);
    assert_close(demand_kw(site), 100, 1e-9);
}

/* The engines' 60 kW cost $5,256 a year for each cent, and the grid $52,560 + $12,000. */
TEST(the_cost_does_not_jump_as_fuel_passes_the_grids_price)
{
    const gf_site *site = fleet(DEMAND "generator: {" GAS ", unit_power: 120 kW}");

    for (int cents = 9; cents <= 13; cents++)
        assert_close(number_of(site_with(site, text_of("generator.fuel_price=$%d/MMBtu", cents)),
                               "energy.running_cost_per_year"),
                     cents < 13 ? 5256 * cents : 64560, 1e-6);
}

TEST(the_forecast_caveat_counts_fuel)
{
    const command_result result =
        run(text_of("gpufarm-sim --full %s",
                    write_file("engines.yaml",
                               "it: {power: 100 kW}\ncooling: {pue: 1}\ngrid: {price: $0.10/kWh}\n"
                               "generator: {" GAS ", fuel_price: $5/MMBtu}")));

    assert_contains(result.out,
                    "electricity, fuel and engine upkeep cost $87,600, against\n  $43,800");
}

TEST(an_outages_sources_need_the_power_for_the_rated_peak)
{
    const gf_site *engine =
        fleet("generator: {count: 1, unit_power: 80 kW}\noutage: {duration: 4 h}");
    const gf_site *bank =
        fleet("battery: {capacity: 600 kWh, power: 80 kW, depth_of_discharge: 100%, "
              "one_way_efficiency: 100%, end_of_life_capacity: 100%}");

    assert_near(number_of(engine, "outage.survival"), 0, 0);
    assert_string_equal(word_of(engine, "outage.limited_by"), "power");
    assert_near(number_of(site_with(engine, "workload.peak_utilization=60%"), "outage.min_h"), 0,
                0);
    assert_near(number_of(site_with(engine, "generator.unit_power=100 kW"), "outage.min_h"), 8760,
                0);
    assert_near(number_of(site_with(engine, "workload.critical=80%"), "outage.min_h"), 8760, 0);
    assert_near(
        number_of(site_with(site_with(engine, "workload.flexible=20%"), "outage.defer_after=0 h"),
                  "outage.min_h"),
        8760, 0);
    assert_near(number_of(bank, "outage.min_h"), 0, 0);
    assert_near(number_of(site_with(bank, "battery.power=100 kW"), "outage.min_h"), 10, 1e-9);
}

/* The bank holds 300 kWh. The engine carries the mean load, and leaves 30 kW of the peak. */
TEST(an_outage_report_says_how_long_the_battery_lasts_at_the_peak)
{
    const gf_site *site =
        fleet("battery: {capacity: 300 kWh, power: 200 kW, depth_of_discharge: 100%, "
              "one_way_efficiency: 100%, end_of_life_capacity: 100%}\n");

    assert_close(number_of(site, "outage.min_h"), 5, 1e-6);
    assert_close(number_of(site, "outage.min_at_peak_h"), 3, 1e-6);
    assert_close(number_of(site_with(site, "generator={count: 1, unit_power: 70 kW, derating: 0%, "
                                           "start_time: 0 s}"),
                           "outage.min_at_peak_h"),
                 10, 1e-6);
    assert_false(has_figure(site_with(site, "workload.utilization=100%"), "outage.min_at_peak_h"));
    write_file("site.yaml", "compute: {system: dgx-h100, nodes: 2}\nbattery: {backup: 1 h}\n");
    assert_contains(run("gpufarm-outage --full site.yaml").out, "Outages use charge and fuel");
    assert_contains(run("gpufarm-size --full site.yaml").out, "Outages use charge and fuel");
}
