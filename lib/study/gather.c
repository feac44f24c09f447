#include "study/gather.h"

gf_result *gf_gather_new(const gf_site *site)
{
    gf_result *result = gf_result_new(gf_site_name(site), site->file, gf_site_currency(site));

    if (result)
        result->catalog_version = gf_catalog_version();
    return result;
}

gf_status gf_gather_finish(gf_result *made, gf_status status, gf_result **result)
{
    if (status == GF_OK && (!made || made->arena.failed))
        status = GF_NO_MEMORY;
    if (status != GF_OK)
        gf_result_free(made);
    *result = status == GF_OK ? made : NULL;
    return status;
}

void gf_gather_figure(const gf_plan *plan, gf_figure figure, int group, const gf_slot *slot,
                      gf_result *result)
{
    const gf_figure_info *info = gf_figure_about(figure);

    gf_result_add_figure(
        result,
        (gf_result_figure){
            .name = gf_figure_path(plan->site, figure, group, &result->arena),
            .group = group == GF_SITE ? NULL : gf_site_group_name(plan->site, (size_t)group),
            .label = info->label,
            .unit = info->unit,
            .number = slot->number,
            .word = slot->word,
        });
}

static gf_status gather_scope(gf_plan *plan, int group, const bool ran[GF_STEP_COUNT],
                              gf_result *result, gf_errors *errors)
{
    for (gf_figure figure = 1; figure < GF_FIGURE_COUNT; figure++) {
        const gf_step_id step = plan->order.step_of[figure];
        const gf_figure_kind kind = gf_figure_about(figure)->kind;
        const gf_slot *slot = NULL;

        if ((kind != GF_FIGURE_NUMBER && kind != GF_FIGURE_WORD) || !ran[step] ||
            (group != GF_SITE && !gf_step_about(step)->per_group))
            continue;
        const gf_status status = gf_plan_figure(plan, figure, group, &slot, errors);
        if (status == GF_OK)
            gf_gather_figure(plan, figure, group, slot, result);
        else if (status != GF_ABSENT)
            return status;
    }
    return GF_OK;
}

gf_status gf_gather_figures(gf_plan *plan, gf_result *result, gf_errors *errors)
{
    bool ran[GF_STEP_COUNT] = {false}; /* for any group */

    for (gf_run_walk walk = {.plan = plan}; gf_next_run(&walk);)
        ran[walk.step] = true;
    gf_status status = gather_scope(plan, GF_SITE, ran, result, errors);

    for (int group = 0; status == GF_OK && group < plan->group_count; group++)
        if (*gf_site_group_name(plan->site, (size_t)group))
            status = gather_scope(plan, group, ran, result, errors);
    return status;
}
