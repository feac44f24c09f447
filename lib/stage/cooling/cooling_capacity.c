/* The heat to reject, and the chillers or coolers that reject it. */
#include "model/cooling/heat.h"
#include "model/cooling/plant_sizes.h"
#include "model/cooling/split_units.h"
#include "model/electrical/redundancy.h"
#include "stage/cooling/facility.h"
#include "stage/power/losses.h"
#include "stage/power/plant.h"
#include "stage/room/room.h"

void gf_step_plant_capacity(gf_step s)
{
    const gf_facility_year *year = gf_facility_year_of(s);
    const double it_kw = gf_get(s, F_IT_PEAK_KW);

    if (year) {
        gf_put(s, F_COOLING_PLANT_KW, year->design.rejected_kw,
               "{it.peak_kw}, with the heat of any UPS, the wiring, fans and pumps");
        gf_put(s, F_COOLING_PUMPS_KW, year->design.kw[GF_USE_PUMPS], NULL);
    } else {
        gf_put(s, F_COOLING_PLANT_KW,
               gf_min(it_kw + gf_indoor_loss_kw(gf_get_power_path(s), it_kw),
                      gf_get(s, F_POWER_SITE_PEAK_KW)),
               "{it.peak_kw}, with the heat of the UPS and PDUs, up to {power.site_peak_kw}");
    }
    gf_put(s, F_COOLING_PLANT_TONS, gf_get(s, F_COOLING_PLANT_KW) / GF_KW_PER_TON,
           "{cooling.plant_kw} ÷ 3.516853");
}

static const struct {
    gf_figure duty, units, unit_kw;
} figures[GF_COOLING_EQUIPMENT_COUNT] = {
    [GF_AIR_COOLED_CHILLERS] = {F_COOLING_AIR_CHILLERS_KW, F_COOLING_AIR_CHILLER_UNITS,
                                F_COOLING_AIR_CHILLER_UNIT_KW},
    [GF_WATER_COOLED_CHILLERS] = {F_COOLING_WATER_CHILLERS_KW, F_COOLING_WATER_CHILLER_UNITS,
                                  F_COOLING_WATER_CHILLER_UNIT_KW},
    [GF_TOWERS] = {F_COOLING_TOWERS_KW, F_COOLING_TOWER_UNITS, F_COOLING_TOWER_UNIT_KW},
    [GF_DRY_COOLERS] = {F_COOLING_DRY_COOLERS_KW, F_COOLING_DRY_COOLER_UNITS,
                        F_COOLING_DRY_COOLER_UNIT_KW},
    [GF_ADIABATIC_COOLERS] = {F_COOLING_ADIABATIC_COOLERS_KW, F_COOLING_ADIABATIC_COOLER_UNITS,
                              F_COOLING_ADIABATIC_COOLER_UNIT_KW},
    [GF_OUTSIDE_AIR_HANDLERS] = {F_COOLING_OUTSIDE_AIR_KW, F_COOLING_OUTSIDE_AIR_UNITS,
                                 F_COOLING_OUTSIDE_AIR_UNIT_KW},
    [GF_AIR_HANDLERS] = {F_COOLING_AIR_HANDLERS_KW, F_COOLING_AIR_HANDLER_UNITS,
                         F_COOLING_AIR_HANDLER_UNIT_KW},
};

void gf_step_plant_duties(gf_step s)
{
    double duty_kw[GF_COOLING_EQUIPMENT_COUNT] = {0};

    if (gf_has(s, K_COOLING_PUE))
        return;
    const gf_facility *facility = gf_facility_of(s);

    gf_add_plant_duties(&facility->plant, facility->design_day, duty_kw);
    for (gf_cooling_equipment kind = 0; kind < GF_COOLING_EQUIPMENT_COUNT; kind++)
        if (duty_kw[kind] > 0)
            gf_put(s, figures[kind].duty, duty_kw[kind], NULL);
}

void gf_step_plant_units(gf_step s)
{
    if (gf_in_colocation(s))
        return;
    const double heat_kw = gf_get(s, F_COOLING_PLANT_KW);
    const gf_redundancy redundancy = (gf_redundancy)gf_choice(s, K_COOLING_REDUNDANCY);
    const gf_bank bank = gf_has_split_units(s) ? gf_split_unit_bank(heat_kw, redundancy)
                                               : gf_cooler_bank(heat_kw, redundancy);

    gf_put(s, F_COOLING_UNIT_KW, bank.unit, NULL);
    gf_put(s, F_COOLING_UNITS, bank.installed,
           "enough of {cooling.unit_kw} for {cooling.plant_kw}, at {cooling.redundancy}");
    if (!gf_take(s, F_COOLING_INSTALLED_KW, K_COOLING_CAPACITY))
        gf_put(s, F_COOLING_INSTALLED_KW, bank.installed * bank.unit,
               "{cooling.units} × {cooling.unit_kw}");
}

void gf_step_units_by_kind(gf_step s)
{
    if (gf_in_colocation(s) || gf_has_split_units(s))
        return;
    for (gf_cooling_equipment kind = 0; kind < GF_COOLING_EQUIPMENT_COUNT; kind++) {
        if (!gf_known(s, figures[kind].duty))
            continue;
        const gf_bank bank = gf_cooling_bank(kind, gf_get(s, figures[kind].duty),
                                             (gf_redundancy)gf_choice(s, K_COOLING_REDUNDANCY));

        gf_put(s, figures[kind].units, bank.installed, NULL);
        gf_put(s, figures[kind].unit_kw, bank.unit, NULL);
    }
}
