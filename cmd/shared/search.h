/* What the tools share that work through many plans. */
#ifndef GF_CMD_SEARCH_H
#define GF_CMD_SEARCH_H

#include "cli.h"

/* A line on standard error, if that is a terminal and the work lasts. Start with `what` alone. */
typedef struct cli_progress {
    const char *what;
    double start_s;
    bool shown;
} cli_progress;

void cli_show_progress(cli_progress *progress, size_t done, size_t count);
void cli_hide_progress(cli_progress *progress);

#endif
