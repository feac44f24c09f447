#include "model/dispatch/shift.h"

enum {
    MOST_SLICES = 8
}; /* of an hour, each way; the rest of its flexibility stays unused */

/* IT load that an hour could take on, or shed, at one price. */
typedef struct slice {
    double price, kw;
    int hour;
} slice;

/* Best first: the prices of load to shed are negated. */
typedef struct price_stack {
    slice slices[GF_HOURS_PER_DAY * MOST_SLICES];
    int count;
    double sign;
} price_stack;

static void add_slice(price_stack *l, slice new)
{
    int at = l->count++;

    for (; at > 0 && l->slices[at - 1].price > new.price; at--)
        l->slices[at] = l->slices[at - 1];
    l->slices[at] = new;
}

/* Slices the offers that lie within `kw` of IT load above or below the hour's load, nearest first.
 * At one price, as under net metering, the site's own surplus is preferred to the grid. */
static void add_hour(price_stack *l, const gf_merit_order *order, int hour, double kw,
                     double site_per_it, double preference)
{
    const double low_kw = order->taken_kw - (l->sign > 0 ? 0 : kw * site_per_it);
    const double high_kw = low_kw + kw * site_per_it;
    slice found[GF_MOST_OFFERS];
    double from_kw = 0;
    int count = 0;

    for (int i = 0; i < order->count; i++) {
        const gf_offer *offer = &order->offers[i];
        const double part_kw = gf_min(from_kw + offer->kw, high_kw) - gf_max(from_kw, low_kw);
        const double price = offer->price - (offer->source < GF_GRID ? preference : 0);

        if (part_kw > 0)
            found[count++] = (slice){l->sign * price, part_kw / site_per_it, hour};
        from_kw += offer->kw;
    }
    for (int i = 0; i < count && i < MOST_SLICES; i++)
        add_slice(l, found[l->sign > 0 ? i : count - 1 - i]);
}

/* The most that can move with every kWh going to a cheaper place. */
static double worth_moving_kwh(const price_stack *up, const price_stack *down, double noise)
{
    double moved_kwh = 0;
    double up_kwh = 0;
    double down_kwh = 0;

    for (int i = 0, k = 0; i < up->count && k < down->count;) {
        if (up->slices[i].price + down->slices[k].price > -noise)
            break;
        moved_kwh = gf_min(up_kwh + up->slices[i].kw, down_kwh + down->slices[k].kw);
        if (moved_kwh == up_kwh + up->slices[i].kw)
            up_kwh += up->slices[i++].kw;
        else
            down_kwh += down->slices[k++].kw;
    }
    return moved_kwh;
}

static void take(const price_stack *l, double kwh, double *change_kw)
{
    for (int first = 0, end = 0; first < l->count && kwh > 0; first = end) {
        double rung_kwh = 0;

        for (; end < l->count && l->slices[end].price == l->slices[first].price; end++)
            rung_kwh += l->slices[end].kw;
        for (int i = first; i < end; i++)
            change_kw[l->slices[i].hour] += l->sign * l->slices[i].kw * gf_min(kwh / rung_kwh, 1);
        kwh -= rung_kwh;
    }
}

void gf_shift_day(const gf_market *market, int day, const gf_flexibility *flexibility,
                  double *change_kw)
{
    const double preference = 1e-5 * market->usual_price;
    gf_offer offers[GF_HOURS_PER_DAY * GF_MOST_OFFERS];
    double cap_onsets[GF_HOURS_PER_DAY * GF_MOST_CAPS];
    gf_merit_order orders[GF_HOURS_PER_DAY];
    price_stack up;
    price_stack down;

    gf_merit_orders_fill(market, day * GF_HOURS_PER_DAY, GF_HOURS_PER_DAY, orders,
                         (gf_order_space){offers, cap_onsets});
    up.count = down.count = 0;
    up.sign = 1;
    down.sign = -1;
    for (int hour = 0; hour < GF_HOURS_PER_DAY; hour++) {
        const gf_flexibility *may = &flexibility[hour];

        add_hour(&up, &orders[hour], hour, may->up_kw, may->site_per_it, preference);
        add_hour(&down, &orders[hour], hour, may->down_kw, may->site_per_it, preference);
        change_kw[hour] = 0;
    }
    const double moved_kwh = worth_moving_kwh(&up, &down, preference / 2);

    take(&up, moved_kwh, change_kw);
    take(&down, moved_kwh, change_kw);
}
