/* The life of a tool, and its diagnostics. */
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "state.h"

gf_errors *cli_errors(const cli_run *cli)
{
    return cli->errors;
}

void cli_print_errors(const cli_run *cli)
{
    for (size_t i = 0; i < gf_errors_count(cli->errors); i++) {
        const bool has_place = *gf_errors_file(cli->errors, i);

        cli_pause_progress();
        (void)fprintf(stderr, "%s%s%s\n", has_place ? "" : cli->tool->name, has_place ? "" : ": ",
                      gf_errors_text(cli->errors, i));
        cli_resume_progress();
    }
    gf_errors_clear(cli->errors);
}

cli_exit cli_refuse(const cli_run *cli, const char *format, ...)
{
    char message[1024];
    va_list args;

    va_start(args, format);
    (void)vsnprintf(message, sizeof message, format, args);
    va_end(args);
    /* A file's name must not steer the terminal. */
    for (char *at = message; *at; at++)
        if ((unsigned char)*at < ' ')
            *at = '?';
    cli_print_errors(cli);
    cli_pause_progress();
    (void)fprintf(stderr, "%s: error: %s\n", cli->tool->name, message);
    cli_resume_progress();
    return CLI_BAD_INPUT;
}

cli_exit cli_check(const cli_run *cli, gf_status status)
{
    if (status == GF_NO_MEMORY)
        return cli_refuse(cli, "out of memory");
    return status == GF_OK ? CLI_DONE : CLI_BAD_INPUT;
}

static cli_exit run(cli_run *cli, int argc, char **argv)
{
    if (cli_read_arguments(cli, argc, argv) != CLI_DONE)
        return CLI_BAD_INPUT;
    if (cli_last_value(cli, "help")) {
        cli_print_help(cli);
        return CLI_DONE;
    }
    if (cli_last_value(cli, "version")) {
        printf("%s %s, catalog %s\n", cli->tool->name, gf_version(), gf_catalog_version());
        return CLI_DONE;
    }
    if (cli_choose_format(cli) != CLI_DONE || cli_choose_jobs(cli) != CLI_DONE ||
        cli_list_named_inputs(cli) != CLI_DONE)
        return CLI_BAD_INPUT;
    cli_start_progress(cli);
    const cli_exit outcome = cli->tool->run ? cli->tool->run(cli) : cli_show_sites(cli);
    cli_stop_progress();
    return outcome;
}

int cli_main(const cli_tool *tool, int argc, char **argv)
{
    void *padding = cli_prepare_heap();
    cli_base *bases = NULL;
    bool must_not_write = false;
    cli_run cli = {.tool = tool,
                   .bases = &bases,
                   .inputs = gf_files_new(),
                   .must_not_write = &must_not_write,
                   .arguments = calloc((size_t)argc + 1, sizeof(cli_argument)),
                   .errors = gf_errors_new()};

    /* A write that cannot be finished then fails, and is cleaned up, instead of killing the tool.
     */
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    cli_exit outcome =
        cli.arguments && cli.errors ? run(&cli, argc, argv) : cli_check(&cli, GF_NO_MEMORY);
    cli_print_errors(&cli);
    if (cli_flush_output(&cli) != CLI_DONE)
        outcome = CLI_BAD_INPUT;
    for (cli_base *next = NULL; bases; bases = next) {
        next = bases->next;
        gf_site_free(bases->site);
        free(bases);
    }
    gf_errors_free(cli.errors);
    gf_files_free(cli.inputs);
    free(cli.arguments);
    free(padding);
    return (int)outcome;
}
