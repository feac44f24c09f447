/* What the passes of the series reader share. In order: rows splits the file, layout finds its
 * columns, samples collects them, values settles the numbers, clock the times, and fold the year.
 */
#ifndef GF_INPUT_SERIES_READER_H
#define GF_INPUT_SERIES_READER_H

#include "core/arena.h"
#include "core/calendar.h"
#include "core/number.h"
#include "input/series/heading.h"
#include "input/series/series.h"
#include "input/stamp.h"

enum {
    GF_SERIES_MOST_BYTES = 256 << 20,
    GF_SERIES_MOST_ROWS = 1100000, /* two years of minutes */
    GF_SERIES_MOST_COLUMNS = 512,
    GF_SERIES_HEAD_ROWS = 300, /* from which the layout is worked out */
    GF_NO_COLUMN = -1,
    GF_YEAR_MINUTES = GF_DAYS * GF_MINUTES_PER_DAY,
};

/* Cells are trimmed, and last until the next row unless they are in the head. */
typedef struct gf_row {
    const char *const *cells;
    int count;
    int line;
} gf_row;

static inline const char *gf_row_cell(const gf_row *row, int column)
{
    return column >= 0 && column < row->count ? row->cells[column] : "";
}

typedef enum gf_time_part {
    GF_PART_DATE, /* perhaps with its time */
    GF_PART_TIME,
    GF_PART_YEAR,
    GF_PART_MONTH,
    GF_PART_DAY,
    GF_PART_HOUR,
    GF_PART_MINUTE,
    GF_PART_INTERVAL, /* counted from 1, within the hour or else the day */
    GF_PART_COUNT
} gf_time_part;

/* Where a row holds a day: its columns, from that of the values on. */
typedef struct gf_day_columns {
    int count; /* 0 in any other file */
    int step;
    int repeat;  /* the one that has the label of that before it, or 0 */
    bool at_end; /* their labels mark the ends of intervals */
} gf_day_columns;

typedef struct gf_layout {
    int first_row; /* of the data, within the head */
    int width;     /* no row of data has anything further right */
    int time[GF_PART_COUNT];
    gf_stamp_form form;
    gf_time_heading clock;
    bool dated;
    int interval_minutes, first_hour; /* where intervals are numbered */
    gf_day_columns day;
    int unread_time; /* a column that looks like times but gives no dates */
    int value;
    const char *heading; /* of the values, by which a repeated header is known */
    const char *affix;   /* what the cells may carry beside their numbers */
    gf_series_unit unit;
    gf_row header;          /* empty unless a message may quote it */
    int flag;               /* the column that says whether a row is valid */
    const char *condemning; /* the words by which it says not; NULL without such a column */
} gf_layout;

typedef struct gf_series_sample {
    double value; /* NAN if missing */
    union {
        gf_stamp stamp; /* as written */
        int minute;     /* after the clock pass: since 1900, in the file's standard time */
    };
    int line;
    char doubtful_mark; /* the separator of a number such as 1,234 */
    bool blank_row;
    bool flagged; /* as invalid */
    int8_t power; /* of ten, by which its cell's unit exceeds the first cell's */
} gf_series_sample;

struct gf_series_file {
    gf_object object;
    gf_series_request request;
    gf_errors *errors;
    gf_status status;
    gf_arena arena;
    char delimiter;
    gf_layout layout;
    gf_series_sample *samples;
    size_t count, capacity;
    char decimal; /* as stated, or as the first value that leaves no doubt shows it */
    int decimal_line;
    bool newest_first;
    bool typical; /* its months come from different years */
    gf_series_facts facts;
};

/* Each takes "cause; remedy" and a line, or 0. Refusals return false. No message may quote a cell:
 * the file may be anything that the author of a site chose to name. */
bool gf_series_refuse(gf_series_file *file, int line, const char *format, ...) GF_PRINTF(3, 4);
bool gf_series_refuse_key(gf_series_file *file, const char *format, ...) GF_PRINTF(2, 3);
void gf_series_remark(gf_series_file *file, gf_severity severity, int line, const char *format, ...)
    GF_PRINTF(4, 5);
bool gf_series_no_memory(gf_series_file *file);

/* Calls `take` for each row, blank ones too, until it returns false. */
typedef bool gf_row_callback(void *context, const gf_row *row);
bool gf_series_read_rows(gf_series_file *file, gf_row_callback *take, void *context);

/* Copies a row to last as long as the file. */
bool gf_series_keep_row(gf_series_file *file, const gf_row *row, gf_row *kept);

bool gf_series_find_layout(gf_series_file *file, const gf_row *head, int count);
bool gf_series_collect(gf_series_file *file);
bool gf_series_settle_values(gf_series_file *file);
bool gf_series_settle_clock(gf_series_file *file);

/* Turns sorted clock times into standard time, if they follow daylight saving. */
void gf_series_undo_daylight_saving(gf_series_file *file);

/* Into the order of time, and then of the file. */
void gf_series_sort(gf_series_file *file);

/* Whether a row has a time where the layout expects one. */
bool gf_layout_stamp(const gf_layout *layout, const gf_row *row, gf_stamp *stamp);

/* Gives the time of one of a day's columns, and whether it is kept for the hour that comes twice.
 */
bool gf_day_column_stamp(const gf_day_columns *day, int index, gf_stamp *stamp);

/* Whether a row is marked as invalid; and the pass that makes gaps of such rows. */
bool gf_layout_condemns(const gf_layout *layout, const gf_row *row);
void gf_series_blank_flagged(gf_series_file *file);

#endif
