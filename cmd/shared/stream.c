/* Writing, so that a failure is noticed and never leaves half a file. */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "state.h"

/* `path` is NULL for standard output. */
static cli_exit refuse_write(const cli_run *cli, const char *path, int cause)
{
    /* A reader that has seen enough, such as head, needs no message. */
    if (!path && cause == EPIPE)
        return CLI_BAD_INPUT;
    return cli_refuse(cli, "cannot write %s: %s", path ? path : "standard output", strerror(cause));
}

cli_exit cli_flush_output(const cli_run *cli)
{
    if (fflush(stdout) == 0 && !ferror(stdout))
        return CLI_DONE;
    const int cause = errno;
    clearerr(stdout);
    return refuse_write(cli, NULL, cause);
}

/* These two return 0, or the cause of the failure. */
static int open_draft(cli_stream *stream, const char *path, mode_t mode)
{
    if ((size_t)snprintf(stream->draft, sizeof stream->draft, "%s.XXXXXX", path) >=
        sizeof stream->draft)
        return ENAMETOOLONG;
    const sigset_t before = cli_hold_endings();

    stream->mode = mode;
    stream->file = mkstemp(stream->draft);
    const int cause = stream->file < 0 ? errno : 0;
    cli_guard_draft(cause == 0 ? stream->draft : NULL);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return cause;
}

/* A link is followed, and a device or pipe is written to, since replacing either would lose it. */
static int open_file(cli_stream *stream)
{
    char resolved[PATH_MAX];
    struct stat about;

    if (stat(stream->path, &about) != 0) {
        const mode_t mask = umask(0);

        umask(mask);
        return open_draft(stream, stream->path, 0666U & ~mask);
    }
    if (S_ISREG(about.st_mode))
        return access(stream->path, W_OK) == 0 && realpath(stream->path, resolved)
                   ? open_draft(stream, resolved, about.st_mode & 0777U)
                   : errno;
    stream->file = open(stream->path, O_WRONLY | O_CLOEXEC);
    return stream->file < 0 ? errno : 0;
}

cli_exit cli_stream_open(const cli_run *cli, const char *path, cli_stream *stream)
{
    *stream = (cli_stream){.file = STDOUT_FILENO};
    cli_print_errors(cli);
    if (cli_is_standard_output(path) || strcmp(path, "/dev/stdout") == 0)
        return cli_flush_output(cli);
    if (*cli->must_not_write)
        return CLI_BAD_INPUT;
    stream->path = path;
    const int cause = open_file(stream);
    return cause == 0 ? CLI_DONE : refuse_write(cli, path, cause);
}

bool cli_stream_write(cli_stream *stream, const char *text, size_t length)
{
    struct stat about;
    const bool may_be_seen = fstat(stream->file, &about) != 0 || !S_ISREG(about.st_mode);

    if (may_be_seen)
        cli_pause_progress();
    while (length > 0 && stream->cause == 0) {
        const ssize_t written = write(stream->file, text, length);

        if (written < 0 && errno != EINTR)
            stream->cause = errno;
        text += written > 0 ? written : 0;
        length -= written > 0 ? (size_t)written : 0;
    }
    if (may_be_seen)
        cli_resume_progress();
    return stream->cause == 0;
}

static void settle_draft(cli_stream *stream, bool whole)
{
    char path[PATH_MAX];

    (void)snprintf(path, sizeof path, "%.*s", (int)(strrchr(stream->draft, '.') - stream->draft),
                   stream->draft);
    if (whole && (chmod(stream->draft, stream->mode) != 0 || rename(stream->draft, path) != 0))
        stream->cause = errno;
    if (!whole || stream->cause != 0)
        unlink(stream->draft);
    cli_guard_draft(NULL);
}

cli_exit cli_stream_close(const cli_run *cli, cli_stream *stream, cli_exit so_far)
{
    if (stream->path && close(stream->file) != 0 && stream->cause == 0)
        stream->cause = errno;
    if (*stream->draft)
        settle_draft(stream, so_far == CLI_DONE && stream->cause == 0);
    return stream->cause == 0 ? so_far : refuse_write(cli, stream->path, stream->cause);
}
