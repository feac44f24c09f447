#include "model/outage/survival.h"

#include <math.h>
#include <string.h>

#include "core/parallel.h"
#include "model/outage/histories.h"

/* Start hours are summed in batches, so that the digits do not depend on the number of threads. */
enum {
    BATCHES = 128,
    BATCHES_A_ROUND = 8, /* between looks at whether the answer is clear */
    BATCH_STRIDE = 49    /* prime to BATCHES, so that each round goes through the seasons */
};

enum {
    TRIALS = 12,
    APART_H = 727
};

/* Less work than this is done before a thread has started. */
static const double work_for_a_thread = 2e5;

/* The chance is taken to be clear of a limit only by more than this. */
static const double rounding = 1e-8;

typedef struct survey {
    gf_histories *runs[BATCHES]; /* [thread] */
    int threads;
    int interval_h, starts;
    int first_batch; /* of the round at hand */
    double *lost;    /* [batch][duration] */
} survey;

/* Whether some trial starts, spread over the seasons and the day, each keep within `work_each`. */
static bool is_affordable(gf_histories *run, int period, double work_each)
{
    const int trials = period < TRIALS ? period : TRIALS;

    run->work = 0;
    for (int i = 0; i < trials; i++)
        gf_follow_histories(run, i * APART_H % period, trials * work_each);
    return run->work <= trials * work_each;
}

/* Sets the least tolerance that the effort allows, and gives the hours between starts, or 0. These
 * are prime to 24 and 168, so that the starts go round the day and the week. Rather than give up
 * any start hour, it spends twice the effort and allows ten times the tolerance. */
static int choose_detail(gf_histories *run, int period, double effort)
{
    static const int intervals_h[] = {5, 11, 23, 73};
    enum {
        FINEST = -14,
        COARSE = -5,
        LEAST_STARTS = 100
    };

    for (int power = FINEST; power <= COARSE + 1; power++) {
        const double work_each =
            power < COARSE ? effort / gf_max(period, LEAST_STARTS) : 2 * effort / period;

        run->rules.tolerance = pow(10, power);
        if (is_affordable(run, period, work_each))
            return 1;
    }
    run->rules.tolerance = pow(10, COARSE);
    for (size_t i = 0; period == GF_HOURS && i < GF_COUNT(intervals_h); i++)
        if (is_affordable(run, period, 1.5 * effort * intervals_h[i] / period))
            return intervals_h[i];
    return 0;
}

/* The first start of a batch, and the one after its last. */
static int batch_edge(const survey *all, int batch, bool is_end)
{
    return (batch * BATCH_STRIDE % BATCHES + is_end) * all->starts / BATCHES;
}

static bool follow_batch(void *context, size_t thread, size_t index)
{
    const survey *all = context;
    const int batch = all->first_batch + (int)index;
    gf_histories *run = all->runs[thread];
    const size_t count = run->odds->duration_count;

    memset(run->lost, 0, count * sizeof *run->lost);
    for (int start = batch_edge(all, batch, false); start < batch_edge(all, batch, true); start++)
        gf_follow_histories(run, start * all->interval_h, INFINITY);
    memcpy(&all->lost[(size_t)batch * count], run->lost, count * sizeof *run->lost);
    return true;
}

/* As many threads as have enough to do in a round, each with the detail that the first has. */
static bool add_threads(survey *all, int jobs, int round, gf_arena *arena)
{
    const gf_histories *first = all->runs[0];
    const double work = first->work / TRIALS * all->starts * round / BATCHES;

    all->threads = (int)gf_clamp(gf_min(jobs, work / work_for_a_thread), 1, round);
    for (int i = 1; i < all->threads; i++) {
        all->runs[i] = gf_histories_new(first->odds, arena);
        if (!all->runs[i])
            return false;
        all->runs[i]->rules.tolerance = first->rules.tolerance;
    }
    return true;
}

/* Whether the batches so far, with any of the others at either bound, keep to one side of `limit`.
 * If so, gives the bound on the chance that shows it. */
static bool is_clear(const survey *all, gf_loss_bounds each, double limit, double *chance)
{
    const size_t count = all->runs[0]->odds->duration_count;
    int left = all->starts;
    double lost = 0;

    for (int batch = 0; batch < all->first_batch; batch++)
        left -= batch_edge(all, batch, true) - batch_edge(all, batch, false);
    for (size_t i = 0; i < (size_t)all->first_batch * count; i++)
        lost += all->lost[i];
    const double least = 1 - (lost + left * each.most) / all->starts;
    const double most = 1 - (lost + left * each.least) / all->starts;

    *chance = least > limit ? least : most;
    return least > limit + rounding || most < limit - rounding;
}

static void sum_batches(const survey *all, size_t count, double *chances)
{
    double lost = 0;

    for (size_t duration = 0; duration < count; duration++) {
        double sum = 0;

        for (size_t batch = 0; batch < BATCHES; batch++)
            sum += all->lost[batch * count + duration];
        lost += sum / all->starts;
        /* Smaller chances than this are lost among the failures that are passed over. */
        chances[duration] = lost < 1e-10 ? 1 : gf_max(1 - lost, 0);
    }
}

int gf_survival(const gf_island *island, const double *hours, size_t count,
                gf_survival_effort effort, gf_arena *arena, double *chances)
{
    const int period = gf_island_period(island);
    const int round = effort.limit > 0 ? BATCHES_A_ROUND : BATCHES;
    survey all = {.lost = gf_arena_alloc(arena, BATCHES * count, sizeof(double))};
    gf_loss_bounds each = {0, 1};
    gf_outage_odds odds;

    if (!all.lost || !gf_outage_odds_make(island, hours, count, arena, &odds))
        return 0;
    all.runs[0] = gf_histories_new(&odds, arena);
    all.interval_h = all.runs[0] ? choose_detail(all.runs[0], period, effort.histories) : 0;
    if (all.interval_h == 0)
        return 0;
    all.starts = (period + all.interval_h - 1) / all.interval_h;
    const int stands_for = all.starts * (GF_HOURS / period);

    if (!add_threads(&all, effort.jobs, round, arena))
        return 0;
    if (effort.limit > 0) {
        each = gf_bound_loss(&odds, arena);
        each.least = gf_max(each.least - gf_loss_passed_over(all.runs[0]), 0);
    }
    for (; all.first_batch < BATCHES; all.first_batch += round) {
        if (effort.limit > 0 && is_clear(&all, each, effort.limit, &chances[count - 1]))
            return stands_for;
        if (!gf_run_in_parallel(all.threads, (size_t)round, follow_batch, &all)) {
            arena->failed = true;
            return 0;
        }
    }
    sum_batches(&all, count, chances);
    return stands_for;
}
