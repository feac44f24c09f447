/* The last few years that least-cost dispatch has solved. Trials of flexible work, and plans that
 * differ only in what dispatch does not see, pose the very same problem again. */
#ifndef GF_MODEL_DISPATCH_MEMORY_H
#define GF_MODEL_DISPATCH_MEMORY_H

#include <pthread.h>

#include "model/dispatch/dispatch.h"

enum {
    GF_REMEMBERED_YEARS = 12 /* of about a megabyte each */
};

/* Threads may share one. */
typedef struct gf_dispatch_memory {
    pthread_mutex_t lock;
    struct gf_solved_year *years[GF_REMEMBERED_YEARS]; /* the last to be used comes first */
} gf_dispatch_memory;

void gf_dispatch_memory_init(gf_dispatch_memory *memory);
void gf_dispatch_memory_release(gf_dispatch_memory *memory);

/* Gives what gf_dispatch would, to the last digit. */
bool gf_dispatch_recalling(gf_dispatch_memory *memory, const gf_dispatch_problem *problem,
                           const gf_flows *flows, gf_dispatch_year *year);

/* The outcome of each problem, on up to `jobs` threads. False if memory runs out. */
bool gf_dispatch_outcomes(gf_dispatch_memory *memory, int jobs, const gf_dispatch_problem *problems,
                          size_t count, gf_outcome *outcomes);

#endif
