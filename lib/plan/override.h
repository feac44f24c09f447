/* Stated values that are materially kinder than the catalog's for the same product. */
#ifndef GF_PLAN_OVERRIDE_H
#define GF_PLAN_OVERRIDE_H

#include "plan/plan.h"

typedef struct gf_override {
    const char *what; /* a clause that starts with the key; NULL if nothing is overridden */
    const char *remedy;
} gf_override;

/* Of record `index` of the key. For a load, `s` must come after the IT stage's figures. */
gf_override gf_override_at(gf_step s, gf_key key, size_t index);

/* How much kinder a number is than another, by the key's row; negative if it is harsher. */
double gf_kinder_by(gf_key key, double number, double other);

#endif
