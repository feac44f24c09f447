/* What a recommendation rests on: residual value, the course of rents, and prices that no one
 * stated. */
#include <math.h>

#include "stage/power/plant.h"
#include "study/steps/sourcing.h"

static const gf_sourcing_option ways_to_own[] = {GF_SOURCING_OWN, GF_SOURCING_COLOCATE};

static bool owns(gf_sourcing_option one)
{
    return one == GF_SOURCING_OWN || one == GF_SOURCING_COLOCATE;
}

static const char *money(gf_step s, double amount)
{
    return gf_format_quantity(s, amount, U_MONEY);
}

const char *gf_too_late_reason(gf_step s, const gf_sourcing_costs *all)
{
    const char *late = "";

    for (size_t i = 0; i < GF_COUNT(ways_to_own); i++) {
        const gf_sourcing_cost *at = &all->options[ways_to_own[i]];

        if (at->too_late && isfinite(at->net_present))
            late = gf_format_text(s, "%s%s%s takes %s", late, *late ? " and " : "",
                                  gf_sourcing_phrase(s, ways_to_own[i]),
                                  gf_format_quantity(s, at->lead_months, U_MONTHS));
    }
    return *late ? gf_format_text(s, " The work ends in %s, but %s.",
                                  gf_format_quantity(s, all->ends_in_months, U_MONTHS), late)
                 : late;
}

static const char *nearly_new_caveat(gf_step s, const gf_sourcing_costs *all)
{
    const char *amounts = "";

    for (size_t i = 0; i < GF_COUNT(ways_to_own); i++) {
        const gf_sourcing_cost *at = &all->options[ways_to_own[i]];

        if (at->nearly_new > 0 && isfinite(at->net_present))
            amounts =
                gf_format_text(s, "%s%s%s for %s", amounts, *amounts ? " and " : "",
                               money(s, at->nearly_new), gf_sourcing_phrase(s, ways_to_own[i]));
    }
    return *amounts ? gf_format_text(s,
                                     " Nearly new plant may not sell at its book value, so the "
                                     "ranking leaves out that residual value: %s.",
                                     amounts)
                    : amounts;
}

static const char *residual_against(gf_step s, const gf_sourcing_costs *all,
                                    gf_sourcing_option best, gf_sourcing_option rival)
{
    if (rival == GF_SOURCING_COUNT || !isfinite(all->options[rival].ranked_cost))
        return "";
    const double advantage = all->options[rival].ranked_cost - all->options[best].ranked_cost;
    const double residual =
        all->options[best].ranked_residual - all->options[rival].ranked_residual;
    if (residual > advantage)
        return gf_format_text(
            s, " All of its %s advantage over %s is residual value: without that it is %s behind.",
            money(s, advantage), gf_sourcing_phrase(s, rival), money(s, residual - advantage));
    return gf_format_text(s, " Of its %s advantage over %s, %s is residual value.",
                          money(s, advantage), gf_sourcing_phrase(s, rival),
                          residual > 0 ? money(s, residual) : "none");
}

static const char *residual_caveat(gf_step s, const gf_sourcing_costs *all, gf_sourcing_option best,
                                   gf_sourcing_option next)
{
    const gf_sourcing_option cloud = all->options[GF_SOURCING_RESERVED].ranked_cost <
                                             all->options[GF_SOURCING_ON_DEMAND].ranked_cost
                                         ? GF_SOURCING_RESERVED
                                         : GF_SOURCING_ON_DEMAND;

    if (!owns(best))
        return "";
    return gf_format_text(s, "%s%s", residual_against(s, all, best, next),
                          owns(next) ? residual_against(s, all, best, cloud) : "");
}

static const char *change_of_rents(gf_step s, double trend, const char *by)
{
    return trend == 0 ? "stay level"
                      : gf_format_text(s, "%s %s %s a year", trend < 0 ? "fall" : "rise", by,
                                       gf_format_quantity(s, fabs(trend), U_FRACTION));
}

static const char *trend_caveat(gf_step s, const gf_sourcing_costs *all, gf_sourcing_option best)
{
    const double fall = all->breakeven_fall;

    if (isnan(fall) || gf_number(s, K_FINANCE_YEARS) <= 1)
        return "";
    if (isinf(fall))
        return fall > 0 ? " No fall in cloud prices after the first year makes renting the cheaper."
                        : " Owning costs more even if cloud prices double each year.";
    return gf_format_text(
        s, " The answer turns to %s if cloud prices %s; here they %s (finance.trends.cloud).",
        owns(best) ? "renting" : "owning",
        change_of_rents(s, -fall, owns(best) == (fall > 0) ? "by more than" : "by less than"),
        change_of_rents(s, gf_number(s, K_FINANCE_CLOUD_TREND), "by"));
}

static const char *owned_caveat(gf_step s, const gf_sourcing_costs *all)
{
    if (!gf_known(s, F_COST_OWNED) || !gf_can_bridge(all))
        return "";
    if (gf_known(s, F_COST_RESALE_FORGONE))
        return gf_format_text(s,
                              " Renting would let you sell the owned groups, so keeping them is "
                              "charged the %s that they would fetch.",
                              money(s, gf_get(s, F_COST_RESALE_FORGONE)));
    return " The owned groups are taken to fetch nothing if sold, which favours keeping them; "
           "state compute.resale_price.";
}

static const char *move_caveat(gf_step s, gf_sourcing_option best)
{
    const gf_sourcing_option written = gf_in_colocation(s) ? GF_SOURCING_COLOCATE : GF_SOURCING_OWN;

    return gf_known(s, F_COST_OWNED) && owns(best) && best != written
               ? " Moving the owned groups has no price here, and neither has housing them until "
                 "then."
               : "";
}

static const char *one_run_caveat(gf_step s, gf_sourcing_option best)
{
    for (int i = 0; owns(best) && !gf_is_stated(s, K_FINANCE_YEARS) && i < gf_group_count(s); i++)
        if (gf_has(gf_in_group(s, i), K_TRAINING_TOKENS))
            return gf_format_text(
                s,
                " This takes the GPUs to work for %s; if the training run is all "
                "that they have to do, state its time, or at least 0.25 years, as finance.years.",
                gf_format_quantity(s, gf_number(s, K_FINANCE_YEARS), U_YEARS));
    return "";
}

/* The key that would replace an option's built-in price; K_NONE if the site states one. */
static gf_key indicative_price_key(gf_step s, gf_sourcing_option one)
{
    const bool reserved = one == GF_SOURCING_RESERVED;

    if (one == GF_SOURCING_OWN)
        return gf_in_colocation(s)
                   ? (gf_is_stated(s, K_FINANCE_BUILDING_PRICE) ? K_NONE : K_FINANCE_PRICES)
               : gf_is_stated(s, K_FINANCE_FACILITY) ? K_NONE
                                                     : K_FINANCE_FACILITY;
    if (one == GF_SOURCING_COLOCATE)
        return gf_has(s, K_FINANCE_COLOCATION) || gf_is_stated(s, K_FINANCE_COLOCATION_QUOTE)
                   ? K_NONE
                   : K_FINANCE_COLOCATION_QUOTE;
    const gf_key shared = reserved ? K_FINANCE_RESERVED_PRICE : K_FINANCE_CLOUD_PRICE;
    const gf_key own = reserved ? K_COMPUTE_RESERVED_PRICE : K_COMPUTE_CLOUD_PRICE;
    for (int i = 0; i < gf_group_count(s); i++)
        if (!gf_has(s, shared) && !gf_is_stated(gf_in_group(s, i), own))
            return shared;
    return K_NONE;
}

static const char *price_caveat(gf_step s, const gf_sourcing_costs *all, gf_sourcing_option best,
                                gf_sourcing_option next)
{
    const bool bridged = gf_is_bridged(all, best) || gf_is_bridged(all, next);
    const char *keys = "";

    for (gf_sourcing_option one = 0; one < GF_SOURCING_COUNT; one++) {
        const bool counts = one == best || one == next || (bridged && one == GF_SOURCING_ON_DEMAND);
        const gf_key key = counts ? indicative_price_key(s, one) : K_NONE;

        if (key != K_NONE)
            keys = gf_format_text(s, "%s%s%s", keys, *keys ? " and " : "", gf_key_name(key));
    }
    return *keys ? gf_format_text(
                       s, " This rests on indicative prices, so state %s before deciding.", keys)
                 : "";
}

const char *gf_sourcing_caveats(gf_step s, const gf_sourcing_costs *all, gf_sourcing_option best,
                                gf_sourcing_option next)
{
    return gf_format_text(s, "%s%s%s%s%s%s%s", nearly_new_caveat(s, all),
                          residual_caveat(s, all, best, next), trend_caveat(s, all, best),
                          owned_caveat(s, all), move_caveat(s, best), one_run_caveat(s, best),
                          price_caveat(s, all, best, next));
}
