/* Every limit against its figure. It looks at the plan itself, so it lives with the
 * engine and not among the stages. */
#include <math.h>
#include <string.h>

#include "core/show.h"
#include "core/text.h"
#include "plan/limit.h"
#include "plan/trace.h"
#include "plan/waiver.h"

typedef enum outcome {
    SKIPPED,
    HELD,
    BROKEN,
    OUTCOME_COUNT
} outcome;

/* One limit, on the site's figure or on one group's. */
typedef struct trial {
    gf_step s;
    const gf_limit *limit;
    const char *name;
} trial;

static outcome fail(trial t, gf_key at, const char *message, const char *remedy)
{
    const gf_record *record = t.limit->record;
    gf_finding finding = gf_finding_of(R_REQUIREMENT, record->stated[at] ? record->stated[at]->place
                                                                         : record->place);
    const char *group = gf_group_name(t.s);

    finding.group = *group ? group : NULL;
    finding.subject = record->name;
    finding.message = record->stated[K_REQUIRE_FIGURE]
                          ? gf_format_text(t.s, "%s: %s", record->name, message)
                          : message;
    finding.remedy = remedy;
    finding.from_policy = t.limit->from_policy;
    gf_run_add_finding(t.s.run, gf_finding_copy(gf_step_arena(t.s), finding));
    return BROKEN;
}

static const char *shown(trial t, double value, int digits)
{
    return gf_format_text(t.s, "%s",
                          gf_show(value, gf_figure_about(t.limit->figure)->unit,
                                  gf_site_currency(t.s.run->plan->site), digits)
                              .text);
}

/* With as many digits as it takes to differ from the bound. */
static const char *shown_against(trial t, double value, double bound)
{
    int digits = GF_REPORT_DIGITS;

    while (digits < GF_MACHINE_DIGITS && gf_round(value, digits) == gf_round(bound, digits))
        digits++;
    return shown(t, value, digits);
}

/* "By 4%" could be read as a share of the share. */
static const char *shown_gap(trial t, double gap)
{
    const double enough = gf_round_up(gap, GF_REPORT_DIGITS);

    if (!gf_unit_is_share(gf_figure_about(t.limit->figure)->unit))
        return shown(t, enough, GF_REPORT_DIGITS);
    return gf_format_text(t.s, "%s points", gf_format_quantity(t.s, 100 * enough, U_RATIO));
}

static outcome try_number(trial t)
{
    const double value = gf_get(t.s, t.limit->figure);
    const bool low = isfinite(t.limit->min) && gf_exceeds(t.limit->min, value);
    const double bound = low ? t.limit->min : t.limit->max;

    if (!low && !(isfinite(bound) && gf_exceeds(value, bound)))
        return HELD;
    return fail(t, low ? K_REQUIRE_MIN : K_REQUIRE_MAX,
                gf_format_text(t.s, "%s is %s, %s the limit of %s.", t.name,
                               shown_against(t, value, bound), low ? "below" : "above",
                               shown(t, bound, GF_MACHINE_DIGITS)),
                gf_format_text(t.s, "%s it by %s; --explain %s shows what it rests on",
                               low ? "raise" : "lower", shown_gap(t, fabs(value - bound)), t.name));
}

static outcome try_word(trial t)
{
    const gf_value *allowed = t.limit->record->stated[K_REQUIRE_ONE_OF];
    const char *word = gf_get_word(t.s, t.limit->figure);

    if (!allowed || gf_list_holds(allowed, word))
        return HELD;
    return fail(t, K_REQUIRE_ONE_OF,
                gf_format_text(t.s, "%s is %s, which is not allowed.", t.name, word),
                gf_format_text(t.s, "make it one of: %s", allowed->text));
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

static gf_key find_typed_in(trial t)
{
    const gf_plan *plan = t.s.run->plan;
    gf_arena scratch = {0};
    gf_trace trace;
    const bool traced = gf_trace_figure(plan, t.limit->figure, t.s.group, &scratch, &trace);
    const gf_key key = traced ? typed_in(plan, &trace) : K_NONE;

    gf_arena_free(&scratch);
    gf_check_status(t.s, traced ? GF_OK : GF_NO_MEMORY);
    return key;
}

static outcome try_basis(trial t)
{
    const gf_value *basis = t.limit->record->stated[K_REQUIRE_BASIS];
    const gf_key key = basis && basis->number == GF_BASIS_MODELLED ? find_typed_in(t) : K_NONE;

    if (key == K_NONE)
        return HELD;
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
         t.limit->from_policy
             ? "add what the figure belongs to"
             : "add what the figure belongs to, or give the limit if_present: true");
    return record(t, table, BROKEN, "absent");
}

static outcome try_figure(trial t, gf_table *table)
{
    const gf_figure figure = t.limit->figure;

    if (!gf_known(t.s, figure))
        return try_absent(t, table);
    const bool is_word = gf_figure_about(figure)->kind == GF_FIGURE_WORD;
    const outcome basis = try_basis(t);
    const outcome bounds = is_word ? try_word(t) : try_number(t);

    return record(t, table, basis == BROKEN ? BROKEN : bounds,
                  is_word ? gf_get_word(t.s, figure)
                          : shown(t, gf_get(t.s, figure), GF_REPORT_DIGITS));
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
    if (limit->group == GF_NO_SUCH_GROUP)
        return try_absent(t, table);
    t.s = gf_in_group(s, limit->group);
    if (limit->group != GF_SITE || !only_groups_have(s, limit->figure))
        return try_figure(t, table);
    for (int group = 0; group < gf_group_count(s); group++) {
        t.s = gf_in_group(s, group);
        t.name = gf_figure_path(s.run->plan->site, limit->figure, group, gf_step_arena(s));
        const outcome own = try_figure(t, table);
        worst = own > worst ? own : worst;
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
