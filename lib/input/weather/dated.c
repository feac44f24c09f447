/* Files whose rows have real dates, and which may hold several years. */
#include <math.h>
#include <string.h>

#include "input/weather/reader.h"

bool gf_weather_keep_lines(gf_weather_reader *reader)
{
    gf_line_stream *stream = &reader->lines.stream;

    while (gf_line_stream_next(stream) && !stream->too_long) {
        if (reader->kept.length > GF_MOST_KEPT_BYTES)
            return gf_weather_refuse(
                reader, 0, "the file is larger than the limit of %d MB; download fewer years",
                GF_MOST_KEPT_BYTES >> 20);
        gf_text_add_n(&reader->kept, stream->line, stream->length);
        gf_text_add(&reader->kept, "\n");
    }
    return !(stream->too_long || stream->failed) ||
           gf_weather_refuse(reader, stream->number,
                             "the file cannot be read from here on; download it again");
}

bool gf_weather_go_to_line(gf_weather_reader *reader, int line)
{
    gf_lines *lines = &reader->lines;

    if (!reader->kept_file && !reader->kept.failed)
        reader->kept_file = fmemopen(reader->kept.bytes, reader->kept.length, "r");
    reader->kept.failed = !reader->kept_file || fseek(reader->kept_file, 0, SEEK_SET) != 0;
    if (reader->kept.failed)
        return false;
    memset(&lines->stream, 0, sizeof lines->stream);
    lines->stream.file = reader->kept_file;
    for (bool more = true; more && lines->stream.number < line;)
        more = gf_lines_next(lines);
    if (line == 1)
        gf_lines_choose_separator(lines);
    gf_lines_split(lines, GF_MOST_FIELDS);
    return true;
}

int gf_weather_minute(gf_date date, int hour, int minute)
{
    return gf_date_is_valid(date) && hour < GF_HOURS_PER_DAY && minute < GF_MINUTES_PER_HOUR
               ? gf_day_number(date) * GF_MINUTES_PER_DAY + hour * GF_MINUTES_PER_HOUR + minute
               : -1;
}

static int minute_of_row(gf_weather_reader *reader)
{
    gf_lines_split(&reader->lines, reader->layout.fields[GF_COLUMN_HOUR] + 1);
    return reader->layout.read_minute(reader);
}

bool gf_weather_next_row(gf_weather_reader *reader)
{
    gf_lines *lines = &reader->lines;

    while (gf_lines_next(lines) &&
           !(reader->layout.ends_in_text && gf_is_letter(*lines->stream.line))) {
        const int minute = reader->to_minute > 0 ? minute_of_row(reader) : -1;

        if (minute < 0 || (minute >= reader->from_minute && minute < reader->to_minute))
            return true;
    }
    return false;
}

static int new_year(int year)
{
    return gf_day_number((gf_date){year, 1, 1}) * GF_MINUTES_PER_DAY;
}

static int a_year_after(int minute)
{
    const gf_date date = gf_date_of(minute / GF_MINUTES_PER_DAY);

    return minute + (GF_DAYS + gf_is_leap_year(date.year + (date.month > 2))) * GF_MINUTES_PER_DAY;
}

static int year_of(int minute)
{
    return gf_date_of(minute / GF_MINUTES_PER_DAY).year;
}

/* `first` and `last` are the file's stamps. */
static bool take_year(gf_weather_reader *reader, int first, int last, double stated_year)
{
    const int first_whole =
        year_of(first) + (first >= new_year(year_of(first)) + GF_MINUTES_PER_HOUR);
    const int last_whole = year_of(last + GF_MINUTES_PER_HOUR) - 1;
    const bool is_stated = !isnan(stated_year);
    const int year = is_stated ? (int)stated_year : last_whole;
    const bool is_whole = year >= first_whole && year <= last_whole;

    if (is_stated && !is_whole)
        return gf_weather_refuse(reader, 0,
                                 "the file runs from %d to %d, and does not hold the whole of %d; "
                                 "correct location.weather_year",
                                 year_of(first), year_of(last), year);
    if (last < a_year_after(first))
        return true;
    reader->from_minute = is_whole ? new_year(year) : first;
    reader->to_minute = a_year_after(reader->from_minute);
    if (!is_whole)
        gf_weather_remark(reader, GF_NOTE, 0,
                          "the file holds more than a year, but no whole calendar year, so its "
                          "first twelve months are used");
    else if (!is_stated)
        gf_weather_remark(
            reader, GF_NOTE, 0,
            "the file holds more than a year, so its last whole one, %d, is used%s", year,
            first_whole < last_whole ? "; state location.weather_year for another" : "");
    return true;
}

bool gf_weather_choose_year(gf_weather_reader *reader, double stated_year)
{
    const int headings = reader->lines.stream.number;
    int first = -1;
    int last = -1;

    if (!reader->layout.read_minute)
        return isnan(stated_year) || gf_weather_refuse(reader, 0,
                                                       "%s files hold one year, so there is none "
                                                       "to choose; remove location.weather_year",
                                                       reader->layout.name);
    while (gf_weather_next_row(reader)) {
        const int minute = minute_of_row(reader);

        first = first < 0 ? minute : first;
        last = minute > last ? minute : last;
    }
    return (first < 0 || take_year(reader, first, last, stated_year)) &&
           gf_weather_go_to_line(reader, headings);
}
