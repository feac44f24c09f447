/* The kinds of light that a file lacks, and whether its light fits the sun. */
#include <math.h>

#include "input/weather/reader.h"
#include "model/weather/daylight.h"

static gf_sun sun_of(const gf_weather_reader *reader, int sample)
{
    return gf_sun_at(&reader->sun, gf_sample_time_h(&reader->weather, sample));
}

/* Any two kinds give the third, and the global alone gives an estimate of both. */
static bool derive_light(gf_weather_reader *reader)
{
    double **samples = reader->weather.samples;
    const bool has_global = samples[GF_GLOBAL_W_M2];
    const bool has_beam = samples[GF_BEAM_W_M2];
    const bool has_diffuse = samples[GF_DIFFUSE_W_M2];

    for (gf_element element = GF_GLOBAL_W_M2; element <= GF_DIFFUSE_W_M2; element++)
        if (!samples[element])
            samples[element] = gf_weather_new_samples(reader);
    if (reader->arena->failed)
        return false;
    double *global = samples[GF_GLOBAL_W_M2];
    double *beam = samples[GF_BEAM_W_M2];
    double *diffuse = samples[GF_DIFFUSE_W_M2];
    for (int i = 0; i < reader->count; i++) {
        if (!gf_sample_is_lit(&reader->weather, i))
            continue;
        const gf_sun sun = sun_of(reader, i);
        const double level_beam = beam[i] * gf_max(sun.up, 0);
        if (!has_global)
            global[i] = diffuse[i] + level_beam;
        if (!has_diffuse)
            diffuse[i] =
                has_beam ? gf_max(global[i] - level_beam, 0) : gf_diffuse_w_m2(sun, global[i]);
        if (!has_beam)
            beam[i] = gf_beam_w_m2(sun, global[i], diffuse[i]);
    }
    if (!has_beam && !has_diffuse) {
        gf_weather_estimates(reader, "the split of light into beam and diffuse");
        gf_weather_remark(reader, GF_NOTE, 0,
                          "the file has global irradiance only, so its beam and diffuse parts are "
                          "estimated with the Erbs correlation");
    }
    return true;
}

static bool check_brightness(const gf_weather_reader *reader, const gf_daylight *light)
{
    const double brightest_w_m2 = reader->weather.samples[GF_GLOBAL_W_M2][light->brightest];
    const bool impossible = light->peak_clearness < 0.05;

    if (light->peak_clearness < 0.5)
        gf_weather_remark(reader, impossible ? GF_ERROR : GF_WARNING,
                          (int)reader->line_of[light->brightest],
                          "the year's highest global irradiance is this row's %g W/m², far below "
                          "a clear noon's; check the column's unit",
                          brightest_w_m2);
    if (impossible)
        return false;
    if (light->dark_days > 0)
        gf_weather_remark(reader, GF_WARNING, (int)reader->line_of[light->first_dark],
                          "%d day%s no light at all, first here, although the sun is up; check "
                          "whether zeros stand for missing values",
                          light->dark_days, light->dark_days == 1 ? " has" : "s have");
    return true;
}

/* Sound files centre within 10 minutes of solar noon, and their three kinds of light agree within
 * about 4 W/m2. Cloud that favours afternoons moves the centre a little further. */
static double lateness_h(const gf_daylight *light)
{
    if (fabs(light->centre_late_h) > 20 / 60.0)
        return light->centre_late_h;
    return light->misfit_w_m2 > 10 && fabs(light->beam_late_h) > 15 / 60.0 ? light->beam_late_h : 0;
}

static void check_fit(const gf_weather_reader *reader, const gf_daylight *light, double late_h)
{
    if (late_h != 0)
        gf_weather_remark(
            reader, GF_WARNING, 0,
            "the file's clock disagrees with the sun: its daylight comes %.0f minutes "
            "%s; check its time zone and longitude, or state "
            "location.weather_utc_offset: %g",
            fabs(60 * late_h), late_h > 0 ? "late" : "early",
            gf_corrected_zone_h(reader->layout.stamps_utc_offset_h, late_h));
    else if (light->misfit_w_m2 > 25)
        gf_weather_remark(reader, GF_WARNING, 0,
                          "the global irradiance differs from the beam and diffuse by %.0f W/m² "
                          "(RMS) with the sun where it should be; check the sign of the latitude, "
                          "and the order and units of the columns",
                          light->misfit_w_m2);
    else if (light->beyond_space > 0.02)
        gf_weather_remark(reader, GF_WARNING, 0,
                          "%.0f%% of the light is more than the sun gives above the atmosphere; "
                          "check the sign of the latitude, and the irradiance's unit",
                          100 * light->beyond_space);
}

bool gf_weather_complete_light(gf_weather_reader *reader, double *light_late_h)
{
    gf_weather *weather = &reader->weather;
    const bool has_parts = weather->samples[GF_BEAM_W_M2] && weather->samples[GF_DIFFUSE_W_M2];
    const bool has_all = has_parts && weather->samples[GF_GLOBAL_W_M2];

    if (!weather->samples[GF_GLOBAL_W_M2] && !has_parts)
        return true;
    if (!has_all && !derive_light(reader))
        return false;
    gf_daylight light = gf_daylight_of(weather, &reader->sun);
    if (reader->layout.lag_is_unknown && has_all && fabs(light.beam_late_h) < 0.6) {
        weather->first_h -= light.beam_late_h;
        gf_weather_remark(reader, GF_NOTE, 0,
                          "this older PVGIS file has no irradiance time offset, so the one that "
                          "fits its light to the sun is used: %.2f h after each hour's start",
                          reader->layout.lag_h - light.beam_late_h);
        light = gf_daylight_of(weather, &reader->sun);
    }
    if (!check_brightness(reader, &light))
        return false;
    *light_late_h = lateness_h(&light);
    check_fit(reader, &light, *light_late_h);
    return true;
}
