/* The bills of load-following years that differ only in the solar's scale and the battery's size,
 * as a fading plant's do. They run side by side and keep sums alone, and give what follow_load.h
 * and the tariff would, to the last digit. */
#ifndef GF_MODEL_DISPATCH_FADED_YEARS_H
#define GF_MODEL_DISPATCH_FADED_YEARS_H

#include "model/dispatch/dispatch.h"

/* Fills each outcome's cost and, under a limit on imports, its load and unserved energy; no other
 * sum. False if the years need their hours, as they do with generators, curtailment, tiers or
 * demand charges. */
bool gf_bill_faded_years(const gf_dispatch_problem *problems, size_t count, gf_outcome *outcomes);

#endif
