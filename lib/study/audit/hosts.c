/* Hosts that share a name, as containers on localhost do, show it by two UUIDs for one index. */
#include <stdlib.h>
#include <string.h>

#include "study/audit/audit.h"

typedef struct seat {
    const gf_logged_gpu *gpu;
    const char *origin; /* "" until its host is known to be several */
    size_t turn;        /* how many of its origin had its index before it */
} seat;

static int compare_sizes(size_t a, size_t b)
{
    return (a > b) - (a < b);
}

static int by_host(const void *left, const void *right)
{
    const seat *a = left;
    const seat *b = right;
    int order = compare_sizes(a->gpu->host, b->gpu->host);

    order = order ? order : strcmp(a->origin, b->origin);
    return order ? order : compare_sizes(a->turn, b->turn);
}

static int by_host_and_index(const void *left, const void *right)
{
    const gf_logged_gpu *a = ((const seat *)left)->gpu;
    const gf_logged_gpu *b = ((const seat *)right)->gpu;
    int order = by_host(left, right);

    order = order ? order : strcmp(a->index, b->index);
    return order ? order : (a > b) - (a < b);
}

static bool same_index(const seat *a, const seat *b)
{
    return *a->gpu->index && strcmp(a->gpu->index, b->gpu->index) == 0 &&
           strcmp(a->origin, b->origin) == 0;
}

static bool two_uuids(const seat *a, const seat *b)
{
    return a->gpu->has_uuid && b->gpu->has_uuid && same_index(a, b);
}

/* One that follows the other in time has replaced it, unless the name is any host's. */
static bool clash(const seat *a, const seat *b, const char *name)
{
    const gf_time_span one = a->gpu->seen;
    const gf_time_span other = b->gpu->seen;

    return two_uuids(a, b) &&
           (gf_is_localhost(name) || !(one.last_s < other.first_s || other.last_s < one.first_s));
}

/* By node, address or log, and within one of those by the order of appearance. */
static void part(seat *seats, size_t count, const gf_roster *roster, gf_arena *arena,
                 gf_parted_hosts *hosts)
{
    const gf_logged_host *shared = &roster->hosts[seats->gpu->host];

    for (size_t i = 0; i < count; i++)
        seats[i].origin = seats[i].gpu->origin;
    qsort(seats, count, sizeof *seats, by_host_and_index);
    for (size_t i = 1; i < count; i++)
        if (two_uuids(&seats[i - 1], &seats[i]))
            seats[i].turn = seats[i - 1].turn + clash(&seats[i - 1], &seats[i], shared->name);
    qsort(seats, count, sizeof *seats, by_host);
    for (size_t i = 0; i < count; i++) {
        const seat *at = &seats[i];
        const gf_words turn = at->turn ? gf_words_of(" #%zu", at->turn + 1) : (gf_words){""};

        if (i == 0 || by_host(at - 1, at) != 0)
            hosts->all[hosts->count++] = (gf_logged_host){
                strcmp(shared->name, at->origin) == 0
                    ? gf_arena_format(arena, "%s%s", shared->name, turn.text)
                    : gf_arena_format(arena, "%s (%s%s)", shared->name, at->origin, turn.text),
                shared->rack};
        hosts->of_gpu[at->gpu - roster->gpus] = hosts->count - 1;
    }
    hosts->parted_gpus += count;
}

bool gf_part_hosts(const gf_roster *roster, gf_arena *arena, gf_parted_hosts *hosts)
{
    const size_t count = roster->gpu_count;
    seat *seats = gf_arena_alloc(arena, count, sizeof *seats);

    *hosts = (gf_parted_hosts){gf_arena_alloc(arena, count, sizeof *hosts->all), 0,
                               gf_arena_alloc(arena, count, sizeof *hosts->of_gpu)};
    if (!seats || !hosts->all || !hosts->of_gpu)
        return false;
    for (size_t i = 0; i < count; i++)
        seats[i] = (seat){&roster->gpus[i], ""};
    qsort(seats, count, sizeof *seats, by_host_and_index);
    for (size_t from = 0, to = 0; from < count; from = to) {
        const gf_logged_host *host = &roster->hosts[seats[from].gpu->host];
        size_t replaced = 0;
        bool several = false;

        for (to = from + 1; to < count && seats[to].gpu->host == seats[from].gpu->host; to++) {
            several |= clash(&seats[to - 1], &seats[to], host->name);
            replaced += two_uuids(&seats[to - 1], &seats[to]);
            hosts->unmatched_gpus += seats[to - 1].gpu->has_uuid != seats[to].gpu->has_uuid &&
                                     same_index(&seats[to - 1], &seats[to]);
        }
        if (several) {
            part(seats + from, to - from, roster, arena, hosts);
            continue;
        }
        for (size_t i = from; i < to; i++)
            hosts->of_gpu[seats[i].gpu - roster->gpus] = hosts->count;
        hosts->all[hosts->count++] = *host;
        hosts->replaced_gpus += replaced;
    }
    return !arena->failed;
}
