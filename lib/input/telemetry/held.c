#include "input/telemetry/held.h"

#include <math.h>
#include <stdlib.h>

/* Queries made one after another have times that differ by this much, or by up to their step. */
static const double query_lag_s = 60;
static const double same_moment_s = 0.5;

typedef struct entry {
    gf_log_point point;
    const gf_held_series *series;
} entry;

static int by_gpu(const void *left, const void *right)
{
    const gf_held_series *a = ((const entry *)left)->series;
    const gf_held_series *b = ((const entry *)right)->series;

    return (a->gpu > b->gpu) - (a->gpu < b->gpu);
}

static int by_time(const void *left, const void *right)
{
    const entry *a = left;
    const entry *b = right;

    if (a->point.time_s != b->point.time_s)
        return a->point.time_s < b->point.time_s ? -1 : 1;
    return (a->series > b->series) - (a->series < b->series);
}

static double lag_s(const gf_held_series *series)
{
    const gf_log_point *points = series->points;

    return gf_max(query_lag_s, series->count > 1 ? fabs(points[1].time_s - points[0].time_s) : 0);
}

enum {
    MOST_FIELDS = 32
};

/* Takes points until a field comes again at a later moment. Gives how many it took. The time is
 * that of the power, if there is one, since energy rests on it. */
static size_t fill_sample(const entry *entries, size_t count, gf_sample *sample)
{
    const entry *firsts[MOST_FIELDS];
    size_t field_count = 0;
    size_t taken = 0;

    *sample = gf_sample_new((gf_place){entries->series->file, 0, 0});
    sample->joined = true;
    sample->gpu = entries->series->gpu;
    sample->time_s = entries->point.time_s;
    for (; taken < count && field_count < MOST_FIELDS; taken++) {
        const entry *next = &entries[taken];
        const gf_log_field *field = next->series->field;
        size_t i = 0;

        while (i < field_count && firsts[i]->series->field != field)
            i++;
        const bool again = i < field_count;
        if (next->point.time_s - entries->point.time_s >= lag_s(next->series) ||
            (again && next->point.time_s - firsts[i]->point.time_s >= same_moment_s))
            break;
        if (!again)
            firsts[field_count++] = next;
        if (!again && field->kind == GF_FIELD_NUMBER && field->reading == GF_READ_POWER_W)
            sample->time_s = next->point.time_s;
        gf_sample_put(sample, field, next->series->slice, next->point.value, again);
    }
    return taken;
}

/* `heads` name the series of one GPU. */
static bool join_gpu(const entry *heads, size_t head_count,
                     bool take(void *context, const gf_sample *sample), void *context)
{
    gf_arena arena = {0};
    size_t count = 0;

    for (size_t i = 0; i < head_count; i++)
        count += heads[i].series->count;
    entry *entries = gf_arena_alloc_unset(&arena, count, sizeof *entries);
    bool sound = entries != NULL;
    for (size_t i = 0, at = 0; sound && i < head_count; i++)
        for (size_t j = 0; j < heads[i].series->count; j++)
            entries[at++] = (entry){heads[i].series->points[j], heads[i].series};
    if (sound)
        qsort(entries, count, sizeof *entries, by_time);
    for (size_t at = 0; sound && at < count;) {
        gf_sample sample;

        at += fill_sample(entries + at, count - at, &sample);
        sound = gf_sample_is_empty(&sample) || take(context, &sample);
    }
    gf_arena_free(&arena);
    return sound;
}

bool gf_held_logs_join(const gf_held_logs *held, bool take(void *context, const gf_sample *sample),
                       void *context)
{
    if (held->count == 0)
        return true;
    entry *heads = calloc(held->count, sizeof *heads);
    bool sound = true;

    if (!heads)
        return false;
    for (size_t i = 0; i < held->count; i++)
        heads[i].series = &held->series[i];
    qsort(heads, held->count, sizeof *heads, by_gpu);
    for (size_t from = 0, to = 0; sound && from < held->count; from = to) {
        while (to < held->count && heads[to].series->gpu == heads[from].series->gpu)
            to++;
        sound = join_gpu(heads + from, to - from, take, context);
    }
    free(heads);
    return sound;
}
