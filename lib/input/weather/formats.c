/* The formats of typical years: where each keeps its place, its clock and its columns. */
#include <math.h>

#include "input/weather/reader.h"

static gf_field field_of(const gf_weather_reader *reader, int column)
{
    return gf_lines_field(&reader->lines, reader->layout.fields[column]);
}

static double number_at(const gf_weather_reader *reader, int field)
{
    return gf_field_number(gf_lines_field(&reader->lines, field));
}

static bool read_whole(const gf_weather_reader *reader, int column, int *value)
{
    const double number = gf_field_number(field_of(reader, column));

    if (!(number >= 0 && number <= 60) || number != (int)number)
        return false;
    *value = (int)number;
    return true;
}

static bool stamp_in_columns(gf_weather_reader *reader, gf_weather_stamp *stamp)
{
    return read_whole(reader, GF_COLUMN_MONTH, &stamp->month) &&
           read_whole(reader, GF_COLUMN_DAY, &stamp->day) &&
           read_whole(reader, GF_COLUMN_HOUR, &stamp->hour) &&
           (reader->layout.fields[GF_COLUMN_MINUTE] == GF_NO_FIELD ||
            read_whole(reader, GF_COLUMN_MINUTE, &stamp->minute));
}

/* Hour 1 is the one after midnight. Producers disagree on the minute, so it is not read. */
static bool epw_stamp(gf_weather_reader *reader, gf_weather_stamp *stamp)
{
    return stamp_in_columns(reader, stamp) && stamp->hour-- > 0 && stamp->hour < GF_HOURS_PER_DAY;
}

/* PVGIS stamps its rows in UTC. Its older files do not say which instant of the hour they mean. */
static void use_pvgis_clock(gf_weather_layout *layout, double lag_h)
{
    layout->stamps_utc_offset_h = 0;
    layout->lag_is_unknown = !(fabs(lag_h) <= 1);
    layout->lag_steps = 0;
    layout->lag_h = layout->lag_is_unknown ? 0.5 : lag_h;
}

bool gf_epw_header(gf_weather_reader *reader)
{
    static const int fields[GF_COLUMN_COUNT] = {
        [GF_COLUMN_MONTH] = 1,  [GF_COLUMN_DAY] = 2,   [GF_COLUMN_HOUR] = 3,
        [GF_DRYBULB_C] = 6,     [GF_DEWPOINT_C] = 7,   [GF_COLUMN_HUMIDITY] = 8,
        [GF_PRESSURE_PA] = 9,   [GF_GLOBAL_W_M2] = 13, [GF_BEAM_W_M2] = 14,
        [GF_DIFFUSE_W_M2] = 15, [GF_WIND_M_S] = 21};
    const gf_lines *lines = &reader->lines;
    gf_weather_layout *layout = &reader->layout;
    const bool by_pvgis = gf_field_is(gf_lines_field(lines, 1), "unknown") &&
                          gf_field_is(gf_lines_field(lines, 4), "ECMWF/ERA");
    double offset_h = NAN;

    layout->name = "EPW";
    layout->position = (gf_position){.latitude_deg = number_at(reader, 6),
                                     .longitude_deg = number_at(reader, 7),
                                     .utc_offset_h = number_at(reader, 8),
                                     .elevation_m = number_at(reader, 9)};
    layout->stamps_utc_offset_h = layout->position.utc_offset_h;
    layout->read_stamp = epw_stamp;
    layout->lag_steps = 0.5;
    for (int column = 0; column < GF_COLUMN_COUNT; column++)
        layout->fields[column] = fields[column] ? fields[column] : GF_NO_FIELD;
    while (!gf_field_is(gf_lines_field(lines, 0), "DATA PERIODS")) {
        if (!gf_weather_header_line(reader))
            return false;
        if (!isnan(number_at(reader, 0)))
            return gf_weather_refuse(reader, lines->stream.number,
                                     "the rows start before the header's DATA PERIODS line; "
                                     "download the file again");
        if (isnan(offset_h))
            offset_h = gf_lines_number_after(lines, "Irradiance Time Offset");
    }
    const double rows = number_at(reader, 2);
    if (!(rows >= 1 && rows <= 60) || rows != (int)rows || 60 % (int)rows != 0)
        return gf_weather_refuse(reader, lines->stream.number,
                                 "the third field is not a number of rows an hour that divides 60; "
                                 "write 1 for an hourly file");
    layout->rows_per_hour = (int)rows;
    if (by_pvgis || !isnan(offset_h)) {
        layout->name = "PVGIS EPW";
        use_pvgis_clock(layout, 1 + offset_h); /* which counts from the hour's end */
    }
    return true;
}

static bool tmy3_stamp(gf_weather_reader *reader, gf_weather_stamp *stamp)
{
    int date[3] = {0};
    int time[2] = {0};
    const bool whole = gf_field_integers(field_of(reader, GF_COLUMN_DAY), date, 3) == 3 &&
                       gf_field_integers(field_of(reader, GF_COLUMN_HOUR), time, 2) == 2;
    const int *month_day =
        date[0] > 31 ? date + 1 : date; /* a spreadsheet may put the year first */

    *stamp = (gf_weather_stamp){month_day[0], month_day[1], time[0], time[1]};
    return whole;
}

bool gf_tmy3_header(gf_weather_reader *reader)
{
    static const char *const names[GF_COLUMN_COUNT] = {
        [GF_COLUMN_DAY] = "Date",      [GF_COLUMN_HOUR] = "Time",     [GF_GLOBAL_W_M2] = "GHI",
        [GF_BEAM_W_M2] = "DNI",        [GF_DIFFUSE_W_M2] = "DHI",     [GF_DRYBULB_C] = "Dry-bulb",
        [GF_DEWPOINT_C] = "Dew-point", [GF_COLUMN_HUMIDITY] = "RHum", [GF_PRESSURE_PA] = "Pressure",
        [GF_WIND_M_S] = "Wspd"};
    gf_weather_layout *layout = &reader->layout;

    layout->name = "TMY3";
    layout->position = (gf_position){.utc_offset_h = number_at(reader, 3),
                                     .latitude_deg = number_at(reader, 4),
                                     .longitude_deg = number_at(reader, 5),
                                     .elevation_m = number_at(reader, 6)};
    layout->stamps_utc_offset_h = layout->position.utc_offset_h;
    layout->units[GF_PRESSURE_PA] = gf_weather_unit_named(GF_PRESSURE_PA, "mbar");
    layout->read_stamp = tmy3_stamp;
    layout->lag_steps = -0.5;
    return gf_weather_header_line(reader) && gf_weather_find_columns(reader, names);
}

/* The first line names what the second gives. */
static bool sam_metadata(gf_weather_reader *reader, bool *has_units)
{
    const gf_lines *lines = &reader->lines;
    gf_weather_layout *layout = &reader->layout;
    const int latitude = gf_weather_field_named(reader, "latitude|lat");
    const int longitude = gf_weather_field_named(reader, "longitude|lon|long|lng");
    const int elevation = gf_weather_field_named(reader, "elevation|elev|el|site elevation");
    const int zone = gf_weather_field_named(reader, "time zone|timezone|tz");
    const int local_zone = gf_weather_field_named(reader, "local time zone");
    const int source = gf_weather_field_named(reader, "source");
    const int version = gf_weather_field_named(reader, "version");
    const int units = gf_weather_field_named(reader, "hasunits|units");
    const int wind_unit = gf_weather_field_named(reader, "wind speed units|wind speed");
    int major = 3;

    if (!gf_weather_header_line(reader))
        return false;
    layout->stamps_utc_offset_h = number_at(reader, zone);
    layout->position = (gf_position){number_at(reader, latitude), number_at(reader, longitude),
                                     number_at(reader, elevation), number_at(reader, local_zone)};
    if (isnan(layout->position.utc_offset_h))
        layout->position.utc_offset_h = layout->stamps_utc_offset_h;
    if (gf_field_is(gf_lines_field(lines, source), "NSRDB")) {
        layout->name = "NSRDB";
        gf_field_integers(gf_lines_field(lines, version), &major, 1);
        layout->wind_height_m = major >= 3 ? 2 : 10; /* which the file does not say */
    }
    *has_units = gf_field_is(gf_lines_field(lines, units), "yes|true|1");
    return gf_weather_check_wind_unit(reader, gf_lines_field(lines, wind_unit));
}

bool gf_sam_header(gf_weather_reader *reader)
{
    static const char *const names[GF_COLUMN_COUNT] = {[GF_COLUMN_MONTH] = "Month|mo",
                                                       [GF_COLUMN_DAY] = "Day",
                                                       [GF_COLUMN_HOUR] = "Hour|hr",
                                                       [GF_COLUMN_MINUTE] = "Minute|min",
                                                       [GF_GLOBAL_W_M2] = "GHI|gh|global",
                                                       [GF_BEAM_W_M2] = "DNI|dn|beam",
                                                       [GF_DIFFUSE_W_M2] = "DHI|df|diffuse",
                                                       [GF_DRYBULB_C] = "Temperature|tdry|dry bulb",
                                                       [GF_DEWPOINT_C] = "Dew Point|tdew",
                                                       [GF_COLUMN_WETBULB] = "twet|wet bulb",
                                                       [GF_COLUMN_HUMIDITY] =
                                                           "Relative Humidity|rh|rhum",
                                                       [GF_PRESSURE_PA] = "Pressure|pres",
                                                       [GF_WIND_M_S] = "Wind Speed|wspd"};
    gf_weather_layout *layout = &reader->layout;
    bool has_units = false;

    layout->name = "SAM CSV";
    layout->units[GF_PRESSURE_PA] = gf_weather_unit_named(GF_PRESSURE_PA, "mbar");
    layout->read_stamp = stamp_in_columns;
    if (!sam_metadata(reader, &has_units) || !gf_weather_header_line(reader) ||
        !gf_weather_find_columns(reader, names))
        return false;
    layout->lag_steps = layout->fields[GF_COLUMN_MINUTE] == GF_NO_FIELD ? 0.5 : 0;
    return !has_units || (gf_weather_header_line(reader) &&
                          gf_weather_check_wind_unit(reader, field_of(reader, GF_WIND_M_S)));
}

/* "20180101:0000", or "2018-01-01 00:00". */
static bool pvgis_stamp(gf_weather_reader *reader, gf_weather_stamp *stamp)
{
    int parts[5] = {0};
    const int count = gf_field_integers(field_of(reader, GF_COLUMN_HOUR), parts, 5);

    *stamp = count == 2 ? (gf_weather_stamp){parts[0] / 100 % 100, parts[0] % 100, parts[1] / 100,
                                             parts[1] % 100}
                        : (gf_weather_stamp){parts[1], parts[2], parts[3], parts[4]};
    return count == 2 || count == 5;
}

static void take_labelled(const gf_lines *lines, const char *label, double *value)
{
    if (isnan(*value))
        *value = gf_lines_number_after(lines, label);
}

bool gf_pvgis_header(gf_weather_reader *reader)
{
    static const char *const names[GF_COLUMN_COUNT] = {[GF_COLUMN_HOUR] = "time(UTC)|time",
                                                       [GF_GLOBAL_W_M2] = "G(h)",
                                                       [GF_BEAM_W_M2] = "Gb(n)",
                                                       [GF_DIFFUSE_W_M2] = "Gd(h)",
                                                       [GF_DRYBULB_C] = "T2m",
                                                       [GF_COLUMN_HUMIDITY] = "RH",
                                                       [GF_PRESSURE_PA] = "SP",
                                                       [GF_WIND_M_S] = "WS10m"};
    gf_lines *lines = &reader->lines;
    gf_weather_layout *layout = &reader->layout;
    double offset_h = NAN;

    layout->name = "PVGIS CSV";
    layout->read_stamp = pvgis_stamp;
    layout->ends_in_text = true;
    while (!gf_field_is(gf_lines_field(lines, 0), names[GF_COLUMN_HOUR])) {
        take_labelled(lines, "Latitude", &layout->position.latitude_deg);
        take_labelled(lines, "Longitude", &layout->position.longitude_deg);
        take_labelled(lines, "Elevation", &layout->position.elevation_m);
        take_labelled(lines, "Irradiance Time Offset", &offset_h);
        if (!gf_weather_header_line(reader))
            return false;
        gf_lines_choose_separator(lines);
        gf_lines_split(lines, GF_MOST_FIELDS);
    }
    use_pvgis_clock(layout, offset_h);
    return gf_weather_find_columns(reader, names);
}
