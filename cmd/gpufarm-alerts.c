#include "cli.h"

static cli_exit write_rules(const cli_run *cli, const gf_site *site)
{
    gf_document *rules = NULL;
    cli_exit outcome = cli_check(cli, gf_document_alerts(site, &rules, cli_errors(cli)));

    if (outcome == CLI_DONE)
        outcome = cli_write_document(cli, cli_last_value(cli, "output"), rules);
    gf_document_free(rules);
    return outcome;
}

static cli_exit run(cli_run *cli)
{
    if (cli_value(cli, "get", 0) || cli_value(cli, "explain", 0))
        return cli_show_sites(cli);
    gf_site *site = cli_load_only_site(cli);
    const cli_exit outcome = site ? write_rules(cli, site) : CLI_BAD_INPUT;

    gf_site_free(site);
    return outcome;
}

int main(int argc, char **argv)
{
    static const cli_option options[] = {{"output", "FILE", "write the rules to FILE"}, {NULL}};
    static const char *const without[] = {"full", "policy", "as-of", "table", "format", NULL};
    static const cli_tool tool = {
        .name = "gpufarm-alerts",
        .summary = "Write Prometheus alerting rules from a site's own limits",
        .view = "check",
        .operands = "[SITE.yaml]",
        .options = options,
        .without = without,
        .run = run,
        .writes_own_format = true,
    };

    return cli_main(&tool, argc, argv);
}
