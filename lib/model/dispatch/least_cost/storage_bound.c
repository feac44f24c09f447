/* Lower bounds on the cost of a month, from a plan's dual prices. Any prices give a true bound, so
 * rounding in the plan can loosen one but cannot make it false. */
#include "model/dispatch/least_cost/storage_plan.h"

#include <string.h>

#include "model/dispatch/coincident.h"

/* The battery as a buyer and a seller of AC power. */
typedef struct battery_bids {
    double charge_kw, discharge_kw, efficiency, per_efficiency;
} battery_bids;

/* The price at which the hour clears, and the least that the hour costs at that price. */
static double clear_hour(const gf_merit_order *order, const battery_bids *battery, double value,
                         double *cost)
{
    const double bid = value * battery->efficiency;
    const double ask = value * battery->per_efficiency;
    double price = gf_merit_price(order, order->taken_kw);

    if (bid > price)
        price = gf_min(bid, gf_merit_price(order, order->taken_kw + battery->charge_kw));
    else if (ask < price && battery->discharge_kw >= order->taken_kw)
        price = ask;
    else if (ask < price)
        price = gf_max(ask, gf_merit_price(order, order->taken_kw - battery->discharge_kw));

    *cost = price * order->taken_kw - order->earning - battery->charge_kw * gf_max(bid - price, 0) -
            battery->discharge_kw * gf_max(price - ask, 0);
    for (int i = 0; i < order->count && order->offers[i].price < price; i++)
        *cost -= order->offers[i].kw * (price - order->offers[i].price);
    return price;
}

/* What the hour's price exceeds a cap's onset by is put down to that cap. */
static double cap_part(const gf_market *market, int month, const gf_merit_order *order,
                       double price, int cap)
{
    return gf_clamp(price - order->cap_onset[cap], 0, market->caps[month][cap].penalty);
}

/* Gives the sum. */
static double add_cap_prices(const gf_market *market, int month, const gf_merit_order *order,
                             double price, double *cap_price)
{
    double sum = 0;

    for (int i = 0; i < market->cap_count[month]; i++) {
        const double part = cap_part(market, month, order, price, i);

        cap_price[i] += part;
        sum += part;
    }
    return sum;
}

static bool output_lowers_demand(const gf_dispatch_problem *problem, int hour)
{
    const double kw = gf_passive_demand_kw(problem, hour);

    return kw > 0 && kw < gf_import_limit_kw(problem, hour);
}

/* Output in the peak hour widens an allowance, and output in its own hour narrows it. */
static void price_allowances(const gf_market *market, int month, int hour,
                             const gf_merit_order *order, gf_hour_prices *prices)
{
    const gf_dispatch_problem *problem = market->problem;

    for (int i = 0; i < market->cap_count[month]; i++) {
        const gf_demand_charge *charge = &problem->tariff->demand[market->caps[month][i].charge];

        if (!charge->is_coincident || gf_window_allowance_kw(problem, charge->peak_hour, hour) == 0)
            continue;
        const double part = cap_part(market, month, order, prices->energy[hour], i);

        prices->allowance[hour] -= output_lowers_demand(problem, hour) ? part : 0;
        prices->allowance[charge->peak_hour] +=
            output_lowers_demand(problem, charge->peak_hour) ? part : 0;
    }
}

void gf_bound_month(const gf_market *market, const gf_storage_plan *plan, int month,
                    gf_month_bound *bound, gf_hour_prices *prices)
{
    const gf_storage *battery = &market->problem->battery;
    const double span_kwh = gf_cycling_kwh(battery);
    const double efficiency = span_kwh > 0 ? battery->efficiency : 1;
    const battery_bids terms = {gf_most_charge_kw(battery), gf_most_discharge_kw(battery),
                                efficiency, 1 / efficiency};
    const int first = gf_month_first_hour(month);
    const int last = gf_month_first_hour(month + 1) - 1;

    *bound =
        (gf_month_bound){.opening_value = plan->value[first], .closing_value = plan->value[last]};
    if (prices)
        memset(prices->allowance + first, 0, (size_t)gf_month_hours(month) * sizeof(double));
    for (int hour = first; hour <= last; hour++) {
        const gf_merit_order *order = &plan->orders.hours[hour];
        double cost;
        const double price = clear_hour(order, &terms, plan->value[hour], &cost);
        const double cap_price = add_cap_prices(market, month, order, price, bound->cap_price);

        if (prices) {
            prices->energy[hour] = price;
            prices->headroom[hour] = cap_price;
            prices->matching[hour] = gf_clamp(price - order->premium_onset, 0,
                                              gf_import_premium(&market->problem->carbon_free));
            if (gf_in_peak_window(market->problem, hour))
                price_allowances(market, month, hour, order, prices);
        }
        if (hour < last)
            cost -= span_kwh * gf_max(plan->value[hour + 1] - plan->value[hour], 0);
        bound->constant += cost;
    }
    for (int i = 0; i < market->cap_count[month]; i++)
        bound->constant += bound->cap_price[i] * market->caps[month][i].kw;
}

double gf_bound_year(const gf_market *market, const gf_month_bound *months)
{
    const double span_kwh = gf_cycling_kwh(&market->problem->battery);
    double cost = 0;

    for (int month = 0; month < GF_MONTHS; month++) {
        const double rise =
            months[(month + 1) % GF_MONTHS].opening_value - months[month].closing_value;

        cost += months[month].constant - span_kwh * gf_max(rise, 0);
        for (int i = 0; i < market->cap_count[month]; i++)
            cost -= months[month].cap_price[i] * market->caps[month][i].kw;
    }
    return cost;
}
