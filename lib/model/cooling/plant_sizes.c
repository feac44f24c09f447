#include "model/cooling/plant_sizes.h"

#include "core/number.h"

/* Assumed sizes. The smallest mounts in a rack, eight to a position; the rest stand in the row. */
static const double cdu_sizes_kw[] = {100, 300, 600, 1350};

double gf_usual_cdu_kw(double heat_kw)
{
    const gf_sizes sizes = {cdu_sizes_kw, GF_COUNT(cdu_sizes_kw)};

    return gf_standard_size(sizes, gf_min(heat_kw, gf_largest_size(sizes)));
}

bool gf_cdu_mounts_in_rack(double cdu_kw)
{
    return cdu_kw <= cdu_sizes_kw[0];
}

static gf_bank equal_units(double heat_kw, double largest_kw, gf_redundancy redundancy)
{
    const double duty = gf_max(gf_ceil(heat_kw / largest_kw), 2);

    return (gf_bank){gf_round_up(heat_kw / duty, 2), duty, gf_installed_units(duty, redundancy)};
}

gf_bank gf_cooler_bank(double heat_kw, gf_redundancy redundancy)
{
    const double largest_kw = 2000; /* about the largest packaged machine */

    return equal_units(heat_kw, largest_kw, redundancy);
}

gf_bank gf_cooling_bank(gf_cooling_equipment kind, double heat_kw, gf_redundancy redundancy)
{
    const double largest_kw = 500; /* a fan wall */

    return kind == GF_AIR_HANDLERS ? equal_units(heat_kw, largest_kw, redundancy)
                                   : gf_cooler_bank(heat_kw, redundancy);
}
