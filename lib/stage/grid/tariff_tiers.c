/* Blocks of energy at different prices. */
#include "stage/grid/tariff_draft.h"

void gf_draft_add_tiers(gf_step s, gf_tariff_draft *draft)
{
    const int count = gf_item_count(s, K_GRID_TIERS);

    if (count == 0)
        return;
    if (!gf_has(s, K_GRID_PRICE))
        gf_refuse(s, K_GRID_TIERS,
                  "tiers follow on from grid.price, not from a file; keep one of them");
    if (count >= GF_MOST_TIERS)
        gf_refuse(s, K_GRID_TIERS, "there are more tiers than the limit of %d; join some",
                  GF_MOST_TIERS - 1);
    gf_tier *tiers = gf_alloc(s, (size_t)count + 1, sizeof *tiers);
    tiers[0].price = gf_number(s, K_GRID_PRICE);
    for (int i = 0; i < count; i++) {
        const gf_step tier = gf_in_item(s, i);

        tiers[i].up_to = gf_number(tier, K_GRID_TIERS_ABOVE);
        tiers[i + 1].price = gf_number(tier, K_GRID_TIERS_PRICE);
        if (i > 0 && tiers[i].up_to <= tiers[i - 1].up_to)
            gf_refuse(tier, K_GRID_TIERS_ABOVE,
                      "this tier does not start above the one before; list them in rising order");
    }
    draft->energy[0] = (gf_rate){.tiers = tiers, .count = count + 1};
    draft->tariff.period_count = 1;
}

static bool same_limits(const gf_rate *a, const gf_rate *b)
{
    bool same = a->count == b->count && a->per_day == b->per_day && a->per_kw == b->per_kw;

    for (int i = 0; same && i + 1 < a->count; i++)
        same =
            a->tiers[i].up_to == b->tiers[i].up_to && a->tiers[i].most_kwh == b->tiers[i].most_kwh;
    return same;
}

typedef enum tiering {
    UNTIERED,
    ONE_PERIOD,
    SHARED_LIMITS,
    OWN_LIMITS
} tiering;

static tiering tiering_of(const gf_tariff_draft *draft, int month)
{
    const int first = gf_month_first_hour(month);
    const gf_rate *tiered = NULL;
    bool several = false;

    for (int hour = first; hour < gf_month_first_hour(month + 1); hour++) {
        const gf_rate *rate = &draft->energy[draft->period[hour]];

        several |= draft->period[hour] != draft->period[first];
        if (rate->count > 1 && tiered && rate != tiered && !same_limits(rate, tiered))
            return OWN_LIMITS;
        tiered = rate->count > 1 ? rate : tiered;
    }
    if (!tiered)
        return UNTIERED;
    return several ? SHARED_LIMITS : ONE_PERIOD;
}

/* Neither a tariff's file nor its tiers say what they count, and utilities differ. */
void gf_draft_settle_tiers(gf_step s, gf_tariff_draft *draft)
{
    gf_tariff *tariff = &draft->tariff;

    if (tariff->period_count == 0)
        return;
    tariff->period_count++; /* for the hours that the site prices itself */
    for (int month = 0; month < GF_MONTHS; month++) {
        const tiering kind = tiering_of(draft, month);

        tariff->period = kind == UNTIERED ? tariff->period : draft->period;
        if (kind == UNTIERED || kind == ONE_PERIOD)
            continue;
        const bool stated = gf_has(s, K_GRID_TIER_BASIS);
        tariff->tiers_by_period[month] =
            stated ? gf_choice(s, K_GRID_TIER_BASIS) == GF_TIERS_BY_PERIOD : kind == OWN_LIMITS;
        if (!stated)
            gf_errors_add(
                gf_step_errors(s), GF_NOTE, gf_place_of(s, K_GRID_TIER_BASIS), gf_key_name(K_GRID),
                "where a month has several periods, tiers count %s; state grid.tier_basis if the "
                "utility does otherwise",
                kind == OWN_LIMITS ? "each period's own energy" : "the whole month's energy");
    }
}
