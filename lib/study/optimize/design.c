/* One design on the full plan. */
#include <math.h>

#include "core/show.h"
#include "study/optimize/search.h"

enum {
    MOST_SETTINGS = 9 + GF_MOST_OPEN_CONTRACTS + 3 * GF_MOST_SIZED_KINDS
};

static const gf_place chosen = {"gpufarm-optimize", 0, 0};

static const gf_slot *slot_of(gf_search *s, gf_figure figure)
{
    const gf_slot *slot = NULL;

    if (s->status != GF_OK)
        return NULL;
    const gf_status status = gf_plan_figure(s->plan, figure, GF_SITE, &slot, s->errors);
    s->status = status == GF_ABSENT ? GF_OK : status;
    return status == GF_OK ? slot : NULL;
}

double gf_search_number(gf_search *s, gf_figure figure)
{
    const gf_slot *slot = slot_of(s, figure);

    return slot ? slot->number : NAN;
}

const void *gf_search_data(gf_search *s, gf_figure figure)
{
    const gf_slot *slot = slot_of(s, figure);

    return slot ? slot->data : NULL;
}

bool gf_site_has(const gf_site *site, gf_key key)
{
    return site->top.values[key] && !site->top.values[key]->none;
}

/* Rounding goes up, toward the side on which limits on energy hold. */
gf_mix gf_buildable(const gf_search *s, gf_mix mix)
{
    const gf_mix_problem *problem = &s->problem;
    const double negligible_kw = 1e-6 * s->peak_kw;
    double *bank_kw = &mix.of[GF_BANK_KW];

    /* A reserve, however small, takes an inverter that carries the load. */
    if (gf_size_is_open(problem, GF_RESERVE_KWH) && mix.of[GF_RESERVE_KWH] >= negligible_kw) {
        *bank_kw = gf_max(*bank_kw, s->carried_kw);
        mix.of[GF_BANK_KWH] = gf_max(mix.of[GF_BANK_KWH], s->carried_kw / s->max_c_rate);
    }

    for (int size = 0; size < GF_MIX_SIZES; size++) {
        const double unit = problem->unit.of[size];
        const double wanted = gf_max(mix.of[size], problem->low.of[size]);
        const double built =
            unit > 0 ? unit * ceil(wanted / unit - 1e-6) : gf_round_up(wanted, GF_SIZE_DIGITS);

        mix.of[size] = wanted < negligible_kw ? 0 : built;
        mix.of[size] = gf_clamp(mix.of[size], problem->low.of[size], problem->high.of[size]);
    }
    mix.of[GF_RESERVE_KWH] = gf_min(mix.of[GF_RESERVE_KWH], mix.of[GF_BANK_KWH]);
    if (gf_exceeds(*bank_kw, s->max_c_rate * mix.of[GF_BANK_KWH]))
        *bank_kw = gf_max(gf_round_down(s->max_c_rate * mix.of[GF_BANK_KWH], GF_SIZE_DIGITS),
                          problem->low.of[GF_BANK_KW]);
    /* A design must come out the same when it is built again. */
    if (*bank_kw < negligible_kw)
        *bank_kw = problem->low.of[GF_BANK_KW];
    return mix;
}

/* Settings, as a layer of YAML whose place says that the optimiser chose them. */
typedef struct layer {
    const gf_site *site;
    gf_arena *arena;
    gf_pair pairs[MOST_SETTINGS];
    size_t count;
} layer;

static void set(layer *l, const char *key, const char *value)
{
    gf_node *nodes = gf_arena_alloc(l->arena, 2, sizeof *nodes);

    if (!nodes)
        return;
    nodes[0] = (gf_node){.place = chosen, .text = gf_arena_copy(l->arena, key)};
    nodes[1] = (gf_node){.place = chosen, .text = gf_arena_copy(l->arena, value)};
    l->pairs[l->count++] = (gf_pair){&nodes[0], &nodes[1]};
}

static const char *path_of(const layer *l, gf_key key, int item)
{
    return gf_site_setting_path(l->site, gf_site_record(l->site, key, (size_t)item), key, l->arena);
}

static void set_number(layer *l, gf_key key, int item, double value)
{
    set(l, path_of(l, key, item),
        gf_show(value, gf_key_about(key)->unit, "", GF_MACHINE_DIGITS).text);
}

static void set_battery(const gf_search *s, const gf_mix *mix, layer *l)
{
    const gf_value *const *stated = s->site->top.stated;

    if (!stated[K_BATTERY_CAPACITY])
        set_number(l, K_BATTERY_CAPACITY, 0, mix->of[GF_BANK_KWH]);
    if (!stated[K_BATTERY_POWER])
        set_number(l, K_BATTERY_POWER, 0, mix->of[GF_BANK_KW]);
    if (gf_size_is_open(&s->problem, GF_RESERVE_KWH))
        set_number(
            l, K_BATTERY_BACKUP, 0,
            gf_min(gf_round_down(mix->of[GF_RESERVE_KWH] / s->reserve_kwh_per_h, GF_SIZE_DIGITS),
                   gf_key_about(K_BATTERY_BACKUP)->range.high));
    else if (!stated[K_BATTERY_BACKUP] && !stated[K_BATTERY_CAPACITY])
        set_number(l, K_BATTERY_BACKUP, 0, s->backup_h);
    if (!stated[K_BATTERY_CAPACITY] && mix->of[GF_BANK_KWH] == 0 &&
        stated[K_BATTERY_AUXILIARY_POWER])
        set_number(l, K_BATTERY_AUXILIARY_POWER, 0, 0);
}

/* Gives the item of a kind that is built, or -1. */
static int set_generators(const gf_search *s, const gf_design *design, layer *l)
{
    int built = -1;

    for (int i = 0; i < s->kind_count; i++) {
        const gf_sized_kind *sized = &s->kinds[i];
        const double kw = design->mix.of[GF_FIRST_GENERATOR_KW + i];
        const double unit_kw = gf_unit_kw(s, design, GF_FIRST_GENERATOR_KW + i);
        const char *name = s->site->items[K_GENERATOR].records[sized->item]->name;

        built = kw > 0 ? sized->item : built;
        if (!gf_size_is_open(&s->problem, GF_FIRST_GENERATOR_KW + i))
            continue;
        if (kw == 0) {
            set(l, *name ? gf_arena_format(l->arena, "generator.%s", name) : "generator",
                *name ? "null" : "none");
            continue;
        }
        set_number(l, K_GENERATOR_COUNT, sized->item, round(kw / unit_kw));
        set_number(l, K_GENERATOR_UNIT_POWER, sized->item, unit_kw);
    }
    return built;
}

static void set_design(const gf_search *s, const gf_design *design, layer *l)
{
    const gf_mix *mix = &design->mix;
    const char *dispatch =
        design->dispatch == GF_DISPATCH_LEAST_COST ? "least-cost" : "follow-load";

    if (gf_site_has(s->site, K_SOLAR) && !gf_site_has(s->site, K_SOLAR_CAPACITY))
        set_number(l, K_SOLAR_CAPACITY, 0, mix->of[GF_SOLAR_KW]);
    if (gf_site_has(s->site, K_WIND) && !gf_site_has(s->site, K_WIND_CAPACITY))
        set_number(l, K_WIND_CAPACITY, 0, mix->of[GF_WIND_KW]);
    if (gf_site_has(s->site, K_BATTERY))
        set_battery(s, mix, l);
    for (int i = 0; i < s->problem.contracts.count; i++)
        set_number(l, K_CONTRACT_CAPACITY, s->contract_items[i], mix->of[GF_FIRST_CONTRACT_KW + i]);
    const int built = set_generators(s, design, l);

    if (design->premium > 0 && (mix->of[GF_BANK_KWH] > 0 || built >= 0))
        set(l, gf_key_name(K_GRID_CARBON_FREE_PREMIUM),
            gf_show(design->premium, U_MONEY_PER_KWH, gf_site_currency(s->site), GF_MACHINE_DIGITS)
                .text);

    if (design->dispatch == GF_DISPATCH_LEFT_OUT)
        return;
    if (gf_site_has(s->site, K_BATTERY))
        set(l, gf_key_name(K_BATTERY_DISPATCH), dispatch);
    else if (built >= 0)
        set(l, path_of(l, K_GENERATOR_DISPATCH, built), dispatch);
}

bool gf_is_same_design(const gf_design *a, const gf_design *b)
{
    for (int size = 0; size < GF_MIX_SIZES; size++)
        if (a->mix.of[size] != b->mix.of[size] || a->units.of[size] != b->units.of[size])
            return false;
    return a->dispatch == b->dispatch && a->premium == b->premium;
}

void gf_plan_design(gf_search *s, gf_design design)
{
    design.mix = gf_buildable(s, design.mix);
    if (s->status != GF_OK || (s->tried_site && gf_is_same_design(&design, &s->tried)))
        return;
    gf_arena arena = {0};
    layer l = {s->site, &arena};
    gf_loader *loader = gf_loader_new(s->site, s->errors);
    gf_site *site = NULL;

    set_design(s, &design, &l);
    const gf_node settings = {GF_NODE_MAP, chosen, "", .pairs = l.pairs, .count = l.count};
    gf_loader_apply(loader, &(gf_value){.settings = &settings});
    s->status = gf_loader_finish(loader, &site);
    if (s->status == GF_OK)
        s->status = arena.failed ? GF_NO_MEMORY : gf_plan_update(s->plan, site);
    if (s->status != GF_OK) {
        gf_site_free(site);
        gf_arena_free(&arena);
        return;
    }
    gf_site_free(s->tried_site);
    gf_arena_free(&s->tried_arena);
    s->tried_site = site;
    s->tried_arena = arena;
    s->tried = design;
    s->plans_made++;
}

bool gf_design_is_better(const gf_design *a, const gf_design *b)
{
    if (a->breach == 0 || b->breach == 0 ? a->breach != b->breach
                                         : fabs(a->breach - b->breach) > 1e-9)
        return a->breach < b->breach;
    return a->cost < b->cost;
}

gf_design gf_take_best(gf_search *s)
{
    const gf_design best = s->best;

    s->best.cost = s->best.breach = INFINITY;
    return best;
}

void gf_offer_design(gf_search *s, const gf_design *design)
{
    if (gf_design_is_better(design, &s->best))
        s->best = *design;
}

gf_design gf_try_design(gf_search *s, gf_design design)
{
    gf_plan_design(s, design);
    s->tried.cost = gf_search_number(s, F_COST_LEVELISED_SUPPLY);
    s->tried.breach = gf_firm_shortfall(s, &s->tried);
    /* Outages are not followed for a design that has lost on cost already. */
    const bool has_lost =
        s->best.breach == 0 && s->tried.cost > s->best.cost + 1e-4 * fabs(s->best.cost);

    for (gf_condition *c = s->conditions; c && c < s->conditions + s->condition_count; c++) {
        if (gf_needs_backup(c) && (has_lost || s->outage_detail == GF_OUTAGES_IGNORED))
            continue;
        const double excess =
            gf_needs_backup(c) ? gf_backup_excess(s, c) : gf_condition_excess(s, c);

        s->tried.breach += gf_max(excess, 0);
        c->lowest = gf_min(c->lowest, excess);
        c->highest = gf_max(c->highest, excess);
    }
    for (size_t i = 0; i < s->stated_rule_count; i++)
        s->tried.breach += gf_max(gf_plane_at(&s->rules[i], &s->tried.mix) - 1e-9, 0);
    if (s->status != GF_OK)
        s->tried.cost = s->tried.breach = INFINITY;
    gf_offer_design(s, &s->tried);
    return s->tried;
}
