#include "input/text/line_stream.h"

#include <limits.h>
#include <string.h>

static void fill(gf_line_stream *stream)
{
    const bool is_first = !stream->ending;
    const size_t wanted = sizeof stream->block - stream->undecoded;
    const size_t read = fread(stream->block + stream->undecoded, 1, wanted, stream->file);
    gf_span rest = {stream->block, stream->undecoded + read};

    stream->bytes_read += read;
    stream->at_end = read < wanted;
    if (is_first) {
        stream->packing = gf_packing_of(rest.text, rest.length);
        stream->encoding = gf_encoding_of(rest.text, rest.length);
    }
    stream->to -= stream->from;
    memmove(stream->bytes, stream->bytes + stream->from, stream->to);
    stream->from = 0;
    char *end = gf_decode(stream->encoding, &rest, stream->at_end, stream->bytes + stream->to);
    stream->failed = !end || ferror(stream->file);
    stream->at_end |= stream->failed;
    stream->to = end ? (size_t)(end - stream->bytes) : stream->to;
    stream->bytes[stream->to] = '\0';
    stream->undecoded = rest.length;
    memmove(stream->block, rest.text, rest.length);
    if (is_first)
        stream->ending =
            !memchr(stream->bytes, '\n', stream->to) && memchr(stream->bytes, '\r', stream->to)
                ? '\r'
                : '\n';
}

gf_span gf_line_stream_peek(gf_line_stream *stream)
{
    if (!stream->ending)
        fill(stream);
    return (gf_span){stream->bytes + stream->from, stream->to - stream->from};
}

gf_span gf_line_stream_block(gf_line_stream *stream)
{
    while (stream->from == stream->to && !stream->at_end)
        fill(stream);
    const gf_span block = gf_line_stream_peek(stream);

    stream->from = stream->to;
    return block;
}

/* NULL if the buffer holds no whole line ending. */
static const char *find_ending(const gf_line_stream *stream)
{
    const char *at = stream->bytes + stream->from;
    const char *end = stream->bytes + stream->to;

    if (!stream->mixed_endings)
        return memchr(at, stream->ending, (size_t)(end - at));
    while (at < end && *at != '\n' && *at != '\r')
        at++;
    const bool feed_may_follow = at + 1 == end && *at == '\r' && !stream->at_end;
    return at == end || feed_may_follow ? NULL : at;
}

/* Takes up to the next line ending, or as much as the buffer holds. False if nothing is left. */
static bool take(gf_line_stream *stream)
{
    const char *end = NULL;

    while (!(end = find_ending(stream)) && !stream->at_end &&
           stream->to - stream->from <= GF_LONGEST_LINE)
        fill(stream);
    stream->line = stream->bytes + stream->from;
    stream->length = end ? (size_t)(end - stream->line) : stream->to - stream->from;
    stream->ending_length = end != NULL;
    if (end && stream->mixed_endings && end[0] == '\r' && end[1] == '\n')
        stream->ending_length++;
    stream->from += stream->length + stream->ending_length;
    return end || stream->length > 0;
}

bool gf_line_stream_next(gf_line_stream *stream)
{
    bool more = true;

    while (more && stream->too_long && !stream->ending_length)
        more = take(stream);
    more = take(stream) && !stream->packing;
    stream->too_long = more && stream->length > GF_LONGEST_LINE;
    if (!more || stream->too_long)
        stream->length = 0;
    stream->number += more && stream->number < INT_MAX;
    return more;
}
