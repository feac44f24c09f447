/* Reading an hourly series that a site names. */
#ifndef GF_STAGE_SERIES_H
#define GF_STAGE_SERIES_H

#include "core/currency.h"
#include "plan/step.h"

/* The choices of a series' `decimal`. */
typedef enum gf_decimal_mark {
    GF_DECIMAL_POINT,
    GF_DECIMAL_COMMA
} gf_decimal_mark;

/* The choices of a series' `stamps`. */
typedef enum gf_stamped_at {
    GF_STAMPED_AT_START,
    GF_STAMPED_AT_END
} gf_stamped_at;

typedef struct gf_series {
    const double *hours;
    int year;            /* in which most of the file lies; 0 if it has no real dates */
    double peak;         /* of any one interval, which may be shorter than an hour */
    const double *parts; /* of the IT load alone: GF_PARTS_PER_HOUR means for each hour */
    int step_minutes;    /* at the file's start */
} gf_series;

/* The 8,760 values of the file that a SERIES key names, in `unit`: U_KW, U_FRACTION (kW per kW),
 * U_MONEY_PER_KWH or U_G_PER_KWH. Refuses the site if the file cannot be understood. */
gf_series gf_series_of(gf_step s, gf_key series, gf_unit unit);
const double *gf_series_hours(gf_step s, gf_key series, gf_unit unit);

/* What one of `written` is in the site's currency. Refuses the site, at `key`, if that is unknown.
 */
double gf_file_money(gf_step s, gf_key key, gf_currency written);

#endif
