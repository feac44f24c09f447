/* A line on a terminal's standard error that says what a long run is doing. A thread of its own
 * draws it, so no study needs to know of it. */
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

#include "state.h"

enum {
    PATIENCE_MS = 600,
    REDRAW_MS = 200
};

/* A process has one terminal, and a signal's handler must find it. */
static struct {
    bool is_on;
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t stopped;
    const char *tool, *doing, *things;
    size_t done, count;
    double start_s, doing_since_s;
    atomic_int pauses;
    atomic_bool shown, drawing, ending;
} line = {.lock = PTHREAD_MUTEX_INITIALIZER};

static double now_s(void)
{
    struct timespec now = {0};

    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static void erase(void)
{
    static const char code[] = "\r\033[K";

    line.shown = write(STDERR_FILENO, code, sizeof code - 1) < 0;
}

/* Not from a job in the background, nor to a terminal that has been told to hold its output. */
static bool may_write(void)
{
    const pid_t foreground = tcgetpgrp(STDERR_FILENO);

    return (foreground < 0 || foreground == getpgrp()) &&
           poll(&(struct pollfd){STDERR_FILENO, POLLOUT, 0}, 1, 0) == 1;
}

static void describe(char *text, size_t size)
{
    const long spent_s = (long)(now_s() - line.start_s);
    char counts[96] = "";
    char left[48] = "";

    if (line.count > 1)
        (void)snprintf(counts, sizeof counts, ", %zu of %zu %s (%d%%)", line.done, line.count,
                       line.things, (int)(100 * (double)line.done / (double)line.count));
    if (line.done > 0 && line.done < line.count) {
        const long left_s = 1 + (long)((now_s() - line.doing_since_s) *
                                       (double)(line.count - line.done) / (double)line.done);

        (void)snprintf(left, sizeof left, ", %ld:%02ld left", left_s / 60, left_s % 60);
    }
    (void)snprintf(text, size, "%s: %s for %ld:%02ld%s%s", line.tool, line.doing, spent_s / 60,
                   spent_s % 60, counts, left);
}

static void draw(void)
{
    struct winsize window = {0};
    char text[256];

    describe(text, sizeof text);
    /* A line that wraps cannot be erased. The terminal's own "^C" needs room too. */
    const int columns =
        ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 3 ? window.ws_col : 80;

    line.drawing = true;
    if (!line.ending && may_write()) {
        line.shown = true;
        (void)fprintf(stderr, "\r%.*s\033[K", columns - 3, text);
    }
    line.drawing = false;
}

static void *keep_drawing(void *unused)
{
    pthread_mutex_lock(&line.lock);
    for (int wait_ms = PATIENCE_MS; line.is_on; wait_ms = REDRAW_MS) {
        const double until_s = now_s() + wait_ms / 1e3;
        const time_t whole_s = (time_t)until_s;
        const struct timespec until = {whole_s, (long)(1e9 * (until_s - (double)whole_s))};

        if (pthread_cond_timedwait(&line.stopped, &line.lock, &until) != 0 && line.is_on &&
            line.pauses == 0)
            draw();
    }
    pthread_mutex_unlock(&line.lock);
    return unused;
}

/* Not over what someone is typing in as a file. */
static bool is_watched(const cli_run *cli)
{
    const char *terminal = getenv("TERM");

    for (size_t i = 0; cli_operand(cli, i); i++)
        if (strcmp(cli_operand(cli, i), "-") == 0 && isatty(STDIN_FILENO))
            return false;
    return isatty(STDERR_FILENO) && !(terminal && strcmp(terminal, "dumb") == 0);
}

void cli_start_progress(const cli_run *cli)
{
    pthread_condattr_t steady;

    if (!is_watched(cli))
        return;
    line.tool = cli->tool->name;
    line.doing = "working";
    line.start_s = now_s();
    pthread_condattr_init(&steady);
    pthread_condattr_setclock(&steady, CLOCK_MONOTONIC);
    pthread_cond_init(&line.stopped, &steady);
    pthread_condattr_destroy(&steady);
    /* The handler waits for the thread, so it must never run on it. */
    const sigset_t before = cli_hold_endings();

    pthread_mutex_lock(&line.lock);
    line.is_on = pthread_create(&line.thread, NULL, keep_drawing, NULL) == 0;
    pthread_mutex_unlock(&line.lock);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

void cli_stop_progress(void)
{
    if (!line.is_on)
        return;
    cli_pause_progress();
    pthread_mutex_lock(&line.lock);
    line.is_on = false;
    pthread_cond_signal(&line.stopped);
    pthread_mutex_unlock(&line.lock);
    pthread_join(line.thread, NULL);
}

void cli_count_progress(const char *doing, size_t done, size_t count, const char *things)
{
    if (!line.is_on)
        return;
    pthread_mutex_lock(&line.lock);
    if (done == 0)
        line.doing_since_s = now_s();
    line.doing = doing;
    line.done = done;
    line.count = count;
    line.things = things;
    pthread_mutex_unlock(&line.lock);
}

void cli_show_progress(const char *doing)
{
    cli_count_progress(doing, 0, 0, "");
}

void cli_pause_progress(void)
{
    pthread_mutex_lock(&line.lock);
    line.pauses++;
    if (line.shown)
        erase();
    pthread_mutex_unlock(&line.lock);
}

void cli_resume_progress(void)
{
    line.pauses--;
}

/* In a pause, the last line may be half a row of output. */
void cli_abandon_progress(void)
{
    line.ending = true;
    while (line.drawing)
        (void)poll(NULL, 0, 1);
    if (line.is_on && (line.shown || line.pauses > 0) && may_write())
        erase();
}
