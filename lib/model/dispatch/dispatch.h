/* A year's supply, hour by hour: solar and wind, a battery, prime generators and the grid. A step
 * is an hour, so an hour's kW are also its kWh. The battery ends the year as it began it.
 * Our own energy balance; follow_load.h and least_cost.h have the strategies. */
#ifndef GF_MODEL_DISPATCH_DISPATCH_H
#define GF_MODEL_DISPATCH_DISPATCH_H

#include "model/electrical/generator.h"
#include "model/grid/tariff.h"

enum {
    GF_MOST_PRIME_KINDS = 8
};

typedef enum gf_strategy {
    GF_FOLLOW_LOAD,
    GF_LEAST_COST,
} gf_strategy;

/* Output is `scale` times each of `hours`, so that a search can resize a source without a copy. */
typedef struct gf_source {
    const double *hours; /* may be NULL if `scale` is zero */
    double scale;
} gf_source;

typedef struct gf_storage {
    double usable_kwh;
    double reserve_kwh; /* the part of it that is never cycled */
    double power_kw;    /* AC, each way */
    double efficiency;  /* one way */
} gf_storage;

typedef struct gf_prime {
    const gf_generator *kind;
    double fuel_price;
    double upkeep_per_kwh;
    double premium; /* that of gf_carbon_free */
} gf_prime;

/* Which imports count as carbon-free; see model/contracts/carbon_free.h. */
typedef struct gf_carbon_free {
    const double *contracted_kw; /* NULL without contracts */
    double grid_share;
    double premium; /* on a kWh that is not; least-cost dispatch weighs it, and nobody pays it */
} gf_carbon_free;

/* What a new pointer here leads to must be added in problem_bytes.c. */
typedef struct gf_dispatch_problem {
    const double *load_kw;
    const double *busiest_kw; /* the load at its busiest, for demand; NULL if that is `load_kw` */
    const double *metered_kw; /* the unmoved load, where `busiest_kw` is from its own intervals */
    const double *unmoved_kw; /* the load before work moved; NULL without coincident peaks */
    double auxiliary_kw;      /* drawn in every hour as well */
    gf_source solar, wind;
    gf_storage battery;                   /* all zero for none */
    gf_prime primes[GF_MOST_PRIME_KINDS]; /* cheapest first */
    int prime_count;
    double import_limit_kw, export_limit_kw; /* zero without a grid; may be INFINITY */
    const double *hourly_limit_kw; /* of a non-firm connection, up to `import_limit_kw`; or NULL */
    gf_strategy strategy;
    gf_carbon_free carbon_free; /* all zero without a premium */

    /* NULL without a grid. Load following heeds them only in not exporting at a negative price. */
    const gf_tariff *tariff;
    const double *import_price; /* of one more kWh in each hour, tiers included */
    const double *export_price;
} gf_dispatch_problem;

/* 8,760 values each. In every hour,
 * solar + wind + generator + import + unserved = load + battery + export + curtailed. */
typedef struct gf_flows {
    double *battery_kw; /* AC; positive when charging */
    double *stored_kwh; /* at the hour's end, the reserve included */
    double *generator_kw;
    double *import_kw;
    double *export_kw;
    double *curtailed_kw; /* with what a generator at its minimum load must dump */
    double *unserved_kw;
} gf_flows;

/* Flows that lie in `scratch`, which holds GF_FLOW_VALUES numbers. */
enum {
    GF_FLOW_VALUES = 7 * GF_HOURS
};
gf_flows gf_flows_in(double *scratch);
void gf_copy_flows(const gf_flows *to, const gf_flows *from);

typedef struct gf_dispatch_year {
    double load_kwh, import_kwh, export_kwh, curtailed_kwh, generator_kwh, unserved_kwh;
    double charge_kwh, discharge_kwh;
    gf_generator_year primes[GF_MOST_PRIME_KINDS];
    double cost_bound; /* no dispatch that serves as much costs less; -INFINITY if none is proven */
} gf_dispatch_year;

typedef struct gf_running_cost {
    double bill, fuel, upkeep; /* the upkeep that comes with running generators */
    double premium;            /* chooses between dispatches, and is no part of the total */
} gf_running_cost;

/* Fills all of `flows` and `year` by the problem's strategy. False if memory runs out; load
 * following takes none. */
bool gf_dispatch(const gf_dispatch_problem *problem, const gf_flows *flows, gf_dispatch_year *year);

/* The year's, with the auxiliaries. */
double gf_load_kwh(const gf_dispatch_problem *problem);

/* Derated power of every prime unit that may run at all. */
double gf_primes_kw(const gf_dispatch_problem *problem);

/* The time to charge the battery's reserve, at the year's mean of the power that the load leaves
 * spare. Negative or infinite if it leaves none. */
double gf_refill_h(const gf_dispatch_problem *problem);

/* 1 - other / load, where `other_kwh` was imported, generated or unserved; zero if there is no
 * load. */
double gf_renewable_fraction(double load_kwh, double other_kwh);

double gf_running_total(gf_running_cost cost);
gf_running_cost gf_dispatch_cost(const gf_dispatch_problem *problem, const gf_flows *flows,
                                 const gf_dispatch_year *year);

/* One year of a problem, for callers that do not want its hours. */
typedef struct gf_outcome {
    gf_dispatch_year year;
    gf_running_cost cost;
} gf_outcome;

/* Whether `a` leaves less unserved than `b`, by more than rounding. */
bool gf_serves_more(const gf_dispatch_year *a, const gf_dispatch_year *b);

/* Whether `a` leaves less unserved than `b`, or no more and at less cost, by more than rounding. */
bool gf_outcome_is_better(const gf_outcome *a, const gf_outcome *b);

static inline double gf_source_kw(gf_source source, int hour)
{
    return source.hours ? source.scale * source.hours[hour] : 0;
}

static inline double gf_renewable_kw(const gf_dispatch_problem *problem, int hour)
{
    return gf_source_kw(problem->solar, hour) + gf_source_kw(problem->wind, hour);
}

static inline double gf_demand_kw(const gf_dispatch_problem *problem, int hour)
{
    return problem->load_kw[hour] + problem->auxiliary_kw;
}

/* Negative in an hour of surplus. */
static inline double gf_net_load_kw(const gf_dispatch_problem *problem, int hour)
{
    return gf_demand_kw(problem, hour) - gf_renewable_kw(problem, hour);
}

static inline double gf_import_limit_kw(const gf_dispatch_problem *problem, int hour)
{
    return problem->hourly_limit_kw ? problem->hourly_limit_kw[hour] : problem->import_limit_kw;
}

/* Whether imports have a limit in any hour. */
bool gf_limits_imports(const gf_dispatch_problem *problem);

/* Whether one of the system's peaks may fall in the hour. */
static inline bool gf_in_peak_window(const gf_dispatch_problem *problem, int hour)
{
    return problem->unmoved_kw && problem->tariff && problem->tariff->peak_windows[hour];
}

/* How far the load may rise above the hour's mean. Work that is held back for one of the system's
 * peaks is held back at the busiest time too. A metered rise stays with its hour when work moves.
 */
static inline double gf_swing_kw(const gf_dispatch_problem *problem, int hour)
{
    if (!problem->busiest_kw)
        return 0;
    if (problem->metered_kw)
        return gf_max(problem->busiest_kw[hour] - problem->metered_kw[hour], 0);
    const double mean_kw = gf_in_peak_window(problem, hour)
                               ? gf_max(problem->load_kw[hour], problem->unmoved_kw[hour])
                               : problem->load_kw[hour];

    return gf_max(problem->busiest_kw[hour] - mean_kw, 0);
}

/* The energy that the battery may cycle. */
static inline double gf_cycling_kwh(const gf_storage *battery)
{
    return battery->power_kw > 0 ? gf_max(battery->usable_kwh - battery->reserve_kwh, 0) : 0;
}

/* What a kWh costs at full load. */
static inline double gf_prime_price(const gf_prime *prime)
{
    return prime->fuel_price * gf_generator_full_load_fuel(prime->kind) + prime->upkeep_per_kwh +
           prime->premium;
}

static inline double gf_contracted_kw(const gf_carbon_free *terms, int hour)
{
    return terms->contracted_kw ? terms->contracted_kw[hour] : 0;
}

/* On a kWh that is imported beyond the contracts. */
static inline double gf_import_premium(const gf_carbon_free *terms)
{
    return terms->premium * (1 - terms->grid_share);
}

#endif
