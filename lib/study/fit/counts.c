#include "study/fit/counts.h"

/* How many counts beyond the best so far are tried one by one. A feed or a hall that is full stays
 * full, so those need fewer. */
enum {
    LOOK_AHEAD = 64,
    LOOK_AHEAD_WHEN_FULL = 4
};

long gf_most_nodes(void)
{
    return (long)gf_key_about(K_COMPUTE_NODES)->range.high;
}

void gf_set_nodes(gf_loader *loader, const char *nodes_key, long nodes)
{
    gf_loader_set(loader, nodes_key, gf_words_of("%ld", nodes).text);
}

gf_status gf_counts_judge(gf_counts *counts, long nodes)
{
    gf_loader *loader = gf_trial_start(counts->trial, counts->site);

    gf_set_nodes(loader, counts->nodes_key, nodes);
    return gf_trial_judge(counts->trial, loader);
}

static bool falls_short(gf_trial *trial, const gf_limit *limit)
{
    const gf_slot *slot = NULL;

    return limit->figure != F_NONE && limit->group != GF_NO_SUCH_GROUP &&
           gf_trial_figure(trial, limit->figure, limit->group, &slot) == GF_OK &&
           slot->number < limit->min;
}

static void find_obstacles(gf_counts *counts, long nodes, bool *blocked)
{
    const gf_status status = gf_counts_judge(counts, nodes);
    const gf_judgement *judgement = &counts->trial->judgement;

    blocked[R_BAD_INPUT] = status != GF_OK;
    if (status != GF_OK && status != GF_BAD_INPUT)
        counts->status = status;
    for (gf_rule rule = 1; status == GF_OK && rule < GF_RULE_COUNT; rule++)
        blocked[rule] = judgement->breaks[rule];
    for (size_t i = 0; status == GF_OK && i < judgement->limits.count; i++)
        if (judgement->limits.states[i] == GF_LIMIT_BROKEN)
            blocked[GF_RULE_COUNT + 2 * i +
                    falls_short(counts->trial, &judgement->limits.limits[i])] = true;
}

/* NULL once the search has failed. */
static const bool *obstacles_at(gf_counts *counts, long nodes)
{
    if (counts->status != GF_OK)
        return NULL;
    for (size_t i = 0; i < counts->tried_count; i++)
        if (counts->tried[i].nodes == nodes)
            return counts->tried[i].blocked;
    bool *blocked = gf_arena_alloc(&counts->arena, counts->obstacle_count, sizeof *blocked);
    gf_tried *all = gf_arena_grow(&counts->arena, counts->tried, counts->tried_count, sizeof *all);
    if (!blocked || !all) {
        counts->status = GF_NO_MEMORY;
        return NULL;
    }
    find_obstacles(counts, nodes, blocked);
    all[counts->tried_count++] = (gf_tried){nodes, blocked};
    counts->tried = all;
    return blocked;
}

gf_obstacle gf_counts_obstacle(gf_counts *counts, long nodes, const bool *relaxed)
{
    const bool *blocked = obstacles_at(counts, nodes);

    for (gf_obstacle obstacle = 1; blocked && obstacle < counts->obstacle_count; obstacle++)
        if (blocked[obstacle] && !(relaxed && relaxed[obstacle]))
            return obstacle;
    return R_NONE;
}

/* A count that is refused shows nothing to be clear. */
static bool is_clear_of(gf_counts *counts, long nodes, gf_obstacle obstacle)
{
    const bool *blocked = obstacles_at(counts, nodes);

    return !blocked || (!blocked[obstacle] && !blocked[R_BAD_INPUT]);
}

/* Coarse counts are a quarter apart and the same for every obstacle, so each is planned once. */
static long coarse_count_below(long nodes)
{
    long coarse = 0;

    while (coarse + 1 + coarse / 4 < nodes)
        coarse += 1 + coarse / 4;
    return coarse;
}

/* A count below `high` at which the obstacle ends: down the coarse counts, and then by bisection. 0
 * if no coarse count is clear of it. */
static long last_clear_of(gf_counts *counts, long high, gf_obstacle obstacle)
{
    long low = coarse_count_below(high);

    for (; low > 0 && !is_clear_of(counts, low, obstacle); low = coarse_count_below(low))
        high = low;
    while (high - low > 1) {
        const long middle = low + (high - low) / 2;

        *(is_clear_of(counts, middle, obstacle) ? &low : &high) = middle;
    }
    return low;
}

static bool is_full(gf_counts *counts, long nodes, const bool *relaxed)
{
    static const gf_rule capacities[] = {R_GRID_LIMIT, R_RACK_COUNT, R_HALL_COUNT,
                                         R_CONTRACT_POWER};
    const bool *blocked = obstacles_at(counts, nodes);

    for (size_t i = 0; blocked && i < GF_COUNT(capacities); i++)
        if (blocked[capacities[i]] && !(relaxed && relaxed[capacities[i]]))
            return true;
    return !blocked;
}

static long look_ahead(gf_counts *counts, long best, const bool *relaxed)
{
    int full = 0;

    for (long nodes = best + 1;
         nodes <= best + LOOK_AHEAD && nodes <= gf_most_nodes() && full < LOOK_AHEAD_WHEN_FULL;
         nodes++) {
        full = is_full(counts, nodes, relaxed) ? full + 1 : 0;
        if (gf_counts_obstacle(counts, nodes, relaxed) == R_NONE)
            best = nodes;
    }
    return best;
}

static long look_behind(gf_counts *counts, long from, const bool *relaxed)
{
    for (long nodes = from - 1; nodes > 0 && nodes >= from - LOOK_AHEAD; nodes--)
        if (gf_counts_obstacle(counts, nodes, relaxed) == R_NONE)
            return nodes;
    return 0;
}

/* The next count down that clears one of the obstacles at `nodes`; 0 if none can be cleared. */
static long step_down(gf_counts *counts, long nodes, const bool *relaxed)
{
    const bool *blocked = obstacles_at(counts, nodes);

    for (gf_obstacle obstacle = 1; blocked && obstacle < counts->obstacle_count; obstacle++) {
        const long clear = blocked[obstacle] && !(relaxed && relaxed[obstacle])
                               ? last_clear_of(counts, nodes, obstacle)
                               : 0;
        if (clear > 0)
            return clear;
    }
    return 0;
}

long gf_counts_largest(gf_counts *counts, long top, const bool *relaxed, long *nearest)
{
    long nodes = top;

    while (gf_counts_obstacle(counts, nodes, relaxed) != R_NONE) {
        const long lower = step_down(counts, nodes, relaxed);

        if (lower > 0) {
            nodes = lower;
            continue;
        }
        /* Only a minimum is best shown at the largest count that the rest allow. */
        if (nearest)
            *nearest = gf_counts_obstacle(counts, nodes, relaxed) >= GF_RULE_COUNT &&
                               nodes < gf_most_nodes()
                           ? nodes
                           : 1;
        return look_ahead(counts, look_behind(counts, nodes, relaxed), relaxed);
    }
    return look_ahead(counts, nodes, relaxed);
}
