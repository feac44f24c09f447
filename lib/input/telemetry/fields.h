/* The fields that logs hold, under each of their names, and how their values are written. */
#ifndef GF_INPUT_TELEMETRY_FIELDS_H
#define GF_INPUT_TELEMETRY_FIELDS_H

#include "core/number.h"
#include "core/quantity.h"
#include "input/telemetry/telemetry.h"

typedef enum gf_log_field_kind {
    GF_FIELD_NUMBER,
    GF_FIELD_PART, /* of a number that is the sum of several fields */
    GF_FIELD_REASONS,
    GF_FIELD_REASON,
    GF_FIELD_FAULT, /* which alerts watch, and logs pass over */
    GF_FIELD_TIME,
    /* These say which GPU it is. */
    GF_FIELD_HOST,
    GF_FIELD_INDEX,
    GF_FIELD_UUID,
    GF_FIELD_SERIAL,
    GF_FIELD_MODEL,
    GF_FIELD_RACK,
} gf_log_field_kind;

typedef struct gf_log_field {
    const char *names; /* with "|" between them */
    gf_log_field_kind kind;
    gf_reading reading;
    const char *units; /* that a value or a heading may carry, with "|" between them */
    double scale;      /* to the reading's unit */
    unsigned reason;
    const char *metrics; /* more names: DCGM's, without their prefix; or NULL */
} gf_log_field;

/* The MIG instance that a series is of. Zeroed is the whole GPU. */
typedef struct gf_slice {
    bool present;
    unsigned char id;
    unsigned char size; /* the 3 of 3g.40gb; 0 if no profile is given */
} gf_slice;

/* The field that has this among its metrics; or NULL. */
const gf_log_field *gf_log_field_of_metric(const char *metric);

/* NULL for a field that is of no use here. */
const gf_log_field *gf_log_field_named(const char *name);

/* The first name of the field that `name` is a slip for; or "". */
gf_words gf_log_field_meant(const char *name);

bool gf_log_field_takes_unit(const gf_log_field *field, const char *unit);

gf_sample gf_sample_new(gf_place place);
bool gf_sample_is_empty(const gf_sample *sample);

/* Puts a value in the sample, unless it is missing or a better field has given one. False if it
 * cannot be this field's. Fields that name the GPU are the caller's to read. */
bool gf_log_field_read(const gf_log_field *field, const char *text, gf_sample *sample);

/* A metric's value in its reading's unit, or its mask; NAN if it is missing. False as above. */
bool gf_log_field_value(const gf_log_field *field, const char *text, double *value);

/* Puts such a value in the sample. `again` says that another series has given this field. */
void gf_sample_put(gf_sample *sample, const gf_log_field *field, gf_slice slice, double value,
                   bool again);

/* A date and time in any common form, a time of day, or Unix time. */
bool gf_log_time_read(const char *text, double *time_s);

#endif
