/* Tables with a row for each day and a column for each of its intervals. */
#include <string.h>

#include "core/spelling.h"
#include "input/series/survey.h"

enum {
    NO_LABEL = -1
};

/* The minutes for which a column may stand. */
static const int steps[] = {60, 30, 15, 10, 5};

/* What may stand before the number of an interval; "Meter 7" is none. */
static const char *const prefixes = "h|he|hb|hr|hour|hour ending|hour beginning|hh|p|sp|period|"
                                    "interval|int|q|qh|t|v|value|kw|kwh|mw|mwh|stunde|hora|ora";

typedef struct label {
    int value; /* a minute of the day, or a number */
    bool is_time;
} label;

/* "00:30", "00:00 - 00:30", "00-01", "HE 1", "Hour 3B" or "7". */
static label label_of(const char *heading)
{
    const gf_words name = gf_heading_name(heading);
    const size_t lead = strcspn(name.text, "0123456789");
    const char *digits = name.text + lead;
    gf_stamp stamp = {0};
    double number = 0;

    if (lead > 0 && !gf_name_among(gf_words_of("%.*s", (int)lead, name.text).text, prefixes))
        return (label){NO_LABEL, false};
    if (gf_stamp_read_hours(digits, &stamp) || gf_stamp_read_time(digits, &stamp))
        return (label){stamp.second / 60, true};
    const size_t length = strspn(digits, "0123456789");
    if (length > 3 || strlen(digits + length) > 1 || !gf_number_read(digits, length, &number))
        return (label){NO_LABEL, false};
    return (label){(int)number, false};
}

/* Labels count from 0 where they mark starts, and from 1 where they mark ends. The hour that comes
 * twice in autumn has columns at the end, or one column with the label of that before it. */
static bool fits(const gf_row *header, int first, int step, gf_day_columns *day)
{
    const label opening = label_of(gf_row_cell(header, first));
    const int unit = opening.is_time ? step : 1;
    const int slots = GF_MINUTES_PER_DAY / step;

    *day = (gf_day_columns){.step = step, .at_end = opening.value == unit};
    for (int slot = day->at_end;; day->count++) {
        const label next = label_of(gf_row_cell(header, first + day->count));
        const int expected = slot * unit;

        if (next.value == NO_LABEL || next.is_time != opening.is_time)
            break;
        if (next.value == expected || (next.is_time && next.value == expected % GF_MINUTES_PER_DAY))
            slot++;
        else if (day->count > 0 && next.value == expected - unit && !day->repeat)
            day->repeat = day->count;
        else
            break;
    }
    return day->repeat ? step == GF_MINUTES_PER_HOUR && day->count == slots + 1
                       : day->count == slots || day->count == slots + GF_MINUTES_PER_HOUR / step;
}

/* Without a header, only the count of adjacent numbers tells. */
static bool fits_bare(const gf_survey *survey, int first, int step, gf_day_columns *day)
{
    *day = (gf_day_columns){.step = step};
    if (first > 0 && survey->kind[first - 1] == GF_CELL_NUMBER)
        return false;
    while (first + day->count < survey->width && survey->kind[first + day->count] == GF_CELL_NUMBER)
        day->count++;
    return day->count == GF_MINUTES_PER_DAY / step;
}

bool gf_survey_day_columns(const gf_survey *survey, gf_layout *layout)
{
    const gf_row *header = survey->header[0];
    gf_day_columns day;

    if (!layout->dated || gf_survey_has_times(survey, layout))
        return false;
    for (int first = 0; first < survey->width; first++) {
        for (size_t i = 0; i < GF_COUNT(steps); i++) {
            if (header ? fits(header, first, steps[i], &day)
                       : fits_bare(survey, first, steps[i], &day)) {
                layout->value = first;
                layout->day = day;
                layout->clock.stamps = day.at_end ? GF_STAMPS_END : GF_STAMPS_START;
                return true;
            }
        }
    }
    return false;
}

bool gf_day_column_stamp(const gf_day_columns *day, int index, gf_stamp *stamp)
{
    const int slot = index - (day->repeat && index >= day->repeat);

    stamp->second = (slot + day->at_end) * day->step * 60;
    stamp->has_time = true;
    stamp->is_range = !day->at_end;
    return day->repeat ? index == day->repeat : slot >= GF_MINUTES_PER_DAY / day->step;
}
