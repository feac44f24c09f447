/* Limits that hold only because of what the site assumes.
 *
 * Each assumption that a limited figure rests on is taken back in turn, and stays out unless that
 * helps the figure. So a harsher one never hides a kinder one, and one that was hidden behind
 * another is met in the next trace. All limits take the same step together, on one plan, which
 * works out only what has changed. */
#include <math.h>

#include "core/names.h"
#include "plan/limit.h"
#include "study/steps/assumptions.h"
#include "study/steps/buildout.h"
#include "study/trial.h"

/* One end of a limit that holds, for the site or for one group. */
typedef struct watch {
    const gf_limit *limit;
    const char *name; /* a build-out may renumber the groups */
    int group;        /* in the first year */
    bool is_max, reported;
    double stated, without; /* as the site is, and with `out` taken back; NAN if it is not tried */
    bool met[GF_MOST_RETRACTIONS], tried[GF_MOST_RETRACTIONS], out[GF_MOST_RETRACTIONS];
} watch;

/* Unlike a gf_variant, it may be refused: some keys cannot be left out. */
typedef struct inquiry {
    gf_object object;
    gf_step s;
    gf_site *site;
    gf_plan *plan;
    int year; /* 1 stands for the whole build-out too */
    gf_retractions all;
    watch *watches;
    size_t count;
    gf_table *table;
    const char *caveats;
} inquiry;

static void release(gf_object *self)
{
    inquiry *q = (inquiry *)self;

    gf_plan_free(q->plan);
    gf_site_free(q->site);
}

static bool succeeds(const inquiry *q, gf_status status)
{
    gf_check_status(q->s, status == GF_NO_MEMORY ? status : GF_OK);
    return status == GF_OK;
}

/* NULL if the site cannot do without them. */
static gf_plan *plan_without(inquiry *q, const bool *out)
{
    gf_change_walk walk = {gf_whole_site(q->s), q->year};
    gf_loader *loader = gf_loader_new(walk.site, NULL);
    gf_site *site = NULL;

    if (q->year > 1) {
        for (const gf_value *change = gf_next_change(&walk); change; change = gf_next_change(&walk))
            gf_loader_apply(loader, change);
        gf_loader_unset(loader, K_NONE, 0, K_BUILDOUT);
    }
    for (size_t i = 0; i < q->all.count; i++)
        if (out[i])
            gf_retract(loader, &q->all.items[i]);
    if (!succeeds(q, gf_loader_finish(loader, &site)))
        return NULL;
    gf_check_status(q->s, gf_move_plan(&q->plan, &q->site, site));
    gf_share_with(q->s, q->plan);
    q->plan->without_remedies = true;
    return q->plan;
}

static double exchange_rate(const gf_site *site)
{
    return site->top.values[K_FINANCE_EXCHANGE_RATE]->number;
}

/* NAN if it is absent or the plan is refused. A limit that the site's rate converted would move
 * with that rate, so the figure is moved the other way instead. */
static double value_in(const inquiry *q, gf_plan *plan, const watch *w, gf_read *read)
{
    const gf_slot *slot = NULL;

    if (!plan ||
        gf_figure_find(plan->site, w->name, GF_NOWHERE, &read->figure, &read->index, NULL) ||
        !succeeds(q, gf_plan_figure(plan, read->figure, read->index, &slot, NULL)))
        return NAN;
    return slot->number * (w->limit->at_site_rate
                               ? exchange_rate(q->s.run->plan->site) / exchange_rate(plan->site)
                               : 1);
}

static void meet_assumptions(inquiry *q, const gf_plan *plan, watch *w, gf_read figure)
{
    gf_trace trace;
    const bool traced =
        gf_trace_figure(plan, figure.figure, figure.index, gf_step_arena(q->s), &trace);

    gf_check_status(q->s, traced ? GF_OK : GF_NO_MEMORY);
    gf_find_assumptions(q->s, plan, &trace, w->limit->at_site_rate, &q->all, w->met);
}

static bool is_better(const watch *w, double value, double than)
{
    return w->is_max ? gf_exceeds(than, value) : gf_exceeds(value, than);
}

static double bound_of(const watch *w)
{
    return w->is_max ? w->limit->max : w->limit->min;
}

static void try_without(inquiry *q, watch *w, size_t at)
{
    gf_read figure = {0};

    w->tried[at] = w->out[at] = true;
    gf_plan *plan = plan_without(q, w->out);
    const double value = value_in(q, plan, w, &figure);

    w->out[at] = !isnan(value) && !is_better(w, value, w->without);
    if (!w->out[at])
        return;
    w->without = value;
    meet_assumptions(q, plan, w, figure);
}

/* Those that made no difference stayed out only in case they hid another. */
static void put_back_idle(inquiry *q, watch *w)
{
    gf_read figure = {0};
    size_t left = 0;

    for (size_t i = 0; i < q->all.count; i++)
        left += w->out[i];
    for (size_t i = q->all.count; left > 1 && i-- > 0;) {
        if (!w->out[i])
            continue;
        w->out[i] = false;
        const double value = value_in(q, plan_without(q, w->out), w, &figure);
        w->out[i] = isnan(value) || is_better(w, value, w->without);
        w->without = w->out[i] ? w->without : value;
        left -= !w->out[i];
    }
}

static void report(inquiry *q, watch *w)
{
    const gf_step s = q->s;
    const gf_unit unit = w->limit->unit;
    const char *currency = gf_site_currency(gf_whole_site(s));
    const char *inputs = "";
    const char *instead = "";
    gf_finding finding = gf_finding_of(R_KINDER_INPUT, gf_place_of(s, K_LOCATION));
    size_t count = 0;

    finding.subject = w->limit->record->name;
    for (size_t i = 0; i < q->all.count; i++)
        count += w->out[i];
    for (size_t i = 0, n = 0; i < q->all.count; i++) {
        const gf_retraction *one = &q->all.items[i];

        if (!w->out[i])
            continue;
        finding.place = finding.place.line > 0 && n > 0 ? finding.place : one->place;
        inputs = gf_list_add(gf_step_arena(s), inputs, gf_list_separator(n++, count, " and "),
                             one->words);
        if (one->instead)
            instead = gf_format_text(s, "%s (at %s)", instead, one->instead);
    }
    const gf_words stated = gf_show_against(w->stated, bound_of(w), unit, currency);
    const gf_words without = gf_show_against(w->without, bound_of(w), unit, currency);

    finding.message = gf_format_text(
        s, "%s%s is %s and meets its limit of %s only because of %s; without %s%s it would be %s.",
        q->year > 1 ? gf_format_text(s, "In year %d: ", q->year) : "", w->name, stated.text,
        gf_format_quantity(s, bound_of(w), unit), inputs, count > 1 ? "them" : "that", instead,
        without.text);
    finding.remedy =
        "correct what is only a guess, or waive kinder-input with the evidence as its reason";
    finding.severity = w->limit->from_policy ? GF_WARNING : GF_NOTE;
    gf_run_add_finding(s.run, finding);
    if (!q->table) {
        static const gf_column columns[] = {
            {"figure", "Figure", .is_text = true}, {"year", "Year", U_YEAR_NUMBER},
            {"value", "Value", .is_text = true},   {"without", "Without them", .is_text = true},
            {"inputs", "Inputs", .is_text = true},
        };
        q->table = gf_put_table(s, F_REQUIRE_KINDER, columns, GF_COUNT(columns));
    }
    gf_table_text(q->table, w->name);
    gf_table_number(q->table, q->year);
    gf_table_text(q->table, stated.text);
    gf_table_text(q->table, without.text);
    gf_table_text(q->table, inputs);
    q->caveats = gf_list_add(gf_step_arena(s), q->caveats, " ", finding.message);
    w->reported = true;
}

/* A later year's plan is of a site built at once: near enough for its capital, but not for the
 * costs of a whole life. */
static void start_year(inquiry *q, watch *w)
{
    gf_plan *own = q->s.run->plan;
    const bool whole_life = gf_step_about(own->order.step_of[w->limit->figure])->whole_life &&
                            !gf_limits_capital(w->limit);
    gf_read figure = {.figure = w->limit->figure, .index = w->group};

    *w = (watch){w->limit, w->name, w->group, w->is_max, w->reported, NAN, NAN};
    if (w->reported || (q->year > 1 && whole_life))
        return;
    gf_plan *plan = q->year > 1 ? plan_without(q, w->out) : own;
    const double value = q->year > 1 ? value_in(q, plan, w, &figure)
                                     : gf_get(gf_in_group(q->s, w->group), figure.figure);

    if (isnan(value) || gf_limit_excess(w->limit, value) > 0)
        return;
    w->stated = w->without = value;
    meet_assumptions(q, plan, w, figure);
}

static bool is_broken(const watch *w)
{
    return !isnan(w->without) && is_better(w, bound_of(w), w->without);
}

/* Other climates are a last question, for a limit that has stood without all that is stated. */
static bool take_a_round(inquiry *q, bool of_climates)
{
    bool any = false;

    for (size_t at = 0; at < q->all.count; at++) {
        if ((q->all.items[at].key == K_LOCATION_CLIMATE) != of_climates)
            continue;
        for (watch *w = q->watches; w < q->watches + q->count; w++) {
            if (w->met[at] && !w->tried[at] && !(of_climates && is_broken(w))) {
                try_without(q, w, at);
                any = true;
            }
        }
    }
    return any;
}

static void inquire(inquiry *q)
{
    q->all.count = 0;
    for (size_t i = 0; i < q->count; i++)
        start_year(q, &q->watches[i]);
    while (take_a_round(q, false))
        continue;
    take_a_round(q, true);
    for (watch *w = q->watches; w < q->watches + q->count; w++) {
        if (!is_broken(w))
            continue;
        put_back_idle(q, w);
        report(q, w);
    }
}

/* Each year costs hourly plans. One that only grows is left to the last, where the limits bind. */
static bool is_worth_trying(inquiry *q, bool assumes_at_first)
{
    static const bool nothing[GF_MOST_RETRACTIONS] = {false};
    const gf_site *site = gf_whole_site(q->s);

    if (q->year == 1 || (assumes_at_first && gf_next_buildout_year(site, q->year) == 0))
        return true;
    return plan_without(q, nothing) && gf_assumes_more(q->site, site);
}

static void add_watches(inquiry *q, const gf_limit *limit, int group)
{
    const gf_site *site = gf_whole_site(q->s);
    const char *name = gf_figure_path(site, limit->figure, group, gf_step_arena(q->s));
    const watch ends[] = {{limit, name, group, .is_max = false},
                          {limit, name, group, .is_max = true}};

    for (size_t i = 0; i < GF_COUNT(ends); i++) {
        if (!isfinite(bound_of(&ends[i])) || !gf_known(gf_in_group(q->s, group), limit->figure))
            continue;
        q->watches = gf_grow(q->s, q->watches, q->count, sizeof *q->watches);
        q->watches[q->count++] = ends[i];
    }
}

static void report_untried(inquiry *q)
{
    gf_finding finding = gf_finding_of(R_KINDER_INPUT, gf_place_of(q->s, K_COMPUTE));

    finding.message = gf_format_text(q->s,
                                     "The limits rest on more than %d stated assumptions, and the "
                                     "rest were not tried against their defaults.",
                                     GF_MOST_RETRACTIONS);
    finding.remedy = "state what groups share once, for the whole site, or limit those keys";
    finding.severity = GF_NOTE;
    for (const watch *w = q->watches; w < q->watches + q->count; w++)
        finding.severity = w->limit->from_policy ? GF_WARNING : finding.severity;
    gf_run_add_finding(q->s.run, finding);
    q->caveats = gf_list_add(gf_step_arena(q->s), q->caveats, " ", finding.message);
}

void gf_study_step_kinder_inputs(gf_step s)
{
    if (!gf_known(s, F_REQUIRE_OUTCOMES))
        return;
    const gf_limit_outcomes *all = gf_get_object(s, F_REQUIRE_OUTCOMES);
    inquiry *q = gf_alloc(s, 1, sizeof *q);

    *q = (inquiry){.object = {release}, .s = s, .caveats = ""};
    gf_own(s, &q->object);
    for (size_t i = 0; i < all->count; i++) {
        const gf_limit *limit = &all->limits[i];

        if (all->states[i] != GF_LIMIT_HELD || limit->key != K_NONE)
            continue;
        add_watches(q, limit, limit->group);
        for (int group = 0;
             !gf_known(gf_in_group(s, limit->group), limit->figure) && group < gf_group_count(s);
             group++)
            add_watches(q, limit, group);
    }
    bool assumes_at_first = false;
    for (q->year = 1; q->count > 0 && q->year != 0;
         q->year = gf_next_buildout_year(gf_whole_site(s), q->year)) {
        if (is_worth_trying(q, assumes_at_first))
            inquire(q);
        assumes_at_first = assumes_at_first || q->all.count > 0;
    }
    if (q->all.is_cut_short)
        report_untried(q);
    if (*q->caveats)
        gf_put_word(s, F_REQUIRE_CAVEATS, q->caveats, NULL);
}
