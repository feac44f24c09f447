/* A view's rows, filled in from a result. Whatever names a figure that is absent is left out. */
#include <math.h>
#include <string.h>

#include "core/section.h"
#include "core/template.h"
#include "view/phrase.h"
#include "view/view.h"

enum {
    MOST_GROUP_LINES = 8,
    MOST_GROUP_COLUMNS = 8
};

static void add_line(gf_result *result, const char *label, const gf_result_figure *figure,
                     const char *note)
{
    gf_words room;

    gf_section_add_line(
        result, (gf_line){label, gf_result_show(result, figure, &room), note, figure->name});
}

/* Where the groups differ and there is no total, each has a line. */
static void show(gf_result *result, const char *name)
{
    const gf_result_figure *figure = gf_result_find(result, name);
    size_t shown = 0;

    if (figure)
        add_line(result, figure->label, figure, name);
    for (size_t i = 0; !figure && i < result->figure_count && shown < MOST_GROUP_LINES; i++) {
        const gf_result_figure *own = &result->figures[i];

        if (own->group && strcmp(gf_result_plain_name(own), name) == 0) {
            add_line(result, gf_arena_format(&result->arena, "%s, %s", own->label, own->group), own,
                     name);
            shown++;
        }
    }
}

/* The figures of one group lie together, after the site's. */
static size_t add_group_row(const gf_result *result, size_t first, gf_table *table)
{
    const char *group = result->figures[first].group;
    size_t end = first;

    while (end < result->figure_count && strcmp(result->figures[end].group, group) == 0)
        end++;
    gf_table_text(table, group);
    for (size_t column = 1; column < table->column_count; column++) {
        size_t at = first;

        while (at < end &&
               strcmp(gf_result_plain_name(&result->figures[at]), table->columns[column].name) != 0)
            at++;
        if (at == end)
            gf_table_blank(table);
        else if (result->figures[at].word)
            gf_table_text(table, result->figures[at].word);
        else
            gf_table_number(table, result->figures[at].number);
    }
    return end;
}

static const gf_result_figure *of_any_group(const gf_result *result, const char *name)
{
    for (size_t i = 0; i < result->figure_count; i++)
        if (result->figures[i].group &&
            strcmp(gf_result_plain_name(&result->figures[i]), name) == 0)
            return &result->figures[i];
    return NULL;
}

static void show_groups(gf_result *result, const char *template)
{
    gf_column columns[MOST_GROUP_COLUMNS] = {{"group", "Group", .is_text = true}};
    size_t count = 1;
    size_t at = 0;
    gf_words name;

    for (const char *label = template;
         count < MOST_GROUP_COLUMNS && gf_template_next(&template, NULL, &name); label = template) {
        const gf_result_figure *sample = of_any_group(result, name.text);

        label += strspn(label, " ");
        if (sample)
            columns[count++] =
                (gf_column){gf_result_plain_name(sample),
                            gf_arena_copy_n(&result->arena, label, strcspn(label, "{") - 1),
                            sample->unit, .is_text = sample->word != NULL};
    }
    gf_table *table = gf_table_new(&result->arena, "groups", "Groups", columns, count);
    while (at < result->figure_count && !result->figures[at].group)
        at++;
    while (table && at < result->figure_count)
        at = add_group_row(result, at, table);
    if (table && count > 1 && gf_table_rows(table) > 1)
        gf_section_add_table(result, table);
}

static void show_chart(gf_result *result, const gf_view_row *row, const gf_table *table)
{
    gf_chart chart = *row->chart;

    const gf_table *shown = result->sections[result->section_count - 1].table;

    /* Bars beside a table follow its rows, which may be folded. */
    chart.table = chart.in_text && shown && strcmp(shown->name, table->name) == 0 ? shown : table;
    chart.title = gf_view_phrase(result, &chart, row->text);
    chart.remark = chart.remark ? gf_view_phrase(result, &chart, chart.remark) : NULL;
    if (chart.title)
        gf_section_add_chart(result, chart);
}

static void show_table(gf_result *result, const gf_table *table, size_t most_rows)
{
    gf_table *head = most_rows > 0 && gf_table_rows(table) > most_rows
                         ? gf_table_copy(&result->arena, table)
                         : NULL;

    if (head)
        head->cell_count = most_rows * head->column_count;
    gf_section_add_table(result, head ? head : table);
}

/* How many rows have more in the column, or as much and come earlier. */
static size_t rank_of(const gf_table *table, size_t row, size_t column)
{
    const double own = fabs(gf_table_cell(table, row, column)->number);
    size_t rank = 0;

    for (size_t i = 0; i < gf_table_rows(table); i++) {
        const double other = fabs(gf_table_cell(table, i, column)->number);

        rank += other > own || (other == own && i < row);
    }
    return rank;
}

/* The largest rows keep their order, and a last one has the sum of the others. */
static const gf_table *folded(gf_result *result, const gf_table *table, const gf_view_row *view)
{
    const size_t by = gf_table_column(table, view->label);
    const size_t width = table->column_count;
    gf_table *few =
        gf_table_rows(table) > view->short_rows ? gf_table_copy(&result->arena, table) : NULL;
    size_t kept = 0;

    if (!few || few->cell_count != table->cell_count)
        return table;
    gf_cell *rest = &few->cells[(view->short_rows - 1) * width];
    for (size_t i = 0; i < width; i++)
        rest[i] = (gf_cell){.text = i == 0 ? "The rest" : NULL, .present = i == 0};
    for (size_t row = 0; row < gf_table_rows(table); row++) {
        const gf_cell *cells = gf_table_cell(table, row, 0);

        if (rank_of(table, row, by) + 1 < view->short_rows) {
            memcpy(&few->cells[kept++ * width], cells, width * sizeof *cells);
            continue;
        }
        for (size_t i = 0; i < width; i++)
            if (cells[i].present && !cells[i].text)
                rest[i] = (gf_cell){rest[i].number + cells[i].number, .present = true};
    }
    few->cell_count = view->short_rows * width;
    return few;
}

static void show_remark(gf_result *result, const gf_view_row *row, bool is_short)
{
    const char *text = gf_view_phrase(result, NULL, row->text);
    const char *tight =
        text && row->tight && is_short ? gf_view_phrase(result, NULL, row->tight) : NULL;

    while (text && is_short && row->by_sentence && strstr(text, ". ")) {
        const size_t length = (size_t)(strstr(text, ". ") - text) + 1;

        gf_section_add_remark(result, gf_arena_copy_n(&result->arena, text, length));
        text += length + 1;
    }
    gf_section_add_remark(result, tight ? tight : text);
}

static void lay_out_row(gf_result *result, const gf_view_row *row, gf_detail detail)
{
    const gf_result_figure *figure =
        row->kind == GF_VIEW_HEADLINE ? gf_result_find(result, row->name) : NULL;
    const gf_table *table = row->name ? gf_result_find_table(result, row->name) : NULL;

    if (figure) {
        const char *note = gf_view_phrase(result, NULL, row->text);

        if (note || *row->text != '[')
            add_line(result, row->label, figure, note);
    } else if (row->kind == GF_VIEW_SHOW && row->name) {
        show(result, row->name);
    } else if (row->kind == GF_VIEW_GROUPS) {
        show_groups(result, row->text);
    } else if (row->kind == GF_VIEW_TABLE && table && row->label) {
        gf_section_add_table(result,
                             detail == GF_DETAIL_SHORT ? folded(result, table, row) : table);
    } else if (row->kind == GF_VIEW_TABLE && table) {
        show_table(result, table, detail == GF_DETAIL_SHORT ? row->short_rows : 0);
    } else if (row->kind == GF_VIEW_CHART && table) {
        show_chart(result, row, table);
    } else if (row->kind == GF_VIEW_REMARK && gf_view_holds(result, row->name)) {
        show_remark(result, row, detail == GF_DETAIL_SHORT);
    } else if (row->kind == GF_VIEW_LEGEND && gf_view_holds(result, row->name)) {
        gf_section_add_legend(result, gf_view_phrase(result, NULL, row->text));
    } else if (row->kind == GF_VIEW_FULL_ADDS) {
        result->full_adds = row->label;
    }
}

/* `caveats` is the one section that needs no more than remarks, or 0. */
static void drop_empty_sections(gf_result *result, size_t caveats)
{
    size_t kept = 1;

    for (size_t i = 1; i < result->section_count; i++) {
        const gf_section *section = &result->sections[i];

        if (section->line_count || section->table || section->chart_count ||
            (i == caveats && section->remark_count))
            result->sections[kept++] = *section;
    }
    if (result->section_count)
        result->section_count = kept;
}

void gf_view_lay_out(const gf_view_row *view, gf_detail detail, gf_result *result)
{
    gf_view_walk walk = {.at = {view}, .detail = detail};
    bool showing = gf_section_start(result, "Summary");
    size_t caveats = 0;

    for (const gf_view_row *row = gf_view_step(&walk); row; row = gf_view_step(&walk)) {
        if (row->kind != GF_VIEW_SECTION) {
            if (showing)
                lay_out_row(result, row, detail);
            continue;
        }
        if (row->holds_caveats)
            caveats = result->section_count;
        showing = gf_view_holds(result, row->name) && gf_section_start(result, row->label);
        if (showing && !row->is_main)
            gf_section_mark_detail(result);
    }
    drop_empty_sections(result, caveats);
}
