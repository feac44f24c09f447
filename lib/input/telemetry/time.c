/* The time of a sample, in seconds from 1900. */
#include <string.h>

#include "input/stamp.h"
#include "input/telemetry/fields.h"

static const double day_s = GF_SECONDS_PER_DAY;

static int two_digits(const char *at)
{
    return 10 * (at[0] - '0') + at[1] - '0';
}

/* 2026/07/14 08:12:53.353, which nearly every line has. */
static bool read_nvidia(const char *text, double *time_s)
{
    static const char shape[] = "0000/00/00 00:00:00.000";

    for (size_t i = 0; i < sizeof shape; i++)
        if (shape[i] == '0' ? !gf_is_digit(text[i]) : text[i] != shape[i])
            return false;
    const gf_date date = {100 * two_digits(text) + two_digits(text + 2), two_digits(text + 5),
                          two_digits(text + 8)};
    const int hour = two_digits(text + 11);
    const int minute = two_digits(text + 14);
    const int second = two_digits(text + 17);
    if (!gf_date_is_valid(date) || hour > 23 || minute > 59 || second > 60)
        return false;
    *time_s = gf_day_number(date) * day_s + (hour * 60 + minute) * 60 + second +
              (10 * two_digits(text + 20) + text[22] - '0') / 1000.0;
    return true;
}

/* The years from 2000 to 2100 tell a spreadsheet's days from each unit of Unix time. */
static bool read_count(double count, double *time_s)
{
    static const struct {
        double unit_s, first_day;
    } clocks[] = {{GF_SECONDS_PER_DAY, GF_SPREADSHEET_EPOCH},
                  {1, GF_UNIX_EPOCH},
                  {1e-3, GF_UNIX_EPOCH},
                  {1e-6, GF_UNIX_EPOCH},
                  {1e-9, GF_UNIX_EPOCH}};

    for (size_t i = 0; i < GF_COUNT(clocks); i++) {
        *time_s = count * clocks[i].unit_s + clocks[i].first_day * day_s;
        if (*time_s >= 36524 * day_s && *time_s < 73049 * day_s)
            return true;
    }
    return false;
}

/* What follows the seconds, which a stamp leaves out. */
static double fraction_s(const char *text)
{
    const char *minutes = strchr(text, ':');
    const char *seconds = minutes ? strchr(minutes + 1, ':') : NULL;
    double fraction = 0;
    double place = 0.1;

    if (!seconds || strnlen(seconds, 4) < 4 || (seconds[3] != '.' && seconds[3] != ','))
        return 0;
    for (const char *at = seconds + 4; gf_is_digit(*at); at++) {
        fraction += place * (*at - '0');
        place /= 10;
    }
    return fraction;
}

/* Only the steps between samples count. So if 01/02 is read the wrong way round, the step over
 * midnight is taken for a gap and reported, and nothing else changes. */
static bool read_stamp(const char *text, double *time_s)
{
    gf_stamp stamp = {0};
    int day = 0;

    if (gf_stamp_read(text, GF_STAMP_TEXT, &stamp)) {
        const bool day_first = stamp.date[0] > 12 || text[strspn(text, "0123456789")] == '.';
        const gf_date date = gf_stamp_date(&stamp, day_first ? GF_DAY_FIRST : GF_MONTH_FIRST);

        if (!gf_date_is_valid(date))
            return false;
        day = gf_day_number(date);
    } else if (strchr(text, ':') == strrchr(text, ':') || !gf_stamp_read_time(text, &stamp)) {
        return false; /* a spreadsheet's 12:53.4 is minutes, not hours */
    }
    *time_s = day * day_s + stamp.second - 60.0 * stamp.offset_minutes + fraction_s(text);
    return true;
}

bool gf_log_time_read(const char *text, double *time_s)
{
    double count = 0;

    if (read_nvidia(text, time_s))
        return true;
    const size_t length = strchr(text, ':') ? 0 : gf_typed_number_read(text, &count);
    return (length && !text[length] && read_count(count, time_s)) || read_stamp(text, time_s);
}
