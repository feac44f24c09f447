/* What a step has to say against the site: refusals, findings and their remedies. */
#include <string.h>

#include "core/show.h"
#include "plan/plan.h"

static const char *path_of(gf_step s, gf_key key, bool as_setting)
{
    const gf_site *site = s.run->plan->site;
    const bool of_group = site->tree->per_group[key] || site->tree->list[key] == K_COMPUTE;

    if (of_group && s.group == GF_SITE)
        return gf_key_name(key);
    return (as_setting ? gf_site_setting_path : gf_site_key_path)(site, gf_step_record(s, key), key,
                                                                  &s.run->arena);
}

void gf_refuse(gf_step s, gf_key key, const char *format, ...)
{
    const gf_place place = gf_place_of(s, key);
    const char *path = path_of(s, key, false);
    va_list args;

    va_start(args, format);
    gf_errors_vadd(s.run->plan->errors, GF_ERROR, place, path, format, args);
    va_end(args);
    gf_plan_escape(s.run->plan, GF_BAD_INPUT);
}

void gf_run_add_finding(gf_run *run, gf_finding finding)
{
    gf_finding *all = gf_arena_grow(&run->arena, run->findings, run->finding_count, sizeof *all);

    if (!all)
        gf_plan_escape(run->plan, GF_NO_MEMORY);
    all[run->finding_count++] = finding;
    run->findings = all;
}

void gf_raise(gf_step s, gf_rule rule, gf_key key, const char *format, ...)
{
    const char *group = gf_group_name(s);
    gf_finding finding = gf_finding_of(rule, gf_place_of(s, key));
    va_list args;

    finding.group = *group ? group : NULL;
    finding.subject = gf_key_about(key)->name;
    va_start(args, format);
    finding.message = gf_arena_vformat(&s.run->arena, format, args);
    va_end(args);
    gf_run_add_finding(s.run, finding);
}

bool gf_wants_remedies(gf_step s)
{
    return !s.run->plan->without_remedies;
}

static gf_finding *last_finding(gf_step s)
{
    if (s.run->finding_count == 0)
        gf_step_fault(s, NULL, "a remedy came before its finding");
    return &s.run->findings[s.run->finding_count - 1];
}

void gf_soften(gf_step s, gf_severity severity)
{
    last_finding(s)->severity = severity;
}

void gf_tighten_note(gf_step s, const char *words)
{
    last_finding(s)->tight = words;
}

void gf_pin_finding(gf_step s, gf_key key)
{
    s.run->pinned_count += last_finding(s)->fix_count == 0 && gf_is_stated(s, key);
}

GF_PRINTF(3, 0)
static void add_remedy(gf_step s, gf_finding *finding, const char *format, va_list args)
{
    const char *words = gf_arena_vformat(&s.run->arena, format, args);

    finding->remedy =
        finding->remedy ? gf_format_text(s, "%s, or %s", finding->remedy, words) : words;
}

/* For the remedy that was added last. */
static void add_fix(gf_step s, gf_key key, const char *value)
{
    gf_finding *finding = last_finding(s);

    if (finding->fix_count < GF_MOST_FIXES)
        finding->fixes[finding->fix_count++] = (gf_fix){
            .key = path_of(s, key, true),
            .value = gf_arena_copy(&s.run->arena, value),
            .may_lose_work =
                key == K_COMPUTE_POWER_CAP || key == K_COMPUTE_NODES || key == K_COMPUTE_GPUS,
            .words_end = strlen(finding->remedy),
        };
}

void gf_advise(gf_step s, const char *format, ...)
{
    gf_finding *finding = last_finding(s);
    va_list args;

    va_start(args, format);
    add_remedy(s, finding, format, args);
    va_end(args);
}

void gf_advise_number(gf_step s, gf_key key, double value, const char *format, ...)
{
    const gf_words shown = gf_show(value, gf_key_about(key)->unit,
                                   gf_site_currency(s.run->plan->site), GF_MACHINE_DIGITS);
    va_list args;

    va_start(args, format);
    add_remedy(s, last_finding(s), format, args);
    va_end(args);
    add_fix(s, key, shown.text);
}

void gf_advise_word(gf_step s, gf_key key, const char *word, const char *format, ...)
{
    va_list args;

    va_start(args, format);
    add_remedy(s, last_finding(s), format, args);
    va_end(args);
    add_fix(s, key, word);
}
