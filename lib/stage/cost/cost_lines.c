#include "stage/cost/cost_lines.h"

#include "model/finance/finance.h"

#include <math.h>

static const struct {
    const char *name;
    bool capital;   /* else paid each year */
    bool supply;    /* part of the cost of the site's energy */
    bool by_energy; /* shared by the groups' energy, as the supply is */
} kinds[GF_COST_KIND_COUNT] = {
    [GF_COST_NODES] = {"Nodes", .capital = true},
    [GF_COST_NETWORK] = {"Network", .capital = true},
    [GF_COST_STORAGE] = {"Storage", .capital = true},
    [GF_COST_FACILITY] = {"Facility", .capital = true},
    [GF_COST_SOLAR] = {"Solar", .capital = true, .supply = true},
    [GF_COST_WIND] = {"Wind", .capital = true, .supply = true},
    [GF_COST_BATTERY] = {"Battery", .capital = true, .supply = true},
    [GF_COST_GENERATORS] = {"Generators", .capital = true, .supply = true},
    [GF_COST_ITEMS] = {"Own items, capital", .capital = true},
    [GF_COST_SUPPLY_ITEMS] = {"Own items, supply", .capital = true, .supply = true},
    [GF_COST_ELECTRICITY] = {"Electricity", .supply = true},
    [GF_COST_CONTRACTS] = {"Power contracts", .supply = true},
    [GF_COST_FUEL] = {"Fuel", .supply = true},
    [GF_COST_ENGINE_WEAR] = {"Generator wear", .supply = true},
    [GF_COST_SUPPLY_UPKEEP] = {"Upkeep of supply", .supply = true},
    [GF_COST_WATER] = {"Water", .by_energy = true},
    [GF_COST_RENT] = {"Rent"},
    [GF_COST_MAINTENANCE] = {"Maintenance"},
    [GF_COST_STAFF] = {"Staff"},
    [GF_COST_SOFTWARE] = {"Software"},
    [GF_COST_YEARLY_ITEMS] = {"Own items, yearly"},
    [GF_COST_RESALE] = {"Resale forgone"},
};

const char *gf_cost_kind_name(gf_cost_kind kind)
{
    return kinds[kind].name;
}

bool gf_is_capital(gf_cost_kind kind)
{
    return kinds[kind].capital;
}

bool gf_is_supply(gf_cost_kind kind)
{
    return kinds[kind].supply;
}

bool gf_is_shared_by_energy(gf_cost_kind kind)
{
    return kinds[kind].supply || kinds[kind].by_energy;
}

double gf_line_yearly_price(const gf_cost_line *line, double discount_rate)
{
    return gf_is_capital(line->kind) ? line->part.unit_price * (1 - line->incentive) /
                                           gf_annuity(discount_rate, line->life_years)
                                     : line->part.unit_price;
}

gf_cost_lines *gf_put_lines(gf_step s, gf_figure figure)
{
    gf_cost_lines *lines = gf_alloc(s, 1, sizeof *lines);

    gf_put_object(s, figure, lines, NULL);
    return lines;
}

gf_cost_lines gf_get_lines(gf_step s, gf_figure figure)
{
    return gf_known(s, figure) ? *(const gf_cost_lines *)gf_get_object(s, figure)
                               : (gf_cost_lines){0};
}

double gf_append_line(gf_step s, gf_cost_lines *lines, gf_cost_line line)
{
    lines->items = gf_grow(s, lines->items, lines->count, sizeof *lines->items);
    lines->items[lines->count++] = line;
    return gf_line_amount(&line);
}

void gf_append_lines(gf_step s, gf_cost_lines *lines, gf_figure figure)
{
    const gf_cost_lines more = gf_get_lines(s, figure);

    for (size_t i = 0; i < more.count; i++)
        gf_append_line(s, lines, more.items[i]);
}

double gf_add_line(gf_step s, gf_cost_lines *lines, gf_cost_line line)
{
    line.group = s.group;
    return gf_append_line(s, lines, line);
}

void gf_add_parts(gf_step s, gf_cost_lines *lines, gf_parts parts, gf_cost_line pattern)
{
    for (size_t i = 0; i < parts.count; i++) {
        pattern.part = parts.items[i];
        gf_add_line(s, lines, pattern);
    }
}

gf_part gf_priced_by(gf_step s, const char *name, double quantity, gf_key price)
{
    const double unit_price = gf_number(s, price);
    const char *source = gf_origin_of(s, price);

    return (gf_part){name, quantity, unit_price, source, !gf_is_stated(s, price)};
}

double gf_incentive_of(gf_step s, gf_key own)
{
    return own != K_NONE && gf_has(s, own) ? gf_number(s, own)
                                           : gf_number_or(s, K_FINANCE_INCENTIVE, 0);
}

bool gf_can_price(gf_step s, gf_key price)
{
    return gf_is_stated(s, price) || isfinite(gf_money_per_dollar(s));
}
