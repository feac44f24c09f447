/* From a file to rows: whether it is text, its separator, and the limits on its size. */
#include <string.h>
#include <sys/stat.h>

#include "input/file.h"
#include "input/series/reader.h"
#include "input/text/cell.h"
#include "input/text/row.h"

enum {
    SNIFFED_LINES = 400
};

typedef struct row_reader {
    gf_line_stream lines;
    gf_csv_row row;
    const char *cells[GF_SERIES_MOST_COLUMNS];
    char inner[GF_LONGEST_LINE + 1];
} row_reader;

static bool refuse_size(gf_series_file *file)
{
    return gf_series_refuse(file, 0,
                            "the file is larger than the limit of %d MB; export only the time and "
                            "the one column, for one year",
                            GF_SERIES_MOST_BYTES >> 20);
}

static bool check_is_text(gf_series_file *file, gf_line_stream *lines)
{
    const gf_span start = gf_line_stream_peek(lines);
    size_t controls = 0;

    if (gf_starts_with(start.text, "PK\x03\x04") || gf_starts_with(start.text, "\u00D0\u00CF\x11"))
        return gf_series_refuse(file, 0, "this is a workbook or an archive; save the sheet as CSV");
    for (size_t i = 0; i < start.length; i++)
        controls += (unsigned char)start.text[i] < '\t';
    return (!lines->packing && controls <= start.length / 100) ||
           gf_series_refuse(file, 0, "this is not a text file; unpack it, or save it as CSV");
}

/* In order of preference: a file of semicolons may well have a comma on every line too. */
static const char delimiters[] = "\t;|,";

typedef struct tally {
    int lines, with[sizeof delimiters];
    int whole_numbers;   /* lines that are one number, commas and all */
    bool comma_in_title; /* in the last line before the first of those */
} tally;

/* ENTSO-E's areas have names such as BZN|FI. */
static bool is_bar_in_name(const char *line, size_t at, size_t length)
{
    return line[at] == '|' && at > 0 && at + 1 < length && gf_is_letter(line[at - 1]) &&
           gf_is_letter(line[at + 1]);
}

static void tally_line(tally *seen, const char *line, size_t length)
{
    bool has[sizeof delimiters] = {false};
    bool quoted = false;
    gf_cell_number number;

    length = gf_trim_end(line, length, gf_is_blank);
    if (length == 0 || gf_starts_with(line, "# "))
        return;
    for (size_t i = 0; i < length; i++) {
        quoted ^= line[i] == '"';
        for (size_t k = 0; !quoted && delimiters[k]; k++)
            has[k] |= line[i] == delimiters[k] && !is_bar_in_name(line, i, length);
    }
    seen->lines++;
    for (size_t k = 0; delimiters[k]; k++)
        seen->with[k] += has[k];
    gf_words copy = {""};
    memcpy(copy.text, line, length < sizeof copy.text ? length : 0);
    if (gf_cell_number_read(copy.text, &number) && !strpbrk(number.affix.text, delimiters))
        seen->whole_numbers++;
    else if (seen->whole_numbers == 0)
        seen->comma_in_title = has[sizeof delimiters - 2];
}

static char find_delimiter(const char *text)
{
    tally seen = {0};

    while (*text && seen.lines < SNIFFED_LINES) {
        const size_t length = strcspn(text, "\r\n");

        tally_line(&seen, text, length);
        text += length + (text[length] != '\0');
    }
    for (size_t k = 0; delimiters[k] != ','; k++)
        if (2 * seen.with[k] > seen.lines)
            return delimiters[k];
    /* One column, whose commas are decimal marks or set off thousands. */
    const bool one_column = 10 * seen.whole_numbers > 9 * seen.lines && !seen.comma_in_title;
    return one_column ? '\n' : ',';
}

static bool refuse_long_row(gf_series_file *file, int line)
{
    return gf_series_refuse(file, line,
                            "the row is longer than the limit of %d columns and %d kB; look for a "
                            "quotation mark that is not closed, and give each time its own row",
                            GF_SERIES_MOST_COLUMNS, GF_LONGEST_LINE >> 10);
}

/* A spreadsheet that took each line for one cell saves it quoted whole. */
static void split_quoted_line(row_reader *reader)
{
    const gf_span cell = gf_csv_cell(&reader->row, 0);

    if (reader->row.count != 1 || *cell.text == '#' || cell.length >= sizeof reader->inner)
        return;
    memcpy(reader->inner, cell.text, cell.length);
    reader->inner[cell.length] = '\0';
    if (strstr(reader->inner, ",\""))
        gf_csv_split(&reader->row, reader->inner, cell.length, ',', GF_SERIES_MOST_COLUMNS);
}

/* Control characters, such as the line break in a heading, count as spaces. */
static void take_cells(row_reader *reader)
{
    gf_csv_row *row = &reader->row;
    const size_t length = row->count > 0 ? row->ends[row->count - 1] : 0;

    for (char *at = row->bytes; at < row->bytes + length; at++)
        if ((unsigned char)*at < ' ')
            *at = *at ? ' ' : '?';
    for (int i = 0; i < row->count; i++)
        reader->cells[i] = gf_csv_take(row, i);
}

static bool read_rows(gf_series_file *file, row_reader *reader, gf_row_callback *take,
                      void *context)
{
    file->delimiter = find_delimiter(gf_line_stream_peek(&reader->lines).text);
    /* No text holds a unit separator, so it leaves a line whole. */
    const char separator = (char)(file->delimiter == '\n' ? '\x1F' : file->delimiter);

    for (;;) {
        const int line = reader->lines.number + 1;
        const gf_csv_status status = gf_csv_read(&reader->row, &reader->lines, separator);

        if (reader->lines.failed)
            return gf_series_refuse(file, 0, "the file could not be read to its end; try again");
        if (reader->lines.bytes_read > GF_SERIES_MOST_BYTES)
            return refuse_size(file);
        if (status == GF_CSV_END)
            return true;
        if (status == GF_CSV_NO_MEMORY)
            return gf_series_no_memory(file);
        if (status == GF_CSV_TOO_LONG || reader->row.count > GF_SERIES_MOST_COLUMNS)
            return refuse_long_row(file, line);
        split_quoted_line(reader);
        take_cells(reader);
        if (!take(context, &(gf_row){reader->cells, reader->row.count, line}))
            return false;
    }
}

bool gf_series_keep_row(gf_series_file *file, const gf_row *row, gf_row *kept)
{
    const char **cells = gf_arena_alloc(&file->arena, (size_t)row->count + 1, sizeof *cells);

    if (!cells)
        return gf_series_no_memory(file);
    for (int column = 0; column < row->count; column++)
        cells[column] = gf_arena_copy(&file->arena, row->cells[column]);
    *kept = (gf_row){cells, row->count, row->line};
    return true;
}

bool gf_series_read_rows(gf_series_file *file, gf_row_callback *take, void *context)
{
    gf_complaint why;
    struct stat about;
    row_reader *reader = gf_arena_alloc(&file->arena, 1, sizeof *reader);

    if (!reader)
        return gf_series_no_memory(file);
    FILE *stream = gf_file_open(file->request.path, &why);
    if (!stream)
        return gf_series_refuse_key(file, "%s", why.text);
    reader->lines.file = stream;
    reader->lines.mixed_endings = true;
    if (fstat(fileno(stream), &about) == 0 && about.st_size > GF_SERIES_MOST_BYTES)
        refuse_size(file);
    else if (check_is_text(file, &reader->lines))
        read_rows(file, reader, take, context);
    (void)fclose(stream);
    return file->status == GF_OK;
}
