/* Limits that hold while the plant is new, tried again on the years in which it has faded most. */
#include <math.h>

#include "core/show.h"
#include "plan/limit.h"
#include "stage/cost/timeline.h"
#include "study/steps/buildout.h"
#include "study/steps/variant.h"

static gf_fade fade_of(gf_step s, gf_figure figure)
{
    const gf_figure_info *info = gf_figure_about(figure);

    if (info->kind != GF_FIGURE_NUMBER)
        return GF_NO_FADE;
    return info->sees != GF_NO_FADE ? info->sees
                                    : gf_step_about(s.run->plan->order.step_of[figure])->sees;
}

static double battery_left(const gf_energy_year *energy, gf_fade seen)
{
    return seen == GF_ALL_FADE ? energy->battery_left : 1;
}

/* Whether something has faded, and no other year of its phase has less of both. */
static bool is_among_the_worst(const gf_timeline *timeline, int year, gf_fade seen)
{
    const double solar = timeline->energy[year].solar_left;
    const double battery = battery_left(&timeline->energy[year], seen);

    for (int other = 1; other <= timeline->year_count; other++) {
        const double other_solar = timeline->energy[other].solar_left;
        const double other_battery = battery_left(&timeline->energy[other], seen);

        if (gf_phase_in_year(timeline, other) == gf_phase_in_year(timeline, year) &&
            other_solar <= solar && other_battery <= battery &&
            (other_solar < solar || other_battery < battery || other < year))
            return false;
    }
    return solar < 1 || battery < 1;
}

/* Makes the variant the site in `year`, with plant as small as what is left of it. */
static void age(gf_step s, gf_variant *variant, int year, gf_fade seen)
{
    const gf_energy_year *energy = &gf_timeline_of(s)->energy[year];
    const double left = battery_left(energy, seen);

    gf_build_up_to(s, variant, year);
    const double solar_kw = gf_variant_number(variant, F_SOLAR_CAPACITY_KW, GF_SITE);
    const double bank_kwh = gf_variant_number(variant, F_BATTERY_CAPACITY_KWH, GF_SITE);
    const double bank_kw = gf_variant_number(variant, F_BATTERY_POWER_KW, GF_SITE);
    const double backup_h = gf_variant_number(variant, F_BATTERY_REQUIRED_H, GF_SITE);

    gf_build_up_to(s, variant, year);
    if (solar_kw > 0)
        gf_variant_set_number(variant, K_SOLAR_CAPACITY, GF_SITE, solar_kw * energy->solar_left);
    if (bank_kwh > 0 && left < 1) {
        gf_variant_set_number(variant, K_BATTERY_CAPACITY, GF_SITE, bank_kwh * left);
        gf_variant_set_number(variant, K_BATTERY_POWER, GF_SITE, bank_kw);
        gf_variant_set_number(variant, K_BATTERY_BACKUP, GF_SITE, backup_h * left);
    }
}

/* The year in which a limit is broken by the most; zero if it is in none. */
typedef struct worst_year {
    int year;
    double value, excess;
} worst_year;

static void raise_faded_requirement(gf_step s, const gf_limit *limit, worst_year worst)
{
    const gf_unit unit = gf_figure_about(limit->figure)->unit;
    const bool low = worst.value < limit->min;
    const double bound = low ? limit->min : limit->max;
    const gf_value *end = limit->record->stated[low ? K_REQUIRE_MIN : K_REQUIRE_MAX];
    const char *currency = gf_currency_code(s);
    gf_finding finding = gf_finding_of(R_FADED_REQUIREMENT, end->place);

    finding.message = gf_format_text(
        s, "As the plant fades, %s %s to %s in year %d, %s the limit of %s.", limit->name,
        low ? "falls" : "rises", gf_show_against(worst.value, bound, unit, currency).text,
        worst.year, low ? "below" : "above",
        gf_show(bound, unit, currency, GF_MACHINE_DIGITS).text);
    finding.remedy = gf_format_text(
        s, "build to a stricter limit than is needed, or add supply before year %d under buildout",
        worst.year);
    finding.subject = limit->record->name;
    finding.from_policy = limit->from_policy;
    gf_run_add_finding(s.run, finding);
}

static bool is_at_risk(gf_step s, const gf_limit_outcomes *all, size_t i, gf_fade seen)
{
    return all->states[i] == GF_LIMIT_HELD && all->limits[i].key == K_NONE &&
           fade_of(s, all->limits[i].figure) == seen;
}

static void check_limits(gf_step s, const gf_limit_outcomes *all, gf_fade seen)
{
    const gf_timeline *timeline = gf_timeline_of(s);
    worst_year *worst = gf_alloc(s, all->count, sizeof *worst);
    gf_variant *variant = gf_variant_new(s);

    for (int year = 1; year <= timeline->year_count; year++) {
        if (!is_among_the_worst(timeline, year, seen))
            continue;
        age(s, variant, year, seen);
        for (size_t i = 0; i < all->count; i++) {
            const gf_limit *limit = &all->limits[i];

            /* A build-out may renumber the groups. */
            if (!is_at_risk(s, all, i, seen) ||
                (limit->group != GF_SITE && timeline->phase_count > 1))
                continue;
            const double value = gf_variant_number(variant, limit->figure, limit->group);

            if (gf_limit_excess(limit, value) > worst[i].excess)
                worst[i] = (worst_year){year, value, gf_limit_excess(limit, value)};
        }
    }
    for (size_t i = 0; i < all->count; i++)
        if (worst[i].year)
            raise_faded_requirement(s, &all->limits[i], worst[i]);
}

void gf_study_step_faded_requirement(gf_step s)
{
    static const gf_fade fades[] = {GF_SOLAR_FADE, GF_ALL_FADE};

    if (!gf_known(s, F_REQUIRE_OUTCOMES))
        return;
    const gf_limit_outcomes *all = gf_get_object(s, F_REQUIRE_OUTCOMES);

    for (size_t f = 0; f < GF_COUNT(fades); f++) {
        bool any = false;

        for (size_t i = 0; i < all->count; i++)
            any |= is_at_risk(s, all, i, fades[f]);
        if (any)
            check_limits(s, all, fades[f]);
    }
}
