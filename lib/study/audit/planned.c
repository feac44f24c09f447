/* What the plan says of the group that is audited. */
#include <gpufarm/calc.h>

#include "plan/plan.h"
#include "study/audit/audit.h"

typedef struct figure_reader {
    gf_plan *plan;
    int group;
    gf_errors *errors;
    gf_status status;
} figure_reader;

static const gf_slot *read_slot(figure_reader *a, gf_figure figure)
{
    const bool per_group = gf_step_about(a->plan->order.step_of[figure])->per_group;
    const gf_slot *slot = NULL;

    if (a->status != GF_OK)
        return NULL;
    const gf_status status =
        gf_plan_figure(a->plan, figure, per_group ? a->group : GF_SITE, &slot, a->errors);
    a->status = status == GF_ABSENT ? GF_OK : status;
    return status == GF_OK ? slot : NULL;
}

static double number_or(figure_reader *a, gf_figure figure, double otherwise)
{
    const gf_slot *slot = read_slot(a, figure);

    return slot ? slot->number : otherwise;
}

static void read_figures(figure_reader *a, gf_planned *planned)
{
    const struct {
        gf_figure figure;
        double *number;
    } rows[] = {
        {F_COMPUTE_GPU_POWER_W, &planned->gpu.limit_w},
        {F_COMPUTE_GPU_IDLE_W, &planned->gpu.idle_w},
        {F_COMPUTE_MIN_CAP_W, &planned->lowest_cap_w},
        {F_COMPUTE_GPUS, &planned->gpus},
        {F_COMPUTE_HOST_KW, &planned->node.host_kw},
        {F_COMPUTE_BUSY_HOST_KW, &planned->node.busy_host_kw},
        {F_COMPUTE_DRAW, &planned->draw},
        {F_COMPUTE_GPU_DRAW_W, &planned->gpu_draw_w},
        {F_COMPUTE_UNCAPPED_DRAW_W, &planned->uncapped_draw_w},
        {F_COMPUTE_NODE_RATED_KW, &planned->node_rated_kw},
        {F_COMPUTE_NODE_DRAW_KW, &planned->node_draw_kw},
        {F_COMPUTE_NODE_IDLE_KW, &planned->node_idle_kw},
        {F_COOLING_INLET_C, &planned->inlet_c},
        {F_THERMAL_RESISTANCE_K_PER_W, &planned->resistance_k_per_w},
        {F_THERMAL_DEVICE_LIMIT_C, &planned->gpu.limit_c},
        {F_THERMAL_JUNCTION_C, &planned->junction_c},
        {F_THERMAL_THROTTLE_LOSS_GPUS, &planned->lost_gpus},
        {F_COOLING_PUE, &planned->pue},
        {F_COST_MARGINAL_PER_KWH, &planned->energy_price},
        {F_CLOUD_ON_DEMAND_PRICE, &planned->cloud_price},
    };

    for (size_t i = 0; i < GF_COUNT(rows); i++)
        *rows[i].number = number_or(a, rows[i].figure, NAN);
    planned->altitude_k = number_or(a, F_THERMAL_ALTITUDE_K, 0);
    const gf_slot *curve = read_slot(a, F_THROTTLE_CURVE);
    if (curve)
        planned->gpu.curve = *(const gf_throttle_curve *)curve->data;
}

gf_status gf_planned_read(const gf_site *site, size_t group, gf_planned *planned, gf_errors *errors)
{
    figure_reader a = {.group = (int)group, .errors = errors};

    a.status = gf_plan_new(site, &a.plan);
    if (a.status == GF_OK)
        read_figures(&a, planned);
    gf_plan_free(a.plan);
    if (a.status != GF_OK)
        return a.status;
    const gf_value *model = gf_site_value(site, K_COMPUTE_GPU, group);
    planned->model = model && gf_catalog_find("gpu", model->text) ? model->text : NULL;
    planned->gpu.rated_w = gf_site_value(site, K_COMPUTE_GPU_POWER, group)->number;
    planned->node.gpu_w = planned->gpu.rated_w;
    planned->node.gpus = gf_site_value(site, K_COMPUTE_GPUS_PER_NODE, group)->number;
    planned->utilization = gf_site_value(site, K_WORKLOAD_UTILIZATION, group)->number;
    return GF_OK;
}

double gf_planned_mean_w(const gf_planned *planned)
{
    return planned->gpu.idle_w + planned->utilization * (planned->gpu_draw_w - planned->gpu.idle_w);
}

double gf_planned_junction_c(const gf_planned *planned, double power_w)
{
    return gf_junction_c(planned->inlet_c + planned->altitude_k, power_w,
                         planned->resistance_k_per_w);
}
