/* One station, written in every format and manner, gives one answer. */
#include <math.h>
#include <sys/resource.h>

#include "core/calendar.h"
#include "station.h"

static const gf_site *site_under(const char *name)
{
    return site_of(station_yaml(name));
}

static void assert_like_plain_epw(const gf_site *site, double share)
{
    static const char *const series[] = {"weather.hourly_drybulb_c",
                                         "solar.hourly_capacity_factor"};
    const gf_site *plain = site_under(write_station("plain.epw", (station){0}));

    for (size_t i = 0; i < GF_COUNT(series); i++) {
        const double *got = hours_of(site, series[i]);
        const double *wanted = hours_of(plain, series[i]);

        for (int hour = 0; share == 0 && hour < GF_HOURS; hour++)
            assert_near(got[hour], wanted[hour], 1e-9);
        assert_close(gf_hours_mean(got), gf_hours_mean(wanted), share + 1e-9);
    }
    assert_near(number_of(site, "weather.design_wetbulb_c"),
                number_of(plain, "weather.design_wetbulb_c"), share > 0 ? 0.15 : 0.05);
}

/* The plain file of a format, passed through a shell filter. */
static const gf_site *site_through(station_format format, const char *filter)
{
    write_station("before", (station){.format = format});
    assert_int_equal(run(text_of("export LC_ALL=C; (%s) <before >after", filter)).status, 0);
    return site_under("after");
}

TEST(every_format_gives_the_same_hours_whatever_the_files_name)
{
    static const char *const names[] = {"EPW", "TMY3", "NSRDB", "PVGIS CSV", "PVGIS EPW"};

    for (station_format format = AS_EPW; format <= AS_PVGIS_EPW; format++) {
        const gf_site *site = site_under(write_station("weather.txt", (station){.format = format}));

        assert_string_equal(word_of(site, "weather.format"), names[format]);
        assert_string_equal(word_of(site, "weather.kind"), "measured");
        assert_near(number_of(site, "weather.utc_offset_h"), STATION_UTC_OFFSET_H, 0);
        assert_like_plain_epw(site, 0);
        assert_false(finds(site, "weather-clock"));
    }
}

TEST(a_sound_file_gets_no_remark)
{
    assert_string_equal(notes_of(site_under(write_station("a.epw", (station){0}))), "");
}

static void mark_first_hour(station_row *row)
{
    row->drybulb = row->index == 0 ? 33 : row->drybulb;
}

TEST(hour_1_is_the_hour_after_midnight)
{
    write_station("a.epw", (station){.change = mark_first_hour});
    assert_near(hours_of(site_under("a.epw"), "weather.hourly_drybulb_c")[0], 33, 0);
}

TEST(minute_0_and_minute_60_are_alike)
{
    assert_like_plain_epw(site_through(AS_EPW, "sed 's/,60,?9/,0,?9/'"), 0);
}

static void stamp_midnight_as_next_day(station_row *row)
{
    if (row->hour != 23)
        return;
    row->hour = -1;
    if (row->day++ == gf_month_days(row->month - 1)) {
        row->month = row->month % GF_MONTHS + 1;
        row->day = 1;
    }
}

TEST(tmy3_midnight_may_be_00_00_of_the_next_day)
{
    write_station("a.csv", (station){.format = AS_TMY3, .change = stamp_midnight_as_next_day});
    assert_like_plain_epw(site_under("a.csv"), 0);
    assert_string_equal(notes_of(site_under("a.csv")), "");
    assert_like_plain_epw(site_through(AS_TMY3, "sed 's|02/28/1996,24:00|02/29/1996,00:00|'"), 0);
}

TEST(marks_encodings_and_line_endings_do_not_matter)
{
    static const char *const filters[] = {
        "printf '\\xef\\xbb\\xbf'; cat",
        "sed 's/Field/M\\xfcnchen/'",
        "sed 's/$/\\r/'",
        "tr '\\n' '\\r'",
        "head -c -1",
        "cat; printf ',,,,\\n\\n'",
        "iconv -f ASCII -t UTF-16",
        "iconv -f ASCII -t UTF-16BE",
        "sed 's/Field/\u4E0A\u6D77/' | iconv -f UTF-8 -t UTF-16", /* U+4E0A holds a line feed */
        "sed \"s/^COMMENTS 2,/&$(printf '%05000d' 0)/\"",
        "sed 's/,0,/,-0.00,/g'",
    };

    for (size_t i = 0; i < GF_COUNT(filters); i++)
        assert_like_plain_epw(site_through(AS_EPW, filters[i]), 0);
}

TEST(a_spreadsheets_semicolons_and_decimal_commas_are_read)
{
    assert_like_plain_epw(site_through(AS_NSRDB, "tr ',.' ';,'"), 0);
    assert_like_plain_epw(site_through(AS_TMY3, "tr , '\\t'"), 0);
}

TEST(utc_stamps_are_moved_to_the_sites_time)
{
    write_station("a.csv", (station){.format = AS_NSRDB, .clock_ahead_h = 7});
    assert_like_plain_epw(site_under("a.csv"), 0);

    assert_int_equal(run("sed -i 's/,500,-7,/,500,0,/' a.csv").status, 0);
    assert_like_plain_epw(site_under("a.csv"), 0);
    assert_contains(notes_of(site_under("a.csv")), "location.utc_offset");
}

TEST(a_stated_zone_moves_the_hours_but_not_the_sun)
{
    const gf_site *mountain = site_under(write_station("a.csv", (station){.format = AS_PVGIS_CSV}));
    const gf_site *central = site_with(mountain, "location.utc_offset=-6");

    assert_near(hours_of(central, "solar.hourly_capacity_factor")[4000],
                hours_of(mountain, "solar.hourly_capacity_factor")[3999], 1e-5);
    assert_close(number_of(site_with(mountain, "location.utc_offset=-6.5"), "solar.annual_kwh"),
                 number_of(mountain, "solar.annual_kwh"), 1e-5);
}

TEST(pvgis_offsets_and_dates_are_read_old_and_new)
{
    assert_like_plain_epw(
        site_through(AS_PVGIS_CSV, "sed -E 's/^2016(..)(..):(..)00/2016-\\1-\\2 \\3:00:00/'"), 0);

    write_station("a.csv", (station){.format = AS_PVGIS_CSV, .clock_ahead_h = 0.3});
    assert_int_equal(run("sed 's/(h): 0.5/(h): 0.2/' a.csv >new; sed /Offset/d a.csv >old").status,
                     0);
    assert_like_plain_epw(site_under("new"), 0.005);
    assert_like_plain_epw(site_under("old"), 0.01);
    assert_contains(notes_of(site_under("old")), "no irradiance time offset");
}

TEST(sam_columns_go_by_their_short_names_and_may_have_a_line_of_units)
{
    write_station("a.csv",
                  (station){.format = AS_NSRDB,
                            .header = "lat,lon,tz,elev,hasunits\n35,-100,-7,500,yes\n"
                                      "year,month,day,hour,x,y,df,gh,dn,tdew,wspd,tdry,pres\n"
                                      "a,a,a,h,-,-,W/m2,W/m2,W/m2,C,m/s,C,mbar\n"});
    assert_like_plain_epw(site_under("a.csv"), 0);
    assert_near(number_of(site_under("a.csv"), "wind.measured_height_m"), 10, 0);
}

TEST(nsrdb_wind_is_at_2_m)
{
    const gf_site *site = site_under(write_station("a.csv", (station){.format = AS_NSRDB}));
    const double measured = number_of(site, "wind.measured_m_per_s");

    assert_near(measured, 5, 0.01);
    assert_close(number_of(site, "wind.hub_m_per_s"), measured * pow(50, 0.14), 1e-12);
    assert_close(number_of(site_with(site, "location.wind_height=10m"), "wind.hub_m_per_s"),
                 measured * pow(10, 0.14), 1e-12);
}

static void number_minutes_from_0(station_row *row)
{
    row->minute -= 30;
}

TEST(finer_steps_give_the_same_year)
{
    const station files[] = {{.per_hour = 2},
                             {.per_hour = 2, .change = number_minutes_from_0},
                             {.format = AS_TMY3, .per_hour = 4},
                             {.format = AS_NSRDB, .per_hour = 6}};

    for (size_t i = 0; i < GF_COUNT(files); i++)
        assert_like_plain_epw(site_under(write_station("a", files[i])), 0.01);
}

TEST(a_year_of_minutes_is_read_in_under_64_mb)
{
    struct rusage used;

    write_station("a.epw", (station){.per_hour = 60});
    write_file("site.yaml", station_yaml("a.epw"));
    const command_result solar = run("gpufarm-solar --full site.yaml");
    assert_int_equal(solar.status, 0);
    assert_contains(solar.out, "measured, EPW");
    assert_int_equal(getrusage(RUSAGE_CHILDREN, &used), 0);
#if !SANITIZED
    assert_between((double)used.ru_maxrss, 1, 64 * 1024);
#endif
}

TEST(a_leap_year_loses_29_february_with_a_note)
{
    const station files[] = {{.leap_day = true},
                             {.leap_day = true, .format = AS_TMY3},
                             {.leap_day = true, .format = AS_NSRDB, .clock_ahead_h = 7},
                             {.leap_day = true, .first_day = 182}};

    for (size_t i = 0; i < GF_COUNT(files); i++) {
        const gf_site *site = site_under(write_station("a", files[i]));

        assert_like_plain_epw(site, 0);
        assert_contains(notes_of(site), "29 February is left out");
    }
}

TEST(in_a_leap_year_that_stops_on_30_december_every_day_keeps_its_date)
{
    const gf_site *site = site_under(write_station("a", (station){.leap_day = true, .days = 365}));
    const double *got = hours_of(site, "weather.hourly_drybulb_c");
    const double *wanted =
        hours_of(site_under(write_station("b", (station){0})), "weather.hourly_drybulb_c");

    for (int hour = 0; hour < GF_HOURS; hour++)
        assert_near(got[hour], hour < GF_HOURS - 24 ? wanted[hour] : 29, 0);
    assert_contains(notes_of(site), "29 February stands in");
}

TEST(a_year_may_start_on_any_day)
{
    assert_like_plain_epw(site_under(write_station("a", (station){.first_day = 20})), 0);
    assert_like_plain_epw(site_under(write_station("a", (station){.first_day = 200})), 0);
}

TEST(a_closing_midnight_is_left_out_with_a_note)
{
    const gf_site *site = site_through(AS_NSRDB, "cat before; sed -n 4p before");

    assert_like_plain_epw(site, 0);
    assert_contains(notes_of(site), "starts another year");
}

static void keep_global(station_row *row)
{
    row->beam = row->diffuse = NAN;
}

static void lose_global(station_row *row)
{
    row->global = 9999;
}

static void zero_diffuse(station_row *row)
{
    row->diffuse = 0;
}

static void lose_beam(station_row *row)
{
    row->beam = NAN;
}

TEST(two_kinds_of_light_give_the_third)
{
    assert_like_plain_epw(site_under(write_station("a", (station){.change = lose_global})), 0.001);
    assert_like_plain_epw(site_under(write_station("a", (station){.change = zero_diffuse})), 0.005);
    assert_like_plain_epw(site_under(write_station("a", (station){.change = lose_beam})), 0.01);
}

TEST(global_irradiance_alone_is_split_with_a_note)
{
    const gf_site *site = site_under(write_station("a", (station){.change = keep_global}));

    assert_like_plain_epw(site, 0.08);
    assert_contains(notes_of(site), "Erbs");
    assert_close(number_of(site_with(site, "solar.tilt=0"), "solar.plane_kwh_per_m2"),
                 number_of(site, "solar.horizontal_kwh_per_m2"), 0.002);
}

static void lose_dewpoint(station_row *row)
{
    row->dewpoint = 99.9;
}

static void lose_humidity_and_pressure(station_row *row)
{
    row->dewpoint = row->humidity = row->pressure = NAN;
}

TEST(relative_humidity_stands_in_for_the_dew_point)
{
    assert_like_plain_epw(site_under(write_station("a", (station){.change = lose_dewpoint})), 0);
}

TEST(missing_humidity_and_pressure_are_estimated_with_notes)
{
    const gf_site *site = site_under(
        write_station("a", (station){.format = AS_TMY3, .change = lose_humidity_and_pressure}));

    assert_contains(notes_of(site), "no humidity");
    assert_contains(notes_of(site), "no pressure");
    assert_near(hours_of(site, "weather.hourly_pressure_pa")[0], 95461, 1); /* ASHRAE, 500 m */
    assert_near(hours_of(site, "weather.hourly_dewpoint_c")[12], 0, 0.1);
}
