/* How far a built-in number may be from the truth, and which such numbers move together. */
#ifndef GF_CATALOG_SPREAD_H
#define GF_CATALOG_SPREAD_H

#include "core/base.h"

typedef enum gf_family {
    GF_NO_FAMILY,
#define FAMILY(id, ...) GF_FAMILY_##id,
#include "catalog/families.def"
#undef FAMILY
    GF_FAMILY_COUNT
} gf_family;

typedef struct gf_family_info {
    const char *name;
    const char *key;   /* that settles all its members; NULL if one of them leads */
    const char *total; /* the figure that its members make up, where it has such a key */
    double slack;      /* the share of each member's range that they never all reach at once */
    bool hourly;       /* it may change the simulated year, which is slow */
    bool linear;       /* costs follow it in a straight line, and it sizes nothing */
    bool is_life;      /* without residual value, costs jump where it crosses the horizon */
    bool major;        /* it is tried on the largest site too */
    bool costless;     /* it moves no cost of the site, though a limit may rest on it */
} gf_family_info;

const gf_family_info *gf_family_about(gf_family family);

typedef struct gf_spread {
    gf_family family;   /* GF_NO_FAMILY for a number that is taken as exact */
    double low, high;   /* as multiples of the number */
    const char *source; /* NULL where the range is assumed */
    bool minor;         /* another member stands for the family in a report */
    bool inverse;       /* it is low when its family is high */
} gf_spread;

/* The multiple at a position, which runs from -1 at the family's low end through 0 to 1. */
double gf_spread_factor(const gf_spread *spread, double position);

static inline const char *gf_spread_source(const gf_spread *spread)
{
    return spread->source ? spread->source : "assumed";
}

#endif
