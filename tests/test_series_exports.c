/* The clocks and layouts of real exports give the same year as a clean file, hour for hour. */
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "core/calendar.h"
#include "core/result.h"
#include "core/text.h"
#include "series_file.h"

#define TEXT(...) series_text((series_file){__VA_ARGS__})
#define SAME(...) assert_marked_load(TEXT(__VA_ARGS__), "")

/* The changes of 2025, in standard time: Central Europe's, and those of the United States. */
#define EUROPE .summer_from = 1743300000, .summer_to = 1761444000
#define AMERICA .summer_from = 1741485600, .summer_to = 1762045200

enum {
    DAY_S = 86400
};

static const gf_site *load_at(const char *climate, const char *text, const char *keys)
{
    return site_of(text_of("%slocation: {climate: %s}", load_site(text, keys), climate));
}

static void assert_moved(const gf_site *site, int later_h)
{
    const double *hours = hours_of(site, "it.hourly_kw");

    for (int hour = 0; hour < GF_HOURS; hour++)
        assert_near(hours[(hour + later_h + GF_HOURS) % GF_HOURS], marked_kw(hour), 1e-6);
}

static const char *finding(const gf_site *site, const char *rule)
{
    const gf_result *result = result_of(site, "sim");

    for (size_t i = 0; i < result->finding_count; i++)
        if (strcmp(result->findings[i].rule, rule) == 0)
            return result->findings[i].message;
    return "";
}

static struct tm parts_of(long seconds)
{
    const time_t moment = seconds;
    struct tm parts;

    gmtime_r(&moment, &parts);
    return parts;
}

static const char *kept(gf_text *text)
{
    const char *copy = text_of("%s", gf_text_get(text));

    gf_text_free(text);
    return copy;
}

TEST(a_named_zone_is_moved_to_the_site_and_reported)
{
    const gf_site *site = load_at("helsinki", TEXT(EUROPE, .head = "MTU (CET/CEST),kW\n"), "");

    assert_moved(site, 1);
    assert_contains(finding(site, "series-clock"), "Central European Time (UTC+1)");
    assert_contains(finding(site, "series-clock"), "1 h later to UTC+2");
    assert_moved(load_at("frankfurt", TEXT(.head = "Time (EET/EEST),kW\n"), ""), -1);
    assert_moved(load_at("helsinki", TEXT(.time = "%F %R CET,"), ""), 1);
    assert_moved(load_at("chicago", TEXT(.head = "t,Time Zone,kW\n", .time = "%F %R,EST,"), ""),
                 -1);
    assert_moved(load_at("helsinki", TEXT(.head = "# All times in UTC\ntime,kW\n"), ""), 2);
    assert_moved(load_at("helsinki", TEXT(.head = "Printed 10:00 UTC\ntime,kW\n"), ""), 0);
}

TEST(zones_are_known_by_place_and_cst_by_the_site)
{
    assert_moved(load_at("helsinki", TEXT(EUROPE, .head = "time (Europe/Berlin),kW\n"), ""), 1);
    assert_moved(load_at("phoenix", TEXT(AMERICA, .head = "# Time zone: US/Central\nt,kW\n"), ""),
                 -1);
    assert_moved(load_at("phoenix", TEXT(.head = "time (CST),kW\n"), ""), -1);
    assert_moved(load_at("singapore", TEXT(.head = "time (CST),kW\n"), ""), 0);
    assert_contains(
        finding(site_of(load_site(
                    TEXT(.head = "# time in UTC, local_time in America/Chicago\ntime,kW\n"), "")),
                "series-clock"),
        "6 h earlier");
    SAME(.head = "timestamp,timestamp_local,kW\n", .time = "%F 00:00,%F %R,");
}

TEST(a_year_without_a_zone_may_drop_the_repeated_hour)
{
    /* The second 01:00 of 2 November. */
    const char *text = with_lines(TEXT(AMERICA), 2 + 305 * 24 + 1, 1, "");
    const gf_site *site = site_of(load_site(text, ""));
    const double *hours = hours_of(site, "it.hourly_kw");

    for (int hour = 0; hour < GF_HOURS; hour++)
        if (hour != 305 * 24 + 1)
            assert_near(hours[hour], marked_kw(hour), 1e-6);
    assert_contains(notes_of(site), "legal date");
}

TEST(meters_keep_their_unit_in_a_column)
{
    SAME(.head = "Mittauspisteen tunnus;Yksikkötyyppi;Alkuaika;Määrä\n",
         .time = "6430069;kWh;%F %R;");
    SAME(.head = "TIME,COST,UNITS,USAGE\n", .time = "%F %R,$0.15,kWh,");
}

TEST(a_header_may_come_again_with_its_title)
{
    assert_marked_load(
        with_lines(TEXT(.head = "t,kW\n"), 402, 0, "Data for the next period\nt,kW\n"), "");
}

TEST(rows_may_be_quoted_whole)
{
    gf_text text = {0};

    gf_text_add(&text, "\"Hour,\"\"kW\"\"\"\n");
    for (int hour = 0; hour < GF_HOURS; hour++)
        gf_text_format(&text, "\"%d,\"\"%.10g\"\"\"\n", hour, marked_kw(hour));
    assert_marked_load(kept(&text), "");
}

TEST(a_short_year_is_told_what_to_state)
{
    assert_contains(refusal_of(load_site(TEXT(.rows = GF_HOURS - 24), "")), "fill_gaps as 24 h");
}

TEST(a_currency_alone_is_a_unit_only_from_a_known_market)
{
    const char *site = "it: {power: 1 MW}\nfinance: {currency: EUR, exchange_rate: 1 "
                       "EUR/USD}\ngrid: {price_profile: %s}";
    const char *const heads[] = {"t,EUR/MWh\n", "Delivery Start (CET),FI Price (EUR)\n",
                                 "Elspot Prices in EUR/MWh\nt,FI\n"};
    double totals[GF_COUNT(heads)];

    for (size_t i = 0; i < GF_COUNT(heads); i++) {
        totals[i] = number_of(site_of(text_of(site, write_file("p.csv", TEXT(.head = heads[i])))),
                              "bill.energy");
        assert_near(totals[i], totals[0], 1e-6);
    }
    assert_contains(refusal_of(text_of(site, write_file("p.csv", TEXT(.head = "t,Price (EUR)\n")))),
                    "EUR/MWh or EUR/kWh");
}

TEST(a_stated_offset_moves_a_file_that_names_no_zone)
{
    const gf_site *site = load_at("helsinki", TEXT(.rows = 0), ", utc_offset: -7 h");

    assert_moved(site, -7);
    assert_contains(finding(site, "series-clock"), "UTC, since it names no zone");
    assert_contains(notes_of(load_at("frankfurt", TEXT(EUROPE), ", utc_offset: 1 h")), "warning");
    assert_contains(finding(load_at("helsinki", TEXT(.rows = 0), ""), "series-clock"),
                    "local time");
}

TEST(british_offsets_are_local_at_a_site_without_a_place)
{
    SAME(.summer_from = 1743296400, .summer_to = 1761440400, .time = "%FT%TZ,",
         .summer_time = "%FT%T+01:00,");
}

TEST(a_market_that_goes_over_to_quarters_before_the_clocks_go_back)
{
    const int hours = 24 * 273;

    SAME(EUROPE, .rows = hours, .head = "MTU (CET/CEST),Area,kW\n",
         .time = "%d/%m/%Y %T - %d/%m/%Y %H:59:59,BZN|FI,",
         .tail = TEXT(EUROPE, .head = "", .start = START_OF_2025 + 3600L * hours,
                      .time = "%d/%m/%Y %T (CET) - %d/%m/%Y %T (CET),BZN|FI,", .step_minutes = 15,
                      .rows = 4 * (GF_HOURS - hours)));
}

TEST(a_named_zone_needs_no_repeated_hour)
{
    /* The second 02:00 of 26 October is dropped, and bridged. */
    assert_marked_load(with_lines(TEXT(EUROPE, .head = "Time (CET),kW\n"), 2 + 298 * 24 + 2, 1, ""),
                       "");
}

static void as_hour_range(char *text, size_t size, long seconds)
{
    const struct tm t = parts_of(seconds);

    (void)snprintf(text, size, "%02d-%02d-2025,%02d\u00A0-\u00A0%02d,", t.tm_mday, t.tm_mon + 1,
                   t.tm_hour, (t.tm_hour + 1) % 24);
}

static void as_hour_and_interval(char *text, size_t size, long seconds)
{
    const struct tm t = parts_of(seconds);

    (void)snprintf(text, size, "%d/%d/2025,%d,%d,", t.tm_mon + 1, t.tm_mday, t.tm_hour + 1,
                   t.tm_min / 15 + 1);
}

static void as_period(char *text, size_t size, long seconds)
{
    const struct tm t = parts_of(seconds);

    (void)snprintf(text, size, "2025-%d-%d,%ld,", t.tm_mon + 1, t.tm_mday,
                   seconds % DAY_S / 1800 + 1);
}

TEST(hours_as_ranges_and_numbered_intervals)
{
    SAME(EUROPE, .head = ",Hours,kW\n", .number_time = as_hour_range);
    SAME(AMERICA, .head = "Delivery Date,Delivery Hour,Delivery Interval,kW\n", .step_minutes = 15,
         .number_time = as_hour_and_interval);
    SAME(.head = "Date,Settlement Period,kW\n", .step_minutes = 30, .number_time = as_period);
}

/* `label` formats the number of a column from `first`, or with a colon its time; "" for no header.
 */
static const char *day_rows(const char *label, int first, int per_hour, const char *more)
{
    gf_text text = {0};

    gf_text_add(&text, *label ? "Unit,Meter,Date" : "");
    for (int slot = first; *label && slot < first + 24 * per_hour; slot++)
        gf_text_format(&text, label, strchr(label, ':') ? slot / per_hour % 24 : slot,
                       slot % per_hour * 60 / per_hour);
    gf_text_add(&text, more);
    for (int day = 0; day < GF_DAYS; day++) {
        const struct tm t = parts_of(START_OF_2025 + (long)DAY_S * day);

        gf_text_format(&text, "\nkWh,a,%d/%d/2025", t.tm_mday, t.tm_mon + 1);
        for (int slot = 0; slot < 24 * per_hour; slot++)
            gf_text_format(&text, ",%.4f", marked_kw(24 * day + slot / per_hour) / per_hour);
    }
    return kept(&text);
}

TEST(a_day_a_row)
{
    assert_marked_load(day_rows(",H%d", 1, 1, ""), "");
    assert_marked_load(day_rows(",HE %d", 1, 1, ",HE 25,Total"), "");
    assert_marked_load(day_rows(",%d", 0, 1, ""), "");
    assert_marked_load(day_rows(",%d:%02d", 1, 2, ""), "");
    assert_marked_load(day_rows(",%02d:%02d", 0, 4, ""), "");
    assert_marked_load(day_rows("", 0, 2, ""), ", unit: kWh");
    assert_contains(refusal_of(load_site(day_rows(",Meter %d", 1, 1, ""), "")), "H1 to H24");
    assert_contains(refusal_of(load_site(day_rows(",%d:%02d", 6, 1, ""), "")), "from midnight");
}

TEST(long_comments_and_units_that_change)
{
    gf_text comment = {0};

    gf_text_repeat(&comment, "# word, ", 900);
    SAME(.head = text_of("%s\n# {\"a\": \"b\", \"c\": \"d\"}\ntime,kW\n", kept(&comment)));
    assert_marked_load(with_lines(TEXT(.head = "time,Hall\n", .end = " kW\n"), 3, 2,
                                  "2025-01-01 01:00,1.00075 MW\n2025-01-01 02:00,1001000 W\n"),
                       "");
}

TEST(a_stated_unit_does_not_overrule_cells_that_differ)
{
    const char *text = with_lines(TEXT(.end = " kW\n"), 2, 1, "2025-01-01 00:00,1.0005 MW\n");

    assert_contains(refusal_of(load_site(text, ", unit: kW")), "remove it.profile.unit");
}

TEST(where_picks_one_of_several_series)
{
    const char *text = TEXT(.head = "time,Hall Name,kW\n", .time = "%F %R,SECRET,", .scale = 2,
                            .tail = TEXT(.head = "", .time = "%F %R,West,"));
    const char *refusal = refusal_of(load_site(text, ""));

    assert_marked_load(text, ", where: {hall name: WEST}");
    assert_contains(refusal, "it.profile.where as {Hall Name: ...}");
    assert_null(strstr(refusal, "SECRET"));
    assert_contains(refusal_of(load_site(text, ", where: {Hall Name: East}")), "no row has 'East'");
    assert_contains(refusal_of(load_site(text, ", where: {Room: West}")), "no header has 'Room'");
    assert_contains(refusal_of(load_site(text, ", where: {Room: [a, b]}")), "one value each");
}

static const gf_site *solar_site(const char *text, const char *keys)
{
    write_file("pv.csv", text);
    return site_of(
        text_of("it: {power: 1 MW}\nsolar: {capacity: 1 kW, profile: {file: pv.csv%s}}", keys));
}

TEST(output_is_of_the_size_and_the_place_that_its_header_names)
{
    const gf_site *pvgis = solar_site(
        TEXT(.head = "Longitude (decimal degrees):\t151.2\nRadiation database:\tPVGIS-ERA5\n"
                     "Nominal power of the PV system (c-Si) (kWp):\t5.0\ntime,P,H_sun\n",
             .time = "%Y%m%d:%H10,", .end = ",7\n"),
        "");
    const double mean = 1000.5 + 182 + 200 + 23 / 8.0;

    assert_near(number_of(pvgis, "solar.annual_kwh"), 8760 * mean / 5000, 1e-6);
    assert_contains(finding(pvgis, "series-clock"), "10 h later");
    assert_near(
        number_of(
            solar_site(TEXT(.head = "# {\"capacity\": \"4000\"}\ntime,local_time,electricity\n",
                            .time = "%F %R,%F %R,"),
                       ""),
            "solar.annual_kwh"),
        8760 * mean / 4000, 1e-6);
}

TEST(invalid_rows_are_gaps_however_many)
{
    const series_file form = {.head = "time,kW,kW_status\n", .end = ",valid\n"};
    const char *day = TEXT(.head = "", .start = START_OF_2025 + 100L * DAY_S, .rows = 24,
                           .scale = 9, .end = ",invalid\n");
    const char *hour = with_lines(series_text(form), 1000, 1, "2025-02-11 14:00,0,invalid\n");
    const gf_site *site = site_of(load_site(with_lines(series_text(form), 2402, 24, day), ""));

    assert_near(hours_of(site, "it.hourly_kw")[2412], marked_kw(2412 - 168), 1e-9);
    assert_contains(notes_of(site), "load.csv:2402: warning");
    assert_marked_load(hour, "");
}

TEST(rows_that_are_invalid_every_night_are_bridged)
{
    assert_int_equal(
        run("awk 'BEGIN {print \"time,kW,status\"; for (h = 0; h < 8760; h++) print 1735689600 + "
            "3600 * h (h % 24 >= 2 && h % 24 < 7 ? \",0,invalid\" : \",500,valid\")}' >load.csv")
            .status,
        0);
    const gf_site *site = site_of("it: {profile: load.csv}");

    assert_near(number_of(site, "it.mean_kw"), 500, 1e-9);
    assert_contains(notes_of(site), "invalid");
}

TEST(marginal_carbon_may_be_negative)
{
    write_file("co2.csv", TEXT(.head = "time,g/kWh\n", .scale = -0.1));
    assert_near(
        number_of(site_of("it: {power: 1 MW}\ncooling: {pue: 1}\ngrid: {carbon_profile: co2.csv}"),
                  "carbon.grid_tonnes_per_year"),
        -876 * (1000.5 + 182 + 200 + 23 / 8.0) / 1000, 1e-6);
}

TEST(a_year_that_is_a_day_short_takes_that_weekday_again)
{
    const char *const texts[] = {TEXT(.rows = 8736),
                                 TEXT(.rows = 8736, .head = "kW\n", .time = "")};

    for (size_t i = 0; i < GF_COUNT(texts); i++) {
        const gf_site *site = site_of(load_site(texts[i], ", fill_gaps: 24 h"));

        /* 1 January 2025 is the Wednesday nearest to the 31 December. */
        assert_near(hours_of(site, "it.hourly_kw")[8750], marked_kw(14), 1e-9);
        assert_contains(refusal_of(load_site(texts[i], "")), "it.profile.extend");
    }
}

TEST(extend_repeats_whole_weeks_evenly_and_says_so)
{
    const gf_site *site = site_of(load_site(TEXT(.rows = 28 * 24), ", extend: true"));
    const double *hours = hours_of(site, "it.hourly_kw");

    for (int day = 0; day < GF_DAYS; day++)
        assert_int_equal((int)(hours[24L * day] - marked_kw(0)) % 7, day % 7);
    assert_near(number_of(site, "it.mean_kw"), 1000.5 + 13.5 + 200 + 23 / 8.0, 0.1);
    assert_contains(finding(site, "series-extended"), "28 whole days");
    assert_contains(refusal_of(load_site(TEXT(.rows = 20), ", extend: true")), "one whole day");
    assert_false(finds(site_of(load_site(TEXT(.rows = 0), ", extend: true")), "series-extended"));
}

TEST(part_of_a_year_has_its_summer_time_undone)
{
    const long june = START_OF_2025 + 151L * DAY_S;
    const char *const texts[] = {
        TEXT(EUROPE, .rows = 5000), TEXT(EUROPE, .start = june, .rows = 5000),
        TEXT(EUROPE, .start = june, .rows = 1000, .head = "MTU (CET/CEST),kW\n")};

    for (size_t i = 0; i < GF_COUNT(texts); i++)
        assert_near(hours_of(site_of(load_site(texts[i], ", extend: true")), "it.hourly_kw")[4000],
                    marked_kw(4000), 1e-9);
}

TEST(output_is_extended_by_the_length_of_the_day_and_a_summer_is_called_one)
{
    const char *summer = TEXT(.head = "time,W/kW\n", .start = START_OF_2025 + 151L * DAY_S,
                              .rows = 92 * 24, .scale = 0.1);
    const gf_site *half =
        solar_site(TEXT(.head = "time,W/kW\n", .rows = 181 * 24, .scale = 0.1), ", extend: true");

    assert_contains(finding(half, "series-extended"), "own clouds");
    /* 1 July is ten days from the solstice, as is 11 June. */
    assert_near(hours_of(half, "solar.hourly_kw")[24L * 181], marked_kw(24 * 161) / 1e4, 1e-9);
    assert_contains(finding(solar_site(summer, ", extend: true"), "series-extended"),
                    "a summer overstates");
}
