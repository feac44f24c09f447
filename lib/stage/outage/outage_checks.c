/* Findings about the outage. */
#include <math.h>
#include <string.h>

#include "model/outage/endurance.h"
#include "stage/battery/backup.h"
#include "stage/generator/generators.h"
#include "stage/outage/outage.h"

static void check_step(gf_step s, gf_key key, gf_relief relief)
{
    static const char *const reasons[GF_RELIEF_COUNT] = {
        [GF_RELIEF_DEFER] = "no work is flexible",
        [GF_RELIEF_CAP] = "no GPU is known to draw more than the cap",
        [GF_RELIEF_SHED] = "all of the load is critical"};
    static const char *const remedies[GF_RELIEF_COUNT] = {
        [GF_RELIEF_DEFER] = "state workload.flexible",
        [GF_RELIEF_CAP] = "state a lower outage.power_cap, on a site with `compute` and no `it`",
        [GF_RELIEF_SHED] = "state workload.critical"};

    if (!gf_is_stated(s, key) || gf_can_relieve(s, relief))
        return;
    gf_raise(s, R_UNUSED_KEY, key, "%s has no effect, since %s.", gf_key_name(key),
             reasons[relief]);
    gf_advise(s, "%s", remedies[relief]);
    gf_advise(s, "remove it");
}

static void advise_tank(gf_step item, const gf_generator *kind, double fuel, bool clears)
{
    const double enough = gf_round_up(fuel, GF_REMEDY_DIGITS);
    const bool is_gas = kind->fuel == GF_GAS;
    const char *words = gf_format_text(item, "store %s of fuel%s%s",
                                       gf_format_quantity(item, enough, is_gas ? U_MMBTU : U_L),
                                       *kind->name ? " for " : "", kind->name);

    if (clears)
        gf_advise_word(
            item, K_GENERATOR_TANK,
            gf_format_text(item, "%s %s", gf_number_text(enough).text, is_gas ? "MMBtu" : "L"),
            "%s", words);
    else
        gf_advise(item, "%s", words);
}

/* These remedies do not count on the battery. */
static void advise_generators(gf_step s, const gf_island *island, double duration_h)
{
    const double peak_kw = gf_island_peak_kw(island);
    const double all_kw = gf_generators_kw(gf_generators_of(s));

    if (gf_exceeds(peak_kw, all_kw)) {
        gf_advise(s, "add %s of generators, with fuel for %s",
                  gf_format_quantity(s, gf_round_up(peak_kw - all_kw, GF_REMEDY_DIGITS), U_KW),
                  gf_format_quantity(s, duration_h, U_H));
        return;
    }
    double *scratch = gf_alloc(s, 2 * (size_t)GF_HOURS, sizeof *scratch);
    double units[GF_ISLAND_MOST_KINDS];

    gf_island_units(island, units);
    for (int i = 0; i < island->kind_count; i++) {
        const gf_generator *kind = &island->kinds[i];
        const double fuel = gf_most_fuel(island, units, i, duration_h, scratch);

        if (fuel > kind->tank)
            advise_tank(gf_in_item(s, i), kind, fuel, island->kind_count == 1);
    }
}

static void advise_battery(gf_step s, const gf_island *island, double duration_h)
{
    const double peak_kw = gf_island_peak_kw(island);
    const bool has_power = !gf_has(s, K_BATTERY_POWER) || !gf_exceeds(peak_kw, island->battery_kw);
    const gf_backup_load load = gf_get_backup_load(s);
    /* A few hours of the year are hotter than the design day. */
    const double peak_ratio =
        gf_hours_max(gf_get_hours(s, F_LOAD_HOURS)) / gf_get(s, F_POWER_SITE_PEAK_KW);
    const double load_kwh = gf_max(peak_ratio, 1) * gf_backup_kwh(load, duration_h);
    const double backup_h = gf_round_up(gf_backup_hours(load, load_kwh), GF_REMEDY_DIGITS);
    const char *words =
        gf_format_text(s, "set battery.backup to %s", gf_format_quantity(s, backup_h, U_H));
    const double needed_kwh =
        gf_battery_required_kwh(gf_backup_kwh(load, backup_h), gf_number(s, K_BATTERY_DEPTH),
                                island->efficiency, gf_number(s, K_BATTERY_END_OF_LIFE),
                                gf_number(s, K_BATTERY_MARGIN)) /
        gf_get(s, F_BATTERY_COLD_CAPACITY);
    const bool has_capacity = gf_number_or(s, K_BATTERY_CAPACITY, INFINITY) >= needed_kwh;

    if (has_power && has_capacity && backup_h <= gf_key_about(K_BATTERY_BACKUP)->range.high) {
        gf_advise_number(s, K_BATTERY_BACKUP, backup_h, "%s", words);
        return;
    }
    gf_advise(s, "%s with at least %s and %s", words,
              gf_format_quantity(s, gf_round_up(needed_kwh, GF_REMEDY_DIGITS), U_KWH),
              gf_format_quantity(s, gf_round_up(peak_kw, GF_REMEDY_DIGITS), U_KW));
}

static void check_duration(gf_step s, const gf_island *island)
{
    const double duration_h = gf_number(s, K_OUTAGE_DURATION);
    const double min_h = gf_get(s, F_OUTAGE_MIN_H);

    if (!island) {
        gf_raise(s, R_OUTAGE_DURATION, K_OUTAGE_DURATION,
                 "The site has no battery or generator to carry it for %s.",
                 gf_format_quantity(s, duration_h, U_H));
        gf_advise(s, "add a battery or generators for %s",
                  gf_format_quantity(s, gf_get(s, F_POWER_SITE_PEAK_KW), U_KW));
        return;
    }
    if (min_h >= duration_h - GF_ISLAND_INSTANT_H)
        return;
    const char *end = gf_get_word(s, F_OUTAGE_LIMITED_BY);
    const double second_h = 1.0 / 3600;
    const gf_words worst = min_h < second_h
                               ? gf_words_of("%s", "it fails at once")
                               : gf_words_of("only %s", gf_format_quantity(s, min_h, U_H));
    gf_raise(
        s, R_OUTAGE_DURATION, K_OUTAGE_DURATION,
        "The site does not last %s from %s of start hours, and from the worst %s, for lack of %s.",
        gf_format_quantity(s, duration_h, U_H),
        gf_format_quantity(s, 1 - gf_share_lasting(gf_get_hours(s, F_OUTAGE_HOURS), duration_h),
                           U_FRACTION),
        worst.text, strcmp(end, "battery") == 0 ? "charge" : end);
    if (gf_has(s, K_BATTERY) && island->kind_count == 0)
        advise_battery(s, island, duration_h);
    advise_generators(s, island, duration_h);
    if (min_h > GF_ISLAND_INSTANT_H)
        gf_advise_number(s, K_OUTAGE_DURATION, gf_round_down(min_h, GF_REMEDY_DIGITS),
                         "plan for %s",
                         gf_format_quantity(s, gf_round_down(min_h, GF_REMEDY_DIGITS), U_H));
}

void gf_step_outage_checks(gf_step s)
{
    const gf_island *island = gf_island_of(s);

    if (gf_has(s, K_OUTAGE_DURATION))
        check_duration(s, island);
    if (!island)
        return;
    check_step(s, K_OUTAGE_DEFER_AFTER, GF_RELIEF_DEFER);
    check_step(s, K_OUTAGE_CAP_AFTER, GF_RELIEF_CAP);
    check_step(s, K_OUTAGE_POWER_CAP, GF_RELIEF_CAP);
    check_step(s, K_OUTAGE_SHED_AFTER, GF_RELIEF_SHED);
}
