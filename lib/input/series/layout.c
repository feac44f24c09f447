/* Which column of a series file holds the values, and in what unit. */
#include <stdlib.h>
#include <string.h>

#include "core/names.h"
#include "core/spelling.h"
#include "core/text.h"
#include "input/series/survey.h"
#include "input/text/cell.h"

enum {
    ROWS_OF_A_SERIES = 100, /* only a file with so many rows of numbers has its headings quoted */
    MOST_LISTED = 8,
    COLUMNS_OF_A_DAY = 24,
};

static const char *kind_of_unit(gf_unit wanted)
{
    switch (wanted) {
    case U_KW:
        return "a power such as kW, or an energy for each row such as kWh";
    case U_FRACTION:
        return "output for each kW installed, such as kW/kW, W/kW or %";
    case U_G_PER_KWH:
        return "a carbon intensity such as g/kWh or lb/MWh";
    default:
        return "a price such as $/kWh or EUR/MWh";
    }
}

static bool may_quote(const gf_survey *survey)
{
    return survey->header[0] && survey->count - survey->first_row >= ROWS_OF_A_SERIES;
}

/* "2 (Load)" */
static const char *describe(gf_series_file *file, const gf_survey *survey, int column)
{
    const gf_words heading = gf_survey_heading(survey, column);
    gf_text text = {0};

    gf_text_format(&text, "%d", column + 1);
    if (may_quote(survey) && *heading.text) {
        gf_text_add(&text, " '");
        gf_text_add_safe(&text, gf_words_of("%.40s", heading.text).text);
        gf_text_add(&text, "'");
    }
    const char *kept = gf_arena_copy(&file->arena, gf_text_get(&text));
    gf_text_free(&text);
    return kept;
}

static const char *list_columns(gf_series_file *file, const gf_survey *survey)
{
    const char *list = "";
    int listed = 0;

    for (int column = 0; column < survey->width && listed <= MOST_LISTED; column++)
        if (survey->kind[column] == GF_CELL_NUMBER)
            list = gf_list_add(&file->arena, list, ", ",
                               listed++ < MOST_LISTED ? describe(file, survey, column) : "...");
    return list;
}

static bool is_called(const gf_survey *survey, int column, const char *name, bool exactly)
{
    const gf_words whole = gf_survey_heading(survey, column);
    const char *const headings[] = {
        whole.text, survey->header[0] ? gf_row_cell(survey->header[0], column) : "",
        survey->header[1] ? gf_row_cell(survey->header[1], column) : ""};

    for (size_t i = 0; i < GF_COUNT(headings); i++) {
        if (gf_same_name(exactly ? headings[i] : gf_heading_name(headings[i]).text, name))
            return true;
    }
    return false;
}

static bool find_stated_column(gf_series_file *file, const gf_survey *survey)
{
    const char *name = file->request.column;
    double number = 0;
    int matches = 0;

    for (int exactly = 1; exactly >= 0 && matches == 0; exactly--) {
        for (int column = 0; column < survey->width; column++) {
            if (is_called(survey, column, name, exactly)) {
                file->layout.value = column;
                matches++;
            }
        }
    }
    if (matches == 0 && !name[strspn(name, "0123456789")] &&
        gf_number_read(name, strlen(name), &number) && number >= 1 && number <= survey->width) {
        file->layout.value = (int)number - 1;
        matches = 1;
    }
    if (matches == 1 && survey->kind[file->layout.value] == GF_CELL_NUMBER)
        return true;
    return gf_series_refuse(file, 0,
                            "%s column of values is called '%.60s'; state %s.column as the "
                            "heading or number of one of these: %s",
                            matches > 1 ? "more than one" : "no", name, file->request.key,
                            list_columns(file, survey));
}

static const char *first_affix(gf_series_file *file, const gf_survey *survey, int column)
{
    gf_cell_number number;

    for (int row = survey->first_row; row < survey->count; row++)
        if (gf_cell_number_read(gf_row_cell(&survey->rows[row], column), &number))
            return gf_arena_copy(&file->arena, number.affix.text);
    return "";
}

/* From the cells themselves, the header, or a column of units beside the values. */
static gf_series_unit written_unit(gf_series_file *file, const gf_survey *survey, int column)
{
    const char *affix = first_affix(file, survey, column);
    gf_series_unit unit = gf_heading_unit(affix, survey->wanted);

    /* Above a lone column, the further row may as well be a title, such as "Load of the 5 MW hall".
     */
    for (int i = 0; i < (survey->width > 1 ? 2 : 1) && survey->header[i] && unit.factor == 0; i++) {
        const char *heading = gf_row_cell(survey->header[i], column);

        unit = gf_heading_unit(gf_words_of("%s %s", affix, heading).text, survey->wanted);
    }
    /* The unit between a usage and its cost is not that of the money. */
    if (*affix && survey->wanted != U_MONEY_PER_KWH)
        return unit;
    /* A row that holds a day has one unit, wherever it stands. */
    for (int beside = survey->width - 1; beside >= 0 && unit.factor == 0; beside--)
        if ((abs(beside - column) == 1 || file->layout.day.count) &&
            gf_heading_has(gf_survey_heading(survey, beside).text, "unit|units|uom|einheit"))
            unit = gf_heading_unit(gf_row_cell(&survey->rows[survey->first_row], beside),
                                   survey->wanted);
    return unit;
}

static bool find_lone_column(gf_series_file *file, const gf_survey *survey, int candidates)
{
    gf_layout *layout = &file->layout;
    int fitting = 0;

    for (int column = 0; column < survey->width; column++) {
        if (survey->kind[column] == GF_CELL_NUMBER &&
            (candidates == 1 || written_unit(file, survey, column).factor != 0)) {
            layout->value = column;
            fitting++;
        }
    }
    if (fitting != 1 && layout->dated && candidates >= COLUMNS_OF_A_DAY)
        return gf_series_refuse(file, 0,
                                "there are %d columns of values, as if each row held a "
                                "whole day; head them with its times from midnight or with H1 to "
                                "H24, or state %s.column",
                                candidates, file->request.key);
    if (fitting != 1)
        return gf_series_refuse(file, 0,
                                "there are %d columns of values; state %s.column as the "
                                "heading or number of one of these: %s",
                                candidates, file->request.key, list_columns(file, survey));
    if (candidates > 1)
        gf_series_remark(file, GF_NOTE, 0,
                         "column %s is read, as the only one whose unit fits; "
                         "state %s.column for another",
                         describe(file, survey, layout->value), file->request.key);
    return true;
}

static bool find_values(gf_series_file *file, const gf_survey *survey, const gf_export *known,
                        int candidates)
{
    gf_layout *layout = &file->layout;

    if (gf_survey_day_columns(survey, layout)) {
        gf_series_remark(file, GF_NOTE, 0,
                         "each row is read as a day, in %d-minute steps from column %d",
                         layout->day.step, layout->value + 1);
        return !file->request.column ||
               gf_series_refuse_key(file,
                                    "each row of the file holds a day; remove %s.column, and pick "
                                    "among rows with %s.where",
                                    file->request.key, file->request.key);
    }
    if (file->request.column)
        return find_stated_column(file, survey);
    if (known->values == GF_NO_COLUMN || survey->kind[known->values] != GF_CELL_NUMBER)
        return find_lone_column(file, survey, candidates);
    layout->value = known->values;
    if (candidates > 1)
        gf_series_remark(file, GF_NOTE, 0,
                         "column %s is read, as in any file from %s; state %s.column for another",
                         describe(file, survey, layout->value), known->maker, file->request.key);
    return true;
}

/* Output in plain watts is that of the plant that the file names, or else of one kilowatt. */
static gf_series_unit for_each_kw(gf_series_unit unit, const gf_export *known)
{
    if (unit.of_plant && known->size_kw > 0)
        unit.factor /= known->size_kw;
    return unit;
}

static gf_series_unit file_unit(gf_series_file *file, const gf_survey *survey,
                                const gf_export *known)
{
    const gf_series_unit written = written_unit(file, survey, file->layout.value);
    const bool by_habit = written.factor == 0 && file->layout.value == known->values;
    const gf_words heading = gf_survey_heading(survey, file->layout.value);

    if (written.factor == 0 && known->any_unit && survey->wanted == U_MONEY_PER_KWH)
        return gf_heading_unit(gf_words_of("%.60s %s", heading.text, known->any_unit).text,
                               survey->wanted);
    return for_each_kw(by_habit ? gf_heading_unit(known->unit, survey->wanted) : written, known);
}

static bool refuse_unit(gf_series_file *file, const gf_survey *survey)
{
    const gf_series_request *request = &file->request;
    const int line = survey->header[0] ? survey->header[0]->line : 0;
    const char *column = describe(file, survey, file->layout.value);
    const gf_words heading = gf_survey_heading(survey, file->layout.value);
    const gf_series_unit priced =
        gf_heading_unit(gf_words_of("%.80s /MWh", heading.text).text, request->wanted);

    if (*priced.currency.code && may_quote(survey))
        return gf_series_refuse(file, line,
                                "column %s does not give a unit that fits, only a currency; state "
                                "%s.unit as %s/MWh or %s/kWh",
                                column, request->key, priced.currency.code, priced.currency.code);
    return gf_series_refuse(file, line,
                            "column %s does not give a unit that fits; state %s.unit as %s", column,
                            request->key, kind_of_unit(request->wanted));
}

static bool find_unit(gf_series_file *file, const gf_survey *survey, const gf_export *known)
{
    const gf_series_request *request = &file->request;
    const gf_series_unit written = file_unit(file, survey, known);
    gf_series_unit *unit = &file->layout.unit;

    *unit = request->unit ? for_each_kw(gf_heading_unit(request->unit, request->wanted), known)
                          : written;
    if (request->unit && unit->factor == 0)
        return gf_series_refuse_key(file,
                                    "'%.40s' is not a unit of this series; state %s.unit as %s",
                                    request->unit, request->key, kind_of_unit(request->wanted));
    if (unit->factor == 0 && request->wanted == U_FRACTION)
        unit->factor = 1;
    if (unit->factor == 0)
        return refuse_unit(file, survey);
    if (written.factor != 0 &&
        (gf_differs(written.factor, unit->factor) || written.per_interval != unit->per_interval))
        gf_series_remark(file, GF_WARNING, 0,
                         "column %s is read in %.40s, though the file gives "
                         "another unit; remove %s.unit if the file is right",
                         describe(file, survey, file->layout.value), request->unit, request->key);
    if (unit->of_plant && known->size_kw > 0 && known->size_kw != 1)
        gf_series_remark(file, GF_NOTE, 0,
                         "the output is divided by %g kW, the size that the file names; state "
                         "%s.unit as kW/kW or W/kW if it is for each kW already",
                         known->size_kw, request->key);
    return true;
}

static int used_width(const gf_row *row)
{
    int width = row->count;

    while (width > 0 && !*row->cells[width - 1])
        width--;
    return width;
}

/* A header that covers the values says how wide a row may be. */
static int width_of(const gf_survey *survey, int value)
{
    int width = 0;

    for (size_t i = 0; i < GF_COUNT(survey->header) && survey->header[i]; i++)
        width = used_width(survey->header[i]) > width ? used_width(survey->header[i]) : width;
    return width > value ? width : survey->width;
}

bool gf_series_find_layout(gf_series_file *file, const gf_row *head, int count)
{
    gf_survey survey = {.rows = head, .count = count, .wanted = file->request.wanted};
    gf_layout *layout = &file->layout;
    int candidates = 0;

    gf_survey_head(&survey);
    if (survey.first_row < count)
        gf_survey_times(&survey, file);
    for (int column = 0; column < survey.width; column++)
        candidates += survey.kind[column] == GF_CELL_NUMBER;
    if (survey.first_row == count || candidates == 0)
        return gf_series_refuse(
            file, 0,
            "no column of numbers was found; a series is a CSV file "
            "with one row for each interval of a year, as in gpufarm-series(5)");
    const gf_export known = gf_survey_export(&survey, &file->arena);
    if (!find_values(file, &survey, &known, candidates))
        return false;
    gf_survey_zone(&survey, &known, file);
    gf_survey_flags(&survey, layout);
    if (may_quote(&survey))
        layout->header = *survey.header[0];
    layout->first_row = survey.first_row;
    /* In a lone column, a blank row under the header may be the first value. */
    if (survey.width == 1 && survey.header[0] && !*gf_row_cell(&head[survey.first_row - 1], 0))
        layout->first_row--;
    layout->width = width_of(&survey, layout->value);
    layout->heading = survey.header[0] ? gf_row_cell(survey.header[0], layout->value) : "";
    layout->affix = first_affix(file, &survey, layout->value);
    return find_unit(file, &survey, &known);
}
