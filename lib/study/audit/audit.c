/* An audit reads the plan, then the logs, and then makes its result. */
#include "study/audit/audit.h"

#include <stdlib.h>
#include <string.h>

#include "core/names.h"
#include "core/spelling.h"
#include "input/file.h"
#include "study/gather.h"
#include "study/study_figures.h"

static gf_status find_group(const gf_site *site, const char *name, size_t *group, gf_errors *errors)
{
    const size_t count = gf_site_group_count(site);
    const gf_place place = {site->file, 0, 0};
    gf_text names = {0};

    if (!gf_site_value(site, K_COMPUTE, 0)) {
        gf_errors_add(errors, GF_ERROR, place, NULL,
                      "the site has no GPUs to compare the logs with; state `compute`");
        return GF_BAD_INPUT;
    }
    for (*group = 0; *group < count; ++*group)
        if (name ? gf_same_name(name, gf_site_group_name(site, *group)) : count == 1)
            return GF_OK;
    for (size_t i = 0; i < count; i++)
        gf_text_add_item(&names, ", ", gf_site_group_name(site, i));
    gf_errors_add(errors, GF_ERROR, place, NULL, "%s%.60s; %s%.300s",
                  name ? "the site has no group " : "the site has several groups", name ? name : "",
                  count > 1 ? "give the logs of one, and name it with --group: "
                            : "it has only one, so leave --group out",
                  count > 1 ? gf_text_get(&names) : "");
    gf_text_free(&names);
    return GF_BAD_INPUT;
}

gf_status gf_audit_new(const gf_site *site, const char *group, gf_audit **audit, gf_errors *errors)
{
    gf_audit begun = {.site = site};
    gf_status status = site ? find_group(site, group, &begun.group, errors) : GF_BAD_INPUT;

    if (status == GF_OK)
        status = gf_planned_read(site, begun.group, &begun.planned, errors);
    *audit = status == GF_OK ? malloc(sizeof **audit) : NULL;
    if (!*audit)
        return status == GF_OK ? GF_NO_MEMORY : status;
    **audit = begun;
    return GF_OK;
}

void gf_audit_free(gf_audit *audit)
{
    if (!audit)
        return;
    gf_roster_free(&audit->roster);
    gf_arena_free(&audit->held.arena);
    gf_arena_free(&audit->arena);
    free(audit);
}

gf_status gf_audit_columns(gf_audit *audit, const char *fields, gf_errors *errors)
{
    (void)errors; /* the fields are judged with each log that needs them */
    if (!audit)
        return GF_BAD_INPUT;
    audit->columns = gf_arena_copy(&audit->arena, fields);
    return audit->arena.failed ? GF_NO_MEMORY : GF_OK;
}

gf_status gf_audit_interval(gf_audit *audit, const char *interval, gf_errors *errors)
{
    gf_quantity seconds;
    gf_complaint why = {"it must be from 0.001 s to 1 h"};

    if (!audit || !interval)
        return GF_BAD_INPUT;
    if (!gf_quantity_read(interval, U_S, &seconds, &why) || seconds.number < 0.001 ||
        seconds.number > 3600) {
        gf_errors_add(errors, GF_ERROR, GF_NOWHERE, "--interval", "%s", why.text);
        return GF_BAD_INPUT;
    }
    audit->interval_s = seconds.number;
    return GF_OK;
}

static gf_tally *tally_of(gf_tallies *tallies, gf_arena *arena, size_t gpu, gf_place first)
{
    while (tallies->count <= gpu) {
        gf_tally **all = gf_arena_grow(arena, tallies->all, tallies->count, sizeof(gf_tally *));

        if (!all)
            return NULL;
        tallies->all = all;
        tallies->count++;
    }
    gf_tally **tally = &tallies->all[gpu];
    if (!*tally && (*tally = gf_arena_alloc(arena, 1, sizeof **tally)) != NULL)
        gf_tally_start(*tally, first);
    return *tally;
}

static bool take(void *context, const gf_sample *sample)
{
    gf_audit *audit = context;
    gf_tally *tally = tally_of(&audit->tallies, &audit->arena, sample->gpu, sample->place);
    const bool by_interval = isnan(sample->time_s) && audit->interval_s > 0;
    gf_sample timed;

    if (!tally)
        return false;
    if (by_interval) {
        timed = *sample;
        timed.time_s = tally->samples * audit->interval_s;
    }
    gf_tally_add(tally, by_interval ? &timed : sample, &audit->planned.gpu,
                 &audit->tallies.ratio_units, audit->roster.gpus[sample->gpu].has_uuid);
    return true;
}

typedef struct joining {
    const gf_audit *audit;
    gf_arena *arena;
    gf_tallies *tallies;
} joining;

static bool take_joined(void *context, const gf_sample *sample)
{
    const joining *to = context;
    gf_tally *tally = tally_of(to->tallies, to->arena, sample->gpu, sample->place);

    if (tally)
        gf_tally_add(tally, sample, &to->audit->planned.gpu, &to->tallies->ratio_units,
                     to->audit->roster.gpus[sample->gpu].has_uuid);
    return tally != NULL;
}

/* Into copies, since more logs may be read after a run. */
bool gf_audit_tallies(const gf_audit *audit, gf_arena *arena, gf_tallies *tallies)
{
    const gf_held_logs *held = &audit->held;

    *tallies = audit->tallies;
    if (held->count == 0)
        return true;
    *tallies = (gf_tallies){.ratio_units = audit->tallies.ratio_units};
    for (size_t i = 0; i < audit->tallies.count; i++) {
        const gf_tally *own = audit->tallies.all[i];
        gf_tally *copy = own ? tally_of(tallies, arena, i, own->first) : NULL;

        if (copy)
            *copy = *own;
    }
    for (const gf_held_series *one = held->series; one < held->series + held->count; one++)
        for (size_t i = 0; one->field->reading == GF_READ_UTILIZATION_RATIO && i < one->count; i++)
            gf_ratio_units_add(&tallies->ratio_units, one->points[i].value);
    return !arena->failed &&
           gf_held_logs_join(held, take_joined, &(joining){audit, arena, tallies});
}

static bool is_taken(const gf_audit *audit, const char *host)
{
    for (size_t i = 0; i < audit->log_count; i++)
        if (strcmp(audit->logs[i].log.host, host) == 0)
            return true;
    return false;
}

/* "node07" for logs/node07.csv; or more, if that is another log's. */
static const char *host_for(gf_audit *audit, const char *path, gf_errors *errors)
{
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    const char *dot = strrchr(name, '.');
    const bool is_pipe = *path == '<' || gf_starts_with(path, "/dev/fd/") ||
                         gf_starts_with(path, "/proc/") || strcmp(path, "/dev/stdin") == 0;
    const char *host = gf_arena_copy_n(&audit->arena, name,
                                       dot && dot > name ? (size_t)(dot - name) : strlen(name));

    if (!is_pipe && !is_taken(audit, host))
        return host;
    for (size_t i = 0; !is_pipe && i < audit->log_count; i++)
        if (strcmp(audit->logs[i].log.name, path) == 0)
            gf_errors_add(errors, GF_WARNING, (gf_place){path, 0, 0}, NULL,
                          "this log is given twice, and its samples are counted twice");
    return is_pipe || is_taken(audit, path)
               ? gf_arena_format(&audit->arena, "log %zu", audit->log_count + 1)
               : path;
}

/* Of the GPU whose times are worst. */
static void check_times(const gf_tallies *tallies, const gf_audited_log *read, gf_errors *errors)
{
    const gf_place place = {read->log.name, 0, 0};
    gf_coverage worst = {0};
    double repeated = 0;
    double turns = 0;

    for (size_t i = read->first_gpu; i < read->end_gpu && i < tallies->count; i++) {
        const gf_tally *tally = tallies->all[i];

        if (!tally)
            continue;
        const gf_coverage own = gf_tally_coverage(tally);
        if (!worst.shuffled && (own.shuffled || own.gap_h > worst.gap_h))
            worst = own;
        repeated = gf_max(repeated, tally->meter.repeated);
        turns = gf_max(turns, gf_min(tally->meter.forward, tally->meter.back));
    }
    if (worst.shuffled)
        gf_errors_add(errors, GF_WARNING, place, NULL,
                      "the times are out of order, so there is no energy from this log; sort it, "
                      "and give each host's log apart");
    else if (turns > 0)
        gf_errors_add(errors, GF_WARNING, place, NULL,
                      "the time jumps back in %.0f %s; unless the clock was changed, give each "
                      "host's log apart",
                      turns, turns == 1 ? "place" : "places");
    if (!worst.shuffled && worst.gaps > 0)
        gf_errors_add(errors, GF_NOTE, place, NULL,
                      "energy and time leave out %.0f %s of %s in all", worst.gaps,
                      worst.gaps == 1 ? "gap" : "gaps", gf_show_duration(worst.gap_h).text);
    if (repeated > 0)
        gf_errors_add(errors, GF_WARNING, place, NULL,
                      "%.0f of a GPU's samples repeat the time before, and add no energy; if they "
                      "are of other hosts, give each host's log apart",
                      repeated);
}

static gf_status read_log(gf_audit *audit, FILE *file, const char *path, gf_errors *errors)
{
    const char *name = gf_arena_copy(&audit->arena, path);
    gf_audited_log read = {{name, host_for(audit, name, errors), audit->columns, &audit->roster,
                            take, audit, &audit->held},
                           audit->roster.gpu_count};
    const gf_status status = gf_log_read(&read.log, file, errors);

    if (status != GF_OK)
        return status;
    gf_audited_log *all = gf_arena_grow(&audit->arena, audit->logs, audit->log_count, sizeof *all);
    if (!all || audit->arena.failed)
        return GF_NO_MEMORY;
    read.end_gpu = audit->roster.gpu_count;
    all[audit->log_count++] = read;
    audit->logs = all;
    return GF_OK;
}

gf_status gf_audit_read(gf_audit *audit, const char *path, gf_errors *errors)
{
    gf_complaint why;

    if (!audit || !path)
        return GF_BAD_INPUT;
    if (strcmp(path, "-") == 0)
        return read_log(audit, stdin, "<stdin>", errors);
    FILE *file = gf_file_open(path, &why);
    if (!file) {
        gf_errors_add(errors, GF_ERROR, GF_NOWHERE, NULL, "%s", why.text);
        return GF_BAD_INPUT;
    }
    const gf_status status = read_log(audit, file, path, errors);
    (void)fclose(file);
    return status;
}

/* The name is checked now, so that a misspelling is not found only after a long log. */
gf_status gf_audit_get(gf_audit *audit, const char *figure, gf_errors *errors)
{
    const gf_figure_info *row = NULL;
    gf_guess guess = {.typed = figure};

    if (!audit || !figure)
        return GF_BAD_INPUT;
    for (size_t i = 0; (row = gf_study_figure_at(i)) != NULL; i++) {
        if (!gf_starts_with(row->name, "audit.") || row->kind == GF_FIGURE_TABLE)
            continue;
        if (strcmp(row->name, figure) == 0)
            return gf_select(&audit->wanted, &audit->arena, GF_FOCUS_FIGURES, figure, errors);
        gf_guess_offer(&guess, row->name, row->name);
        gf_guess_offer(&guess, row->name + strlen("audit."), row->name);
    }
    gf_errors_add(errors, GF_ERROR, GF_NOWHERE, NULL, "an audit has no figure '%.60s'; %s%s%s",
                  figure, guess.best ? "did you mean " : "see gpufarm-catalog figures audit",
                  guess.best ? guess.best : "", guess.best ? "?" : "");
    return GF_BAD_INPUT;
}

/* audit.gpus and audit.hosts are counts, so the tables have longer names. */
gf_status gf_audit_table(gf_audit *audit, const char *table, gf_errors *errors)
{
    if (!audit || !table)
        return GF_BAD_INPUT;
    const char *name = gf_same_name(table, "hosts")  ? "by_host"
                       : gf_same_name(table, "gpus") ? "by_gpu"
                                                     : table;
    return gf_select_table(&audit->wanted, &audit->arena, "audit", name, errors);
}

static gf_status fill(const gf_survey *survey, gf_result *result, gf_errors *errors)
{
    const gf_audit *audit = survey->audit;

    /* Not before now, since a later log may go on with the same GPUs. */
    for (size_t i = 0; i < audit->log_count; i++)
        check_times(&survey->tallies, &audit->logs[i], errors);
    gf_audit_note_repairs(survey, errors);
    result->judged = true;
    result->scope = "logs";
    gf_audit_add_figures(survey, result);
    gf_audit_add_tables(survey, result);
    gf_audit_add_findings(survey, result);
    gf_audit_add_repairs(survey, result);
    gf_audit_lay_out(survey, result);
    return gf_keep_selection(&audit->wanted, result, "audit", errors);
}

gf_status gf_audit_run(const gf_audit *audit, gf_result **result, gf_errors *errors)
{
    gf_survey survey;
    gf_status status = gf_survey_make(audit, &survey, errors);

    gf_result *made = status == GF_OK ? gf_gather_new(audit->site) : NULL;
    if (made)
        status = fill(&survey, made, errors);
    gf_arena_free(&survey.arena);
    return gf_gather_finish(made, status, result);
}
