/* What only the whole column can settle: the decimal mark, codes for missing values, and totals. */
#include <math.h>

#include "input/series/reader.h"

/* Every separator in the column could set off thousands, as in 1,234 and 1.234. */
static bool settle_doubt(gf_series_file *file)
{
    const gf_series_sample *doubtful = NULL;
    bool has_hundreds = false;
    bool leads_are_short = true;

    for (size_t i = 0; i < file->count; i++) {
        const gf_series_sample *sample = &file->samples[i];

        if (!sample->doubtful_mark) {
            has_hundreds |= sample->value >= 100 && sample->value < 1000;
            continue;
        }
        doubtful = doubtful ? doubtful : sample;
        leads_are_short &= fabs(sample->value) < (sample->doubtful_mark == '.' ? 10 : 10000);
    }
    if (!doubtful)
        return true;
    const bool is_point = doubtful->doubtful_mark == '.';
    /* 987 beside 1.034 is a thousand and more. */
    if (has_hundreds && leads_are_short && file->delimiter != ',')
        file->decimal = is_point ? ',' : '.';
    else if (file->delimiter == ',' || (is_point && file->delimiter != ';'))
        file->decimal = '.';
    return file->decimal ||
           gf_series_refuse(file, doubtful->line,
                            "the %s in these values could be a decimal mark "
                            "or set off thousands; state %s.decimal as point or comma",
                            is_point ? "point" : "comma", file->request.key);
}

static void apply_decimal_comma(gf_series_file *file)
{
    for (size_t i = 0; i < file->count; i++) {
        gf_series_sample *sample = &file->samples[i];

        if (sample->doubtful_mark)
            sample->value =
                sample->doubtful_mark == ',' ? sample->value / 1000 : round(sample->value * 1000);
    }
}

/* A stated unit cannot stand in for several. */
static bool apply_prefixes(gf_series_file *file)
{
    const double first = gf_heading_unit(file->layout.affix, file->request.wanted).factor;
    const char *stated = file->request.unit;
    const bool overruled =
        stated && gf_differs(first, gf_heading_unit(stated, file->request.wanted).factor);

    for (gf_series_sample *at = file->samples; at < file->samples + file->count; at++) {
        if (at->power && overruled)
            return gf_series_refuse(file, at->line,
                                    "the cells give their own units, which differ; remove %s.unit",
                                    file->request.key);
        if (at->power)
            at->value *= pow(10, at->power);
    }
    return true;
}

/* 999, 9999, -9999.9 and so on. Markets do reach 999 and 9999 a MWh. */
static bool is_nines(double value, bool is_price)
{
    const double size = fabs(value);
    double nines = !is_price ? 999 : value < 0 ? 9999 : 99999;

    while (nines + 1 <= size && nines < 1e9)
        nines = 10 * nines + 9;
    return size == nines || (size > nines + 0.89 && size < nines + 1);
}

/* A row of nines is a code, unless the other values come near it. */
static void blank_codes(gf_series_file *file)
{
    const bool is_price = file->request.wanted == U_MONEY_PER_KWH;
    double largest = 0;
    bool any = false;

    for (size_t i = 0; i < file->count; i++) {
        const double value = file->samples[i].value;

        if (is_nines(value, is_price))
            any = true;
        else if (fabs(value) > largest)
            largest = fabs(value);
    }
    for (size_t i = 0; any && largest > 0 && i < file->count; i++) {
        double *value = &file->samples[i].value;

        if (is_nines(*value, is_price) && (fabs(*value) > 3 * largest || (*value < 0 && !is_price)))
            *value = NAN;
    }
}

/* A spreadsheet's sum under a lone column has no label. */
static void drop_bare_total(gf_series_file *file)
{
    const gf_series_sample *last = &file->samples[file->count - 1];
    double sum = 0;

    for (const gf_series_sample *sample = file->samples; sample < last; sample++)
        sum += isnan(sample->value) ? 0 : sample->value;
    if (file->count > 100 && sum != 0 && fabs(last->value - sum) <= 1e-3 * fabs(sum)) {
        gf_series_remark(file, GF_NOTE, last->line,
                         "the last row is the sum of the others, and is left out");
        do
            file->count--;
        while (file->count > 1 && file->samples[file->count - 1].blank_row);
    }
}

static bool is_running_total(const gf_series_file *file)
{
    size_t rises = 0;
    size_t falls = 0;

    for (size_t i = 1; i < file->count; i++) {
        rises += file->samples[i].value > file->samples[i - 1].value;
        falls += file->samples[i].value < file->samples[i - 1].value;
    }
    const size_t most = rises > falls ? rises : falls;
    return file->count > 100 && 2 * most > file->count && 1000 * (rises + falls - most) < most;
}

bool gf_series_settle_values(gf_series_file *file)
{
    if (!file->decimal && !settle_doubt(file))
        return false;
    if (file->decimal == ',')
        apply_decimal_comma(file);
    if (!apply_prefixes(file))
        return false;
    gf_series_blank_flagged(file);
    if (!file->layout.dated)
        drop_bare_total(file);
    blank_codes(file);
    return !file->layout.unit.per_interval || !is_running_total(file) ||
           gf_series_refuse(file, 0,
                            "the values only rise with time, like the readings of a meter's "
                            "register; export the energy of each interval instead");
}
