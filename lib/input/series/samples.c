/* From rows to samples: the head is kept until the layout is known, and the rest streams through.
 */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/show.h"
#include "core/text.h"
#include "input/series/where.h"
#include "input/text/cell.h"

typedef struct collector {
    gf_series_file *file;
    gf_row head[GF_SERIES_HEAD_ROWS];
    int head_count;
    bool laid_out;
    gf_row_filter filter;
    int stray_line; /* of the first row since the last sample that is not data: a footer, so far */
} collector;

static bool add_sample(collector *all, gf_series_sample sample)
{
    gf_series_file *file = all->file;

    if (all->stray_line && !sample.blank_row)
        return gf_series_refuse(file, all->stray_line,
                                "this row has no %s that can be read, though "
                                "rows of data follow it; correct or remove it",
                                file->layout.dated ? "date and time" : "number");
    if (file->count == GF_SERIES_MOST_ROWS)
        return gf_series_refuse(
            file, sample.line,
            "there are more rows than the limit of %s; export "
            "one year, at a step of a minute or more, or state %s.where if it holds several series",
            gf_show_count(GF_SERIES_MOST_ROWS).text, file->request.key);
    if (file->count == file->capacity) {
        const size_t capacity = file->capacity ? 2 * file->capacity : 9000;
        gf_series_sample *samples = realloc(file->samples, capacity * sizeof *samples);

        if (!samples)
            return gf_series_no_memory(file);
        file->samples = samples;
        file->capacity = capacity;
    }
    file->samples[file->count++] = sample;
    return true;
}

static bool is_blank_from(const gf_row *row, int column)
{
    while (column < row->count && !*row->cells[column])
        column++;
    return column >= row->count;
}

static bool is_header(const gf_layout *layout, const gf_row *row)
{
    return *layout->heading && strcmp(gf_row_cell(row, layout->value), layout->heading) == 0;
}

/* Totals, comments, rules, and the header again where exports were joined. */
static bool is_not_data(const gf_layout *layout, const gf_row *row)
{
    const char *first = gf_row_cell(row, 0);

    for (int column = 0; column < row->count; column++)
        if (gf_cell_is_summary(row->cells[column]))
            return true;
    return (*first == '#' && !gf_cell_is_missing(first)) || strspn(first, "-=") >= 3 ||
           is_header(layout, row);
}

static bool note_decimal(gf_series_file *file, const gf_cell_number *number, int line)
{
    if (!number->decimal || number->decimal == file->decimal)
        return true;
    const char *mark = number->decimal == ',' ? "comma" : "point";
    if (file->request.decimal)
        return gf_series_refuse(file, line,
                                "this value has a decimal %s; correct it, or %s.decimal", mark,
                                file->request.key);
    if (file->decimal)
        return gf_series_refuse(file, line,
                                "this value has a decimal %s, unlike that on line %d; "
                                "write them all alike",
                                mark, file->decimal_line);
    file->decimal = number->decimal;
    file->decimal_line = line;
    return true;
}

/* Dashboards choose a prefix for each cell: 950 kW, and then 1.2 MW. Their "mW" is no megawatt. */
static bool scale_to_first(const gf_series_file *file, const char *affix, int8_t *power)
{
    if (!*affix || strcmp(affix, file->layout.affix) == 0)
        return true;
    const gf_series_unit first = gf_heading_unit(file->layout.affix, file->request.wanted);
    const gf_series_unit own = gf_heading_unit(affix, file->request.wanted);
    if (first.factor == 0 || own.factor == 0 || own.per_interval != first.per_interval ||
        strcmp(own.currency.code, first.currency.code) != 0 || gf_starts_with(affix, "mW") ||
        gf_starts_with(file->layout.affix, "mW"))
        return false;
    *power = (int8_t)lround(log10(own.factor / first.factor));
    return !gf_differs(pow(10, *power), own.factor / first.factor);
}

static bool take_value(collector *all, const gf_row *row, int column, gf_series_sample sample)
{
    gf_series_file *file = all->file;
    const gf_layout *layout = &file->layout;
    const char *text = gf_row_cell(row, column);
    gf_cell_number number;

    sample.flagged = gf_layout_condemns(layout, row);
    if (gf_cell_number_read(text, &number) &&
        scale_to_first(file, number.affix.text, &sample.power)) {
        if (file->delimiter == ',' && !is_blank_from(row, layout->width))
            return gf_series_refuse(file, row->line,
                                    "this row has more cells than the header, as "
                                    "when a number holds a comma; separate the columns with "
                                    "semicolons, or give each a heading");
        sample.value = number.value;
        sample.doubtful_mark = number.doubtful_mark;
        return note_decimal(file, &number, row->line) && add_sample(all, sample);
    }
    if (gf_cell_is_missing(text) || (sample.flagged && layout->dated))
        return add_sample(all, sample);
    if (layout->dated)
        return gf_series_refuse(file, row->line,
                                "column %d does not hold a number like those above "
                                "it; correct it, or leave it empty",
                                column + 1);
    all->stray_line = all->stray_line ? all->stray_line : row->line;
    return true;
}

/* The columns for the hour that comes twice are empty or zero on every other day. */
static bool take_day(collector *all, const gf_row *row, gf_series_sample sample)
{
    const gf_layout *layout = &all->file->layout;

    for (int index = 0; index < layout->day.count; index++) {
        const int column = layout->value + index;
        const char *text = gf_row_cell(row, column);

        if (gf_day_column_stamp(&layout->day, index, &sample.stamp) &&
            (gf_cell_is_missing(text) || !text[strspn(text, "0.,")]))
            continue;
        if (!take_value(all, row, column, sample))
            return false;
    }
    return true;
}

static bool take_data(collector *all, const gf_row *row)
{
    const gf_layout *layout = &all->file->layout;
    gf_series_sample sample = {.value = NAN, .line = row->line, .blank_row = is_blank_from(row, 0)};

    if (sample.blank_row)
        return layout->dated || add_sample(all, sample);
    if (layout->dated && gf_layout_stamp(layout, row, &sample.stamp))
        return layout->day.count ? take_day(all, row, sample)
                                 : take_value(all, row, layout->value, sample);
    /* The header may come again with its title, as for each day of a Green Button file. */
    if (layout->dated && all->stray_line == row->line - 1 && is_header(layout, row))
        all->stray_line = 0;
    if (is_not_data(layout, row))
        return true;
    if (!layout->dated)
        return take_value(all, row, layout->value, sample);
    all->stray_line = all->stray_line ? all->stray_line : row->line;
    return true;
}

static bool lay_out(collector *all)
{
    all->laid_out = true;
    if (!gf_filter_check(&all->filter) ||
        !gf_series_find_layout(all->file, all->head, all->head_count))
        return false;
    for (int row = all->file->layout.first_row; row < all->head_count; row++)
        if (!take_data(all, &all->head[row]))
            return false;
    return true;
}

static bool take_row(void *context, const gf_row *row)
{
    collector *all = context;

    if (!gf_filter_keeps(&all->filter, row))
        return true;
    if (all->laid_out)
        return take_data(all, row);
    if (!gf_series_keep_row(all->file, row, &all->head[all->head_count++]))
        return false;
    return all->head_count < GF_SERIES_HEAD_ROWS || lay_out(all);
}

bool gf_series_collect(gf_series_file *file)
{
    collector all = {.file = file, .filter = {.file = file}};

    if (!gf_series_read_rows(file, take_row, &all) || (!all.laid_out && !lay_out(&all)))
        return false;
    while (file->count > 0 && file->samples[file->count - 1].blank_row)
        file->count--;
    return file->count > 0 || gf_series_refuse(file, all.stray_line,
                                               "no row has a time and a value that can be read; "
                                               "gpufarm-series(5) lists the forms of dates");
}
