/* The clock of a series file against the site's. */
#ifndef GF_STAGE_SERIES_CLOCK_H
#define GF_STAGE_SERIES_CLOCK_H

#include "input/series/series.h"
#include "plan/step.h"

/* The hours to add to the file's times. Raises `series-clock`, which says how they were found. */
double gf_hours_to_local(gf_step s, gf_key series, gf_key utc_offset, const gf_series_facts *file);

#endif
