/* The commoner zones of the IANA time zone database, by name. */
#ifndef GF_INPUT_ZONE_NAMES_H
#define GF_INPUT_ZONE_NAMES_H

#include "core/base.h"

typedef struct gf_zone {
    const char *name;   /* NULL if none is named */
    int offset_minutes; /* of its standard time */
    bool prevailing;    /* the name stands for a northern clock that goes forward in summer */
    bool shared;        /* zones far away have the same name */
} gf_zone;

/* The whole of `name` is one such as "America/Chicago". */
gf_zone gf_zone_called(const char *name);

#endif
