/* Independent tasks on several threads. */
#ifndef GF_CORE_PARALLEL_H
#define GF_CORE_PARALLEL_H

#include "core/base.h"

enum {
    GF_MOST_JOBS = 1024
};

/* Writes only what belongs to its index, or to its thread, which is counted from 0. */
typedef bool gf_parallel_task(void *context, size_t thread, size_t index);

/* Runs the task for each index below `count`, on at most `jobs` threads of which the caller's is
 * one. Neighbours mostly go to the same thread. Stops soon after a task gives false, and then gives
 * false too; so it does if memory runs out. */
bool gf_run_in_parallel(int jobs, size_t count, gf_parallel_task *task, void *context);

#endif
