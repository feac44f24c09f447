/* A date and time as series, logs and tariff periods write them. */
#ifndef GF_INPUT_STAMP_H
#define GF_INPUT_STAMP_H

#include <stdint.h>

#include "core/date.h"

typedef enum gf_date_order {
    GF_YEAR_FIRST,
    GF_DAY_FIRST,
    GF_MONTH_FIRST,
    GF_DATE_ORDERS
} gf_date_order;

/* 01/02/03 is kept as it stands, since only the rest of the file can say which is the month. */
typedef struct gf_stamp {
    int32_t second; /* of the day; 24:00 is the end of it */
    int16_t date[3];
    int16_t offset_minutes;
    bool has_time, has_offset;
    bool year_first; /* for certain */
    bool is_range;   /* "00:00 - 00:15", of which this is the start */
} gf_stamp;

/* How a column of times is written. */
typedef enum gf_stamp_form {
    GF_STAMP_TEXT,
    GF_STAMP_SERIAL, /* a spreadsheet's days since 30 December 1899 */
    GF_STAMP_UNIX_S,
    GF_STAMP_UNIX_MS,
} gf_stamp_form;

/* A date, with or without a time and a zone. */
bool gf_stamp_read(const char *text, gf_stamp_form form, gf_stamp *stamp);

/* A time alone, which is put in `stamp` beside its date. */
bool gf_stamp_read_time(const char *text, gf_stamp *stamp);

/* The same for a range of one whole hour, such as "23 - 00". */
bool gf_stamp_read_hours(const char *text, gf_stamp *stamp);

/* Reads "+01:00", "-0500" or "+1". Returns its length, or 0. */
size_t gf_utc_offset_read(const char *text, int *minutes);

/* The date may not be a valid one. */
gf_date gf_stamp_date(const gf_stamp *stamp, gf_date_order order);

#endif
