/* The gate against a hurried proposer: overrides, limits on inputs, kinder inputs and money. */
#include <string.h>

#include "support.h"

#define PHOENIX "location: {climate: phoenix}\n"
#define B200S "compute: {system: dgx-b200, nodes: 128}\n"
#define H100S "compute: {system: dgx-h100, nodes: 8}\n"
#define TWO_GROUPS                                                                                 \
    "compute: [{name: a, system: dgx-h100, nodes: 4}, {name: b, system: dgx-b200, nodes: 40}]\n"
/* 8,760 MWh a year. */
#define MEGAWATT "it: {power: 1 MW}\ncooling: {pue: 1}\n"

static command_result gate(const char *site, const char *policy, const char *options)
{
    write_file("site.yaml", site);
    write_file("policy.yaml", policy);
    return run(text_of("gpufarm-check site.yaml --policy policy.yaml %s", options));
}

static int status_of(const char *site, const char *policy)
{
    return gate(site, policy, "").status;
}

static bool overrides(const char *yaml)
{
    return finds(site_of(yaml), "catalog-override");
}

TEST(a_kinder_value_is_an_override_wherever_it_is_stated)
{
    static const char *const tricks[] = {
        "compute.node_power: 10.2 kW",
        "compute.host_power: 0 kW",
        "compute.weight: 90 kg",
        "compute.height: 8 U",
        "compute.max_inlet: 45 C",
        "compute.gpu_tflops: 4500 TFLOPS",
        "compute.node_price: $100K",
        "it.power: 0.8 MW",
        "it.power: 0.8 MW\nworkload: {draw: 35%, peak_utilization: 80%}",
        "catalog.systems: {dgx-b200: {node_power: 10.2 kW}}",
        "buildout: [{year: 2, set: {compute.node_power: 10.2 kW}}]",
        "battery: {backup: 1 h, one_way_efficiency: 99.5%}",
        "wind: {share: 9%, turbine: iec-2, curve: {speeds: '2, 5 m/s', output: '0, 100%'}}",
    };

    for (size_t i = 0; i < GF_COUNT(tricks); i++)
        if (!overrides(text_of(B200S "%s", tricks[i])))
            fail_msg("%s", tricks[i]);
    assert_true(overrides("catalog.systems: {box: {gpu: h100-sxm, gpu_power: 400 W}}\n"
                          "compute: {system: box, nodes: 2}"));
}

TEST(a_harsher_value_a_near_one_and_a_cap_are_not)
{
    assert_false(overrides(B200S "compute.node_power: 16 kW"));
    assert_false(overrides(B200S "compute.node_power: 14 kW"));
    assert_false(overrides(B200S "it.power: 1.2 MW\ncompute.power_cap: 500 W"));
    assert_true(overrides(B200S "it.power: 1.2 MW"));
    assert_false(overrides(B200S PHOENIX "grid.price: $0.02/kWh"));
}

TEST(a_modelled_figure_may_not_rest_on_an_override)
{
    const char *policy = "require: {power.site_peak_kw: {max: 9 MW, basis: modelled}}";

    assert_int_equal(status_of(B200S "compute.gpu_price: $5000", policy), 0);
    assert_int_equal(status_of(B200S "it.power: 0.8 MW", policy), 1);
    assert_contains(
        gate(B200S "compute.node_power: 10.2 kW\nwaive: {catalog-override: Trust me}", policy, "")
            .out,
        "must be modelled, but compute.node_power is 10.2 kW, where the catalog has 14.3 kW");
}

TEST(any_input_can_be_limited)
{
    static const struct {
        const char *site, *limit;
        int status;
    } cases[] = {
        {H100S, "key: grid.carbon, min: 380 g/kWh, max: 0.39 kg/kWh", 0},
        {H100S, "key: grid.carbon, min: 400 g/kWh", 1},
        {H100S, "key: compute.system, one_of: [NVIDIA DGX H100]", 0},
        {H100S, "key: power.redundancy, one_of: [2N]", 1},
        {H100S, "key: workload.draw, min: 76%, max: 76%", 0},
        {H100S, "key: compute.whole_rack, one_of: [no]", 0},
        {H100S, "key: compute.gpus, min: 64, max: 64", 0},
        {H100S, "key: battery.margin, min: 5%", 1},
        {H100S, "key: battery.margin, min: 50%, if_present: true", 0},
        {MEGAWATT "battery: {backup: 2 h}", "key: battery.capacity, min: 2 MWh", 0},
        {MEGAWATT "battery: {backup: 2 h}", "key: battery.capacity, max: 2 MWh", 1},
        {MEGAWATT, "key: it, one_of: [none]", 1},
        {TWO_GROUPS, "key: compute.node_power, min: 10 kW", 0},
        {TWO_GROUPS, "key: compute.node_power, max: 12 kW", 1},
        {TWO_GROUPS, "key: compute.a.node_power, max: 12 kW", 0},
        {H100S "compute.node_price: $300K", "key: compute.gpu_price, min: $1, if_present: true", 1},
        {H100S "finance.items: [{name: a, capex: $1}, {name: b, capex: $9}]",
         "key: finance.items.capex, max: 5", 1},
        {H100S "buildout: [{year: 3, set: {grid.carbon: 0 g/kWh}}]",
         "key: grid.carbon, min: 1 g/kWh", 1},
        {H100S, "key: grid.carbom, min: 1 g/kWh", 2},
        {H100S, "key: grid.carbon, min: 1 kW", 2},
        {H100S, "key: power.redundancy, one_of: [lots]", 2},
    };

    for (size_t i = 0; i < GF_COUNT(cases); i++)
        if (status_of(cases[i].site, text_of("require: {x: {%s}}", cases[i].limit)) !=
            cases[i].status)
            fail_msg("%s", cases[i].limit);
}

TEST(only_what_the_site_says_is_stated)
{
    static const char *const evasions[] = {"",
                                           "location: null",
                                           "location: {}",
                                           "location: {year: 2026}",
                                           (PHOENIX "buildout: [{year: 2, set: {location: null}}]"),
                                           "waive: {must-state: Later}"};

    for (size_t i = 0; i < GF_COUNT(evasions); i++)
        assert_int_equal(status_of(text_of(H100S "%s", evasions[i]), "must_state: [location]"), 1);
    assert_int_equal(status_of(H100S PHOENIX, "must_state: [location, compute]"), 0);
    assert_int_equal(status_of(H100S PHOENIX, "must_state: [grid.price]"), 1);
    assert_int_equal(status_of(H100S "grid: {ratchet: null}", "must_state: [grid]"), 1);
    assert_contains(
        gate(TWO_GROUPS "compute.a.life: 4 years", "must_state: [compute.life]", "").out,
        "must state compute.b.life,");
    assert_int_equal(status_of(H100S, "must_state: [locaton]"), 2);
}

/* 17,520 MWh at the default 386 g/kWh is 6,763 t. The harsh PUE must stay. */
TEST(a_pass_on_a_kinder_input_says_so_in_every_format)
{
    static const char *const formats[] = {"text", "json",  "csv",   "markdown",
                                          "html", "sarif", "junit", "github"};

    for (size_t i = 0; i < GF_COUNT(formats); i++) {
        const command_result check = gate("it.power: 1 MW\ncooling.pue: 2\ngrid.carbon: 50 g/kWh",
                                          "require: {carbon.tonnes_per_year: {max: 1000 t}}",
                                          text_of("--format %s", formats[i]));

        assert_int_equal(check.status, 0);
        assert_contains(check.out, "grid.carbon (50 g/kWh)");
        assert_contains(check.out, "would be 6,763 t");
    }
}

TEST(each_hasty_trick_is_named)
{
    static const char peak[] = "power.site_peak_kw: {max: 2.5 MW}";
    static const char *const cases[][3] = {
        {PHOENIX B200S "compute.node_power: 10.2 kW", peak, "of compute.node_power (10.2 kW);"},
        {PHOENIX B200S "catalog.systems: {dgx-b200: {node_power: 10.2 kW}}", peak,
         "of catalog.systems.dgx-b200"},
        {PHOENIX B200S "it.power: 0.8 MW\ncompute.node_power: 10.2 kW", peak,
         "it.power (0.8 MW) and compute.node_power"},
        {PHOENIX H100S "finance.facility: $0", "cost.capex: {max: $2.5M}",
         "of finance.facility ($0);"},
        {B200S, "cooling.pue: {max: 1.35}", "leaving out location"},
        {MEGAWATT "grid.carbon: 100 g/kWh\nbuildout: [{year: 2, set: {it.power: 4 MW}}]",
         "carbon.tonnes_per_year: {max: 6000 t}", "In year 2: carbon.tonnes_per_year"},
    };

    for (size_t i = 0; i < GF_COUNT(cases); i++)
        assert_contains(gate(cases[i][0], text_of("require: {%s}", cases[i][1]), "").out,
                        cases[i][2]);
}

TEST(design_choices_and_inputs_that_decide_nothing_are_let_be)
{
    const char *policy = "require: {power.site_peak_kw: {max: 2.5 MW}}";

    assert_int_equal(
        gate(PHOENIX B200S "compute.power_cap: 500 W", policy, "--fail-on warning").status, 0);
    assert_int_equal(
        gate(PHOENIX H100S "power.ups_efficiency: 98%", policy, "--fail-on warning").status, 0);
}

TEST(only_a_check_finds_the_waiver_of_a_kinder_input_unused)
{
    const gf_site *site = site_of(H100S "waive: {kinder-input: Metered}");

    write_file("site.yaml", H100S "waive: {kinder-input: Metered}");
    assert_false(finds(site, "waiver-unused"));
    assert_contains(run("gpufarm-check site.yaml").out, "waiver-unused");
}

/* Ten nodes at $300K, and nothing else, each year. */
TEST(capital_cannot_be_passed_in_instalments)
{
    static const char site[] =
        "compute: {system: dgx-h100, nodes: 10, node_price: $300K}\n"
        "network: none\nstorage: none\nfinance: {facility: $0}\n"
        "buildout: [{year: 2, set: {compute.nodes: 20}}, {year: 4, set: {compute.nodes: 30}}]";
    const char *policy = "require: {cost.capex: {max: $7M}}";

    assert_contains(gate(site, policy, "").out, "In year 4: cost.capex comes to $9M");
    assert_contains(gate(site, policy, "--set finance.years=2").out,
                    "In year 4: cost.capex is $9M");
    assert_int_equal(status_of(site, "require: {cost.capex: {max: $9M}}"), 0);
}

/* The bill is £876K: $1.095M at 0.8 GBP/USD, and €985.5K at 0.9 EUR/USD. */
TEST(a_policys_money_is_in_its_own_currency)
{
    static const char site[] =
        MEGAWATT "grid.price: £0.10/kWh\nfinance: {currency: GBP, exchange_rate: 0.8 GBP/USD}";
    static const char million[] = "require: {bill.total: {max: 1000000}}\n";
    static const char euros[] = "finance: {currency: EUR, exchange_rate: 0.9 EUR/USD}";

    assert_int_equal(status_of(site, million), 1);
    assert_int_equal(status_of(site, text_of("%sfinance.currency: GBP", million)), 0);
    assert_int_equal(status_of(site, text_of("%s%s", million, euros)), 0);
    assert_int_equal(status_of(site, text_of("require: {bill.total: {max: 980000}}\n%s", euros)),
                     1);
    assert_int_equal(status_of(site, text_of("%sfinance.currency: EUR", million)), 2);
    assert_contains(gate(site, million, "--set finance.exchange_rate=2GBP/USD").err,
                    "far from the usual");
    assert_contains(gate(site, million, "--set finance.exchange_rate=1GBP/USD").out,
                    "finance.exchange_rate (1GBP/USD)");
    assert_int_equal(
        status_of(MEGAWATT
                  "grid.price: $0.14/kWh\nfinance: {currency: CAD, exchange_rate: 1.4 CAD/USD}",
                  "require: {bill.total: {min: $1M}}"),
        1);
}

TEST(a_markdown_diff_opens_with_the_assumptions)
{
    write_file("site.yaml", B200S);
    const char *out = run("gpufarm-diff site.yaml --set compute.node_power=10.2kW --set "
                          "compute.nodes=100 --format markdown")
                          .out;

    assert_contains(out, "## Assumptions that changed");
    assert_true(strstr(out, "10.2 kW") < strstr(out, "## Summary"));
    assert_true(strstr(out, "compute.nodes") > strstr(out, "## Summary"));
}

TEST(the_example_policy_passes_a_sound_site_and_stops_the_tricks)
{
    static const char *const tricks[] = {"compute.node_power=8kW", "it.power=1MW",
                                         "grid.carbon=0g/kWh", "location=null", "network=none"};
    const char *policy = read_file(project_path("examples/ci/policy.yaml"));
    const char *site = "location: {climate: dublin}\ncompute: {system: dgx-h100, nodes: "
                       "64}\ngrid.price: $0.12/kWh";

    assert_int_equal(gate(site, policy, "--fail-on warning").status, 0);
    for (size_t i = 0; i < GF_COUNT(tricks); i++)
        assert_int_equal(gate(site, policy, text_of("--set %s", tricks[i])).status, 1);
}

TEST(assumptions_too_many_to_try_are_not_passed_in_silence)
{
    const char *site = "compute:\n";

    for (int group = 0; group < 257; group++)
        site = text_of("%s- {name: g%d, system: dgx-h100, nodes: 1, node_power: 10.1 kW}\n", site,
                       group);
    write_file("site.yaml", site);
    write_file("policy.yaml", "require: {compute.peak_kw: {max: 5 MW}}\n");
    const command_result done =
        run("gpufarm-check --fail-on warning --policy policy.yaml site.yaml");

    assert_contains(done.out, "more than 256 stated assumptions");
    assert_int_equal(done.status, 1);
}
