/* What a group serves: its replicas, their speed, and the energy of a token. */
#include "stage/work/serving.h"

#include <string.h>

#include "stage/work/model.h"

void gf_step_serving_job(gf_step s)
{
    if (!gf_serves(s) || gf_has(s, K_WORKLOAD_TOKENS_PER_SECOND))
        return;
    gf_serving_job *job = gf_alloc(s, 1, sizeof *job);

    job->model = memcpy(gf_alloc(s, 1, sizeof *job->model), gf_model_of(s), sizeof *job->model);
    job->gpu = gf_gpu_of(s);
    job->memory_bytes = gf_gpu_memory_bytes_of(s);
    job->network_bytes_per_s = gf_network_bytes_per_s_of(s);
    job->speed = gf_get(s, F_WORK_SPEED);
    job->input_tokens = gf_number(s, K_SERVING_INPUT);
    job->output_tokens = gf_number(s, K_SERVING_OUTPUT);
    job->target_s = gf_number_or(s, K_SERVING_TIME, INFINITY) / 1000;
    job->replica_gpus = gf_number_or(s, K_SERVING_REPLICA_GPUS, 0);
    job->concurrency = gf_number_or(s, K_SERVING_CONCURRENCY, 0);
    gf_put_object(s, F_SERVING_JOB, job, NULL);
}

static const char *limit_of(const gf_serving_job *job, const gf_replica *replica)
{
    const gf_replica fuller = gf_replica_at(job, replica->gpus, replica->concurrency + 1);

    if (!fuller.fits)
        return "memory";
    if (!fuller.in_time)
        return "latency";
    return replica->concurrency == GF_MOST_CONCURRENCY ? "2,048 requests"
                                                       : "the stated concurrency";
}

static const char *largest_term(const gf_replica *replica)
{
    static const char *const names[GF_TERM_COUNT] = {
        [GF_TERM_MEMORY] = "memory traffic",  [GF_TERM_ARITHMETIC] = "arithmetic",
        [GF_TERM_LINK] = "interconnect",      [GF_TERM_LAYERS] = "layer overhead",
        [GF_TERM_EXPERTS] = "expert routing",
    };
    gf_step_term largest = GF_TERM_MEMORY;

    for (gf_step_term term = 0; term < GF_TERM_COUNT; term++)
        largest = replica->term_s[term] > replica->term_s[largest] ? term : largest;
    return names[largest];
}

/* A replica that does not fit has figures only if all of it is stated; model-memory goes with them.
 */
void gf_step_serving_replica(gf_step s)
{
    const gf_serving_job *job = gf_serving_job_of(s);

    if (!job)
        return;
    const double gpus = gf_get(s, F_COMPUTE_GPUS);
    gf_replica *replica = gf_alloc(s, 1, sizeof *replica);

    *replica = gf_best_replica(job, gpus);
    gf_put_object(s, F_SERVING_REPLICA, replica, NULL);
    if (!replica->fits && !(replica->gpus > 0 && job->replica_gpus > 0 && job->concurrency > 0))
        return;
    gf_put(s, F_SERVING_REPLICA_GPUS, replica->gpus, NULL);
    gf_put(s, F_SERVING_LARGEST_REPLICA, replica->gpus, "{serving.gpus_per_replica}");
    gf_put(s, F_SERVING_CONCURRENCY, replica->concurrency, NULL);
    gf_put(s, F_SERVING_TIME_MS, replica->step_s * 1000, NULL);
    gf_put(s, F_SERVING_MEMORY_GB, replica->held_bytes / 1e9, NULL);
    gf_put(s, F_SERVING_REPLICAS, gf_replica_count(job, replica->gpus, gpus), NULL);
    gf_put_word(s, F_SERVING_LIMIT, limit_of(job, replica), NULL);
    gf_put_word(s, F_SERVING_LARGEST_TERM, largest_term(replica), NULL);
    if (gf_transformer_has_shape(job->model) && replica->fits && replica->in_time)
        gf_put(s, F_SERVING_COUNT_ERROR, gf_serving_count_error(job, replica), NULL);
}

static void put_stated_rate(gf_step s)
{
    gf_take(s, F_SERVING_GPU_TOKENS_PER_S, K_WORKLOAD_TOKENS_PER_SECOND);
    gf_put(s, F_SERVING_TOKENS_PER_S,
           gf_get(s, F_COMPUTE_GPUS) * gf_get(s, F_SERVING_GPU_TOKENS_PER_S) *
               gf_get(s, F_WORK_SPEED),
           "{compute.gpus} × {serving.gpu_tokens_per_s} × {work.speed}");
    gf_put(s, F_SERVING_STATED_TOKENS_PER_S, gf_get(s, F_SERVING_TOKENS_PER_S),
           "{serving.tokens_per_s}");
}

static void put_modelled_rate(gf_step s)
{
    const double replica_rate =
        gf_get(s, F_SERVING_CONCURRENCY) * 1000 / gf_get(s, F_SERVING_TIME_MS);
    const double modelled =
        replica_rate / gf_get(s, F_SERVING_REPLICA_GPUS) / gf_get(s, F_WORK_SPEED);
    const double taken = gf_estimate_default(s, K_WORKLOAD_TOKENS_PER_SECOND, modelled);

    gf_put(s, F_SERVING_GPU_TOKENS_PER_S, taken,
           "{serving.concurrency} × 1000 ÷ {serving.time_per_token_ms} ÷ "
           "{serving.gpus_per_replica} ÷ {work.speed}");
    gf_put(s, F_SERVING_TOKENS_PER_S,
           gf_get(s, F_SERVING_REPLICAS) * replica_rate * (taken / modelled),
           "{serving.replicas} × {serving.concurrency} × 1000 ÷ {serving.time_per_token_ms}");
    gf_put(s,
           gf_transformer_has_shape(gf_model_of(s)) ? F_SERVING_MODELLED_TOKENS_PER_S
                                                    : F_SERVING_TEXTBOOK_TOKENS_PER_S,
           gf_get(s, F_SERVING_TOKENS_PER_S), "{serving.tokens_per_s}");
}

void gf_step_serving_rate(gf_step s)
{
    if (gf_known(s, F_SERVING_REPLICAS))
        put_modelled_rate(s);
    else if (gf_serves(s) && gf_has(s, K_WORKLOAD_TOKENS_PER_SECOND))
        put_stated_rate(s);
    else
        return;
    const double most = gf_get(s, F_SERVING_TOKENS_PER_S);
    const double served = gf_put(
        s, F_SERVING_SERVED_TOKENS_PER_S, gf_min(most, gf_number_or(s, K_SERVING_RATE, most)),
        gf_has(s, K_SERVING_RATE) ? "min({serving.tokens_per_s}, {workload.serving.rate})"
                                  : "{serving.tokens_per_s}");

    gf_put(s, F_SERVING_SPARE_SHARE, 1 - served / most,
           "1 - {serving.served_tokens_per_s} ÷ {serving.tokens_per_s}");
    gf_put(s, F_SERVING_HEAT_SHARE, 1 - gf_get(s, F_THERMAL_SPEED), "1 - {thermal.speed}");
}

void gf_step_serving_least_nodes(gf_step s)
{
    const gf_serving_job *job = gf_serving_job_of(s);

    if (!job)
        return;
    gf_serving_job patient = *job;
    double gpus = gf_smallest_replica(job).gpus;

    patient.target_s = INFINITY;
    gpus = gpus > 0 ? gpus : gf_smallest_replica(&patient).gpus;
    if (gpus > 0)
        gf_put(s, F_SERVING_LEAST_NODES, gf_nodes_for_gpus(s, gpus), NULL);
}

void gf_step_serving_energy(gf_step s)
{
    if (!gf_serves(s) || gf_get_or(s, F_WORK_MILLION_TOKENS, 0) <= 0)
        return;
    const double used_kwh = gf_get(s, F_ENERGY_LOAD_KWH) - gf_get(s, F_ENERGY_UNSERVED_KWH);

    gf_put(s, F_SERVING_KWH_PER_MILLION,
           used_kwh * gf_get(s, F_IT_ENERGY_SHARE) / gf_get(s, F_WORK_MILLION_TOKENS),
           "({energy.load_kwh} - {energy.unserved_kwh}) × {it.energy_share} ÷ "
           "{work.million_tokens_per_year}");
}

void gf_step_serving_cost(gf_step s)
{
    if (gf_serves(s) && gf_known(s, F_GROUP_PER_MILLION_TOKENS))
        gf_put(s, F_SERVING_COST_PER_MILLION, gf_get(s, F_GROUP_PER_MILLION_TOKENS), NULL);
}
