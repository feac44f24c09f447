#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "cli.h"

/* Claiming the name first leaves no moment at which another's file could be replaced. */
static cli_exit write_new(const cli_run *cli, const char *path, const gf_document *starter)
{
    if (!path || strcmp(path, "-") == 0)
        return cli_write_document(cli, path, starter);
    const int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file < 0 && errno == EEXIST)
        return cli_refuse(cli, "%s exists already; name another file, or remove it", path);
    if (file < 0)
        return cli_refuse(cli, "cannot write %s: %s", path, strerror(errno));
    close(file);
    const cli_exit outcome = cli_write_document(cli, path, starter);
    if (outcome != CLI_DONE)
        unlink(path);
    return outcome;
}

static bool has_job(const cli_run *cli)
{
    return cli_last_value(cli, "train") || cli_last_value(cli, "serve");
}

/* NULL if the options of a job agree. */
static const char *job_fault(const cli_run *cli)
{
    if (cli_last_value(cli, "train") && cli_last_value(cli, "serve"))
        return "a group has one job; give --train or --serve";
    if (cli_last_value(cli, "deadline") && !cli_last_value(cli, "train"))
        return "--deadline is that of a training run; give --train too";
    if (cli_last_value(cli, "model") && !has_job(cli))
        return "the model has no job; give --train or --serve too";
    return NULL;
}

static void set_job(const cli_run *cli, gf_loader *loader)
{
    const char *model = cli_last_value(cli, "model");
    const char *tokens = cli_last_value(cli, "train");
    const char *deadline = cli_last_value(cli, "deadline");

    gf_loader_set(loader, "workload.model.name", model ? model : "llama-3.1-70b");
    if (tokens) {
        gf_loader_set(loader, "workload.training.tokens", tokens);
        gf_loader_set(loader, "workload.training.deadline", deadline ? deadline : "60 days");
    } else {
        gf_loader_set(loader, "workload.serving.rate", cli_last_value(cli, "serve"));
        gf_loader_set(loader, "workload.serving.time_per_token", "50 ms");
    }
}

static gf_site *site_asked_for(const cli_run *cli)
{
    const char *system = cli_last_value(cli, "system");
    const char *nodes = cli_last_value(cli, "nodes");
    const char *gpus = cli_last_value(cli, "gpus");
    const bool room = cli_last_value(cli, "room") != NULL;
    const char *usual_nodes = room ? "2" : "32";
    size_t used = 0;

    if (!system && cli_operand(cli, used))
        system = cli_operand(cli, used++);
    if (!nodes && !gpus && cli_operand(cli, used))
        nodes = cli_operand(cli, used++);
    if (cli_operand(cli, used) || (nodes && gpus)) {
        cli_refuse(cli, "too much was given; give one system and one count, and a file with -o");
        return NULL;
    }
    const char *fault = job_fault(cli);
    if (fault) {
        cli_refuse(cli, "%s", fault);
        return NULL;
    }
    gf_loader *loader = gf_loader_new(NULL, cli_errors(cli));
    gf_loader_set(loader, "compute.system", system ? system : "dgx-h100");
    if (gpus)
        gf_loader_set(loader, "compute.gpus", gpus);
    else if (nodes || !has_job(cli))
        gf_loader_set(loader, "compute.nodes", nodes ? nodes : usual_nodes);
    if (room)
        gf_loader_set(loader, "facility.kind", "room");
    if (has_job(cli))
        set_job(cli, loader);
    return cli_finish_site(cli, loader);
}

static cli_exit draft_site(cli_run *cli, gf_document **starter)
{
    gf_site *site = site_asked_for(cli);

    if (!site)
        return CLI_BAD_INPUT;
    const cli_exit outcome = cli_check(cli, gf_document_starter(site, starter, cli_errors(cli)));
    gf_site_free(site);
    return outcome;
}

static cli_exit draft_policy(cli_run *cli, gf_document **starter)
{
    if (cli_operand(cli, 0) || has_job(cli) || job_fault(cli) || cli_last_value(cli, "room") ||
        cli_last_value(cli, "system") || cli_last_value(cli, "nodes") ||
        cli_last_value(cli, "gpus"))
        return cli_refuse(cli, "a policy describes no site; give --as-policy alone, or with -o");
    return cli_check(cli, gf_document_policy_starter(starter));
}

static cli_exit start(cli_run *cli)
{
    gf_document *starter = NULL;
    cli_exit outcome =
        cli_last_value(cli, "as-policy") ? draft_policy(cli, &starter) : draft_site(cli, &starter);

    if (outcome == CLI_DONE)
        outcome = write_new(cli, cli_last_value(cli, "output"), starter);
    gf_document_free(starter);
    return outcome;
}

int main(int argc, char **argv)
{
    static const cli_option options[] = {
        {"system", "NAME", "a system from the catalog; dgx-h100 if left out"},
        {"nodes", "COUNT", "how many nodes; 32, or what the job needs, if left out"},
        {"gpus", "COUNT", "how many GPUs, in place of nodes"},
        {"train", "TOKENS", "start from a training run, such as 15T"},
        {"deadline", "TIME", "for that run; 60 days if left out"},
        {"serve", "RATE", "start from serving so many tokens a second"},
        {"model", "NAME", "the job's model; llama-3.1-70b if left out"},
        {"room", NULL, "start in a room of a building that is there, with 2 nodes"},
        {"as-policy", NULL, "print a policy for gpufarm-check, in place of a site"},
        {"output", "FILE", "write to FILE, which must not exist"},
        {NULL},
    };
    static const char *const without[] = {"full", "set",   "year",    "policy", "as-of", "jobs",
                                          "get",  "table", "explain", "format", NULL};
    static const cli_tool tool = {
        .name = "gpufarm-init",
        .summary = "Print a commented site file to start from",
        .operands = "[SYSTEM [NODES]]",
        .options = options,
        .without = without,
        .run = start,
        .writes_own_format = true,
    };

    return cli_main(&tool, argc, argv);
}
