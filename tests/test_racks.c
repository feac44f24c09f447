/* Packing, support racks and the floor. Expected values are worked by hand from makers' ratings:
 * a DGX H100 is 10.2 kW, 8 U and 130.45 kg, and a DGX B200 14.3 kW, 10 U and 142.4 kg. */
#include <math.h>
#include <string.h>

#include "core/result.h"
#include "model/compute/rack.h"
#include "support.h"

#define BARE "network: none\nstorage: none\n"

static const gf_site *h100s(int nodes, const char *racks)
{
    return site_of(text_of("compute: {system: dgx-h100, nodes: %d}\n" BARE
                           "cooling: {type: rear-door}\nracks: {%s}\n",
                           nodes, racks));
}

static const char *text_in(const gf_table *table, size_t row, size_t column)
{
    return gf_table_cell(table, row, column)->text;
}

TEST(rack_power_is_nodes_and_the_rest)
{
    assert_near(gf_rack_power_kw(10, 1.4, 0), 14, 1e-12);
    assert_near(gf_rack_power_kw(8, 10.2, 0), 81.6, 1e-12);
    assert_near(gf_rack_power_kw(8, 14.3, 1.5), 115.9, 1e-12);
    assert_true(isnan(gf_rack_power_kw(-1, 10, 0)));
    assert_true(isnan(gf_rack_power_kw(1, -10, 0)));
    assert_true(isnan(gf_rack_power_kw(1, 10, -1)));
    assert_true(isnan(gf_rack_power_kw(0, INFINITY, 0)));
    assert_true(isnan(gf_rack_power_kw(1, 10, NAN)));
}

TEST(a_rack_holds_whole_switches)
{
    const gf_rack_equipment kit = {{{10, 4, 50}}, {{1, 2, 15}}, 4};

    assert_near(gf_rack_use(&kit, GF_SPACE_U, 4), 18, 0);
    assert_near(gf_rack_use(&kit, GF_SPACE_U, 5), 24, 0);
    assert_near(gf_rack_most_nodes(&kit, GF_SPACE_U, 23), 4, 0);
    assert_near(gf_rack_most_nodes(&kit, GF_SPACE_U, 24), 5, 0);
    assert_near(gf_rack_most_nodes(&kit, GF_POWER_KW, 10.5), 0, 0);
}

TEST(sixty_rigs_are_six_racks_of_14_kw)
{
    const gf_site *site = site_of("compute: {nodes: 60, gpus_per_node: 4, gpu_power: 320 W,\n"
                                  "  node_power: 1.4 kW, height: 4 U, weight: 30 kg}\n" BARE
                                  "racks: {height: 42 U, power_limit: 17 kW}\n"
                                  "cooling: {type: air, pue: 1}\n");

    assert_near(number_of(site, "racks.compute"), 6, 0);
    assert_near(number_of(site, "racks.count"), 6, 0);
    assert_near(number_of(site, "racks.nodes_per_rack"), 10, 0);
    assert_near(number_of(site, "racks.fullest_kw"), 14, 1e-9);
    assert_string_equal(word_of(site, "racks.limited_by"), "space");
    assert_near(number_of(site, "racks.stranded_kw"), 6 * 3, 1e-9);
    assert_near(number_of(site, "racks.stranded_u"), 6 * 2, 1e-9);
    assert_false(has_figure(site, "racks.stranded_kg"));
    assert_true(passes(site));
}

TEST(each_limit_binds_in_turn)
{
    static const struct {
        const char *racks, *limit;
        double nodes;
    } cases[] = {
        {"", "space", 6},
        {"height: 42 U, reserved_height: 3 U", "space", 4},
        {"height: 60 U, power_limit: 30.6 kW", "power", 3},
        {"power_limit: 30.59 kW", "power", 2},
        {"weight_limit: 600 kg", "weight", 4},
        {"floor_limit: 1000 kg/m2, footprint: 0.6 m2, frame_weight: 100 kg", "weight", 3},
        {"pdu: {voltage: 415 V, current: 60 A, count: 2}", "power", 3},
        {"height: 72 U", "cooling", 7},
        {"nodes_per_rack: 5", "stated", 5},
    };

    for (size_t i = 0; i < GF_COUNT(cases); i++) {
        const gf_site *site = h100s(100, cases[i].racks);

        assert_near(number_of(site, "racks.nodes_per_rack"), cases[i].nodes, 0);
        assert_string_equal(word_of(site, "racks.limited_by"), cases[i].limit);
        assert_near(number_of(site, "racks.compute"), ceil(100 / cases[i].nodes), 0);
        assert_true(passes(site));
    }
}

/* NVIDIA's design guide gives 40.8 kW and 680 kg for four systems. */
TEST(four_dgx_h100s_share_an_air_cooled_rack)
{
    const gf_site *site = site_of("compute: {system: dgx-h100, nodes: 32}\n" BARE);

    assert_near(number_of(site, "racks.fullest_kw"), 40.8, 1e-9);
    assert_near(number_of(site, "racks.floor_load_kg_per_m2"), 680 / 0.72, 0.5);
    assert_near(number_of(site, "racks.spread_load_kg_per_m2"), 680 / 2.8, 0.5);
    assert_near(number_of(site, "racks.floor_area_m2"), 8 * 2.8, 1e-9);
    assert_near(number_of(site, "racks.density_kw_per_m2"), 40.8 / 2.8, 1e-9);
}

TEST(eight_thousand_h100s_fill_500_racks_of_30_kw)
{
    const gf_site *site =
        site_of("compute: {system: dgx-h100, gpus: 8000}\n" BARE "racks: {power_limit: 30 kW}\n");
    const gf_site *cramped = site_with(site, "racks.available=400");

    assert_near(number_of(site, "racks.nodes_per_rack"), 2, 0);
    assert_near(number_of(site, "racks.compute"), 500, 0);
    assert_near(number_of(site, "racks.stranded_kw"), 500 * 9.6, 1e-6);
    assert_true(passes(site_with(site, "racks.available=500")));
    assert_near(number_of(cramped, "racks.spare_positions"), -100, 0);
    assert_contains(result_of(cramped, "rack")->findings[0].remedy,
                    "100 more, or allow 30.6 kW a rack, or cut the fleet to 800 nodes");
    assert_remedies_clear(cramped, "rack-count");
}

TEST(support_racks_count_against_the_hall)
{
    const gf_site *site = site_of("compute: {system: hgx-h100-liquid, nodes: 512}\n"
                                  "racks: {power_limit: 45 kW}\n");
    const double racks = number_of(site, "racks.count");

    assert_near(racks,
                128 + number_of(site, "racks.network") + number_of(site, "racks.storage") +
                    number_of(site, "cooling.cdu_racks"),
                0);
    assert_remedies_clear(site_with(site, "racks.available=128"), "rack-count");
}

TEST(support_racks_are_filled_by_power_or_space)
{
    const gf_site *site = site_of("compute: {system: dgx-h100, nodes: 512}\n");
    const gf_site *by_space = site_with(site, "racks.support_power_limit=200kW");

    assert_near(number_of(site, "racks.network"), ceil(number_of(site, "network.support_kw") / 25),
                0);
    assert_near(number_of(site_with(site, "racks.power_limit=11kW"), "racks.network"),
                ceil(number_of(site, "network.support_kw") / 11), 0);
    assert_near(number_of(by_space, "racks.storage"),
                ceil(number_of(site, "storage.space_u") / (0.8 * 48)), 0);
}

TEST(a_small_site_has_one_support_rack)
{
    const gf_site *site = site_of("compute: {system: dgx-h100, nodes: 4}\n");

    assert_near(number_of(site, "racks.count"), 2, 0);
    assert_string_equal(text_in(table_of(site, "racks.by_kind"), 1, 1), "Network and storage");
}

TEST(top_of_rack_switches_take_room)
{
    const gf_site *site = site_of("compute: {system: dgx-h100, nodes: 32}\nstorage: none\n"
                                  "network: {topology: top-of-rack}\ncooling: {type: rear-door}\n");
    const double switches = number_of(site, "racks.fullest_switches");

    assert_near(number_of(site, "racks.nodes_per_rack"), 5, 0);
    assert_near(switches, 2, 0); /* 40 ports, on switches with 32 downlinks */
    assert_near(number_of(site, "racks.fullest_kw"),
                51 + 2 * number_of(site, "network.rack_switch_kw"), 1e-9);
    assert_string_equal(text_in(table_of(site, "racks.elevation"), 0, 3), "48");
}

TEST(eight_ten_u_nodes_fit_no_rack)
{
    const gf_site *site = site_of("compute: {system: dgx-b200, nodes: 8}\n" BARE
                                  "racks: {height: 42 U, power_limit: 60 kW, nodes_per_rack: 8,\n"
                                  "  weight_limit: 1000 kg, floor_limit: 1200 kg/m2}\n");

    assert_remedies_clear(site, "rack-space");
    assert_remedies_clear(site, "rack-power");
    assert_remedies_clear(site, "rack-weight");
    assert_remedies_clear(site, "floor-load");
    assert_true(passes(site_with(site, "racks.nodes_per_rack=2")));
    assert_contains(text_in(table_of(site, "racks.elevation"), 3, 4), "too high");
}

TEST(a_node_that_no_rack_takes_is_a_finding)
{
    assert_remedies_clear(h100s(3, "power_limit: 10 kW"), "rack-power");
    assert_remedies_clear(h100s(3, "height: 8 U, reserved_height: 1 U"), "rack-space");
    assert_remedies_clear(h100s(3, "weight_limit: 130 kg"), "rack-weight");
    assert_remedies_clear(h100s(3, "floor_limit: 200 kg/m2"), "floor-load");
    assert_near(number_of(h100s(3, "power_limit: 10 kW"), "racks.compute"), 3, 0);
}

TEST(only_the_nodes_that_are_there_are_checked)
{
    const gf_site *site = h100s(2, "nodes_per_rack: 8, power_limit: 21 kW");

    assert_near(number_of(site, "racks.fullest_kw"), 20.4, 1e-9);
    assert_true(passes(site));
}

TEST(an_nvl72_is_its_own_rack)
{
    const gf_site *site =
        site_of("compute: {system: gb200-nvl72, nodes: 8}\nracks: {height: 42 U}\n");

    assert_near(number_of(site, "racks.compute"), 8, 0);
    assert_between(number_of(site, "racks.fullest_kw"), 120, 135);
    assert_near(number_of(site, "racks.floor_load_kg_per_m2"), 1360 / 0.72, 1e-6);
    assert_true(passes(site));
    assert_remedies_clear(site_with(site, "racks.nodes_per_rack=2"), "rack-space");
    assert_remedies_clear(site_with(site, "racks.power_limit=100kW"), "rack-power");
}

TEST(each_group_has_its_own_racks)
{
    const gf_site *site = site_of("compute:\n"
                                  "  - {name: train, system: dgx-h100, nodes: 32}\n"
                                  "  - {name: serve, system: dgx-b200, nodes: 16}\n" BARE
                                  "racks: {height: 48 U, power_limit: 41 kW}\n"
                                  "cooling: {type: rear-door}\n");
    const gf_site *roomy = site_with(site, "compute.serve.racks.power_limit=60kW");

    assert_near(number_of(site, "racks.compute"), 16, 0);
    assert_near(number_of(site_with(site, "compute.serve.nodes=18"), "racks.compute"), 17, 0);
    assert_near(number_of(roomy, "groups.serve.racks.compute"), 4, 0);
    assert_near(number_of(roomy, "groups.train.racks.compute"), 8, 0);
    assert_near(number_of(roomy, "racks.fullest_kw"), 57.2, 1e-9);
    assert_remedies_clear(site_with(site, "compute.serve.racks.nodes_per_rack=3"), "rack-power");
}

TEST(identical_racks_are_one_row)
{
    const gf_site *site = h100s(100001, "power_limit: 35 kW");
    const gf_table *list = table_of(site, "racks.by_kind");

    assert_int_equal(gf_table_rows(list), 2);
    assert_near(cell_of(list, 0, "racks"), 33333, 0);
    assert_near(cell_of(list, 0, "power_kw"), 30.6, 1e-9);
    assert_near(cell_of(list, 1, "nodes"), 2, 0);
    assert_near(number_of(site, "racks.stranded_kw"), 33333 * 4.4 + 14.6, 1e-5);
}

TEST(the_elevation_accounts_for_every_unit)
{
    const gf_table *rows = table_of(
        h100s(9, "height: 42 U, reserved_height: 2 U, power_limit: 31 kW"), "racks.elevation");
    static const char *const positions[] = {"41-42", "25-40", "17-24", "9-16", "1-8"};

    assert_int_equal(gf_table_rows(rows), GF_COUNT(positions));
    for (size_t row = 0; row < GF_COUNT(positions); row++)
        assert_string_equal(text_in(rows, row, 3), positions[row]);
    assert_contains(text_in(rows, 0, 4), "reserved");
    assert_contains(text_in(rows, 1, 4), "empty");
    assert_contains(text_in(rows, 4, 4), "node 1");
}

TEST(many_small_nodes_are_drawn_as_one_block)
{
    const gf_table *rows = table_of(site_of("compute: {nodes: 100, gpus_per_node: 1,\n"
                                            "  gpu_power: 70 W, node_power: 300 W}\n" BARE),
                                    "racks.elevation");

    assert_int_equal(gf_table_rows(rows), 1);
    assert_contains(text_in(rows, 0, 4), "node 1 to 48");
    assert_near(cell_of(rows, 0, "power_kw"), 14.4, 1e-9);
}

TEST(a_rack_cannot_be_all_reserved)
{
    assert_contains(refusal_of("compute: {system: dgx-h100, nodes: 1}\n"
                               "racks: {height: 42 U, reserved_height: 42 U}\n"),
                    "leaves no space");
}

TEST(the_tool_prints_racks_circuits_and_plant)
{
    const command_result shown =
        run("gpufarm-rack --full --set compute.system=dgx-h100 --set compute.nodes=32");

    assert_int_equal(shown.status, 0);
    assert_contains(shown.out, "[= node 4");
    assert_contains(shown.out, "Smallest breaker");
    assert_contains(shown.out, "Standby generators needed");
    assert_contains(shown.out, "GPU dies");
}

/* One of the choices, by a fixed sequence. */
static const char *any_of(uint32_t *state, const char *const *choices, size_t count)
{
    *state = *state * 1664525U + 1013904223U;
    return choices[(*state >> 16) % count];
}

#define ANY(...)                                                                                   \
    any_of(state, (const char *const[]){__VA_ARGS__},                                              \
           GF_COUNT(((const char *const[]){__VA_ARGS__})))

static const gf_site *any_hall(uint32_t *state)
{
    const char *system = ANY("dgx-h100", "dgx-b200", "gb200-nvl72", "hgx-h100-liquid");
    const char *nodes = ANY("1", "7", "33", "250");
    const char *topology = ANY("rail-optimised", "top-of-rack");
    const char *power = ANY("", "code: iec", "redundancy: 2N", "redundancy: N");
    const char *limit = ANY("", "power_limit: 25 kW,", "weight_limit: 500 kg,", "height: 24 U,",
                            "floor_limit: 900 kg/m2,");
    const char *packing = ANY("", "nodes_per_rack: 3,", "nodes_per_rack: 9,", "available: 20,");
    const char *pdu = ANY("", "current: 30 A", "current: 32 A, count: 2", "current: 60 A, count: 4",
                          "current: 50 A, count: 6, feeds: 3", "count: 1");

    return site_of(text_of("compute: {system: %s, nodes: %s}\nnetwork: {topology: %s}\n"
                           "cooling: {pue: 1.2}\npower: {%s}\nracks: {%s %s pdu: {%s}}\n",
                           system, nodes, topology, power, limit, packing, pdu));
}

TEST(every_remedy_clears_its_finding)
{
    uint32_t state = 1;
    size_t checked = 0;

    for (int trial = 0; trial < 100; trial++) {
        const gf_site *site = any_hall(&state);
        const gf_result *result = result_of(site, "rack");

        for (size_t i = 0; i < result->finding_count; i++) {
            const gf_finding *finding = &result->findings[i];

            assert_non_null(finding->remedy);
            for (size_t fix = 0; fix < finding->fix_count; fix++, checked++) {
                const char *setting =
                    text_of("%s=%s", finding->fixes[fix].key, finding->fixes[fix].value);
                const gf_result *after = result_of(site_with(site, setting), "rack");

                for (size_t j = 0; j < after->finding_count; j++)
                    if (strcmp(after->findings[j].rule, finding->rule) == 0)
                        fail_msg("%s does not clear: %s", setting, finding->message);
            }
        }
    }
    assert_true(checked > 100);
}
