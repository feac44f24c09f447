/* libcsv reads the lines that have a quotation mark. The rest are only cut at their separators,
 * since it would copy every byte of a year's half a million weather fields, most of them unwanted.
 */
#include "input/text/row.h"

#include <csv.h>
#include <string.h>

/* For cells of a few bytes, as in weather, where a branch at each separator would be mispredicted.
 */
static size_t find_near_ends(uint32_t *ends, gf_span line, char separator, size_t most)
{
    size_t count = 0;

    for (size_t at = 0; at < line.length && count < most; at++) {
        ends[count] = (uint32_t)at;
        count += line.text[at] == separator;
    }
    return count;
}

/* The same for longer cells, as in logs. */
static size_t find_far_ends(uint32_t *ends, gf_span line, char separator, size_t most)
{
    const char *end = line.text + line.length;
    size_t count = 0;

    for (const char *at = line.text;
         count < most && (at = memchr(at, separator, (size_t)(end - at))); at++)
        ends[count++] = (uint32_t)(at - line.text);
    return count;
}

static void split_unquoted(gf_csv_row *row, char *line, size_t length, char separator, int most)
{
    const gf_span text = {line, length};
    const bool whole = most == GF_MOST_CELLS;
    size_t count = whole ? find_far_ends(row->ends, text, separator, (size_t)most)
                         : find_near_ends(row->ends, text, separator, (size_t)most);

    if (count < (size_t)most)
        row->ends[count++] = (uint32_t)length;
    row->bytes = line;
    row->count = (int)count;
    row->is_ascii = whole && gf_is_ascii(line, length);
}

typedef struct quoted_row {
    struct csv_parser parser;
    gf_csv_row *row;
    size_t used;
    bool ended, too_long;
} quoted_row;

static void end_cell(void *bytes, size_t length, void *context)
{
    quoted_row *quoted = context;
    gf_csv_row *row = quoted->row;

    quoted->too_long |= row->count == GF_MOST_CELLS || quoted->used + length > GF_LONGEST_LINE;
    if (quoted->too_long)
        return;
    if (length > 0)
        memcpy(row->unquoted + quoted->used, bytes, length);
    row->unquoted[quoted->used + length] = '\0';
    row->ends[row->count++] = (uint32_t)(quoted->used + length);
    quoted->used += length + 1;
}

static void end_row(int terminator, void *context)
{
    (void)terminator;
    ((quoted_row *)context)->ended = true;
}

static void start(quoted_row *quoted, gf_csv_row *row, char separator)
{
    *quoted = (quoted_row){.row = row};
    row->bytes = row->unquoted;
    row->count = 0;
    row->is_ascii = false;
    (void)csv_init(&quoted->parser, 0); /* fails only for NULL */
    csv_set_delim(&quoted->parser, (unsigned char)separator);
}

/* False if memory ran out. */
static bool parse(quoted_row *quoted, const char *bytes, size_t length)
{
    return csv_parse(&quoted->parser, bytes, length, end_cell, end_row, quoted) == length;
}

static int is_line_feed(unsigned char c)
{
    return c == '\n';
}

static int is_space(unsigned char c)
{
    return c == ' ';
}

static bool split_quoted(gf_csv_row *row, const char *line, size_t length, char separator)
{
    quoted_row quoted;

    start(&quoted, row, separator);
    csv_set_term_func(&quoted.parser, is_line_feed);
    const bool parsed = parse(&quoted, line, gf_trim_end(line, length, gf_is_line_padding)) &&
                        parse(&quoted, "\n", 1);
    csv_free(&quoted.parser);
    return parsed && quoted.ended && !quoted.too_long;
}

void gf_csv_split(gf_csv_row *row, char *line, size_t length, char separator, int most)
{
    if (!memchr(line, '"', length) || !split_quoted(row, line, length, separator))
        split_unquoted(row, line, length, separator, most);
    else if (row->count > most)
        row->count = most;
}

static gf_csv_status read_quoted(gf_csv_row *row, gf_line_stream *stream, char separator)
{
    quoted_row quoted;
    bool parsed = true;

    start(&quoted, row, separator);
    csv_set_space_func(&quoted.parser, is_space);
    do {
        parsed = parse(&quoted, stream->line, stream->length + stream->ending_length);
        quoted.too_long |=
            stream->too_long || csv_get_buffer_size(&quoted.parser) > GF_LONGEST_LINE;
    } while (parsed && !quoted.ended && !quoted.too_long && gf_line_stream_next(stream));
    csv_fini(&quoted.parser, end_cell, end_row, &quoted);
    csv_free(&quoted.parser);
    if (!parsed)
        return GF_CSV_NO_MEMORY;
    return quoted.too_long ? GF_CSV_TOO_LONG : GF_CSV_READ;
}

/* Prose or JSON, whose quotation marks and commas are not those of CSV. A shorter line after "#"
 * may be the header. */
static bool is_comment(const gf_line_stream *stream, char separator)
{
    const size_t longest_header = 1000;
    size_t quotes = 0;

    if (stream->length < 2 || stream->line[0] != '#' || stream->line[1] == separator)
        return false;
    for (size_t at = 0; at < stream->length; at++)
        quotes += stream->line[at] == '"';
    return quotes % 2 == 1 || stream->length > longest_header ||
           memchr(stream->line, '{', stream->length);
}

gf_csv_status gf_csv_read(gf_csv_row *row, gf_line_stream *stream, char separator)
{
    if (!gf_line_stream_next(stream))
        return GF_CSV_END;
    if (stream->too_long)
        return GF_CSV_TOO_LONG;
    if (is_comment(stream, separator)) {
        split_unquoted(row, stream->line, stream->length, '\n', 1);
        return GF_CSV_READ;
    }
    if (memchr(stream->line, '"', stream->length))
        return read_quoted(row, stream, separator);
    const size_t length = gf_trim_end(stream->line, stream->length, gf_is_space);
    split_unquoted(row, stream->line, length, separator, length > 0 ? GF_MOST_CELLS : 0);
    return GF_CSV_READ;
}
