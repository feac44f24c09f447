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

/* What all the years share in a month's hours. */
typedef struct month_hours {
    size_t count;
    double demand_kw[31 * GF_HOURS_PER_DAY], wind_kw[31 * GF_HOURS_PER_DAY];
} month_hours;

static inline void run_hours(const gf_dispatch_problem *problem, int month,
                             const month_hours *shared, plants *p, sums *sum, bool is_limited,
                             bool exports)
{
    const int first = gf_month_first_hour(month);
    const double *sun = problem->solar.hours + first;
    /* Without a tariff any hours will do, since nothing is billed. */
    const double *price =
        (problem->tariff ? problem->tariff->import_price : problem->load_kw) + first;

    for (size_t i = 0; i < shared->count; i++) {
        const double paid = exports && problem->export_price[first + (int)i] >= 0
                                ? problem->tariff->export_price[first + (int)i]
                                : 0;

        GF_INDEPENDENT
        for (int y = 0; y < YEARS; y++) {
            const gf_cycling_bank b = bank_in(p, y);
            const double level_kwh = p->level_kwh[y];
            const double net_kw =
                shared->demand_kw[i] - (p->solar_scale[y] * sun[i] + shared->wind_kw[i]);
            const double deficit_kw = gf_max(net_kw - gf_bank_gives_kw(&b, level_kwh), b.empty_kwh);
            const double import_kw =
                is_limited ? gf_min(deficit_kw, problem->import_limit_kw) : deficit_kw;

            p->level_kwh[y] = gf_bank_level_kwh(&b, level_kwh, gf_bank_drain_kwh(&b, net_kw));
            sum->energy[month][i % GF_PRICED_SUMS][y] += import_kw * price[i];
            if (is_limited)
                sum->unserved_kwh[i % GF_RUNNING_SUMS][y] += deficit_kw - import_kw;
            if (exports)
                sum->credit[month][i % GF_PRICED_SUMS][y] +=
                    gf_clamp(-net_kw - gf_bank_takes_kw(&b, level_kwh), 0,
                             problem->export_limit_kw) *
                    paid;
        }
    }
}

GF_VECTORISED static void run_month(const gf_dispatch_problem *given, int month, plants *state,
                                    sums *restrict sum)
{
    const gf_dispatch_problem problem = gf_with_both_sources(given);
    const int first = gf_month_first_hour(month);
    month_hours shared;
    plants p = *state;

    shared.count = (size_t)gf_month_hours(month);
    for (size_t i = 0; i < shared.count; i++) {
        shared.demand_kw[i] = gf_demand_kw(&problem, first + (int)i);
        shared.wind_kw[i] = gf_source_kw(problem.wind, first + (int)i);
    }
    /* Each call is built apart, without the sums that it has no use for. */
    if (problem.tariff && problem.export_limit_kw > 0)
        run_hours(&problem, month, &shared, &p, sum, true, true);
    else if (gf_limits_imports(given))
        run_hours(&problem, month, &shared, &p, sum, true, false);
    else
        run_hours(&problem, month, &shared, &p, sum, false, false);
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
        p.solar_scale[y] = gf_with_both_sources(&problems[y]).solar.scale;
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
    const double load_kwh = gf_limits_imports(problems) ? gf_load_kwh(problems) : 0;

    for (size_t first = 0; first < count; first += YEARS)
        if (!bill_some(problems + first, count - first < YEARS ? (int)(count - first) : YEARS,
                       load_kwh, outcomes + first))
            return false;
    return true;
}
