#include "input/series/where.h"

#include "core/names.h"
#include "core/spelling.h"
#include "input/text/cell.h"
#include "input/yaml.h"

static int column_headed(const gf_row *row, const char *name)
{
    for (int column = 0; column < row->count; column++)
        if (gf_same_ignoring_case(row->cells[column], name))
            return column;
    for (int column = 0; column < row->count; column++)
        if (*name && gf_same_name(gf_heading_name(row->cells[column]).text, name))
            return column;
    return GF_NO_COLUMN;
}

/* A title may hold the same words, so a later row that has them all takes its place. */
static bool takes_as_header(gf_row_filter *filter, const gf_node *where, const gf_row *row)
{
    if (row->line > GF_SERIES_HEAD_ROWS || where->count > GF_COUNT(filter->columns))
        return false;
    for (size_t i = 0; i < where->count; i++)
        if (column_headed(row, where->pairs[i].key->text) == GF_NO_COLUMN)
            return false;
    for (size_t i = 0; i < where->count; i++)
        filter->columns[i] = column_headed(row, where->pairs[i].key->text);
    filter->header_line = row->line;
    return true;
}

bool gf_filter_keeps(gf_row_filter *filter, const gf_row *row)
{
    const gf_node *where = filter->file->request.where;
    bool matches = true;

    if (!where || takes_as_header(filter, where, row) || !filter->header_line)
        return true;
    for (size_t i = 0; matches && i < where->count; i++)
        matches = gf_same_ignoring_case(gf_row_cell(row, filter->columns[i]),
                                        where->pairs[i].value->text);
    filter->matches += matches;
    /* A row of units may follow the header. */
    return matches || (row->line == filter->header_line + 1 && !*gf_row_cell(row, 0) &&
                       !*gf_row_cell(row, filter->columns[0]));
}

bool gf_filter_check(const gf_row_filter *filter)
{
    gf_series_file *file = filter->file;
    const gf_node *where = file->request.where;
    const char *list = "";

    if (!where || filter->matches > 0)
        return true;
    for (size_t i = 0; i < where->count && i < GF_COUNT(filter->columns); i++) {
        const gf_pair pair = where->pairs[i];
        const gf_words item = filter->header_line ? gf_words_of("'%.40s' under '%.40s'",
                                                                pair.value->text, pair.key->text)
                                                  : gf_words_of("'%.40s'", pair.key->text);

        list = gf_list_add(&file->arena, list, " and ", item.text);
    }
    return gf_series_refuse(file, filter->header_line,
                            "%s has %s; write %s.where as the file spells it",
                            filter->header_line ? "no row" : "no header", list, file->request.key);
}

typedef struct rivals {
    gf_series_file *file;
    int lines[2];
    gf_row first;
    int column; /* in which they differ */
} rivals;

/* Words name a series more often than numbers do, and other values and times never. */
static int telling_column(const gf_layout *layout, const gf_row *a, const gf_row *b)
{
    int numbered = GF_NO_COLUMN;

    for (int column = 0; column < a->count; column++) {
        const char *text = a->cells[column];
        gf_cell_number number;
        gf_stamp stamp;

        if (column == layout->value || gf_same_ignoring_case(text, gf_row_cell(b, column)) ||
            gf_stamp_read(text, GF_STAMP_TEXT, &stamp) || gf_cell_is_missing(text))
            continue;
        if (!gf_cell_number_read(text, &number))
            return column;
        if (gf_heading_has(gf_row_cell(&layout->header, column),
                           "id|ptid|meter|node|channel|sequence|number|no|mpan|nmi"))
            numbered = column;
    }
    return numbered;
}

static bool compare_rivals(void *context, const gf_row *row)
{
    rivals *pair = context;

    if (row->line != pair->lines[0] && row->line != pair->lines[1])
        return true;
    if (!pair->first.cells)
        return gf_series_keep_row(pair->file, row, &pair->first);
    pair->column = telling_column(&pair->file->layout, &pair->first, row);
    return false;
}

bool gf_series_refuse_rivals(gf_series_file *file, int line, int other_line)
{
    rivals pair = {.file = file, .lines = {line, other_line}, .column = GF_NO_COLUMN};

    if (!gf_series_read_rows(file, compare_rivals, &pair))
        return false;
    const char *heading = gf_row_cell(&file->layout.header, pair.column);
    if (!*heading)
        return gf_series_refuse(file, line,
                                "this row has the same time as line %d but another value, and "
                                "daylight saving does not explain it; keep one row for each time, "
                                "or state %s.where if the file holds several series",
                                other_line, file->request.key);
    gf_text safe = {0};
    gf_text_add_safe(&safe, gf_words_of("%.40s", heading).text);
    gf_series_refuse(file, line,
                     "this row has the same time as line %d but another '%s', so the file holds "
                     "several series; state %s.where as {%s: ...} with the one to take",
                     other_line, gf_text_get(&safe), file->request.key, gf_text_get(&safe));
    gf_text_free(&safe);
    return false;
}
