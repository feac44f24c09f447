/* Results, in the format that was asked for. */
#include <langinfo.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "state.h"

cli_exit cli_choose_format(cli_run *cli)
{
    const char *name = cli_last_value(cli, "format");
    const char *path = cli_last_value(cli, "output");
    const char *dot = path ? strrchr(path, '.') : NULL;

    cli->format = GF_FORMAT_TEXT;
    if (name && gf_format_named(name, &cli->format) != GF_OK)
        return cli_refuse(cli, "there is no format '%s'; see %s --help", name, cli->tool->name);
    if (!name && dot && !strchr(dot, '/') && !cli->tool->writes_own_format &&
        gf_format_named(dot + 1, &cli->format) != GF_OK)
        return cli_refuse(cli, "no format has the extension '%s'; state --format", dot);
    return CLI_DONE;
}

static cli_exit refuse_format(const cli_run *cli)
{
    return cli_refuse(
        cli, "this format holds findings alone; use text, json, csv, markdown, html or xlsx");
}

cli_exit cli_insist_on_figures(const cli_run *cli)
{
    switch (cli->format) {
    case GF_FORMAT_LINES:
    case GF_FORMAT_SARIF:
    case GF_FORMAT_JUNIT:
    case GF_FORMAT_GITHUB:
        return refuse_format(cli);
    default:
        return CLI_DONE;
    }
}

gf_format cli_format(const cli_run *cli)
{
    return cli->format;
}

bool cli_wants_short_text(const cli_run *cli, gf_format format)
{
    return format == GF_FORMAT_TEXT && !cli_last_value(cli, "full");
}

static bool wants_color(const char *path)
{
    const char *no_color = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");

    return cli_is_standard_output(path) && isatty(STDOUT_FILENO) && !(no_color && *no_color) &&
           !(terminal && strcmp(terminal, "dumb") == 0);
}

static bool locale_is_utf8(void)
{
    locale_t locale = newlocale(LC_CTYPE_MASK, "", (locale_t)0);
    const bool is_utf8 = locale && strcmp(nl_langinfo_l(CODESET, locale), "UTF-8") == 0;

    if (locale)
        freelocale(locale);
    return is_utf8;
}

static gf_status quote_command(const cli_run *cli, gf_report *report)
{
    char *command = cli_command_line(cli);
    const gf_status status = command ? gf_report_set_command(report, command) : GF_NO_MEMORY;

    free(command);
    return status;
}

static cli_exit write_text(const cli_run *cli, const char *path, const char *text, size_t length,
                           bool is_binary)
{
    cli_stream stream;

    if (cli_stream_open(cli, path, &stream) != CLI_DONE)
        return CLI_BAD_INPUT;
    if (is_binary && isatty(stream.file))
        return cli_stream_close(
            cli, &stream,
            cli_refuse(cli, "a workbook is not for a terminal; name a file with -o FILE.xlsx"));
    cli_stream_write(&stream, text, length);
    return cli_stream_close(cli, &stream, CLI_DONE);
}

cli_exit cli_write_document(const cli_run *cli, const char *path, const gf_document *document)
{
    return write_text(cli, path, gf_document_text(document), strlen(gf_document_text(document)),
                      false);
}

cli_exit cli_write_report(const cli_run *cli, gf_format format, const char *path,
                          const gf_result *const *results, size_t count)
{
    gf_report *report = gf_report_new(format);
    gf_status status = format == GF_FORMAT_HTML ? quote_command(cli, report) : GF_OK;
    const char *text = NULL;
    size_t length = 0;

    cli_show_progress("writing");
    gf_report_use_color(report, wants_color(path));
    gf_report_use_short_text(report, cli_wants_short_text(cli, format));
    gf_report_use_blocks(report, format == GF_FORMAT_TEXT && locale_is_utf8());
    for (size_t i = 0; status == GF_OK && i < count; i++)
        status = gf_report_add(report, results[i]);
    if (status == GF_ABSENT)
        refuse_format(cli);
    if (status == GF_OK) {
        status = gf_report_write(report, &text, &length);
        if (status == GF_BAD_INPUT)
            cli_refuse(cli,
                       "the workbook cannot be made: a table or a text exceeds what a spreadsheet "
                       "holds, /tmp cannot be written, or libxlsxwriter is not installed; use csv");
    }
    const cli_exit outcome = status == GF_OK
                                 ? write_text(cli, path, text, length, format == GF_FORMAT_XLSX)
                                 : cli_check(cli, status);
    gf_report_free(report);
    return outcome;
}

cli_exit cli_write_results(const cli_run *cli, const gf_result *const *results, size_t count)
{
    return cli_write_report(cli, cli->format, cli_last_value(cli, "output"), results, count);
}

cli_exit cli_write_result(const cli_run *cli, const gf_result *result)
{
    return cli_write_results(cli, &result, 1);
}
