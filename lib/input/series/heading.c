#include "input/series/heading.h"

#include <string.h>

#include "core/number.h"
#include "core/quantity.h"
#include "core/span.h"
#include "core/spelling.h"
#include "core/text.h"
#include "core/unit_text.h"

enum {
    MOST_WORDS = 24,
    LONGEST_WORD = 24
};

typedef struct word {
    char text[LONGEST_WORD];
    bool divides; /* it comes after "/" or "per" */
} word;

typedef struct words {
    word item[MOST_WORDS];
    int count;
} words;

/* "PowerKW" is two words, but "kWh" is one, and so is "PowerkW", lest it be read as watts. */
static bool starts_word(const char *at, size_t length_so_far)
{
    return length_so_far >= 3 && *at >= 'A' && *at <= 'Z' && at[-1] >= 'a' && at[-1] <= 'z' &&
           (*at != 'W' || (at[-1] != 'k' && at[-1] != 'm'));
}

/* "K W" and "mega-watt" are one word, lest they be read as watts. */
static bool join_to_prefix(words *all, const word *next)
{
    word *last = all->count > 0 ? &all->item[all->count - 1] : NULL;

    if (!last || next->divides || !gf_name_among(last->text, "k|m|g|kilo|mega|giga") ||
        !gf_name_among(next->text, "w|wh|wp|watt|watts"))
        return false;
    const size_t length = strlen(last->text);
    gf_print(last->text + length, LONGEST_WORD - length, "%s", next->text);
    return true;
}

static words words_of(const char *at)
{
    static const char separators[] = " _-.,:;/()[]{}<>*#\"'";
    words all = {.count = 0};
    bool divides = false;

    while (*at && all.count < MOST_WORDS) {
        word next = {.divides = divides};
        size_t length = 0;

        while (at[length] && !strchr(separators, at[length]) && !starts_word(at + length, length))
            length++;
        memcpy(next.text, at, length < LONGEST_WORD ? length : LONGEST_WORD - 1);
        if (*at == '/' || gf_same_ignoring_case(next.text, "per")) {
            divides = true;
        } else if (length > 0) {
            if (!join_to_prefix(&all, &next))
                all.item[all.count++] = next;
            divides = false;
        }
        at += length ? length : 1;
    }
    return all;
}

bool gf_heading_has(const char *heading, const char *wanted)
{
    const words all = words_of(heading);

    for (int i = 0; i < all.count; i++)
        if (gf_name_among(all.item[i].text, wanted))
            return true;
    return false;
}

gf_words gf_heading_name(const char *heading)
{
    return gf_words_of("%.*s", (int)gf_trim_end(heading, strcspn(heading, "(["), gf_is_space),
                       heading);
}

/* Of watts and watt-hours only: in a heading, "RT" is real time and not tons of refrigeration. */
static gf_series_unit electrical_unit(const word *candidate)
{
    gf_conversion conversion;

    if (!strpbrk(candidate->text, "wW"))
        return (gf_series_unit){0};
    if (gf_unit_convert(candidate->text, U_KW, &conversion) == GF_UNIT_FITS)
        return (gf_series_unit){.factor = conversion.factor};
    if (gf_unit_convert(candidate->text, U_KWH, &conversion) == GF_UNIT_FITS)
        return (gf_series_unit){.factor = conversion.factor, .per_interval = true};
    return (gf_series_unit){0};
}

static bool is_number(const word *candidate)
{
    return !candidate->text[strspn(candidate->text, "0123456789")];
}

/* The last such word, since "Hall W load (kW)" is in kilowatts. Output may be per watt or kilowatt,
 * and without that is taken as the output of one kilowatt. */
static gf_series_unit power_unit(const words *all, bool per_capacity)
{
    for (int i = all->count - 1; i >= 0; i--) {
        gf_series_unit unit = electrical_unit(&all->item[i]);
        const word *under =
            i + 1 < all->count && all->item[i + 1].divides ? &all->item[i + 1] : NULL;
        /* "5 MW hall" is a name, and so is "W wing". */
        const bool is_name = i + 1 < all->count && !under &&
                             ((i > 0 && is_number(&all->item[i - 1])) || !all->item[i].text[1]);

        if (unit.factor == 0 || all->item[i].divides || is_name)
            continue;
        if (i + 1 < all->count && !under && gf_name_among(all->item[i + 1].text, "h|hr|hour|hours"))
            unit.per_interval = true;
        unit.of_plant = per_capacity;
        if (!under || gf_is_digit(*under->text) || gf_name_among(under->text, "interval|step"))
            return unit;
        if (gf_name_among(under->text, "h|hr|hour") && unit.per_interval)
            return (gf_series_unit){.factor = unit.factor, .of_plant = per_capacity};
        const gf_series_unit capacity = electrical_unit(under);
        if (per_capacity && capacity.factor != 0 && !capacity.per_interval) {
            unit.factor /= capacity.factor;
            unit.of_plant = false;
            return unit;
        }
    }
    return (gf_series_unit){0};
}

/* Money or a weight, for each kWh. */
static gf_series_unit numerator_unit(const char *text, gf_unit wanted)
{
    gf_quantity quantity;
    gf_complaint why;
    gf_words plain = gf_words_of("%s", text);

    for (char *at = plain.text + 1; wanted == U_G_PER_KWH && at[-1]; at++)
        if (gf_lower(at[0]) == 'c' && gf_lower(at[1]) == 'o')
            *at = '\0'; /* gCO2eq */
    if (gf_is_digit(*text) ||
        !gf_quantity_read(gf_words_of("1 %s/kWh", plain.text).text, wanted, &quantity, &why))
        return (gf_series_unit){0};
    return (gf_series_unit){.factor = quantity.number, .currency = quantity.currency};
}

static gf_series_unit per_energy_unit(const words *all, gf_unit wanted)
{
    int under = all->count - 1;

    while (under >= 0 && !electrical_unit(&all->item[under]).per_interval)
        under--;
    if (under < 1)
        return (gf_series_unit){0};
    gf_series_unit unit = {0};
    /* Nearest first, and then round to "price per kWh (cents)". */
    for (int back = 1; back < all->count && unit.factor == 0; back++)
        unit = numerator_unit(all->item[(under - back + all->count) % all->count].text, wanted);
    if (unit.factor == 0 && wanted == U_MONEY_PER_KWH && under == all->count - 1 &&
        gf_name_among(all->item[under - 1].text, "price|cost|rate|lmp"))
        unit.factor = 1;
    unit.factor /= electrical_unit(&all->item[under]).factor;
    return unit;
}

gf_series_unit gf_heading_unit(const char *heading, gf_unit wanted)
{
    const words all = words_of(heading);

    if (wanted == U_FRACTION && (strchr(heading, '%') || gf_heading_has(heading, "percent|pct")))
        return (gf_series_unit){.factor = 0.01};
    if (wanted == U_KW || wanted == U_FRACTION)
        return power_unit(&all, wanted == U_FRACTION);
    return per_energy_unit(&all, wanted);
}

void gf_heading_clock(const char *heading, gf_time_heading *clock)
{
    if (gf_heading_has(heading, "start|starting|begin|beginning|from|von|beginn|hb"))
        clock->stamps = GF_STAMPS_START;
    else if (gf_heading_has(heading, "end|ending|ends|to|bis|ende|he"))
        clock->stamps = GF_STAMPS_END;
    const gf_zone zone = gf_zone_in(heading);
    if (zone.name)
        clock->zone = zone;
}
