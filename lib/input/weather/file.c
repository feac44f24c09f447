#include "input/weather/file.h"

#include <math.h>

#include "core/names.h"
#include "input/weather/reader.h"

static gf_place place_of(const gf_weather_reader *reader, int line)
{
    return (gf_place){reader->path, reader->has_no_lines ? 0 : line, 0};
}

bool gf_weather_refuse(const gf_weather_reader *reader, int line, const char *format, ...)
{
    va_list args;

    va_start(args, format);
    gf_errors_vadd(reader->errors, GF_ERROR, place_of(reader, line), NULL, format, args);
    va_end(args);
    return false;
}

void gf_weather_remark(const gf_weather_reader *reader, gf_severity severity, int line,
                       const char *format, ...)
{
    va_list args;

    va_start(args, format);
    gf_errors_vadd(reader->errors, severity, place_of(reader, line), NULL, format, args);
    va_end(args);
}

void gf_weather_estimates(gf_weather_reader *reader, const char *what)
{
    reader->estimated = gf_list_add(reader->arena, reader->estimated, ", ", what);
}

double *gf_weather_new_samples(gf_weather_reader *reader)
{
    const size_t count = (size_t)(GF_HOURS + GF_HOURS_PER_DAY) * (size_t)reader->weather.per_hour;

    return gf_arena_alloc(reader->arena, count + 1, sizeof(double));
}

static bool settle(const gf_weather_reader *reader, double *value, double stated, double low,
                   double high, const char *what, const char *key)
{
    if (!isnan(stated))
        *value = stated;
    else if (!(*value >= low && *value <= high))
        return gf_weather_refuse(reader, 1,
                                 "the header gives no %s between %g and %g; correct it, or state "
                                 "location.%s",
                                 what, low, high, key);
    return true;
}

/* A download in UTC may give no other zone, or give 0 as the site's. */
static void settle_site_zone(gf_weather_reader *reader, double stated_h)
{
    gf_position *position = &reader->weather.position;

    if (!isnan(stated_h)) {
        position->utc_offset_h = stated_h;
    } else if (!gf_zone_fits(position->utc_offset_h, position->longitude_deg)) {
        position->utc_offset_h = gf_nearest_zone_h(position->longitude_deg);
        gf_weather_remark(reader, GF_NOTE, 0,
                          "the file gives no time zone that fits longitude %g, so the site is "
                          "taken to keep UTC%+g; state location.utc_offset if it does not",
                          position->longitude_deg, position->utc_offset_h);
    }
}

static bool settle_position(gf_weather_reader *reader, gf_weather_overrides stated)
{
    gf_position *position = &reader->weather.position;

    *position = reader->layout.position;
    if (position->longitude_deg > 180 && position->longitude_deg <= 360)
        position->longitude_deg -= 360;
    if (reader->layout.may_lack_elevation && isnan(position->elevation_m) &&
        isnan(stated.position.elevation_m)) {
        position->elevation_m = 0;
        gf_weather_estimates(reader, "the elevation");
        gf_weather_remark(reader, GF_NOTE, 0,
                          "the file gives no elevation, so the site is taken to be at sea level; "
                          "state location.elevation if it is not");
    }
    if (!settle(reader, &position->latitude_deg, stated.position.latitude_deg, -90, 90, "latitude",
                "latitude") ||
        !settle(reader, &position->longitude_deg, stated.position.longitude_deg, -180, 180,
                "longitude", "longitude") ||
        !settle(reader, &position->elevation_m, stated.position.elevation_m, -500, 6000,
                "elevation", "elevation") ||
        !settle(reader, &reader->layout.stamps_utc_offset_h, stated.stamps_utc_offset_h, -12, 14,
                "time zone", "weather_utc_offset"))
        return false;
    settle_site_zone(reader, stated.position.utc_offset_h);
    gf_sun_path_fill(&reader->sun, *position);
    return true;
}

gf_status gf_weather_read(FILE *file, const char *path, gf_weather_overrides overrides,
                          gf_arena *arena, gf_errors *errors, gf_weather_file *result)
{
    gf_weather_reader *reader = gf_arena_alloc(arena, 1, sizeof *reader);

    if (!reader)
        return GF_NO_MEMORY;
    reader->path = path;
    reader->arena = arena;
    reader->errors = errors;
    reader->lines.stream.file = file;
    *result = (gf_weather_file){0};
    reader->estimated = "";
    const bool has_rows = gf_weather_header(reader) && settle_position(reader, overrides) &&
                          gf_weather_choose_year(reader, overrides.year) && gf_weather_rows(reader);
    const bool kept_all = !reader->kept.failed;

    if (reader->kept_file)
        (void)fclose(reader->kept_file);
    gf_text_free(&reader->kept);
    if (!has_rows || !gf_weather_check_values(reader) || !gf_weather_to_calendar(reader) ||
        !gf_weather_fill_gaps(reader) ||
        !gf_weather_complete_air(reader, !isnan(overrides.position.elevation_m)) ||
        !gf_weather_complete_light(reader, &result->light_late_h))
        return arena->failed || !kept_all ? GF_NO_MEMORY : GF_BAD_INPUT;
    result->weather = reader->weather;
    result->weather.wind_height_m = reader->layout.wind_height_m;
    result->names_wind_height = reader->layout.names_wind_height;
    result->estimated = reader->estimated;
    result->format = reader->layout.name;
    result->stamps_utc_offset_h = reader->layout.stamps_utc_offset_h;
    return GF_OK;
}
