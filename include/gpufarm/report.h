/* A report: one or more results in some format. */
#ifndef GPUFARM_REPORT_H
#define GPUFARM_REPORT_H

#include <gpufarm/result.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum gf_format {
    GF_FORMAT_TEXT = 0,
    GF_FORMAT_JSON,
    GF_FORMAT_CSV,
    GF_FORMAT_MARKDOWN,
    GF_FORMAT_HTML, /* one self-contained page; see gf_study_for_format */
    /* These hold the findings alone. */
    GF_FORMAT_LINES, /* as a compiler prints them */
    GF_FORMAT_SARIF,
    GF_FORMAT_JUNIT,
    GF_FORMAT_GITHUB,
    /* A workbook of the whole result, in bytes that are not text; see gf_study_for_format. */
    GF_FORMAT_XLSX
} gf_format;

/* A format by its name ("markdown") or its file extension ("md"). GF_BAD_INPUT if unknown. */
GF_API gf_status gf_format_named(const char *name, gf_format *format);

typedef struct gf_report gf_report;

/* Returns NULL when memory runs out or the format is unknown. */
GF_API gf_report *gf_report_new(gf_format format);
GF_API void gf_report_free(gf_report *report);

/* Whether text may carry terminal colours. It does not by default. */
GF_API void gf_report_use_color(gf_report *report, bool color);

/* Whether bars in text may use block characters. By default they are ASCII. */
GF_API void gf_report_use_blocks(gf_report *report, bool blocks);

/* Whether text is short, as the tools print it without --full: the answer, the findings and the
 * caveats. By default it is full. See gf_study_for_short_text. */
GF_API void gf_report_use_short_text(gf_report *report, bool is_short);

/* The command that makes this report again, which an HTML page quotes. It is copied. */
GF_API gf_status gf_report_set_command(gf_report *report, const char *command);

/* The report borrows the result until it is freed. Its results must come from one study. Gives
 * GF_ABSENT if the format holds findings alone and the study was narrowed. */
GF_API gf_status gf_report_add(gf_report *report, const gf_result *result);

/* Gives the report as UTF-8, which lives until the next call on this report. A workbook holds zero
 * bytes, so it needs `length`. It gives GF_BAD_INPUT beyond a spreadsheet's limits, or without
 * libxlsxwriter or a temporary file. */
GF_API gf_status gf_report_write(gf_report *report, const char **text, size_t *length);

/* The same for the next rows of a table that comes in parts, as from gf_sweep_next, with or without
 * its heading. Only text and CSV can be written so; any other format gives GF_BAD_INPUT. */
GF_API gf_status gf_report_write_rows(gf_report *report, const gf_result *rows, bool heading,
                                      const char **text, size_t *length);

#ifdef __cplusplus
}
#endif

#endif
