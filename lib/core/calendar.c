#include "core/calendar.h"

#include <string.h>

#include "core/vector.h"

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

double gf_add_in_pairs(double *sums, int count)
{
    for (int apart = 1; apart < count; apart *= 2)
        for (int i = 0; i < count; i += 2 * apart)
            sums[i] += sums[i + apart];
    return sums[0];
}

GF_VECTORISED static double sum_between(const double *hours, int first, int end)
{
    double sums[GF_RUNNING_SUMS] = {0};

    for (int hour = first; hour < end; hour += GF_RUNNING_SUMS)
        for (int lane = 0; lane < GF_RUNNING_SUMS; lane++)
            sums[lane] += hours[hour + lane];
    return gf_add_in_pairs(sums, GF_RUNNING_SUMS);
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

/* A running peak for each hour of the day, so that the comparisons overlap. */
GF_VECTORISED static double max_between(const double *hours, int first, int end)
{
    double peaks[GF_HOURS_PER_DAY];
    double peak = hours[first];

    memcpy(peaks, hours + first, sizeof peaks);
    for (int day = first; day < end; day += GF_HOURS_PER_DAY)
        for (int hour = 0; hour < GF_HOURS_PER_DAY; hour++)
            peaks[hour] = gf_max(peaks[hour], hours[day + hour]);
    for (int hour = 0; hour < GF_HOURS_PER_DAY; hour++)
        peak = gf_max(peak, peaks[hour]);
    return peak;
}

double gf_hours_max(const double *hours)
{
    return max_between(hours, 0, GF_HOURS);
}

double gf_month_max(const double *hours, int month)
{
    return max_between(hours, gf_month_first_hour(month), gf_month_first_hour(month + 1));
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
