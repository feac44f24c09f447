/* Tries each family of defaults at the ends of its range, for the ranking and the costs' ranges. */
#include <math.h>
#include <string.h>

#include "core/names.h"
#include "model/numeric/quadrature.h"
#include "study/ranges/probe.h"
#include "study/ranges/ranking.h"
#include "study/steps/variant.h"

static const struct {
    gf_figure figure, low, high;
    const char *measure; /* if it may lead */
} costs[] = {
    {F_COST_PER_GPU_HOUR, F_RANGES_LOW_PER_GPU_HOUR, F_RANGES_HIGH_PER_GPU_HOUR,
     "cost per GPU-hour"},
    {F_COST_NET_PRESENT, F_RANGES_LOW_NET_PRESENT, F_RANGES_HIGH_NET_PRESENT, "net present cost"},
    {F_COST_CAPEX, F_RANGES_LOW_CAPEX, F_RANGES_HIGH_CAPEX},
    {F_BUSINESS_NPV, F_RANGES_LOW_NPV, F_RANGES_HIGH_NPV},
    {F_TRAINING_RUN_COST, F_RANGES_LOW_RUN_COST, F_RANGES_HIGH_RUN_COST, "cost of the run"},
    {F_SERVING_COST_PER_MILLION, F_RANGES_LOW_SERVING_COST, F_RANGES_HIGH_SERVING_COST,
     "cost of a token"},
    {F_COST_LEVELISED_SUPPLY, F_RANGES_LOW_SUPPLY, F_RANGES_HIGH_SUPPLY},
    {F_COST_CLOUD_ADVANTAGE, F_RANGES_LOW_ADVANTAGE, F_RANGES_HIGH_ADVANTAGE},
};

enum {
    COST_COUNT = GF_COUNT(costs)
};

typedef struct study {
    gf_object object;
    gf_step s;
    gf_probe probe;
    double own[COST_COUNT];    /* in the site's plan; NAN where absent */
    double probed[COST_COUNT]; /* in the probe, with no default moved */
    gf_quadrature sums[COST_COUNT];
    size_t lead;
    const char *not_tried;
    gf_ranking ranking;
} study;

static void release(gf_object *self)
{
    gf_trial_end(&((study *)self)->probe.trial, NULL);
}

/* False if the site cannot be computed there. */
static bool measure(study *all, double changes[COST_COUNT])
{
    bool whole = true;

    for (size_t i = 0; i < COST_COUNT; i++) {
        const double now = isnan(all->own[i]) ? NAN : gf_probe_number(&all->probe, costs[i].figure);

        changes[i] = gf_differs(now, all->probed[i]) || isnan(now) ? now - all->probed[i] : 0;
        whole = whole && (isnan(all->own[i]) || !isnan(changes[i]));
    }
    return whole;
}

static void note_not_tried(study *all, gf_family family)
{
    all->not_tried =
        gf_list_add(gf_step_arena(all->s), all->not_tried, ", ", gf_family_about(family)->name);
}

/* How the effect at the low end stands to that at the high, where one trial gives both; else 0. */
static double mirror_of(const study *all, gf_family family)
{
    const gf_reliance *reliance = all->ranking.reliance;
    double ratio = 0;

    if (!gf_family_about(family)->linear || all->probe.money_can_fail)
        return 0;
    for (const gf_ranged *one = reliance->of; one < reliance->of + GF_RANGED_COUNT; one++) {
        if (one->spread.family != family)
            continue;
        const double own = (one->spread.low - 1) / (one->spread.high - 1);
        if (one->varies || (ratio != 0 && gf_differs(own, ratio)))
            return 0;
        ratio = own;
    }
    return ratio;
}

/* The ends of a range say little of a cost that jumps inside it. */
static void sample_family(study *all, gf_family family)
{
    enum {
        STRATA = 4
    };
    double effects[COST_COUNT][STRATA];

    for (size_t at = 0; at < STRATA; at++) {
        const double share = ((double)at + 0.5) / STRATA;
        double changes[COST_COUNT];

        gf_move_family(&all->probe.stance, all->ranking.reliance, family, gf_position_at(share));
        gf_probe_move(&all->probe);
        (void)measure(all, changes);
        for (size_t i = 0; i < COST_COUNT; i++)
            effects[i][at] = isnan(changes[i]) ? 0 : changes[i];
    }
    for (size_t i = 0; i < COST_COUNT; i++)
        gf_quadrature_add_sample(&all->sums[i], effects[i], STRATA);
}

static void try_family(study *all, gf_family family)
{
    const gf_family_info *info = gf_family_about(family);
    const double mirror = mirror_of(all, family);
    gf_family_effect *effect = &all->ranking.effects[all->ranking.count++];
    double changes[2][COST_COUNT] = {{0}};
    bool whole = true;
    const bool jumps = info->is_life && !gf_flag(all->s, K_FINANCE_RESIDUAL_VALUE);

    for (int end = 1; end >= (mirror != 0); end--) {
        gf_move_family(&all->probe.stance, all->ranking.reliance, family, end ? 1 : -1);
        gf_probe_move(&all->probe);
        whole &= measure(all, changes[end]);
        if (gf_probe_may_turn(&all->probe, family))
            effect->turns[end] = gf_probe_turn(&all->probe);
    }
    if (jumps)
        sample_family(all, family);
    for (size_t i = 0; !jumps && i < COST_COUNT; i++) {
        if (mirror != 0)
            changes[0][i] = mirror * changes[1][i];
        gf_quadrature_add(&all->sums[i], isnan(changes[0][i]) ? 0 : changes[0][i],
                          isnan(changes[1][i]) ? 0 : changes[1][i]);
    }
    effect->family = family;
    effect->changes[0] = changes[0][all->lead];
    effect->changes[1] = changes[1][all->lead];
    if (!whole)
        note_not_tried(all, family);
}

/* The likeliest way for the leading cost to reach an end of its range: each family moves in
 * proportion to its effect. */
static void try_together(study *all)
{
    gf_ranking *ranking = &all->ranking;
    const double side = ranking->passes ? 1 : -1;
    const double wanted = side * gf_quadrature_decile(all->sums[all->lead], side);
    double squares = 0;

    for (size_t i = 0; i < ranking->count; i++) {
        const double *changes = ranking->effects[i].changes;

        squares += pow(fmax(fmax(side * changes[0], side * changes[1]), 0), 2);
    }
    for (size_t i = 0; squares > 0 && i < ranking->count; i++) {
        const double *changes = ranking->effects[i].changes;
        const bool high = side * changes[1] > side * changes[0];
        const double position = fmin(fmax(side * changes[high], 0) * wanted / squares, 1);

        gf_move_family(&all->probe.stance, ranking->reliance, ranking->effects[i].family,
                       high ? position : -position);
    }
    gf_probe_move(&all->probe);
    ranking->turns_together = gf_probe_turn(&all->probe);
}

/* Slower work costs no more by the GPU-hour, so a site that is one job goes by the job's cost. */
static gf_figure leading_cost(gf_step s)
{
    if (gf_group_count(s) == 1 && gf_known(s, F_TRAINING_RUN_COST))
        return F_TRAINING_RUN_COST;
    if (gf_group_count(s) == 1 && gf_known(s, F_SERVING_COST_PER_MILLION))
        return F_SERVING_COST_PER_MILLION;
    return gf_known(s, F_COST_PER_GPU_HOUR) ? F_COST_PER_GPU_HOUR : F_COST_NET_PRESENT;
}

static void start(study *all)
{
    const gf_step s = all->s;

    for (size_t i = 0; i < COST_COUNT; i++)
        all->own[i] = gf_get_or(s, costs[i].figure, NAN);
    const gf_figure lead = leading_cost(s);
    while (costs[all->lead].figure != lead)
        all->lead++;
    (void)gf_whole_site(s); /* the probe may read any key */
    gf_check_status(s, gf_probe_start(&all->probe, s.run->plan));
    for (size_t i = 0; i < COST_COUNT; i++)
        all->probed[i] = isnan(all->own[i]) ? NAN : gf_probe_number(&all->probe, costs[i].figure);
    const gf_status status = gf_probe_judge(&all->probe, gf_step_arena(s));
    if (status == GF_BAD_INPUT)
        return;
    gf_check_status(s, status);
    all->ranking = (gf_ranking){gf_reliance_of(all->probe.trial.plan, gf_step_arena(s)),
                                .cost = all->own[all->lead], .passes = all->probe.passes};
}

static void put_caveats(const study *all)
{
    const char *text = "";

    if (all->probe.stance.follows_load)
        text = "Load following stood in for least-cost dispatch, so a turn of the verdict may be "
               "missed.";
    if (*all->not_tried)
        text =
            gf_list_add(gf_step_arena(all->s), text, " ",
                        gf_format_text(all->s, "Not tried, and in no range: %s.", all->not_tried));
    if (*text)
        gf_put_word(all->s, F_RANGES_CAVEATS, gf_format_text(all->s, "%s See gpufarm-risk.", text),
                    NULL);
}

static void put_figures(study *all)
{
    const gf_step s = all->s;

    gf_list_ranges(all->ranking.reliance,
                   gf_put_table(s, F_RANGES_DEFAULTS, gf_range_columns, GF_RANGE_COLUMN_COUNT));
    gf_put_ranking(s, &all->ranking);
    for (size_t i = 0; i < COST_COUNT; i++) {
        if (!(all->sums[i].variance > 0))
            continue;
        gf_put(s, costs[i].low, all->own[i] + gf_quadrature_decile(all->sums[i], -1), NULL);
        gf_put(s, costs[i].high, all->own[i] + gf_quadrature_decile(all->sums[i], 1), NULL);
    }
    if (all->sums[all->lead].variance > 0)
        gf_put_word(s, F_RANGES_MEASURE, costs[all->lead].measure, NULL);
    put_caveats(all);
}

void gf_study_step_ranges(gf_step s)
{
    if (s.run->plan->without_ranges)
        return;
    study *all = gf_alloc(s, 1, sizeof *all);

    all->object.release = release;
    all->s = s;
    all->not_tried = "";
    gf_own(s, &all->object);
    start(all);
    if (!all->ranking.reliance)
        return;
    /* Those that leave the year alone come first, so that they share one. */
    for (int hourly = 0; hourly < 2; hourly++) {
        for (gf_family family = 1; family < GF_FAMILY_COUNT; family++) {
            const gf_family_info *info = gf_family_about(family);

            if (info->hourly != hourly || all->ranking.reliance->members[family] == 0)
                continue;
            if (all->probe.is_large && !info->major)
                note_not_tried(all, family);
            else
                try_family(all, family);
        }
    }
    if (all->probe.money_can_fail)
        try_together(all);
    put_figures(all);
    release(&all->object);
}
