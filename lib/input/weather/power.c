/* NASA POWER's hourly CSV, after power.larc.nasa.gov/docs/services/api/temporal/hourly. A row is
 * the mean of the hour that starts at its stamp. */
#include <math.h>
#include <string.h>

#include "input/weather/reader.h"

/* T2MWET is left out: the dew point or the humidity gives a truer wet bulb. */
static const gf_weather_heading headings[] = {
    {"ALLSKY_SFC_SW_DWN", GF_GLOBAL_W_M2, 0, "Wh/m^2"},
    {"ALLSKY_SFC_SW_DNI", GF_BEAM_W_M2, 0, "Wh/m^2"},
    {"ALLSKY_SFC_SW_DIFF", GF_DIFFUSE_W_M2, 0, "Wh/m^2"},
    {"T2M", GF_DRYBULB_C, 0, "C"},
    {"T2MDEW", GF_DEWPOINT_C, 0, "C"},
    {"RH2M", GF_COLUMN_HUMIDITY, 0, "%"},
    {"QV2M", GF_COLUMN_SPECIFIC_HUMIDITY, 0, "g/kg"},
    {"PS", GF_PRESSURE_PA, 0, "kPa"},
    {"PSC", GF_PRESSURE_PA, 1, "kPa"}, /* corrected to the site's elevation */
    {"WS2M", GF_WIND_M_S, 2, "m/s"},
    {"WS10M", GF_WIND_M_S, 10, "m/s"},
    {"WS50M", GF_WIND_M_S, 50, "m/s"},
};

typedef struct header {
    gf_words units[GF_COUNT(headings)];
    bool in_utc, in_solar_time;
} header;

static int read_minute(const gf_weather_reader *reader)
{
    int parts[4] = {0};

    for (int i = 0; i < (int)GF_COUNT(parts); i++) {
        const double number = gf_field_number(gf_lines_field(&reader->lines, i));

        if (!(number >= 0 && number < 1e4) || number != floor(number))
            return -1;
        parts[i] = (int)number;
    }
    return gf_weather_minute((gf_date){parts[0], parts[1], parts[2]}, parts[3], 0);
}

/* The number that follows `label`, where the line has it. */
static void take_number(const char *line, const char *label, double *value)
{
    const char *at = strstr(line, label);

    if (!at)
        return;
    at += strlen(label);
    at += strspn(at, " ");
    *value = gf_field_number((gf_field){at, strspn(at, "+-.0123456789")});
}

/* "T2M   MERRA-2 Temperature at 2 Meters (C)", and the lines of the place and the dates. */
static void read_line(gf_weather_reader *reader, header *seen)
{
    gf_position *position = &reader->layout.position;
    char *line = reader->lines.stream.line;

    line[reader->lines.stream.length] = '\0';
    for (char *at = line; *at; at++)
        *at = gf_lower(*at);
    line += *line == '"';
    const char *bracket = strrchr(line, '(');
    if (gf_starts_with(line, "location")) {
        take_number(line, "latitude", &position->latitude_deg);
        take_number(line, "longitude", &position->longitude_deg);
    } else if (gf_starts_with(line, "elevation")) {
        take_number(line, "=", &position->elevation_m);
    } else if (gf_starts_with(line, "dates")) {
        seen->in_utc = strstr(line, "utc") != NULL;
        seen->in_solar_time = strstr(line, "lst") != NULL;
    }
    for (size_t i = 0; bracket && i < GF_COUNT(headings); i++)
        if (gf_field_is((gf_field){line, strcspn(line, " \t")}, headings[i].names))
            seen->units[i] = gf_words_of("%.*s", (int)strcspn(bracket + 1, ")"), bracket + 1);
}

static bool find_columns(gf_weather_reader *reader, const header *seen)
{
    static const char *const stamp[] = {"YEAR", "MO", "DY", "HR"};
    const int line = reader->lines.stream.number;
    int ranks[GF_VALUE_COLUMNS] = {0};

    for (int i = 0; i < (int)GF_COUNT(stamp); i++)
        if (gf_weather_field_named(reader, stamp[i]) != i)
            return gf_weather_refuse(
                reader, line,
                "this is NASA POWER's daily, monthly or regional data, since its columns do not "
                "start with YEAR, MO, DY and HR; download hourly data for one point");
    reader->layout.fields[GF_COLUMN_HOUR] = (int)GF_COUNT(stamp) - 1;
    for (size_t i = 0; i < GF_COUNT(headings); i++) {
        const gf_field unit = {seen->units[i].text, strlen(seen->units[i].text)};

        if (!gf_weather_take_heading(reader, &headings[i],
                                     gf_weather_field_named(reader, headings[i].names), unit,
                                     ranks))
            return false;
    }
    return reader->layout.fields[GF_DRYBULB_C] != GF_NO_FIELD ||
           gf_weather_refuse(reader, line,
                             "this NASA POWER file has no air temperature; download it with T2M");
}

bool gf_power_header(gf_weather_reader *reader)
{
    gf_weather_layout *layout = &reader->layout;
    gf_lines *lines = &reader->lines;
    header seen = {0};

    layout->name = "NASA POWER";
    layout->read_minute = read_minute;
    layout->lag_steps = 0.5;
    layout->may_lack_elevation = true;
    if (!gf_weather_keep_lines(reader) || !gf_weather_go_to_line(reader, 1))
        return false;
    while (!gf_field_is(gf_lines_field(lines, 0), "-END HEADER-")) {
        read_line(reader, &seen);
        if (!gf_weather_header_line(reader))
            return false;
    }
    if (!gf_weather_header_line(reader))
        return false;
    if (layout->position.elevation_m == -999)
        layout->position.elevation_m = NAN;
    /* Its local solar time is that of the middle of a band 15 degrees wide. */
    if (seen.in_utc != seen.in_solar_time)
        layout->stamps_utc_offset_h =
            seen.in_utc ? 0 : gf_nearest_zone_h(layout->position.longitude_deg);
    return find_columns(reader, &seen);
}
