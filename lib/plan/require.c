/* Every limit against its figure or input. It looks at the plan itself, so it lives with the
 * engine and not among the stages. */
#include <math.h>
#include <string.h>

#include "core/show.h"
#include "model/finance/capital_spent.h"
#include "plan/input_use.h"
#include "plan/limit.h"
#include "plan/override.h"
#include "plan/trace.h"
#include "plan/waiver.h"

typedef enum outcome {
    SKIPPED,
    HELD,
    BROKEN,
    OUTCOME_COUNT
} outcome;

/* One limit, on the site's figure or input, or on one group's or item's. */
typedef struct trial {
    gf_step s;
    const gf_limit *limit;
    const char *name;
} trial;

static outcome worse(outcome a, outcome b)
{
    return a > b ? a : b;
}

static outcome fail(trial t, gf_key at, const char *message, const char *remedy)
{
    const gf_record *record = t.limit->record;
    gf_finding finding = gf_finding_of(R_REQUIREMENT, record->stated[at] ? record->stated[at]->place
                                                                         : record->place);
    const char *group = gf_group_name(t.s);

    finding.group = *group ? group : NULL;
    finding.subject = record->name;
    finding.message = record->stated[K_REQUIRE_FIGURE] || record->stated[K_REQUIRE_KEY]
                          ? gf_format_text(t.s, "%s: %s", record->name, message)
                          : message;
    finding.remedy = remedy;
    finding.from_policy = t.limit->from_policy;
    gf_run_add_finding(t.s.run, gf_finding_copy(gf_step_arena(t.s), finding));
    return BROKEN;
}

static const char *shown(trial t, double value, int digits)
{
    return gf_format_text(
        t.s, "%s",
        gf_show(value, t.limit->unit, gf_site_currency(t.s.run->plan->site), digits).text);
}

static const char *shown_against(trial t, double value, double bound)
{
    const char *currency = gf_site_currency(t.s.run->plan->site);

    return gf_format_text(t.s, "%s", gf_show_against(value, bound, t.limit->unit, currency).text);
}

/* "By 4%" could be read as a share of the share. */
static const char *shown_gap(trial t, double gap)
{
    const double enough = gf_round_up(gap, GF_REPORT_DIGITS);

    if (!gf_unit_is_share(t.limit->unit))
        return shown(t, enough, GF_REPORT_DIGITS);
    return gf_format_text(t.s, "%s points", gf_format_quantity(t.s, 100 * enough, U_RATIO));
}

static outcome try_number(trial t, double value)
{
    const double excess = gf_limit_excess(t.limit, value);
    const bool low = value < t.limit->min;
    const double bound = low ? t.limit->min : t.limit->max;

    if (excess == 0)
        return HELD;
    const char *remedy =
        gf_format_text(t.s, "%s it by %s", low ? "raise" : "lower", shown_gap(t, excess));
    return fail(
        t, low ? K_REQUIRE_MIN : K_REQUIRE_MAX,
        gf_format_text(t.s, "%s is %s, %s the limit of %s.", t.name, shown_against(t, value, bound),
                       low ? "below" : "above", shown(t, bound, GF_MACHINE_DIGITS)),
        t.limit->key != K_NONE
            ? remedy
            : gf_format_text(t.s, "%s; --explain %s shows what it rests on", remedy, t.name));
}

/* The limit is on all that has been spent by each year, or a site could pass it in instalments.
 * `value` becomes the most that this comes to. */
static outcome try_later_capital(trial t, double *value)
{
    if (!gf_limits_capital(t.limit) || !isfinite(t.limit->max) || !gf_known(t.s, F_CAPITAL_SPENT))
        return HELD;
    const gf_capital_spent *spent = gf_get_object(t.s, F_CAPITAL_SPENT);
    int first_over = 0;
    double then = 0;

    for (int year = spent->year_count; year > 0; year--) {
        const gf_capital_sum sum = spent->by_year[year];
        const double so_far = t.limit->figure == F_COST_NET_CAPEX ? sum.net : sum.gross;

        *value = gf_max(*value, so_far);
        if (gf_exceeds(so_far, t.limit->max)) {
            first_over = year;
            then = so_far;
        }
    }
    if (first_over == 0)
        return HELD;
    return fail(
        t, K_REQUIRE_MAX,
        gf_format_text(t.s,
                       "In year %d: %s comes to %s with the years before, above the limit of %s.",
                       first_over, t.name, shown_against(t, then, t.limit->max),
                       shown(t, t.limit->max, GF_MACHINE_DIGITS)),
        gf_format_text(
            t.s, "spend %s less over the build-out; gpufarm-tco shows each year's new capital",
            shown_gap(t, *value - t.limit->max)));
}

static outcome fail_word(trial t, const char *word)
{
    return fail(
        t, K_REQUIRE_ONE_OF, gf_format_text(t.s, "%s is %s, which is not allowed.", t.name, word),
        gf_format_text(t.s, "make it one of: %s", t.limit->record->stated[K_REQUIRE_ONE_OF]->text));
}

static outcome try_word(trial t)
{
    const gf_value *allowed = t.limit->record->stated[K_REQUIRE_ONE_OF];
    const char *word = gf_get_word(t.s, t.limit->figure);

    return !allowed || gf_list_holds(allowed, word) ? HELD : fail_word(t, word);
}

/* The stated key that is the figure itself, or that stands in for a model on the way to it. */
static gf_key typed_in(const gf_plan *plan, const gf_trace *trace)
{
    const char *formula = gf_trace_slot(plan, trace->reads[0])->formula;

    for (size_t i = 0; i < trace->count; i++) {
        const gf_key key = trace->reads[i].key;
        const gf_value *value = key != K_NONE ? gf_trace_value(plan, trace->reads[i]) : NULL;

        if (value && value->origin == GF_FROM_USER &&
            (gf_key_about(key)->stands_in ||
             (formula && strcmp(formula, gf_words_of("{%s}", gf_key_name(key)).text) == 0)))
            return key;
    }
    return K_NONE;
}

static outcome try_overrides(trial t, const gf_trace *trace)
{
    for (size_t i = 0; i < trace->count; i++) {
        const gf_read read = trace->reads[i];
        const gf_override found =
            read.key != K_NONE
                ? gf_override_at(t.s, read.key, read.index == GF_SITE ? 0 : (size_t)read.index)
                : (gf_override){0};

        if (found.what)
            return fail(t, K_REQUIRE_BASIS,
                        gf_format_text(t.s, "%s must be modelled, but %s.", t.name, found.what),
                        found.remedy);
    }
    return HELD;
}

static outcome try_basis(trial t)
{
    const gf_value *basis = t.limit->record->stated[K_REQUIRE_BASIS];
    const gf_plan *plan = t.s.run->plan;
    gf_trace trace;

    if (!basis || basis->number != GF_BASIS_MODELLED)
        return HELD;
    const bool traced =
        gf_trace_figure(plan, t.limit->figure, t.s.group, gf_step_arena(t.s), &trace);
    gf_check_status(t.s, traced ? GF_OK : GF_NO_MEMORY);
    const gf_key key = typed_in(plan, &trace);
    if (key == K_NONE)
        return try_overrides(t, &trace);
    return fail(
        t, K_REQUIRE_BASIS,
        gf_format_text(t.s, "%s must be modelled, but the site states %s.", t.name,
                       gf_key_name(key)),
        gf_format_text(t.s, "remove %s and describe the equipment instead", gf_key_name(key)));
}

static outcome record(trial t, gf_table *table, outcome result, const char *value)
{
    static const char *const words[] = {"does not apply", "holds", "broken"};

    gf_table_text(table, t.name);
    gf_table_text(table, gf_limit_in_words(t.limit, gf_site_currency(t.s.run->plan->site),
                                           gf_step_arena(t.s)));
    gf_table_text(table, value);
    gf_table_text(table, words[result]);
    gf_table_text(table, t.limit->record->place.file);
    return result;
}

static outcome try_absent(trial t, gf_table *table)
{
    const gf_value *if_present = t.limit->record->stated[K_REQUIRE_IF_PRESENT];

    if (if_present && if_present->number != 0)
        return record(t, table, SKIPPED, "absent");
    fail(t, K_NONE,
         gf_format_text(t.s, "The site does not have %s, on which a limit is set.", t.name),
         gf_format_text(t.s, "%s%s",
                        t.limit->key != K_NONE ? "state it" : "add what the figure belongs to",
                        t.limit->from_policy ? "" : ", or give the limit if_present: true"));
    return record(t, table, BROKEN, "absent");
}

static outcome try_figure(trial t, gf_table *table)
{
    const gf_figure figure = t.limit->figure;

    if (!gf_known(t.s, figure))
        return try_absent(t, table);
    const outcome basis = try_basis(t);
    if (gf_figure_about(figure)->kind == GF_FIGURE_WORD)
        return record(t, table, worse(basis, try_word(t)), gf_get_word(t.s, figure));
    double value = gf_get(t.s, figure);
    const outcome bounds = try_number(t, value) == BROKEN ? BROKEN : try_later_capital(t, &value);

    return record(t, table, worse(basis, bounds), shown(t, value, GF_REPORT_DIGITS));
}

static outcome try_input_values(trial t, const gf_input_use *use)
{
    const gf_value *allowed = t.limit->record->stated[K_REQUIRE_ONE_OF];

    if (use->numbers && use->unit != t.limit->unit)
        return fail(t, K_NONE,
                    gf_format_text(t.s, "%s is %s, which cannot be compared with its limit.",
                                   t.name, use->shown),
                    gf_format_text(t.s, "state it as %s", gf_unit_about(t.limit->unit)->measures));
    for (size_t i = 0; i < use->count; i++) {
        if (use->numbers && try_number(t, use->numbers[i]) == BROKEN)
            return BROKEN;
        if (use->words && !gf_input_is_among(t.s, t.limit->key, use->words[i], allowed))
            return fail_word(t, use->words[i]);
    }
    return HELD;
}

/* `if_present` excuses a site that lacks the thing, not one that says it in another way. */
static outcome try_input(trial t, size_t index, gf_table *table)
{
    const gf_input_use use = gf_input_use_of(t.s, t.limit->key, index);

    if (use.count > 0)
        return record(t, table, try_input_values(t, &use), use.shown);
    if (use.rival == K_NONE)
        return try_absent(t, table);
    fail(t, K_NONE,
         gf_format_text(t.s, "The site states %s in place of %s, on which a limit is set.",
                        gf_key_name(use.rival), t.name),
         gf_format_text(t.s, "state %s instead", t.name));
    return record(t, table, BROKEN, "absent");
}

static outcome try_inputs(trial t, gf_table *table)
{
    const gf_site *site = t.s.run->plan->site;
    const gf_input input = {t.limit->key, t.limit->item};
    outcome worst = SKIPPED;
    bool any = false;

    for (size_t i = 0; i < gf_site_record_count(site, input.key); i++) {
        if (!gf_input_is_in(site, input, i))
            continue;
        t.name = gf_site_setting_path(site, gf_site_record(site, input.key, i), input.key,
                                      gf_step_arena(t.s));
        t.s = gf_step_at(t.s, input.key, i);
        worst = worse(worst, try_input(t, i, table));
        any = true;
    }
    return any ? worst : try_absent(t, table);
}

/* Groups that differ leave the site without the figure. The limit is then on each of them. */
static bool only_groups_have(gf_step s, gf_figure figure)
{
    if (!gf_step_about(s.run->plan->order.step_of[figure])->per_group || gf_known(s, figure))
        return false;
    for (int group = 0; group < gf_group_count(s); group++)
        if (gf_known(gf_in_group(s, group), figure))
            return true;
    return false;
}

static outcome try_limit(gf_step s, const gf_limit *limit, gf_table *table)
{
    trial t = {s, limit, limit->name};
    outcome worst = SKIPPED;

    if (!limit->applies)
        return record(t, table, SKIPPED, NULL);
    if (limit->key != K_NONE)
        return try_inputs(t, table);
    if (limit->group == GF_NO_SUCH_GROUP)
        return try_absent(t, table);
    t.s = gf_in_group(s, limit->group);
    if (limit->group != GF_SITE || !only_groups_have(s, limit->figure))
        return try_figure(t, table);
    for (int group = 0; group < gf_group_count(s); group++) {
        t.s = gf_in_group(s, group);
        t.name = gf_figure_path(s.run->plan->site, limit->figure, group, gf_step_arena(s));
        worst = worse(worst, try_figure(t, table));
    }
    return worst;
}

static gf_limit_state state_of(gf_step s, outcome result, size_t first_finding)
{
    if (result != BROKEN)
        return result == HELD ? GF_LIMIT_HELD : GF_LIMIT_SKIPPED;
    for (size_t i = first_finding; i < s.run->finding_count; i++)
        if (!gf_is_waived(s.run->plan->site, &s.run->findings[i]))
            return GF_LIMIT_BROKEN;
    return GF_LIMIT_WAIVED;
}

/* Without this, a site could slip past every labelled limit by dropping or misspelling a label. */
static void check_labels(gf_step s, const gf_site *site, const gf_site *policy)
{
    const gf_value *wanted = policy->top.stated[K_LABELS];

    if (!wanted || gf_lists_meet(wanted, site->top.stated[K_LABELS]))
        return;
    gf_finding finding = gf_finding_of(R_POLICY_LABEL, gf_place_of(s, K_LABELS));
    finding.message =
        gf_format_text(s, "The site has none of the labels that %s asks for.", policy->file);
    finding.remedy = gf_format_text(s, "state `labels` with one of: %s", wanted->text);
    finding.from_policy = true;
    gf_run_add_finding(s.run, finding);
}

void gf_step_require(gf_step s)
{
    static const gf_column columns[] = {
        {"figure", "Figure", .is_text = true},
        {"limit", "Limit", .is_text = true},
        {"value", "Value", .is_text = true},
        {"outcome", "Outcome", .is_text = true},
        {"file", "File", .is_text = true, .machine_only = true},
    };
    const gf_site *site = gf_whole_site(s);
    const gf_limit *limits = NULL;
    size_t count = 0;
    double outcomes[OUTCOME_COUNT] = {0};
    const gf_status waivers = gf_waivers_check(site, gf_step_errors(s));

    gf_check_status(s, gf_limits_read(site, gf_step_arena(s), &limits, &count, gf_step_errors(s)));
    gf_check_status(s, waivers);
    for (const gf_policy *policy = site->policies; policy; policy = policy->next)
        check_labels(s, site, policy->site);
    if (count == 0)
        return;
    gf_table *table = gf_put_table(s, F_REQUIRE_LIMITS, columns, GF_COUNT(columns));
    gf_limit_state *states = gf_alloc(s, count, sizeof *states);
    gf_limit_outcomes *all = gf_alloc(s, 1, sizeof *all);
    for (size_t i = 0; i < count; i++) {
        const size_t first_finding = s.run->finding_count;
        const outcome result = try_limit(s, &limits[i], table);

        outcomes[result]++;
        states[i] = state_of(s, result, first_finding);
    }
    *all = (gf_limit_outcomes){limits, states, count};
    gf_put_object(s, F_REQUIRE_OUTCOMES, all, NULL);
    gf_put(s, F_REQUIRE_HELD, outcomes[HELD], NULL);
    gf_put(s, F_REQUIRE_BROKEN, outcomes[BROKEN], NULL);
    gf_put(s, F_REQUIRE_SKIPPED, outcomes[SKIPPED], NULL);
}
