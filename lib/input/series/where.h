/* Files that hold several series, a row of each for each time. */
#ifndef GF_INPUT_SERIES_WHERE_H
#define GF_INPUT_SERIES_WHERE_H

#include "input/series/reader.h"

/* Start zeroed, with `file` set. */
typedef struct gf_row_filter {
    gf_series_file *file;
    int columns[GF_SERIES_MOST_COLUMNS]; /* of each pair of `where` */
    int header_line;                     /* 0 until a row has all its headings */
    size_t matches;
} gf_row_filter;

/* Whether the row is one that `where` asks for, or the header, or above it. */
bool gf_filter_keeps(gf_row_filter *filter, const gf_row *row);

/* Refuses the file if its columns were not found, or no row matched. */
bool gf_filter_check(const gf_row_filter *filter);

/* Refuses two rows that give one time two values, and names a column that tells them apart. */
bool gf_series_refuse_rivals(gf_series_file *file, int line, int other_line);

#endif
