#include "core/currency.h"

#include <string.h>

#include "core/number.h"
#include "core/text.h"

/* `shared` is a sign that means this currency at a site that keeps its books in it.
 * `per_dollar` is about the mean of 2024, unverified, and only for telling a wild rate from a real
 * one. It is zero where inflation soon outdates it. */
static const struct {
    const char *code, *sign, *shared;
    double per_dollar;
} currencies[] = {
    {"USD", "$", "$", 1},      {"EUR", "€", "", 0.92},     {"GBP", "£", "", 0.78},
    {"JPY", "¥", "¥", 150},    {"CNY", "CN¥", "¥", 7.2},   {"INR", "₹", "", 84},
    {"KRW", "₩", "", 1400},    {"CAD", "C$", "$", 1.4},    {"AUD", "A$", "$", 1.5},
    {"NZD", "NZ$", "$", 1.7},  {"SGD", "S$", "$", 1.3},    {"HKD", "HK$", "$", 7.8},
    {"TWD", "NT$", "$", 32},   {"MXN", "MX$", "$", 18},    {"BRL", "R$", "", 5.4},
    {"CHF", "CHF ", "", 0.88}, {"SEK", "SEK ", "", 11},    {"NOK", "NOK ", "", 11},
    {"DKK", "DKK ", "", 6.9},  {"ISK", "ISK ", "", 140},   {"PLN", "PLN ", "", 4},
    {"CZK", "CZK ", "", 23},   {"HUF", "HUF ", "", 370},   {"RON", "RON ", "", 4.6},
    {"TRY", "TRY ", "", 0},    {"ILS", "ILS ", "", 3.7},   {"AED", "AED ", "", 3.7},
    {"SAR", "SAR ", "", 3.75}, {"QAR", "QAR ", "", 3.6},   {"EGP", "EGP ", "", 0},
    {"ZAR", "ZAR ", "", 18},   {"KES", "KES ", "", 130},   {"NGN", "NGN ", "", 0},
    {"MAD", "MAD ", "", 10},   {"MYR", "MYR ", "", 4.6},   {"IDR", "IDR ", "", 16000},
    {"THB", "THB ", "", 35},   {"VND", "VND ", "", 25000}, {"PHP", "PHP ", "", 57},
    {"CLP", "CLP ", "", 940},  {"COP", "COP ", "", 4100},  {"ARS", "ARS ", "", 0},
    {"KZT", "KZT ", "", 470},  {"UAH", "UAH ", "", 40},
};

static size_t found(gf_currency *currency, const char *code, size_t length)
{
    gf_print(currency->code, sizeof currency->code, "%s", code);
    return length;
}

static bool starts_with_code(const char *text, const char *code)
{
    for (size_t i = 0; i < 3; i++)
        if (gf_lower(text[i]) != gf_lower(code[i]))
            return false;
    return !gf_is_letter(text[3]);
}

size_t gf_currency_read(const char *text, gf_currency *currency)
{
    if (gf_is_digit(*text))
        return 0;
    if (gf_starts_with(text, "US$"))
        return found(currency, "USD", 3);
    for (size_t i = 0; i < GF_COUNT(currencies); i++) {
        const char *sign = currencies[i].sign;
        const bool is_shared = strcmp(sign, currencies[i].shared) == 0;

        if (starts_with_code(text, currencies[i].code))
            return found(currency, currencies[i].code, 3);
        if (gf_starts_with(text, sign))
            return found(currency, is_shared ? sign : currencies[i].code, strlen(sign));
    }
    return 0;
}

bool gf_currency_means(gf_currency written, const char *code)
{
    if (!*written.code || strcmp(written.code, code) == 0)
        return true;
    for (size_t i = 0; i < GF_COUNT(currencies); i++)
        if (strcmp(currencies[i].code, code) == 0)
            return strcmp(currencies[i].shared, written.code) == 0;
    return false;
}

const char *gf_currency_sign(const char *code)
{
    for (size_t i = 0; i < GF_COUNT(currencies); i++)
        if (strcmp(currencies[i].code, code) == 0)
            return currencies[i].sign;
    return code;
}

double gf_usual_per_dollar(const char *code)
{
    for (size_t i = 0; i < GF_COUNT(currencies); i++)
        if (strcmp(currencies[i].code, code) == 0)
            return currencies[i].per_dollar;
    return 0;
}
