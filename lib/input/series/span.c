/* Which 365 days of a series make the year. */
#include <math.h>

#include "core/show.h"
#include "input/series/fold.h"

enum {
    RUN_OF_A_NEW_STEP = 24
};

gf_words gf_fold_time(int minute)
{
    const gf_date date = gf_date_of(minute / GF_MINUTES_PER_DAY);

    return gf_words_of("%d %s %d %02d:%02d", date.day, gf_month_name(date.month - 1), date.year,
                       minute % GF_MINUTES_PER_DAY / GF_MINUTES_PER_HOUR,
                       minute % GF_MINUTES_PER_HOUR);
}

/* The 29 February, if any, that falls in the 365 days from the start or directly after them. */
static void find_leap_day(gf_folder *year)
{
    const int first_year = gf_date_of(year->start / GF_MINUTES_PER_DAY).year;

    for (int number = first_year; number <= first_year + 1; number++) {
        const int start = gf_day_number((gf_date){number, 2, 29}) * GF_MINUTES_PER_DAY;

        if (gf_is_leap_year(number) && start + GF_MINUTES_PER_DAY > year->start &&
            start <= year->start + GF_YEAR_MINUTES) {
            year->leap_start = start;
            year->leap_end = start + GF_MINUTES_PER_DAY;
        }
    }
}

/* Markets have gone from hours to quarters within a year. */
int gf_series_step_at(const gf_series_file *file, size_t row, int step)
{
    const gf_series_sample *samples = file->samples + row;

    if (row + RUN_OF_A_NEW_STEP >= file->count || file->facts.stamps_at_end)
        return step;
    const int minutes = samples[1].minute - samples[0].minute;
    if (minutes == step || minutes > GF_MINUTES_PER_HOUR)
        return step;
    for (size_t i = 1; i < RUN_OF_A_NEW_STEP; i++)
        if (samples[i + 1].minute - samples[i].minute != minutes)
            return step;
    return minutes;
}

static void end_after_a_year(gf_folder *year)
{
    year->end = year->start + GF_YEAR_MINUTES;
    if (year->leap_start < year->end)
        year->end += gf_leap_minutes(year, year->start, year->leap_end);
}

static bool may_lack(const gf_series_request *request, int minutes)
{
    return request->extend || !gf_exceeds(minutes / 60.0, request->fill_gaps_h);
}

static bool take_stated_year(gf_folder *year, int file_end)
{
    const gf_series_request *request = &year->file->request;
    gf_stamp stamp;

    if (!gf_stamp_read(request->start, GF_STAMP_TEXT, &stamp) || !stamp.year_first ||
        !gf_date_is_valid(gf_stamp_date(&stamp, GF_YEAR_FIRST)))
        return gf_series_refuse_key(year->file,
                                    "'%.40s' is not a date; write %s.start like 2025-01-01",
                                    request->start, request->key);
    if (!year->file->layout.dated)
        return gf_series_refuse_key(year->file, "the file has no dates; remove %s.start",
                                    request->key);
    const int file_start = year->start;
    year->start = gf_day_number(gf_stamp_date(&stamp, GF_YEAR_FIRST)) * GF_MINUTES_PER_DAY +
                  stamp.second / 60 - year->later;
    find_leap_day(year);
    end_after_a_year(year);
    const int held = gf_overlap(year->start, year->end, file_start, file_end);
    return (held > 0 && may_lack(request, year->end - year->start - held)) ||
           gf_series_refuse(year->file, 0,
                            "the rows run from %s to %s, which leaves out part of the "
                            "year from %s.start; choose another start, or state %s.extend",
                            gf_fold_time(file_start + year->later).text,
                            gf_fold_time(file_end + year->later).text, request->key, request->key);
}

static bool refuse_span(const gf_folder *year, int step, int excess)
{
    gf_series_file *file = year->file;
    const bool too_long = excess > 0;
    const gf_words short_by =
        -excess > GF_WEEKDAYS * GF_MINUTES_PER_DAY
            ? gf_words_of(".extend to repeat its days")
            : gf_words_of(".extend to repeat its days, or fill_gaps as %g h", ceil(-excess / 60.0));

    return gf_series_refuse(
        file, 0, "there are %s rows, from %s to %s, but a year of %d-minute steps has %s; %s%s%s",
        gf_show_count((double)file->count).text, gf_fold_time(year->start).text,
        gf_fold_time(year->end).text, step,
        gf_show_count(floor((double)GF_YEAR_MINUTES / step)).text,
        too_long ? "state " : "supply one whole year, or state ", file->request.key,
        too_long ? ".start, the first day of the year to take" : short_by.text);
}

/* 365 days with 29 February among them, or 365 without it, and perhaps a closing row. */
bool gf_fold_find_year(gf_folder *year)
{
    gf_series_file *file = year->file;
    const gf_series_sample *last = &file->samples[file->count - 1];
    int step = file->facts.step_minutes;

    for (size_t row = 0; row < file->count; row++)
        step = gf_series_step_at(file, row, step);
    year->start = file->samples[0].minute;
    year->end = year->rows_end = last->minute + step;
    if (file->request.start)
        return take_stated_year(year, year->end);
    find_leap_day(year);
    const int leap = gf_leap_minutes(year, year->start, year->end);
    const int span = year->end - year->start;
    year->keeps_leap_day = leap > 0 && gf_is_near(span - GF_YEAR_MINUTES + step, step);
    const int excess = span - (year->keeps_leap_day ? 0 : leap) - GF_YEAR_MINUTES;
    if (excess == step)
        gf_series_remark(file, GF_NOTE, last->line,
                         "this row starts another year, and is left out");
    if (gf_is_near(excess + step, step) || (excess >= 0 && excess <= step)) {
        year->end = year->rows_end = year->end - excess;
        return true;
    }
    if (excess > 0 || !may_lack(&file->request, -excess))
        return refuse_span(year, step, excess);
    year->keeps_leap_day = false;
    end_after_a_year(year);
    return true;
}
