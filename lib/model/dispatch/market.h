/* A problem of dispatch with prices in place of its limits, so that each hour can be solved by
 * price alone. Our own method. */
#ifndef GF_MODEL_DISPATCH_MARKET_H
#define GF_MODEL_DISPATCH_MARKET_H

#include "model/dispatch/dispatch.h"

enum {
    GF_MOST_CAPS = GF_MOST_PERIODS + 1
};

/* A month's billed demand within the window of a demand charge costs `penalty` a kWh more above
 * `kw`. */
typedef struct gf_import_cap {
    const bool *window; /* NULL for all hours */
    double kw, penalty;
    int charge; /* its place among the tariff's demand charges */
} gf_import_cap;

/* A problem, and the prices that stand in for its limits. */
typedef struct gf_market {
    const gf_dispatch_problem *problem;
    double usual_price;    /* positive; the scale of tolerances */
    double unserved_price; /* above the cost of any way to serve a kWh */
    double prime_premium;  /* added to generators' prices, to make their run hours last */
    bool primes_first;     /* generators are offered below the grid's price, whatever they cost */
    double reach_kw;       /* the most that an hour's demand can be moved either way */
    gf_import_cap caps[GF_MONTHS][GF_MOST_CAPS]; /* lowest first */
    int cap_count[GF_MONTHS];
} gf_market;

/* Sets the market up with each cap at the peak of `demand_kw`; with no caps if that is NULL. */
void gf_market_init(gf_market *market, const gf_dispatch_problem *problem, double reach_kw,
                    const double *demand_kw);
void gf_market_sort_caps(gf_market *market);

/* Puts the caps of coincident charges at zero, so that every kWh in their windows is dear. */
void gf_market_avoid_peaks(gf_market *market);

#endif
