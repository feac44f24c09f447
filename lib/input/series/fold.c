/* From samples to the 8,760 hours of the plan's calendar. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/interpolate.h"
#include "core/show.h"
#include "input/series/fold.h"

enum {
    MOST_FILLED_MINUTES = GF_YEAR_MINUTES / 10,
    LONGEST_LINE_MINUTES = 120 /* across rows that are marked as invalid */
};

typedef struct gap {
    int line;
    bool flagged; /* some of its rows are marked as invalid */
} gap;

static gf_words say_length(int minutes)
{
    return minutes < GF_MINUTES_PER_HOUR ? gf_words_of("%d min", minutes)
                                         : gf_show(minutes / 60.0, U_H, "", GF_EXPLAIN_DIGITS);
}

/* The minute of the plan's year. 29 February has none, and gives the start of March. */
static int place_of(gf_folder *year, int minute)
{
    const int day = minute / GF_MINUTES_PER_DAY;

    if (day != year->day) {
        const gf_date date = gf_date_of(day);

        year->day = day;
        year->day_place = (gf_month_first_day(date.month - 1) + date.day - 1) * GF_MINUTES_PER_DAY;
    }
    return year->day_place +
           (gf_leap_minutes(year, minute, minute + 1) ? 0 : minute % GF_MINUTES_PER_DAY);
}

static void add_to_parts(double *parts, int from, int to, double value)
{
    for (int at = from - from % GF_PART_MINUTES; parts && at < to; at += GF_PART_MINUTES)
        parts[at / GF_PART_MINUTES] +=
            value * gf_overlap(from, to, at, at + GF_PART_MINUTES) / GF_PART_MINUTES;
}

static void spread(gf_folder *year, int from, int to, double value)
{
    from = from > year->start ? from : year->start;
    to = to < year->end ? to : year->end;
    while (from < to) {
        const bool on_leap_day = gf_leap_minutes(year, from, from + 1) > 0;
        int place = place_of(year, on_leap_day ? year->end : from);

        if (on_leap_day)
            place += (from - place % GF_MINUTES_PER_DAY) % GF_MINUTES_PER_DAY;
        place = (place + year->later + GF_YEAR_MINUTES) % GF_YEAR_MINUTES;
        int minutes = GF_MINUTES_PER_HOUR - place % GF_MINUTES_PER_HOUR;
        minutes = gf_overlap(from, to, from, from + minutes);
        minutes = gf_overlap(0, minutes, 0, GF_MINUTES_PER_DAY - from % GF_MINUTES_PER_DAY);
        if (!on_leap_day || year->keeps_leap_day) {
            year->hours[place / GF_MINUTES_PER_HOUR] +=
                minutes == GF_MINUTES_PER_HOUR ? value : value * minutes / GF_MINUTES_PER_HOUR;
            year->covered[place / GF_MINUTES_PER_HOUR] += (uint8_t)minutes;
            add_to_parts(year->file->request.parts, place, place + minutes, value);
        }
        from += minutes;
    }
}

/* Two days in a row hold a whole one, whatever the clock. */
static bool has_two_clear_days(const gf_series_file *file)
{
    int clear_from = file->samples[0].minute;

    for (const gf_series_sample *at = file->samples; at < file->samples + file->count; at++) {
        if (at->flagged)
            clear_from = at->minute;
        else if (at->minute - clear_from > 2 * GF_MINUTES_PER_DAY)
            return true;
    }
    return false;
}

/* A straight line from the value before the gap to the one after it, unless whole days serve. */
static bool fill_gap(gf_folder *year, int from, int to, double before, double after, gap lack)
{
    gf_series_file *file = year->file;
    const int minutes = gf_overlap(from, to, year->start, year->end) -
                        (year->keeps_leap_day ? 0 : gf_leap_minutes(year, from, to));

    if (minutes <= 0)
        return true;
    const bool too_long = gf_exceeds(minutes / 60.0, file->request.fill_gaps_h);
    const bool is_short = minutes <= LONGEST_LINE_MINUTES && !too_long;
    const bool beyond_rows = to > year->rows_end || from < file->samples[0].minute;
    const bool wants_days = lack.flagged ? !is_short && (year->has_clear_days || beyond_rows)
                                         : too_long && file->request.extend;
    if (wants_days || (beyond_rows && !too_long)) {
        year->has_holes = true;
        return true;
    }
    if (too_long && !lack.flagged)
        return gf_series_refuse(
            file, lack.line,
            "there are no values for %s from %s; supply them, or "
            "state %s.fill_gaps to bridge so long a gap, or extend to copy other days",
            say_length(minutes).text, file->layout.dated ? gf_fold_time(from).text : "this row on",
            file->request.key);
    year->filled_minutes += minutes;
    year->absent_minutes += lack.flagged ? 0 : minutes;
    year->first_gap_line = year->gaps++ ? year->first_gap_line : lack.line;
    const int step = file->facts.step_minutes;
    for (int at = from; at < to && at < year->end; at += step)
        spread(year, at, at + step < to ? at + step : to,
               gf_interpolate(at, from - step, before, to, after));
    return true;
}

static bool check_value(gf_folder *year, int line, double *value)
{
    gf_series_file *file = year->file;
    const gf_unit wanted = file->request.wanted;
    const double most = wanted == U_FRACTION    ? 1.5
                        : wanted == U_G_PER_KWH ? 5000
                        : wanted == U_KW        ? 1e9
                                                : 1e6;

    /* Inverters and turbines draw a little when they stand still. */
    if (wanted == U_FRACTION && *value < 0 && *value > -0.05) {
        year->negatives++;
        *value = 0;
    }
    /* Marginal carbon is negative where more load lets a cleaner plant run. */
    year->negatives += wanted == U_G_PER_KWH && *value < 0;
    if (*value < 0 && wanted != U_MONEY_PER_KWH && wanted != U_G_PER_KWH)
        return gf_series_refuse(file, line, "the value is negative; correct it, or leave it empty");
    if (!(fabs(*value) <= most))
        return gf_series_refuse(
            file, line, "the value comes to more than %s; correct it, or state %s.unit",
            wanted == U_FRACTION ? "1.5 kW for each kW installed"
                                 : gf_show(most, wanted, "USD", GF_REPORT_DIGITS).text,
            file->request.key);
    if (!year->peak_line || *value > file->facts.peak) {
        file->facts.peak = *value;
        year->peak_line = line;
    }
    return true;
}

static bool spread_samples(gf_folder *year)
{
    gf_series_file *file = year->file;
    const gf_series_unit unit = file->layout.unit;
    int step = file->facts.step_minutes;
    int covered = year->start;
    gap lack = {0};
    double before = NAN;

    for (size_t row = 0; row < file->count && covered < year->end; row++) {
        const gf_series_sample *sample = &file->samples[row];

        step = gf_series_step_at(file, row, step);
        const int next = row + 1 < file->count ? sample[1].minute : year->rows_end;
        const int end = gf_is_near(next - sample->minute, step) ? next : sample->minute + step;
        if (end > next && row + 1 < file->count)
            return gf_series_refuse(file, sample[1].line,
                                    "this row comes %s after the one before, "
                                    "but the step is %s; export the series at an even step",
                                    say_length(next - sample->minute).text, say_length(step).text);
        if (end <= year->start)
            continue;
        lack = (gap){lack.line ? lack.line : sample->line, lack.flagged || sample->flagged};
        if (isnan(sample->value))
            continue;
        double value = sample->value * unit.factor * (unit.per_interval ? 60.0 / step : 1);
        if (!check_value(year, sample->line, &value) ||
            (sample->minute > covered &&
             !fill_gap(year, covered, sample->minute, isnan(before) ? value : before, value, lack)))
            return false;
        spread(year, sample->minute, end, value);
        covered = end;
        before = value;
        lack = (gap){0};
    }
    return covered >= year->end || fill_gap(year, covered, year->end, before, before, lack);
}

static bool report(const gf_folder *year)
{
    gf_series_file *file = year->file;

    if (year->absent_minutes > MOST_FILLED_MINUTES && !file->request.extend)
        return gf_series_refuse(file, year->first_gap_line,
                                "%s are missing in all, which is more "
                                "than a tenth of the year; supply them, or state %s.extend",
                                say_length(year->absent_minutes).text, file->request.key);
    if (year->gaps)
        gf_series_remark(file, GF_NOTE, year->first_gap_line,
                         "missing values are filled by straight "
                         "lines: %s in %s %s",
                         say_length(year->filled_minutes).text,
                         gf_show_count((double)year->gaps).text,
                         year->gaps == 1 ? "gap" : "gaps, of which this is the first");
    if (year->keeps_leap_day)
        gf_series_remark(file, GF_NOTE, 0,
                         "the file has 365 days with 29 February among them, which "
                         "takes the place of the day that it lacks");
    else if (gf_leap_minutes(year, year->start, year->end))
        gf_series_remark(file, GF_NOTE, 0,
                         "29 February is left out, as from every series and the weather");
    if (year->negatives)
        gf_series_remark(file, GF_NOTE, 0, "%s: %s",
                         file->request.wanted == U_FRACTION
                             ? "small negative values are taken as zero"
                             : "negative values are kept, as marginal intensities can be so",
                         gf_show_count((double)year->negatives).text);
    if (file->request.wanted == U_KW && file->facts.peak > 20 * gf_hours_mean(year->hours))
        gf_series_remark(file, GF_WARNING, year->peak_line,
                         "this value is more than 20 times the mean; "
                         "leave it empty if it is a fault of the meter");
    return true;
}

/* A time within its interval, such as 00:30 for the first hour, stands for the interval. */
static void align(gf_series_file *file, int later)
{
    const int step = file->facts.step_minutes;
    const int first = file->samples[0].minute;
    const int past = first % step;

    if (GF_MINUTES_PER_HOUR % step != 0 || past == 0 || (first + later) % step == 0)
        return;
    for (size_t row = 0; row < file->count; row++)
        file->samples[row].minute -= past;
    gf_series_remark(file, GF_NOTE, file->samples[0].line,
                     "the times are %d min into their "
                     "intervals, and each row is taken to stand for the interval that it is in",
                     past);
}

static int main_year(const gf_folder *year)
{
    const int first_row = year->file->samples[0].minute;
    const int from = first_row > year->start ? first_row : year->start;
    const int minutes = gf_overlap(from, year->rows_end, from, year->start + GF_YEAR_MINUTES);

    return gf_date_of((from + minutes / 2) / GF_MINUTES_PER_DAY).year;
}

gf_status gf_series_fold(gf_series_file *file, double later_h, double *hours)
{
    gf_folder year = {.has_clear_days = has_two_clear_days(file),
                      .file = file,
                      .hours = hours,
                      .day = -1,
                      .later = (int)lround(later_h * 60)};

    memset(hours, 0, GF_HOURS * sizeof *hours);
    align(file, year.later);
    if (gf_fold_find_year(&year) && spread_samples(&year)) {
        year.main_year = main_year(&year);
        if ((!year.has_holes || gf_fold_extend(&year)) && report(&year) && file->layout.dated &&
            !file->typical)
            file->facts.year = year.main_year;
    }
    free(file->samples);
    file->samples = NULL;
    file->count = 0;
    return file->status;
}
