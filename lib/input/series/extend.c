/* The hours that a series lacks, from whole days that it has. */
#include "input/series/fold.h"

enum {
    JUNE_SOLSTICE = 171, /* 21 June */
    DAYS_OF_A_SEASON = 30,
};

typedef struct known_days {
    bool whole[GF_DAYS];
    int weekday[GF_DAYS]; /* on the file's own dates */
    int uses[GF_DAYS];
} known_days;

static int days_apart(int day, int other)
{
    const int days = abs(day - other);

    return days > GF_DAYS / 2 ? GF_DAYS - days : days;
}

/* Days that lie equally far from a solstice have the same sun. */
static int seasons_apart(int day, int other)
{
    return abs(days_apart(day, JUNE_SOLSTICE) - days_apart(other, JUNE_SOLSTICE));
}

/* Output follows the sun; a day's use counts against it, so that one day's weather does not fill a
 * month. The rest follow the week, and each day has its turn before any has another, which keeps
 * the file's mean. */
static int unlikeness(const gf_folder *year, const known_days *known, int day, int other)
{
    if (year->file->request.wanted == U_FRACTION)
        return seasons_apart(day, other) + 3 * known->uses[other];
    const bool same_weekday = known->weekday[other] == gf_weekday_in(year->main_year, day);
    return ((same_weekday ? 0 : GF_DAYS) + known->uses[other]) * GF_DAYS + days_apart(day, other);
}

static int likest_day(const gf_folder *year, const known_days *known, int day)
{
    int best = -1;
    int least = 0;

    for (int other = 0; other < GF_DAYS; other++) {
        const int score = known->whole[other] ? unlikeness(year, known, day, other) : -1;

        if (score >= 0 && (best < 0 || score < least)) {
            best = other;
            least = score;
        }
    }
    return best;
}

static void copy_day(gf_folder *year, int day, int from)
{
    double *parts = year->file->request.parts;

    for (int hour = day * GF_HOURS_PER_DAY; hour < (day + 1) * GF_HOURS_PER_DAY; hour++) {
        const int source = hour + (from - day) * GF_HOURS_PER_DAY;
        const int lacking = GF_MINUTES_PER_HOUR - year->covered[hour];

        if (lacking <= 0)
            continue;
        year->hours[hour] += year->hours[source] * lacking / GF_MINUTES_PER_HOUR;
        year->file->facts.made.hours += (double)lacking / GF_MINUTES_PER_HOUR;
        year->file->facts.made.in_month[gf_month_of_day(day)] = true;
        for (int part = 0; parts && part < GF_PARTS_PER_HOUR; part++)
            if (parts[hour * GF_PARTS_PER_HOUR + part] == 0)
                parts[hour * GF_PARTS_PER_HOUR + part] = parts[source * GF_PARTS_PER_HOUR + part];
    }
}

bool gf_fold_extend(gf_folder *year)
{
    gf_series_made *made = &year->file->facts.made;
    const int start = year->start + year->later;
    const gf_date first = gf_date_of(start > 0 ? start / GF_MINUTES_PER_DAY : 0);
    const int first_day = gf_month_first_day(first.month - 1) + first.day - 1;
    known_days known = {.uses = {0}};

    for (int day = 0; day < GF_DAYS; day++) {
        known.whole[day] = true;
        for (int hour = 0; hour < GF_HOURS_PER_DAY; hour++)
            known.whole[day] &= year->covered[day * GF_HOURS_PER_DAY + hour] >= GF_MINUTES_PER_HOUR;
        known.weekday[day] = gf_weekday_in(first.year + (day < first_day), day);
        made->whole_days += known.whole[day];
    }
    for (int day = 0; day < GF_DAYS; day++) {
        if (known.whole[day])
            continue;
        const int from = likest_day(year, &known, day);
        if (from < 0)
            return gf_series_refuse(year->file, 0,
                                    "there is not one whole day to make a year from; supply more");
        known.uses[from]++;
        made->days_out_of_season += seasons_apart(day, from) > DAYS_OF_A_SEASON;
        copy_day(year, day, from);
    }
    return true;
}
