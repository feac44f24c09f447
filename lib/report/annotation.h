/* A finding as a code host shows it: on a file of the repository that is under review. */
#ifndef GF_REPORT_ANNOTATION_H
#define GF_REPORT_ANNOTATION_H

#include "report/writer.h"

typedef struct gf_annotation {
    gf_place place;
    const char *source_line; /* the line at that place, or NULL */
    const char *text;        /* ends with the finding's own place, if that is in another file */
} gf_annotation;

gf_annotation gf_annotation_of(const gf_writer *w, const gf_result *result,
                               const gf_finding *finding);

/* From the working directory, which CI makes the repository's root; as given if it is outside. */
const char *gf_repository_path(const gf_writer *w, const char *path);

#endif
