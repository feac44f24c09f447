#include "study/show_view.h"

#include "plan/explain.h"
#include "study/gather.h"
#include "study/remedy_prices.h"
#include "study/run_for_findings.h"

/* Works out a figure or table that a row of the view names, and keeps the table. */
static gf_status evaluate_figure(gf_plan *plan, const gf_view_row *row, gf_result *result,
                                 gf_errors *errors)
{
    const gf_figure figure = row->name ? gf_figure_named(row->name) : F_NONE;
    const bool is_table = row->kind == GF_VIEW_TABLE || row->kind == GF_VIEW_CHART;
    const gf_slot *slot = NULL;

    if (figure == F_NONE || row->kind == GF_VIEW_USE)
        return GF_OK;
    const gf_status status = gf_plan_figure(plan, figure, GF_SITE, &slot, errors);
    if (status == GF_ABSENT && row->kind == GF_VIEW_NEEDS) {
        gf_errors_add(errors, GF_ERROR, (gf_place){plan->site->file, 0, 0}, NULL, "%s", row->text);
        return GF_ABSENT;
    }
    if (status == GF_OK && is_table && !gf_result_find_table(result, row->name))
        gf_result_add_table(result, slot->data);
    return status == GF_ABSENT ? GF_OK : status;
}

/* It takes other plans, and runs only when asked for. */
static bool is_slow(const gf_plan *plan, const gf_view_row *row)
{
    const gf_figure figure = row->name ? gf_figure_named(row->name) : F_NONE;
    const gf_step_info *step = figure == F_NONE ? NULL : gf_step_about(plan->order.step_of[figure]);

    return step && step->is_study && step->on_demand;
}

/* Short text works out the rest of what it leaves out, since that may raise findings. */
static gf_status evaluate_rows(gf_plan *plan, gf_view_walk walk, bool is_short, gf_result *result,
                               gf_errors *errors)
{
    gf_status status = GF_OK;
    bool omitted = false;

    for (const gf_view_row *row = gf_view_step(&walk); row && !status; row = gf_view_step(&walk)) {
        if (row->kind == GF_VIEW_SECTION)
            omitted = is_short && gf_view_short_omits(walk);
        if (!omitted || !is_slow(plan, row))
            status = evaluate_figure(plan, row, result, errors);
    }
    return status;
}

static gf_status judge(gf_plan *plan, const gf_view_row *view, bool every_figure, bool is_short,
                       gf_result *result, gf_errors *errors)
{
    const gf_view_walk plain = {.at = {view}};
    gf_status status = evaluate_rows(plan, plain, is_short, result, errors);

    for (gf_step_id step = 1; status == GF_OK && step < GF_STEP_COUNT; step++)
        if (gf_step_about(step)->screens)
            status = gf_plan_run_step(plan, step, errors);
    if (status == GF_OK)
        status = every_figure ? gf_plan_run_stages(plan, view->text, errors)
                              : gf_run_for_findings(plan, errors);
    /* What was spared may be all that reads a key. */
    if (status == GF_OK && is_short && !view->text && gf_has_unread_key(plan))
        status = evaluate_rows(plan, plain, false, result, errors);
    if (status != GF_OK)
        return status;
    if (view->text)
        gf_gather_findings(plan, result);
    else
        gf_gather_all_findings(plan, result);
    gf_gather_assumptions(plan, result);
    result->judged = true;
    result->scope = view->label;
    return gf_price_remedies(plan->site, result);
}

static const gf_explanation *explained(const gf_plan *plan, gf_figure figure, int group,
                                       gf_result *result)
{
    gf_explanation *explanation = gf_arena_alloc(&result->arena, 1, sizeof *explanation);

    if (explanation && gf_explain_briefly(plan, figure, group, &result->arena, explanation))
        return explanation;
    result->arena.failed = true;
    return NULL;
}

static void explain_section(const gf_plan *plan, const gf_section *section, gf_result *result)
{
    for (size_t i = 0; i < section->line_count; i++) {
        gf_figure figure = F_NONE;
        int group = GF_SITE;

        if (gf_figure_find(plan->site, section->lines[i].figure, GF_NOWHERE, &figure, &group,
                           NULL) == GF_OK)
            section->lines[i].explanation = explained(plan, figure, group, result);
    }
    for (size_t i = 0; i < section->chart_count; i++) {
        const gf_figure table = gf_figure_named(section->charts[i].table->name);

        if (table != F_NONE)
            section->charts[i].explanation = explained(plan, table, GF_SITE, result);
    }
}

gf_status gf_show_view(gf_plan *plan, const gf_view_row *view, gf_detail detail, gf_result *result,
                       gf_errors *errors)
{
    const bool is_short = detail == GF_DETAIL_SHORT;
    gf_status status = judge(plan, view, true, is_short, result, errors);
    const size_t plain_tables = result->table_count;

    if (status == GF_OK && detail > GF_DETAIL_PLAIN)
        status = evaluate_rows(plan, (gf_view_walk){{view}, detail}, is_short, result, errors);
    if (status == GF_OK)
        status = gf_gather_figures(plan, result, errors);
    if (status != GF_OK)
        return status;
    gf_view_lay_out(view, detail, result);
    result->table_count = plain_tables;
    for (size_t i = 0; detail == GF_DETAIL_PAGE && i < result->section_count; i++)
        explain_section(plan, &result->sections[i], result);
    return GF_OK;
}

gf_status gf_judge_view(gf_plan *plan, const gf_view_row *view, gf_result *result,
                        gf_errors *errors)
{
    const gf_status status = judge(plan, view, false, false, result, errors);

    return status == GF_OK ? gf_gather_figures(plan, result, errors) : status;
}
