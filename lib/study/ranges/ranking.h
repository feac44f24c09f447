/* What each family of defaults does to a site's costs and verdict. */
#ifndef GF_STUDY_RANGES_RANKING_H
#define GF_STUDY_RANGES_RANKING_H

#include "study/ranges/reliance.h"

typedef struct gf_family_effect {
    gf_family family;
    double changes[2];    /* of the leading cost, at the low end and the high; NAN if unknown */
    const char *turns[2]; /* the rule or limit by which the verdict turns there; or NULL */
} gf_family_effect;

typedef struct gf_ranking {
    const gf_reliance *reliance;
    gf_family_effect effects[GF_FAMILY_COUNT];
    size_t count;
    double cost; /* the leading one; NAN if the site has none */
    bool passes;
    const char *turns_together;
} gf_ranking;

/* Sorts the effects, and puts their table and the turns of the verdict. */
void gf_put_ranking(gf_step s, gf_ranking *ranking);

#endif
