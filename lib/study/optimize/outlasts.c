/* Whether a design meets the limits on outages, at the least expense that will tell. */
#include <math.h>

#include "model/outage/endurance.h"
#include "model/outage/survival.h"
#include "study/optimize/search.h"

/* Enough to follow a few generators from about a hundred start hours. */
static const double least_effort = GF_SURVIVAL_EFFORT / 125;

static bool is_odds(gf_figure figure)
{
    return figure == F_OUTAGE_SURVIVAL || figure == F_OUTAGE_FAILURE;
}

bool gf_needs_backup(const gf_condition *c)
{
    if (!c->is_least)
        return c->figure == F_OUTAGE_FAILURE;
    return c->figure == F_OUTAGE_SURVIVAL || c->figure == F_OUTAGE_MIN_H ||
           c->figure == F_OUTAGE_MEDIAN_H || c->figure == F_OUTAGE_MAX_H;
}

bool gf_has_backup_limits(const gf_search *s)
{
    for (size_t i = 0; i < s->condition_count; i++)
        if (gf_needs_backup(&s->conditions[i]))
            return true;
    return false;
}

/* NAN if the generators can fail in too many ways to follow. */
static double survival_of(const gf_search *s, const gf_island *island, double limit,
                          gf_arena *arena)
{
    const double duration_h = s->site->top.values[K_OUTAGE_DURATION]->number;
    gf_survival_effort effort = {s->outage_detail == GF_OUTAGES_EXACT ? GF_SURVIVAL_EFFORT
                                                                      : least_effort,
                                 s->plan->jobs, limit};
    double chance = NAN;

    if (island->kind_count == 0)
        return gf_share_enduring(island, duration_h, arena);
    while (gf_survival(island, &duration_h, 1, effort, arena, &chance) == 0) {
        if (!gf_exceeds(GF_SURVIVAL_EFFORT, effort.histories))
            return NAN;
        effort.histories *= 5;
    }
    return chance;
}

static bool island_gives(const gf_search *s, gf_figure figure)
{
    return figure == F_OUTAGE_MIN_H || (is_odds(figure) && gf_site_has(s->site, K_OUTAGE_DURATION));
}

/* With `side_only`, the value may be any that is on the same side of the condition's bound. */
static double island_value(gf_search *s, const gf_island *island, const gf_condition *c,
                           bool side_only)
{
    const bool is_failure = c->figure == F_OUTAGE_FAILURE;
    const double least_survival = is_failure ? 1 - c->bound : c->bound;
    gf_arena arena = {0};
    const double value = is_odds(c->figure)
                             ? survival_of(s, island, side_only ? least_survival : 0, &arena)
                             : gf_shortest_endurance_h(island, &arena);

    if (arena.failed)
        s->status = GF_NO_MEMORY;
    gf_arena_free(&arena);
    return is_failure ? 1 - value : value;
}

double gf_outage_value(gf_search *s, const gf_condition *condition)
{
    const bool estimates =
        s->outage_detail == GF_OUTAGES_ESTIMATED && island_gives(s, condition->figure);
    const gf_island *island = estimates ? gf_search_data(s, F_ISLAND) : NULL;

    return island ? island_value(s, island, condition, false) : gf_condition_value(s, condition);
}

/* The last plan's value, or one on the same side of the bound; NAN if only the plan can tell.
 * Searches along one size come back to the same designs, so the answers are kept. */
static double side_value(gf_search *s, const gf_condition *c)
{
    for (size_t i = 0; i < s->outage_answer_count && i < GF_KEPT_OUTAGE_ANSWERS; i++) {
        const gf_outage_answer *kept = &s->outage_answers[i];

        if (kept->detail == s->outage_detail && kept->figure == c->figure &&
            kept->bound == c->bound && gf_is_same_design(&kept->design, &s->tried))
            return kept->value;
    }
    const gf_island *island = island_gives(s, c->figure) ? gf_search_data(s, F_ISLAND) : NULL;
    const double value = island ? island_value(s, island, c, true) : NAN;

    s->outage_answers[s->outage_answer_count++ % GF_KEPT_OUTAGE_ANSWERS] =
        (gf_outage_answer){s->tried, s->outage_detail, c->figure, c->bound, value};
    return value;
}

double gf_backup_excess(gf_search *s, const gf_condition *c)
{
    const double value = side_value(s, c);

    if (isnan(value) || (is_odds(c->figure) && gf_excess_of(c, value) > 0))
        return gf_condition_excess(s, c);
    return gf_excess_of(c, value);
}

bool gf_outlasts(gf_search *s, const gf_design *design)
{
    gf_plan_design(s, *design);
    for (const gf_condition *c = s->conditions; c < s->conditions + s->condition_count; c++) {
        if (!gf_needs_backup(c))
            continue;
        const double value = side_value(s, c);

        if ((isnan(value) ? gf_condition_excess(s, c) : gf_excess_of(c, value)) > 0)
            return false;
    }
    return true;
}

static void put_bank(gf_search *s, const gf_mix *mix, bool is_full, gf_island *island)
{
    const double share =
        s->problem.usable_share * s->site->top.values[K_BATTERY_END_OF_LIFE]->number;
    const double added_kwh =
        is_full ? INFINITY : share * (mix->of[GF_RESERVE_KWH] - s->tried.mix.of[GF_RESERVE_KWH]);

    if (added_kwh == 0)
        return;
    island->battery_kwh = share * mix->of[GF_BANK_KWH];
    island->battery_kw = mix->of[GF_BANK_KW];
    for (int hour = 0; hour < GF_HOURS; hour++)
        s->start_kwh[hour] = gf_clamp(island->start_kwh[hour] + added_kwh, 0, island->battery_kwh);
    island->start_kwh = s->start_kwh;
}

bool gf_would_outlast(gf_search *s, const gf_design *design, bool bank_is_full)
{
    const gf_island *planned = gf_search_data(s, F_ISLAND);

    if (!planned)
        return gf_outlasts(s, design);
    const gf_generators generators = gf_design_generators(s, design);
    const gf_mix built = gf_buildable(s, design->mix);
    gf_island island = *planned;

    island.kinds = generators.kinds;
    island.kind_count = generators.count;
    if (island.start_kwh)
        put_bank(s, &built, bank_is_full, &island);
    for (const gf_condition *c = s->conditions; c < s->conditions + s->condition_count; c++) {
        if (!gf_needs_backup(c))
            continue;
        if (!island_gives(s, c->figure))
            return bank_is_full || gf_outlasts(s, design);
        const double value = island_value(s, &island, c, true);

        if (isnan(value) || gf_excess_of(c, value) > 0)
            return false;
    }
    return true;
}
