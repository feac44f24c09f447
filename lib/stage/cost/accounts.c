/* Puts each line of each year's ledger into the cash flow, and charges it to its kind and group. */
#include "stage/cost/accounts.h"

#include <math.h>

#include "stage/cost/trends.h"

static void charge(gf_accounts *accounts, const gf_phase *phase, const gf_cost_line *line,
                   gf_payment payment)
{
    accounts->kinds[line->kind].total += payment.paid;
    accounts->kinds[line->kind].present += payment.net_present;
    accounts->kinds[line->kind].indicative_present +=
        line->part.indicative ? payment.net_present : 0;
    accounts->payments += fabs(payment.paid);
    accounts->indicative_payments += line->part.indicative ? fabs(payment.paid) : 0;
    accounts->supply_present += gf_is_supply(line->kind) ? payment.net_present_resold : 0;
    if (line->group != GF_SITE)
        accounts->groups[phase->group_ids[line->group]].cost += payment.net_present;
    else if (gf_is_shared_by_energy(line->kind))
        accounts->shared_by_energy += payment.net_present;
    else
        accounts->shared_by_peak += payment.net_present;
}

static void add_later_outlay(gf_step s, gf_accounts *accounts, gf_outlay outlay)
{
    accounts->later = gf_grow(s, accounts->later, accounts->later_count, sizeof *accounts->later);
    accounts->later[accounts->later_count++] = outlay;
}

static void note_purchase(gf_step s, gf_accounts *accounts, gf_capital_cost cost)
{
    accounts->purchases =
        gf_grow(s, accounts->purchases, accounts->purchase_count, sizeof *accounts->purchases);
    accounts->purchases[accounts->purchase_count++] = cost;
}

static void add_asset(gf_step s, gf_accounts *accounts, const gf_timeline *timeline,
                      const gf_asset *asset)
{
    double *residual_shares = gf_alloc(s, asset->purchase_count, sizeof *residual_shares);

    gf_residual_shares(&accounts->flow.terms, asset->purchases, asset->purchase_count,
                       asset->needs[timeline->phase_count - 1].units, residual_shares);
    for (size_t i = asset->purchase_count; i-- > 0;) {
        const gf_purchase *purchase = &asset->purchases[i];
        const double share_of_need = purchase->units / asset->needs[purchase->need].units;

        for (const gf_asset_line *at = asset->lines; at && at < asset->lines + asset->line_count;
             at++) {
            if (at->phase != purchase->need)
                continue;
            const gf_capital_cost cost = {
                .at_years = purchase->at_years,
                .price = gf_line_amount(at->line) * share_of_need,
                .incentive = at->line->incentive,
                .residual_share = residual_shares[i],
                .replaces = purchase->replaces,
                .is_building = at->line->is_building,
                .nearly_new = gf_is_nearly_new(purchase, timeline->horizon_years),
            };
            const gf_payment payment = gf_cash_flow_add_capital(&accounts->flow, cost);
            charge(accounts, &timeline->phases[at->phase], at->line, payment);
            note_purchase(s, accounts, cost);
            if (at->line->kind == GF_COST_FACILITY && !cost.replaces)
                accounts->equipment[at->line->equipment] += cost.price;
            if (cost.at_years > 0)
                add_later_outlay(s, accounts, (gf_outlay){cost.at_years, payment.paid});
        }
    }
}

/* What owned units fetch falls from today's price to nothing at the end of their life. */
static double resale_at(const gf_cash_terms *terms, const gf_cost_line *line, double at_years)
{
    return line->resale_price * gf_residual_share(terms->depreciation, terms->discount_rate,
                                                  at_years, line->owned_years);
}

/* Keeping them forgoes today's price. That comes back in part when a later phase gives them up, or
 * at the horizon. */
static void add_resale(gf_step s, gf_accounts *accounts, const gf_timeline *timeline,
                       const gf_asset *asset)
{
    const gf_cash_terms *terms = &accounts->flow.terms;
    gf_cost_line line = *asset->lines->line;
    double kept = gf_owned_units(asset->needs, 0);
    const double forgone = kept * line.resale_price;

    if (forgone == 0)
        return;
    line.kind = GF_COST_RESALE;
    line.part.indicative = false;
    accounts->resale_forgone += forgone;
    charge(accounts, timeline->phases, &line, (gf_payment){0, forgone, forgone});
    for (size_t phase = 1; phase < timeline->phase_count; phase++) {
        const double at_years = asset->needs[phase].from_years;
        const double sold = kept - gf_owned_units(asset->needs, phase);
        const gf_capital_cost sale = {at_years, -sold * resale_at(terms, &line, at_years)};

        kept -= sold;
        if (sale.price == 0)
            continue;
        charge(accounts, timeline->phases, &line, gf_cash_flow_add_capital(&accounts->flow, sale));
        note_purchase(s, accounts, sale);
        add_later_outlay(s, accounts, (gf_outlay){at_years, sale.price});
    }
    charge(accounts, timeline->phases, &line,
           gf_cash_flow_add_residual(&accounts->flow,
                                     kept * resale_at(terms, &line, terms->horizon_years)));
}

/* At the first year's prices. */
static double running_cost(const gf_cost_line *line, const gf_energy_year *energy)
{
    switch (line->kind) {
    case GF_COST_ELECTRICITY:
        return energy->bill;
    case GF_COST_FUEL:
        return energy->fuel_cost;
    case GF_COST_ENGINE_WEAR:
        return energy->engine_wear;
    default:
        return gf_line_amount(line);
    }
}

static double trend_of(const gf_cost_line *line, gf_trends trends)
{
    if (line->fixed_price)
        return 0;
    if (line->kind == GF_COST_ELECTRICITY || line->kind == GF_COST_CONTRACTS)
        return trends.electricity;
    return line->kind == GF_COST_FUEL ? trends.fuel : trends.other;
}

static void add_work(gf_group_account *account, const gf_ledger_group *group, double weight,
                     double work_left)
{
    account->unpriced |= group->unpriced;
    account->gpu_hours += weight * work_left * group->gpu_hours;
    account->device_gpu_hours += weight * work_left * group->device_gpu_hours;
    account->h100_hours += weight * work_left * group->h100_hours;
    account->million_tokens += weight * work_left * group->million_tokens;
    account->peak_kw_years += weight * group->peak_kw;
    account->mean_kw_years += weight * group->mean_kw;
}

static void add_year(gf_accounts *accounts, const gf_timeline *timeline, int year)
{
    const gf_phase *phase = gf_phase_in_year(timeline, year);
    const gf_ledger *ledger = phase->ledger;
    const gf_energy_year *energy = &timeline->energy[year];
    const double weight =
        gf_year_weight(accounts->flow.terms.discount_rate, year, timeline->horizon_years);

    for (size_t i = 0; i < ledger->lines.count; i++) {
        const gf_cost_line *line = &ledger->lines.items[i];

        if (gf_is_capital(line->kind))
            continue;
        const gf_yearly_cost cost = {
            .year = year,
            .per_year = running_cost(line, energy),
            .trend = trend_of(line, accounts->flow.terms.trends),
            .is_energy = line->kind == GF_COST_ELECTRICITY || line->kind == GF_COST_CONTRACTS ||
                         line->kind == GF_COST_FUEL,
        };
        charge(accounts, phase, line, gf_cash_flow_add_yearly(&accounts->flow, cost));
    }
    const double work_left = gf_work_left(ledger, energy);
    for (int i = 0; i < ledger->group_count; i++) {
        add_work(&accounts->groups[phase->group_ids[i]], &ledger->groups[i], weight, work_left);
        add_work(&accounts->site, &ledger->groups[i], weight, work_left);
    }
    accounts->present_kwh += weight * (energy->load_kwh - energy->unserved_kwh);
}

static double share_of(double own, double whole, int count)
{
    return whole > 0 ? own / whole : 1.0 / count;
}

static void allocate_shared_costs(gf_accounts *accounts)
{
    const gf_group_account *site = &accounts->site;
    const int count = accounts->group_count;

    for (gf_group_account *group = accounts->groups; group && group < accounts->groups + count;
         group++)
        group->cost +=
            accounts->shared_by_peak * share_of(group->peak_kw_years, site->peak_kw_years, count) +
            accounts->shared_by_energy * share_of(group->mean_kw_years, site->mean_kw_years, count);
}

void gf_step_accounts(gf_step s)
{
    const gf_timeline *timeline = gf_timeline_of(s);
    gf_accounts *accounts = gf_alloc(s, 1, sizeof *accounts);
    gf_cash *years = gf_alloc(s, (size_t)timeline->year_count + 1, sizeof *years);
    const gf_cash_terms terms = {
        .horizon_years = timeline->horizon_years,
        .discount_rate = gf_number(s, K_FINANCE_DISCOUNT_RATE),
        .trends = gf_trends_of(s),
        .depreciation = (gf_depreciation)gf_choice(s, K_FINANCE_DEPRECIATION),
        .credits_residual = gf_flag(s, K_FINANCE_RESIDUAL_VALUE),
    };
    size_t asset_count = 0;

    accounts->flow = gf_cash_flow_start(terms, years);
    accounts->group_count = timeline->group_count;
    accounts->groups = gf_alloc(s, (size_t)timeline->group_count, sizeof *accounts->groups);
    const gf_asset *assets = gf_assets_of(s, timeline, &asset_count);
    for (size_t i = 0; i < asset_count; i++) {
        add_asset(s, accounts, timeline, &assets[i]);
        add_resale(s, accounts, timeline, &assets[i]);
    }
    for (int year = 1; year <= timeline->year_count; year++)
        add_year(accounts, timeline, year);
    accounts->site.cost = gf_cash_flow_net_present(&accounts->flow) + accounts->resale_forgone;
    allocate_shared_costs(accounts);
    gf_put_object(s, F_ACCOUNTS, accounts, NULL);
}
