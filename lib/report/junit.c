/* JUnit XML: a suite for each site, with a case for each thing found and one for a pass. */
#include <string.h>

#include "core/errors.h"
#include "report/annotation.h"
#include "report/markup.h"

/* GitLab knows a case by its class and name, and keeps one of each. So a name holds nothing that
 * changes from run to run, and findings that would share one share a case. */
typedef struct test_case {
    const char *name;
    const gf_finding *worst;
    gf_annotation annotation; /* of the worst */
    const char *details;      /* a line for each finding */
} test_case;

static bool fails(const gf_result *result, const gf_finding *finding)
{
    return finding->severity == GF_ERROR ||
           (finding->severity == GF_WARNING && result->warnings_fail);
}

static void add_attribute(const gf_writer *w, const char *name, const char *value)
{
    gf_text_format(w->out, " %s=\"%s\"", name, gf_markup_text(w, value));
}

static const char *name_of(const gf_writer *w, const gf_finding *finding)
{
    const bool has_subject = finding->subject && *finding->subject;

    return gf_arena_format(w->scratch, "%s%s%s%s%s%s", finding->rule, has_subject ? ": " : "",
                           gf_safe(w, finding->subject), finding->group ? " in " : "",
                           gf_safe(w, finding->group), finding->from_policy ? " (policy)" : "");
}

/* Findings come worst first. Gives the number of cases. */
static size_t make_cases(const gf_writer *w, const gf_result *result, test_case *cases)
{
    size_t count = 0;

    for (size_t i = 0; i < result->finding_count; i++) {
        const gf_finding *finding = &result->findings[i];
        const char *name = name_of(w, finding);
        size_t at = 0;

        while (at < count && strcmp(cases[at].name, name) != 0)
            at++;
        if (at == count)
            cases[count++] = (test_case){name, finding, gf_annotation_of(w, result, finding), ""};
        cases[at].details = gf_arena_format(
            w->scratch, "%s%s%s: %s: %s", cases[at].details, *cases[at].details ? "\n" : "",
            gf_markup_text(w, gf_place_text(w, gf_place_in_files(result, finding))),
            gf_severity_name(finding->severity),
            gf_markup_text(w, gf_finding_text(w, result, finding)));
    }
    return count;
}

static void start_case(const gf_writer *w, const gf_result *result, const char *name)
{
    gf_text_add(w->out, "    <testcase");
    add_attribute(w, "classname",
                  *result->file ? gf_repository_path(w, result->file) : result->name);
    add_attribute(w, "name", name);
}

static void write_case(const gf_writer *w, const gf_result *result, const test_case *one)
{
    const gf_finding *finding = one->worst;
    const char *element = result->unreadable ? "error" : "failure";

    start_case(w, result, one->name);
    add_attribute(w, "file", one->annotation.place.file);
    if (one->annotation.place.line > 0)
        gf_text_format(w->out, " line=\"%d\"", one->annotation.place.line);
    if (!fails(result, finding))
        element = finding->waiver ? "skipped" : "system-out";
    gf_text_format(w->out, ">\n      <%s", element);
    if (fails(result, finding))
        add_attribute(w, "type", finding->rule);
    if (fails(result, finding) || finding->waiver)
        add_attribute(w, "message", one->annotation.text);
    gf_text_format(w->out, ">%s</%s>\n    </testcase>\n", one->details, element);
}

static void write_suite(const gf_writer *w, const gf_result *result)
{
    const bool passes = gf_result_passes(result);
    test_case *cases = gf_arena_alloc(w->scratch, result->finding_count + 1, sizeof *cases);
    const size_t count = cases ? make_cases(w, result, cases) : 0;
    size_t failed = 0;
    size_t waived = 0;

    for (size_t i = 0; i < count; i++) {
        failed += fails(result, cases[i].worst);
        waived += cases[i].worst->waiver != NULL;
    }
    gf_text_add(w->out, "  <testsuite");
    add_attribute(w, "name", result->name);
    gf_text_format(w->out, " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" skipped=\"%zu\">\n",
                   count + passes, result->unreadable ? 0 : failed, result->unreadable ? failed : 0,
                   waived);
    if (passes) {
        start_case(w, result, "every rule and limit");
        gf_text_add(w->out, "/>\n");
    }
    for (size_t i = 0; i < count; i++)
        write_case(w, result, &cases[i]);
    gf_text_add(w->out, "  </testsuite>\n");
}

void gf_write_junit(const gf_writer *w)
{
    gf_text_add(w->out,
                "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"gpufarm\">\n");
    for (size_t r = 0; r < w->count; r++)
        write_suite(w, w->results[r]);
    gf_text_add(w->out, "</testsuites>\n");
}
