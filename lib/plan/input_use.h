/* An input as a policy names it, and the value that a plan uses for it. */
#ifndef GF_PLAN_INPUT_USE_H
#define GF_PLAN_INPUT_USE_H

#include "plan/plan.h"

typedef struct gf_input {
    gf_key key;
    const char *item; /* the one group or item that is meant; NULL for each of them */
} gf_input;

/* "compute.node_power" or "compute.train.node_power". The site need not have that item. Adds an
 * error with a suggestion if there is no such key. */
bool gf_input_find(const gf_site *site, const char *name, gf_place place, gf_arena *arena,
                   gf_input *input, gf_errors *errors);

/* Whether record `index` of the key is one that the input means. */
bool gf_input_is_in(const gf_site *site, gf_input input, size_t index);

bool gf_key_is_numeric(gf_key key);

/* The figure that has the key's name and unit, as solar.capacity_kw has; or F_NONE. */
gf_figure gf_figure_like(gf_key key);

/* Numbers or words. A section is the word "present" or "none". */
typedef struct gf_input_use {
    const double *numbers; /* money is in the site's currency */
    const char *const *words;
    size_t count; /* 0 if the site lacks it */
    gf_unit unit;
    const char *shown;
    gf_key rival; /* stated in its place */
} gf_input_use;

/* Stated, a default or sized. To find what is sized, it may run any step before `s`. */
gf_input_use gf_input_use_of(gf_step s, gf_key key, size_t index);

/* Whether a word is in the list under any of its names. */
bool gf_input_is_among(gf_step s, gf_key key, const char *word, const gf_value *list);

#endif
