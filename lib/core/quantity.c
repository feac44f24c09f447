#include "core/quantity.h"

#include <math.h>
#include <string.h>

#include "core/number.h"
#include "core/span.h"
#include "core/spelling.h"
#include "core/text.h"
#include "core/unit_text.h"

enum {
    LONGEST_QUANTITY = 80,
    GROUP_DIGITS = 3
};

bool gf_complain(gf_complaint *why, const char *format, ...)
{
    va_list args;

    va_start(args, format);
    gf_vprint(why->text, sizeof why->text, format, args);
    va_end(args);
    return false;
}

static size_t digits_at(const char *text)
{
    return strspn(text, "0123456789");
}

/* The digits and separators at the start of `text`; a separator must have a digit after it. */
static size_t mantissa_length(const char *text)
{
    size_t length = digits_at(text);

    while (text[length] && strchr(length ? ".,_' " : ".", text[length]) &&
           gf_is_digit(text[length + 1]))
        length += 1 + digits_at(text + length + 1);
    return length;
}

/* Where the decimal mark is, or `length`. It can only be the last separator. A lone point always is
 * one, and so is a lone comma unless it could be the comma of "1,500". */
static size_t decimal_mark_at(const char *text, size_t length)
{
    const size_t first = digits_at(text);
    size_t last = length;

    while (last > 0 && gf_is_digit(text[last - 1]))
        last--;
    if (last-- == 0 || !strchr(".,", text[last]))
        return length;
    if (last != first)
        return text[first] == text[last] ? length : last;
    const bool could_group =
        text[0] != '0' && first <= GROUP_DIGITS && length - last - 1 == GROUP_DIGITS;
    return text[last] == ',' && could_group ? length : last;
}

static bool groups_are_regular(const char *text, size_t length)
{
    const size_t first = digits_at(text);

    if (first >= length)
        return true;
    for (size_t at = first; at < length; at += 1 + GROUP_DIGITS)
        if (text[at] != text[first] || digits_at(text + at + 1) != GROUP_DIGITS)
            return false;
    return first <= GROUP_DIGITS && text[0] != '0';
}

static size_t exponent_length(const char *text)
{
    if (gf_lower(text[0]) != 'e')
        return 0;
    const size_t sign = text[1] == '-' || text[1] == '+';
    const size_t digits = digits_at(text + 1 + sign);
    return digits ? 1 + sign + digits : 0;
}

size_t gf_typed_number_read(const char *text, double *value)
{
    const size_t sign = *text == '-' || *text == '+';
    const char *digits = text + sign;
    const size_t mantissa = mantissa_length(digits);
    const size_t mark = decimal_mark_at(digits, mantissa);
    const size_t length = mantissa + exponent_length(digits + mantissa);
    char plain[LONGEST_QUANTITY];
    size_t used = 0;

    if (mantissa == 0 || length >= sizeof plain || !groups_are_regular(digits, mark))
        return 0;
    for (size_t i = 0; i < length; i++) {
        if (i == mark && mark < mantissa)
            plain[used++] = '.';
        else if (i >= mantissa || gf_is_digit(digits[i]))
            plain[used++] = digits[i];
    }
    if (!gf_number_read(plain, used, value))
        return 0;
    *value = *text == '-' ? -*value : *value;
    return sign + length;
}

/* Trims, and turns what word processors put in numbers back into ASCII. */
static gf_words plain_copy(const char *text)
{
    static const struct {
        const char *typographic;
        char plain;
    } swaps[] = {{"\u00A0", ' '}, {"\u202F", ' '}, {"\u2009", ' '},  {"\t", ' '},
                 {"\u2212", '-'}, {"\u2013", '-'}, {"\u2019", '\''}, {"\u2011", '-'},
                 {"\u201C", ' '}, {"\u201D", ' '}, {"\u201E", ' '}};
    gf_words plain = {""};
    size_t length = 0;

    while (*text) {
        char next = *text;
        size_t step = 1;

        for (size_t i = 0; i < GF_COUNT(swaps); i++) {
            if (*text == swaps[i].typographic[0] && gf_starts_with(text, swaps[i].typographic)) {
                next = swaps[i].plain;
                step = strlen(swaps[i].typographic);
            }
        }
        if (next != ' ' || (length > 0 && plain.text[length - 1] != ' '))
            plain.text[length++] = next;
        text += step;
    }
    plain.text[gf_trim_end(plain.text, length, gf_is_space)] = '\0';
    return plain;
}

static const char *skip_spaces(const char *text)
{
    return text + strspn(text, " ");
}

typedef struct money_word {
    const char *word;
    double size;
    const char *currency; /* NULL for a multiplier, "" for a coin of the site's currency */
} money_word;

/* Reads one multiplier, coin or currency name, if `*text` starts with one. */
static const money_word *read_money_word(const char **text)
{
    static const money_word known[] = {
        {"k", 1e3, NULL},       {"thousand", 1e3, NULL}, {"m", 1e6, NULL},    {"mm", 1e6, NULL},
        {"mn", 1e6, NULL},      {"million", 1e6, NULL},  {"mio", 1e6, NULL},  {"b", 1e9, NULL},
        {"bn", 1e9, NULL},      {"billion", 1e9, NULL},  {"¢", 0.01, ""},     {"c", 0.01, ""},
        {"ct", 0.01, ""},       {"cent", 0.01, ""},      {"cents", 0.01, ""}, {"p", 0.01, "GBP"},
        {"pence", 0.01, "GBP"}, {"dollars", 1, "$"},     {"dollar", 1, "$"},  {"euros", 1, "EUR"},
        {"euro", 1, "EUR"},
    };
    size_t length = gf_starts_with(*text, "¢") ? strlen("¢") : 0;

    while (gf_is_letter((*text)[length]))
        length++;
    const gf_words word = gf_words_of("%.*s", (int)length, *text);
    for (size_t i = 0; i < GF_COUNT(known); i++) {
        if (gf_same_ignoring_case(word.text, known[i].word)) {
            /* "Mio." is written with its full stop. */
            *text = skip_spaces(*text + length + (length == 3 && (*text)[length] == '.'));
            return &known[i];
        }
    }
    return NULL;
}

/* Reads what may follow the number in an amount of money: "M", "million USD", "cents", "€".
 * Returns whether it named a currency or coin, and only then moves `*text` on. */
static bool read_money_tail(const char **text, bool has_currency, gf_quantity *quantity)
{
    const char *at = *text;
    double size = 1;
    const money_word *word = read_money_word(&at);

    if (word && !word->currency) {
        size = word->size;
        word = has_currency ? NULL : read_money_word(&at);
    }
    if (word && word->currency && !has_currency) {
        size *= word->size;
        gf_print(quantity->currency.code, sizeof quantity->currency.code, "%s", word->currency);
    } else if (word) {
        return has_currency; /* "$5 cents": leave it for the unit reader to refuse */
    } else {
        gf_currency after = {""};
        const size_t length = gf_currency_read(at, &after);

        if (!length && !has_currency)
            return false;
        if (length && (!has_currency || gf_currency_means(quantity->currency, after.code))) {
            quantity->currency = after;
            at += length;
        }
    }
    quantity->number *= size;
    *text = at;
    return true;
}

/* Takes the "M" of "2M tokens/s" into the number. A small "t" is as often a token. */
static void take_multiple(gf_words *unit, double *number)
{
    static const struct {
        const char *names;
        double size;
    } multiples[] = {
        {"k|thousand", 1e3}, {"m|million", 1e6}, {"b|bn|billion", 1e9}, {"t|trillion", 1e12}};
    const size_t length = strcspn(unit->text, " /");
    const gf_words word = gf_words_copy(unit->text, length);

    for (size_t i = 0; i < GF_COUNT(multiples) && strcmp(word.text, "t") != 0; i++) {
        if (gf_name_among(word.text, multiples[i].names)) {
            *number *= multiples[i].size;
            *unit = gf_words_of("%s", skip_spaces(unit->text + length));
        }
    }
}

/* Splits a quantity into its number and currency, and the unit with "$" for any currency. */
static bool split_quantity(const char *text, bool wants_money, gf_quantity *quantity,
                           gf_words *unit)
{
    const bool minus_first = *text == '-' && !gf_is_digit(text[1]) && text[1] != '.';
    const size_t sign_length = gf_currency_read(text + minus_first, &quantity->currency);
    const char *at = sign_length ? skip_spaces(text + minus_first + sign_length) : text;
    const size_t length = gf_typed_number_read(at, &quantity->number);

    if (length == 0)
        return false;
    if (minus_first)
        quantity->number = -quantity->number;
    at = skip_spaces(at + length);
    const bool money =
        (wants_money || sign_length) && read_money_tail(&at, sign_length > 0, quantity);
    *unit = gf_words_of("%s%s%s", money ? "$" : "", money && gf_is_letter(*at) ? " " : "", at);
    return true;
}

static gf_words example(double number, gf_unit unit)
{
    const char *symbol = gf_unit_about(unit)->symbol;

    if (gf_unit_is_money(unit))
        return gf_words_of("$%s%s", gf_number_text(number).text, symbol + 1);
    return gf_words_of("%s%s%s", gf_number_text(number).text, *symbol && *symbol != '%' ? " " : "",
                       symbol);
}

/* A bare number may as well be meant in the next multiple: 10200 in W, or 5 in MW. */
static gf_words readings_of(double typed, gf_unit unit)
{
    const gf_unit_info *info = gf_unit_about(unit);
    const gf_words own = example(typed, unit);
    const gf_words number = gf_number_text(typed);

    if (info->ladder && typed >= 100 && info->rung > 0)
        return gf_words_of("%s %s or %s", number.text, info->ladder[info->rung - 1], own.text);
    if (info->ladder && typed < 100 && info->ladder[info->rung + 1])
        return gf_words_of("%s or %s %s", own.text, number.text, info->ladder[info->rung + 1]);
    return own;
}

/* Shows the form. The number typed is kept only if it had no unit: "2 MW" is no "2 kWh". */
static gf_words example_for(gf_unit_match match, double typed, gf_unit unit)
{
    if (match == GF_UNIT_MISSING)
        return readings_of(typed, unit);
    return example(gf_unit_about(unit)->whole ? 8 : 1.5, unit);
}

static bool lacks_only_currency(const char *text, gf_unit unit)
{
    gf_quantity quantity = {0};
    gf_conversion conversion;
    gf_words written;

    return gf_unit_is_money(unit) &&
           split_quantity(gf_words_of("$%s", text).text, true, &quantity, &written) &&
           gf_unit_convert(written.text, unit, &conversion) == GF_UNIT_FITS;
}

static bool refuse_unit(const char *text, double number, gf_unit unit, gf_unit_match match,
                        const gf_conversion *conversion, gf_complaint *why)
{
    const char *wanted = gf_unit_about(unit)->measures;
    const gf_words like = example_for(match, number, unit);

    if (match == GF_UNIT_MISSING)
        return gf_complain(why, "'%s' has no unit; write %s, such as %s", text, wanted, like.text);
    if (lacks_only_currency(plain_copy(text).text, unit))
        return gf_complain(why, "'%s' has no currency; write it like $%s", text, text);
    if (match == GF_UNIT_BITS_OR_BYTES)
        return gf_complain(
            why, "'%s' could be bits or bytes; write GB/s for bytes or Gb/s for bits", text);
    if (match == GF_UNIT_OTHER_KIND && conversion->measures == gf_unit_about(U_KVA)->measures)
        return gf_complain(why,
                           "'%s' is an apparent power, not %s; multiply kVA by the power "
                           "factor and write kW",
                           text, wanted);
    if (match == GF_UNIT_OTHER_KIND)
        return gf_complain(why, "'%s' is %s, not %s; write it like %s", text, conversion->measures,
                           wanted, like.text);
    return gf_complain(why, "'%s' has a unit that is not known here; write %s, such as %s", text,
                       wanted, like.text);
}

bool gf_quantity_read(const char *text, gf_unit unit, gf_quantity *quantity, gf_complaint *why)
{
    const gf_unit_info *info = gf_unit_about(unit);
    gf_conversion conversion;
    gf_words written;

    *quantity = (gf_quantity){0};
    if (strlen(text) > LONGEST_QUANTITY)
        return gf_complain(why, "the value is too long to be %s", info->measures);
    const gf_words plain = plain_copy(text);
    if (!split_quantity(plain.text, gf_unit_is_money(unit), quantity, &written))
        return gf_complain(why, "'%s' is not a number that can be read; write %s, such as %s", text,
                           info->measures, example_for(GF_UNIT_UNKNOWN, 0, unit).text);
    if (info->multiples)
        take_multiple(&written, &quantity->number);
    const bool bare = !*written.text;
    if (bare && quantity->number == 0 && unit != U_C)
        return true; /* nothing is nothing in any unit */
    const gf_unit_match match = gf_unit_convert(written.text, unit, &conversion);
    if (match != GF_UNIT_FITS)
        return refuse_unit(text, quantity->number, unit, match, &conversion, why);
    if (bare && gf_unit_is_share(unit) && fabs(quantity->number) > 1)
        return gf_complain(why, "'%s' would be %s%%; for %s percent write %s%%", text,
                           gf_number_text(100 * quantity->number).text, plain.text, plain.text);
    quantity->number = (quantity->number + conversion.offset) * conversion.factor;
    if (!isfinite(quantity->number))
        return gf_complain(why, "'%s' is too large", text);
    return true;
}
