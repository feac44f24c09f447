/* A group's water loops, from its keys. */
#include "model/cooling/heat.h"
#include "model/cooling/split_units.h"
#include "stage/cooling/cooling.h"

/* Assumptions: a door's fans against those of a ducted hall, and what outside air's filters, pads
 * and exhaust add to that hall's. */
static const double door_pressure_share = 0.3;
static const double intake_pa = 150;

static double chiller_cop(gf_step s, double usual)
{
    return gf_has(s, K_COOLING_CHILLER_COP) ? gf_number(s, K_COOLING_CHILLER_COP)
                                            : gf_estimate_default(s, K_COOLING_CHILLER_COP, usual);
}

static double air_kj_per_m3_k(gf_step s)
{
    return gf_air_kj_per_m3_k(gf_get(s, F_COOLING_ELEVATION_M));
}

static double fan_share(gf_step s)
{
    return gf_fan_share(gf_number(s, K_COOLING_FAN_PRESSURE), air_kj_per_m3_k(s),
                        gf_get(s, F_COOLING_AIR_RISE_K));
}

static double pump_share(gf_step s, gf_coolant coolant, double rise_k)
{
    return gf_pump_share(1000 * gf_number(s, K_COOLING_PUMP_PRESSURE),
                         gf_coolant_kj_per_l_k(coolant), rise_k);
}

static gf_heat_rejection rejection_of(gf_step s)
{
    return (gf_heat_rejection)gf_choice(s, K_COOLING_HEAT_REJECTION);
}

static bool is_chiller_plant(gf_heat_rejection rejection)
{
    return rejection == GF_REJECT_BY_CHILLER || rejection == GF_REJECT_BY_TOWER;
}

static bool is_stated_as(gf_step s, gf_key key, bool flag)
{
    return gf_is_stated(s, key) && gf_flag(s, key) == flag;
}

static void check_without_compressors(gf_step s)
{
    if (rejection_of(s) == GF_REJECT_BY_SPLIT_UNITS)
        gf_refuse(s, K_COOLING_COMPRESSORS,
                  "an air conditioner has a compressor; set cooling.heat_rejection to outside-air, "
                  "or leave this out");
    if (rejection_of(s) == GF_REJECT_BY_CHILLER)
        gf_refuse(s, K_COOLING_COMPRESSORS,
                  "a chiller has compressors; set cooling.heat_rejection to tower, dry-cooler, "
                  "adiabatic or outside-air, or leave this out");
    if (is_stated_as(s, K_COOLING_TRIM_CHILLER, true))
        gf_refuse(s, K_COOLING_COMPRESSORS,
                  "cooling.trim_chiller asks for compressors; leave out one or the other");
    if (is_stated_as(s, K_COOLING_FREE_COOLING, false))
        gf_refuse(s, K_COOLING_COMPRESSORS,
                  "with cooling.free_cooling false too, nothing cools the site; leave out one or "
                  "the other");
}

/* Beside coolers, a room whose GPUs are on liquid keeps a chiller: switches, storage and people
 * need its air whatever the weather, and a cooler's water is too warm for a coil. */
static bool has_chiller(gf_step s, bool cools_gpus)
{
    if (gf_has(s, K_COOLING_COMPRESSORS))
        return gf_flag(s, K_COOLING_COMPRESSORS);
    return is_chiller_plant(rejection_of(s)) ||
           (!cools_gpus && rejection_of(s) != GF_REJECT_BY_OUTSIDE_AIR) ||
           gf_flag(s, K_COOLING_TRIM_CHILLER);
}

static gf_water_loop plain_loop(gf_step s, gf_heat_rejection rejection, bool cools_gpus)
{
    const bool is_tower = rejection == GF_REJECT_BY_TOWER;
    gf_water_loop loop = {.rejection = rejection, .has_chiller = has_chiller(s, cools_gpus)};

    loop.has_economiser =
        !is_chiller_plant(rejection) || !loop.has_chiller || gf_flag(s, K_COOLING_FREE_COOLING);
    if (loop.has_chiller)
        loop.chiller = gf_rated_chiller(
            is_tower, chiller_cop(s, is_tower ? GF_WATER_COOLED_COP : GF_AIR_COOLED_COP));
    if (gf_evaporates_water(rejection))
        loop.makeup_ratio = 1 + 1 / (gf_number(s, K_COOLING_CYCLES_OF_CONCENTRATION) - 1);
    return loop;
}

/* Water meets outside air and its evaporative assist in an adiabatic cooler. */
static gf_water_loop outdoor_side(gf_step s, bool cools_gpus)
{
    const gf_heat_rejection rejection =
        rejection_of(s) == GF_REJECT_BY_OUTSIDE_AIR ? GF_REJECT_BY_ADIABATIC : rejection_of(s);
    const bool is_tower = rejection == GF_REJECT_BY_TOWER;
    gf_water_loop loop = plain_loop(s, rejection, cools_gpus);

    loop.outdoor_fan_share = gf_outdoor_fan_share(rejection, air_kj_per_m3_k(s));
    if (is_tower || loop.has_economiser)
        loop.approach_k = gf_number_or(s, K_COOLING_OUTDOOR_APPROACH,
                                       is_tower ? GF_TOWER_APPROACH_K : GF_COOLER_APPROACH_K);
    return loop;
}

/* Only the fans' heat lies between the air that is let in and the inlet. */
static gf_water_loop ventilated_room(gf_step s, gf_cooling_type type)
{
    gf_water_loop room = plain_loop(s, GF_REJECT_BY_OUTSIDE_AIR, type == GF_COOLING_AIR);

    room.supply_c = gf_room_set_c(s);
    room.rise_k = gf_get(s, F_COOLING_AIR_RISE_K);
    room.fan_share = fan_share(s) + gf_fan_share(intake_pa, air_kj_per_m3_k(s), room.rise_k);
    room.approach_k = room.fan_share * room.rise_k;
    return room;
}

/* Their fans are within their rating. */
static gf_water_loop split_units(gf_step s)
{
    return (gf_water_loop){
        .rejection = GF_REJECT_BY_SPLIT_UNITS,
        .has_chiller = true,
        .chiller = gf_rated_chiller(false, chiller_cop(s, GF_SPLIT_UNIT_COP)),
        .supply_c = gf_room_set_c(s) - GF_SPLIT_UNIT_COIL_K,
        .rise_k = gf_get(s, F_COOLING_AIR_RISE_K),
    };
}

static gf_water_loop room_loop(gf_step s, gf_cooling_type type)
{
    if (rejection_of(s) == GF_REJECT_BY_SPLIT_UNITS)
        return split_units(s);
    if (rejection_of(s) == GF_REJECT_BY_OUTSIDE_AIR)
        return ventilated_room(s, type);
    gf_water_loop room = outdoor_side(s, type == GF_COOLING_AIR);
    const double air_c = gf_room_set_c(s);

    room.supply_c = air_c - (type == GF_COOLING_AIR ? gf_number(s, K_COOLING_INDOOR_APPROACH)
                                                    : GF_COIL_APPROACH_K);
    room.rise_k = GF_AIR_HANDLER_RISE_K;
    room.fan_share = fan_share(s);
    room.pump_share = pump_share(s, GF_COOLANT_WATER, room.rise_k);
    return room;
}

/* With split units, the liquid gives its heat to the room's air. */
static gf_water_loop liquid_loop(gf_step s, gf_cooling_type type)
{
    const bool is_split = rejection_of(s) == GF_REJECT_BY_SPLIT_UNITS;
    gf_water_loop liquid = is_split ? split_units(s) : outdoor_side(s, true);

    if (!is_split)
        liquid.supply_c = gf_get(s, F_COOLING_INLET_C) - gf_number(s, K_COOLING_INDOOR_APPROACH);
    liquid.rise_k = gf_get(s, F_COOLING_RISE_K);
    liquid.pump_share = pump_share(s, (gf_coolant)gf_choice(s, K_COOLING_COOLANT), liquid.rise_k);
    if (gf_cooling_has_cdus(type))
        liquid.pump_share += pump_share(s, GF_COOLANT_WATER, liquid.rise_k);
    if (type == GF_COOLING_REAR_DOOR)
        liquid.fan_share = door_pressure_share * fan_share(s);
    return liquid;
}

void gf_step_water_loops(gf_step s)
{
    if (gf_has(s, K_COOLING_PUE))
        return;
    if (is_stated_as(s, K_COOLING_COMPRESSORS, false))
        check_without_compressors(s);
    gf_take(s, F_COOLING_HEAT_REJECTION, K_COOLING_HEAT_REJECTION);
    const gf_cooling_type type = gf_cooling_type_of(s);
    gf_water_loops *loops = gf_alloc(s, 1, sizeof *loops);

    loops->room = room_loop(s, type);
    loops->has_liquid = type != GF_COOLING_AIR;
    if (loops->has_liquid)
        loops->liquid = liquid_loop(s, type);
    gf_put_object(s, F_WATER_LOOPS, loops,
                  "{cooling.type} at {cooling.inlet_c}, rejected by {cooling.heat_rejection}");
}
