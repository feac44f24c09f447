/* The few figures by which a decision is made: old against new, or options side by side. */
#include <math.h>
#include <string.h>

#include "study/diff/diff.h"

static const gf_headline headlines[] = {
    {"compute.gpus", "GPUs"},
    {"compute.tflops", "Arithmetic"},
    {"work.gpu_hours_per_year", "Work a year", GF_IF_ALIKE},
    {"work.h100_hours_per_year", "Work, as H100s", GF_IF_AS_H100S, true},
    {"work.million_tokens_per_year", "Million tokens a year", GF_IF_MOVED, true},
    {"training.duration_days", "Time to train"},
    {"serving.time_per_token_ms", "Time per token"},
    {"racks.count", "Racks"},
    {"power.site_peak_kw", "Site power"},
    {"cooling.pue", "PUE"},
    {"cooling.water_l", "Water a year", GF_IF_MOVED, true},
    {"energy.renewable_fraction", "Renewable share"},
    {"carbon.tonnes_per_year", "Carbon a year"},
    {"carbon.market_tonnes_per_year", "Carbon, with contracts", GF_IF_CONTRACTED, true},
    {"energy.carbon_free_score", "Carbon-free by the hour", GF_IF_CONTRACTED, true},
    {"energy.fuel_l", "Fuel a year", GF_IF_MOVED, true},
    {"energy.unserved_kwh", "Load unserved", GF_IF_MOVED, true},
    {"outage.survival", "Outage survival", GF_IF_MOVED, true},
    {"outage.min_h", "Outage lasted, worst", GF_IF_MOVED, true},
    {"upkeep.power_downtime_min_per_year", "Without power a year", GF_IF_MOVED, true},
    {"cost.capex", "Capital cost"},
    {"cost.later_capex", "Later capital", GF_ALWAYS, true},
    {"cost.replacements", "Replacements", GF_IF_MOVED, true},
    {"cost.opex_per_year", "Running cost a year"},
    {"cost.net_present", "Net present cost"},
    {"training_run.cost", "Cost of the run"},
    {"cost.per_gpu_hour", "Cost per GPU-hour", GF_IF_ALIKE},
    {"cost.per_h100_hour", "Cost per H100-hour", GF_IF_AS_H100S, true},
    {"cost.per_million_tokens", "Per million tokens"},
    {"cost.breakeven_utilization", "Break-even with cloud", GF_IF_PRICED_APART},
    {"business.npv", "NPV to the equity", GF_ALWAYS, true},
    {"business.present_residual", "Of it, residual value", GF_IF_MOVED, true},
    {"business.irr", "IRR", GF_ALWAYS, true},
    {"business.min_dscr", "Least debt cover", GF_ALWAYS, true},
    {"cost.breakeven_cloud_fall", "Break-even rent fall", GF_IF_PRICED_APART, true},
};

const gf_headline *gf_diff_headline(size_t index)
{
    return index < GF_COUNT(headlines) ? &headlines[index] : NULL;
}

static gf_unit headline_unit(size_t headline)
{
    const gf_figure figure = gf_figure_named(headlines[headline].name);

    return figure == F_NONE ? U_RATIO : gf_figure_about(figure)->unit;
}

static bool any_has(const gf_comparison *c, const char *figure)
{
    for (size_t i = 0; i < c->count; i++)
        if (isfinite(gf_side_number(&c->sides[i], figure)) &&
            gf_side_number(&c->sides[i], figure) != 0)
            return true;
    return false;
}

static bool any_moved(const gf_comparison *c, const char *figure)
{
    const gf_unit unit = gf_figure_about(gf_figure_named(figure))->unit;
    const double first = gf_side_number(c->sides, figure);

    for (const gf_side *side = c->sides + 1; side < c->sides + c->count; side++) {
        const double other = gf_side_number(side, figure);

        if (isfinite(first) != isfinite(other) || gf_has_moved(first, other, unit))
            return true;
    }
    return false;
}

bool gf_shows_headline(const gf_comparison *c, const gf_headline *headline)
{
    if (!any_has(c, headline->name))
        return false;
    switch (headline->showing) {
    case GF_IF_MOVED:
        return any_moved(c, headline->name);
    case GF_IF_CONTRACTED:
        return any_has(c, "energy.contracted_carbon_free_kwh");
    case GF_IF_ALIKE:
        return gf_measure_of(c->sides, c->count) == GF_IN_GPU_HOURS;
    case GF_IF_AS_H100S:
        return gf_measure_of(c->sides, c->count) == GF_IN_H100_HOURS;
    case GF_IF_PRICED_APART:
        return !gf_shares_cloud_price(c->sides, c->count);
    default:
        return true;
    }
}

static bool builds_out(const gf_comparison *c)
{
    for (const gf_side *side = c->sides; side < c->sides + c->count; side++)
        if (side->site && side->timeline->phase_count > 1)
            return true;
    return false;
}

static bool is_of_first_year(const gf_side *side, const char *figure)
{
    return !gf_step_about(side->plan->order.step_of[gf_figure_named(figure)])->whole_life;
}

static const char *verdict_of(const gf_side *side)
{
    if (!side->site)
        return "-";
    return gf_result_passes(side->result) ? "passes" : "fails";
}

static void add_headline(const gf_comparison *c, size_t headline)
{
    const gf_unit unit = headline_unit(headline);
    const double before = gf_side_number(&c->sides[0], headlines[headline].name);
    const double after = gf_side_number(&c->sides[1], headlines[headline].name);
    const char *was = gf_diff_format_quantity(c, before, unit);
    const char *note = "unchanged";

    if (!isfinite(before))
        note = "new";
    else if (!isfinite(after))
        note = gf_diff_format_text(c, "was %s", was);
    else if (gf_has_moved(before, after, unit))
        note = gf_diff_format_text(c, "%s from %s", gf_change_text(c, before, after, unit), was);
    else if (builds_out(c) && is_of_first_year(c->sides, headlines[headline].name))
        note = "the same in year 1";
    else if (unit == U_MONEY && fabs(after - before) >= 1)
        note = gf_diff_format_text(c, "%s, which is under 0.1%%",
                                   gf_change_text(c, 0, after - before, unit));
    gf_section_add_line(c->result, (gf_line){headlines[headline].label,
                                             gf_diff_format_quantity(c, after, unit), note});
}

/* A side that was given a folder for its paths has its name in angle brackets. */
static void remark_on_sides(const gf_comparison *c)
{
    const double years = gf_side_number(&c->sides[0], "cost.years");
    const double rate = gf_side_number(&c->sides[0], "cost.discount_rate");
    bool horizons_differ = false;
    bool rates_differ = false;

    for (const gf_side *side = c->sides; side < c->sides + c->count; side++) {
        horizons_differ |=
            gf_both_exist(c->sides, side) && gf_side_number(side, "cost.years") != years;
        rates_differ |=
            gf_both_exist(c->sides, side) && gf_side_number(side, "cost.discount_rate") != rate;
        if (side->site && side->site->top.stated[K_EXTENDS] && strchr(side->site->file, '<'))
            gf_diff_note(c, side, "inputs",
                         "The files that %s extends are read as they are now, so changes in "
                         "them do not show.",
                         side->label);
    }
    if (horizons_differ || rates_differ)
        gf_diff_note(c, NULL, "cost", "The %s differ, so the net present costs are not comparable.",
                     horizons_differ ? "horizons" : "discount rates");
    if (builds_out(c))
        gf_diff_note(c, NULL, "cost",
                     "Sizes and yearly figures are of year 1; later capital, the net present cost "
                     "and the cost of work have the whole build-out.");
}

void gf_diff_summary(const gf_comparison *c)
{
    const char *before = verdict_of(&c->sides[0]);
    const char *after = verdict_of(&c->sides[1]);

    for (size_t i = 0; i < GF_COUNT(headlines); i++)
        if (gf_shows_headline(c, &headlines[i]))
            add_headline(c, i);
    if (c->sides[1].site)
        gf_section_add_line(c->result,
                            (gf_line){"Verdict", after,
                                      !c->sides[0].site ? "new"
                                      : strcmp(before, after) == 0
                                          ? "unchanged"
                                          : gf_diff_format_text(c, "the old design %s", before)});
}

static gf_column *add_columns(gf_column *column, bool after_paybacks)
{
    for (size_t i = 0; i < GF_COUNT(headlines); i++)
        if (headlines[i].after_paybacks == after_paybacks)
            *column++ = (gf_column){headlines[i].name, headlines[i].label, headline_unit(i)};
    return column;
}

static void add_cells(gf_table *table, const gf_side *side, bool after_paybacks)
{
    for (size_t i = 0; i < GF_COUNT(headlines); i++)
        if (headlines[i].after_paybacks == after_paybacks)
            gf_table_number(table, gf_side_number(side, headlines[i].name));
}

static void add_option_rows(const gf_comparison *c)
{
    enum {
        LEADING = 2,
        COUNT = LEADING + GF_COUNT(headlines) + 2
    };
    gf_column columns[COUNT] = {{"option", "Option", .is_text = true},
                                {"verdict", "Verdict", .is_text = true}};
    gf_column *next = add_columns(columns + LEADING, false);

    *next++ = (gf_column){"payback.cash_years", "Payback, cash", U_YEARS};
    *next++ = (gf_column){"payback.years", "Payback, with work", U_YEARS};
    add_columns(next, true);
    gf_table *table = gf_table_new(&c->result->arena, "diff.options", "Options", columns, COUNT);
    for (const gf_side *side = c->sides; side < c->sides + c->count; side++) {
        const gf_payback payback = gf_payback_of(c, side);

        gf_table_text(table, side->label);
        gf_table_text(table, verdict_of(side));
        add_cells(table, side, false);
        gf_table_number(table, side == c->sides ? NAN : payback.cash_years);
        gf_table_number(table, side == c->sides ? NAN : payback.years);
        add_cells(table, side, true);
    }
    if (table)
        gf_result_add_table(c->result, table);
}

static void add_payback_row(const gf_comparison *c, gf_table *table, bool with_work)
{
    gf_table_text(table, with_work ? "Payback, with work" : "Payback, cash");
    for (const gf_side *side = c->sides; side < c->sides + c->count; side++) {
        const gf_payback payback = gf_payback_of(c, side);
        const double years = with_work ? payback.years : payback.cash_years;
        const bool judged =
            gf_invests(&payback) && (!with_work || isfinite(payback.recovered_per_year));

        gf_table_text(table, !judged           ? "-"
                             : isfinite(years) ? gf_diff_format_quantity(c, years, U_YEARS)
                                               : "never");
    }
}

/* People read the options side by side; machines get a row for each. */
void gf_diff_options(const gf_comparison *c)
{
    add_option_rows(c);
    remark_on_sides(c);
    if (c->count == 2 || c->result->section_count == 0)
        return;
    gf_table *table = gf_diff_side_table(c, "diff.options", "Options",
                                         (gf_column){"figure", "Figure", .is_text = true});
    gf_table_text(table, "Verdict");
    for (size_t side = 0; side < c->count; side++)
        gf_table_text(table, verdict_of(&c->sides[side]));
    for (size_t i = 0; i < GF_COUNT(headlines); i++) {
        if (!gf_shows_headline(c, &headlines[i]))
            continue;
        gf_table_text(table, headlines[i].label);
        for (size_t side = 0; side < c->count; side++)
            gf_table_text(table, gf_diff_format_quantity(
                                     c, gf_side_number(&c->sides[side], headlines[i].name),
                                     headline_unit(i)));
    }
    add_payback_row(c, table, false);
    add_payback_row(c, table, true);
    c->result->sections[0].table = table;
    gf_diff_remark(c,
                   "Payback is of the capital beyond that of %s, from lower running costs, and "
                   "then with extra work valued at its cloud price.",
                   c->sides[0].label);
}
