#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "cli.h"

static bool is_plain_file(const char *path)
{
    struct stat about;

    return strcmp(path, "-") != 0 && strncmp(path, "/dev/fd/", strlen("/dev/fd/")) != 0 &&
           (stat(path, &about) != 0 || S_ISREG(about.st_mode));
}

/* Where the paths of a piped site start: at --base, or else beside the first site that is a file.
 * The caller frees it. */
static char *base_folder(const cli_run *cli)
{
    if (cli_last_value(cli, "base"))
        return strdup(cli_last_value(cli, "base"));
    for (size_t i = 0; cli_operand(cli, i); i++) {
        const char *path = cli_operand(cli, i);

        if (is_plain_file(path))
            return strndup(path, (size_t)(cli_file_name(path) - path));
    }
    return strdup("");
}

/* A file's own name, or its whole path if another has the same name. */
static const char *label_of(const cli_run *cli, size_t index, char *room, size_t size)
{
    const char *path = cli_operand(cli, index);
    const size_t count = cli_operand_count(cli);

    if (!is_plain_file(path) && count <= 2)
        return index == 0 ? "old" : "new";
    if (!is_plain_file(path)) {
        (void)snprintf(room, size, "option %zu", index + 1);
        return room;
    }
    for (size_t i = 0; i < count; i++)
        if (i != index && strcmp(cli_file_name(cli_operand(cli, i)), cli_file_name(path)) == 0)
            return path;
    return cli_file_name(path);
}

static bool add_side(const cli_run *cli, gf_diff *diff, const char *label, const gf_site *site)
{
    return cli_check(cli, gf_diff_add(diff, label, site, cli_errors(cli))) == CLI_DONE;
}

/* A lone operand gives three sites: as it is written, and from that the old side and the new, which
 * differ by --set alone. `loader` is NULL for an empty file. */
static bool add_both_sides(const cli_run *cli, gf_diff *diff, const char *label, gf_loader *loader,
                           gf_site **sites)
{
    if (loader && cli_check(cli, gf_loader_finish(loader, &sites[0])) != CLI_DONE)
        return false;
    if (loader)
        sites[1] = cli_finish_unchanged(cli, gf_loader_new(sites[0], cli_errors(cli)));
    if ((loader && !sites[1]) || !add_side(cli, diff, label, sites[1]))
        return false;
    sites[2] = cli_finish_site(cli, gf_loader_new(sites[0], cli_errors(cli)));
    return sites[2] && add_side(cli, diff, "with --set", sites[2]);
}

static bool add_operand(const cli_run *cli, gf_diff *diff, size_t index, const char *folder,
                        gf_site **sites)
{
    char room[32];
    const char *path = cli_operand(cli, index);
    const char *label = label_of(cli, index, room, sizeof room);
    const bool moved = !is_plain_file(path) || (index == 0 && cli_last_value(cli, "base"));
    gf_loader *loader = NULL;

    if (cli_check(cli, gf_diff_open(path, moved ? folder : NULL, cli_file_name(label), &loader,
                                    cli_errors(cli))) != CLI_DONE)
        return false;
    if (cli_operand_count(cli) == 1)
        return add_both_sides(cli, diff, label, loader, sites);
    sites[index] = loader ? cli_finish_site(cli, loader) : NULL;
    return (sites[index] || !loader) && add_side(cli, diff, label, sites[index]);
}

static bool add_sites(const cli_run *cli, gf_diff *diff, gf_site **sites)
{
    char *folder = base_folder(cli);
    bool sound = cli_check(cli, folder ? GF_OK : GF_NO_MEMORY) == CLI_DONE;

    for (size_t i = 0; folder && i < cli_operand_count(cli); i++)
        sound = add_operand(cli, diff, i, folder, sites) && sound;
    free(folder);
    return sound;
}

static bool add_limits(const cli_run *cli, gf_diff *diff, const char *option,
                       gf_direction direction)
{
    bool sound = true;

    for (size_t i = 0; cli_value(cli, option, i); i++) {
        const char *change = NULL;
        char *figure =
            cli_split(cli, option, cli_value(cli, option, i), "limit", "FIGURE=5%", &change);
        const gf_status status =
            figure ? gf_diff_limit(diff, figure, direction, change, cli_errors(cli)) : GF_BAD_INPUT;

        sound = cli_check(cli, status) == CLI_DONE && sound;
        free(figure);
    }
    return sound;
}

/* CSV holds one table, so it takes the comparison's main one unless told otherwise. */
static bool narrow(const cli_run *cli, gf_diff *diff)
{
    gf_errors *errors = cli_errors(cli);
    gf_status status = GF_OK;

    for (size_t i = 0; status == GF_OK && cli_value(cli, "get", i); i++)
        status = gf_diff_get(diff, cli_value(cli, "get", i), errors);
    for (size_t i = 0; status == GF_OK && cli_value(cli, "table", i); i++)
        status = gf_diff_table(diff, cli_value(cli, "table", i), errors);
    if (cli_format(cli) == GF_FORMAT_CSV && !cli_value(cli, "get", 0) &&
        !cli_value(cli, "table", 0))
        status = gf_diff_table(diff, cli_operand_count(cli) > 2 ? "options" : "figures", errors);
    return cli_check(cli, status) == CLI_DONE;
}

static cli_exit compare(const cli_run *cli, gf_diff *diff, gf_site **sites)
{
    gf_result *result = NULL;
    bool within_limits = true;
    bool sound = narrow(cli, diff);

    cli_show_progress("comparing");
    gf_diff_for_format(diff, cli_format(cli));
    sound = add_limits(cli, diff, "fail-above", GF_RISE) && sound;
    sound = add_limits(cli, diff, "fail-below", GF_FALL) && sound;
    if (!add_sites(cli, diff, sites) || !sound ||
        cli_check(cli, gf_diff_run(diff, &result, &within_limits, cli_errors(cli))) != CLI_DONE)
        return CLI_BAD_INPUT;
    const cli_exit outcome = cli_write_result(cli, result);
    gf_result_free(result);
    return outcome == CLI_DONE && !within_limits ? CLI_ANSWER_IS_NO : outcome;
}

static cli_exit run(cli_run *cli)
{
    const size_t count = cli_operand_count(cli);

    if (count == 0 || (count == 1 && !cli_value(cli, "set", 0)))
        return cli_refuse(cli, "there is nothing to compare; name two sites, or one with --set");
    gf_site **sites = calloc(count + 2, sizeof(gf_site *));
    gf_diff *diff = gf_diff_new();
    const cli_exit outcome =
        sites && diff ? compare(cli, diff, sites) : cli_check(cli, GF_NO_MEMORY);
    gf_diff_free(diff);
    for (size_t i = count + 2; sites && i-- > 0;)
        gf_site_free(sites[i]);
    free(sites);
    return outcome;
}

int main(int argc, char **argv)
{
    static const cli_option options[] = {
        {"fail-above", "FIGURE=5%", "exit 1 if the figure rises by more; repeatable"},
        {"fail-below", "FIGURE=5%", "exit 1 if the figure falls by more; repeatable"},
        {"base", "FOLDER", "where the relative paths of OLD and of pipes start"},
        {NULL},
    };
    static const char *const without[] = {"explain", NULL};
    static const cli_tool tool = {
        .name = "gpufarm-diff",
        .summary = "What a change does to a site and when it pays back, or options side by side",
        .operands = "OLD.yaml NEW.yaml [MORE.yaml...]",
        .options = options,
        .without = without,
        .run = run,
    };

    return cli_main(&tool, argc, argv);
}
