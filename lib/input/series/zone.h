/* The time zone that a heading, a cell or a comment names. */
#ifndef GF_INPUT_SERIES_ZONE_H
#define GF_INPUT_SERIES_ZONE_H

#include "core/base.h"

typedef struct gf_zone {
    const char *name;   /* NULL if none is named */
    int offset_minutes; /* of its standard time */
    bool prevailing;    /* the name stands for a northern clock that goes forward in summer */
} gf_zone;

/* Among the words of "MTU (CET/CEST)", "time_utc" or "UTC+2". */
gf_zone gf_zone_in(const char *text);

#endif
