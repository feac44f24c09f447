#include "model/dispatch/least_cost/cap_programme.h"

#include <math.h>

#include "core/interpolate.h"

/* A charge is the highest of some lines in the demand. */
typedef struct line {
    double at_zero, price;
} line;

static bool tiers_rise(const gf_rate *rate)
{
    for (int i = 0; i < rate->count; i++)
        if (rate->tiers[i].price < (i > 0 ? rate->tiers[i - 1].price : 0))
            return false;
    return true;
}

bool gf_demand_is_convex(const gf_tariff *tariff)
{
    for (int i = 0; i < tariff->demand_count; i++)
        for (int month = 0; month < GF_MONTHS; month++)
            if (!tiers_rise(&tariff->demand[i].rate[month]))
                return false;
    return true;
}

static line line_at(const gf_rate *rate, double kw)
{
    const double price = gf_max(gf_rate_marginal(rate, kw, 1), 0);

    return (line){gf_rate_charge(rate, kw, 1) - price * kw, price};
}

/* One for each tier; where the tiers fall, only that in which the search began. */
static int lines_of(const gf_cap_programme *p, int charge, int month, line *lines)
{
    const gf_rate *rate = &p->market->problem->tariff->demand[charge].rate[month];

    if (!tiers_rise(rate)) {
        lines[0] = line_at(rate, p->first.kw[charge][month]);
        return 1;
    }
    for (int i = 0; i < rate->count; i++)
        lines[i] = line_at(rate, i > 0 ? rate->tiers[i - 1].up_to : 0);
    return rate->count;
}

double gf_demand_cost(const gf_cap_programme *p, const gf_peaks *caps)
{
    const gf_tariff *tariff = p->market->problem->tariff;
    double sum = 0;

    for (int charge = 0; tariff && charge < tariff->demand_count; charge++) {
        for (int month = 0; month < GF_MONTHS; month++) {
            const double kw =
                tariff->demand[charge].window
                    ? gf_max(caps->kw[charge][month], tariff->demand[charge].minimum_kw)
                    : gf_billing_demand_kw(&tariff->ratchet, caps->kw[charge], month);
            line lines[GF_MOST_TIERS];
            const int count = lines_of(p, charge, month, lines);
            double cost = 0;

            for (int i = 0; i < count; i++)
                cost = gf_max(cost, lines[i].at_zero + lines[i].price * kw);
            sum += cost;
        }
    }
    return sum;
}

/* cost >= at_zero + price x cap */
static void require_line(gf_lp *lp, const gf_cap_programme *p, int cost_column, line l,
                         int cap_column)
{
    gf_lp_row row = {0};

    gf_lp_add_term(&row, cost_column, 1);
    if (cap_column)
        gf_lp_add_term(&row, cap_column, -l.price * p->unit_kw / p->unit_cost);
    gf_lp_require(lp, &row, l.at_zero / p->unit_cost);
}

static void add_demand_charge(gf_lp *lp, const gf_cap_programme *p, int charge, int month)
{
    const gf_tariff *tariff = p->market->problem->tariff;
    const gf_ratchet *ratchet = tariff->demand[charge].window ? NULL : &tariff->ratchet;
    const double minimum_kw = ratchet ? ratchet->minimum_kw : tariff->demand[charge].minimum_kw;
    const int *caps = p->cap_column[charge];
    line lines[GF_MOST_TIERS];
    const int count = lines_of(p, charge, month, lines);
    const int cost = count > 0 ? gf_lp_add_column(lp, 1, 0, INFINITY) : 0;

    for (const line *l = lines; l < lines + count; l++) {
        require_line(lp, p, cost, *l, caps[month]);
        if (minimum_kw > 0)
            require_line(lp, p, cost, (line){l->at_zero + l->price * minimum_kw, 0}, 0);
        for (int other = 0; ratchet && other < GF_MONTHS; other++)
            if (ratchet->looks_back[month][other])
                require_line(lp, p, cost, (line){l->at_zero, l->price * ratchet->share},
                             caps[other]);
    }
}

void gf_add_cap_constraints(gf_lp *lp, gf_cap_programme *p, double most_span_kwh,
                            double most_reach_kw)
{
    const gf_market *market = p->market;
    const gf_dispatch_problem *problem = market->problem;
    const double most_import_kw =
        gf_min(gf_hours_max(problem->load_kw) + problem->auxiliary_kw + most_reach_kw,
               problem->import_limit_kw);
    double most_swing_kw = 0;

    for (int hour = 0; problem->busiest_kw && hour < GF_HOURS; hour++)
        most_swing_kw = gf_max(most_swing_kw, gf_swing_kw(problem, hour));
    for (int month = 0; month < GF_MONTHS; month++) {
        p->cost_column[month] = gf_lp_add_column(lp, 1, -INFINITY, INFINITY);
        p->level_column[month] = gf_lp_add_column(lp, 0, 0, most_span_kwh / p->unit_kw);
        for (int i = 0; i < market->cap_count[month]; i++) {
            const gf_import_cap *cap = &market->caps[month][i];

            p->cap_column[cap->charge][month] =
                gf_lp_add_column(lp, 0, 0, (most_import_kw + most_swing_kw) / p->unit_kw);
        }
    }
    for (int charge = 0; problem->tariff && charge < problem->tariff->demand_count; charge++)
        for (int month = 0; month < GF_MONTHS; month++)
            add_demand_charge(lp, p, charge, month);
}

gf_lp_row gf_month_cut(const gf_cap_programme *p, int month, const gf_month_bound *bound)
{
    const double scale = p->unit_kw / p->unit_cost;
    gf_lp_row row = {0};

    gf_lp_add_term(&row, p->cost_column[month], 1);
    gf_lp_add_term(&row, p->level_column[month], bound->opening_value * scale);
    gf_lp_add_term(&row, p->level_column[(month + 1) % GF_MONTHS], -bound->closing_value * scale);
    for (int i = 0; i < p->market->cap_count[month]; i++)
        gf_lp_add_term(&row, p->cap_column[p->market->caps[month][i].charge][month],
                       bound->cap_price[i] * scale);
    return row;
}

void gf_set_caps(gf_market *market, const gf_peaks *caps)
{
    for (int month = 0; month < GF_MONTHS; month++)
        for (int i = 0; i < market->cap_count[month]; i++)
            market->caps[month][i].kw = caps->kw[market->caps[month][i].charge][month];
    gf_market_sort_caps(market);
}

gf_peaks gf_caps_of(const gf_market *market)
{
    gf_peaks caps = {0};

    for (int month = 0; month < GF_MONTHS; month++)
        for (int i = 0; i < market->cap_count[month]; i++)
            caps.kw[market->caps[month][i].charge][month] = market->caps[month][i].kw;
    return caps;
}

void gf_move_caps(const gf_lp *lp, const gf_cap_programme *p, double damping, gf_peaks *caps)
{
    for (int month = 0; month < GF_MONTHS; month++) {
        for (int i = 0; i < p->market->cap_count[month]; i++) {
            const int charge = p->market->caps[month][i].charge;
            const double favoured_kw = gf_lp_value(lp, p->cap_column[charge][month]) * p->unit_kw;
            double *kw = &caps->kw[charge][month];

            *kw = gf_max(gf_lerp(*kw, favoured_kw, damping), 0);
        }
    }
}
