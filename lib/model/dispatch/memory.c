#include "model/dispatch/memory.h"

#include <stdlib.h>
#include <string.h>

#include "core/parallel.h"
#include "model/dispatch/problem_bytes.h"

typedef struct gf_solved_year {
    gf_text problem;
    gf_dispatch_year year;
    double flows[GF_FLOW_VALUES];
} gf_solved_year;

static void forget(gf_solved_year *solved)
{
    if (solved)
        gf_text_free(&solved->problem);
    free(solved);
}

void gf_dispatch_memory_init(gf_dispatch_memory *memory)
{
    memset(memory, 0, sizeof *memory);
    pthread_mutex_init(&memory->lock, NULL);
}

void gf_dispatch_memory_release(gf_dispatch_memory *memory)
{
    for (size_t i = 0; i < GF_REMEMBERED_YEARS; i++)
        forget(memory->years[i]);
    pthread_mutex_destroy(&memory->lock);
}

/* The plant's sizes come last, and most often differ. */
static bool same_bytes(const gf_text *a, const gf_text *b)
{
    const size_t sizes = sizeof(gf_dispatch_problem);

    return a->length == b->length &&
           memcmp(a->bytes + a->length - sizes, b->bytes + b->length - sizes, sizes) == 0 &&
           memcmp(gf_text_get(a), gf_text_get(b), a->length) == 0;
}

/* In place of the year at `place`. */
static void put_first(gf_dispatch_memory *memory, gf_solved_year *solved, size_t place)
{
    for (; place > 0; place--)
        memory->years[place] = memory->years[place - 1];
    memory->years[0] = solved;
}

static bool recall(gf_dispatch_memory *memory, const gf_text *problem, const gf_flows *flows,
                   gf_dispatch_year *year)
{
    bool found = false;

    pthread_mutex_lock(&memory->lock);
    for (size_t i = 0; !found && i < GF_REMEMBERED_YEARS && memory->years[i]; i++) {
        gf_solved_year *solved = memory->years[i];

        found = same_bytes(&solved->problem, problem);
        if (found) {
            const gf_flows kept = gf_flows_in(solved->flows);

            gf_copy_flows(flows, &kept);
            *year = solved->year;
            put_first(memory, solved, i);
        }
    }
    pthread_mutex_unlock(&memory->lock);
    return found;
}

/* Takes over `problem`. */
static bool remember(gf_dispatch_memory *memory, gf_text *problem, const gf_flows *flows,
                     const gf_dispatch_year *year)
{
    gf_solved_year *solved = malloc(sizeof *solved);

    if (!solved)
        return false;
    const gf_flows kept = gf_flows_in(solved->flows);

    gf_copy_flows(&kept, flows);
    solved->year = *year;
    solved->problem = *problem;
    *problem = (gf_text){0};
    pthread_mutex_lock(&memory->lock);
    forget(memory->years[GF_REMEMBERED_YEARS - 1]);
    put_first(memory, solved, GF_REMEMBERED_YEARS - 1);
    pthread_mutex_unlock(&memory->lock);
    return true;
}

/* The plain rule takes no longer than to look it up. */
static bool is_slow(const gf_dispatch_problem *problem)
{
    return problem->strategy == GF_LEAST_COST;
}

bool gf_dispatch_recalling(gf_dispatch_memory *memory, const gf_dispatch_problem *problem,
                           const gf_flows *flows, gf_dispatch_year *year)
{
    if (!is_slow(problem))
        return gf_dispatch(problem, flows, year);
    gf_text bytes = gf_problem_bytes(problem);
    const bool done =
        !bytes.failed &&
        (recall(memory, &bytes, flows, year) ||
         (gf_dispatch(problem, flows, year) && remember(memory, &bytes, flows, year)));

    gf_text_free(&bytes);
    return done;
}

typedef struct batch {
    gf_dispatch_memory *memory;
    const gf_dispatch_problem *problems;
    gf_outcome *outcomes;
} batch;

static bool find_outcome(void *context, size_t thread, size_t index)
{
    const batch *b = context;
    const gf_dispatch_problem *problem = &b->problems[index];
    gf_outcome *outcome = &b->outcomes[index];
    double *scratch = malloc(GF_FLOW_VALUES * sizeof *scratch);

    (void)thread;
    if (!scratch)
        return false;
    const gf_flows flows = gf_flows_in(scratch);
    const bool done = gf_dispatch_recalling(b->memory, problem, &flows, &outcome->year);

    if (done)
        outcome->cost = gf_dispatch_cost(problem, &flows, &outcome->year);
    free(scratch);
    return done;
}

bool gf_dispatch_outcomes(gf_dispatch_memory *memory, int jobs, const gf_dispatch_problem *problems,
                          size_t count, gf_outcome *outcomes)
{
    batch b = {memory, problems, outcomes};

    return gf_run_in_parallel(count > 0 && is_slow(problems) ? jobs : 1, count, find_outcome, &b);
}
