/* A line of CSV as cells, for series, weather and logs. */
#ifndef GF_INPUT_TEXT_ROW_H
#define GF_INPUT_TEXT_ROW_H

#include <stdint.h>

#include "input/text/cell.h"
#include "input/text/line_stream.h"

enum {
    GF_MOST_CELLS = 1 << 14 /* as wide as a spreadsheet */
};

/* It lasts as long as the line that it was split from. */
typedef struct gf_csv_row {
    char *bytes; /* the cells, with a byte after each: the line itself, or `unquoted` */
    int count;
    bool is_ascii; /* is known to be, so no cell needs to be made plain */
    uint32_t ends[GF_MOST_CELLS];
    char unquoted[GF_LONGEST_LINE + 1];
} gf_csv_row;

/* Finds the first `most` cells of one line, which it leaves as it is. A quotation mark that the
 * line does not close is an ordinary character, so it can spoil no other line. */
void gf_csv_split(gf_csv_row *row, char *line, size_t length, char separator, int most);

typedef enum gf_csv_status {
    GF_CSV_READ,
    GF_CSV_END,
    GF_CSV_TOO_LONG,
    GF_CSV_NO_MEMORY
} gf_csv_status;

/* Reads the next row, whose quoted cells may hold line breaks. A blank line has no cells, and a
 * comment of JSON or long prose after "#" has one. */
gf_csv_status gf_csv_read(gf_csv_row *row, gf_line_stream *stream, char separator);

/* Untrimmed; empty if there is no such cell. */
static inline gf_span gf_csv_cell(const gf_csv_row *row, int index)
{
    if (index < 0 || index >= row->count)
        return (gf_span){"", 0};
    const size_t start = index > 0 ? row->ends[index - 1] + 1 : 0;
    return (gf_span){row->bytes + start, row->ends[index] - start};
}

/* Makes a cell that exists plain, trimmed and terminated, in place. Take each cell only once. */
static inline char *gf_csv_take(gf_csv_row *row, int index)
{
    const gf_span whole = gf_csv_cell(row, index);
    const gf_span cell = gf_trim(whole.text, whole.length, gf_is_blank);
    char *text = row->bytes + (cell.text - row->bytes);

    text[cell.length] = '\0';
    return row->is_ascii ? text : gf_cell_normalize(text, cell.length);
}

#endif
