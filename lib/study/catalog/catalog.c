/* The catalog's kinds, entries and values, with those of the user's site. */
#include "study/catalog/catalog.h"

#include <gpufarm/catalog.h>
#include <string.h>

#include "core/errors.h"
#include "core/result.h"
#include "core/spelling.h"
#include "input/site.h"
#include "study/gather.h"

typedef struct listing {
    const gf_site *site; /* or NULL */
    gf_arena *arena;
    gf_errors *errors;
} listing;

/* The user's entry of a name, the built-in one, or both where the first amends the second. */
typedef struct entry {
    const gf_record *own;
    const gf_catalog_row *built_in;
} entry;

static const struct {
    const char *name, *use;
} topics[] = {
    {"equipment", "finance.equipment"},
    {"keys", "site files and --set"},
    {"figures", "--get, --explain and require"},
    {"rules", "findings and waive"},
};

/* The first entry of the next kind, or of the first kind for NULL. */
static const gf_catalog_row *next_kind(const gf_catalog_row *first)
{
    const gf_catalog_row *row = gf_catalog_next(NULL, first);

    while (row && gf_catalog_next(row->kind, NULL) != row)
        row = gf_catalog_next(NULL, row);
    return row;
}

static const char *plural_of(const listing *list, const char *kind)
{
    const int length = (int)strlen(kind);

    return kind[length - 1] == 'y' ? gf_arena_format(list->arena, "%.*sies", length - 1, kind)
                                   : gf_arena_format(list->arena, "%ss", kind);
}

static const char *kind_named(const listing *list, const char *name)
{
    for (const gf_catalog_row *row = next_kind(NULL); row; row = next_kind(row))
        if (gf_same_name(name, row->kind) || gf_same_name(name, plural_of(list, row->kind)))
            return row->kind;
    return NULL;
}

static gf_items own_entries(const listing *list, const char *kind)
{
    for (gf_key key = 1; list->site && key < GF_KEY_COUNT; key++)
        if (gf_key_about(key)->defines && strcmp(gf_key_about(key)->defines, kind) == 0)
            return list->site->items[key];
    return (gf_items){0};
}

static entry entry_named(const listing *list, const char *kind, const char *name)
{
    const gf_items own = own_entries(list, kind);
    entry found = {.built_in = gf_catalog_find(kind, name)};

    for (size_t i = 0; i < own.count && !found.own; i++)
        if (gf_same_name(name, own.records[i]->name))
            found.own = own.records[i];
    return found;
}

static const char *place_text(const listing *list, gf_place place)
{
    return place.line ? gf_arena_format(list->arena, "%s:%d", place.file, place.line) : place.file;
}

static const char *title_of(const listing *list, const gf_catalog_row *built_in)
{
    const gf_record *own = entry_named(list, built_in->kind, built_in->name).own;

    return own ? gf_arena_format(list->arena, "%s; amended at %s", built_in->text,
                                 place_text(list, own->place))
               : built_in->text;
}

static gf_table *entries_table(const listing *list, const char *kind)
{
    static const gf_column columns[] = {
        {"name", "Name", .is_text = true},
        {"title", "What it is", .is_text = true},
    };
    const gf_items own = own_entries(list, kind);
    gf_table *table =
        gf_table_new(list->arena, "entries", gf_arena_format(list->arena, "Catalog: %s", kind),
                     columns, GF_COUNT(columns));

    for (const gf_catalog_row *row = gf_catalog_next(kind, NULL); row;
         row = gf_catalog_next(kind, row)) {
        gf_table_text(table, row->name);
        gf_table_text(table, title_of(list, row));
    }
    for (size_t i = 0; i < own.count; i++) {
        const gf_catalog_row *amended = gf_catalog_find(kind, own.records[i]->name);

        if (amended && gf_same_name(amended->name, own.records[i]->name))
            continue;
        gf_table_text(table, own.records[i]->name);
        gf_table_text(table, gf_arena_format(list->arena, "Your own, at %s",
                                             place_text(list, own.records[i]->place)));
    }
    return table;
}

static const char *key_that_selects(const char *kind)
{
    for (gf_key key = 1; key < GF_KEY_COUNT; key++)
        if (gf_key_about(key)->selects && strcmp(gf_key_about(key)->selects, kind) == 0)
            return gf_key_name(key);
    return "";
}

static void add_kind_row(gf_table *table, const char *kind, const gf_table *entries,
                         const char *use)
{
    gf_table_text(table, kind);
    gf_table_number(table, entries ? (double)gf_table_rows(entries) : 0);
    gf_table_text(table, use);
}

static gf_table *kinds_table(const listing *list)
{
    static const gf_column columns[] = {
        {"kind", "Kind", .is_text = true},
        {"entries", "Entries", .unit = U_COUNT},
        {"used_in", "Named in", .is_text = true},
    };
    gf_table *table = gf_table_new(list->arena, "kinds", "Catalog", columns, GF_COUNT(columns));

    for (const gf_catalog_row *row = next_kind(NULL); row; row = next_kind(row))
        add_kind_row(table, row->kind, entries_table(list, row->kind), key_that_selects(row->kind));
    for (size_t i = 0; i < GF_COUNT(topics); i++)
        add_kind_row(table, topics[i].name, gf_reference_table(list->arena, topics[i].name, ""),
                     topics[i].use);
    return table;
}

static void add_value_row(gf_table *table, const char *key, const char *value, const char *grade,
                          const char *source, gf_spread spread)
{
    gf_table_text(table, key);
    gf_table_text(table, value);
    gf_table_text(table, grade);
    if (table && spread.family != GF_NO_FAMILY)
        source = gf_arena_format(table->arena, "%s%srange %+.0f%% to %+.0f%% (%s)", source,
                                 *source ? "; " : "", 100 * (spread.low - 1),
                                 100 * (spread.high - 1), gf_spread_source(&spread));
    gf_table_text(table, source);
}

/* Whether the user's entry states the key, or one that excludes it. */
static bool is_replaced(const gf_record *own, gf_key key)
{
    const gf_key family = gf_key_about(key)->one_of;

    for (gf_key other = 1; own && other < GF_KEY_COUNT; other++)
        if (own->stated[other] &&
            (other == key || (family != K_NONE && gf_key_about(other)->one_of == family)))
            return true;
    return false;
}

static gf_table *values_table(const listing *list, entry shown)
{
    static const gf_column columns[] = {
        {"key", "Key", .is_text = true},
        {"value", "Value", .is_text = true},
        {"grade", "Grade", .is_text = true},
        {"source", "Source", .is_text = true},
    };
    const gf_catalog_row *fact = shown.built_in;
    const char *title =
        fact ? gf_arena_format(list->arena, "%s: %s", fact->name, fact->text) : shown.own->name;
    gf_table *table = gf_table_new(list->arena, "values", title, columns, GF_COUNT(columns));

    for (gf_key key = 1; shown.own && key < GF_KEY_COUNT; key++) {
        const gf_value *value = shown.own->stated[key];

        if (value && (value->none || !gf_key_holds_keys(key)))
            add_value_row(table, gf_key_name(key), value->text, "stated",
                          place_text(list, value->place), (gf_spread){GF_NO_FAMILY});
    }
    for (fact = fact ? gf_catalog_next_fact(fact) : NULL; fact; fact = gf_catalog_next_fact(fact))
        if (!is_replaced(shown.own, gf_key_named(fact->name)))
            add_value_row(table, fact->name, fact->text,
                          fact->grade == GF_SOURCED ? "sourced" : gf_grade_name(fact->grade),
                          fact->source,
                          gf_fact_spread(gf_key_named(fact->name), fact->grade, fact->spread));
    return table;
}

static void offer_entries(const listing *list, const char *kind, gf_guess *guess)
{
    const gf_items own = own_entries(list, kind);

    for (const gf_catalog_row *row = gf_catalog_next(kind, NULL); row;
         row = gf_catalog_next(kind, row))
        gf_guess_offer(guess, row->name, row->name);
    for (size_t i = 0; i < own.count; i++)
        gf_guess_offer(guess, own.records[i]->name, own.records[i]->name);
}

static gf_table *refuse(const listing *list, const char *what, const gf_guess *guess,
                        const char *kind)
{
    const gf_words remedy =
        guess->best ? gf_words_of("did you mean %s?", guess->best)
                    : gf_words_of("gpufarm-catalog %s lists them", kind ? kind : "alone");

    gf_errors_add(list->errors, GF_ERROR, GF_NOWHERE, NULL, "there is no %s '%.60s'; %s", what,
                  guess->typed, remedy.text);
    return NULL;
}

static gf_table *entry_of_kind(const listing *list, const char *kind, const char *name)
{
    const entry found = entry_named(list, kind, name);
    gf_guess guess = {.typed = name};

    if (found.own || found.built_in)
        return values_table(list, found);
    offer_entries(list, kind, &guess);
    return refuse(list, kind, &guess, kind);
}

static gf_table *entry_of_any_kind(const listing *list, const char *name)
{
    gf_guess guess = {.typed = name};
    const char *kind = NULL;

    for (const gf_catalog_row *row = next_kind(NULL); row; row = next_kind(row)) {
        const entry found = entry_named(list, row->kind, name);

        gf_guess_offer(&guess, row->kind, row->kind);
        offer_entries(list, row->kind, &guess);
        if (!found.own && !found.built_in)
            continue;
        if (kind) {
            gf_errors_add(list->errors, GF_ERROR, GF_NOWHERE, NULL,
                          "'%.60s' is both a %s and a %s; put the kind before the name", name, kind,
                          row->kind);
            return NULL;
        }
        kind = row->kind;
    }
    for (size_t i = 0; i < GF_COUNT(topics); i++)
        gf_guess_offer(&guess, topics[i].name, topics[i].name);
    return kind ? entry_of_kind(list, kind, name) : refuse(list, "kind or entry", &guess, NULL);
}

static gf_table *table_for(const listing *list, const char *topic, const char *name)
{
    if (!topic)
        return kinds_table(list);
    gf_table *reference = gf_reference_table(list->arena, topic, name ? name : "");
    const char *kind = kind_named(list, topic);

    if (reference && gf_table_rows(reference) == 0) {
        gf_errors_add(list->errors, GF_ERROR, GF_NOWHERE, NULL,
                      "no %s start with '%.60s'; gpufarm-catalog %s lists them", reference->name,
                      name, reference->name);
        return NULL;
    }
    if (reference)
        return reference;
    if (kind)
        return name ? entry_of_kind(list, kind, name) : entries_table(list, kind);
    return name ? refuse(list, "kind", &(gf_guess){.typed = topic}, NULL)
                : entry_of_any_kind(list, topic);
}

gf_status gf_catalog_show(const gf_site *site, const char *topic, const char *name,
                          gf_result **result, gf_errors *errors)
{
    gf_result *made = gf_result_new("Catalog", "", "USD");

    *result = NULL;
    if (!made)
        return GF_NO_MEMORY;
    const gf_table *table = table_for(&(listing){site, &made->arena, errors}, topic, name);
    if (table)
        gf_result_add_table(made, table);
    made->focus = GF_FOCUS_TABLE;
    made->catalog_version = gf_catalog_version();
    return gf_gather_finish(made, table || made->arena.failed ? GF_OK : GF_BAD_INPUT, result);
}
