/* What the head of a series file shows of each column. */
#ifndef GF_INPUT_SERIES_SURVEY_H
#define GF_INPUT_SERIES_SURVEY_H

#include "input/series/reader.h"

typedef enum gf_cell_kind {
    GF_CELL_EMPTY,
    GF_CELL_NUMBER,
    GF_CELL_DATE,
    GF_CELL_TIME,
    GF_CELL_TEXT,
    GF_CELL_KINDS
} gf_cell_kind;

typedef struct gf_survey {
    const gf_row *rows;
    int count, width;
    gf_unit wanted;
    gf_cell_kind kind[GF_SERIES_MOST_COLUMNS];
    int first_row;           /* of the data; `count` if there is none */
    const gf_row *header[2]; /* the nearer first; NULL where there is none */
} gf_survey;

void gf_survey_head(gf_survey *survey);

/* The cells of the header above a column, joined. */
gf_words gf_survey_heading(const gf_survey *survey, int column);

/* Fills the layout's times, and marks as times those columns of numbers that only count. */
void gf_survey_times(gf_survey *survey, gf_series_file *file);

/* Whether the layout's columns give any time of day. */
bool gf_survey_has_times(const gf_survey *survey, const gf_layout *layout);

/* Fills the layout's values and day, if each row holds a day. */
bool gf_survey_day_columns(const gf_survey *survey, gf_layout *layout);

/* Finds the column, if any, that says whether the layout's values are valid. */
void gf_survey_flags(const gf_survey *survey, gf_layout *layout);

/* What is known from the file's maker, and from the lines above its header. */
typedef struct gf_export {
    const char *maker;    /* or NULL */
    int values;           /* the maker's column for this kind of series, or GF_NO_COLUMN */
    const char *unit;     /* of that column */
    const char *any_unit; /* what completes the heading of any column, or NULL */
    gf_zone zone, title_zone, place_zone;
    gf_stamps stamps;
    double size_kw;       /* or 0 */
    double longitude_deg; /* or NAN */
} gf_export;

gf_export gf_survey_export(const gf_survey *survey, gf_arena *arena);

/* Settles the layout's zone, from the nearest thing to the times that names one. */
void gf_survey_zone(const gf_survey *survey, const gf_export *known, gf_series_file *file);

#endif
