/* Whether more GPUs at less power each get more work from the same site. */
#include <math.h>

#include "input/amount.h"
#include "study/fit/fit.h"
#include "study/study_figures.h"
#include "study/thread_pool.h"

enum {
    PERCENT = 100,
    LEAST_PERCENT = 40,
    STRIDE_PERCENT = 5,
    MOST_CAPS = (PERCENT - LEAST_PERCENT) / STRIDE_PERCENT + 1
};

typedef struct capped_fleet {
    double cap_w, nodes, gpus;
    double work; /* over that of the fitted fleet */
    double capex, cost_per_gpu_hour;
    const char *limited_by;
} capped_fleet;

/* The caps are independent, so threads share them. */
typedef struct cap_study {
    const gf_fit *fit;
    double fitted_work;
    size_t count;
    gf_site *sites[MOST_CAPS];
    capped_fleet fleets[MOST_CAPS];
    gf_status statuses[MOST_CAPS];
    gf_errors *faults[MOST_CAPS]; /* where the status is GF_INTERNAL */
} cap_study;

/* The answer is near the fitted fleet's, unless a count well above that passes. */
static long largest_near(gf_counts *counts, long nodes)
{
    const long guess = 3 * nodes + 1 < gf_most_nodes() ? 3 * nodes + 1 : gf_most_nodes();
    const long top =
        gf_counts_any_obstacle(counts, guess, NULL) == R_NONE ? gf_most_nodes() : guess;

    return gf_counts_largest(counts, top, NULL, NULL);
}

static void measure(const gf_fit *fit, gf_counts *counts, double fitted_work, capped_fleet *fleet)
{
    const int group = (int)fit->group;
    const long nodes = largest_near(counts, fit->nodes);
    const gf_obstacle obstacle =
        nodes < gf_most_nodes() ? gf_counts_any_obstacle(counts, nodes + 1, NULL) : R_NONE;

    fleet->nodes = (double)nodes;
    fleet->limited_by = obstacle == R_NONE ? NULL : gf_obstacle_name(fit, obstacle);
    if (nodes == 0 || counts->status != GF_OK || gf_counts_judge(counts, nodes) != GF_OK)
        return;
    fleet->gpus = gf_counts_number(counts, F_COMPUTE_GPUS, group);
    fleet->work = gf_counts_number(counts, F_WORK_GPU_HOURS, group) / fitted_work;
    fleet->capex = gf_counts_number(counts, F_COST_CAPEX, GF_SITE);
    fleet->cost_per_gpu_hour = gf_counts_number(counts, F_COST_PER_GPU_HOUR, GF_SITE);
}

static bool try_cap(void *context, gf_worker *worker, size_t index)
{
    cap_study *study = context;
    const gf_counts *fitted = &study->fit->counts;
    gf_counts counts = {study->sites[index], fitted->nodes_key, fitted->limits, fitted->limit_count,
                        .trial = &worker->trial};

    counts.needs_dispatch = gf_arena_alloc(&counts.arena, counts.limit_count, sizeof(bool));
    if (counts.arena.failed)
        return false;
    for (size_t i = 0; i < counts.limit_count; i++)
        counts.needs_dispatch[i] = fitted->needs_dispatch[i];
    measure(study->fit, &counts, study->fitted_work, &study->fleets[index]);
    study->statuses[index] = counts.status;
    if (counts.status == GF_INTERNAL) {
        study->faults[index] = worker->trial.errors;
        worker->trial.errors = NULL;
    }
    gf_arena_free(&counts.arena);
    return true;
}

static gf_status add_cap(cap_study *study, double cap_w, gf_errors *errors)
{
    const gf_site *base = study->fit->counts.site;
    gf_loader *loader = gf_loader_new(base, errors);

    gf_loader_set(
        loader, gf_fit_key(study->fit, K_COMPUTE_POWER_CAP),
        gf_amount_text(base, K_COMPUTE_POWER_CAP, (gf_amount){cap_w, U_W}, GF_MACHINE_DIGITS).text);
    study->fleets[study->count] = (capped_fleet){cap_w, 0, 0, 0, NAN, NAN};
    return gf_loader_finish(loader, &study->sites[study->count++]);
}

static gf_status try_caps(cap_study *study, double rated_w, double least_w, gf_errors *errors)
{
    gf_thread_pool pool = {.jobs = study->fit->counts.site->jobs};
    gf_status status = GF_OK;

    for (int percent = PERCENT; status == GF_OK && percent >= LEAST_PERCENT &&
                                !gf_exceeds(least_w, rated_w * percent / PERCENT);
         percent -= STRIDE_PERCENT)
        status = add_cap(study, rated_w * percent / PERCENT, errors);
    if (status == GF_OK)
        status = gf_thread_pool_run(&pool, try_cap, study, 0, study->count);
    gf_thread_pool_free(&pool);
    for (size_t i = 0; i < study->count; i++) {
        if (status == GF_OK && study->faults[i])
            gf_errors_move(errors, study->faults[i]);
        status = status == GF_OK ? study->statuses[i] : status;
        gf_errors_free(study->faults[i]);
        gf_site_free(study->sites[i]);
    }
    return status;
}

static void add_row(gf_table *table, const capped_fleet *fleet)
{
    const double cells[] = {fleet->cap_w, fleet->nodes, fleet->gpus,
                            fleet->work,  fleet->capex, fleet->cost_per_gpu_hour};

    for (size_t i = 0; i < GF_COUNT(cells); i++)
        gf_table_number(table, cells[i]);
    gf_table_text(table, fleet->limited_by);
}

static void put_best(gf_result *own, const capped_fleet *best)
{
    const bool gains = gf_exceeds(best->work, 1);

    gf_study_put(own, "fit.cap_work_gain", gains ? best->work - 1 : 0);
    gf_study_put_word(own, "fit.cap_helps", gains ? "yes" : "no");
    if (!gains)
        return;
    gf_study_put(own, "fit.best_power_cap_w", best->cap_w);
    gf_study_put(own, "fit.best_cap_nodes", best->nodes);
    gf_study_put(own, "fit.best_cap_cost_per_gpu_hour", best->cost_per_gpu_hour);
}

gf_status gf_fit_add_caps(gf_fit *fit, gf_errors *errors)
{
    static const gf_column columns[] = {
        {"power_cap_w", "Cap", U_W},         {"nodes", "Nodes", U_COUNT},
        {"gpus", "GPUs", U_COUNT},           {"work", "Work", U_FRACTION},
        {"capex", "Capital", U_MONEY},       {"cost_per_gpu_hour", "GPU-hour", U_MONEY},
        {"limit", "Limit", .is_text = true},
    };

    if (!fit || gf_result_find_table(fit->own, "fit.caps"))
        return fit ? GF_OK : GF_BAD_INPUT;
    gf_table *table = gf_study_table_new(fit->own, "fit.caps", columns, GF_COUNT(columns));
    gf_status status = table ? gf_counts_judge(&fit->counts, fit->nodes) : GF_NO_MEMORY;
    if (status != GF_OK)
        return status;
    const gf_value *rating = gf_site_value(fit->trial.site, K_COMPUTE_GPU_POWER, fit->group);
    const double rated_w = rating ? rating->number : 0;
    const double least_w =
        gf_max(gf_counts_number(&fit->counts, F_COMPUTE_MIN_CAP_W, (int)fit->group),
               gf_key_about(K_COMPUTE_POWER_CAP)->range.low);
    const double work = gf_counts_number(&fit->counts, F_WORK_GPU_HOURS, (int)fit->group);
    capped_fleet best = {0};

    if (!(work > 0))
        return GF_OK;
    cap_study study = {fit, work};

    status = try_caps(&study, rated_w, least_w, errors);
    for (size_t i = 0; i < study.count; i++) {
        add_row(table, &study.fleets[i]);
        if (gf_exceeds(study.fleets[i].work, best.work))
            best = study.fleets[i];
    }
    gf_result_add_table(fit->own, table);
    put_best(fit->own, &best);
    return status == GF_OK && fit->own->arena.failed ? GF_NO_MEMORY : status;
}
