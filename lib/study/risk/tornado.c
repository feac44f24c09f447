/* What matters most: how far each input moves a figure by itself, with the others at their medians.
 */
#include <math.h>
#include <stdlib.h>

#include "core/section.h"
#include "study/risk/page.h"
#include "study/study_figures.h"

typedef struct swing {
    const char *input;
    gf_words low, high;
    double at_low, at_high;
    size_t place; /* among the inputs */
} swing;

/* Negative where an end cannot be computed. */
static double size_of(const swing *one)
{
    if (isnan(one->at_low) || isnan(one->at_high))
        return -1;
    return gf_differs(one->at_high, one->at_low) ? fabs(one->at_high - one->at_low) : 0;
}

static int widest_first(const void *a, const void *b)
{
    const swing *one = a;
    const swing *other = b;

    if (size_of(one) != size_of(other))
        return size_of(one) > size_of(other) ? -1 : 1;
    return one->place < other->place ? -1 : 1;
}

static swing swing_of_input(const gf_risk *risk, const double *values, size_t i)
{
    const gf_uncertain *input = &risk->inputs[i];

    return (swing){input->path,
                   gf_risk_input_text(risk, i, GF_LOW_SHARE),
                   gf_risk_input_text(risk, i, GF_HIGH_SHARE),
                   values[gf_swing_case(risk, i, false)],
                   values[gf_swing_case(risk, i, true)],
                   i};
}

/* Years have no order of their own, so they take the figure's. */
static swing swing_of_weather(const gf_risk *risk, const double *values, gf_arena *arena)
{
    const gf_sorted_sample years =
        gf_risk_sample(arena, values + gf_year_case(risk, 0), risk->years);

    return (swing){"weather",
                   {"1 year in 10"},
                   {"1 year in 10"},
                   gf_sample_quantile(years, GF_LOW_SHARE),
                   gf_sample_quantile(years, GF_HIGH_SHARE),
                   risk->input_count};
}

static gf_table *table_of(const gf_risk_page *page, const swing *swings, size_t count)
{
    const gf_unit unit = gf_figure_about(page->risk->figures[page->lead].figure)->unit;
    const gf_column columns[] = {
        {"input", "Input", .is_text = true},
        {"low", "Low", .is_text = true},
        {"high", "High", .is_text = true},
        {"figure", "Figure", .is_text = true, .machine_only = true},
        {"at_low", "At low", unit},
        {"at_high", "At high", unit},
        {"swing", "Swing", unit, .own_scale = true},
    };
    gf_table *table = gf_study_table_new(page->result, "risk.tornado", columns, GF_COUNT(columns));

    for (const swing *one = swings; one && one < swings + count; one++) {
        gf_table_text(table, one->input);
        gf_table_text(table, one->low.text);
        gf_table_text(table, one->high.text);
        gf_table_text(table, page->risk->figures[page->lead].name);
        gf_table_number(table, one->at_low);
        gf_table_number(table, one->at_high);
        gf_table_number(table, size_of(one) < 0 ? NAN : size_of(one));
    }
    return table;
}

void gf_risk_tornado(const gf_risk_page *page)
{
    const gf_risk *risk = page->risk;
    gf_arena *arena = &page->result->arena;
    const char *name = risk->figures[page->lead].name;
    const double *values = gf_risk_values(risk, page->lead);
    const double middle = values[gf_median_case(risk)];
    swing *swings = gf_arena_alloc(arena, risk->input_count + 1, sizeof *swings);
    size_t count = 0;

    if (!swings)
        return;
    for (size_t i = 0; i < risk->input_count; i++) {
        swings[count] = swing_of_input(risk, values, i);
        count += !risk->reliance || size_of(&swings[count]) != 0;
    }
    if (risk->years > 0)
        swings[count++] = swing_of_weather(risk, values, arena);
    qsort(swings, count, sizeof *swings, widest_first);
    const gf_table *table = table_of(page, swings, count);
    gf_section_start(page->result, gf_arena_format(arena, "What moves %s", name));
    gf_study_show_table(page->result, table);
    if (!table || isnan(middle))
        return;
    gf_section_add_remark(page->result,
                          gf_arena_format(arena,
                                          "Each input goes from its 10th to its 90th percentile "
                                          "while the others stay at their medians, where %s is %s.",
                                          name, gf_risk_format_quantity(page, page->lead, middle)));
    if (count > 1 && size_of(swings) > 0)
        gf_section_add_chart(
            page->result,
            (gf_chart){GF_CHART_BARS,
                       gf_arena_format(arena, "%s moves %s most", swings->input, name), table,
                       .x = "input", .y = "at_low|at_high",
                       .axis = gf_figure_about(risk->figures[page->lead].figure)->label,
                       .base = middle, .ranked = true, .in_text = true});
}
