/* The report of a study of risk. */
#include "study/risk/page.h"

#include <math.h>

#include "core/section.h"
#include "study/study_figures.h"

static const struct {
    const char *ending;
    double share;
} percentiles[] = {{"pct10", 0.1}, {"pct50", 0.5}, {"pct90", 0.9}};

static const gf_figure_info *about(const gf_risk_page *page, size_t figure)
{
    return gf_figure_about(page->risk->figures[figure].figure);
}

gf_sorted_sample gf_risk_sample(gf_arena *arena, const double *values, size_t count)
{
    double *sorted = gf_arena_alloc(arena, count + 1, sizeof *sorted);

    return gf_sample_sort(values, sorted ? count : 0, sorted);
}

const char *gf_risk_format_quantity(const gf_risk_page *page, size_t figure, double value)
{
    return isnan(value) ? NULL
                        : gf_study_format_quantity(page->result, value, about(page, figure)->unit);
}

static void put_statistic(const gf_risk_page *page, size_t figure, const char *ending, double value)
{
    gf_result *result = page->result;
    const char *name =
        gf_arena_format(&result->arena, "risk.%s.%s", page->risk->figures[figure].name, ending);

    if (!isnan(value))
        gf_result_add_figure(result, (gf_result_figure){name, NULL, about(page, figure)->label,
                                                        about(page, figure)->unit, value});
}

static void put_figures(const gf_risk_page *page, gf_errors *errors)
{
    const gf_risk *risk = page->risk;
    const size_t computed = risk->draws - risk->refused;

    gf_study_put(page->result, "risk.draws", (double)risk->draws);
    gf_study_put(page->result, "risk.refused_draws", (double)risk->refused);
    gf_study_put(page->result, "risk.weather_years", (double)risk->years);
    gf_study_put(page->result, "risk.seed", (double)risk->settings[GF_RISK_SEED]);
    gf_study_put(page->result, "risk.pass_chance", (double)risk->passed / (double)risk->draws);
    gf_study_put(page->result, "risk.no_warning_chance",
                 (double)risk->unwarned / (double)risk->draws);
    for (size_t figure = 0; figure < risk->figure_count; figure++) {
        const gf_sorted_sample sample = page->samples[figure];

        for (size_t i = 0; i < GF_COUNT(percentiles); i++)
            put_statistic(page, figure, percentiles[i].ending,
                          gf_sample_quantile(sample, percentiles[i].share));
        put_statistic(page, figure, "mean", gf_sample_mean(sample));
        if (sample.count < computed)
            gf_errors_add(errors, GF_WARNING, (gf_place){risk->site->file, 0, 0},
                          risk->figures[figure].name,
                          "the site lacks this figure in %zu of %zu draws, which its percentiles "
                          "leave out",
                          computed - sample.count, computed);
    }
}

static void remark_on_yield(const gf_risk_page *page, gf_key factor, gf_key profile)
{
    const gf_value *const *stated = page->risk->site->top.stated;
    const gf_key key = stated[factor] ? factor : profile;

    for (size_t i = 0; i < page->risk->input_count; i++)
        if (page->risk->inputs[i].key == factor)
            return;
    if (page->risk->years > 0 && stated[key])
        gf_section_add_remark(page->result,
                              gf_arena_format(&page->result->arena,
                                              "%s fixes the year's yield, whatever the weather.",
                                              gf_key_name(key)));
}

static void add_warnings(const gf_risk_page *page)
{
    const gf_risk *risk = page->risk;
    gf_result *result = page->result;

    gf_study_show(result, "risk.no_warning_chance", "the chance of passing without one");
    for (gf_rule rule = 1; rule < GF_RULE_COUNT; rule++) {
        if (risk->rule_warned[rule] == 0)
            continue;
        const gf_rule_info *info = gf_rule_about(rule);
        const char *share = gf_study_format_quantity(
            result, (double)risk->rule_warned[rule] / (double)risk->draws, U_FRACTION);
        gf_section_add_remark(result,
                              gf_arena_format(&result->arena, "%s of the draws warn of %s: %s",
                                              share, info->id, info->summary));
    }
}

static void add_summary(const gf_risk_page *page)
{
    const gf_risk *risk = page->risk;
    gf_result *result = page->result;
    const gf_sorted_sample lead = page->samples[page->lead];

    gf_section_start(result, "Summary");
    if (lead.count > 0)
        gf_section_add_line(
            result,
            (gf_line){
                about(page, page->lead)->label,
                gf_risk_format_quantity(page, page->lead, gf_sample_quantile(lead, 0.5)),
                gf_arena_format(
                    &result->arena, "8 draws in 10 give %s to %s",
                    gf_risk_format_quantity(page, page->lead, gf_sample_quantile(lead, 0.1)),
                    gf_risk_format_quantity(page, page->lead, gf_sample_quantile(lead, 0.9)))});
    gf_study_show(result, "risk.pass_chance", "every rule and limit, warnings apart");
    add_warnings(page);
    gf_study_show(result, "risk.draws",
                  gf_words_of("of %zu uncertain input%s, from seed %ld", risk->input_count,
                              gf_plural((double)risk->input_count), risk->settings[GF_RISK_SEED])
                      .text);
    if (risk->refused > 0)
        gf_study_show(result, "risk.refused_draws", "they fail, and are in no percentile");
    gf_study_show(result, "risk.weather_years",
                  risk->years ? "synthetic" : "every draw has the site's own weather");
    if (risk->input_count == 0 && risk->years > 0)
        gf_section_add_remark(result, "Only the weather varies. Prices and every other input are "
                                      "taken as exact until `uncertain` gives them a range.");
    if (risk->reliance && risk->input_count > 0)
        gf_section_add_remark(
            result,
            "The site has no `uncertain`, so the defaults that it relies on are "
            "drawn. Their ranges are gpufarm's own, mostly assumed. What the "
            "site states is taken as exact, revenue too; delays and price trends are not covered.");
    if (*risk->held)
        gf_section_add_remark(result, gf_arena_format(&result->arena,
                                                      "Sized once, for the site as written: %s.",
                                                      risk->held));
    remark_on_yield(page, K_SOLAR_CAPACITY_FACTOR, K_SOLAR_PROFILE);
    remark_on_yield(page, K_WIND_CAPACITY_FACTOR, K_WIND_PROFILE);
}

static const char *unit_of(const gf_risk_page *page, size_t figure)
{
    const gf_unit unit = about(page, figure)->unit;

    if (gf_unit_is_money(unit))
        return gf_arena_format(&page->result->arena, "%s%s", page->result->currency,
                               gf_unit_about(unit)->symbol + 1);
    return gf_unit_is_share(unit) ? "fraction" : gf_unit_about(unit)->symbol;
}

static bool is_worth_a_row(const gf_risk_page *page, size_t figure)
{
    const gf_sorted_sample sample = page->samples[figure];

    return page->risk->figures[figure].asked || gf_sample_varies(sample) ||
           gf_sample_mean(sample) != 0;
}

/* The rows differ in their units, so people get a table of their own, in words. */
static void add_percentiles(const gf_risk_page *page)
{
    static const gf_column numbers[] = {
        {"figure", "Figure", .is_text = true},
        {"unit", "Unit", .is_text = true},
        {"stated", "As written", .own_scale = true},
        {"pct10", "10%", .own_scale = true},
        {"pct50", "50%", .own_scale = true},
        {"pct90", "90%", .own_scale = true},
        {"mean", "Mean", .own_scale = true},
        {"draws", "Draws", U_COUNT, .machine_only = true},
    };
    static const gf_column words[] = {
        {"figure", "Figure", .is_text = true},
        {"stated", "As written"},
        {"pct10", "10%"},
        {"pct50", "50%"},
        {"pct90", "90%"},
        {"mean", "Mean"},
    };
    gf_result *result = page->result;
    gf_table *table = gf_study_table_new(result, "risk.percentiles", numbers, GF_COUNT(numbers));
    gf_table *shown = gf_study_table_new(result, "risk.percentiles", words, GF_COUNT(words));

    for (size_t figure = 0; figure < page->risk->figure_count; figure++) {
        const gf_sorted_sample sample = page->samples[figure];
        const double cells[] = {page->risk->figures[figure].stated, gf_sample_quantile(sample, 0.1),
                                gf_sample_quantile(sample, 0.5), gf_sample_quantile(sample, 0.9),
                                gf_sample_mean(sample)};
        gf_table *row = is_worth_a_row(page, figure) ? shown : NULL;

        gf_table_text(table, page->risk->figures[figure].name);
        gf_table_text(table, unit_of(page, figure));
        gf_table_text(row, page->risk->figures[figure].name);
        for (size_t i = 0; i < GF_COUNT(cells); i++) {
            gf_table_number(table, cells[i]);
            gf_table_text(row, gf_risk_format_quantity(page, figure, cells[i]));
        }
        gf_table_number(table, (double)sample.count);
    }
    if (!table || !shown)
        return;
    gf_result_add_table(result, table);
    gf_section_start(result, table->title);
    gf_section_add_table(result, shown);
    gf_section_add_remark(result, "That share of the draws gives less. A lender's P90 for an "
                                  "energy yield is the 10% column.");
}

static void add_distribution(const gf_risk_page *page)
{
    enum {
        PERCENT = 100
    };
    const gf_figure_info *info = about(page, page->lead);
    const gf_column columns[] = {{"value", info->label, info->unit},
                                 {"share", "Draws that give less", U_FRACTION},
                                 {"mark", "", .is_text = true}};
    const gf_sorted_sample sample = page->samples[page->lead];
    gf_arena *arena = &page->result->arena;
    gf_table *table = gf_table_new(arena, "distribution", info->label, columns, GF_COUNT(columns));

    for (int percent = 0; percent <= PERCENT; percent++) {
        const double value = gf_sample_quantile(sample, (double)percent / PERCENT);
        const bool marked = percent == 10 || percent == 50 || percent == 90;

        gf_table_number(table, value);
        gf_table_number(table, (double)percent / PERCENT);
        gf_table_text(table, marked ? gf_risk_format_quantity(page, page->lead, value) : NULL);
    }
    if (table && gf_sample_varies(sample))
        gf_section_add_chart(
            page->result,
            (gf_chart){
                GF_CHART_LINES,
                gf_arena_format(
                    arena, "In 8 draws of 10, %s is from %s to %s",
                    page->risk->figures[page->lead].name,
                    gf_risk_format_quantity(page, page->lead, gf_sample_quantile(sample, 0.1)),
                    gf_risk_format_quantity(page, page->lead, gf_sample_quantile(sample, 0.9))),
                table, .x = "value", .y = "share", .label = "mark", .from_zero = true});
}

static void add_chance(gf_table *table, const char *name, const char *limit, size_t held,
                       size_t tried)
{
    const double chance = (double)held / (double)tried;

    gf_table_text(table, name);
    gf_table_text(table, limit);
    gf_table_number(table, chance);
    gf_table_number(table, gf_share_standard_error(chance, (double)tried));
}

static void add_requirements(const gf_risk_page *page)
{
    static const gf_column columns[] = {
        {"requirement", "Figure or rule", .is_text = true},
        {"limit", "Limit", .is_text = true},
        {"chance", "Holds", U_FRACTION, .own_scale = true},
        {"standard_error", "Standard error", U_FRACTION, .machine_only = true},
    };
    const gf_risk *risk = page->risk;
    gf_result *result = page->result;
    gf_table *table = gf_study_table_new(result, "risk.requirements", columns, GF_COUNT(columns));
    const size_t computed = risk->draws - risk->refused;

    for (size_t i = 0; i < risk->limit_count; i++)
        if (risk->limit_tried[i] > 0)
            add_chance(table, risk->limits[i].name,
                       gf_limit_in_words(&risk->limits[i], result->currency, &result->arena),
                       risk->limit_held[i], risk->limit_tried[i] + risk->refused);
    for (gf_rule rule = 1; rule < GF_RULE_COUNT; rule++)
        if (risk->rule_broken[rule] > 0)
            add_chance(table, gf_rule_about(rule)->id, "the rule",
                       computed - risk->rule_broken[rule], risk->draws);
    for (gf_rule rule = 1; rule < GF_RULE_COUNT; rule++)
        if (risk->rule_warned[rule] > 0)
            add_chance(table, gf_rule_about(rule)->id, "no warning",
                       computed - risk->rule_broken[rule] - risk->rule_warned[rule], risk->draws);
    if (table && gf_table_rows(table) == 0) {
        gf_result_add_table(result, table);
    } else if (table) {
        gf_section_start(result, table->title);
        gf_study_show_table(result, table);
    }
}

/* The caller's first figure; or else the first of the usual ones that varies. */
static size_t lead_figure(const gf_risk *risk, const gf_sorted_sample *samples)
{
    for (size_t figure = 0; figure < risk->figure_count; figure++)
        if (risk->figures[figure].asked || gf_sample_varies(samples[figure]))
            return figure;
    return 0;
}

void gf_risk_lay_out(const gf_risk *risk, gf_result *result, gf_errors *errors)
{
    gf_sorted_sample *samples =
        gf_arena_alloc(&result->arena, risk->figure_count + 1, sizeof *samples);

    if (!samples)
        return;
    for (size_t figure = 0; figure < risk->figure_count; figure++)
        samples[figure] = gf_risk_sample(&result->arena, gf_risk_values(risk, figure), risk->draws);
    const gf_risk_page page = {risk, result, samples, lead_figure(risk, samples)};
    put_figures(&page, errors);
    if (risk->selection.focus == GF_FOCUS_FIGURES || risk->figure_count == 0)
        return;
    add_summary(&page);
    add_percentiles(&page);
    add_distribution(&page);
    add_requirements(&page);
    gf_risk_tornado(&page);
    gf_risk_list_defaults(&page);
}
