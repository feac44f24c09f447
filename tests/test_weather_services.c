/* Open-Meteo and NASA POWER as they come, and the formats that are refused by name. */
#include <math.h>
#include <stdio.h>
#include <time.h>

#include "core/calendar.h"
#include "support.h"

#define PLACE "latitude,longitude,elevation,utc_offset_seconds,timezone,timezone_abbreviation\n"
#define IN_UTC PLACE "50.1,0.0,100.0,0,GMT,GMT\n\n"
#define POWER(clock)                                                                               \
    "-BEGIN HEADER-\r\nDates (month/day/year): 01/01/2023 through 12/31/2023 in " clock " \r\n"    \
    "Location: latitude  35.0   longitude -100.0 \r\n"

enum {
    NEW_YEAR_2023 = 1672531200
};

/* `row` is for strftime, so that %H puts the hour of the stamp in a column. NULL is a Unix time
 * and that hour. */
static const char *yaml_for(const char *head, const char *row, int first_day, int days,
                            const char *tail)
{
    FILE *file = fopen("w", "w");

    assert_non_null(file);
    (void)fputs(head, file);
    for (int hour = 24 * first_day; hour < 24 * (first_day + days); hour++) {
        const time_t now = NEW_YEAR_2023 + (time_t)3600 * hour;
        struct tm parts;
        char line[128];

#pragma GCC diagnostic ignored "-Wformat-nonliteral"
        if (row && strftime(line, sizeof line, row, gmtime_r(&now, &parts)) > 0)
            (void)fprintf(file, "%s\n", line);
        else
            (void)fprintf(file, "%lld,%d\n", (long long)now, hour % 24);
    }
    (void)fputs(tail, file);
    assert_int_equal(fclose(file), 0);
    return "it: {power: 1 MW}\nlocation: {weather: w}\n";
}

static const gf_site *year_of(const char *head, const char *row)
{
    return site_of(yaml_for(head, row, 0, 365, ""));
}

static double air_at(const gf_site *site, int hour)
{
    return hours_of(site, "weather.hourly_drybulb_c")[hour];
}

TEST(open_meteo_units_and_old_names)
{
    static const struct {
        const char *heading;
        double m_per_s, height_m;
    } winds[] = {{"windspeed_10m (km/h)", 2.5, 10},
                 {"wind_speed_100m (mp/h)", 4.02336, 100},
                 {"wind_speed_80m (kn)", 4.63, 80}};

    for (size_t i = 0; i < GF_COUNT(winds); i++) {
        const gf_site *site = site_with(
            year_of(
                text_of(
                    IN_UTC
                    "time,temperature_2m (°F),relativehumidity_2m (%%),surface_pressure (hPa),%s,"
                    "wind_speed_120m (undefined)\n",
                    winds[i].heading),
                "%FT%R,68,50,1001.5,9,NaN"),
            "wind.capacity=1MW");

        assert_near(air_at(site, 0), 20, 1e-9);
        assert_near(hours_of(site, "weather.hourly_dewpoint_c")[0], 9.3, 0.1); /* ASHRAE's chart */
        assert_near(hours_of(site, "weather.hourly_pressure_pa")[0], 100150, 1e-6);
        assert_near(number_of(site, "wind.measured_m_per_s"), winds[i].m_per_s, 1e-9);
        assert_near(number_of(site, "wind.measured_height_m"), winds[i].height_m, 0);
    }
}

TEST(open_meteo_light_is_of_the_hour_before_unless_instant)
{
    const gf_site *mean =
        year_of(IN_UTC "time,temperature_2m (°C),shortwave_radiation (W/m²)\n", "%FT%R,%H,%H0");

    assert_near(air_at(mean, 11), 12, 0);
    assert_contains(word_of(mean, "weather.estimated"), "beam and diffuse");
    assert_contains(word_of(mean, "weather.estimated"), "humidity, pressure");
    assert_near(
        air_at(year_of(IN_UTC "time,temperature_2m (°C),shortwave_radiation_instant (W/m²)\n",
                       "%FT%R,%H,%H0"),
               11),
        11, 0);
}

TEST(open_meteo_in_summer_time_and_unix_time)
{
    const char *head = PLACE "52.5,13.4,NaN,7200,Europe/Berlin,GMT+2\n\ntime,temperature_2m (°C)\n";
    const gf_site *site = year_of(head, "%FT%R,%H");

    assert_string_equal(word_of(site, "weather.clock"), "UTC+2");
    assert_near(number_of(site, "weather.utc_offset_h"), 1, 0);
    assert_near(air_at(site, 11), 12, 0);
    assert_contains(notes_of(site), "no elevation");
    assert_near(air_at(year_of(head, NULL), 11), 10, 0);
}

TEST(one_year_is_taken_from_several_between_other_blocks)
{
    const char *head =
        IN_UTC "time,temperature_2m (°C)\n2025-06-01T12:00,3\n\ntime,temperature_2m (°C)\n";
    const char *yaml =
        yaml_for(head, "%FT%R,%y", 0, 800, "\ntime,temperature_2m_max (°C)\n2023-01-01,5\n");
    const gf_site *site = site_of(yaml);

    assert_near(number_of(site, "weather.mean_drybulb_c"), 24, 0);
    assert_contains(notes_of(site), "2024");
    assert_near(number_of(site_with(site, "location.weather_year=2023"), "weather.mean_drybulb_c"),
                23, 0);
    assert_contains(refusal_of("it: {power: 1 MW}\nlocation: {weather: w, weather_year: 2025}"),
                    "whole of 2025");
    site = site_of(yaml_for(head, "%FT%R,%y", 181, 400, ""));
    assert_near(air_at(site, 181 * 24 - 1), 24, 0);
    assert_near(air_at(site, 181 * 24), 23, 0);
}

TEST(open_meteo_json)
{
    FILE *file = fopen("w", "w");

    assert_non_null(file);
    (void)fputs(
        "{\"latitude\":50.1,\"longitude\":0,\"generationtime_ms\":1,\"utc_offset_seconds\":0,"
        "\"hourly_units\":{\"temperature_2m\":\"°F\"},\"hourly\":{\"temperature_2m\":[null",
        file);
    for (int hour = 1; hour < GF_HOURS; hour++)
        (void)fputs(",50", file);
    for (int hour = 0; hour < GF_HOURS; hour++)
        (void)fprintf(file, "%s%d", hour ? "," : "],\"time\":[", NEW_YEAR_2023 + 3600 * hour);
    (void)fputs("]}}", file);
    assert_int_equal(fclose(file), 0);
    assert_near(
        number_of(site_of("it: {power: 1 MW}\nlocation: {weather: w}"), "weather.mean_drybulb_c"),
        10, 1e-9);
}

TEST(power_clocks_and_units)
{
    const gf_site *site = year_of(
        POWER("LST") "Elevation from MERRA-2: Average for 0.5 x 0.625 degree lat/lon region = "
                     "500.5 meters\r\n"
                     "ALLSKY_SFC_SW_DWN  CERES SYN1deg All Sky Surface Shortwave Downward "
                     "Irradiance (MJ/hr) \r\n"
                     "-END HEADER-\r\nYEAR,MO,DY,HR,T2M,T2MDEW,QV2M,PS,ALLSKY_SFC_SW_DWN\r\n",
        "%Y,%m,%d,%H,%H,-999.0,3.0,95.5,0.9");

    assert_string_equal(word_of(site, "weather.clock"), "UTC-7");
    assert_near(air_at(site, 11), 11, 0);
    assert_near(number_of(site, "weather.elevation_m"), 500.5, 0);
    assert_near(hours_of(site, "weather.hourly_pressure_pa")[0], 95500, 1e-6);
    assert_near(hours_of(site, "weather.hourly_dewpoint_c")[11], -3.85, 0.1); /* 460 Pa of vapour */
    assert_contains(notes_of(site), "250 W/m²");
    assert_near(
        air_at(year_of(POWER("UTC") "-END HEADER-\nYEAR,MO,DY,HR,T2M\n", "%Y,%m,%d,%H,%H"), 11), 18,
        0);
}

TEST(what_is_not_read_is_refused_by_its_name_or_cause)
{
    static const char *const files[][2] = {
        {POWER("LST") "-END HEADER-\nYEAR,MO,DY,T2M\n2023,1,1,5\n", "daily"},
        {POWER("") "-END HEADER-\nYEAR,MO,DY,HR,T2M\n", "weather_utc_offset"},
        {IN_UTC "time,temperature_2m_max (°C)\n2023-01-01,5\n", "daily"},
        {IN_UTC "time,temperature_2m\n1,5\n2,5\n", "no unit"},
        {"location_id," PLACE "0,1,1,1,0,GMT,GMT\n1,2,2,2,0,GMT,GMT\n", "several places"},
        {"Latitude (decimal degrees):\t45\r\nSlope: 30 deg.\r\ntime,P,G(i),H_sun,T2m\r\n",
         "solar.profile"},
        {"\x89HDF\r\n\x1A\n", "NetCDF"},
        {"CDF\x02", "NetCDF"},
        {"GRIB", "GRIB"},
        {"PK\x03\x04", "zip archive or an xlsx"},
        {"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1", "Excel"},
        {"valid_time,t2m,latitude,longitude\n", "ERA5"},
        {"\"STATION\",\"DATE\",\"LATITUDE\",\"WND\",\"CIG\"\n", "ISD"},
        {"0165010010999992021010100004+70933-008667FM-12", "ISD"},
        {"2020 01 01 00    56    11 10132   250    46     4 -9999 -9999\n", "ISD-Lite"},
        {"STATION,DATE,LATITUDE,HourlyDryBulbTemperature\n", "LCD"},
        {" 23183 PHOENIX                AZ  -7 N 33 26 W 112  1   339\n", "TMY2"},
        {"STATIONS_ID;MESS_DATUM;QN_9;TT_TU;RF_TU;eor\n", "DWD"},
        {"time,temp,dwpt,rhum,prcp\n", "Meteostat"},
    };

    for (size_t i = 0; i < GF_COUNT(files); i++)
        assert_contains(refusal_of(yaml_for(files[i][0], NULL, 0, 0, "")), files[i][1]);
}
