/* From a plan's findings to a result's: waivers applied, lines quoted, worst first. */
#include "core/text.h"
#include "plan/waiver.h"
#include "study/gather.h"

typedef struct judge {
    const gf_site *site;
    gf_result *result;
    gf_arena scratch;
    gf_finding *findings;
    size_t count;
    bool matched[GF_RULE_COUNT], said_void[GF_RULE_COUNT]; /* of the waiver for each rule */
} judge;

static void keep(judge *j, gf_finding finding)
{
    gf_finding *all = gf_arena_grow(&j->scratch, j->findings, j->count, sizeof *all);

    if (all) {
        all[j->count++] = finding;
        j->findings = all;
    }
}

static void report_void(judge *j, const gf_record *waiver, gf_waiver_state state)
{
    const gf_value *until = waiver->stated[K_WAIVE_UNTIL];
    const bool ended = state == GF_WAIVER_ENDED;
    gf_finding finding = gf_finding_of(R_WAIVER_VOID, ended ? until->place : waiver->place);

    finding.subject = waiver->name;
    finding.message = gf_arena_format(&j->scratch, "The waiver of %s %s%s.", waiver->name,
                                      ended ? "ended on " : "is not allowed by the policy",
                                      ended ? until->text : "");
    finding.remedy = ended ? "clear the finding, or agree a later date" : "clear the finding";
    keep(j, finding);
}

static void consider(judge *j, gf_finding finding)
{
    const gf_record *waiver = gf_waiver_for(j->site, &finding);
    const gf_rule rule = waiver ? gf_rule_named(finding.rule) : R_NONE;
    const gf_waiver_state state =
        waiver ? gf_waiver_state_of(j->site, waiver, &finding) : GF_WAIVER_BARRED;

    j->matched[rule] = true;
    if (waiver && state == GF_WAIVER_HOLDS) {
        const gf_value *until = waiver->stated[K_WAIVE_UNTIL];

        finding.severity = GF_NOTE;
        finding.waiver =
            gf_arena_format(&j->scratch, until ? "%s (until %s)" : "%s%s",
                            waiver->stated[K_WAIVE_REASON]->text, until ? until->text : "");
    } else if (waiver && !j->said_void[rule]) {
        j->said_void[rule] = true;
        report_void(j, waiver, state);
    }
    keep(j, finding);
}

static void consider_plan(judge *j, const gf_plan *plan)
{
    for (gf_run_walk walk = {.plan = plan}; gf_next_run(&walk);)
        for (size_t i = 0; i < walk.run->finding_count; i++)
            consider(j, walk.run->findings[i]);
}

static void consider_record(judge *j, const gf_record *record, const bool read[GF_KEY_COUNT])
{
    for (gf_key key = 1; key < GF_KEY_COUNT; key++) {
        if (!record->stated[key] || read[key] || gf_key_holds_keys(key) || gf_key_about(key)->quiet)
            continue;
        gf_finding finding = gf_finding_of(R_UNUSED_KEY, record->stated[key]->place);
        finding.subject = gf_site_key_path(j->site, record, key, &j->scratch);
        finding.message = gf_arena_format(
            &j->scratch, "%s has no effect, given what else the site states or leaves out.",
            finding.subject);
        finding.remedy = "remove it, or see in gpufarm-site(5) when it applies";
        consider(j, finding);
    }
}

static void report_unused_waivers(judge *j)
{
    const gf_items *waivers = &j->site->items[K_WAIVE];

    for (size_t i = 0; i < waivers->count; i++) {
        gf_finding finding = gf_finding_of(R_WAIVER_UNUSED, waivers->records[i]->place);
        const gf_rule rule = gf_rule_named(waivers->records[i]->name);

        /* Only logs can show whether one of an audit's is still needed. */
        if (j->matched[rule] || gf_starts_with(gf_rule_about(rule)->id, "measured-"))
            continue;
        finding.subject = waivers->records[i]->name;
        finding.message = gf_arena_format(&j->scratch, "The waiver of %s is no longer needed.",
                                          waivers->records[i]->name);
        finding.remedy = "remove it";
        keep(j, finding);
    }
}

/* Worst first, which spares the result from moving them. */
static void add_to_result(judge *j)
{
    enum {
        MOST_QUOTED = 200
    }; /* each search starts at the top of the file */
    size_t quoted = 0;

    for (int severity = GF_ERROR; severity >= GF_NOTE; severity--) {
        for (size_t i = 0; i < j->count; i++) {
            gf_finding finding = j->findings[i];

            if ((int)finding.severity != severity)
                continue;
            if (quoted++ < MOST_QUOTED)
                finding.source_line = gf_site_line(j->site, finding.place, &j->scratch);
            gf_result_add_finding(j->result, finding);
        }
    }
    j->result->arena.failed |= j->scratch.failed;
    gf_arena_free(&j->scratch);
}

void gf_gather_findings(const gf_plan *plan, gf_result *result)
{
    judge j = {.site = plan->site, .result = result};

    consider_plan(&j, plan);
    add_to_result(&j);
}

void gf_gather_given_findings(const gf_site *site, const gf_finding *findings, size_t count,
                              gf_result *result)
{
    judge j = {.site = site, .result = result};

    for (size_t i = 0; i < count; i++)
        consider(&j, findings[i]);
    add_to_result(&j);
}

/* False if memory runs out. */
static bool consider_unused_keys(judge *j, const gf_plan *plan)
{
    const gf_site *site = plan->site;
    bool read[GF_KEY_COUNT];
    const bool whole = gf_gather_keys_read(plan, read);

    consider_record(j, &site->top, read);
    for (gf_key list = 1; list < GF_KEY_COUNT; list++)
        for (size_t i = 0; !gf_key_about(list)->defines && i < site->items[list].count; i++)
            consider_record(j, site->items[list].records[i], read);
    return whole;
}

bool gf_has_unread_key(const gf_plan *plan)
{
    judge j = {.site = plan->site};
    const bool found = !consider_unused_keys(&j, plan) || j.count > 0 || j.scratch.failed;

    gf_arena_free(&j.scratch);
    return found;
}

void gf_gather_all_findings(const gf_plan *plan, gf_result *result)
{
    judge j = {.site = plan->site, .result = result};

    consider_plan(&j, plan);
    result->arena.failed |= !consider_unused_keys(&j, plan);
    /* Only a check can show whether this one's waiver is still needed. */
    j.matched[R_KINDER_INPUT] |= !gf_plan_run_of(plan, S_kinder_inputs, GF_SITE);
    report_unused_waivers(&j);
    add_to_result(&j);
}
