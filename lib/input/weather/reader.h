/* What the parts of the weather reader share. A format's header says where things are; the rows are
 * then read, put in the calendar, mended and checked in the same way for every format. */
#ifndef GF_INPUT_WEATHER_READER_H
#define GF_INPUT_WEATHER_READER_H

#include "core/date.h"
#include "core/number.h"
#include "core/text.h"
#include "input/weather/file.h"
#include "input/weather/lines.h"
#include "model/weather/sun.h"

/* The longest gap that is filled. Weather keeps its course for about so long. */
enum {
    GF_LONGEST_GAP_H = 6
};

/* Stamps are counted in minutes through a leap year, whether or not the file has the leap day. */
enum {
    GF_LEAP_DAY = 31 + 28,
    GF_LEAP_DAY_START_MIN = GF_LEAP_DAY * GF_MINUTES_PER_DAY,
    GF_LEAP_DAY_END_MIN = GF_LEAP_DAY_START_MIN + GF_MINUTES_PER_DAY,
    GF_LEAP_YEAR_MIN = (GF_DAYS + 1) * GF_MINUTES_PER_DAY,
    GF_LEAP_YEAR_H = GF_LEAP_YEAR_MIN / 60,
};

/* A column is a gf_element, or one of these. */
enum {
    GF_COLUMN_HUMIDITY = GF_ELEMENT_COUNT,
    GF_COLUMN_WETBULB,
    GF_COLUMN_SPECIFIC_HUMIDITY,
    GF_COLUMN_LEVEL_BEAM, /* on the horizontal */
    GF_VALUE_COLUMNS,
    GF_COLUMN_MONTH = GF_VALUE_COLUMNS,
    GF_COLUMN_DAY,
    GF_COLUMN_HOUR,
    GF_COLUMN_MINUTE,
    GF_COLUMN_COUNT,
    GF_NO_FIELD = -1,
};

/* Months and days count from 1. */
typedef struct gf_weather_stamp {
    int month, day, hour, minute;
} gf_weather_stamp;

/* The column's own unit is (written - zero) x scale. */
typedef struct gf_weather_unit {
    const char *names; /* "name|name" */
    const char *own;   /* the unit that it is converted to */
    double scale, zero;
} gf_weather_unit;

/* A heading of a format that gives units. Of several for one column, the highest `rank` is read. */
typedef struct gf_weather_heading {
    const char *names;
    int column;
    int rank;               /* for the wind, its height in metres */
    const char *usual_unit; /* where the file gives none; "" if that is ambiguous */
} gf_weather_heading;

typedef struct gf_weather_reader gf_weather_reader;

typedef struct gf_weather_layout {
    const char *name;
    int fields[GF_COLUMN_COUNT];
    const gf_weather_unit *units[GF_VALUE_COLUMNS]; /* NULL for the column's own */
    const char *missing; /* words for a missing value, as "name|name"; or NULL */
    double wind_height_m;
    bool names_wind_height;
    bool may_lack_elevation;
    gf_position position; /* NAN where the header does not say */
    double stamps_utc_offset_h;

    /* False if the current row has no stamp. */
    bool (*read_stamp)(gf_weather_reader *reader, gf_weather_stamp *stamp);

    /* Where rows have real dates, in place of that: minutes since 1900, or -1. A typical year is
     * spliced from many, so its rows' years mean nothing. */
    int (*read_minute)(const gf_weather_reader *reader);
    double unix_offset_s; /* that the file's clock is ahead of Unix times */
    int rows_per_hour;    /* where rows name only their hour; otherwise 0 */

    /* A row's light belongs to its stamp plus so many steps and hours. */
    double lag_steps, lag_h;
    bool lag_is_unknown;
    bool ends_in_text;
} gf_weather_layout;

/* Values that no weather has, and that are no code for a missing one either. */
typedef struct gf_impossible {
    int count, first_line;
    double first_value;
} gf_impossible;

struct gf_weather_reader {
    const char *path;
    gf_arena *arena;
    gf_errors *errors;
    gf_weather_layout layout;

    /* The samples. One that is missing is NAN, and an element that is always missing is NULL. */
    gf_weather weather;
    double *line_of; /* each sample's; a double, so that it moves with them */
    int count;
    int first_minute; /* the first row's stamp, in a leap year */
    bool has_leap_day;
    gf_impossible impossible[GF_VALUE_COLUMNS];
    double highest_humidity;
    gf_sun_path sun;
    const char *estimated;

    /* A file with real dates is kept, so that it can be read twice. */
    gf_text kept;
    FILE *kept_file;
    bool has_no_lines;          /* of the user's: the kept text was made from JSON */
    int from_minute, to_minute; /* the year that is taken from it */

    gf_lines lines;
};

/* Every function that returns bool gives false once it has said why the file is refused. */

bool gf_weather_refuse(const gf_weather_reader *reader, int line, const char *format, ...)
    GF_PRINTF(3, 4);
void gf_weather_remark(const gf_weather_reader *reader, gf_severity severity, int line,
                       const char *format, ...) GF_PRINTF(4, 5);

/* Adds to the list of what is estimated. */
void gf_weather_estimates(gf_weather_reader *reader, const char *what);

/* Room for a leap year's samples and one more. NULL if memory runs out. */
double *gf_weather_new_samples(gf_weather_reader *reader);

/* For messages: "wind speed" and so on. */
const char *gf_weather_column_name(int column);

/* NULL if it is no unit of that column. */
const gf_weather_unit *gf_weather_unit_named(int column, const char *name);

/* Each reads a header from the current line, which is the first, up to the last before the rows. */
bool gf_epw_header(gf_weather_reader *reader);
bool gf_tmy3_header(gf_weather_reader *reader);
bool gf_sam_header(gf_weather_reader *reader);
bool gf_pvgis_header(gf_weather_reader *reader);

/* These start before the first line. */
bool gf_power_header(gf_weather_reader *reader);
bool gf_open_meteo_header(gf_weather_reader *reader);
bool gf_open_meteo_json_header(gf_weather_reader *reader);

bool gf_weather_header(gf_weather_reader *reader);

/* For those: the next line of a header; the columns that the current line names, each as one of
 * "name|name"; and a check of the unit that a header gives for the wind. */
bool gf_weather_header_line(gf_weather_reader *reader);
bool gf_weather_find_columns(gf_weather_reader *reader, const char *const *names);
bool gf_weather_check_wind_unit(const gf_weather_reader *reader, gf_field unit);

/* The first field of the current line that is one of "name|name", or GF_NO_FIELD. */
int gf_weather_field_named(const gf_weather_reader *reader, const char *names);

/* Reads `field` as the heading's column, in `unit`, unless one of a higher rank is in `ranks`. */
bool gf_weather_take_heading(gf_weather_reader *reader, const gf_weather_heading *heading,
                             int field, gf_field unit, int *ranks);

/* Keeps the lines that have not been read; and goes to a kept line, from which reading goes on. */
enum {
    GF_MOST_KEPT_BYTES = 128 << 20
};
bool gf_weather_keep_lines(gf_weather_reader *reader);
bool gf_weather_go_to_line(gf_weather_reader *reader, int line);

/* Minutes since 1900, or -1 if there is no such time. */
int gf_weather_minute(gf_date date, int hour, int minute);

/* Moves to the next row, of the year that is taken if rows have dates. */
bool gf_weather_next_row(gf_weather_reader *reader);

/* The current row's values, in the order and the units of gf_element. */
bool gf_weather_row_values(gf_weather_reader *reader, double *values);
bool gf_weather_check_values(const gf_weather_reader *reader);

/* The stages after the header, in order. */
bool gf_weather_choose_year(gf_weather_reader *reader, double stated_year);
bool gf_weather_rows(gf_weather_reader *reader);
bool gf_weather_to_calendar(gf_weather_reader *reader);
bool gf_weather_fill_gaps(gf_weather_reader *reader);
bool gf_weather_complete_air(gf_weather_reader *reader, bool elevation_is_stated);
bool gf_weather_complete_light(gf_weather_reader *reader, double *light_late_h);

#endif
