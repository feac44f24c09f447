/* What the writers of the formats share. */
#ifndef GF_REPORT_WRITER_H
#define GF_REPORT_WRITER_H

#include "core/result.h"
#include "core/text.h"

enum {
    GF_PAGE_WIDTH = 80
};

/* One report being written. There is at least one result. */
typedef struct gf_writer {
    const gf_result *const *results;
    size_t count;
    bool color;
    gf_text *out;
    gf_arena *scratch;   /* freed when the report is written */
    bool blocks;         /* bars need not be ASCII */
    const char *command; /* that makes the report again, or NULL */
    bool *failed;        /* set by a writer that cannot finish, for another reason than memory */
    bool is_short;       /* text leaves out the sections of detail */
} gf_writer;

void gf_write_text(const gf_writer *w);
void gf_write_json(const gf_writer *w);
void gf_write_csv(const gf_writer *w);
void gf_write_markdown(const gf_writer *w);
void gf_write_html(const gf_writer *w);
void gf_write_lines(const gf_writer *w);
void gf_write_sarif(const gf_writer *w);
void gf_write_junit(const gf_writer *w);
void gf_write_github(const gf_writer *w);
void gf_write_workbook(const gf_writer *w);

/* Text from outside without control characters or broken UTF-8; "" for NULL. */
const char *gf_safe(const gf_writer *w, const char *text);

/* A section's remarks as one paragraph; NULL if it has none. */
const char *gf_remarks_joined(const gf_writer *w, const gf_section *section);

/* "Passes, with 1 warning"; "Fails, with 2 errors". */
gf_words gf_verdict(const gf_result *result);

/* "site.yaml: passes, with 1 warning; 3 limits hold". */
const char *gf_outcome_line(const gf_writer *w, const gf_result *result);

/* For formats that need a file: the finding's place, or the site's file if --set gave the value. */
gf_place gf_place_in_files(const gf_result *result, const gf_finding *finding);

/* "site.yaml:12:3", or as much of it as is known. */
const char *gf_place_text(const gf_writer *w, gf_place place);

/* The remedy as a sentence; or in its place, why the finding is waived. */
const char *gf_remedy_sentence(const gf_writer *w, const gf_finding *finding);

/* The message and that sentence, after the group, and the site if the place is in another file. */
const char *gf_finding_text(const gf_writer *w, const gf_result *result, const gf_finding *finding);

/* The same without that sentence. */
const char *gf_finding_message(const gf_writer *w, const gf_result *result,
                               const gf_finding *finding);

#define GF_DEFAULTS_TITLE "Defaults that were assumed"
#define GF_DOUBTS_TITLE "Catalog values that are unverified or indicative"

/* Assumptions in few words: one heading for each section or catalog entry, with its values. */
typedef struct gf_assumption_group {
    const char *heading, *values;
} gf_assumption_group;

const gf_assumption_group *gf_assumption_groups(const gf_writer *w, const gf_result *result,
                                                bool from_catalog, size_t *count);

#endif
