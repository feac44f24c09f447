/* From the command line to sites, and from sites to results. */
#include <stdlib.h>
#include <string.h>

#include "state.h"

static bool apply_setting(const cli_run *cli, gf_loader *loader, const char *setting)
{
    const char *value = NULL;
    char *key = cli_split(cli, "set", setting, "value", "KEY=VALUE", &value);

    if (key)
        gf_loader_set(loader, key, value);
    const bool applied = key != NULL;
    free(key);
    return applied;
}

static gf_site *in_year(const cli_run *cli, gf_site *site)
{
    cli_base *base = malloc(sizeof *base);
    gf_site *later = NULL;
    long year = 1;

    if (!base) {
        gf_site_free(site);
        cli_check(cli, GF_NO_MEMORY);
        return NULL;
    }
    *base = (cli_base){site, *cli->bases};
    *cli->bases = base;
    if (cli_whole_number(cli, "year", 1, 100, &year) == CLI_DONE)
        cli_check(cli, gf_site_in_year(site, (int)year, &later, cli->errors));
    return later;
}

gf_site *cli_finish_unchanged(const cli_run *cli, gf_loader *loader)
{
    gf_site *site = NULL;

    for (size_t i = 0; cli_value(cli, "policy", i); i++)
        gf_loader_add_policy(loader, cli_value(cli, "policy", i));
    if (cli_last_value(cli, "as-of"))
        gf_loader_as_of(loader, cli_last_value(cli, "as-of"));
    gf_loader_jobs(loader, cli->jobs);
    const gf_status listed = gf_files_add_loader(cli->inputs, loader);
    cli_check(cli, gf_loader_finish(loader, &site));
    if (cli_spare_inputs(cli, listed) != CLI_DONE) {
        gf_site_free(site);
        return NULL;
    }
    return site && cli_last_value(cli, "year") ? in_year(cli, site) : site;
}

gf_site *cli_finish_site(const cli_run *cli, gf_loader *loader)
{
    bool sound = true;

    for (size_t i = 0; cli_value(cli, "set", i); i++)
        sound = apply_setting(cli, loader, cli_value(cli, "set", i)) && sound;
    gf_site *site = cli_finish_unchanged(cli, loader);
    if (sound)
        return site;
    gf_site_free(site);
    return NULL;
}

gf_site *cli_load_site(const cli_run *cli, const char *path)
{
    gf_loader *loader = gf_loader_new(NULL, cli->errors);

    if (path)
        gf_loader_add_file(loader, path);
    return cli_finish_site(cli, loader);
}

gf_study *cli_new_study(const cli_run *cli)
{
    static const struct {
        const char *option;
        gf_status (*narrow)(gf_study *study, const char *name, gf_errors *errors);
    } ways[] = {{"get", gf_study_get}, {"table", gf_study_table}, {"explain", gf_study_explain}};
    gf_study *study = NULL;
    bool sound = cli_check(cli, gf_study_new(cli->tool->view, &study, cli->errors)) == CLI_DONE;

    if (cli_wants_short_text(cli, cli->format))
        gf_study_for_short_text(study);
    else
        gf_study_for_format(study, cli->format);
    for (size_t way = 0; study && way < sizeof ways / sizeof ways[0]; way++) {
        for (size_t i = 0; cli_value(cli, ways[way].option, i); i++) {
            const char *name = cli_value(cli, ways[way].option, i);

            sound = cli_check(cli, ways[way].narrow(study, name, cli->errors)) == CLI_DONE && sound;
        }
    }
    if (sound)
        return study;
    gf_study_free(study);
    return NULL;
}

size_t cli_site_count(const cli_run *cli)
{
    if (cli_operand(cli, 0) || cli_value(cli, "set", 0))
        return cli_operand(cli, 0) ? cli_operand_count(cli) : 1;
    cli_refuse(cli, "no site was given; name a site file, or see %s --help", cli->tool->name);
    return 0;
}

gf_site *cli_load_only_site(const cli_run *cli)
{
    const size_t count = cli_site_count(cli);

    if (count > 1)
        cli_refuse(cli, "'%s' is one site too many; name one site", cli_operand(cli, 1));
    return count == 1 ? cli_load_site(cli, cli_operand(cli, 0)) : NULL;
}

bool cli_is_site_file(const char *operand)
{
    const char *dot = strrchr(operand, '.');

    return dot &&
           (strcmp(dot, ".yaml") == 0 || strcmp(dot, ".yml") == 0 || strcmp(dot, ".json") == 0);
}

static gf_result *study_site(const cli_run *cli, const gf_study *study, const char *path)
{
    gf_site *site = cli_load_site(cli, path);
    gf_result *result = NULL;

    if (site)
        cli_check(cli, gf_study_run(study, site, &result, cli->errors));
    gf_site_free(site);
    cli_print_errors(cli);
    return result;
}

/* Every site is read, so that one run shows every mistake; a report is written only of them all. */
cli_exit cli_show_sites(cli_run *cli)
{
    const size_t count = cli_site_count(cli);

    if (count == 0)
        return CLI_BAD_INPUT;
    gf_result **results = calloc(count, sizeof(gf_result *));
    if (!results)
        return cli_check(cli, GF_NO_MEMORY);
    gf_study *study = cli_new_study(cli);
    bool sound = study != NULL;
    for (size_t i = 0; study && i < count; i++) {
        cli_count_progress("planning", i, count, "sites");
        results[i] = study_site(cli, study, cli_operand(cli, i));
        sound = sound && results[i];
    }
    const cli_exit outcome =
        sound ? cli_write_results(cli, (const gf_result *const *)results, count) : CLI_BAD_INPUT;
    for (size_t i = 0; i < count; i++)
        gf_result_free(results[i]);
    free(results);
    gf_study_free(study);
    return outcome;
}
