#include "core/parallel.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

enum {
    SHARES_A_JOB = 8,     /* so that a slow share does not leave the other threads idle */
    STACK_BYTES = 8 << 20 /* some C libraries give a thread too little for a year of hours */
};

typedef struct batch {
    gf_parallel_task *task;
    void *context;
    size_t count, share;
    atomic_size_t next;
    atomic_bool failed;
} batch;

typedef struct thread {
    batch *batch;
    size_t number;
    pthread_t id;
} thread;

static void *work(void *argument)
{
    const thread *own = argument;
    batch *b = own->batch;

    for (;;) {
        const size_t first = atomic_fetch_add(&b->next, b->share);

        if (first >= b->count || b->failed)
            return NULL;
        for (size_t index = first; index < first + b->share && index < b->count; index++)
            if (!b->task(b->context, own->number, index))
                b->failed = true;
    }
}

/* The calling thread works too, and does everything if no other can be started. */
static void run_threads(thread *threads, size_t count)
{
    pthread_attr_t attributes;
    size_t started = 1;

    if (count > 1 && pthread_attr_init(&attributes) == 0) {
        (void)pthread_attr_setstacksize(&attributes, STACK_BYTES);
        while (started < count &&
               pthread_create(&threads[started].id, &attributes, work, &threads[started]) == 0)
            started++;
        pthread_attr_destroy(&attributes);
    }
    work(&threads[0]);
    while (--started > 0)
        pthread_join(threads[started].id, NULL);
}

bool gf_run_in_parallel(int jobs, size_t count, gf_parallel_task *task, void *context)
{
    const size_t most = jobs > 1 ? (size_t)jobs : 1;
    const size_t busy = most < count ? most : count;
    batch b = {task, context, count, 1 + count / (most * SHARES_A_JOB), 0, false};

    if (busy == 0)
        return true;
    thread *threads = calloc(busy, sizeof *threads);
    if (!threads)
        return false;
    for (size_t i = 0; i < busy; i++)
        threads[i] = (thread){&b, i};
    run_threads(threads, busy);
    free(threads);
    return !b.failed;
}
