/* GitHub Actions workflow commands, which become annotations on a pull request. */
#include <string.h>

#include "report/annotation.h"

/* Safe text has no line break, so nothing in it can start a command of its own. */
static void add_escaped(const gf_writer *w, const char *text, const char *special)
{
    for (const char *at = gf_safe(w, text); *at; at++) {
        if (strchr(special, *at))
            gf_text_format(w->out, "%%%02X", (unsigned)*at);
        else
            gf_text_add_n(w->out, at, 1);
    }
}

static void write_finding(const gf_writer *w, const gf_result *result, const gf_finding *finding)
{
    static const char *const commands[] = {
        [GF_NOTE] = "notice", [GF_WARNING] = "warning", [GF_ERROR] = "error"};
    const gf_annotation annotation = gf_annotation_of(w, result, finding);
    const gf_place place = annotation.place;

    gf_text_format(w->out, "::%s file=", commands[finding->severity]);
    add_escaped(w, place.file, "%:,");
    if (place.line > 0)
        gf_text_format(w->out, ",line=%d,col=%d", place.line, place.column);
    gf_text_format(w->out, ",title=%s::", finding->rule);
    add_escaped(w, annotation.text, "%");
    gf_text_add(w->out, "\n");
}

void gf_write_github(const gf_writer *w)
{
    for (size_t r = 0; r < w->count; r++)
        for (size_t i = 0; i < w->results[r]->finding_count; i++)
            write_finding(w, w->results[r], &w->results[r]->findings[i]);
}
