/* Which columns of a series file tell the time. */
#include <math.h>

#include "core/calendar.h"
#include "core/spelling.h"
#include "input/series/survey.h"
#include "input/text/cell.h"

enum {
    ROWS_FOLLOWED = 48,
    MOST_INTERVALS = 300 /* five minutes each, in 25 hours */
};

static const char *const time_words = "time|date|datetime|timestamp|zeit|datum|zeitstempel|uhrzeit|"
                                      "heure|horodate|fecha|hora|epoch|unix";

/* How a column of numbers moves over its first rows. */
typedef struct course {
    double first;
    int moves, by_one, by_days, by_seconds, by_milliseconds;
} course;

static bool is_a_step(double move, double per_minute)
{
    return move > 0.5 * per_minute && move < 75 * per_minute;
}

static course course_of(const gf_survey *survey, int column)
{
    course seen = {.first = NAN};
    double before = NAN;

    for (int row = survey->first_row; row < survey->count && seen.moves < ROWS_FOLLOWED; row++) {
        gf_cell_number number;

        if (!gf_cell_number_read(gf_row_cell(&survey->rows[row], column), &number))
            continue;
        if (isnan(before)) {
            seen.first = number.value;
        } else {
            const double move = fabs(number.value - before);

            seen.moves++;
            seen.by_one += number.value - before == 1;
            seen.by_days += is_a_step(move, 1.0 / GF_MINUTES_PER_DAY);
            seen.by_seconds += is_a_step(move, 60);
            seen.by_milliseconds += is_a_step(move, 60000);
        }
        before = number.value;
    }
    return seen;
}

static bool mostly(int some, const course *seen)
{
    return some > 0 && 10 * some >= 9 * seen->moves;
}

/* Dates that are written as one number. */
static bool is_numeric_date(const gf_survey *survey, int column, const course *seen, bool named,
                            gf_stamp_form *form)
{
    gf_stamp stamp;

    if (seen->first > 25569 && seen->first < 80000 && (named || mostly(seen->by_days, seen)))
        *form = GF_STAMP_SERIAL;
    else if (seen->first > 3e8 && seen->first < 5e9 && mostly(seen->by_seconds, seen))
        *form = GF_STAMP_UNIX_S;
    else if (seen->first > 3e11 && seen->first < 5e12 && mostly(seen->by_milliseconds, seen))
        *form = GF_STAMP_UNIX_MS;
    else if (named && gf_stamp_read(gf_row_cell(&survey->rows[survey->first_row], column),
                                    GF_STAMP_TEXT, &stamp))
        *form = GF_STAMP_TEXT;
    else
        return false;
    return true;
}

static gf_time_part part_named(const char *heading)
{
    static const char *const names[GF_PART_COUNT] = {
        [GF_PART_YEAR] = "year|yr|jahr",
        [GF_PART_MONTH] = "month|mo|monat",
        [GF_PART_DAY] = "day|dy|day of month|tag",
        [GF_PART_HOUR] =
            "hour|hr|he|hb|hour ending|hour beginning|hour of day|stunde|delivery hour|opr hr",
        [GF_PART_MINUTE] = "minute|minutes",
        [GF_PART_INTERVAL] =
            "interval|delivery interval|quarter|period|settlement period|trading period",
    };
    const gf_words name = gf_heading_name(heading);
    gf_time_part part = GF_PART_YEAR;

    while (part < GF_PART_COUNT && !gf_name_among(name.text, names[part]))
        part++;
    return part;
}

/* Cambium's first times are Eastern in every region, and do not say so. */
static bool is_local_twin(const gf_survey *survey, int held, int column)
{
    const gf_row *header = survey->header[0];
    gf_stamp stamp;

    return header && gf_same_name(gf_row_cell(header, held), "timestamp") &&
           gf_same_name(gf_row_cell(header, column), "timestamp_local") &&
           gf_stamp_read(gf_row_cell(&survey->rows[survey->first_row], held), GF_STAMP_TEXT,
                         &stamp) &&
           !stamp.has_offset;
}

/* Of several, the first, unless this is its local twin, or it marks the end of the interval and
 * this one does not. */
static void offer(const gf_survey *survey, gf_layout *layout, gf_time_part part, int column,
                  gf_stamp_form form)
{
    gf_time_heading held = {0};
    gf_time_heading offered = {0};

    if (layout->time[part] != GF_NO_COLUMN && !is_local_twin(survey, layout->time[part], column)) {
        gf_heading_clock(gf_survey_heading(survey, layout->time[part]).text, &held);
        gf_heading_clock(gf_survey_heading(survey, column).text, &offered);
        if (held.stamps != GF_STAMPS_END || offered.stamps != GF_STAMPS_START)
            return;
    }
    layout->time[part] = column;
    if (part == GF_PART_DATE)
        layout->form = form;
}

static void weigh_numbers(gf_survey *survey, gf_layout *layout, int column)
{
    const gf_words heading = gf_survey_heading(survey, column);
    const bool named = gf_heading_has(heading.text, time_words);
    const gf_time_part part = part_named(heading.text);
    const course seen = course_of(survey, column);
    gf_stamp_form form = GF_STAMP_TEXT;

    if (gf_heading_unit(heading.text, survey->wanted).factor != 0)
        return;
    if (is_numeric_date(survey, column, &seen, named, &form))
        offer(survey, layout, GF_PART_DATE, column, form);
    else if (part != GF_PART_COUNT)
        offer(survey, layout, part, column, form);
    else if (seen.by_one < ROWS_FOLLOWED || seen.first > 1)
        return;
    survey->kind[column] = GF_CELL_TIME;
}

static bool has_own_times(const gf_survey *survey, const gf_layout *layout)
{
    gf_stamp stamp;

    for (int row = survey->first_row; row < survey->count; row++)
        if (gf_stamp_read(gf_row_cell(&survey->rows[row], layout->time[GF_PART_DATE]), layout->form,
                          &stamp) &&
            stamp.second != 0)
            return true;
    return false;
}

bool gf_survey_has_times(const gf_survey *survey, const gf_layout *layout)
{
    const int *time = layout->time;

    return time[GF_PART_TIME] != GF_NO_COLUMN || time[GF_PART_HOUR] != GF_NO_COLUMN ||
           time[GF_PART_INTERVAL] != GF_NO_COLUMN || has_own_times(survey, layout);
}

typedef struct extremes {
    double least, most;
} extremes;

static extremes extremes_of(const gf_survey *survey, int column)
{
    extremes seen = {INFINITY, -INFINITY};
    gf_cell_number number;

    for (int row = survey->first_row; row < survey->count; row++)
        if (gf_cell_number_read(gf_row_cell(&survey->rows[row], column), &number))
            seen = (extremes){fmin(seen.least, number.value), fmax(seen.most, number.value)};
    return seen;
}

/* Numbered intervals divide the hour where that has a column, and otherwise the day, which may be
 * the long one of autumn. */
static void size_intervals(const gf_survey *survey, gf_layout *layout)
{
    static const int steps[] = {60, 30, 15, 10, 5};
    int *time = layout->time;
    const extremes numbers = extremes_of(survey, time[GF_PART_INTERVAL]);
    const bool of_hour = time[GF_PART_HOUR] != GF_NO_COLUMN;

    for (size_t i = 0; i < GF_COUNT(steps) && numbers.least == 1 && numbers.most > 1; i++) {
        const double hours = numbers.most * steps[i] / GF_MINUTES_PER_HOUR;

        if (of_hour ? hours == 1 : hours == GF_HOURS_PER_DAY || hours == GF_HOURS_PER_DAY + 1)
            layout->interval_minutes = steps[i];
    }
    if (!layout->interval_minutes || !layout->dated || time[GF_PART_TIME] != GF_NO_COLUMN ||
        time[GF_PART_MINUTE] != GF_NO_COLUMN || has_own_times(survey, layout)) {
        time[GF_PART_INTERVAL] = GF_NO_COLUMN;
        return;
    }
    layout->first_hour = of_hour && extremes_of(survey, time[GF_PART_HOUR]).least > 0;
}

/* Leaves only the columns that are needed. */
static void choose_parts(const gf_survey *survey, gf_layout *layout)
{
    int *time = layout->time;
    const bool whole_date = time[GF_PART_DATE] != GF_NO_COLUMN;

    layout->dated =
        whole_date || (time[GF_PART_YEAR] != GF_NO_COLUMN && time[GF_PART_MONTH] != GF_NO_COLUMN &&
                       time[GF_PART_DAY] != GF_NO_COLUMN);
    if (whole_date)
        time[GF_PART_YEAR] = time[GF_PART_MONTH] = time[GF_PART_DAY] = GF_NO_COLUMN;
    if (time[GF_PART_TIME] != GF_NO_COLUMN)
        time[GF_PART_HOUR] = time[GF_PART_MINUTE] = GF_NO_COLUMN;
    if (whole_date && has_own_times(survey, layout))
        time[GF_PART_TIME] = time[GF_PART_HOUR] = time[GF_PART_MINUTE] = GF_NO_COLUMN;
    size_intervals(survey, layout);
    for (gf_time_part part = 0; part < GF_PART_COUNT; part++)
        if (time[part] != GF_NO_COLUMN)
            gf_heading_clock(gf_survey_heading(survey, time[part]).text, &layout->clock);
    if (time[GF_PART_INTERVAL] != GF_NO_COLUMN)
        layout->clock.stamps = GF_STAMPS_END;
}

void gf_survey_times(gf_survey *survey, gf_series_file *file)
{
    gf_layout *layout = &file->layout;
    int unread = GF_NO_COLUMN;

    for (gf_time_part part = 0; part < GF_PART_COUNT; part++)
        layout->time[part] = GF_NO_COLUMN;
    for (int column = 0; column < survey->width; column++) {
        const gf_cell_kind kind = survey->kind[column];

        if (kind == GF_CELL_DATE || kind == GF_CELL_TIME)
            offer(survey, layout, kind == GF_CELL_DATE ? GF_PART_DATE : GF_PART_TIME, column,
                  GF_STAMP_TEXT);
        else if (kind == GF_CELL_NUMBER && survey->width > 1)
            weigh_numbers(survey, layout, column);
        if (kind == GF_CELL_TIME || layout->time[GF_PART_MONTH] == column ||
            (kind == GF_CELL_TEXT &&
             gf_heading_has(gf_survey_heading(survey, column).text, time_words)))
            unread = column;
    }
    choose_parts(survey, layout);
    layout->unread_time = layout->dated ? GF_NO_COLUMN : unread;
}

static bool read_part(const gf_layout *layout, const gf_row *row, gf_time_part part, int most,
                      int *value)
{
    gf_cell_number number;

    if (layout->time[part] == GF_NO_COLUMN)
        return true;
    if (!gf_cell_number_read(gf_row_cell(row, layout->time[part]), &number) || number.value < 0 ||
        number.value > most || number.value != floor(number.value))
        return false;
    *value = (int)number.value;
    return true;
}

bool gf_layout_stamp(const gf_layout *layout, const gf_row *row, gf_stamp *stamp)
{
    const int *time = layout->time;
    gf_date date = {0};
    int hour = 0;
    int minute = 0;
    int interval = 0;

    if (time[GF_PART_DATE] != GF_NO_COLUMN) {
        if (!gf_stamp_read(gf_row_cell(row, time[GF_PART_DATE]), layout->form, stamp))
            return false;
    } else if (read_part(layout, row, GF_PART_YEAR, INT16_MAX, &date.year) &&
               read_part(layout, row, GF_PART_MONTH, GF_MONTHS, &date.month) &&
               read_part(layout, row, GF_PART_DAY, 31, &date.day)) {
        *stamp = (gf_stamp){.date = {(int16_t)date.year, (int16_t)date.month, (int16_t)date.day},
                            .year_first = true};
    } else {
        return false;
    }
    if (time[GF_PART_TIME] != GF_NO_COLUMN)
        return gf_stamp_read_time(gf_row_cell(row, time[GF_PART_TIME]), stamp) ||
               gf_stamp_read_hours(gf_row_cell(row, time[GF_PART_TIME]), stamp);
    if (time[GF_PART_HOUR] == GF_NO_COLUMN && time[GF_PART_INTERVAL] == GF_NO_COLUMN)
        return true;
    /* Markets number the hours of the day on which the clocks go back up to 25. */
    const bool read = read_part(layout, row, GF_PART_HOUR, GF_HOURS_PER_DAY + 1, &hour) &&
                      read_part(layout, row, GF_PART_MINUTE, GF_MINUTES_PER_HOUR - 1, &minute) &&
                      read_part(layout, row, GF_PART_INTERVAL, MOST_INTERVALS, &interval);
    minute += interval * layout->interval_minutes;
    stamp->second = ((hour - layout->first_hour) * GF_MINUTES_PER_HOUR + minute) * 60;
    stamp->has_time = true;
    return read && stamp->second >= 0;
}
