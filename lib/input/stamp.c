#include "input/stamp.h"

#include <math.h>

#include "core/calendar.h"
#include "core/quantity.h"

enum {
    CENTURY_PIVOT = 70
};

static size_t count_digits(const char *text)
{
    size_t count = 0;

    while (gf_is_digit(text[count]))
        count++;
    return count;
}

static size_t count_letters(const char *text)
{
    size_t count = 0;

    while (gf_is_letter(text[count]))
        count++;
    return count;
}

static int take_digits(const char **at, size_t count)
{
    int value = 0;

    for (size_t i = 0; i < count; i++)
        value = 10 * value + (*(*at)++ - '0');
    return value;
}

static void skip_any(const char **at, char first, char second)
{
    while (**at == first || **at == second)
        (*at)++;
}

/* Takes `word`, which is in lower case, if it comes next in any case. */
static bool take_word(const char **at, const char *word)
{
    size_t length = 0;

    for (; word[length]; length++)
        if (gf_lower((*at)[length]) != word[length])
            return false;
    *at += length;
    return true;
}

/* Takes a whole word that starts as one of some three-letter `names` does; gives its number from 1.
 */
static int take_name(const char **at, const char *names)
{
    for (size_t i = 0; gf_is_letter(**at) && names[3 * i]; i++) {
        const char name[] = {names[3 * i], names[3 * i + 1], names[3 * i + 2], '\0'};

        if (take_word(at, name)) {
            *at += count_letters(*at);
            *at += **at == '.';
            return (int)i + 1;
        }
    }
    return 0;
}

size_t gf_utc_offset_read(const char *text, int *minutes)
{
    if (*text != '+' && *text != '-')
        return 0;
    const char *at = text + 1;
    const size_t digits = count_digits(at);
    if (digits == 0 || digits == 3 || digits > 4)
        return 0;
    const int hours = take_digits(&at, digits == 1 ? 1 : 2);
    at += *at == ':' && count_digits(at + 1) == 2;
    const int past = count_digits(at) == 2 ? take_digits(&at, 2) : 0;
    *minutes = (*text == '-' ? -1 : 1) * (hours * GF_MINUTES_PER_HOUR + past);
    return hours <= 14 && past % 15 == 0 ? (size_t)(at - text) : 0;
}

/* A zone's name, such as CET, says only that the clock is local. */
static void take_zone(const char **at, gf_stamp *stamp, bool may_be_offset)
{
    int minutes = 0;

    skip_any(at, ' ', '(');
    if (take_word(at, "utc") || take_word(at, "gmt") || take_word(at, "z")) {
        stamp->has_offset = may_be_offset = true;
    } else if (take_word(at, "bst")) {
        stamp->has_offset = true;
        minutes = GF_MINUTES_PER_HOUR;
    }
    const size_t length = may_be_offset ? gf_utc_offset_read(*at, &minutes) : 0;
    stamp->has_offset |= length > 0;
    stamp->offset_minutes = (int16_t)minutes;
    *at += length;
    skip_any(at, ' ', ' ');
    const size_t letters = count_letters(*at);
    *at += letters == 3 || letters == 4 ? letters : 0;
    skip_any(at, ' ', ')');
}

/* 0:00, 00:00:00.000, 12:15 AM, 1 pm; and after a date, 0015 and 00.15. */
static bool take_time(const char **at, bool after_date, gf_stamp *stamp)
{
    const size_t digits = count_digits(*at);
    const bool compact = after_date && (digits == 4 || digits == 6);
    int part[3] = {0};
    size_t parts = 1;

    if (digits == 0 || (digits > 2 && !compact))
        return false;
    part[0] = take_digits(at, digits == 1 ? 1 : 2);
    for (; parts < 3; parts++) {
        const bool divided = **at == ':' || (after_date && **at == '.');

        if ((!divided && !compact) || count_digits(*at + divided) < 2)
            break;
        *at += divided;
        part[parts] = take_digits(at, 2);
    }
    if (parts == 3 && (**at == '.' || **at == ','))
        *at += 1 + count_digits(*at + 1);
    skip_any(at, ' ', ' ');
    const bool morning = take_word(at, "am") || take_word(at, "a.m.");
    const bool afternoon = !morning && (take_word(at, "pm") || take_word(at, "p.m."));
    if (morning || afternoon ? part[0] > 12 : parts == 1 && !after_date)
        return false;
    const int hour = morning || afternoon ? part[0] % 12 + 12 * afternoon : part[0];
    stamp->second = (hour * 60 + part[1]) * 60 + part[2];
    stamp->has_time = true;
    return part[1] < 60 && part[2] <= 60 && stamp->second <= GF_SECONDS_PER_DAY;
}

static bool finish_time(const char *at, bool after_date, gf_stamp *stamp)
{
    if (!take_time(&at, after_date, stamp))
        return false;
    /* Alone, "00:00-01:00" is a range; after a date, it is a time five hours behind UTC or so. */
    if (*at)
        take_zone(&at, stamp, after_date || *at == '+');
    stamp->is_range = *at == '-' || take_word(&at, "to ") || take_word(&at, "bis ");
    return !*at || stamp->is_range;
}

bool gf_stamp_read_time(const char *text, gf_stamp *stamp)
{
    return finish_time(text, false, stamp);
}

bool gf_stamp_read_hours(const char *text, gf_stamp *stamp)
{
    int hour[2];

    for (int i = 0; i < 2; i++) {
        const size_t digits = count_digits(text);

        if (digits == 0 || digits > 2)
            return false;
        hour[i] = take_digits(&text, digits);
        skip_any(&text, ' ', ' ');
        if (*text != (i == 0 ? '-' : '\0'))
            return false;
        skip_any(&text, ' ', '-');
    }
    /* Across a change of the clocks, an hour ends two later, or at its own start. */
    const int length = (hour[1] - hour[0] + GF_HOURS_PER_DAY) % GF_HOURS_PER_DAY;
    if (hour[0] >= GF_HOURS_PER_DAY || hour[1] > GF_HOURS_PER_DAY || length > 2 ||
        (length != 1 && (hour[0] < 1 || hour[0] > 3)))
        return false;
    stamp->second = hour[0] * GF_MINUTES_PER_HOUR * 60;
    stamp->has_time = stamp->is_range = true;
    return true;
}

static void set_date(gf_stamp *stamp, gf_date date)
{
    stamp->date[0] = (int16_t)date.year;
    stamp->date[1] = (int16_t)date.month;
    stamp->date[2] = (int16_t)date.day;
    stamp->year_first = true;
}

static int full_year(int year)
{
    return year >= 100 ? year : year + (year < CENTURY_PIVOT ? 2000 : 1900);
}

static bool take_date(const char **at, gf_stamp *stamp)
{
    int part[3];
    int named = -1;

    for (int i = 0; i < 3; i++) {
        const char *before = *at;

        while (i > 0 && (**at == '-' || **at == '/' || **at == '.' || **at == ' ' || **at == ','))
            (*at)++;
        const size_t digits = count_digits(*at);
        if (digits == 0 && i < 2 && named < 0) {
            part[i] = take_name(at, "janfebmaraprmayjunjulaugsepoctnovdec");
            named = i;
            if (part[i] == 0)
                return false;
        } else if (digits == 0 || digits == 3 || digits > 4 ||
                   (named < 0 && i > 0 && (*before == ' ' || *before == ','))) {
            return false;
        } else {
            part[i] = take_digits(at, digits);
        }
    }
    if (part[0] > 99)
        set_date(stamp, (gf_date){part[0], part[1], part[2]});
    else if (named >= 0)
        set_date(stamp, (gf_date){full_year(part[2]), part[named], part[1 - named]});
    for (int i = 0; i < 3 && !stamp->year_first; i++)
        stamp->date[i] = (int16_t)part[i];
    return **at != ':';
}

static bool read_text(const char *at, gf_stamp *stamp)
{
    if (take_name(&at, "montuewedthufrisatsun"))
        skip_any(&at, ' ', ',');
    if (count_digits(at) >= 8) {
        const int year = take_digits(&at, 4);
        const int month = take_digits(&at, 2);
        const gf_date date = {year, month, take_digits(&at, 2)};

        set_date(stamp, date);
        at += *at == ':';
        if (!gf_date_is_valid(date))
            return false;
    } else if (!take_date(&at, stamp)) {
        return false;
    }
    at += *at == 'T' || *at == '_';
    skip_any(&at, ' ', ',');
    return !*at || finish_time(at, true, stamp);
}

bool gf_stamp_read(const char *text, gf_stamp_form form, gf_stamp *stamp)
{
    const double last_day = 100000;
    double number = 0;

    *stamp = (gf_stamp){0};
    if (form == GF_STAMP_TEXT)
        return read_text(text, stamp);
    const size_t length = gf_typed_number_read(text, &number);
    const double days = form == GF_STAMP_SERIAL ? number + GF_SPREADSHEET_EPOCH
                        : form == GF_STAMP_UNIX_S
                            ? GF_UNIX_EPOCH + number / GF_SECONDS_PER_DAY
                            : GF_UNIX_EPOCH + number / (1000.0 * GF_SECONDS_PER_DAY);
    if (length == 0 || text[length] || days < GF_UNIX_EPOCH || days > last_day)
        return false;
    const long long seconds = llround(days * GF_SECONDS_PER_DAY);
    set_date(stamp, gf_date_of((int)(seconds / GF_SECONDS_PER_DAY)));
    stamp->second = (int32_t)(seconds % GF_SECONDS_PER_DAY);
    stamp->has_time = stamp->second != 0;
    stamp->has_offset = form != GF_STAMP_SERIAL;
    return true;
}

gf_date gf_stamp_date(const gf_stamp *stamp, gf_date_order order)
{
    const int16_t *part = stamp->date;

    if (stamp->year_first || order == GF_YEAR_FIRST)
        return (gf_date){full_year(part[0]), part[1], part[2]};
    return order == GF_DAY_FIRST ? (gf_date){full_year(part[2]), part[1], part[0]}
                                 : (gf_date){full_year(part[2]), part[0], part[1]};
}
