/* The system's peak hours, their charges in the tariff, and what each is billed. */
#include <math.h>
#include <string.h>

#include "core/span.h"
#include "input/stamp.h"
#include "model/dispatch/billed_demand.h"
#include "model/dispatch/coincident.h"
#include "model/grid/hot_afternoons.h"
#include "stage/dispatch/dispatch.h"
#include "stage/grid/tariff_draft.h"

static int hour_of(gf_step s, const char *text)
{
    const int year = (int)gf_get(s, F_GRID_CALENDAR_YEAR);
    gf_stamp stamp = {0};

    if (!gf_stamp_read(text, GF_STAMP_TEXT, &stamp) || !stamp.has_time || !stamp.year_first ||
        !gf_date_is_valid(gf_stamp_date(&stamp, GF_YEAR_FIRST)))
        gf_refuse(s, K_GRID_PEAK_TIMES,
                  "'%.40s' is not a date and time; write it as in %d-07-30 16:00", text, year);
    const double ahead_h = stamp.has_offset ? gf_get(s, F_WEATHER_UTC_OFFSET_H) -
                                                  (double)stamp.offset_minutes / GF_MINUTES_PER_HOUR
                                            : 0;
    const double clock_h =
        floor((double)stamp.second * GF_HOURS_PER_DAY / GF_SECONDS_PER_DAY + ahead_h);
    const int days = (int)floor(clock_h / GF_HOURS_PER_DAY);
    const gf_date date = gf_date_of(gf_day_number(gf_stamp_date(&stamp, GF_YEAR_FIRST)) + days);

    if (date.year != year)
        gf_refuse(s, K_GRID_PEAK_TIMES,
                  "'%.40s' is outside the year that is simulated, %d; give that year's peaks, or "
                  "state location.year",
                  text, year);
    if (date.day > gf_month_days(date.month - 1))
        gf_refuse(s, K_GRID_PEAK_TIMES,
                  "'%.40s' is outside the year that is simulated, which has no 29 February; give "
                  "the day before",
                  text);
    return (gf_month_first_day(date.month - 1) + date.day - 1 - days) * GF_HOURS_PER_DAY +
           (int)clock_h;
}

/* Gives their number. */
static int read_times(gf_step s, int *hours)
{
    const int most = (int)gf_key_about(K_GRID_PEAK_COUNT)->range.high;
    const char *rest = gf_string(s, K_GRID_PEAK_TIMES);
    int count = 0;

    if (!*rest)
        gf_refuse(s, K_GRID_PEAK_TIMES,
                  "the list is empty; leave the key out for the hottest afternoons");
    for (; *rest; count++) {
        const size_t length = strcspn(rest, ",");
        const gf_span item = gf_trim(rest, length, gf_is_space);
        const char *text = gf_format_text(s, "%.*s", (int)item.length, item.text);

        if (count == most)
            gf_refuse(
                s, K_GRID_PEAK_TIMES,
                "there are more than %d peaks; state a charge on so many hours under grid.periods",
                most);
        hours[count] = hour_of(s, text);
        for (int earlier = 0; earlier < count; earlier++)
            if (hours[earlier] == hours[count])
                gf_refuse(s, K_GRID_PEAK_TIMES,
                          "'%.40s' is in the same hour as an earlier peak; remove one", text);
        rest += length + (rest[length] == ',');
    }
    return count;
}

static int find_peaks(gf_step s, int *hours)
{
    if (gf_has(s, K_GRID_PEAK_TIMES))
        return read_times(s, hours);
    gf_hottest_afternoons(gf_get_hours(s, F_DRYBULB_HOURS), hours);
    return (int)gf_number(s, K_GRID_PEAK_COUNT);
}

void gf_draft_add_coincident_peaks(gf_step s, gf_tariff_draft *draft)
{
    int hours[GF_DAYS];
    const int count = find_peaks(s, hours);
    const int window_h = (int)gf_max(gf_ceil(gf_number(s, K_GRID_PEAK_WINDOW)), 1);
    bool *all_windows = gf_alloc(s, GF_HOURS, sizeof *all_windows);

    draft->tariff.coincident_price = gf_number(s, K_GRID_PEAK_CHARGE);
    draft->tariff.peak_windows = all_windows;
    for (int i = 0; i < count; i++) {
        const int first = gf_first_hour_round(hours[i], window_h);
        bool *window = NULL;
        gf_demand_charge *charge = gf_draft_demand_charge(s, draft, &window);

        for (int hour = first; hour < first + window_h; hour++)
            window[hour] = all_windows[hour] = true;
        charge->is_coincident = true;
        charge->peak_hour = hours[i];
        gf_demand_charge_set(charge, gf_flat_rate(s, draft->tariff.coincident_price / count));
    }
}

static void add_row(gf_step s, gf_table *table, const gf_demand_charge *charge,
                    const double *demand_kw)
{
    const gf_dispatch_problem *problem = gf_dispatch_problem_of(s);
    const bool *window = memchr(charge->window, true, GF_HOURS);
    const int first = (int)(window - charge->window);
    int length = 0;

    while (first + length < GF_HOURS && window[length])
        length++;
    gf_table_text(table, gf_format_text(s, "%s %02d:00", gf_format_day(s, first / GF_HOURS_PER_DAY),
                                        charge->peak_hour % GF_HOURS_PER_DAY));
    gf_table_text(table, gf_format_text(s, "%02d:00-%02d:00", first % GF_HOURS_PER_DAY,
                                        first % GF_HOURS_PER_DAY + length));
    gf_table_number(table, gf_passive_demand_kw(problem, charge->peak_hour));
    gf_table_number(table, gf_peak_demand_kw(problem, charge, demand_kw));
}

void gf_step_coincident_peaks(gf_step s)
{
    static const gf_column columns[] = {{"peak", "Peak", .is_text = true},
                                        {"window", "Window", .is_text = true},
                                        {"passive_kw", "Doing nothing", U_KW},
                                        {"billed_kw", "Billed", U_KW}};
    const gf_dispatch_problem *problem = gf_dispatch_problem_of(s);
    const double *demand_kw = gf_billed_demand(problem, &gf_dispatched_of(s)->flows,
                                               gf_alloc(s, GF_HOURS, sizeof(double)));

    gf_put(s, F_BILL_COINCIDENT_KW, gf_coincident_kw(problem, demand_kw), NULL);
    gf_put_word(s, F_BILL_PEAK_TIMES, gf_has(s, K_GRID_PEAK_TIMES) ? "stated" : "hottest", NULL);
    gf_table *table = gf_put_table(s, F_BILL_PEAKS, columns, GF_COUNT(columns));

    for (int i = 0; i < problem->tariff->demand_count; i++)
        if (problem->tariff->demand[i].is_coincident)
            add_row(s, table, &problem->tariff->demand[i], demand_kw);
}
