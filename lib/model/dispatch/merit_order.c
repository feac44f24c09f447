#include "model/dispatch/merit_order.h"

#include <math.h>
#include <stdlib.h>

#include "model/dispatch/billed_demand.h"
#include "model/dispatch/coincident.h"

/* At the same price, the offer that came first is taken first. */
static inline void add_offer(gf_merit_order *order, gf_offer_source source, double price, double kw)
{
    if (kw <= 0)
        return;
    int at = order->count++;

    /* Member by member: a wider copy would wait for the stores that have only just made it. */
    for (; at > 0 && order->offers[at - 1].price > price; at--) {
        order->offers[at].price = order->offers[at - 1].price;
        order->offers[at].source = order->offers[at - 1].source;
        order->offers[at].kw = order->offers[at - 1].kw;
    }
    order->offers[at] = (gf_offer){price, source, kw};
}

/* Adds a penalty to the last `kw` of the offers so far, which must stay spare to hold the swing
 * under a cap. Gives the price at which that begins. */
static inline double penalise_headroom(gf_merit_order *order, double kw, double penalty)
{
    for (int i = order->count - 1; i >= 0; i--) {
        const gf_offer offer = order->offers[i];

        if (offer.kw > kw) {
            order->offers[i].kw -= kw;
            add_offer(order, offer.source, offer.price + penalty, kw);
            return offer.price;
        }
        order->offers[i].price += penalty;
        kw -= offer.kw;
    }
    order->earning -= penalty * kw;
    return -INFINITY;
}

/* Offers the imports from one level to another, with the premium on those beyond the contracts. */
static inline void add_import_block(const gf_carbon_free *terms, int hour, double price,
                                    double from_kw, double to_kw, gf_merit_order *order)
{
    const double matched_kw = terms->premium > 0 ? gf_contracted_kw(terms, hour) : INFINITY;

    if (from_kw <= matched_kw && matched_kw < to_kw)
        order->premium_onset = price;
    add_offer(order, GF_GRID, price, gf_min(to_kw, matched_kw) - from_kw);
    add_offer(order, GF_GRID, price + gf_import_premium(terms),
              to_kw - gf_max(from_kw, matched_kw));
}

/* The caps of an hour in a peak's window, with their allowances: their places, lowest first. */
typedef struct raised_caps {
    int place[GF_MOST_CAPS];
    double kw[GF_MOST_CAPS];
} raised_caps;

static void raise_caps(const gf_market *market, int month, int hour, raised_caps *raised)
{
    for (int i = 0; i < market->cap_count[month]; i++) {
        const gf_import_cap *cap = &market->caps[month][i];
        const gf_demand_charge *charge = &market->problem->tariff->demand[cap->charge];
        const double kw =
            cap->kw + (charge->is_coincident && cap->window[hour]
                           ? gf_window_allowance_kw(market->problem, charge->peak_hour, hour)
                           : 0);
        int at = i;

        for (; at > 0 && raised->kw[at - 1] > kw; at--) {
            raised->kw[at] = raised->kw[at - 1];
            raised->place[at] = raised->place[at - 1];
        }
        raised->kw[at] = kw;
        raised->place[at] = i;
    }
}

/* `raised` is NULL outside the peaks' windows. */
static inline void add_capped_imports(const gf_market *market, int month, int hour, double limit_kw,
                                      const raised_caps *raised, gf_merit_order *order)
{
    const double swing_kw = gf_swing_kw(market->problem, hour);
    double price = order->import_price;
    double offered_kw = 0;
    const gf_carbon_free *terms = &market->problem->carbon_free;
    const int count = market->cap_count[month];

    order->premium_onset = INFINITY;
    for (int rank = 0; rank < count; rank++) {
        const int i = raised ? raised->place[rank] : rank;
        const gf_import_cap *cap = &market->caps[month][i];
        const double room_kw = (raised ? raised->kw[rank] : cap->kw) - swing_kw;

        order->cap_onset[i] = INFINITY;
        if (room_kw >= limit_kw || (cap->window && !cap->window[hour]))
            continue;
        if (room_kw < 0) {
            order->cap_onset[i] = penalise_headroom(order, -room_kw, cap->penalty);
        } else {
            add_import_block(terms, hour, price, offered_kw, room_kw, order);
            order->cap_onset[i] =
                price + (order->premium_onset < INFINITY ? gf_import_premium(terms) : 0);
            offered_kw = room_kw;
        }
        price += cap->penalty;
    }
    add_import_block(terms, hour, price, offered_kw, limit_kw, order);
}

/* What the prime kinds offer in every hour alike. */
typedef struct prime_offers {
    struct {
        double price, kw;
        bool covers_swings;
    } kinds[GF_MOST_PRIME_KINDS];
    int count;
    double least_price; /* at full load and without the premium; INFINITY if there is no kind */
} prime_offers;

static double least_prime_price(const gf_dispatch_problem *problem)
{
    return problem->prime_count > 0 ? gf_prime_price(&problem->primes[0]) : INFINITY;
}

/* The premium falls on the first kind whose hours are limited and on all after it, so that the
 * kinds keep their order. */
static prime_offers prime_offers_of(const gf_market *market)
{
    prime_offers all = {.least_price = least_prime_price(market->problem)};
    double premium = 0;

    for (int i = 0; i < market->problem->prime_count; i++) {
        const gf_prime *prime = &market->problem->primes[i];

        if (prime->kind->max_hours == 0)
            continue;
        premium = prime->kind->max_hours < GF_HOURS ? market->prime_premium : premium;
        all.kinds[all.count].price = gf_prime_price(prime) + premium;
        all.kinds[all.count].kw = prime->kind->count * prime->kind->derated_kw;
        all.kinds[all.count++].covers_swings = gf_covers_swings(prime->kind);
    }
    return all;
}

/* Adds the kinds that run ahead of the grid and can cover a swing, or else the others. */
static inline void add_primes(const gf_market *market, const prime_offers *primes,
                              double floor_price, bool covering, gf_merit_order *order)
{
    for (int i = 0; i < primes->count; i++) {
        double price = gf_max(primes->kinds[i].price, floor_price);

        if (market->primes_first)
            price = gf_min(price, order->import_price - 1e-9 * market->usual_price);
        if (covering == (primes->kinds[i].covers_swings && price < order->import_price))
            add_offer(order, GF_PRIMES, price, primes->kinds[i].kw);
    }
}

static inline double price_ceiling(const gf_dispatch_problem *problem, int hour, double prime_price)
{
    return gf_min(gf_import_limit_kw(problem, hour) > 0 ? problem->import_price[hour] : INFINITY,
                  prime_price);
}

double gf_export_price_ceiling(const gf_dispatch_problem *problem, int hour)
{
    return price_ceiling(problem, hour, least_prime_price(problem));
}

static inline void fill_hour(const gf_market *market, const prime_offers *primes, int month,
                             int hour, gf_merit_order *order)
{
    const gf_dispatch_problem *problem = market->problem;
    const double renewable_kw = gf_renewable_kw(problem, hour);
    const double limit_kw = gf_import_limit_kw(problem, hour);
    const double export_kw = gf_min(problem->export_limit_kw, renewable_kw + market->reach_kw);
    const bool in_window = gf_in_peak_window(problem, hour);
    double floor_price = -INFINITY;
    raised_caps raised;

    order->taken_kw = gf_demand_kw(problem, hour) + export_kw;
    /* More than can be taken, and yet finite. */
    const double plenty_kw = 2 * (order->taken_kw + market->reach_kw) + 1;

    add_offer(order, GF_RENEWABLES, 0, renewable_kw);
    if (export_kw > 0) {
        double price = problem->export_price[hour];

        if (price > 0 && renewable_kw > gf_demand_kw(problem, hour))
            floor_price = price;
        else
            price = gf_min(price, price_ceiling(problem, hour, primes->least_price));
        add_offer(order, GF_UNEXPORTED, price, export_kw);
        order->earning = price * export_kw;
    }
    order->import_price = problem->tariff ? gf_max(problem->import_price[hour], floor_price) : 0;
    add_primes(market, primes, floor_price, true, order);
    if (in_window)
        raise_caps(market, month, hour, &raised);
    add_capped_imports(market, month, hour, gf_min(limit_kw, plenty_kw), in_window ? &raised : NULL,
                       order);
    add_primes(market, primes, floor_price, false, order);
    if (limit_kw < plenty_kw)
        add_offer(order, GF_LOST_LOAD, market->unserved_price, plenty_kw);
}

gf_order_space gf_merit_orders_fill(const gf_market *market, int first_hour, int hours,
                                    gf_merit_order *orders, gf_order_space space)
{
    const prime_offers primes = prime_offers_of(market);
    const int month = gf_month_of_day(first_hour / GF_HOURS_PER_DAY);

    for (int i = 0; i < hours; i++) {
        orders[i] = (gf_merit_order){.cap_onset = space.cap_onsets, .offers = space.offers};
        fill_hour(market, &primes, month, first_hour + i, &orders[i]);
        space.offers += orders[i].count;
        space.cap_onsets += market->cap_count[month];
    }
    return space;
}

static bool make_space(const gf_market *market, gf_merit_year *year)
{
    size_t most = 0;

    for (int month = 0; month < GF_MONTHS; month++)
        most += (size_t)gf_month_hours(month) *
                (size_t)(market->cap_count[month] + market->problem->prime_count + GF_OTHER_OFFERS);
    if (most > year->offer_capacity) {
        gf_merit_year_release(year);
        year->space =
            (gf_order_space){malloc(most * sizeof(gf_offer)), malloc(most * sizeof(double))};
        year->offer_capacity = year->space.offers && year->space.cap_onsets ? most : 0;
    }
    return year->offer_capacity > 0;
}

bool gf_merit_year_fill(const gf_market *market, gf_merit_year *year)
{
    if (!make_space(market, year))
        return false;
    gf_order_space space = year->space;

    for (int month = 0; month < GF_MONTHS; month++) {
        const int first = gf_month_first_hour(month);

        space =
            gf_merit_orders_fill(market, first, gf_month_hours(month), year->hours + first, space);
    }
    return true;
}

void gf_merit_year_release(gf_merit_year *year)
{
    free(year->space.offers);
    free(year->space.cap_onsets);
}
