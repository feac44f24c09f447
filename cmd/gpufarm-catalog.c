#include <string.h>

#include "cli.h"

static bool is_site_file(const char *operand)
{
    return strcmp(operand, "-") == 0 || strchr(operand, '/') || cli_is_site_file(operand);
}

/* The files lie over a load of no meaning, so that one with only a `catalog` is a site. */
static gf_site *load_entries(const cli_run *cli)
{
    static const char load[] = "it: {power: 1 kW}";
    gf_loader *loader = gf_loader_new(NULL, cli_errors(cli));

    gf_loader_add_text(loader, "", load, strlen(load));
    for (size_t i = 0; cli_operand(cli, i); i++)
        if (is_site_file(cli_operand(cli, i)))
            gf_loader_add_file(loader, cli_operand(cli, i));
    return cli_finish_site(cli, loader);
}

static cli_exit write_schema(const cli_run *cli)
{
    const char *format = cli_last_value(cli, "format");
    gf_document *schema = NULL;

    if (cli_operand(cli, 0) || cli_value(cli, "set", 0) || (format && strcmp(format, "json") != 0))
        return cli_refuse(cli, "the schema is JSON, and the same for every site; give only -o "
                               "with --schema");
    cli_exit outcome = cli_check(cli, gf_document_schema(&schema));
    if (outcome == CLI_DONE)
        outcome = cli_write_document(cli, cli_last_value(cli, "output"), schema);
    gf_document_free(schema);
    return outcome;
}

static cli_exit show(cli_run *cli)
{
    const char *words[2] = {NULL, NULL};
    size_t count = 0;
    gf_result *result = NULL;

    if (cli_last_value(cli, "schema"))
        return write_schema(cli);
    for (size_t i = 0; cli_operand(cli, i); i++) {
        if (is_site_file(cli_operand(cli, i)))
            continue;
        if (count == 2)
            return cli_refuse(cli, "'%s' is one word too many; give a kind and a name",
                              cli_operand(cli, i));
        words[count++] = cli_operand(cli, i);
    }
    gf_site *site = load_entries(cli);
    if (!site)
        return CLI_BAD_INPUT;
    cli_exit outcome =
        cli_check(cli, gf_catalog_show(site, words[0], words[1], &result, cli_errors(cli)));
    if (outcome == CLI_DONE)
        outcome = cli_write_result(cli, result);
    gf_result_free(result);
    gf_site_free(site);
    return outcome;
}

int main(int argc, char **argv)
{
    static const cli_option options[] = {
        {"schema", NULL, "print a JSON Schema of site files, for editors"},
        {NULL},
    };
    static const char *const without[] = {"full", "year",  "policy",  "as-of", "jobs",
                                          "get",  "table", "explain", NULL};
    static const cli_tool tool = {
        .name = "gpufarm-catalog",
        .summary = "List what is built in: entries with their sources, keys, figures and rules",
        .operands = "[KIND] [NAME] [SITE.yaml...]",
        .options = options,
        .without = without,
        .run = show,
    };

    return cli_main(&tool, argc, argv);
}
