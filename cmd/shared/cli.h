/* What the tools share: options, loading sites, diagnostics and safe output. */
#ifndef GF_CMD_CLI_H
#define GF_CMD_CLI_H

#include <gpufarm/gpufarm.h>
#include <limits.h>
#include <sys/types.h>

typedef enum cli_exit {
    CLI_DONE = 0,
    CLI_ANSWER_IS_NO = 1,
    CLI_BAD_INPUT = 2
} cli_exit;

/* An option that only some tools have. `argument` names its value in the help; NULL for a flag. */
typedef struct cli_option {
    const char *name, *argument, *help;
} cli_option;

typedef struct cli_run cli_run;

typedef struct cli_tool {
    const char *name, *summary;
    const char *view;              /* what it shows of each site */
    const char *operands;          /* for the usage line, if not "[SITE.yaml...]" */
    const cli_option *options;     /* its own, ending in a row without a name; or NULL */
    cli_exit (*run)(cli_run *cli); /* in place of cli_show_sites */
    const char *const *without;    /* common options that it lacks, ending in NULL; or NULL */
    bool writes_own_format;        /* so the extension of its output names none */
} cli_tool;

int cli_main(const cli_tool *tool, int argc, char **argv);

/* The rest is for a tool's own `run`. This is the usual one: the view of each site, in one report.
 */
cli_exit cli_show_sites(cli_run *cli);

/* What was given for an option, named without its dashes; NULL past the last. A flag gives "". */
const char *cli_value(const cli_run *cli, const char *option, size_t index);
const char *cli_last_value(const cli_run *cli, const char *option);

/* Leaves `*number` as it is if the option was not given. */
cli_exit cli_whole_number(const cli_run *cli, const char *option, long low, long high,
                          long *number);

/* Parts an option's NAME=VALUE, and gives the name for the caller to free. NULL after saying why,
 * as "has no `lacks`; write --option `form`". */
char *cli_split(const cli_run *cli, const char *option, const char *pair, const char *lacks,
                const char *form, const char **value);

size_t cli_operand_count(const cli_run *cli);
const char *cli_operand(const cli_run *cli, size_t index);

/* Whatever is added to this list is printed on standard error before the tool ends. */
gf_errors *cli_errors(const cli_run *cli);
cli_exit cli_refuse(const cli_run *cli, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* CLI_DONE for GF_OK; anything else is reported and gives CLI_BAD_INPUT. */
cli_exit cli_check(const cli_run *cli, gf_status status);

/* The operands, or 1 for --set alone, whose operand is NULL. Gives 0 after saying why. */
size_t cli_site_count(const cli_run *cli);

/* A site with --set applied; `path` is NULL for --set alone. cli_finish_site takes a loader that
 * the tool has filled itself. Each gives NULL after saying why. The tool frees the site. */
gf_site *cli_load_site(const cli_run *cli, const char *path);
gf_site *cli_finish_site(const cli_run *cli, gf_loader *loader);

/* As cli_finish_site, with --policy, --as-of and --year but without --set. */
gf_site *cli_finish_unchanged(const cli_run *cli, gf_loader *loader);

/* The one site of a tool that takes no more. NULL after saying why. */
gf_site *cli_load_only_site(const cli_run *cli);

/* By its extension, for a tool that has other operands too. */
bool cli_is_site_file(const char *operand);

/* The tool's view, narrowed by --get, --table or --explain. NULL after saying why. */
gf_study *cli_new_study(const cli_run *cli);

gf_format cli_format(const cli_run *cli);

/* --jobs, or the cores that this process may use. */
int cli_jobs(const cli_run *cli);

/* Refuses a format that holds findings alone. */
cli_exit cli_insist_on_figures(const cli_run *cli);

/* Prints the list of errors now, and empties it. */
void cli_print_errors(const cli_run *cli);

/* What a terminal is shown if the run lasts: "checking", or that with 3 of 40 "sites" done. The
 * words must last, and a count starts from none done. */
void cli_show_progress(const char *doing);
void cli_count_progress(const char *doing, size_t done, size_t count, const char *things);

/* A path without its folders. */
const char *cli_file_name(const char *path);

/* For an option that writes a file beside the report: refuses, before any work is done, if either
 * would take the place of the other. */
cli_exit cli_check_outputs(const cli_run *cli, const char *option);

/* The files that this run reads. Those of the command line and of its sites are there already. */
gf_files *cli_inputs(const cli_run *cli);

/* Follows each addition to them, whose status is `listed`. Refuses an output that is among them,
 * after which nothing is written to any file. */
cli_exit cli_spare_inputs(const cli_run *cli, gf_status listed);

/* Writes results in the chosen format to the chosen place. */
cli_exit cli_write_results(const cli_run *cli, const gf_result *const *results, size_t count);
cli_exit cli_write_result(const cli_run *cli, const gf_result *result);

/* The same to `path`, or to standard output for NULL or "-". A file is replaced whole or not at
 * all. */
cli_exit cli_write_report(const cli_run *cli, gf_format format, const char *path,
                          const gf_result *const *results, size_t count);
cli_exit cli_write_document(const cli_run *cli, const char *path, const gf_document *document);

/* The same for text that comes in parts. Only one stream is open at a time. */
typedef struct cli_stream {
    const char *path;     /* NULL for standard output */
    char draft[PATH_MAX]; /* takes the file's place once it is whole; or "" */
    mode_t mode;
    int file, cause;
} cli_stream;

/* A stream that opens is closed, which reports a failed write. It replaces its file only if
 * `so_far` is CLI_DONE. */
cli_exit cli_stream_open(const cli_run *cli, const char *path, cli_stream *stream);
bool cli_stream_write(cli_stream *stream, const char *text, size_t length);
cli_exit cli_stream_close(const cli_run *cli, cli_stream *stream, cli_exit so_far);

#endif
