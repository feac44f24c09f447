/* Which alerts the site gets, on which series and at which limits. */
#include <string.h>

#include "catalog/catalog.h"
#include "core/text.h"
#include "input/promql.h"
#include "stage/alerts/alerts.h"

static const gf_alert_kind kinds[GF_ALERT_COUNT] = {
#define ALERT(id, ...) [GF_ALERT_##id] = {__VA_ARGS__},
#include "stage/alerts/kinds.def"
#undef ALERT
};

gf_alert_id gf_alert_critical_level(gf_alert_id warning)
{
    switch (warning) {
    case GF_ALERT_GPU_WARM:
        return GF_ALERT_GPU_HOT;
    case GF_ALERT_RACK_HIGH:
        return GF_ALERT_RACK_OVER;
    case GF_ALERT_INLET_WARM:
        return GF_ALERT_INLET_HOT;
    default:
        return GF_ALERT_COUNT;
    }
}

const gf_alert_kind *gf_alert_about(gf_alert_id id)
{
    return &kinds[id];
}

void gf_alerts_remark(gf_step s, gf_alerts *alerts, gf_severity severity, gf_key key,
                      const char *text)
{
    alerts->remarks[alerts->remark_count++] =
        (gf_alert_remark){severity, gf_place_of(s, key), text};
}

static const char *of_group(gf_step s)
{
    return s.group != GF_SITE && gf_group_count(s) > 1
               ? gf_format_text(s, " for group '%s'", gf_group_name(s))
               : "";
}

static gf_alert *add(gf_step s, gf_alerts *alerts, gf_alert_id id, const char *series, double limit)
{
    const char *group = gf_group_count(s) > 1 ? gf_group_name(s) : "";

    alerts->all[alerts->count] = (gf_alert){id, group, series, .limit = limit, .strictest = limit};
    return &alerts->all[alerts->count++];
}

/* Words in a metric's name that show another unit than the key's. */
static void check_unit(gf_step s, gf_key key, gf_unit unit, const char *metric)
{
    static const struct {
        gf_unit unit;
        const char *words, *before, *after;
    } wrong_units[] = {
        {U_W, "kw|kilowatt|kilowatts", "", " * 1000"},
        {U_W, "megawatt|megawatts", "", " * 1e6"},
        {U_W, "milliwatt|milliwatts", "", " / 1000"},
        {U_C, "fahrenheit|degf", "(", " - 32) / 1.8"},
        {U_C, "kelvin", "", " - 273.15"},
        {U_FRACTION, "percent|percentage|pct", "", " / 100"},
    };

    for (size_t i = 0; i < GF_COUNT(wrong_units); i++)
        if (wrong_units[i].unit == unit && gf_promql_name_has(metric, wrong_units[i].words))
            gf_refuse(s, key, "by its name this metric is in another unit; write '%s%s%s'",
                      wrong_units[i].before, metric, wrong_units[i].after);
}

static const char *names_of(gf_step s, gf_alert_id id)
{
    return kinds[id].precedes_critical ? gf_format_text(s, "%s and %s", kinds[id].name,
                                                        kinds[gf_alert_critical_level(id)].name)
                                       : kinds[id].name;
}

/* NULL, and a remark, if the user has named none. */
static const char *metric_for(gf_step s, gf_alerts *alerts, gf_key key, gf_alert_id id)
{
    if (!gf_has(s, key)) {
        gf_alerts_remark(
            s, alerts, GF_NOTE, K_NONE,
            gf_format_text(s, "left out for want of a metric name: %s%s; state %s", names_of(s, id),
                           s.group != GF_SITE && gf_is_stated(s, K_ALERTS_METRICS) ? of_group(s)
                                                                                   : "",
                           gf_key_name(key)));
        return NULL;
    }
    const char *metric = gf_string(s, key);
    const char *fault = gf_promql_expression_fault(metric);

    if (fault)
        gf_refuse(s, key, "%s", fault);
    check_unit(s, key, kinds[id].unit, metric);
    return metric;
}

static const char *selector_of(gf_step s, gf_alerts *alerts)
{
    const char *matchers = gf_has(s, K_ALERTS_SELECTOR) ? gf_string(s, K_ALERTS_SELECTOR) : "";
    const char *fault = gf_promql_matchers_fault(matchers);

    if (fault)
        gf_refuse(s, K_ALERTS_SELECTOR, "%s", fault);
    if (strstr(matchers, "Hostname") || strstr(matchers, "hostname"))
        gf_alerts_remark(s, alerts, GF_NOTE, K_ALERTS_SELECTOR,
                         "dcgm-exporter's label is Hostname in some versions and hostname in "
                         "others, and the alerts miss GPUs that have the other; select by job, "
                         "instance or modelName");
    if (strchr(matchers, '=') || strchr(matchers, '~'))
        return gf_format_text(s, "{%s}", matchers);
    if (gf_group_count(s) > 1)
        gf_alerts_remark(
            s, alerts, GF_NOTE, K_COMPUTE,
            gf_format_text(s,
                           "the GPU alerts%s watch every GPU; give it an alerts.selector, "
                           "such as 'modelName=~\".*H100.*\"'",
                           of_group(s)));
    return "";
}

static void add_levels(gf_step s, gf_alerts *alerts, gf_alert_id warning, const char *series,
                       const double limits[2], double planned)
{
    const gf_alert_id critical = gf_alert_critical_level(warning);
    const bool warns = gf_exceeds(limits[1], limits[0]);
    const gf_alert_kind *first = &kinds[warns ? warning : critical];
    const double lowest = gf_min(limits[0], limits[1]);

    add(s, alerts, warning, series, limits[0]);
    add(s, alerts, critical, series, limits[1]);
    if (gf_exceeds(planned, lowest))
        gf_alerts_remark(
            s, alerts, GF_WARNING, K_COMPUTE,
            gf_format_text(s,
                           "%s%s will fire on the site as designed, which reaches %s against "
                           "a limit of %s; see the findings of gpufarm-check",
                           first->name, of_group(s), gf_format_quantity(s, planned, first->unit),
                           gf_format_quantity(s, lowest, first->unit)));
}

static bool is_amd(gf_step s)
{
    const gf_catalog_row *entry =
        gf_has(s, K_COMPUTE_GPU) ? gf_catalog_find("gpu", gf_string(s, K_COMPUTE_GPU)) : NULL;

    return entry && gf_starts_with(entry->text, "AMD");
}

static void add_gpu_alerts(gf_step s, gf_alerts *alerts)
{
    const char *selector = selector_of(s, alerts);
    const double limits_c[] = {gf_get(s, F_ALERTS_GPU_WARNING_C),
                               gf_get(s, F_THERMAL_DEVICE_LIMIT_C)};

    if (gf_is_stated(s, K_ALERTS_GPU_TEMPERATURE) && !gf_exceeds(limits_c[1], limits_c[0]))
        gf_refuse(s, K_ALERTS_GPU_TEMPERATURE,
                  "the warning must come before the GPU's limit; state less than %s",
                  gf_format_quantity(s, limits_c[1], U_C));
    add_levels(s, alerts, GF_ALERT_GPU_WARM, selector, limits_c, gf_get(s, F_THERMAL_JUNCTION_C));
    add(s, alerts, GF_ALERT_MEMORY_HOT, selector, gf_number(s, K_ALERTS_MEMORY_TEMPERATURE));
    add(s, alerts, GF_ALERT_THROTTLING, selector, 0);
    gf_alerts_remark(s, alerts, GF_NOTE, K_NONE,
                     "GpuThermalThrottling needs a field that dcgm-exporter leaves out by default; "
                     "add DCGM_FI_DEV_CLOCKS_EVENT_REASONS to its counters file");
    add(s, alerts, GF_ALERT_XID, selector, 0);
    add(s, alerts, GF_ALERT_OVER_CAP, selector, gf_get(s, F_ALERTS_GPU_POWER_W));
    add(s, alerts, GF_ALERT_MISSING, selector, gf_get(s, F_COMPUTE_GPUS));
}

/* Every built-in system has NVSwitches; of any other node only the user knows. */
static void add_nvswitch_alert(gf_step s, gf_alerts *alerts)
{
    if (!gf_has(s, K_COMPUTE_SYSTEM) && !gf_has(s, K_ALERTS_NVSWITCH_METRIC))
        return;
    const char *metric = metric_for(s, alerts, K_ALERTS_NVSWITCH_METRIC, GF_ALERT_NVSWITCH_HOT);

    if (metric)
        add(s, alerts, GF_ALERT_NVSWITCH_HOT, metric, gf_number(s, K_ALERTS_NVSWITCH_TEMPERATURE));
}

static void add_rack_alerts(gf_step s, gf_alerts *alerts)
{
    const char *metric = metric_for(s, alerts, K_ALERTS_RACK_METRIC, GF_ALERT_RACK_HIGH);

    if (!metric)
        return;
    const double limits_w[] = {1000 * gf_get(s, F_ALERTS_RACK_WARNING_KW),
                               1000 * gf_get(s, F_ALERTS_RACK_CRITICAL_KW)};

    add_levels(s, alerts, GF_ALERT_RACK_HIGH, metric, limits_w,
               1000 * gf_get(s, F_RACKS_FULLEST_KW));
}

static void add_inlet_alerts(gf_step s, gf_alerts *alerts)
{
    const char *metric = metric_for(s, alerts, K_ALERTS_INLET_METRIC, GF_ALERT_INLET_WARM);

    if (!metric)
        return;
    const double limits_c[] = {gf_get(s, F_ALERTS_INLET_WARNING_C),
                               gf_get_or(s, F_ALERTS_INLET_CRITICAL_C, 0)};

    if (gf_known(s, F_ALERTS_INLET_CRITICAL_C))
        add_levels(s, alerts, GF_ALERT_INLET_WARM, metric, limits_c,
                   gf_get(s, F_COOLING_PEAK_INLET_C));
    else
        add(s, alerts, GF_ALERT_INLET_WARM, metric, limits_c[0]);
}

static void remark_unused(gf_step s, gf_alerts *alerts, gf_key key, const char *lacking)
{
    if (gf_has(s, key))
        gf_alerts_remark(s, alerts, GF_WARNING, key,
                         gf_format_text(s, "%s makes no alert, since the site has no %s; remove it",
                                        gf_key_name(key), lacking));
}

static void add_group_alerts(gf_step s, gf_alerts *alerts)
{
    if (!gf_has(s, K_COMPUTE)) {
        gf_alerts_remark(s, alerts, GF_NOTE, K_IT,
                         "the GPU and rack alerts are left out, since no nodes are described; "
                         "state `compute`");
    } else if (is_amd(s)) {
        gf_alerts_remark(
            s, alerts, GF_WARNING, K_COMPUTE_GPU,
            gf_format_text(s,
                           "the GPU alerts%s are left out, since dcgm-exporter reads only "
                           "NVIDIA's GPUs; write them for AMD's exporter",
                           of_group(s)));
        add_rack_alerts(s, alerts);
    } else {
        add_gpu_alerts(s, alerts);
        add_nvswitch_alert(s, alerts);
        add_rack_alerts(s, alerts);
    }
    add_inlet_alerts(s, alerts);
}

static void add_battery_alert(gf_step s, gf_alerts *alerts)
{
    if (!gf_known(s, F_ALERTS_BATTERY_CHARGE)) {
        remark_unused(s, alerts, K_ALERTS_CHARGE_METRIC, "battery with charge to keep");
        return;
    }
    const char *metric = metric_for(s, alerts, K_ALERTS_CHARGE_METRIC, GF_ALERT_RESERVE_LOW);

    if (metric)
        add(s, alerts, GF_ALERT_RESERVE_LOW, metric, gf_get(s, F_ALERTS_BATTERY_CHARGE));
}

static void add_import_alert(gf_step s, gf_alerts *alerts)
{
    const char *name = kinds[GF_ALERT_SUNNY_IMPORT].name;

    if (!gf_known(s, F_ALERTS_SUNNY_IMPORT_KW)) {
        remark_unused(s, alerts, K_ALERTS_IMPORT_METRIC, "solar beside a grid");
        remark_unused(s, alerts, K_ALERTS_SUN_METRIC, "solar beside a grid");
        return;
    }
    const char *import = metric_for(s, alerts, K_ALERTS_IMPORT_METRIC, GF_ALERT_SUNNY_IMPORT);
    const char *sun = metric_for(s, alerts, K_ALERTS_SUN_METRIC, GF_ALERT_SUNNY_IMPORT);
    const double limit_kw = gf_get(s, F_ALERTS_SUNNY_IMPORT_KW);

    if (!import || !sun)
        return;
    gf_alert *alert = add(s, alerts, GF_ALERT_SUNNY_IMPORT, import, 1000 * limit_kw);

    alert->sun = sun;
    alert->sun_limit = gf_number(s, K_ALERTS_STRONG_SUN);
    if (limit_kw >= gf_get(s, F_POWER_SITE_PEAK_KW))
        gf_alerts_remark(
            s, alerts, GF_NOTE, K_ALERTS_IMPORT_METRIC,
            gf_format_text(s,
                           "%s cannot show a failed array, since its limit of %s is above "
                           "the site's peak; state a lower alerts.sunny_import",
                           name, gf_format_quantity(s, limit_kw, U_KW)));
}

void gf_step_alert_rules(gf_step s)
{
    /* No group has more alerts than there are kinds, nor twice as many remarks. */
    const size_t most = GF_ALERT_COUNT * ((size_t)gf_group_count(s) + 1);
    gf_alerts *alerts = gf_alloc(s, 1, sizeof *alerts);

    alerts->all = gf_alloc(s, most, sizeof *alerts->all);
    alerts->remarks = gf_alloc(s, 2 * most, sizeof *alerts->remarks);
    alerts->wait_s = 60 * gf_number(s, K_ALERTS_WAIT);
    for (int i = 0; i < gf_group_count(s); i++)
        add_group_alerts(gf_in_group(s, i), alerts);
    add_battery_alert(s, alerts);
    add_import_alert(s, alerts);
    gf_alerts_merge(s, alerts);
    gf_put_object(s, F_ALERT_RULES, alerts, NULL);
}
