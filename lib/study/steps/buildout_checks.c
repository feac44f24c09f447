/* Every year of the build-out against every rule. */
#include <string.h>

#include "plan/limit.h"
#include "study/gather.h"
#include "study/remedy_prices.h"
#include "study/run_for_findings.h"
#include "study/steps/buildout.h"

/* What one year's plan gives that the next is compared with. */
typedef struct checked_year {
    gf_object object;
    gf_result *result;
    double it_kw, nodes, facility_cost, network_cost;
} checked_year;

static void release_checked(gf_object *self)
{
    gf_result_free(((checked_year *)self)->result);
}

static bool is_at(const gf_finding *finding, const gf_value *value)
{
    return value && value->place.line == finding->place.line &&
           value->place.column == finding->place.column &&
           strcmp(value->place.file, finding->place.file) == 0;
}

/* The accounts end at the horizon and are the whole site's, so later years' capital, and a group's,
 * is judged on the year's own plan. */
static bool is_judged_on_real_build(const gf_plan *plan, const gf_limit *limit, bool is_late)
{
    if (limit->key != K_NONE || limit->figure == F_GROUP_CAPEX)
        return false;
    return gf_limits_capital(limit) ? !is_late
                                    : gf_step_about(plan->order.step_of[limit->figure])->whole_life;
}

static bool breaks_lifetime_limit(const gf_plan *plan, const gf_finding *finding,
                                  const gf_limit *limits, size_t count, bool is_late)
{
    for (const gf_limit *limit = limits; limit && limit < limits + count; limit++)
        if (is_judged_on_real_build(plan, limit, is_late) &&
            strcmp(finding->subject, limit->record->name) == 0 &&
            (is_at(finding, limit->record->stated[K_REQUIRE_MIN]) ||
             is_at(finding, limit->record->stated[K_REQUIRE_MAX])))
            return true;
    return false;
}

/* A year's plan is of a site built all at once. Fading, debt, waivers, and limits on capital or
 * lifetime costs are judged on the real build instead. */
static void keep_own_findings(gf_step s, const gf_plan *plan, bool is_late, gf_result *result)
{
    const gf_limit *limits = NULL;
    size_t limit_count = 0;
    size_t kept = 0;

    gf_check_status(
        s, gf_limits_read(plan->site, gf_step_arena(s), &limits, &limit_count, gf_step_errors(s)));
    for (size_t i = 0; i < result->finding_count; i++) {
        const gf_finding *finding = &result->findings[i];
        const gf_rule rule = gf_rule_named(finding->rule);

        if (rule != R_FADED_SUPPLY && rule != R_DEBT_COVER && rule != R_FADED_REQUIREMENT &&
            rule != R_WAIVER_UNUSED && rule != R_WAIVER_VOID &&
            (rule != R_REQUIREMENT ||
             !breaks_lifetime_limit(plan, finding, limits, limit_count, is_late)))
            result->findings[kept++] = *finding;
    }
    result->finding_count = kept;
}

static const checked_year *check_year(gf_step s, const gf_year_plan *built)
{
    gf_variant *variant = built->variant;
    const gf_plan *plan = built->plan;
    checked_year *checked = gf_alloc(s, 1, sizeof *checked);

    checked->object.release = release_checked;
    gf_own(s, &checked->object);
    checked->result = gf_gather_new(plan->site);
    if (checked->result) {
        gf_gather_all_findings(plan, checked->result);
        keep_own_findings(s, plan, built->year > gf_ceil(gf_number(s, K_FINANCE_YEARS)),
                          checked->result);
        if (gf_wants_remedies(s))
            gf_check_status(s, gf_price_remedies(plan->site, checked->result));
    }
    gf_check_status(s, checked->result && !checked->result->arena.failed ? GF_OK : GF_NO_MEMORY);
    checked->it_kw = gf_variant_number(variant, F_IT_PEAK_KW, GF_SITE);
    checked->nodes = gf_variant_number(variant, F_COMPUTE_NODES, GF_SITE);
    checked->facility_cost = gf_variant_number(variant, F_FACILITY_COST, GF_SITE);
    checked->network_cost = gf_variant_number(variant, F_NETWORK_COST, GF_SITE);
    return checked;
}

/* An error is reported again when its numbers change; a warning or a note is reported once. */
static bool was_reported(const gf_finding *finding, const gf_result *before)
{
    for (const gf_finding *old = before->findings;
         old && old < before->findings + before->finding_count; old++)
        if (old->severity == finding->severity && strcmp(old->rule, finding->rule) == 0 &&
            strcmp(old->group ? old->group : "", finding->group ? finding->group : "") == 0 &&
            (strcmp(old->message, finding->message) == 0 ||
             (old->severity != GF_ERROR && old->place.line == finding->place.line &&
              old->place.column == finding->place.column)))
            return true;
    return false;
}

/* A setting that clears a finding in a later year might break an earlier one, so none is offered.
 */
static void raise_new_findings(gf_step s, int year, const gf_result *now, const gf_result *before)
{
    for (size_t i = 0; i < now->finding_count; i++) {
        if (was_reported(&now->findings[i], before))
            continue;
        gf_finding finding = gf_finding_copy(gf_step_arena(s), now->findings[i]);
        finding.message = gf_format_text(s, "In year %d: %s", year, finding.message);
        finding.fix_count = 0;
        gf_run_add_finding(s.run, finding);
    }
}

static bool states_network_price(const gf_site *site)
{
    for (size_t group = 0; group < gf_site_group_count(site); group++)
        if (gf_site_value(site, K_NETWORK_PRICE, group))
            return true;
    return false;
}

static void raise_unchanged_price(gf_step s, int year, gf_key key, double price, double growth)
{
    gf_raise(s, R_UNCHANGED_PRICE, key,
             "In year %d the site grows by %s, but %s stays at %s, so nothing is spent on it.",
             year, gf_format_quantity(s, growth - 1, U_FRACTION), gf_key_name(key),
             gf_format_quantity(s, price, U_MONEY));
    gf_advise(s,
              "unless it covers the growth already, set its new total in that year (%s in "
              "proportion)",
              gf_format_quantity(s, price * growth, U_MONEY));
}

static void check_total_prices(gf_step s, int year, const gf_site *site, const checked_year *now,
                               const checked_year *before)
{
    const double noticeable_growth = 1.05;

    if (site->top.stated[K_FINANCE_FACILITY] && now->facility_cost > 0 &&
        now->facility_cost == before->facility_cost &&
        now->it_kw > noticeable_growth * before->it_kw)
        raise_unchanged_price(s, year, K_FINANCE_FACILITY, now->facility_cost,
                              now->it_kw / before->it_kw);
    if (states_network_price(site) && now->network_cost > 0 &&
        !gf_differs(now->network_cost, before->network_cost) &&
        now->nodes > noticeable_growth * before->nodes)
        raise_unchanged_price(s, year, K_NETWORK_PRICE, now->network_cost,
                              now->nodes / before->nodes);
}

static void raise_late_year(gf_step s, int year)
{
    gf_raise(s, R_AFTER_HORIZON, K_BUILDOUT,
             "Year %d is checked, but lies beyond the horizon of %s and is in no cost.", year,
             gf_format_quantity(s, gf_number(s, K_FINANCE_YEARS), U_YEARS));
    gf_advise_number(s, K_FINANCE_YEARS, year, "set finance.years to %d or more", year);
}

static bool year_limits_imports(gf_step s, const gf_year_plan *built)
{
    const gf_slot *supply = NULL;

    gf_check_status(s, gf_plan_figure(built->plan, F_SUPPLY, GF_SITE, &supply, gf_step_errors(s)));
    return gf_limits_imports(supply->data);
}

void gf_study_step_buildout_checks(gf_step s)
{
    static const gf_column columns[] = {
        {"year", "Year", U_YEAR_NUMBER},
        {"errors", "Errors", U_COUNT},
        {"warnings", "Warnings", U_COUNT},
    };
    const checked_year *before = NULL;
    int last_year = 1;

    if (!gf_known(s, F_YEAR_PLANS))
        return;
    const gf_year_plans *all = gf_get_object(s, F_YEAR_PLANS);
    gf_table *table = gf_put_table(s, F_BUILDOUT_CHECKS, columns, GF_COUNT(columns));
    bool limits_imports = false;

    gf_work_on_years(s, all->years, all->count, gf_run_for_findings);
    for (const gf_year_plan *built = all->years; built < all->years + all->count; built++) {
        const checked_year *now = check_year(s, built);
        const int year = built->year;

        if (before) {
            raise_new_findings(s, year, now->result, before->result);
            check_total_prices(s, year, built->plan->site, now, before);
        }
        gf_table_number(table, year);
        gf_table_number(table, (double)gf_result_count_findings(now->result, GF_ERROR));
        gf_table_number(table, (double)gf_result_count_findings(now->result, GF_WARNING));
        limits_imports = limits_imports || year_limits_imports(s, built);
        before = now;
        last_year = year;
    }
    if (limits_imports)
        gf_put_object(s, F_BUILDOUT_LIMITS_IMPORTS, all, NULL);
    if (last_year > gf_ceil(gf_number(s, K_FINANCE_YEARS)))
        raise_late_year(s, last_year);
}
