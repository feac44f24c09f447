/* The rules, as Prometheus's own promtool reads and runs them. */
#include <string.h>

#include "support.h"

/* By hand: H100s warn at 78 C and end at 87; the cap allows 525 W; two nodes capped by 200 W a GPU
 * draw between 16.8 and 17.1 kW; the battery cycles down to 20%; and the array makes 525 kW of the
 * 1,000 under strong sun, so that the import may reach 475 + 50 kW. */
static const char SITE[] =
    "name: Hall\n"
    "compute: {system: dgx-h100, nodes: 2, power_cap: 500 W}\n"
    "it: {power: 1 MW}\n"
    "racks: {power_limit: 20 kW}\n"
    "cooling: {inlet_temperature: 22 C, pue: 1}\n"
    "solar: {capacity: 1 MW}\n"
    "battery: {capacity: 1 MWh, depth_of_discharge: 80%, dispatch: follow-load}\n"
    "alerts:\n"
    "  selector: 'job=\"gpu\"'\n"
    "  metrics:\n"
    "    nvswitch_celsius: nvswitch\n"
    "    rack_watts: sum by (rack) (pdu)\n"
    "    inlet_celsius: inlet\n"
    "    battery_charge_ratio: charge_percent / 100\n"
    "    grid_import_watts: meter\n"
    "    irradiance_watts_per_m2: sun\n";

typedef struct scene {
    const char *alert, *series;
    const char *firing, *silent; /* its values, a minute apart */
    const char *other, *other_values;
} scene;

#define GPU(field) "DCGM_FI_DEV_" field "{job=\"gpu\",UUID=\"a\"}"

static const scene scenes[] = {
    {"GpuTemperatureHigh", GPU("GPU_TEMP"), "79x40", "78x40"},
    {"GpuTemperatureHigh", GPU("GPU_TEMP"), "70x34 79x5", "70x36 79x3"},
    {"GpuTemperatureCritical", GPU("GPU_TEMP"), "88x40", "87x40"},
    {"GpuTemperatureCritical", GPU("GPU_TEMP"), "70x38 88 88", "2147483632x40"},
    {"GpuTemperatureCritical", "DCGM_FI_DEV_GPU_TEMP{job=\"other\"}", NULL, "99x40"},
    {"GpuMemoryTemperatureHigh", GPU("MEMORY_TEMP"), "91x40", "90x40"},
    {"GpuMemoryTemperatureHigh", GPU("MEMORY_TEMP"), NULL, "9223372036854775794x40"},
    {"GpuThermalThrottling", GPU("CLOCKS_EVENT_REASONS"), "32x40", "415x40"}, /* every other bit */
    {"GpuThermalThrottling", GPU("CLOCKS_EVENT_REASONS"), "72x40", "2147483634x40"},
    {"GpuThermalThrottling", GPU("CLOCK_THROTTLE_REASONS"), "100x40", "5x40"},
    {"GpuThermalThrottling", GPU("THERMAL_VIOLATION"), "0+1000000000x40", "5000x40"},
    {"GpuThermalThrottling", GPU("THERMAL_VIOLATION"), "0+1000000000x40", NULL,
     GPU("CLOCKS_EVENT_REASONS"), "32x40"},
    {"GpuXidError", GPU("XID_ERRORS"), "0x39 79", "0x40"},
    {"GpuXidError", GPU("XID_ERRORS"), "0x30 48 45x8", "0x30 13 31 43 68 45x5"},
    {"GpuPowerAboveCap", GPU("POWER_USAGE"), "526x40", "524x40"},
    {"GpuTemperatureHigh", GPU("GPU_TEMP_CELSIUS"), "79x40", "78x40"},
    {"GpuTemperatureCritical", GPU("GPU_TEMP_CELSIUS"), "88x40", "87x40"},
    {"GpuTemperatureCritical", GPU("GPU_TEMP_CELSIUS"), "88x40", NULL, GPU("GPU_TEMP"), "88x40"},
    {"GpuTemperatureCritical", "DCGM_FI_DEV_GPU_TEMP_CELSIUS{job=\"other\"}", NULL, "99x40"},
    {"GpuMemoryTemperatureHigh", GPU("MEMORY_TEMP_CELSIUS"), "91x40", "90x40"},
    {"GpuThermalThrottling", GPU("GPU_THERMAL_THROTTLE_SECONDS_TOTAL"), "0+1x40", "5x40"},
    {"GpuThermalThrottling", GPU("GPU_THERMAL_THROTTLE_SECONDS_TOTAL"), "0+60x40", NULL,
     GPU("THERMAL_VIOLATION"), "0+60000000000x40"},
    {"GpuThermalThrottling", GPU("CLOCKS_EVENT_REASON_SW_THERM_SLOWDOWN_NS"), "0+1000000000x40",
     "5x40"},
    {"GpuThermalThrottling", GPU("CLOCKS_EVENT_REASON_HW_THERM_SLOWDOWN_NS"), "0+1000000000x40",
     "5x40"},
    {"GpuXidError", GPU("XID_ERROR"), "0x39 79", "0x30 13 109x8"},
    {"GpuXidError", GPU("XID_ERROR"), "0x39 79", "109x40", GPU("XID_ERRORS"), "109x40"},
    {"GpuXidError", GPU("XID_ERROR"), "79x40", NULL, GPU("XID_ERRORS"), "79x40"},
    {"GpuPowerAboveCap", GPU("BOARD_POWER_WATTS"), "526x40", "524x40"},
    {"GpuPowerAboveCap", GPU("BOARD_POWER_WATTS"), "526x40", NULL, GPU("POWER_USAGE"), "526x40"},
    {"GpuMetricsMissing", GPU("GPU_TEMP"), "50x40", NULL},
    {"GpuMetricsMissing", "up", "1x40", NULL},
    {"NvswitchTemperatureHigh", "nvswitch", "91x40", "90x40"},
    {"RackPowerHigh", "pdu{rack=\"1\",feed=\"a\"}", "9500x40", "8500x40",
     "pdu{rack=\"1\",feed=\"b\"}", "9000x40"},
    {"RackPowerCritical", "pdu{rack=\"1\"}", "20001x40", "20000x40", "pdu{rack=\"2\"}", "9000x40"},
    {"InletTemperatureHigh", "inlet", "25.5x40", "25x40"},
    {"InletTemperatureCritical", "inlet", "30.5x40", "30x40"},
    {"BatteryReserveLow", "charge_percent", "17x40", "19x40"},
    {"GridImportUnderStrongSun", "meter", "526000x40", "524000x40", "sun{at=\"roof\"}", "800x40"},
    {"GridImportUnderStrongSun", "sun", "701x40", "699x40", "meter{feed=\"a\"}", "900000x40"},
};

static const char *series_of(const char *series, const char *values)
{
    return series ? text_of("      - {series: '%s', values: '%s'}\n", series, values) : "";
}

/* A test of how many of one alert fire after 40 minutes. */
static const char *case_of(const char *series, const char *alert, int firing)
{
    return text_of("  - interval: 1m\n    input_series:\n%s    promql_expr_test:\n"
                   "      - expr: 'count(ALERTS{alertname=\"%s\",alertstate=\"firing\"})"
                   " or vector(0)'\n"
                   "        eval_time: 40m\n        exp_samples: [{labels: '{}', value: %d}]\n",
                   series, alert, firing);
}

static const char *case_in(const scene *given, const char *values, int firing)
{
    return values ? case_of(text_of("%s%s", series_of(given->series, values),
                                    series_of(given->other, given->other_values)),
                            given->alert, firing)
                  : "";
}

static command_result write_rules(const char *site)
{
    write_file("site.yaml", site);
    const command_result written = run("gpufarm-alerts site.yaml -o rules.yml");
    const command_result checked = run("promtool check rules --lint-fatal rules.yml");

    if (written.status != 0 || checked.status != 0)
        fail_msg("%s%s%s", written.err, checked.out, checked.err);
    return written;
}

/* This is slow and runs none of our code, so the plain build alone does it. */
static void assert_promtool_passes(const char *cases)
{
    if (SANITIZED)
        return;
    write_file("test.yml", text_of("rule_files: [rules.yml]\ntests:\n%s", cases));
    const command_result result = run("promtool test rules test.yml");

    if (result.status != 0)
        fail_msg("%s%s", result.out, result.err);
}

static const char *gpus_reporting(int count)
{
    const char *all = "";

    for (int i = 0; i < count; i++)
        all = text_of(
            "%s%s", all,
            series_of(text_of("DCGM_FI_DEV_GPU_TEMP{job=\"gpu\",UUID=\"%d\"}", i), "50x40"));
    return all;
}

TEST(each_alert_fires_past_its_limit_and_is_silent_within_it)
{
    const char *cases = text_of("%s%s", case_of(gpus_reporting(16), "GpuMetricsMissing", 0),
                                case_of(gpus_reporting(15), "GpuMetricsMissing", 1));
    const char *tried = "";

    assert_null(strstr(write_rules(SITE).err, "for want of"));
    for (const scene *given = scenes; given < scenes + GF_COUNT(scenes); given++) {
        cases = text_of("%s%s%s", cases, case_in(given, given->firing, 1),
                        case_in(given, given->silent, 0));
        tried = text_of("%s- alert: %s\n", tried, given->alert);
    }
    assert_promtool_passes(cases);
    for (const char *rule = strstr(read_file("rules.yml"), "- alert:"); rule;
         rule = strstr(rule + 1, "- alert:"))
        assert_contains(tried, text_of("%.*s\n", (int)strcspn(rule, "\n"), rule));
}

/* The old exporter has the first ten GPUs, and the new one those from the seventh on. */
static const char *fleet_with_both_names(int count)
{
    const char *all = gpus_reporting(10);

    for (int i = 6; i < count; i++)
        all = text_of("%s%s", all,
                      series_of(text_of("DCGM_FI_DEV_GPU_TEMP_CELSIUS{job=\"gpu\","
                                        "UUID=\"%d\",hostname=\"n\"}",
                                        i),
                                "50x40"));
    return all;
}

TEST(a_fleet_with_both_names_counts_each_gpu_once)
{
    const char *hot =
        text_of("%s%s", series_of(GPU("GPU_TEMP"), "88x40"),
                series_of("DCGM_FI_DEV_GPU_TEMP_CELSIUS{job=\"gpu\",UUID=\"b\"}", "88x40"));

    write_rules(SITE);
    assert_promtool_passes(text_of("%s%s%s",
                                   case_of(fleet_with_both_names(16), "GpuMetricsMissing", 0),
                                   case_of(fleet_with_both_names(15), "GpuMetricsMissing", 1),
                                   case_of(hot, "GpuTemperatureCritical", 2)));
    assert_contains(write_rules("compute: {system: dgx-h100, nodes: 1}\n"
                                "alerts: {selector: 'Hostname=\"n\"'}\n")
                        .err,
                    "hostname in others");
}

TEST(any_name_reaches_the_alert_as_it_was_written)
{
    const char *name =
        "\"O'Hare \\\"B\\\": #1 \\\\ {{ $value }} {{{ <limit> Z\\u00fcrich\\u2028\\u0085\"";

    write_rules(text_of("name: %s\ncompute: {system: dgx-h100, nodes: 1}\n", name));
    assert_promtool_passes(text_of(
        "  - input_series:\n%s    alert_rule_test:\n"
        "      - eval_time: 5m\n        alertname: GpuTemperatureCritical\n"
        "        exp_alerts:\n"
        "          - exp_labels: {severity: critical, gpu: '3', Hostname: n1, gpufarm_site: %s}\n"
        "            exp_annotations:\n"
        "              summary: GPU 3 of n1 is at 89 °C, past its limit of 87 °C\n"
        "              description: 'Lower its power cap and drain the node: checkpoint training,\n"
        "                or take inference off the balancer.'\n",
        series_of("DCGM_FI_DEV_GPU_TEMP{gpu=\"3\",Hostname=\"n1\"}", "89x5"), name));
}

TEST(alerts_without_a_metric_are_named_in_the_file_and_on_standard_error)
{
    const char *const left_out[] = {"NvswitchTemperatureHigh", "RackPowerCritical",
                                    "InletTemperatureHigh", "BatteryReserveLow",
                                    "GridImportUnderStrongSun"};
    const char *notes =
        write_rules("compute: {system: dgx-h100, nodes: 1}\nsolar: {}\nbattery: {}\n").err;

    for (size_t i = 0; i < GF_COUNT(left_out); i++) {
        assert_contains(notes, left_out[i]);
        assert_contains(read_file("rules.yml"), left_out[i]);
        assert_null(strstr(read_file("rules.yml"), text_of("alert: %s", left_out[i])));
    }
    assert_contains(notes, "state alerts.metrics.rack_watts");
    assert_null(strstr(write_rules("compute: {gpu: l40s, nodes: 1}\n").err, "Battery"));
}

TEST(groups_keep_their_own_limits_where_their_series_differ)
{
    const char *hot = series_of("DCGM_FI_DEV_POWER_USAGE{modelName=\"NVIDIA H100\"}", "900x40");
    const char *sound = series_of("DCGM_FI_DEV_POWER_USAGE{modelName=\"NVIDIA B200\"}", "900x40");

    write_rules("compute:\n"
                "  - {name: a, system: dgx-h100, nodes: 1,\n"
                "     alerts: {selector: 'modelName=~\".*H100.*\"'}}\n"
                "  - {name: b, system: dgx-b200, nodes: 1,\n"
                "     alerts: {selector: 'modelName=~\".*B200.*\"'}}\n");
    assert_promtool_passes(text_of("%s%s", case_of(hot, "GpuPowerAboveCap", 1),
                                   case_of(sound, "GpuPowerAboveCap", 0)));
}

TEST(groups_that_cannot_be_told_apart_share_the_loosest_limit)
{
    const char *warnings = write_rules("compute:\n  - {name: a, system: dgx-h100, nodes: 4}\n"
                                       "  - {name: b, system: dgx-b200, nodes: 1}\n"
                                       "alerts: {metrics: {rack_watts: rack}}\n")
                               .err;

    assert_contains(warnings, "GpuPowerAboveCap takes the loosest limit of groups a, b");
    assert_contains(read_file("rules.yml"), "POWER_USAGE > 1050 ");
    assert_contains(read_file("rules.yml"), "vector(0)) < 40\"");
    /* The full rack has no room for a warning, and the other's would fire on it. */
    assert_null(strstr(read_file("rules.yml"), "alert: RackPowerHigh"));
}

TEST(what_cannot_be_watched_or_is_already_broken_is_said)
{
    assert_contains(write_rules("it: {power: 1 MW}\n").err, "no nodes are described");
    assert_contains(write_rules("compute: {gpu: mi300x, nodes: 1}\n").err, "only NVIDIA's");
    assert_null(strstr(read_file("rules.yml"), "DCGM_FI"));
    assert_contains(write_rules("compute: {system: dgx-h100, nodes: 1}\n"
                                "cooling: {inlet_temperature: 36 C}\n"
                                "alerts: {metrics: {battery_charge_ratio: soc}}\n")
                        .err,
                    "GpuTemperatureHigh will fire on the site as designed");
    assert_contains(read_file("rules.yml"), "battery_charge_ratio makes no alert");
}

TEST(a_setting_that_would_spoil_a_rule_is_refused)
{
    static const char *const cases[][2] = {
        {"selector: job=dcgm", "not label matchers"},
        {"selector: '{job=\"dcgm\"}'", "without braces"},
        {"selector: 'host=~\"a\\.b\"'", "backslash"},
        {"metrics: {rack_watts: 'sum(pdu'}", "brackets do not match"},
        {"metrics: {rack_watts: 'pdu) or (up'}", "brackets do not match"},
        {"metrics: {rack_watts: 'pdu{a=\"b}'}", "not closed"},
        {"metrics: {rack_watts: 'pdu # watts'}", "comment"},
        {"metrics: {rack_watts: 17000}", "names no metric"},
        {"metrics: {rack_watts: 'pdu_kw{a=\"b\"}'}", "write 'pdu_kw{a=\"b\"} * 1000'"},
        {"metrics: {inlet_celsius: inlet_fahrenheit}", "(inlet_fahrenheit - 32) / 1.8"},
        {"gpu_temperature: 88 C", "less than 87"},
    };

    for (size_t i = 0; i < GF_COUNT(cases); i++) {
        write_file("site.yaml",
                   text_of("compute: {system: dgx-h100, nodes: 1}\nalerts: {%s}\n", cases[i][0]));
        const command_result result = run("gpufarm-alerts site.yaml");

        assert_int_equal(result.status, 2);
        assert_string_equal(result.out, "");
        assert_contains(result.err, "site.yaml:2:");
        assert_contains(result.err, cases[i][1]);
    }
}

TEST(a_limit_can_be_changed_and_asked_for)
{
    write_file("site.yaml", SITE);
    assert_string_equal(run("gpufarm-alerts site.yaml --get alerts.gpu_warning_c").out, "78\n");
    assert_contains(run("gpufarm-alerts site.yaml --set alerts.gpu_temperature=76C").out, "> 76 <");
    assert_contains(run("gpufarm-alerts site.yaml --set alerts.wait=90s").out, "for: 18s");
    assert_contains(run("gpufarm-alerts --set compute.gpu=v100 --set compute.nodes=1").out,
                    "MEMORY_TEMP > 80 ");
    assert_int_equal(run("gpufarm-alerts site.yaml site.yaml").status, 2);
}
