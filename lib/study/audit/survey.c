/* From each GPU's tally to its host's figures and the fleet's. Each GPU counts once, however often
 * it was sampled. */
#include <gpufarm/calc.h>
#include <string.h>

#include "study/audit/audit.h"

const char *gf_gpu_summary_name(const gf_gpu_summary *gpu)
{
    const size_t shown = strlen("0a1b2c3d4e5f");
    const size_t length = strlen(gpu->logged->serial);

    return *gpu->logged->index ? gpu->logged->index
                               : gpu->logged->serial + (length > shown ? length - shown : 0);
}

static bool has_word_starting(const char *text, const char *start, size_t length)
{
    for (const char *at = text; *at; at++) {
        size_t same = 0;

        while (same < length && gf_lower(at[same]) == start[same])
            same++;
        if (same == length && (at == text || !gf_is_letter(at[-1]) || gf_is_digit(*start)))
            return true;
    }
    return false;
}

/* By the part of the entry's name that has digits: "h100" of h100-sxm, "4090" of rtx-4090. */
static bool is_other_model(const char *logged, const char *entry)
{
    if (!*logged || !entry)
        return false;
    const char *part = entry + strcspn(entry, "0123456789");
    while (part > entry && part[-1] != '-')
        part--;
    return !has_word_starting(logged, part, strcspn(part, "-"));
}

static void summarise_gpu(const gf_survey *survey, size_t number, gf_host_summary *host)
{
    const gf_audit *audit = survey->audit;
    const gf_planned *planned = &audit->planned;
    const gf_tally *tally = survey->tallies.all[number];
    gf_gpu_summary *gpu = &host->gpus[host->gpu_count++];

    *gpu = (gf_gpu_summary){&audit->roster.gpus[number],
                            tally,
                            host,
                            gf_tally_coverage(tally),
                            NAN,
                            NAN,
                            NAN,
                            NAN,
                            NAN,
                            NAN};
    gpu->busy_w = gf_mean_of(gpu->tally->busy_w);
    /* At low power, any error in the inlet would swamp it. */
    if (gpu->busy_w >= 0.5 * planned->gpu.limit_w)
        gpu->apparent_k_per_w = gf_thermal_resistance_k_per_w(
            gf_mean_of(gpu->tally->busy_c), planned->inlet_c + planned->altitude_k, gpu->busy_w);
    gpu->other_model = is_other_model(gpu->logged->model, planned->model);
    (void)gf_resistance_fit_solve(tally->thermal, planned->gpu.rated_w, &gpu->resistance_k_per_w,
                                  &gpu->inlet_c);
}

/* A counting sort by host, which leaves out whatever has no sample. */
static bool gather(gf_survey *survey)
{
    const gf_tallies *tallies = &survey->tallies;
    const gf_parted_hosts *hosts = &survey->parted;
    size_t *counts = gf_arena_alloc(&survey->arena, hosts->count, sizeof *counts);
    size_t *places = gf_arena_alloc(&survey->arena, hosts->count, sizeof *places);

    survey->gpus = gf_arena_alloc(&survey->arena, tallies->count, sizeof *survey->gpus);
    survey->hosts = gf_arena_alloc(&survey->arena, hosts->count, sizeof *survey->hosts);
    survey->scratch = gf_arena_alloc(&survey->arena, tallies->count, sizeof *survey->scratch);
    if (!counts || !places || !survey->gpus || !survey->hosts || !survey->scratch)
        return false;
    for (size_t i = 0; i < tallies->count; i++)
        counts[hosts->of_gpu[i]] += tallies->all[i] ? 1U : 0U;
    for (size_t i = 0; i < hosts->count; i++) {
        if (counts[i] == 0)
            continue;
        places[i] = survey->host_count++;
        survey->hosts[places[i]] =
            (gf_host_summary){&hosts->all[i], survey->gpus + survey->gpu_count};
        survey->gpu_count += counts[i];
    }
    for (size_t i = 0; i < tallies->count; i++)
        if (tallies->all[i])
            summarise_gpu(survey, i, &survey->hosts[places[hosts->of_gpu[i]]]);
    return true;
}

static double sum_of(gf_mean mean)
{
    return mean.count > 0 ? mean.sum : NAN;
}

static void sum_host(gf_survey *survey, gf_host_summary *host)
{
    gf_mean utilization = {0};
    gf_mean power_w = {0};

    host->peak_c = NAN;
    for (const gf_gpu_summary *gpu = host->gpus; gpu < host->gpus + host->gpu_count; gpu++) {
        host->peak_c = fmax(host->peak_c, gpu->tally->peak_c);
        host->throttled_count += gpu->tally->throttled.sum > 0;
        gf_mean_add(&utilization, gf_mean_of(gpu->tally->utilization));
        gf_mean_add(&power_w, gf_mean_of(gpu->tally->power_w));
        survey->other_model_gpus += gpu->other_model;
    }
    host->utilization = gf_mean_of(utilization);
    host->power_w = sum_of(power_w);
    host->avoid = host->peak_c > survey->avoid_above_c || host->throttled_count > 0;
    survey->hosts_to_avoid += host->avoid;
    survey->throttled_gpus += host->throttled_count;
}

/* Over the GPUs, of the mean that lies at `offset` in each tally. */
static gf_mean mean_of_means(const gf_survey *survey, size_t offset)
{
    gf_mean all = {0};

    for (size_t i = 0; i < survey->gpu_count; i++) {
        const void *own = (const char *)survey->gpus[i].tally + offset;

        gf_mean_add(&all, gf_mean_of(*(const gf_mean *)own));
    }
    return all;
}

static void sum_means(gf_survey *survey)
{
    survey->mean_w = gf_mean_of(mean_of_means(survey, offsetof(gf_tally, power_w)));
    survey->busy_w = gf_mean_of(mean_of_means(survey, offsetof(gf_tally, busy_w)));
    survey->idle_w = gf_mean_of(mean_of_means(survey, offsetof(gf_tally, idle_w)));
    survey->utilization = gf_mean_of(mean_of_means(survey, offsetof(gf_tally, utilization)));
    survey->mean_c = gf_mean_of(mean_of_means(survey, offsetof(gf_tally, temperature_c)));
    survey->busy_c = gf_mean_of(mean_of_means(survey, offsetof(gf_tally, busy_c)));
    survey->lost_gpus = sum_of(mean_of_means(survey, offsetof(gf_tally, lost)));
}

static void sum_totals(gf_survey *survey)
{
    gf_mean hours = {0};
    gf_mean powered_h = {0};
    gf_mean energy_kwh = {0};
    gf_mean lost_h = {0};
    gf_mean throttled = {0};
    gf_mean capped = {0};

    survey->peak_w = survey->limit_w = survey->peak_c = survey->peak_memory_c = NAN;
    for (const gf_gpu_summary *gpu = survey->gpus; gpu < survey->gpus + survey->gpu_count; gpu++) {
        const gf_tally *tally = gpu->tally;

        survey->samples += tally->samples;
        survey->peak_w = fmax(survey->peak_w, tally->peak_w);
        survey->limit_w = fmax(survey->limit_w, tally->limit_w);
        survey->peak_c = fmax(survey->peak_c, tally->peak_c);
        survey->peak_memory_c = fmax(survey->peak_memory_c, tally->peak_memory_c);
        gf_mean_add(&hours, gpu->coverage.hours);
        gf_mean_add(&powered_h, gpu->coverage.powered_h);
        gf_mean_add(&energy_kwh, gpu->coverage.energy_kwh);
        gf_mean_add(&lost_h, gf_mean_of(tally->lost) * gpu->coverage.hours);
        throttled.sum += tally->throttled.sum;
        throttled.count += tally->throttled.count;
        capped.sum += tally->capped.sum;
        capped.count += tally->capped.count;
        survey->throttle_unknown += tally->throttled.count > 0 ? 0U : 1U;
    }
    survey->hours = gf_mean_of(hours);
    survey->powered_h = sum_of(powered_h);
    survey->energy_kwh = sum_of(energy_kwh);
    survey->metered_gpus = (size_t)energy_kwh.count;
    survey->lost_gpu_hours = sum_of(lost_h);
    survey->throttled_share = gf_mean_of(throttled);
    survey->capped_share = gf_mean_of(capped);
}

double gf_survey_median(gf_survey *survey, const gf_gpu_summary *gpus, size_t count, size_t offset)
{
    size_t known = 0;

    for (size_t i = 0; i < count; i++) {
        memcpy(&survey->scratch[known], (const char *)&gpus[i] + offset, sizeof(double));
        known += isnan(survey->scratch[known]) ? 0U : 1U;
    }
    return gf_median(survey->scratch, known);
}

double gf_survey_resistance(const gf_survey *survey)
{
    return isnan(survey->fitted_k_per_w) ? survey->apparent_k_per_w : survey->fitted_k_per_w;
}

bool gf_survey_has_enough_samples(const gf_survey *survey)
{
    return survey->samples >= GF_ENOUGH_SAMPLES * (double)survey->gpu_count;
}

gf_status gf_survey_make(const gf_audit *audit, gf_survey *survey, gf_errors *errors)
{
    *survey = (gf_survey){.audit = audit};
    if (!audit || audit->log_count == 0) {
        gf_errors_add(errors, GF_ERROR, GF_NOWHERE, NULL, "no log has been read");
        return GF_BAD_INPUT;
    }
    if (!gf_audit_tallies(audit, &survey->arena, &survey->tallies))
        return GF_NO_MEMORY;
    if (survey->tallies.count == 0) {
        gf_errors_add(
            errors, GF_ERROR, GF_NOWHERE, NULL,
            "the logs have no reading of a GPU's power, temperature or utilisation; query "
            "DCGM_FI_DEV_POWER_USAGE or DCGM_FI_DEV_BOARD_POWER_WATTS");
        return GF_BAD_INPUT;
    }
    if (!gf_part_hosts(&audit->roster, &survey->arena, &survey->parted) || !gather(survey))
        return GF_NO_MEMORY;
    survey->avoid_above_c =
        gf_min(GF_PLACEMENT_LIMIT_C, gf_throttle_onset_c(&audit->planned.gpu.curve) + 1);
    for (size_t i = 0; i < survey->host_count; i++)
        sum_host(survey, &survey->hosts[i]);
    sum_means(survey);
    sum_totals(survey);
    survey->fitted_k_per_w = gf_survey_median(survey, survey->gpus, survey->gpu_count,
                                              offsetof(gf_gpu_summary, resistance_k_per_w));
    survey->fitted_inlet_c = gf_survey_median(survey, survey->gpus, survey->gpu_count,
                                              offsetof(gf_gpu_summary, inlet_c));
    survey->apparent_k_per_w = gf_survey_median(survey, survey->gpus, survey->gpu_count,
                                                offsetof(gf_gpu_summary, apparent_k_per_w));
    gf_survey_find_outliers(survey);
    return GF_OK;
}
