/* The totals of the accounts, over the whole horizon. */
#include <math.h>

#include "model/finance/capital_spent.h"
#include "stage/cost/accounts.h"

static void put_running_total(gf_step s, const gf_cash *all, double years)
{
    const double total = all->energy + all->other_running;
    const double level = years * gf_get(s, F_COST_OPEX_PER_YEAR);
    const bool is_level = !gf_differs(total, level);

    gf_put(s, F_COST_OPEX_TOTAL, total,
           is_level ? "{finance.years} × {cost.opex_per_year}"
                    : "{cost.opex_per_year} in the first of {finance.years}, with trends, "
                      "fading and build-out in the rest");
}

/* Most sites have none of these, and their total then reads as the textbook's. */
static const char *put_term(gf_step s, gf_figure figure, double value, const char *sign)
{
    gf_put(s, figure, value, NULL);
    return value != 0 ? gf_format_text(s, " %s {%s}", sign, gf_figure_name(figure)) : "";
}

static void put_total(gf_step s, const gf_cash *all, double later_capital)
{
    const char *later =
        gf_known(s, F_BUILDOUT) ? put_term(s, F_COST_LATER_CAPEX, later_capital, "+") : "";
    const char *replaced = put_term(s, F_COST_REPLACEMENTS, all->replacements, "+");
    const char *repaid = put_term(s, F_COST_INCENTIVES, all->incentives, "-");
    gf_put(s, F_COST_TOTAL,
           gf_get(s, F_COST_CAPEX) + later_capital + all->replacements - all->incentives +
               gf_get(s, F_COST_OPEX_TOTAL),
           gf_format_text(s, "{cost.capex}%s%s%s + {cost.opex_total}", later, replaced, repaid));
}

static void put_residual(gf_step s, const gf_cash_flow *flow)
{
    gf_put(s, F_COST_RESIDUAL_VALUE, flow->residual_value, NULL);
    gf_put(s, F_COST_PRESENT_RESIDUAL, flow->present_residual,
           "{cost.residual_value} ÷ (1 + {finance.discount_rate}) ^ {finance.years}");
    if (flow->present_nearly_new > 0)
        gf_put(s, F_COST_NEARLY_NEW, flow->present_nearly_new, NULL);
}

void gf_step_lifetime_cost(gf_step s)
{
    gf_take(s, F_COST_YEARS, K_FINANCE_YEARS);
    gf_take(s, F_COST_DISCOUNT_RATE, K_FINANCE_DISCOUNT_RATE);
    const gf_accounts *accounts = gf_accounts_of(s);
    if (!accounts)
        return;
    const double years = gf_number(s, K_FINANCE_YEARS);
    const double rate = gf_number(s, K_FINANCE_DISCOUNT_RATE);
    const gf_cash all = gf_cash_flow_sum(&accounts->flow);

    gf_put(s, F_COST_NET_CAPEX, gf_cash_total(&accounts->flow.years[0]), NULL);
    put_running_total(s, &all, years);
    put_total(s, &all, gf_cash_flow_later_capital(&accounts->flow));
    gf_put(s, F_COST_PRESENT_CASH, all.present,
           "each payment in {cost.total}, discounted at {finance.discount_rate}");
    put_residual(s, &accounts->flow);
    const char *forgone = accounts->resale_forgone > 0
                              ? put_term(s, F_COST_RESALE_FORGONE, accounts->resale_forgone, "+")
                              : "";
    gf_put(s, F_COST_NET_PRESENT, accounts->site.cost,
           gf_format_text(s,
                          "{cost.present_cash}%s - {cost.residual_value} ÷ (1 + "
                          "{finance.discount_rate}) ^ {finance.years}",
                          forgone));
    gf_put(s, F_COST_PER_YEAR, accounts->site.cost / gf_annuity_factor(rate, years),
           "{cost.net_present} as level payments over {finance.years} at {finance.discount_rate}");
    if (accounts->payments > 0)
        gf_put(s, F_COST_INDICATIVE_SHARE, accounts->indicative_payments / accounts->payments,
               NULL);
}

void gf_step_capital_spent(gf_step s)
{
    const gf_accounts *accounts = gf_accounts_of(s);

    if (!accounts)
        return;
    const gf_cash_flow *flow = &accounts->flow;
    gf_capital_spent *spent = gf_alloc(s, 1, sizeof *spent);
    gf_capital_sum *by_year = gf_alloc(s, (size_t)flow->year_count + 1, sizeof *by_year);
    gf_capital_sum sum = {0};

    for (int year = 0; year <= flow->year_count; year++) {
        sum.gross += flow->years[year].capital;
        sum.net += flow->years[year].capital - flow->years[year].incentives;
        by_year[year] = sum;
    }
    *spent = (gf_capital_spent){by_year, flow->year_count};
    gf_put_object(s, F_CAPITAL_SPENT, spent, NULL);
}
