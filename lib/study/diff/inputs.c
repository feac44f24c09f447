/* The inputs that differ, by what they mean: 1 MW is 1,000 kW, and a default that is now written
 * out has not changed. */
#include <stdlib.h>
#include <string.h>

#include "core/names.h"
#include "core/show.h"
#include "input/money.h"
#include "plan/explain.h"
#include "study/diff/diff.h"
#include "study/gather.h"
#include "study/study_figures.h"

typedef struct input {
    const char *path;
    size_t side;
    gf_key key;
    const gf_value *value;
    const char *setting; /* in place of the value, for a key within a build-out's `set` */
} input;

typedef struct inputs {
    const gf_comparison *c;
    gf_arena arena;
    input *all;
    size_t count;
} inputs;

static void add(inputs *found, input one)
{
    input *all = gf_arena_grow(&found->arena, found->all, found->count, sizeof *all);

    if (all) {
        all[found->count++] = one;
        found->all = all;
    }
}

/* The reader of YAML bounds the depth. */
static void add_settings(inputs *found, input one, const gf_node *node)
{
    const char *path = one.path;

    one.setting = node->text;
    if (node->kind == GF_NODE_SCALAR)
        add(found, one);
    for (size_t i = 0; node->kind != GF_NODE_SCALAR && i < node->count; i++) {
        one.path = node->kind == GF_NODE_MAP
                       ? gf_arena_format(&found->arena, "%s.%s", path, node->pairs[i].key->text)
                       : gf_arena_format(&found->arena, "%s.%zu", path, i + 1);
        add_settings(found, one, node->pairs[i].value);
    }
}

/* A section counts only where being there, or being `none`, is itself a choice. A value that a
 * group inherits is listed once, under the name by which it was stated. */
static bool is_input(const gf_site *site, const gf_record *record, gf_key key)
{
    const gf_value *value = record->values[key];

    if (!value || key == K_EXTENDS || key == K_COMPUTE_NAME || key == K_GENERATOR_NAME)
        return false;
    if (record->list == K_COMPUTE && value == site->top.stated[key])
        return false;
    return !gf_key_holds_keys(key) || gf_key_about(key)->may_be_none;
}

static void add_record(inputs *found, size_t side, const gf_record *record, size_t index)
{
    const gf_site *site = found->c->sides[side].site;
    const char *list = gf_key_name(record->list);

    for (gf_key key = 1; key < GF_KEY_COUNT; key++) {
        if (!is_input(site, record, key))
            continue;
        input one = {.side = side, .key = key, .value = record->values[key]};
        one.path = gf_key_about(record->list)->kind == GF_KEY_LIST
                       ? gf_arena_format(&found->arena, "%s.%zu%s", list, index + 1,
                                         gf_key_name(key) + strlen(list))
                       : gf_site_key_path(site, record, key, &found->arena);
        if (one.value->settings)
            add_settings(found, one, one.value->settings);
        else
            add(found, one);
    }
}

static int by_path(const void *left, const void *right)
{
    const input *a = left;
    const input *b = right;
    const int order = strcmp(a->path, b->path);

    return order != 0 ? order : (a->side > b->side) - (a->side < b->side);
}

static void add_side(inputs *found, size_t side)
{
    const gf_site *site = found->c->sides[side].site;

    add_record(found, side, &site->top, 0);
    for (gf_key list = 1; list < GF_KEY_COUNT; list++)
        for (size_t i = 0; i < site->items[list].count; i++)
            add_record(found, side, site->items[list].records[i], i);
}

static gf_words number_in_list(const gf_site *site, const input *one, size_t index)
{
    return gf_show(one->value->numbers[index], gf_key_about(one->key)->unit,
                   gf_is_site_money(site, one->value) ? gf_site_currency(site) : "USD",
                   GF_EXPLAIN_DIGITS);
}

/* One number may stand for a whole list. */
static bool all_alike(const gf_value *value)
{
    for (size_t i = 1; i < value->count; i++)
        if (value->numbers[i] != value->numbers[0])
            return false;
    return true;
}

static const char *text_of(inputs *found, const input *one)
{
    const gf_site *site = found->c->sides[one->side].site;
    const gf_value *value = one->value;
    const char *text = "";

    if (one->setting)
        return one->setting;
    if (gf_key_holds_keys(one->key))
        return value->none ? "none" : "present";
    if (gf_key_about(one->key)->kind == GF_KEY_FLAG)
        return value->number != 0 ? "true" : "false";
    if (!value->numbers && !value->texts)
        return gf_value_shown(site, one->key, value, &found->arena);
    for (size_t i = 0; i < value->count; i++)
        text = gf_list_add(&found->arena, text, ", ",
                           value->texts ? value->texts[i] : number_in_list(site, one, i).text);
    return value->numbers && all_alike(value)
               ? gf_arena_copy(&found->arena, number_in_list(site, one, 0).text)
               : text;
}

/* By content, since each checkout of a repository has its own copy. */
static bool same_file(inputs *found, const char *a, const char *b)
{
    const char *one = gf_fingerprint_of(a, &found->arena);
    const char *other = gf_fingerprint_of(b, &found->arena);

    return one && other && strcmp(one, other) == 0;
}

static bool same_number(double a, double b)
{
    return strcmp(gf_number_text(a).text, gf_number_text(b).text) == 0;
}

static bool same_numbers(const gf_value *a, const gf_value *b)
{
    for (size_t i = 0; a->count == b->count && a->numbers && b->numbers && i < a->count; i++)
        if (!same_number(a->numbers[i], b->numbers[i]))
            return false;
    return a->count == b->count && a->other_unit == b->other_unit &&
           same_number(a->number, b->number);
}

static bool same(inputs *found, const input *a, const input *b)
{
    const gf_key_kind kind = gf_key_about(a->key)->kind;

    if (kind == GF_KEY_NUMBER || kind == GF_KEY_NUMBERS || kind == GF_KEY_RATE)
        return same_numbers(a->value, b->value) &&
               gf_is_site_money(found->c->sides[a->side].site, a->value) ==
                   gf_is_site_money(found->c->sides[b->side].site, b->value);
    return strcmp(text_of(found, a), text_of(found, b)) == 0 ||
           (kind == GF_KEY_PATH && same_file(found, a->value->text, b->value->text));
}

/* `run` holds one path's value on each side that has one. */
static bool differs(inputs *found, const input *run, size_t count, size_t site_count)
{
    bool stated = false;
    bool equal = count >= site_count;

    for (size_t i = 0; i < count; i++)
        stated = stated || run[i].value->origin == GF_FROM_USER;
    for (size_t i = 1; stated && i < count; i++)
        equal = equal && same(found, run, &run[i]);
    return stated && !equal;
}

static void add_row(inputs *found, gf_table *table, const input *run, size_t count)
{
    static const char *const origins[] = {
        [GF_FROM_USER] = "", [GF_FROM_CATALOG] = " (catalog)", [GF_FROM_DEFAULT] = " (default)"};

    gf_table_text(table, run->path);
    for (size_t side = 0; side < found->c->count; side++) {
        const char *text = "-";

        for (const input *one = run; one < run + count; one++)
            if (one->side == side)
                text = gf_arena_format(&found->arena, "%s%s", text_of(found, one),
                                       origins[one->value->origin]);
        gf_table_text(table, text);
    }
}

static void sort_inputs(inputs *found)
{
    if (found->all)
        qsort(found->all, found->count, sizeof *found->all, by_path);
}

/* Where the inputs that have the path of the one at `start` end. */
static size_t end_of_run(const inputs *found, size_t start)
{
    size_t end = start;

    while (end < found->count && strcmp(found->all[end].path, found->all[start].path) == 0)
        end++;
    return end;
}

static void free_inputs(inputs *found)
{
    found->c->result->arena.failed |= found->arena.failed;
    gf_arena_free(&found->arena);
}

void gf_diff_changed_keys(const gf_comparison *c, const gf_side *after, bool changed[GF_KEY_COUNT])
{
    inputs found = {.c = c};

    add_side(&found, 0);
    add_side(&found, (size_t)(after - c->sides));
    sort_inputs(&found);
    for (size_t start = 0, end = 0; start < found.count; start = end) {
        end = end_of_run(&found, start);
        changed[found.all[start].key] |= differs(&found, &found.all[start], end - start, 2);
    }
    free_inputs(&found);
}

/* Where the site is, and what it is excused or held to, frame the results as assumptions do. */
static bool is_assumption(const inputs *found, const input *one)
{
    static const gf_key frames[] = {K_LOCATION,
                                    K_CATALOG,
                                    K_LABELS,
                                    K_REQUIRE,
                                    K_WAIVE,
                                    K_FINANCE_CURRENCY,
                                    K_FINANCE_EXCHANGE_RATE};
    const gf_key_tree *tree = found->c->sides[one->side].site->tree;
    const char *setting = one->setting ? strstr(one->path, ".set.") : NULL;
    const gf_key key = setting ? gf_key_named(setting + strlen(".set.")) : one->key;

    for (size_t i = 0; i < GF_COUNT(frames); i++)
        if (gf_key_is_within(tree, key, frames[i]))
            return true;
    return gf_assumption_of(tree, key) != K_NONE;
}

static void lead_with(const gf_comparison *c, const gf_table *assumptions)
{
    if (!assumptions || gf_table_rows(assumptions) == 0 ||
        !gf_section_start(c->result, assumptions->title))
        return;
    gf_section_add_table(c->result, assumptions);
    c->result->sections[c->result->section_count - 1].leads = true;
}

void gf_diff_inputs(const gf_comparison *c, bool assumptions_lead)
{
    enum {
        MOST_ROWS = 40
    };
    gf_table *assumptions = gf_diff_side_table(
        c, "diff.inputs", c->count == 2 ? "Assumptions that changed" : "Assumptions that differ",
        (gf_column){"key", "Key", .is_text = true});
    gf_table *table = gf_diff_side_table(
        c, "diff.inputs", c->count == 2 ? "Inputs that changed" : "Inputs that differ",
        (gf_column){"key", "Key", .is_text = true});
    inputs found = {.c = c};
    size_t site_count = 0;

    for (size_t side = 0; side < c->count; side++) {
        site_count += c->sides[side].site != NULL;
        if (c->sides[side].site)
            add_side(&found, side);
    }
    sort_inputs(&found);
    for (size_t start = 0, end = 0; start < found.count; start = end) {
        end = end_of_run(&found, start);
        if (!differs(&found, &found.all[start], end - start,
                     site_count > 1 ? site_count : c->count))
            continue;
        add_row(&found, table, &found.all[start], end - start);
        if (assumptions_lead && is_assumption(&found, &found.all[start]))
            add_row(&found, assumptions, &found.all[start], end - start);
    }
    free_inputs(&found);
    lead_with(c, assumptions);
    if (!table)
        return;
    if (c->count == 2)
        gf_study_put(c->result, "diff.inputs_changed", (double)gf_table_rows(table));
    gf_result_add_table(c->result, table);
    gf_diff_show_some(c, table, MOST_ROWS);
}
