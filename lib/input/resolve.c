#include "input/resolve.h"

#include <string.h>

#include "core/spelling.h"

/* Reads text of our own, from the key table or the catalog. */
static const gf_value *built_in_value(gf_draft *draft, gf_key key, const char *text, gf_value about)
{
    gf_value *value = gf_arena_alloc(&draft->site->arena, 1, sizeof *value);
    const gf_node node = {.text = text};
    gf_complaint why;

    if (!value)
        return NULL;
    *value = about;
    value->text = text;
    if (gf_key_holds_keys(key))
        value->none = strcmp(text, "none") == 0;
    else if (!gf_value_read(&draft->site->arena, key, &node, NULL, value, &why))
        gf_draft_refuse(draft, (gf_place){"built in", 0, 0}, gf_key_name(key), "%s", why.text);
    if (*value->currency.code)
        value->currency = (gf_currency){"USD"};
    return value;
}

static const gf_value *default_value(gf_draft *draft, gf_key key, const char *text)
{
    const gf_key_info *info = gf_key_about(key);

    return text ? built_in_value(draft, key, text,
                                 (gf_value){.origin = GF_FROM_DEFAULT,
                                            .source = info->source,
                                            .via = info->chosen_by})
                : NULL;
}

void gf_resolve_defaults(gf_draft *draft)
{
    const gf_value **defaults =
        gf_arena_alloc(&draft->site->arena, GF_KEY_COUNT, sizeof(const gf_value *));

    for (gf_key key = 1; defaults && key < GF_KEY_COUNT; key++)
        defaults[key] = default_value(draft, key, gf_key_about(key)->fallback);
    draft->site->defaults = defaults;
}

static const gf_value *const *built_in_preset(gf_draft *draft, gf_key selector,
                                              const gf_catalog_row *entry)
{
    gf_site *site = draft->site;

    for (const gf_preset *known = site->presets; known; known = known->next)
        if (known->entry == entry)
            return known->values;
    gf_preset *preset = gf_arena_alloc(&site->arena, 1, sizeof *preset);
    if (!preset)
        return NULL;
    for (const gf_catalog_row *fact = gf_catalog_next_fact(entry); fact;
         fact = gf_catalog_next_fact(fact)) {
        const gf_key key = gf_key_named(fact->name);

        preset->values[key] = built_in_value(draft, key, fact->text,
                                             (gf_value){.origin = GF_FROM_CATALOG,
                                                        .via = selector,
                                                        .entry = entry->name,
                                                        .source = fact->source,
                                                        .grade = fact->grade,
                                                        .spread = fact->spread});
    }
    preset->entry = entry;
    preset->next = site->presets;
    site->presets = preset;
    return preset->values;
}

static const gf_items *own_entries(const gf_site *site, const char *kind)
{
    const gf_key lists[] = {K_CATALOG_GPUS, K_CATALOG_SYSTEMS, K_CATALOG_MODELS};

    for (size_t i = 0; i < GF_COUNT(lists); i++)
        if (strcmp(gf_key_about(lists[i])->defines, kind) == 0)
            return &site->items[lists[i]];
    return &site->items[K_NONE];
}

static void refuse_entry(gf_draft *draft, const gf_record *record, gf_key selector)
{
    const char *kind = gf_key_about(selector)->selects;
    const gf_items *own = own_entries(draft->site, kind);
    const gf_value *value = record->values[selector];
    gf_guess guess = {.typed = value->text};

    for (const gf_catalog_row *entry = gf_catalog_next(kind, NULL); entry;
         entry = gf_catalog_next(kind, entry))
        gf_guess_offer(&guess, entry->name, entry->name);
    for (size_t i = 0; i < own->count; i++)
        gf_guess_offer(&guess, own->records[i]->name, own->records[i]->name);
    const char *other = selector == K_MODEL_NAME ? ", or state workload.model.parameters" : "";
    const gf_words remedy = guess.best ? gf_words_of("did you mean %s?", guess.best)
                                       : gf_words_of("gpufarm-catalog lists them%s", other);
    gf_draft_refuse(draft, value->place, gf_key_name(selector), "there is no %s '%.60s'; %s", kind,
                    value->text, remedy.text);
}

/* Gives `key` a value, unless it or a key that excludes it has one. */
static void offer(const gf_draft *draft, gf_record *record, gf_key key, const gf_value *value)
{
    if (!value || record->values[key])
        return;
    const gf_key *next = draft->site->tree->next_rival;
    for (gf_key rival = next[key]; rival != key; rival = next[rival])
        if (record->values[rival])
            return;
    record->values[key] = value;
}

/* Other groups, and derived sites, mostly choose the same again. */
static const gf_value *chosen_value(gf_draft *draft, gf_key key, const char *text)
{
    const gf_value **last = &draft->site->last_chosen[key];

    if (text && (!*last || strcmp((*last)->text, text) != 0))
        *last = default_value(draft, key, text);
    return text ? *last : NULL;
}

static void offer_default(gf_draft *draft, gf_record *record, gf_key key)
{
    const gf_key_info *info = gf_key_about(key);

    if (!record->values[key] && info->choose)
        offer(draft, record, key, chosen_value(draft, key, info->choose(record)));
    offer(draft, record, key, draft->site->defaults[key]);
}

/* The user's own entry comes first, so one with a built-in name amends that entry. */
static bool offer_own_entry(gf_draft *draft, gf_record *record, gf_key selector)
{
    const gf_items *own = own_entries(draft->site, gf_key_about(selector)->selects);

    for (size_t i = 0; i < own->count; i++) {
        const gf_record *entry = own->records[i];

        if (!gf_same_name(entry->name, record->values[selector]->text))
            continue;
        for (gf_key key = 1; key < GF_KEY_COUNT; key++) {
            gf_value *copy =
                entry->stated[key] ? gf_arena_alloc(&draft->site->arena, 1, sizeof *copy) : NULL;

            if (copy) {
                *copy = *entry->stated[key];
                copy->via = selector;
                copy->entry = entry->name;
                offer(draft, record, key, copy);
            }
        }
        return true;
    }
    return false;
}

/* A derived site mostly names the entries that its base has read. */
static const gf_catalog_row *find_entry(const gf_site *site, const char *kind, const char *name)
{
    for (const gf_preset *known = site->presets; known; known = known->next)
        if (strcmp(known->entry->name, name) == 0 && strcmp(known->entry->kind, kind) == 0)
            return known->entry;
    return gf_catalog_find(kind, name);
}

static void offer_entry(gf_draft *draft, gf_record *record, gf_key selector)
{
    const gf_value *value = record->values[selector];

    if (!value || value->none)
        return;
    const bool own = offer_own_entry(draft, record, selector);
    const gf_catalog_row *entry =
        find_entry(draft->site, gf_key_about(selector)->selects, value->text);
    const gf_value *const *preset = entry ? built_in_preset(draft, selector, entry) : NULL;

    if (!own && !entry && gf_key_about(selector)->kind == GF_KEY_ENTRY)
        refuse_entry(draft, record, selector);
    for (gf_key key = 1; preset && key < GF_KEY_COUNT; key++)
        if (preset[key] && (value->origin == GF_FROM_USER || !gf_key_about(key)->regional))
            offer(draft, record, key, preset[key]);
}

static bool inherits(const gf_key_tree *tree, const gf_record *group, gf_key key)
{
    const gf_key section = tree->parent[key];

    return tree->per_group[key] && !(group->stated[section] && gf_key_about(section)->whole);
}

static void resolve_record(gf_draft *draft, gf_record *record)
{
    const gf_site *site = draft->site;
    const gf_key first = site->tree->first_in_scope[record->list];
    const gf_key *next = site->tree->next_in_scope;

    record->top = &site->top;
    memcpy(record->values, record->stated, sizeof record->values);
    /* What the site states, or an entry of its own such as its grade gives. */
    for (gf_key key = first; record->list == K_COMPUTE && key != K_NONE; key = next[key])
        if (inherits(site->tree, record, key))
            offer(draft, record, key, site->top.values[key]);
    /* In the table's order, so that a system can name its GPU. */
    for (gf_key key = site->tree->first_selector[record->list]; key != K_NONE;
         key = site->tree->next_selector[key]) {
        offer_default(draft, record, key);
        offer_entry(draft, record, key);
    }
    for (gf_key key = first; key != K_NONE; key = next[key]) {
        /* Chosen by an index, as no processor can guess which keys have values. */
        const gf_value *const either[] = {site->defaults[key], record->values[key]};

        if (site->tree->is_plain[key])
            record->values[key] = either[record->values[key] != NULL];
        else
            offer_default(draft, record, key);
    }
}

void gf_resolve(gf_draft *draft)
{
    gf_site *site = draft->site;

    if (site->items[K_COMPUTE].count == 0)
        gf_draft_add_item(draft, K_COMPUTE, "", (gf_place){0});
    resolve_record(draft, &site->top);
    for (gf_key list = 1; list < GF_KEY_COUNT; list++)
        for (size_t i = 0; i < site->items[list].count && !gf_draft_has_given_up(draft); i++)
            resolve_record(draft, site->items[list].records[i]);
}
