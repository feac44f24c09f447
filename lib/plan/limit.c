#include "plan/limit.h"

#include <math.h>
#include <string.h>

#include "core/show.h"
#include "core/spelling.h"
#include "core/text.h"
#include "input/named_quantity.h"
#include "plan/input_use.h"
#include "plan/limit_money.h"

typedef struct reader {
    const gf_site *site;
    const gf_site *holder; /* the site or policy whose limits are being read */
    gf_arena *arena;
    gf_errors *errors;
    gf_limit *limits;
    size_t count;
    bool sound;
} reader;

bool gf_list_holds(const gf_value *list, const char *word)
{
    for (size_t i = 0; list && i < list->count; i++)
        if (gf_same_name(list->texts[i], word))
            return true;
    return false;
}

bool gf_lists_meet(const gf_value *list, const gf_value *other)
{
    for (size_t i = 0; other && i < other->count; i++)
        if (gf_list_holds(list, other->texts[i]))
            return true;
    return false;
}

static void refuse(reader *r, const gf_limit *limit, gf_place place, const char *why)
{
    gf_errors_add(r->errors, GF_ERROR, place, limit->name, "%s", why);
    r->sound = false;
}

/* The figure's name carries its unit, so a bare number will do; but not for a share, where 60 is
 * more likely 60% than 6,000%. */
static bool read_quantity(const char *text, const gf_figure_info *figure, gf_quantity *quantity,
                          gf_complaint *why)
{
    *quantity = (gf_quantity){0};
    return (!gf_unit_is_share(figure->unit) &&
            gf_number_read(text, strlen(text), &quantity->number)) ||
           gf_named_quantity_read(figure->name, text, figure->unit, quantity, why);
}

/* The first bound picks among a key's units. */
static bool read_key_quantity(const char *text, gf_limit *limit, bool is_first,
                              gf_quantity *quantity, gf_complaint *why)
{
    const gf_key_info *info = gf_key_about(limit->key);
    gf_value value = {0};
    gf_arena scratch = {0};
    gf_complaint other;

    *quantity = (gf_quantity){0};
    if ((gf_unit_is_money(limit->unit) && gf_number_read(text, strlen(text), &quantity->number)) ||
        gf_named_quantity_read(info->name, text, limit->unit, quantity, why))
        return true;
    const bool read = is_first && gf_value_read(&scratch, limit->key, &(gf_node){.text = text},
                                                NULL, &value, &other);
    gf_arena_free(&scratch);
    if (read) {
        *quantity = (gf_quantity){value.number, value.currency};
        limit->unit = gf_value_unit(info, &value);
    }
    return read;
}

static double read_bound(reader *r, gf_limit *limit, gf_key key, double otherwise)
{
    const gf_value *stated = limit->record->stated[key];
    const bool is_first = key == K_REQUIRE_MIN || !limit->record->stated[K_REQUIRE_MIN];
    gf_quantity quantity;
    gf_complaint why;

    if (!stated)
        return otherwise;
    bool sound = limit->key != K_NONE
                     ? read_key_quantity(stated->text, limit, is_first, &quantity, &why)
                     : read_quantity(stated->text, gf_figure_about(limit->figure), &quantity, &why);
    if (sound && limit->applies && gf_unit_is_money(limit->unit))
        sound =
            gf_limit_money(r->site, r->holder, stated->text, &quantity, &limit->at_site_rate, &why);
    if (!sound)
        refuse(r, limit, stated->place, why.text);
    return sound ? quantity.number : otherwise;
}

/* A misspelt choice would otherwise fail every site, without saying why. */
static void check_choices(reader *r, const gf_limit *limit)
{
    const gf_value *allowed = limit->record->stated[K_REQUIRE_ONE_OF];
    const gf_key_kind kind = gf_key_about(limit->key)->kind;
    gf_complaint why;

    for (size_t i = 0; (kind == GF_KEY_CHOICE || kind == GF_KEY_FLAG) && i < allowed->count; i++)
        if (!gf_value_read(r->arena, limit->key, &(gf_node){.text = allowed->texts[i]}, NULL,
                           &(gf_value){0}, &why))
            refuse(r, limit, allowed->place, why.text);
}

static void read_bounds(reader *r, gf_limit *limit)
{
    const gf_value *const *stated = limit->record->stated;
    const bool on_key = limit->key != K_NONE;
    const bool is_word = on_key ? !gf_key_is_numeric(limit->key)
                                : gf_figure_about(limit->figure)->kind == GF_FIGURE_WORD;
    const bool has_bound = stated[K_REQUIRE_MIN] || stated[K_REQUIRE_MAX];
    const char *what = on_key ? "input" : "figure";
    const gf_place place = limit->record->place;

    limit->unit = on_key ? gf_key_about(limit->key)->unit : gf_figure_about(limit->figure)->unit;
    if (is_word && has_bound) {
        refuse(r, limit, place, gf_words_of("this %s is a word; limit it with one_of", what).text);
    } else if (!is_word && stated[K_REQUIRE_ONE_OF]) {
        refuse(r, limit, place,
               gf_words_of("this %s is a number; limit it with min or max", what).text);
    } else if (on_key && stated[K_REQUIRE_BASIS]) {
        refuse(r, limit, place, "an input has no basis; give that to a limit on a figure");
    } else if (!has_bound && !stated[K_REQUIRE_ONE_OF] && !stated[K_REQUIRE_BASIS]) {
        refuse(r, limit, place, "no limit is set; state min, max or one_of");
    } else {
        limit->min = read_bound(r, limit, K_REQUIRE_MIN, -INFINITY);
        limit->max = read_bound(r, limit, K_REQUIRE_MAX, INFINITY);
        if (limit->min > limit->max)
            refuse(r, limit, place, "min is above max; swap them");
        if (on_key && is_word)
            check_choices(r, limit);
    }
}

/* A section that takes a bare value, as `workload.model` does, stands for that value. */
static bool find_key(reader *r, gf_limit *limit, gf_place place)
{
    gf_input input;

    if (!gf_input_find(r->site, limit->name, place, r->arena, &input, r->errors))
        return false;
    const gf_key shorthand = gf_key_about(input.key)->shorthand;
    limit->key = shorthand != K_NONE ? shorthand : input.key;
    limit->item = input.item;
    limit->group = GF_SITE;
    if (gf_site_record(r->site, limit->key, 0) == &r->site->top && !r->site->top.values[limit->key])
        limit->figure = gf_figure_like(limit->key);
    return true;
}

static bool find_figure(reader *r, gf_limit *limit, gf_place place)
{
    if (gf_figure_find(NULL, limit->name, place, &limit->figure, &limit->group, r->errors))
        return false;
    const bool has_group = !gf_figure_find(r->site, limit->name, place, &limit->figure,
                                           &limit->group, limit->from_policy ? NULL : r->errors);
    limit->group = has_group ? limit->group : GF_NO_SUCH_GROUP;
    return has_group || limit->from_policy;
}

static void read_limit(reader *r, const gf_record *record)
{
    const gf_value *key = record->stated[K_REQUIRE_KEY];
    const gf_value *named = key ? key : record->stated[K_REQUIRE_FIGURE];
    const gf_value *labels = record->stated[K_REQUIRE_LABELS];
    const gf_place place = named ? named->place : record->place;
    const bool on_key = key || (!named && gf_key_named(record->name) != K_NONE &&
                                gf_figure_named(record->name) == F_NONE);
    gf_limit limit = {.record = record,
                      .name = named ? named->text : record->name,
                      .from_policy = r->holder != r->site,
                      .applies = !labels || gf_lists_meet(labels, r->site->top.stated[K_LABELS])};

    if (!(on_key ? find_key(r, &limit, place) : find_figure(r, &limit, place))) {
        r->sound = false;
        return;
    }
    if (gf_starts_with(limit.name, "require."))
        refuse(r, &limit, record->place, "the count of limits cannot itself be limited; remove it");
    read_bounds(r, &limit);
    gf_limit *all = gf_arena_grow(r->arena, r->limits, r->count, sizeof *all);
    if (all) {
        all[r->count++] = limit;
        r->limits = all;
    }
}

static void read_limits_of(reader *r, const gf_site *holder)
{
    r->holder = holder;
    for (size_t i = 0; i < holder->items[K_REQUIRE].count; i++)
        read_limit(r, holder->items[K_REQUIRE].records[i]);
}

gf_status gf_limits_read(const gf_site *site, gf_arena *arena, const gf_limit **limits,
                         size_t *count, gf_errors *errors)
{
    reader r = {.site = site, .arena = arena, .errors = errors, .sound = true};

    read_limits_of(&r, site);
    for (const gf_policy *policy = site->policies; policy; policy = policy->next)
        read_limits_of(&r, policy->site);
    *limits = r.limits;
    *count = r.count;
    if (arena->failed)
        return GF_NO_MEMORY;
    return r.sound ? GF_OK : GF_BAD_INPUT;
}

double gf_limit_excess(const gf_limit *limit, double value)
{
    if (isfinite(limit->min) && gf_exceeds(limit->min, value))
        return limit->min - value;
    return isfinite(limit->max) && gf_exceeds(value, limit->max) ? value - limit->max : 0;
}

bool gf_limits_capital(const gf_limit *limit)
{
    return limit->figure == F_COST_CAPEX || limit->figure == F_COST_NET_CAPEX;
}

gf_words gf_show_against(double value, double bound, gf_unit unit, const char *currency)
{
    int digits = GF_REPORT_DIGITS;

    while (digits < GF_MACHINE_DIGITS && gf_round(value, digits) == gf_round(bound, digits))
        digits++;
    return gf_show(value, unit, currency, digits);
}

const char *gf_limit_in_words(const gf_limit *limit, const char *currency, gf_arena *arena)
{
    const gf_value *allowed = limit->record->stated[K_REQUIRE_ONE_OF];
    const gf_unit unit = limit->unit;
    const bool has_min = isfinite(limit->min);
    const bool has_max = isfinite(limit->max);

    if (!has_min && !has_max)
        return allowed ? gf_arena_copy(arena, allowed->text) : "modelled";
    const gf_words first =
        gf_show(has_min ? limit->min : limit->max, unit, currency, GF_EXPLAIN_DIGITS);
    if (has_min && has_max)
        return gf_arena_format(arena, "%s to %s", first.text,
                               gf_show(limit->max, unit, currency, GF_EXPLAIN_DIGITS).text);
    return gf_arena_format(arena, "at %s %s", has_min ? "least" : "most", first.text);
}
