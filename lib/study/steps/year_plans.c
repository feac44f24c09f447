/* A plan for each year in which a build-out changes the site. */
#include <string.h>

#include "core/errors.h"
#include "core/parallel.h"
#include "core/text.h"
#include "study/steps/buildout.h"

static void refuse_nesting(gf_step s)
{
    for (int i = 0; i < gf_item_count(s, K_BUILDOUT); i++) {
        const gf_node *settings = gf_step_value(gf_in_item(s, i), K_BUILDOUT_SET)->settings;

        for (size_t pair = 0; pair < settings->count; pair++)
            if (gf_starts_with(settings->pairs[pair].key->text, gf_key_name(K_BUILDOUT)))
                gf_refuse(gf_in_item(s, i), K_BUILDOUT_SET,
                          "a year cannot change the build-out; add an item to the list instead");
    }
}

static bool is_same_term(gf_key key, const gf_value *first, const gf_value *then)
{
    if (!first || !then)
        return first == then;
    return key == K_FINANCE_CURRENCY ? strcmp(first->text, then->text) == 0
                                     : first->number == then->number && first->none == then->none;
}

static void refuse_new_terms(gf_step s, const gf_site *later)
{
    static const gf_key terms[] = {K_FINANCE_CURRENCY,
                                   K_FINANCE_YEARS,
                                   K_FINANCE_DISCOUNT_RATE,
                                   K_FINANCE_ESCALATION,
                                   K_FINANCE_ELECTRICITY_TREND,
                                   K_FINANCE_FUEL_TREND,
                                   K_FINANCE_CLOUD_TREND,
                                   K_FINANCE_RESIDUAL_VALUE,
                                   K_FINANCE_DEPRECIATION,
                                   K_DEBT,
                                   K_DEBT_SHARE,
                                   K_DEBT_RATE,
                                   K_DEBT_YEARS,
                                   K_DEBT_MIN_COVER,
                                   K_TAX,
                                   K_TAX_RATE,
                                   K_TAX_DEPRECIATION,
                                   K_TAX_YEARS,
                                   K_TAX_LOSSES,
                                   K_REVENUE_TREND};

    for (size_t i = 0; i < GF_COUNT(terms); i++) {
        const gf_value *first = gf_whole_site(s)->top.values[terms[i]];
        const gf_value *then = later->top.values[terms[i]];

        if (is_same_term(terms[i], first, then))
            continue;
        gf_errors_add(gf_step_errors(s), GF_ERROR,
                      then && then->origin == GF_FROM_USER ? then->place
                                                           : gf_place_of(s, K_BUILDOUT),
                      gf_key_name(terms[i]),
                      "this holds for all years, so buildout cannot change it; state it under "
                      "`finance`");
        gf_check_status(s, GF_BAD_INPUT);
    }
}

void gf_build_up_to(gf_step s, gf_variant *variant, int year)
{
    gf_change_walk walk = {gf_whole_site(s), year};

    for (const gf_value *change = gf_next_change(&walk); change; change = gf_next_change(&walk))
        gf_variant_apply(variant, change);
    gf_variant_set(variant, K_BUILDOUT, GF_SITE, "null");
}

static gf_plan *plan_of_year(gf_step s, gf_variant *variant, int year)
{
    gf_variant_resize_fleets(variant);
    gf_build_up_to(s, variant, year);
    gf_plan *plan = gf_variant_plan(variant);
    refuse_new_terms(s, plan->site);
    plan->is_one_year = true;
    return plan;
}

void gf_study_step_year_plans(gf_step s)
{
    const size_t most = (size_t)gf_item_count(s, K_BUILDOUT) + 1;

    if (most == 1)
        return;
    gf_year_plans *all = gf_alloc(s, 1, sizeof *all);

    refuse_nesting(s);
    all->years = gf_alloc(s, most, sizeof *all->years);
    for (int year = 1; year != 0; year = gf_next_buildout_year(gf_whole_site(s), year)) {
        gf_variant *variant = gf_variant_new(s);

        all->years[all->count++] = (gf_year_plan){year, variant, plan_of_year(s, variant, year)};
    }
    gf_put_object(s, F_YEAR_PLANS, all, NULL);
}

typedef struct year_task {
    gf_plan *plan;
    gf_plan_work *work;
    gf_errors *errors;
    gf_status status;
} year_task;

static bool run_task(void *context, size_t thread, size_t index)
{
    year_task *task = (year_task *)context + index;

    (void)thread;
    task->errors = gf_errors_new();
    task->status = task->errors ? task->work(task->plan, task->errors) : GF_NO_MEMORY;
    return true;
}

void gf_work_on_years(gf_step s, const gf_year_plan *years, size_t count, gf_plan_work *work)
{
    year_task *tasks = gf_alloc(s, count, sizeof *tasks);
    const int jobs = gf_step_jobs(s);

    for (size_t i = 0; i < count; i++) {
        tasks[i] = (year_task){years[i].plan, work};
        years[i].plan->jobs = jobs > (int)count ? jobs / (int)count : 1;
    }
    gf_status status = gf_run_in_parallel(jobs, count, run_task, tasks) ? GF_OK : GF_NO_MEMORY;

    /* As if they had run in turn, up to the first that failed. */
    for (size_t i = 0; i < count; i++) {
        if (status == GF_OK && tasks[i].errors)
            gf_errors_move(gf_step_errors(s), tasks[i].errors);
        status = status == GF_OK ? tasks[i].status : status;
        gf_errors_free(tasks[i].errors);
    }
    gf_check_status(s, status);
}
