/* The optimize.* figures: what was chosen, what holds it there, and how good it is. */
#include <math.h>
#include <string.h>

#include "core/names.h"
#include "model/outage/island.h"
#include "stage/contracts/contracts.h"
#include "study/optimize/optimum.h"
#include "study/study_figures.h"

static const double binding_excess = -5e-3;

static void add_binding(gf_table *table, const char *limit, const char *effect)
{
    gf_table_text(table, limit);
    gf_table_text(table, effect);
}

static void add_binding_conditions(gf_search *s, gf_table *table)
{
    for (size_t i = GF_RENEWABLE; i < s->condition_count; i++) {
        const gf_condition *condition = &s->conditions[i];

        if (i == GF_RENEWABLE && condition->bound <= 0)
            continue;
        if (condition->needs_more) {
            add_binding(
                table, condition->name,
                gf_arena_format(&s->arena, "takes backup that adds %s a year",
                                gf_search_format_quantity(
                                    s, gf_max(s->best.cost - s->without_backup.cost, 0), U_MONEY)));
            continue;
        }
        if (gf_condition_excess(s, condition) < binding_excess)
            continue;
        const char *effect =
            gf_arena_format(&s->arena, "is held at %s",
                            gf_search_format_quantity(s, condition->bound,
                                                      gf_figure_about(condition->figure)->unit));
        const double added = s->best.cost - s->without_score;

        if (gf_limits_score(condition) && added > 0)
            effect = gf_arena_format(&s->arena, "%s, which adds %s a year", effect,
                                     gf_search_format_quantity(s, added, U_MONEY));
        add_binding(table, condition->name, effect);
    }
}

static void add_binding_bounds(gf_search *s, gf_table *table)
{
    for (int size = 0; size < GF_MIX_SIZES; size++) {
        const bool high = s->bounds[size].high && gf_is_at(s, size, &s->problem.high);

        if (high || (s->bounds[size].low && gf_is_at(s, size, &s->problem.low)))
            add_binding(table, high ? s->bounds[size].high : s->bounds[size].low,
                        gf_arena_format(&s->arena, "%s %s of at %s %s", high ? "allows" : "needs",
                                        gf_size_name(s, size), high ? "most" : "least",
                                        gf_search_format_quantity(s, s->best.mix.of[size],
                                                                  gf_size_unit(size))));
    }
    for (size_t i = 0; i < s->stated_rule_count; i++) {
        const bool is_rate = s->rules[i].constant == 0;

        if (s->rule_names[i] && gf_plane_at(&s->rules[i], &s->best.mix) > -1e-3 &&
            (!is_rate || s->best.mix.of[GF_BANK_KW] > 0))
            add_binding(table, s->rule_names[i],
                        is_rate ? "ties the battery's energy to its power"
                                : "sets the power of battery and generators");
    }
}

static void add_binding_backup(gf_search *s, gf_table *table)
{
    const gf_mix *best = &s->best.mix;

    if (best->of[GF_RESERVE_KWH] > s->problem.low.of[GF_RESERVE_KWH] &&
        gf_size_is_open(&s->problem, GF_BANK_KW) && best->of[GF_BANK_KW] < 1.002 * s->carried_kw)
        add_binding(table, gf_key_name(K_BATTERY_BACKUP),
                    gf_arena_format(&s->arena, "needs battery power of at least %s",
                                    gf_search_format_quantity(s, s->carried_kw, U_KW)));
    for (int i = 0; i < s->kind_count; i++) {
        const int size = GF_FIRST_GENERATOR_KW + i;
        const double kw = s->best.mix.of[size];

        if (kw == 0 || !gf_size_is_open(&s->problem, size))
            continue;
        if (gf_least_firm_kw(s, s->best, size) > 0.998 * kw)
            add_binding(table, gf_key_name(K_POWER_REDUNDANCY),
                        gf_arena_format(&s->arena, "needs %s of at least %s", gf_size_name(s, size),
                                        gf_search_format_quantity(s, kw, U_KW)));
    }
}

/* It binds if a supply 1 % smaller would leave load unserved under any dispatch. */
static void add_binding_load(gf_search *s, gf_table *table)
{
    double *buffer = gf_arena_alloc(&s->arena, GF_FLOW_VALUES, sizeof *buffer);
    const double limit_kw = s->problem.supply.import_limit_kw;
    gf_mix smaller = s->best.mix;

    if (!buffer || !gf_limits_imports(&s->problem.supply))
        return;
    const gf_flows flows = gf_flows_in(buffer);
    for (int size = 0; size < GF_MIX_SIZES; size++)
        if (size != GF_RESERVE_KWH && gf_size_is_open(&s->problem, size))
            smaller.of[size] *= 0.99;
    gf_point_model_at_plan(s);
    const gf_plane unserved = gf_least_shortfall(&s->problem, &smaller, true, &flows);
    if (gf_plane_at(&unserved, &smaller) > s->problem.most_unserved_kwh + 1e-6 * s->peak_kw)
        add_binding(table,
                    limit_kw > 0 ? gf_key_name(gf_import_limit_key(s->site))
                                 : s->conditions[GF_SERVED].name,
                    "a smaller supply would not carry the load");
}

static void add_binding_exports(gf_search *s, gf_table *table)
{
    const double limit_kw = s->problem.supply.export_limit_kw;
    const double *export_kw = gf_search_data(s, F_EXPORT_HOURS);

    if (export_kw && limit_kw > 0 && gf_hours_max(export_kw) >= limit_kw * (1 - 1e-6))
        add_binding(table, "grid.export_limit",
                    gf_arena_format(&s->arena, "keeps exports down to %s",
                                    gf_search_format_quantity(s, limit_kw, U_KW)));
}

static void put_binding(gf_search *s, gf_result *own)
{
    static const gf_column columns[] = {{"limit", "Limit", .is_text = true},
                                        {"effect", "Effect", .is_text = true}};
    gf_table *table = gf_study_table_new(own, "optimize.binding", columns, GF_COUNT(columns));
    const char *names = "";

    add_binding_conditions(s, table);
    add_binding_load(s, table);
    add_binding_bounds(s, table);
    add_binding_backup(s, table);
    add_binding_exports(s, table);
    for (size_t row = 0; table && row < gf_table_rows(table); row++) {
        const char *name = gf_table_cell(table, row, 0)->text;

        if (!strstr(names, name))
            names = gf_list_add(&s->arena, names, ", ", name);
    }
    gf_study_put_word(own, "optimize.limited_by", *names ? names : "none");
    if (*names)
        gf_result_add_table(own, table);
}

static void add_source(gf_search *s, gf_table *table, const char *name, int size, gf_figure power,
                       gf_figure energy, gf_figure cost)
{
    bool chosen = false;

    if (isnan(gf_search_number(s, cost)) && (size != GF_FIRST_GENERATOR_KW || s->kind_count == 0))
        return;
    const int last = size == GF_BANK_KWH             ? GF_BANK_KW
                     : size == GF_FIRST_GENERATOR_KW ? GF_MIX_SIZES - 1
                                                     : size;
    for (int at = size; at <= last; at++)
        chosen |= gf_size_is_open(&s->problem, at) || s->bounds[at].high || s->bounds[at].low;
    const bool built = !isnan(gf_search_number(s, cost));
    gf_table_text(table, name);
    gf_table_text(table, chosen ? "chosen" : "stated");
    gf_table_number(table, built ? gf_search_number(s, power) : 0);
    gf_table_number(table, energy == F_NONE ? NAN : gf_search_number(s, energy));
    gf_table_number(table, built ? gf_search_number(s, cost) : 0);
}

static void add_cost(gf_table *table, const char *name, double cost)
{
    if (isnan(cost))
        return;
    gf_table_text(table, name);
    for (int column = 0; column < 3; column++)
        gf_table_blank(table);
    gf_table_number(table, cost);
}

/* Gives their settlement. */
static double add_contracts(gf_search *s, gf_table *table)
{
    const gf_contracts *contracts = gf_search_data(s, F_CONTRACTS);

    for (int i = 0; contracts && i < contracts->count; i++) {
        const gf_contract *one = &contracts->all[i];

        gf_table_text(table, one->name);
        gf_table_text(table, s->site->items[K_CONTRACTS].records[i]->values[K_CONTRACT_CAPACITY]
                                 ? "stated"
                                 : "chosen");
        gf_table_number(table, one->kw);
        gf_table_blank(table);
        gf_table_number(table, one->kw > 0 ? one->kw * gf_settlement_net(&one->per_kw) : 0);
    }
    return contracts ? gf_settlement_net(&contracts->sum) : 0;
}

static void put_supply(gf_search *s, gf_result *own)
{
    const gf_column columns[] = {
        {"source", "Source", .is_text = true},
        {"sized", "Size", .is_text = true},
        {"power_kw", "Power", U_KW, .own_scale = true},
        {"energy_kwh", "Energy", U_KWH, .own_scale = true,
         .machine_only = !gf_site_has(s->site, K_BATTERY)},
        {"cost_per_year", "A year", U_MONEY, .own_scale = true},
    };
    gf_table *table = gf_study_table_new(own, "optimize.supply", columns, GF_COUNT(columns));

    add_source(s, table, "Solar", GF_SOLAR_KW, F_SOLAR_CAPACITY_KW, F_NONE, F_SOLAR_COST_PER_YEAR);
    add_source(s, table, "Wind", GF_WIND_KW, F_WIND_CAPACITY_KW, F_NONE, F_WIND_COST_PER_YEAR);
    add_source(s, table, "Battery", GF_BANK_KWH, F_BATTERY_POWER_KW, F_BATTERY_CAPACITY_KWH,
               F_BATTERY_COST_PER_YEAR);
    add_source(s, table, "Generators", GF_FIRST_GENERATOR_KW, F_GENERATOR_CAPACITY_KW, F_NONE,
               F_GENERATOR_COST_PER_YEAR);
    const double settlement = add_contracts(s, table);
    add_cost(table, "Own items", gf_search_number(s, F_COST_SUPPLY_ITEMS));
    add_cost(table, "Fuel", gf_search_number(s, F_COST_FUEL_PER_YEAR));
    add_cost(table, "Grid",
             gf_site_has(s->site, K_GRID) ? gf_search_number(s, F_BILL_TOTAL) - settlement : NAN);
    add_cost(table, "Escalation", gf_search_number(s, F_COST_SUPPLY_ESCALATION));
    add_cost(table, "Total", s->best.cost);
    if (table)
        gf_result_add_table(own, table);
}

static void put_grid_alone(gf_search *s, gf_result *own)
{
    const gf_dispatch_problem *supply = gf_search_data(s, F_SUPPLY);

    if (!supply || !supply->tariff)
        return;
    for (int hour = 0; hour < GF_HOURS; hour++)
        if (gf_exceeds(supply->load_kw[hour], gf_import_limit_kw(supply, hour)))
            return;
    const double *demand_kw = supply->busiest_kw ? supply->busiest_kw : supply->load_kw;
    const double alone =
        s->levelising.electricity * gf_tariff_bill(supply->tariff, supply->load_kw, NULL, demand_kw,
                                                   gf_mean_at_peaks_kw(supply->tariff, demand_kw))
                                        .year.total;

    gf_study_put(own, "optimize.grid_alone_per_year", alone);
    gf_study_put(own, "optimize.saving_per_year", alone - s->best.cost);
}

static bool lacks_spares(const gf_search *s)
{
    for (int i = 0; i < s->kind_count && !gf_site_has(s->site, K_GRID); i++) {
        const int size = GF_FIRST_GENERATOR_KW + i;

        if (gf_size_is_open(&s->problem, size) && s->firm_kw == 0 && s->best.mix.of[size] > 0)
            return true;
    }
    return false;
}

static bool splits_engines(const gf_search *s)
{
    for (int i = 0; i < s->kind_count; i++) {
        const int size = GF_FIRST_GENERATOR_KW + i;

        if (s->best.mix.of[size] > 0 && s->best.units.of[size] > s->kinds[i].kind.count)
            return true;
    }
    return false;
}

/* Searches again with outage.duration as a limit, and then puts the optimum back. */
static void put_outage_cost(gf_search *s, gf_result *own)
{
    if (!gf_site_has(s->site, K_OUTAGE_DURATION) ||
        gf_search_number(s, F_OUTAGE_MIN_H) >=
            s->site->top.values[K_OUTAGE_DURATION]->number - GF_ISLAND_INSTANT_H)
        return;
    const gf_design optimum = s->best;
    const size_t conditions = s->condition_count;

    gf_study_put_word(own, "optimize.outage", "not met");
    gf_require_duration(s);
    gf_add_backup(s);
    if (s->best.breach == 0)
        gf_study_put(own, "optimize.outage_cost_per_year", gf_max(s->best.cost - optimum.cost, 0));
    s->condition_count = conditions;
    gf_plan_design(s, optimum);
    s->best = optimum;
}

void gf_summarise(gf_search *s, gf_result *own)
{
    const double cost = s->best.cost;

    gf_study_put_word(own, "optimize.status", gf_is_proven(s) ? "proven" : "polished");
    gf_study_put(own, "optimize.lower_bound_per_year", gf_min(s->bound, cost));
    gf_study_put(own, "optimize.gap", gf_proven_gap(s));
    put_grid_alone(s, own);
    gf_study_put(own, "optimize.model_years", s->years_run);
    gf_study_put(own, "optimize.plans", s->plans_made);
    if (lacks_spares(s))
        gf_study_put_word(own, "optimize.generator_spares", "none");
    if (splits_engines(s))
        gf_study_put_word(own, "optimize.generator_units", "split");
    put_supply(s, own);
    put_binding(s, own);
    put_outage_cost(s, own);
}
