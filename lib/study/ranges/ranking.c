#include "study/ranges/ranking.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/names.h"

static bool turns(const gf_family_effect *effect)
{
    return effect->turns[0] || effect->turns[1];
}

static double swing_of(const gf_family_effect *effect)
{
    return fmax(fmax(effect->changes[0], effect->changes[1]), 0) -
           fmin(fmin(effect->changes[0], effect->changes[1]), 0);
}

static int weightiest_first(const void *a, const void *b)
{
    const gf_family_effect *one = a;
    const gf_family_effect *other = b;

    if (turns(one) != turns(other))
        return turns(one) ? -1 : 1;
    if (swing_of(one) != swing_of(other))
        return swing_of(one) > swing_of(other) ? -1 : 1;
    return one->family < other->family ? -1 : 1;
}

static const char *share_text(gf_step s, double share)
{
    if (!isfinite(share))
        return "?";
    if (fabs(share) < 0.005)
        return "0%";
    return gf_format_text(s, "%s%s", share < 0 ? "-" : "+",
                          gf_format_quantity(s, round(100 * fabs(share)) / 100, U_FRACTION));
}

static const char *range_text(gf_step s, const gf_reliance *reliance, gf_family family)
{
    if (!gf_family_lead(reliance, family))
        return "each its own";
    const char *low = gf_family_text(reliance, family, -1);
    const char *yearly = strstr(low, "/year"); /* said once, to fit the page */

    return gf_format_text(s, "%.*s to %s", (int)(yearly ? (size_t)(yearly - low) : strlen(low)),
                          low, gf_family_text(reliance, family, 1));
}

static void add_row(gf_step s, gf_table *table, const gf_ranking *all, const gf_family_effect *one)
{
    const gf_reliance *reliance = all->reliance;
    const gf_family family = one->family;

    gf_table_text(table, gf_family_key(reliance, family));
    gf_table_text(table, gf_family_text(reliance, family, 0));
    gf_table_text(table, range_text(s, reliance, family));
    gf_table_text(table,
                  gf_format_text(s, "%s to %s%s", share_text(s, one->changes[0] / fabs(all->cost)),
                                 share_text(s, one->changes[1] / fabs(all->cost)),
                                 turns(one) ? " !" : ""));
    gf_table_text(table, gf_family_about(family)->name);
    gf_table_number(table, all->cost + one->changes[0]);
    gf_table_number(table, all->cost + one->changes[1]);
    gf_table_text(table, one->turns[0] ? one->turns[0] : one->turns[1]);
}

static void put_turns(gf_step s, const gf_ranking *all)
{
    const char *list = "";
    const char *rules = "";

    for (const gf_family_effect *one = all->effects; one < all->effects + all->count; one++) {
        for (int end = 0; end < 2; end++) {
            if (!one->turns[end])
                continue;
            list = gf_list_add(
                gf_step_arena(s), list, ", or ",
                gf_format_text(
                    s, "%s at %s%s", gf_family_key(all->reliance, one->family),
                    gf_family_text(all->reliance, one->family, end ? 1 : -1),
                    gf_lead_has_followers(all->reliance, one->family) ? " with its family" : ""));
            if (!strstr(rules, one->turns[end]))
                rules = gf_list_add(gf_step_arena(s), rules, ", ", one->turns[end]);
        }
    }
    if (*list)
        gf_put_word(
            s, F_RANGES_TURNS,
            gf_format_text(s, "! The verdict turns inside the range: the site %s with %s (%s).",
                           all->passes ? "fails" : "passes", list, rules),
            NULL);
    else if (all->turns_together)
        gf_put_word(s, F_RANGES_TURNS,
                    gf_format_text(s,
                                   "No one default turns the verdict, but several together do "
                                   "(%s); gpufarm-risk gives the chance.",
                                   all->turns_together),
                    NULL);
}

void gf_put_ranking(gf_step s, gf_ranking *ranking)
{
    static const gf_column columns[] = {
        {"key", "Key to state", .is_text = true},
        {"assumed", "Assumed", .is_text = true},
        {"range", "Range", .is_text = true},
        {"effect", "Effect", .is_text = true},
        {"family", "Family", .is_text = true, .machine_only = true},
        {"at_low", "At low", U_MONEY, .machine_only = true},
        {"at_high", "At high", U_MONEY, .machine_only = true},
        {"turns", "Turns the verdict by", .is_text = true, .machine_only = true},
    };
    gf_table *table = NULL;

    qsort(ranking->effects, ranking->count, sizeof *ranking->effects, weightiest_first);
    for (size_t i = 0; i < ranking->count; i++) {
        const gf_family_effect *one = &ranking->effects[i];

        if (!turns(one) && swing_of(one) == 0)
            continue;
        table = table ? table : gf_put_table(s, F_RANGES_RANKING, columns, GF_COUNT(columns));
        add_row(s, table, ranking, one);
    }
    put_turns(s, ranking);
}
