#include "model/dispatch/faded_years.h"

#include "core/vector.h"
#include "model/dispatch/bank.h"

enum {
    YEARS = 4 /* that one vector holds */
};

typedef struct plants {
    double solar_scale[YEARS], span_kwh[YEARS], level_kwh[YEARS];
    double efficiency[YEARS], per_efficiency[YEARS];
    gf_cycling_bank first; /* for what all the years share */
} plants;

/* As many running sums as the tariff and the calendar keep, so that they round alike. */
typedef struct sums {
    double energy[GF_MONTHS][GF_PRICED_SUMS][YEARS], credit[GF_MONTHS][GF_PRICED_SUMS][YEARS];
    double unserved_kwh[GF_RUNNING_SUMS][YEARS];
} sums;

static gf_cycling_bank bank_in(const plants *p, int year)
{
    return (gf_cycling_bank){.span_kwh = p->span_kwh[year],
                             .power_kw = p->first.power_kw,
                             .efficiency = p->efficiency[year],
                             .per_efficiency = p->per_efficiency[year],
                             .empty_kwh = p->first.empty_kwh,
                             .lowest_kw = p->first.lowest_kw};
}

/* Any finite hours stand in for those that count for nothing, which spares a test in each hour. */
static const double *hours_or_load(const gf_dispatch_problem *problem, const double *hours)
{
    return hours ? hours : problem->load_kw;
}

GF_VECTORISED static void run_month(const gf_dispatch_problem *given, int month, plants *state,
                                    sums *restrict sum)
{
    const gf_dispatch_problem problem = *given;
    const double *sun = hours_or_load(&problem, problem.solar.hours);
    const double *wind = hours_or_load(&problem, problem.wind.hours);
    const double *price =
        hours_or_load(&problem, problem.tariff ? problem.tariff->import_price : NULL);
    const bool exports = problem.tariff && problem.export_limit_kw > 0;
    const bool is_limited = gf_limits_imports(given);
    const double wind_scale = problem.wind.hours ? problem.wind.scale : 0;
    const int end = gf_month_first_hour(month + 1);
    plants p = *state;

    for (int hour = gf_month_first_hour(month); hour < end; hour++) {
        double spare_kw[YEARS];
        double deficit_kw[YEARS];
        double before_kwh[YEARS];

        GF_INDEPENDENT
        for (int y = 0; y < YEARS; y++) {
            const gf_cycling_bank b = bank_in(&p, y);

            before_kwh[y] = p.level_kwh[y];
            spare_kw[y] = p.solar_scale[y] * sun[hour] + wind_scale * wind[hour] -
                          gf_demand_kw(&problem, hour);
            deficit_kw[y] = gf_max(-spare_kw[y] - gf_bank_gives_kw(&b, before_kwh[y]), b.empty_kwh);
            p.level_kwh[y] =
                gf_bank_level_kwh(&b, before_kwh[y], gf_bank_gain_kwh(&b, -spare_kw[y]));
            sum->energy[month][(unsigned)hour % GF_PRICED_SUMS][y] +=
                gf_min(deficit_kw[y], problem.import_limit_kw) * price[hour];
        }
        if (is_limited) {
            GF_INDEPENDENT
            for (int y = 0; y < YEARS; y++)
                sum->unserved_kwh[(unsigned)hour % GF_RUNNING_SUMS][y] +=
                    gf_max(deficit_kw[y] - problem.import_limit_kw, 0);
        }
        if (exports && problem.export_price[hour] >= 0) {
            const double paid = problem.tariff->export_price[hour];

            GF_INDEPENDENT
            for (int y = 0; y < YEARS; y++) {
                const gf_cycling_bank b = bank_in(&p, y);
                const double surplus_kw = spare_kw[y] - gf_bank_takes_kw(&b, before_kwh[y]);

                sum->credit[month][(unsigned)hour % GF_PRICED_SUMS][y] +=
                    gf_clamp(surplus_kw, 0, problem.export_limit_kw) * paid;
            }
        }
    }
    *state = p;
}

/* `count` is a power of two. */
static double total_of(double (*running)[YEARS], int count, int year)
{
    double own[GF_RUNNING_SUMS] = {0};

    for (int i = 0; i < count; i++)
        own[i] = running[i][year];
    return gf_add_in_pairs(own, count);
}

static gf_outcome outcome_of(const gf_dispatch_problem *problem, sums *sum, int year,
                             double load_kwh)
{
    gf_outcome outcome = {.year = {.load_kwh = load_kwh}};
    gf_bill bill = {0};

    outcome.year.unserved_kwh = total_of(sum->unserved_kwh, GF_RUNNING_SUMS, year);
    if (!problem->tariff)
        return outcome;
    for (int month = 0; month < GF_MONTHS; month++) {
        bill.month[month].energy = total_of(sum->energy[month], GF_PRICED_SUMS, year);
        bill.month[month].credit = total_of(sum->credit[month], GF_PRICED_SUMS, year);
    }
    gf_tariff_total(problem->tariff, &bill);
    outcome.cost.bill = bill.year.total;
    return outcome;
}

static bool bill_some(const gf_dispatch_problem *problems, int count, double load_kwh,
                      gf_outcome *outcomes)
{
    gf_cycling_bank banks[YEARS] = {0};
    double start_kwh[YEARS];
    plants p = {0};
    sums sum = {0};

    for (int y = 0; y < count; y++) {
        banks[y] = gf_cycling_bank_of(&problems[y].battery);
        p.solar_scale[y] = problems[y].solar.hours ? problems[y].solar.scale : 0;
        p.span_kwh[y] = banks[y].span_kwh;
        p.efficiency[y] = banks[y].efficiency;
        p.per_efficiency[y] = banks[y].per_efficiency;
        p.level_kwh[y] = start_kwh[y] = gf_bank_closing_kwh(&banks[y], &problems[y]);
    }
    p.first = banks[0];
    for (int month = 0; month < GF_MONTHS; month++)
        run_month(problems, month, &p, &sum);
    for (int y = 0; y < count; y++) {
        if (!gf_bank_closes(&banks[y], start_kwh[y], p.level_kwh[y]))
            return false;
        outcomes[y] = outcome_of(problems, &sum, y, load_kwh);
    }
    return true;
}

static bool needs_hours(const gf_dispatch_problem *problem)
{
    const gf_tariff *tariff = problem->tariff;

    return problem->strategy != GF_FOLLOW_LOAD || problem->prime_count > 0 ||
           problem->hourly_limit_kw || problem->carbon_free.premium > 0 ||
           (tariff && !gf_bills_by_the_hour(tariff));
}

bool gf_bill_faded_years(const gf_dispatch_problem *problems, size_t count, gf_outcome *outcomes)
{
    if (count == 0 || needs_hours(problems))
        return false;
    const double load_kwh = gf_load_kwh(problems);

    for (size_t first = 0; first < count; first += YEARS)
        if (!bill_some(problems + first, count - first < YEARS ? (int)(count - first) : YEARS,
                       load_kwh, outcomes + first))
            return false;
    return true;
}
