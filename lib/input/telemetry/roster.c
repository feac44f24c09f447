#include "input/telemetry/roster.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/text.h"

enum {
    FIRST_SLOTS = 64,
    LONGEST_NAME = 255,
    MOST_ALIASES = 4 * GF_MOST_LOGGED_GPUS
};

typedef struct gf_roster_slot {
    uint32_t hash;
    uint32_t number; /* the position plus one; 0 in an empty slot */
} slot;

typedef struct gf_gpu_alias {
    size_t host, gpu;
    const char *index, *serial;
} gf_gpu_alias;

uint32_t gf_hash_text(uint32_t hash, const char *text)
{
    const uint32_t prime = 16777619;

    for (; *text; text++)
        hash = (hash ^ (unsigned char)*text) * prime;
    return (hash ^ hash >> 15) * prime;
}

bool gf_is_localhost(const char *name)
{
    return gf_starts_with(name, "localhost") && strchr(".:", name[strlen("localhost")]);
}

static slot *probe(const gf_roster_index *index, uint32_t hash, size_t step)
{
    return &index->slots[(hash + step) & (index->size - 1)];
}

/* Keeps the table at most half full. */
static bool make_room(gf_roster_index *index, size_t count)
{
    if (2 * count < index->size)
        return true;
    gf_roster_index larger = {.size = index->size ? 2 * index->size : FIRST_SLOTS};
    larger.slots = calloc(larger.size, sizeof(slot));
    if (!larger.slots)
        return false;
    for (size_t i = 0; i < index->size; i++) {
        size_t step = 0;

        while (probe(&larger, index->slots[i].hash, step)->number)
            step++;
        *probe(&larger, index->slots[i].hash, step) = index->slots[i];
    }
    free(index->slots);
    *index = larger;
    return true;
}

static const char *keep(gf_roster *roster, const char *name)
{
    return *name ? gf_arena_copy_n(&roster->arena, name, strnlen(name, LONGEST_NAME)) : "";
}

static bool same(const char *kept, const char *name)
{
    return strncmp(kept, name, LONGEST_NAME) == 0;
}

static bool enter_host(gf_roster *roster, const gf_gpu_names *names, uint32_t hash, size_t *host)
{
    slot *at = NULL;

    if (!make_room(&roster->host_index, roster->host_count))
        return false;
    for (size_t step = 0; (at = probe(&roster->host_index, hash, step))->number; step++) {
        *host = at->number - 1;
        if (at->hash == hash && same(roster->hosts[*host].name, names->host))
            return true;
    }
    gf_logged_host *all =
        gf_arena_grow(&roster->arena, roster->hosts, roster->host_count, sizeof *all);
    if (!all)
        return false;
    *host = roster->host_count++;
    all[*host] = (gf_logged_host){keep(roster, names->host), keep(roster, names->rack)};
    roster->hosts = all;
    *at = (slot){hash, (uint32_t)roster->host_count};
    return true;
}

/* As the driver writes it. Anything else was put in its place, and may not be unique. */
static bool is_whole_uuid(const char *text)
{
    const size_t length = strlen("01234567-89ab-cdef-0123-456789abcdef");
    const char *digits = text + (gf_starts_with(text, "GPU-") ? strlen("GPU-") : 0);

    return strlen(digits) == length && strspn(digits, "0123456789abcdefABCDEF-") == length &&
           strspn(digits, "0-") < length;
}

/* The slot of the first GPU that had this UUID, or the empty one for it. */
static slot *find_uuid(gf_roster *roster, const gf_gpu_alias *alias)
{
    const bool whole = is_whole_uuid(alias->serial);
    const uint32_t hash = gf_hash_text(gf_hash_text(0, alias->serial), whole ? "" : alias->index);
    slot *at = NULL;

    for (size_t step = 0; (at = probe(&roster->uuid_index, hash, step))->number; step++) {
        const gf_logged_gpu *gpu = &roster->gpus[at->number - 1];

        if (same(gpu->serial, alias->serial) && (whole || same(gpu->index, alias->index)))
            return at;
    }
    at->hash = hash;
    return at;
}

/* A stand-in for a UUID is believed only while its names follow one another in time. */
static bool is_renamed(const gf_logged_gpu *gpu, gf_time_span seen)
{
    const bool ends_before = seen.first_s < seen.last_s && seen.last_s < gpu->seen.first_s;

    return is_whole_uuid(gpu->serial) ||
           (!gpu->uuid_shared && (seen.first_s > gpu->seen.last_s || ends_before));
}

/* Gives the alias the GPU that has its UUID, or else a new one. */
static bool assign(gf_roster *roster, gf_gpu_alias *alias, const gf_gpu_names *names,
                   gf_time_span seen)
{
    if (!make_room(&roster->uuid_index, roster->gpu_count))
        return false;
    slot *known = names->has_uuid ? find_uuid(roster, alias) : NULL;
    if (known && known->number && is_renamed(&roster->gpus[known->number - 1], seen)) {
        alias->gpu = known->number - 1;
        roster->gpus[alias->gpu].renamed = true;
        return true;
    }
    gf_logged_gpu *all =
        roster->gpu_count < GF_MOST_LOGGED_GPUS
            ? gf_arena_grow(&roster->arena, roster->gpus, roster->gpu_count, sizeof *all)
            : NULL;
    if (!all)
        return false;
    alias->gpu = roster->gpu_count++;
    all[alias->gpu] = (gf_logged_gpu){alias->host,
                                      alias->index,
                                      alias->serial,
                                      keep(roster, names->model),
                                      keep(roster, names->origin),
                                      seen,
                                      (size_t)(alias - roster->aliases),
                                      names->has_uuid};
    roster->gpus = all;
    if (known && !known->number)
        known->number = (uint32_t)roster->gpu_count;
    return !roster->arena.failed;
}

/* If a renamed GPU's first name comes back, the later names were other GPUs'. */
static bool meet_again(gf_roster *roster, gf_gpu_alias *alias, const gf_gpu_names *names,
                       gf_time_span seen)
{
    gf_logged_gpu *gpu = &roster->gpus[alias->gpu];

    if (!gpu->renamed && !gpu->uuid_shared)
        return true;
    if (alias != &roster->aliases[gpu->first_alias])
        return !gpu->uuid_shared || assign(roster, alias, names, seen);
    if (gpu->renamed && seen.first_s > gpu->seen.last_s && !is_whole_uuid(gpu->serial)) {
        gpu->uuid_shared = true;
        gpu->renamed = false;
    }
    return true;
}

static bool is_alias(const gf_roster *roster, const gf_gpu_alias *alias, const gf_gpu_names *names)
{
    return same(alias->index, names->index) && same(alias->serial, names->serial) &&
           same(roster->hosts[alias->host].name, names->host);
}

/* NULL if memory runs out or the roster is full. */
static const gf_gpu_alias *enter_alias(gf_roster *roster, const gf_gpu_names *names,
                                       gf_time_span seen)
{
    const uint32_t host_hash = gf_hash_text(2166136261U, names->host);
    const uint32_t hash = gf_hash_text(gf_hash_text(host_hash, names->index), names->serial);
    slot *at = NULL;
    size_t host = 0;

    if (!make_room(&roster->alias_index, roster->alias_count))
        return NULL;
    for (size_t step = 0; (at = probe(&roster->alias_index, hash, step))->number; step++) {
        gf_gpu_alias *alias = &roster->aliases[at->number - 1];

        if (at->hash == hash && is_alias(roster, alias, names))
            return meet_again(roster, alias, names, seen) ? alias : NULL;
    }
    if (roster->alias_count == MOST_ALIASES || !enter_host(roster, names, host_hash, &host))
        return NULL;
    gf_gpu_alias *all =
        gf_arena_grow(&roster->arena, roster->aliases, roster->alias_count, sizeof *all);
    if (!all)
        return NULL;
    roster->aliases = all;
    gf_gpu_alias *added = &all[roster->alias_count];
    *added = (gf_gpu_alias){host, 0, keep(roster, names->index), keep(roster, names->serial)};
    if (!assign(roster, added, names, seen))
        return NULL;
    *at = (slot){hash, (uint32_t)++roster->alias_count};
    return added;
}

bool gf_roster_enter(gf_roster *roster, const gf_gpu_names *names, gf_time_span seen, size_t *gpu)
{
    const gf_gpu_alias *alias = enter_alias(roster, names, seen);

    if (!alias)
        return false;
    *gpu = alias->gpu;
    gf_time_span *all = &roster->gpus[*gpu].seen;
    if (seen.first_s < all->first_s || isnan(all->first_s))
        all->first_s = seen.first_s;
    if (seen.last_s > all->last_s || isnan(all->last_s))
        all->last_s = seen.last_s;
    return true;
}

bool gf_roster_is_full(const gf_roster *roster)
{
    return roster->gpu_count == GF_MOST_LOGGED_GPUS || roster->alias_count == MOST_ALIASES;
}

void gf_roster_free(gf_roster *roster)
{
    free(roster->host_index.slots);
    free(roster->alias_index.slots);
    free(roster->uuid_index.slots);
    gf_arena_free(&roster->arena);
    *roster = (gf_roster){0};
}
