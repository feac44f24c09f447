#include <string.h>

#include "cli.h"

static cli_exit check_files(const cli_run *cli)
{
    const char *overlay = cli_last_value(cli, "write");
    size_t piped = 0;

    if (overlay && strcmp(overlay, "-") == 0 && !cli_last_value(cli, "output"))
        return cli_refuse(cli, "--write and the report would go to one place; part them with -o");
    for (size_t i = 0; cli_operand(cli, i); i++)
        piped += strcmp(cli_operand(cli, i), "-") == 0;
    return piped > 1 ? cli_refuse(cli, "only one file can come from standard input")
                     : cli_check_outputs(cli, "write");
}

static gf_status prepare(const cli_run *cli, gf_audit *audit)
{
    gf_errors *errors = cli_errors(cli);
    gf_status status = gf_audit_columns(audit, cli_last_value(cli, "columns"), errors);

    if (status == GF_OK && cli_last_value(cli, "interval"))
        status = gf_audit_interval(audit, cli_last_value(cli, "interval"), errors);
    for (size_t i = 0; status == GF_OK && cli_value(cli, "get", i); i++)
        status = gf_audit_get(audit, cli_value(cli, "get", i), errors);
    for (size_t i = 0; status == GF_OK && cli_value(cli, "table", i); i++)
        status = gf_audit_table(audit, cli_value(cli, "table", i), errors);
    return status;
}

/* Every log is read, so that one run shows every one that is refused. */
static cli_exit read_logs(const cli_run *cli, gf_audit *audit, size_t first)
{
    cli_exit outcome = CLI_DONE;

    for (size_t i = first; cli_operand(cli, i); i++) {
        cli_count_progress("reading", i - first, cli_operand_count(cli) - first, "logs");
        if (cli_check(cli, gf_audit_read(audit, cli_operand(cli, i), cli_errors(cli))) != CLI_DONE)
            outcome = CLI_BAD_INPUT;
        cli_print_errors(cli);
    }
    return outcome;
}

static cli_exit save_overlay(const cli_run *cli, const gf_audit *audit, const char *path)
{
    gf_document *document = NULL;
    cli_exit outcome = cli_check(cli, gf_audit_overlay(audit, path, &document, cli_errors(cli)));

    if (outcome == CLI_DONE)
        outcome = cli_write_document(cli, path, document);
    gf_document_free(document);
    return outcome;
}

static cli_exit report(const cli_run *cli, const gf_audit *audit)
{
    gf_result *result = NULL;

    cli_show_progress("judging");
    cli_exit outcome = cli_check(cli, gf_audit_run(audit, &result, cli_errors(cli)));

    if (outcome == CLI_DONE)
        outcome = cli_write_result(cli, result);
    if (outcome == CLI_DONE && cli_last_value(cli, "write"))
        outcome = save_overlay(cli, audit, cli_last_value(cli, "write"));
    if (outcome == CLI_DONE && !gf_result_passes(result))
        outcome = CLI_ANSWER_IS_NO;
    gf_result_free(result);
    return outcome;
}

static cli_exit run(cli_run *cli)
{
    const size_t count = cli_operand_count(cli);
    const bool set_alone =
        count == 1 && cli_value(cli, "set", 0) && !cli_is_site_file(cli_operand(cli, 0));
    gf_audit *audit = NULL;

    if (count < 2 && !set_alone)
        return cli_refuse(cli, "name a site and then its logs; see gpufarm-audit --help");
    if (check_files(cli) != CLI_DONE)
        return CLI_BAD_INPUT;
    gf_site *site = cli_load_site(cli, set_alone ? NULL : cli_operand(cli, 0));
    if (!site)
        return CLI_BAD_INPUT;
    cli_exit outcome =
        cli_check(cli, gf_audit_new(site, cli_last_value(cli, "group"), &audit, cli_errors(cli)));
    if (outcome == CLI_DONE)
        outcome = cli_check(cli, prepare(cli, audit));
    if (outcome == CLI_DONE)
        outcome = read_logs(cli, audit, set_alone ? 0 : 1);
    if (outcome == CLI_DONE)
        outcome = report(cli, audit);
    gf_audit_free(audit);
    gf_site_free(site);
    return outcome;
}

int main(int argc, char **argv)
{
    static const cli_option options[] = {
        {"columns", "FIELD,...", "the query behind a CSV that has no header"},
        {"interval", "TIME", "between the samples of a log without times"},
        {"group", "NAME", "the compute group that the logs are of"},
        {"write", "FILE", "save the measured values, as an overlay"},
        {NULL},
    };
    static const char *const without[] = {"explain", NULL};
    static const cli_tool tool = {
        .name = "gpufarm-audit",
        .summary = "Check a running site against its design, from nvidia-smi or DCGM logs",
        .operands = "SITE.yaml LOG...",
        .options = options,
        .without = without,
        .run = run,
    };

    return cli_main(&tool, argc, argv);
}
