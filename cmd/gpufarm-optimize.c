#include <string.h>

#include "cli.h"

static bool wants_frontier(const cli_run *cli)
{
    const char *table = cli_last_value(cli, "table");

    return cli_last_value(cli, "frontier") ||
           (table && (strcmp(table, "frontier") == 0 || strcmp(table, "optimize.frontier") == 0));
}

/* A site file on standard output takes the report's place. */
static cli_exit show(const cli_run *cli, const gf_study *study, gf_optimum *optimum)
{
    const char *path = cli_last_value(cli, "write");
    gf_errors *errors = cli_errors(cli);
    gf_document *file = NULL;
    gf_result *report = NULL;
    gf_status status = path ? gf_optimum_overlay(optimum, path, &file, errors) : GF_OK;

    if (status == GF_OK && wants_frontier(cli))
        status = gf_optimum_add_frontier(optimum, errors);
    if (status == GF_OK && (!path || strcmp(path, "-") != 0 || cli_last_value(cli, "output")))
        status = gf_optimum_run(optimum, study, &report, errors);
    cli_exit outcome = cli_check(cli, status);
    if (outcome == CLI_DONE && file)
        outcome = cli_write_document(cli, path, file);
    if (outcome == CLI_DONE && report)
        outcome = cli_write_result(cli, report);
    gf_result_free(report);
    gf_document_free(file);
    return outcome;
}

static cli_exit run(cli_run *cli)
{
    if (cli_check_outputs(cli, "write") != CLI_DONE)
        return CLI_BAD_INPUT;
    cli_show_progress("searching");
    gf_study *study = cli_new_study(cli);
    gf_site *site = study ? cli_load_only_site(cli) : NULL;
    gf_optimum *optimum = NULL;
    const gf_status status = site ? gf_optimum_find(site, &optimum, cli_errors(cli)) : GF_BAD_INPUT;
    const cli_exit outcome = status == GF_OK       ? show(cli, study, optimum)
                             : status == GF_ABSENT ? CLI_ANSWER_IS_NO
                                                   : cli_check(cli, status);

    gf_optimum_free(optimum);
    gf_site_free(site);
    gf_study_free(study);
    return outcome;
}

int main(int argc, char **argv)
{
    static const cli_option options[] = {
        {"write", "FILE", "save a site file with the chosen sizes"},
        {"frontier", NULL, "also give the least cost at each renewable share"},
        {NULL},
    };
    static const cli_tool tool = {
        .name = "gpufarm-optimize",
        .summary = "The solar, wind, battery and generator sizes that cost least",
        .view = "optimize",
        .operands = "[SITE.yaml]",
        .options = options,
        .run = run,
    };

    return cli_main(&tool, argc, argv);
}
