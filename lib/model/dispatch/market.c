#include "model/dispatch/market.h"

#include <math.h>

static double top_price(const gf_rate *rate)
{
    double top = 0;

    for (int i = 0; i < rate->count; i++)
        top = gf_max(top, rate->tiers[i].price);
    return top;
}

/* The most that one more kW of a month's peak can cost, in that month and through the ratchet. At
 * this penalty it never pays to pass a cap rather than raise it, so the two have the same optimum.
 */
static double cap_penalty(const gf_tariff *tariff, const gf_demand_charge *charge, int month)
{
    double penalty = top_price(&charge->rate[month]);

    for (int billed = 0; !charge->window && billed < GF_MONTHS; billed++)
        if (tariff->ratchet.looks_back[billed][month])
            penalty += tariff->ratchet.share * top_price(&charge->rate[billed]);
    return penalty;
}

/* Gives the most that a month's penalties add up to. */
static double add_caps(gf_market *market, const double *demand_kw)
{
    const gf_tariff *tariff = market->problem->tariff;
    double most = 0;

    for (int month = 0; month < GF_MONTHS; month++) {
        double sum = 0;

        market->cap_count[month] = 0;
        for (int i = 0; tariff && demand_kw && market->problem->import_limit_kw > 0 &&
                        i < tariff->demand_count;
             i++) {
            const bool *window = tariff->demand[i].window;
            const double penalty = cap_penalty(tariff, &tariff->demand[i], month);

            if (penalty > 0)
                market->caps[month][market->cap_count[month]++] =
                    (gf_import_cap){window, gf_month_peak_kw(demand_kw, window, month), penalty, i};
            sum += penalty;
        }
        most = gf_max(most, sum);
    }
    gf_market_sort_caps(market);
    return most;
}

void gf_market_init(gf_market *market, const gf_dispatch_problem *problem, double reach_kw,
                    const double *demand_kw)
{
    const double efficiency =
        gf_cycling_kwh(&problem->battery) > 0 ? problem->battery.efficiency : 1;
    double usual = 0;
    double top = 0;

    market->problem = problem;
    market->reach_kw = reach_kw;
    market->prime_premium = 0;
    market->primes_first = false;
    for (int hour = 0; problem->tariff && hour < GF_HOURS; hour++) {
        usual += fabs(problem->import_price[hour]) / GF_HOURS;
        top = gf_max(top, gf_max(fabs(problem->import_price[hour]), problem->export_price[hour]));
    }
    for (int i = 0; i < problem->prime_count; i++) {
        usual = usual > 0 ? usual : gf_prime_price(&problem->primes[i]);
        top = gf_max(top, gf_prime_price(&problem->primes[i]));
    }
    const double penalties = add_caps(market, demand_kw) + problem->carbon_free.premium;

    market->usual_price = gf_max(usual, 1e-4 * (top + penalties));
    if (market->usual_price < 1e-30)
        market->usual_price = 1;
    market->unserved_price =
        4 * (gf_max(top, market->usual_price) + penalties) / (efficiency * efficiency);
}

void gf_market_sort_caps(gf_market *market)
{
    for (int month = 0; month < GF_MONTHS; month++) {
        gf_import_cap *caps = market->caps[month];

        for (int i = 1; i < market->cap_count[month]; i++) {
            const gf_import_cap cap = caps[i];
            int at = i;

            for (; at > 0 && caps[at - 1].kw > cap.kw; at--)
                caps[at] = caps[at - 1];
            caps[at] = cap;
        }
    }
}

void gf_market_avoid_peaks(gf_market *market)
{
    for (int month = 0; month < GF_MONTHS; month++)
        for (gf_import_cap *cap = market->caps[month];
             cap < market->caps[month] + market->cap_count[month]; cap++)
            if (market->problem->tariff->demand[cap->charge].is_coincident)
                cap->kw = 0;
    gf_market_sort_caps(market);
}
