/* A step's reads of defaults that have a range. */
#include "plan/plan.h"

gf_spread gf_spread_in(const gf_record *record, gf_key key)
{
    const gf_key_info *info = gf_key_about(key);
    const gf_value *value = record->values[key];
    const gf_value *ceiling = record->values[info->ceiling];

    if (!value || value->origin == GF_FROM_USER)
        return (gf_spread){GF_NO_FAMILY};
    gf_spread spread = value->origin == GF_FROM_CATALOG
                           ? gf_fact_spread(key, value->grade, value->spread)
                           : info->spread;
    if (info->ceiling != K_NONE && ceiling)
        spread.high = gf_clamp(ceiling->number / value->number, 1, spread.high);
    return spread;
}

double gf_number_at(gf_key key, const gf_spread *spread, double number, double position)
{
    const gf_range range = gf_key_about(key)->range;

    if (spread->family == GF_NO_FAMILY || position == 0)
        return number;
    const double moved = number * gf_spread_factor(spread, position);
    return key == K_NONE ? moved : gf_clamp(moved, range.low, range.high);
}

static void note_estimate(gf_step s, size_t ranged, double number)
{
    gf_estimate *estimate = gf_alloc(s, 1, sizeof *estimate);

    *estimate = (gf_estimate){ranged, number, s.run->estimates};
    s.run->estimates = estimate;
}

double gf_move_default(gf_step s, gf_key key, double number)
{
    return gf_is_stated(s, key) ? number
                                : gf_number_at(key, &gf_key_about(key)->spread, number,
                                               s.run->plan->stance.positions[key]);
}

double gf_estimate_default(gf_step s, gf_key key, double number)
{
    if (gf_key_about(key)->spread.family != GF_NO_FAMILY)
        note_estimate(s, key, number);
    return gf_move_default(s, key, number);
}

double gf_built_in_price(gf_step s, gf_equipment equipment)
{
    const gf_equipment_info *info = gf_equipment_about(equipment);
    const gf_spread spread = gf_equipment_spread(equipment);
    const size_t ranged = gf_ranged_equipment(equipment);
    const double price = info->price * (info->unit == U_MONEY ? 1 : gf_money_per_dollar(s));

    (void)gf_has(s, K_EQUIPMENT); /* the read by which a new stance finds this step */
    note_estimate(s, ranged, price);
    return gf_number_at(K_NONE, &spread, price, s.run->plan->stance.positions[ranged]);
}

bool gf_must_follow_load(gf_step s)
{
    return s.run->plan->stance.follows_load;
}
