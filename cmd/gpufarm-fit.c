#include <string.h>

#include "cli.h"

/* The caps take a dozen more searches, which a script that asks for something else is spared. */
static bool wants_caps(const cli_run *cli)
{
    const char *table = cli_last_value(cli, "table");

    for (size_t i = 0; cli_value(cli, "get", i); i++)
        if (strstr(cli_value(cli, "get", i), "fit.") && strstr(cli_value(cli, "get", i), "cap"))
            return true;
    if (table)
        return strstr(table, "caps") != NULL;
    return !cli_value(cli, "get", 0) && !cli_value(cli, "explain", 0);
}

static cli_exit run(cli_run *cli)
{
    gf_errors *errors = cli_errors(cli);
    gf_study *study = cli_new_study(cli);
    gf_site *site = study ? cli_load_only_site(cli) : NULL;
    gf_fit *fit = NULL;
    gf_result *report = NULL;

    cli_show_progress("searching");
    gf_status status = gf_fit_find(site, cli_last_value(cli, "group"), &fit, errors);
    cli_exit outcome = CLI_ANSWER_IS_NO;

    if (status != GF_ABSENT) {
        if (status == GF_OK && wants_caps(cli))
            status = gf_fit_add_caps(fit, errors);
        if (status == GF_OK)
            status = gf_fit_run(fit, study, &report, errors);
        outcome = status == GF_OK ? cli_write_result(cli, report) : cli_check(cli, status);
    }
    gf_result_free(report);
    gf_fit_free(fit);
    gf_site_free(site);
    gf_study_free(study);
    return outcome;
}

int main(int argc, char **argv)
{
    static const cli_option options[] = {
        {"group", "NAME", "grow this group of a mixed fleet"},
        {NULL},
    };
    static const cli_tool tool = {
        .name = "gpufarm-fit",
        .summary = "The most nodes that pass every rule and limit, and which limit binds",
        .view = "fit",
        .operands = "[SITE.yaml]",
        .options = options,
        .run = run,
    };

    return cli_main(&tool, argc, argv);
}
