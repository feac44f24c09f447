/* Where the data of a series file start, and what stands above them. */
#include "input/series/survey.h"

#include <string.h>

#include "input/text/cell.h"

enum {
    TYPICAL_ROWS = 24,
    RUN_OF_DATA = 3
};

static bool is_unit(const char *affix, gf_unit wanted)
{
    gf_currency currency;

    return gf_currency_read(affix, &currency) == strlen(affix) ||
           gf_heading_unit(affix, wanted).factor != 0;
}

static gf_cell_kind kind_of(const char *text, gf_unit wanted)
{
    gf_stamp stamp;
    gf_cell_number number;
    const bool numeric = gf_cell_number_read(text, &number);

    if (numeric && !*number.affix.text)
        return GF_CELL_NUMBER;
    if (gf_stamp_read(text, GF_STAMP_TEXT, &stamp))
        return GF_CELL_DATE;
    if (gf_stamp_read_time(text, &stamp) || gf_stamp_read_hours(text, &stamp))
        return GF_CELL_TIME;
    if (numeric && is_unit(number.affix.text, wanted))
        return GF_CELL_NUMBER;
    return gf_cell_is_missing(text) ? GF_CELL_EMPTY : GF_CELL_TEXT;
}

static int cells_used(const gf_row *row)
{
    int used = 0;

    for (int column = 0; column < row->count; column++)
        used += row->cells[column][strspn(row->cells[column], "-=: ")] != '\0';
    return used;
}

/* From the end of the head, where titles are furthest away. */
static void find_kinds(gf_survey *survey)
{
    const int from =
        survey->count > 2 * TYPICAL_ROWS ? survey->count - TYPICAL_ROWS : survey->count / 2;

    for (int row = from; row < survey->count; row++)
        if (survey->rows[row].count > survey->width)
            survey->width = survey->rows[row].count;
    for (int column = 0; column < survey->width; column++) {
        int votes[GF_CELL_KINDS] = {0};
        int cast = 0;

        for (int row = survey->count - 1; row >= 0 && (row >= from || (cast == 0 && row > 1));
             row--) {
            const gf_cell_kind kind =
                kind_of(gf_row_cell(&survey->rows[row], column), survey->wanted);

            /* Further up, only a number counts: a column of values may have a gap here. */
            if (kind != GF_CELL_EMPTY && (row >= from || kind == GF_CELL_NUMBER)) {
                votes[kind]++;
                cast++;
            }
        }
        for (gf_cell_kind kind = GF_CELL_NUMBER; kind < GF_CELL_KINDS; kind++)
            if (votes[kind] > votes[survey->kind[column]])
                survey->kind[column] = kind;
    }
}

/* A row with a date is data whatever else it holds; without dates, every number must be in place.
 */
static bool is_data(const gf_survey *survey, const gf_row *row)
{
    bool has_number = false;
    bool has_stranger = false;

    for (int column = 0; column < survey->width; column++) {
        const gf_cell_kind expected = survey->kind[column];
        const char *text = gf_row_cell(row, column);

        if (expected == GF_CELL_DATE)
            return kind_of(text, survey->wanted) == GF_CELL_DATE;
        if (expected == GF_CELL_NUMBER && *text) {
            const gf_cell_kind kind = kind_of(text, survey->wanted);

            has_number |= kind == GF_CELL_NUMBER || kind == GF_CELL_EMPTY;
            has_stranger |= kind != GF_CELL_NUMBER && kind != GF_CELL_EMPTY;
        }
    }
    return has_number && !has_stranger;
}

static bool has_figures(const gf_survey *survey, const gf_row *row)
{
    for (int column = 0; column < row->count; column++) {
        const gf_cell_kind kind = kind_of(row->cells[column], survey->wanted);

        if (kind == GF_CELL_NUMBER || kind == GF_CELL_DATE)
            return true;
    }
    return false;
}

/* A title may hold a date or a number, but a header follows it. */
static bool starts_data(const gf_survey *survey, int first)
{
    int run = 0;

    if (cells_used(&survey->rows[first]) == 0 || !is_data(survey, &survey->rows[first]))
        return false;
    for (int row = first; row < survey->count && run < RUN_OF_DATA; row++) {
        if (cells_used(&survey->rows[row]) == 0)
            continue;
        if (!has_figures(survey, &survey->rows[row]) && !is_data(survey, &survey->rows[row]))
            return false;
        run++;
    }
    return true;
}

/* A row of names may have a row of units, or of more names, below it. */
static void find_header(gf_survey *survey)
{
    int row = survey->first_row - 1;

    while (row >= 0 && cells_used(&survey->rows[row]) == 0)
        row--;
    if (row < 0)
        return;
    survey->header[0] = &survey->rows[row];
    if (row == 0 || has_figures(survey, &survey->rows[row - 1]))
        return;
    const gf_row *above = &survey->rows[row - 1];
    if (cells_used(above) >= 2 || cells_used(above) == survey->width)
        survey->header[1] = above;
}

void gf_survey_head(gf_survey *survey)
{
    find_kinds(survey);
    while (survey->first_row < survey->count && !starts_data(survey, survey->first_row))
        survey->first_row++;
    find_header(survey);
}

gf_words gf_survey_heading(const gf_survey *survey, int column)
{
    const char *near = survey->header[0] ? gf_row_cell(survey->header[0], column) : "";
    const char *far = survey->header[1] ? gf_row_cell(survey->header[1], column) : "";

    return gf_words_of("%.47s%s%.*s", far, *far && *near ? " " : "", *far ? 47 : 95, near);
}
