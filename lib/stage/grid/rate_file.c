/* A rate from the Utility Rate Database, laid out over the year. */
#include <string.h>

#include "core/date.h"
#include "input/urdb/urdb.h"
#include "stage/grid/tariff_draft.h"
#include "stage/series.h"

void gf_step_rate_file(gf_step s)
{
    gf_urdb *rate = gf_alloc(s, 1, sizeof *rate);
    gf_urdb_request request = {.path = gf_string(s, K_GRID_TARIFF_FILE)};

    request.place = gf_place_of(s, K_GRID_TARIFF_FILE);
    request.label = gf_has(s, K_GRID_TARIFF_LABEL) ? gf_string(s, K_GRID_TARIFF_LABEL) : NULL;
    request.ignore = gf_has(s, K_GRID_TARIFF_IGNORE) ? gf_string(s, K_GRID_TARIFF_IGNORE) : NULL;
    request.own_ratchet = gf_has(s, K_GRID_RATCHET);
    request.own_monthly_demand = gf_has(s, K_GRID_DEMAND_CHARGE);
    request.own_exports = gf_flag(s, K_GRID_NET_METERING) || gf_has(s, K_GRID_EXPORT_PRICE) ||
                          gf_has(s, K_GRID_EXPORT_PRICE_PROFILE);
    request.no_net_metering = gf_has(s, K_GRID_NET_METERING);
    request.may_export = gf_has(s, K_SOLAR) || gf_has(s, K_WIND);
    gf_check_status(s, gf_urdb_read(&request, gf_step_arena(s), gf_step_errors(s), rate));
    gf_put_object(s, F_RATE_FILE, rate, "read from {grid.tariff.file}");
    if (*rate->name)
        gf_put_word(s, F_GRID_RATE_NAME, rate->name, "read from {grid.tariff.file}");
}

static const gf_urdb *rate_file_of(gf_step s)
{
    return gf_get_object(s, F_RATE_FILE);
}

/* Half of a bill would win any comparison with a whole one. */
static void note_partial_service(gf_step s, const gf_urdb *rate)
{
    if (!rate->leaves_out || gf_has(s, K_GRID_DELIVERY_PRICE))
        return;
    gf_put_word(s, F_GRID_RATE_LEAVES_OUT, rate->leaves_out, "read from {grid.tariff.file}");
    gf_errors_add(
        gf_step_errors(s), GF_NOTE, gf_place_of(s, K_GRID_TARIFF_FILE), gf_key_name(K_GRID_TARIFF),
        "the rate in %s is for %s only and leaves out %s, so the bill is not the whole price; "
        "state the rest as grid.delivery_price",
        gf_string(s, K_GRID_TARIFF_FILE), rate->service, rate->leaves_out);
    gf_raise(s, R_PARTIAL_RATE, K_GRID_TARIFF,
             "The rate is for %s only and leaves out %s, so every cost of power is too low.",
             rate->service, rate->leaves_out);
    gf_advise(s, "state the rest as grid.delivery_price");
    gf_pin_finding(s, K_GRID_TARIFF);
}

static gf_rate converted(gf_step s, gf_rate rate, double money)
{
    gf_tier *tiers = gf_alloc(s, (size_t)rate.count + 1, sizeof *tiers);

    for (int i = 0; i < rate.count; i++) {
        tiers[i] = rate.tiers[i];
        tiers[i].price *= money;
    }
    rate.tiers = tiers;
    return rate;
}

/* The calendar is asked for only if it matters. */
static void lay_out(gf_step s, const gf_urdb_schedule *schedule, uint8_t *period)
{
    const bool same =
        memcmp(schedule->period[0], schedule->period[1], sizeof schedule->period[0]) == 0;
    const int year = same ? 0 : (int)gf_get(s, F_GRID_CALENDAR_YEAR);

    for (int day = 0; day < GF_DAYS; day++) {
        const bool weekend = !same && gf_weekday_in(year, day) >= GF_SATURDAY;

        memcpy(period + (size_t)day * GF_HOURS_PER_DAY,
               schedule->period[weekend][gf_month_of_day(day)], GF_HOURS_PER_DAY);
    }
}

static void add_energy(gf_step s, gf_tariff_draft *draft, const gf_urdb *rate, double money)
{
    draft->tariff.period_count = rate->energy.count;
    for (int period = 0; period < rate->energy.count; period++)
        draft->energy[period] = converted(s, rate->energy.rates[period], money);
    lay_out(s, &rate->energy, draft->period);
    for (int month = 0; month < GF_MONTHS; month++) {
        for (int hour = gf_month_first_hour(month); hour < gf_month_first_hour(month + 1); hour++) {
            const gf_rate *energy = &draft->energy[draft->period[hour]];

            draft->import_price[hour] =
                (energy->count ? energy->tiers[0].price : 0) + rate->fuel_adjustment[month] * money;
            draft->export_price[hour] = rate->sell_price[draft->period[hour]] * money;
        }
    }
}

static void add_timed_demand(gf_step s, gf_tariff_draft *draft, const gf_urdb_schedule *schedule,
                             double money)
{
    uint8_t period[GF_HOURS];

    lay_out(s, schedule, period);
    for (int i = 0; i < schedule->count; i++) {
        if (schedule->rates[i].count == 0)
            continue;
        const gf_rate rate = converted(s, schedule->rates[i], money);
        bool *window = NULL;
        gf_demand_charge *charge = gf_draft_demand_charge(s, draft, &window);
        for (int hour = 0; hour < GF_HOURS; hour++)
            window[hour] = period[hour] == i;
        charge->minimum_kw = gf_number_or(s, K_GRID_MINIMUM_DEMAND, 0);
        gf_demand_charge_set(charge, rate);
    }
}

void gf_draft_from_rate_file(gf_step s, gf_tariff_draft *draft)
{
    const gf_urdb *rate = rate_file_of(s);
    const double money =
        rate->in_dollars ? gf_file_money(s, K_GRID_TARIFF, (gf_currency){"USD"}) : 1;
    gf_tariff *tariff = &draft->tariff;
    gf_demand_charge *monthly = NULL;

    note_partial_service(s, rate);
    add_energy(s, draft, rate, money);
    for (int month = 0; month < GF_MONTHS; month++) {
        if (rate->monthly_demand[month].count) {
            monthly = monthly ? monthly : gf_draft_demand_charge(s, draft, NULL);
            monthly->rate[month] = converted(s, rate->monthly_demand[month], money);
        }
        tariff->fixed[month] = rate->fixed[month] * money;
        tariff->minimum[month] = rate->minimum[month] * money;
    }
    add_timed_demand(s, draft, &rate->demand, money);
    tariff->annual_minimum = rate->annual_minimum * money;
    tariff->ratchet = rate->ratchet;
    tariff->net_metering = rate->net_metering;
    tariff->pays_for_exports = rate->sells;
}

void gf_step_rate_range(gf_step s)
{
    const gf_urdb *rate = rate_file_of(s);
    const double peak_kw = gf_get(s, F_BILL_PEAK_KW);
    const bool too_small = gf_exceeds(rate->least_peak_kw, peak_kw);

    if (!too_small && !(rate->most_peak_kw > 0 && gf_exceeds(peak_kw, rate->most_peak_kw)))
        return;
    gf_raise(s, R_TARIFF_RANGE, K_GRID_TARIFF,
             "The rate is for customers of at %s %s, but the site draws up to %s.",
             too_small ? "least" : "most",
             gf_format_quantity(s, too_small ? rate->least_peak_kw : rate->most_peak_kw, U_KW),
             gf_format_quantity(s, peak_kw, U_KW));
    gf_advise(s, "use the utility's rate for a customer of %s",
              gf_format_quantity(s, peak_kw, U_KW));
}
