/* A comparison's pictures: what moves and by how much, or the options against each other. */
#include <math.h>

#include "core/section.h"
#include "study/diff/diff.h"

static gf_table *new_bars(const gf_comparison *c, const char *label, gf_unit unit)
{
    const gf_column columns[] = {{"name", "Name", .is_text = true},
                                 {"value", label, unit, .own_scale = true},
                                 {"note", "Note", .is_text = true}};

    return gf_table_new(&c->result->arena, "bars", label, columns, GF_COUNT(columns));
}

static void add_bar(gf_table *table, const char *name, double value, const char *note)
{
    gf_table_text(table, name);
    gf_table_number(table, value);
    gf_table_text(table, note);
}

static gf_chart bars_of(const gf_table *table, const char *title, bool are_changes)
{
    return (gf_chart){GF_CHART_BARS,
                      title,
                      table,
                      .x = "name",
                      .y = "value",
                      .label = "note",
                      .ranked = are_changes,
                      .signs = are_changes};
}

static const char *from_to(const gf_comparison *c, double before, double after, gf_unit unit)
{
    return gf_diff_format_text(c, "%s to %s", gf_diff_format_quantity(c, before, unit),
                               gf_diff_format_quantity(c, after, unit));
}

/* Shares are left out, since a share of a share misleads. */
static void chart_headlines(const gf_comparison *c)
{
    gf_table *table = new_bars(c, "Change", U_FRACTION);
    const char *title = NULL;
    double most = 0;

    for (size_t i = 0; gf_diff_headline(i); i++) {
        const gf_headline *one = gf_diff_headline(i);
        const gf_unit unit = gf_figure_about(gf_figure_named(one->name))->unit;
        const double before = gf_side_number(&c->sides[0], one->name);
        const double after = gf_side_number(&c->sides[1], one->name);
        const double change = (after - before) / fabs(before);

        if (!gf_shows_headline(c, one) || gf_unit_is_share(unit) || !isfinite(change) ||
            !gf_has_moved(before, after, unit))
            continue;
        add_bar(table, one->label, change, from_to(c, before, after, unit));
        if (fabs(change) > most)
            title = gf_diff_format_text(c, "%s: %s by %s, the largest change", one->label,
                                        change > 0 ? "up" : "down",
                                        gf_diff_format_quantity(c, fabs(change), U_FRACTION));
        most = gf_max(most, fabs(change));
    }
    gf_section_add_chart(c->result, bars_of(table, title, true));
}

static void chart_costs(const gf_comparison *c)
{
    const double before = gf_side_number(&c->sides[0], "cost.net_present");
    const double after = gf_side_number(&c->sides[1], "cost.net_present");
    gf_table *table = new_bars(c, "Change in net present cost", U_MONEY);

    for (gf_cost_kind kind = 0; isfinite(after - before) && kind < GF_COST_KIND_COUNT; kind++) {
        const double was = c->sides[0].accounts->kinds[kind].present;
        const double is = c->sides[1].accounts->kinds[kind].present;

        if (gf_has_moved(was, is, U_MONEY))
            add_bar(table, gf_cost_kind_name(kind), is - was, from_to(c, was, is, U_MONEY));
    }
    gf_chart chart =
        bars_of(table,
                gf_diff_format_text(c, "The net present cost %s by %s in all",
                                    after < before ? "falls" : "rises",
                                    gf_diff_format_quantity(c, fabs(after - before), U_MONEY)),
                true);
    for (const gf_side *side = c->sides; side < c->sides + c->count; side++)
        if (isfinite(gf_side_number(side, "sourcing.bridged_per_gpu_hour")))
            chart.remark = "This leaves out the rent of the work until a site is ready.";
    gf_section_add_chart(c->result, chart);
}

/* Of a figure that is better the lower it is. Nothing is drawn where the options are alike. */
static void chart_options(const gf_comparison *c, gf_figure figure)
{
    const gf_figure_info *info = gf_figure_about(figure);
    gf_table *table = new_bars(c, info->label, info->unit);
    const gf_side *best = NULL;
    double least = INFINITY;
    double most = -INFINITY;

    for (const gf_side *side = c->sides; side < c->sides + c->count; side++) {
        const double value = gf_side_number(side, info->name);

        add_bar(table, side->label, value, gf_result_passes(side->result) ? NULL : "fails");
        best = value < least ? side : best;
        least = fmin(least, value);
        most = fmax(most, value);
    }
    if (best && gf_has_moved(least, most, info->unit))
        gf_section_add_chart(
            c->result,
            bars_of(table,
                    gf_diff_format_text(c, "%s is lowest for %s, at %s%s", info->label, best->label,
                                        gf_diff_format_quantity(c, least, info->unit),
                                        gf_result_passes(best->result) ? "" : ", but it fails"),
                    false));
}

void gf_diff_charts(const gf_comparison *c)
{
    const gf_figure deciding[] = {gf_unit_cost_in(gf_measure_of(c->sides, c->count)), F_COST_CAPEX,
                                  F_COST_OPEX_PER_YEAR, F_POWER_SITE_PEAK_KW};

    if (c->count == 2 && gf_both_exist(&c->sides[0], &c->sides[1])) {
        chart_headlines(c);
        chart_costs(c);
    }
    for (size_t i = 0; c->count > 2 && i < GF_COUNT(deciding); i++)
        if (deciding[i] != F_NONE)
            chart_options(c, deciding[i]);
}
