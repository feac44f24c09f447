/* Trials on several threads, with one plan a thread. */
#ifndef GF_STUDY_THREAD_POOL_H
#define GF_STUDY_THREAD_POOL_H

#include "core/parallel.h"
#include "study/trial.h"

typedef struct gf_worker {
    gf_trial trial;
    gf_arena words; /* for what a task has to say; it lasts until the next batch */
} gf_worker;

/* Zeroed, with `jobs` set, is ready. */
typedef struct gf_thread_pool {
    int jobs;
    size_t batch;
    gf_worker *workers;
} gf_thread_pool;

/* A task writes only what belongs to its index. Returns false if memory runs out. */
typedef bool gf_task(void *context, gf_worker *worker, size_t index);

/* How many tasks of the `left` to run next: enough to keep the threads busy, and few enough to be
 * done in a moment. Never more than gf_thread_pool_max_batch. */
size_t gf_thread_pool_batch(const gf_thread_pool *pool, size_t left);
size_t gf_thread_pool_max_batch(const gf_thread_pool *pool);

/* Runs the task for each index from `first`. Neighbours mostly go to the same worker, since its
 * plan then has least to work out again. */
gf_status gf_thread_pool_run(gf_thread_pool *pool, gf_task *task, void *context, size_t first,
                             size_t count);

/* Ends each trial, as gf_trial_end does. The last batch's words last until the pool is freed. */
void gf_thread_pool_end_trials(gf_thread_pool *pool, gf_errors *errors);
void gf_thread_pool_free(gf_thread_pool *pool);

#endif
