#include "study/steps/assumptions.h"

#include <math.h>
#include <string.h>

#include "input/money.h"
#include "plan/limit_money.h"
#include "plan/override.h"

typedef struct finder {
    gf_step s;
    const gf_site *site;
    gf_retractions *all;
    bool *marks;
} finder;

static bool is_same(const gf_retraction *a, const gf_retraction *b)
{
    return a->key == b->key && a->list == b->list && a->index == b->index &&
           strcmp(a->instead ? a->instead : "", b->instead ? b->instead : "") == 0;
}

static void add(const finder *f, gf_retraction one)
{
    size_t at = 0;

    while (at < f->all->count && !is_same(&f->all->items[at], &one))
        at++;
    if (at == GF_MOST_RETRACTIONS) {
        f->all->is_cut_short = true;
        return;
    }
    if (at == f->all->count) {
        one.place.file = gf_arena_copy(gf_step_arena(f->s), one.place.file);
        f->all->items[f->all->count++] = one;
    }
    f->marks[at] = true;
}

/* Whether some period or tier is cheaper than the price that it replaces, or pays for exports. */
static bool undercuts_price(const gf_site *site, gf_key list, gf_key price_key)
{
    const gf_value *base = site->top.values[K_GRID_PRICE];

    for (size_t i = 0; base && i < site->items[list].count; i++) {
        const gf_value *const *values = site->items[list].records[i]->values;
        const gf_value *price = values[price_key];

        if (values[K_GRID_PERIODS_EXPORT_PRICE] ||
            (price && price->number * gf_money_factor(site, price) <
                          base->number * gf_money_factor(site, base)))
            return true;
    }
    return !base;
}

/* What can be ruled out here costs no plan. */
static bool may_be_kinder(const gf_site *site, const gf_record *record, gf_key key)
{
    const gf_key_info *info = gf_key_about(key);
    const gf_value *value = record->values[key];
    const gf_value *listed =
        info->regional && gf_site_is_nowhere(site) ? NULL : gf_catalog_value(site, record, key);
    const gf_value *usual = listed ? listed : info->choose ? NULL : site->defaults[key];

    if (key == K_GRID_PERIODS || key == K_GRID_TIERS)
        return undercuts_price(site, key,
                               key == K_GRID_TIERS ? K_GRID_TIERS_PRICE : K_GRID_PERIODS_PRICE);
    if (info->kinder == GF_EITHER || info->kind != GF_KEY_NUMBER || !usual ||
        value->other_unit != usual->other_unit || !gf_is_site_money(site, value) ||
        !gf_is_site_money(site, usual))
        return true;
    return gf_kinder_by(key, value->number, usual->number) > 0;
}

/* The record in which the user wrote a value: the key's own, the top level, or their own entry. */
static const gf_record *find_holder(const gf_site *site, const gf_record *record,
                                    gf_retraction *one)
{
    const gf_value *value = record->values[one->key];

    if (record->stated[one->key] == value && record->list != K_NONE) {
        one->list = record->list;
        return record;
    }
    one->index = 0;
    for (gf_key list = 1; value->entry && list < GF_KEY_COUNT; list++) {
        for (size_t i = 0; gf_key_about(list)->defines && i < site->items[list].count; i++) {
            const gf_record *entry = site->items[list].records[i];

            if (entry->stated[one->key] && strcmp(entry->name, value->entry) == 0) {
                one->list = list;
                one->index = i;
                return entry;
            }
        }
    }
    return &site->top;
}

static void add_stated(const finder *f, gf_key read, size_t index)
{
    const gf_key key = gf_assumption_of(f->site->tree, read);
    const gf_record *record = key != K_NONE ? gf_site_record(f->site, key, index) : NULL;
    const gf_value *value = record ? record->values[key] : NULL;
    gf_retraction one = {.key = key, .index = index};

    if (!value || value->origin != GF_FROM_USER || !may_be_kinder(f->site, record, key))
        return;
    const gf_record *holder = find_holder(f->site, record, &one);
    const char *path = gf_key_about(one.list)->defines
                           ? gf_format_text(f->s, "the %s of %s.%s", gf_key_leaf(key),
                                            gf_key_name(one.list), holder->name)
                           : gf_site_setting_path(f->site, holder, key, gf_step_arena(f->s));

    one.words = gf_key_holds_keys(key) || value->numbers
                    ? path
                    : gf_format_text(f->s, "%s (%s)", path, value->text);
    one.place = value->place;
    add(f, one);
}

/* A site that says nothing of where it is may be anywhere, so the worst climates are tried. */
static void add_climate(const finder *f, gf_key harshest_in)
{
    const char *kind = gf_key_about(K_LOCATION_CLIMATE)->selects;
    gf_retraction one = {.key = K_LOCATION_CLIMATE, .place = {f->site->file, 0, 0}};
    double highest = -INFINITY;

    for (const gf_catalog_row *entry = gf_catalog_next(kind, NULL); entry;
         entry = gf_catalog_next(kind, entry)) {
        const double degrees = *gf_catalog_numbers(f->s, entry, harshest_in, NULL);

        if (degrees > highest) {
            highest = degrees;
            one.instead = entry->name;
        }
    }
    one.words = gf_format_text(f->s, "leaving out location (%s is assumed)",
                               f->site->top.values[K_LOCATION_CLIMATE]->text);
    add(f, one);
}

/* A rate has no default, and the usual one is rough, so a small difference is let be. */
static void add_rate(const finder *f)
{
    const double leeway = 0.1;
    const gf_value *rate = f->site->top.values[K_FINANCE_EXCHANGE_RATE];
    const double usual = gf_reference_rate(f->site);

    if (!rate || usual == 0 || fabs(rate->number / usual - 1) <= leeway)
        return;
    add(f, (gf_retraction){.key = K_FINANCE_EXCHANGE_RATE,
                           .instead = gf_format_text(f->s, "%s %s/USD", gf_number_text(usual).text,
                                                     gf_site_currency(f->site)),
                           .words = gf_format_text(f->s, "finance.exchange_rate (%s)", rate->text),
                           .place = rate->place});
}

void gf_find_assumptions(gf_step s, const gf_plan *plan, const gf_trace *trace, bool at_site_rate,
                         gf_retractions *all, bool *marks)
{
    finder f = {s, plan->site, all};

    f.marks = marks;
    if (!all->items)
        all->items = gf_alloc(s, GF_MOST_RETRACTIONS, sizeof *all->items);
    for (size_t i = 0; i < trace->count; i++) {
        const gf_read read = trace->reads[i];

        add_stated(&f, read.key, read.index == GF_SITE ? 0 : (size_t)read.index);
        at_site_rate = at_site_rate || read.key == K_FINANCE_EXCHANGE_RATE;
        if (read.key == K_LOCATION_CLIMATE && gf_site_is_nowhere(f.site)) {
            add_climate(&f, K_LOCATION_HOT_DRYBULB);
            add_climate(&f, K_LOCATION_HOT_WETBULB);
        }
    }
    for (gf_key key = 1; trace->whole_site && key < GF_KEY_COUNT; key++)
        for (size_t i = 0; i < gf_site_record_count(f.site, key); i++)
            add_stated(&f, key, i);
    if (at_site_rate)
        add_rate(&f);
}

void gf_retract(gf_loader *loader, const gf_retraction *retraction)
{
    if (retraction->instead)
        gf_loader_set(loader, gf_key_name(retraction->key), retraction->instead);
    else
        gf_loader_unset(loader, retraction->list, retraction->index, retraction->key);
}

static bool record_assumes(const gf_site *site, const gf_record *record, int after_layer)
{
    for (gf_key key = 1; key < GF_KEY_COUNT; key++)
        if (record->stated[key] && record->stated[key]->layer > after_layer &&
            gf_assumption_of(site->tree, key) != K_NONE)
            return true;
    return false;
}

bool gf_assumes_more(const gf_site *site, const gf_site *base)
{
    for (gf_key list = 1; list < GF_KEY_COUNT; list++)
        for (size_t i = 0; i < site->items[list].count; i++)
            if (record_assumes(site, site->items[list].records[i], base->layers))
                return true;
    return record_assumes(site, &site->top, base->layers);
}
