/* The lines of a stream of any length, as UTF-8, through one buffer. */
#ifndef GF_INPUT_TEXT_LINE_STREAM_H
#define GF_INPUT_TEXT_LINE_STREAM_H

#include <stdio.h>

#include "core/span.h"
#include "input/text/encoding.h"

enum {
    GF_LONGEST_LINE = 1 << 16,
    GF_STREAM_BLOCK = 1 << 16
};

/* Start zeroed, with `file` set. */
typedef struct gf_line_stream {
    FILE *file;
    bool mixed_endings;  /* CR, LF and CR LF each end a line; otherwise the first block picks one */
    const char *packing; /* "gzip" or the like, if the file is so packed; it then has no lines */
    size_t bytes_read;
    bool failed; /* the file could not be read to its end */

    /* The current line, without its ending. The caller may change it, and the byte after it. */
    char *line;
    size_t length;
    size_t ending_length; /* 0 if no line ending has followed it */
    int number;           /* from 1 */
    bool too_long;        /* it is then given as empty */

    bool at_end;
    gf_encoding encoding;
    char ending; /* 0 before the first block */
    size_t from, to;
    size_t undecoded; /* bytes at the start of `block`: a character that the last block cut */
    char block[GF_STREAM_BLOCK];
    char bytes[GF_LONGEST_LINE + GF_DECODED_PER_BYTE * GF_STREAM_BLOCK + 2];
} gf_line_stream;

/* The start of the text, terminated, for a look before the first line is taken. */
gf_span gf_line_stream_peek(gf_line_stream *stream);

/* The next of the text, in place of lines; empty at the end. */
gf_span gf_line_stream_block(gf_line_stream *stream);

/* False at the end. The rest of a line that is too long is read only if the caller goes on. */
bool gf_line_stream_next(gf_line_stream *stream);

/* What editors leave at the end of a line. Ctrl-Z ends the files of some old ones. */
static inline bool gf_is_line_padding(char c)
{
    return c == ' ' || c == '\r' || c == '\x1A';
}

#endif
