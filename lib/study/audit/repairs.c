/* What an audit had to repair or guess in its logs. */
#include "study/audit/audit.h"
#include "study/gather.h"

typedef enum repair {
    IN_PERCENT,
    DOUBTFUL_RATIO,
    BY_SLICES,
    UNSIZED_SLICES,
    SILENT_SLICES,
    STUCK_COUNTER,
    STUCK_WITHOUT_POWER,
    STUCK_WITHOUT_TIMES,
    LOGGED_TWICE,
    RENAMED,
    PARTED,
    REPLACED,
    UNMATCHED,
    REPAIRS
} repair;

/* Each follows "For 2 of 8 GPUs, ". */
static const char *const wordings[REPAIRS] = {
    [IN_PERCENT] = "GPU_UTIL_RATIO is read as DCGM 4.6's percentage, since it goes above 1",
    [DOUBTFUL_RATIO] = "GPU_UTIL_RATIO is only ever 0 or 1, and 1 is taken as dcgm-exporter 4.9's "
                       "100%, though in DCGM 4.6 it is 1%",
    [BY_SLICES] =
        "MIG gives no utilisation, so it is the graphics engine's activity, averaged over "
        "the logged slices by their size",
    [UNSIZED_SLICES] = "the MIG slices have no profile, and are taken to be of one size",
    [SILENT_SLICES] = "MIG gives no utilisation, so samples without the graphics engine's activity "
                      "(DCGM's field 1001) are judged busy or idle by their power",
    [STUCK_COUNTER] = "the energy counter stood still, so the energy of that time is from power",
    [STUCK_WITHOUT_POWER] = "the energy counter stood still and no power is logged, so the energy "
                            "of that time may be missing",
    [STUCK_WITHOUT_TIMES] = "the energy counter stood still, and without times or --interval power "
                            "cannot stand in, so energy may be missing",
    [LOGGED_TWICE] = "two logs cover the same time, whose energy is taken from the first",
    [RENAMED] = "one UUID comes under several host names or indexes, and counts as one GPU under "
                "the first",
    [PARTED] = "hosts share a name, as their UUIDs show, and are told apart by address, by log or "
               "else by the order of their lines",
    [REPLACED] =
        "a new UUID follows another at the same host and index, and counts as one more GPU "
        "of that host",
    [UNMATCHED] = "a host and index come both with a UUID and without, and count as two GPUs",
};

static size_t count_of(const gf_survey *survey, repair kind)
{
    const size_t of_hosts[REPAIRS] = {[PARTED] = survey->parted.parted_gpus,
                                      [REPLACED] = survey->parted.replaced_gpus,
                                      [UNMATCHED] = survey->parted.unmatched_gpus};
    size_t count = of_hosts[kind];

    for (const gf_gpu_summary *gpu = survey->gpus; gpu < survey->gpus + survey->gpu_count; gpu++) {
        const gf_tally *tally = gpu->tally;
        const bool stuck = gpu->coverage.stuck;
        const bool needs[REPAIRS] = {
            [IN_PERCENT] = tally->in_percent,
            [DOUBTFUL_RATIO] = tally->doubtful_ratios > 0,
            [BY_SLICES] = tally->by_slices,
            [UNSIZED_SLICES] = tally->slices_unsized,
            [SILENT_SLICES] = tally->slices_silent,
            [STUCK_COUNTER] = stuck && tally->power_w.count > 0,
            [STUCK_WITHOUT_POWER] = stuck && tally->power_w.count == 0,
            [STUCK_WITHOUT_TIMES] = gpu->coverage.stuck_untimed,
            [LOGGED_TWICE] = tally->logged_twice,
            [RENAMED] = gpu->logged->renamed,
        };

        count += needs[kind];
    }
    return count < survey->gpu_count ? count : survey->gpu_count;
}

void gf_audit_add_repairs(const gf_survey *survey, gf_result *result)
{
    for (repair kind = 0; kind < REPAIRS; kind++) {
        const size_t count = count_of(survey, kind);
        gf_finding finding = gf_finding_of(R_LOG_REPAIRED, (gf_place){result->file, 0, 0});

        if (count == 0)
            continue;
        finding.message = gf_arena_format(&result->arena, "For %zu of %zu GPUs, %s.", count,
                                          survey->gpu_count, wordings[kind]);
        finding.remedy = "see Repairs and guesses in gpufarm-audit(1)";
        gf_result_add_finding(result, finding);
    }
}

void gf_audit_note_repairs(const gf_survey *survey, gf_errors *errors)
{
    for (repair kind = 0; kind < REPAIRS; kind++) {
        const size_t count = count_of(survey, kind);

        if (count > 0)
            gf_errors_add(errors, GF_NOTE, GF_NOWHERE, NULL, "for %zu of %zu GPUs, %s", count,
                          survey->gpu_count, wordings[kind]);
    }
}
