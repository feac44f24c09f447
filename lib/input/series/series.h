/* A year of load, output, prices or carbon intensity, from a CSV file as meters, markets and
 * spreadsheets write it. gpufarm-series(5) says what is understood. */
#ifndef GF_INPUT_SERIES_SERIES_H
#define GF_INPUT_SERIES_SERIES_H

#include "core/calendar.h"
#include "core/currency.h"
#include "core/errors.h"
#include "core/unit.h"

typedef enum gf_stamps {
    GF_STAMPS_UNKNOWN,
    GF_STAMPS_START,
    GF_STAMPS_END
} gf_stamps;

/* The shortest time over which a meter averages demand. */
enum {
    GF_PART_MINUTES = 5,
    GF_PARTS_PER_HOUR = 12
};

/* What the site says of the file. Text that it leaves out is NULL. */
typedef struct gf_series_request {
    const char *path;
    const char *key; /* "it.profile", for remedies */
    gf_unit wanted;  /* U_KW, U_FRACTION, U_MONEY_PER_KWH or U_G_PER_KWH */
    const char *column, *unit, *start;
    char decimal; /* '.', ',' or 0 */
    gf_stamps stamps;
    double fill_gaps_h;
    bool extend;
    const struct gf_node *where; /* headings, and the text that a row must have under each */
    gf_place place;              /* of the key, for faults that are not within the file */
    double *parts;               /* NULL, or zeroed room for the mean of each part of each hour */
} gf_series_request;

/* The part of the year that is copied from other days. */
typedef struct gf_series_made {
    double hours;
    bool in_month[GF_MONTHS];
    int whole_days;         /* that there were to copy from */
    int days_out_of_season; /* whose copy is of a day with a quite different sun */
} gf_series_made;

/* What is known of the file, apart from its values. */
typedef struct gf_series_facts {
    gf_currency currency;
    const char *zone;        /* its name; NULL unless the file says how its times stand to UTC */
    const char *zone_source; /* "as its heading says" */
    bool dated, stamps_at_end;
    bool daylight_saving;  /* which has been undone */
    bool zone_is_local;    /* it is some place's own, even if its standard time is UTC */
    bool zone_is_shared;   /* its name is also that of zones far away */
    double place_offset_h; /* of the standard time of a place that its header names, or NAN */
    double longitude_deg;  /* or NAN */
    double offset_h;       /* of its standard time */
    int step_minutes;      /* at its start */

    /* Known after gf_series_fold. */
    int year;    /* in which most of it lies; 0 if it has no real dates */
    double peak; /* of any one interval */
    gf_series_made made;
} gf_series_facts;

typedef struct gf_series_file gf_series_file;

/* Reading takes two calls, so that the site's zone is needed only for a file that has one. The
 * caller releases `*file`, which starts with a gf_object, if it is not NULL. */
gf_status gf_series_load(const gf_series_request *request, gf_errors *errors,
                         gf_series_file **file);
const gf_series_facts *gf_series_about(const gf_series_file *file);

/* Gives the mean of each of the 8,760 hours, with the file's times put `later_h` later. Once only.
 */
gf_status gf_series_fold(gf_series_file *file, double later_h, double *hours);

#endif
