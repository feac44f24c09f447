#include "model/work/serving.h"

#include "core/number.h"

static const double engine_bytes = 2e9;

/* Of one copy of the model. The embeddings stay at BF16, and that of the input is never read whole.
 */
typedef struct weights {
    double dense_bytes, expert_bytes, unread_bytes;
} weights;

static double head_parameters(const gf_transformer *model)
{
    return model->shape.vocab * model->shape.hidden;
}

static weights weights_of(const gf_transformer *model, gf_precision precision)
{
    /* FP4 has a byte of scale for each 16 weights. */
    static const double bytes_each[] = {[GF_BF16] = 2, [GF_FP8] = 1, [GF_FP4] = 0.5625};
    const bool is_published = model->shape.expert_bits > 0 && model->expert_parameters > 0;
    const double head = head_parameters(model);
    const double input = model->shape.tied ? 0 : head;
    const double dense = model->parameters - model->expert_parameters - head - input;

    return (weights){
        .dense_bytes = dense * bytes_each[is_published ? GF_BF16 : precision] + 2 * head,
        .expert_bytes = model->expert_parameters *
                        (is_published ? model->shape.expert_bits / 8 : bytes_each[precision]),
        .unread_bytes = 2 * input,
    };
}

double gf_weight_bytes(const gf_transformer *model, gf_precision precision)
{
    const weights w = weights_of(model, precision);

    return w.dense_bytes + w.expert_bytes + w.unread_bytes;
}

double gf_serving_budget_bytes(double memory_bytes)
{
    return 0.9 * memory_bytes;
}

/* One sequence's on one GPU, halfway through its answer. Every GPU holds all of a latent cache. */
static double cache_bytes(const gf_serving_job *job, double gpus)
{
    const gf_transformer_shape *shape = &job->model->shape;
    const double ways = shape->kv_rank > 0 ? 1 : gf_clamp(shape->kv_heads, 1, gpus);

    return gf_kv_cache_values(job->model, job->input_tokens + job->output_tokens / 2) *
           (job->gpu.precision == GF_BF16 ? 2 : 1) / ways;
}

static void time_step(const gf_serving_job *job, gf_replica *r)
{
    const gf_transformer *model = job->model;
    const gf_transformer_shape *shape = &model->shape;
    const gf_gpu *gpu = &job->gpu;
    const weights w = weights_of(model, gpu->precision);
    const bool routed = model->expert_layers > 0;
    const double head = head_parameters(model);
    const double decoded = r->concurrency / r->gpus;
    const double prefilled = decoded * job->input_tokens / job->output_tokens;
    const double activations = (decoded + prefilled) * shape->layers * shape->hidden;
    const double experts_read =
        routed ? 1 - pow(1 - shape->active_experts / shape->experts, r->concurrency) : 0;
    const double bytes = (w.dense_bytes + w.expert_bytes * experts_read) / r->gpus +
                         r->concurrency * cache_bytes(job, r->gpus);
    const double flops =
        2 * ((model->matmul_parameters - head) * (decoded + prefilled) + head * decoded) /
            gpu->gain +
        gf_attention_flops(model, job->input_tokens) * prefilled;
    const double link_bytes_per_s = r->gpus <= gpu->link_domain
                                        ? gpu->link_bytes_per_s
                                        : gf_min(gpu->link_bytes_per_s, job->network_bytes_per_s);

    r->term_s[GF_TERM_MEMORY] = 1.09 * bytes / gpu->memory_bytes_per_s;
    r->term_s[GF_TERM_ARITHMETIC] = 1.18 * flops / gpu->matmul_flops;
    r->term_s[GF_TERM_LINK] = 2.26 * 8 * activations * (r->gpus - 1) / link_bytes_per_s;
    r->term_s[GF_TERM_LAYERS] = 67.2e-6 * shape->layers;
    if (routed)
        r->term_s[GF_TERM_EXPERTS] = 34.9e-6 * shape->layers + 86.8 * activations *
                                                                   shape->active_experts /
                                                                   gpu->memory_bytes_per_s;
    for (gf_step_term term = 0; term < GF_TERM_COUNT; term++) {
        r->term_s[term] /= job->speed;
        r->step_s += r->term_s[term];
    }
}

gf_replica gf_replica_at(const gf_serving_job *job, double gpus, double concurrency)
{
    const double fixed_bytes =
        gf_weight_bytes(job->model, job->gpu.precision) / gpus + engine_bytes;
    const double free_bytes = gf_serving_budget_bytes(job->memory_bytes) - fixed_bytes;
    const double each_bytes = cache_bytes(job, gpus);
    gf_replica r = {.gpus = gpus, .concurrency = concurrency};

    r.held_bytes = fixed_bytes + concurrency * each_bytes;
    if (free_bytes > 0)
        r.most_concurrency = each_bytes > 0 ? floor(free_bytes / each_bytes) : INFINITY;
    time_step(job, &r);
    r.tokens_per_s = concurrency / r.step_s;
    r.fits = concurrency <= r.most_concurrency;
    r.in_time = r.step_s <= job->target_s;
    return r;
}

/* Both the time of a step and the tokens a second rise with the concurrency. */
gf_replica gf_replica_of_size(const gf_serving_job *job, double gpus)
{
    gf_replica best = gf_replica_at(job, gpus, gf_max(job->concurrency, 1));

    for (int more = GF_MOST_CONCURRENCY / 2; job->concurrency == 0 && more > 0; more /= 2) {
        const gf_replica next = gf_replica_at(job, gpus, best.concurrency + more);

        if (next.fits && next.in_time)
            best = next;
    }
    return best;
}

/* Engines split the attention heads evenly. Nothing here counts the latency of a network, so only
 * a want of memory takes a replica beyond its link. */
double gf_next_replica_size(const gf_serving_job *job, double gpus)
{
    if (job->replica_gpus > 0)
        return gpus == 0 ? job->replica_gpus : 0;
    if (gpus == 0)
        return 1;
    const double next = 2 * gpus;
    const bool is_cramped = gf_replica_at(job, gpus, gf_max(job->concurrency, 1)).held_bytes >
                            gf_serving_budget_bytes(job->memory_bytes) / 2;

    if (next > GF_LARGEST_REPLICA || fmod(job->model->shape.heads, next) != 0)
        return 0;
    return next <= job->gpu.link_domain || is_cramped ? next : 0;
}

/* The fewest whole link domains that hold a replica. */
static double block_gpus(const gf_serving_job *job, double replica_gpus)
{
    return ceil(replica_gpus / job->gpu.link_domain) * job->gpu.link_domain;
}

double gf_replica_count(const gf_serving_job *job, double replica_gpus, double gpus)
{
    const double block = block_gpus(job, replica_gpus);

    return floor(gpus / block) * floor(block / replica_gpus) +
           floor(fmod(gpus, block) / replica_gpus);
}

static double gpus_for_replicas(const gf_serving_job *job, double replica_gpus, double count)
{
    const double block = block_gpus(job, replica_gpus);
    const double in_block = floor(block / replica_gpus);
    const double full_blocks = floor((count - 1) / in_block);

    return full_blocks * block + (count - full_blocks * in_block) * replica_gpus;
}

double gf_gpus_for_rate(const gf_serving_job *job, const gf_replica *replica, double tokens_per_s)
{
    return gpus_for_replicas(job, replica->gpus,
                             gf_max(gf_ceil(tokens_per_s / replica->tokens_per_s), 1));
}

static bool is_better(const gf_serving_job *job, double gpus, const gf_replica *larger,
                      const gf_replica *best)
{
    if (!best->fits || !larger->fits)
        return !best->fits;
    if (!best->in_time || !larger->in_time)
        return larger->step_s < best->step_s;
    return gf_exceeds(gf_replica_count(job, larger->gpus, gpus) * larger->tokens_per_s,
                      gf_replica_count(job, best->gpus, gpus) * best->tokens_per_s);
}

gf_replica gf_best_replica(const gf_serving_job *job, double gpus)
{
    gf_replica best = {0};
    double size = 0;

    while ((size = gf_next_replica_size(job, size)) > 0 && size <= gpus) {
        const gf_replica next = gf_replica_of_size(job, size);

        if (is_better(job, gpus, &next, &best))
            best = next;
    }
    return best;
}

gf_replica gf_leanest_replica(const gf_serving_job *job, double tokens_per_s)
{
    gf_replica best = {0};
    double size = 0;

    while ((size = gf_next_replica_size(job, size)) > 0) {
        const gf_replica next = gf_replica_of_size(job, size);

        if (next.fits && next.in_time &&
            (!best.fits || gf_gpus_for_rate(job, &next, tokens_per_s) <
                               gf_gpus_for_rate(job, &best, tokens_per_s)))
            best = next;
    }
    return best;
}

gf_replica gf_smallest_replica(const gf_serving_job *job)
{
    return gf_leanest_replica(job, 0);
}

/* Near one user's time, a small error in the step is a large one in the concurrency. */
double gf_serving_count_error(const gf_serving_job *job, const gf_replica *replica)
{
    if (job->model->expert_layers > 0)
        return 0.38;
    return job->target_s >= 2 * gf_replica_at(job, replica->gpus, 1).step_s ? 0.15 : 0.39;
}
