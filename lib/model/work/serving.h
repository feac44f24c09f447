/* Serving a language model with continuous batching, each replica in tensor parallel.
 * A step gives every sequence one token. Its time is a sum of memory traffic, arithmetic and
 * all-reduces, after Pope et al. (2022), arXiv 2211.05102. The factors are our own fit to
 * published benchmarks; gpufarm-models(7) gives its errors. */
#ifndef GF_MODEL_WORK_SERVING_H
#define GF_MODEL_WORK_SERVING_H

#include "model/work/gpu.h"
#include "model/work/transformer.h"

enum {
    GF_LARGEST_REPLICA = 64,   /* GPUs, of those that are chosen */
    GF_MOST_CONCURRENCY = 2048 /* the most in the benchmarks */
};

typedef struct gf_serving_job {
    const gf_transformer *model;
    gf_gpu gpu;
    double memory_bytes;        /* of one GPU */
    double network_bytes_per_s; /* of one GPU, for a replica that its link does not span */
    double speed;               /* share of full speed */
    double input_tokens, output_tokens;
    double target_s;                  /* for a token; may be INFINITY */
    double replica_gpus, concurrency; /* 0 to choose */
} gf_serving_job;

typedef enum gf_step_term {
    GF_TERM_MEMORY,
    GF_TERM_ARITHMETIC,
    GF_TERM_LINK,
    GF_TERM_LAYERS,
    GF_TERM_EXPERTS,
    GF_TERM_COUNT
} gf_step_term;

typedef struct gf_replica {
    double gpus, concurrency;
    double held_bytes;       /* on each GPU: weights, caches and the engine's own */
    double most_concurrency; /* that the memory holds */
    double term_s[GF_TERM_COUNT], step_s;
    double tokens_per_s;
    bool fits, in_time;
} gf_replica;

gf_replica gf_replica_at(const gf_serving_job *job, double gpus, double concurrency);

/* At the job's concurrency; else the most that fits and is in time, or failing that one. */
gf_replica gf_replica_of_size(const gf_serving_job *job, double gpus);

/* The sizes that the job may take, from the smallest: start with 0, and stop at 0. */
double gf_next_replica_size(const gf_serving_job *job, double gpus);

/* Of the replicas that `gpus` can form, the one with which they give the most tokens. If none is in
 * time, the quickest; if none fits, the largest; if there is none, one of no GPUs. */
gf_replica gf_best_replica(const gf_serving_job *job, double gpus);

/* The smallest that fits and is in time; of no GPUs if none is. */
gf_replica gf_smallest_replica(const gf_serving_job *job);

/* The one with which `tokens_per_s` takes the fewest GPUs; of no GPUs if none fits and is in time.
 */
gf_replica gf_leanest_replica(const gf_serving_job *job, double tokens_per_s);

/* A replica lies within one link domain if it can, and otherwise takes whole domains. */
double gf_replica_count(const gf_serving_job *job, double replica_gpus, double gpus);
double gf_gpus_for_rate(const gf_serving_job *job, const gf_replica *replica, double tokens_per_s);

/* What an engine may fill of one GPU's memory. */
double gf_serving_budget_bytes(double memory_bytes);
double gf_weight_bytes(const gf_transformer *model, gf_precision precision);

/* The median error of a count of GPUs, as a share of it. */
double gf_serving_count_error(const gf_serving_job *job, const gf_replica *replica);

#endif
