/* The site's alerts as a Prometheus rule file. */
#include <math.h>
#include <string.h>

#include "core/names.h"
#include "core/show.h"
#include "core/yaml_text.h"
#include "input/telemetry/fields.h"
#include "plan/plan.h"
#include "stage/alerts/alerts.h"
#include "study/document.h"

enum {
    COMMENT_WIDTH = 78,
    LIMIT_DIGITS = 6
};

/* Takes ownership of `value`. */
static void add_field(gf_text *out, const char *key, gf_text value)
{
    gf_text_format(out, "%s: ", key);
    gf_yaml_add_quoted(out, gf_text_get(&value));
    gf_text_add(out, "\n");
    out->failed |= value.failed;
    gf_text_free(&value);
}

static void add_comment(gf_text *out, const char *start, const char *words)
{
    gf_text safe = {0};

    gf_text_add(&safe, start);
    gf_yaml_add_printable(&safe, words);
    for (const char *rest = gf_text_get(&safe); *rest;) {
        const size_t length = gf_line_length(rest, COMMENT_WIDTH - 2);

        gf_text_add(out, rest == safe.bytes ? "# " : "#   ");
        gf_text_add_n(out, rest, length);
        gf_text_end_line(out);
        rest += length + strspn(rest + length, " ");
    }
    out->failed |= safe.failed;
    gf_text_free(&safe);
}

/* Prometheus runs the values of labels as templates, which a brace could open. */
static gf_text as_literal(const char *name)
{
    gf_text literal = {0};

    for (; *name; name++) {
        if (*name == '{')
            gf_text_add(&literal, "{{ \"{\" }}");
        else
            gf_text_add_n(&literal, name, 1);
    }
    return literal;
}

typedef struct blank {
    const char *mark, *text;
} blank;

static void add_filled(gf_text *text, const char *pattern, const blank *blanks, size_t count)
{
    while (*pattern) {
        size_t i = 0;

        while (i < count && !gf_starts_with(pattern, blanks[i].mark))
            i++;
        if (i < count)
            gf_text_add(text, blanks[i].text);
        else
            gf_text_add_n(text, pattern, 1);
        pattern += i < count ? strlen(blanks[i].mark) : 1;
    }
}

static void add_test(gf_text *tests, const struct gf_alert_test *test, const char *selector,
                     const char *limit)
{
    const gf_log_field *field = gf_log_field_of_metric(test->metric);
    const gf_words scale = gf_number_text(field->scale);

    for (const char *names = field->metrics; names; names = gf_next_name(names)) {
        gf_text metric = {0};

        gf_text_format(&metric, "DCGM_FI_DEV_%s%s", gf_first_name(names).text, selector);
        const blank blanks[] = {
            {"<metric>", gf_text_get(&metric)}, {"<scale>", scale.text}, {"<limit>", limit}};
        gf_text_add(tests, tests->length ? " or " : "");
        add_filled(tests, test->expression, blanks, GF_COUNT(blanks));
        tests->failed |= metric.failed;
        gf_text_free(&metric);
    }
}

/* The exporter's label for the host has had two spellings. */
static gf_text filled(const char *pattern, const gf_alert *alert, gf_words limit)
{
    const gf_alert_kind *kind = gf_alert_about(alert->id);
    const gf_words sun_limit = gf_number_text(alert->sun_limit);
    gf_text tests = {0};
    gf_text text = {0};

    for (size_t i = 0; i < GF_COUNT(kind->tests) && kind->tests[i].metric; i++)
        add_test(&tests, &kind->tests[i], alert->series, limit.text);
    const blank blanks[] = {
        {"<tests>", gf_text_get(&tests)},
        {"<series>", alert->series},
        {"<limit>", limit.text},
        {"<sun>", alert->sun},
        {"<sun_limit>", sun_limit.text},
        {"<gpu>", "GPU {{ $labels.gpu }} of {{ or $labels.hostname $labels.Hostname "
                  "$labels.instance }}"},
    };
    add_filled(&text, pattern, blanks, GF_COUNT(blanks));
    text.failed |= tests.failed;
    gf_text_free(&tests);
    return text;
}

static void add_wait(gf_text *out, double seconds)
{
    const long whole = lround(seconds);

    if (whole > 0 && whole % 60 == 0)
        gf_text_format(out, "        for: %ldm\n", whole / 60);
    else if (whole > 0)
        gf_text_format(out, "        for: %lds\n", whole);
}

static void add_rule(gf_text *out, const char *site, const gf_alert *alert, double wait_s)
{
    const gf_alert_kind *kind = gf_alert_about(alert->id);
    const double limit =
        kind->unit == U_COUNT ? alert->limit : gf_round(alert->limit, LIMIT_DIGITS);

    gf_text_format(out, "      - alert: %s\n", kind->name);
    add_field(out, "        expr", filled(kind->expression, alert, gf_number_text(limit)));
    add_wait(out, kind->waits * wait_s);
    gf_text_format(out, "        labels:\n          severity: %s\n",
                   kind->critical ? "critical" : "warning");
    if (*site)
        add_field(out, "          gpufarm_site", as_literal(site));
    if (*alert->groups)
        add_field(out, "          gpufarm_group", as_literal(alert->groups));
    gf_text_add(out, "        annotations:\n");
    add_field(out, "          summary",
              filled(kind->summary, alert, gf_show(limit, kind->unit, "", GF_REPORT_DIGITS)));
    add_field(out, "          description", as_literal(kind->action));
}

/* What one group says without naming itself, the first has usually said already. */
static bool is_repeat(const gf_alerts *alerts, size_t index)
{
    for (size_t i = 0; i < index && i < GF_ALERT_COUNT; i++)
        if (strcmp(alerts->remarks[i].text, alerts->remarks[index].text) == 0)
            return true;
    return false;
}

static void add_remarks(gf_text *out, const gf_alerts *alerts, gf_severity severity,
                        gf_errors *errors)
{
    for (size_t i = 0; i < alerts->remark_count; i++) {
        const gf_alert_remark *remark = &alerts->remarks[i];

        if (remark->severity != severity || is_repeat(alerts, i))
            continue;
        gf_errors_add(errors, severity, remark->place, NULL, "%s", remark->text);
        add_comment(out, severity == GF_NOTE ? "Note: " : "Warning: ", remark->text);
    }
}

static void add_file(gf_text *out, const char *site, const gf_alerts *alerts, gf_errors *errors)
{
    gf_text group = {0};

    gf_text_add(out,
                "# Prometheus alerting rules, written by gpufarm-alerts from the site's design.\n"
                "# To change them, change the site file and write them again.\n");
    gf_text_add(out, alerts->remark_count ? "#\n" : "");
    add_remarks(out, alerts, GF_WARNING, errors);
    add_remarks(out, alerts, GF_NOTE, errors);
    gf_text_format(&group, "gpufarm%s%s", *site ? " " : "", site);
    add_field(out, "groups:\n  - name", group);
    gf_text_add(out, alerts->count ? "    rules:\n" : "    rules: []\n");
    for (size_t i = 0; i < alerts->count; i++) {
        gf_text_add(out, i > 0 ? "\n" : "");
        add_rule(out, site, &alerts->all[i], alerts->wait_s);
    }
}

gf_status gf_document_alerts(const gf_site *site, gf_document **document, gf_errors *errors)
{
    const gf_slot *slot = NULL;
    gf_plan *plan = NULL;
    gf_text text = {0};
    gf_status status = gf_plan_new(site, &plan);

    *document = NULL;
    if (status == GF_OK)
        status = gf_plan_figure(plan, F_ALERT_RULES, GF_SITE, &slot, errors);
    if (status == GF_OK) {
        add_file(&text, gf_site_name(site), slot->data, errors);
        status = gf_document_from(&text, document);
    }
    gf_plan_free(plan);
    return status;
}
