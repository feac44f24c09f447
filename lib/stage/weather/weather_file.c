/* The site's weather file. */
#include <math.h>
#include <string.h>

#include "input/file.h"
#include "input/weather/file.h"
#include "stage/weather/weather.h"

static void raise_clock(gf_step s, const gf_weather_file *file)
{
    const double zone_h = gf_corrected_zone_h(file->stamps_utc_offset_h, file->light_late_h);
    const bool stated = gf_has(s, K_LOCATION_WEATHER_UTC_OFFSET);

    gf_raise(s, R_WEATHER_CLOCK, stated ? K_LOCATION_WEATHER_UTC_OFFSET : K_LOCATION_WEATHER,
             "Read as UTC%+g, the weather file's daylight comes %.0f minutes %s the sun's, which "
             "falsifies solar output and every hourly match.",
             file->stamps_utc_offset_h, fabs(60 * file->light_late_h),
             file->light_late_h > 0 ? "after" : "before");
    gf_advise_number(s, K_LOCATION_WEATHER_UTC_OFFSET, zone_h,
                     "state location.weather_utc_offset: %g", zone_h);
    gf_advise(s, "correct location.longitude");
}

/* A file may hold the wind at several heights, and the key may have been meant for another. */
static void check_wind_height(gf_step s, double read_m)
{
    if (gf_number_or(s, K_LOCATION_WIND_HEIGHT, read_m) != read_m)
        gf_refuse(
            s, K_LOCATION_WIND_HEIGHT,
            "the weather file's highest wind, which is the one read, is at %g m; remove this key",
            read_m);
}

void gf_read_weather_file(gf_step s, gf_weather *weather)
{
    const char *path = gf_string(s, K_LOCATION_WEATHER);
    const char *slash = strrchr(path, '/');
    gf_weather_file result;
    gf_complaint why;

    gf_put_word(s, F_WEATHER_KIND, "measured", NULL);
    gf_put_word(s, F_WEATHER_SOURCE, slash ? slash + 1 : path, NULL);
    const gf_weather_overrides stated = {.position = {gf_number_or(s, K_LOCATION_LATITUDE, NAN),
                                                      gf_number_or(s, K_LOCATION_LONGITUDE, NAN),
                                                      gf_number_or(s, K_LOCATION_ELEVATION, NAN),
                                                      gf_number_or(s, K_LOCATION_UTC_OFFSET, NAN)},
                                         .stamps_utc_offset_h =
                                             gf_number_or(s, K_LOCATION_WEATHER_UTC_OFFSET, NAN),
                                         .year = gf_number_or(s, K_LOCATION_WEATHER_YEAR, NAN)};
    FILE *file = gf_file_open(path, &why);
    if (!file)
        gf_refuse(s, K_LOCATION_WEATHER, "%s", why.text);
    const gf_status status =
        gf_weather_read(file, path, stated, gf_step_arena(s), gf_step_errors(s), &result);
    (void)fclose(file);
    gf_check_status(s, status);
    gf_put_word(s, F_WEATHER_FORMAT, result.format, NULL);
    gf_put_word(s, F_WEATHER_CLOCK,
                result.stamps_utc_offset_h == 0
                    ? "UTC"
                    : gf_format_text(s, "UTC%s%s", result.stamps_utc_offset_h > 0 ? "+" : "",
                                     gf_number_text(result.stamps_utc_offset_h).text),
                NULL);
    if (*result.estimated)
        gf_put_word(s, F_WEATHER_ESTIMATED, result.estimated, NULL);
    if (result.names_wind_height)
        check_wind_height(s, result.weather.wind_height_m);
    if (result.light_late_h != 0)
        raise_clock(s, &result);
    *weather = result.weather;
}
