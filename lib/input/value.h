/* One key's value, and where it came from. */
#ifndef GF_INPUT_VALUE_H
#define GF_INPUT_VALUE_H

#include "catalog/catalog.h"
#include "core/quantity.h"
#include "input/keys.h"
#include "input/yaml.h"

typedef enum gf_origin {
    GF_FROM_USER,
    GF_FROM_CATALOG,
    GF_FROM_DEFAULT
} gf_origin;

/* Two keys may choose each other, so following `via` needs a bound. */
enum {
    GF_MOST_VIAS = 8
};

/* A value never changes once its site is made, so sites made from one base share them. */
typedef struct gf_value {
    const char *text; /* as written; a choice or entry by its first name; a path resolved */
    double number;    /* in the key's unit; a flag's 0 or 1; a choice's index */
    const double *numbers;
    const char *const *texts;
    size_t count;
    const gf_node *settings;
    gf_currency currency;
    gf_unit other_unit; /* in which it was written; U_RATIO for the key's own */
    bool none;

    gf_origin origin;
    gf_place place;
    int layer;
    gf_key via;        /* the key that chose this value for the user */
    const char *entry; /* the catalog entry */
    const char *source;
    gf_grade grade;
    const gf_spread *spread; /* the catalog row's own; or NULL */
} gf_value;

/* Fills the first part of `value` for a key that holds no other keys. `beside` is the file that
 * relative paths start from, or NULL. */
bool gf_value_read(gf_arena *arena, gf_key key, const gf_node *node, const char *beside,
                   gf_value *value, gf_complaint *why);

/* The unit that its number is in. */
static inline gf_unit gf_value_unit(const gf_key_info *info, const gf_value *value)
{
    return value->other_unit == U_RATIO ? info->unit : value->other_unit;
}

/* Whether nothing that a plan can see differs. Either may be NULL. */
bool gf_same_value(const gf_value *a, const gf_value *b);

#endif
