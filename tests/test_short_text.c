/* Short text: its length, and that it hides no finding or caveat. */
#include <string.h>

#include "core/section.h"
#include "core/text.h"
#include "keep.h"

static const char *printed(const char *tool, const char *example, const char *options)
{
    const command_result result =
        run(text_of("gpufarm-%s '%s/%s' %s", tool, project_path("examples"), example, options));

    assert_int_equal(result.status, 0);
    return result.out;
}

static size_t count_of(const char *text, const char *part)
{
    size_t count = 0;

    for (const char *at = strstr(text, part); at; at = strstr(at + 1, part))
        count++;
    return count;
}

TEST(a_two_line_site_takes_at_most_70_lines_of_80_columns)
{
    static const char *const tools[] = {"size", "rack",    "thermal", "pue",    "fabric",
                                        "tco",  "finance", "sim",     "outage", "upkeep"};

    for (size_t i = 0; i < GF_COUNT(tools); i++) {
        const char *text = printed(tools[i], "two-lines.yaml", "");
        const char *last = text;

        assert_in_range(count_of(text, "\n"), 10, 70);
        for (const char *line = text; *line; line += strcspn(line, "\n") + 1) {
            assert_in_range(gf_width_n(line, strcspn(line, "\n")), 0, 80);
            last = line;
        }
        assert_ptr_equal(strstr(last, "--full adds "), last);
    }
}

TEST(risk_leaves_the_list_of_ranges_to_the_full_text)
{
    assert_in_range(count_of(printed("risk", "two-lines.yaml", "--draws 9"), "\n"), 10, 70);
    assert_contains(printed("risk", "two-lines.yaml", "--draws 9 --full"), "network.optic_price");
}

TEST(size_says_what_to_order_and_what_may_mislead)
{
    static const char *const parts[] = {"\nWhat to order\n",
                                        "\nAssumptions that matter most\n",
                                        "  Nodes ",
                                        "  Switches ",
                                        "  Transformers ",
                                        "  UPS ",
                                        "  Air-cooled chillers",
                                        "dgx-h100, 10.2 kW each",
                                        "is synthetic",
                                        "indicative prices",
                                        "US average price",
                                        "No total has the",
                                        "residual value"};
    const char *text = printed("size", "two-lines.yaml", "");
    const char *full = printed("size", "two-lines.yaml", "--full");

    for (size_t i = 0; i < GF_COUNT(parts); i++)
        assert_contains(text, parts[i]);
    assert_null(strstr(text, "Defaults that were assumed"));
    assert_contains(full, "Defaults that were assumed");
    assert_null(strstr(full, "--full"));
}

static const char *findings_in(const char *text)
{
    const char *start = strstr(text, "\nFindings\n");

    assert_non_null(start);
    return text_of("%.*s", (int)(strstr(start, "\n\n") - start), start);
}

TEST(findings_are_those_of_the_full_text)
{
    static const char *const tools[] = {"size", "tco", "battery"};

    for (size_t i = 0; i < GF_COUNT(tools); i++)
        assert_string_equal(findings_in(printed(tools[i], "flawed-proposal.yaml", "")),
                            findings_in(printed(tools[i], "flawed-proposal.yaml", "--full")));
}

TEST(the_smaller_costs_are_summed_in_short_text_alone)
{
    const char *text = printed("tco", "west-texas-phased.yaml", "");

    assert_contains(text, "\n  The rest ");
    assert_contains(text, "\n  Staff ");
    assert_null(strstr(text, "\n  Water "));
    assert_contains(printed("tco", "west-texas-phased.yaml", "--table cost.breakdown"), "Water");
}

/* The duty of 391 kW takes two units of 200 kW, and N+1 a third. */
TEST(cooling_plant_is_ordered_by_count_and_size)
{
    assert_contains(printed("size", "two-lines.yaml", "| tr -s ' '"),
                    "Air-cooled chillers 3 of 200 kW");
    assert_contains(printed("size", "two-lines.yaml", "--set cooling.pue=1.3"), "  Cooling plant ");
}

TEST(a_caveat_is_said_once_and_of_something)
{
    const char *text = printed("size", "two-lines.yaml", "--set finance.residual_value=false");

    assert_int_equal(count_of(text, "`generator`"), 1);
    assert_null(strstr(text, "$0 of"));
}

TEST(other_formats_are_whole)
{
    assert_string_equal(printed("tco", "two-lines.yaml", "--format markdown"),
                        printed("tco", "two-lines.yaml", "--format markdown --full"));
}

static const char *written(const gf_result *result, gf_format format, bool is_short)
{
    gf_report *report = gf_report_new(format);
    const char *text = NULL;

    if (is_short)
        gf_report_use_short_text(report, true);
    assert_int_equal(gf_report_add(report, result), GF_OK);
    assert_int_equal(gf_report_write(report, &text, NULL), GF_OK);
    text = text_of("%s", text);
    gf_report_free(report);
    return text;
}

TEST(a_remark_outlasts_its_section_once_and_a_legend_does_not)
{
    gf_result *result = gf_result_new("Site", "site.yaml", "USD");

    gf_section_start(result, "Summary");
    for (int i = 0; i < 2; i++) {
        gf_section_start(result, "Workings");
        gf_section_mark_detail(result);
        gf_section_add_remark(result, "It may mislead.");
        gf_section_add_legend(result, "Each row is a year.");
    }
    assert_string_equal(written(result, GF_FORMAT_TEXT, true),
                        "Site\n====\n\nBear in mind\n  - It may mislead.\n\n"
                        "--full adds more detail.\n");
    assert_contains(written(result, GF_FORMAT_TEXT, false),
                    "Workings\n  It may mislead. Each row is a year.\n");
    gf_result_free(result);
}

TEST(the_sentences_of_a_diff_are_items)
{
    static const char *const items[][2] = {{"text", "\n  - What moves the net present cost"},
                                           {"markdown", "\n- What moves the net present cost"},
                                           {"html", "<li>What moves the net present cost"}};

    for (size_t i = 0; i < GF_COUNT(items); i++)
        assert_contains(printed("diff", "air-or-liquid/air.yaml",
                                text_of("'%s/air-or-liquid/liquid.yaml' --format %s",
                                        project_path("examples"), items[i][0])),
                        items[i][1]);
}
