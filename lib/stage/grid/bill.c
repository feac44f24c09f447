/* The first year's electricity bill. */
#include "model/dispatch/billed_demand.h"
#include "stage/contracts/contracts.h"
#include "stage/dispatch/dispatch.h"
#include "stage/grid/tariff.h"

static void put_without_grid(gf_step s)
{
    static const gf_figure charges[] = {F_BILL_ENERGY_CHARGES, F_BILL_EXPORT_CREDIT, F_BILL_ENERGY,
                                        F_BILL_DEMAND,         F_BILL_FIXED,         F_BILL_TOTAL};

    for (size_t i = 0; i < GF_COUNT(charges); i++)
        gf_put(s, charges[i], 0, "nothing, without a grid");
}

void gf_step_bill(gf_step s)
{
    if (!gf_has(s, K_GRID)) {
        put_without_grid(s);
        return;
    }
    gf_bill *bill = gf_alloc(s, 1, sizeof *bill);
    const gf_tariff *tariff = gf_tariff_of(s);
    const double import_kwh = gf_get(s, F_ENERGY_IMPORT_KWH);
    const gf_charges *year = &bill->year;

    *bill = gf_dispatch_bill(gf_dispatch_problem_of(s), &gf_dispatched_of(s)->flows,
                             gf_dispatched_of(s)->year.export_kwh > 0);
    gf_put_object(s, F_BILL, bill, NULL);
    gf_put(s, F_BILL_ENERGY_CHARGES, year->energy,
           gf_is_one_price(tariff) && gf_has(s, K_GRID_PRICE) &&
                   tariff->import_price[0] == gf_number(s, K_GRID_PRICE)
               ? "{energy.import_kwh} × {grid.price}"
               : NULL);
    gf_put(s, F_BILL_EXPORT_CREDIT, year->credit, NULL);
    gf_put(s, F_BILL_ENERGY, year->energy - year->credit,
           "{bill.energy_charges} - {bill.export_credit}");
    gf_put(s, F_BILL_DEMAND, year->demand, NULL);
    if (tariff->peak_windows)
        gf_put(s, F_BILL_COINCIDENT,
               gf_get(s, F_BILL_COINCIDENT_KW) * gf_number(s, K_GRID_PEAK_CHARGE),
               "{bill.coincident_kw} × {grid.coincident_peak.charge}");
    gf_put(s, F_BILL_FIXED, year->fixed + year->shortfall, NULL);
    const double total =
        gf_put(s, F_BILL_TOTAL, year->total + gf_get_or(s, F_BILL_CONTRACTS, 0),
               gf_format_text(s, "{bill.energy} + {bill.demand} + {bill.fixed}%s%s",
                              tariff->peak_windows ? " + {bill.coincident}" : "",
                              gf_known(s, F_BILL_CONTRACTS) ? " + {bill.contracts}" : ""));
    gf_put(s, F_BILL_PEAK_KW, year->peak_kw,
           gf_dispatch_problem_of(s)->metered_kw ? "the highest import of any demand window"
           : gf_dispatch_problem_of(s)->busiest_kw
               ? "the highest import, if the fleet's busiest time fell in any hour"
               : "the highest import of any hour");
    if (import_kwh < 1e-3)
        return;
    gf_put(s, F_BILL_PER_KWH, (total + year->credit) / import_kwh,
           "({bill.total} + {bill.export_credit}) ÷ {energy.import_kwh}");
    gf_put(s, F_BILL_LOAD_FACTOR, import_kwh / (year->peak_kw * GF_HOURS),
           "{energy.import_kwh} ÷ ({bill.peak_kw} × 8760)");
}

void gf_step_monthly_bills(gf_step s)
{
    const gf_bill *bill = gf_get_object(s, F_BILL);
    const gf_charges *year = &bill->year;
    const gf_contracts *contracts = gf_contracts_of(s);
    bool floored = false;

    for (int month = 0; month < GF_MONTHS; month++)
        floored |= bill->month[month].billing_kw > bill->month[month].peak_kw;
    const gf_column columns[] = {
        {"month", "Month", .is_text = true},
        {"import_kwh", "Import", U_KWH},
        {"export_kwh", "Export", U_KWH, .machine_only = true},
        {"peak_kw", "Peak", U_KW},
        {"billed_kw", "Billed", U_KW, .machine_only = !floored},
        {"energy_charges", "Energy", U_MONEY},
        {"export_credit", "Credit", U_MONEY, .machine_only = year->credit == 0},
        {"demand", "Demand", U_MONEY, .machine_only = year->demand == 0},
        {"fixed", "Fixed", U_MONEY, .machine_only = year->fixed + year->shortfall == 0},
        {"total", "Total", U_MONEY},
        {"contracts", "Of it, contracts", U_MONEY, .machine_only = !contracts},
        {"coincident", "Of it, peaks", U_MONEY, .machine_only = year->coincident == 0},
    };
    gf_table *table = gf_put_table(s, F_BILL_MONTHLY, columns, GF_COUNT(columns));
    for (int month = 0; month < GF_MONTHS; month++) {
        const gf_charges *of = &bill->month[month];
        const double settlement = contracts ? contracts->sum.monthly[month] : 0;
        const double cells[] = {of->import_kwh,
                                of->export_kwh,
                                of->peak_kw,
                                of->billing_kw,
                                of->energy,
                                of->credit,
                                of->demand,
                                of->fixed + of->shortfall,
                                of->total + settlement,
                                settlement,
                                of->coincident};

        gf_table_text(table, gf_month_name(month));
        for (size_t i = 0; i < GF_COUNT(cells); i++)
            gf_table_number(table, cells[i]);
    }
}
