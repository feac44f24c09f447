/* The inside of a running tool, for the files of this folder. */
#ifndef GF_CMD_STATE_H
#define GF_CMD_STATE_H

#include <signal.h>

#include "cli.h"

/* An option as it was given; an operand has no `option`. */
typedef struct cli_argument {
    const cli_option *option;
    const char *value;
} cli_argument;

/* Sites that others were made from, which are freed when the tool ends. */
typedef struct cli_base {
    gf_site *site;
    struct cli_base *next;
} cli_base;

struct cli_run {
    cli_base **bases;
    gf_files *inputs;
    bool *must_not_write; /* an output is one of the inputs, and that has been said */
    const cli_tool *tool;
    cli_argument *arguments;
    size_t argument_count;
    gf_errors *errors;
    gf_format format;
    int jobs;
};

/* `arguments` must have room for `argc`. */
cli_exit cli_read_arguments(cli_run *cli, int argc, char **argv);
void cli_print_help(const cli_run *cli);

/* As a shell takes it, with HTML to report.html in place of the format and output that were asked
 * for, so that a page does not depend on its own name. The caller frees it; NULL without memory. */
char *cli_command_line(const cli_run *cli);

cli_exit cli_choose_format(cli_run *cli);
bool cli_wants_short_text(const cli_run *cli, gf_format format);
cli_exit cli_choose_jobs(cli_run *cli);

bool cli_is_standard_output(const char *path);

/* Starts the list of inputs with the files that the command line names. */
cli_exit cli_list_named_inputs(const cli_run *cli);

/* Fails if anything written to standard output was lost. */
cli_exit cli_flush_output(const cli_run *cli);

/* Has the heap start on huge pages. Gives the part that lies before them, to be freed last. */
void *cli_prepare_heap(void);

/* The line of progress lasts from start to stop, and a pause clears it for other output. */
void cli_start_progress(const cli_run *cli);
void cli_stop_progress(void);
void cli_pause_progress(void);
void cli_resume_progress(void);

/* Clears it for good. For a signal's handler. */
void cli_abandon_progress(void);

/* Has the signals that end a tool tidy up first, and blocks them in this thread. Gives the mask to
 * restore. */
sigset_t cli_hold_endings(void);

/* The file that they remove; NULL for none. */
void cli_guard_draft(const char *draft);

#endif
