/* Sizes of cooling plant where a site states none. The sizes are our own assumptions. */
#ifndef GF_MODEL_COOLING_PLANT_SIZES_H
#define GF_MODEL_COOLING_PLANT_SIZES_H

#include <stdbool.h>

#include "model/cooling/water_loop.h"
#include "model/electrical/standard_sizes.h"

double gf_usual_cdu_kw(double heat_kw);

bool gf_cdu_mounts_in_rack(double cdu_kw);

/* Equal chillers, coolers or towers that share the heat, at least two of them on duty. */
gf_bank gf_cooler_bank(double heat_kw, gf_redundancy redundancy);

gf_bank gf_cooling_bank(gf_cooling_equipment kind, double heat_kw, gf_redundancy redundancy);

#endif
