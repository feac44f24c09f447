#include "model/numeric/threshold.h"

#include <math.h>

static double allowed(const gf_threshold *search, double amount)
{
    const double unit = search->unit;

    return gf_clamp(unit > 0 ? unit * round(amount / unit) : amount, search->low, search->high);
}

static bool is_near(const gf_threshold *search, double failed, double passed)
{
    const double tolerance = search->tolerance + search->slack * fabs(passed - search->start);

    return isfinite(passed) && passed - failed <= 1.001 * gf_max(tolerance, search->unit);
}

double gf_least_passing(const gf_threshold *search)
{
    const double growth = 4;
    double step = gf_max(search->first_step, search->unit);
    double amount = allowed(search, search->start);
    double failed = -INFINITY;
    double passed = INFINITY;

    while (!is_near(search, failed, passed) && passed > search->low && failed < search->high) {
        if (search->passes(amount, search->context))
            passed = amount;
        else
            failed = amount;
        amount = allowed(search, isinf(passed)   ? failed + step
                                 : isinf(failed) ? passed - step
                                                 : (failed + passed) / 2);
        step *= growth;
        if (amount == passed || amount == failed)
            break;
    }
    return passed;
}
