/* A loader from start to finish, and the layers that are single settings or policies. */
#include "input/loader.h"

#include <stdlib.h>
#include <string.h>

#include "core/parallel.h"
#include "core/spelling.h"
#include "input/bind.h"
#include "input/resolve.h"
#include "input/validate.h"

static void copy_record(gf_record *to, const gf_record *from)
{
    to->layer = from->layer;
    memcpy(to->stated, from->stated, sizeof to->stated);
}

static void copy_base(gf_draft *draft, const gf_site *base)
{
    gf_site *site = draft->site;

    site->file = base->file;
    site->layers = base->layers;
    site->tree = base->tree;
    site->defaults = base->defaults;
    memcpy(site->last_chosen, base->last_chosen, sizeof site->last_chosen);
    site->presets = base->presets;
    site->sources = base->sources;
    site->files = base->files;
    site->policies = base->policies;
    site->as_of = base->as_of;
    site->jobs = base->jobs;
    site->base_users = base->users;
    atomic_fetch_add(&base->users->count, 1);
    copy_record(&site->top, &base->top);
    for (gf_key list = 1; list < GF_KEY_COUNT; list++) {
        for (size_t i = 0; base->top.stated[list] && i < base->items[list].count; i++) {
            const gf_record *from = base->items[list].records[i];
            gf_record *record = gf_draft_add_item(draft, list, from->name, from->place);

            if (record)
                copy_record(record, from);
        }
    }
}

static void start_from_nothing(gf_draft *draft)
{
    gf_key_tree *tree = gf_arena_alloc(&draft->site->arena, 1, sizeof *tree);

    if (tree)
        gf_key_tree_fill(tree);
    draft->site->tree = tree;
    draft->site->file = "";
    draft->site->jobs = 1;
    draft->site->as_of = gf_today();
    gf_resolve_defaults(draft);
}

gf_loader *gf_loader_new(const gf_site *base, gf_errors *errors)
{
    gf_loader *loader = calloc(1, sizeof *loader);
    gf_site *site = calloc(1, sizeof *site);

    if (loader && site)
        site->users = gf_arena_alloc(&site->arena, 1, sizeof *site->users);
    if (site && site->users) {
        site->users->site = site;
        atomic_init(&site->users->count, 1);
        site->top.name = "";
        loader->draft = (gf_draft){.site = site, .errors = errors, .valid = true};
        if (base)
            copy_base(&loader->draft, base);
        else
            start_from_nothing(&loader->draft);
        if (!site->arena.failed)
            return loader;
    }
    gf_site_free(site);
    free(loader);
    return NULL;
}

static void set_at(gf_draft *draft, gf_place place, const char *key, const char *value)
{
    gf_arena *arena = &draft->site->arena;
    const gf_node name = {.place = place, .text = gf_arena_copy(arena, key ? key : "")};
    const gf_node scalar = {.place = place, .text = gf_arena_copy(arena, value ? value : "")};
    const gf_node *node = &scalar;

    if (*scalar.text == '[' || *scalar.text == '{')
        node = gf_yaml_read(arena, place.file, scalar.text, strlen(scalar.text), false,
                            &draft->valid, draft->errors);
    gf_draft_start_layer(draft, NULL);
    if (gf_same_name(name.text, gf_key_name(K_EXTENDS)))
        gf_draft_refuse(draft, place, name.text, "this cannot be set; state it in a site file");
    else if (node)
        gf_bind_pair(draft, (gf_pair){&name, node});
}

void gf_loader_set(gf_loader *loader, const char *key, const char *value)
{
    if (loader)
        set_at(&loader->draft, (gf_place){"--set", 0, 0}, key, value);
}

void gf_loader_unset(gf_loader *loader, gf_key list, size_t index, gf_key key)
{
    if (!loader)
        return;
    gf_site *site = loader->draft.site;

    if (list == K_NONE)
        gf_bind_nothing(&loader->draft, &site->top, key);
    else if (index < site->items[list].count)
        gf_bind_nothing(&loader->draft, site->items[list].records[index], key);
}

static gf_status status_of(const gf_draft *draft)
{
    if (draft->site->arena.failed)
        return GF_NO_MEMORY;
    return draft->valid ? GF_OK : GF_BAD_INPUT;
}

gf_status gf_loader_find_key(gf_loader *loader, const char *path, gf_place place, gf_key *key)
{
    *key = K_NONE;
    if (!loader)
        return GF_NO_MEMORY;
    gf_draft *draft = &loader->draft;
    if (gf_draft_has_given_up(draft))
        return GF_BAD_INPUT;
    draft->sought = key;
    draft->valid = true;
    set_at(draft, place, path, "");
    draft->sought = NULL;
    return status_of(draft);
}

gf_status gf_site_find_key(const gf_site *site, const char *path, gf_place place, gf_key *key,
                           gf_errors *errors)
{
    gf_loader *loader = gf_loader_new(site, errors);
    const gf_status status = gf_loader_find_key(loader, path, place, key);

    gf_loader_discard(loader);
    return status;
}

void gf_loader_apply(gf_loader *loader, const gf_value *settings)
{
    if (!loader)
        return;
    gf_draft_start_layer(&loader->draft, settings->place.line > 0 ? settings->place.file : NULL);
    if (gf_node_get(settings->settings, gf_key_name(K_EXTENDS)))
        gf_draft_refuse(&loader->draft, settings->place, gf_key_name(K_EXTENDS),
                        "this cannot be set; state it at the top of a site file");
    gf_bind_mapping(&loader->draft, settings->settings);
}

void gf_loader_add_policy(gf_loader *loader, const char *path)
{
    if (!loader)
        return;
    gf_site *site = loader->draft.site;
    gf_policy *policy = gf_arena_alloc(&site->arena, 1, sizeof *policy);
    gf_loader *own = policy ? gf_loader_new(NULL, loader->draft.errors) : NULL;
    gf_site *read = NULL;

    if (own)
        own->draft.is_policy = true;
    gf_loader_add_file(own, path);
    for (const gf_named_file *file = own ? own->draft.site->files : NULL; file; file = file->next)
        gf_draft_name_file(&loader->draft, file->path);
    const gf_status status = gf_loader_finish(own, &read);
    if (status == GF_OK && policy) {
        *policy = (gf_policy){read, site, site->policies};
        site->policies = policy;
    }
    loader->draft.valid = loader->draft.valid && status == GF_OK;
    site->arena.failed |= status == GF_NO_MEMORY;
}

void gf_loader_as_of(gf_loader *loader, const char *date)
{
    if (loader && !gf_date_read(date ? date : "", &loader->draft.site->as_of))
        gf_draft_refuse(&loader->draft, (gf_place){"--as-of", 0, 0}, NULL, GF_NOT_A_DATE,
                        date ? date : "");
}

void gf_loader_jobs(gf_loader *loader, int jobs)
{
    if (loader)
        loader->draft.site->jobs = (int)gf_clamp(jobs, 1, GF_MOST_JOBS);
}

void gf_loader_discard(gf_loader *loader)
{
    if (loader)
        gf_site_free(loader->draft.site);
    free(loader);
}

gf_status gf_loader_finish(gf_loader *loader, gf_site **site)
{
    *site = NULL;
    if (!loader)
        return GF_NO_MEMORY;
    gf_draft draft = loader->draft;
    const bool whole = !loader->unreadable && !draft.site->arena.failed;
    free(loader);
    if (whole)
        gf_resolve(&draft);
    if (whole && !draft.site->arena.failed && !gf_draft_has_given_up(&draft))
        gf_validate(&draft);
    const gf_status status = status_of(&draft);
    if (status == GF_OK)
        *site = draft.site;
    else
        gf_site_free(draft.site);
    return status;
}

gf_status gf_site_load(const char *path, gf_site **site, gf_errors *errors)
{
    gf_loader *loader = gf_loader_new(NULL, errors);

    gf_loader_add_file(loader, path);
    return gf_loader_finish(loader, site);
}
