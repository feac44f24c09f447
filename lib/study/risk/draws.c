/* The cases of a study of risk, one plan each. */
#include <math.h>

#include "plan/waiver.h"
#include "study/risk/risk.h"

static double quantile_in(const gf_risk *risk, size_t input, size_t index)
{
    if (index < risk->draws)
        return risk->quantiles[input * risk->draws + index];
    if (index == gf_swing_case(risk, input, false))
        return GF_LOW_SHARE;
    return index == gf_swing_case(risk, input, true) ? GF_HIGH_SHARE : 0.5;
}

/* Neighbouring draws share a year, which is then made once for them all. The inputs' draws are in
 * random order, so that ties none of them to it. Gives 0 for the site's own weather. */
static unsigned long year_in(const gf_risk *risk, size_t index)
{
    const uint64_t years_a_seed = 10007;
    const uint64_t last_year = (uint64_t)gf_key_about(K_LOCATION_SYNTHETIC_YEAR)->range.high;

    if (risk->years == 0 || (index >= risk->draws && index < gf_year_case(risk, 0)))
        return 0;
    const uint64_t year = index < risk->draws ? (uint64_t)index * risk->years / risk->draws
                                              : index - gf_year_case(risk, 0);
    return 1 + ((uint64_t)risk->settings[GF_RISK_SEED] * years_a_seed + year) % last_year;
}

/* A verdict passes over these, but they may warn. */
static gf_status run_advisory_steps(gf_trial *trial)
{
    gf_status status = GF_OK;

    for (gf_step_id step = 1; status == GF_OK && step < GF_STEP_COUNT; step++) {
        const gf_step_info *info = gf_step_about(step);

        if (info->advisory && !info->silent && !info->on_demand)
            status = gf_plan_run_step(trial->plan, step, trial->errors);
    }
    return status;
}

static gf_status judge_positions(const gf_risk *risk, gf_trial *trial, size_t index)
{
    gf_stance stance = {0};

    for (size_t i = 0; i < risk->input_count; i++)
        gf_move_family(&stance, risk->reliance, risk->families[i],
                       gf_position_at(quantile_in(risk, i, index)));
    gf_plan_take_stance(trial->plan, &stance);
    return gf_plan_judge(trial->plan, &trial->judgement, trial->errors);
}

static gf_status evaluate_case(const gf_risk *risk, gf_trial *trial, size_t index)
{
    gf_loader *loader = gf_trial_start(trial, risk->design);
    const unsigned long year = year_in(risk, index);

    for (size_t i = 0; !risk->reliance && i < risk->input_count; i++)
        gf_loader_set(loader, risk->inputs[i].path,
                      gf_uncertain_text(risk->site, &risk->inputs[i], quantile_in(risk, i, index),
                                        GF_MACHINE_DIGITS)
                          .text);
    if (year != 0)
        gf_loader_set(loader, gf_key_name(K_LOCATION_SYNTHETIC_YEAR),
                      gf_words_of("%lu", year).text);
    gf_status status =
        risk->reliance ? gf_trial_move(trial, loader) : gf_trial_judge(trial, loader);
    if (status == GF_OK && risk->reliance)
        status = judge_positions(risk, trial, index);
    if (status == GF_OK && index < risk->draws)
        status = run_advisory_steps(trial);
    for (size_t i = 0; status == GF_OK && i < risk->figure_count; i++) {
        const gf_slot *slot = NULL;

        status = gf_trial_figure(trial, risk->figures[i].figure, risk->figures[i].group, &slot);
        gf_risk_values(risk, i)[index] = status == GF_OK ? slot->number : NAN;
        status = status == GF_ABSENT ? GF_OK : status;
    }
    for (size_t i = 0; status != GF_OK && i < risk->figure_count; i++)
        gf_risk_values(risk, i)[index] = NAN;
    return status;
}

/* A rule that is broken in this draw does not also count as a warning. */
static void count_warnings(gf_risk *risk, const gf_trial *trial)
{
    bool warns[GF_RULE_COUNT] = {false};
    bool any = false;

    for (gf_run_walk walk = {.plan = trial->plan}; gf_next_run(&walk);)
        for (size_t i = 0; i < walk.run->finding_count; i++) {
            const gf_finding *finding = &walk.run->findings[i];

            if (finding->severity == GF_WARNING && !gf_is_waived(trial->site, finding))
                any = warns[gf_rule_named(finding->rule)] = true;
        }
    risk->unwarned += trial->judgement.passes && !any;
    for (gf_rule rule = 1; rule < GF_RULE_COUNT; rule++)
        if (warns[rule] && !trial->judgement.breaks[rule])
            risk->rule_warned[rule]++;
}

static void count_verdict(gf_risk *risk, const gf_trial *trial)
{
    const gf_judgement *judgement = &trial->judgement;

    count_warnings(risk, trial);
    risk->passed += judgement->passes;
    for (gf_rule rule = 1; rule < GF_RULE_COUNT; rule++)
        if (judgement->breaks[rule])
            risk->rule_broken[rule]++;
    for (size_t i = 0; i < judgement->limits.count; i++) {
        risk->limit_tried[i] += judgement->limits.states[i] != GF_LIMIT_SKIPPED;
        risk->limit_held[i] += judgement->limits.states[i] == GF_LIMIT_HELD;
    }
}

static void count_refusal(gf_risk *risk, size_t draw)
{
    size_t first = risk->first_refused;

    risk->refused++;
    while (draw < first && !atomic_compare_exchange_weak(&risk->first_refused, &first, draw))
        continue;
}

static bool try_case(void *context, gf_worker *worker, size_t index)
{
    gf_risk *risk = context;
    const gf_status status = evaluate_case(risk, &worker->trial, index);

    if (index < risk->draws && status == GF_OK)
        count_verdict(risk, &worker->trial);
    else if (index < risk->draws)
        count_refusal(risk, index);
    return status != GF_NO_MEMORY;
}

gf_status gf_risk_advance(gf_risk *risk, size_t *done, size_t *count, gf_errors *errors)
{
    gf_status status = !risk ? GF_NO_MEMORY : risk->cases ? GF_OK : gf_risk_prepare(risk, errors);

    *done = *count = 0;
    if (status != GF_OK)
        return status;
    const size_t batch = gf_thread_pool_batch(&risk->pool, risk->cases - risk->done);
    status = gf_thread_pool_run(&risk->pool, try_case, risk, risk->done, batch);
    risk->done += status == GF_OK ? batch : 0;
    if (risk->done == risk->cases)
        gf_thread_pool_end_trials(&risk->pool, errors);
    *done = risk->done;
    *count = risk->cases;
    return status;
}

const char *gf_risk_refusal(const gf_risk *risk, gf_arena *arena)
{
    gf_trial trial = {0};

    (void)evaluate_case(risk, &trial, risk->first_refused);
    const char *why = gf_trial_refusal(&trial, arena);
    gf_trial_end(&trial, NULL);
    return why;
}
