/* A training run from start to end: its time, energy, carbon and cost. */
#include "model/grid/emissions.h"
#include "stage/compute/work.h"
#include "stage/work/job.h"

void gf_step_training_duration(gf_step s)
{
    const double endless_days = 1e9;

    if (!gf_trains(s))
        return;
    const double tokens_a_day = gf_get(s, F_TRAINING_TOKENS_PER_S) *
                                gf_get(s, F_WORK_POWERED_SHARE) * GF_HOURS_PER_DAY * 3600;
    const double tokens = gf_number(s, K_TRAINING_TOKENS);

    if (tokens > tokens_a_day * endless_days)
        return;
    const double days = gf_put(s, F_TRAINING_DAYS, tokens / tokens_a_day,
                               "{workload.training.tokens} ÷ ({training.tokens_per_s} × "
                               "{work.powered_share}) ÷ 86400");
    const double error = gf_job_speed_error(s);

    if (error == 0)
        return;
    gf_put(s, F_TRAINING_SHORTEST_DAYS, days / (1 + error),
           "{training.duration_days} ÷ (1 + {training.speed_error})");
    gf_put(s, F_TRAINING_LONGEST_DAYS, days * (1 + error),
           "{training.duration_days} × (1 + {training.speed_error})");
}

static void add_time(gf_step s, gf_table *table, const char *item, double share)
{
    if (!gf_exceeds(1 + share, 1))
        return;
    gf_table_text(table, gf_group_name(s));
    gf_table_text(table, item);
    gf_table_number(table, share * gf_get(s, F_TRAINING_DAYS));
    gf_table_number(table, share);
}

/* Goodput's loss, cause by cause, unless it is stated. */
static void add_stops(gf_step s, gf_table *table, double share)
{
    static const struct {
        gf_figure share;
        const char *item;
    } stops[] = {
        {F_TRAINING_SAVING_SHARE, "saving checkpoints"},
        {F_TRAINING_REDONE_SHARE, "work done again"},
        {F_TRAINING_RESTARTING_SHARE, "restarting"},
    };
    const double lost = 1 - gf_get(s, F_TRAINING_RUN_GOODPUT);

    if (!gf_known(s, F_TRAINING_SAVING_SHARE)) {
        add_time(s, table, gf_work_loss_name(GF_LOSS_GOODPUT), share);
        return;
    }
    for (size_t i = 0; lost > 0 && i < GF_COUNT(stops); i++)
        add_time(s, table, stops[i].item, share * gf_get(s, stops[i].share) / lost);
}

static void add_run(gf_step s, gf_table *table)
{
    gf_work_terms terms = gf_work_terms_of(s);

    terms.utilization = 1;
    const gf_work_account account = gf_account_for_work(&terms);
    for (gf_work_loss loss = 0; loss < GF_LOSS_COUNT; loss++) {
        const double share = account.lost[loss] / account.nominal;

        if (loss == GF_LOSS_GOODPUT)
            add_stops(s, table, share);
        else
            add_time(s, table, gf_work_loss_name(loss), share);
    }
    add_time(s, table, "training at full speed", account.delivered / account.nominal);
}

void gf_step_training_time(gf_step s)
{
    const gf_column columns[] = {
        {"group", "Group", .is_text = true, .machine_only = gf_group_count(s) == 1},
        {"item", "Time", .is_text = true},
        {"days", "Of the run", U_DAYS},
        {"share", "Share", U_FRACTION},
    };

    if (!gf_known(s, F_TRAINING_DAYS))
        return;
    gf_table *table = gf_put_table(s, F_TRAINING_TIME, columns, GF_COUNT(columns));
    for (int group = 0; group < gf_group_count(s); group++)
        if (gf_known(gf_in_group(s, group), F_TRAINING_DAYS))
            add_run(gf_in_group(s, group), table);
}

/* A stated IT load is taken as it is. */
static double put_run_load(gf_step s)
{
    const double share = gf_get(s, F_IT_PEAK_SHARE);

    if (!gf_known(s, F_IT_IDLE_KW))
        return gf_put(s, F_GROUP_RUN_IT_KW, gf_get(s, F_IT_PEAK_KW) * share,
                      "{it.peak_kw} × {it.peak_share}");
    return gf_put(s, F_GROUP_RUN_IT_KW,
                  gf_get(s, F_COMPUTE_DRAW_KW) + gf_get_or(s, F_NETWORK_PEAK_KW, 0) +
                      gf_get_or(s, F_STORAGE_PEAK_KW, 0) * share,
                  "{compute.draw_kw} + {network.peak_kw} + {storage.peak_kw} × {it.peak_share}");
}

void gf_step_run_footprint(gf_step s)
{
    if (!gf_known(s, F_TRAINING_DAYS))
        return;
    const double days =
        gf_put(s, F_GROUP_RUN_DAYS, gf_get(s, F_TRAINING_DAYS), "{training.duration_days}");

    gf_put(s, F_GROUP_RUN_GPUS, gf_get(s, F_COMPUTE_GPUS), "{compute.gpus}");
    const double it_kw = put_run_load(s);
    const double kwh = gf_put(
        s, F_GROUP_RUN_KWH,
        it_kw * gf_get(s, F_COOLING_PUE) * gf_get(s, F_WORK_POWERED_SHARE) * days *
            GF_HOURS_PER_DAY,
        "{training_run.it_kw} × {cooling.pue} × {work.powered_share} × {training.duration_days} × "
        "24");

    if (gf_known(s, F_CARBON_G_PER_KWH))
        gf_put(s, F_GROUP_RUN_TONNES, kwh * gf_get(s, F_CARBON_G_PER_KWH) / GF_GRAMS_PER_TONNE,
               "{training_run.energy_kwh} × {carbon.g_per_kwh} ÷ 1000000");
}

/* Only where every group has a price, so that the site's sum leaves no run out. */
void gf_step_run_cost(gf_step s)
{
    if (gf_known(s, F_TRAINING_DAYS) && gf_known(s, F_COST_NET_PRESENT) &&
        gf_known(s, F_GROUP_PER_GPU_HOUR))
        gf_put(s, F_TRAINING_RUN_COST,
               gf_get(s, F_TRAINING_GPU_HOURS) * gf_get(s, F_GROUP_PER_GPU_HOUR),
               "{training.gpu_hours} × {cost.per_gpu_hour}");
}

void gf_step_run_rent(gf_step s)
{
    if (gf_known(s, F_TRAINING_DAYS) && gf_known(s, F_CLOUD_ON_DEMAND_PRICE))
        gf_put(s, F_TRAINING_RUN_RENT,
               gf_get(s, F_TRAINING_GPU_HOURS) * gf_get(s, F_CLOUD_ON_DEMAND_PRICE),
               "{training.gpu_hours} × {cloud.on_demand_per_hour}");
}
