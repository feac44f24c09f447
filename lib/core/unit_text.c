#include "core/unit_text.h"

#include <string.h>

#include "core/names.h"
#include "core/number.h"
#include "core/span.h"
#include "core/spelling.h"
#include "core/text.h"

/* Kinds never cancel or combine: $/kW-month must not pass for $/kWh. */
typedef enum kind {
    KIND_NUMBER,
    KIND_SHARE,
    KIND_GPU,
    KIND_GPU_TIME,
    KIND_TOKEN,
    KIND_POWER,
    KIND_APPARENT_POWER,
    KIND_ENERGY,
    KIND_VOLTAGE,
    KIND_CURRENT,
    KIND_FREQUENCY,
    KIND_ARITHMETIC,
    KIND_TIME,
    KIND_TEMPERATURE,
    KIND_WARMING,
    KIND_RACK_HEIGHT,
    KIND_LENGTH,
    KIND_AREA,
    KIND_VOLUME,
    KIND_ANGLE,
    KIND_PRESSURE,
    KIND_MASS,
    KIND_DATA,
    KIND_MONEY,
} kind;

typedef struct word {
    double size, offset;
    const char *spellings;
    kind kind;
    bool exact;
} word;

static const word words[] = {
    {1, 0, "$", KIND_MONEY, true},
#define WORD(of, size, spellings) {size, 0, spellings, KIND_##of, false},
#define EXACT(of, size, spelling) {size, 0, spelling, KIND_##of, true},
#define SCALE(of, size, offset, spellings) {size, offset, spellings, KIND_##of, false},
#include "core/unit_words.def"
};

static const struct {
    const char *written, *meaning;
    bool exact;
} contractions[] = {
    {"lpm", "L/min", false},  {"gpm", "gal/min", false},
    {"gph", "gal/h", false},  {"cfm", "ft3/min", false},
    {"mph", "mile/h", false}, {"knots|knot|kn", "nautical mile/h", false},
    {"kph", "km/h", false},   {"psf", "lb/ft2", false},
    {"Gbps", "Gb/s", true},   {"GBps", "GB/s", true},
    {"Tbps", "Tb/s", true},   {"TBps", "TB/s", true},
    {"G", "Gb/s", true},      {"gbps", "Gb/s", true},
};

enum {
    MOST_PARTS = 3
};

/* A numerator, then denominators. */
typedef struct parts {
    gf_words part[MOST_PARTS];
    size_t count;
} parts;

/* One part of a unit's definition. */
typedef struct wanted_part {
    const word *word;
    bool optional;
} wanted_part;

static bool spells(const word *candidate, const char *text)
{
    if (candidate->exact)
        return strcmp(candidate->spellings, text) == 0;
    if (gf_name_among(text, candidate->spellings))
        return true;
    const size_t length = strlen(text);
    return length > 2 && gf_lower(text[length - 1]) == 's' &&
           gf_name_among(gf_words_copy(text, length - 1).text, candidate->spellings);
}

/* `like` narrows the search to its kind, which is what tells pounds of weight from money. */
static const word *find_word(const char *text, const word *like)
{
    for (size_t i = 0; i < GF_COUNT(words); i++)
        if ((!like || words[i].kind == like->kind) && spells(&words[i], text))
            return &words[i];
    return NULL;
}

/* A definition spells each word as its first spelling or exactly as another, case included. */
static const word *defining_word(const char *text, size_t length)
{
    for (size_t i = 0; i < GF_COUNT(words); i++) {
        for (const char *at = words[i].spellings; at; at = gf_next_name(at)) {
            const size_t spelling_length = gf_name_length(at);
            const bool plural =
                spelling_length + 1 == length && length > 3 && text[length - 1] == 's';

            if ((spelling_length == length || plural) && strncmp(at, text, spelling_length) == 0)
                return &words[i];
        }
    }
    return &words[0];
}

static size_t definition(gf_unit unit, wanted_part wanted[MOST_PARTS])
{
    const gf_unit_info *info = gf_unit_about(unit);
    const char *at = info->written ? info->written : info->symbol;
    size_t count = 0;

    do {
        const size_t length = strcspn(at, count && !gf_starts_with(at, "delta-") ? "/-?" : "/?");

        wanted[count++] = (wanted_part){defining_word(at, length), at[length] == '?'};
        at += length + strspn(at + length, "/-?");
    } while (*at && count < MOST_PARTS);
    return count;
}

static bool add_part(parts *split, const char *start, size_t length)
{
    const gf_span part = gf_trim(start, length, gf_is_space);

    if (split->count == MOST_PARTS)
        return false;
    split->part[split->count++] = gf_words_copy(part.text, part.length);
    return true;
}

/* "kW-month" is two denominators, but "kilowatt-hour" and "GPU-hour" differ: the first is one. */
static bool add_denominator(parts *split, const char *start, size_t length)
{
    const gf_words whole = gf_words_copy(start, length);
    const word *single = find_word(whole.text, NULL);
    const size_t lead = strspn(whole.text, " ");
    const size_t first = lead + strcspn(whole.text + lead, "-* ");

    if ((single && single->kind != KIND_GPU_TIME) || first + 1 >= length)
        return add_part(split, start, length);
    return add_part(split, start, first) && add_part(split, start + first + 1, length - first - 1);
}

/* Spells "per", " a " and the middle dot as "/", and drops brackets. */
static gf_words with_slashes(const char *text)
{
    static const char *const dividers[] = {" per ", " a ", " an ", "·"};
    const gf_words spaced = gf_words_of(" %s", text);
    gf_words plain = {""};
    size_t length = 0;

    for (const char *at = spaced.text; *at;) {
        size_t skip = 0;

        for (size_t i = 0; i < GF_COUNT(dividers) && !skip; i++)
            skip = gf_starts_with(at, dividers[i]) ? strlen(dividers[i]) : 0;
        if (skip)
            plain.text[length++] = '/';
        else if (*at != '(' && *at != ')')
            plain.text[length++] = *at;
        at += skip ? skip : 1;
    }
    return plain;
}

static bool split_unit(const char *text, parts *split)
{
    for (size_t i = 0; i < GF_COUNT(contractions); i++)
        if (contractions[i].exact ? strcmp(text, contractions[i].written) == 0
                                  : gf_name_among(text, contractions[i].written))
            text = contractions[i].meaning;
    const gf_words plain = with_slashes(text);
    const char *at = plain.text;
    size_t length = strcspn(at, "/");
    bool fits = add_part(split, at, length);

    while (fits && at[length]) {
        at += length + 1;
        length = strcspn(at, "/");
        fits = add_denominator(split, at, length);
    }
    return fits;
}

static bool match_parts(const parts *split, gf_unit unit, gf_conversion *conversion)
{
    wanted_part wanted[MOST_PARTS];
    const size_t count = definition(unit, wanted);
    const word *top = *split->part[0].text ? find_word(split->part[0].text, wanted[0].word) : NULL;
    size_t next = 1;

    if (!top && (*split->part[0].text || !wanted[0].optional))
        return false;
    conversion->factor = top ? top->size / wanted[0].word->size : 1;
    conversion->offset = top ? top->offset : 0;
    for (size_t i = 1; i < count; i++) {
        const word *under =
            next < split->count ? find_word(split->part[next].text, wanted[i].word) : NULL;

        if (under) {
            conversion->factor *= wanted[i].word->size / under->size;
            next++;
        } else if (!wanted[i].optional) {
            return false;
        }
    }
    return next == split->count;
}

static bool fits_unit(const char *written, gf_unit unit, gf_conversion *conversion)
{
    const parts whole = {{gf_words_copy(written, SIZE_MAX)}, 1}; /* "Btu/h" is one word of power */
    parts split = {.count = 0};

    if (match_parts(&whole, unit, conversion))
        return true;
    return split_unit(written, &split) && match_parts(&split, unit, conversion);
}

/* "gb" is a size in bytes, but "gb/s" is as often bits. Gives "" unless the case is in doubt. */
static gf_words capitalised_bytes(const char *written)
{
    gf_words bytes = gf_words_copy(written, SIZE_MAX);
    char *at = bytes.text + (gf_starts_with(bytes.text, "$/") ? 2 : 0);

    if (!*at || !strchr("mgtp", gf_lower(*at)) || at[1] != 'b' || gf_is_letter(at[2]))
        return (gf_words){""};
    at[0] = (char)(gf_lower(at[0]) - ('a' - 'A'));
    at[1] = 'B';
    return bytes;
}

gf_unit_match gf_unit_convert(const char *written, gf_unit wanted, gf_conversion *conversion)
{
    const gf_words bytes = capitalised_bytes(written);
    const bool is_rate = wanted == U_GB_PER_S || wanted == U_GBIT_PER_S;

    *conversion = (gf_conversion){.factor = 1};
    /* Most values, and nearly all built-in ones, are in the unit's own symbol. */
    if (strcmp(written, gf_unit_about(wanted)->symbol) == 0 && *written != '%')
        return GF_UNIT_FITS;
    if (*bytes.text && !is_rate && fits_unit(bytes.text, wanted, conversion))
        return GF_UNIT_FITS;
    if (fits_unit(written, wanted, conversion))
        return GF_UNIT_FITS;
    if (!*written)
        return GF_UNIT_MISSING;
    if (*bytes.text && fits_unit(bytes.text, wanted, conversion))
        return GF_UNIT_BITS_OR_BYTES;
    for (gf_unit other = 0; other < GF_UNIT_COUNT; other++) {
        if (fits_unit(written, other, conversion)) {
            conversion->measures = gf_unit_about(other)->measures;
            return GF_UNIT_OTHER_KIND;
        }
    }
    return GF_UNIT_UNKNOWN;
}
