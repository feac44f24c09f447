#include "study/ranges/reliance.h"

#include <math.h>
#include <string.h>

#include "input/money.h"
#include "model/numeric/random.h"
#include "plan/trace.h"
#include "study/steps/buildout.h"

static const char *path_of(const gf_site *site, size_t ranged, gf_arena *arena)
{
    if (ranged >= GF_KEY_COUNT)
        return gf_arena_format(arena, "%s.%s", gf_key_name(K_EQUIPMENT),
                               gf_equipment_about((gf_equipment)(ranged - GF_KEY_COUNT))->name);
    const gf_key key = (gf_key)ranged;
    const gf_key list = site->tree->list[key];

    if (list == K_NONE || site->items[list].count == 1)
        return gf_key_name(key);
    return gf_arena_format(arena, "%s.NAME%s", gf_key_name(list),
                           gf_key_name(key) + strlen(gf_key_name(list)));
}

static void add(gf_reliance *all, const gf_site *site, size_t ranged, gf_ranged one)
{
    gf_ranged *known = &all->of[ranged];

    if (!isfinite(one.number) || one.number == 0)
        return;
    if (known->is_used) {
        known->varies |= known->number != one.number;
        if (!strstr(known->entry, one.entry))
            known->entry = gf_arena_format(all->arena, "%s, %s", known->entry, one.entry);
        return;
    }
    *known = one;
    known->is_used = true;
    known->path = path_of(site, ranged, all->arena);
    known->entry = gf_arena_copy(all->arena, one.entry);
    all->members[one.spread.family]++;
}

/* A step may have put another number in the default's place, as for a price that falls with size.
 */
static void add_read(gf_reliance *all, const gf_run *run, gf_read read)
{
    const gf_site *site = run->plan->site;
    const gf_record *record =
        gf_site_record(site, read.key, read.index == GF_SITE ? 0 : (size_t)read.index);
    const gf_value *value = record->values[read.key];
    const gf_spread spread = gf_spread_in(record, read.key);
    gf_complaint why;

    if (spread.family == GF_NO_FAMILY || gf_money_is_foreign(site, value, &why))
        return;
    gf_ranged one = {.key = read.key,
                     .entry = value->entry ? value->entry : "",
                     .spread = spread,
                     .number = value->number * gf_money_factor(site, value),
                     .unit = gf_value_unit(gf_key_about(read.key), value)};
    for (const gf_choice_made *choice = run->choices; choice; choice = choice->next)
        if (choice->key == read.key && choice->index == read.index)
            one.number = choice->number;
    add(all, site, read.key, one);
}

/* A model errs apart for each GPU. */
static void add_estimate(gf_reliance *all, const gf_run *run, const gf_estimate *estimate)
{
    const gf_site *site = run->plan->site;
    const gf_value *gpu =
        run->group == GF_SITE ? NULL : gf_site_value(site, K_COMPUTE_GPU, (size_t)run->group);
    gf_ranged one = {.entry = gpu ? gpu->text : "", .number = estimate->number};

    if (estimate->ranged < GF_KEY_COUNT) {
        one.key = (gf_key)estimate->ranged;
        one.spread = gf_key_about(one.key)->spread;
        one.unit = gf_key_about(one.key)->unit;
    } else {
        const gf_equipment equipment = (gf_equipment)(estimate->ranged - GF_KEY_COUNT);

        one.spread = gf_equipment_spread(equipment);
        one.unit = gf_equipment_price_unit(equipment);
    }
    add(all, site, estimate->ranged, one);
}

static void add_plan(gf_reliance *all, const gf_plan *plan)
{
    for (gf_run_walk walk = {.plan = plan}; gf_next_run(&walk);) {
        const gf_run *run = walk.run;

        for (size_t i = 0; !gf_step_about(walk.step)->screens && i < run->read_count; i++)
            if (!run->reads[i].glance && gf_key_about(run->reads[i].key)->spread.family)
                add_read(all, run, run->reads[i]);
        for (const gf_estimate *one = run->estimates; one; one = one->next)
            add_estimate(all, run, one);
    }
}

gf_reliance *gf_reliance_of(const gf_plan *plan, gf_arena *arena)
{
    gf_reliance *all = gf_arena_alloc(arena, 1, sizeof *all);
    const gf_year_plans *years =
        gf_plan_run_of(plan, S_year_plans, GF_SITE)
            ? gf_trace_slot(plan, (gf_read){.figure = F_YEAR_PLANS, .index = GF_SITE})->data
            : NULL;

    if (!all)
        return NULL;
    all->arena = arena;
    all->currency = gf_arena_copy(arena, gf_site_currency(plan->site));
    add_plan(all, plan);
    for (size_t i = 0; years && i < years->count; i++)
        add_plan(all, years->years[i].plan);
    return arena->failed ? NULL : all;
}

const gf_ranged *gf_family_lead(const gf_reliance *reliance, gf_family family)
{
    const gf_ranged *lead = NULL;

    for (const gf_ranged *one = reliance->of; one < reliance->of + GF_RANGED_COUNT; one++) {
        if (!one->is_used || one->spread.family != family)
            continue;
        if (reliance->members[family] > 1 && gf_family_about(family)->key)
            return NULL;
        if (!lead || (lead->spread.minor && !one->spread.minor))
            lead = one;
    }
    return lead;
}

bool gf_lead_has_followers(const gf_reliance *reliance, gf_family family)
{
    return reliance->members[family] > 1 && gf_family_lead(reliance, family);
}

const char *gf_family_key(const gf_reliance *reliance, gf_family family)
{
    const gf_ranged *lead = gf_family_lead(reliance, family);

    return lead ? lead->path : gf_family_about(family)->key;
}

double gf_position_at(double share)
{
    return gf_distribution_quantile((gf_distribution){-1, 0, 1}, share);
}

static double reach_of(const gf_reliance *reliance, gf_family family)
{
    return reliance->members[family] > 1 ? 1 - gf_family_about(family)->slack : 1;
}

void gf_move_family(gf_stance *stance, const gf_reliance *reliance, gf_family family,
                    double position)
{
    for (size_t i = 0; i < GF_RANGED_COUNT; i++)
        if (reliance->of[i].spread.family == family)
            stance->positions[i] = position * reach_of(reliance, family);
}

const char *gf_ranged_text(const gf_reliance *reliance, const gf_ranged *ranged, double position)
{
    const double number = gf_number_at(ranged->key, &ranged->spread, ranged->number, position);
    const int digits = ranged->key == K_FINANCE_STAFF ? 2 : GF_REPORT_DIGITS;

    if (ranged->varies && position == 0)
        return "several";
    if (ranged->varies)
        return gf_arena_format(reliance->arena, "%+.0f%%", 100 * (number / ranged->number - 1));
    return gf_arena_copy(reliance->arena,
                         gf_show(number, ranged->unit, reliance->currency, digits).text);
}

const char *gf_family_text(const gf_reliance *reliance, gf_family family, double position)
{
    const gf_ranged *lead = gf_family_lead(reliance, family);
    const char *end = position < 0 ? "low" : "high";

    if (lead)
        return gf_ranged_text(reliance, lead, position);
    if (position == 0)
        return gf_arena_format(reliance->arena, "%zu values", reliance->members[family]);
    if (fabs(position) == 1)
        return end;
    return gf_arena_format(reliance->arena, "%.0f%% to %s", 100 * fabs(position), end);
}

const gf_column gf_range_columns[GF_RANGE_COLUMN_COUNT] = {
    {"key", "Key", .is_text = true},
    {"assumed", "Assumed", .is_text = true},
    {"low", "Low", .is_text = true},
    {"high", "High", .is_text = true},
    {"family", "Moves with", .is_text = true, .machine_only = true},
    {"source", "Source of the range", .is_text = true, .machine_only = true},
};

void gf_list_ranges(const gf_reliance *reliance, gf_table *table)
{
    for (gf_family family = 1; family < GF_FAMILY_COUNT; family++) {
        for (const gf_ranged *one = reliance->of; one < reliance->of + GF_RANGED_COUNT; one++) {
            const double up = one->spread.inverse ? -1 : 1;

            if (one->spread.family != family)
                continue;
            gf_table_text(table, one->path);
            gf_table_text(table, gf_ranged_text(reliance, one, 0));
            gf_table_text(table, gf_ranged_text(reliance, one, -up));
            gf_table_text(table, gf_ranged_text(reliance, one, up));
            gf_table_text(table, gf_family_about(family)->name);
            gf_table_text(table, gf_spread_source(&one->spread));
        }
    }
}
