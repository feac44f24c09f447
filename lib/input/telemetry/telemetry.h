/* Logs of running GPUs, from nvidia-smi, dcgmi dmon, dcgm-exporter or Prometheus, as samples. */
#ifndef GF_INPUT_TELEMETRY_TELEMETRY_H
#define GF_INPUT_TELEMETRY_TELEMETRY_H

#include <stdio.h>

#include "core/errors.h"
#include "input/telemetry/roster.h"

typedef enum gf_reading {
    GF_READ_POWER_W,
    GF_READ_TEMPERATURE_C,
    GF_READ_MEMORY_C,
    GF_READ_UTILIZATION,       /* a fraction */
    GF_READ_UTILIZATION_RATIO, /* a fraction from DCGM 4.7 on, but a percentage in 4.6 */
    GF_READ_ENGINE_ACTIVE,     /* a fraction; under MIG, the mean of the slices */
    GF_READ_CLOCK_MHZ,
    GF_READ_FULL_CLOCK_MHZ,
    GF_READ_POWER_LIMIT_W,
    /* These two count up from when the driver was loaded. */
    GF_READ_ENERGY_J,
    GF_READ_THROTTLED_S,
    GF_READINGS
} gf_reading;

/* Why the clock is held down. Source: NVIDIA's nvml.h and dcgm_fields.h. */
enum {
    GF_REASON_POWER_CAP = 0x4,
    GF_REASON_HARDWARE = 0x8, /* heat, the power brake or a surge; it does not say which */
    GF_REASON_SOFT_HEAT = 0x20,
    GF_REASON_HARD_HEAT = 0x40,
    GF_REASON_POWER_BRAKE = 0x80,
    GF_REASON_HEAT = GF_REASON_SOFT_HEAT | GF_REASON_HARD_HEAT,
    GF_REASON_ALL = 0xFFFF
};

/* One GPU at one moment. What the log lacks is NAN. */
typedef struct gf_sample {
    size_t gpu; /* in the roster */
    gf_place place;
    double time_s; /* only differences mean anything */
    double readings[GF_READINGS];
    unsigned char ranks[GF_READINGS]; /* of the field that gave each, where several can */
    unsigned reasons, reasons_known;
    bool joined;         /* from the series of queries, which make one log together */
    bool sliced;         /* by MIG */
    bool slices_unsized; /* some slice has no profile */
    unsigned slice_size; /* of all those in the engine's mean */
    uint64_t slices;     /* a bit for each of them */
} gf_sample;

typedef struct gf_log {
    const char *name;    /* for messages; must outlive the samples' places */
    const char *host;    /* of the GPUs for which the log names none */
    const char *columns; /* of a CSV without a header; or NULL */
    gf_roster *roster;
    bool (*take)(void *context, const gf_sample *sample); /* false when memory runs out */
    void *context;
    struct gf_held_logs *held; /* takes the series of a query, in place of `take` */

    /* What the reader found. */
    const char *format;
    size_t samples, damaged_lines;
} gf_log;

/* Reads to the end, in constant memory unless it is a query. Damaged lines are counted and passed
 * over, with a warning. Gives GF_BAD_INPUT if any other log has no sample at all. */
gf_status gf_log_read(gf_log *log, FILE *file, gf_errors *errors);

#endif
