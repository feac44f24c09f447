/* Where a plan takes each default within its range. No site changes, so a default that is moved
 * stays a default: it switches no other, and overrides no catalog. */
#ifndef GF_PLAN_STANCE_H
#define GF_PLAN_STANCE_H

#include "catalog/equipment.h"
#include "input/site.h"

/* What can have a range: each key, and then the price of each line of the facility. */
enum {
    GF_RANGED_COUNT = GF_KEY_COUNT + GF_EQUIPMENT_COUNT
};

static inline size_t gf_ranged_equipment(gf_equipment equipment)
{
    return (size_t)GF_KEY_COUNT + equipment;
}

/* Zeroed takes every default as it is. */
typedef struct gf_stance {
    double positions[GF_RANGED_COUNT]; /* as gf_spread_factor takes them */
    bool follows_load;                 /* the plain rule stands in for least-cost dispatch */
} gf_stance;

/* A default that a step worked out, or took from the lines of the facility. */
typedef struct gf_estimate {
    size_t ranged;
    double number;
    const struct gf_estimate *next;
} gf_estimate;

/* Of the key's value in the record. What the user stated has no family. */
gf_spread gf_spread_in(const gf_record *record, gf_key key);

/* The number at a position, within what the key can take. */
double gf_number_at(gf_key key, const gf_spread *spread, double number, double position);

#endif
