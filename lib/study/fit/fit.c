#include "study/fit/fit.h"

#include <stdlib.h>
#include <string.h>

#include "core/names.h"
#include "study/gather.h"
#include "study/obstacles.h"
#include "study/study.h"
#include "study/study_figures.h"

enum {
    MOST_OBSTACLES_SHOWN = 5
};

void gf_fit_free(gf_fit *fit)
{
    if (!fit)
        return;
    gf_trial_end(&fit->trial, NULL);
    gf_arena_free(&fit->counts.arena);
    gf_result_free(fit->own);
    free(fit);
}

const char *gf_fit_key(const gf_fit *fit, gf_key key)
{
    const gf_site *site = fit->counts.site;

    return gf_site_key_path(site, site->items[K_COMPUTE].records[fit->group], key,
                            &fit->own->arena);
}

const char *gf_obstacle_name(const gf_fit *fit, gf_obstacle obstacle)
{
    return obstacle < GF_RULE_COUNT ? gf_rule_about((gf_rule)obstacle)->id
                                    : fit->counts.limits[gf_limit_of_obstacle(obstacle)].name;
}

static const char *rule_of(gf_obstacle obstacle)
{
    return gf_rule_about(obstacle < GF_RULE_COUNT ? (gf_rule)obstacle : R_REQUIREMENT)->id;
}

/* After a fault, the trial's errors go to `errors`. */
static gf_status status_of(gf_fit *fit, gf_errors *errors)
{
    const gf_counts *counts = &fit->counts;

    if (counts->status == GF_INTERNAL)
        gf_errors_move(errors, fit->trial.errors);
    return fit->own->arena.failed ? GF_NO_MEMORY : counts->status;
}

static gf_status refuse(const gf_site *site, gf_key key, const char *why, gf_errors *errors)
{
    gf_errors_add(errors, GF_ERROR, gf_site_place(site, &site->top, key), NULL, "%s", why);
    return GF_BAD_INPUT;
}

static bool has_size(const gf_site *site, size_t group)
{
    static const gf_key sizes[] = {K_COMPUTE_NODES, K_COMPUTE_GPUS, K_TRAINING_DEADLINE,
                                   K_SERVING_RATE};

    for (size_t i = 0; i < GF_COUNT(sizes); i++)
        if (gf_site_value(site, sizes[i], group))
            return true;
    return false;
}

static gf_status choose_group(gf_fit *fit, const char *name, gf_errors *errors)
{
    const gf_site *site = fit->counts.site;
    const size_t count = gf_site_group_count(site);
    const char *names = "";
    size_t matches = 0;

    for (size_t i = 0; i < count; i++) {
        const char *own = gf_site_group_name(site, i);

        if (name ? strcmp(name, own) == 0 : count == 1 || !has_size(site, i)) {
            fit->group = i;
            matches++;
        }
        if (i < MOST_OBSTACLES_SHOWN)
            names = gf_list_add(&fit->own->arena, names, ", ", own);
    }
    if (matches == 1)
        return GF_OK;
    const char *cause = name ? gf_arena_format(&fit->own->arena, "there is no group '%.60s'", name)
                             : "the site has several groups";
    return refuse(site, K_COMPUTE,
                  gf_arena_format(&fit->own->arena, "%s; %s%s", cause,
                                  *names ? "give --group the one that is to grow, such as "
                                         : "its one group has no name, so leave --group out",
                                  names),
                  errors);
}

static gf_status prepare(gf_fit *fit, const char *group, gf_errors *errors)
{
    const gf_site *site = fit->counts.site;
    gf_counts *counts = &fit->counts;

    if (!site->top.stated[K_COMPUTE])
        return refuse(site, K_IT, "there are no nodes to fit; state `compute` with a system",
                      errors);
    if (site->top.stated[K_IT_POWER] || site->top.stated[K_IT_PROFILE])
        return refuse(site, K_IT,
                      "a stated IT load does not follow the number of nodes; remove `it`, or give "
                      "--set it=null",
                      errors);
    gf_status status = choose_group(fit, group, errors);
    if (status == GF_OK)
        status =
            gf_limits_read(site, &fit->own->arena, &counts->limits, &counts->limit_count, errors);
    counts->nodes_key = gf_fit_key(fit, K_COMPUTE_NODES);
    counts->needs_dispatch = gf_arena_alloc(&fit->own->arena, counts->limit_count, sizeof(bool));
    return fit->own->arena.failed ? GF_NO_MEMORY : status;
}

static bool is_unsized(const gf_site *site, gf_key source, gf_key size)
{
    return site->top.stated[source] && !site->top.stated[source]->none && !site->top.stated[size];
}

/* Fewer nodes do not help with a limit on a supply that is sized afresh for each count. */
static void point_to_optimize(const gf_fit *fit, const gf_finding *finding, gf_errors *errors)
{
    const gf_site *site = fit->counts.site;
    const bool is_open =
        is_unsized(site, K_SOLAR, K_SOLAR_CAPACITY) || is_unsized(site, K_WIND, K_WIND_CAPACITY);

    if (is_open && strcmp(finding->rule, gf_rule_about(R_REQUIREMENT)->id) == 0 &&
        (strstr(finding->message, "energy.") || strstr(finding->message, "carbon.")))
        gf_errors_add(errors, GF_NOTE, finding->place, NULL,
                      "the supply is not sized to meet this limit; fit the fleet without it, and "
                      "give that count to gpufarm-optimize");
}

static gf_status explain_none(gf_fit *fit, long nearest, gf_errors *errors)
{
    const gf_status status = gf_counts_judge(&fit->counts, nearest);

    if (status != GF_OK) {
        gf_errors_move(errors, fit->trial.errors);
        return status;
    }
    /* A plan of its own, because the search's has no remedies. */
    gf_plan *plan = NULL;
    gf_judgement judgement;
    const bool judged = gf_plan_new(fit->trial.site, &plan) == GF_OK &&
                        gf_plan_judge(plan, &judgement, errors) == GF_OK;
    const gf_words opening =
        gf_words_of("no fleet passes. At %ld node%s", nearest, gf_plural((double)nearest));
    for (gf_error_walk walk = {{plan}}; judged && gf_next_error(&walk);) {
        gf_report_obstacle(errors, opening.text, walk.finding);
        point_to_optimize(fit, walk.finding, errors);
    }
    gf_plan_free(plan);
    return judged ? GF_ABSENT : GF_NO_MEMORY;
}

/* What the finding says of the first count that does not fit. */
static const char *why_not(gf_fit *fit, long nodes, gf_obstacle obstacle)
{
    gf_arena *arena = &fit->own->arena;

    if (gf_counts_judge(&fit->counts, nodes) != GF_OK)
        return gf_trial_refusal(&fit->trial, arena);
    for (gf_error_walk walk = {{fit->trial.plan}}; gf_next_error(&walk);) {
        const gf_finding *finding = walk.finding;

        if (strcmp(finding->rule, rule_of(obstacle)) == 0 &&
            (obstacle < GF_RULE_COUNT ||
             strcmp(finding->subject,
                    fit->counts.limits[gf_limit_of_obstacle(obstacle)].record->name) == 0))
            return gf_arena_copy(arena, finding->message);
    }
    return NULL;
}

static void put_obstacle(gf_fit *fit, bool is_first, long nodes, gf_obstacle obstacle)
{
    gf_study_put_word(fit->own, is_first ? "fit.limited_by" : "fit.next_limited_by",
                      rule_of(obstacle));
    if (obstacle >= GF_RULE_COUNT)
        gf_study_put_word(fit->own, is_first ? "fit.limiting_figure" : "fit.next_limiting_figure",
                          gf_obstacle_name(fit, obstacle));
    gf_study_put(fit->own, is_first ? "fit.nodes" : "fit.next_nodes", (double)nodes);
}

/* Each row is the largest fleet once the obstacles above it are relaxed. */
static void list_obstacles(gf_fit *fit)
{
    static const gf_column columns[] = {
        {"limit", "Limit", .is_text = true},
        {"nodes", "Most nodes", U_COUNT},
        {"one_more", "With one more", .is_text = true},
    };
    gf_table *table = gf_study_table_new(fit->own, "fit.limits", columns, GF_COUNT(columns));
    bool *relaxed =
        gf_arena_alloc(&fit->own->arena, gf_obstacle_count(&fit->counts), sizeof *relaxed);
    long nodes = fit->nodes;

    for (size_t row = 0; table && relaxed && row < MOST_OBSTACLES_SHOWN; row++) {
        const gf_obstacle obstacle =
            nodes < gf_most_nodes() ? gf_counts_obstacle(&fit->counts, nodes + 1, relaxed) : R_NONE;

        if (row == 1 && (obstacle == R_NONE || obstacle == R_BAD_INPUT))
            gf_study_put_word(fit->own, "fit.next_limited_by", "none");
        if (obstacle == R_NONE || (row > 0 && obstacle == R_BAD_INPUT))
            break;
        if (row < 2)
            put_obstacle(fit, row == 0, nodes, obstacle);
        gf_table_text(table, gf_obstacle_name(fit, obstacle));
        gf_table_number(table, (double)nodes);
        gf_table_text(table, why_not(fit, nodes + 1, obstacle));
        relaxed[obstacle] = true;
        const long more = gf_counts_largest(&fit->counts, gf_most_nodes(), relaxed, NULL);
        nodes = more > nodes ? more : nodes;
    }
    if (table)
        gf_result_add_table(fit->own, table);
}

static void put_caveats(gf_fit *fit)
{
    const gf_site *site = fit->counts.site;
    const gf_key totals[] = {K_FINANCE_FACILITY, K_NETWORK_PRICE, K_STORAGE_PRICE};
    const char *fixed = NULL;

    for (size_t i = 0; i < GF_COUNT(totals); i++) {
        const gf_value *value =
            gf_site_value(site, totals[i], site->tree->per_group[totals[i]] ? fit->group : 0);

        if (value && value->origin == GF_FROM_USER && value->number > 0)
            fixed = gf_list_add(&fit->own->arena, fixed ? fixed : "", ", ", gf_key_name(totals[i]));
    }
    gf_study_put_word(fit->own, "fit.fixed_totals", fixed);
    if (gf_site_group_count(site) > 1)
        gf_study_put_word(fit->own, "fit.group", gf_site_group_name(site, fit->group));
}

static gf_status search(gf_fit *fit, gf_errors *errors)
{
    long nearest = 1;

    fit->nodes = gf_counts_largest(&fit->counts, gf_most_nodes(), NULL, &nearest);
    if (fit->counts.status != GF_OK)
        return status_of(fit, errors);
    if (fit->nodes == 0)
        return explain_none(fit, nearest, errors);
    if (fit->nodes == gf_most_nodes())
        return refuse(fit->counts.site, K_NONE,
                      "nothing limits the number of nodes; state grid.import_limit, "
                      "racks.available, finance.contracted_power, or a budget such as "
                      "require: {cost.capex: {max: $20M}}",
                      errors);
    list_obstacles(fit);
    put_caveats(fit);
    return status_of(fit, errors);
}

gf_status gf_fit_find(const gf_site *site, const char *group, gf_fit **fit, gf_errors *errors)
{
    *fit = NULL;
    if (!site)
        return GF_BAD_INPUT;
    gf_fit *made = calloc(1, sizeof *made);
    if (!made)
        return GF_NO_MEMORY;
    made->own = gf_gather_new(site);
    made->counts = (gf_counts){.site = site, .trial = &made->trial};
    gf_status status = made->own ? prepare(made, group, errors) : GF_NO_MEMORY;
    if (status == GF_OK)
        status = search(made, errors);
    if (status == GF_OK)
        *fit = made;
    else
        gf_fit_free(made);
    return status;
}

gf_status gf_fit_run(gf_fit *fit, const gf_study *study, gf_result **result, gf_errors *errors)
{
    gf_site *site = NULL;
    gf_plan *plan = NULL;

    *result = NULL;
    if (!fit || !study)
        return GF_BAD_INPUT;
    gf_loader *loader = gf_loader_new(fit->counts.site, errors);
    gf_set_nodes(loader, fit->counts.nodes_key, fit->nodes);
    gf_status status = gf_loader_finish(loader, &site);
    if (status == GF_OK)
        status = gf_plan_new(site, &plan);
    if (status == GF_OK)
        status = gf_study_run_plan(study, plan, fit->own, result, errors);
    gf_plan_free(plan);
    gf_site_free(site);
    return status;
}
