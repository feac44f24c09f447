/* Halls, the substation and medium voltage. Expected values are worked by hand, or are those of
 * Schneider Electric's reference designs. */
#include "model/compute/halls.h"

#include <math.h>

#include "support.h"

/* Racks of 100 kW, and nothing else. */
#define TEN_RACKS                                                                                  \
    "compute: {gpu: h100-sxm, nodes: 100, node_power: 10 kW, height: 4 U}\nnetwork: none\n"        \
    "storage: none\ncooling: {type: rear-door, rack_limit: 100 kW}\n"

/* 45 MVA to size for. */
#define CAMPUS                                                                                     \
    "it: {power: 36 MW}\ncooling: {pue: 1.25}\npower: {power_factor: 1, growth_margin: 0%}\n"

TEST(halls_are_filled_by_whole_racks_within_both_limits)
{
    const gf_site *site = site_of(TEN_RACKS "halls: {power_limit: 390 kW}\n");

    assert_near(number_of(site, "halls.count"), 4, 0);
    assert_near(number_of(site, "halls.fullest_kw"), 300, 1e-9);
    assert_near(number_of(site_with(site, "halls.power_limit=500 kW"), "halls.count"), 2, 0);
    assert_near(number_of(site_with(site, "halls.racks=2"), "halls.count"), 5, 0);
    assert_true(passes(site_with(site, "halls.available=4")));
    assert_remedies_clear(site_with(site, "halls.available=3"), "hall-count");
    assert_true(finds(site_with(site, "halls.power_limit=90 kW"), "hall-count"));
}

TEST(light_racks_fill_what_heavy_ones_leave)
{
    gf_rack_kind tight[] = {{6, 20}, {13, 142}};
    gf_rack_kind mixed[] = {{100, 140}, {300, 5}};
    gf_rack_kind vast[] = {{3e6, 100}};

    assert_near(gf_fill_halls(tight, 2, (gf_hall){1000, INFINITY}).count, 2, 0);
    assert_near(gf_fill_halls(mixed, 2, (gf_hall){8000, 200}).count, 2, 0);
    assert_between(gf_fill_halls(vast, 1, (gf_hall){390, INFINITY}).count, 1e6, 1.02e6);
}

TEST(each_hall_has_its_own_spares)
{
    const gf_site *one = site_of(CAMPUS);
    const gf_site *three = site_with(one, "halls.power_limit=12 MW");

    assert_near(number_of(one, "power.transformers"), 15 + 1, 0);
    assert_near(number_of(three, "power.transformers"), 3 * (5 + 1), 0);
    assert_near(number_of(three, "ups.modules") - number_of(three, "ups.duty_modules"), 3, 0);
    assert_near(number_of(three, "power.hall_feeders"), 3 * 2, 0);
    assert_near(number_of(three, "power.switchgear_units"), 2 * 2 + 6 + 18, 0);
    three = site_with(three, "power.transformer_size=3000 kVA");
    assert_remedies_clear(site_with(three, "power.transformers=16"), "transformer-capacity");
}

TEST(the_load_calls_for_medium_voltage_and_then_for_a_substation)
{
    const gf_site *site = site_of(CAMPUS);
    const gf_site *medium = site_with(site, "it.power=20 MW");

    assert_near(number_of(site, "power.substation_kva"), 2 * 60e3, 0);
    assert_near(number_of(site, "power.feed_voltage_v"), 138e3, 0);
    assert_near(number_of(site, "power.medium_voltage_v"), 34.5e3, 0);
    assert_false(has_figure(site_with(site, "power.feed_voltage=34.5 kV"), "power.substation_kva"));
    assert_false(has_figure(site_with(site, "grid=none"), "power.substation_kva"));
    assert_false(has_figure(medium, "power.substation_kva"));
    assert_true(has_figure(medium, "power.switchgear_units"));
    assert_false(has_figure(site_with(site, "it.power=1 MW"), "power.switchgear_units"));
}

TEST(a_build_out_pays_for_a_hall_in_the_year_that_needs_it)
{
    const gf_site *site = site_of("it: {power: 5 MW}\nhalls: {power_limit: 5 MW}\n"
                                  "buildout: [{year: 3, set: {it.power: 10 MW}}]\n");
    const gf_site *at_once = site_with(site_with(site, "buildout=null"), "it.power=10 MW");
    const gf_table *stages = table_of(site, "cost.buildout");

    assert_near(cell_of(stages, 0, "halls"), 1, 0);
    assert_near(cell_of(stages, 1, "halls"), 2, 0);
    assert_close(cell_of(stages, 0, "capex") + cell_of(stages, 1, "capex"),
                 number_of(at_once, "cost.capex"), 1e-9);
    assert_true(finds(site_with(site, "halls.available=1"), "hall-count"));
}

TEST(reference_design_109_has_the_same_ups_and_generators)
{
    const gf_site *site =
        site_of("compute: {system: gb200-nvl72, nodes: 48}\nit: {power: 7392 kW}\n"
                "location: {climate: dallas}\nracks: {pdu: {feeds: 4}}\n"
                "power: {redundancy: 4N/3, growth_margin: 0%}\n"
                "cooling: {heat_rejection: adiabatic}\n");

    assert_near(number_of(site, "ups.modules"), 8, 0);
    assert_near(number_of(site, "ups.module_kw"), 1500, 0);
    assert_near(number_of(site, "power.standby_installed_kw"), 4 * 3000, 0);
    assert_near(number_of(site, "power.medium_voltage_v"), 13800, 0);
    assert_close(number_of(site, "power.transformer_installed_kva"), 4 * 3000 + 2 * 1500, 0.1);
}

/* The feed carries 1.2 MW. Filling 4 MWh in two cheap hours adds up to 2 MW to the load's 1. */
TEST(a_battery_that_charges_past_the_feed_is_found)
{
    const gf_site *site =
        site_of("it: {power: 1 MW}\ncooling: {pue: 1}\n"
                "battery: {capacity: 4 MWh, power: 2 MW, dispatch: least-cost}\n"
                "grid: {price: $0.30/kWh, periods: [{hours: 2-4, price: $0.01/kWh}]}\n");

    assert_remedies_clear(site, "feed-capacity");
    assert_false(finds(site_with(site, "battery.power=150 kW"), "feed-capacity"));
}
