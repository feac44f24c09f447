/* Whether another site becomes the cheapest inside the ranges of the defaults, and where. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "model/numeric/quadrature.h"
#include "model/numeric/root.h"
#include "study/diff/diff.h"
#include "study/ranges/probe.h"
#include "study/study_figures.h"

typedef struct option {
    gf_probe probe;
    const gf_reliance *reliance;
    double cost, offset; /* the site's own, and what that is above the probe's */
    double now;          /* in the last trial */
    gf_quadrature lead;  /* of how far it is above the winner */
} option;

/* A family in every site; or else one default, in the sites where it is that of `entry`. */
typedef struct move {
    gf_family family;
    size_t ranged;
    const char *entry;
    double end;
} move;

typedef struct contest {
    const gf_comparison *c;
    option *options;
    size_t winner;
    gf_figure figure;
    gf_table *table;
    move move;
    bool is_partial;
    bool has_shares; /* some turn is of a family that no one value stands for */
} contest;

static bool takes_part(const option *one, move m)
{
    const gf_ranged *ranged = &one->reliance->of[m.ranged];

    return m.entry ? ranged->is_used && strcmp(ranged->entry, m.entry) == 0
                   : one->reliance->members[m.family] > 0;
}

/* The cheapest of the others, in the last trial. */
static size_t rival_of(const contest *all)
{
    size_t rival = all->winner == 0;

    for (size_t i = 0; i < all->c->count; i++)
        if (i != all->winner && all->options[i].now < all->options[rival].now)
            rival = i;
    return rival;
}

/* How much more the winner costs than its rival, at a share of the way to the move's end. */
static double excess_at(double share, const void *context)
{
    const contest *all = context;
    const move m = all->move;

    for (option *one = all->options; one < all->options + all->c->count; one++) {
        one->now = one->cost;
        if (!takes_part(one, m))
            continue;
        if (m.entry)
            one->probe.stance.positions[m.ranged] = share * m.end;
        else
            gf_move_family(&one->probe.stance, one->reliance, m.family, share * m.end);
        gf_probe_move(&one->probe);
        one->now = gf_probe_number(&one->probe, all->figure) + one->offset;
    }
    return all->options[all->winner].now - all->options[rival_of(all)].now;
}

static const char *text_at(const gf_reliance *reliance, move m, double position)
{
    return m.entry ? gf_ranged_text(reliance, &reliance->of[m.ranged], position)
                   : gf_family_text(reliance, m.family, position);
}

/* For sites that have different numbers for a family. */
static const char *relative_text(const gf_comparison *c, const gf_reliance *reliance, move m,
                                 double position)
{
    const gf_ranged *lead = m.entry ? &reliance->of[m.ranged] : gf_family_lead(reliance, m.family);

    if (!lead)
        return gf_family_text(reliance, m.family, position);
    return gf_diff_format_text(c, "%+.0f%%", 100 * (gf_spread_factor(&lead->spread, position) - 1));
}

static bool is_listed(const gf_table *table, const char *key, const char *whose)
{
    for (size_t row = 0; row < gf_table_rows(table); row++)
        if (strcmp(gf_table_cell(table, row, 0)->text, key) == 0 &&
            strcmp(gf_table_cell(table, row, 1)->text, whose) == 0)
            return true;
    return false;
}

static void add_turn(contest *all)
{
    const gf_comparison *c = all->c;
    const move m = all->move;
    const double tolerance = 1e-3;
    const gf_root root = gf_find_root(excess_at, all, 0, 1, tolerance);
    const double position = m.end * (root.low + root.high) / 2;
    const gf_reliance *first = NULL;
    const char *whose = "all";
    bool alike = true;

    (void)excess_at(isnan(root.high) ? 1 : root.high, all);
    for (size_t i = 0; i < c->count; i++) {
        const gf_reliance *own = all->options[i].reliance;

        if (!takes_part(&all->options[i], m))
            continue;
        alike = alike && (!first || strcmp(text_at(first, m, 0), text_at(own, m, 0)) == 0);
        whose = !first ? gf_side_name(c, &c->sides[i]) : c->count == 2 ? "both" : "several";
        first = first ? first : own;
    }
    if (!first)
        return;
    const char *key = m.entry ? first->of[m.ranged].path : gf_family_key(first, m.family);
    /* A family goes by the name of one default, whose own turn is the one that stating it gives. */
    if (!m.entry && is_listed(all->table, key, whose))
        return;
    all->has_shares |= !m.entry && !gf_family_lead(first, m.family);
    gf_table_text(all->table, key);
    gf_table_text(all->table, whose);
    gf_table_text(all->table, alike ? text_at(first, m, 0) : "several");
    gf_table_text(all->table,
                  alike ? text_at(first, m, position) : relative_text(c, first, m, position));
    gf_table_text(all->table, gf_side_name(c, &c->sides[rival_of(all)]));
    gf_table_number(all->table, position);
}

static void try_move(contest *all, move m)
{
    const option *winner = &all->options[all->winner];
    const size_t count = all->c->count;
    double *changes = gf_arena_alloc(&all->c->result->arena, 2 * count, sizeof *changes);

    for (size_t end = 0; changes && end < 2; end++) {
        m.end = end ? 1 : -1;
        all->move = m;
        const double excess = excess_at(1, all);

        for (size_t i = 0; i < count; i++) {
            const option *one = &all->options[i];
            const double change = (one->now - winner->now) - (one->cost - winner->cost);

            all->is_partial |= isnan(change);
            changes[2 * i + end] = isnan(change) ? 0 : change;
        }
        if (excess > 0 && gf_differs(winner->now, winner->now - excess))
            add_turn(all);
    }
    for (size_t i = 0; changes && i < count; i++)
        gf_quadrature_add(&all->options[i].lead, changes[2 * i], changes[2 * i + 1]);
}

/* One that some site lacks, or a price in a list of parts, of which the sites buy different
 * amounts. Not if an earlier site has brought it, or if it is its whole family. */
static bool moves_alone(const contest *all, size_t side, move m)
{
    size_t sharing = 0;
    size_t members = 0;

    for (size_t i = 0; i < all->c->count; i++) {
        if (i < side && takes_part(&all->options[i], m))
            return false;
        sharing += takes_part(&all->options[i], m);
        members += all->options[i].reliance->members[m.family];
    }
    const gf_family_info *info = gf_family_about(m.family);
    return members > sharing && (sharing < all->c->count || (info->key && !info->hourly));
}

static void try_family(contest *all, gf_family family)
{
    const gf_family_info *info = gf_family_about(family);
    bool is_used = false;
    bool is_large = false;

    for (size_t i = 0; i < all->c->count; i++) {
        is_used |= all->options[i].reliance->members[family] > 0;
        is_large |= all->options[i].probe.is_large;
    }
    if (!is_used || info->costless)
        return;
    if (is_large && !info->major) {
        all->is_partial = true;
        return;
    }
    for (size_t side = 0; side < all->c->count; side++) {
        for (size_t i = 0; i < GF_RANGED_COUNT; i++) {
            const gf_ranged *one = &all->options[side].reliance->of[i];
            const move alone = {family, i, one->entry};

            if (one->spread.family == family && moves_alone(all, side, alone))
                try_move(all, alone);
        }
    }
    try_move(all, (move){family});
}

/* False if the sites have no cost in common, or the two cheapest cost the same. */
static bool find_winner(contest *all)
{
    const gf_comparison *c = all->c;
    size_t with_compute = 0;

    for (size_t i = 0; i < c->count; i++) {
        if (!c->sides[i].site || !gf_costs_compare(c->sides, &c->sides[i]))
            return false;
        with_compute += c->sides[i].markets != NULL;
    }
    all->figure =
        with_compute > 0 ? gf_unit_cost_in(gf_measure_of(c->sides, c->count)) : F_COST_NET_PRESENT;
    for (size_t i = 0; i < c->count; i++) {
        option *one = &all->options[i];

        one->cost = all->figure ? gf_side_number(&c->sides[i], gf_figure_name(all->figure)) : NAN;
        one->now = one->cost;
        if (isnan(one->cost))
            return false;
        all->winner = one->cost < all->options[all->winner].cost ? i : all->winner;
    }
    return gf_has_moved(all->options[all->winner].cost, all->options[rival_of(all)].cost, U_MONEY);
}

static gf_status start_probes(const contest *all)
{
    for (size_t i = 0; i < all->c->count; i++) {
        option *one = &all->options[i];
        const gf_status status = gf_probe_start(&one->probe, all->c->sides[i].plan);

        if (status != GF_OK)
            return status;
        one->offset = one->cost - gf_probe_number(&one->probe, all->figure);
        one->reliance = gf_reliance_of(one->probe.trial.plan, &all->c->result->arena);
        if (!one->reliance)
            return GF_NO_MEMORY;
    }
    return GF_OK;
}

static void conclude(const contest *all)
{
    const gf_comparison *c = all->c;
    const gf_side *winner = &c->sides[all->winner];
    const char *verdict =
        "No one default changes that inside its range, and all together seldom do";
    bool stands_in = false;

    for (const option *one = all->options; one < all->options + c->count; one++) {
        stands_in |= one->probe.stance.follows_load;
        if (one->cost - all->options[all->winner].cost + gf_quadrature_decile(one->lead, -1) < 0)
            verdict = "No one default changes that inside its range, but several together can";
    }
    gf_result_add_table(c->result, all->table);
    gf_section_start(c->result, all->table->title);
    if (gf_table_rows(all->table) > 0) {
        gf_section_add_table(c->result, all->table);
        verdict = "That changes inside the range of each default here";
    }
    gf_diff_note(c, winner, "ranges", "%s is least in %s%s. %s.%s%s",
                 gf_figure_about(all->figure)->label, gf_side_name(c, winner),
                 gf_result_passes(winner->result) ? "" : ", though it fails", verdict,
                 stands_in ? " Load following stood in for least-cost dispatch, so what the "
                             "dispatch saves was held fixed."
                           : "",
                 all->is_partial ? " Some defaults were not tried." : "");
    if (all->has_shares)
        gf_diff_remark(c, "A share \"to low\" or \"to high\" is how far those values have all gone "
                          "towards that end of their ranges.");
}

gf_status gf_diff_ranges(const gf_comparison *c)
{
    static const gf_column columns[] = {
        {"key", "Key to state", .is_text = true},
        {"site", "In", .is_text = true},
        {"assumed", "Assumed", .is_text = true},
        {"turns_at", "Turns at", .is_text = true},
        {"winner", "Then cheaper", .is_text = true},
        {"position", "Position in its range", U_RATIO, .machine_only = true},
    };
    contest all = {c, calloc(c->count, sizeof(option)),
                   .table =
                       gf_study_table_new(c->result, "diff.turns", columns, GF_COUNT(columns))};
    gf_status status = all.options && all.table ? GF_OK : GF_NO_MEMORY;

    if (status == GF_OK && find_winner(&all)) {
        status = start_probes(&all);
        for (gf_family family = 1; status == GF_OK && family < GF_FAMILY_COUNT; family++)
            try_family(&all, family);
        if (status == GF_OK)
            conclude(&all);
    }
    for (size_t i = 0; all.options && i < c->count; i++)
        gf_trial_end(&all.options[i].probe.trial, NULL);
    free(all.options);
    return status;
}
