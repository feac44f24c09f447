#include "catalog/spread.h"

static const gf_family_info families[GF_FAMILY_COUNT] = {
#define FAMILY(id, ...) [GF_FAMILY_##id] = {__VA_ARGS__},
#include "catalog/families.def"
};

const gf_family_info *gf_family_about(gf_family family)
{
    return &families[family];
}

double gf_spread_factor(const gf_spread *spread, double position)
{
    const double own = spread->inverse ? -position : position;

    return 1 + own * (own < 0 ? 1 - spread->low : spread->high - 1);
}
