#include "model/outage/outage_states.h"

#include <math.h>

static inline double fullness(gf_outage_merging rules, const double *row)
{
    double sum = row[GF_OUTAGE_STORED] * rules.per_kwh;

    for (size_t i = GF_OUTAGE_TANKS; i < rules.width; i++)
        sum += row[i];
    return sum;
}

/* Joins an outage state to `last`, if that moves little enough. */
static inline bool join(gf_outage_merging rules, const double *row, double chance, double *last)
{
    const double joint = last[GF_OUTAGE_CHANCE] + chance;
    double distance = fabs(row[GF_OUTAGE_STORED] - last[GF_OUTAGE_STORED]) * rules.per_kwh;

    for (size_t i = GF_OUTAGE_TANKS; i < rules.width; i++)
        distance += fabs(row[i] - last[i]);
    if (last[GF_OUTAGE_CHANCE] * chance * distance > rules.tolerance * joint)
        return false;
    if (distance > 0 && chance > 0) {
        const double weight = chance / joint;

        for (size_t i = GF_OUTAGE_STORED; i < rules.width; i++)
            last[i] += weight * (row[i] - last[i]);
    }
    last[GF_OUTAGE_CHANCE] = joint;
    return true;
}

static inline __attribute__((always_inline)) size_t interleave(gf_outage_merging rules,
                                                               const gf_outage_states *from,
                                                               double scale,
                                                               const gf_outage_states *into)
{
    const size_t width = rules.width;
    const double *added = from->rows;
    const double *kept = into->rows;
    const double *added_end = added + from->count * width;
    const double *kept_end = kept + into->count * width;
    double *next = rules.scratch;
    size_t count = 0;

    while (added < added_end || kept < kept_end) {
        const bool adds = kept == kept_end ||
                          (added < added_end && fullness(rules, added) < fullness(rules, kept));
        const double *row = adds ? added : kept;
        const double chance = row[GF_OUTAGE_CHANCE] * (adds ? scale : 1);

        if (adds)
            added += width;
        else
            kept += width;
        if (count > 0 && join(rules, row, chance, next - width))
            continue;
        next[GF_OUTAGE_CHANCE] = chance;
        next[GF_OUTAGE_STORED] = row[GF_OUTAGE_STORED];
        for (size_t i = GF_OUTAGE_TANKS; i < width; i++)
            next[i] = row[i];
        next += width;
        count++;
    }
    return count;
}

/* The usual widths are spelt out, so that the compiler unrolls the loops over a row. */
static inline size_t interleave_any(const gf_outage_merging *rules, double tolerance,
                                    const gf_outage_states *from, double scale,
                                    const gf_outage_states *into)
{
    gf_outage_merging own = {GF_OUTAGE_TANKS, rules->per_kwh, tolerance, rules->scratch};

    if (rules->width == own.width)
        return interleave(own, from, scale, into);
    own.width++;
    if (rules->width == own.width)
        return interleave(own, from, scale, into);
    own.width = rules->width;
    return interleave(own, from, scale, into);
}

size_t gf_outage_states_merge(gf_outage_merging *rules, const gf_outage_states *from, double scale,
                              gf_outage_states *into)
{
    double tolerance = rules->tolerance;

    /* The usual case, without a battery or a tank that matters, has one row for each set of working
     * generators. */
    if (rules->per_kwh == 0 && rules->width == GF_OUTAGE_TANKS) {
        into->chance += from->chance * scale;
        into->rows[GF_OUTAGE_CHANCE] = into->chance;
        into->rows[GF_OUTAGE_STORED] = 0;
        into->count = 1;
        return 1;
    }
    const size_t work = from->count + into->count + 2;
    size_t count = 0;

    do {
        count = interleave_any(rules, tolerance, from, scale, into);
        tolerance *= 10;
    } while (count > GF_MAX_OUTAGE_STATES);
    double *merged = rules->scratch;

    rules->scratch = into->rows;
    into->rows = merged;
    into->count = count;
    into->chance += from->chance * scale;
    return work;
}
