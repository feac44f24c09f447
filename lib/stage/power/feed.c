/* The utility feed: its voltage, circuits and breakers. */
#include "model/electrical/circuit.h"
#include "model/electrical/distribution.h"
#include "stage/power/plant.h"

static gf_circuit feed_at(gf_step s, double volts)
{
    /* The feed is sized in kVA, so the power factor is already in its load. */
    return (gf_circuit){volts, true, 1, gf_site_code(s)};
}

static double put_feed_kva(gf_step s)
{
    const double design_kva = gf_get(s, F_POWER_DESIGN_KVA);

    if (gf_known(s, F_GRID_HIGHEST_LIMIT_KW))
        return gf_put(s, F_POWER_FEED_KVA,
                      gf_min(design_kva, gf_apparent_kva(s, gf_get(s, F_GRID_HIGHEST_LIMIT_KW))),
                      "min({power.design_kva}, {grid.highest_limit_kw} ÷ {power.power_factor})");
    if (!gf_has(s, K_GRID_IMPORT_LIMIT))
        return gf_put(s, F_POWER_FEED_KVA, design_kva, "{power.design_kva}");
    return gf_put(s, F_POWER_FEED_KVA,
                  gf_min(design_kva, gf_apparent_kva(s, gf_number(s, K_GRID_IMPORT_LIMIT))),
                  "min({power.design_kva}, {grid.import_limit} ÷ {power.power_factor})");
}

void gf_step_feed(gf_step s)
{
    if (!gf_has_own_plant(s))
        return;
    const double feed_kva = put_feed_kva(s);

    if (feed_kva == 0)
        return;
    if (!gf_take(s, F_POWER_FEED_VOLTAGE_V, K_POWER_FEED_VOLTAGE))
        gf_put(s, F_POWER_FEED_VOLTAGE_V, gf_usual_feed_voltage_v(gf_site_code(s), feed_kva), NULL);
    const gf_circuit feed = feed_at(s, gf_get(s, F_POWER_FEED_VOLTAGE_V));
    const gf_sizes breakers = feed.volts > GF_MOST_LOW_VOLTAGE_V ? gf_switchgear_sizes_a(feed.code)
                                                                 : gf_breaker_sizes_a(feed.code);
    const gf_bank circuits =
        gf_size_bank(breakers, gf_circuit_rating_a(&feed, feed_kva), 1, gf_power_redundancy(s));

    gf_put(s, F_POWER_FEEDS, circuits.installed, NULL);
    gf_put(s, F_POWER_FEED_CURRENT_A, gf_circuit_current_a(&feed, feed_kva) / circuits.duty,
           gf_format_text(s, "{power.feed_kva} × 1000 ÷ (sqrt(3) × {power.feed_voltage_v}) ÷ %s",
                          gf_number_text(circuits.duty).text));
    gf_put(s, F_POWER_FEED_BREAKER_A, circuits.unit,
           gf_format_text(s, "the next standard size from {power.feed_current_a} ÷ %s",
                          gf_number_text(gf_continuous_share(feed.code)).text));
}

void gf_step_feed_check(gf_step s)
{
    if (!gf_known(s, F_POWER_FEED_KVA) || !gf_known(s, F_BILL_PEAK_KW))
        return;
    const double feed_kw = gf_get(s, F_POWER_FEED_KVA) * gf_number(s, K_POWER_POWER_FACTOR);
    const double peak_kw = gf_get(s, F_BILL_PEAK_KW);

    if (!gf_exceeds(peak_kw, feed_kw))
        return;
    const double limit_kw = gf_round_down(feed_kw, GF_REMEDY_DIGITS);

    gf_raise(
        s, R_FEED_CAPACITY, K_BATTERY,
        "With the battery charging, imports reach %s, but the feed is sized and priced for %s.",
        gf_format_quantity(s, peak_kw, U_KW), gf_format_quantity(s, feed_kw, U_KW));
    gf_advise_number(s, K_GRID_IMPORT_LIMIT, limit_kw, "limit imports to %s",
                     gf_format_quantity(s, limit_kw, U_KW));
    gf_advise(s, "order a larger feed through power.growth_margin");
}
