#include "model/grid/tariff.h"

#include <string.h>

#include "core/vector.h"

static double tier_end(const gf_tier *tier, double scale)
{
    return tier->most_kwh > 0 ? gf_min(tier->up_to * scale, tier->most_kwh) : tier->up_to * scale;
}

double gf_rate_charge(const gf_rate *rate, double amount, double scale)
{
    double charge = 0;
    double billed = 0;

    for (int i = 0; i < rate->count; i++) {
        const bool last = i == rate->count - 1;
        const double end =
            last ? amount : gf_max(billed, gf_min(amount, tier_end(&rate->tiers[i], scale)));

        charge += (end - billed) * rate->tiers[i].price;
        billed = end;
    }
    return charge;
}

double gf_rate_marginal(const gf_rate *rate, double amount, double scale)
{
    int tier = 0;

    while (tier < rate->count - 1 && amount >= tier_end(&rate->tiers[tier], scale))
        tier++;
    return rate->count ? rate->tiers[tier].price : 0;
}

bool gf_is_one_price(const gf_tariff *tariff)
{
    return !tariff->period && gf_hours_are_equal(tariff->import_price);
}

bool gf_bills_demand(const gf_tariff *tariff)
{
    for (int period = 0; tariff->period && period < tariff->period_count; period++)
        if (tariff->energy[period].per_kw)
            return true;
    return tariff->demand_count > 0;
}

void gf_demand_charge_set(gf_demand_charge *charge, gf_rate rate)
{
    for (int month = 0; month < GF_MONTHS; month++)
        if (memchr(charge->window + gf_month_first_hour(month), true,
                   (size_t)gf_month_hours(month)))
            charge->rate[month] = rate;
}

/* The hourly loops keep several running values, so that the operations overlap. */
enum {
    LANES = 4
};

double gf_month_peak_kw(const double *import_kw, const bool *window, int month)
{
    const int end = gf_month_first_hour(month + 1);
    double peak[LANES] = {0};

    if (!window)
        return gf_max(gf_month_max(import_kw, month), 0);
    for (int hour = gf_month_first_hour(month); hour < end; hour += LANES)
        for (int lane = 0; lane < LANES; lane++)
            if (window[hour + lane])
                peak[lane] = gf_max(peak[lane], import_kw[hour + lane]);
    return gf_max(gf_max(peak[0], peak[1]), gf_max(peak[2], peak[3]));
}

GF_VECTORISED static double month_value(const double *kw, const double *price, int month)
{
    const int end = gf_month_first_hour(month + 1);
    double sums[GF_PRICED_SUMS] = {0};

    for (int hour = gf_month_first_hour(month); hour < end; hour += GF_PRICED_SUMS) {
        GF_INDEPENDENT
        for (int lane = 0; lane < GF_PRICED_SUMS; lane++)
            sums[lane] += kw[hour + lane] * price[hour + lane];
    }
    return gf_add_in_pairs(sums, GF_PRICED_SUMS);
}

double gf_billing_demand_kw(const gf_ratchet *ratchet, const double *peaks_kw, int month)
{
    double demand_kw = gf_max(peaks_kw[month], ratchet->minimum_kw);

    for (int other = 0; other < GF_MONTHS; other++)
        if (ratchet->looks_back[month][other])
            demand_kw = gf_max(demand_kw, ratchet->share * peaks_kw[other]);
    return demand_kw;
}

void gf_ratchet_look_back(gf_ratchet *ratchet, int months)
{
    for (int month = 0; month < GF_MONTHS; month++)
        for (int back = 1; back < GF_MONTHS; back++)
            ratchet->looks_back[month][(month + GF_MONTHS - back) % GF_MONTHS] = back <= months;
}

static void find_peaks(const double *import_kw, double *peaks_kw)
{
    for (int month = 0; month < GF_MONTHS; month++)
        peaks_kw[month] = gf_month_peak_kw(import_kw, NULL, month);
}

/* A month's energy as its tiers see it. */
typedef struct usage {
    int month;
    double billing_kw;
    double period_kwh[GF_MOST_PERIODS], total_kwh;
} usage;

/* `netted_kw` may be NULL. A period that gave more than it took counts as none. */
static usage usage_of(const gf_tariff *tariff, const double *import_kw, const double *netted_kw,
                      int month, double billing_kw)
{
    const int end = gf_month_first_hour(month + 1);
    usage use = {.month = month, .billing_kw = billing_kw};

    for (int hour = gf_month_first_hour(month); hour < end; hour++)
        use.period_kwh[tariff->period[hour]] += import_kw[hour] - (netted_kw ? netted_kw[hour] : 0);
    for (int period = 0; period < tariff->period_count; period++) {
        use.period_kwh[period] = gf_max(use.period_kwh[period], 0);
        use.total_kwh += use.period_kwh[period];
    }
    return use;
}

static double limit_scale(const gf_rate *rate, const usage *use)
{
    return (rate->per_day ? gf_month_days(use->month) : 1) * (rate->per_kw ? use->billing_kw : 1);
}

static double counted_kwh(const gf_tariff *tariff, const usage *use, int period)
{
    return tariff->tiers_by_period[use->month] ? use->period_kwh[period] : use->total_kwh;
}

/* What the later tiers add to a bill at first-tier prices. Each period's energy is spread over the
 * tiers as the counted energy is. */
static double tier_adjustment(const gf_tariff *tariff, usage use)
{
    double adjustment = 0;

    for (int period = 0; period < tariff->period_count; period++) {
        const gf_rate *rate = &tariff->energy[period];
        const double kwh = counted_kwh(tariff, &use, period);

        if (rate->count > 1 && kwh > 0)
            adjustment +=
                use.period_kwh[period] *
                (gf_rate_charge(rate, kwh, limit_scale(rate, &use)) / kwh - rate->tiers[0].price);
    }
    return adjustment;
}

void gf_tariff_marginal_prices(const gf_tariff *tariff, const double *import_kw,
                               const double *demand_kw, double *prices)
{
    double peaks_kw[GF_MONTHS];

    memcpy(prices, tariff->import_price, GF_HOURS * sizeof *prices);
    if (!tariff->period)
        return;
    find_peaks(demand_kw, peaks_kw);
    for (int month = 0; month < GF_MONTHS; month++) {
        const usage use = usage_of(tariff, import_kw, NULL, month,
                                   gf_billing_demand_kw(&tariff->ratchet, peaks_kw, month));
        const double adjustment = tier_adjustment(tariff, use);
        double extra[GF_MOST_PERIODS] = {0};

        /* By difference, since on the month's basis a kWh also moves the other periods' tiers. */
        for (int period = 0; period < tariff->period_count; period++) {
            const double more_kwh = gf_max(1e-6 * use.total_kwh, 1e-3);
            usage more = use;

            more.period_kwh[period] += more_kwh;
            more.total_kwh += more_kwh;
            extra[period] = (tier_adjustment(tariff, more) - adjustment) / more_kwh;
        }
        for (int hour = gf_month_first_hour(month); hour < gf_month_first_hour(month + 1); hour++)
            prices[hour] += extra[tariff->period[hour]];
    }
}

static void bill_energy(const gf_tariff *tariff, const double *import_kw, const double *export_kw,
                        int month, gf_charges *charges)
{
    charges->import_kwh = gf_month_sum(import_kw, month);
    charges->energy = month_value(import_kw, tariff->import_price, month);
    charges->export_kwh = export_kw ? gf_month_sum(export_kw, month) : 0;
    if (export_kw && charges->export_kwh > 0)
        charges->credit = month_value(export_kw, tariff->export_price, month);
    if (!tariff->period)
        return;
    const double gross =
        tier_adjustment(tariff, usage_of(tariff, import_kw, NULL, month, charges->billing_kw));
    charges->energy += gross;
    /* A meter that runs backwards takes exports off the highest tier reached. */
    if (tariff->net_metering && charges->export_kwh > 0)
        charges->credit += gross - tier_adjustment(tariff, usage_of(tariff, import_kw, export_kw,
                                                                    month, charges->billing_kw));
}

static double demand_charges(const gf_tariff *tariff, const double *import_kw, int month,
                             double billing_kw)
{
    double sum = 0;

    for (int i = 0; i < tariff->demand_count; i++) {
        const gf_demand_charge *charge = &tariff->demand[i];

        if (charge->rate[month].count && !charge->is_coincident)
            sum += gf_rate_charge(
                &charge->rate[month],
                charge->window
                    ? gf_max(gf_month_peak_kw(import_kw, charge->window, month), charge->minimum_kw)
                    : billing_kw,
                1);
    }
    return sum;
}

/* Credit carries over from month to month, and what is left at the year's end is lost. The loss is
 * shown in the months that earned more than they used. */
static void forfeit_unused_credit(gf_charges *months)
{
    double energy = 0;
    double credit = 0;
    double surplus = 0;

    for (int month = 0; month < GF_MONTHS; month++) {
        energy += months[month].energy;
        credit += months[month].credit;
        surplus += gf_max(months[month].credit - months[month].energy, 0);
    }
    const double lost = credit - gf_max(energy, 0);
    for (int month = 0; lost > 0 && surplus > 0 && month < GF_MONTHS; month++)
        months[month].credit -=
            lost * gf_max(months[month].credit - months[month].energy, 0) / surplus;
}

static void add_to_year(gf_charges *year, const gf_charges *month)
{
    year->import_kwh += month->import_kwh;
    year->export_kwh += month->export_kwh;
    year->peak_kw = gf_max(year->peak_kw, month->peak_kw);
    year->billing_kw = gf_max(year->billing_kw, month->billing_kw);
    year->energy += month->energy;
    year->credit += month->credit;
    year->demand += month->demand;
    year->coincident += month->coincident;
    year->fixed += month->fixed;
    year->shortfall += month->shortfall;
    year->total += month->total;
}

double gf_mean_at_peaks_kw(const gf_tariff *tariff, const double *demand_kw)
{
    double sum_kw = 0;
    int count = 0;

    for (int i = 0; i < tariff->demand_count; i++) {
        if (tariff->demand[i].is_coincident) {
            sum_kw += demand_kw[tariff->demand[i].peak_hour];
            count++;
        }
    }
    return count ? sum_kw / count : 0;
}

gf_bill gf_tariff_bill(const gf_tariff *tariff, const double *import_kw, const double *export_kw,
                       const double *demand_kw, double coincident_kw)
{
    gf_bill bill = {0};
    double peaks_kw[GF_MONTHS];

    find_peaks(demand_kw, peaks_kw);
    for (int month = 0; month < GF_MONTHS; month++) {
        gf_charges *charges = &bill.month[month];

        charges->peak_kw = peaks_kw[month];
        charges->billing_kw = gf_billing_demand_kw(&tariff->ratchet, peaks_kw, month);
        charges->demand = demand_charges(tariff, demand_kw, month, charges->billing_kw);
        charges->coincident = tariff->coincident_price * coincident_kw / GF_MONTHS;
        bill_energy(tariff, import_kw, export_kw, month, charges);
    }
    gf_tariff_total(tariff, &bill);
    return bill;
}

bool gf_bills_by_the_hour(const gf_tariff *tariff)
{
    return !tariff->period && tariff->demand_count == 0;
}

double gf_hourly_bill_total(const gf_tariff *tariff, const double *import_kw,
                            const double *export_kw)
{
    gf_bill bill = {0};

    for (int month = 0; month < GF_MONTHS; month++) {
        bill.month[month].energy = month_value(import_kw, tariff->import_price, month);
        if (export_kw)
            bill.month[month].credit = month_value(export_kw, tariff->export_price, month);
    }
    gf_tariff_total(tariff, &bill);
    return bill.year.total;
}

void gf_tariff_total(const gf_tariff *tariff, gf_bill *bill)
{
    if (tariff->net_metering)
        forfeit_unused_credit(bill->month);
    for (int month = 0; month < GF_MONTHS; month++) {
        gf_charges *charges = &bill->month[month];

        charges->fixed = tariff->fixed[month];
        const double owed = charges->energy - charges->credit + charges->demand +
                            charges->coincident + charges->fixed;

        if (tariff->minimum[month] > 0)
            charges->shortfall = gf_max(tariff->minimum[month] - owed, 0);
        if (tariff->annual_minimum > 0 && month == GF_MONTHS - 1)
            charges->shortfall =
                gf_max(charges->shortfall, tariff->annual_minimum - bill->year.total - owed);
        charges->total = owed + charges->shortfall;
        add_to_year(&bill->year, charges);
    }
}
