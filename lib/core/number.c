#include "core/number.h"

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const double relative_noise = 1e-9;

gf_c_locale gf_enter_c_locale(void)
{
    const locale_t ours = newlocale(LC_ALL_MASK, "C", (locale_t)0);

    return (gf_c_locale){ours, ours ? uselocale(ours) : (locale_t)0};
}

void gf_leave_c_locale(gf_c_locale locale)
{
    if (locale.ours) {
        uselocale(locale.hosts);
        freelocale(locale.ours);
    }
}

size_t gf_vprint(char *buffer, size_t size, const char *format, va_list args)
{
    const gf_c_locale locale = gf_enter_c_locale();
    const int length = vsnprintf(buffer, size, format, args);

    gf_leave_c_locale(locale);
    return length < 0 ? 0 : (size_t)length;
}

size_t gf_print(char *buffer, size_t size, const char *format, ...)
{
    va_list args;

    va_start(args, format);
    const size_t length = gf_vprint(buffer, size, format, args);
    va_end(args);
    return length;
}

gf_words gf_words_of(const char *format, ...)
{
    gf_words words = {""};
    va_list args;

    va_start(args, format);
    gf_vprint(words.text, sizeof words.text, format, args);
    va_end(args);
    return words;
}

gf_words gf_words_copy(const char *text, size_t most)
{
    gf_words words = {""};

    memcpy(words.text, text,
           strnlen(text, most < sizeof words.text ? most : sizeof words.text - 1));
    return words;
}

/* Up to 15 digits and their power of ten are both exact doubles, so one division rounds correctly
 * (Clinger 1990). Weather files hold 100,000 such numbers. */
static bool read_short(const char *text, size_t length, double *value)
{
    static const double tens[] = {1,   1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                  1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    const bool negative = text[0] == '-';
    int64_t whole = 0;
    size_t digits = 0;
    size_t decimals = 0;
    bool point = false;

    for (size_t i = negative; i < length; i++) {
        if (gf_is_digit(text[i]) && digits < GF_COUNT(tens) - 1) {
            whole = 10 * whole + (text[i] - '0');
            digits++;
            decimals += point;
        } else if (text[i] == '.' && !point) {
            point = true;
        } else {
            return false;
        }
    }
    *value = (double)(negative ? -whole : whole) / tens[decimals];
    return digits > 0;
}

bool gf_number_read(const char *text, size_t length, double *value)
{
    char copy[64];
    char *end = NULL;

    if (length == 0 || length >= sizeof copy)
        return false;
    if (read_short(text, length, value))
        return true;
    memcpy(copy, text, length);
    copy[length] = '\0';
    if (strspn(copy, "0123456789+-.eE") != length)
        return false;
    const gf_c_locale locale = gf_enter_c_locale();
    *value = strtod(copy, &end);
    gf_leave_c_locale(locale);
    return end == copy + length && isfinite(*value);
}

gf_words gf_number_text(double value)
{
    return gf_words_of("%.*g", GF_MACHINE_DIGITS, value == 0 ? 0.0 : value);
}

static double to_digits(double value, int digits, double (*whole)(double))
{
    if (fabs(value) < 1e-200 || !isfinite(value))
        return value;
    const double shift = digits - 1 - floor(log10(fabs(value)));
    const double scale = pow(10, fabs(shift));
    return shift >= 0 ? whole(value * scale) / scale : whole(value / scale) * scale;
}

double gf_round(double value, int digits)
{
    return to_digits(value, digits, round);
}

double gf_round_up(double value, int digits)
{
    return to_digits(value, digits, gf_ceil);
}

double gf_round_down(double value, int digits)
{
    return to_digits(value, digits, gf_floor);
}

/* Smaller than the noise that gf_exceeds forgives, so a rounded size never fails its own check. */
static double rounding_slack(double value)
{
    return gf_min(fabs(value) * relative_noise / 100, 0.01);
}

double gf_ceil(double value)
{
    return ceil(value - rounding_slack(value));
}

double gf_floor(double value)
{
    return floor(value + rounding_slack(value));
}

bool gf_exceeds(double value, double limit)
{
    return value > limit + relative_noise * gf_max(fabs(limit), 1e-3);
}

bool gf_differs(double a, double b)
{
    return gf_exceeds(a, b) || gf_exceeds(b, a);
}
