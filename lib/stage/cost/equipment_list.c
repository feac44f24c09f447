/* The equipment that the plan has sized, as quantities to be priced. */
#include "model/compute/halls.h"
#include "model/cooling/plant_sizes.h"
#include "stage/cooling/cooling.h"
#include "stage/cooling/facility.h"
#include "stage/cost/equipment.h"
#include "stage/room/room.h"

/* Assumed: for the racks of a load that is only stated, and for support racks. */
static const double usual_rack_kw = 30;
static const double usual_pdus_per_rack = 2;

void gf_add_plant_item(gf_step s, gf_plant_items *plant, gf_equipment equipment, double pieces,
                       double quantity)
{
    if (quantity <= 0)
        return;
    plant->items = gf_grow(s, plant->items, plant->count, sizeof *plant->items);
    plant->items[plant->count++] = (gf_plant_item){equipment, s.group, pieces, quantity};
}

static void add_figures(gf_step s, gf_plant_items *plant, gf_equipment equipment, gf_figure pieces,
                        gf_figure quantity)
{
    if (gf_known(s, quantity))
        gf_add_plant_item(s, plant, equipment, gf_get(s, pieces), gf_get(s, quantity));
}

static void add_bank(gf_step s, gf_plant_items *plant, gf_equipment equipment, gf_bank bank)
{
    gf_add_plant_item(s, plant, equipment, bank.installed, bank.installed * bank.unit);
}

/* Those whose PDUs the plan does not size. */
static double support_racks(gf_step s)
{
    if (!gf_has(s, K_COMPUTE))
        return gf_ceil(gf_get(s, F_IT_PEAK_KW) / usual_rack_kw);
    return gf_get_or(s, F_RACKS_NETWORK, 0) + gf_get_or(s, F_RACKS_STORAGE, 0);
}

void gf_list_building(gf_step s, gf_plant_items *plant)
{
    const double it_kw = gf_get(s, F_IT_PEAK_KW);
    double racks = support_racks(s);
    double liquid_kw = 0;

    for (int i = 0; i < gf_group_count(s); i++) {
        const gf_step group = gf_in_group(s, i);

        if (gf_has(s, K_COMPUTE) && !gf_flag(group, K_COMPUTE_WHOLE_RACK))
            racks += gf_get(group, F_RACKS_COMPUTE);
        if (!gf_gpu_is_in_air(gf_cooling_type_of(group)))
            liquid_kw += gf_get_or(group, F_COOLING_LIQUID_KW, 0);
    }
    gf_add_plant_item(s, plant, GF_EQUIPMENT_RACKS, racks, racks);
    if (gf_in_room(s))
        return;
    gf_add_plant_item(s, plant, GF_EQUIPMENT_SHELL, 1, gf_shell_area_m2(it_kw, liquid_kw));
    gf_add_plant_item(s, plant, GF_EQUIPMENT_FIRE_AND_CONTROLS, 1, it_kw);
}

void gf_list_power_plant(gf_step s, gf_plant_items *plant)
{
    const double pdus = gf_get_or(s, F_RACKS_PDUS, 0) + usual_pdus_per_rack * support_racks(s);

    add_figures(s, plant, GF_EQUIPMENT_SUBSTATION, F_POWER_SUBSTATION_TRANSFORMERS,
                F_POWER_SUBSTATION_KVA);
    add_figures(s, plant, GF_EQUIPMENT_SWITCHGEAR, F_POWER_SWITCHGEAR_UNITS,
                F_POWER_SWITCHGEAR_UNITS);
    add_figures(s, plant, GF_EQUIPMENT_TRANSFORMERS, F_POWER_TRANSFORMERS,
                F_POWER_TRANSFORMER_INSTALLED_KVA);
    add_figures(s, plant, GF_EQUIPMENT_SWITCHBOARDS, F_POWER_TRANSFORMERS,
                F_POWER_TRANSFORMER_INSTALLED_KVA);
    add_figures(s, plant, GF_EQUIPMENT_UPS, F_UPS_MODULES, F_UPS_INSTALLED_KW);
    gf_add_plant_item(s, plant, GF_EQUIPMENT_UPS_BATTERIES, 1, gf_get_or(s, F_UPS_BATTERY_KWH, 0));
    if (gf_in_room(s)) {
        add_figures(s, plant, GF_EQUIPMENT_CIRCUITS, F_POWER_CIRCUITS, F_POWER_CIRCUITS);
        return;
    }
    for (int i = 0; i < gf_group_count(s); i++)
        add_figures(gf_in_group(s, i), plant, GF_EQUIPMENT_BUSWAY, F_POWER_BUSWAYS,
                    F_POWER_BUSWAY_KVA);
    gf_add_plant_item(s, plant, GF_EQUIPMENT_PDUS, pdus, pdus);
    gf_add_plant_item(s, plant, GF_EQUIPMENT_CABLING, 1, gf_get(s, F_IT_PEAK_KW));
}

static gf_redundancy cooling_redundancy(gf_step s)
{
    return (gf_redundancy)gf_choice(s, K_COOLING_REDUNDANCY);
}

static void list_liquid_side(gf_step s, gf_plant_items *plant)
{
    const gf_cooling_type type = gf_cooling_type_of(s);
    const double kw = gf_get_or(s, F_COOLING_LIQUID_KW, 0);

    if (kw <= 0)
        return;
    if (type == GF_COOLING_REAR_DOOR)
        gf_add_plant_item(s, plant, GF_EQUIPMENT_REAR_DOORS,
                          gf_get_or(s, F_RACKS_COMPUTE, gf_ceil(kw / usual_rack_kw)), kw);
    if (type == GF_COOLING_IMMERSION)
        gf_add_plant_item(s, plant, GF_EQUIPMENT_IMMERSION_TANKS, 1, kw);
    if (type == GF_COOLING_TWO_PHASE)
        gf_add_plant_item(s, plant, GF_EQUIPMENT_TWO_PHASE_TANKS, 1, kw);
    if (!gf_cooling_has_cdus(type))
        return;
    add_bank(
        s, plant, GF_EQUIPMENT_CDUS,
        gf_bank_of(gf_get_or(s, F_COOLING_CDU_KW, gf_usual_cdu_kw(kw)), kw, cooling_redundancy(s)));
    gf_add_plant_item(s, plant, GF_EQUIPMENT_COOLANT_LOOP, 1, kw);
}

/* The heat that the cooling plant takes from the groups whose cooling has no stated price. */
typedef struct duties {
    double kw[GF_COOLING_EQUIPMENT_COUNT];
    double economiser_kw; /* of air-cooled chillers */
    double piped_kw;      /* the IT load whose heat leaves in water */
} duties;

static bool has_stated_cooling_price(gf_step s)
{
    return gf_has(s, gf_cooling_price_key(gf_cooling_type_of(s)));
}

static duties modelled_duties(gf_step s)
{
    const gf_facility *facility = gf_facility_of(s);
    const double it_kw = gf_get(s, F_IT_PEAK_KW);
    gf_cooling_plant plant = facility->plant;
    duties all = {{0}};

    plant.loops = gf_alloc(s, 2 * (size_t)gf_group_count(s), sizeof *plant.loops);
    plant.count = 0;
    for (int i = 0; i < gf_group_count(s); i++)
        if (!has_stated_cooling_price(gf_in_group(s, i)))
            gf_add_group_loops(gf_in_group(s, i), &plant);
    gf_size_plant(&plant, it_kw);
    gf_add_plant_duties(&plant, facility->design_day, all.kw);
    for (const gf_served_loop *at = plant.loops; at < plant.loops + plant.count; at++) {
        if (at->loop.rejection == GF_REJECT_BY_CHILLER && at->loop.has_economiser)
            all.economiser_kw += at->design_kw;
        if (at->loop.rejection != GF_REJECT_BY_OUTSIDE_AIR)
            all.piped_kw += at->peak_share * it_kw;
    }
    return all;
}

/* A stated PUE is priced as the default plant: air-cooled chillers with an economiser. */
static duties usual_duties(gf_step s)
{
    const double it_kw = gf_get(s, F_IT_PEAK_KW);
    const double with_losses = it_kw > 0 ? gf_get(s, F_COOLING_PLANT_KW) / it_kw : 0;
    duties all = {{0}};

    for (int i = 0; i < gf_group_count(s); i++) {
        const gf_step group = gf_in_group(s, i);

        if (has_stated_cooling_price(group))
            continue;
        all.piped_kw += it_kw * gf_get(group, F_IT_PEAK_SHARE);
        all.kw[GF_AIR_HANDLERS] += with_losses * gf_get(group, F_COOLING_AIR_KW);
    }
    all.economiser_kw = all.kw[GF_AIR_COOLED_CHILLERS] = with_losses * all.piped_kw;
    return all;
}

static void list_split_units(gf_step s, gf_plant_items *plant)
{
    double share = 0;

    for (int i = 0; i < gf_group_count(s); i++)
        if (!has_stated_cooling_price(gf_in_group(s, i)))
            share += gf_get(gf_in_group(s, i), F_IT_PEAK_SHARE);
    gf_add_plant_item(s, plant, GF_EQUIPMENT_AIR_CONDITIONERS, gf_get(s, F_COOLING_UNITS),
                      share * gf_get(s, F_COOLING_INSTALLED_KW));
}

void gf_list_cooling_plant(gf_step s, gf_plant_items *plant)
{
    static const gf_equipment lines[GF_COOLING_EQUIPMENT_COUNT] = {
        [GF_AIR_COOLED_CHILLERS] = GF_EQUIPMENT_CHILLERS,
        [GF_WATER_COOLED_CHILLERS] = GF_EQUIPMENT_WATER_CHILLERS,
        [GF_TOWERS] = GF_EQUIPMENT_TOWERS,
        [GF_DRY_COOLERS] = GF_EQUIPMENT_DRY_COOLERS,
        [GF_ADIABATIC_COOLERS] = GF_EQUIPMENT_ADIABATIC_COOLERS,
        [GF_OUTSIDE_AIR_HANDLERS] = GF_EQUIPMENT_OUTSIDE_AIR_HANDLERS,
        [GF_AIR_HANDLERS] = GF_EQUIPMENT_AIR_HANDLERS,
    };
    duties all = {{0}};

    if (gf_has_split_units(s))
        list_split_units(s, plant);
    else
        all = gf_has(s, K_COOLING_PUE) ? usual_duties(s) : modelled_duties(s);
    for (gf_cooling_equipment kind = 0; kind < GF_COOLING_EQUIPMENT_COUNT; kind++)
        if (all.kw[kind] > 0)
            add_bank(s, plant, lines[kind],
                     gf_cooling_bank(kind, all.kw[kind], cooling_redundancy(s)));
    if (all.economiser_kw > 0)
        add_bank(s, plant, GF_EQUIPMENT_ECONOMISERS,
                 gf_cooler_bank(all.economiser_kw, cooling_redundancy(s)));
    for (int i = 0; i < gf_group_count(s); i++)
        if (!has_stated_cooling_price(gf_in_group(s, i)))
            list_liquid_side(gf_in_group(s, i), plant);
    gf_add_plant_item(s, plant, GF_EQUIPMENT_PIPING, 1, all.piped_kw);
}
