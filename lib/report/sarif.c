/* SARIF 2.1.0 (OASIS), with every property that GitHub's code scanning requires. */
#include <string.h>

#include "core/errors.h"
#include "report/annotation.h"
#include "report/json_tree.h"

/* RFC 3986: all but the unreserved characters and the slash are percent-encoded. */
static json_t *uri_of(const gf_writer *w, const char *path)
{
    gf_text uri = {0};

    gf_text_add(&uri, *path == '/' ? "file://" : "");
    for (; *path; path++) {
        if (gf_is_letter(*path) || gf_is_digit(*path) || strchr("-._~/", *path))
            gf_text_add_n(&uri, path, 1);
        else
            gf_text_format(&uri, "%%%02X", (unsigned)(unsigned char)*path);
    }
    json_t *string = json_string(gf_text_get(&uri));
    w->scratch->failed |= uri.failed;
    gf_text_free(&uri);
    return string;
}

static json_t *rule_of(const gf_writer *w, const gf_finding *finding)
{
    const char *summary = finding->rule_summary ? finding->rule_summary : finding->rule;
    const char *help =
        gf_arena_format(w->scratch, "%s Each finding gives its remedy. See %s in gpufarm-rules(7).",
                        summary, finding->rule);

    return json_pack("{s:s, s:{s:s}, s:{s:s}, s:{s:s}}", "id", finding->rule, "shortDescription",
                     "text", summary, "fullDescription", "text", summary, "help", "text", help);
}

static json_int_t rule_index(const gf_writer *w, json_t *rules, const gf_finding *finding)
{
    size_t index = 0;

    for (; index < json_array_size(rules); index++) {
        const char *id = json_string_value(json_object_get(json_array_get(rules, index), "id"));

        if (id && strcmp(id, finding->rule) == 0)
            return (json_int_t)index;
    }
    gf_json_append(w, rules, rule_of(w, finding));
    return (json_int_t)index;
}

/* The region runs to the end of its line, or is one character where the line is not known. */
static json_t *location_of(const gf_writer *w, gf_annotation at)
{
    const int line = at.place.line > 0 ? at.place.line : 1;
    const int column = at.place.column > 0 ? at.place.column : 1;
    int past_line = 1;

    for (const char *byte = gf_safe(w, at.source_line); *byte; byte++)
        past_line += (*byte & 0xC0) != 0x80; /* not the rest of a character */
    return json_pack("{s:{s:{s:o}, s:{s:i, s:i, s:i, s:i}}}", "physicalLocation",
                     "artifactLocation", "uri", uri_of(w, at.place.file), "region", "startLine",
                     line, "startColumn", column, "endLine", line, "endColumn",
                     past_line > column ? past_line : column + 1);
}

static json_t *result_of(const gf_writer *w, json_t *rules, const gf_result *site,
                         const gf_finding *finding)
{
    const gf_annotation annotation = gf_annotation_of(w, site, finding);
    /* GitHub ignores a suppression, and lists an alert by its first words. */
    const char *text =
        gf_arena_format(w->scratch, "%s%s", finding->waiver ? "(Waived) " : "", annotation.text);
    json_t *result =
        json_pack("{s:s, s:I, s:s, s:{s:s}, s:[o]}", "ruleId", finding->rule, "ruleIndex",
                  rule_index(w, rules, finding), "level", gf_severity_name(finding->severity),
                  "message", "text", text, "locations", location_of(w, annotation));

    if (finding->waiver)
        gf_json_set(w, result, "suppressions",
                    json_pack("[{s:s, s:s}]", "kind", "inSource", "justification",
                              gf_safe(w, finding->waiver)));
    return result;
}

void gf_write_sarif(const gf_writer *w)
{
    json_t *rules = json_array();
    json_t *results = json_array();
    bool all_were_read = true;

    for (size_t r = 0; r < w->count; r++) {
        const gf_result *site = w->results[r];

        all_were_read = all_were_read && !site->unreadable;
        for (size_t i = 0; i < site->finding_count; i++)
            gf_json_append(w, results, result_of(w, rules, site, &site->findings[i]));
    }
    gf_json_write(w,
                  json_pack("{s:s, s:s, s:[{s:{s:{s:s, s:s, s:o}}, s:[{s:b}], s:s, s:o}]}",
                            "$schema", "https://json.schemastore.org/sarif-2.1.0.json", "version",
                            "2.1.0", "runs", "tool", "driver", "name", "gpufarm", "version",
                            gf_version(), "rules", rules, "invocations", "executionSuccessful",
                            all_were_read, "columnKind", "unicodeCodePoints", "results", results));
}
