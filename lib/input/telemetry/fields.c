#include "input/telemetry/fields.h"

#include <math.h>
#include <string.h>

#include "core/names.h"
#include "core/spelling.h"
#include "core/text.h"
#include "input/text/cell.h"

#define NUMBER(reading, units, scale) GF_FIELD_NUMBER, GF_READ_##reading, units, scale
#define WATTS(reading) NUMBER(reading, "W|watt|watts", 1)
#define CELSIUS(reading)                                                                           \
    NUMBER(reading,                                                                                \
           "C|°C|\xB0"                                                                            \
           "C|degC",                                                                               \
           1)
#define REASON(name, bit)                                                                          \
    "clocks_event_reasons." name "|clocks_throttle_reasons." name, GF_FIELD_REASON, .reason = bit
#define COUNTER(name)                                                                              \
    "clocks_event_reasons_counters." name "|clocks_throttle_reasons_counters." name,               \
        GF_FIELD_PART, GF_READ_THROTTLED_S, "us", 1e-6

#define THERMAL_NS(name) name, GF_FIELD_PART, GF_READ_THROTTLED_S, "ns", 1e-9, .metrics = name

/* nvidia-smi's names, then dmon's tag, and DCGM's metrics, which the alert rules take from here
 * too. Of two fields that give one reading, the earlier is preferred. Sources: nvidia-smi
 * --help-query-gpu; dcgm_fields.h 4.6 and 4.7; the default counters of dcgm-exporter 4.9. */
static const gf_log_field fields[] = {
    {"power.draw|POWER", WATTS(POWER_W), .metrics = "POWER_USAGE|BOARD_POWER_WATTS"},
    {"power.draw.average", WATTS(POWER_W)},
    {"power.draw.instant|POWINST", WATTS(POWER_W),
     .metrics = "POWER_USAGE_INSTANT|BOARD_POWER_RAW_WATTS"},
    {"temperature.gpu|TMPTR", CELSIUS(TEMPERATURE_C), .metrics = "GPU_TEMP|GPU_TEMP_CELSIUS"},
    {"temperature.memory|MMTMP", CELSIUS(MEMORY_C), .metrics = "MEMORY_TEMP|MEMORY_TEMP_CELSIUS"},
    {"utilization.gpu|GPUTL", NUMBER(UTILIZATION, "%", 0.01), .metrics = "GPU_UTIL"},
    {"GPU_UTIL_RATIO", NUMBER(UTILIZATION_RATIO, "%", 1), .metrics = "GPU_UTIL_RATIO"},
    {"GR_ENGINE_ACTIVE|GRACT", NUMBER(ENGINE_ACTIVE, "", 1),
     .metrics = "GR_ENGINE_ACTIVE|GR_ENGINE_UTIL_RATIO"},
    {"clocks.current.sm|clocks.sm|SMCLK", NUMBER(CLOCK_MHZ, "MHz", 1), .metrics = "SM_CLOCK"},
    {"SM_CLOCK_HERTZ", NUMBER(CLOCK_MHZ, "Hz", 1e-6), .metrics = "SM_CLOCK_HERTZ"},
    {"clocks.current.graphics|clocks.gr", NUMBER(CLOCK_MHZ, "MHz", 1)},
    {"clocks.max.sm", NUMBER(FULL_CLOCK_MHZ, "MHz", 1), .metrics = "MAX_SM_CLOCK"},
    {"SM_MAX_CLOCK_HERTZ", NUMBER(FULL_CLOCK_MHZ, "Hz", 1e-6), .metrics = "SM_MAX_CLOCK_HERTZ"},
    {"clocks.max.graphics|clocks.max.gr", NUMBER(FULL_CLOCK_MHZ, "MHz", 1)},
    {"enforced.power.limit|EPLMT", WATTS(POWER_LIMIT_W),
     .metrics = "ENFORCED_POWER_LIMIT|BOARD_POWER_LIMIT_ENFORCED_WATTS"},
    {"power.limit|PMLMT", WATTS(POWER_LIMIT_W),
     .metrics = "POWER_MGMT_LIMIT|BOARD_POWER_LIMIT_REQUESTED_WATTS"},
    {"TOTAL_ENERGY_CONSUMPTION|TOTEC", NUMBER(ENERGY_J, "mJ", 1e-3),
     .metrics = "TOTAL_ENERGY_CONSUMPTION"},
    {"GPU_ENERGY_JOULES_TOTAL", NUMBER(ENERGY_J, "J", 1), .metrics = "GPU_ENERGY_JOULES_TOTAL"},
    {"THERMAL_VIOLATION|TVIOL", NUMBER(THROTTLED_S, "ns", 1e-9), .metrics = "THERMAL_VIOLATION"},
    {"GPU_THERMAL_THROTTLE_SECONDS_TOTAL", NUMBER(THROTTLED_S, "s", 1),
     .metrics = "GPU_THERMAL_THROTTLE_SECONDS_TOTAL"},
    {COUNTER("sw_thermal_slowdown")},
    {COUNTER("hw_thermal_slowdown")},
    {THERMAL_NS("CLOCKS_EVENT_REASON_SW_THERM_SLOWDOWN_NS")},
    {THERMAL_NS("CLOCKS_EVENT_REASON_HW_THERM_SLOWDOWN_NS")},
    {"clocks_event_reasons.active|clocks_throttle_reasons.active|DVCCTR", GF_FIELD_REASONS,
     .metrics = "CLOCKS_EVENT_REASONS|CLOCK_THROTTLE_REASONS"},
    {"XID_ERRORS", GF_FIELD_FAULT, .metrics = "XID_ERRORS|XID_ERROR"},
    {REASON("sw_thermal_slowdown", GF_REASON_SOFT_HEAT)},
    {REASON("hw_thermal_slowdown", GF_REASON_HARD_HEAT)},
    {REASON("sw_power_cap", GF_REASON_POWER_CAP)},
    {REASON("hw_slowdown", GF_REASON_HARDWARE)},
    {REASON("hw_power_brake_slowdown", GF_REASON_POWER_BRAKE)},
    {"timestamp|time|datetime", GF_FIELD_TIME},
    {"hostname|host|node", GF_FIELD_HOST},
    {"index|gpu|gpu_index", GF_FIELD_INDEX},
    {"uuid|gpu_uuid", GF_FIELD_UUID},
    {"pci.bus_id|gpu_bus_id|pci_bus_id", GF_FIELD_SERIAL},
    {"serial|gpu_serial", GF_FIELD_SERIAL},
    {"name|gpu_name|modelName", GF_FIELD_MODEL},
    {"rack", GF_FIELD_RACK},
};

/* What no GPU reports. Where the least is above zero, zero means that there is no sensor. */
static const struct {
    double least, most;
} bounds[GF_READINGS] = {
    [GF_READ_POWER_W] = {2, 20000},       [GF_READ_TEMPERATURE_C] = {1, 150},
    [GF_READ_MEMORY_C] = {1, 150},        [GF_READ_UTILIZATION] = {0, 1.001},
    [GF_READ_CLOCK_MHZ] = {10, 10000},    [GF_READ_FULL_CLOCK_MHZ] = {10, 10000},
    [GF_READ_POWER_LIMIT_W] = {5, 20000}, [GF_READ_ENERGY_J] = {0, 1e16},
    [GF_READ_THROTTLED_S] = {0, 1e13},    [GF_READ_UTILIZATION_RATIO] = {0, 100.1},
    [GF_READ_ENGINE_ACTIVE] = {0, 1.001},
};

/* Ignores case, and takes spaces, hyphens, underscores and dots as alike. */
static char folded(char c)
{
    return (char)(c == ' ' || c == '-' || c == '_' ? '.' : gf_lower(c));
}

static inline bool spells(const char *typed, const char *names)
{
    for (; *typed && *names != '|' && folded(*typed) == folded(*names); typed++)
        names++;
    return !*typed && gf_ends_name(*names);
}

const gf_log_field *gf_log_field_named(const char *name)
{
    static const char *const prefixes[] = {"DCGM_FI_DEV_", "DCGM_FI_PROF_"};

    for (size_t i = 0; i < GF_COUNT(prefixes); i++)
        name += gf_starts_with(name, prefixes[i]) ? strlen(prefixes[i]) : 0;
    for (size_t i = 0; i < GF_COUNT(fields); i++)
        if (gf_any_name(name, fields[i].names, spells) ||
            gf_any_name(name, fields[i].metrics, spells))
            return fields[i].kind == GF_FIELD_FAULT ? NULL : &fields[i];
    return NULL;
}

const gf_log_field *gf_log_field_of_metric(const char *metric)
{
    for (size_t i = 0; i < GF_COUNT(fields); i++)
        if (gf_any_name(metric, fields[i].metrics, spells))
            return &fields[i];
    return NULL;
}

/* Two of nvidia-smi's own names can be two edits apart, but not one. */
gf_words gf_log_field_meant(const char *name)
{
    for (size_t i = 0; i < GF_COUNT(fields); i++) {
        const gf_words first = gf_first_name(fields[i].names);
        gf_guess guess = {.typed = name};

        gf_guess_offer(&guess, first.text, fields[i].names);
        if (guess.best && fields[i].kind != GF_FIELD_FAULT && guess.distance <= 1 &&
            strlen(name) > strlen("name"))
            return first;
    }
    return gf_words_of("%s", "");
}

bool gf_log_field_takes_unit(const gf_log_field *field, const char *unit)
{
    return !*unit || !field->units || gf_any_name(unit, field->units, spells);
}

gf_sample gf_sample_new(gf_place place)
{
    gf_sample sample = {.place = place, .time_s = NAN};

    for (size_t i = 0; i < GF_READINGS; i++)
        sample.readings[i] = NAN;
    return sample;
}

bool gf_sample_is_empty(const gf_sample *sample)
{
    return !sample->reasons_known && isnan(sample->readings[GF_READ_POWER_W]) &&
           isnan(sample->readings[GF_READ_TEMPERATURE_C]) &&
           isnan(sample->readings[GF_READ_MEMORY_C]) &&
           isnan(sample->readings[GF_READ_UTILIZATION]) &&
           isnan(sample->readings[GF_READ_UTILIZATION_RATIO]) &&
           isnan(sample->readings[GF_READ_ENGINE_ACTIVE]) &&
           isnan(sample->readings[GF_READ_ENERGY_J]) &&
           isnan(sample->readings[GF_READ_THROTTLED_S]);
}

/* nvidia-smi puts whatever went wrong in brackets: [N/A], [Not Supported], [GPU is lost]. */
/* Every spelling of "not available". */
static bool value_is_missing(const char *text)
{
    if (gf_is_digit(*text))
        return false;
    return !*text || (*text == '[' && text[strlen(text) - 1] == ']') ||
           gf_any_name(text,
                       "N/A|ERR!|Not Supported|Not Available|Not Found|Not Specified|Unknown|"
                       "Unknown Error|Insufficient Permissions|No Permission|+Inf|-Inf",
                       spells) ||
           gf_cell_is_missing(text);
}

/* DCGM's codes for no value, which its exporter sometimes lets through (dcgm_structs.h). */
static bool is_blank_code(double value)
{
    const double of_int32 = 0x7ffffff0;
    const double of_double = 140737488355328.0;

    return (value >= of_int32 && value <= of_int32 + 3) ||
           (value >= of_double && value <= of_double + 3) || value >= 9.2e18;
}

/* An exponent, or what a spreadsheet has made of it. */
static bool read_typed_number(const gf_log_field *field, const char *text, double *value)
{
    gf_cell_number typed;

    if (!gf_cell_number_read(text, &typed) || !gf_log_field_takes_unit(field, typed.affix.text))
        return false;
    *value = typed.value;
    return true;
}

static inline bool read_number(const gf_log_field *field, const char *text, double *value)
{
    size_t length = 0;

    while (gf_is_digit(text[length]) || text[length] == '.')
        length++;
    return (length && gf_log_field_takes_unit(field, text + length + (text[length] == ' ')) &&
            gf_number_read(text, length, value)) ||
           read_typed_number(field, text, value);
}

static inline bool read_reading(const gf_log_field *field, const char *text, double *read)
{
    const gf_reading reading = field->reading;
    double value = 0;

    if (!read_number(field, text, &value))
        return false;
    if (is_blank_code(value) || (value == 0 && bounds[reading].least > 0))
        return true;
    /* Clocks are whole numbers, so 1.980 has a point for thousands. */
    if (value < bounds[reading].least && text[1] == '.' && strcmp(field->units, "MHz") == 0)
        value = round(1000 * value);
    *read = value * field->scale;
    return *read >= bounds[reading].least && *read <= bounds[reading].most;
}

static bool read_hexadecimal(const char *digits, double *value)
{
    const char *at = digits;
    uint64_t bits = 0;

    for (; gf_is_digit(*at) || (gf_lower(*at) >= 'a' && gf_lower(*at) <= 'f'); at++)
        bits = bits << 4 | (uint64_t)(gf_is_digit(*at) ? *at - '0' : gf_lower(*at) - 'a' + 10);
    *value = (double)bits;
    /* With fewer than nvidia-smi's sixteen digits, leading zeros are those of a mask cut short. */
    return !*at && at > digits && (at - digits == 16 || at - digits <= 8);
}

/* nvidia-smi writes the mask in hexadecimal, and DCGM in decimal. */
static bool read_reasons(const char *text, double *read)
{
    const bool hexadecimal = text[0] == '0' && gf_lower(text[1]) == 'x';
    double mask = 0;

    if (hexadecimal ? !read_hexadecimal(text + 2, &mask)
                    : !gf_number_read(text, strlen(text), &mask))
        return false;
    if (is_blank_code(mask))
        return true;
    *read = mask;
    return mask >= 0 && mask <= GF_REASON_ALL && mask == (unsigned)mask;
}

static bool read_reason(const gf_log_field *field, const char *text, gf_sample *sample)
{
    const bool clear = gf_any_name(text, "Not Active|0|no|false", spells);

    if (!clear && !gf_any_name(text, "Active|1|yes|true", spells))
        return false;
    sample->reasons |= clear ? 0 : field->reason;
    sample->reasons_known |= field->reason;
    return true;
}

static inline bool read_value(const gf_log_field *field, const char *text, double *value)
{
    *value = NAN;
    if (!gf_is_digit(*text) && value_is_missing(text))
        return true;
    return field->kind == GF_FIELD_REASONS ? read_reasons(text, value)
                                           : read_reading(field, text, value);
}

bool gf_log_field_value(const gf_log_field *field, const char *text, double *value)
{
    return read_value(field, text, value);
}

static inline void put_value(gf_sample *sample, const gf_log_field *field, double value)
{
    const unsigned char rank = (unsigned char)(field - fields);
    unsigned char *kept_rank = &sample->ranks[field->reading];
    double *kept = &sample->readings[field->reading];

    if (isnan(value))
        return;
    if (field->kind == GF_FIELD_REASONS) {
        sample->reasons |= (unsigned)value;
        sample->reasons_known = GF_REASON_ALL;
    } else if (field->kind == GF_FIELD_PART && !isnan(*kept) &&
               fields[*kept_rank].kind == GF_FIELD_PART) {
        *kept += value;
    } else if (isnan(*kept) || rank < *kept_rank) {
        *kept = value;
        *kept_rank = rank;
    }
}

/* A slice that pods share, or that has two names for the metric, counts once. */
static void put_slice_activity(gf_sample *sample, gf_slice slice, double active)
{
    const uint64_t bit = UINT64_C(1) << slice.id % 64;
    const unsigned size = slice.size ? slice.size : 1;
    double *mean = &sample->readings[GF_READ_ENGINE_ACTIVE];

    if (isnan(active) || sample->slices & bit)
        return;
    const double sum = (sample->slices ? *mean * sample->slice_size : 0) + active * size;
    sample->slices |= bit;
    sample->slice_size += size;
    sample->slices_unsized |= !slice.size;
    *mean = sum / sample->slice_size;
}

/* The engine's activity is a slice's own. Every other value is the whole GPU's, repeated. */
void gf_sample_put(gf_sample *sample, const gf_log_field *field, gf_slice slice, double value,
                   bool again)
{
    sample->sliced |= slice.present;
    if (slice.present && field->reading == GF_READ_ENGINE_ACTIVE)
        put_slice_activity(sample, slice, value);
    else if (!again || field->kind != GF_FIELD_PART)
        put_value(sample, field, value);
}

bool gf_log_field_read(const gf_log_field *field, const char *text, gf_sample *sample)
{
    double value = NAN;

    if (field->kind == GF_FIELD_REASON)
        return read_reason(field, text, sample) || value_is_missing(text);
    if (field->kind > GF_FIELD_TIME)
        return true;
    if (field->kind == GF_FIELD_TIME)
        return value_is_missing(text) || gf_log_time_read(text, &sample->time_s);
    if (!read_value(field, text, &value))
        return false;
    put_value(sample, field, value);
    return true;
}
