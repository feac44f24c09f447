#include "core/section.h"

bool gf_section_start(gf_result *result, const char *title)
{
    gf_section *all =
        gf_arena_grow(&result->arena, result->sections, result->section_count, sizeof *all);

    if (!all)
        return false;
    all[result->section_count++] = (gf_section){.title = gf_arena_copy(&result->arena, title)};
    result->sections = all;
    return true;
}

static gf_section *last_section(const gf_result *result)
{
    return result->section_count ? &result->sections[result->section_count - 1] : NULL;
}

void gf_section_add_line(gf_result *result, gf_line line)
{
    gf_arena *arena = &result->arena;
    gf_section *section = last_section(result);
    gf_line *all =
        section ? gf_arena_grow(arena, section->lines, section->line_count, sizeof *all) : NULL;

    if (!all)
        return;
    all[section->line_count++] =
        (gf_line){gf_arena_copy(arena, line.label), gf_arena_copy(arena, line.value),
                  gf_arena_copy(arena, line.note), gf_arena_copy(arena, line.figure)};
    section->lines = all;
}

void gf_section_mark_detail(gf_result *result)
{
    if (last_section(result))
        last_section(result)->is_detail = true;
}

static void add_remark(gf_result *result, const char *sentence, bool is_legend)
{
    gf_arena *arena = &result->arena;
    gf_section *section = sentence && *sentence ? last_section(result) : NULL;
    gf_remark *all =
        section ? gf_arena_grow(arena, section->remarks, section->remark_count, sizeof *all) : NULL;

    if (!all)
        return;
    all[section->remark_count++] = (gf_remark){gf_arena_copy(arena, sentence), is_legend};
    section->remarks = all;
}

void gf_section_add_remark(gf_result *result, const char *sentence)
{
    add_remark(result, sentence, false);
}

void gf_section_add_legend(gf_result *result, const char *sentence)
{
    add_remark(result, sentence, true);
}

void gf_section_add_table(gf_result *result, const gf_table *table)
{
    if (!table || !last_section(result))
        return;
    if (last_section(result)->table) {
        if (!gf_section_start(result, table->title))
            return;
        gf_section_mark_detail(result);
    }
    last_section(result)->table = table;
}

void gf_section_add_chart(gf_result *result, gf_chart chart)
{
    gf_arena *arena = &result->arena;
    gf_section *section = chart.table && gf_table_rows(chart.table) ? last_section(result) : NULL;
    gf_chart *all =
        section ? gf_arena_grow(arena, section->charts, section->chart_count, sizeof *all) : NULL;

    if (!all)
        return;
    chart.title = gf_arena_copy(arena, chart.title ? chart.title : chart.table->title);
    chart.axis = gf_arena_copy(arena, chart.axis);
    chart.across = gf_arena_copy(arena, chart.across);
    chart.remark = gf_arena_copy(arena, chart.remark);
    all[section->chart_count++] = chart;
    section->charts = all;
}
