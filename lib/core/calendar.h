/* The one calendar: 8,760 hours of local standard time, without 29 February. */
#ifndef GF_CORE_CALENDAR_H
#define GF_CORE_CALENDAR_H

#include "core/base.h"

enum {
    GF_HOURS = 8760,
    GF_DAYS = 365,
    GF_MONTHS = 12,
    GF_HOURS_PER_DAY = 24,
    GF_USUAL_YEAR = 2025, /* whose weekdays hold where nothing names a year */
};

/* Months, days and hours count from 0. Month 12 starts where the year ends. */
int gf_month_first_day(int month);
int gf_month_first_hour(int month);
int gf_month_days(int month);
int gf_month_hours(int month);
int gf_month_of_day(int day);

/* From 1, as it is written. */
int gf_day_of_month(int day);

/* "Jan" to "Dec". */
const char *gf_month_name(int month);

/* Of a year of hourly values; the sum of kW is kWh. */
double gf_hours_sum(const double *hours);
double gf_hours_mean(const double *hours);
double gf_hours_min(const double *hours);
double gf_hours_max(const double *hours);
bool gf_hours_are_equal(const double *hours); /* bit for bit */
bool gf_hours_match(const double *a, const double *b);
double gf_month_sum(const double *hours, int month);
double gf_month_max(const double *hours, int month);

/* Hours are added into several running sums, so that the additions overlap. Whole days divide by
 * their number. */
enum {
    GF_RUNNING_SUMS = 8
};

/* The total of running sums, which it overwrites. `count` is a power of two. */
double gf_add_in_pairs(double *sums, int count);

#endif
