/* The money in a limit, brought into the site's currency. */
#ifndef GF_PLAN_LIMIT_MONEY_H
#define GF_PLAN_LIMIT_MONEY_H

#include "input/site.h"

/* Converts `amount`, which `holder`, the site or one of its policies, wrote as `text`. Sets
 * `at_site_rate` if a policy's amount rests on the site's own exchange rate. */
bool gf_limit_money(const gf_site *site, const gf_site *holder, const char *text,
                    gf_quantity *amount, bool *at_site_rate, gf_complaint *why);

/* What a dollar buys in the site's currency, by a policy in that currency or else roughly; or 0. */
double gf_reference_rate(const gf_site *site);

#endif
