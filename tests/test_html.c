/* The page for a design review, and the tables behind its pictures. tests/browser has its looks. */
#include <stdlib.h>
#include <string.h>

#include "keep.h"
#include "samples.h"
#include "study/study.h"

static const char plain_yaml[] = "compute: {system: dgx-h100, nodes: 10}\n";

static const char *rigs(void)
{
    return project_path("examples/sixty-rigs.yaml");
}

static const char *output_of(const char *command)
{
    const command_result result = run(command);

    assert_string_equal(result.err, "");
    assert_int_equal(result.status, 0);
    return result.out;
}

static const char *page_of(const char *yaml)
{
    return output_of(text_of("gpufarm-size %s --format html", write_file("site.yaml", yaml)));
}

/* NULL if the site is refused. */
static gf_result *result_for(gf_plan *plan, gf_format format)
{
    gf_study *study = NULL;
    gf_result *result = NULL;

    assert_int_equal(gf_study_new("size", &study, NULL), GF_OK);
    gf_study_for_format(study, format);
    const gf_status status = gf_study_run_plan(study, plan, NULL, &result, NULL);
    gf_study_free(study);
    assert_true(status == GF_OK || status == GF_BAD_INPUT);
    return result;
}

static size_t marked_row(const gf_table *table, const char *mark)
{
    for (size_t row = 0; row < gf_table_rows(table); row++) {
        const char *text = gf_table_cell(table, row, gf_table_column(table, "mark"))->text;

        if (text && strstr(text, mark))
            return row;
    }
    fail_msg("no row is marked %s", mark);
    return 0;
}

TEST(the_page_goes_from_the_verdict_through_every_picture_to_its_inputs)
{
    static const char *const parts[] = {"<h1>Sixty rigs",           ">Passes<",
                                        "Cost per GPU-hour",        ">racks.fronts<",
                                        ">power.one_line<",         ">power.waterfall<",
                                        ">thermal.throttle_curve<", ">cooling.monthly<",
                                        ">outage.curve<",           ">energy.monthly<",
                                        ">energy.worst_week<",      "Usable energy",
                                        ">energy.import_map<",      ">cost.breakdown<",
                                        ">cost.own_or_rent<",       "<h2>Bill of materials",
                                        "<h2>Assumptions",          "Made by gpufarm",
                                        "<li>name: Sixty rigs"};
    const char *rest = output_of(text_of("gpufarm-size %s -o a.html && cat a.html", rigs()));

    for (size_t i = 0; i < GF_COUNT(parts); i++) {
        assert_contains(rest, parts[i]);
        rest = strstr(rest, parts[i]);
    }
}

TEST(what_does_not_apply_is_left_out)
{
    const char *page = page_of("it: {power: 1 MW}\ncooling: {pue: 1.2}\n");
    static const char *const absent[] = {
        "racks.fronts", "thermal.throttle_curve", "cooling.monthly",  "worst_week",
        "import_map",   "outage.curve",           "cost.own_or_rent", "<h2>Findings"};

    for (size_t i = 0; i < GF_COUNT(absent); i++)
        assert_null(strstr(page, absent[i]));
    assert_contains(page, "83.3% reaches the IT load");
}

TEST(a_figure_opens_to_its_formula_and_the_lines_that_it_rests_on)
{
    const char *page = page_of(plain_yaml);

    assert_contains(page, "<code>compute.gpus</code> = compute.nodes × compute.gpus_per_node</p>"
                          "<p>= 10 × 8</p><p>= <b>80</b>");
    assert_contains(page, "<code>compute.system</code> = dgx-h100 <small>site.yaml:1</small>");
}

TEST(the_quoted_command_makes_the_same_page_again)
{
    write_file("it's.yaml", plain_yaml);
    const char *page =
        output_of("gpufarm-size \"it's.yaml\" --set 'grid.price=$0.2/kWh' --format=html");

    assert_contains(page, "<pre>gpufarm-size -o report.html &#39;it&#39;\\&#39;&#39;s.yaml&#39; "
                          "--set &#39;grid.price=$0.2/kWh&#39;</pre>");
    output_of("gpufarm-size -o report.html 'it'\\''s.yaml' --set 'grid.price=$0.2/kWh'");
    assert_string_equal(read_file("report.html"), page);
}

/* 100 kW, but 300 kW from 10 to 16 April. */
static const char *write_load(void)
{
    const size_t line = sizeof "100\n" - 1;
    char *text = gf_arena_alloc(test_arena(), GF_HOURS + 1, line);

    for (size_t hour = 0; hour < GF_HOURS; hour++)
        memcpy(text + hour * line, hour / 24 >= 99 && hour / 24 < 106 ? "300\n" : "100\n",
               line + 1);
    return write_file("load.csv", text_of("kW\n%s", text));
}

static const char short_yaml[] = "it: {profile: load.csv}\ncooling: {pue: 1}\n"
                                 "grid: {import_limit: 250 kW}\n";

TEST(a_data_file_is_named_with_its_cksum)
{
    write_load();
    assert_contains(page_of(short_yaml),
                    text_of("gives <code>%s</code>", output_of("cksum <load.csv | tr -d '\\n'")));
}

TEST(so_is_a_file_that_only_a_later_year_names)
{
    write_load();
    assert_contains(page_of("it: {power: 100 kW}\n"
                            "buildout: [{year: 2, set: {it: {profile: load.csv}}}]\n"),
                    text_of("gives <code>%s</code>", output_of("cksum <load.csv | tr -d '\\n'")));
}

TEST(a_training_job_has_its_pictures)
{
    const char *page = output_of(
        text_of("gpufarm-work '%s' --format html", project_path("examples/train-70b.yaml")));

    assert_contains(page, "<figure");
    assert_contains(page, "The run costs from");
}

TEST(the_worst_week_is_the_one_that_falls_short)
{
    write_load();
    const gf_site *site = site_of(short_yaml);
    const gf_table *week = table_of(site, "energy.worst_week");
    const gf_table *map = table_of(site, "energy.import_map");

    assert_string_equal(word_of(site, "energy.worst_week_start"), "10 Apr");
    assert_near(number_of(site, "energy.worst_week_unserved_kwh"), 168 * 50, 1e-6);
    assert_int_equal(gf_table_rows(week), 168);
    assert_near(cell_of(week, 167, "import_kw"), 250, 1e-9);
    assert_near(cell_of(map, 99 * 24 - 1, "import_kw"), 100, 1e-9);
    assert_near(cell_of(map, 99 * 24 + 5, "import_kw"), 250, 1e-9);
    assert_near(cell_of(map, 99 * 24 + 5, "day"), 100, 0);
    assert_near(cell_of(map, 99 * 24 + 5, "hour"), 5, 0);
}

TEST(the_design_is_marked_on_the_throttle_curve)
{
    /* 31 C + 700 W x 0.07 K/W, where the planning curve has 1,470 MHz. */
    const char yaml[] = "compute: {system: dgx-h100, nodes: 4}\n"
                        "cooling: {inlet_temperature: 31 C, thermal_resistance: 0.07 K/W}\n";
    const gf_table *curve = table_of(site_of(yaml), "thermal.throttle_curve");

    assert_near(cell_of(curve, marked_row(curve, "This design"), "junction_c"), 80, 1e-9);
    assert_near(cell_of(curve, marked_row(curve, "This design"), "clock_mhz"), 1470, 1e-6);
    assert_contains(page_of(yaml), "the hottest GPUs throttle, down to 1,470");
}

TEST(owning_and_renting_cross_at_the_break_even)
{
    const gf_site *site =
        site_of(text_of("%sworkload: {utilization: 83%%}\n"
                        "finance: {years: 4, discount_rate: 0%%, cloud_price: $4/h}\n",
                        plain_yaml));
    const gf_table *costs = table_of(site, "cost.own_or_rent");
    const size_t even = marked_row(costs, "Break-even");
    const size_t last = gf_table_rows(costs) - 1;

    assert_close(cell_of(costs, last, "on_demand"), 80 * 8760 * 4 * 4.0, 1e-9);
    assert_close(cell_of(costs, even, "own"), cell_of(costs, even, "on_demand"), 1e-9);
    assert_close(cell_of(costs, marked_row(costs, "Planned, 83%"), "own"),
                 number_of(site, "cost.net_present"), 1e-9);
    assert_close(cell_of(costs, last, "own"),
                 number_of(site_with(site, "workload.utilization=100%"), "cost.net_present"), 0.05);
    for (size_t row = 1; row <= last; row++)
        assert_true(cell_of(costs, row, "utilization") > cell_of(costs, row - 1, "utilization"));
}

TEST(a_steady_load_on_a_battery_lasts_to_one_cliff)
{
    const gf_table *curve = table_of(site_of("it: {power: 100 kW}\ncooling: {pue: 1}\n"
                                             "battery: {backup: 2.5 h, margin: 0%}\n"),
                                     "outage.curve");
    const size_t cliff = marked_row(curve, "Shortest");

    assert_near(cell_of(curve, cliff, "duration_h"), 2.5, 1e-6);
    assert_near(cell_of(curve, cliff, "survival"), 1, 0);
    assert_near(cell_of(curve, cliff + 1, "duration_h"), 2.5, 1e-6);
    assert_near(cell_of(curve, cliff + 1, "survival"), 0, 0);
}

TEST(each_kind_of_rack_is_drawn_and_an_overfull_one_is_called_so)
{
    const char *page = page_of(plain_yaml);

    assert_contains(page, "2 racks, each 40.8\u00a0kW");
    assert_contains(page, "<b>Compute, part full</b><small>1 rack: 20.4\u00a0kW");
    assert_null(strstr(page, "Higher than its frame"));
    assert_contains(page_of(text_of("%sracks: {height: 42 U, nodes_per_rack: 6}\n", plain_yaml)),
                    "Higher than its frame");
}

TEST(the_one_line_diagram_follows_what_the_ups_protects)
{
    const char *tail = "--table power.one_line --format csv | cut -d, -f1 | tr '\\n' /";

    write_file("site.yaml", plain_yaml);
    assert_contains(
        output_of(text_of("gpufarm-size site.yaml --set ups.protects=%s %s", "it", tail)),
        "/Cooling and building/UPS/");
    assert_contains(
        output_of(text_of("gpufarm-size site.yaml --set ups.protects=%s %s", "site", tail)),
        "/UPS/Cooling and building/");
}

TEST(only_a_page_pays_for_pictures_and_they_change_no_finding)
{
    gf_plan *plan = NULL;

    assert_int_equal(gf_plan_new(sample_site(0), &plan), GF_OK);
    keep_plan(plan);
    const gf_result *json = keep_result(result_for(plan, GF_FORMAT_JSON));
    assert_null(gf_plan_run_of(plan, S_cost_tables, 0));
    assert_null(keep_result(result_for(plan, GF_FORMAT_TEXT))->sections[0].lines[0].explanation);
    for (gf_step_id step = 1; step < GF_STEP_COUNT; step++)
        assert_true(strcmp(plan->order.stage_of[step], "pictures") != 0 ||
                    !gf_plan_run_of(plan, step, 0));
    const gf_result *page = keep_result(result_for(plan, GF_FORMAT_HTML));
    assert_non_null(gf_plan_run_of(plan, S_import_map, 0));
    assert_int_equal(page->finding_count, json->finding_count);
    assert_int_equal(page->assumption_count, json->assumption_count);
    assert_int_equal(page->table_count, json->table_count);
}

TEST(bars_follow_the_locale_and_stay_within_the_page)
{
    const char *ascii = output_of(text_of("LC_ALL=C gpufarm-tco %s", rigs()));

    assert_contains(ascii, "#####\n");
    assert_null(strstr(ascii, "█"));
    assert_contains(output_of(text_of("LC_ALL=C.UTF-8 gpufarm-tco %s", rigs())), "█████\n");
    assert_in_range(
        strtol(output_of(text_of("export LC_ALL=C.UTF-8; for tool in size tco pue solar sim; do "
                                 "gpufarm-$tool %s; done | wc -L",
                                 rigs())),
               NULL, 10),
        70, 80);
}

TEST(a_comparison_charts_what_moves)
{
    write_file("site.yaml", text_of("%sfinance: {years: 3, discount_rate: 0%%}\n", plain_yaml));
    const char *page =
        output_of("gpufarm-diff site.yaml --set 'finance.software=$1M' --format html");

    assert_contains(page, "The net present cost rises by $3M in all");
    assert_contains(page, "Software<small>$0 to $3M</small>");
    write_file("less.yaml", "extends: site.yaml\ncompute: {nodes: 5}\n");
    assert_contains(output_of("gpufarm-diff site.yaml less.yaml site.yaml --format html"),
                    "Capital cost is lowest for less.yaml");
}

static void check_drawn(gf_plan *plan, gf_key key)
{
    gf_result *result = result_for(plan, GF_FORMAT_HTML);
    gf_report *report = gf_report_new(GF_FORMAT_HTML);
    const char *page = "";

    if (result && gf_report_add(report, result) == GF_OK)
        assert_int_equal(gf_report_write(report, &page, NULL), GF_OK);
    for (const char *at = page; *at; at++)
        if ((strncmp(at, "nan", 3) == 0 || strncmp(at, "inf", 3) == 0) && !gf_is_letter(at[3]) &&
            (!gf_is_letter(at[-1]) || strchr("MLVH", at[-1])))
            fail_msg("%s gives %.60s", gf_key_name(key), at - 30);
    gf_report_free(report);
    gf_result_free(result);
}

TEST(pictures_stay_finite_at_the_ends_of_ranges)
{
    const size_t stride = 59; /* a sample, since each takes a whole page */

    for (size_t i = 2; i < 2 * (size_t)GF_KEY_COUNT; i += stride) {
        const gf_key key = (gf_key)(i / 2);
        gf_site *site = site_with_change(sample_site(i / 2 % SAMPLE_COUNT), key,
                                         i % 2 ? CHANGE_TO_HIGHEST : CHANGE_TO_LOWEST);
        gf_plan *plan = NULL;

        if (site && gf_plan_new(site, &plan) == GF_OK)
            check_drawn(plan, key);
        gf_plan_free(plan);
        gf_site_free(site);
    }
}
