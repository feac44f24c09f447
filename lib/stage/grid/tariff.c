/* The tariff, from what the site states. */
#include <string.h>

#include "core/date.h"
#include "input/period.h"
#include "stage/grid/tariff_draft.h"
#include "stage/series.h"

void gf_step_weekday_calendar(gf_step s)
{
    const int measured = (int)gf_get_or(s, F_IT_PROFILE_YEAR, 0);

    if (!gf_take(s, F_GRID_CALENDAR_YEAR, K_LOCATION_YEAR)) {
        gf_put(s, F_GRID_CALENDAR_YEAR, measured ? measured : GF_USUAL_YEAR,
               measured ? "{it.profile_year}" : "2025");
        return;
    }
    const int stated = (int)gf_get(s, F_GRID_CALENDAR_YEAR);
    if (measured && gf_weekday_in(stated, GF_DAYS - 1) != gf_weekday_in(measured, GF_DAYS - 1))
        gf_errors_add(
            gf_step_errors(s), GF_WARNING, gf_place_of(s, K_LOCATION_YEAR),
            gf_key_name(K_LOCATION_YEAR),
            "it.profile is of %d, so its weekends do not fall on the tariff's; leave this key out",
            measured);
}

void gf_step_price_profile(gf_step s)
{
    const double *read = gf_series_hours(s, K_GRID_PRICE_PROFILE, U_MONEY_PER_KWH);

    gf_copy_hours(s, F_PRICE_PROFILE_HOURS, read, "read from {grid.price_profile.file}");
}

void gf_step_export_price_profile(gf_step s)
{
    const double *read = gf_series_hours(s, K_GRID_EXPORT_PRICE_PROFILE, U_MONEY_PER_KWH);

    gf_copy_hours(s, F_EXPORT_PROFILE_HOURS, read, "read from {grid.export_price_profile.file}");
}

static void fill(double *values, int count, double value)
{
    for (int i = 0; i < count; i++)
        values[i] = value;
}

gf_rate gf_flat_rate(gf_step s, double price)
{
    gf_tier *tier = gf_alloc(s, 1, sizeof *tier);

    tier->price = price;
    return (gf_rate){.tiers = tier, .count = price != 0};
}

gf_demand_charge *gf_draft_demand_charge(gf_step s, gf_tariff_draft *draft, bool **window)
{
    if (draft->tariff.demand_count == GF_MOST_PERIODS)
        gf_refuse(s, K_GRID_PERIODS,
                  "there are more demand charges than the limit of %d; join some", GF_MOST_PERIODS);
    if (!draft->demand)
        draft->tariff.demand = draft->demand = gf_alloc(s, GF_MOST_PERIODS, sizeof *draft->demand);
    gf_demand_charge *charge = &draft->demand[draft->tariff.demand_count++];
    if (window)
        charge->window = *window = gf_alloc(s, GF_HOURS, sizeof **window);
    return charge;
}

static void add_exports(gf_step s, gf_tariff_draft *draft)
{
    gf_tariff *tariff = &draft->tariff;

    tariff->net_metering |= gf_flag(s, K_GRID_NET_METERING);
    if (tariff->net_metering)
        return;
    if (gf_has(s, K_GRID_EXPORT_PRICE))
        fill(draft->export_price, GF_HOURS, gf_number(s, K_GRID_EXPORT_PRICE));
    else if (gf_known(s, F_EXPORT_PROFILE_HOURS))
        memcpy(draft->export_price, gf_get_hours(s, F_EXPORT_PROFILE_HOURS),
               GF_HOURS * sizeof *draft->export_price);
    else
        return;
    tariff->pays_for_exports = true;
}

typedef bool flag_reader(const char *text, bool *flags, gf_complaint *why);

static void read_flags(gf_step s, gf_key key, flag_reader *read, bool *flags)
{
    gf_complaint why;

    if (!read(gf_has(s, key) ? gf_string(s, key) : "all", flags, &why))
        gf_refuse(s, key, "%s", why.text);
}

static void find_window(gf_step period, bool *window)
{
    bool hours[GF_HOURS_PER_DAY] = {false};
    bool days[GF_WEEKDAYS] = {false};
    bool months[GF_MONTHS] = {false};

    read_flags(period, K_GRID_PERIODS_HOURS, gf_period_hours_read, hours);
    read_flags(period, K_GRID_PERIODS_DAYS, gf_period_days_read, days);
    read_flags(period, K_GRID_PERIODS_MONTHS, gf_period_months_read, months);
    const bool every_day = !memchr(days, false, sizeof days);
    const int year = every_day ? GF_USUAL_YEAR : (int)gf_get(period, F_GRID_CALENDAR_YEAR);
    for (int day = 0; day < GF_DAYS; day++) {
        const bool applies =
            months[gf_month_of_day(day)] && (every_day || days[gf_weekday_in(year, day)]);

        for (int hour = 0; hour < GF_HOURS_PER_DAY; hour++)
            window[day * GF_HOURS_PER_DAY + hour] = applies && hours[hour];
    }
}

static void set_within(double *prices, const bool *window, double price)
{
    for (int hour = 0; hour < GF_HOURS; hour++)
        prices[hour] = window[hour] ? price : prices[hour];
}

static void add_period(gf_step period, gf_tariff_draft *draft)
{
    bool window[GF_HOURS];
    const bool priced = gf_has(period, K_GRID_PERIODS_PRICE);
    const bool pays = gf_has(period, K_GRID_PERIODS_EXPORT_PRICE);
    const bool charges = gf_has(period, K_GRID_PERIODS_DEMAND_CHARGE);

    if (!priced && !pays && !charges)
        gf_refuse(period, K_GRID_PERIODS_PRICE,
                  "this period changes nothing; state its price, export_price or demand_charge");
    if (pays && draft->tariff.net_metering)
        gf_refuse(period, K_GRID_PERIODS_EXPORT_PRICE,
                  "under net metering exports earn the price of imports; remove this, or state "
                  "grid.net_metering: false");
    find_window(period, window);
    if (priced)
        set_within(draft->import_price, window, gf_number(period, K_GRID_PERIODS_PRICE));
    for (int hour = 0; priced && hour < GF_HOURS; hour++)
        draft->period[hour] =
            window[hour] ? (uint8_t)draft->tariff.period_count : draft->period[hour];
    if (pays)
        set_within(draft->export_price, window, gf_number(period, K_GRID_PERIODS_EXPORT_PRICE));
    draft->tariff.pays_for_exports |= pays;
    if (charges) {
        bool *kept = NULL;
        gf_demand_charge *charge = gf_draft_demand_charge(period, draft, &kept);

        memcpy(kept, window, sizeof window);
        charge->minimum_kw = gf_has(period, K_GRID_PERIODS_MINIMUM_DEMAND)
                                 ? gf_number(period, K_GRID_PERIODS_MINIMUM_DEMAND)
                                 : gf_number_or(period, K_GRID_MINIMUM_DEMAND, 0);
        gf_demand_charge_set(charge,
                             gf_flat_rate(period, gf_number(period, K_GRID_PERIODS_DEMAND_CHARGE)));
    }
}

static bool uses_billing_demand(const gf_tariff *tariff)
{
    bool uses = false;

    for (int i = 0; i < tariff->demand_count; i++)
        uses |= !tariff->demand[i].window;
    for (int i = 0; i < tariff->period_count; i++)
        uses |= tariff->energy[i].per_kw;
    return uses;
}

static void add_monthly_demand(gf_step s, gf_tariff_draft *draft)
{
    gf_ratchet *ratchet = &draft->tariff.ratchet;

    if (gf_has(s, K_GRID_DEMAND_CHARGE)) {
        const double *prices = gf_numbers(s, K_GRID_DEMAND_CHARGE, NULL);
        gf_demand_charge *charge = gf_draft_demand_charge(s, draft, NULL);

        for (int month = 0; month < GF_MONTHS; month++)
            charge->rate[month] = gf_flat_rate(s, prices[month]);
    }
    /* Left unread, a floor that applies to no charge is reported as an unused key. */
    if (!uses_billing_demand(&draft->tariff))
        return;
    if (gf_has(s, K_GRID_RATCHET)) {
        ratchet->share = gf_number(s, K_GRID_RATCHET_SHARE);
        gf_ratchet_look_back(ratchet, (int)gf_ceil(gf_number(s, K_GRID_RATCHET_MONTHS)));
    }
    ratchet->minimum_kw = gf_number_or(s, K_GRID_MINIMUM_DEMAND, 0);
}

void gf_step_tariff(gf_step s)
{
    gf_tariff_draft *draft = gf_alloc(s, 1, sizeof *draft);
    gf_tariff *tariff = &draft->tariff;

    tariff->import_price = draft->import_price = gf_alloc(s, GF_HOURS, sizeof *draft->import_price);
    tariff->export_price = draft->export_price = gf_alloc(s, GF_HOURS, sizeof *draft->export_price);
    tariff->energy = draft->energy;
    draft->period = gf_alloc(s, GF_HOURS, sizeof *draft->period);
    if (gf_has(s, K_GRID_PRICE))
        fill(draft->import_price, GF_HOURS, gf_number(s, K_GRID_PRICE));
    else if (gf_has(s, K_GRID_TARIFF))
        gf_draft_from_rate_file(s, draft);
    else
        memcpy(draft->import_price, gf_get_hours(s, F_PRICE_PROFILE_HOURS),
               GF_HOURS * sizeof *draft->import_price);
    gf_draft_add_tiers(s, draft);
    add_exports(s, draft);
    for (int i = 0; i < gf_item_count(s, K_GRID_PERIODS); i++)
        add_period(gf_in_item(s, i), draft);
    add_monthly_demand(s, draft);
    if (gf_has(s, K_GRID_PEAK))
        gf_draft_add_coincident_peaks(s, draft);
    gf_draft_settle_tiers(s, draft);
    const double delivery = gf_number_or(s, K_GRID_DELIVERY_PRICE, 0);
    for (int hour = 0; delivery != 0 && hour < GF_HOURS; hour++)
        draft->import_price[hour] += delivery;
    if (gf_has(s, K_GRID_FIXED_CHARGE))
        fill(tariff->fixed, GF_MONTHS, gf_number(s, K_GRID_FIXED_CHARGE));
    if (gf_has(s, K_GRID_MINIMUM_CHARGE))
        fill(tariff->minimum, GF_MONTHS, gf_number(s, K_GRID_MINIMUM_CHARGE));
    if (tariff->net_metering) {
        tariff->export_price = tariff->import_price;
        tariff->pays_for_exports = true;
    }
    gf_put_object(s, F_TARIFF, tariff, NULL);
}

void gf_step_hourly_prices(gf_step s)
{
    const gf_tariff *tariff = gf_tariff_of(s);
    const double *load_kw = tariff->period ? gf_get_hours(s, F_SITE_HOURS) : NULL;
    double *prices = gf_put_every_hour(s, F_IMPORT_PRICE_HOURS, NULL);

    gf_tariff_marginal_prices(tariff, load_kw, load_kw, prices);
    gf_copy_hours(s, F_EXPORT_PRICE_HOURS, tariff->net_metering ? prices : tariff->export_price,
                  NULL);
    const double highest = gf_hours_max(prices);
    const double lowest = gf_hours_min(prices);

    if (gf_exceeds(highest, lowest)) {
        gf_put(s, F_GRID_LOWEST_PRICE, lowest, "the lowest of {grid.hourly_price_per_kwh}");
        gf_put(s, F_GRID_HIGHEST_PRICE, highest, "the highest of {grid.hourly_price_per_kwh}");
    }
}
