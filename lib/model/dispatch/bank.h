/* A battery that follows the load, in terms of the energy that it holds above its reserve.
 * Our own energy balance. */
#ifndef GF_MODEL_DISPATCH_BANK_H
#define GF_MODEL_DISPATCH_BANK_H

#include "model/dispatch/dispatch.h"

typedef struct gf_cycling_bank {
    double span_kwh, reserve_kwh, power_kw;
    double efficiency, per_efficiency;

    /* Zero and -power_kw. GCC takes one instruction for a limit only if it cannot see them. */
    double empty_kwh, lowest_kw;
} gf_cycling_bank;

gf_cycling_bank gf_cycling_bank_of(const gf_storage *battery);

/* The level at which the year ends if it starts there. */
double gf_bank_closing_kwh(const gf_cycling_bank *b, const gf_dispatch_problem *problem);

/* Whether a year has ended as it began, but for rounding. */
bool gf_bank_closes(const gf_cycling_bank *b, double start_kwh, double end_kwh);

/* A source that is absent gets hours at a scale of zero, which spares a test in each hour. */
gf_dispatch_problem gf_with_both_sources(const gf_dispatch_problem *problem);

/* What the bank would lose in an hour if it were never full or empty. Losses always tell against
 * it, so the greater product is the right one either way. */
static inline double gf_bank_drain_kwh(const gf_cycling_bank *b, double net_kw)
{
    const double ac_kw = gf_clamp(net_kw, b->lowest_kw, b->power_kw);

    return gf_max(ac_kw * b->efficiency, ac_kw * b->per_efficiency);
}

static inline double gf_bank_level_kwh(const gf_cycling_bank *b, double level_kwh, double drain_kwh)
{
    return gf_clamp(level_kwh - drain_kwh, b->empty_kwh, b->span_kwh);
}

/* The most AC power that a bank at `level_kwh` can give for an hour, and take. */
static inline double gf_bank_gives_kw(const gf_cycling_bank *b, double level_kwh)
{
    return gf_min(b->power_kw, level_kwh * b->efficiency);
}

static inline double gf_bank_takes_kw(const gf_cycling_bank *b, double level_kwh)
{
    return gf_min(b->power_kw, (b->span_kwh - level_kwh) * b->per_efficiency);
}

/* The AC flow with which it meets a net load. */
static inline double gf_bank_flow_kw(const gf_cycling_bank *b, double level_kwh, double net_kw)
{
    return gf_clamp(-net_kw, -gf_bank_gives_kw(b, level_kwh), gf_bank_takes_kw(b, level_kwh));
}

#endif
