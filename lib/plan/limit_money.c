#include "plan/limit_money.h"

#include <string.h>

#include "input/money.h"
#include "plan/limit.h"

/* A steady currency seldom moves further than this against the dollar in some years. */
static const double WILD_FACTOR = 1.5;

static bool keeps_books_in(const gf_site *site, const char *code)
{
    return strcmp(gf_site_currency(site), code) == 0;
}

/* 0 if it is not stated. */
static double per_dollar(const gf_site *site)
{
    const gf_value *rate = site->top.values[K_FINANCE_EXCHANGE_RATE];

    return keeps_books_in(site, "USD") ? 1 : rate ? rate->number : 0;
}

double gf_reference_rate(const gf_site *site)
{
    for (const gf_policy *policy = site->policies; policy; policy = policy->next)
        if (keeps_books_in(policy->site, gf_site_currency(site)) && per_dollar(policy->site) > 0)
            return per_dollar(policy->site);
    return gf_usual_per_dollar(gf_site_currency(site));
}

/* Such a policy judges the rate itself. */
static bool limits_rate(const gf_site *site, const gf_site *policy)
{
    for (size_t i = 0; i < policy->items[K_REQUIRE].count; i++) {
        const gf_record *limit = policy->items[K_REQUIRE].records[i];
        const gf_value *key = limit->stated[K_REQUIRE_KEY];
        const gf_value *labels = limit->stated[K_REQUIRE_LABELS];

        if (gf_key_named(key ? key->text : limit->name) == K_FINANCE_EXCHANGE_RATE &&
            (!labels || gf_lists_meet(labels, site->top.stated[K_LABELS])))
            return true;
    }
    return false;
}

/* The rate converts built-in prices as well as limits, so it can flatter either way. */
static bool is_rate_credible(const gf_site *site, const gf_site *policy, bool converts_limit,
                             gf_complaint *why)
{
    const gf_value *rate = site->top.values[K_FINANCE_EXCHANGE_RATE];
    const double usual = gf_reference_rate(site);

    if (!rate || keeps_books_in(site, "USD") || limits_rate(site, policy))
        return true;
    if (usual == 0)
        return !converts_limit ||
               gf_complain(why,
                           "the site's rate of '%.40s' cannot be checked; have the policy "
                           "limit the key finance.exchange_rate",
                           rate->text);
    return gf_max(rate->number / usual, usual / rate->number) <= WILD_FACTOR ||
           gf_complain(why,
                       "the site's rate of '%.40s' is far from the usual %s %s/USD; correct "
                       "it, or have the policy limit the key finance.exchange_rate",
                       rate->text, gf_number_text(gf_round(usual, 3)).text, gf_site_currency(site));
}

static bool convert_own(const gf_site *site, const char *text, gf_quantity *amount,
                        gf_complaint *why)
{
    const gf_value money = {.text = text, .number = amount->number, .currency = amount->currency};

    amount->number *= gf_money_factor(site, &money);
    return !gf_money_is_foreign(site, &money, why);
}

/* A sign that several currencies share is read by the policy's books, not the site's. */
static const char *currency_meant(const gf_site *policy, const gf_currency *written)
{
    if (gf_currency_means(*written, gf_site_currency(policy)))
        return gf_site_currency(policy);
    return gf_currency_means(*written, "USD") ? "USD" : written->code;
}

bool gf_limit_money(const gf_site *site, const gf_site *holder, const char *text,
                    gf_quantity *amount, bool *at_site_rate, gf_complaint *why)
{
    if (holder == site)
        return convert_own(site, text, amount, why);
    const char *from = currency_meant(holder, &amount->currency);
    const char *to = gf_site_currency(site);
    const bool is_other = strcmp(from, "USD") != 0 && !keeps_books_in(holder, from);

    if (amount->number == 0 || keeps_books_in(site, from) ||
        (is_other && gf_currency_means(amount->currency, to)))
        return is_rate_credible(site, holder, false, why);
    const double from_rate = is_other ? 0 : keeps_books_in(holder, from) ? per_dollar(holder) : 1;
    const bool policy_has_rate = keeps_books_in(holder, to) && per_dollar(holder) > 0;
    const double to_rate = per_dollar(policy_has_rate ? holder : site);

    if (from_rate == 0)
        return gf_complain(why,
                           "'%.40s' is in %s, but the site's currency is %s; give the policy "
                           "that finance.currency and its finance.exchange_rate",
                           text, from, to);
    if (to_rate == 0)
        return gf_complain(why,
                           "'%.40s' is in %s, but the site's currency is %s; state "
                           "finance.exchange_rate in %s/USD in the site",
                           text, from, to, to);
    amount->number *= to_rate / from_rate;
    *at_site_rate = !policy_has_rate && !keeps_books_in(site, "USD");
    return is_rate_credible(site, holder, *at_site_rate, why);
}
