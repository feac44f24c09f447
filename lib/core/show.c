#include "core/show.h"

#include <math.h>
#include <string.h>

#include "core/currency.h"

enum {
    MOST_DECIMALS = 12
};

static gf_words with_commas(double value, int decimals, bool plain_digits)
{
    if (fabs(value) >= 1e18)
        return gf_words_of("%.3g", value);
    const gf_words plain = gf_words_of("%.*f", decimals, fabs(value));
    const size_t whole = strcspn(plain.text, ".");
    gf_words grouped = {""};
    size_t length = 0;

    if (value < 0 && strpbrk(plain.text, "123456789"))
        grouped.text[length++] = '-';
    for (size_t i = 0; plain.text[i]; i++) {
        if (!plain_digits && i > 0 && i < whole && (whole - i) % 3 == 0)
            grouped.text[length++] = ',';
        grouped.text[length++] = plain.text[i];
    }
    return grouped;
}

static int decimals_for(double value, int digits)
{
    const double size = fabs(gf_round(value, digits));

    return size > 0 ? (int)gf_clamp(digits - 1 - floor(log10(size)), 0, MOST_DECIMALS) : 0;
}

/* Drops zeros after the point, leaving none or at least `kept` decimals. */
static gf_words trimmed(gf_words number, size_t kept)
{
    char *point = strchr(number.text, '.');

    if (!point || strchr(point, 'e'))
        return number;
    size_t decimals = strlen(point + 1);
    while (decimals > 0 && point[decimals] == '0')
        decimals--;
    if (decimals > 0 && decimals < kept)
        decimals = kept;
    point[decimals ? decimals + 1 : 0] = '\0';
    return number;
}

/* Whole numbers up to 9,999 keep every digit: 1,980 MHz and 2,500 kVA are names, not estimates. */
static gf_words significant(double value, int digits)
{
    const double rounded = fabs(value) >= 1e4 ? gf_round(value, digits) : value;

    return trimmed(with_commas(rounded, decimals_for(value, digits), false), 0);
}

/* Thousands up to trillions, for amounts of `least` and more. */
static const char *multiplier(double size, double least, double *divisor)
{
    static const char *const letters[] = {"", "K", "M", "B", "T"};
    size_t step = 0;

    *divisor = 1;
    while (size >= least && step + 1 < GF_COUNT(letters) && size >= 1000 * *divisor) {
        *divisor *= 1000;
        step++;
    }
    return letters[step];
}

static const char *ladder_symbol(double size, const gf_unit_info *info, double *divisor)
{
    int rung = info->rung;
    double step_at = info->step_at > 0 ? info->step_at : 1000;

    *divisor = 1;
    if (!info->ladder)
        return info->symbol;
    for (; info->ladder[rung + 1] && size >= step_at * *divisor; rung++) {
        *divisor *= 1000;
        step_at = 1000;
    }
    for (; rung > 0 && size > 0 && size < *divisor; rung--)
        *divisor /= 1000;
    return info->ladder[rung];
}

static gf_words show_money(double value, gf_unit unit, const char *currency, int digits)
{
    double divisor = 1;
    const char *letter = multiplier(fabs(gf_round(value, digits)), 1e5, &divisor);
    const double size = fabs(value) / divisor;
    gf_words number = significant(size, digits);

    if (!*letter && size < 100) {
        const int decimals = decimals_for(size, digits);
        const bool keeps_cents = size > 0 && gf_round(size, digits) < 10 &&
                                 digits <= GF_REPORT_DIGITS &&
                                 (unit == U_MONEY || unit == U_MONEY_PER_GPU_HOUR);

        number = trimmed(with_commas(size, decimals < 2 ? 2 : decimals, false), 2);
        if (keeps_cents && !strchr(number.text, '.'))
            number = gf_words_of("%s.00", number.text);
    }
    return gf_words_of("%s%s%s%s%s", value < 0 ? "-" : "", gf_currency_sign(currency), number.text,
                       letter, gf_unit_about(unit)->symbol + 1);
}

/* 99.97% must not read as 100%: the last part of a share is often the one that matters. */
static gf_words show_share(double value, gf_unit unit, int digits)
{
    while (digits < GF_EXPLAIN_DIGITS && gf_exceeds(1, value) && gf_round(value, digits) >= 1)
        digits++;
    return gf_words_of("%s%s", significant(100 * value, digits).text, gf_unit_about(unit)->symbol);
}

gf_words gf_show(double value, gf_unit unit, const char *currency, int digits)
{
    const gf_unit_info *info = gf_unit_about(unit);
    const double size = fabs(gf_round(value, digits));
    double divisor = 1;

    if (gf_unit_is_money(unit))
        return show_money(value, unit, currency, digits);
    if (gf_unit_is_share(unit))
        return show_share(value, unit, digits);
    if (info->whole && value == floor(value))
        return with_commas(value, 0, info->plain_digits);
    if (info->large && digits <= GF_REPORT_DIGITS && size >= 1e6) {
        const char *letter = multiplier(size, 1e6, &divisor);
        return gf_words_of("%s%s%s%s", significant(value / divisor, digits).text, letter,
                           *info->symbol ? " " : "", info->symbol);
    }
    const char *symbol = ladder_symbol(size, info, &divisor);
    if (value == 1 && (unit == U_YEARS || unit == U_MONTHS || unit == U_DAYS))
        return gf_words_of("1 %.*s", (int)strlen(symbol) - 1, symbol);
    return gf_words_of("%s%s%s", significant(value / divisor, digits).text, *symbol ? " " : "",
                       symbol);
}

gf_words gf_show_count(double count)
{
    return gf_show(count, U_COUNT, "", GF_MACHINE_DIGITS);
}

gf_scale gf_scale_for(double largest, gf_unit unit, const char *currency)
{
    const gf_unit_info *info = gf_unit_about(unit);
    gf_scale scale = {.divisor = 1, .plain_digits = info->plain_digits};

    if (gf_unit_is_money(unit)) {
        const char *letter = multiplier(largest, 1e5, &scale.divisor);
        scale.symbol = gf_words_of("%s%s%s", gf_currency_sign(currency), letter, info->symbol + 1);
    } else if (gf_unit_is_share(unit)) {
        scale.divisor = 0.01;
        scale.symbol = gf_words_of("%s", info->symbol);
    } else if (info->large) {
        const char *letter = multiplier(largest, 1e6, &scale.divisor);
        scale.symbol = gf_words_of("%s%s%s", letter, *letter ? " " : "", info->symbol);
    } else {
        scale.symbol = gf_words_of("%s", ladder_symbol(largest, info, &scale.divisor));
    }
    scale.decimals = info->whole ? 0 : decimals_for(largest / scale.divisor, GF_REPORT_DIGITS);
    return scale;
}

gf_words gf_show_scaled(double value, const gf_scale *scale)
{
    return with_commas(value / scale->divisor, scale->decimals, scale->plain_digits);
}
