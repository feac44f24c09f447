/* The convex model's loads and prices, read from the full plan so that the two cannot drift apart.
 */
#include <math.h>
#include <string.h>

#include "model/dispatch/coincident.h"
#include "model/dispatch/least_cost/least_cost.h"
#include "stage/cost/cost_lines.h"
#include "study/optimize/search.h"

static gf_cost_lines lines_of(gf_search *s, gf_figure figure)
{
    const gf_cost_lines *lines = gf_search_data(s, figure);

    return lines ? *lines : (gf_cost_lines){0};
}

static double yearly_price(const gf_search *s, const gf_cost_line *line)
{
    return gf_line_yearly_price(line, s->site->top.values[K_FINANCE_DISCOUNT_RATE]->number) *
           (gf_is_capital(line->kind) ? 1 : s->levelising.other) / s->levelising.electricity;
}

static double source_price(gf_search *s, gf_figure figure)
{
    const gf_cost_lines lines = lines_of(s, figure);
    double price = 0;

    for (size_t i = 0; i < lines.count; i++)
        price += yearly_price(s, &lines.items[i]);
    return price;
}

/* `life_years` stands in for the plan's, unless it is zero. */
static void price_sources(gf_search *s, double life_years)
{
    const gf_cost_lines lines = lines_of(s, F_BATTERY_LINES);
    double *cost = s->problem.yearly_cost.of;

    cost[GF_SOLAR_KW] = source_price(s, F_SOLAR_LINES);
    cost[GF_WIND_KW] = source_price(s, F_WIND_LINES);
    cost[GF_BANK_KWH] = cost[GF_BANK_KW] = 0;
    for (size_t i = 0; i < lines.count; i++) {
        gf_cost_line line = lines.items[i];

        line.life_years = life_years > 0 ? life_years : line.life_years;
        cost[strcmp(line.unit, "kW") == 0 ? GF_BANK_KW : GF_BANK_KWH] += yearly_price(s, &line);
    }
}

/* Each kind has two lines, its capital and its upkeep. The last line, of wear, is a running cost.
 */
static void price_generators(gf_search *s)
{
    const gf_cost_lines lines = lines_of(s, F_GENERATOR_LINES);

    for (size_t at = 0; at + 1 < lines.count; at++) {
        const double price = yearly_price(s, &lines.items[at]);
        int i = 0;

        while (i < s->kind_count && (size_t)s->kinds[i].item != at / 2)
            i++;
        if (i < s->kind_count)
            s->problem.yearly_cost.of[GF_FIRST_GENERATOR_KW + i] += price;
        else
            s->closed_cost += price * lines.items[at].part.quantity;
    }
}

static void take_primes(gf_search *s)
{
    const gf_generators *all = gf_search_data(s, F_GENERATORS);
    gf_mix_problem *problem = &s->problem;

    for (int prime = 0; all && prime < problem->supply.prime_count; prime++) {
        const gf_generator *kind = problem->supply.primes[prime].kind;
        int i = 0;

        while (s->kinds[i].item != kind - all->kinds)
            i++;
        const int size = GF_FIRST_GENERATOR_KW + i;
        s->kinds[i].kind.unit_kw = kind->unit_kw;
        s->kinds[i].kind.derated_kw = kind->derated_kw;
        problem->supply.primes[prime].kind = &s->kinds[i].kind;
        problem->supply.primes[prime].fuel_price *= s->levelising.fuel / s->levelising.electricity;
        problem->supply.primes[prime].upkeep_per_kwh *=
            s->levelising.other / s->levelising.electricity;
        problem->prime_size[prime] = size;
        problem->prime_share[prime] = kind->derated_kw / kind->unit_kw;
        /* A larger unit would spread its idle fuel over more kWh than the model allows for. */
        s->is_relaxation &= kind->idle_fuel_per_h == 0 || problem->unit.of[size] > 0 ||
                            !gf_size_is_open(problem, size);
    }
}

static bool take_hours(double *to, const double *from)
{
    bool differs = false;

    for (int hour = 0; from && hour < GF_HOURS; hour++) {
        differs |= fabs(to[hour] - from[hour]) > 1e-6 * fabs(from[hour]);
        to[hour] = from[hour];
    }
    return differs;
}

static bool take_series(gf_search *s, const gf_dispatch_problem *from)
{
    bool differs = take_hours(s->load_kw, from->load_kw);

    differs |= take_hours(s->import_price, from->import_price);
    differs |= take_hours(s->export_price, from->export_price);
    return differs;
}

/* These live in the plan, which may have worked them out again. */
void gf_point_model_at_plan(gf_search *s)
{
    gf_dispatch_problem *supply = &s->problem.supply;
    const gf_dispatch_problem *planned = gf_search_data(s, F_SUPPLY);

    supply->tariff = planned ? planned->tariff : NULL;
    supply->busiest_kw = planned ? planned->busiest_kw : NULL;
    supply->metered_kw = planned ? planned->metered_kw : NULL;
    supply->unmoved_kw = planned ? planned->unmoved_kw : NULL;
    supply->hourly_limit_kw = planned ? planned->hourly_limit_kw : NULL;
    supply->solar.hours = gf_search_data(s, F_SOLAR_YIELD_HOURS);
    supply->wind.hours = gf_search_data(s, F_WIND_YIELD_HOURS);
    gf_point_contracts_at_plan(s);
    s->posed = s->problem;
    s->posed.low = s->floor;
    s->posed.high = s->ceiling;
}

static bool moves_work(const gf_site *site)
{
    for (size_t group = 0; group < gf_site_group_count(site); group++) {
        const gf_value *flexible = gf_site_value(site, K_WORKLOAD_FLEXIBLE, group);

        if (flexible && flexible->number > 0)
            return true;
    }
    return false;
}

static double levelised_supply_items(gf_search *s)
{
    const double cost = gf_search_number(s, F_COST_SUPPLY_ITEMS);

    return isfinite(cost)
               ? cost + (s->levelising.other - 1) * gf_search_number(s, F_COST_SUPPLY_ITEMS_UPKEEP)
               : 0;
}

void gf_fit_model(gf_search *s)
{
    const gf_value *const *values = s->site->top.values;
    gf_dispatch_problem *supply = &s->problem.supply;

    gf_plan_design(s, s->start);
    const gf_dispatch_problem *planned = gf_search_data(s, F_SUPPLY);
    const gf_levelising *levelising = gf_search_data(s, F_LEVELISING);
    if (!planned || !levelising)
        return;
    s->levelising = *levelising;
    *supply = *planned;
    take_series(s, planned);
    supply->load_kw = s->load_kw;
    supply->import_price = s->import_price;
    supply->export_price = s->export_price;
    s->is_relaxation = gf_market_never_overprices(supply) && !moves_work(s->site) &&
                       (supply->auxiliary_kw == 0 || s->problem.low.of[GF_BANK_KWH] > 0);
    if (gf_size_is_open(&s->problem, GF_SOLAR_KW) || gf_size_is_open(&s->problem, GF_WIND_KW))
        s->is_relaxation &= !gf_has_allowances(supply);
    s->closed_cost = levelised_supply_items(s) / s->levelising.electricity;
    s->problem.yearly_cost = (gf_mix){0};
    for (int month = 0; supply->tariff && month < GF_MONTHS; month++)
        s->closed_cost += supply->tariff->fixed[month];
    take_primes(s);
    /* No bank outlives its design life. */
    price_sources(s, gf_site_has(s->site, K_BATTERY) && !values[K_BATTERY_LIFE]
                         ? values[K_BATTERY_DESIGN_LIFE]->number
                         : 0);
    price_generators(s);
    gf_price_contracts(s);
}

bool gf_refit_model(gf_search *s)
{
    const gf_dispatch_problem *planned = gf_search_data(s, F_DISPATCH_PROBLEM);
    const gf_mix before = s->problem.yearly_cost;
    bool differs = planned && take_series(s, planned);

    /* The life of a bank that is not built says nothing of one that would be. */
    if (s->tried.mix.of[GF_BANK_KWH] > 0)
        price_sources(s, 0);
    for (int size = 0; size < GF_MIX_SIZES; size++)
        differs |=
            fabs(s->problem.yearly_cost.of[size] - before.of[size]) > 2e-3 * fabs(before.of[size]);
    return differs;
}
