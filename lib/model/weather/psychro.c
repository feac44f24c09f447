#include "model/weather/psychro.h"

#include <math.h>

#include "core/base.h"
#include "model/cooling/heat.h"

/* The Magnus form with the WMO's coefficients: within 0.4% from 0 to 50 C. */
static const double magnus_pa = 611.2;
static const double magnus_slope = 17.62;
static const double magnus_c = 243.12;

/* The rest is ASHRAE Fundamentals (2017), chapter 1. Heats are in kJ/kg and kJ/(kg K). */
static const double water_over_air = 0.621945;
static const double latent_heat = 2501;
static const double air_heat = GF_AIR_KJ_PER_KG_K;
static const double vapour_heat = 1.86;
static const double water_heat = 4.186;

double gf_saturation_pa(double air_c)
{
    return magnus_pa * exp(magnus_slope * air_c / (magnus_c + air_c));
}

double gf_dewpoint_c(double vapour_pa)
{
    const double exponent = log(vapour_pa / magnus_pa);

    return magnus_c * exponent / (magnus_slope - exponent);
}

double gf_vapour_at_specific_humidity_pa(double specific_humidity, double pressure_pa)
{
    return specific_humidity * pressure_pa /
           (water_over_air + (1 - water_over_air) * specific_humidity);
}

double gf_humidity_ratio(double vapour_pa, double pressure_pa)
{
    return water_over_air * vapour_pa / (pressure_pa - vapour_pa);
}

static double evaporation_heat(double water_c)
{
    return latent_heat - (water_heat - vapour_heat) * water_c;
}

/* Equation 33, arranged as a balance: the heat that the air gives up in cooling to the wet bulb
 * evaporates the water that saturates it. Halley's method leaves under 0.001 K after a step of less
 * than half a kelvin, so most hours take one or two exponentials. */
double gf_wetbulb_c(double drybulb_c, double dewpoint_c, double pressure_pa)
{
    enum {
        MOST_STEPS = 20
    };

    if (dewpoint_c >= drybulb_c)
        return drybulb_c;
    const double vapour_pa = gf_saturation_pa(dewpoint_c);
    const double moisture = gf_humidity_ratio(vapour_pa, pressure_pa);
    const double moist_heat = air_heat + vapour_heat * moisture;
    double wetbulb_c = dewpoint_c;
    double saturation_pa = vapour_pa;

    for (int i = 0; i < MOST_STEPS; i++) {
        const double per_k = 1 / (magnus_c + wetbulb_c);
        const double per_dry_pa = 1 / (pressure_pa - saturation_pa);
        const double saturated = water_over_air * saturation_pa * per_dry_pa;
        const double growth = magnus_slope * magnus_c * per_k * per_k * pressure_pa * per_dry_pa;
        const double heat = evaporation_heat(wetbulb_c);
        const double excess = heat * (saturated - moisture) - moist_heat * (drybulb_c - wetbulb_c);
        const double slope = heat * saturated * growth + moist_heat -
                             (water_heat - vapour_heat) * (saturated - moisture);
        const double bend = heat * saturated * growth * (growth - 2 * per_k);
        const double step_k = excess * slope / (slope * slope - excess * bend / 2);

        wetbulb_c = gf_clamp(wetbulb_c - step_k, dewpoint_c, drybulb_c);
        if (fabs(step_k) < 0.5)
            break;
        saturation_pa = gf_min(gf_saturation_pa(wetbulb_c), 0.9 * pressure_pa);
    }
    return wetbulb_c;
}

double gf_vapour_at_wetbulb_pa(double drybulb_c, double wetbulb_c, double pressure_pa)
{
    const double saturated = gf_humidity_ratio(gf_saturation_pa(wetbulb_c), pressure_pa);
    const double heat = evaporation_heat(wetbulb_c);
    const double depression_k = drybulb_c - wetbulb_c;
    const double moisture =
        (heat * saturated - air_heat * depression_k) / (heat + vapour_heat * depression_k);

    return pressure_pa * moisture / (water_over_air + moisture);
}

/* Equation 3. */
double gf_standard_pressure_pa(double elevation_m)
{
    return 101325 * pow(1 - 2.25577e-5 * elevation_m, 5.2559);
}

double gf_air_density_kg_per_m3(double air_c, double pressure_pa)
{
    return pressure_pa / (287.05 * (air_c + GF_ZERO_C_IN_K));
}
