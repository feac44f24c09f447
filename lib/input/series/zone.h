/* The time zone that a heading, a cell or a comment names. */
#ifndef GF_INPUT_SERIES_ZONE_H
#define GF_INPUT_SERIES_ZONE_H

#include "input/zone_names.h"

/* Among the words of "MTU (CET/CEST)", "time_utc", "Europe/Oslo" or "UTC+2". */
gf_zone gf_zone_in(const char *text);

#endif
