#include "catalog/equipment.h"

#define EQUIPMENT(id, name, label, part, unit, ...)                                                \
    [GF_EQUIPMENT_##id] = {name, label, GF_PART_##part, U_##unit, __VA_ARGS__},

static const gf_equipment_info rows[GF_EQUIPMENT_COUNT] = {
#include "catalog/equipment.def"
};

const gf_equipment_info *gf_equipment_about(gf_equipment equipment)
{
    return &rows[equipment];
}

gf_spread gf_equipment_spread(gf_equipment equipment)
{
    const gf_equipment_info *info = &rows[equipment];

    return (gf_spread){GF_FAMILY_PLANT_PRICES, info->low / info->price, info->high / info->price,
                       info->range_source};
}

const char *gf_equipment_name_at(size_t index)
{
    return index + 1 < GF_EQUIPMENT_COUNT ? rows[index + 1].name : NULL;
}

gf_unit gf_equipment_price_unit(gf_equipment equipment)
{
    switch (rows[equipment].unit) {
    case U_KW:
        return U_MONEY_PER_KW;
    case U_KVA:
        return U_MONEY_PER_KVA;
    case U_KWH:
        return U_MONEY_PER_KWH;
    case U_M2:
        return U_MONEY_PER_M2;
    case U_MONEY:
        return U_FRACTION;
    default:
        return U_MONEY;
    }
}
