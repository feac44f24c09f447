/* The kinds of equipment that a facility is made of, with their built-in prices and lives. */
#ifndef GF_CATALOG_EQUIPMENT_H
#define GF_CATALOG_EQUIPMENT_H

#include "catalog/spread.h"
#include "core/unit.h"

typedef enum gf_equipment {
    GF_NO_EQUIPMENT,
#define EQUIPMENT(id, ...) GF_EQUIPMENT_##id,
#include "catalog/equipment.def"
#undef EQUIPMENT
    GF_EQUIPMENT_COUNT
} gf_equipment;

/* What each of finance.facility_prices covers. */
typedef enum gf_facility_part {
    GF_PART_WHOLE, /* no one of them */
    GF_PART_BUILDING,
    GF_PART_POWER,
    GF_PART_COOLING
} gf_facility_part;

typedef struct gf_equipment_info {
    const char *name, *label;
    gf_facility_part part;
    gf_unit unit; /* of its quantity */
    double price, life_years;
    const char *source;
    double low, high;         /* of the price */
    const char *range_source; /* NULL where they are assumed */
    bool bulk;                /* it does not come in pieces */
    bool is_building;
} gf_equipment_info;

const gf_equipment_info *gf_equipment_about(gf_equipment equipment);

gf_spread gf_equipment_spread(gf_equipment equipment);

/* Each name in turn from 0, and then NULL. */
const char *gf_equipment_name_at(size_t index);

/* Of its price, such as $/kVA. */
gf_unit gf_equipment_price_unit(gf_equipment equipment);

#endif
