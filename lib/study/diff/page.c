/* Putting a diff's result together. */
#include <math.h>

#include "study/diff/diff.h"
#include "study/study_figures.h"

void gf_diff_remark(const gf_comparison *c, const char *format, ...)
{
    va_list args;

    va_start(args, format);
    const char *text = gf_arena_vformat(&c->result->arena, format, args);
    va_end(args);
    gf_section_add_remark(c->result, text);
}

void gf_diff_note(const gf_comparison *c, const gf_side *side, const char *topic,
                  const char *format, ...)
{
    va_list args;

    va_start(args, format);
    const char *text = gf_arena_vformat(&c->result->arena, format, args);
    va_end(args);
    gf_section_add_remark(c->result, text);
    gf_table_text(c->notes, side ? side->label : NULL);
    gf_table_text(c->notes, topic);
    gf_table_text(c->notes, text);
}

const char *gf_side_name(const gf_comparison *c, const gf_side *side)
{
    return c->count > 2 ? side->label : side == c->sides ? "the old site" : "the new site";
}

const char *gf_diff_format_text(const gf_comparison *c, const char *format, ...)
{
    va_list args;

    va_start(args, format);
    const char *text = gf_arena_vformat(&c->result->arena, format, args);
    va_end(args);
    return text;
}

const char *gf_diff_format_quantity(const gf_comparison *c, double number, gf_unit unit)
{
    return isfinite(number) ? gf_study_format_quantity(c->result, number, unit) : "-";
}

gf_table *gf_diff_side_table(const gf_comparison *c, const char *name, const char *title,
                             gf_column first)
{
    static const char *const pair[][2] = {{"old", "Old"}, {"new", "New"}};
    gf_column *columns = gf_arena_alloc(&c->result->arena, c->count + 1, sizeof *columns);

    if (!columns)
        return NULL;
    columns[0] = first;
    for (size_t i = 0; i < c->count; i++) {
        const char *label = gf_diff_format_text(c, "%s", c->sides[i].label);

        columns[i + 1] = c->count == 2 ? (gf_column){pair[i][0], pair[i][1], .is_text = true}
                                       : (gf_column){label, label, .is_text = true};
    }
    return gf_table_new(&c->result->arena, name, title, columns, c->count + 1);
}

void gf_diff_show_some(const gf_comparison *c, const gf_table *table, size_t most_rows)
{
    gf_table *some = table ? gf_table_copy(&c->result->arena, table) : NULL;

    if (!some || gf_table_rows(table) == 0)
        return;
    gf_section_start(c->result, table->title);
    gf_section_add_table(c->result, some);
    if (gf_table_rows(table) <= most_rows)
        return;
    some->cell_count = most_rows * some->column_count;
    gf_section_add_legend(c->result,
                          gf_diff_format_text(c, "And %zu more, which --table %s lists.",
                                              gf_table_rows(table) - most_rows, table->name));
}

double gf_side_number(const gf_side *side, const char *figure)
{
    double number = NAN;
    const gf_slot *slot = NULL;

    if (gf_result_number(side->result, figure, &number) == GF_OK)
        return number;
    const gf_figure wanted = side->plan ? gf_figure_named(figure) : F_NONE;
    return wanted != F_NONE && gf_step_about(side->plan->order.step_of[wanted])->on_demand &&
                   gf_plan_figure(side->plan, wanted, GF_SITE, &slot, NULL) == GF_OK
               ? slot->number
               : NAN;
}

gf_unit gf_change_unit(gf_unit unit)
{
    return unit == U_C ? U_K : unit;
}

/* A share of a share misleads, and one of a temperature means nothing. */
const char *gf_change_text(const gf_comparison *c, double before, double after, gf_unit unit)
{
    const char *sign = after < before ? "-" : "+";
    const double size = fabs(after - before);

    if (gf_unit_is_share(unit))
        return gf_diff_format_text(c, "%s%s points", sign,
                                   gf_diff_format_quantity(c, 100 * size, U_RATIO));
    const char *amount = gf_diff_format_quantity(c, size, gf_change_unit(unit));
    if (before == 0 || unit == U_C)
        return gf_diff_format_text(c, "%s%s", sign, amount);
    return gf_diff_format_text(c, "%s%s (%s%s)", sign, amount, sign,
                               gf_diff_format_quantity(c, size / fabs(before), U_FRACTION));
}
