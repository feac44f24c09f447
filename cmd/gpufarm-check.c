#include <stdlib.h>
#include <string.h>

#include "cli.h"

static cli_exit list_rules(cli_run *cli)
{
    gf_result *rules = NULL;
    cli_exit outcome =
        cli_check(cli, gf_catalog_show(NULL, "rules", NULL, &rules, cli_errors(cli)));

    if (outcome == CLI_DONE)
        outcome = cli_write_result(cli, rules);
    gf_result_free(rules);
    return outcome;
}

static bool shows_figures(gf_format format)
{
    return format != GF_FORMAT_TEXT && format != GF_FORMAT_LINES && format != GF_FORMAT_SARIF &&
           format != GF_FORMAT_JUNIT && format != GF_FORMAT_GITHUB;
}

/* A site that is refused still gets a result, so that it neither hides the others nor is missed. */
static cli_exit check_site(cli_run *cli, const char *path, gf_severity fail_on, gf_result **result)
{
    gf_site *site = cli_load_site(cli, path);
    const bool checked =
        site && cli_check(cli, (shows_figures(cli_format(cli)) ? gf_check : gf_check_findings)(
                                   site, fail_on, result, cli_errors(cli))) == CLI_DONE;

    if (!checked)
        cli_check(cli, gf_check_refused(path, cli_errors(cli), result));
    gf_site_free(site);
    cli_print_errors(cli);
    if (!checked)
        return CLI_BAD_INPUT;
    return gf_result_passes(*result) ? CLI_DONE : CLI_ANSWER_IS_NO;
}

static cli_exit worse(cli_exit a, cli_exit b)
{
    return a > b ? a : b;
}

static cli_exit check_sites(cli_run *cli, gf_severity fail_on)
{
    const size_t count = cli_site_count(cli);
    const gf_format format = cli_format(cli) == GF_FORMAT_TEXT ? GF_FORMAT_LINES : cli_format(cli);
    cli_exit outcome = CLI_DONE;

    if (count == 0)
        return CLI_BAD_INPUT;
    gf_result **results = calloc(count, sizeof(gf_result *));
    if (!results)
        return cli_check(cli, GF_NO_MEMORY);
    for (size_t i = 0; i < count; i++) {
        cli_count_progress("checking", i, count, "sites");
        outcome = worse(outcome, check_site(cli, cli_operand(cli, i), fail_on, &results[i]));
    }
    outcome = worse(outcome, cli_write_report(cli, format, cli_last_value(cli, "output"),
                                              (const gf_result *const *)results, count));
    for (size_t i = 0; i < count; i++)
        gf_result_free(results[i]);
    free(results);
    return outcome;
}

static cli_exit run(cli_run *cli)
{
    const char *fail_on = cli_last_value(cli, "fail-on");

    if (cli_last_value(cli, "list-rules"))
        return cli_operand(cli, 0) ? cli_refuse(cli, "--list-rules checks nothing; name no site")
                                   : list_rules(cli);
    if (!fail_on || strcmp(fail_on, "error") == 0)
        return check_sites(cli, GF_ERROR);
    if (strcmp(fail_on, "warning") == 0)
        return check_sites(cli, GF_WARNING);
    return cli_refuse(cli, "'%s' is no severity to fail on; write error or warning", fail_on);
}

int main(int argc, char **argv)
{
    static const cli_option options[] = {
        {"fail-on", "SEVERITY", "error (the default) or warning"},
        {"list-rules", NULL, "print the built-in rules"},
        {"format", "FORMAT", "text, json, csv, markdown, html, sarif, junit or github"},
        {NULL},
    };
    /* Each would skip the checks, and so pass by accident. */
    static const char *const without[] = {"get", "table", "explain", NULL};
    static const cli_tool tool = {
        .name = "gpufarm-check",
        .summary = "Check sites against every rule and limit; exit 1 if any fails",
        .options = options,
        .without = without,
        .run = run,
    };

    return cli_main(&tool, argc, argv);
}
