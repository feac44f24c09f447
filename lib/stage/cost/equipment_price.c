/* Each item of plant at its built-in price and life, or as finance.equipment states them. */
#include <math.h>
#include <string.h>

#include "stage/cost/equipment.h"
#include "stage/plausible.h"

bool gf_equipment_states(gf_step s, gf_equipment equipment, gf_key key, gf_step *item)
{
    for (int i = 0; i < gf_item_count(s, K_EQUIPMENT); i++) {
        *item = gf_in_item(s, i);
        if (strcmp(gf_item_name(*item, K_EQUIPMENT), gf_equipment_about(equipment)->name) == 0)
            return gf_has(*item, key);
    }
    return false;
}

/* How one kind of equipment is bought, wherever in the site it stands. */
typedef struct terms {
    double scale; /* of the sized quantity */
    gf_part part; /* with the price of one unit of quantity */
    double life_years;
} terms;

static const char *quantity_text(gf_step s, gf_equipment equipment, double quantity)
{
    const gf_unit unit = gf_equipment_about(equipment)->unit;

    return gf_format_quantity(s, quantity, unit == U_COUNT ? U_RATIO : unit);
}

/* A count changes what is paid for, and not the design that every check rests on. */
static double scale_of(gf_step s, gf_plant_item sized)
{
    const gf_equipment_info *info = gf_equipment_about(sized.equipment);
    gf_step item;

    if (!gf_equipment_states(s, sized.equipment, K_EQUIPMENT_COUNT, &item))
        return 1;
    const double count = gf_number(item, K_EQUIPMENT_COUNT);
    const gf_unit unit = gf_unit_of(item, K_EQUIPMENT_COUNT);
    const bool in_pieces = unit == U_COUNT;

    if (count != 0 && info->unit == U_MONEY)
        gf_refuse(item, K_EQUIPMENT_COUNT, "this line has no count; state its price as a share");
    if (count != 0 && (in_pieces ? info->bulk : unit != info->unit))
        gf_refuse(item, K_EQUIPMENT_COUNT, "this does not count %s; write it like %s", info->name,
                  info->bulk ? quantity_text(s, sized.equipment, sized.quantity)
                             : gf_format_quantity(s, sized.pieces, U_COUNT));
    const double scale = count / (in_pieces ? sized.pieces : sized.quantity);

    /* A quantity is shown to three digits, and may be stated as it is shown. */
    if (scale < (in_pieces ? 1 : 0.995) && info->unit != U_MONEY) {
        gf_raise(item, R_UNPAID_EQUIPMENT, K_EQUIPMENT_COUNT,
                 "The bill pays for %s of the %s that the design rests on (%s).",
                 gf_format_quantity(s, scale, U_FRACTION), info->name,
                 gf_format_quantity(s, in_pieces ? sized.pieces : sized.quantity,
                                    in_pieces ? U_COUNT : info->unit));
        gf_advise(s, "change the design itself");
        gf_advise(s, "waive the rule if the rest is already there");
    }
    return scale;
}

/* A plain sum is for one piece, or for the whole of a line that has no pieces. */
static double stated_price(gf_step item, gf_plant_item sized, double scale)
{
    const gf_equipment_info *info = gf_equipment_about(sized.equipment);
    const gf_unit own_unit = gf_equipment_price_unit(sized.equipment);
    const gf_unit unit = gf_unit_of(item, K_EQUIPMENT_PRICE);
    const double per_dollar = info->unit == U_MONEY ? 1 : gf_money_per_dollar(item);
    const double slip = 20;
    double price = gf_number(item, K_EQUIPMENT_PRICE);

    if (price != 0 && unit != own_unit && unit != U_MONEY)
        gf_refuse(item, K_EQUIPMENT_PRICE,
                  "this does not price %s; write it in %s, or as the price of %s", info->name,
                  gf_unit_about(own_unit)->symbol, info->bulk ? "the whole line" : "one piece");
    if (unit != own_unit && scale > 0)
        price /= info->bulk ? sized.quantity * scale : sized.quantity / sized.pieces;
    const double ratio = price / (info->price * per_dollar);

    if (price > 0 && (ratio > slip || ratio < 1 / slip)) {
        gf_raise(item, R_IMPLAUSIBLE_INPUT, K_EQUIPMENT_PRICE,
                 "The price of %s comes to %s, where about %s is usual.", info->name,
                 gf_format_quantity(item, price, own_unit),
                 gf_format_quantity(item, info->price * per_dollar, own_unit));
        gf_advise_checking(item);
    }
    return price;
}

static gf_part part_of(gf_step s, gf_plant_item sized, double scale)
{
    const gf_equipment_info *info = gf_equipment_about(sized.equipment);
    gf_step item;

    if (gf_equipment_states(s, sized.equipment, K_EQUIPMENT_PRICE, &item))
        return (gf_part){.unit_price = stated_price(item, sized, scale),
                         .source = gf_origin_of(item, K_EQUIPMENT_PRICE)};
    return (gf_part){
        .unit_price = gf_built_in_price(s, sized.equipment),
        .source = gf_format_text(s, "default: %s", info->source),
        .indicative = true,
    };
}

static double life_of(gf_step s, gf_equipment equipment)
{
    const double shortest_years = 0.25;
    gf_step item;

    if (gf_equipment_states(s, equipment, K_EQUIPMENT_LIFE, &item))
        return gf_number(item, K_EQUIPMENT_LIFE);
    if (gf_is_stated(s, K_FINANCE_FACILITY_LIFE) && equipment != GF_EQUIPMENT_STANDBY_GENERATORS)
        return gf_number(s, K_FINANCE_FACILITY_LIFE);
    if (equipment == GF_EQUIPMENT_UPS_BATTERIES && gf_number(s, K_UPKEEP_UPS_BATTERY_CHANGE) > 0)
        return gf_max(gf_number(s, K_UPKEEP_UPS_BATTERY_CHANGE) / GF_MONTHS, shortest_years);
    const double years = gf_equipment_about(equipment)->life_years;
    return equipment == GF_EQUIPMENT_STANDBY_GENERATORS
               ? years
               : gf_estimate_default(s, K_FINANCE_FACILITY_LIFE, years);
}

static gf_cost_line line_of(gf_step s, gf_plant_item item, terms bought)
{
    const gf_equipment_info *info = gf_equipment_about(item.equipment);
    const double pieces = info->bulk ? 1 : item.pieces * bought.scale;
    gf_cost_line line = {
        GF_COST_FACILITY,
        item.group,
        bought.part,
        .unit = info->unit == U_COUNT || info->unit == U_MONEY ? NULL
                                                               : gf_unit_about(info->unit)->symbol,
        .asset = gf_format_text(s, "facility.%s", info->name),
        .by_value = info->unit == U_MONEY,
        .life_years = bought.life_years,
        .incentive = gf_incentive_of(s, K_NONE),
        .equipment = item.equipment,
        .pieces = pieces,
        .is_building = info->is_building,
    };

    line.part.quantity = item.quantity * bought.scale;
    line.part.name = info->label;
    if (!info->bulk && info->unit != U_COUNT)
        line.part.name =
            gf_format_text(s, "%s, %s × %s", info->label, gf_format_quantity(s, pieces, U_RATIO),
                           quantity_text(s, item.equipment, item.quantity / item.pieces));
    if (info->unit == U_MONEY) {
        line.part.name = gf_format_text(s, "%s, %s", info->label,
                                        gf_format_quantity(s, line.part.unit_price, U_FRACTION));
        line.part.unit_price *= line.part.quantity;
        line.part.quantity = 1;
    }
    return line;
}

static double price_kind(gf_step s, gf_cost_lines *lines, gf_plant_items plant, gf_equipment kind)
{
    gf_plant_item all = {kind};
    double cost = 0;

    for (size_t i = 0; i < plant.count; i++) {
        all.pieces += plant.items[i].equipment == kind ? plant.items[i].pieces : 0;
        all.quantity += plant.items[i].equipment == kind ? plant.items[i].quantity : 0;
    }
    if (all.quantity == 0)
        return 0;
    terms bought = {scale_of(s, all), .life_years = life_of(s, kind)};
    bought.part = part_of(s, all, bought.scale);
    if (isnan(bought.part.unit_price)) {
        bought.part = (gf_part){.source = "no exchange rate", .indicative = true, .unpriced = true};
        cost = bought.scale > 0 ? NAN : 0;
    }
    for (size_t i = 0; i < plant.count; i++)
        if (plant.items[i].equipment == kind)
            cost += gf_append_line(s, lines, line_of(s, plant.items[i], bought));
    return cost;
}

double gf_price_plant(gf_step s, gf_cost_lines *lines, gf_plant_items plant)
{
    double cost = 0;

    for (gf_equipment kind = 0; kind < GF_EQUIPMENT_COUNT; kind++)
        cost += price_kind(s, lines, plant, kind);
    return cost;
}
