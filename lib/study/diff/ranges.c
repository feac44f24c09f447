/* Whether another site becomes the cheapest inside the ranges of the defaults, and where. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/names.h"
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
    bool moves_families;  /* a key is shown that others move with */
    const char *faults;   /* the ends of ranges at which the winner fails */
    const char *switches; /* what stating a key of the table does besides */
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

/* The figure that stands for a family whose members are a list of parts; else F_NONE. */
static gf_figure total_of(const option *one, move m)
{
    const char *total = gf_family_about(m.family)->total;

    return m.entry || !total || gf_family_lead(one->reliance, m.family) ? F_NONE
                                                                        : gf_figure_named(total);
}

/* What a move shifts in one site. */
typedef struct setting {
    const char *key, *assumed, *now;
    double factor;
    gf_key lead;
    const char *leads; /* its plain key, where others move with it; else NULL */
} setting;

/* The site's probe must stand at `position`. */
static setting setting_in(const contest *all, size_t side, move m, double position)
{
    const gf_comparison *c = all->c;
    option *one = &all->options[side];
    const gf_reliance *own = one->reliance;
    const gf_ranged *lead = m.entry ? &own->of[m.ranged] : gf_family_lead(own, m.family);
    const gf_figure total = total_of(one, m);
    const bool leads = lead && !m.entry && gf_lead_has_followers(own, m.family);

    if (lead)
        return (setting){leads ? gf_diff_format_text(c, "%s +", lead->path) : lead->path,
                         gf_ranged_text(own, lead, 0),
                         gf_ranged_text(own, lead, position),
                         gf_spread_factor(&lead->spread, position),
                         lead->key,
                         leads ? lead->path : NULL};
    const gf_unit unit = gf_figure_about(total)->unit;
    const double was = gf_side_number(&c->sides[side], gf_figure_name(total));
    const double now = gf_probe_number(&one->probe, total);

    return (setting){
        gf_family_key(own, m.family),
        gf_diff_format_text(c, "%s", gf_show(was, unit, own->currency, GF_REPORT_DIGITS).text),
        gf_diff_format_text(c, "%s", gf_show(now, unit, own->currency, GF_REPORT_DIGITS).text),
        now / was};
}

/* Whether a site fails in the last trial. */
static bool fails_now(const contest *all, size_t side)
{
    option *one = &all->options[side];
    const bool turned = takes_part(one, all->move) && gf_probe_turn(&one->probe);

    return gf_result_passes(all->c->sides[side].result) ? turned : !turned || one->probe.passes;
}

static const char *with_item(const contest *all, const char *list, const char *separator,
                             const char *item)
{
    return strstr(list, item) ? list : gf_list_add(&all->c->result->arena, list, separator, item);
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
    const double share = isnan(root.high) ? 1 : root.high;
    setting first = {NULL};
    const char *whose = "";
    bool alike = true;

    (void)excess_at(share, all);
    for (size_t i = 0; i < c->count; i++) {
        if (!takes_part(&all->options[i], m))
            continue;
        const setting own = setting_in(all, i, m, m.end * share);

        alike = alike && (!first.key || strcmp(first.assumed, own.assumed) == 0);
        whose = !first.key ? gf_side_name(c, &c->sides[i]) : c->count == 2 ? "both" : "several";
        first = first.key ? first : own;
    }
    /* A family goes by the name of one default, whose own turn is the one that stating it gives. */
    if (!first.key || (first.leads && is_listed(all->table, first.leads, whose)))
        return;
    const size_t rival = rival_of(all);
    const bool fails = fails_now(all, rival);

    gf_table_text(all->table, first.key);
    gf_table_text(all->table, whose);
    gf_table_text(all->table, alike ? first.assumed : "several");
    gf_table_text(all->table,
                  alike ? first.now : gf_diff_format_text(c, "%+.0f%%", 100 * (first.factor - 1)));
    gf_table_text(all->table, gf_side_name(c, &c->sides[rival]));
    gf_table_text(all->table, fails ? "fails" : "passes");
    gf_table_number(all->table, m.end * share);
    all->moves_families |= first.leads != NULL;
    if (gf_key_about(first.lead)->switches)
        all->switches =
            with_item(all, all->switches, " ",
                      gf_diff_format_text(c, "Stating %s does more: %s.", gf_key_name(first.lead),
                                          gf_key_about(first.lead)->switches));
}

/* At the end of a family's range, in the last trial. */
static void judge_winner(contest *all)
{
    option *winner = &all->options[all->winner];
    const move m = all->move;

    if (m.entry || !takes_part(winner, m) || !gf_result_passes(all->c->sides[all->winner].result) ||
        !gf_probe_may_turn(&winner->probe, m.family))
        return;
    const char *rule = gf_probe_turn(&winner->probe);
    if (!rule)
        return;
    const setting at = setting_in(all, all->winner, m, m.end);
    all->moves_families |= at.leads != NULL;
    all->faults = with_item(all, all->faults, ", or ",
                            gf_diff_format_text(all->c, "%s at %s (%s)", at.key, at.now, rule));
}

static void try_move(contest *all, move m)
{
    const option *winner = &all->options[all->winner];
    const size_t count = all->c->count;
    double *changes = gf_arena_alloc(&all->c->result->arena, 2 * count, sizeof *changes);
    /* Otherwise its family's move has counted all that it does. */
    const bool is_independent = !m.entry || *m.entry || gf_family_about(m.family)->key;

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
        judge_winner(all);
        if (excess > 0 && gf_differs(winner->now, winner->now - excess))
            add_turn(all);
    }
    for (size_t i = 0; changes && is_independent && i < count; i++)
        gf_quadrature_add(&all->options[i].lead, changes[2 * i], changes[2 * i + 1]);
}

/* One that some site lacks, one that leads its family, or a price in a list of parts, of which the
 * sites buy different amounts. Not if an earlier site has brought it, or if it is its whole family.
 */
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
    const gf_reliance *own = all->options[side].reliance;

    return members > sharing && (sharing < all->c->count || (info->key && !info->hourly) ||
                                 gf_family_lead(own, m.family) == &own->of[m.ranged]);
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
    return gf_differs(all->options[all->winner].cost, all->options[rival_of(all)].cost);
}

static gf_status start_probes(const contest *all)
{
    for (size_t i = 0; i < all->c->count; i++) {
        option *one = &all->options[i];
        gf_status status = gf_probe_start(&one->probe, all->c->sides[i].plan);

        if (status != GF_OK)
            return status;
        one->offset = one->cost - gf_probe_number(&one->probe, all->figure);
        one->reliance = gf_reliance_of(one->probe.trial.plan, &all->c->result->arena);
        status = one->reliance ? gf_probe_judge(&one->probe, &all->c->result->arena) : GF_NO_MEMORY;
        if (status != GF_OK)
            return status;
    }
    return GF_OK;
}

/* The 10th percentile of how far a site is above the winner for -1, and the 90th for 1. */
static double gap_at(const contest *all, size_t side, double end)
{
    const option *one = &all->options[side];

    return one->cost - all->options[all->winner].cost + gf_quadrature_decile(one->lead, end);
}

static const char *money(const contest *all, double amount)
{
    return gf_diff_format_text(all->c, "%s",
                               gf_show(amount, U_MONEY, all->options->reliance->currency, 2).text);
}

/* Over the site that comes nearest within the ranges. */
static void note_lead(const contest *all)
{
    const gf_comparison *c = all->c;
    const gf_side *winner = &c->sides[all->winner];
    size_t rival = all->winner == 0;

    for (size_t i = 0; i < c->count; i++)
        if (i != all->winner && gap_at(all, i, -1) < gap_at(all, rival, -1))
            rival = i;
    const double low = gap_at(all, rival, -1);
    const char *verdict =
        gf_table_rows(all->table) > 0 ? "That changes inside the range of each default here"
        : low < 0 ? "No one default changes that inside its range, but several together can"
                  : "No one default changes that inside its range";

    gf_diff_note(c, winner, "ranges", "%s is least in %s%s. %s.",
                 gf_figure_about(all->figure)->label, gf_side_name(c, winner),
                 gf_result_passes(winner->result) ? "" : ", though it fails", verdict);
    if (gf_has_moved(low, gap_at(all, rival, 1), U_MONEY))
        gf_diff_note(
            c, winner, "ranges",
            "With all their effects in quadrature, its lead over %s is %s to %s in 8 cases of 10.",
            gf_side_name(c, &c->sides[rival]), money(all, low), money(all, gap_at(all, rival, 1)));
}

static void note_verdicts(const contest *all)
{
    const gf_comparison *c = all->c;
    const gf_side *winner = &c->sides[all->winner];
    size_t best = c->count;

    if (*all->faults)
        gf_diff_note(c, winner, "ranges", "Inside the ranges %s fails with %s.",
                     gf_side_name(c, winner), all->faults);
    if (gf_result_passes(winner->result))
        return;
    for (size_t i = 0; i < c->count; i++)
        if (gf_result_passes(c->sides[i].result) &&
            (best == c->count || all->options[i].cost < all->options[best].cost))
            best = i;
    if (best == c->count)
        gf_diff_note(c, NULL, "ranges", "No site passes, so there is no winner.");
    else
        gf_diff_note(c, &c->sides[best], "ranges", "The cheapest that passes is %s.",
                     gf_side_name(c, &c->sides[best]));
}

static void conclude(const contest *all)
{
    const gf_comparison *c = all->c;
    bool stands_in = false;
    bool holds_fleets = false;

    for (const option *one = all->options; one < all->options + c->count; one++) {
        stands_in |= one->probe.stance.follows_load;
        holds_fleets |= one->probe.holds_fleets;
    }
    gf_result_add_table(c->result, all->table);
    gf_section_start(c->result, all->table->title);
    if (gf_table_rows(all->table) > 0)
        gf_section_add_table(c->result, all->table);
    note_lead(all);
    note_verdicts(all);
    if (all->moves_families)
        gf_diff_note(c, NULL, "ranges",
                     "A key with + moves with the rest of its family, and alone does less.");
    if (*all->switches)
        gf_diff_note(c, NULL, "ranges", "%s", all->switches);
    if (holds_fleets && (gf_table_rows(all->table) > 0 || *all->faults))
        gf_diff_note(c, NULL, "ranges",
                     "Fleets keep their counts here; a speed that is stated sizes them again, "
                     "which shifts the turn.");
    if (stands_in)
        gf_diff_note(c, NULL, "ranges",
                     "Load following stood in for least-cost dispatch, so what the dispatch saves "
                     "was held fixed.");
    if (all->is_partial)
        gf_diff_note(c, NULL, "ranges", "Some defaults were not tried.");
}

gf_status gf_diff_ranges(const gf_comparison *c)
{
    const gf_column columns[] = {
        {"key", "Key to state", .is_text = true},
        {"site", "In", .is_text = true},
        {"assumed", "Assumed", .is_text = true},
        {"turns_at", "Turns at", .is_text = true},
        {"winner", "Then cheaper", .is_text = true, .machine_only = c->count == 2},
        {"verdict", "Cheaper one", .is_text = true},
        {"position", "Position in its range", U_RATIO, .machine_only = true},
    };
    contest all = {c, calloc(c->count, sizeof(option)), .faults = "", .switches = "",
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
