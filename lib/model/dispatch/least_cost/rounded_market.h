/* A market whose powers and energies are rounded to single precision. Many caps cost the same to
 * within a search's tolerance, and last digits, such as the order of a sum leaves, would choose
 * among them. A search on the rounded market does not see those digits. The method is our own. */
#ifndef GF_MODEL_DISPATCH_LEAST_COST_ROUNDED_MARKET_H
#define GF_MODEL_DISPATCH_LEAST_COST_ROUNDED_MARKET_H

#include "model/dispatch/merit_order.h"

typedef struct gf_rounded_market {
    gf_market market;
    gf_dispatch_problem problem;
    gf_generator kinds[GF_MOST_PRIME_KINDS];
    double load_kw[GF_HOURS], busiest_kw[GF_HOURS], metered_kw[GF_HOURS], renewable_kw[GF_HOURS];
    double unmoved_kw[GF_HOURS], limit_kw[GF_HOURS];
} gf_rounded_market;

void gf_round_market(const gf_market *market, gf_rounded_market *rounded);

/* Raises caps that were chosen on the rounded market, so that no load passes them by rounding. */
void gf_allow_for_rounding(gf_market *market);

#endif
