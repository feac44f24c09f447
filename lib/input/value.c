#include "input/value.h"

#include <math.h>
#include <string.h>

#include "core/show.h"
#include "core/spelling.h"
#include "input/file.h"
#include "input/named_quantity.h"

enum {
    LONGEST_TEXT = 1000,
    MOST_NUMBERS = 1000
};

static const char separator[] = ", ";

static gf_words show_bound(double bound, gf_unit unit)
{
    return gf_show(bound, unit, "USD", GF_EXPLAIN_DIGITS);
}

static bool check_range(const gf_key_info *info, gf_unit unit, const char *text, double number,
                        gf_complaint *why)
{
    const gf_range range = info->range;
    const bool too_low = info->above_low ? number <= range.low : gf_exceeds(range.low, number);

    if (too_low || gf_exceeds(number, range.high))
        return gf_complain(why, "'%s' is out of range; it must be %s %s %s %s", text,
                           info->above_low ? "above" : "from", show_bound(range.low, unit).text,
                           info->above_low ? "and at most" : "to",
                           show_bound(range.high, unit).text);
    if (gf_unit_about(unit)->whole && gf_ceil(number) != gf_floor(number))
        return gf_complain(why, "'%s' is not a whole number; write %s or %s", text,
                           gf_number_text(floor(number)).text, gf_number_text(ceil(number)).text);
    return true;
}

/* U_RATIO if the text is in none of the key's other units. */
static gf_unit read_other_unit(const gf_key_info *info, const char *text, gf_quantity *quantity)
{
    gf_complaint why;

    if (info->other_unit == U_RATIO || gf_quantity_read(text, info->other_unit, quantity, &why))
        return info->other_unit;
    for (size_t i = 0; i < GF_COUNT(info->more_units) && info->more_units[i] != U_RATIO; i++)
        if (gf_quantity_read(text, info->more_units[i], quantity, &why))
            return info->more_units[i];
    return U_RATIO;
}

static bool read_number(const gf_key_info *info, const char *text, gf_value *value,
                        gf_complaint *why)
{
    gf_quantity quantity;

    if (!gf_named_quantity_read(info->name, text, info->unit, &quantity, why)) {
        value->other_unit = read_other_unit(info, text, &quantity);
        if (value->other_unit == U_RATIO)
            return false;
    }
    if (*quantity.currency.code && *value->currency.code &&
        strcmp(quantity.currency.code, value->currency.code) != 0)
        return gf_complain(why, "the list mixes currencies; write every price in the same one");
    if (*quantity.currency.code)
        value->currency = quantity.currency;
    const gf_unit unit = gf_value_unit(info, value);
    if (!check_range(info, unit, text, quantity.number, why))
        return false;
    value->number = gf_clamp(gf_unit_about(unit)->whole ? round(quantity.number) : quantity.number,
                             info->range.low, info->range.high);
    return true;
}

static bool refuse_list(gf_complaint *why)
{
    return gf_complain(why, "this takes a list of at most %d plain values", MOST_NUMBERS);
}

static size_t count_parts(const char *text)
{
    size_t count = 1;

    for (const char *at = strstr(text, separator); at; at = strstr(at + 1, separator))
        count++;
    return count;
}

static const char *take_part(gf_arena *arena, const char **rest)
{
    const char *part = *rest;
    const char *end = strstr(part, separator);

    if (!end)
        return part;
    *rest = end + strlen(separator);
    return gf_arena_copy_n(arena, part, (size_t)(end - part));
}

/* The items of a list, or the parts of one value. */
static bool read_texts(gf_arena *arena, const gf_node *node, gf_value *value, gf_complaint *why)
{
    const bool is_list = node->kind == GF_NODE_LIST;
    const size_t count = is_list ? node->count : count_parts(node->text);
    const char *rest = node->text;
    gf_text joined = {0};

    if (count > MOST_NUMBERS)
        return refuse_list(why);
    for (size_t i = 0; is_list && i < count; i++)
        if (node->pairs[i].value->kind != GF_NODE_SCALAR)
            return refuse_list(why);
    const char **texts = gf_arena_alloc(arena, count, sizeof *texts);
    if (!texts)
        return gf_complain(why, "out of memory");
    for (size_t i = 0; i < count; i++) {
        texts[i] = is_list ? node->pairs[i].value->text : take_part(arena, &rest);
        gf_text_add(&joined, i ? separator : "");
        gf_text_add(&joined, texts[i]);
    }
    value->text = gf_arena_copy(arena, gf_text_get(&joined));
    value->texts = texts;
    value->count = count;
    arena->failed |= joined.failed;
    gf_text_free(&joined);
    return true;
}

/* A bare number takes the unit of the last item, so that "2.6, 6.7, 12.3 C" can be written. */
static gf_words with_last_unit(const gf_value *list, size_t index)
{
    const char *text = list->texts[index];
    const char *last = list->texts[list->count - 1];
    double ignored = 0;
    const size_t last_digits = gf_typed_number_read(last, &ignored);
    const bool bare = last_digits > 0 && gf_typed_number_read(text, &ignored) == strlen(text);

    return gf_words_of("%s%s", text, bare ? last + last_digits : "");
}

static bool read_numbers(gf_arena *arena, const gf_key_info *info, const gf_node *node,
                         gf_value *value, gf_complaint *why)
{
    if (!read_texts(arena, node, value, why))
        return false;
    const size_t written = value->count;
    if (info->count && written != info->count && !(info->or_one && written == 1))
        return gf_complain(why, "the list has %zu values; it needs %s%zu", written,
                           info->or_one ? "one or " : "", info->count);
    if (written == 0)
        return gf_complain(why, "the list is empty; leave the key out instead");
    const size_t count = info->count ? info->count : written;
    double *numbers = gf_arena_alloc(arena, count, sizeof *numbers);
    if (!numbers)
        return gf_complain(why, "out of memory");
    for (size_t i = 0; i < count; i++) {
        if (i < written && !read_number(info, with_last_unit(value, i).text, value, why))
            return false;
        numbers[i] = value->number;
    }
    value->numbers = numbers;
    value->count = count;
    value->texts = NULL;
    return true;
}

static bool read_choice(gf_arena *arena, gf_key key, gf_value *value, gf_complaint *why)
{
    const char *const *choices = gf_key_about(key)->choices;
    gf_words buffer;

    for (size_t i = 0; choices[i]; i++) {
        if (gf_name_among(value->text, choices[i])) {
            value->number = (double)i;
            value->text = gf_arena_copy(arena, gf_choice_name(key, i, &buffer));
            return true;
        }
    }
    return gf_complain(why, "'%.60s' is not one of the choices; write %s", value->text,
                       gf_choice_list(arena, key));
}

static bool read_flag(gf_value *value, gf_complaint *why)
{
    const bool yes = gf_name_among(value->text, "true|yes|on");

    if (!yes && !gf_name_among(value->text, "false|no|off"))
        return gf_complain(why, "'%.60s' is neither true nor false; write one of them",
                           value->text);
    value->number = yes;
    value->text = yes ? "true" : "false";
    return true;
}

/* Held as so much of the site's currency for a dollar, whichever way round it was written. */
static bool read_rate(gf_value *value, gf_complaint *why)
{
    const char *at = value->text + gf_typed_number_read(value->text, &value->number);
    gf_currency over = {""};
    gf_currency under = {""};

    at += strspn(at, " ");
    at += gf_currency_read(at, &over);
    at += strspn(at, " ");
    at += *at == '/' ? 1 : gf_starts_with(at, "per ") ? strlen("per") : 0;
    at += strspn(at, " ");
    at += gf_currency_read(at, &under);
    const bool per_dollar = *under.code && gf_currency_means(under, "USD");
    if (*at || value->number < 1e-6 || value->number > 1e6 || !*over.code || !*under.code ||
        !(per_dollar || gf_currency_means(over, "USD")))
        return gf_complain(why,
                           "'%.60s' is not a rate against the dollar; write it like "
                           "0.92 EUR/USD",
                           value->text);
    value->currency = per_dollar ? over : under;
    value->number = per_dollar ? value->number : 1 / value->number;
    return true;
}

static const char *in_capitals(gf_arena *arena, const char *text)
{
    gf_words capitals = gf_words_of("%s", text);

    for (char *at = capitals.text; *at; at++)
        *at = (char)(gf_is_letter(*at) ? gf_lower(*at) - ('a' - 'A') : *at);
    return gf_arena_copy(arena, capitals.text);
}

static bool read_scalar(gf_arena *arena, gf_key key, const char *beside, gf_value *value,
                        gf_complaint *why)
{
    const gf_key_info *info = gf_key_about(key);

    if (strlen(value->text) > LONGEST_TEXT)
        return gf_complain(why, "the value is longer than the limit of %d bytes", LONGEST_TEXT);
    if (!*value->text)
        return gf_complain(why, "the value is empty; state it, or leave the key out");
    switch (info->kind) {
    case GF_KEY_NUMBER:
        return read_number(info, value->text, value, why);
    case GF_KEY_CHOICE:
        return read_choice(arena, key, value, why);
    case GF_KEY_FLAG:
        return read_flag(value, why);
    case GF_KEY_RATE:
        return read_rate(value, why);
    case GF_KEY_PATH:
        value->text = gf_path_beside(arena, beside, value->text);
        return true;
    default:
        if (key == K_FINANCE_CURRENCY)
            value->text = in_capitals(arena, value->text);
        return true;
    }
}

static bool read_pairs(const gf_node *node, gf_value *value, gf_complaint *why)
{
    bool plain = node->kind == GF_NODE_MAP && node->count > 0;

    value->settings = node;
    for (size_t i = 0; plain && i < node->count; i++)
        plain = node->pairs[i].value->kind == GF_NODE_SCALAR;
    return plain ||
           gf_complain(why, "this takes headings with one value each; write it like {Area: DK1}");
}

bool gf_value_read(gf_arena *arena, gf_key key, const gf_node *node, const char *beside,
                   gf_value *value, gf_complaint *why)
{
    const gf_key_info *info = gf_key_about(key);

    value->text = node->text;
    if (info->kind == GF_KEY_SETTINGS) {
        value->settings = node;
        return node->kind == GF_NODE_MAP ||
               gf_complain(why, "this takes keys and values; write it like {compute.nodes: 64}");
    }
    if (info->kind == GF_KEY_PAIRS)
        return read_pairs(node, value, why);
    if (info->kind == GF_KEY_NUMBERS && node->kind != GF_NODE_MAP)
        return read_numbers(arena, info, node, value, why);
    if (info->kind == GF_KEY_TEXTS && node->kind != GF_NODE_MAP)
        return read_texts(arena, node, value, why);
    if (node->kind != GF_NODE_SCALAR)
        return gf_complain(why, "this takes a value, not a %s",
                           node->kind == GF_NODE_MAP ? "mapping" : "list");
    return read_scalar(arena, key, beside, value, why);
}

static bool same_text(const char *a, const char *b)
{
    return a == b || (a && b && strcmp(a, b) == 0);
}

bool gf_same_value(const gf_value *a, const gf_value *b)
{
    return a == b ||
           (a && b && a->none == b->none && a->count == b->count && a->origin == b->origin &&
            a->settings == b->settings && a->place.line == b->place.line &&
            a->place.column == b->place.column && same_text(a->text, b->text) &&
            same_text(a->place.file, b->place.file) && same_text(a->entry, b->entry));
}
