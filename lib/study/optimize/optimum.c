#include "study/optimize/optimum.h"

#include <math.h>
#include <stdlib.h>

#include "core/show.h"
#include "study/document.h"
#include "study/gather.h"
#include "study/overlay.h"
#include "study/study.h"

const char *gf_search_format_quantity(gf_search *s, double value, gf_unit unit)
{
    return gf_arena_copy(&s->arena,
                         gf_show(value, unit, gf_site_currency(s->site), GF_REPORT_DIGITS).text);
}

bool gf_is_at(const gf_search *s, int size, const gf_mix *end)
{
    const double value = s->best.mix.of[size];

    return value >= end->of[size] * (1 - 2e-3) && value <= end->of[size] * (1 + 2e-3);
}

static gf_status status_of(const gf_optimum *optimum)
{
    return optimum->search.arena.failed || optimum->own->arena.failed ? GF_NO_MEMORY
                                                                      : optimum->search.status;
}

static bool names_a_source(const gf_site *site)
{
    return gf_site_has(site, K_SOLAR) || gf_site_has(site, K_WIND) ||
           gf_site_has(site, K_BATTERY) || gf_site_has(site, K_GENERATOR) ||
           site->items[K_CONTRACTS].count > 0;
}

static void search(gf_search *s, bool holds_score)
{
    const double *site_kw = gf_search_data(s, F_SITE_HOURS);

    if (!site_kw)
        return;
    s->peak_kw = gf_max(gf_hours_max(site_kw), gf_search_number(s, F_POWER_SITE_PEAK_KW));
    s->peak_kw = gf_max(s->peak_kw, 1e-3);
    gf_read_conditions(s);
    for (size_t i = 0; i < s->condition_count && !holds_score; i++)
        if (gf_limits_score(&s->conditions[i]))
            s->conditions[i].bound = 0;
    gf_open_sizes(s);
    if (s->status == GF_OK)
        gf_search_supply(s);
}

/* NAN if the score has no limit, or nothing is found without it. */
static double least_cost_without_score(const gf_search *held)
{
    bool is_limited = false;

    for (size_t i = 0; i < held->condition_count; i++)
        is_limited |= gf_limits_score(&held->conditions[i]);
    gf_optimum *other = is_limited ? calloc(1, sizeof *other) : NULL;
    if (!other)
        return NAN;
    gf_search *s = &other->search;
    s->site = held->site;
    s->status = gf_plan_new(s->site, &s->plan);
    search(s, false);
    const double cost =
        s->status == GF_OK && !s->arena.failed && s->best.breach == 0 ? s->best.cost : NAN;
    gf_optimum_free(other);
    return cost;
}

gf_status gf_optimum_find(const gf_site *site, gf_optimum **optimum, gf_errors *errors)
{
    *optimum = NULL;
    if (!site)
        return GF_BAD_INPUT;
    if (!names_a_source(site)) {
        gf_errors_add(
            errors, GF_ERROR, (gf_place){site->file, 0, 0}, NULL,
            "the site names no source to size; add those that it may have, as `solar: "
            "{}`, `wind: {}`, `battery: {}`, `generator: {role: prime}` or grid.contracts");
        return GF_BAD_INPUT;
    }
    gf_optimum *made = calloc(1, sizeof *made);
    if (!made)
        return GF_NO_MEMORY;
    gf_search *s = &made->search;
    s->site = site;
    s->errors = errors;
    made->own = gf_gather_new(site);
    s->status = made->own ? gf_plan_new(site, &s->plan) : GF_NO_MEMORY;
    search(s, true);
    if (s->status == GF_OK && !gf_accept_best(s) && s->status == GF_OK)
        s->status = GF_ABSENT;
    if (s->status == GF_OK) {
        s->without_score = least_cost_without_score(s);
        gf_summarise(s, made->own);
    }
    const gf_status status = made->own ? status_of(made) : GF_NO_MEMORY;
    if (status == GF_OK)
        *optimum = made;
    else
        gf_optimum_free(made);
    return status;
}

void gf_optimum_free(gf_optimum *optimum)
{
    if (!optimum)
        return;
    gf_plan_free(optimum->search.plan);
    gf_site_free(optimum->search.tried_site);
    gf_arena_free(&optimum->search.tried_arena);
    gf_arena_free(&optimum->search.arena);
    gf_result_free(optimum->own);
    free(optimum);
}

gf_status gf_optimum_add_frontier(gf_optimum *optimum, gf_errors *errors)
{
    if (!optimum)
        return GF_BAD_INPUT;
    optimum->search.errors = errors;
    if (!gf_result_find_table(optimum->own, "optimize.frontier"))
        gf_trace_frontier(&optimum->search, optimum->own);
    return status_of(optimum);
}

gf_status gf_optimum_run(gf_optimum *optimum, const gf_study *study, gf_result **result,
                         gf_errors *errors)
{
    *result = NULL;
    if (!optimum || !study)
        return GF_BAD_INPUT;
    if (status_of(optimum) != GF_OK)
        return status_of(optimum);
    const gf_status status =
        gf_study_run_plan(study, optimum->search.plan, optimum->own, result, errors);
    if (status == GF_OK && (*result)->focus == GF_FOCUS_ALL)
        gf_chart_frontier(*result);
    return status;
}

gf_status gf_optimum_overlay(const gf_optimum *optimum, const char *path, gf_document **document,
                             gf_errors *errors)
{
    gf_text text = {0};

    *document = NULL;
    if (!optimum)
        return GF_BAD_INPUT;
    const gf_search *s = &optimum->search;
    const gf_words comment = gf_words_of(
        "The least-cost supply, from gpufarm-optimize: %s a year.",
        gf_show(s->best.cost, U_MONEY, gf_site_currency(s->site), GF_REPORT_DIGITS).text);
    const gf_status status =
        status_of(optimum) != GF_OK
            ? status_of(optimum)
            : gf_overlay_write(s->tried_site, path, comment.text, &text, errors);

    if (status == GF_OK)
        return gf_document_from(&text, document);
    gf_text_free(&text);
    return status;
}
