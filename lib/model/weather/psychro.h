/* Moist air. Saturation is over liquid water at every temperature, as weather stations report it
 * and as a cooling tower sees it, so a wet bulb below 0 C is not an ice bulb.
 * Source: ASHRAE Fundamentals (2017), chapter 1, with the WMO's Magnus formula for saturation. */
#ifndef GF_MODEL_WEATHER_PSYCHRO_H
#define GF_MODEL_WEATHER_PSYCHRO_H

/* The vapour pressure of saturated air, and its inverse. */
double gf_saturation_pa(double air_c);
double gf_dewpoint_c(double vapour_pa);

/* Kilograms of water in a kilogram of dry air. */
double gf_humidity_ratio(double vapour_pa, double pressure_pa);

/* The vapour pressure of air with so many kilograms of water in a kilogram of moist air. */
double gf_vapour_at_specific_humidity_pa(double specific_humidity, double pressure_pa);

/* The thermodynamic wet bulb. A dew point above the dry bulb counts as saturation. */
double gf_wetbulb_c(double drybulb_c, double dewpoint_c, double pressure_pa);

/* Its inverse. Not positive where even dry air has a higher wet bulb. */
double gf_vapour_at_wetbulb_pa(double drybulb_c, double wetbulb_c, double pressure_pa);

/* In the standard atmosphere. */
double gf_standard_pressure_pa(double elevation_m);

/* Of dry air. */
double gf_air_density_kg_per_m3(double air_c, double pressure_pa);

#endif
