#include "model/renewables/pv.h"

#include "model/renewables/turbine.h"

#include "model/numeric/angle.h"

/* Kasten and Young (1989). */
static double air_mass(double cos_zenith, double zenith)
{
    return 1 / (cos_zenith + 0.50572 * pow(96.07995 - gf_degrees(zenith), -1.6364));
}

/* Perez et al. (1990), with the all-sites composite coefficients: an even sky, a bright disc round
 * the sun and a bright band at the horizon. */
static double sky_on_plane_w_m2(gf_light sky, gf_sun sun, double cos_tilt, double cos_incidence)
{
    static const struct {
        double clearness_below, disc[3], band[3];
    } skies[] = {
        {1.065, {-0.008, 0.588, -0.062}, {-0.060, 0.072, -0.022}},
        {1.23, {0.130, 0.683, -0.151}, {-0.019, 0.066, -0.029}},
        {1.5, {0.330, 0.487, -0.221}, {0.055, -0.064, -0.026}},
        {1.95, {0.568, 0.187, -0.295}, {0.109, -0.152, -0.014}},
        {2.8, {0.873, -0.392, -0.362}, {0.226, -0.462, 0.001}},
        {4.5, {1.132, -1.237, -0.412}, {0.288, -0.823, 0.056}},
        {6.2, {1.060, -1.600, -0.359}, {0.264, -1.127, 0.131}},
        {INFINITY, {0.678, -0.327, -0.250}, {0.156, -1.377, 0.251}},
    };
    const double cos_85_deg = 0.0871557;
    const double sky_seen = (1 + cos_tilt) / 2;
    size_t kind = 0;

    if (sun.up <= 0 || sky.diffuse <= 0)
        return sky.diffuse * sky_seen;
    const double zenith = acos(gf_min(sun.up, 1));
    const double clearness = 1 + sky.beam / (sky.diffuse * (1 + 1.041 * zenith * zenith * zenith));
    const double brightness = sky.diffuse * air_mass(sun.up, zenith) / sun.normal_w_m2;
    while (kind + 1 < GF_COUNT(skies) && clearness >= skies[kind].clearness_below)
        kind++;
    const double *f1 = skies[kind].disc;
    const double *f2 = skies[kind].band;
    const double disc = gf_max(f1[0] + f1[1] * brightness + f1[2] * zenith, 0);
    const double band = f2[0] + f2[1] * brightness + f2[2] * zenith;
    const double sin_tilt = sqrt(gf_max(1 - cos_tilt * cos_tilt, 0));

    return sky.diffuse *
           gf_max((1 - disc) * sky_seen + disc * cos_incidence / gf_max(sun.up, cos_85_deg) +
                      band * sin_tilt,
                  0);
}

gf_plane_light gf_light_on_plane(gf_light sky, gf_sun sun, double cos_tilt, double cos_incidence,
                                 double albedo)
{
    return (gf_plane_light){
        /* An hour that holds sunrise has some beam, though the sun is down at its middle. */
        .beam_kw_m2 = sun.up > -0.13 ? sky.beam * cos_incidence / 1000 : 0,
        .scattered_kw_m2 = (sky_on_plane_w_m2(sky, sun, cos_tilt, cos_incidence) +
                            sky.global * albedo * (1 - cos_tilt) / 2) /
                           1000,
    };
}

/* Fresnel reflection and absorption in 2 mm of glass with an index of 1.526 and an extinction of
 * 4 /m, over what passes at normal incidence. */
double gf_glass_factor(double cos_incidence)
{
    const double index = 1.526;
    const double depth = 4 * 0.002;
    const double cos_inside = sqrt(1 - (1 - cos_incidence * cos_incidence) / (index * index));
    const double s = (cos_incidence - index * cos_inside) / (cos_incidence + index * cos_inside);
    const double p = (cos_inside - index * cos_incidence) / (cos_inside + index * cos_incidence);
    const double normal = (1 - index) / (1 + index);

    return (1 - (s * s + p * p) / 2) / (1 - normal * normal) * exp(depth - depth / cos_inside);
}

/* King et al. (2004), for glass and polymer modules on an open rack. */
double gf_cell_temperature_c(double air_c, double plane_kw_m2, double wind_m_s)
{
    return air_c + plane_kw_m2 * (1000 * exp(-3.56 - 0.075 * wind_m_s) + 3);
}

double gf_module_temperature_factor(double power_per_k, double cell_c)
{
    return gf_max(1 + power_per_k * (cell_c - 25), 0);
}

/* Dobos (2014), the PVWatts inverter, before clipping. Its curve is a fit up to full load, so the
 * efficiency there is kept beyond it. */
double gf_inverter_output(double dc, double dc_ac_ratio, double efficiency)
{
    const double load = gf_min(dc * dc_ac_ratio * efficiency, 1);

    if (load <= 0)
        return 0;
    return dc * efficiency / 0.9637 * gf_max(0.9858 - 0.0162 * load - 0.0059 / load, 0);
}

/* The cell's model is fitted to the wind at 10 m, so one from aloft is brought down to there. */
static double cooling_wind_m_s(const gf_weather *weather, int sample)
{
    const double still_air_m_s = 1;
    const double fitted_m = 10;
    const double open_ground_shear = 0.14;
    const double *wind_m_s = weather->samples[GF_WIND_M_S];

    if (!wind_m_s)
        return still_air_m_s;
    return weather->wind_height_m > fitted_m
               ? wind_m_s[sample] *
                     gf_shear_factor(fitted_m, weather->wind_height_m, open_ground_shear)
               : wind_m_s[sample];
}

static double convert(const gf_pv_array *array, const gf_weather *weather, int sample, gf_sun sun,
                      gf_pv_chain *sums)
{
    const gf_light sky = {weather->samples[GF_GLOBAL_W_M2][sample],
                          weather->samples[GF_BEAM_W_M2][sample],
                          weather->samples[GF_DIFFUSE_W_M2][sample]};
    const gf_vector facing = gf_mount_facing(&array->mount, sun);
    const double cos_incidence = gf_clamp(gf_toward_sun(facing, sun), 0, 1);
    const gf_plane_light plane =
        gf_light_on_plane(sky, sun, facing.up, cos_incidence, array->albedo);
    const double beam = plane.beam_kw_m2;
    const double scattered = plane.scattered_kw_m2;
    const double through_glass = scattered + (beam > 0 ? beam * gf_glass_factor(cos_incidence) : 0);
    const double temperature_c =
        gf_cell_temperature_c(weather->samples[GF_DRYBULB_C][sample], beam + scattered,
                              cooling_wind_m_s(weather, sample));
    const double at_temperature =
        through_glass * gf_module_temperature_factor(array->power_per_k, temperature_c);
    const double dc = at_temperature * (1 - array->losses);
    const double unclipped = gf_inverter_output(dc, array->dc_ac_ratio, array->inverter_efficiency);
    const double ac = gf_min(unclipped, 1 / array->dc_ac_ratio);
    const double weight_h = 1.0 / weather->per_hour;

    sums->plane += weight_h * (beam + scattered);
    sums->behind_rows += weight_h * beam * gf_mount_shaded_share(&array->mount, sun);
    sums->through_glass += weight_h * through_glass;
    sums->at_temperature += weight_h * at_temperature;
    sums->dc += weight_h * dc;
    sums->unclipped += weight_h * unclipped;
    sums->ac += weight_h * ac;
    return weight_h * ac;
}

gf_pv_chain gf_pv_year(const gf_pv_array *array, const gf_weather *weather, const gf_sun_path *path,
                       double *hours)
{
    gf_pv_chain sums = {0};

    for (int hour = 0, sample = 0; hour < GF_HOURS; hour++) {
        double output = 0;

        for (int i = 0; i < weather->per_hour; i++, sample++)
            if (gf_sample_is_lit(weather, sample))
                output += convert(
                    array, weather, sample,
                    gf_sun_refracted(gf_sun_at(path, gf_sample_time_h(weather, sample))), &sums);
        if (hours)
            hours[hour] = output;
    }
    sums.behind_rows += gf_mount_hidden_sky(&array->mount) *
                        gf_weather_mean(weather, GF_DIFFUSE_W_M2) * GF_HOURS / 1000;
    return sums;
}
