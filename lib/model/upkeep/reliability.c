#include "model/upkeep/reliability.h"

#include <gsl/gsl_cdf.h>
#include <math.h>

#include "core/calendar.h"
#include "core/number.h"

/* GSL's series stop converging for far larger arguments, and then call its error handler. Beyond
 * this the normal limit is as good. */
static const double MOST_EXACT = 1e4;

static bool is_out_of_reach(double count, double mean)
{
    return count > mean + 40 * sqrt(mean) + 100;
}

static double chance_of_more(double count, double mean)
{
    if (mean <= 0 || is_out_of_reach(count, mean))
        return 0;
    if (mean <= MOST_EXACT)
        return gsl_cdf_poisson_Q((unsigned)count, mean);
    /* Wilson and Hilferty's cube root, for the gamma distribution that equals this tail. */
    const double shape = count + 1;
    return gsl_cdf_ugaussian_P(3 * sqrt(shape) * (cbrt(mean / shape) - 1 + 1 / (9 * shape)));
}

/* The chance of at most `count` failures when `mean` are expected (Poisson). */
static double chance_of_at_most(double count, double mean)
{
    return 1 - chance_of_more(count, mean);
}

double gf_spares_for(double mean, double confidence)
{
    enum {
        MOST_HALVINGS = 64
    };
    double too_few = -1;
    double enough = ceil(mean + 10 * sqrt(mean) + 20);

    for (int i = 0; i < MOST_HALVINGS && enough - too_few > 1; i++) {
        const double middle = floor((too_few + enough) / 2);

        if (chance_of_at_most(middle, mean) >= confidence)
            enough = middle;
        else
            too_few = middle;
    }
    return enough;
}

double gf_unavailability(double failures_per_year, double repair_h)
{
    const double down_h = failures_per_year * repair_h;

    return down_h / (GF_HOURS + down_h);
}

double gf_chance_of_more_down(double spare, double units, double down)
{
    if (spare < 0)
        return 1;
    if (spare >= units || down <= 0)
        return 0;
    if (down >= 1)
        return 1;
    /* Among very many units Poisson's tail is the binomial's, or a little heavier. */
    return units <= MOST_EXACT ? gsl_cdf_binomial_Q((unsigned)spare, down, (unsigned)units)
                               : chance_of_more(spare, units * down);
}

double gf_system_count(gf_redundancy redundancy)
{
    return redundancy == GF_REDUNDANCY_2N ? 2 : redundancy == GF_REDUNDANCY_4N_3 ? 4 : 1;
}

static double independent_unavailability(gf_redundant_bank bank, double down)
{
    const double systems = gf_system_count(bank.redundancy);
    const double units = floor(bank.installed / systems);
    const double spare = systems > 1 ? units - gf_ceil(bank.needed / (systems - 1)) : -1;

    if (spare < 0)
        return gf_chance_of_more_down(bank.installed - bank.needed, bank.installed, down);
    return gf_chance_of_more_down(1, systems, gf_chance_of_more_down(spare, units, down));
}

double gf_bank_unavailability(gf_redundant_bank bank)
{
    const double together = bank.common_cause * bank.down;

    /* Split so that a lone unit is down just as often as without a common cause. */
    return together + (1 - together) *
                          independent_unavailability(bank, (bank.down - together) / (1 - together));
}

double gf_outage_share_after(double hours, double mean_h)
{
    return mean_h > 0 ? exp(-hours / mean_h) : 0;
}
