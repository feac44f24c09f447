/* Structures go in whole, less their pointers, so that no new member can be overlooked. Their
 * padding can only make equal problems seem to differ. */
#include "model/dispatch/problem_bytes.h"

_Static_assert(sizeof(void *) != 8 || sizeof(gf_dispatch_problem) + sizeof(gf_tariff) +
                                              sizeof(gf_demand_charge) + sizeof(gf_rate) +
                                              sizeof(gf_generator) ==
                                          1248,
               "if a new member is a pointer, add what it leads to below; then correct this size");

/* `values` may be NULL. Gives NULL, to stand in its place. */
static const void *add(gf_text *bytes, const void *values, size_t count, size_t size)
{
    const size_t length = values ? count * size : 0;

    gf_text_add_n(bytes, (const char *)&length, sizeof length);
    if (values)
        gf_text_add_n(bytes, values, length);
    return NULL;
}

static const double *add_hours(gf_text *bytes, const double *hours)
{
    return add(bytes, hours, GF_HOURS, sizeof *hours);
}

static void add_rate(gf_text *bytes, gf_rate rate)
{
    rate.tiers = add(bytes, rate.tiers, (size_t)rate.count, sizeof *rate.tiers);
    add(bytes, &rate, 1, sizeof rate);
}

static void add_demand_charge(gf_text *bytes, gf_demand_charge charge)
{
    charge.window = add(bytes, charge.window, GF_HOURS, sizeof *charge.window);
    for (gf_rate *rate = charge.rate; rate < charge.rate + GF_MONTHS; rate++)
        rate->tiers = add(bytes, rate->tiers, (size_t)rate->count, sizeof *rate->tiers);
    add(bytes, &charge, 1, sizeof charge);
}

static void add_tariff(gf_text *bytes, gf_tariff tariff)
{
    for (int i = 0; tariff.energy && i < tariff.period_count; i++)
        add_rate(bytes, tariff.energy[i]);
    for (int i = 0; i < tariff.demand_count; i++)
        add_demand_charge(bytes, tariff.demand[i]);
    tariff.energy = NULL;
    tariff.demand = NULL;
    tariff.import_price = add_hours(bytes, tariff.import_price);
    tariff.export_price = add_hours(bytes, tariff.export_price);
    tariff.period = add(bytes, tariff.period, GF_HOURS, sizeof *tariff.period);
    tariff.peak_windows = add(bytes, tariff.peak_windows, GF_HOURS, sizeof *tariff.peak_windows);
    add(bytes, &tariff, 1, sizeof tariff);
}

gf_text gf_problem_bytes(const gf_dispatch_problem *problem)
{
    gf_dispatch_problem rest = *problem;
    const double **const hourly[] = {&rest.load_kw,         &rest.busiest_kw,
                                     &rest.metered_kw,      &rest.unmoved_kw,
                                     &rest.solar.hours,     &rest.wind.hours,
                                     &rest.hourly_limit_kw, &rest.import_price,
                                     &rest.export_price,    &rest.carbon_free.contracted_kw};
    gf_text bytes = {0};

    for (size_t i = 0; i < GF_COUNT(hourly); i++)
        *hourly[i] = add_hours(&bytes, *hourly[i]);
    for (gf_prime *prime = rest.primes; prime < rest.primes + rest.prime_count; prime++) {
        gf_generator kind = *prime->kind;

        kind.name = NULL;
        prime->kind = add(&bytes, &kind, 1, sizeof kind);
    }
    if (rest.tariff)
        add_tariff(&bytes, *rest.tariff);
    rest.tariff = NULL;
    add(&bytes, &rest, 1, sizeof rest);
    return bytes;
}
