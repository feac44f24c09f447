/* Rows that a meter marks as not to be trusted. */
#include <math.h>
#include <string.h>

#include "core/show.h"
#include "core/spelling.h"
#include "input/series/survey.h"

/* A word of the column's heading, and the cells that then condemn a row. */
static const struct {
    const char *headings, *cells;
} flags[] = {
    {"status|quality|flag|validity|qualität",
     "invalid|not valid|bad|error|fault|faulty|failed|missing|ungültig|fehlerhaft"},
    {"valid", "invalid|false|no|n|0"},
    {"invalid", "invalid|true|yes|y|1"},
};

/* "Status" and "electricity_status" speak of a column "electricity"; "heat_status" does not. */
static bool speaks_of(const gf_survey *survey, int column, int values)
{
    const gf_words heading = gf_survey_heading(survey, column);
    const gf_words own = gf_survey_heading(survey, values);
    const gf_words subject = gf_words_of("%.*s", (int)strcspn(heading.text, " _-"), heading.text);

    if (gf_heading_has(own.text, subject.text))
        return true;
    for (int other = 0; other < survey->width; other++)
        if (other != column && survey->kind[other] == GF_CELL_NUMBER &&
            gf_heading_has(gf_survey_heading(survey, other).text, subject.text))
            return false;
    return true;
}

void gf_survey_flags(const gf_survey *survey, gf_layout *layout)
{
    const int width = survey->header[0] ? survey->header[0]->count : 0;

    /* The nearest on the right, where each of several values has its own. */
    for (int ahead = 1; ahead < width && !layout->condemning; ahead++) {
        const int column = (layout->value + ahead) % width;
        const gf_words heading = gf_survey_heading(survey, column);

        for (size_t i = 0; i < GF_COUNT(flags); i++) {
            if (gf_heading_has(heading.text, flags[i].headings) &&
                !gf_heading_has(heading.text, "dst|repeated") &&
                speaks_of(survey, column, layout->value)) {
                layout->flag = column;
                layout->condemning = flags[i].cells;
            }
        }
    }
}

bool gf_layout_condemns(const gf_layout *layout, const gf_row *row)
{
    return layout->condemning && gf_name_among(gf_row_cell(row, layout->flag), layout->condemning);
}

void gf_series_blank_flagged(gf_series_file *file)
{
    size_t count = 0;
    int first_line = 0;

    for (size_t i = 0; i < file->count; i++)
        if (file->samples[i].flagged && count++ == 0)
            first_line = file->samples[i].line;
    if (count == 0)
        return;
    const bool too_many = 2 * count > file->count;
    for (size_t i = 0; i < file->count; i++) {
        file->samples[i].flagged &= !too_many;
        if (file->samples[i].flagged)
            file->samples[i].value = NAN;
    }
    gf_series_remark(file, GF_WARNING, first_line,
                     "column %d marks values as invalid: %s, from this row on, which are %s; "
                     "supply the true values",
                     file->layout.flag + 1, gf_show_count((double)count).text,
                     too_many ? "most of the file and are read as they stand"
                              : "left out and filled as gaps");
}
