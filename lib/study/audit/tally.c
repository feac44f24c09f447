/* The thresholds here are assumptions, which gpufarm-models(7) lists. */
#include "study/audit/tally.h"

static const double busy_utilization = 0.1;
static const double full_clock_share = 0.95;
static const double starved_power_share = 0.6;

void gf_tally_start(gf_tally *tally, gf_place place)
{
    *tally = (gf_tally){.first = place};
    tally->peak_w = tally->peak_c = tally->peak_memory_c = NAN;
    tally->limit_w = tally->full_mhz = tally->last_throttled_s = NAN;
    tally->metered = tally->metered_before = (gf_time_span){NAN, NAN};
    tally->meter = gf_energy_meter_start();
    tally->thermal = gf_resistance_fit_start();
}

static bool raise_to(double *peak, double value)
{
    const bool higher = !isnan(value) && !(*peak >= value);

    *peak = higher ? value : *peak;
    return higher;
}

void gf_ratio_units_add(gf_ratio_units *units, double ratio)
{
    units->fraction |= ratio > 0 && ratio < 1;
    units->percent |= ratio > 1.001;
}

/* Only a value of 1 could be either. It follows the GPU's other values, or else the fleet's. */
static double fraction_of(gf_tally *tally, double ratio, gf_ratio_units *fleet)
{
    gf_ratio_units shown = {0};

    gf_ratio_units_add(&shown, ratio);
    gf_ratio_units_add(fleet, ratio);
    if (shown.fraction || shown.percent)
        tally->ratio_units = shown;
    const gf_ratio_units own = tally->ratio_units;
    const gf_ratio_units units = own.fraction || own.percent ? own : *fleet;
    if (units.fraction == units.percent) {
        tally->doubtful_ratios += ratio > 0;
        return ratio;
    }
    tally->utilization.sum -= units.percent ? 0.99 * tally->doubtful_ratios : 0;
    tally->doubtful_ratios = 0;
    tally->in_percent |= units.percent;
    return units.percent ? ratio / 100 : ratio;
}

/* Under MIG the driver gives no utilisation, which some exporters write as zero. */
static double utilization_of(gf_tally *tally, const gf_sample *sample, gf_ratio_units *fleet)
{
    const double ratio = sample->readings[GF_READ_UTILIZATION_RATIO];
    const double engine = sample->readings[GF_READ_ENGINE_ACTIVE];
    double utilization = sample->readings[GF_READ_UTILIZATION];

    if (isnan(utilization) && !isnan(ratio))
        utilization = fraction_of(tally, ratio, fleet);
    if (!sample->sliced || utilization > 0)
        return isnan(utilization) ? engine : utilization;
    tally->by_slices |= !isnan(engine);
    tally->slices_silent |= isnan(engine);
    tally->slices_unsized |= sample->slices_unsized;
    return engine;
}

/* Two exporters, or an exporter and nvidia-smi, may have watched a GPU at once. */
static bool is_metered_already(gf_tally *tally, const gf_sample *sample)
{
    const double time_s = sample->time_s;

    if (isnan(sample->readings[GF_READ_POWER_W]) && isnan(sample->readings[GF_READ_ENERGY_J]))
        return false;
    const char *log = sample->joined ? NULL : sample->place.file;
    if (tally->log != log || isnan(tally->metered.first_s)) {
        tally->log = log;
        tally->metered_before = tally->metered;
        tally->metered = (gf_time_span){time_s, time_s};
    }
    tally->metered.first_s = gf_min(tally->metered.first_s, time_s);
    tally->metered.last_s = gf_max(tally->metered.last_s, time_s);
    const gf_time_span before = tally->metered_before;
    tally->logged_twice |= time_s > before.first_s && time_s < before.last_s;
    return time_s >= before.first_s && time_s <= before.last_s;
}

typedef enum activity {
    UNKNOWN,
    IDLE,
    BUSY
} activity;

static activity activity_of(const gf_sample *sample, double utilization,
                            const gf_expected_gpu *expected)
{
    const double power_w = sample->readings[GF_READ_POWER_W];

    if (!isnan(utilization))
        return utilization >= busy_utilization ? BUSY : IDLE;
    if (isnan(power_w))
        return UNKNOWN;
    return power_w >= expected->idle_w + 0.25 * (expected->limit_w - expected->idle_w) ? BUSY
                                                                                       : IDLE;
}

static double full_mhz_of(const gf_tally *tally, const gf_expected_gpu *expected)
{
    return isnan(tally->full_mhz) ? expected->curve.clock_mhz[0] : tally->full_mhz;
}

/* 1 or 0; NAN if the sample does not say. Without the reasons, a counter that has risen does. */
static double throttled_by_heat(gf_tally *tally, const gf_sample *sample)
{
    const double counter_s = sample->readings[GF_READ_THROTTLED_S];
    const double rise_s = counter_s - tally->last_throttled_s;

    tally->last_throttled_s = isnan(counter_s) ? tally->last_throttled_s : counter_s;
    if (sample->reasons_known & GF_REASON_HEAT)
        return (sample->reasons & GF_REASON_HEAT) != 0;
    return isnan(rise_s) ? NAN : (double)(rise_s > 0);
}

/* Without a logged clock, the plan's curve stands in. */
static double share_lost(const gf_tally *tally, const gf_sample *sample,
                         const gf_expected_gpu *expected)
{
    const double clock_mhz = sample->readings[GF_READ_CLOCK_MHZ];
    const double temperature_c = sample->readings[GF_READ_TEMPERATURE_C];

    if (!isnan(clock_mhz))
        return gf_max(1 - clock_mhz / full_mhz_of(tally, expected), 0);
    return isnan(temperature_c) ? NAN : gf_throttled_share(&expected->curve, temperature_c, 1, 0);
}

static void add_reasons(gf_tally *tally, const gf_sample *sample, activity state,
                        const gf_expected_gpu *expected)
{
    const unsigned by_hardware = GF_REASON_HARDWARE | GF_REASON_POWER_BRAKE;
    const double throttled = throttled_by_heat(tally, sample);
    const bool braked = sample->reasons & GF_REASON_POWER_BRAKE;
    const bool slowed = braked || ((sample->reasons & by_hardware) && throttled != 1);

    if (throttled == 1 && tally->throttled.sum == 0)
        tally->first_throttled = sample->place;
    if (throttled == 1)
        gf_mean_add(&tally->throttled_mhz, sample->readings[GF_READ_CLOCK_MHZ]);
    gf_mean_add(&tally->throttled, throttled);
    gf_mean_add(&tally->lost, throttled == 1 && state != IDLE ? share_lost(tally, sample, expected)
                                                              : 0 * throttled);
    if (sample->reasons_known & GF_REASON_POWER_CAP)
        gf_mean_add(&tally->capped, (sample->reasons & GF_REASON_POWER_CAP) != 0);
    if (slowed && tally->slowed.sum == 0)
        tally->first_slowed = sample->place;
    if (sample->reasons_known & by_hardware)
        gf_mean_add(&tally->slowed, slowed);
    tally->braked |= braked;
}

static void add_busy(gf_tally *tally, const gf_sample *sample, const gf_expected_gpu *expected)
{
    const double *read = sample->readings;
    const double limit_w =
        isnan(read[GF_READ_POWER_LIMIT_W]) ? expected->limit_w : read[GF_READ_POWER_LIMIT_W];

    gf_mean_add(&tally->busy_w, read[GF_READ_POWER_W]);
    gf_mean_add(&tally->busy_c, read[GF_READ_TEMPERATURE_C]);
    if (isnan(read[GF_READ_CLOCK_MHZ] + read[GF_READ_POWER_W]))
        return;
    const bool at_full = read[GF_READ_CLOCK_MHZ] >= full_clock_share * full_mhz_of(tally, expected);
    gf_mean_add(&tally->full_clock, at_full);
    gf_mean_add(&tally->starved, at_full && read[GF_READ_POWER_W] < starved_power_share * limit_w);
}

void gf_tally_add(gf_tally *tally, const gf_sample *sample, const gf_expected_gpu *expected,
                  gf_ratio_units *fleet, bool unique)
{
    const double *read = sample->readings;
    const double utilization = utilization_of(tally, sample, fleet);
    const activity state = activity_of(sample, utilization, expected);

    tally->samples++;
    gf_mean_add(&tally->power_w, read[GF_READ_POWER_W]);
    gf_mean_add(&tally->temperature_c, read[GF_READ_TEMPERATURE_C]);
    gf_mean_add(&tally->utilization, utilization);
    raise_to(&tally->peak_w, read[GF_READ_POWER_W]);
    raise_to(&tally->peak_memory_c, read[GF_READ_MEMORY_C]);
    raise_to(&tally->limit_w, read[GF_READ_POWER_LIMIT_W]);
    raise_to(&tally->full_mhz, read[GF_READ_FULL_CLOCK_MHZ]);
    if (raise_to(&tally->peak_c, read[GF_READ_TEMPERATURE_C]))
        tally->hottest = sample->place;
    if (state == BUSY)
        add_busy(tally, sample, expected);
    else if (state == IDLE)
        gf_mean_add(&tally->idle_w, read[GF_READ_POWER_W]);
    add_reasons(tally, sample, state, expected);
    if (!unique || !is_metered_already(tally, sample))
        gf_energy_meter_add(&tally->meter, sample->time_s, read[GF_READ_POWER_W],
                            read[GF_READ_ENERGY_J], expected->rated_w);
    gf_resistance_fit_add(&tally->thermal, sample->time_s, read[GF_READ_POWER_W],
                          read[GF_READ_TEMPERATURE_C], expected->rated_w);
}

gf_coverage gf_tally_coverage(const gf_tally *tally)
{
    return gf_energy_meter_coverage(&tally->meter, gf_mean_of(tally->power_w));
}
