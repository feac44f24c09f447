/* Daylight saving, found from the times themselves: an hour that is skipped on a Sunday night in
 * spring, and one that comes twice in autumn, in either hemisphere. */
#include <math.h>

#include "input/series/reader.h"

enum {
    LONGEST_SUMMER_MINUTES = 238 * GF_MINUTES_PER_DAY /* that of the United States */
};

typedef enum season {
    NO_SEASON,
    MARCH_APRIL,
    SEPTEMBER_NOVEMBER
} season;

/* Markets that number the day's hours move the change to the end of the Sunday. */
static season season_of_change(int minute)
{
    const int day = minute / GF_MINUTES_PER_DAY;
    const int hour = minute % GF_MINUTES_PER_DAY / GF_MINUTES_PER_HOUR;
    const int weekday = gf_weekday(day);
    const int month = gf_date_of(day).month;

    if (!((weekday == GF_SUNDAY && hour <= 4) || (weekday >= GF_SATURDAY && hour == 23) ||
          (weekday == GF_MONDAY && hour <= 1)))
        return NO_SEASON;
    if (month == 3 || month == 4)
        return MARCH_APRIL;
    return month >= 9 && month <= 11 ? SEPTEMBER_NOVEMBER : NO_SEASON;
}

/* The step may have changed since the file's start, as when a market went over to quarters. */
static int step_between(const gf_series_file *file, size_t row, size_t later_row)
{
    const int minutes =
        later_row < file->count ? file->samples[later_row].minute - file->samples[row].minute : 0;

    return minutes > 0 && minutes < file->facts.step_minutes && GF_MINUTES_PER_HOUR % minutes == 0
               ? minutes
               : file->facts.step_minutes;
}

static size_t pairs_in_hour(const gf_series_file *file, size_t at)
{
    return (size_t)(GF_MINUTES_PER_HOUR / step_between(file, at, at + 2));
}

/* An hour of pairs starts at row `at`. */
static season repeat_at(const gf_series_file *file, size_t at)
{
    const gf_series_sample *samples = file->samples + at;
    const size_t rows = 2 * pairs_in_hour(file, at);

    if (at + rows > file->count || (at > 0 && samples[-1].minute == samples[0].minute))
        return NO_SEASON;
    for (size_t i = 0; i < rows; i += 2)
        if (samples[i].minute != samples[i + 1].minute)
            return NO_SEASON;
    return season_of_change(samples[0].minute);
}

/* Row `at` follows an hour that has no rows, or only empty ones, which `empty` counts. */
static season skip_before(const gf_series_file *file, size_t at, size_t *empty)
{
    const gf_series_sample *samples = file->samples;
    const int step = step_between(file, at, at + 1);

    if (isnan(samples[at].value))
        return NO_SEASON;
    for (*empty = 0; *empty + 1 < at && isnan(samples[at - 1 - *empty].value);)
        ++*empty;
    if (at == 0 ||
        samples[at].minute - samples[at - 1 - *empty].minute != GF_MINUTES_PER_HOUR + step)
        return NO_SEASON;
    return season_of_change(samples[at].minute - GF_MINUTES_PER_HOUR);
}

static size_t first_skip(const gf_series_file *file, season other_than)
{
    size_t empty = 0;

    for (size_t at = 0; at < file->count; at++) {
        const season when = skip_before(file, at, &empty);

        if (when != NO_SEASON && when != other_than)
            return at;
    }
    return file->count;
}

static void move_back(gf_series_file *file, size_t from, size_t to)
{
    for (size_t i = from; i < to; i++)
        file->samples[i].minute -= GF_MINUTES_PER_HOUR;
}

/* The empty rows of a skipped hour then share their times with the hour after, and give way. */
static void move_summers(gf_series_file *file, season autumn, bool in_summer)
{
    size_t summer_start = 0;
    size_t empty = 0;

    for (size_t at = 0; at < file->count; at++) {
        if (in_summer && autumn != NO_SEASON && repeat_at(file, at) == autumn) {
            const size_t pairs = pairs_in_hour(file, at);

            move_back(file, summer_start, at);
            for (size_t pair = 0; pair < pairs; pair++)
                file->samples[at + 2 * pair + file->newest_first].minute -= GF_MINUTES_PER_HOUR;
            at += 2 * pairs;
            in_summer = false;
        } else if (!in_summer) {
            const season when = skip_before(file, at, &empty);

            in_summer = when != NO_SEASON && when != autumn;
            summer_start = at;
        }
    }
    if (in_summer)
        move_back(file, summer_start, file->count);
}

/* From April to late October, when clocks are forward all over the north. */
static bool lies_in_summer(const gf_series_file *file)
{
    const gf_date first = gf_date_of(file->samples[0].minute / GF_MINUTES_PER_DAY);
    const gf_date last = gf_date_of(file->samples[file->count - 1].minute / GF_MINUTES_PER_DAY);

    return first.month >= 4 && !gf_date_is_after(last, (gf_date){first.year, 10, 25});
}

/* The first days on which each Sunday may fall: Directive 2000/84/EC, 15 U.S.C. 260a, and the
 * IANA database's rules for New South Wales and New Zealand. */
static const struct summer_law {
    gf_date start, end;
    int earlier_minutes; /* on the summer clock, it ends this much earlier than it starts */
} laws[] = {{{0, 3, 25}, {0, 10, 25}},
            {{0, 3, 8}, {0, 11, 1}, GF_MINUTES_PER_HOUR},
            {{0, 10, 1}, {0, 4, 1}},
            {{0, 9, 24}, {0, 4, 1}}};

static int sunday_minute(gf_date from, int year)
{
    const int day = gf_day_number((gf_date){year, from.month, from.day});

    return (day + GF_SUNDAY - gf_weekday(day)) * GF_MINUTES_PER_DAY;
}

/* Where the repeated hour was dropped, the day of the skipped one tells when summer ended. */
static bool move_summers_by_law(gf_series_file *file, size_t skip)
{
    const int skipped = file->samples[skip].minute;
    const int first_year = gf_date_of(skipped / GF_MINUTES_PER_DAY).year;

    for (const struct summer_law *law = laws; law < laws + GF_COUNT(laws); law++) {
        const int into_sunday = skipped - sunday_minute(law->start, first_year);
        const bool is_south = law->start.month > law->end.month;

        if ((is_south && file->layout.clock.zone.prevailing) || into_sunday < 0 ||
            into_sunday > GF_MINUTES_PER_DAY + GF_MINUTES_PER_HOUR)
            continue;
        for (size_t i = 0; i < file->count; i++) {
            const int minute = file->samples[i].minute;
            const int year = gf_date_of(minute / GF_MINUTES_PER_DAY).year;
            const bool begun = minute >= sunday_minute(law->start, year) + into_sunday;
            const bool ended =
                minute >= sunday_minute(law->end, year) + into_sunday - law->earlier_minutes;

            if (is_south ? begun || !ended : begun && !ended)
                move_back(file, i, i + 1);
        }
        return true;
    }
    return false;
}

static void finish(gf_series_file *file, int line)
{
    gf_series_remark(file, GF_NOTE, line,
                     "the times follow daylight saving, and are moved to standard time");
    file->facts.daylight_saving = true;
    gf_series_sort(file);
}

/* A part of a year may hold only one change, or none. */
void gf_series_undo_daylight_saving(gf_series_file *file)
{
    const gf_series_sample *samples = file->samples;
    size_t repeat = 0;

    while (repeat < file->count && repeat_at(file, repeat) == NO_SEASON)
        repeat++;
    const season autumn = repeat < file->count ? repeat_at(file, repeat) : NO_SEASON;
    const size_t skip = first_skip(file, autumn);
    const bool skips = skip < file->count;
    const bool is_part = file->request.extend;

    if (skips && autumn == NO_SEASON && move_summers_by_law(file, skip)) {
        if (!file->layout.clock.zone.prevailing && !file->layout.day.count && !is_part)
            gf_series_remark(file, GF_WARNING, samples[skip].line,
                             "an hour is skipped here as if for daylight saving, but none comes "
                             "twice, so summer is taken to end on its legal date; give this hour a "
                             "row if the file is in standard time");
        finish(file, samples[skip].line);
        return;
    }
    if (skips && autumn == NO_SEASON &&
        !(is_part &&
          samples[file->count - 1].minute - samples[skip].minute < LONGEST_SUMMER_MINUTES)) {
        gf_series_remark(file, GF_WARNING, samples[skip].line,
                         "an hour is skipped here as if for daylight saving, but none comes twice, "
                         "so the times are taken as standard time and summer may be an hour late; "
                         "export the file with offsets or in UTC");
        return;
    }
    const bool starts_in_summer =
        autumn != NO_SEASON
            ? repeat < skip && (skips || (is_part && samples[repeat].minute - samples[0].minute <
                                                         LONGEST_SUMMER_MINUTES))
            : !skips && file->layout.clock.zone.prevailing && lies_in_summer(file);
    if (!skips && !starts_in_summer)
        return;
    move_summers(file, autumn, starts_in_summer);
    finish(file, skips ? samples[skip].line : 0);
}
