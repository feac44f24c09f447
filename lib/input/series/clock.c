/* From times as they are written, or from none, to sorted minutes of standard time. */
#include <math.h>
#include <stdlib.h>

#include "core/show.h"
#include "input/series/where.h"

enum {
    COMMON_YEAR = 2025, /* for files without real dates */
    LEAP_YEAR = 2024,
    ROWS_FOR_STEP = 500,
    MOST_REPEATS = 200, /* more than the autumns of any file explain */
};

static int step_for(size_t rows, size_t minutes)
{
    return rows >= minutes / GF_MINUTES_PER_HOUR && minutes % rows == 0 ? (int)(minutes / rows) : 0;
}

static bool is_a_year(size_t rows)
{
    return step_for(rows, GF_YEAR_MINUTES) || step_for(rows, GF_YEAR_MINUTES + GF_MINUTES_PER_DAY);
}

/* The step at which the rows make 52 weeks, or 0. */
static int short_year_step(size_t rows)
{
    const int step = step_for(rows, GF_YEAR_MINUTES - GF_MINUTES_PER_DAY);

    return step && GF_MINUTES_PER_HOUR % step == 0 ? step : 0;
}

static bool refuse_count(gf_series_file *file, size_t rows)
{
    size_t nearest = GF_HOURS;

    if (short_year_step(rows))
        return gf_series_refuse(
            file, 0,
            "there are %s values and no dates, which is one day short of a year; supply one whole "
            "year, or state %s.extend, or fill_gaps as 24 h, if the missing day is 31 December",
            gf_show_count((double)rows).text, file->request.key);
    for (size_t step = 1; step < GF_MINUTES_PER_HOUR; step++)
        if (GF_MINUTES_PER_HOUR % step == 0 &&
            labs((long)(GF_YEAR_MINUTES / step) - (long)rows) < labs((long)nearest - (long)rows))
            nearest = GF_YEAR_MINUTES / step;
    return gf_series_refuse(file, 0,
                            "there are %s values and no dates, but a year of %d-minute steps "
                            "has %s, or %s with 29 February; supply one whole year, or give each "
                            "row its date and state %s.extend",
                            gf_show_count((double)rows).text, step_for(nearest, GF_YEAR_MINUTES),
                            gf_show_count((double)nearest).text,
                            gf_show_count(floor((double)nearest * (GF_DAYS + 1) / GF_DAYS)).text,
                            file->request.key);
}

/* A blank row is only a blank row, unless the year is short without it. */
static bool number_rows(gf_series_file *file)
{
    size_t filled = 0;

    for (size_t i = 0; i < file->count; i++)
        filled += !file->samples[i].blank_row;
    const bool may_be_short = file->request.extend || file->request.fill_gaps_h >= GF_HOURS_PER_DAY;
    const int short_step = may_be_short ? short_year_step(file->count) : 0;
    if (!is_a_year(filled) && !is_a_year(file->count) && !short_step)
        return refuse_count(file, filled);
    if (is_a_year(filled)) {
        filled = 0;
        for (size_t i = 0; i < file->count; i++)
            if (!file->samples[i].blank_row)
                file->samples[filled++] = file->samples[i];
        file->count = filled;
    }
    const int common_step =
        is_a_year(file->count) ? step_for(file->count, GF_YEAR_MINUTES) : short_step;
    const int step =
        common_step ? common_step : step_for(file->count, GF_YEAR_MINUTES + GF_MINUTES_PER_DAY);
    const int first_day = gf_day_number((gf_date){common_step ? COMMON_YEAR : LEAP_YEAR, 1, 1});
    for (size_t i = 0; i < file->count; i++)
        file->samples[i].minute = first_day * GF_MINUTES_PER_DAY + (int)i * step;
    file->facts.step_minutes = step;
    if (file->layout.unread_time != GF_NO_COLUMN)
        gf_series_remark(file, GF_NOTE, 0,
                         "column %d gives no full dates, so the rows are taken to "
                         "run evenly from 00:00 on 1 January",
                         file->layout.unread_time + 1);
    return true;
}

static bool same_day(const gf_stamp *a, const gf_stamp *b)
{
    return a->date[0] == b->date[0] && a->date[1] == b->date[1] && a->date[2] == b->date[2];
}

/* The order in which most dates follow on from the one before. */
static gf_date_order find_order(const gf_series_file *file)
{
    int score[GF_DATE_ORDERS] = {0};
    gf_date_order best = GF_DAY_FIRST;

    for (size_t i = 0; i < file->count; i++) {
        const gf_stamp *stamp = &file->samples[i].stamp;
        const gf_stamp *before = &file->samples[i ? i - 1 : 0].stamp;

        for (gf_date_order order = 0;
             order < GF_DATE_ORDERS && (i == 0 || !same_day(stamp, before)); order++) {
            const gf_date date = gf_stamp_date(stamp, order);
            const gf_date last = gf_stamp_date(before, order);

            if (gf_date_is_valid(date))
                score[order] += 1 + (gf_date_is_valid(last) &&
                                     abs(gf_day_number(date) - gf_day_number(last)) == 1);
        }
    }
    for (gf_date_order order = 0; order < GF_DATE_ORDERS; order++)
        best = score[order] > score[best] ? order : best;
    return best;
}

/* What the stamps show when they are taken together. */
typedef struct habits {
    gf_date_order order;
    bool has_times, has_2400, has_ranges, has_leap_day;
    int year_jumps;   /* from one month to the next, as in a typical year */
    size_t offsets;   /* the rows that give one */
    int least_offset; /* which is that of standard time */
    int most_offset;
    bool months_go_on; /* from January to December, once */
} habits;

static bool find_habits(gf_series_file *file, habits *seen)
{
    gf_date before = {0};

    *seen = (habits){.order = find_order(file),
                     .least_offset = INT16_MAX,
                     .most_offset = INT16_MIN,
                     .months_go_on = true};
    for (size_t i = 0; i < file->count; i++) {
        const gf_stamp *stamp = &file->samples[i].stamp;

        if (i == 0 || !same_day(stamp, &file->samples[i - 1].stamp)) {
            const gf_date date = gf_stamp_date(stamp, seen->order);

            if (!gf_date_is_valid(date))
                return gf_series_refuse(file, file->samples[i].line,
                                        "there is no such date, if it "
                                        "is written like the others; correct it");
            seen->year_jumps += i > 0 && date.year != before.year && date.month == before.month + 1;
            seen->months_go_on &= date.month >= before.month || i + 1 == file->count;
            before = date;
        }
        seen->has_leap_day |= before.month == 2 && before.day == 29 && stamp->second != 0;
        seen->has_times |= stamp->second != 0;
        seen->has_2400 |= stamp->second == GF_SECONDS_PER_DAY;
        seen->has_ranges |= stamp->is_range;
        seen->offsets += stamp->has_offset;
        if (stamp->has_offset && stamp->offset_minutes < seen->least_offset)
            seen->least_offset = stamp->offset_minutes;
        if (stamp->has_offset && stamp->offset_minutes > seen->most_offset)
            seen->most_offset = stamp->offset_minutes;
    }
    return seen->has_times || file->count < 2 ||
           gf_series_refuse(file, file->samples[1].line,
                            "the dates have no times of day; a series "
                            "needs a row for each hour or less, with its time");
}

/* The months of a typical year come from different years, and are moved into one. */
static gf_date in_one_year(gf_date date, const habits *seen, bool closes_year)
{
    const int year = seen->has_leap_day ? LEAP_YEAR : COMMON_YEAR;

    return (gf_date){year + (closes_year && date.month == 1), date.month, date.day};
}

static bool count_minutes(gf_series_file *file, const habits *seen)
{
    const bool typical = seen->year_jumps > 0 && seen->months_go_on;
    /* Loggers run some seconds late, and spreadsheets a fraction early. */
    const int lag = (file->samples[0].stamp.second + 15) % 60 - 15;

    for (size_t i = 0; i < file->count; i++) {
        gf_series_sample *sample = &file->samples[i];
        const gf_stamp stamp = sample->stamp;
        const gf_date date = gf_stamp_date(&stamp, seen->order);

        if (seen->offsets > 0 && !stamp.has_offset)
            return gf_series_refuse(file, sample->line,
                                    "this time has no offset from UTC, though "
                                    "others have; write them all alike");
        sample->minute =
            gf_day_number(typical ? in_one_year(date, seen, i + 1 == file->count) : date) *
                GF_MINUTES_PER_DAY +
            (stamp.second - lag + 30) / 60 -
            (stamp.has_offset ? stamp.offset_minutes - seen->least_offset : 0);
    }
    if (typical)
        gf_series_remark(file, GF_NOTE, 0,
                         "the months come from different years, and are read as one typical year");
    file->typical = typical;
    return true;
}

/* An offset on each time outranks any name. */
static void take_zone(gf_series_file *file, const habits *seen)
{
    gf_series_facts *facts = &file->facts;

    facts->zone = file->layout.clock.zone.name;
    facts->offset_h = file->layout.clock.zone.offset_minutes / 60.0;
    if (seen->offsets == 0) {
        facts->zone_is_local = file->layout.clock.zone.prevailing;
        facts->zone_is_shared = file->layout.clock.zone.shared;
        return;
    }
    facts->zone = "a local time";
    facts->zone_source = "as its times say";
    facts->offset_h = seen->least_offset / 60.0;
    facts->daylight_saving = seen->most_offset > seen->least_offset;
}

static int by_time_then_line(const void *left, const void *right)
{
    const gf_series_sample *a = left;
    const gf_series_sample *b = right;

    return a->minute != b->minute ? (a->minute > b->minute) - (a->minute < b->minute)
                                  : (a->line > b->line) - (a->line < b->line);
}

/* Rows are in order but for an hour in autumn, so only the stretch that is not is sorted. */
void gf_series_sort(gf_series_file *file)
{
    gf_series_sample *samples = file->samples;
    size_t first = file->count;
    size_t last = 0;

    for (size_t i = 1, highest = 0; i < file->count; i++) {
        if (by_time_then_line(&samples[i], &samples[highest]) > 0)
            highest = i;
        else
            last = i;
    }
    for (size_t i = last, lowest = last; i-- > 0;) {
        if (by_time_then_line(&samples[i], &samples[lowest]) < 0)
            lowest = i;
        else
            first = i;
    }
    if (first < last)
        qsort(samples + first, last - first + 1, sizeof *samples, by_time_then_line);
}

/* The commonest among the first rows. */
static bool find_step(gf_series_file *file)
{
    int votes[GF_MINUTES_PER_HOUR + 2] = {0}; /* the last is for any longer step */
    int step = GF_MINUTES_PER_HOUR;

    for (size_t i = 1; i < file->count && i < ROWS_FOR_STEP; i++) {
        const int minutes = file->samples[i].minute - file->samples[i - 1].minute;

        votes[minutes > GF_MINUTES_PER_HOUR ? GF_MINUTES_PER_HOUR + 1 : minutes]++;
    }
    for (int minutes = 1; minutes <= GF_MINUTES_PER_HOUR + 1; minutes++)
        step = votes[minutes] > votes[step] ? minutes : step;
    /* Serial dates with few decimals fall a little to either side of the hour. */
    if (step > 55 && step < GF_MINUTES_PER_HOUR)
        step = GF_MINUTES_PER_HOUR;
    file->facts.step_minutes = step;
    if (step > GF_MINUTES_PER_HOUR || (step == 1 && votes[0] >= votes[1]))
        return gf_series_refuse(file, 0,
                                "the rows are %s apart; export the series at a step from one "
                                "minute to one hour",
                                step == 1 ? "less than a minute" : "more than an hour");
    return true;
}

static bool stamps_are_at_end(gf_series_file *file, const habits *seen)
{
    const int step = file->facts.step_minutes;
    const gf_stamps said = file->request.stamps ? file->request.stamps
                           : seen->has_ranges   ? GF_STAMPS_START
                           : seen->has_2400     ? GF_STAMPS_END
                                                : file->layout.clock.stamps;

    if (said != GF_STAMPS_UNKNOWN)
        return said == GF_STAMPS_END;
    /* An hourly file with offsets that starts at 01:00 may have been cut at midnight UTC. */
    if (file->samples[0].minute % GF_MINUTES_PER_DAY != step ||
        file->samples[file->count - 1].minute % GF_MINUTES_PER_DAY != 0 ||
        (step == GF_MINUTES_PER_HOUR && seen->offsets > 0 && file->facts.offset_h != 0))
        return false;
    /* So may one whose zone is named as an hour ahead of UTC, and nothing in it can tell. */
    gf_series_remark(
        file, file->facts.offset_h * GF_MINUTES_PER_HOUR == step ? GF_WARNING : GF_NOTE,
        file->samples[0].line,
        "the times start one step after midnight, "
        "so each is taken as the end of its interval; state %s.stamps if it is the start",
        file->request.key);
    return true;
}

/* Before daylight saving is looked for, which would take any pair of rows for its own. */
static bool check_is_one_series(gf_series_file *file)
{
    const gf_series_sample *first = NULL;
    size_t rivals = 0;

    for (const gf_series_sample *at = file->samples + 1; at < file->samples + file->count; at++)
        if (at->minute == at[-1].minute && fabs(at->value - at[-1].value) > 0 && rivals++ == 0)
            first = at;
    return rivals <= MOST_REPEATS || gf_series_refuse_rivals(file, first->line, first[-1].line);
}

/* Where exports overlap, a row comes twice. */
static bool drop_repeats(gf_series_file *file)
{
    size_t kept = 1;
    int first_line = 0;

    for (size_t i = 1; i < file->count; i++) {
        const gf_series_sample *sample = &file->samples[i];
        gf_series_sample *last = &file->samples[kept - 1];

        if (sample->minute != last->minute)
            file->samples[kept++] = *sample;
        else if (isnan(last->value))
            *last = *sample;
        else if (!isnan(sample->value) && sample->value != last->value)
            return gf_series_refuse_rivals(file, sample->line, last->line);
        else if (!first_line)
            first_line = sample->line;
    }
    if (first_line)
        gf_series_remark(file, GF_NOTE, first_line,
                         "rows that repeat another are left out: %s, from this one on",
                         gf_show_count((double)(file->count - kept)).text);
    file->count = kept;
    return true;
}

bool gf_series_settle_clock(gf_series_file *file)
{
    habits seen = {0};

    if (!file->layout.dated) {
        take_zone(file, &seen);
        return number_rows(file);
    }
    if (!find_habits(file, &seen) || !count_minutes(file, &seen))
        return false;
    take_zone(file, &seen);
    file->newest_first = file->samples[0].minute > file->samples[file->count - 1].minute;
    gf_series_sort(file);
    if (!check_is_one_series(file) || !find_step(file))
        return false;
    file->facts.stamps_at_end = stamps_are_at_end(file, &seen);
    const gf_zone *zone = &file->layout.clock.zone;
    if (seen.offsets == 0 && (!zone->name || zone->offset_minutes != 0 || zone->prevailing))
        gf_series_undo_daylight_saving(file);
    for (size_t i = 0; file->facts.stamps_at_end && i < file->count; i++)
        file->samples[i].minute -= file->facts.step_minutes;
    return drop_repeats(file);
}
