#include "core/calendar.h"

#include <string.h>

int gf_month_first_day(int month)
{
    static const int first[GF_MONTHS + 1] = {0,   31,  59,  90,  120, 151, 181,
                                             212, 243, 273, 304, 334, 365};

    return first[month];
}

int gf_month_first_hour(int month)
{
    return gf_month_first_day(month) * GF_HOURS_PER_DAY;
}

int gf_month_days(int month)
{
    return gf_month_first_day(month + 1) - gf_month_first_day(month);
}

int gf_month_hours(int month)
{
    return gf_month_days(month) * GF_HOURS_PER_DAY;
}

int gf_month_of_day(int day)
{
    int month = 0;

    while (month < GF_MONTHS - 1 && day >= gf_month_first_day(month + 1))
        month++;
    return month;
}

int gf_day_of_month(int day)
{
    return 1 + day - gf_month_first_day(gf_month_of_day(day));
}

const char *gf_month_name(int month)
{
    static const char *const names[GF_MONTHS] = {"Jan", "Feb", "Mar", "Apr", "May", "Jun",
                                                 "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};

    return names[month];
}

/* Eight running sums, so that the additions overlap. Whole days divide by eight. */
static double sum_between(const double *hours, int first, int end)
{
    double sums[8] = {0};

    for (int hour = first; hour < end; hour += 8)
        for (int lane = 0; lane < 8; lane++)
            sums[lane] += hours[hour + lane];
    return ((sums[0] + sums[1]) + (sums[2] + sums[3])) +
           ((sums[4] + sums[5]) + (sums[6] + sums[7]));
}

double gf_hours_sum(const double *hours)
{
    return sum_between(hours, 0, GF_HOURS);
}

double gf_hours_mean(const double *hours)
{
    return gf_hours_sum(hours) / GF_HOURS;
}

double gf_hours_min(const double *hours)
{
    double least = hours[0];

    for (int hour = 1; hour < GF_HOURS; hour++)
        least = gf_min(least, hours[hour]);
    return least;
}

double gf_hours_max(const double *hours)
{
    double most[4] = {hours[0], hours[0], hours[0], hours[0]};

    for (int hour = 0; hour < GF_HOURS; hour += 4)
        for (int lane = 0; lane < 4; lane++)
            most[lane] = gf_max(most[lane], hours[hour + lane]);
    return gf_max(gf_max(most[0], most[1]), gf_max(most[2], most[3]));
}

bool gf_hours_are_equal(const double *hours)
{
    const unsigned char *bytes = (const unsigned char *)hours;

    return memcmp(bytes, bytes + sizeof *hours, (GF_HOURS - 1) * sizeof *hours) == 0;
}

double gf_month_sum(const double *hours, int month)
{
    return sum_between(hours, gf_month_first_hour(month), gf_month_first_hour(month + 1));
}

bool gf_hours_match(const double *a, const double *b)
{
    for (int hour = 0; hour < GF_HOURS; hour++)
        if (a[hour] != b[hour])
            return false;
    return true;
}
