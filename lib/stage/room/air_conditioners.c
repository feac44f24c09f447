/* Split air conditioners in the sizes that are sold, and installed cooling against the heat. */
#include "model/cooling/split_units.h"
#include "model/cooling/water_loop.h"
#include "stage/room/room.h"

static bool is_split(gf_step group)
{
    return gf_choice(group, K_COOLING_HEAT_REJECTION) == GF_REJECT_BY_SPLIT_UNITS;
}

/* A stated PUE stands for a hall's whole plant, but a room's units are still to be bought. */
bool gf_has_split_units(gf_step s)
{
    if (gf_has(s, K_COOLING_PUE) && !gf_in_room(s))
        return false;
    const bool first = is_split(gf_in_group(s, 0));

    for (int i = 1; i < gf_group_count(s); i++)
        if (is_split(gf_in_group(s, i)) != first)
            gf_refuse(gf_in_group(s, first ? i : 0), K_COOLING_HEAT_REJECTION,
                      "split air conditioners cool all the groups or none; state "
                      "cooling.heat_rejection once, for the site");
    return first;
}

static void put_btu(gf_step s, gf_figure figure, gf_figure kw)
{
    gf_put(s, figure, gf_get(s, kw) / GF_KW_PER_BTU_PER_H,
           gf_format_text(s, "{%s} ÷ 0.0002930711", gf_figure_name(kw)));
}

void gf_step_cooling_in_btu(gf_step s)
{
    if (!gf_known(s, F_COOLING_UNITS) || (!gf_in_room(s) && !gf_has_split_units(s)))
        return;
    put_btu(s, F_COOLING_HEAT_BTU, F_COOLING_PLANT_KW);
    put_btu(s, F_COOLING_INSTALLED_BTU, F_COOLING_INSTALLED_KW);
    if (gf_has_split_units(s))
        put_btu(s, F_COOLING_UNIT_BTU, F_COOLING_UNIT_KW);
}

static const char *format_cooling(gf_step s, double kw)
{
    return gf_known(s, F_COOLING_HEAT_BTU)
               ? gf_format_quantity(s, kw / GF_KW_PER_BTU_PER_H, U_BTU_PER_H)
               : gf_format_quantity(s, kw, U_KW);
}

/* A stated capacity is taken to have the spares' share that the sized units have. */
void gf_step_installed_cooling(gf_step s)
{
    if (!gf_known(s, F_COOLING_UNITS))
        return;
    const double units = gf_get(s, F_COOLING_UNITS);
    const double duty = gf_duty_units(units, (gf_redundancy)gf_choice(s, K_COOLING_REDUNDANCY));
    const double firm_kw = gf_number(s, K_COOLING_CAPACITY) * duty / units;
    const double heat_kw = gf_get(s, F_COOLING_PLANT_KW);
    const double enough_kw = units * gf_get(s, F_COOLING_UNIT_KW);

    gf_put(s, F_COOLING_LOADING, heat_kw / gf_number(s, K_COOLING_CAPACITY),
           "{cooling.plant_kw} ÷ {cooling.capacity}");
    if (!gf_exceeds(heat_kw, firm_kw))
        return;
    gf_raise(s, R_COOLING_CAPACITY, K_COOLING_CAPACITY,
             "The cooling removes %s%s, and the equipment gives off %s.",
             format_cooling(s, firm_kw),
             duty < units ? gf_format_text(s, " with the spares of %s out",
                                           gf_string(s, K_COOLING_REDUNDANCY))
                          : "",
             format_cooling(s, heat_kw));
    gf_advise_number(s, K_COOLING_CAPACITY, enough_kw, "install %s in all",
                     format_cooling(s, enough_kw));
    if (duty == units)
        gf_advise_share_of_fleet(s, firm_kw / heat_kw);
}
