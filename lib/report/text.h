/* Pieces of the report for a terminal. */
#ifndef GF_REPORT_TEXT_H
#define GF_REPORT_TEXT_H

#include "report/writer.h"

/* The column at which the values of a section's lines end. */
enum {
    GF_VALUE_END = 44
};

typedef enum gf_style {
    GF_STYLE_BOLD,
    GF_STYLE_FAINT,
    GF_STYLE_RED,
    GF_STYLE_YELLOW,
    GF_STYLE_GREEN,
} gf_style;

/* Without wrapping. */
void gf_add_styled(const gf_writer *w, gf_style style, const char *words);

/* Each continues the last line from `indent` at least, and wraps to it. `words` must be safe. */
void gf_write_words(const gf_writer *w, size_t indent, const char *words);
void gf_write_styled(const gf_writer *w, gf_style style, size_t indent, const char *words);

/* The same, and ends the line. */
void gf_write_paragraph(const gf_writer *w, size_t indent, const char *words);

/* One of a list, from any text. */
void gf_write_item(const gf_writer *w, const char *text);

/* After a blank line. */
void gf_write_heading(const gf_writer *w, const char *title);

/* Aligned within the page's width: text wraps, and columns that do not fit go in a further block.
 * `chart` is of the same rows, or NULL. Says whether there was room for its bars beside them. */
bool gf_write_text_table(const gf_writer *w, const gf_table *table, const char *currency,
                         const gf_chart *chart);

/* One for each row of the chart's table; NULL if it cannot be shown so, or not in this width. */
const char *const *gf_text_bars(const gf_writer *w, const gf_chart *chart, size_t width);

/* By itself, in a few lines. */
void gf_write_text_chart(const gf_writer *w, const gf_chart *chart, const char *currency);

/* The end of short text: the remarks of the sections that it leaves out, and one line on the rest.
 */
void gf_write_caveats(const gf_writer *w, const gf_result *result);
void gf_write_what_full_adds(const gf_writer *w, const gf_result *result);

/* Whether it lists the doubtful catalog values, and does not just count them. */
bool gf_short_text_names_doubts(const gf_result *result);

gf_style gf_style_of(gf_severity severity);
void gf_write_explanation(const gf_writer *w, const gf_explanation *explanation);

#endif
