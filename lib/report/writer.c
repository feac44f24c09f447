#include "report/writer.h"

#include <string.h>

#include "core/names.h"

const char *gf_safe(const gf_writer *w, const char *text)
{
    gf_text safe = {0};

    gf_text_add_safe(&safe, text ? text : "");
    const char *copy = gf_arena_copy(w->scratch, gf_text_get(&safe));
    w->scratch->failed |= safe.failed;
    gf_text_free(&safe);
    return copy;
}

const char *gf_remarks_joined(const gf_writer *w, const gf_section *section)
{
    const char *joined = "";

    for (size_t i = 0; i < section->remark_count; i++)
        joined = gf_list_add(w->scratch, joined, " ", section->remarks[i].text);
    return section->remark_count ? joined : NULL;
}

static gf_words counted(size_t count, const char *noun)
{
    return gf_words_of("%zu %s%s", count, noun, gf_plural((double)count));
}

gf_words gf_verdict(const gf_result *result)
{
    const size_t errors = gf_result_count_findings(result, GF_ERROR);
    const size_t warnings = gf_result_count_findings(result, GF_WARNING);

    if (result->unreadable)
        return gf_words_of("%s", "Cannot be read");
    if (errors && warnings)
        return gf_words_of("Fails, with %s and %s", counted(errors, "error").text,
                           counted(warnings, "warning").text);
    if (errors)
        return gf_words_of("Fails, with %s", counted(errors, "error").text);
    if (warnings)
        return gf_words_of("%s, with %s", result->warnings_fail ? "Fails" : "Passes",
                           counted(warnings, "warning").text);
    return gf_words_of("%s", "Passes");
}

const char *gf_outcome_line(const gf_writer *w, const gf_result *result)
{
    gf_words verdict = gf_verdict(result);

    verdict.text[0] = gf_lower(verdict.text[0]);
    return gf_arena_format(w->scratch, "%s: %s%s%s",
                           gf_safe(w, *result->file ? result->file : result->name), verdict.text,
                           result->tally ? "; " : "", result->tally ? result->tally : "");
}

gf_place gf_place_in_files(const gf_result *result, const gf_finding *finding)
{
    const bool in_file = *finding->place.file && !gf_starts_with(finding->place.file, "--");

    return in_file ? finding->place : (gf_place){*result->file ? result->file : result->name, 0, 0};
}

const char *gf_place_text(const gf_writer *w, gf_place place)
{
    const char *file = gf_safe(w, place.file);

    return place.line > 0 ? gf_arena_format(w->scratch, "%s:%d:%d", file, place.line, place.column)
                          : file;
}

const char *gf_remedy_sentence(const gf_writer *w, const gf_finding *finding)
{
    if (finding->waiver)
        return gf_arena_format(w->scratch, "Waived: %s", gf_safe(w, finding->waiver));
    const size_t length = strlen(finding->remedy);
    return length > 0 ? gf_arena_format(w->scratch, "Remedy: %s%s", gf_safe(w, finding->remedy),
                                        finding->remedy[length - 1] == '?' ? "" : ".")
                      : "";
}

const char *gf_finding_message(const gf_writer *w, const gf_result *result,
                               const gf_finding *finding)
{
    const bool elsewhere =
        *result->file && strcmp(gf_place_in_files(result, finding).file, result->file) != 0;

    return gf_arena_format(w->scratch, "%s%s%s%s%s", elsewhere ? gf_safe(w, result->file) : "",
                           elsewhere ? ": " : "", gf_safe(w, finding->group),
                           finding->group ? ": " : "", gf_safe(w, finding->message));
}

const char *gf_finding_text(const gf_writer *w, const gf_result *result, const gf_finding *finding)
{
    const char *remedy = gf_remedy_sentence(w, finding);

    return gf_arena_format(w->scratch, "%s%s%s", gf_finding_message(w, result, finding),
                           *remedy ? " " : "", remedy);
}

const gf_assumption_group *gf_assumption_groups(const gf_writer *w, const gf_result *result,
                                                bool from_catalog, size_t *count)
{
    gf_assumption_group *all =
        gf_arena_alloc(w->scratch, result->assumption_count + 1, sizeof *all);
    gf_text *lists = gf_arena_alloc(w->scratch, result->assumption_count + 1, sizeof *lists);

    *count = 0;
    for (size_t i = 0; all && lists && i < result->assumption_count; i++) {
        const gf_assumption *one = &result->assumptions[i];
        const size_t section = strcspn(one->key, ".");
        const char *heading =
            one->entry ? gf_safe(w, one->entry) : gf_arena_copy_n(w->scratch, one->key, section);
        size_t at = 0;

        if (from_catalog != (one->entry != NULL))
            continue;
        while (at < *count && strcmp(all[at].heading, heading) != 0)
            at++;
        if (at == *count)
            all[(*count)++] = (gf_assumption_group){heading, ""};
        gf_text_add_item(&lists[at], "; ", one->key + (one->key[section] ? section + 1 : 0));
        gf_text_format(&lists[at], " %s", gf_safe(w, one->value));
        if (one->source)
            gf_text_format(&lists[at], " (%s)", gf_safe(w, one->source));
    }
    for (size_t i = 0; i < *count; i++) {
        all[i].values = gf_arena_copy(w->scratch, gf_text_get(&lists[i]));
        w->scratch->failed |= lists[i].failed;
        gf_text_free(&lists[i]);
    }
    return all;
}
