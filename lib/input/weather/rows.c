/* From rows to evenly spaced samples. */
#include <math.h>

#include "core/show.h"
#include "input/weather/reader.h"

typedef struct row {
    int minute, line;
    double values[GF_ELEMENT_COUNT];
} row;

/* Negative if there is no such time. Midnight may be 24:00. */
static int minute_of(gf_weather_stamp stamp)
{
    if (stamp.month < 1 || stamp.month > GF_MONTHS || stamp.day < 1 ||
        stamp.day > gf_month_days(stamp.month - 1) + (stamp.month == 2) || stamp.hour > 24 ||
        stamp.minute > 60)
        return -1;
    const int day = gf_month_first_day(stamp.month - 1) + (stamp.month > 2) + stamp.day - 1;
    return day * GF_MINUTES_PER_DAY + stamp.hour * 60 + stamp.minute;
}

static bool read_stamp(gf_weather_reader *reader, gf_weather_stamp *stamp)
{
    if (!reader->layout.read_minute)
        return reader->layout.read_stamp(reader, stamp);
    const int minute = reader->layout.read_minute(reader);
    if (minute < 0)
        return false;
    const gf_date date = gf_date_of(minute / GF_MINUTES_PER_DAY);

    *stamp =
        (gf_weather_stamp){date.month, date.day, minute % GF_MINUTES_PER_DAY / 60, minute % 60};
    return true;
}

static int fields_needed(const gf_weather_layout *layout)
{
    int last = 0;

    for (int column = 0; column < GF_COLUMN_COUNT; column++)
        last = layout->fields[column] > last ? layout->fields[column] : last;
    return last + 1;
}

static bool refuse_short_row(gf_weather_reader *reader, int needed)
{
    const int line = reader->lines.stream.number;
    const int found = reader->lines.row.count;

    if (gf_lines_next(&reader->lines))
        return gf_weather_refuse(reader, line,
                                 "the row has %d fields, and needs at least %d; correct it", found,
                                 needed);
    const int hours = reader->weather.per_hour ? reader->count / reader->weather.per_hour : 0;
    return gf_weather_refuse(reader, line,
                             "the file is cut off in this row, after %s of a year's 8,760 hours; "
                             "download it again",
                             gf_show_count(hours).text);
}

/* `before` is NULL for the first row. */
static bool read_row(gf_weather_reader *reader, int needed, const row *before, row *now)
{
    const gf_weather_layout *layout = &reader->layout;
    gf_weather_stamp stamp = {0};

    gf_lines_split(&reader->lines, needed);
    if (reader->lines.row.count < needed)
        return refuse_short_row(reader, needed);
    now->line = reader->lines.stream.number;
    now->minute = read_stamp(reader, &stamp) ? minute_of(stamp) : -1;
    if (now->minute < 0)
        return gf_weather_refuse(reader, now->line,
                                 "the row does not start with a date and time as %s files write "
                                 "them; correct or remove it",
                                 layout->name);
    if (layout->rows_per_hour && before && before->minute / 60 == now->minute / 60) {
        now->minute = before->minute + 60 / layout->rows_per_hour;
        if (now->minute % 60 == 0)
            return gf_weather_refuse(reader, now->line,
                                     "this hour is repeated: it has more than the %d row%s that "
                                     "DATA PERIODS states; correct the one or the other",
                                     layout->rows_per_hour,
                                     gf_plural((double)layout->rows_per_hour));
    }
    reader->has_leap_day |=
        now->minute > GF_LEAP_DAY_START_MIN && now->minute < GF_LEAP_DAY_END_MIN;
    return gf_weather_row_values(reader, now->values);
}

/* Over the end of the year, and over 29 February where no row falls in it. Negative going back. */
static int minutes_between(const row *before, const row *now)
{
    const bool skips =
        before->minute <= GF_LEAP_DAY_START_MIN && now->minute >= GF_LEAP_DAY_END_MIN;
    const int minutes = now->minute - before->minute - (skips ? GF_MINUTES_PER_DAY : 0);

    return minutes < -GF_LEAP_YEAR_MIN / 2 ? minutes + GF_LEAP_YEAR_MIN : minutes;
}

static bool add_sample(gf_weather_reader *reader, const double *values, int line)
{
    const int at = reader->count++;

    if (at > GF_LEAP_YEAR_H * reader->weather.per_hour)
        return gf_weather_refuse(reader, line,
                                 "the file runs on past a year's 8,760 hours; keep one year of it");
    reader->line_of[at] = line;
    for (int element = 0; element < GF_ELEMENT_COUNT; element++)
        reader->weather.samples[element][at] = values ? values[element] : NAN;
    return true;
}

static bool start_samples(gf_weather_reader *reader, const row *first, const row *second)
{
    const int rows_per_hour = reader->layout.rows_per_hour;
    const int step_min = rows_per_hour ? 60 / rows_per_hour : minutes_between(first, second);

    if (step_min < 1 || 60 % step_min != 0)
        return gf_weather_refuse(reader, second->line,
                                 "the first two rows are %d minutes apart; rows must be an hour "
                                 "apart, or a whole part of an hour that their stamps show",
                                 step_min);
    reader->weather.per_hour = 60 / step_min;
    reader->first_minute = first->minute;
    reader->line_of = gf_weather_new_samples(reader);
    for (int element = 0; element < GF_ELEMENT_COUNT; element++)
        reader->weather.samples[element] = gf_weather_new_samples(reader);
    return !reader->arena->failed && add_sample(reader, first->values, first->line);
}

static bool place_row(gf_weather_reader *reader, const row *before, const row *now)
{
    const int step_min = 60 / reader->weather.per_hour;
    const int minutes = minutes_between(before, now);

    if (minutes <= 0)
        return gf_weather_refuse(
            reader, now->line,
            "this row repeats a time or is out of order; rows must run forward "
            "in standard time, without daylight saving");
    if (minutes - step_min > 60 * GF_LONGEST_GAP_H)
        return gf_weather_refuse(reader, now->line,
                                 "%s hours are missing before this row, and only gaps of up to %d "
                                 "are filled; use a file with all 8,760 hours of a year",
                                 gf_show_count(ceil((minutes - step_min) / 60.0)).text,
                                 GF_LONGEST_GAP_H);
    for (int left = minutes - step_min; left != 0; left -= step_min) {
        if (left < 0)
            return gf_weather_refuse(reader, now->line,
                                     "this row comes %d minutes after the last, but the file began "
                                     "with steps of %d; space the rows evenly",
                                     minutes, step_min);
        if (!add_sample(reader, NULL, now->line))
            return false;
    }
    return add_sample(reader, now->values, now->line);
}

bool gf_weather_rows(gf_weather_reader *reader)
{
    gf_lines *lines = &reader->lines;
    const int needed = fields_needed(&reader->layout);
    row before = {0};
    row now = {0};

    while (gf_weather_next_row(reader)) {
        const bool first = before.line == 0;

        if (!read_row(reader, needed, first ? NULL : &before, &now))
            return false;
        if (!first && reader->count == 0 && !start_samples(reader, &before, &now))
            return false;
        if (!first && !place_row(reader, &before, &now))
            return false;
        before = now;
    }
    if (lines->stream.too_long || lines->stream.failed)
        return gf_weather_refuse(reader, lines->stream.number + !lines->stream.too_long,
                                 "the file cannot be read from here on; download it again");
    const int per_hour = reader->weather.per_hour ? reader->weather.per_hour : 1;
    if (reader->count < GF_HOURS * per_hour)
        return gf_weather_refuse(
            reader, before.line ? before.line : lines->stream.number,
            "the file ends after %s of a year's 8,760 hours; download it again",
            gf_show_count(floor((double)reader->count / per_hour)).text);
    return true;
}
