/* The cheapest use of a battery in a market whose import caps are given.
 * Our own method: a dynamic programme over stored energy, with a convex, piecewise linear cost. */
#ifndef GF_MODEL_DISPATCH_LEAST_COST_STORAGE_PLAN_H
#define GF_MODEL_DISPATCH_LEAST_COST_STORAGE_PLAN_H

#include "model/dispatch/least_cost/segment_list.h"
#include "model/dispatch/merit_order.h"

typedef struct gf_storage_plan {
    double gain_kwh[GF_HOURS]; /* the change in stored energy */
    double value[GF_HOURS];    /* of one more stored kWh: the dual price */
    int first_hour;            /* as this hour starts, the battery holds `opening_kwh` */
    double opening_kwh;
    gf_merit_year orders; /* those that it was planned on */

    /* Scratch memory, which starts zeroed and is kept from one plan to the next. */
    double value_ceiling[GF_HOURS], value_floor[GF_HOURS];
    gf_segment_list segments;
} gf_storage_plan;

/* Plans from an hour in which the battery is empty. False if memory runs out. */
bool gf_plan_storage(const gf_market *market, gf_storage_plan *plan);

/* Turns that plan into the equally cheap one that refills soonest, and so is the same whichever
 * hour it began in. Leaves its values alone. False if memory runs out. */
bool gf_refill_soonest(const gf_market *market, gf_storage_plan *plan);
void gf_storage_plan_release(gf_storage_plan *plan);

/* The most that the battery can take in, and give out, in an hour. */
double gf_most_charge_kw(const gf_storage *battery);
double gf_most_discharge_kw(const gf_storage *battery);

/* A plane under one month's least cost, by Lagrangian duality. The cost is at least
 *   constant - opening_value x opening level + closing_value x closing level - sum(cap_price x
 * cap), and for the plan's own caps and levels it is just that. */
typedef struct gf_month_bound {
    double constant, opening_value, closing_value;
    double cap_price[GF_MOST_CAPS]; /* in the order of the market's caps */
} gf_month_bound;

/* By hour of the year. */
typedef struct gf_hour_prices {
    double energy[GF_HOURS];    /* at which the hour clears */
    double headroom[GF_HOURS];  /* of a spare kW that takes the load's swing off the grid */
    double matching[GF_HOURS];  /* of one more contracted kWh, by the premium that it saves */
    double allowance[GF_HOURS]; /* of a kW of solar or wind, through the peaks' allowances */
} gf_hour_prices;

/* `prices` takes those of the month's hours; or is NULL. */
void gf_bound_month(const gf_market *market, const gf_storage_plan *plan, int month,
                    gf_month_bound *bound, gf_hour_prices *prices);

/* The same for the year, at the market's caps and the best levels between months. */
double gf_bound_year(const gf_market *market, const gf_month_bound *months);

#endif
