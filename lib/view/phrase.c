#include "view/phrase.h"

#include <string.h>

#include "core/names.h"
#include "core/show.h"
#include "core/template.h"

bool gf_view_holds(const gf_result *result, const char *when)
{
    if (*when == '!')
        return !gf_result_find(result, when + 1);
    const size_t length = strcspn(when, "=>");
    const gf_words name = gf_words_copy(when, length);
    const gf_result_figure *figure = gf_result_find(result, name.text);
    const char *operand = when + length + (when[length] != '\0');
    double least = 0;

    if (!figure)
        return !*when;
    if (when[length] == '=')
        return figure->word && strcmp(figure->word, operand) == 0;
    if (when[length] == '>')
        return gf_number_read(operand, strlen(operand), &least) && figure->number > least;
    return figure->word || figure->number != 0;
}

/* The first row with the greatest `sign` times its cell; the count of rows if none has a cell. */
static size_t extreme_row(const gf_table *table, size_t column, double sign)
{
    const size_t rows = gf_table_rows(table);
    size_t best = rows;

    for (size_t row = 0; column < table->column_count && row < rows; row++) {
        const gf_cell *cell = gf_table_cell(table, row, column);

        if (cell->present &&
            (best == rows ||
             sign * cell->number > sign * gf_table_cell(table, best, column)->number))
            best = row;
    }
    return best;
}

/* `name` is "most:column", "least:column" or "last:column". */
static const char *cell_shown(const gf_result *result, const gf_chart *chart, const char *name,
                              gf_words *room)
{
    const gf_table *table = chart->table;
    const size_t column = gf_table_column(table, strchr(name, ':') + 1);
    const size_t row = gf_starts_with(name, "last:")
                           ? gf_table_rows(table) - 1
                           : extreme_row(table, gf_table_column(table, chart->y),
                                         gf_starts_with(name, "most:") ? 1 : -1);

    if (column == table->column_count || row >= gf_table_rows(table))
        return NULL;
    const gf_cell *cell = gf_table_cell(table, row, column);
    *room = gf_show(cell->number, table->columns[column].unit, result->currency, GF_REPORT_DIGITS);
    return cell->present && !cell->text ? room->text : cell->text;
}

static const char *shown(const gf_result *result, const gf_chart *chart, const char *name,
                         gf_words *room)
{
    const gf_result_figure *figure = gf_result_find(result, name);

    if (figure)
        return gf_result_show(result, figure, room);
    return chart && strchr(name, ':') ? cell_shown(result, chart, name, room) : NULL;
}

/* NULL if its condition fails, or something that it names is absent. */
static const char *filled(gf_result *result, const gf_chart *chart, const char *rest)
{
    bool whole = true;
    gf_text text = {0};
    gf_words name;
    gf_words room;

    while (whole && *rest == '[') {
        const size_t length = strcspn(++rest, "]");

        whole = gf_view_holds(result, gf_words_copy(rest, length).text);
        rest += length + strspn(rest + length, "] ");
    }
    while (whole && gf_template_next(&rest, &text, &name)) {
        const char *value = shown(result, chart, name.text, &room);

        whole = value != NULL;
        gf_text_add(&text, value ? value : "");
    }
    const char *copy = whole ? gf_arena_copy(&result->arena, gf_text_get(&text)) : NULL;
    result->arena.failed |= text.failed;
    gf_text_free(&text);
    return copy;
}

const char *gf_view_phrase(gf_result *result, const gf_chart *chart, const char *alternatives)
{
    for (;;) {
        const size_t length = gf_name_length(alternatives);
        const char *text =
            filled(result, chart, gf_arena_copy_n(&result->arena, alternatives, length));

        if (text || !alternatives[length])
            return text;
        alternatives += length + 1;
    }
}
