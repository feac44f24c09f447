#include "study/thread_pool.h"

#include <stdlib.h>
#include <time.h>

enum {
    MOST_TASKS_A_JOB = 512
};

typedef struct batch {
    gf_task *task;
    void *context;
    gf_worker *workers;
    size_t first;
} batch;

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

size_t gf_thread_pool_max_batch(const gf_thread_pool *pool)
{
    return (size_t)pool->jobs * MOST_TASKS_A_JOB;
}

size_t gf_thread_pool_batch(const gf_thread_pool *pool, size_t left)
{
    return least(pool->batch ? pool->batch : (size_t)pool->jobs, left);
}

static double now_s(void)
{
    struct timespec now = {0};

    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static void pace(gf_thread_pool *pool, size_t count, double took_s)
{
    const double moment_s = 0.25;
    const size_t most = least(4 * count, gf_thread_pool_max_batch(pool));
    const double fits = (double)count * moment_s / gf_max(took_s, 1e-6);

    pool->batch = (size_t)gf_max(gf_min(fits, (double)most), pool->jobs);
}

static bool run_task(void *context, size_t thread, size_t index)
{
    const batch *b = context;
    gf_worker *worker = &b->workers[thread];

    return b->task(b->context, worker, b->first + index) && !worker->words.failed;
}

gf_status gf_thread_pool_run(gf_thread_pool *pool, gf_task *task, void *context, size_t first,
                             size_t count)
{
    const size_t jobs = pool->jobs > 1 ? (size_t)pool->jobs : 1;
    const double start_s = now_s();

    if (!pool->workers)
        pool->workers = calloc(jobs, sizeof *pool->workers);
    if (!pool->workers)
        return GF_NO_MEMORY;
    for (size_t i = 0; i < jobs; i++) {
        gf_arena_free(&pool->workers[i].words);
        pool->workers[i].trial.on_one_thread = true;
    }
    batch b = {task, context, pool->workers, first};
    const bool done = gf_run_in_parallel(pool->jobs, count, run_task, &b);

    pace(pool, count, now_s() - start_s);
    return done ? GF_OK : GF_NO_MEMORY;
}

void gf_thread_pool_end_trials(gf_thread_pool *pool, gf_errors *errors)
{
    for (int i = 0; pool->workers && i < pool->jobs; i++)
        gf_trial_end(&pool->workers[i].trial, errors);
}

void gf_thread_pool_free(gf_thread_pool *pool)
{
    gf_thread_pool_end_trials(pool, NULL);
    for (int i = 0; pool->workers && i < pool->jobs; i++)
        gf_arena_free(&pool->workers[i].words);
    free(pool->workers);
    pool->workers = NULL;
}
