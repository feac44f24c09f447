#include <stdlib.h>
#include <string.h>

#include "cli.h"

static cli_exit vary(const cli_run *cli, gf_sweep *sweep, const char *setting)
{
    const char *values = NULL;
    char *key =
        cli_split(cli, "vary", setting, "values", "KEY=A,B,C or KEY=FROM..TO:COUNT", &values);
    const gf_status status =
        key ? gf_sweep_vary(sweep, key, values, cli_errors(cli)) : GF_BAD_INPUT;

    free(key);
    return cli_check(cli, status);
}

static cli_exit take_shard(const cli_run *cli, gf_sweep *sweep)
{
    const char *text = cli_last_value(cli, "shard");
    char *slash = NULL;
    char *end = NULL;

    if (!text)
        return CLI_DONE;
    const long index = strtol(text, &slash, 10);
    const long count = *slash == '/' ? strtol(slash + 1, &end, 10) : 0;
    if (!end || *end || index < 1 || index > count)
        return cli_refuse(cli, "--shard cannot be '%s'; write I/N, with I from 1 to N", text);
    return cli_check(cli, gf_sweep_shard(sweep, (size_t)index, (size_t)count, cli_errors(cli)));
}

/* Every option is read, so that one run shows every mistake. */
static bool describe(const cli_run *cli, gf_sweep *sweep)
{
    bool sound = take_shard(cli, sweep) == CLI_DONE;

    for (size_t i = 0; cli_value(cli, "vary", i); i++)
        sound = vary(cli, sweep, cli_value(cli, "vary", i)) == CLI_DONE && sound;
    for (size_t i = 0; cli_value(cli, "get", i); i++) {
        const gf_status status = gf_sweep_get(sweep, cli_value(cli, "get", i), cli_errors(cli));

        sound = cli_check(cli, status) == CLI_DONE && sound;
    }
    return cli_spare_inputs(cli, gf_files_add_sweep(cli_inputs(cli), sweep)) == CLI_DONE && sound;
}

/* Without a report the rows are not written. */
static cli_exit work_through(const cli_run *cli, gf_sweep *sweep, gf_report *report,
                             cli_stream *stream)
{
    bool heading = !cli_last_value(cli, "no-header");
    gf_status status = GF_OK;
    bool written = true;

    do {
        const gf_result *rows = NULL;
        const char *text = NULL;
        size_t length = 0;

        cli_count_progress("sweeping", gf_sweep_done(sweep), gf_sweep_count(sweep), "designs");
        status = gf_sweep_next(sweep, &rows, cli_errors(cli));
        if (status == GF_OK && report)
            status = gf_report_write_rows(report, rows, heading, &text, &length);
        if (status == GF_OK && report)
            written = cli_stream_write(stream, text, length);
        heading = false;
    } while (status == GF_OK && written && gf_sweep_done(sweep) < gf_sweep_count(sweep));
    return cli_check(cli, status);
}

static cli_exit stream_rows(const cli_run *cli, gf_sweep *sweep)
{
    gf_report *report = gf_report_new(cli_format(cli));
    cli_stream stream;
    cli_exit outcome = report ? cli_stream_open(cli, cli_last_value(cli, "output"), &stream)
                              : cli_check(cli, GF_NO_MEMORY);

    if (report && outcome == CLI_DONE)
        outcome = cli_stream_close(cli, &stream, work_through(cli, sweep, report, &stream));
    gf_report_free(report);
    return outcome;
}

static cli_exit write_at_once(const cli_run *cli, gf_sweep *sweep)
{
    gf_result *result = NULL;

    if (cli_last_value(cli, "no-header"))
        return cli_refuse(cli, "--no-header is for text and csv; leave it out");
    gf_sweep_keep(sweep);
    cli_exit outcome = work_through(cli, sweep, NULL, NULL);
    if (outcome == CLI_DONE)
        outcome = cli_check(cli, gf_sweep_result(sweep, &result, cli_errors(cli)));
    if (outcome == CLI_DONE)
        outcome = cli_write_result(cli, result);
    gf_result_free(result);
    return outcome;
}

static cli_exit run(cli_run *cli)
{
    const bool streams = cli_format(cli) == GF_FORMAT_TEXT || cli_format(cli) == GF_FORMAT_CSV;

    if (!cli_value(cli, "vary", 0))
        return cli_refuse(cli, "nothing is varied; give --vary KEY=A,B,C or KEY=FROM..TO:COUNT");
    if (cli_insist_on_figures(cli) != CLI_DONE)
        return CLI_BAD_INPUT;
    gf_site *site = cli_load_only_site(cli);
    gf_sweep *sweep = gf_sweep_new(site, cli_jobs(cli));
    cli_exit outcome = CLI_BAD_INPUT;
    if (site && describe(cli, sweep))
        outcome = streams ? stream_rows(cli, sweep) : write_at_once(cli, sweep);
    if (outcome == CLI_DONE && gf_sweep_done(sweep) > 0 &&
        gf_sweep_refused(sweep) == gf_sweep_done(sweep))
        outcome = cli_refuse(cli, "no design could be computed; each row says why");
    gf_sweep_free(sweep);
    gf_site_free(site);
    return outcome;
}

int main(int argc, char **argv)
{
    static const cli_option options[] = {
        {"vary", "KEY=VALUES", "try A,B,C or FROM..TO:COUNT; repeatable"},
        {"get", "FIGURE", "make this figure a column; repeatable"},
        {"shard", "I/N", "do only part I of N, counted from 1"},
        {"no-header", NULL, "leave out the header, to join shards"},
        {NULL},
    };
    static const char *const without[] = {"full", "table", "explain", NULL};
    static const cli_tool tool = {
        .name = "gpufarm-sweep",
        .summary = "Try every combination of some keys' values, one row a design",
        .operands = "--vary KEY=VALUES [SITE.yaml]",
        .options = options,
        .without = without,
        .run = run,
    };

    return cli_main(&tool, argc, argv);
}
