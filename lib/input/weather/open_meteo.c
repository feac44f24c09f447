/* Open-Meteo's CSV: the place, and then a block of rows for each kind of data that was asked for.
 * All rows keep one offset from UTC. After open-meteo.com/en/docs. */
#include <math.h>

#include "input/weather/reader.h"
#include "input/zone_names.h"

/* The units of temperature and wind are the user's choice, so a heading must give them. */
static const gf_weather_heading air[] = {
    {"temperature_2m", GF_DRYBULB_C, 0, ""},
    {"dew_point_2m|dewpoint_2m", GF_DEWPOINT_C, 0, ""},
    {"relative_humidity_2m|relativehumidity_2m", GF_COLUMN_HUMIDITY, 0, "%"},
    {"wet_bulb_temperature_2m", GF_COLUMN_WETBULB, 0, ""},
    {"surface_pressure", GF_PRESSURE_PA, 0, "hPa"},
    {"wind_speed_10m|windspeed_10m", GF_WIND_M_S, 10, ""},
    {"wind_speed_80m|windspeed_80m", GF_WIND_M_S, 80, ""},
    {"wind_speed_100m|windspeed_100m", GF_WIND_M_S, 100, ""},
    {"wind_speed_120m|windspeed_120m", GF_WIND_M_S, 120, ""},
};

/* The mean of the step before the stamp. */
static const gf_weather_heading mean_light[] = {
    {"shortwave_radiation", GF_GLOBAL_W_M2, 0, "W/m²"},
    {"direct_normal_irradiance", GF_BEAM_W_M2, 0, "W/m²"},
    {"diffuse_radiation", GF_DIFFUSE_W_M2, 0, "W/m²"},
    {"direct_radiation", GF_COLUMN_LEVEL_BEAM, 0, "W/m²"},
};

static const gf_weather_heading instant_light[GF_COUNT(mean_light)] = {
    {"shortwave_radiation_instant", GF_GLOBAL_W_M2, 0, "W/m²"},
    {"direct_normal_irradiance_instant", GF_BEAM_W_M2, 0, "W/m²"},
    {"diffuse_radiation_instant", GF_DIFFUSE_W_M2, 0, "W/m²"},
    {"direct_radiation_instant", GF_COLUMN_LEVEL_BEAM, 0, "W/m²"},
};

/* "2025-01-01T00:00", or seconds since 1970 in UTC. */
static int read_minute(const gf_weather_reader *reader)
{
    const gf_field field = gf_lines_field(&reader->lines, reader->layout.fields[GF_COLUMN_HOUR]);
    int parts[5] = {0};

    if (gf_field_integers(field, parts, 5) == 5)
        return gf_weather_minute((gf_date){parts[0], parts[1], parts[2]}, parts[3], parts[4]);
    const double minute = (gf_field_number(field) + reader->layout.unix_offset_s) / 60 +
                          (double)GF_UNIX_EPOCH * GF_MINUTES_PER_DAY;

    return minute >= 0 && minute < gf_weather_minute((gf_date){2200, 1, 1}, 0, 0) ? (int)minute
                                                                                  : -1;
}

/* NAN for a download in UTC, which says nothing of the site's clock. A download in summer has
 * the summer's offset all year. */
static double standard_time_h(gf_weather_reader *reader, gf_field zone, double offset_h)
{
    if (zone.length == 0 || gf_field_is(zone, "GMT|UTC|Etc/GMT|Etc/UTC"))
        return offset_h == 0 ? NAN : offset_h;
    const gf_zone named = gf_zone_called(gf_words_of("%.*s", (int)zone.length, zone.text).text);
    if (named.name)
        return named.offset_minutes / 60.0;
    gf_weather_estimates(reader, "the site's standard time (as the file's offset, which may be "
                                 "summer time; location.utc_offset settles it)");
    return offset_h;
}

static bool read_place(gf_weather_reader *reader)
{
    gf_weather_layout *layout = &reader->layout;
    const gf_lines *lines = &reader->lines;
    const int first = gf_weather_field_named(reader, "latitude");
    const int zone = gf_weather_field_named(reader, "timezone");
    double numbers[4];

    if (!gf_weather_header_line(reader))
        return false;
    for (int i = 0; i < (int)GF_COUNT(numbers); i++)
        numbers[i] = gf_field_number(gf_lines_field(lines, first + i));
    layout->unix_offset_s = numbers[3];
    layout->stamps_utc_offset_h = numbers[3] / 3600;
    layout->position = (gf_position){
        numbers[0], numbers[1], numbers[2],
        standard_time_h(reader, gf_lines_field(lines, zone), layout->stamps_utc_offset_h)};
    if (!gf_weather_header_line(reader))
        return false;
    return gf_is_letter(*gf_lines_field(lines, 0).text) ||
           gf_weather_refuse(
               reader, lines->stream.number,
               "this Open-Meteo file holds several places; download the site's alone");
}

/* The last block with a temperature and more than the one row of the current weather. */
static bool find_block(gf_weather_reader *reader)
{
    gf_lines *lines = &reader->lines;
    const int first = lines->stream.number;
    int found = 0;
    int candidate = 0;
    int rows = 0;
    bool has_days = false;

    do {
        gf_lines_split(lines, 1);
        if (gf_is_letter(*gf_lines_field(lines, 0).text)) {
            gf_lines_split(lines, GF_MOST_FIELDS);
            candidate = gf_weather_field_named(reader, "temperature_2m") == GF_NO_FIELD ||
                                gf_weather_field_named(reader, "time") == GF_NO_FIELD
                            ? 0
                            : lines->stream.number;
            has_days |=
                gf_weather_field_named(reader, "temperature_2m_max|temperature_2m_min|temperature_"
                                               "2m_mean|shortwave_radiation_sum") != GF_NO_FIELD;
            rows = 0;
        } else if (candidate && ++rows > 1) {
            found = candidate;
        }
    } while (gf_lines_next(lines));
    if (found)
        return gf_weather_go_to_line(reader, found);
    return gf_weather_refuse(reader, first,
                             "this Open-Meteo file has %s; download a year of hourly data from one "
                             "model, with temperature_2m",
                             has_days ? "daily values, but no hourly temperature"
                                      : "no hourly column temperature_2m");
}

/* A variable that the model lacks has the unit "undefined", and no values. */
static int field_of(const gf_weather_reader *reader, const gf_weather_heading *heading)
{
    const int field = gf_weather_field_named(reader, heading->names);

    return gf_field_is(gf_field_unit(gf_lines_field(&reader->lines, field)), "undefined")
               ? GF_NO_FIELD
               : field;
}

static bool take_headings(gf_weather_reader *reader, const gf_weather_heading *headings,
                          size_t count)
{
    int ranks[GF_VALUE_COLUMNS] = {0};

    for (size_t i = 0; i < count; i++) {
        const int field = field_of(reader, &headings[i]);

        if (!gf_weather_take_heading(reader, &headings[i], field,
                                     gf_field_unit(gf_lines_field(&reader->lines, field)), ranks))
            return false;
    }
    return true;
}

/* The global is enough by itself, so it counts for more than any other. */
static int worth_of(const gf_weather_reader *reader, const gf_weather_heading *light)
{
    int worth = 0;

    for (size_t i = 0; i < GF_COUNT(mean_light); i++)
        if (field_of(reader, &light[i]) != GF_NO_FIELD)
            worth += light[i].column == GF_GLOBAL_W_M2 ? 2 : 1;
    return worth;
}

bool gf_open_meteo_header(gf_weather_reader *reader)
{
    gf_weather_layout *layout = &reader->layout;

    layout->name = "Open-Meteo";
    layout->read_minute = read_minute;
    layout->missing = "NaN";
    layout->ends_in_text = true;
    layout->may_lack_elevation = true;
    if ((!reader->has_no_lines && !gf_weather_keep_lines(reader)) ||
        !gf_weather_go_to_line(reader, 1) || !read_place(reader) || !find_block(reader))
        return false;
    const int means = worth_of(reader, mean_light);
    const bool has_means = means > 0 && means >= worth_of(reader, instant_light);

    layout->lag_steps = has_means ? -0.5 : 0;
    layout->fields[GF_COLUMN_HOUR] = gf_weather_field_named(reader, "time");
    return take_headings(reader, air, GF_COUNT(air)) &&
           take_headings(reader, has_means ? mean_light : instant_light, GF_COUNT(mean_light));
}
