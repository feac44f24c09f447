/* The figures that moved. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "study/diff/diff.h"
#include "study/study_figures.h"

/* Reports show three digits, so less than this cannot be seen in them. */
static const double noise_share = 1e-3;
static const double noise_floor = 1e-9;

bool gf_has_moved(double before, double after, gf_unit unit)
{
    const double noise = gf_unit_about(unit)->whole ? 0 : noise_share * fabs(before);

    return fabs(after - before) > gf_max(noise, noise_floor);
}

/* One of the two may be missing. */
typedef struct move {
    const gf_result_figure *before, *after;
    double size; /* by which moves are ordered */
} move;

static const gf_result_figure *either(const move *one)
{
    return one->after ? one->after : one->before;
}

static bool is_numeric(const move *one)
{
    return one->before && one->after && !one->after->word;
}

static int by_name(const void *left, const void *right)
{
    return strcmp(((const gf_result_figure *)left)->name, ((const gf_result_figure *)right)->name);
}

static int by_size(const void *left, const void *right)
{
    const move *a = left;
    const move *b = right;

    return a->size != b->size ? (a->size < b->size ? 1 : -1) : by_name(either(a), either(b));
}

/* The size of a move is what its row shows: a share of the old value, or points of a share. A
 * kelvin ranks as one per cent. Words and rises from zero come first, and figures of one side only
 * last. */
static bool measure(move *one)
{
    const double per_cent = 0.01;

    one->size = -1;
    if (!one->before || !one->after)
        return true;
    one->size = INFINITY;
    if (!is_numeric(one))
        return strcmp(one->before->word, one->after->word) != 0;
    const double before = one->before->number;
    const double change = fabs(one->after->number - before);
    const gf_unit unit = one->after->unit;
    if (gf_unit_is_share(unit) || unit == U_C)
        one->size = unit == U_C ? change * per_cent : change;
    else if (before != 0)
        one->size = gf_round(change / fabs(before), GF_MACHINE_DIGITS / 2);
    return gf_has_moved(before, one->after->number, unit);
}

/* With one group, its figures only repeat the site's. */
static gf_result_figure *sorted_figures(const gf_comparison *c, const gf_side *side, size_t *count)
{
    const gf_result *result = side->result;
    const bool has_groups = side->site && gf_site_group_count(side->site) > 1;
    gf_result_figure *all =
        gf_arena_alloc(&c->result->arena, result->figure_count + 1, sizeof *all);

    *count = 0;
    for (size_t i = 0; all && i < result->figure_count; i++)
        if (has_groups || !result->figures[i].group)
            all[(*count)++] = result->figures[i];
    if (all)
        qsort(all, *count, sizeof *all, by_name);
    return all;
}

static move *find_moves(const gf_comparison *c, size_t *count)
{
    size_t old_count = 0;
    size_t new_count = 0;
    const gf_result_figure *before = sorted_figures(c, &c->sides[0], &old_count);
    const gf_result_figure *after = sorted_figures(c, &c->sides[1], &new_count);
    move *moves = gf_arena_alloc(&c->result->arena, old_count + new_count + 1, sizeof *moves);

    *count = 0;
    if (!before || !after || !moves)
        return NULL;
    for (size_t i = 0, j = 0; i < old_count || j < new_count;) {
        const int order = i == old_count ? 1 : j == new_count ? -1 : by_name(&before[i], &after[j]);

        moves[*count] = (move){order <= 0 ? &before[i++] : NULL, order >= 0 ? &after[j++] : NULL};
        *count += measure(&moves[*count]);
    }
    qsort(moves, *count, sizeof *moves, by_size);
    return moves;
}

static void add_value(const gf_comparison *c, gf_table *shown, gf_table *exact,
                      const gf_result_figure *figure)
{
    gf_table_text(shown, !figure        ? "-"
                         : figure->word ? figure->word
                                        : gf_diff_format_quantity(c, figure->number, figure->unit));
    if (figure && figure->word)
        gf_table_text(exact, figure->word);
    else
        gf_table_number(exact, figure ? figure->number : NAN);
}

static const char *short_change(const gf_comparison *c, const move *one)
{
    if (!is_numeric(one))
        return one->size > 0 ? "" : one->after ? "new" : "gone";
    const double before = one->before->number;
    const double after = one->after->number;
    if (gf_unit_is_share(one->after->unit) || one->after->unit == U_C)
        return gf_change_text(c, before, after, one->after->unit);
    return before == 0 ? ""
                       : gf_diff_format_text(c, "%s%s", after < before ? "-" : "+",
                                             gf_diff_format_quantity(c, one->size, U_FRACTION));
}

void gf_diff_figures(const gf_comparison *c)
{
    enum {
        MOST_ROWS = 20,
        SHOWN_COLUMNS = 4
    };
    static const gf_column columns[] = {
        {"figure", "Figure", .is_text = true},
        {"old", "Old", U_RATIO, .own_scale = true},
        {"new", "New", U_RATIO, .own_scale = true},
        {"change", "Change", U_RATIO, .own_scale = true},
        {"relative_change", "Of the old", U_FRACTION, .own_scale = true},
    };
    static const char title[] = "Figures that moved, largest first";
    gf_table *shown =
        gf_table_new(&c->result->arena, "diff.figures", title, columns, SHOWN_COLUMNS);
    gf_table *exact =
        gf_table_new(&c->result->arena, "diff.figures", title, columns, GF_COUNT(columns));
    size_t count = 0;
    const move *moves = find_moves(c, &count);

    if (!moves || !exact)
        return;
    for (const move *one = moves; one && one < moves + count; one++) {
        const double change = is_numeric(one) ? one->after->number - one->before->number : NAN;

        gf_table_text(shown, either(one)->name);
        gf_table_text(exact, either(one)->name);
        add_value(c, shown, exact, one->before);
        add_value(c, shown, exact, one->after);
        gf_table_text(shown, short_change(c, one));
        gf_table_number(exact, change);
        gf_table_number(exact, is_numeric(one) ? change / fabs(one->before->number) : NAN);
    }
    gf_study_put(c->result, "diff.figures_moved", (double)count);
    gf_result_add_table(c->result, exact);
    if (count == 0 || !gf_both_exist(&c->sides[0], &c->sides[1]))
        return;
    gf_diff_show_some(c, shown, MOST_ROWS);
    gf_section_mark_detail(c->result);
}
