#include "study/trial.h"

gf_status gf_move_plan(gf_plan **plan, gf_site **site, gf_site *next)
{
    const gf_status status = *plan ? gf_plan_update(*plan, next) : gf_plan_new(next, plan);

    gf_site_free(*site);
    *site = next;
    return status;
}

static void keep_notes(gf_trial *trial)
{
    const gf_errors *from = trial->errors;

    for (size_t i = 0; i < gf_errors_count(from); i++) {
        const gf_place place = {gf_errors_file(from, i), gf_errors_line(from, i),
                                gf_errors_column(from, i)};
        const char *remedy = gf_errors_remedy(from, i);

        if (gf_errors_severity(from, i) != GF_ERROR)
            gf_errors_add(trial->notes, gf_errors_severity(from, i), place, gf_errors_key(from, i),
                          "%s%s%s", gf_errors_message(from, i), *remedy ? "; " : "", remedy);
    }
    gf_errors_clear(trial->errors);
}

gf_loader *gf_trial_start(gf_trial *trial, const gf_site *base)
{
    keep_notes(trial);
    trial->errors = trial->errors ? trial->errors : gf_errors_new();
    trial->notes = trial->notes ? trial->notes : gf_errors_new();
    return trial->errors && trial->notes ? gf_loader_new(base, trial->errors) : NULL;
}

gf_status gf_trial_move(gf_trial *trial, gf_loader *loader)
{
    gf_site *site = NULL;
    gf_status status = gf_loader_finish(loader, &site);

    if (status == GF_OK)
        status = gf_move_plan(&trial->plan, &trial->site, site);
    if (status != GF_OK)
        return status;
    trial->plan->without_remedies = true;
    if (trial->on_one_thread)
        trial->plan->jobs = 1;
    return GF_OK;
}

gf_status gf_trial_judge(gf_trial *trial, gf_loader *loader)
{
    const gf_status status = gf_trial_move(trial, loader);

    return status == GF_OK ? gf_plan_judge(trial->plan, &trial->judgement, trial->errors) : status;
}

gf_status gf_trial_figure(gf_trial *trial, gf_figure figure, int group, const gf_slot **slot)
{
    return gf_plan_figure(trial->plan, figure, group, slot, trial->errors);
}

const char *gf_trial_refusal(const gf_trial *trial, gf_arena *arena)
{
    for (size_t i = 0; i < gf_errors_count(trial->errors); i++) {
        const char *key = gf_errors_key(trial->errors, i);
        const char *remedy = gf_errors_remedy(trial->errors, i);

        if (gf_errors_severity(trial->errors, i) == GF_ERROR)
            return gf_arena_format(arena, "%s%s%s%s%s", key, *key ? ": " : "",
                                   gf_errors_message(trial->errors, i), *remedy ? "; " : "",
                                   remedy);
    }
    return "the site cannot be understood";
}

void gf_trial_end(gf_trial *trial, gf_errors *errors)
{
    keep_notes(trial);
    if (trial->notes)
        gf_errors_move(errors, trial->notes);
    gf_plan_free(trial->plan);
    gf_site_free(trial->site);
    gf_errors_free(trial->errors);
    gf_errors_free(trial->notes);
    *trial = (gf_trial){0};
}
