/* A training run's memory, and the speed of one of its GPUs. */
#include "model/work/training.h"

#include "stage/work/job.h"
#include "stage/work/model.h"

void gf_step_training_state(gf_step s)
{
    if (!gf_trains(s) || !gf_known(s, F_MODEL))
        return;
    const double parameters = gf_get(s, F_MODEL_PARAMETERS);
    const double memory_gb =
        gf_put(s, F_TRAINING_MEMORY_GB, parameters * GF_TRAINING_BYTES_PER_PARAMETER / 1e9,
               "{model.parameters} × 16 ÷ 1000000000");
    const double node_gb = gf_gpu_memory_bytes_of(s) / 1e9 * gf_number(s, K_COMPUTE_GPUS_PER_NODE);

    gf_put(s, F_TRAINING_LEAST_NODES, gf_max(1, gf_ceil(memory_gb / node_gb)), NULL);
    if (gf_has(s, K_STORAGE) && !gf_take(s, F_TRAINING_CHECKPOINT_TB, K_STORAGE_CHECKPOINT_SIZE))
        gf_put(s, F_TRAINING_CHECKPOINT_TB, parameters * GF_CHECKPOINT_BYTES_PER_PARAMETER / 1e12,
               "{model.parameters} × 13 ÷ 1000000000000");
}

void gf_step_training_memory(gf_step s)
{
    if (!gf_known(s, F_TRAINING_LEAST_NODES))
        return;
    const double least = gf_get(s, F_TRAINING_LEAST_NODES);
    const double gpus = gf_get(s, F_COMPUTE_GPUS);

    if (gf_get(s, F_COMPUTE_NODES) >= least)
        return;
    gf_raise(s, R_MODEL_MEMORY, gf_has(s, K_COMPUTE_GPUS) ? K_COMPUTE_GPUS : K_COMPUTE_NODES,
             "Training the model takes at least %s, but the GPUs have %s.",
             gf_format_quantity(s, gf_get(s, F_TRAINING_MEMORY_GB), U_GB),
             gf_format_quantity(s, gpus * gf_gpu_memory_bytes_of(s) / 1e9, U_GB));
    if (least <= gf_key_about(K_COMPUTE_NODES)->range.high)
        gf_advise_number(s, K_COMPUTE_NODES, least, "use at least %s",
                         gf_format_count(s, least, "node"));
    gf_advise(s, "use GPUs with more memory");
}

/* The textbook's share, which a faster precision lowers as it does in the benchmarks. */
static double assumed_mfu(gf_step s)
{
    const double textbook = 0.4;
    const double rate = gf_datasheet_flops_of(s) / (gf_number(s, K_COMPUTE_GPU_TFLOPS) * 1e12);
    const gf_precision precision = (gf_precision)gf_choice(s, K_WORKLOAD_PRECISION);

    return textbook * gf_precision_gain(precision, rate) / rate;
}

static double flops_of(gf_step s, const gf_transformer *model)
{
    return gf_training_flops(
        model, gf_transformer_has_shape(model) ? gf_number(s, K_TRAINING_SEQUENCE) : 0);
}

static void put_speed_by_mfu(gf_step s, const gf_transformer *model)
{
    if (!gf_take(s, F_TRAINING_MFU, K_TRAINING_MFU))
        gf_put(s, F_TRAINING_MFU,
               gf_put(s, F_TRAINING_ASSUMED_MFU,
                      gf_estimate_default(s, K_TRAINING_MFU, assumed_mfu(s)), NULL),
               "{training.assumed_mfu}");
    gf_put(s, F_TRAINING_GPU_TOKENS_PER_S,
           gf_get(s, F_TRAINING_MFU) * gf_datasheet_flops_of(s) / flops_of(s, model),
           "{training.mfu} of the datasheet's rate, over 6 operations a parameter and attention");
}

/* Experts are spread over more GPUs than a server has, but no more than a rack-wide link joins. */
static bool experts_cross_network(gf_step s, const gf_transformer *model, const gf_gpu *gpu)
{
    const double expert_gpus = 64;

    return model->expert_layers > 0 &&
           gpu->link_domain < gf_min(expert_gpus, gf_get(s, F_COMPUTE_GPUS));
}

static void put_modelled_speed(gf_step s, const gf_transformer *model)
{
    const gf_gpu gpu = gf_gpu_of(s);
    const bool by_network = experts_cross_network(s, model, &gpu);
    const gf_training_step step = {
        .sequence = gf_number(s, K_TRAINING_SEQUENCE),
        .tokens_per_gpu = gf_number(s, K_TRAINING_BATCH) / gf_get(s, F_COMPUTE_GPUS),
        .recompute = gf_flag(s, K_TRAINING_RECOMPUTE),
        .expert_link_bytes_per_s = by_network ? gf_network_bytes_per_s_of(s) : gpu.link_bytes_per_s,
    };
    const gf_token_time time = gf_training_token_time(model, &gpu, step);
    const double modelled = flops_of(s, model) / time.seconds / gpu.datasheet_flops;
    const double mfu = gf_estimate_default(s, K_TRAINING_MFU, modelled);

    gf_put(s, F_TRAINING_GPU_TOKENS_PER_S, mfu / modelled / time.seconds, NULL);
    gf_put(s, F_TRAINING_MFU, mfu, NULL);
    gf_put(s, F_TRAINING_BATCH_OVERHEAD, time.batch_overhead,
           "609 × {compute.gpus} ÷ {workload.training.batch}");
    if (by_network)
        gf_put(s, F_TRAINING_LINK_SHARE, time.link_share, NULL);
    gf_put(s, F_TRAINING_SPEED_ERROR, gf_training_speed_error(model), NULL);
}

void gf_step_training_speed(gf_step s)
{
    if (!gf_trains(s))
        return;
    if (!gf_take(s, F_TRAINING_GPU_TOKENS_PER_S, K_WORKLOAD_TOKENS_PER_SECOND)) {
        const gf_transformer *model = gf_model_of(s);

        if (gf_has(s, K_TRAINING_MFU) || !gf_transformer_has_shape(model))
            put_speed_by_mfu(s, model);
        else
            put_modelled_speed(s, model);
    }
    gf_put(s, F_TRAINING_GPU_HOURS,
           gf_number(s, K_TRAINING_TOKENS) / gf_get(s, F_TRAINING_GPU_TOKENS_PER_S) / 3600,
           "{workload.training.tokens} ÷ {training.gpu_tokens_per_s} ÷ 3600");
}
