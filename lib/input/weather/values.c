/* A row's numbers: which are measurements, which are codes for missing ones, and which cannot be.
 */
#include <math.h>

#include "core/names.h"
#include "input/weather/reader.h"
#include "model/weather/psychro.h"

/* The limits lie a little beyond the world's records. Pyranometers read below zero at night. */
static const struct {
    const char *name, *unit;
    double low, high;
} columns[GF_VALUE_COLUMNS] = {
    [GF_GLOBAL_W_M2] = {"global irradiance", "W/m²", -50, 1900},
    [GF_BEAM_W_M2] = {"beam irradiance", "W/m²", -50, 1450},
    [GF_DIFFUSE_W_M2] = {"diffuse irradiance", "W/m²", -50, 1200},
    [GF_DRYBULB_C] = {"air temperature", "°C", -90, 60},
    [GF_DEWPOINT_C] = {"dew point", "°C", -95, 40},
    [GF_PRESSURE_PA] = {"pressure", "Pa", 40000, 115000},
    [GF_WIND_M_S] = {"wind speed", "m/s", 0, 75},
    [GF_COLUMN_HUMIDITY] = {"relative humidity", "%", 0.01, 110},
    [GF_COLUMN_WETBULB] = {"wet bulb", "°C", -90, 40},
    [GF_COLUMN_SPECIFIC_HUMIDITY] = {"specific humidity", "g/kg", 0.001, 50},
    [GF_COLUMN_LEVEL_BEAM] = {"beam irradiance on the horizontal", "W/m²", -50, 1450},
};

/* Energy is that of one hour. The mile and the knot are the international ones. */
static const gf_weather_unit units[] = {
    {"W/m²|W/m^2|W/m2|W m-2|Wh/m²|Wh/m^2|Wh/m2", "W/m²", 1, 0},
    {"MJ/hr|MJ/m^2|MJ/m^2/hr|MJ/m²", "W/m²", 1e6 / 3600, 0},
    {"kW-hr/m^2|kWh/m^2|kW/m^2", "W/m²", 1000, 0},
    {"°C|C", "°C", 1, 0},
    {"°F|F", "°C", 5.0 / 9, 32},
    {"K", "°C", 1, 273.15},
    {"Pa", "Pa", 1, 0},
    {"mbar|hPa", "Pa", 100, 0},
    {"kPa", "Pa", 1000, 0},
    {"m/s", "m/s", 1, 0},
    {"km/h", "m/s", 1 / 3.6, 0},
    {"mph|mp/h", "m/s", 0.44704, 0},
    {"kn|knots", "m/s", 1852.0 / 3600, 0},
    {"%", "%", 1, 0},
    {"g/kg", "g/kg", 1, 0},
    {"kg/kg", "g/kg", 1000, 0},
};

const gf_weather_unit *gf_weather_unit_named(int column, const char *name)
{
    for (size_t i = 0; i < GF_COUNT(units); i++)
        if (strcmp(units[i].own, columns[column].unit) == 0 &&
            gf_field_is((gf_field){name, strlen(name)}, units[i].names))
            return &units[i];
    return NULL;
}

const char *gf_weather_column_name(int column)
{
    return columns[column].name;
}

/* Of a value out of range. Files do not always keep to their own format's codes. */
static bool means_missing(double value)
{
    static const double codes[] = {0, 99, 99.9, 999, 999.9, 9900, 9999, 9999.9, 99999, 999999};

    for (size_t i = 0; i < GF_COUNT(codes); i++)
        if (fabs(value) == codes[i])
            return true;
    return false;
}

static double impossible(gf_weather_reader *reader, int column, double value)
{
    gf_impossible *seen = &reader->impossible[column];

    if (seen->count++ == 0)
        *seen = (gf_impossible){1, reader->lines.stream.number, value};
    return NAN;
}

static bool read_value(gf_weather_reader *reader, int column, double *value)
{
    enum {
        MOST_SHOWN = 24
    };
    const gf_field field = gf_lines_field(&reader->lines, reader->layout.fields[column]);

    *value = NAN;
    if (field.length == 0 || (reader->layout.missing && gf_field_is(field, reader->layout.missing)))
        return true;
    const double written = gf_field_number(field);
    const gf_weather_unit *unit = reader->layout.units[column];
    const double number = unit ? (written - unit->zero) * unit->scale : written;
    if (number >= columns[column].low && number <= columns[column].high)
        *value = column <= GF_DIFFUSE_W_M2 ? gf_max(number, 0) : number;
    else if (isnan(written))
        return gf_weather_refuse(
            reader, reader->lines.stream.number,
            "the %s, '%.*s', is not a number; correct it, or leave it empty if "
            "it is missing",
            columns[column].name, field.length < MOST_SHOWN ? (int)field.length : MOST_SHOWN,
            field.text);
    else if (!means_missing(written))
        impossible(reader, column, written);
    return true;
}

static bool derive_dewpoint(gf_weather_reader *reader, double *values)
{
    const double drybulb_c = values[GF_DRYBULB_C];
    double humidity = NAN;
    double wetbulb_c = NAN;
    double specific_g_per_kg = NAN;
    double vapour_pa = NAN;

    if (!read_value(reader, GF_COLUMN_HUMIDITY, &humidity) ||
        !read_value(reader, GF_COLUMN_WETBULB, &wetbulb_c) ||
        !read_value(reader, GF_COLUMN_SPECIFIC_HUMIDITY, &specific_g_per_kg))
        return false;
    if (!isnan(humidity)) {
        reader->highest_humidity = gf_max(reader->highest_humidity, humidity);
        vapour_pa = gf_saturation_pa(drybulb_c) * humidity / 100;
    } else if (!isnan(wetbulb_c) || !isnan(specific_g_per_kg)) {
        const double pressure_pa =
            isnan(values[GF_PRESSURE_PA])
                ? gf_standard_pressure_pa(reader->weather.position.elevation_m)
                : values[GF_PRESSURE_PA];
        vapour_pa = isnan(wetbulb_c)
                        ? gf_vapour_at_specific_humidity_pa(specific_g_per_kg / 1000, pressure_pa)
                        : gf_vapour_at_wetbulb_pa(drybulb_c, wetbulb_c, pressure_pa);
    }
    if (vapour_pa > 0)
        values[GF_DEWPOINT_C] = gf_dewpoint_c(vapour_pa);
    return true;
}

bool gf_weather_row_values(gf_weather_reader *reader, double *values)
{
    const double supersaturated_k = 5;
    double level_beam = NAN;

    for (int element = 0; element < GF_ELEMENT_COUNT; element++)
        if (!read_value(reader, element, &values[element]))
            return false;
    if (!read_value(reader, GF_COLUMN_LEVEL_BEAM, &level_beam))
        return false;
    if (!isnan(level_beam) && isnan(values[GF_GLOBAL_W_M2]))
        values[GF_GLOBAL_W_M2] = values[GF_DIFFUSE_W_M2] + gf_max(level_beam, 0);
    else if (!isnan(level_beam) && isnan(values[GF_DIFFUSE_W_M2]))
        values[GF_DIFFUSE_W_M2] = gf_max(values[GF_GLOBAL_W_M2] - level_beam, 0);
    if (values[GF_DEWPOINT_C] > values[GF_DRYBULB_C] + supersaturated_k)
        values[GF_DEWPOINT_C] = impossible(reader, GF_DEWPOINT_C, values[GF_DEWPOINT_C]);
    return !isnan(values[GF_DEWPOINT_C]) || derive_dewpoint(reader, values);
}

/* A few impossible values are a faulty sensor, and count as missing. Many are a wrong unit. */
bool gf_weather_check_values(const gf_weather_reader *reader)
{
    for (int column = 0; column < GF_VALUE_COLUMNS; column++) {
        const gf_impossible *seen = &reader->impossible[column];
        const gf_weather_unit *written = reader->layout.units[column];
        const gf_words unit = gf_first_name(written ? written->names : columns[column].unit);
        const bool few = seen->count <= GF_LONGEST_GAP_H * reader->weather.per_hour;

        if (seen->count == 0)
            continue;
        gf_weather_remark(
            reader, few ? GF_WARNING : GF_ERROR, seen->first_line,
            "%g %s is impossible as the %s here, and the file has %d such value%s; %s",
            seen->first_value, unit.text, columns[column].name, seen->count,
            gf_plural((double)seen->count),
            few ? "correct the file, or let it count as missing" : "check the column's unit");
        if (!few)
            return false;
    }
    if (reader->highest_humidity > 0 && reader->highest_humidity <= 1.1)
        return gf_weather_refuse(reader, (int)reader->line_of[0],
                                 "the relative humidity is never above %g%%; its unit must be per "
                                 "cent, not a fraction",
                                 reader->highest_humidity);
    return true;
}
