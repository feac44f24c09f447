/* Reading a user's JSON file. */
#ifndef GF_INPUT_JSON_FILE_H
#define GF_INPUT_JSON_FILE_H

#include <jansson.h>

#include "core/errors.h"
#include "core/span.h"

typedef struct gf_json_request {
    const char *path;
    size_t most_bytes;
    gf_place place;     /* where the site names the file */
    const char *key;    /* that names it */
    const char *remedy; /* for a file that is not JSON */
} gf_json_request;

/* Every number is read as a real. NULL if it is not JSON; `fault` may be NULL. */
json_t *gf_json_parse(gf_span text, json_error_t *fault);

/* The same of a file. NULL after adding an error. */
json_t *gf_json_load(const gf_json_request *request, gf_errors *errors);

#endif
