/* What busy nodes draw, which is less than their rating. Ratings size the site; this is billed. */
#include "model/compute/node_power.h"
#include "plan/step.h"

static gf_node_parts parts_of(gf_step s)
{
    gf_node_parts node = {.gpus = gf_number(s, K_COMPUTE_GPUS_PER_NODE)};

    node.gpu_w = gf_number(s, K_COMPUTE_GPU_POWER);
    node.host_kw = gf_get(s, F_COMPUTE_HOST_KW);
    node.busy_host_kw = gf_get(s, F_COMPUTE_BUSY_HOST_KW);
    return node;
}

/* The rating of the GPUs and host together, in a formula. */
#define PARTS_KW "({compute.gpus_per_node} × {compute.gpu_power} ÷ 1000 + {compute.host_kw})"

void gf_step_busy_host(gf_step s)
{
    const double host_kw = gf_get(s, F_COMPUTE_HOST_KW);

    if (!gf_has(s, K_COMPUTE_NODE_POWER)) {
        gf_put(s, F_COMPUTE_BUSY_HOST_KW, host_kw, "{compute.host_kw}");
        return;
    }
    const double gpus_kw =
        gf_number(s, K_COMPUTE_GPUS_PER_NODE) * gf_number(s, K_COMPUTE_GPU_POWER) / 1000;

    gf_put(s, F_COMPUTE_BUSY_HOST_KW,
           gf_clamp(gf_usual_host_kw(gpus_kw), gf_number(s, K_COMPUTE_HOST_IDLE_SHARE) * host_kw,
                    host_kw),
           "min(max(0.2 + 0.3 × {compute.gpus_per_node} × {compute.gpu_power} ÷ 1000, "
           "{compute.host_idle_share} × {compute.host_kw}), {compute.host_kw})");
}

typedef struct job_draw {
    const char *name;
    gf_key key;
    double gpu_share;
} job_draw;

/* Without a job, the higher of the two. */
static job_draw job_of(gf_step s)
{
    if (gf_has(s, K_SERVING))
        return (job_draw){"serving", K_COMPUTE_SERVING_DRAW, GF_SERVING_GPU_SHARE};
    return (job_draw){"training", K_COMPUTE_TRAINING_DRAW, GF_TRAINING_GPU_SHARE};
}

static void put_estimate(gf_step s, job_draw job)
{
    const gf_node_parts node = parts_of(s);

    gf_put(s, F_COMPUTE_DRAW,
           gf_estimate_default(s, K_WORKLOAD_DRAW, gf_node_draw(&node, job.gpu_share * node.gpu_w)),
           gf_format_text(s,
                          "({compute.gpus_per_node} × %s × {compute.gpu_power} ÷ 1000 + "
                          "{compute.busy_host_kw}) ÷ " PARTS_KW,
                          gf_format_quantity(s, job.gpu_share, U_RATIO)));
}

void gf_step_node_kind(gf_step s)
{
    if (gf_has(s, K_COMPUTE_SYSTEM))
        gf_put_word(s, F_COMPUTE_NODE_KIND, gf_format_text(s, "%s", gf_string(s, K_COMPUTE_SYSTEM)),
                    NULL);
    else if (gf_has(s, K_COMPUTE_GPU))
        gf_put_word(s, F_COMPUTE_NODE_KIND,
                    gf_format_text(s, "%.0f × %s", gf_number(s, K_COMPUTE_GPUS_PER_NODE),
                                   gf_string(s, K_COMPUTE_GPU)),
                    NULL);
}

void gf_step_draw_share(gf_step s)
{
    if (gf_take(s, F_COMPUTE_DRAW, K_WORKLOAD_DRAW)) {
        gf_put_word(s, F_COMPUTE_DRAW_BASIS, "stated", NULL);
        return;
    }
    const job_draw job = job_of(s);
    const bool has_catalog_rating =
        gf_has(s, K_COMPUTE_NODE_POWER) && !gf_is_stated(s, K_COMPUTE_NODE_POWER);

    if (!has_catalog_rating && !gf_is_stated(s, job.key)) {
        gf_put(s, F_COMPUTE_DRAW, 1, "1, where the node's power is stated or the sum of its parts");
        gf_put_word(s, F_COMPUTE_DRAW_BASIS, "rating", NULL);
        gf_note_choice(s, K_WORKLOAD_DRAW, 1);
        return;
    }
    const bool is_known = gf_take(s, F_COMPUTE_DRAW, job.key);

    if (!is_known)
        put_estimate(s, job);
    gf_put_word(s, F_COMPUTE_DRAW_BASIS, is_known ? job.name : "estimate", NULL);
    gf_note_choice(s, K_WORKLOAD_DRAW, gf_get(s, F_COMPUTE_DRAW));
}

static void check_above_idle(gf_step s)
{
    const double draw = gf_get(s, F_COMPUTE_DRAW);
    const double idle = gf_get(s, F_COMPUTE_NODE_IDLE_KW) / gf_get(s, F_COMPUTE_NODE_RATED_KW);
    const gf_key key = gf_has(s, K_WORKLOAD_DRAW) ? K_WORKLOAD_DRAW : job_of(s).key;

    if (!gf_exceeds(idle, draw) || !gf_is_stated(s, key))
        return;
    gf_raise(s, R_IMPLAUSIBLE_INPUT, key,
             "A busy node is to draw %s of its rating, but an idle one draws %s, which is used in "
             "its place.",
             gf_format_quantity(s, draw, U_FRACTION), gf_format_quantity(s, idle, U_FRACTION));
    gf_advise(s, "state the draw of a busy node; workload.utilization counts the idle time");
}

void gf_step_node_draw(gf_step s)
{
    const gf_node_parts node = parts_of(s);
    const double draw = gf_get(s, F_COMPUTE_DRAW);
    const double uncapped_w =
        gf_put(s, F_COMPUTE_UNCAPPED_DRAW_W,
               gf_clamp(gf_gpu_draw_w(&node, draw), gf_get(s, F_COMPUTE_GPU_IDLE_W), node.gpu_w),
               "min(max(({compute.draw} × " PARTS_KW " - {compute.busy_host_kw}) × 1000 ÷ "
               "{compute.gpus_per_node}, {compute.gpu_idle_w}), {compute.gpu_power})");
    const double gpu_w =
        gf_put(s, F_COMPUTE_GPU_DRAW_W, gf_min(uncapped_w, gf_get(s, F_COMPUTE_GPU_POWER_W)),
               "min({compute.uncapped_draw_w}, {compute.gpu_power_w})");
    const double capped = draw - (gf_node_draw(&node, uncapped_w) - gf_node_draw(&node, gpu_w));
    const double node_kw =
        gf_put(s, F_COMPUTE_NODE_DRAW_KW,
               gf_clamp(gf_get(s, F_COMPUTE_NODE_RATED_KW) * capped,
                        gf_get(s, F_COMPUTE_NODE_IDLE_KW), gf_get(s, F_COMPUTE_NODE_KW)),
               "min(max({compute.node_rated_kw} × ({compute.draw} - {compute.gpus_per_node} × "
               "({compute.uncapped_draw_w} - {compute.gpu_draw_w}) ÷ 1000 ÷ " PARTS_KW
               "), {compute.node_idle_kw}), {compute.node_kw})");

    gf_put(s, F_COMPUTE_DRAW_KW, gf_get(s, F_COMPUTE_NODES) * node_kw,
           "{compute.nodes} × {compute.node_draw_kw}");
    check_above_idle(s);
}

void gf_step_typical_power(gf_step s)
{
    const double idle_kw = gf_get(s, F_COMPUTE_IDLE_KW);
    const double busy_kw = gf_get(s, F_COMPUTE_DRAW_KW) - idle_kw;

    gf_put(s, F_COMPUTE_MEAN_KW, idle_kw + gf_number(s, K_WORKLOAD_UTILIZATION) * busy_kw,
           "{compute.idle_kw} + {workload.utilization} × ({compute.draw_kw} - {compute.idle_kw})");
}
