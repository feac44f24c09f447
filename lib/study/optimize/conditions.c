/* What a design must meet: the load, and the site's and its policies' limits. */
#include <math.h>

#include "plan/waiver.h"
#include "study/optimize/search.h"

/* Unserved energy is weighed against this many hours of the peak load. */
static const double gross_unserved_h = 2;

static void add(gf_search *s, gf_condition condition)
{
    gf_condition *all = gf_arena_grow(&s->arena, s->conditions, s->condition_count, sizeof *all);

    if (!all) {
        s->status = GF_NO_MEMORY;
        return;
    }
    condition.lowest = INFINITY;
    condition.highest = -INFINITY;
    all[s->condition_count++] = condition;
    s->conditions = all;
}

static bool is_waived(const gf_search *s, gf_rule rule, int group, bool from_policy)
{
    gf_finding finding = gf_finding_of(rule, GF_NOWHERE);

    finding.group = group >= 0 ? gf_site_group_name(s->site, (size_t)group) : NULL;
    finding.from_policy = from_policy;
    return gf_is_waived(s->site, &finding);
}

/* A share near all or nothing is judged by what is left of it. */
static double scale_of(gf_figure figure, double bound)
{
    if (gf_figure_about(figure)->unit == U_FRACTION && bound <= 1)
        return gf_max(gf_min(bound, 1 - bound), 1e-3);
    return bound != 0 ? fabs(bound) : 1;
}

void gf_require_share(gf_search *s, double share)
{
    s->conditions[GF_RENEWABLE].bound = share;
    s->conditions[GF_RENEWABLE].scale = scale_of(F_ENERGY_RENEWABLE_FRACTION, share);
}

void gf_require_duration(gf_search *s)
{
    const double hours = s->site->top.values[K_OUTAGE_DURATION]->number;

    add(s, (gf_condition){gf_key_name(K_OUTAGE_DURATION), F_OUTAGE_MIN_H, GF_SITE, .is_least = true,
                          .bound = hours, .scale = hours,
                          .place = gf_site_place(s->site, &s->site->top, K_OUTAGE_DURATION)});
}

static void add_end(gf_search *s, const gf_limit *limit, bool is_least, bool may_go_unserved)
{
    const gf_value *if_present = limit->record->stated[K_REQUIRE_IF_PRESENT];
    const double bound = is_least ? limit->min : limit->max;

    if (!isfinite(bound) || s->status != GF_OK)
        return;
    const gf_place place = limit->record->stated[is_least ? K_REQUIRE_MIN : K_REQUIRE_MAX]->place;
    gf_condition *served = &s->conditions[GF_SERVED];

    if (limit->figure == F_ENERGY_RENEWABLE_FRACTION && is_least) {
        if (bound > s->conditions[GF_RENEWABLE].bound) {
            gf_require_share(s, bound);
            s->conditions[GF_RENEWABLE].place = place;
        }
    } else if (limit->figure == F_ENERGY_UNSERVED_KWH && !is_least && bound > 0 &&
               may_go_unserved && (served->bound == 0 || bound < served->bound)) {
        served->bound = bound;
        served->scale = gf_max(served->scale, bound);
        served->place = place;
    } else {
        add(s, (gf_condition){limit->name, limit->figure, limit->group, is_least,
                              if_present && if_present->number != 0, bound,
                              scale_of(limit->figure, bound), place});
    }
}

gf_key gf_import_limit_key(const gf_site *site)
{
    if (gf_site_has(site, K_GRID_CURTAILMENT))
        return K_GRID_CURTAILMENT_FIRM;
    return gf_site_has(site, K_GRID_IMPORT_LIMIT_PROFILE) ? K_GRID_IMPORT_LIMIT_PROFILE
                                                          : K_GRID_IMPORT_LIMIT;
}

/* Load may go unserved only where the site both waives the finding and says how much. */
void gf_read_conditions(gf_search *s)
{
    const bool has_grid = gf_site_has(s->site, K_GRID);
    const bool may_go_unserved =
        is_waived(s, has_grid ? R_GRID_LIMIT : R_UNSERVED_ENERGY, GF_SITE, false);
    const gf_limit *limits = NULL;
    size_t count = 0;

    if (s->status == GF_OK)
        s->status = gf_limits_read(s->site, &s->arena, &limits, &count, s->errors);
    add(s, (gf_condition){gf_figure_name(F_ENERGY_UNSERVED_KWH), F_ENERGY_UNSERVED_KWH, GF_SITE,
                          .scale = gross_unserved_h * s->peak_kw,
                          .place =
                              gf_site_place(s->site, &s->site->top, gf_import_limit_key(s->site))});
    add(s, (gf_condition){gf_figure_name(F_ENERGY_RENEWABLE_FRACTION), F_ENERGY_RENEWABLE_FRACTION,
                          GF_SITE, .is_least = true, .scale = 1, .place = {s->site->file, 0, 0}});
    for (size_t i = 0; s->status == GF_OK && i < count; i++) {
        const gf_limit *limit = &limits[i];

        if (!limit->applies || limit->figure == F_NONE || limit->group == GF_NO_SUCH_GROUP ||
            is_waived(s, R_REQUIREMENT, limit->group, limit->from_policy))
            continue;
        add_end(s, limit, true, may_go_unserved);
        add_end(s, limit, false, may_go_unserved);
    }
}

double gf_condition_value(gf_search *s, const gf_condition *condition)
{
    const gf_slot *slot = NULL;

    if (s->status != GF_OK)
        return NAN;
    const gf_status status =
        gf_plan_figure(s->plan, condition->figure, condition->group, &slot, s->errors);
    s->status = status == GF_ABSENT ? GF_OK : status;
    return status == GF_OK ? slot->number : NAN;
}

double gf_excess_of(const gf_condition *condition, double value)
{
    const double more = condition->is_least ? condition->bound : value;
    const double less = condition->is_least ? value : condition->bound;
    const double excess = (more - less) / condition->scale;

    return gf_exceeds(more, less) ? excess : gf_min(excess, 0);
}

/* A figure that only the groups have is left to the plan's own findings. */
double gf_condition_excess(gf_search *s, const gf_condition *condition)
{
    const double value = gf_needs_backup(condition) ? gf_outage_value(s, condition)
                                                    : gf_condition_value(s, condition);

    if (isnan(value))
        return condition->if_present || s->status != GF_OK ||
                       gf_step_about(s->plan->order.step_of[condition->figure])->per_group
                   ? -1
                   : 1;
    const bool is_noise = condition == &s->conditions[GF_SERVED] && condition->bound == 0 &&
                          value <= 1e-9 * gf_search_number(s, F_ENERGY_LOAD_KWH);

    return is_noise ? 0 : gf_excess_of(condition, value);
}

bool gf_follows_other_energy(const gf_search *s, const gf_condition *c)
{
    const gf_dispatch_problem *supply = &s->problem.supply;
    const bool grid_alone = supply->tariff && supply->prime_count == 0;
    const bool one_engine = !supply->tariff && supply->prime_count == 1 &&
                            supply->primes[0].kind->idle_fuel_per_h == 0 &&
                            supply->primes[0].kind->min_load == 0;

    if (s->site->items[K_CONTRACTS].count > 0 &&
        (c->figure == F_ENERGY_RENEWABLE_FRACTION_MARKET || c->figure == F_CARBON_MARKET_TONNES))
        return false;
    if (c->is_least)
        return c->figure == F_ENERGY_RENEWABLE_FRACTION_MARKET && c->bound > 0 &&
               (grid_alone || one_engine);
    if (c->figure == F_CARBON_TONNES || c->figure == F_CARBON_MARKET_TONNES ||
        c->figure == F_CARBON_G_PER_KWH)
        return one_engine || (grid_alone && gf_site_has(s->site, K_GRID_CARBON));
    if (c->figure == F_ENERGY_GENERATOR_KWH || c->figure == F_ENERGY_FUEL_L ||
        c->figure == F_ENERGY_GAS_MMBTU)
        return one_engine;
    return c->figure == F_ENERGY_IMPORT_KWH && grid_alone;
}

double gf_other_limit_kwh(gf_search *s)
{
    double limit_kwh = INFINITY;

    for (const gf_condition *c = s->conditions; c && c < s->conditions + s->condition_count; c++) {
        if (!gf_follows_other_energy(s, c) || gf_search_number(s, F_ENERGY_UNSERVED_KWH) > 0)
            continue;
        const double other_kwh =
            gf_search_number(s, F_ENERGY_IMPORT_KWH) + gf_search_number(s, F_ENERGY_GENERATOR_KWH);
        const double value = c->is_least ? 1 - gf_condition_value(s, c) : gf_condition_value(s, c);

        if (value > 0 && (!c->is_least || value < 1))
            limit_kwh =
                gf_min(limit_kwh, other_kwh * (c->is_least ? 1 - c->bound : c->bound) / value);
    }
    return limit_kwh;
}

/* A limit on one of these is one plane in the sizes, so holding it costs the bound no proof. */
static bool is_linear(gf_figure figure)
{
    return figure == F_COST_CAPEX || figure == F_SOLAR_AREA_M2 || figure == F_SOLAR_ANNUAL_KWH ||
           figure == F_WIND_ANNUAL_KWH || figure == F_ENERGY_ANNUAL_MATCHING ||
           figure == F_ENERGY_RENEWABLE_KWH || figure == F_GENERATOR_CAPACITY_KW ||
           figure == F_BATTERY_USABLE_KWH || figure == F_CONTRACTS_CAPACITY_KW ||
           figure == F_CONTRACTS_KWH || figure == F_CONTRACTS_ANNUAL_MATCHING;
}

/* A reserve needs a bank to lie in, and so does power, so each of those steps takes one with it. */
static gf_design stepped(const gf_search *s, gf_design design, int size, double share)
{
    double *sizes = design.mix.of;
    const double step = gf_max(share * gf_max(sizes[size], s->peak_kw), s->problem.unit.of[size]);
    const bool fits = sizes[size] + step <= s->problem.high.of[size];

    sizes[size] += fits || sizes[size] == s->problem.low.of[size] ? step : -step;
    sizes[GF_BANK_KWH] = gf_max(sizes[GF_BANK_KWH] + (size == GF_RESERVE_KWH ? step : 0),
                                size == GF_BANK_KW ? sizes[GF_BANK_KW] / s->max_c_rate : 0);
    return design;
}

/* Each plane's constant holds the excess at `at`, and zero for a condition that needs no rule. The
 * bank's slope is found before those of the sizes that move it. */
static void find_slopes(gf_search *s, const gf_design *at, double share, gf_plane *planes)
{
    for (int size = 0; size < GF_MIX_SIZES; size++) {
        if (!gf_size_is_open(&s->posed, size))
            continue;
        const gf_mix there = gf_try_design(s, stepped(s, *at, size, share)).mix;
        const double step = there.of[size] - at->mix.of[size];
        const double bank_step =
            size == GF_BANK_KWH ? 0 : there.of[GF_BANK_KWH] - at->mix.of[GF_BANK_KWH];

        for (size_t i = 0; i < s->condition_count && step != 0; i++) {
            if (planes[i].constant <= 0)
                continue;
            const double change = gf_condition_excess(s, &s->conditions[i]) - planes[i].constant -
                                  bank_step * planes[i].slope.of[GF_BANK_KWH];

            planes[i].slope.of[size] = fabs(change) > 1e-9 * planes[i].constant ? change / step : 0;
        }
    }
}

/* Whether the plane comes down to zero within so many times the peak load. */
static bool gives_direction(const gf_search *s, const gf_plane *plane, double peaks)
{
    for (int size = 0; size < GF_MIX_SIZES; size++)
        if (fabs(plane->slope.of[size]) * peaks * s->peak_kw > plane->constant)
            return true;
    return false;
}

bool gf_linearise(gf_search *s, const gf_design *at, double margin)
{
    /* Wider steps see past a flat stretch, such as odds that are nil until a bank is large enough.
     */
    static const double shares[] = {0.004, 0.2, 4, 30};
    gf_plane *planes = gf_arena_alloc(&s->arena, s->condition_count, sizeof *planes);
    size_t left = 0;
    bool added = false;

    gf_plan_design(s, *at);
    for (size_t i = 0; planes && i < s->condition_count; i++) {
        planes[i].constant = i == GF_RENEWABLE || gf_needs_backup(&s->conditions[i])
                                 ? 0
                                 : gf_condition_excess(s, &s->conditions[i]);
        left += planes[i].constant > 0;
    }
    for (size_t round = 0; round < GF_COUNT(shares) && left > 0; round++) {
        find_slopes(s, at, shares[round], planes);
        for (size_t i = 0; i < s->condition_count; i++) {
            const bool is_exact = is_linear(s->conditions[i].figure) && margin == 0;
            gf_plane rule = planes[i];

            if (rule.constant <= 0 || !gives_direction(s, &rule, round == 0 ? 1e3 : 1e6))
                continue;
            rule.constant += (is_exact ? 0 : gf_max(margin, 1e-4)) -
                             gf_plane_at(&(gf_plane){0, rule.slope}, &at->mix);
            gf_add_rule(s, NULL, rule);
            s->rules_are_exact &= is_exact;
            planes[i].constant = 0;
            left--;
            added = true;
        }
    }
    return added;
}
