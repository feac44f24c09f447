/* What differs between the sides and has no price, and what a side leaves out of its plan. */
#include <math.h>

#include "core/names.h"
#include "core/show.h"
#include "model/cooling/cooling_type.h"
#include "stage/room/room.h"
#include "study/diff/diff.h"

/* Choices that change how much equipment a part of the facility has. A stated price for that part
 * hides them, unless it reads them. */
static const struct {
    gf_key choice;
    gf_facility_part part;
} sizing_choices[] = {
    {K_COOLING_TYPE, GF_PART_COOLING},
    {K_COOLING_REDUNDANCY, GF_PART_COOLING},
    {K_COOLING_HEAT_REJECTION, GF_PART_COOLING},
    {K_COOLING_FREE_COOLING, GF_PART_COOLING},
    {K_COOLING_TRIM_CHILLER, GF_PART_COOLING},
    {K_COOLING_COMPRESSORS, GF_PART_COOLING},
    {K_COOLING_CDU_CAPACITY, GF_PART_COOLING},
    {K_POWER_REDUNDANCY, GF_PART_POWER},
    {K_POWER_GROWTH_MARGIN, GF_PART_POWER},
    {K_POWER_TRANSFORMER_SIZE, GF_PART_POWER},
    {K_POWER_TRANSFORMERS, GF_PART_POWER},
    {K_HALLS_POWER_LIMIT, GF_PART_POWER},
    {K_HALLS_RACKS, GF_PART_POWER},
    {K_UPS, GF_PART_POWER},
    {K_UPS_PROTECTS, GF_PART_POWER},
    {K_UPS_AUTONOMY, GF_PART_POWER},
    {K_UPS_MODULE_SIZE, GF_PART_POWER},
    {K_UPS_MODULES, GF_PART_POWER},
    {K_RACKS_PDU_COUNT, GF_PART_POWER},
    {K_RACKS_PDU_FEEDS, GF_PART_POWER},
    {K_RACKS_POWER_LIMIT, GF_PART_BUILDING},
    {K_RACKS_NODES_PER_RACK, GF_PART_BUILDING},
};

/* Choices of better equipment, whose unit price stays as it is. */
static const gf_key quality_choices[] = {
    K_COOLING_CHILLER_COP,
    K_COOLING_INDOOR_APPROACH,
    K_COOLING_OUTDOOR_APPROACH,
    K_COOLING_THERMAL_RESISTANCE,
    K_COOLING_RACK_LIMIT,
    K_COOLING_DESIGN_MARGIN,
    K_COOLING_HEAT_REUSE,
    K_COOLING_CAPACITY,
    K_COOLING_PUE,
    K_COOLING_WUE,
    K_FACILITY_GRADE,
    K_POWER_TRANSFORMER_EFFICIENCY,
    K_POWER_UPS_EFFICIENCY,
    K_POWER_PDU_EFFICIENCY,
    K_RACKS_HEIGHT,
    K_RACKS_PDU_VOLTAGE,
    K_RACKS_PDU_CURRENT,
};

static const gf_key plant_prices[] = {
    K_FINANCE_FACILITY,        K_FINANCE_COLOCATION,          K_EQUIPMENT_PRICE,
    K_FINANCE_BUILDING_PRICE,  K_FINANCE_POWER_PRICE,         K_FINANCE_AIR_PRICE,
    K_FINANCE_REAR_DOOR_PRICE, K_FINANCE_DIRECT_LIQUID_PRICE, K_FINANCE_IMMERSION_PRICE,
    K_FINANCE_TWO_PHASE_PRICE,
};

/* Choices that leave the unit price of their equipment as it is. */
static const struct {
    gf_key choice, price;
    gf_cost_kind kind; /* which both sides must have */
} equipment_choices[] = {
    {K_GRID_IMPORT_LIMIT, K_GRID_FIXED_CHARGE, GF_COST_ELECTRICITY},
    {K_GRID_IMPORT_LIMIT_PROFILE_FILE, K_GRID_FIXED_CHARGE, GF_COST_ELECTRICITY},
    {K_GRID_CURTAILMENT_HOURS, K_GRID_FIXED_CHARGE, GF_COST_ELECTRICITY},
    {K_GRID_CURTAILMENT_FIRM, K_GRID_FIXED_CHARGE, GF_COST_ELECTRICITY},
    {K_SOLAR_MOUNTING, K_SOLAR_PRICE, GF_COST_SOLAR},
    {K_SOLAR_TRACKING, K_SOLAR_PRICE, GF_COST_SOLAR},
    {K_SOLAR_MODULE_EFFICIENCY, K_SOLAR_PRICE, GF_COST_SOLAR},
    {K_SOLAR_DC_AC_RATIO, K_SOLAR_PRICE, GF_COST_SOLAR},
    {K_WIND_TURBINE, K_WIND_PRICE, GF_COST_WIND},
    {K_WIND_HUB_HEIGHT, K_WIND_PRICE, GF_COST_WIND},
    {K_BATTERY_CHEMISTRY, K_BATTERY_PRICE, GF_COST_BATTERY},
    {K_BATTERY_ROUND_TRIP_EFFICIENCY, K_BATTERY_PRICE, GF_COST_BATTERY},
    {K_GENERATOR_TANK, K_GENERATOR_PRICE, GF_COST_GENERATORS},
    {K_POWER_PSU_EFFICIENCY, K_COMPUTE_NODE_PRICE, GF_COST_NODES},
};

static bool prices_plant_by(const gf_side *side, gf_key key, gf_facility_part part)
{
    const gf_run *run = gf_plan_run_of(side->plan, S_facility_cost, GF_SITE);

    for (gf_equipment kind = 0; kind < GF_EQUIPMENT_COUNT; kind++)
        if (gf_equipment_about(kind)->part == part && side->accounts->equipment[kind] > 0)
            return true;
    for (size_t i = 0; run && i < run->read_count; i++)
        if (run->reads[i].key == key)
            return true;
    return false;
}

static bool same_price(const gf_side *before, const gf_side *after, gf_key key)
{
    const gf_value *was = gf_site_value(before->site, key, 0);
    const gf_value *is = gf_site_value(after->site, key, 0);

    return was && is ? was->number == is->number : was == is;
}

static void note_choices(const gf_comparison *c, const gf_side *after)
{
    const gf_side *before = c->sides;
    bool changed[GF_KEY_COUNT] = {false};
    bool plant_repriced = false;
    gf_text keys = {0};

    gf_diff_changed_keys(c, after, changed);
    if (changed[K_FINANCE_ITEMS_CAPEX])
        return;
    for (size_t i = 0; i < GF_COUNT(plant_prices); i++)
        plant_repriced |= changed[plant_prices[i]];
    for (size_t i = 0; !plant_repriced && i < GF_COUNT(sizing_choices); i++)
        if (changed[sizing_choices[i].choice] &&
            !prices_plant_by(after, sizing_choices[i].choice, sizing_choices[i].part))
            gf_text_add_item(&keys, ", ", gf_key_name(sizing_choices[i].choice));
    for (size_t i = 0; !plant_repriced && i < GF_COUNT(quality_choices); i++)
        if (changed[quality_choices[i]])
            gf_text_add_item(&keys, ", ", gf_key_name(quality_choices[i]));
    for (size_t i = 0; i < GF_COUNT(equipment_choices); i++) {
        const gf_key price = equipment_choices[i].price;
        const gf_cost_kind kind = equipment_choices[i].kind;

        if (changed[equipment_choices[i].choice] && !changed[price] &&
            same_price(before, after, price) && before->accounts->kinds[kind].total != 0 &&
            after->accounts->kinds[kind].total != 0)
            gf_text_add_item(&keys, ", ", gf_key_name(equipment_choices[i].choice));
    }
    if (keys.length > 0)
        gf_diff_note(c, after, "no-price",
                     "The change of %s%s%s has no price here, so its equipment comes free; state "
                     "what it costs under finance.equipment or finance.items.",
                     gf_text_get(&keys), c->count > 2 ? " in " : "",
                     c->count > 2 ? after->label : "");
    c->result->arena.failed |= keys.failed;
    gf_text_free(&keys);
}

static bool cools_gpus_by_air(const gf_side *side, size_t group)
{
    const gf_value *type = gf_site_value(side->site, K_COOLING_TYPE, group);

    return !type || gf_gpu_is_in_air((gf_cooling_type)type->number);
}

/* The plant for liquid has its price, but a node's built-in price is that of its GPUs alone. */
static void note_liquid_nodes(const gf_comparison *c, const gf_side *after)
{
    const size_t groups = gf_site_group_count(after->site);
    const double cost = gf_side_number(after, "compute.cost");
    bool differs = false;

    for (size_t i = 0; groups == gf_site_group_count(c->sides->site) && i < groups; i++)
        differs |= cools_gpus_by_air(c->sides, i) != cools_gpus_by_air(after, i);
    if (differs && cost > 0 && cost == gf_side_number(c->sides, "compute.cost"))
        gf_diff_note(c, after, "no-price",
                     "Nodes cost the same for liquid as for air%s%s; state each quote as "
                     "compute.node_price.",
                     c->count > 2 ? " in " : "", c->count > 2 ? after->label : "");
}

/* Whether any group of a side with GPUs says `none`. */
static bool leaves_out(const gf_side *side, gf_key section)
{
    for (size_t i = 0; side->markets && i < gf_site_group_count(side->site); i++) {
        const gf_value *value = gf_site_value(side->site, section, i);

        if (value && value->none)
            return true;
    }
    return false;
}

static const char *with_side(const gf_comparison *c, const char *names, const gf_side *side)
{
    return gf_list_add(&c->result->arena, names, " and ", gf_side_name(c, side));
}

static void note_left_out(const gf_comparison *c, gf_key section)
{
    const char *names = "";

    for (const gf_side *side = c->sides; side < c->sides + c->count; side++)
        if (leaves_out(side, section))
            names = with_side(c, names, side);
    if (*names)
        gf_diff_note(c, NULL, "left-out",
                     "In %s, %s: none puts it outside the plan, with no cost and no lost work.",
                     names, gf_key_name(section));
}

/* Downtime counts a UPS's own failures, but not the brief interruptions that it rides through. */
static void note_missing_ups(const gf_comparison *c)
{
    const char *names = "";
    bool some_have_one = false;

    for (const gf_side *side = c->sides; side < c->sides + c->count; side++) {
        const gf_value *ups = side->site ? gf_site_value(side->site, K_UPS, 0) : NULL;

        if (ups && ups->none)
            names = with_side(c, names, side);
        else if (side->site)
            some_have_one = true;
    }
    if (*names && some_have_one)
        gf_diff_note(c, NULL, "left-out",
                     "Without a UPS, in %s, every dip or transfer of power restarts the work. "
                     "Neither the cost nor the time without power counts that, so both flatter it.",
                     names);
}

static void note_wait(const gf_comparison *c, const gf_side *side)
{
    const double cost = gf_side_number(side, "sourcing.bridged_per_gpu_hour");

    if (isfinite(cost))
        gf_diff_note(c, side, "left-out",
                     "These costs leave out the wait for %s: with its work rented until it is "
                     "ready, a GPU-hour costs %s.",
                     gf_side_name(c, side),
                     gf_show(cost, U_MONEY, gf_site_currency(side->site), GF_REPORT_DIGITS).text);
}

static void note_curtailed_peaks(const gf_comparison *c, const gf_side *side)
{
    if (gf_side_number(side, "grid.curtailed_h") > 0 &&
        isfinite(gf_side_number(side, "bill.coincident")))
        gf_diff_note(c, side, "left-out",
                     "In %s a curtailment in a peak hour lowers the coincident-peak charge, and "
                     "none is sure to come then.",
                     gf_side_name(c, side));
}

static void note_partial_rate(const gf_comparison *c, const gf_side *side)
{
    const gf_slot *slot = NULL;

    if (side->plan &&
        gf_plan_figure(side->plan, F_GRID_RATE_LEAVES_OUT, GF_SITE, &slot, NULL) == GF_OK)
        gf_diff_note(c, side, "left-out",
                     "In %s the rate leaves out %s, so its bill cannot be compared with a whole "
                     "price; state the rest as grid.delivery_price.",
                     gf_side_name(c, side), slot->word);
}

static bool is_room(const gf_side *side)
{
    return side->site && gf_record_is_room(&side->site->top);
}

/* Between rooms, what they leave out is much the same. */
static void note_rooms(const gf_comparison *c)
{
    bool has_hall = false;

    for (const gf_side *side = c->sides; side < c->sides + c->count; side++)
        has_hall |= side->site && !is_room(side);
    for (const gf_side *side = c->sides; has_hall && side < c->sides + c->count; side++)
        if (is_room(side))
            gf_diff_note(c, side, "left-out",
                         "In %s the site is a room: its space, service and fire protection have no "
                         "cost, and unless stated it has no staff, UPS or spare plant.",
                         gf_side_name(c, side));
}

void gf_diff_note_unpriced(const gf_comparison *c)
{
    for (const gf_side *side = c->sides; side < c->sides + c->count; side++) {
        if (side->site && side->accounts->site.unpriced)
            gf_diff_note(c, side, "no-price", "%s no price in %s, so its costs are left out.",
                         side->markets && isnan(gf_side_number(side, "compute.cost"))
                             ? "Nodes have"
                             : "The facility has",
                         gf_side_name(c, side));
        if (side->site) {
            note_wait(c, side);
            note_curtailed_peaks(c, side);
            note_partial_rate(c, side);
        }
        if (side != c->sides && gf_both_exist(c->sides, side)) {
            note_choices(c, side);
            note_liquid_nodes(c, side);
        }
    }
    note_rooms(c);
    note_left_out(c, K_NETWORK);
    note_left_out(c, K_STORAGE);
    note_missing_ups(c);
}
