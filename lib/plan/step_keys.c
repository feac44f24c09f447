/* A step's reads of the site. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/errors.h"
#include "input/money.h"
#include "plan/plan.h"

void gf_step_fault(gf_step s, const char *name, const char *what)
{
    gf_plan *plan = s.run->plan;

    gf_errors_add(plan->errors, GF_ERROR, (gf_place){plan->site->file, 0, 0}, name,
                  "%s in step '%s'; this is a fault in gpufarm, so please report it", what,
                  gf_step_about(s.run->step)->name);
    gf_plan_escape(plan, GF_INTERNAL);
}

void gf_run_record(gf_run *run, gf_read read)
{
    enum {
        LOOK_BACK = 48,
        FIRST_CAPACITY = 8
    }; /* a repeat that is missed only costs room */

    for (size_t i = run->read_count; i > 0 && run->read_count - i < LOOK_BACK; i--) {
        gf_read *seen = &run->reads[i - 1];

        if (seen->key == read.key && seen->figure == read.figure && seen->index == read.index) {
            seen->glance = seen->glance && read.glance;
            return;
        }
    }
    run->key_bits |= read.key != K_NONE ? gf_key_bit(read.key) : 0;
    if (run->read_count == run->read_capacity) {
        const size_t capacity = run->read_capacity ? 2 * run->read_capacity : FIRST_CAPACITY;
        gf_read *reads = realloc(run->reads, capacity * sizeof *reads);

        if (!reads)
            gf_plan_escape(run->plan, GF_NO_MEMORY);
        run->reads = reads;
        run->read_capacity = capacity;
    }
    run->reads[run->read_count++] = read;
}

static int index_for(gf_step s, gf_key key)
{
    const gf_key_tree *tree = s.run->plan->site->tree;

    if (!tree->per_group[key] && tree->list[key] != K_COMPUTE)
        return tree->list[key] == K_NONE ? GF_SITE : s.item;
    if (s.group == GF_SITE)
        gf_step_fault(s, gf_key_name(key), "a group's key was read for the whole site");
    return s.group;
}

const gf_record *gf_step_record(gf_step s, gf_key key)
{
    const int index = index_for(s, key);
    const gf_record *record =
        gf_site_record(s.run->plan->site, key, index == GF_SITE ? 0 : (size_t)index);

    if (!record)
        gf_step_fault(s, gf_key_name(key), "a list item that does not exist was read");
    return record;
}

const gf_value *gf_step_value(gf_step s, gf_key key)
{
    gf_run_record(s.run, (gf_read){.key = key, .index = index_for(s, key)});
    return gf_step_record(s, key)->values[key];
}

const gf_site *gf_whole_site(gf_step s)
{
    s.run->reads_whole_site = true;
    return s.run->plan->site;
}

int gf_group_count(gf_step s)
{
    return s.run->plan->group_count;
}

gf_step gf_in_group(gf_step s, int group)
{
    return (gf_step){s.run, group, s.item};
}

gf_step gf_in_site(gf_step s)
{
    return gf_in_group(s, GF_SITE);
}

const char *gf_group_name(gf_step s)
{
    return s.group == GF_SITE
               ? ""
               : gf_format_text(s, "%s", gf_site_group_name(s.run->plan->site, (size_t)s.group));
}

int gf_item_count(gf_step s, gf_key list)
{
    return gf_has(s, list) ? (int)s.run->plan->site->items[list].count : 0;
}

gf_step gf_in_item(gf_step s, int item)
{
    return (gf_step){s.run, s.group, item};
}

gf_step gf_step_at(gf_step s, gf_key key, size_t index)
{
    const gf_key_tree *tree = s.run->plan->site->tree;

    return tree->per_group[key] || tree->list[key] == K_COMPUTE
               ? gf_in_group(s, (int)index)
               : gf_in_item(gf_in_site(s), (int)index);
}

const char *gf_item_name(gf_step s, gf_key list)
{
    if (s.item >= gf_item_count(s, list))
        gf_step_fault(s, gf_key_name(list), "a list item that does not exist was read");
    return gf_format_text(s, "%s", s.run->plan->site->items[list].records[s.item]->name);
}

bool gf_has(gf_step s, gf_key key)
{
    const gf_value *value = gf_step_value(s, key);

    return value && !value->none;
}

bool gf_is_stated(gf_step s, gf_key key)
{
    const gf_value *value = gf_step_record(s, key)->values[key];

    gf_run_record(s.run, (gf_read){.key = key, .index = index_for(s, key), .glance = true});
    return value && value->origin == GF_FROM_USER;
}

double gf_default_number(gf_step s, gf_key key)
{
    const gf_key_info *info = gf_key_about(key);
    const char *chosen = info->choose ? info->choose(gf_step_record(s, key)) : NULL;
    const gf_node node = {.text = chosen ? chosen : info->fallback};
    gf_value value = {0};
    gf_complaint why;

    if (info->chosen_by != K_NONE)
        gf_step_value(s, info->chosen_by);
    for (size_t i = 0; i < GF_COUNT(info->also_chosen_by) && info->also_chosen_by[i] != K_NONE; i++)
        gf_step_value(s, info->also_chosen_by[i]);
    return node.text && gf_value_read(&s.run->arena, key, &node, NULL, &value, &why) ? value.number
                                                                                     : NAN;
}

double gf_note_choice(gf_step s, gf_key key, double number)
{
    gf_choice_made *choice = gf_alloc(s, 1, sizeof *choice);

    *choice = (gf_choice_made){key, index_for(s, key), number, s.run->choices};
    s.run->choices = choice;
    return number;
}

static const gf_value *needed(gf_step s, gf_key key)
{
    const gf_value *value = gf_step_value(s, key);

    if (!value)
        gf_refuse(s, key, "this key is needed here and has no default; state it");
    return value;
}

static double exchange_factor(gf_step s, gf_key key, const gf_value *value)
{
    gf_complaint why;

    if (gf_is_site_money(s.run->plan->site, value))
        return 1;
    const gf_value *rate = gf_step_value(s, K_FINANCE_EXCHANGE_RATE);
    if (gf_money_is_foreign(s.run->plan->site, value, &why))
        gf_refuse(s, key, "%s", why.text);
    return rate ? rate->number : 1;
}

double gf_number(gf_step s, gf_key key)
{
    const gf_value *value = needed(s, key);
    const double position = s.run->plan->stance.positions[key];

    if (position == 0)
        return value->number * exchange_factor(s, key, value);
    const gf_spread spread = gf_spread_in(gf_step_record(s, key), key);
    return gf_number_at(key, &spread, value->number, position) * exchange_factor(s, key, value);
}

double gf_number_or(gf_step s, gf_key key, double otherwise)
{
    return gf_has(s, key) ? gf_number(s, key) : otherwise;
}

bool gf_in_other_unit(gf_step s, gf_key key)
{
    return needed(s, key)->other_unit != U_RATIO;
}

gf_unit gf_unit_of(gf_step s, gf_key key)
{
    return gf_value_unit(gf_key_about(key), needed(s, key));
}

/* These copy, because a step's figures may outlive the site that it read. */
const double *gf_numbers(gf_step s, gf_key key, size_t *count)
{
    const gf_value *value = needed(s, key);
    const double factor = exchange_factor(s, key, value);
    double *numbers = gf_alloc(s, value->count, sizeof *numbers);

    for (size_t i = 0; i < value->count; i++)
        numbers[i] = value->numbers[i] * factor;
    if (count)
        *count = value->count;
    return numbers;
}

const char *gf_string(gf_step s, gf_key key)
{
    return gf_arena_copy(&s.run->arena, needed(s, key)->text);
}

const gf_node *gf_pairs(gf_step s, gf_key key)
{
    return needed(s, key)->settings;
}

const char *gf_currency_code(gf_step s)
{
    return gf_string(s, K_FINANCE_CURRENCY);
}

double gf_money_per_dollar(gf_step s)
{
    return strcmp(gf_currency_code(s), "USD") == 0 ? 1
                                                   : gf_number_or(s, K_FINANCE_EXCHANGE_RATE, NAN);
}

void gf_for_each_statement(gf_step s, gf_key key, void (*look)(gf_step s, gf_key key))
{
    const gf_site *site = gf_whole_site(s);
    const gf_key list = site->tree->per_group[key] ? K_COMPUTE : site->tree->list[key];
    const gf_value *shared = site->top.stated[key];
    bool shared_is_seen = false;

    if (list == K_NONE && shared)
        look(s, key);
    for (size_t i = 0; list != K_NONE && i < site->items[list].count; i++) {
        const gf_value *value = site->items[list].records[i]->values[key];

        if (!value || value->origin != GF_FROM_USER || (value == shared && shared_is_seen))
            continue;
        shared_is_seen = shared_is_seen || value == shared;
        look(list == K_COMPUTE ? gf_in_group(s, (int)i) : gf_in_item(s, (int)i), key);
    }
}

int gf_choice(gf_step s, gf_key key)
{
    return (int)needed(s, key)->number;
}

bool gf_flag(gf_step s, gf_key key)
{
    return gf_has(s, key) && needed(s, key)->number != 0;
}

static const gf_value *entry_value(gf_step s, gf_key selector, gf_key key)
{
    const gf_value *name = gf_step_value(s, selector);
    const gf_catalog_row *entry =
        name ? gf_catalog_find(gf_key_about(selector)->selects, name->text) : NULL;

    for (const gf_preset *preset = s.run->plan->site->presets; preset; preset = preset->next)
        if (preset->entry == entry)
            return preset->values[key];
    return NULL;
}

double gf_entry_number(gf_step s, gf_key selector, gf_key key)
{
    const gf_value *value = entry_value(s, selector, key);

    if (!value)
        return NAN;
    return value->number * (*value->currency.code ? gf_money_per_dollar(s) : 1);
}

const double *gf_catalog_numbers(gf_step s, const gf_catalog_row *entry, gf_key key, size_t *count)
{
    const gf_catalog_row *fact = gf_catalog_fact(entry, gf_key_name(key));
    gf_value *value = gf_alloc(s, 1, sizeof *value);
    gf_complaint why;

    if (!fact)
        gf_step_fault(s, gf_key_name(key), "a catalog entry lacks this value");
    gf_check_status(
        s, gf_value_read(&s.run->arena, key, &(gf_node){.text = fact->text}, NULL, value, &why)
               ? GF_OK
               : GF_NO_MEMORY);
    if (count)
        *count = value->numbers ? value->count : 1;
    return value->numbers ? value->numbers : &value->number;
}

bool gf_overrides_entry(gf_step s, gf_key selector, gf_key key)
{
    const gf_value *own = entry_value(s, selector, key);
    const char *kind = gf_key_about(key)->selects;

    if (!own || !gf_is_stated(s, key))
        return false;
    const gf_value *stated = gf_step_value(s, key);
    return kind ? gf_catalog_find(kind, stated->text) != gf_catalog_find(kind, own->text)
                : stated->number != own->number;
}

const char *gf_value_origin(const gf_value *value, gf_arena *arena)
{
    const char *grade = gf_grade_name(value->grade);

    if (value->origin == GF_FROM_CATALOG)
        return gf_arena_format(arena, "catalog %s%s%s%s%s", value->entry, *grade ? ", " : "", grade,
                               *value->source ? ": " : "", value->source);
    if (value->origin == GF_FROM_DEFAULT)
        return value->source ? gf_arena_format(arena, "default: %s", value->source) : "default";
    if (value->place.line == 0)
        return gf_arena_copy(arena, value->place.file);
    return gf_arena_format(arena, "%s:%d", value->place.file, value->place.line);
}

const char *gf_origin_of(gf_step s, gf_key key)
{
    return gf_value_origin(needed(s, key), &s.run->arena);
}

gf_place gf_place_of(gf_step s, gf_key key)
{
    const gf_site *site = s.run->plan->site;
    const bool of_group = site->tree->per_group[key] || site->tree->list[key] == K_COMPUTE;
    const gf_step at = of_group && s.group == GF_SITE ? gf_in_group(s, 0) : s;
    const gf_record *record = gf_step_record(at, key);

    if (key == K_COMPUTE && s.group != GF_SITE)
        record = site->items[K_COMPUTE].records[s.group];
    gf_place place = gf_site_place(site, record, key);
    place.file = gf_arena_copy(&s.run->arena, place.file);
    return place;
}

gf_errors *gf_step_errors(gf_step s)
{
    return s.run->plan->errors;
}

void gf_check_status(gf_step s, gf_status status)
{
    if (status != GF_OK)
        gf_plan_escape(s.run->plan, status);
}
