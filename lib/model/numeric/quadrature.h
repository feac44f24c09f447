/* The spread of a sum of independent effects. Each comes from a position that is triangular from -1
 * to 1, and runs straight from nothing at 0 to its value at either end. Means and variances add,
 * and the sum is taken as normal. Source: JCGM 100:2008 (GUM), 4.3.9 and 5.1. */
#ifndef GF_MODEL_NUMERIC_QUADRATURE_H
#define GF_MODEL_NUMERIC_QUADRATURE_H

#include <math.h>
#include <stddef.h>

typedef struct gf_quadrature {
    double mean, variance;
    double least, most; /* with every effect at an end */
} gf_quadrature;

static inline void gf_quadrature_add(gf_quadrature *sum, double at_low, double at_high)
{
    const double mean = (at_low + at_high) / 6;

    sum->least += fmin(fmin(at_low, at_high), 0);
    sum->most += fmax(fmax(at_low, at_high), 0);
    sum->mean += mean;
    sum->variance += (at_low * at_low + at_high * at_high) / 12 - mean * mean;
}

/* For an effect that is not straight: its values at equally likely positions. */
static inline void gf_quadrature_add_sample(gf_quadrature *sum, const double *effects, size_t count)
{
    gf_quadrature own = {0};

    for (size_t i = 0; i < count; i++) {
        own.mean += effects[i] / (double)count;
        own.least = fmin(own.least, effects[i]);
        own.most = fmax(own.most, effects[i]);
    }
    for (size_t i = 0; i < count; i++)
        sum->variance += (effects[i] - own.mean) * (effects[i] - own.mean) / (double)count;
    sum->mean += own.mean;
    sum->least += own.least;
    sum->most += own.most;
}

/* The 10th percentile for a `side` of -1, and the 90th for 1. */
static inline double gf_quadrature_decile(gf_quadrature sum, double side)
{
    const double deviations = 1.2816;

    return fmin(fmax(sum.mean + side * deviations * sqrt(sum.variance), sum.least), sum.most);
}

#endif
