/* For sched_getaffinity, which sees the cores that a Slurm job or taskset allows. */
#define _GNU_SOURCE

#include <sched.h>
#include <unistd.h>

#include "state.h"

static long usable_cores(void)
{
#ifdef CPU_COUNT
    cpu_set_t allowed;

    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
#endif
    return sysconf(_SC_NPROCESSORS_ONLN);
}

cli_exit cli_choose_jobs(cli_run *cli)
{
    enum {
        MOST_JOBS = 1024
    };
    long count = usable_cores();
    const cli_exit outcome = cli_whole_number(cli, "jobs", 1, MOST_JOBS, &count);

    cli->jobs = (int)count;
    return outcome;
}

int cli_jobs(const cli_run *cli)
{
    return cli->jobs;
}
