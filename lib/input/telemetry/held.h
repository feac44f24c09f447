/* The series of Prometheus's queries. A query gives one series after another, and often one metric
 * a file, so they are held until all can be joined into samples. */
#ifndef GF_INPUT_TELEMETRY_HELD_H
#define GF_INPUT_TELEMETRY_HELD_H

#include "input/telemetry/fields.h"

typedef struct gf_log_point {
    double time_s, value;
} gf_log_point;

typedef struct gf_held_series {
    size_t gpu;
    const gf_log_field *field;
    gf_slice slice;
    const char *file;
    const gf_log_point *points;
    size_t count;
} gf_held_series;

/* Zeroed is empty. */
typedef struct gf_held_logs {
    gf_arena arena;
    gf_held_series *series;
    size_t count;
} gf_held_logs;

/* Gives `take` each GPU's samples in the order of time. False if it fails or memory runs out. */
bool gf_held_logs_join(const gf_held_logs *held, bool take(void *context, const gf_sample *sample),
                       void *context);

#endif
