/* All that is kept of one GPU's samples. */
#ifndef GF_STUDY_AUDIT_TALLY_H
#define GF_STUDY_AUDIT_TALLY_H

#include <math.h>

#include "input/telemetry/telemetry.h"
#include "model/compute/energy_meter.h"
#include "model/cooling/junction.h"
#include "model/cooling/resistance_fit.h"

/* What the plan expects of one GPU, against which its samples are judged. */
typedef struct gf_expected_gpu {
    double rated_w, limit_w, idle_w; /* the limit is the rating, or the planned cap */
    double limit_c;                  /* the device's own */
    gf_throttle_curve curve;
} gf_expected_gpu;

/* What GPU_UTIL_RATIO has shown itself to be in. */
typedef struct gf_ratio_units {
    bool fraction, percent;
} gf_ratio_units;

void gf_ratio_units_add(gf_ratio_units *units, double ratio);

typedef struct gf_tally {
    double samples;
    gf_mean power_w, busy_w, idle_w, utilization, temperature_c, busy_c;
    gf_mean throttled, lost, capped, slowed, full_clock, starved; /* shares of samples */
    gf_mean throttled_mhz;
    double peak_w, peak_c, peak_memory_c, limit_w, full_mhz, last_throttled_s; /* or NAN */
    bool braked;
    gf_ratio_units ratio_units; /* of its last value that told */
    double doubtful_ratios;     /* values of 1 that are taken as 100% until one does */
    bool in_percent, by_slices, slices_unsized, slices_silent; /* in any sample */
    const char *log;                      /* of the last sample with power; NULL for queries */
    gf_time_span metered, metered_before; /* by that log, and by the one before it */
    bool logged_twice;
    gf_place first, hottest, first_throttled, first_slowed;
    gf_energy_meter meter;
    gf_resistance_fit thermal;
} gf_tally;

void gf_tally_start(gf_tally *tally, gf_place place);

/* `fleet` is shared by all the GPUs. `unique` says that no other can have been taken for this one.
 */
void gf_tally_add(gf_tally *tally, const gf_sample *sample, const gf_expected_gpu *expected,
                  gf_ratio_units *fleet, bool unique);

gf_coverage gf_tally_coverage(const gf_tally *tally);

#endif
