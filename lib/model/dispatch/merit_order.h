/* What power costs in one hour: every source as an offer of so many kW at a price, cheapest first.
 * Our own form of the merit order of economic dispatch. */
#ifndef GF_MODEL_DISPATCH_MERIT_ORDER_H
#define GF_MODEL_DISPATCH_MERIT_ORDER_H

#include "model/dispatch/market.h"

typedef enum gf_offer_source {
    GF_RENEWABLES,
    GF_UNEXPORTED, /* power kept that could have been exported */
    GF_GRID,
    GF_PRIMES,
    GF_LOST_LOAD, /* load left unserved */
} gf_offer_source;

typedef struct gf_offer {
    double price;
    gf_offer_source source;
    double kw;
} gf_offer;

/* The hour starts from the greatest export that it could make, so that exporting less is an offer
 * like any other, and its cost is convex in the power taken. */
typedef struct gf_merit_order {
    double taken_kw;     /* with the battery idle: the demand and that greatest export */
    double earning;      /* from that export, less the penalties that nothing avoids */
    double import_price; /* below every cap */
    /* For each of the month's caps, the price at which it begins to bind: INFINITY if it cannot,
     * and -INFINITY if the swing passes it whatever the hour does. */
    double *cap_onset;
    double premium_onset; /* the same for imports beyond the contracts */
    gf_offer *offers;
    int count;
} gf_merit_order;

/* An hour has at most an offer for each cap and prime kind, and these. */
enum {
    GF_OTHER_OFFERS = 5,
    GF_MOST_OFFERS = GF_MOST_CAPS + GF_MOST_PRIME_KINDS + GF_OTHER_OFFERS
};

/* Where orders keep their lists, one after another. */
typedef struct gf_order_space {
    gf_offer *offers;
    double *cap_onsets;
} gf_order_space;

/* Fills an order for each of `hours` within one month. Gives what is left of the space. */
gf_order_space gf_merit_orders_fill(const gf_market *market, int first_hour, int hours,
                                    gf_merit_order *orders, gf_order_space space);

/* The orders of every hour. Zeroed is ready, and its memory is kept from one filling to the next.
 */
typedef struct gf_merit_year {
    gf_merit_order hours[GF_HOURS];
    gf_order_space space;
    size_t offer_capacity;
} gf_merit_year;

/* False if memory runs out. */
bool gf_merit_year_fill(const gf_market *market, gf_merit_year *year);
void gf_merit_year_release(gf_merit_year *year);

/* The price of the offer in which `taken_kw` falls. */
static inline double gf_merit_price(const gf_merit_order *order, double taken_kw)
{
    int at = 0;

    for (; at < order->count - 1 && taken_kw > order->offers[at].kw; at++)
        taken_kw -= order->offers[at].kw;
    return order->offers[at].price;
}

/* Above this export price, the site would gain by importing or generating just to export, which one
 * meter does not allow. The merit order then errs against the site, on the side that the hour is
 * not on: an hour of surplus buys at the export price, and any other sells at this one. */
double gf_export_price_ceiling(const gf_dispatch_problem *problem, int hour);

#endif
