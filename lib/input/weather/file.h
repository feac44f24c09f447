/* Weather files: EPW, TMY3, NSRDB or SAM CSV, PVGIS, Open-Meteo and NASA POWER, recognised by their
 * content. */
#ifndef GF_INPUT_WEATHER_FILE_H
#define GF_INPUT_WEATHER_FILE_H

#include <stdio.h>

#include "core/arena.h"
#include "core/errors.h"
#include "model/weather/weather.h"

/* What the user says in place of the file's header. Each number is NAN where nothing is said. */
typedef struct gf_weather_overrides {
    gf_position position;
    double stamps_utc_offset_h;
    double year; /* to take from a file of several */
} gf_weather_overrides;

typedef struct gf_weather_file {
    gf_weather weather; /* in the site's standard time, without gaps */
    const char *format;
    double stamps_utc_offset_h;
    bool names_wind_height;
    const char *estimated; /* a list of what the file lacks and is made up for; "" for nothing */
    double light_late_h;   /* by how much its daylight lags the sun; 0 if that is within reason */
} gf_weather_file;

/* Reads to the end, holding only the numbers, which live in `arena`. What was filled in, dropped or
 * doubted is added to `errors` as a note or a warning. */
gf_status gf_weather_read(FILE *file, const char *path, gf_weather_overrides overrides,
                          gf_arena *arena, gf_errors *errors, gf_weather_file *result);

#endif
