#include <string.h>

#include "catalog/catalog.h"
#include "support.h"

static const gf_site *started(const char *command)
{
    const command_result outcome = run(command);

    assert_int_equal(outcome.status, 0);
    return site_of(outcome.out);
}

TEST(the_file_has_the_system_and_count)
{
    assert_near(number_of(started("gpufarm-init"), "compute.gpus"), 256, 0);
    assert_near(number_of(started("gpufarm-init gb200-nvl72 8"), "compute.gpus"), 576, 0);
    assert_near(number_of(started("gpufarm-init DGX-B200 --gpus 100"), "compute.nodes"), 13, 0);
    assert_near(number_of(started("gpufarm-init --system dgx-b200 --nodes 4"), "compute.peak_kw"),
                57.2, 1e-9);
}

TEST(every_system_passes_with_and_without_the_suggestions)
{
    for (const gf_catalog_row *entry = gf_catalog_next("system", NULL); entry;
         entry = gf_catalog_next("system", entry)) {
        const gf_site *plain = started(text_of("gpufarm-init %s 16", entry->name));
        const gf_site *full =
            started(text_of("gpufarm-init %s 16 | sed 's/^#\\(  \\|[a-z]\\)/\\1/'", entry->name));

        assert_true(passes(plain));
        assert_true(passes(full));
        assert_false(has_figure(plain, "battery.capacity_kwh"));
        assert_true(has_figure(full, "battery.capacity_kwh"));
    }
}

TEST(the_suggestions_start_contracts_a_non_firm_connection_and_a_business_case)
{
    const gf_site *full = started("gpufarm-init | sed 's/^#\\(  \\|[a-z]\\)/\\1/'");

    assert_true(has_figure(full, "contracts.capacity_kw"));
    assert_true(has_figure(full, "business.min_dscr"));
    assert_contains(run("gpufarm-init").out, "#  curtailment:");
}

TEST(a_room_passes_with_and_without_the_suggestions)
{
    assert_true(passes(started("gpufarm-init --room")));
    assert_true(passes(started("gpufarm-init --room | sed 's/^#\\(  \\|[a-z]\\)/\\1/'")));
    const char *report = run("gpufarm-init --room | gpufarm-size - --format json").out;

    assert_contains(report, "power.service.phases");
    assert_null(strstr(report, "racks.pdu."));
}

TEST(the_policy_passes_a_plain_site_and_stops_an_optimistic_one)
{
    assert_int_equal(run("gpufarm-init --as-policy -o rules.yaml && gpufarm-init -o plain.yaml && "
                         "gpufarm-check --fail-on warning --policy rules.yaml plain.yaml")
                         .status,
                     0);
    assert_int_equal(
        run("gpufarm-check --policy rules.yaml plain.yaml --set workload.utilization=99%").status,
        1);
    assert_contains(run("gpufarm-init --as-policy dgx-b200").err, "describes no site");
}

TEST(the_file_fits_the_page)
{
    assert_string_equal(
        run("(gpufarm-init --room; gpufarm-init --as-policy) | awk 'length > 80'").out, "");
    assert_string_equal(run("gpufarm-init gb200-nvl72 | awk 'length > 80'").out, "");
}

TEST(a_file_is_never_overwritten)
{
    assert_int_equal(run("gpufarm-init dgx-b200 -o site.yaml").status, 0);
    const command_result again = run("gpufarm-init dgx-h100 -o site.yaml");

    assert_int_equal(again.status, 2);
    assert_contains(again.err, "exists already");
    assert_contains(read_file("site.yaml"), "system: dgx-b200");
    assert_int_equal(run("ln -s other.yaml link.yaml && gpufarm-init -o link.yaml").status, 2);
}

TEST(bad_input_leaves_no_file)
{
    assert_contains(run("gpufarm-init dgx-h10 -o new.yaml").err, "did you mean dgx-h100?");
    assert_int_equal(run("gpufarm-init dgx-h100 0 -o new.yaml").status, 2);
    assert_int_equal(run("gpufarm-init dgx-h100 4 --gpus 8 -o new.yaml").status, 2);
    assert_int_equal(run("test -e new.yaml").status, 1);
}

TEST(a_job_takes_the_place_of_the_count)
{
    const char *all = "| sed 's/^#\\(  \\|[a-z]\\)/\\1/'";
    const gf_site *training =
        started(text_of("gpufarm-init --train 100B --deadline 9days --model qwen3-32b %s", all));
    const gf_site *serving = started("gpufarm-init dgx-h200 --serve 100k");

    assert_between(number_of(training, "training_run.duration_days"), 7, 9);
    assert_between(number_of(serving, "serving.tokens_per_s"), 1e5, 1.1e5);
    assert_near(number_of(started("gpufarm-init dgx-h100 4 --train 1T"), "compute.nodes"), 4, 0);
    assert_contains(run("gpufarm-init --train 1T --serve 1k").err, "one job");
    assert_contains(run("gpufarm-init --model qwen3-32b").err, "has no job");
}
