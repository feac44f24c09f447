/* The largest fleet, against sums by hand and against trying every count. */
#include <stdlib.h>

#include "support.h"

/* A node draws 10.2 kW, and so 12.75 kW with the plant; three fit in a rack. */
static void write_hall(const char *more)
{
    write_file("site.yaml", text_of("compute: {system: dgx-h100}\nnetwork: none\nstorage: none\n"
                                    "workload: {utilization: 100%%}\nracks: {power_limit: 31 kW}\n"
                                    "cooling: {type: rear-door, pue: 1.25}\n%s",
                                    more));
}

static const char *fit(const char *options)
{
    const command_result done = run(text_of("gpufarm-fit site.yaml %s", options));

    assert_string_equal(done.err, "");
    assert_int_equal(done.status, 0);
    return done.out;
}

static void assert_ends(const char *options, int status, const char *says)
{
    const command_result done = run(text_of("gpufarm-fit site.yaml %s", options));

    assert_int_equal(done.status, status);
    assert_string_equal(done.out, "");
    assert_contains(done.err, says);
}

TEST(the_feed_or_the_hall_binds_and_the_other_is_next)
{
    const char *asked = "--get compute.nodes --get fit.limited_by --get fit.next_limited_by";

    write_hall("grid: {import_limit: 1 MW}\n");
    assert_string_equal(fit(asked), "78\ngrid-limit\nnone\n");
    assert_string_equal(fit(text_of("%s --get fit.next_nodes --set racks.available=20", asked)),
                        "60\nrack-count\ngrid-limit\n78\n");
    assert_string_equal(fit("--set compute.gpus=8 --get fit.nodes"), "78\n");
}

TEST(a_waived_rule_does_not_bind_and_a_policy_does)
{
    write_hall("grid: {import_limit: 1 MW}\nwaive: {grid-limit: A new feed is on order}\n");
    write_file("policy.yaml", "require: {it.peak_kw: {max: 1020 kW}}\n");
    assert_string_equal(
        fit("--policy policy.yaml --get fit.nodes --get fit.limited_by --get fit.limiting_figure"),
        "100\nrequirement\nit.peak_kw\n");
}

TEST(a_window_of_one_count_is_found)
{
    write_hall("require: {compute.gpus: {min: 7001, max: 7010}}\n");
    assert_string_equal(fit("--get fit.nodes"), "876\n");
    write_hall("grid: {import_limit: 1 MW}\nrequire: {compute.gpus: {min: 620}}\n");
    assert_string_equal(fit("--get fit.nodes"), "78\n");
}

TEST(a_limit_that_comes_and_goes_gives_what_trying_every_count_gives)
{
    const char *yaml = "compute: {system: dgx-h100}\ncooling: {pue: 1.25}\n"
                       "grid: {import_limit: 1 MW}\n";
    const gf_site *site = site_of(yaml);
    double costs[80] = {0};
    int rises = 0;

    write_file("site.yaml", yaml);
    for (int nodes = 1; nodes < 80; nodes++) {
        const gf_site *fleet = site_with(site, text_of("compute.nodes=%d", nodes));

        costs[nodes] = passes(fleet) ? number_of(fleet, "cost.per_gpu_hour") : 0;
    }
    /* Just below each rise, the limit fails for the counts that follow. */
    for (int nodes = 2; nodes < 80; nodes++) {
        const double limit = costs[nodes - 1] + 1e-7;
        int most = 79;

        if (costs[nodes] <= limit)
            continue;
        while (costs[most] == 0 || costs[most] > limit)
            most--;
        assert_string_equal(
            fit(text_of("--set require.cost.per_gpu_hour.max=%.9f --get fit.nodes", limit)),
            text_of("%d\n", most));
        rises++;
    }
    assert_true(rises > 1);
}

TEST(one_group_of_a_mixed_fleet_grows)
{
    write_hall("grid: {import_limit: 1 MW}\n");
    write_file("mixed.yaml", "extends: site.yaml\ncompute:\n"
                             "  - {name: old, system: dgx-h100, nodes: 10}\n"
                             "  - {name: new, system: dgx-h100}\n");
    assert_string_equal(run("gpufarm-fit mixed.yaml --get fit.group --get fit.nodes").out,
                        "new\n68\n");
    const char *both = "gpufarm-fit mixed.yaml --set compute.new.nodes=8 --get fit.nodes";
    assert_contains(run(both).err, "give --group");
    assert_string_equal(run(text_of("%s --group old", both)).out, "70\n");
    assert_contains(run(text_of("%s --group odd", both)).err, "there is no group 'odd'");
}

TEST(the_best_cap_is_that_of_a_fit_under_it_and_a_full_hall_gains_nothing)
{
    write_hall("grid: {import_limit: 10 MW}\n");
    assert_string_equal(fit("--get fit.cap_helps"), "yes\n");
    const char *cap = fit("--get fit.best_power_cap_w");
    assert_string_equal(fit("--get fit.best_cap_nodes"),
                        fit(text_of("--set 'compute.power_cap=%.3s W' --get fit.nodes", cap)));
    assert_string_equal(fit("--set racks.available=20 --set racks.nodes_per_rack=3 "
                            "--get fit.cap_helps --get fit.cap_work_gain"),
                        "no\n0\n");
    assert_contains(fit("--full"), "The largest fleet under each power cap");
}

TEST(no_fleet_no_limit_and_no_nodes_each_say_why)
{
    write_hall("grid: {import_limit: 1 MW}\n");
    assert_ends("--set grid.import_limit=10kW", 1, "grid-limit: no fleet passes. At 1 node:");
    assert_ends("--set require.compute.gpus.min=1000", 1, "At 78 nodes: compute.gpus is 624");
    assert_ends("--set grid.import_limit=null", 2, "nothing limits the number of nodes");
    assert_ends("--set it.power=1MW", 2, "does not follow the number of nodes");
    assert_ends("--set location.weather=lost.epw --set cooling.pue=null", 2, "lost.epw");
}

static void write_weak_feed(const char *more)
{
    write_file("site.yaml",
               text_of("location: {climate: phoenix}\ncompute: {system: dgx-h100}\n"
                       "network: none\nstorage: none\nworkload: {utilization: 70%%}\n"
                       "cooling: {type: rear-door, pue: 1.25}\nsolar: {capacity: 300 kW}\n"
                       "grid: {import_limit: 150 kW, price: $0.05/kWh,\n"
                       "  periods: [{hours: 16-21, price: $0.35/kWh}]}\n%s",
                       more));
}

TEST(under_least_cost_the_count_passes_a_check_and_the_next_two_do_not)
{
    const char *engine = "generator: {fuel: diesel, role: prime, max_hours: 1500 h}\n";
    const char *battery = "battery: {capacity: 600 kWh, power: 200 kW}\n";
    const char *const supplies[] = {
        engine,
        battery,
        text_of("%s%s", engine, battery),
        text_of("%srequire: {cost.capex: {max: $5M}}\n", engine),
        text_of("%srequire: {energy.import_kwh: {max: 500 MWh}}\n", battery),
    };

    for (size_t i = 0; i < sizeof supplies / sizeof *supplies; i++) {
        write_weak_feed(supplies[i]);
        const long nodes = strtol(fit("--get fit.nodes"), NULL, 10);

        for (long more = 0; more <= 2; more++)
            assert_int_equal(
                run(text_of("gpufarm-check site.yaml --set compute.nodes=%ld", nodes + more))
                    .status,
                more > 0);
    }
}

TEST(the_caps_are_the_same_for_any_number_of_jobs)
{
    write_hall("grid: {import_limit: 1 MW}\nrequire: {cost.capex: {max: $200M}}\n");
    assert_string_equal(fit("--table caps --format csv --jobs 1"),
                        fit("--table caps --format csv --jobs 3"));
}
