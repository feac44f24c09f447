/* What is built in: GPUs, systems, cooling, climates and the rest. An entry is a set of values for
 * site keys, written as a site file would write them, each with its source. */
#ifndef GF_CATALOG_CATALOG_H
#define GF_CATALOG_CATALOG_H

#include "catalog/spread.h"

typedef enum gf_grade {
    GF_SOURCED,     /* read in the source that is named */
    GF_DERIVED,     /* arithmetic on sourced values */
    GF_SECOND_HAND, /* from a quotation of the source */
    GF_UNVERIFIED,
    GF_INDICATIVE, /* a price without a public list */
} gf_grade;

/* An entry's row is followed by the rows of its facts. */
typedef struct gf_catalog_row {
    const char *kind;  /* an entry's, such as "gpu"; NULL in a fact */
    const char *name;  /* an entry's name, or a fact's key */
    const char *text;  /* an entry's title, or a fact's value */
    const char *alias; /* an entry's other names, with "|" between them */
    const char *source;
    gf_grade grade;
    const gf_spread *spread; /* a fact's own, in place of its key's; or NULL */
} gf_catalog_row;

/* The entry of `kind` after `entry`, or the first for NULL. A NULL kind matches every entry. */
const gf_catalog_row *gf_catalog_next(const char *kind, const gf_catalog_row *entry);
const gf_catalog_row *gf_catalog_find(const char *kind, const char *typed);

/* The fact after `row`, which is an entry or one of its facts; NULL after the last. */
const gf_catalog_row *gf_catalog_next_fact(const gf_catalog_row *row);

/* NULL if `entry` is, or if it has no fact for the key of that name. */
const gf_catalog_row *gf_catalog_fact(const gf_catalog_row *entry, const char *key);

/* "" for a sourced value, else such as "unverified". */
const char *gf_grade_name(gf_grade grade);

/* Whether no source stands behind the value. */
static inline bool gf_grade_is_doubtful(gf_grade grade)
{
    return grade == GF_UNVERIFIED || grade == GF_INDICATIVE;
}

#endif
