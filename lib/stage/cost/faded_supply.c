/* The check that the supply still carries the load as it fades. */
#include "stage/cost/timeline.h"
#include "stage/dispatch/dispatch.h"

/* Less than this share of a year's load is rounding. */
static bool goes_short(const gf_energy_year *energy)
{
    const double negligible_share = 1e-7;

    return energy->unserved_kwh > negligible_share * energy->load_kwh;
}

static void raise_faded_supply(gf_step s, int first_year, int worst_year,
                               const gf_energy_year *worst)
{
    gf_raise(s, R_FADED_SUPPLY, worst->battery_left < 1 ? K_BATTERY : K_SOLAR,
             "As the plant fades, load goes unserved from year %d: %s in year %d.", first_year,
             gf_format_quantity(s, worst->unserved_kwh, U_KWH), worst_year);
    const char *solar =
        gf_format_quantity(s, gf_round_up(1 / worst->solar_left - 1, 2), U_FRACTION);
    const char *battery =
        gf_format_quantity(s, gf_round_up(1 / worst->battery_left - 1, 2), U_FRACTION);
    if (worst->solar_left < 1 && worst->battery_left < 1)
        gf_advise(s, "install %s more solar and %s more battery capacity", solar, battery);
    else if (worst->solar_left < 1)
        gf_advise(s, "install %s more solar", solar);
    else
        gf_advise(s, "install %s more battery capacity", battery);
    gf_advise(s, "add supply in year %d under buildout", first_year);
}

/* A phase that is short when new has an error of its own. */
void gf_step_faded_supply(gf_step s)
{
    if (!gf_limits_imports(gf_supply_of(s)) && !gf_known(s, F_BUILDOUT_LIMITS_IMPORTS))
        return;
    const gf_timeline *timeline = gf_timeline_of(s);
    const gf_energy_year *energy = timeline->energy;
    int first = 0;
    int worst = 0;

    for (int year = 1; year <= timeline->year_count; year++) {
        if (!goes_short(&energy[year]) ||
            goes_short(&gf_phase_in_year(timeline, year)->ledger->energy))
            continue;
        first = first ? first : year;
        worst = energy[year].unserved_kwh > energy[worst].unserved_kwh ? year : worst;
    }
    if (first)
        raise_faded_supply(s, first, worst, &energy[worst]);
}
