/* A room: its circuits, service, air conditioners and costs. */
#include <string.h>

#include "model/cooling/chiller.h"
#include "model/cooling/split_units.h"
#include "support.h"

static const gf_site *room(void)
{
    return site_of("location: {climate: chicago}\nfacility: {kind: room}\n"
                   "compute: {gpu: rtx-4090, nodes: 6, gpus_per_node: 4, node_power: 2.3 kW}\n"
                   "network: none\nstorage: none\n");
}

static const gf_site *small_rigs(void)
{
    return site_with(site_with(room(), "compute.gpus_per_node=1"), "compute.node_power=800 W");
}

TEST(a_room_has_no_plant_building_or_staff)
{
    static const char *const absent[] = {"power.transformers",       "power.transformer_efficiency",
                                         "power.feed_kva",           "ups.modules",
                                         "power.standby_generators", "power.busways",
                                         "cost.staff_per_year"};
    const gf_site *site = room();

    for (size_t i = 0; i < GF_COUNT(absent); i++)
        assert_false(has_figure(site, absent[i]));
    assert_true(passes(site));
    assert_true(has_figure(site_with(site, "ups.autonomy=10 min"), "ups.modules"));
}

/* A 20 A breaker carries 16 A: 1.82 kW at 120 V and 3.65 kW at 240 V, at a power factor of 0.95. */
TEST(circuits_take_the_lowest_voltage_that_carries_a_cord)
{
    const gf_site *site = room();

    assert_near(number_of(site, "racks.pdu_voltage_v"), 240, 0);
    assert_near(number_of(site, "racks.pdu_current_a"), 20, 0);
    assert_near(number_of(site, "racks.pdus"), 6, 0);
    assert_near(number_of(site_with(site, "compute.nodes=13"), "racks.pdus"), 13, 0);
    assert_near(number_of(small_rigs(), "racks.pdu_voltage_v"), 120, 0);
    assert_near(number_of(small_rigs(), "racks.pdus"), 3, 0);
    assert_near(number_of(site_with(site, "power.service.phases=3"), "racks.pdu_voltage_v"), 208,
                0);
    site = site_with(site, "power.code=iec");
    assert_near(number_of(site, "racks.pdu_voltage_v"), 230, 0);
    assert_near(number_of(site_with(site, "power.service.phases=3"), "racks.pdu_voltage_v"), 230,
                0);
}

/* 13.8 kW through wiring of 98% is 14.08 kW, or 48,049 BTU/h. */
TEST(air_conditioners_come_in_usual_sizes_and_are_priced_with_the_circuits)
{
    const gf_site *site = room();

    assert_near(number_of(site, "cooling.heat_btu_per_h"), 48049, 1);
    assert_near(number_of(site, "cooling.air_conditioner_btu_per_h"), 60000, 1e-6);
    assert_near(number_of(site, "power.circuits"), 6 + 1, 0);
    assert_near(number_of(site, "facility.cost"), 7 * 700 + 17.584 * 800 + 4000, 1);
    assert_near(number_of(site_with(site, "cooling.redundancy=N+1"), "cooling.units"), 2, 0);
    assert_near(number_of(site_with(site, "cooling.pue=1.3"), "facility.cost"),
                number_of(site, "facility.cost"), 1e-6);
}

TEST(a_split_unit_has_its_rated_cop_at_the_rating_conditions)
{
    const gf_chiller unit = gf_rated_chiller(false, GF_SPLIT_UNIT_COP);

    assert_near(gf_chiller_kw_per_kw(&unit, 26.7 - GF_SPLIT_UNIT_COIL_K, 35, 1), 1 / 3.2, 1e-9);
}

/* At a PUE of 1.4 the room takes 19.32 kW, or 84.7 A, which needs a breaker of 106 A. */
TEST(the_service_and_the_cooling_that_are_there_are_checked)
{
    const gf_site *site = site_with(room(), "cooling.pue=1.4");

    assert_near(number_of(site, "power.service_current_a"), 84.74, 0.01);
    assert_near(number_of(site, "power.service_needed_a"), 110, 0);
    assert_true(passes(site_with(site, "power.service.current=106 A")));
    assert_remedies_clear(site_with(site, "power.service.current=105 A"), "service-capacity");
    assert_remedies_clear(site_with(room(), "power.service.current=60 A"), "service-capacity");
    assert_remedies_clear(site_with(room(), "racks.pdu.phases=3"), "service-capacity");
    assert_remedies_clear(site_with(room(), "racks.pdu.voltage=277 V"), "service-capacity");
    assert_remedies_clear(site_with(room(), "compute.nodes=60"), "service-capacity");
    assert_true(passes(site_with(room(), "cooling.capacity=48100 BTU/h")));
    assert_remedies_clear(site_with(room(), "cooling.capacity=48000 BTU/h"), "cooling-capacity");
}

TEST(a_hall_checks_them_too)
{
    const gf_site *site = site_of("compute: {system: dgx-h100, nodes: 16}");

    assert_remedies_clear(site_with(site, "cooling.capacity=200 kW"), "cooling-capacity");
    assert_remedies_clear(site_with(site, "power.service.current=200 A"), "service-capacity");
}

TEST(a_small_site_is_pointed_to_a_room)
{
    assert_remedies_clear(site_with(room(), "facility.kind=null"), "small-site");
    assert_false(finds(site_of("it: {power: 100 kW}"), "small-site"));
}

TEST(a_room_is_no_colocation_hall)
{
    assert_contains(refusal_of("it: {power: 10 kW}\nfacility: {kind: room}\n"
                               "finance: {colocation: $150/kW-month}\n"),
                    "a room is not a colocation hall");
    assert_true(has_figure(room(), "sourcing.colocate_net_present"));
}

TEST(a_room_is_told_how_to_do_without_a_clusters_network_and_storage)
{
    const char *size =
        text_of("gpufarm-size --format markdown '%s'", project_path("examples/office-room.yaml"));
    const char *with = run(text_of("%s --set network={} --set storage={}", size)).out;

    assert_contains(with, "for a cluster's network");
    assert_contains(with, "for shared storage");
    assert_null(strstr(run(size).out, "The capital has"));
}

TEST(a_rooms_reports_name_no_data_centre_plant)
{
    static const char *const tools[] = {"size", "rack", "pue", "tco", "upkeep"};
    static const char *const plant[] = {"Transformer", "PDU", "Chiller", "Switchboard", "Standby"};

    for (size_t i = 0; i < GF_COUNT(tools); i++) {
        const command_result report =
            run(text_of("gpufarm-%s '%s'", tools[i], project_path("examples/office-room.yaml")));

        assert_int_equal(report.status, 0);
        for (size_t at = 0; at < GF_COUNT(plant); at++)
            if (strstr(report.out, plant[at]))
                fail_msg("gpufarm-%s names %s", tools[i], plant[at]);
    }
}

TEST(a_comparison_with_a_hall_says_what_the_room_leaves_out)
{
    write_file("room.yaml", "it: {power: 10 kW}\nfacility: {kind: room}\n");
    write_file("hall.yaml", "it: {power: 10 kW}\nfacility: {kind: hall}\n");
    assert_contains(run("gpufarm-diff hall.yaml room.yaml --format json").out, "is a room");
}
