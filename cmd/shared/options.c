/* The command line. Options and operands may come in any order. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "state.h"

static const cli_option common_options[] = {
    {"set", "KEY=VALUE", "override a key; repeatable"},
    {"year", "N", "take the site as its buildout has it in year N"},
    {"policy", "FILE", "add a policy's limits; repeatable"},
    {"as-of", "DATE", "judge waivers on this day, not today"},
    {"jobs", "N", "use N threads; one for each core by default"},
    {"full", NULL, "give every section and assumption in text"},
    {"get", "FIGURE", "print only this figure's bare value; repeatable"},
    {"table", "NAME", "print only this table"},
    {"explain", "FIGURE", "print how this figure was reached; repeatable"},
    {"format", "FORMAT", "text (the default), json, csv, markdown, html or xlsx"},
    {"output", "FILE", "write to FILE, in the format of its extension"},
    {"help", NULL, "print this help"},
    {"version", NULL, "print the versions of the program and its catalog"},
    {NULL},
};

static const char *short_form(const char *name)
{
    if (strcmp(name, "output") == 0)
        return "-o";
    return strcmp(name, "help") == 0 ? "-h" : "";
}

static bool is_spelt(const cli_option *option, const char *word, size_t length)
{
    if (word[1] != '-')
        return strcmp(word, short_form(option->name)) == 0;
    return length == strlen(option->name) + 2 && strncmp(word + 2, option->name, length - 2) == 0;
}

static bool is_hidden(const cli_tool *tool, const cli_option *common)
{
    for (const char *const *name = tool->without; name && *name; name++)
        if (strcmp(*name, common->name) == 0)
            return true;
    for (const cli_option *option = tool->options; option && option->name; option++)
        if (strcmp(option->name, common->name) == 0)
            return true;
    return false;
}

static const cli_option *find_option(const cli_tool *tool, const char *word, size_t length)
{
    for (const cli_option *option = tool->options; option && option->name; option++)
        if (is_spelt(option, word, length))
            return option;
    for (const cli_option *option = common_options; option->name; option++)
        if (is_spelt(option, word, length) && !is_hidden(tool, option))
            return option;
    return NULL;
}

/* Reads the option at `*next`, and moves past it and its value. */
static cli_exit read_option(cli_run *cli, int argc, char **argv, int *next)
{
    const char *word = argv[(*next)++];
    const size_t length = strcspn(word, "=");
    const cli_option *option = find_option(cli->tool, word, length);
    const char *value = word[length] ? word + length + 1 : NULL;

    if (!option)
        return cli_refuse(cli, "there is no option '%.*s'; see %s --help", (int)length, word,
                          cli->tool->name);
    if (!option->argument && value)
        return cli_refuse(cli, "--%s takes no value", option->name);
    if (option->argument && !value && *next == argc)
        return cli_refuse(cli, "%s needs a value; write --%s %s", word, option->name,
                          option->argument);
    if (!value)
        value = option->argument ? argv[(*next)++] : "";
    cli->arguments[cli->argument_count++] = (cli_argument){option, value};
    return CLI_DONE;
}

cli_exit cli_read_arguments(cli_run *cli, int argc, char **argv)
{
    bool options_ended = false;

    for (int next = 1; next < argc;) {
        const char *word = argv[next];

        if (options_ended || word[0] != '-' || !word[1]) {
            cli->arguments[cli->argument_count++] = (cli_argument){NULL, word};
            next++;
        } else if (strcmp(word, "--") == 0) {
            options_ended = true;
            next++;
        } else if (read_option(cli, argc, argv, &next) != CLI_DONE) {
            return CLI_BAD_INPUT;
        }
    }
    return CLI_DONE;
}

static bool is_given_for(const cli_argument *argument, const char *option)
{
    return option ? argument->option && strcmp(argument->option->name, option) == 0
                  : !argument->option;
}

const char *cli_value(const cli_run *cli, const char *option, size_t index)
{
    for (size_t i = 0; i < cli->argument_count; i++)
        if (is_given_for(&cli->arguments[i], option) && index-- == 0)
            return cli->arguments[i].value;
    return NULL;
}

const char *cli_last_value(const cli_run *cli, const char *option)
{
    for (size_t i = cli->argument_count; i-- > 0;)
        if (is_given_for(&cli->arguments[i], option))
            return cli->arguments[i].value;
    return NULL;
}

cli_exit cli_whole_number(const cli_run *cli, const char *option, long low, long high, long *number)
{
    const char *text = cli_last_value(cli, option);
    char *end = NULL;

    if (!text)
        return CLI_DONE;
    const long read = strtol(text, &end, 10);
    if (end == text || *end || read < low || read > high)
        return cli_refuse(cli, "--%s cannot be '%s'; write a whole number from %ld to %ld", option,
                          text, low, high);
    *number = read;
    return CLI_DONE;
}

char *cli_split(const cli_run *cli, const char *option, const char *pair, const char *lacks,
                const char *form, const char **value)
{
    const char *equals = strchr(pair, '=');

    if (!equals) {
        cli_refuse(cli, "--%s %s has no %s; write --%s %s", option, pair, lacks, option, form);
        return NULL;
    }
    char *name = strndup(pair, (size_t)(equals - pair));
    cli_check(cli, name ? GF_OK : GF_NO_MEMORY);
    *value = equals + 1;
    return name;
}

size_t cli_operand_count(const cli_run *cli)
{
    size_t count = 0;

    for (size_t i = 0; i < cli->argument_count; i++)
        count += is_given_for(&cli->arguments[i], NULL);
    return count;
}

const char *cli_operand(const cli_run *cli, size_t index)
{
    return cli_value(cli, NULL, index);
}

static void print_option(const cli_option *option)
{
    enum {
        HELP_COLUMN = 28
    };
    const char *letter = short_form(option->name);
    const int used = printf("  %2s%s --%s %s", letter, *letter ? "," : " ", option->name,
                            option->argument ? option->argument : "");

    printf("%*s%s\n", used < HELP_COLUMN ? HELP_COLUMN - used : 1, "", option->help);
}

void cli_print_help(const cli_run *cli)
{
    const cli_tool *tool = cli->tool;

    printf("Usage: %s [options] %s\n%s.\n\n", tool->name,
           tool->operands ? tool->operands : "[SITE.yaml...]", tool->summary);
    for (const cli_option *option = tool->options; option && option->name; option++)
        print_option(option);
    for (const cli_option *option = common_options; option->name; option++)
        if (!is_hidden(tool, option))
            print_option(option);
    printf("\n%sSee %s(1) and gpufarm-site(5).\n",
           tool->operands ? "" : "A site named - is standard input. ", tool->name);
}
