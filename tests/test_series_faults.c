/* A damaged or ambiguous series is refused with its cause, and nothing is made up in silence. */
#include <string.h>

#include "core/calendar.h"
#include "series_file.h"

#define TEXT(...) series_text((series_file){__VA_ARGS__})

static const char *refusal(const char *text, const char *keys)
{
    return refusal_of(load_site(text, keys));
}

/* Line 1000 of a clean file is hour 998: 11 February, 14:00. */
static const char *with_value(const char *cell)
{
    return with_lines(TEXT(.rows = 0), 1000, 1, text_of("2025-02-11 14:00,%s\n", cell));
}

TEST(a_short_or_long_file_is_refused_with_both_counts)
{
    const char *undated = refusal(TEXT(.head = "kW\n", .time = "", .rows = 8000), "");
    const char *dated = refusal(TEXT(.step_minutes = 15, .rows = 35000), "");

    assert_contains(undated, "8,000");
    assert_contains(undated, "8,760");
    assert_contains(dated, "35,000");
    assert_contains(dated, "35,040");
    assert_contains(
        refusal(TEXT(.head = "kW\n", .time = "", .step_minutes = 15, .rows = 35041), ""), "35,041");
    assert_contains(refusal(TEXT(.rows = 9000), ""), "it.profile.start");
    assert_contains(refusal(TEXT(.rows = 9000), ", start: 2025-06-01"), "leaves out part");
    assert_contains(refusal(TEXT(.rows = 1), ""), "8,760");
}

TEST(a_missing_value_is_bridged_with_a_note_at_its_line)
{
    static const char *const cells[] = {"", "NaN", "#N/A", "-", "-999", "-9999.9", "99999"};

    for (size_t i = 0; i < GF_COUNT(cells); i++) {
        assert_marked_load(with_value(cells[i]), "");
        assert_contains(notes_of(site_of(load_site(with_value(cells[i]), ""))),
                        "load.csv:1000: note");
    }
    assert_marked_load(with_lines(TEXT(.rows = 0), 1000, 2, ""), "");
    assert_contains(
        notes_of(site_of(load_site(with_lines(TEXT(.head = "kW\n", .time = ""), 2, 1, "\n"), ""))),
        "load.csv:2: note");
    assert_marked_load(with_lines(TEXT(.head = "kW\n", .time = ""), 1000, 1, "\n"), "");
}

TEST(nines_among_like_values_are_a_measurement)
{
    assert_near(hours_of(site_of(load_site(with_value("999"), "")), "it.hourly_kw")[998], 999, 0);
}

TEST(a_long_gap_is_refused_unless_the_site_allows_it)
{
    const char *text = with_lines(TEXT(.rows = 0), 1000, 6, "");

    assert_contains(refusal(text, ""), "load.csv:1000: error");
    assert_contains(refusal(text, ""), "6 h from 11 Feb 2025 14:00");
    assert_marked_load(text, ", fill_gaps: 6 h");
    assert_contains(refusal(with_value(""), ", fill_gaps: 0 h"), "it.profile.fill_gaps");
}

TEST(what_is_not_a_finite_load_is_refused_at_its_line)
{
    static const char *const cells[] = {"inf",   "1e999", "1e300", "12abc",   "1.2 MW",
                                        "1.2.3", "-5",    "0x10",  "1,400.5", "\"1400,5\""};

    for (size_t i = 0; i < GF_COUNT(cells); i++)
        assert_contains(refusal(with_value(cells[i]), ""), "load.csv:1000: error");
}

TEST(decimal_commas_between_commas_are_not_cut_off)
{
    assert_contains(refusal(TEXT(.decimal_comma = true), ""), "more cells than the header");
}

TEST(a_broken_time_is_refused_at_its_line)
{
    static const char *const rows[] = {"soon,1400\n", "2025-02-30 14:00,1400\n",
                                       "2025-02-11 13:00,1400\n", "2025-02-11 13:20,1400\n",
                                       "2025-02-11 25:00,1400\n"};

    for (size_t i = 0; i < GF_COUNT(rows); i++)
        assert_contains(refusal(with_lines(TEXT(.rows = 0), 1000, 1, rows[i]), ""),
                        "load.csv:1000: error");
}

TEST(a_row_that_comes_twice_counts_once)
{
    const char *text =
        with_lines(TEXT(.rows = 0), 1001, 0, text_of("2025-02-11 14:00,%.2f\n", marked_kw(998)));

    assert_marked_load(text, "");
    assert_contains(notes_of(site_of(load_site(text, ""))), "repeat");
}

TEST(half_of_daylight_saving_gets_a_warning)
{
    const char *text = with_lines(TEXT(.rows = 0), 2 + 88 * 24 + 2, 1, "");

    assert_contains(notes_of(site_of(load_site(text, ""))), "as if for daylight saving");
    /* A week early, on a Sunday that no law names. */
    assert_contains(
        notes_of(site_of(load_site(with_lines(TEXT(.rows = 0), 2 + 81 * 24 + 2, 1, ""), ""))),
        "taken as standard time");
}

TEST(steps_out_of_range_are_refused)
{
    assert_contains(refusal(TEXT(.step_minutes = 180), ""), "more than an hour");
    assert_contains(refusal(TEXT(.time = "%F,"), ""), "no times of day");
}

TEST(a_missing_unit_or_column_names_the_key)
{
    const char *two = TEXT(.head = "time,a,b\n", .end = ",1\n");

    assert_contains(refusal(TEXT(.head = "time,load\n"), ""), "it.profile.unit");
    assert_contains(refusal(TEXT(.head = "time,kVA\n"), ""), "it.profile.unit");
    assert_contains(refusal(TEXT(.head = "Hall of 5 MW\nload\n", .time = ""), ""),
                    "it.profile.unit");
    assert_contains(refusal(two, ", column: a, unit: volts"), "not a unit");
    assert_contains(refusal(two, ""), "it.profile.column");
    assert_contains(refusal(two, ", column: c"), "2 'a', 3 'b'");
}

TEST(a_stated_unit_against_the_header_gets_a_warning)
{
    const gf_site *site = site_of(load_site(TEXT(.rows = 0), ", unit: MW"));

    assert_near(hours_of(site, "it.hourly_kw")[0], 1000500, 1e-6);
    assert_contains(notes_of(site), "warning");
}

TEST(values_that_do_not_fit_their_unit_are_caught)
{
    write_file("series.csv", TEXT(.head = "time,pv\n", .scale = 0.01));
    assert_contains(refusal_of("it: {power: 1 MW}\nsolar: {profile: series.csv}"),
                    "solar.profile.unit");
    write_file("series.csv", TEXT(.head = "time,$/kWh\n", .scale = 0.05));
    assert_true(finds(site_of("it: {power: 1 MW}\ngrid: {price_profile: series.csv}"),
                      "implausible-input"));
    write_file("series.csv", TEXT(.head = "time,EUR/MWh\n"));
    assert_contains(refusal_of("it: {power: 1 MW}\ngrid: {price_profile: series.csv}"),
                    "finance.currency");
}

TEST(a_spike_and_a_short_peak_are_pointed_out)
{
    const char *quarters = with_lines(TEXT(.step_minutes = 15), 3, 1, "2025-01-01 00:15,3000\n");

    assert_contains(notes_of(site_of(load_site(with_value("140000"), ""))),
                    "load.csv:1000: warning");
    assert_contains(notes_of(site_of(load_site(quarters, ""))), "highest interval is 3 MW");
}

TEST(a_meter_register_is_not_taken_for_energy)
{
    const char *text = "kWh\n";

    for (int row = 0; row < 200; row++)
        text = text_of("%s%d\n", text, 5000 + 7 * row);
    assert_contains(refusal(text, ""), "register");
}

TEST(another_kind_of_file_is_never_quoted)
{
    static const char *const files[] = {"",
                                        "SECRET\n",
                                        "user:SECRET:0:0::/home:/bin/sh\n",
                                        "SECRET,SECRET,SECRET\nSECRET,1,2\nSECRET,3,4\n",
                                        "{\"key\": \"SECRET\", \"n\": 1}\n",
                                        "SECRET\n1234\n",
                                        "\"SECRET\n1\n2\n",
                                        "PK\x03\x04SECRET"};

    for (size_t i = 0; i < GF_COUNT(files); i++) {
        assert_contains(refusal(files[i], ""), "load.csv");
        assert_null(strstr(refusal(files[i], ""), "SECRET"));
        assert_null(strstr(refusal(files[i], ", column: other"), "SECRET"));
    }
    assert_null(strstr(refusal(with_value("SECRET"), ""), "SECRET"));
}

TEST(an_open_quotation_mark_and_a_missing_file_are_named)
{
    assert_contains(refusal(with_value("\"1400"), ""), "load.csv:1000: error");
    assert_contains(refusal_of("it: {profile: absent.csv}"), "cannot read 'absent.csv'");
    assert_contains(refusal_of("it: {profile: .}"), "directory");
}

/* A search updates its plan hundreds of times, and every series has a note on its clock. */
TEST(a_file_is_read_again_only_if_its_own_keys_change)
{
    const gf_site *site = site_of(load_site(TEXT(.rows = 0), ""));
    gf_plan *plan = NULL;
    double before_kw = 0, after_kw = 0;

    assert_int_equal(gf_plan_new(site, &plan), GF_OK);
    assert_int_equal(gf_plan_number(plan, "it.peak_kw", &before_kw, NULL), GF_OK);
    write_file("load.csv", "spoilt");
    assert_int_equal(gf_plan_update(plan, site_with(site, "grid.price=$0.2/kWh")), GF_OK);
    assert_int_equal(gf_plan_number(plan, "it.peak_kw", &after_kw, NULL), GF_OK);
    assert_true(after_kw == before_kw);
    assert_int_equal(gf_plan_update(plan, site_with(site, "it.profile.fill_gaps=3 h")), GF_OK);
    assert_int_equal(gf_plan_number(plan, "it.peak_kw", &after_kw, NULL), GF_BAD_INPUT);
    gf_plan_free(plan);
}
