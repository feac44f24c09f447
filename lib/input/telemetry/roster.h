/* The hosts and GPUs that logs have named, numbered in the order of their appearance. */
#ifndef GF_INPUT_TELEMETRY_ROSTER_H
#define GF_INPUT_TELEMETRY_ROSTER_H

#include <stdint.h>

#include "core/arena.h"

enum {
    GF_MOST_LOGGED_GPUS = 250000
};

/* What a line says of its GPU. Each is "" where it says nothing. */
typedef struct gf_gpu_names {
    const char *host, *index, *serial; /* together, these tell it from the others */
    const char *model, *rack;
    const char *origin; /* the node, address or log, for hosts of one name */
    bool has_uuid;      /* as its serial */
} gf_gpu_names;

/* NAN in a log without times. */
typedef struct gf_time_span {
    double first_s, last_s;
} gf_time_span;

typedef struct gf_logged_gpu {
    size_t host;
    const char *index, *serial, *model, *origin;
    gf_time_span seen;
    size_t first_alias;
    bool has_uuid;
    bool renamed;     /* its UUID came under another host or index too */
    bool uuid_shared; /* and is a stand-in, which other GPUs have */
} gf_logged_gpu;

typedef struct gf_logged_host {
    const char *name, *rack;
} gf_logged_host;

/* A hash table of positions in an array. */
typedef struct gf_roster_index {
    struct gf_roster_slot *slots;
    size_t size;
} gf_roster_index;

/* Zeroed is empty. */
typedef struct gf_roster {
    gf_arena arena;
    gf_logged_host *hosts;
    gf_logged_gpu *gpus;
    struct gf_gpu_alias *aliases; /* each set of names that a GPU has had */
    size_t host_count, gpu_count, alias_count;
    gf_roster_index host_index, alias_index, uuid_index;
} gf_roster;

/* Finds the GPU, or adds it. False if memory runs out or the roster is full. */
bool gf_roster_enter(gf_roster *roster, const gf_gpu_names *names, gf_time_span seen, size_t *gpu);
bool gf_roster_is_full(const gf_roster *roster);
void gf_roster_free(gf_roster *roster);

/* With or without a domain or a port. */
bool gf_is_localhost(const char *name);

/* FNV-1a, carried on from `hash`. */
uint32_t gf_hash_text(uint32_t hash, const char *text);

#endif
