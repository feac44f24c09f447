/* Telling the formats apart, and what their headers have in common. */
#include <math.h>
#include <regex.h>
#include <string.h>

#include "core/names.h"
#include "input/weather/reader.h"

typedef struct signature {
    const char *name;
    const char *pattern; /* a regular expression for the file's start, without quotation marks */
    bool (*read_header)(gf_weather_reader *reader); /* NULL for a format that is not read */
    const char *remedy;                             /* or NULL for the usual one */
    const char *magic; /* the first bytes of a binary file, in place of a pattern */
} signature;

static const char era5_remedy[] = "Open-Meteo serves ERA5 as CSV";

/* No file matches two. */
static const signature signatures[] = {
    {"Open-Meteo", "^(location_id.)?latitude.longitude.elevation.utc_offset_seconds",
     .read_header = gf_open_meteo_header},
    {"Open-Meteo JSON",
     "^[[{[:space:]]+[^{]*utc_offset_seconds *:", .read_header = gf_open_meteo_json_header},
    {"NASA POWER", "^-BEGIN HEADER-", .read_header = gf_power_header},
    {"a NASA POWER table without its header", "^YEAR.MO.DY.HR.",
     .remedy = "the header gives the place and the clock, so use the file as it was downloaded"},
    {"an Open-Meteo table without its first lines", "^time.[^\n]*temperature_2m",
     .remedy = "those lines give the place and the clock, so use the file as it was downloaded"},
    {"NASA POWER's JSON",
     "^[{].*geometry *:.*properties *:[{[:space:]]*parameter *:", .remedy = "download it as CSV"},
    {"a PVGIS hourly series", "^Latitude[^:]*:\t.*\ntime,[^\n]*Gb?[(]i[)]",
     .remedy = "its light is on the modules' plane, so name it in solar.profile if it has the "
               "column P, or download PVGIS's typical year (TMY)"},
    {"PVGIS's JSON", "^[{[:space:]]+inputs *:[{[:space:]]*location",
     .remedy = "download its typical year (TMY) as CSV or EPW"},
    {"a PVWatts result", "^PVWatts", .remedy = "name it in solar.profile"},
    {"a Renewables.ninja download", "^# Renewables.ninja",
     .remedy = "if it holds output, name it in solar.profile or wind.profile"},
    {"NetCDF, as ERA5 comes", .magic = "\x89HDF", .remedy = era5_remedy},
    {"NetCDF, as ERA5 comes", .magic = "CDF\x01", .remedy = era5_remedy},
    {"NetCDF, as ERA5 comes", .magic = "CDF\x02", .remedy = era5_remedy},
    {"GRIB, as ERA5 comes", .magic = "GRIB", .remedy = era5_remedy},
    {"an ERA5 table", "^[^\n]*valid_time,[^\n]*(t2m|ssrd|u100?)", .remedy = era5_remedy},
    {"an Excel workbook", .magic = "\xD0\xCF\x11\xE0", .remedy = "save it as CSV"},
    {"NOAA's Integrated Surface Database (ISD)",
     "^(STATION,[^\n]*,WND,|[0-9]{4}[0-9A-Z]{6}[0-9]{17}[0-9A-Z][-+][0-9]{5}[-+])", .remedy = NULL},
    {"NOAA's ISD-Lite", "^[12][0-9]{3}( [0-9]{2}){3}( +-?[0-9]+){8}", .remedy = NULL},
    {"NOAA's Local Climatological Data (LCD)", "^STATION,[^\n]*HourlyDryBulbTemperature",
     .remedy = NULL},
    {"NOAA's daily summaries (GHCN or GSOD)", "^STATION,[^\n]*,(TMAX|TAVG|TEMP_ATTRIBUTES)",
     .remedy = NULL},
    {"an ASOS download from Iowa State", "(^|\n)station,valid,", .remedy = NULL},
    {"TMY2", "^ ?[0-9]{5} [^\n,]* [NS] +[0-9]+ +[0-9]+ [EW] ",
     .remedy = "name the station's TMY3 or EPW file"},
    {"a DWD station file", "^ *STATIONS_ID; *MESS_DATUM", .remedy = NULL},
    {"a DWD test reference year (TRY)", "^(Koordinatensystem *:|TRY[0-9]{2} )", .remedy = NULL},
    {"a Meteostat download", "^(time|date|year,month),[^\n]*(temp,[^\n]*rhum|tavg,tmin)",
     .remedy = NULL},
    {"a Visual Crossing download", "^name,[^\n]*datetime,[^\n]*feelslike", .remedy = NULL},
    {"a Solcast download", "^[^\n]*[Pp]eriod_?[Ee]nd,[Pp]eriod",
     .remedy = "download it in SAM's format"},
    {"a CAMS radiation series", "^# Coding: .*# Title: CAMS", .remedy = NULL},
};

enum {
    HEAD_BYTES = 4096
};

/* In ASCII, so that the locale has no say. */
static void copy_head(gf_span start, char *head)
{
    size_t length = 0;

    for (size_t i = 0; i < start.length && length < HEAD_BYTES; i++) {
        const char c = start.text[i];

        if (c != '"')
            head[length++] =
                (char)((c >= ' ' && c <= '~') || c == '\n' || c == '\r' || c == '\t' ? c : '?');
    }
    head[length] = '\0';
}

static bool matches(const char *pattern, const char *head)
{
    regex_t compiled;

    if (regcomp(&compiled, pattern, REG_EXTENDED | REG_NOSUB) != 0)
        return false;
    const bool found = regexec(&compiled, head, 0, NULL, 0) == 0;

    regfree(&compiled);
    return found;
}

static const signature *signature_of(gf_line_stream *stream)
{
    char text[HEAD_BYTES + 1];

    copy_head(gf_line_stream_peek(stream), text);
    for (size_t i = 0; i < GF_COUNT(signatures); i++)
        if (signatures[i].magic ? gf_starts_with(stream->block, signatures[i].magic)
                                : matches(signatures[i].pattern, text))
            return &signatures[i];
    return NULL;
}

static bool refuse_known(const gf_weather_reader *reader, const signature *known)
{
    return gf_weather_refuse(
        reader, 0, "this is %s, which is not read as weather; %s", known->name,
        known->remedy ? known->remedy
                      : "Open-Meteo and NASA POWER serve any place, as gpufarm-solar(1) says");
}

int gf_weather_field_named(const gf_weather_reader *reader, const char *names)
{
    for (int i = 0; i < reader->lines.row.count; i++)
        if (gf_field_is(gf_lines_field(&reader->lines, i), names))
            return i;
    return GF_NO_FIELD;
}

static bool is_tmy3(const gf_lines *lines)
{
    for (int i = 3; i < 6; i++)
        if (isnan(gf_field_number(gf_lines_field(lines, i))))
            return false;
    return isnan(gf_field_number(gf_lines_field(lines, 1)));
}

bool gf_weather_header(gf_weather_reader *reader)
{
    gf_lines *lines = &reader->lines;

    reader->layout = (gf_weather_layout){
        .wind_height_m = 10, .position = {NAN, NAN, NAN, NAN}, .stamps_utc_offset_h = NAN};
    for (int column = 0; column < GF_COLUMN_COUNT; column++)
        reader->layout.fields[column] = GF_NO_FIELD;
    const signature *known = signature_of(&lines->stream);
    if (lines->stream.packing)
        return gf_weather_refuse(
            reader, 0, "this is a %s archive%s; unpack it, and name the EPW or CSV file",
            lines->stream.packing,
            strcmp(lines->stream.packing, "zip") == 0 ? " or an xlsx workbook" : "");
    if (known)
        return known->read_header ? known->read_header(reader) : refuse_known(reader, known);
    if (!gf_lines_next(lines) && !lines->stream.too_long)
        return gf_weather_refuse(reader, 0, "the file is empty; download it again");
    if (lines->stream.length > 0) {
        gf_lines_choose_separator(lines);
        gf_lines_split(lines, GF_MOST_FIELDS);
    }
    const bool names_latitude = gf_weather_field_named(reader, "latitude|lat") != GF_NO_FIELD;
    if (gf_field_is(gf_lines_field(lines, 0), "LOCATION") && !names_latitude)
        return gf_epw_header(reader);
    if (!isnan(gf_lines_number_after(lines, "Latitude")))
        return gf_pvgis_header(reader);
    if (names_latitude)
        return gf_sam_header(reader);
    if (is_tmy3(lines))
        return gf_tmy3_header(reader);
    return gf_weather_refuse(
        reader, 1,
        "this is not the start of an EPW, TMY3, NSRDB, SAM, PVGIS, Open-Meteo or NASA POWER file; "
        "gpufarm-solar(1) says where to get one");
}

bool gf_weather_header_line(gf_weather_reader *reader)
{
    if (!gf_lines_next(&reader->lines))
        return gf_weather_refuse(reader, reader->lines.stream.number,
                                 "the file ends inside its %s header, before any of a year's 8,760 "
                                 "hours; download it again",
                                 reader->layout.name);
    gf_lines_split(&reader->lines, GF_MOST_FIELDS);
    return true;
}

/* Any other wrong unit gives values that no weather has. */
bool gf_weather_check_wind_unit(const gf_weather_reader *reader, gf_field unit)
{
    if (gf_field_is(unit, "km/h|kmh|kph|km/hr|mph|mi/h|knots|knot|kn|kt|kts|ft/s"))
        return gf_weather_refuse(reader, reader->lines.stream.number,
                                 "the wind speed is in %.*s; convert it to m/s", (int)unit.length,
                                 unit.text);
    return true;
}

bool gf_weather_find_columns(gf_weather_reader *reader, const char *const *names)
{
    const gf_lines *lines = &reader->lines;
    int *fields = reader->layout.fields;

    for (int column = 0; column < GF_COLUMN_COUNT; column++) {
        for (int i = lines->row.count - 1; names[column] && i >= 0; i--)
            if (gf_field_is(gf_lines_field(lines, i), names[column]))
                fields[column] = i;
        const bool needed =
            column == GF_DRYBULB_C || (column >= GF_COLUMN_MONTH && column < GF_COLUMN_MINUTE);
        if (needed && names[column] && fields[column] == GF_NO_FIELD)
            return gf_weather_refuse(reader, lines->stream.number,
                                     "this line should name the columns of a %s file, but has no "
                                     "'%.*s'; download the file with that column",
                                     reader->layout.name, (int)gf_name_length(names[column]),
                                     names[column]);
    }
    return gf_weather_check_wind_unit(reader,
                                      gf_field_unit(gf_lines_field(lines, fields[GF_WIND_M_S])));
}

bool gf_weather_take_heading(gf_weather_reader *reader, const gf_weather_heading *heading,
                             int field, gf_field unit, int *ranks)
{
    gf_weather_layout *layout = &reader->layout;
    const int column = heading->column;

    if (field == GF_NO_FIELD ||
        (layout->fields[column] != GF_NO_FIELD && ranks[column] > heading->rank))
        return true;
    const gf_words written =
        gf_words_of("%.*s", unit.length < 24 ? (int)unit.length : 24, unit.text);

    ranks[column] = heading->rank;
    layout->fields[column] = field;
    layout->units[column] =
        gf_weather_unit_named(column, unit.length > 0 ? written.text : heading->usual_unit);
    if (column == GF_WIND_M_S) {
        layout->wind_height_m = heading->rank;
        layout->names_wind_height = true;
    }
    return layout->units[column] ||
           gf_weather_refuse(
               reader, reader->lines.stream.number,
               "the %s has %s'%s'; download the file again, and leave its headings as they come",
               gf_weather_column_name(column),
               unit.length > 0 ? "the unknown unit " : "no unit in its heading, ",
               unit.length > 0 ? written.text : gf_first_name(heading->names).text);
}
