/* A site as the library sees it: records of values, one for the top level and one for each item of
 * a list. */
#ifndef GF_INPUT_SITE_H
#define GF_INPUT_SITE_H

#include <gpufarm/site.h>
#include <stdatomic.h>

#include "core/date.h"
#include "core/number.h"
#include "input/value.h"

enum {
    GF_MOST_ITEMS = 2000
}; /* in one list, such as the groups */

typedef struct gf_record {
    gf_key list;      /* K_NONE for the top level */
    const char *name; /* "" if it has none */
    gf_place place;
    int layer;
    const struct gf_record *top; /* for a default that follows a key of the whole site */
    const gf_value *stated[GF_KEY_COUNT];
    const gf_value *values[GF_KEY_COUNT]; /* stated, inherited, from the catalog, or the default */
} gf_record;

typedef struct gf_items {
    gf_record **records;
    size_t count;
} gf_items;

/* The values of a built-in catalog entry, read once and shared with derived sites. */
typedef struct gf_preset {
    const gf_catalog_row *entry;
    const gf_value *values[GF_KEY_COUNT];
    const struct gf_preset *next;
} gf_preset;

/* The text of a file that was read, from which findings quote their line. */
typedef struct gf_file_text {
    const char *file, *text;
    const struct gf_file_text *next;
} gf_file_text;

/* A file that some layer is made of or names, even if a later layer overrides that. */
typedef struct gf_named_file {
    const char *path;
    const struct gf_named_file *next;
} gf_named_file;

/* A policy is read as a site of its own, so that no layer can reach into it. */
typedef struct gf_policy {
    gf_site *site;
    const gf_site *owner;
    const struct gf_policy *next;
} gf_policy;

typedef struct gf_site_users {
    gf_site *site;
    atomic_size_t count;
} gf_site_users;

struct gf_site {
    gf_arena arena;
    const char *file; /* the last one given; "" if none was */
    int layers;
    gf_record top;
    gf_items items[GF_KEY_COUNT]; /* a site without `compute` still has one, empty, group */
    const gf_key_tree *tree;
    const gf_value *const *defaults;
    const gf_value *last_chosen[GF_KEY_COUNT]; /* of the defaults that follow other keys */
    const gf_preset *presets;
    const gf_file_text *sources;
    const gf_named_file *files;
    const gf_policy *policies;
    gf_date as_of;
    int jobs;

    /* A site shares values with the one that it was made from, and so keeps that alive. */
    gf_site_users *users, *base_users;
};

/* The record that holds `key`: item `index` of its list, or that group for a key that a group may
 * have its own value of, or else the top level. NULL if there is no such item. */
const gf_record *gf_site_record(const gf_site *site, gf_key key, size_t index);
const gf_value *gf_site_value(const gf_site *site, gf_key key, size_t index);

size_t gf_site_group_count(const gf_site *site);
const char *gf_site_group_name(const gf_site *site, size_t group);
const char *gf_site_currency(const gf_site *site);

/* How many records hold `key`: its list's items, the groups, or 1. */
size_t gf_site_record_count(const gf_site *site, gf_key key);

/* What the built-in entries that the record names have for `key`, whatever is stated; or NULL. */
const gf_value *gf_catalog_value(const gf_site *site, const gf_record *record, gf_key key);

/* Whether the weather is the default's, for want of a climate, a file or coordinates. */
bool gf_site_is_nowhere(const gf_site *site);

/* The key as --set takes it for this record: "compute.train.racks.height". */
const char *gf_site_key_path(const gf_site *site, const gf_record *record, gf_key key,
                             gf_arena *arena);

/* The same, but an item of a plain list has its number, which --set needs and a message does not:
 * "grid.contracts.2.capacity". */
const char *gf_site_setting_path(const gf_site *site, const gf_record *record, gf_key key,
                                 gf_arena *arena);

/* Where to point for `key`: its own line, or else the nearest thing that the user wrote. */
gf_place gf_site_place(const gf_site *site, const gf_record *record, gf_key key);

/* The line at `place` in the site's or a policy's files, or NULL. */
const char *gf_site_line(const gf_site *site, gf_place place, gf_arena *arena);

/* Lays the value of a SETTINGS key over the loader's site, each setting with its own place. */
void gf_loader_apply(gf_loader *loader, const gf_value *settings);

/* Takes a key, and all within it, from item `index` of `list`, or from the top level for K_NONE. */
void gf_loader_unset(gf_loader *loader, gf_key list, size_t index, gf_key key);

/* The key that `path` names, as --set takes it. Mistakes in it are reported at `place`. */
gf_status gf_site_find_key(const gf_site *site, const char *path, gf_place place, gf_key *key,
                           gf_errors *errors);

/* Frees a loader that will not be finished. Accepts NULL. */
void gf_loader_discard(gf_loader *loader);

#endif
