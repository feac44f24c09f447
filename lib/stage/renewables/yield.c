/* Yields that are stated instead of modelled. */
#include "stage/renewables/yield.h"

#include "model/renewables/yield.h"
#include "stage/series.h"

const double *gf_profile_yield(gf_step s, gf_key profile)
{
    const double *hours = gf_series_hours(s, profile, U_FRACTION);

    if (gf_exceeds(gf_hours_mean(hours), 1))
        gf_refuse(s, profile,
                  "the mean output is %s of the nameplate; give the output of one kW, in kW",
                  gf_format_quantity(s, gf_hours_mean(hours), U_FRACTION));
    return hours;
}

void gf_put_profile_yield(gf_step s, gf_figure figure, gf_key profile)
{
    gf_copy_hours(s, figure, gf_profile_yield(s, profile), "the profile");
}

void gf_fit_capacity_factor(gf_step s, gf_key key, double ceiling, double *hours)
{
    const double wanted = gf_number(s, key);
    const double most = gf_yield_most(hours, ceiling);

    if (wanted > most)
        gf_refuse(s, key,
                  "%s cannot be reached in this weather, where full output in every hour that has "
                  "any would make %s; state less, or give a profile",
                  gf_format_quantity(s, wanted, U_FRACTION),
                  gf_format_quantity(s, most, U_FRACTION));
    gf_yield_rescale(hours, wanted, ceiling);
}
