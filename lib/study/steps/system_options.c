/* The catalog's systems side by side, each as a whole plan that does the same job. */
#include <math.h>

#include "catalog/catalog.h"
#include "core/spelling.h"
#include "plan/verdict.h"
#include "stage/work/job.h"
#include "study/obstacles.h"
#include "study/steps/variant.h"

/* What a site says of its own system, which would be wrong for another. */
static bool describes_system(gf_key key)
{
    static const gf_key others[] = {K_COMPUTE_HOST_POWER,       K_COMPUTE_POWER_CAP,
                                    K_COMPUTE_GPU_FAILURE_RATE, K_RACKS_NODES_PER_RACK,
                                    K_SERVING_REPLICA_GPUS,     K_SERVING_CONCURRENCY};
    const char *from = gf_key_about(key)->from;

    for (size_t i = 0; i < GF_COUNT(others); i++)
        if (others[i] == key)
            return true;
    return from && (gf_name_among("system", from) || gf_name_among("gpu", from));
}

/* A job without a target keeps its number of GPUs. */
static void set_system(gf_step s, gf_variant *variant, const char *system)
{
    const bool is_sized = gf_job_has_target(s);

    for (gf_key key = 1; key < GF_KEY_COUNT; key++)
        if (describes_system(key) && gf_is_stated(s, key))
            gf_variant_set(variant, key, s.group, "null");
    gf_variant_set(variant, K_COMPUTE_SYSTEM, s.group, system);
    gf_variant_set(variant, K_COMPUTE_NODES, s.group, "null");
    if (is_sized)
        gf_variant_set(variant, K_COMPUTE_GPUS, s.group, "null");
    else
        gf_variant_set_number(variant, K_COMPUTE_GPUS, s.group, gf_get(s, F_COMPUTE_GPUS));
}

/* The first error's rule; NULL if the site cannot be planned so. */
static const char *verdict_of(gf_step s, gf_plan *plan)
{
    gf_judgement judgement;

    plan->without_remedies = true;
    const gf_status status = gf_plan_judge(plan, &judgement, NULL);
    if (status == GF_BAD_INPUT)
        return NULL;
    gf_check_status(s, status);
    gf_error_walk walk = {{plan}};
    return gf_next_error(&walk) ? gf_format_text(s, "%s", walk.finding->rule) : "";
}

static void add_system(gf_step s, gf_table *table, gf_variant *variant, const char *name)
{
    const struct {
        gf_figure figure;
        int group;
    } cells[] = {
        {F_COMPUTE_GPUS, s.group},      {F_POWER_SITE_PEAK_KW, GF_SITE},
        {F_TRAINING_DAYS, s.group},     {F_GROUP_CAPEX, s.group},
        {F_TRAINING_RUN_COST, s.group}, {F_GROUP_PER_MILLION_TOKENS, s.group},
    };
    const char *verdict = verdict_of(s, gf_variant_plan(variant));

    gf_table_text(table, gf_group_name(s));
    gf_table_text(table, name);
    for (size_t i = 0; i < GF_COUNT(cells); i++)
        gf_table_number(table, verdict ? gf_variant_number(variant, cells[i].figure, cells[i].group)
                                       : NAN);
    gf_table_text(table, verdict ? verdict : "bad-input");
}

static void add_group(gf_step s, gf_table *table)
{
    const char *own = gf_has(s, K_COMPUTE_SYSTEM) ? gf_string(s, K_COMPUTE_SYSTEM) : "";
    gf_variant *variant = gf_variant_new(s);

    add_system(s, table, variant, *own ? gf_format_text(s, "%s *", own) : "this one *");
    for (const gf_catalog_row *entry = gf_catalog_next("system", NULL); entry;
         entry = gf_catalog_next("system", entry)) {
        if (entry == gf_catalog_find("system", own))
            continue;
        set_system(s, variant, entry->name);
        add_system(s, table, variant, entry->name);
    }
}

/* A rate that is stated for one GPU says nothing of another, and a stated IT load would give every
 * system the same power. */
static bool can_compare(gf_step s)
{
    return gf_known(s, F_WORK_JOBS) && !gf_has(s, K_WORKLOAD_TOKENS_PER_SECOND) && !gf_has(s, K_IT);
}

void gf_study_step_system_options(gf_step s)
{
    const int most_jobs = 8; /* each plans the whole site for every system */
    const bool trains = gf_known(s, F_TRAINING_GPU_HOURS);
    int serving = 0;
    int jobs = 0;

    for (int group = 0; group < gf_group_count(s); group++) {
        jobs += can_compare(gf_in_group(s, group));
        serving += can_compare(gf_in_group(s, group)) && !gf_trains(gf_in_group(s, group));
    }
    if (jobs == 0 || jobs > most_jobs)
        return;
    const gf_column columns[] = {
        {"group", "Group", .is_text = true, .machine_only = jobs == 1},
        {"system", "System", .is_text = true},
        {"gpus", "GPUs", U_COUNT},
        {"site_peak_kw", "Site peak", U_KW},
        {"duration_days", "Time", U_DAYS, .machine_only = !trains},
        {"capex", "Capital", U_MONEY},
        {"run_cost", "The run", U_MONEY, .machine_only = !trains},
        {"cost_per_million_tokens", "1M tokens", U_MONEY, .machine_only = serving == 0},
        {"error", "Fails", .is_text = true},
    };
    gf_table *table = gf_put_table(s, F_WORK_SYSTEMS, columns, GF_COUNT(columns));

    for (int group = 0; group < gf_group_count(s); group++)
        if (can_compare(gf_in_group(s, group)))
            add_group(gf_in_group(s, group), table);
}
