/* The signals that end a tool, such as Ctrl-C: they leave no draft and no half line. */
#include <unistd.h>

#include "state.h"

static const char *volatile unfinished;

static void tidy_and_end(int signal_number)
{
    if (unfinished)
        unlink(unfinished);
    cli_abandon_progress();
    (void)signal(signal_number, SIG_DFL);
    (void)raise(signal_number);
}

sigset_t cli_hold_endings(void)
{
    static const int endings[] = {SIGINT, SIGTERM, SIGHUP};
    const struct sigaction tidying = {.sa_handler = tidy_and_end};
    sigset_t held;
    sigset_t before;

    sigemptyset(&held);
    for (size_t i = 0; i < sizeof endings / sizeof endings[0]; i++) {
        struct sigaction chosen;

        sigaddset(&held, endings[i]);
        /* nohup's choice stands. */
        if (sigaction(endings[i], NULL, &chosen) == 0 && chosen.sa_handler != SIG_IGN)
            sigaction(endings[i], &tidying, NULL);
    }
    pthread_sigmask(SIG_BLOCK, &held, &before);
    return before;
}

void cli_guard_draft(const char *draft)
{
    unfinished = draft;
}
