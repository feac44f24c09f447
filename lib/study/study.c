/* One view of one site. */
#include "study/study.h"

#include <stdlib.h>
#include <string.h>

#include "core/names.h"
#include "core/text.h"
#include "plan/explain.h"
#include "study/gather.h"
#include "study/selection.h"
#include "study/show_view.h"
#include "study/study_figures.h"

struct gf_study {
    gf_arena arena;
    const gf_view_row *view;
    gf_detail detail;
    bool lists_settings;
    gf_selection wanted;
};

gf_status gf_study_new(const char *view, gf_study **study, gf_errors *errors)
{
    const gf_view_row *row = view ? gf_view_named(view) : NULL;

    *study = row ? calloc(1, sizeof **study) : NULL;
    if (!row) {
        gf_errors_add(errors, GF_ERROR, GF_NOWHERE, NULL, "there is no view '%.60s'",
                      view ? view : "");
        return GF_BAD_INPUT;
    }
    if (!*study)
        return GF_NO_MEMORY;
    (*study)->view = row;
    return GF_OK;
}

void gf_study_free(gf_study *study)
{
    if (study)
        gf_arena_free(&study->arena);
    free(study);
}

void gf_study_for_format(gf_study *study, gf_format format)
{
    if (!study)
        return;
    study->lists_settings = format == GF_FORMAT_XLSX;
    study->detail = format == GF_FORMAT_HTML   ? GF_DETAIL_PAGE
                    : format == GF_FORMAT_TEXT ? GF_DETAIL_BARS
                                               : GF_DETAIL_PLAIN;
}

void gf_study_for_short_text(gf_study *study)
{
    gf_study_for_format(study, GF_FORMAT_TEXT);
    if (study)
        study->detail = GF_DETAIL_SHORT;
}

static gf_status add_selection(gf_study *study, gf_focus focus, const char *name, gf_errors *errors)
{
    return gf_select(&study->wanted, &study->arena, focus, name, errors);
}

/* One that the view's tool makes outside the plan, such as optimize.gap. */
static bool is_own_figure(const gf_study *study, const char *name)
{
    const gf_figure_info *info = gf_study_figure_named(name);

    return info && info->kind != GF_FIGURE_TABLE &&
           gf_starts_with(name, gf_words_of("%s.", study->view->name).text);
}

static gf_status select_figure(gf_study *study, gf_focus focus, const char *name, gf_errors *errors)
{
    gf_figure figure = F_NONE;
    int group = GF_SITE;

    if (study && name && is_own_figure(study, name)) {
        if (focus == GF_FOCUS_FIGURES)
            return add_selection(study, focus, name, errors);
        gf_errors_add(errors, GF_ERROR, GF_NOWHERE, name,
                      "this comes from a search, so it has no formula; gpufarm-figures(7) gives "
                      "its method");
        return GF_BAD_INPUT;
    }
    if (!study || !name || gf_figure_find(NULL, name, GF_NOWHERE, &figure, &group, errors))
        return GF_BAD_INPUT;
    return add_selection(study, focus, name, errors);
}

gf_status gf_study_get(gf_study *study, const char *figure, gf_errors *errors)
{
    return select_figure(study, GF_FOCUS_FIGURES, figure, errors);
}

gf_status gf_study_explain(gf_study *study, const char *figure, gf_errors *errors)
{
    return select_figure(study, GF_FOCUS_EXPLANATIONS, figure, errors);
}

static bool ends_in_part(const char *name, const char *part)
{
    const char *dot = strrchr(name, '.');

    return strcmp(name, part) == 0 || (dot && strcmp(dot + 1, part) == 0);
}

/* "monthly" is the view's own table of that name if it has one, and else the plan's last. */
static const char *table_meant(const gf_view_row *view, const char *name)
{
    gf_view_walk walk = {.at = {view}};
    const char *meant = NULL;

    for (const gf_view_row *row = gf_view_step(&walk); row; row = gf_view_step(&walk))
        if (row->kind == GF_VIEW_TABLE && ends_in_part(row->name, name))
            return row->name;
    for (gf_figure figure = 1; figure < GF_FIGURE_COUNT; figure++) {
        const gf_figure_info *info = gf_figure_about(figure);

        if (info->kind == GF_FIGURE_TABLE && ends_in_part(info->name, name))
            meant = info->name;
    }
    return meant;
}

/* The plan has dozens of tables, so only the view's own are named. */
static void refuse_table(const gf_view_row *view, const char *name, gf_errors *errors)
{
    gf_view_walk walk = {.at = {view}};
    gf_text own = {0};

    for (const gf_view_row *row = gf_view_step(&walk); row; row = gf_view_step(&walk))
        if (row->kind == GF_VIEW_TABLE)
            gf_text_add_item(&own, ", ", row->name);
    gf_errors_add(errors, GF_ERROR, GF_NOWHERE, NULL,
                  "there is no table '%.60s'%s%s; gpufarm-figures(7) lists them all", name,
                  own.length ? "; this report has " : "", gf_text_get(&own));
    gf_text_free(&own);
}

gf_status gf_study_table(gf_study *study, const char *table, gf_errors *errors)
{
    if (!study || !table)
        return GF_BAD_INPUT;
    const char *meant = table_meant(study->view, table);
    if (!meant)
        refuse_table(study->view, table, errors);
    return meant ? add_selection(study, GF_FOCUS_TABLE, meant, errors) : GF_BAD_INPUT;
}

static bool add_explanation(const gf_plan *plan, gf_figure figure, int group, gf_result *result)
{
    gf_explanation *all =
        gf_arena_grow(&result->arena, result->explanations, result->explanation_count, sizeof *all);

    if (!all || !gf_explain(plan, figure, group, &result->arena, &all[result->explanation_count]))
        return false;
    result->explanations = all;
    result->explanation_count++;
    return true;
}

static void refuse_absent(gf_plan *plan, gf_figure figure, const char *name, gf_errors *errors)
{
    const gf_slot *slot = NULL;
    const bool groups_differ = plan->group_count > 1 && !gf_starts_with(name, "groups.") &&
                               gf_plan_figure(plan, figure, 0, &slot, errors) == GF_OK;
    const gf_key needs = gf_step_about(plan->order.step_of[figure])->needs;
    const gf_words remedy =
        groups_differ     ? gf_words_of("; its groups differ, so ask for groups.NAME.%s", name)
        : needs != K_NONE ? gf_words_of("; it belongs to `%s`", gf_key_name(needs))
                          : gf_words_of("%s", "");

    gf_errors_add(errors, GF_ERROR, (gf_place){plan->site->file, 0, 0}, name,
                  "this site does not have it%s", remedy.text);
}

static gf_status answer_from(const gf_result *own, const char *name, gf_result *result,
                             gf_errors *errors)
{
    const gf_result_figure *figure = own ? gf_result_find(own, name) : NULL;
    const gf_table *table = own ? gf_result_find_table(own, name) : NULL;

    if (figure)
        gf_result_add_figure(result, *figure);
    else if (table)
        gf_result_add_table(result, table);
    else
        gf_errors_add(errors, GF_ERROR, (gf_place){result->file, 0, 0}, name,
                      "this site does not have it");
    return figure || table ? GF_OK : GF_ABSENT;
}

static void take_all(const gf_result *own, gf_result *result)
{
    for (size_t i = 0; i < own->figure_count; i++)
        gf_result_add_figure(result, own->figures[i]);
    for (size_t i = 0; i < own->table_count; i++)
        gf_result_add_table(result, own->tables[i]);
}

static gf_status answer(gf_plan *plan, gf_focus focus, const char *name, gf_result *result,
                        gf_errors *errors)
{
    gf_figure figure = gf_figure_named(name);
    const gf_slot *slot = NULL;
    int group = GF_SITE;

    if (focus != GF_FOCUS_TABLE &&
        gf_figure_find(plan->site, name, (gf_place){plan->site->file, 0, 0}, &figure, &group,
                       errors))
        return GF_BAD_INPUT;
    const gf_status status = gf_plan_figure(plan, figure, group, &slot, errors);
    if (status == GF_ABSENT)
        refuse_absent(plan, figure, name, errors);
    if (status != GF_OK)
        return status;
    if (focus == GF_FOCUS_TABLE)
        gf_result_add_table(result, slot->data);
    else
        gf_gather_figure(plan, figure, group, slot, result);
    return focus != GF_FOCUS_EXPLANATIONS || add_explanation(plan, figure, group, result)
               ? GF_OK
               : GF_NO_MEMORY;
}

gf_status gf_study_run_plan(const gf_study *study, gf_plan *plan, const gf_result *own,
                            gf_result **result, gf_errors *errors)
{
    const gf_selection *wanted = &study->wanted;
    gf_result *made = gf_gather_new(plan->site);
    gf_status status = GF_OK;

    if (!made)
        return gf_gather_finish(NULL, GF_NO_MEMORY, result);
    if (own && wanted->focus == GF_FOCUS_ALL)
        take_all(own, made);
    if (wanted->focus == GF_FOCUS_ALL)
        status = gf_show_view(plan, study->view, study->detail, made, errors);
    for (size_t i = 0; status == GF_OK && i < wanted->count; i++)
        status = gf_study_figure_named(wanted->names[i])
                     ? answer_from(own, wanted->names[i], made, errors)
                     : answer(plan, wanted->focus, wanted->names[i], made, errors);
    if (status == GF_OK && study->detail == GF_DETAIL_PAGE)
        gf_gather_inputs(plan->site, made);
    if (status == GF_OK && study->lists_settings)
        gf_gather_settings(plan, made);
    made->focus = wanted->focus;
    return gf_gather_finish(made, status, result);
}

gf_status gf_study_run_on_plan(const gf_study *study, gf_plan *plan, gf_result **result,
                               gf_errors *errors)
{
    *result = NULL;
    return study && plan ? gf_study_run_plan(study, plan, NULL, result, errors) : GF_BAD_INPUT;
}

gf_status gf_study_run(const gf_study *study, const gf_site *site, gf_result **result,
                       gf_errors *errors)
{
    gf_plan *plan = NULL;
    gf_status status = study ? gf_plan_new(site, &plan) : GF_BAD_INPUT;

    *result = NULL;
    if (status == GF_OK)
        status = gf_study_run_plan(study, plan, NULL, result, errors);
    gf_plan_free(plan);
    return status;
}
