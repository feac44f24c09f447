/* A series while it is folded into the plan's year. Times are minutes since 1900. */
#ifndef GF_INPUT_SERIES_FOLD_H
#define GF_INPUT_SERIES_FOLD_H

#include <stdlib.h>

#include "input/series/reader.h"

typedef struct gf_folder {
    gf_series_file *file;
    double *hours;
    int start, end;           /* of the year that is taken, in the file's minutes */
    int leap_start, leap_end; /* of 29 February within it; equal if there is none */
    bool keeps_leap_day;      /* in the place of the day that the file lacks */
    int later;
    int day, day_place; /* the last day that was looked up, and its minute of the plan's year */
    int filled_minutes, gaps, first_gap_line;
    int absent_minutes; /* those of the filled that are not marked as invalid */
    int negatives, peak_line;
    int rows_end;              /* where the last row's interval ends */
    int main_year;             /* in which most of the rows lie */
    bool has_clear_days;       /* that could stand in for rows that are marked as invalid */
    bool has_holes;            /* that are left for gf_fold_extend */
    uint8_t covered[GF_HOURS]; /* minutes of each hour that have a value */
} gf_folder;

static inline int gf_overlap(int start, int end, int other_start, int other_end)
{
    const int minutes =
        (end < other_end ? end : other_end) - (start > other_start ? start : other_start);

    return minutes > 0 ? minutes : 0;
}

static inline int gf_leap_minutes(const gf_folder *year, int start, int end)
{
    return gf_overlap(start, end, year->leap_start, year->leap_end);
}

static inline bool gf_is_near(int minutes, int step)
{
    return 4 * abs(minutes - step) <= step;
}

/* "11 Feb 2025 14:00" */
gf_words gf_fold_time(int minute);

/* The step at a row, given the step before it. */
int gf_series_step_at(const gf_series_file *file, size_t row, int step);

/* Fills the start, the end and the leap day, or refuses a file that does not make a year. */
bool gf_fold_find_year(gf_folder *year);

/* Fills what is not covered from whole days that are. */
bool gf_fold_extend(gf_folder *year);

#endif
