/* Without `uncertain`, the inputs are the families of defaults that the site relies on. */
#include "core/section.h"
#include "study/risk/page.h"
#include "study/study_figures.h"

gf_status gf_risk_take_defaults(gf_risk *risk, const gf_plan *written)
{
    gf_uncertain *inputs = gf_arena_alloc(&risk->arena, GF_FAMILY_COUNT, sizeof *inputs);

    risk->reliance = gf_reliance_of(written, &risk->arena);
    if (!inputs || !risk->reliance)
        return GF_NO_MEMORY;
    for (gf_family family = 1; family < GF_FAMILY_COUNT; family++) {
        if (risk->reliance->members[family] == 0)
            continue;
        risk->families[risk->input_count] = family;
        inputs[risk->input_count++].path = gf_family_key(risk->reliance, family);
    }
    risk->inputs = inputs;
    return GF_OK;
}

gf_words gf_risk_input_text(const gf_risk *risk, size_t input, double share)
{
    if (!risk->reliance)
        return gf_uncertain_text(risk->site, &risk->inputs[input], share, GF_REPORT_DIGITS);
    return gf_words_of(
        "%s", gf_family_text(risk->reliance, risk->families[input], gf_position_at(share)));
}

void gf_risk_list_defaults(const gf_risk_page *page)
{
    if (!page->risk->reliance)
        return;
    gf_table *table =
        gf_study_table_new(page->result, "risk.ranges", gf_range_columns, GF_RANGE_COLUMN_COUNT);

    gf_list_ranges(page->risk->reliance, table);
    if (!table || gf_table_rows(table) == 0)
        return;
    gf_section_start(page->result, table->title);
    gf_section_mark_detail(page->result);
    page->result->full_adds = "the range of each default that is drawn";
    gf_study_show_table(page->result, table);
    gf_section_add_legend(page->result,
                          "Each is as likely above its default as below, and a family moves "
                          "together; --table ranges gives the families and the sources.");
}
