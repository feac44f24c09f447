#include "search.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static bool is_watched(void)
{
    const char *terminal = getenv("TERM");

    return isatty(STDERR_FILENO) && !(terminal && strcmp(terminal, "dumb") == 0);
}

void cli_show_progress(cli_progress *progress, size_t done, size_t count)
{
    const double patience_s = 0.3;
    struct timespec now = {0};

    clock_gettime(CLOCK_MONOTONIC, &now);
    const double now_s = (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
    if (progress->start_s == 0)
        progress->start_s = now_s;
    const double spent_s = now_s - progress->start_s;
    if (done == 0 || spent_s < patience_s || !is_watched())
        return;
    const long left_s = (long)(spent_s * (double)(count - done) / (double)done + 0.5);
    (void)fprintf(stderr, "\r%zu of %zu %s (%d%%), %ld:%02ld left\033[K", done, count,
                  progress->what, (int)(100 * (double)done / (double)count), left_s / 60,
                  left_s % 60);
    progress->shown = true;
}

void cli_hide_progress(cli_progress *progress)
{
    if (progress->shown)
        (void)fputs("\r\033[K", stderr);
    progress->shown = false;
}
