#include "study/diff/diff.h"

#include <gpufarm/study.h>
#include <stdlib.h>
#include <string.h>

#include "study/gather.h"
#include "study/selection.h"
#include "study/study_figures.h"

struct gf_diff {
    gf_arena arena;
    gf_side *sides;
    size_t side_count;
    gf_diff_limit_row *limits;
    size_t limit_count;
    bool for_page, for_review;
    gf_selection wanted;
};

gf_diff *gf_diff_new(void)
{
    return calloc(1, sizeof(gf_diff));
}

void gf_diff_free(gf_diff *diff)
{
    if (!diff)
        return;
    for (size_t i = 0; i < diff->side_count; i++) {
        gf_result_free(diff->sides[i].result);
        gf_plan_free(diff->sides[i].plan);
    }
    gf_arena_free(&diff->arena);
    free(diff);
}

void gf_diff_for_format(gf_diff *diff, gf_format format)
{
    if (!diff)
        return;
    diff->for_page = format == GF_FORMAT_HTML;
    diff->for_review = format == GF_FORMAT_MARKDOWN;
}

static const void *object_of(const gf_side *side, gf_figure figure, gf_status *status)
{
    const gf_slot *slot = NULL;
    const gf_status got = gf_plan_figure(side->plan, figure, GF_SITE, &slot, NULL);

    if (got != GF_OK && got != GF_ABSENT)
        *status = got;
    return got == GF_OK ? slot->data : NULL;
}

static gf_status plan_side(gf_side *side, gf_errors *errors)
{
    gf_study *study = NULL;
    gf_status status = gf_study_new("size", &study, errors);

    if (status == GF_OK)
        status = gf_plan_new(side->site, &side->plan);
    if (status == GF_OK) {
        side->plan->without_ranges = true;
        status = gf_study_run_on_plan(study, side->plan, &side->result, errors);
    }
    gf_study_free(study);
    if (status != GF_OK)
        return status;
    side->accounts = object_of(side, F_ACCOUNTS, &status);
    side->timeline = object_of(side, F_TIMELINE, &status);
    side->markets = object_of(side, F_MARKETS, &status);
    return status;
}

gf_status gf_diff_add(gf_diff *diff, const char *label, const gf_site *site, gf_errors *errors)
{
    gf_side *all =
        diff ? gf_arena_grow(&diff->arena, diff->sides, diff->side_count, sizeof *all) : NULL;

    if (!all)
        return GF_NO_MEMORY;
    diff->sides = all;
    gf_side side = {gf_arena_copy(&diff->arena, label ? label : gf_site_name(site)), site};
    if (!site)
        side.result = gf_result_new("", "", "");
    const gf_status status = site ? plan_side(&side, errors) : side.result ? GF_OK : GF_NO_MEMORY;
    if (status == GF_OK) {
        all[diff->side_count++] = side;
    } else {
        gf_result_free(side.result);
        gf_plan_free(side.plan);
    }
    return status;
}

gf_status gf_diff_limit(gf_diff *diff, const char *figure, gf_direction direction,
                        const char *change, gf_errors *errors)
{
    if (!diff || !figure || !change)
        return diff ? GF_BAD_INPUT : GF_NO_MEMORY;
    gf_diff_limit_row limit = {gf_arena_copy(&diff->arena, figure), direction};
    const gf_status status = gf_read_limit(change, &limit, errors);
    if (status != GF_OK)
        return status;
    gf_diff_limit_row *all =
        gf_arena_grow(&diff->arena, diff->limits, diff->limit_count, sizeof *all);
    if (!all)
        return GF_NO_MEMORY;
    all[diff->limit_count++] = limit;
    diff->limits = all;
    return GF_OK;
}

gf_status gf_diff_get(gf_diff *diff, const char *figure, gf_errors *errors)
{
    if (!diff || !figure)
        return diff ? GF_BAD_INPUT : GF_NO_MEMORY;
    return gf_select(&diff->wanted, &diff->arena, GF_FOCUS_FIGURES, figure, errors);
}

gf_status gf_diff_table(gf_diff *diff, const char *table, gf_errors *errors)
{
    if (!diff || !table)
        return diff ? GF_BAD_INPUT : GF_NO_MEMORY;
    return gf_select_table(&diff->wanted, &diff->arena, "diff", table, errors);
}

/* The last site that exists; NULL, after saying why, if the sides cannot be compared. */
static const gf_side *latest_side(const gf_diff *diff, gf_errors *errors)
{
    const gf_side *latest = NULL;

    for (size_t i = 0; i < diff->side_count; i++) {
        const gf_side *side = &diff->sides[i];

        if (side->site && latest && strcmp(side->result->currency, latest->result->currency) != 0) {
            gf_errors_add(errors, GF_ERROR, (gf_place){side->result->file, 0, 0},
                          gf_key_name(K_FINANCE_CURRENCY),
                          "this site is in %s and the one before it in %s; give them one currency",
                          side->result->currency, latest->result->currency);
            return NULL;
        }
        latest = side->site ? side : latest;
    }
    if (latest && diff->side_count > 1)
        return latest;
    gf_errors_add(errors, GF_ERROR, GF_NOWHERE, NULL,
                  "there is nothing to compare; name two sites, of which one may be empty");
    return NULL;
}

static const char *title_of(gf_diff *diff, const gf_side *latest)
{
    const gf_side *before = &diff->sides[0];
    const gf_side *after = &diff->sides[1];

    if (diff->side_count > 2)
        return gf_arena_format(&diff->arena, "%zu options compared", diff->side_count);
    if (!gf_both_exist(before, after))
        return gf_arena_format(&diff->arena, "%s: %s", after->site ? "Added" : "Deleted",
                               latest->site->top.stated[K_NAME] ? latest->result->name
                                                                : latest->label);
    if (strcmp(before->result->name, after->result->name) == 0)
        return gf_arena_format(&diff->arena, "Changes to %s", after->result->name);
    return gf_arena_format(&diff->arena, "%s → %s", before->label, after->label);
}

static void add_notes(const gf_comparison *c)
{
    gf_diff_note_work(c);
    gf_diff_note_device(c);
    for (const gf_side *side = c->sides + 1; side < c->sides + c->count; side++) {
        gf_diff_note_costs(c, side);
        gf_diff_note_equipment(c, side);
        gf_diff_note_owned(c, side);
        if (c->count > 2)
            gf_diff_note_payback(c, side);
    }
    gf_diff_note_unpriced(c);
}

static gf_status compare(const gf_diff *diff, const gf_comparison *c, bool *within_limits)
{
    gf_status status = GF_OK;

    gf_section_start(c->result, "Summary");
    if (c->count == 2)
        gf_diff_summary(c);
    gf_diff_options(c);
    add_notes(c);
    if (diff->for_page)
        gf_diff_charts(c);
    for (size_t i = 0; diff->for_page && i < c->count; i++)
        if (c->sides[i].site)
            gf_gather_inputs(c->sides[i].site, c->result);
    if (c->count == 2)
        gf_diff_payback(c);
    if (diff->wanted.focus != GF_FOCUS_FIGURES)
        status = gf_diff_ranges(c);
    for (size_t i = 0; status == GF_OK && i < diff->limit_count; i++)
        status = gf_check_limit(c, &diff->limits[i], within_limits);
    gf_diff_findings(c);
    gf_diff_inputs(c, diff->for_review);
    if (c->count == 2)
        gf_diff_figures(c);
    if (c->count == 2 && c->result->section_count == 1)
        gf_diff_remark(c, "No input has changed, and no figure has moved.");
    if (c->notes)
        gf_result_add_table(c->result, c->notes);
    return status;
}

gf_status gf_diff_run(gf_diff *diff, gf_result **result, bool *within_limits, gf_errors *errors)
{
    static const gf_column note_columns[] = {{"site", "Site", .is_text = true},
                                             {"topic", "Topic", .is_text = true},
                                             {"note", "Note", .is_text = true}};
    const gf_side *latest = diff ? latest_side(diff, errors) : NULL;

    *result = NULL;
    *within_limits = true;
    if (!latest)
        return diff ? GF_BAD_INPUT : GF_NO_MEMORY;
    gf_result *made =
        gf_result_new(title_of(diff, latest), latest->result->file, latest->result->currency);
    if (!made)
        return GF_NO_MEMORY;
    made->catalog_version = gf_catalog_version();
    made->lists_remarks = true;
    made->full_adds = "the figures that moved most";
    const gf_comparison c = {
        diff->sides, diff->side_count, made, errors,
        gf_study_table_new(made, "diff.notes", note_columns, GF_COUNT(note_columns))};
    gf_status status = compare(diff, &c, within_limits);
    if (made->arena.failed || diff->arena.failed)
        status = GF_NO_MEMORY;
    if (status == GF_OK)
        status = gf_keep_selection(&diff->wanted, made, "comparison", errors);
    return gf_gather_finish(made, status, result);
}
