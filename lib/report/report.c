#include <gpufarm/report.h>
#include <stdlib.h>

#include "core/spelling.h"
#include "report/rows.h"

static const struct {
    const char *names;
    void (*write)(const gf_writer *w);
    bool findings_only;
} formats[] = {
    [GF_FORMAT_TEXT] = {"text|txt", gf_write_text},
    [GF_FORMAT_JSON] = {"json", gf_write_json},
    [GF_FORMAT_CSV] = {"csv", gf_write_csv},
    [GF_FORMAT_MARKDOWN] = {"markdown|md", gf_write_markdown},
    [GF_FORMAT_HTML] = {"html|htm", gf_write_html},
    [GF_FORMAT_LINES] = {"lines", gf_write_lines, true},
    [GF_FORMAT_SARIF] = {"sarif", gf_write_sarif, true},
    [GF_FORMAT_JUNIT] = {"junit|xml", gf_write_junit, true},
    [GF_FORMAT_GITHUB] = {"github", gf_write_github, true},
    [GF_FORMAT_XLSX] = {"xlsx", gf_write_workbook},
};

struct gf_report {
    gf_arena arena;
    gf_format format;
    bool color, blocks, is_short;
    const char *command;
    const gf_result **results;
    size_t count;
    gf_text text;
};

gf_status gf_format_named(const char *name, gf_format *format)
{
    for (size_t i = 0; name && i < GF_COUNT(formats); i++) {
        if (gf_name_among(name, formats[i].names)) {
            *format = (gf_format)i;
            return GF_OK;
        }
    }
    return GF_BAD_INPUT;
}

gf_report *gf_report_new(gf_format format)
{
    gf_report *report = (size_t)format < GF_COUNT(formats) ? calloc(1, sizeof *report) : NULL;

    if (report)
        report->format = format;
    return report;
}

void gf_report_free(gf_report *report)
{
    if (report) {
        gf_arena_free(&report->arena);
        gf_text_free(&report->text);
    }
    free(report);
}

void gf_report_use_color(gf_report *report, bool color)
{
    if (report)
        report->color = color;
}

void gf_report_use_blocks(gf_report *report, bool blocks)
{
    if (report)
        report->blocks = blocks;
}

void gf_report_use_short_text(gf_report *report, bool is_short)
{
    if (report)
        report->is_short = is_short;
}

gf_status gf_report_set_command(gf_report *report, const char *command)
{
    if (report)
        report->command = gf_arena_copy(&report->arena, command);
    return report && !report->arena.failed ? GF_OK : GF_NO_MEMORY;
}

gf_status gf_report_add(gf_report *report, const gf_result *result)
{
    if (!report)
        return GF_NO_MEMORY;
    if (!result || (report->count > 0 && report->results[0]->focus != result->focus))
        return GF_BAD_INPUT;
    if (formats[report->format].findings_only && result->focus != GF_FOCUS_ALL)
        return GF_ABSENT;
    const gf_result **all =
        gf_arena_grow(&report->arena, report->results, report->count, sizeof(const gf_result *));
    if (!all)
        return GF_NO_MEMORY;
    all[report->count++] = result;
    report->results = all;
    return GF_OK;
}

static gf_status lend_text(const gf_report *report, gf_arena *scratch, const char **text,
                           size_t *length)
{
    const bool failed = scratch->failed || report->text.failed;

    gf_arena_free(scratch);
    *text = failed ? "" : gf_text_get(&report->text);
    if (length)
        *length = failed ? 0 : report->text.length;
    return failed ? GF_NO_MEMORY : GF_OK;
}

gf_status gf_report_write(gf_report *report, const char **text, size_t *length)
{
    gf_arena scratch = {0};
    bool failed = false;

    if (!report)
        return GF_NO_MEMORY;
    gf_text_free(&report->text);
    if (report->count > 0)
        formats[report->format].write(&(gf_writer){report->results, report->count, report->color,
                                                   &report->text, &scratch, report->blocks,
                                                   report->command, &failed, report->is_short});
    if (failed)
        gf_text_clear(&report->text);
    const gf_status status = lend_text(report, &scratch, text, length);
    return status == GF_OK && failed ? GF_BAD_INPUT : status;
}

gf_status gf_report_write_rows(gf_report *report, const gf_result *rows, bool heading,
                               const char **text, size_t *length)
{
    gf_arena scratch = {0};

    if (!report)
        return GF_NO_MEMORY;
    if (!rows || rows->table_count == 0 ||
        (report->format != GF_FORMAT_TEXT && report->format != GF_FORMAT_CSV))
        return GF_BAD_INPUT;
    const gf_writer w = {.results = &rows, .count = 1, .out = &report->text, .scratch = &scratch};
    gf_text_clear(&report->text);
    (report->format == GF_FORMAT_CSV ? gf_write_csv_rows : gf_write_text_rows)(&w, heading);
    return lend_text(report, &scratch, text, length);
}
