/* An electricity tariff laid out over the year, and the bill for any hourly import and export.
 * Our own method, for the kinds of charge that OpenEI's Utility Rate Database describes. */
#ifndef GF_MODEL_GRID_TARIFF_H
#define GF_MODEL_GRID_TARIFF_H

#include <stdint.h>

#include "core/calendar.h"

enum {
    GF_MOST_TIERS = 16,
    GF_MOST_PERIODS = 64, /* of energy; a tariff has at most as many demand charges */
    GF_PRICED_SUMS = 4,   /* the running sums of a month's energy times its price */
};

typedef struct gf_tier {
    double up_to; /* where the next tier starts; the last has no end */
    double price;
    double most_kwh; /* of a tier inside a block of kWh/kW, which ends at either limit; or 0 */
} gf_tier;

/* Prices by block of a month's kWh or kW. No tiers is no charge. */
typedef struct gf_rate {
    const gf_tier *tiers;
    int count;
    bool per_day; /* the limits are multiplied by the days of the month */
    bool per_kw;  /* and by its billing demand */
} gf_rate;

/* A charge on each month's highest import within some hours. */
typedef struct gf_demand_charge {
    const bool *window; /* 8,760 flags; NULL is the monthly charge, on the billing demand */
    gf_rate rate[GF_MONTHS];
    double minimum_kw;  /* that is billed within a window; the monthly charge has the ratchet's */
    bool is_coincident; /* on one of the system's peaks, `peak_hour`, and the window round it */
    int peak_hour;
} gf_demand_charge;

/* A month's billing demand is the highest of its own peak, `minimum_kw`, and `share` of the peak of
 * each month that it looks back on. */
typedef struct gf_ratchet {
    double share, minimum_kw;
    bool looks_back[GF_MONTHS][GF_MONTHS]; /* [billed month][other month] */
} gf_ratchet;

/* What a new pointer here leads to must be added in model/dispatch/problem_bytes.c. */
typedef struct gf_tariff {
    const double *import_price; /* in each hour, in the first tier */
    const double *export_price; /* in each hour; under net metering it is `import_price` */

    /* Energy tiers change the bill by their prices' differences from their first tier's. */
    const uint8_t *period; /* each hour's index into `energy`; NULL if nothing is tiered */
    const gf_rate *energy;
    int period_count;
    bool tiers_by_period[GF_MONTHS]; /* they count the period's own energy, not the month's */

    const gf_demand_charge *demand;
    int demand_count;
    gf_ratchet ratchet;
    const bool *peak_windows; /* the hours of all coincident charges; NULL if there is none */
    double coincident_price;  /* a year, for a kW at every one of the system's peaks */

    double fixed[GF_MONTHS], minimum[GF_MONTHS], annual_minimum;
    bool net_metering; /* the year's credit never exceeds its energy charges */
    bool pays_for_exports;
} gf_tariff;

/* total = energy - credit + demand + coincident + fixed + shortfall */
typedef struct gf_charges {
    double import_kwh, export_kwh, peak_kw, billing_kw;
    double energy, credit, demand, fixed;
    double coincident; /* a twelfth of the year's in each month */
    double shortfall;  /* what raises the bill to its minimum */
    double total;
} gf_charges;

typedef struct gf_bill {
    gf_charges month[GF_MONTHS];
    gf_charges year; /* sums, and the highest of the two demands */
} gf_bill;

/* `export_kw` may be NULL for none. The import rises to `demand_kw` at times, which sets the peaks,
 * and `coincident_kw` is billed for the system's. */
gf_bill gf_tariff_bill(const gf_tariff *tariff, const double *import_kw, const double *export_kw,
                       const double *demand_kw, double coincident_kw);

/* Whether there is no tier and no demand charge. The year's total then takes less work than the
 * whole bill. */
bool gf_bills_by_the_hour(const gf_tariff *tariff);
double gf_hourly_bill_total(const gf_tariff *tariff, const double *import_kw,
                            const double *export_kw);

/* Finishes a bill whose months have their energy, credit and demand charges. */
void gf_tariff_total(const gf_tariff *tariff, gf_bill *bill);

/* The mean of `demand_kw` in the system's peak hours; zero without any. */
double gf_mean_at_peaks_kw(const gf_tariff *tariff, const double *demand_kw);

/* Whether the peaks change the bill: by a demand charge, or by tiers in kWh for each kW. */
bool gf_bills_demand(const gf_tariff *tariff);

/* The price of one more kWh in each hour, in the tiers that the import and its demand reach.
 * Without tiers those may be NULL. */
void gf_tariff_marginal_prices(const gf_tariff *tariff, const double *import_kw,
                               const double *demand_kw, double *prices);

/* What `amount` kWh or kW cost, and the price of one more. `scale` multiplies each tier's `up_to`;
 * it is 1 for demand. */
double gf_rate_charge(const gf_rate *rate, double amount, double scale);
double gf_rate_marginal(const gf_rate *rate, double amount, double scale);

/* Whether every kWh imported costs the same. */
bool gf_is_one_price(const gf_tariff *tariff);

/* Gives a charge its rate in each month that its window reaches. */
void gf_demand_charge_set(gf_demand_charge *charge, gf_rate rate);

/* The highest import of a month within `window`, which may be NULL for all hours. */
double gf_month_peak_kw(const double *import_kw, const bool *window, int month);

double gf_billing_demand_kw(const gf_ratchet *ratchet, const double *peaks_kw, int month);

/* Has each month look back on so many before it, wrapping round the year. */
void gf_ratchet_look_back(gf_ratchet *ratchet, int months);

#endif
