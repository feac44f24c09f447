#include "study/fit/counts.h"

#include <math.h>

#include "study/fit/screen.h"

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

static gf_status move_trial(gf_counts *counts, long nodes)
{
    if (counts->trial_nodes == nodes)
        return GF_OK;
    gf_loader *loader = gf_trial_start(counts->trial, counts->site);

    gf_set_nodes(loader, counts->nodes_key, nodes);
    const gf_status status = gf_trial_move(counts->trial, loader);

    counts->trial_nodes = status == GF_OK ? nodes : 0;
    return status;
}

gf_status gf_counts_judge(gf_counts *counts, long nodes)
{
    gf_trial *trial = counts->trial;
    gf_status status = move_trial(counts, nodes);

    if (status == GF_OK)
        status = gf_plan_judge(trial->plan, &trial->judgement, trial->errors);
    /* A refusal is reported afresh each time. */
    if (status != GF_OK)
        counts->trial_nodes = 0;
    return status;
}

double gf_counts_number(gf_counts *counts, gf_figure figure, int group)
{
    const gf_slot *slot = NULL;

    return gf_trial_figure(counts->trial, figure, group, &slot) == GF_OK ? slot->number : NAN;
}

static bool falls_short(gf_trial *trial, const gf_limit *limit)
{
    const gf_slot *slot = NULL;

    return limit->figure != F_NONE && limit->group != GF_NO_SUCH_GROUP &&
           gf_trial_figure(trial, limit->figure, limit->group, &slot) == GF_OK &&
           slot->number < limit->min;
}

static bool *new_marks(gf_counts *counts)
{
    bool *marks = gf_arena_alloc(&counts->arena, gf_obstacle_count(counts), sizeof *marks);

    if (!marks)
        counts->status = GF_NO_MEMORY;
    return marks;
}

static void judge_whole(gf_counts *counts, gf_tried *tried)
{
    bool *blocked = tried->blocked ? NULL : new_marks(counts);

    if (!blocked)
        return;
    const gf_status status = gf_counts_judge(counts, tried->nodes);
    const gf_judgement *judgement = &counts->trial->judgement;

    tried->blocked = blocked;
    blocked[R_BAD_INPUT] = status != GF_OK;
    if (status != GF_OK && status != GF_BAD_INPUT)
        counts->status = status;
    for (gf_rule rule = 1; status == GF_OK && rule < GF_RULE_COUNT; rule++)
        blocked[rule] = judgement->breaks[rule];
    for (size_t i = 0; status == GF_OK && i < judgement->limits.count; i++)
        if (judgement->limits.states[i] == GF_LIMIT_BROKEN)
            blocked[gf_obstacle_of_limit(
                i, falls_short(counts->trial, &judgement->limits.limits[i]))] = true;
}

/* NULL once the search has failed. */
static gf_tried *try_count(gf_counts *counts, long nodes)
{
    if (counts->status != GF_OK)
        return NULL;
    for (size_t i = 0; i < counts->tried_count; i++)
        if (counts->tried[i]->nodes == nodes)
            return counts->tried[i];
    bool *screened = new_marks(counts);
    gf_tried *tried = gf_arena_alloc(&counts->arena, 1, sizeof *tried);
    gf_tried **all =
        gf_arena_grow(&counts->arena, counts->tried, counts->tried_count, sizeof(gf_tried *));
    if (!screened || !tried || !all) {
        counts->status = GF_NO_MEMORY;
        return NULL;
    }
    *tried = (gf_tried){.nodes = nodes, .screened = screened};
    all[counts->tried_count++] = tried;
    counts->tried = all;
    if (move_trial(counts, nodes) != GF_OK || gf_screen_count(counts, tried) != GF_OK) {
        counts->trial_nodes = 0;
        judge_whole(counts, tried);
    }
    return counts->status == GF_OK ? tried : NULL;
}

static const bool *known_obstacles(const gf_tried *tried)
{
    return tried->blocked ? tried->blocked : tried->screened;
}

static gf_obstacle first_known(const gf_counts *counts, const gf_tried *tried, const bool *relaxed)
{
    for (gf_obstacle obstacle = 1; tried && obstacle < gf_obstacle_count(counts); obstacle++)
        if (known_obstacles(tried)[obstacle] && !(relaxed && relaxed[obstacle]))
            return obstacle;
    return R_NONE;
}

gf_obstacle gf_counts_obstacle(gf_counts *counts, long nodes, const bool *relaxed)
{
    gf_tried *tried = try_count(counts, nodes);

    if (tried)
        judge_whole(counts, tried);
    return first_known(counts, tried, relaxed);
}

gf_obstacle gf_counts_any_obstacle(gf_counts *counts, long nodes, const bool *relaxed)
{
    const gf_obstacle known = first_known(counts, try_count(counts, nodes), relaxed);

    return known != R_NONE ? known : gf_counts_obstacle(counts, nodes, relaxed);
}

static bool passes(gf_counts *counts, long nodes, const bool *relaxed)
{
    return gf_counts_any_obstacle(counts, nodes, relaxed) == R_NONE;
}

/* No edge rests on a guess, and one that is wrong puts all the others in doubt. */
static void check_guess(gf_counts *counts, long nodes, const bool *relaxed)
{
    gf_tried *edge = try_count(counts, nodes);

    if (!edge || edge->guessed == R_NONE || (relaxed && relaxed[edge->guessed]))
        return;
    judge_whole(counts, edge);
    if (known_obstacles(edge)[edge->guessed])
        return;
    counts->guessed_wrong = true;
    for (size_t i = 0; i < counts->tried_count; i++) {
        gf_tried *tried = counts->tried[i];

        if (tried->guessed == R_NONE)
            continue;
        tried->screened[tried->guessed] = false;
        tried->in_doubt = tried->guessed;
        tried->guessed = R_NONE;
    }
}

/* A count that is refused shows nothing to be clear. */
static bool seems_clear_of(const gf_tried *tried, gf_obstacle obstacle)
{
    return !known_obstacles(tried)[obstacle] && !known_obstacles(tried)[R_BAD_INPUT];
}

/* Where the screen is known to show the obstacle, its word is taken: the count at which the search
 * stops is judged whole in any case. */
static bool is_clear_of(gf_counts *counts, long nodes, gf_obstacle obstacle, bool screen_shows_it)
{
    gf_tried *tried = try_count(counts, nodes);

    if (tried && seems_clear_of(tried, obstacle) &&
        (!screen_shows_it || tried->in_doubt == obstacle))
        judge_whole(counts, tried);
    return !tried || seems_clear_of(tried, obstacle);
}

/* Coarse counts are a quarter apart and the same for every obstacle, so each is planned once. */
static long coarse_count_below(long nodes)
{
    long coarse = 0;

    while (coarse + 1 + coarse / 4 < nodes)
        coarse += 1 + coarse / 4;
    return coarse;
}

/* A count below `from` at which the obstacle ends: down the coarse counts, and then by bisection. 0
 * if no coarse count is clear of it. */
static long last_clear_of(gf_counts *counts, const gf_tried *from, gf_obstacle obstacle)
{
    const bool shows = from->screened[obstacle] || from->in_doubt == obstacle;
    long high = from->nodes;
    long low = coarse_count_below(high);

    for (; low > 0 && !is_clear_of(counts, low, obstacle, shows); low = coarse_count_below(low))
        high = low;
    while (high - low > 1) {
        const long middle = low + (high - low) / 2;

        *(is_clear_of(counts, middle, obstacle, shows) ? &low : &high) = middle;
    }
    const gf_tried *edge = try_count(counts, high);

    if (edge && edge->guessed == obstacle)
        check_guess(counts, high, NULL);
    return low;
}

static bool is_full(gf_counts *counts, long nodes, const bool *relaxed)
{
    static const gf_rule capacities[] = {R_GRID_LIMIT, R_RACK_COUNT, R_HALL_COUNT,
                                         R_CONTRACT_POWER};
    const gf_tried *tried = try_count(counts, nodes);

    for (size_t i = 0; tried && i < GF_COUNT(capacities); i++)
        if (known_obstacles(tried)[capacities[i]] && !(relaxed && relaxed[capacities[i]]))
            return true;
    return !tried;
}

static long look_ahead(gf_counts *counts, long best, const bool *relaxed)
{
    int full = 0;

    for (long nodes = best + 1;
         nodes <= best + LOOK_AHEAD && nodes <= gf_most_nodes() && full < LOOK_AHEAD_WHEN_FULL;
         nodes++) {
        if (nodes == best + 1)
            check_guess(counts, nodes, relaxed);
        if (passes(counts, nodes, relaxed))
            best = nodes;
        full = is_full(counts, nodes, relaxed) ? full + 1 : 0;
    }
    return best;
}

static long look_behind(gf_counts *counts, long from, const bool *relaxed)
{
    for (long nodes = from - 1; nodes > 0 && nodes >= from - LOOK_AHEAD; nodes--)
        if (passes(counts, nodes, relaxed))
            return nodes;
    return 0;
}

static long clear_one_known(gf_counts *counts, const gf_tried *from, const bool *relaxed)
{
    for (gf_obstacle obstacle = 1; obstacle < gf_obstacle_count(counts); obstacle++) {
        const long clear = known_obstacles(from)[obstacle] && !(relaxed && relaxed[obstacle])
                               ? last_clear_of(counts, from, obstacle)
                               : 0;
        if (clear > 0)
            return clear;
    }
    return 0;
}

/* The next count down that clears one of the obstacles at `nodes`; 0 if none can be cleared. */
static long step_down(gf_counts *counts, long nodes, const bool *relaxed)
{
    gf_tried *from = try_count(counts, nodes);
    const long clear = from ? clear_one_known(counts, from, relaxed) : 0;

    if (clear > 0 || !from || from->blocked)
        return clear;
    judge_whole(counts, from);
    return clear_one_known(counts, from, relaxed);
}

static long search_down(gf_counts *counts, long top, const bool *relaxed, long *nearest)
{
    long nodes = top;

    while (!passes(counts, nodes, relaxed)) {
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

long gf_counts_largest(gf_counts *counts, long top, const bool *relaxed, long *nearest)
{
    const bool guesses = !counts->guessed_wrong;
    const long nodes = search_down(counts, top, relaxed, nearest);

    return guesses && counts->guessed_wrong ? search_down(counts, top, relaxed, nearest) : nodes;
}
