/* What the site's whole energy supply costs a year. */
#include "stage/cost/supply_cost.h"

#include "model/finance/scale.h"
#include "stage/cost/trends.h"

gf_part gf_priced_at_scale(gf_step s, const char *name, double quantity, gf_key price,
                           double large_dollars)
{
    gf_part part = gf_priced_by(s, name, quantity, price);

    if (part.indicative && part.unit_price > 0)
        part.unit_price = gf_note_choice(
            s, price,
            gf_price_at_scale(part.unit_price,
                              gf_move_default(s, price, large_dollars) * gf_money_per_dollar(s),
                              gf_get(s, F_IT_PEAK_KW)));
    return part;
}

gf_part gf_put_unit_price(gf_step s, gf_figure figure, gf_key price, gf_part part)
{
    gf_put(s, figure, part.unit_price,
           part.indicative && part.unit_price > 0
               ? "the built-in price at a rated IT load of {it.peak_kw}"
               : gf_format_text(s, "{%s}", gf_key_name(price)));
    return part;
}

double gf_add_supply_upkeep(gf_step s, gf_cost_lines *lines, gf_part part, const char *unit)
{
    return gf_add_line(s, lines, (gf_cost_line){GF_COST_SUPPLY_UPKEEP, .part = part, .unit = unit});
}

void gf_put_yearly_cost(gf_step s, gf_figure figure, const gf_cost_lines *lines)
{
    const double rate = gf_number(s, K_FINANCE_DISCOUNT_RATE);
    double cost = 0;

    for (const gf_cost_line *line = lines->items; line && line < lines->items + lines->count;
         line++)
        cost += line->part.quantity * gf_line_yearly_price(line, rate);
    gf_put(s, figure, cost, NULL);
}

void gf_step_supply_cost(gf_step s)
{
    static const gf_figure terms[] = {
        F_BILL_TOTAL,         F_COST_FUEL_PER_YEAR,    F_SOLAR_COST_PER_YEAR,
        F_WIND_COST_PER_YEAR, F_BATTERY_COST_PER_YEAR, F_GENERATOR_COST_PER_YEAR,
        F_COST_SUPPLY_ITEMS};

    gf_put_sum(s, F_COST_SUPPLY_PER_YEAR, terms, GF_COUNT(terms), "nothing is bought");
}

static double levelising_factor(gf_step s, double escalation)
{
    return escalation == 0 ? 1
                           : gf_levelising_factor(gf_number(s, K_FINANCE_DISCOUNT_RATE), escalation,
                                                  gf_number(s, K_FINANCE_YEARS));
}

void gf_step_levelising(gf_step s)
{
    const gf_trends trends = gf_trends_of(s);
    gf_levelising *factors = gf_alloc(s, 1, sizeof *factors);

    *factors = (gf_levelising){.electricity = levelising_factor(s, trends.electricity),
                               .fuel = levelising_factor(s, trends.fuel),
                               .other = levelising_factor(s, trends.other)};
    gf_put_object(s, F_LEVELISING, factors, NULL);
}

void gf_step_levelised_supply(gf_step s)
{
    const gf_levelising *factors = gf_get_object(s, F_LEVELISING);
    const double upkeep = gf_get_or(s, F_SOLAR_UPKEEP, 0) + gf_get_or(s, F_WIND_UPKEEP, 0) +
                          gf_get_or(s, F_BATTERY_UPKEEP, 0) + gf_get_or(s, F_GENERATOR_UPKEEP, 0) +
                          gf_get_or(s, F_COST_SUPPLY_ITEMS_UPKEEP, 0);
    /* What is paid at the contracts' prices is level already. */
    const double at_market = gf_get_or(s, F_BILL_TOTAL, 0) - gf_get_or(s, F_CONTRACTS_PAYMENTS, 0);
    const double added = (factors->electricity - 1) * at_market +
                         (factors->fuel - 1) * gf_get_or(s, F_COST_FUEL_PER_YEAR, 0) +
                         (factors->other - 1) * upkeep;

    if (added != 0)
        gf_put(s, F_COST_SUPPLY_ESCALATION, added, NULL);
    gf_put(s, F_COST_LEVELISED_SUPPLY, gf_get(s, F_COST_SUPPLY_PER_YEAR) + added,
           added != 0 ? "{cost.supply_per_year} + {cost.supply_escalation_per_year}"
                      : "{cost.supply_per_year}, since no price rises");
}
