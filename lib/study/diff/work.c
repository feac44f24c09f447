/* The sides' work in one measure, and what the difference in it is worth. */
#include <math.h>
#include <string.h>

#include "study/diff/diff.h"

/* A side's groups in one year. */
typedef struct fleet {
    const gf_ledger_group *groups;
    const gf_cloud_market *markets;
    int count;           /* 0 without compute */
    double work_left;    /* as the supply fades */
    double price_factor; /* of that year's cloud prices */
    bool by_device;
} fleet;

static fleet fleet_of(const gf_side *side, const gf_phase *phase)
{
    const gf_cloud_market *markets = phase->year == 1 ? side->markets : phase->markets;

    return (fleet){phase->ledger->groups, markets, markets ? phase->ledger->group_count : 0};
}

double gf_cloud_trend_of(const gf_side *side)
{
    const gf_value *trend = side->site->top.values[K_FINANCE_CLOUD_TREND];

    return trend ? trend->number : 0;
}

static fleet fleet_in(const gf_comparison *c, const gf_side *side, int year)
{
    const gf_phase *phase = gf_phase_in_year(side->timeline, year);
    fleet all = fleet_of(side, phase);
    const int last = side->timeline->year_count;

    all.work_left = gf_work_left(phase->ledger, &side->timeline->energy[year < last ? year : last]);
    all.price_factor = gf_escalation_factor(gf_cloud_trend_of(side), year);
    all.by_device = c->by_device;
    return all;
}

static double hours_of(fleet all, const gf_ledger_group *group)
{
    return all.work_left * (all.by_device ? group->device_gpu_hours : group->gpu_hours);
}

/* Goes through every group of every stage of every side. Start with the sides alone. */
typedef struct group_walk {
    const gf_side *side, *end;
    size_t phase;
    int next;
    const gf_ledger_group *group;
    double price;
} group_walk;

static bool next_group(group_walk *walk)
{
    for (; walk->side < walk->end; walk->side++, walk->phase = 0) {
        const gf_timeline *timeline = walk->side->timeline;

        for (; timeline && walk->phase < timeline->phase_count; walk->phase++, walk->next = 0) {
            const fleet all = fleet_of(walk->side, &timeline->phases[walk->phase]);

            if (walk->next < all.count) {
                walk->group = &all.groups[walk->next];
                walk->price = all.markets[walk->next++].prices[GF_ON_DEMAND];
                return true;
            }
        }
    }
    return false;
}

static bool have_one_gpu(const gf_side *sides, size_t count)
{
    const char *first = NULL;

    for (group_walk walk = {sides, sides + count}; next_group(&walk);) {
        first = first ? first : walk.group->gpu;
        if (strcmp(first, walk.group->gpu) != 0)
            return false;
    }
    return true;
}

/* A group that names no model is taken to do the others' job. */
static bool have_one_job(const gf_side *sides, size_t count)
{
    const char *first = "";

    for (group_walk walk = {sides, sides + count}; next_group(&walk);) {
        first = *first ? first : walk.group->job;
        if (*walk.group->job && strcmp(first, walk.group->job) != 0)
            return false;
    }
    return true;
}

/* As when a group's precision, latency or spare capacity changes. */
static bool token_rates_differ(const gf_side *sides, size_t count)
{
    for (group_walk one = {sides, sides + count}; next_group(&one);)
        for (group_walk other = one; next_group(&other);)
            if (one.side != other.side && strcmp(one.group->name, other.group->name) == 0 &&
                gf_differs(one.group->million_tokens * other.group->gpu_hours,
                           other.group->million_tokens * one.group->gpu_hours))
                return true;
    return false;
}

gf_measure gf_measure_of(const gf_side *sides, size_t count)
{
    bool tokens = have_one_job(sides, count);
    bool arithmetic = true;

    for (group_walk walk = {sides, sides + count}; next_group(&walk);) {
        tokens &= walk.group->million_tokens > 0 || walk.group->gpu_hours == 0;
        arithmetic &= isfinite(walk.group->h100_hours) != 0;
    }
    if (have_one_gpu(sides, count) && !(tokens && token_rates_differ(sides, count)))
        return GF_IN_GPU_HOURS;
    return tokens ? GF_IN_TOKENS : arithmetic ? GF_IN_H100_HOURS : GF_NO_MEASURE;
}

gf_figure gf_unit_cost_in(gf_measure measure)
{
    static const gf_figure figures[] = {[GF_IN_GPU_HOURS] = F_COST_PER_GPU_HOUR,
                                        [GF_IN_TOKENS] = F_COST_PER_MILLION_TOKENS,
                                        [GF_IN_H100_HOURS] = F_COST_PER_H100_HOUR,
                                        [GF_NO_MEASURE] = F_NONE};

    return figures[measure];
}

/* GPUs of equal arithmetic rightly share the price that is estimated from it. */
static bool are_as_fast(const gf_ledger_group *a, const gf_ledger_group *b)
{
    const double apart = a->h100_hours * b->gpu_hours / (b->h100_hours * a->gpu_hours);

    return strcmp(a->gpu, b->gpu) == 0 || (isfinite(apart) && !gf_differs(apart, 1));
}

bool gf_shares_cloud_price(const gf_side *sides, size_t count)
{
    if (gf_measure_of(sides, count) == GF_IN_GPU_HOURS)
        return false;
    for (group_walk one = {sides, sides + count}; next_group(&one);)
        for (group_walk other = one; next_group(&other);)
            if (one.price == other.price && !are_as_fast(one.group, other.group))
                return true;
    return false;
}

static double work_of(fleet all, gf_measure measure)
{
    double work = 0;

    for (int i = 0; i < all.count; i++) {
        const gf_ledger_group *group = &all.groups[i];
        const double own = measure == GF_IN_TOKENS ? group->million_tokens : group->h100_hours;

        work += own > 0 ? own * hours_of(all, group) / group->gpu_hours : 0;
    }
    return work;
}

/* The group of `to` that is the same as one of `from`; NULL if there is none. */
static const gf_ledger_group *counterpart(fleet from, int group, fleet to)
{
    const bool lone = from.count == 1 && to.count == 1;

    for (int tried = 0; tried < to.count; tried++) {
        const gf_ledger_group *other = &to.groups[(group + tried) % to.count];

        if (lone || strcmp(from.groups[group].name, other->name) == 0)
            return strcmp(from.groups[group].gpu, other->gpu) == 0 ? other : NULL;
    }
    return NULL;
}

static double rental_value(fleet all, int group, double hours)
{
    return hours == 0 ? 0 : hours * all.price_factor * all.markets[group].prices[GF_ON_DEMAND];
}

/* A GPU that both sides have is valued at one price, so that a new cloud price alone gains nothing.
 * Other GPUs are each valued at their own. */
static double gain_at_own_prices(fleet before, fleet after)
{
    double gain = 0;

    for (int i = 0; i < before.count; i++)
        if (!counterpart(before, i, after))
            gain -= rental_value(before, i, hours_of(before, &before.groups[i]));
    for (int i = 0; i < after.count; i++) {
        const gf_ledger_group *old = counterpart(after, i, before);

        gain += rental_value(after, i,
                             hours_of(after, &after.groups[i]) - (old ? hours_of(before, old) : 0));
    }
    return gain;
}

static bool states_cloud_price(const gf_side *side)
{
    for (size_t i = 0; i < gf_site_group_count(side->site); i++) {
        const gf_value *price = gf_site_value(side->site, K_COMPUTE_CLOUD_PRICE, i);

        if (price && price->origin == GF_FROM_USER)
            return true;
    }
    return side->site->top.values[K_FINANCE_CLOUD_PRICE] != NULL;
}

/* The GPUs' own prices stand unless neither side states any, one is shared, tokens are known and
 * the prices are estimates or of one GPU, or they would turn more work into a loss or less into a
 * gain. */
gf_work_gain gf_work_gain_in(const gf_comparison *c, const gf_side *after, int year)
{
    const gf_side *before = c->sides;
    const gf_side both[] = {*before, *after};
    const gf_measure measure = gf_measure_of(both, GF_COUNT(both));
    const fleet old = fleet_in(c, before, year);
    const fleet now = fleet_in(c, after, year);
    const gf_work_gain own = {gain_at_own_prices(old, now), false};
    const bool shared = gf_shares_cloud_price(both, GF_COUNT(both));

    if (measure == GF_NO_MEASURE && shared)
        return (gf_work_gain){NAN, false};
    if (measure == GF_NO_MEASURE || measure == GF_IN_GPU_HOURS || work_of(old, measure) == 0)
        return own;
    const double ratio = work_of(now, measure) / work_of(old, measure);
    const double growth = gf_differs(ratio, 1) ? ratio - 1 : 0;
    const bool blind_to_tokens = !states_cloud_price(before) || !states_cloud_price(after) ||
                                 have_one_gpu(both, GF_COUNT(both));
    const bool stated = states_cloud_price(before) || states_cloud_price(after);
    if (stated && !shared && !(blind_to_tokens && measure == GF_IN_TOKENS) &&
        own.per_year * growth >= 0)
        return own;
    return (gf_work_gain){growth == 0 ? 0 : -gain_at_own_prices(old, (fleet){0}) * growth, true};
}

static void note_cheapest(const gf_comparison *c, gf_figure figure)
{
    const gf_side *best = NULL;
    double least = INFINITY;
    double most = -INFINITY;

    for (const gf_side *side = c->sides; side < c->sides + c->count; side++) {
        const double cost = gf_side_number(side, gf_figure_name(figure));

        if (!isfinite(cost) || !gf_costs_compare(c->sides, side))
            return;
        best = cost < least ? side : best;
        least = fmin(least, cost);
        most = fmax(most, cost);
    }
    if (best && gf_has_moved(least, most, U_MONEY))
        gf_diff_note(c, best, "work", "Equal work costs least in %s%s.", gf_side_name(c, best),
                     gf_result_passes(best->result) ? "" : ", but it fails");
}

/* Where each side is one group for good, and their work is more than a node apart. */
static void note_matching_count(const gf_comparison *c, const gf_side *after, gf_measure measure)
{
    if (!gf_both_exist(c->sides, after) || c->sides->timeline->phase_count > 1 ||
        after->timeline->phase_count > 1)
        return;
    const fleet old = fleet_in(c, c->sides, 1);
    const fleet now = fleet_in(c, after, 1);
    const double nodes = gf_side_number(after, "compute.nodes");
    const double matching = nodes * work_of(old, measure) / work_of(now, measure);

    if (old.count == 1 && now.count == 1 && isfinite(matching) && matching > 0 &&
        fabs(matching - nodes) > 1)
        gf_diff_note(c, after, "work", "To do the work of %s, %s needs about %s nodes; it has %s.",
                     gf_side_name(c, c->sides), gf_side_name(c, after),
                     gf_diff_format_quantity(c, gf_ceil(matching), U_COUNT),
                     gf_diff_format_quantity(c, nodes, U_COUNT));
}

/* What an hour of any of a side's GPUs earns; NAN unless they all take the site's price. */
static double site_revenue_price(const gf_side *side)
{
    const gf_value *price = side->site->top.values[K_REVENUE_PRICE];
    const gf_key own[] = {K_COMPUTE_REVENUE_PRICE, K_COMPUTE_REVENUE_PER_MILLION_TOKENS,
                          K_COMPUTE_REVENUE_PER_YEAR};

    for (size_t group = 0; group < gf_site_group_count(side->site); group++)
        for (size_t i = 0; i < GF_COUNT(own); i++)
            if (gf_site_value(side->site, own[i], group))
                return NAN;
    return price ? price->number : NAN;
}

static bool shares_revenue_price(const gf_comparison *c)
{
    for (const gf_side *side = c->sides + 1; side < c->sides + c->count; side++) {
        const gf_side both[] = {*c->sides, *side};

        if (gf_both_exist(c->sides, side) && !have_one_gpu(both, GF_COUNT(both)) &&
            site_revenue_price(c->sides) == site_revenue_price(side))
            return true;
    }
    return false;
}

void gf_diff_note_work(const gf_comparison *c)
{
    static const char *const measures[] = {
        [GF_IN_TOKENS] = "work is compared in tokens, which assumes one job for all",
        [GF_IN_H100_HOURS] = "work is compared in H100-hours, by dense 16-bit arithmetic alone; "
                             "state workload.tokens_per_second for each to compare by your job",
        [GF_NO_MEASURE] = "their hours are not the same work; state compute.gpu_tflops or "
                          "workload.tokens_per_second for each to compare them",
    };
    const gf_measure measure = gf_measure_of(c->sides, c->count);
    const bool one_job = have_one_job(c->sides, c->count);

    if (!one_job)
        gf_diff_note(c, NULL, "work",
                     "There is more than one model or kind of job, so tokens are not all the same "
                     "work%s.",
                     measure == GF_IN_H100_HOURS
                         ? "; it is compared in H100-hours, by dense 16-bit arithmetic alone"
                         : "");
    if (measure == GF_IN_GPU_HOURS)
        return;
    if (one_job)
        gf_diff_note(c, NULL, "work", "%s, so %s.",
                     have_one_gpu(c->sides, c->count) ? "The tokens in a GPU-hour differ"
                                                      : "The GPUs differ",
                     measures[measure]);
    if (measure != GF_NO_MEASURE)
        note_cheapest(c, gf_unit_cost_in(measure));
    for (size_t i = 1; one_job && measure != GF_NO_MEASURE && i < c->count; i++)
        note_matching_count(c, &c->sides[i], measure);
    if (shares_revenue_price(c))
        gf_diff_note(c, NULL, "work",
                     "An hour of different GPUs earns one price, so the NPV and IRR favour the "
                     "slower; give each its own compute.revenue.price.");
    if (gf_shares_cloud_price(c->sides, c->count))
        gf_diff_note(c, NULL, "work",
                     "One cloud price stands for different GPUs, so the break-even is left out; "
                     "give each its own compute.cloud_price.");
}
