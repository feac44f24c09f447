#include "input/site.h"

#include <stdlib.h>
#include <string.h>

void gf_site_free(gf_site *site)
{
    if (!site || (site->users && atomic_fetch_sub(&site->users->count, 1) > 1))
        return;
    gf_site *base = site->base_users ? site->base_users->site : NULL;

    for (const gf_policy *policy = site->policies; policy; policy = policy->next)
        if (policy->owner == site)
            gf_site_free(policy->site);
    gf_arena_free(&site->arena);
    free(site);
    gf_site_free(base);
}

const char *gf_site_name(const gf_site *site)
{
    if (!site)
        return "";
    if (site->top.values[K_NAME])
        return site->top.values[K_NAME]->text;
    return *site->file ? site->file : "site";
}

const gf_record *gf_site_record(const gf_site *site, gf_key key, size_t index)
{
    const gf_key list = site->tree->per_group[key] ? K_COMPUTE : site->tree->list[key];

    if (list == K_NONE)
        return &site->top;
    return index < site->items[list].count ? site->items[list].records[index] : NULL;
}

const gf_value *gf_site_value(const gf_site *site, gf_key key, size_t index)
{
    const gf_record *record = gf_site_record(site, key, index);

    return record ? record->values[key] : NULL;
}

size_t gf_site_record_count(const gf_site *site, gf_key key)
{
    const gf_key list = site->tree->per_group[key] ? K_COMPUTE : site->tree->list[key];

    return list == K_NONE ? 1 : site->items[list].count;
}

const gf_value *gf_catalog_value(const gf_site *site, const gf_record *record, gf_key key)
{
    for (const gf_preset *preset = site->presets; preset; preset = preset->next) {
        const gf_value *value = preset->values[key];
        const gf_value *name = value ? record->values[value->via] : NULL;

        if (name && gf_catalog_find(preset->entry->kind, name->text) == preset->entry)
            return value;
    }
    return NULL;
}

bool gf_site_is_nowhere(const gf_site *site)
{
    const gf_value *climate = site->top.values[K_LOCATION_CLIMATE];

    return climate && climate->origin == GF_FROM_DEFAULT;
}

size_t gf_site_group_count(const gf_site *site)
{
    return site->items[K_COMPUTE].count;
}

const char *gf_site_group_name(const gf_site *site, size_t group)
{
    return site->items[K_COMPUTE].records[group]->name;
}

const char *gf_site_currency(const gf_site *site)
{
    return site->top.values[K_FINANCE_CURRENCY]->text;
}

const char *gf_site_key_path(const gf_site *site, const gf_record *record, gf_key key,
                             gf_arena *arena)
{
    const char *name = gf_key_name(key);
    const gf_key own_list = site->tree->list[key];
    const bool shared = site->tree->per_group[key] && record->list == K_COMPUTE &&
                        !record->stated[key] && gf_site_group_count(site) <= 1;

    if (record->list == K_NONE || shared || (!*record->name && own_list == record->list))
        return name;
    const char *rest = own_list == K_NONE ? name : name + strlen(gf_key_name(own_list)) + 1;
    return gf_arena_format(arena, "%s.%s%s%s", gf_key_name(record->list), record->name,
                           *record->name ? "." : "", rest);
}

const char *gf_site_setting_path(const gf_site *site, const gf_record *record, gf_key key,
                                 gf_arena *arena)
{
    const gf_items *items = &site->items[record->list];
    const char *list = gf_key_name(record->list);

    for (size_t i = 0; gf_key_about(record->list)->kind == GF_KEY_LIST && i < items->count; i++)
        if (items->records[i] == record)
            return gf_arena_format(arena, "%s.%zu%s", list, i + 1, gf_key_name(key) + strlen(list));
    return gf_site_key_path(site, record, key, arena);
}

gf_place gf_site_place(const gf_site *site, const gf_record *record, gf_key key)
{
    for (int hops = 0; key != K_NONE && key != record->list; hops++) {
        const gf_value *value = record->values[key] ? record->values[key] : site->top.values[key];

        if (value && value->origin == GF_FROM_USER)
            return value->place;
        key = value && value->via != K_NONE && hops < GF_MOST_VIAS ? value->via
                                                                   : site->tree->parent[key];
    }
    return record->place.file ? record->place : (gf_place){site->file, 0, 0};
}

static const char *line_of(const char *text, int line, gf_arena *arena)
{
    enum {
        LONGEST_LINE = 400
    };

    for (; line > 1 && text; line--) {
        text = strchr(text, '\n');
        text = text ? text + 1 : NULL;
    }
    const size_t length = text ? strcspn(text, "\r\n") : 0;
    return length > 0 && length <= LONGEST_LINE ? gf_arena_copy_n(arena, text, length) : NULL;
}

const char *gf_site_line(const gf_site *site, gf_place place, gf_arena *arena)
{
    const char *line = NULL;

    if (place.line <= 0 || !place.file)
        return NULL;
    for (const gf_file_text *source = site->sources; source; source = source->next)
        if (strcmp(source->file, place.file) == 0)
            return line_of(source->text, place.line, arena);
    for (const gf_policy *policy = site->policies; policy && !line; policy = policy->next)
        line = gf_site_line(policy->site, place, arena);
    return line;
}
