/* What a column's heading says of its unit or its clock. */
#ifndef GF_INPUT_SERIES_HEADING_H
#define GF_INPUT_SERIES_HEADING_H

#include "core/number.h"
#include "input/series/series.h"
#include "input/series/zone.h"

typedef struct gf_series_unit {
    double factor;     /* to the wanted unit; 0 if there is no unit */
    bool per_interval; /* an energy, to be divided by the hours of its interval */
    bool of_plant;     /* output that is not for each kW installed */
    gf_currency currency;
} gf_series_unit;

/* Finds a unit of the wanted kind in "Energy (kWh)", "power_mw" or "Price [EUR/MWh]". */
gf_series_unit gf_heading_unit(const char *heading, gf_unit wanted);

typedef struct gf_time_heading {
    gf_stamps stamps;
    gf_zone zone;
} gf_time_heading;

/* Adds what "Interval End" or "Time (UTC)" says. */
void gf_heading_clock(const char *heading, gf_time_heading *clock);

/* Whether one of its words is among `words`, which "|" separates. */
bool gf_heading_has(const char *heading, const char *words);

/* What comes before any bracket. */
gf_words gf_heading_name(const char *heading);

#endif
