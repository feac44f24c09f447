/* What every gpufarm header shares: symbol export, status codes and the version. */
#ifndef GPUFARM_API_H
#define GPUFARM_API_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

#if defined(__GNUC__)
#define GF_API __attribute__((visibility("default")))
#else
#define GF_API
#endif

typedef enum gf_status {
    GF_OK = 0,
    GF_BAD_INPUT, /* the input cannot be understood; the error list says why */
    GF_ABSENT,    /* this site lacks the figure or table, or a search has no answer */
    GF_NO_MEMORY,
    GF_INTERNAL /* a fault in the library; please report it */
} gf_status;

typedef enum gf_severity {
    GF_NOTE = 0,
    GF_WARNING,
    GF_ERROR
} gf_severity;

/* The library's version, such as "0.2.0", and the date of its catalog's facts. */
GF_API const char *gf_version(void);
GF_API const char *gf_catalog_version(void);

#ifdef __cplusplus
}
#endif

#endif
