#include "view/view.h"

#include <string.h>

#define VIEW(name, scope, stages) {name, scope, stages, GF_VIEW_VIEW},
#define PART(name) {name, NULL, NULL, GF_VIEW_PART},
#define USE(part) {part, NULL, NULL, GF_VIEW_USE},
#define USE_ON_PAGE(part) {part, NULL, NULL, GF_VIEW_USE, GF_DETAIL_PAGE},
#define USE_IN_SHORT(part) {part, NULL, NULL, GF_VIEW_USE, GF_DETAIL_SHORT},
#define FULL_ADDS(words) {NULL, words, NULL, GF_VIEW_FULL_ADDS},
#define NEEDS(figure, otherwise) {figure, NULL, otherwise, GF_VIEW_NEEDS},
#define SECTION(title, when) {when, title, NULL, GF_VIEW_SECTION},
#define MAIN_SECTION(title, when) {when, title, NULL, GF_VIEW_SECTION, .is_main = true},
#define CAVEATS() {"", "Caveats", NULL, GF_VIEW_SECTION, .holds_caveats = true},
#define HEADLINE(figure, label, note) {figure, label, note, GF_VIEW_HEADLINE},
#define SHOW(figure) {figure, NULL, NULL, GF_VIEW_SHOW},
#define GROUPS(columns) {NULL, NULL, columns, GF_VIEW_GROUPS},
#define TABLE(table) {table, NULL, NULL, GF_VIEW_TABLE},
#define LONG_TABLE(table, rows) {table, NULL, NULL, GF_VIEW_TABLE, .short_rows = (rows)},
#define FOLDED_TABLE(table, column, rows)                                                          \
    {table, column, NULL, GF_VIEW_TABLE, .short_rows = (rows)},
#define LONG_REMARK(when, text) {when, NULL, text, GF_VIEW_REMARK, .by_sentence = true},
#define REMARK(when, text) {when, NULL, text, GF_VIEW_REMARK},
#define REMARK_OR_TIGHT(when, text, words) {when, NULL, text, GF_VIEW_REMARK, .tight = (words)},
#define LEGEND(when, text) {when, NULL, text, GF_VIEW_LEGEND},
#define CHART(kind, table, title, ...)                                                             \
    {table,         NULL,           title,                                                         \
     GF_VIEW_CHART, GF_DETAIL_PAGE, &(const gf_chart){GF_CHART_##kind, __VA_ARGS__}},
#define CHART_AND_BARS(kind, table, title, ...)                                                    \
    {table,          NULL,                                                                         \
     title,          GF_VIEW_CHART,                                                                \
     GF_DETAIL_BARS, &(const gf_chart){GF_CHART_##kind, .in_text = true, __VA_ARGS__}},

static const gf_view_row rows[] = {
#include "view/views/all.def"
    PART("") /* ends the last view */
};

static const gf_view_row *next_of_kind(gf_view_kind kind, const gf_view_row *after)
{
    for (const gf_view_row *row = after ? after + 1 : rows; row < rows + GF_COUNT(rows); row++)
        if (row->kind == kind)
            return row;
    return NULL;
}

static const gf_view_row *named(gf_view_kind kind, const char *name)
{
    const gf_view_row *row = next_of_kind(kind, NULL);

    while (row && strcmp(row->name, name) != 0)
        row = next_of_kind(kind, row);
    return row;
}

const gf_view_row *gf_view_next(const gf_view_row *view)
{
    return next_of_kind(GF_VIEW_VIEW, view);
}

const gf_view_row *gf_view_named(const char *name)
{
    return named(GF_VIEW_VIEW, name);
}

const gf_view_row *gf_view_step(gf_view_walk *walk)
{
    for (;;) {
        const gf_view_row *row = ++walk->at[walk->depth];
        const gf_view_row *part = row->kind == GF_VIEW_USE ? named(GF_VIEW_PART, row->name) : NULL;

        if (row->detail == GF_DETAIL_SHORT ? walk->detail != GF_DETAIL_SHORT
                                           : row->detail > walk->detail)
            continue;
        if (part && walk->depth + 1 < GF_VIEW_MOST_DEPTH)
            walk->at[++walk->depth] = part;
        else if (row->kind != GF_VIEW_VIEW && row->kind != GF_VIEW_PART)
            return row;
        else if (walk->depth-- == 0)
            return NULL;
    }
}

bool gf_view_short_omits(gf_view_walk walk)
{
    if (walk.at[walk.depth]->is_main)
        return false;
    const gf_view_row *row = gf_view_step(&walk);

    while (row && row->kind != GF_VIEW_SECTION && row->kind != GF_VIEW_REMARK)
        row = gf_view_step(&walk);
    return !row || row->kind == GF_VIEW_SECTION;
}
