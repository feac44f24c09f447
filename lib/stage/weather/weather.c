/* The year's air, and the day that plant is sized for. */
#include "stage/weather/weather.h"

#include "model/weather/psychro.h"

static void put_hourly(gf_step s, gf_figure figure, const gf_weather *weather, gf_element element)
{
    gf_weather_hourly(weather, element, gf_put_hours(s, figure, NULL));
}

static void synthesise(gf_step s, gf_weather *weather)
{
    gf_put_word(s, F_WEATHER_KIND, "synthetic", NULL);
    if (!gf_take(s, F_WEATHER_SOURCE, K_LOCATION_CLIMATE))
        gf_put_word(s, F_WEATHER_SOURCE, "your monthly means", NULL);
    gf_synthesise_air(s, 0, weather);
}

void gf_step_typical_weather(gf_step s)
{
    gf_weather *weather = gf_alloc(s, 1, sizeof *weather);

    if (gf_has(s, K_LOCATION_WEATHER))
        gf_read_weather_file(s, weather);
    else
        synthesise(s, weather);
    gf_put_object(s, F_TYPICAL_WEATHER, weather, NULL);
    put_hourly(s, F_TYPICAL_DRYBULB_HOURS, weather, GF_DRYBULB_C);
    gf_put(s, F_WEATHER_LATITUDE_DEG, weather->position.latitude_deg, NULL);
    gf_put(s, F_WEATHER_LONGITUDE_DEG, weather->position.longitude_deg, NULL);
    gf_put(s, F_WEATHER_ELEVATION_M, weather->position.elevation_m, NULL);
    gf_put(s, F_WEATHER_UTC_OFFSET_H, weather->position.utc_offset_h, NULL);
}

static void put_wetbulb(gf_step s, gf_figure figure, const gf_weather *weather,
                        const double *drybulb_c)
{
    double *dewpoint_c = gf_alloc(s, GF_HOURS, sizeof *dewpoint_c);
    double *pressure_pa = gf_alloc(s, GF_HOURS, sizeof *pressure_pa);
    double *wetbulb_c = gf_put_hours(s, figure, NULL);

    gf_weather_hourly(weather, GF_DEWPOINT_C, dewpoint_c);
    gf_weather_hourly(weather, GF_PRESSURE_PA, pressure_pa);
    for (int hour = 0; hour < GF_HOURS; hour++)
        wetbulb_c[hour] = gf_wetbulb_c(drybulb_c[hour], dewpoint_c[hour], pressure_pa[hour]);
}

void gf_step_typical_wetbulb(gf_step s)
{
    put_wetbulb(s, F_TYPICAL_WETBULB_HOURS, gf_get_weather(s, F_TYPICAL_WEATHER),
                gf_get_hours(s, F_TYPICAL_DRYBULB_HOURS));
}

void gf_step_design_day(gf_step s)
{
    if (!gf_take(s, F_WEATHER_DESIGN_DRYBULB_C, K_LOCATION_DESIGN_DRYBULB))
        gf_put(s, F_WEATHER_DESIGN_DRYBULB_C,
               gf_design_value(gf_get_hours(s, F_TYPICAL_DRYBULB_HOURS)),
               "the temperature exceeded in 0.4% of hours");
    const double drybulb_c = gf_get(s, F_WEATHER_DESIGN_DRYBULB_C);
    if (!gf_take(s, F_WEATHER_DESIGN_WETBULB_C, K_LOCATION_DESIGN_WETBULB))
        gf_put(s, F_WEATHER_DESIGN_WETBULB_C,
               gf_min(gf_design_value(gf_get_hours(s, F_TYPICAL_WETBULB_HOURS)), drybulb_c),
               "the wet bulb exceeded in 0.4% of hours, and at most the design dry bulb");
    else if (gf_exceeds(gf_get(s, F_WEATHER_DESIGN_WETBULB_C), drybulb_c))
        gf_refuse(s, K_LOCATION_DESIGN_WETBULB,
                  "a wet bulb cannot be above the design dry bulb, which is %s; lower it, or state "
                  "a higher location.design_drybulb",
                  gf_format_quantity(s, drybulb_c, U_C));
}

void gf_step_weather(gf_step s)
{
    gf_weather *weather = gf_alloc(s, 1, sizeof *weather);

    *weather = *gf_get_weather(s, F_TYPICAL_WEATHER);
    if (gf_synthetic_year(s) != 0 && !gf_has(s, K_LOCATION_WEATHER))
        gf_synthesise_air(s, gf_synthetic_year(s), weather);
    gf_vary_air(s, weather);
    gf_put_object(s, F_WEATHER, weather, NULL);
    put_hourly(s, F_DRYBULB_HOURS, weather, GF_DRYBULB_C);
    put_hourly(s, F_DEWPOINT_HOURS, weather, GF_DEWPOINT_C);
    put_hourly(s, F_PRESSURE_HOURS, weather, GF_PRESSURE_PA);
    gf_put(s, F_WEATHER_MEAN_DRYBULB_C, gf_hours_mean(gf_get_hours(s, F_DRYBULB_HOURS)), NULL);
}

void gf_step_wetbulb(gf_step s)
{
    if (gf_synthetic_year(s) != 0) {
        put_wetbulb(s, F_WETBULB_HOURS, gf_get_weather(s, F_WEATHER),
                    gf_get_hours(s, F_DRYBULB_HOURS));
        return;
    }
    const double *typical_c = gf_get_hours(s, F_TYPICAL_WETBULB_HOURS);

    gf_copy_hours(s, F_WETBULB_HOURS, typical_c, NULL);
}
