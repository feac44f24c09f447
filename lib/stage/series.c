#include "stage/series.h"

#include <math.h>

#include "core/date.h"
#include "core/names.h"
#include "input/series/series.h"
#include "stage/series_clock.h"

/* One of the keys that every series has, such as "file". */
static gf_key part_of(gf_step s, gf_key series, const char *leaf)
{
    const gf_key part = gf_key_named(gf_format_text(s, "%s.%s", gf_key_name(series), leaf));

    gf_check_status(s, part == K_NONE ? GF_INTERNAL : GF_OK);
    return part;
}

static const char *text_or_null(gf_step s, gf_key key)
{
    return gf_has(s, key) ? gf_string(s, key) : NULL;
}

static gf_series_request request_for(gf_step s, gf_key series, gf_unit unit)
{
    const double usual_gap_h = 2;
    gf_series_request request = {.key = gf_key_name(series), .wanted = unit};

    request.path = gf_string(s, part_of(s, series, "file"));
    request.place = gf_place_of(s, part_of(s, series, "file"));
    request.column = text_or_null(s, part_of(s, series, "column"));
    request.unit = text_or_null(s, part_of(s, series, "unit"));
    request.start = text_or_null(s, part_of(s, series, "start"));
    request.fill_gaps_h = gf_number_or(s, part_of(s, series, "fill_gaps"), usual_gap_h);
    request.extend = gf_flag(s, part_of(s, series, "extend"));
    if (gf_has(s, part_of(s, series, "where")))
        request.where = gf_pairs(s, part_of(s, series, "where"));
    if (gf_has(s, part_of(s, series, "decimal")))
        request.decimal =
            gf_choice(s, part_of(s, series, "decimal")) == GF_DECIMAL_COMMA ? ',' : '.';
    if (gf_has(s, part_of(s, series, "stamps")))
        request.stamps = gf_choice(s, part_of(s, series, "stamps")) == GF_STAMPED_AT_END
                             ? GF_STAMPS_END
                             : GF_STAMPS_START;
    if (series == K_IT_PROFILE)
        request.parts = gf_alloc(s, (size_t)GF_HOURS * GF_PARTS_PER_HOUR, sizeof *request.parts);
    return request;
}

static const char *what_is_unknown(gf_step s, gf_unit unit, const gf_series_made *made)
{
    if (unit == U_KW)
        return "any growth, season or higher peak in that time is not in the year";
    if (unit != U_FRACTION)
        return "the level and the spikes of that time are not in the year, and one season can be "
               "far from another";
    if (made->days_out_of_season == 0)
        return "that time's own clouds and winds are not in the year";
    return gf_format_text(s,
                          "%s stand over a month from any like day, so the year's output may be "
                          "far off: a summer overstates the sun, and a winter understates it",
                          gf_format_count(s, made->days_out_of_season, "day"));
}

static void report_made_hours(gf_step s, gf_key series, gf_unit unit, const gf_series_made *made)
{
    const double week_h = GF_WEEKDAYS * GF_HOURS_PER_DAY;
    const char *months = "";

    for (int month = 0; month < GF_MONTHS; month++)
        if (made->in_month[month])
            months = gf_list_add(gf_step_arena(s), months, ", ", gf_month_name(month));
    const char *how =
        gf_format_text(s, "%s of the year (in %s) are copied from the file's %s, %s",
                       gf_format_quantity(s, made->hours, U_H), months,
                       gf_format_count(s, made->whole_days, "whole day"),
                       unit == U_FRACTION ? "from those nearest in length of day"
                                          : "in turn and by weekday, the nearest first");
    gf_errors_add(gf_step_errors(s), GF_NOTE, gf_place_of(s, series), gf_key_name(series), "%s",
                  how);
    gf_raise(s, R_SERIES_EXTENDED, series, "In %s, %s; %s.", gf_key_name(series), how,
             what_is_unknown(s, unit, made));
    gf_advise(s, "supply a whole year before deciding on these figures");
    if (made->hours <= week_h)
        gf_soften(s, GF_NOTE);
    gf_pin_finding(s, series);
}

double gf_file_money(gf_step s, gf_key key, gf_currency written)
{
    const char *currency = gf_currency_code(s);

    if (gf_currency_means(written, currency))
        return 1;
    if (!gf_currency_means(written, "USD"))
        gf_refuse(s, key,
                  "the file's prices are in %s, but the site's currency is %s; convert them, "
                  "or state finance.currency",
                  written.code, currency);
    if (isnan(gf_money_per_dollar(s)))
        gf_refuse(s, key,
                  "the file's prices are in dollars, but the site's currency is %s; state "
                  "finance.exchange_rate in %s/USD",
                  currency, currency);
    return gf_money_per_dollar(s);
}

/* A heading may be wrong by a factor of a hundred or a thousand. */
static void check_level(gf_step s, gf_key series, gf_unit unit, const double *hours)
{
    const double mean = gf_hours_mean(hours);
    const double usual = unit == U_MONEY_PER_KWH ? mean / gf_money_per_dollar(s) : mean;
    const bool odd = unit == U_MONEY_PER_KWH ? usual > 1.5 || (usual > 0 && usual < 0.001)
                     : unit == U_G_PER_KWH   ? usual > 1300 || (usual > 0 && usual < 2)
                                             : unit == U_FRACTION && usual > 0 && usual < 0.005;

    if (!odd)
        return;
    gf_raise(s, R_IMPLAUSIBLE_INPUT, series,
             "The mean of %s is %s, which is far from what is usual.", gf_key_name(series),
             gf_format_quantity(s, mean, unit));
    gf_advise(s, "state %s if the file's unit is wrong", gf_key_name(part_of(s, series, "unit")));
}

static void note_short_peak(gf_step s, gf_key series, const gf_series *read)
{
    const double hourly_kw = gf_hours_max(read->hours);

    if (read->peak > 1.05 * hourly_kw)
        gf_errors_add(gf_step_errors(s), GF_NOTE, gf_place_of(s, series), gf_key_name(series),
                      "the highest interval is %s, but plant is sized on hourly means, "
                      "which reach %s",
                      gf_format_quantity(s, read->peak, U_KW),
                      gf_format_quantity(s, hourly_kw, U_KW));
}

gf_series gf_series_of(gf_step s, gf_key series, gf_unit unit)
{
    const gf_series_request request = request_for(s, series, unit);
    double *hours = gf_alloc(s, GF_HOURS, sizeof *hours);
    gf_series_file *file = NULL;
    const gf_status status = gf_series_load(&request, gf_step_errors(s), &file);

    if (file)
        gf_own(s, (gf_object *)file);
    gf_check_status(s, status);
    const gf_series_facts *facts = gf_series_about(file);
    const double later_h = gf_hours_to_local(s, series, part_of(s, series, "utc_offset"), facts);
    gf_check_status(s, gf_series_fold(file, later_h, hours));
    if (facts->made.hours > 0)
        report_made_hours(s, series, unit, &facts->made);
    const double money = unit == U_MONEY_PER_KWH ? gf_file_money(s, series, facts->currency) : 1;
    for (int hour = 0; hour < GF_HOURS && money != 1; hour++)
        hours[hour] *= money;
    const gf_series read = {hours, facts->year, facts->peak * money, request.parts,
                            facts->step_minutes};
    if (unit == U_KW)
        note_short_peak(s, series, &read);
    else
        check_level(s, series, unit, hours);
    return read;
}

const double *gf_series_hours(gf_step s, gf_key series, gf_unit unit)
{
    return gf_series_of(s, series, unit).hours;
}
