/* Humidity and pressure where a file has none, and checks of those that it has. */
#include <math.h>

#include "input/weather/reader.h"
#include "model/weather/psychro.h"

/* Air cools at night until dew forms, except in deserts. */
static void dewpoint_from_nights(gf_weather *weather)
{
    const int per_day = GF_HOURS_PER_DAY * weather->per_hour;

    for (int first = 0; first < gf_sample_count(weather); first += per_day) {
        double lowest_c = INFINITY;

        for (int i = first; i < first + per_day; i++)
            lowest_c = gf_min(lowest_c, weather->samples[GF_DRYBULB_C][i]);
        for (int i = first; i < first + per_day; i++)
            weather->samples[GF_DEWPOINT_C][i] = lowest_c;
    }
}

static bool complete_humidity(gf_weather_reader *reader)
{
    gf_weather *weather = &reader->weather;

    if (!weather->samples[GF_DEWPOINT_C]) {
        weather->samples[GF_DEWPOINT_C] = gf_weather_new_samples(reader);
        if (!weather->samples[GF_DEWPOINT_C])
            return false;
        dewpoint_from_nights(weather);
        gf_weather_estimates(reader, "humidity");
        gf_weather_remark(reader, GF_NOTE, 0,
                          "the file has no humidity, so each day's dew point is taken to be its "
                          "lowest temperature; state location.design_wetbulb before sizing "
                          "evaporative cooling");
    }
    for (int i = 0; i < reader->count; i++)
        weather->samples[GF_DEWPOINT_C][i] =
            gf_min(weather->samples[GF_DEWPOINT_C][i], weather->samples[GF_DRYBULB_C][i]);
    return true;
}

/* A year's mean is within 2% or so of the standard atmosphere's, so more means that the pressure
 * was reduced to sea level, or measured at another height. */
static bool complete_pressure(gf_weather_reader *reader, bool elevation_is_stated)
{
    gf_weather *weather = &reader->weather;
    const double elevation_m = weather->position.elevation_m;
    const double standard_pa = gf_standard_pressure_pa(elevation_m);
    double *pressure_pa = weather->samples[GF_PRESSURE_PA];

    if (!pressure_pa) {
        pressure_pa = weather->samples[GF_PRESSURE_PA] = gf_weather_new_samples(reader);
        for (int i = 0; pressure_pa && i < reader->count; i++)
            pressure_pa[i] = standard_pa;
        gf_weather_estimates(reader, "pressure");
        gf_weather_remark(reader, GF_NOTE, 0,
                          "the file has no pressure, so the standard atmosphere's at %g m is used",
                          elevation_m);
        return pressure_pa != NULL;
    }
    const double mean_pa = gf_weather_mean(weather, GF_PRESSURE_PA);
    const double misfit = fabs(mean_pa / standard_pa - 1);
    if (elevation_is_stated && misfit > 0.02) {
        for (int i = 0; i < reader->count; i++)
            pressure_pa[i] *= standard_pa / mean_pa;
    } else if (misfit > 0.05) {
        gf_weather_remark(
            reader, GF_WARNING, (int)reader->line_of[0],
            "the mean pressure, %.0f hPa, does not fit an elevation of %g m, where it "
            "is about %.0f hPa; state location.elevation, and it is scaled to fit",
            mean_pa / 100, elevation_m, standard_pa / 100);
    }
    return true;
}

static void check_wind(const gf_weather_reader *reader)
{
    const double windiest_m_s = 12;
    const gf_weather *weather = &reader->weather;
    const double mean_m_s =
        weather->samples[GF_WIND_M_S] ? gf_weather_mean(weather, GF_WIND_M_S) : 0;

    if (mean_m_s > windiest_m_s)
        gf_weather_remark(reader, GF_WARNING, (int)reader->line_of[0],
                          "the mean wind speed is %.1f m/s, which hardly any site has; check that "
                          "the unit is not km/h or knots",
                          mean_m_s);
}

bool gf_weather_complete_air(gf_weather_reader *reader, bool elevation_is_stated)
{
    if (!reader->weather.samples[GF_DRYBULB_C])
        return gf_weather_refuse(reader, (int)reader->line_of[0],
                                 "the air temperature is missing from every row; use another file");
    if (!reader->weather.samples[GF_WIND_M_S] && reader->weather.samples[GF_GLOBAL_W_M2])
        gf_weather_estimates(reader, "the wind that cools solar modules");
    check_wind(reader);
    return complete_humidity(reader) && complete_pressure(reader, elevation_is_stated);
}
