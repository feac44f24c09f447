#include "input/validate.h"

#include <string.h>

#include "input/money.h"

static bool check_currency(gf_draft *draft)
{
    const gf_value *currency = draft->site->top.values[K_FINANCE_CURRENCY];
    const gf_value *rate = draft->site->top.values[K_FINANCE_EXCHANGE_RATE];

    if (strlen(currency->text) != 3 || strspn(currency->text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") != 3) {
        gf_draft_refuse(draft, currency->place, gf_key_name(K_FINANCE_CURRENCY),
                        "'%.40s' is not a currency code; write three capitals, such as EUR",
                        currency->text);
        return false;
    }
    if (rate && !rate->none && !gf_is_site_money(draft->site, rate))
        gf_draft_refuse(draft, rate->place, gf_key_name(K_FINANCE_EXCHANGE_RATE),
                        "'%s' is not a rate for the site's currency, %s; state finance.currency",
                        rate->text, currency->text);
    return true;
}

static bool is_missing(const gf_site *site, const gf_record *record, gf_key key)
{
    const gf_key parent = site->tree->parent[key];
    const gf_value *section = record->stated[parent];

    return !record->values[key] && !site->top.stated[key] &&
           (parent == record->list || (section && !section->none)) &&
           !(record->list == K_NONE && site->tree->list[key] != K_NONE);
}

static void check_record(gf_draft *draft, const gf_record *record, bool currency_is_known)
{
    gf_site *site = draft->site;
    gf_complaint why;

    for (gf_key key = 1; key < GF_KEY_COUNT; key++) {
        const gf_value *value = record->stated[key];

        if (!value && !site->tree->required[key])
            continue;
        if (value && !value->none && currency_is_known && key != K_FINANCE_EXCHANGE_RATE &&
            gf_money_is_foreign(site, value, &why))
            gf_draft_refuse(draft, value->place, gf_site_key_path(site, record, key, &site->arena),
                            "%s", why.text);
        if (!value && is_missing(site, record, key))
            gf_draft_refuse(draft, gf_site_place(site, record, key),
                            gf_site_key_path(site, record, key, &site->arena),
                            "this key is missing; state it");
    }
}

static void check_policy(gf_draft *draft)
{
    static const gf_key allowed[] = {
        K_VERSION,    K_NAME,        K_LABELS,  K_EXTENDS,          K_REQUIRE,
        K_MUST_STATE, K_NEVER_WAIVE, K_FINANCE, K_FINANCE_CURRENCY, K_FINANCE_EXCHANGE_RATE};
    const gf_site *site = draft->site;

    for (gf_key key = 1; key < GF_KEY_COUNT; key++) {
        const gf_key parent = site->tree->parent[key];
        bool fits = !site->top.stated[key] || (parent != K_NONE && parent != K_FINANCE);

        for (size_t i = 0; i < GF_COUNT(allowed); i++)
            fits = fits || key == allowed[i];
        if (!fits)
            gf_draft_refuse(draft, site->top.stated[key]->place, gf_key_name(key),
                            "a policy cannot state this; it holds require, must_state, labels, "
                            "never_waive, finance.currency and finance.exchange_rate");
    }
    if (draft->valid && site->items[K_REQUIRE].count == 0 && !site->top.stated[K_NEVER_WAIVE] &&
        !site->top.stated[K_MUST_STATE])
        gf_draft_refuse(draft, (gf_place){site->file, 0, 0}, NULL,
                        "the policy sets no limit; add some under `require`");
}

void gf_validate(gf_draft *draft)
{
    const gf_site *site = draft->site;
    const bool currency_is_known = check_currency(draft);

    check_record(draft, &site->top, currency_is_known);
    for (gf_key list = 1; list < GF_KEY_COUNT; list++)
        for (size_t i = 0; i < site->items[list].count; i++)
            check_record(draft, site->items[list].records[i], currency_is_known);
    if (draft->is_policy)
        check_policy(draft);
    else if (draft->valid && !site->top.stated[K_COMPUTE] && !site->top.stated[K_IT_POWER] &&
             !site->top.stated[K_IT_PROFILE])
        gf_draft_refuse(draft, (gf_place){site->file, 0, 0}, NULL,
                        "the site has no load; state `compute`, such as {system: dgx-h100, nodes: "
                        "32}, or `it`, such as {power: 1 MW}");
}
