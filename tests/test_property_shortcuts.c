/* Work that is skipped, remembered or shared between threads changes no answer. */
#include <gpufarm/check.h>

#include "core/result.h"
#include "random_site.h"

static void assert_same_findings(const gf_result *a, const gf_result *b)
{
    assert_int_equal(a->finding_count, b->finding_count);
    for (size_t i = 0; i < a->finding_count; i++) {
        assert_string_equal(a->findings[i].message, b->findings[i].message);
        assert_string_equal(a->findings[i].remedy, b->findings[i].remedy);
    }
}

static void assert_same_figures(const gf_result *a, const gf_result *b)
{
    assert_int_equal(a->figure_count, b->figure_count);
    for (size_t i = 0; i < a->figure_count; i++)
        if (!a->figures[i].word && a->figures[i].number != b->figures[i].number)
            fail_msg("%s differs", a->figures[i].name);
}

static void compare_ways(const gf_site *site)
{
    gf_loader *loader = gf_loader_new(site, NULL);
    gf_site *threaded = NULL;
    gf_result *whole = NULL;
    gf_result *shared = NULL;
    gf_result *findings = NULL;

    gf_loader_jobs(loader, 3);
    assert_int_equal(gf_loader_finish(loader, &threaded), GF_OK);
    assert_int_equal(gf_check(site, GF_ERROR, &whole, NULL), GF_OK);
    assert_int_equal(gf_check(threaded, GF_ERROR, &shared, NULL), GF_OK);
    assert_int_equal(gf_check_findings(threaded, GF_ERROR, &findings, NULL), GF_OK);
    assert_same_findings(whole, shared);
    assert_same_figures(whole, shared);
    assert_same_findings(whole, findings);
    gf_result_free(whole);
    gf_result_free(shared);
    gf_result_free(findings);
    gf_site_free(threaded);
}

static void check(const random_site *drawn)
{
    compare_ways(drawn->seed % 2 ? drawn->site
                                 : site_with(drawn->site, "buildout=[{year: 2, set: "
                                                          "{workload.utilization: 95%}}]"));
}

TEST(a_check_finds_the_same_on_any_threads_and_without_its_figures)
{
    for_random_sites(16, (random_options){.always = DRAW_COMPUTE, .never = DRAW_IT}, check);
}

TEST(a_feed_that_only_a_later_year_limits_is_still_checked_for_fading)
{
    /* The bank carries 100 kW for the four hours that a feed of 900 kW leaves short, while new. */
    assert_int_equal(run("awk 'BEGIN {print \"kW\"; for (h = 0; h < 8760; h++) "
                         "print h % 24 < 4 ? 1000 : 500}' >load.csv")
                         .status,
                     0);
    write_file("site.yaml", "it: {profile: load.csv}\n"
                            "cooling: {pue: 1}\n"
                            "battery: {capacity: 560 kWh, power: 200 kW, backup: 0 h}\n"
                            "finance: {years: 10}\n"
                            "buildout: [{year: 2, set: {grid.import_limit: 900 kW}}]\n");
    assert_contains(run("gpufarm-check site.yaml").out, "[faded-supply]");
}

TEST(a_key_that_only_a_skipped_step_reads_is_not_called_unused)
{
    compare_ways(site_of("compute: {system: dgx-h100, nodes: 4}\n"
                         "finance: {residual_value: true, trends: {cloud: -20%}}\n"
                         "buildout: [{year: 2, set: {compute.nodes: 8}}]\n"));
}

TEST(a_site_outlives_the_one_that_it_was_made_from)
{
    gf_site *base = NULL;
    gf_site *site = NULL;

    write_file("site.yaml", "it: {power: 300 kW}\n");
    assert_int_equal(gf_site_load("site.yaml", &base, NULL), GF_OK);
    assert_int_equal(gf_loader_finish(gf_loader_new(base, NULL), &site), GF_OK);
    gf_site_free(base);
    assert_string_equal(gf_site_name(site), "site.yaml");
    gf_site_free(site);
}
