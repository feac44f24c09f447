#include "input/bind.h"

#include <string.h>

#include "core/spelling.h"
#include "input/key_lookup.h"

/* The record being filled, and the section within it. */
typedef struct spot {
    gf_draft *draft;
    gf_record *record;
    gf_key section;
} spot;

static void bind_path(spot at, const char *path, gf_place place, const gf_node *node);

static const char *path_of(spot at, gf_key key)
{
    gf_site *site = at.draft->site;

    return key == at.record->list ? gf_key_name(key)
                                  : gf_site_key_path(site, at.record, key, &site->arena);
}

static bool is_from_this_layer(const gf_draft *draft, const gf_value *value)
{
    return value && value->layer == draft->site->layers;
}

static gf_value *new_value(gf_draft *draft, gf_place place)
{
    gf_value *value = gf_arena_alloc(&draft->site->arena, 1, sizeof *value);

    if (value)
        *value = (gf_value){.text = "", .place = place, .layer = draft->site->layers};
    return value;
}

static void unset(spot at, gf_key key)
{
    gf_site *site = at.draft->site;

    at.record->stated[key] = NULL;
    for (gf_key inner = 1; gf_key_holds_keys(key) && inner < GF_KEY_COUNT; inner++) {
        if (gf_key_is_within(site->tree, inner, key)) {
            at.record->stated[inner] = NULL;
            if (at.record->list == K_NONE)
                site->items[inner] = (gf_items){0};
        }
    }
}

/* A later layer may choose another of some keys that exclude each other; one layer may not. */
static void displace_rivals(spot at, gf_key key, gf_place place)
{
    const gf_key *next = at.draft->site->tree->next_rival;

    for (gf_key rival = next[key]; rival != key; rival = next[rival]) {
        if (!at.record->stated[rival])
            continue;
        if (is_from_this_layer(at.draft, at.record->stated[rival]))
            gf_draft_refuse(at.draft, place, path_of(at, key),
                            "this and %s exclude each other; keep one of them", gf_key_name(rival));
        unset(at, rival);
    }
}

static void bind_value(spot at, gf_key key, gf_place place, const gf_node *node)
{
    gf_draft *draft = at.draft;
    const gf_value *before = at.record->stated[key];
    gf_value *value = new_value(draft, gf_node_is_empty(node) ? place : node->place);
    gf_complaint why;

    if (!value)
        return;
    if (is_from_this_layer(draft, before)) {
        gf_draft_refuse_duplicate(draft, place, path_of(at, key), before->place);
        return;
    }
    if (!gf_value_read(&draft->site->arena, key, node, draft->beside, value, &why)) {
        gf_draft_refuse(draft, value->place, path_of(at, key), "%s", why.text);
        value->none = true; /* kept, so that it is not also reported as missing */
    } else if (gf_key_about(key)->kind == GF_KEY_PATH) {
        gf_draft_name_file(draft, value->text);
    }
    displace_rivals(at, key, place);
    at.record->stated[key] = value;
}

/* Marks a section or list as named by the user. */
static void open_section(spot at, gf_key key, gf_place place, bool none)
{
    const gf_value *before = at.record->stated[key];

    if (before && before->none != none && is_from_this_layer(at.draft, before))
        gf_draft_refuse_duplicate(at.draft, place, path_of(at, key), before->place);
    if (none)
        unset(at, key);
    else if (before && !before->none)
        return;
    gf_value *value = new_value(at.draft, place);
    if (value) {
        value->none = none;
        value->text = none ? "none" : "present";
    }
    displace_rivals(at, key, place);
    at.record->stated[key] = value;
}

/* The earlier pair of `map` that has the same key as pair `index`, if any. */
static const gf_node *same_key_before(const gf_node *map, size_t index)
{
    for (size_t i = 0; i < index; i++)
        if (strcmp(map->pairs[i].key->text, map->pairs[index].key->text) == 0)
            return map->pairs[i].key;
    return NULL;
}

static void bind_children(spot at, const gf_node *map)
{
    for (size_t i = 0; i < map->count && i <= GF_MOST_ITEMS && !gf_draft_has_given_up(at.draft);
         i++) {
        const gf_pair pair = map->pairs[i];
        const gf_node *first = same_key_before(map, i);

        if (first)
            gf_draft_refuse_duplicate(at.draft, pair.key->place, pair.key->text, first->place);
        else
            bind_path(at, pair.key->text, pair.key->place, pair.value);
    }
    if (map->count > GF_MOST_ITEMS)
        gf_draft_refuse(at.draft, map->place, NULL, "there are more keys than the limit of %d",
                        GF_MOST_ITEMS);
}

static void bind_bare_value(spot at, gf_place place, const gf_node *node)
{
    const gf_key_info *info = gf_key_about(at.section);
    const char *ending = strrchr(node->text, '.');
    const bool is_json = info->json_shorthand != K_NONE && ending && gf_same_name(ending, ".json");

    for (gf_key key = 1; info->whole && key < GF_KEY_COUNT; key++)
        if (at.draft->site->tree->parent[key] == at.section &&
            !is_from_this_layer(at.draft, at.record->stated[key]))
            unset(at, key);
    bind_value(at, is_json ? info->json_shorthand : info->shorthand, place, node);
}

/* A mapping, or the bare value that stands for one. */
static void bind_body(spot at, gf_place place, const gf_node *node)
{
    const gf_key_info *info = gf_key_about(at.section);

    if (node->kind == GF_NODE_MAP)
        bind_children(at, node);
    else if (info->shorthand != K_NONE)
        bind_bare_value(at, place, node);
    else if (at.section == K_REQUIRE)
        gf_draft_refuse(at.draft, place, path_of(at, at.section),
                        "a limit must say which way it binds; write {min: 60%%} or {max: 1.2}");
    else
        gf_draft_refuse(at.draft, place, path_of(at, at.section),
                        "this takes keys and values; indent them below it, or write {} for the "
                        "defaults%s",
                        info->may_be_none ? ", or none" : "");
}

static void bind_item(gf_draft *draft, gf_record *record, gf_place place, const gf_node *node)
{
    if (record && draft->sought)
        *draft->sought = record->list;
    else if (record && gf_node_is_null(node))
        gf_draft_remove_item(draft, record);
    else if (record)
        bind_body((spot){draft, record, record->list}, place, node);
}

/* "train.nodes" or "nodes" in `compute`; "2.price" in a plain list. */
static void bind_path_in_items(gf_draft *draft, gf_key list, const char *path, gf_place place,
                               const gf_node *node)
{
    const size_t length = strcspn(path, ".");
    const char *first = gf_arena_copy_n(&draft->site->arena, path, length);
    const gf_items *items = &draft->site->items[list];
    gf_record *record = gf_draft_find_item(draft, list, first);
    double index = 0;

    if (gf_key_about(list)->kind == GF_KEY_LIST) {
        if (!gf_number_read(path, length, &index) || index < 1 || index > (double)items->count) {
            gf_draft_refuse(draft, place, gf_key_name(list),
                            "there is no item '%.40s'; the list has %zu, counted from 1", first,
                            items->count);
            return;
        }
        record = items->records[(size_t)index - 1];
    }
    if (record && length > 0 && path[length]) {
        bind_path((spot){draft, record, list}, path + length + 1, place, node);
    } else if (record && length > 0) {
        bind_item(draft, record, place, node);
    } else if (items->count > 1 && gf_key_find(draft->site->tree, list, list, first) == K_NONE) {
        gf_draft_refuse(draft, place, gf_key_name(list),
                        "none is named '%.80s'; the first two are %s and %s", first,
                        items->records[0]->name, items->records[1]->name);
    } else {
        record = gf_draft_only_item(draft, list, place);
        if (record)
            bind_path((spot){draft, record, list}, path, place, node);
    }
}

/* Names here may hold dots themselves: "cooling.pue", or "cooling.pue.max". */
static void bind_path_in_map(gf_draft *draft, gf_key list, const char *path, gf_place place,
                             const gf_node *node)
{
    const char *dot = strrchr(path, '.');
    const bool ends_in_key = dot && node->kind != GF_NODE_MAP &&
                             gf_key_find(draft->site->tree, list, list, dot + 1) != K_NONE;
    const char *name =
        ends_in_key ? gf_arena_copy_n(&draft->site->arena, path, (size_t)(dot - path)) : path;
    gf_record *record = gf_draft_find_item(draft, list, name);

    record = record ? record : gf_draft_add_item(draft, list, name, place);
    if (record && ends_in_key)
        bind_path((spot){draft, record, list}, dot + 1, place, node);
    else
        bind_item(draft, record, place, node);
}

/* The map's own spelling of `name`; NULL once it has been refused. */
static const char *known_item_name(gf_draft *draft, gf_key list, const char *name, gf_place place)
{
    const gf_key_info *info = gf_key_about(list);
    gf_guess guess = {.typed = name};

    for (size_t i = 0; info->item_name(i); i++) {
        if (gf_same_name(name, info->item_name(i)))
            return info->item_name(i);
        gf_guess_offer(&guess, info->item_name(i), info->item_name(i));
    }
    const gf_words remedy = guess.best ? gf_words_of("did you mean %s?", guess.best)
                                       : gf_words_of("gpufarm-tco(1) lists them");
    gf_draft_refuse(draft, place, info->name, "there is no line '%.60s'; %s", name, remedy.text);
    return NULL;
}

/* "ups" or "ups.price". */
static void bind_path_in_fixed_map(gf_draft *draft, gf_key list, const char *path, gf_place place,
                                   const gf_node *node)
{
    const size_t length = strcspn(path, ".");
    const char *name =
        known_item_name(draft, list, gf_words_of("%.*s", (int)length, path).text, place);

    if (!name)
        return;
    gf_record *record = gf_draft_find_item(draft, list, name);
    record = record ? record : gf_draft_add_item(draft, list, name, place);
    if (record && path[length])
        bind_path((spot){draft, record, list}, path + length + 1, place, node);
    else
        bind_item(draft, record, place, node);
}

static void bind_list(gf_draft *draft, gf_key list, const gf_node *node)
{
    const bool by_name = gf_key_about(list)->kind == GF_KEY_NAMED;

    if (!by_name)
        draft->site->items[list] = (gf_items){0};
    if (by_name && node->count == 0)
        gf_draft_refuse(draft, node->place, gf_key_name(list),
                        "the list is empty; add an item, or leave the key out");
    for (size_t i = 0; i < node->count && i <= GF_MOST_ITEMS && !gf_draft_has_given_up(draft);
         i++) {
        const gf_node *item = node->pairs[i].value;
        const gf_node *name = gf_node_get(item, "name");
        gf_record *record = NULL;

        if (!by_name)
            record = gf_draft_add_item(draft, list, "", item->place);
        else if (name)
            record = gf_draft_named_item(draft, list, name, false);
        else if (node->count == 1)
            record = gf_draft_only_item(draft, list, item->place);
        else
            gf_draft_refuse(draft, item->place, gf_key_name(list),
                            "an item has no name; give each of several a `name`");
        bind_item(draft, record, item->place, item);
    }
}

static void bind_container(spot at, gf_place place, const gf_node *node)
{
    const gf_key_kind kind = gf_key_about(at.section)->kind;
    const gf_node *name = gf_node_get(node, "name");

    if (kind != GF_KEY_SECTION && kind != GF_KEY_MAP && node->kind == GF_NODE_LIST)
        bind_list(at.draft, at.section, node);
    else if (kind == GF_KEY_LIST)
        gf_draft_refuse(at.draft, place, gf_key_name(at.section),
                        "this takes a list; start each item with a dash");
    else if (kind == GF_KEY_NAMED && name)
        bind_item(at.draft, gf_draft_named_item(at.draft, at.section, name, true), place, node);
    else if (kind == GF_KEY_NAMED && node->count == 0)
        bind_item(at.draft, gf_draft_only_item(at.draft, at.section, place), place, node);
    else if (kind == GF_KEY_MAP && node->kind != GF_NODE_MAP)
        gf_draft_refuse(at.draft, place, gf_key_name(at.section),
                        "this takes names and their values; indent them below it");
    else
        bind_body(at, place, node);
}

static void refuse_unknown(spot at, const char *name, gf_place place)
{
    gf_site *site = at.draft->site;
    const gf_complaint why = gf_key_advice(site->tree, at.record->list, at.section, name);
    const char *section = path_of(at, at.section);

    gf_draft_refuse(at.draft, place,
                    gf_words_of("%s%s%.60s", section, *section ? "." : "", name).text, "%s",
                    why.text);
}

static void bind_key(spot at, gf_key key, const char *rest, gf_place place, const gf_node *node)
{
    const spot inside = {at.draft, at.record, key};
    const bool none = !rest && gf_key_about(key)->may_be_none && gf_same_name(node->text, "none");

    if (rest && !gf_key_holds_keys(key)) {
        gf_draft_refuse(at.draft, place, path_of(at, key), "this takes a value and has no keys");
    } else if (!rest && at.draft->sought) {
        *at.draft->sought = key;
    } else if (!rest && gf_node_is_null(node)) {
        unset(at, key);
    } else if (!gf_key_holds_keys(key)) {
        bind_value(at, key, place, node);
    } else {
        open_section(at, key, place, none);
        if (rest)
            bind_path(inside, rest, place, node);
        else if (!none)
            bind_container(inside, place, node);
    }
}

static void bind_path(spot at, const char *path, gf_place place, const gf_node *node)
{
    const gf_key_tree *tree = at.draft->site->tree;
    const size_t length = strcspn(path, ".");
    const gf_words name = gf_words_of("%.*s", (int)length, path);
    const char *rest = path[length] ? path + length + 1 : NULL;

    if (gf_key_holds_items(at.section) && at.record->list != at.section) {
        if (gf_key_about(at.section)->item_name)
            bind_path_in_fixed_map(at.draft, at.section, path, place, node);
        else if (gf_key_about(at.section)->kind == GF_KEY_MAP)
            bind_path_in_map(at.draft, at.section, path, place, node);
        else
            bind_path_in_items(at.draft, at.section, path, place, node);
        return;
    }
    gf_key key = gf_key_find(tree, at.record->list, at.section, name.text);
    if (key == K_NONE) {
        refuse_unknown(at, name.text, place);
        /* The keys of a misspelt section are still checked, so that one run shows every mistake. */
        key = gf_key_nearest(tree, at.record->list, at.section, name.text);
        if (key == K_NONE || !gf_key_holds_keys(key) || (!rest && node->kind == GF_NODE_SCALAR))
            return;
    }
    bind_key(at, key, rest, place, node);
}

void gf_bind_mapping(gf_draft *draft, const gf_node *map)
{
    bind_children((spot){draft, &draft->site->top, K_NONE}, map);
}

void gf_bind_pair(gf_draft *draft, gf_pair pair)
{
    bind_path((spot){draft, &draft->site->top, K_NONE}, pair.key->text, pair.key->place,
              pair.value);
}

void gf_bind_nothing(gf_draft *draft, gf_record *record, gf_key key)
{
    unset((spot){draft, record, record->list}, key);
}
