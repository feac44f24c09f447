#include "plan/override.h"

#include <math.h>

#include "core/interpolate.h"
#include "input/money.h"

/* A load's mean also depends on how busy the nodes are, which its file knows better. */
static const double PEAK_LEEWAY = 0.05;
static const double MEAN_LEEWAY = 0.25;

static const gf_override nothing = {0};

double gf_kinder_by(gf_key key, double number, double other)
{
    return gf_key_about(key)->kinder == GF_LOWER ? other - number : number - other;
}

static bool is_material(gf_key key, double number, double listed)
{
    const gf_key_info *info = gf_key_about(key);

    return gf_exceeds(gf_kinder_by(key, number, listed),
                      info->leeway * (info->unit == U_C ? 1 : fabs(listed)));
}

/* These read the site directly, so that looking at a key does not count as using it. */
static const gf_value *listed_value(gf_step s, gf_key key)
{
    return gf_catalog_value(s.run->plan->site, gf_step_record(s, key), key);
}

static const gf_value *value_of(gf_step s, gf_key key)
{
    return gf_step_record(s, key)->values[key];
}

/* NAN for a price that cannot be converted. */
static double number_of(gf_step s, const gf_value *value)
{
    const gf_site *site = s.run->plan->site;
    gf_complaint why;

    return gf_money_is_foreign(site, value, &why) ? NAN
                                                  : value->number * gf_money_factor(site, value);
}

static const char *remedy_for(gf_step s, gf_key stated)
{
    const bool is_power = stated == K_COMPUTE_NODE_POWER || stated == K_COMPUTE_GPU_POWER;

    return gf_format_text(
        s, "remove %s, %sor give a product that differs a name of its own under `catalog`",
        gf_key_name(stated), is_power ? "or turn the GPUs down with compute.power_cap, " : "");
}

/* `number` is what the stated key makes of `key`, which may be itself. */
static gf_override compare(gf_step s, gf_key stated, gf_key key, double number)
{
    const gf_value *listed = listed_value(s, key);
    const gf_unit unit = gf_key_about(key)->unit;

    if (!listed || listed->other_unit != U_RATIO || !is_material(key, number, number_of(s, listed)))
        return nothing;
    return (gf_override){
        gf_format_text(s, "%s %s %s, where the catalog has %s for %s", gf_key_name(stated),
                       stated == key ? "is" : gf_format_text(s, "makes %s", gf_key_name(key)),
                       gf_format_quantity(s, number, unit),
                       gf_format_quantity(s, number_of(s, listed), unit), listed->entry),
        remedy_for(s, stated)};
}

/* Level beyond its ends. */
static double height_at(const gf_value *xs, const gf_value *ys, double x)
{
    size_t i = 0;

    while (i + 1 < ys->count && xs->numbers[i] < x)
        i++;
    if (i == 0 || xs->numbers[i] <= x)
        return ys->numbers[i];
    return gf_interpolate(x, xs->numbers[i - 1], ys->numbers[i - 1], xs->numbers[i],
                          ys->numbers[i]);
}

/* At the catalog's own points. A curve in another unit is taken as shares of its highest. */
static gf_override compare_curve(gf_step s, gf_key key)
{
    const gf_key along = gf_key_about(key)->along;
    const gf_value *ys = value_of(s, key);
    const gf_value *xs = value_of(s, along);
    const gf_value *listed_ys = listed_value(s, key);
    const gf_value *listed_xs = listed_value(s, along);
    double highest = 0;
    double sum = 0;
    double listed_sum = 0;

    if (!listed_ys || !listed_xs || !xs || (xs->count != ys->count && ys->count != 1))
        return nothing;
    for (size_t i = 0; i < ys->count; i++)
        highest = gf_max(highest, ys->numbers[i]);
    for (size_t i = 0; i < listed_xs->count; i++) {
        sum += height_at(xs, ys, listed_xs->numbers[i]);
        listed_sum += listed_ys->numbers[i];
    }
    sum /= ys->other_unit == U_RATIO ? 1 : highest;
    if (!is_material(key, sum, listed_sum))
        return nothing;
    return (gf_override){
        gf_format_text(s, "%s is on average %s above the catalog's for %s", gf_key_name(key),
                       gf_format_quantity(s, sum / listed_sum - 1, U_FRACTION), listed_ys->entry),
        remedy_for(s, key)};
}

/* The catalog prices a GPU, and rates a battery's round trip. */
static gf_override compare_value(gf_step s, gf_key key)
{
    const gf_value *value = value_of(s, key);

    if (key == K_COMPUTE_NODE_PRICE)
        return compare(s, key, K_COMPUTE_GPU_PRICE,
                       number_of(s, value) / value_of(s, K_COMPUTE_GPUS_PER_NODE)->number);
    if (key == K_BATTERY_ONE_WAY_EFFICIENCY)
        return compare(s, key, K_BATTERY_ROUND_TRIP_EFFICIENCY, value->number * value->number);
    if (gf_key_about(key)->leeway == 0)
        return nothing;
    if (value->numbers)
        return compare_curve(s, key);
    return value->other_unit == U_RATIO ? compare(s, key, key, number_of(s, value)) : nothing;
}

/* Under any power cap. A stated share of the rating cannot vouch for a stated load, so the
 * catalog's share is the least that counts. */
static double busy_draw_kw(gf_step s)
{
    const gf_value *share =
        listed_value(s, gf_has(s, K_SERVING) ? K_COMPUTE_SERVING_DRAW : K_COMPUTE_TRAINING_DRAW);

    return gf_max(gf_get(s, F_COMPUTE_DRAW_KW),
                  share ? share->number * gf_get(s, F_COMPUTE_PEAK_KW) : 0);
}

static gf_override compare_load(gf_step s, gf_key key)
{
    const gf_key section = key == K_IT_POWER ? key : K_IT_PROFILE;
    double busy_kw = 0;

    if (!gf_has(s, K_COMPUTE))
        return nothing;
    for (int i = 0; i < gf_group_count(s); i++)
        busy_kw += busy_draw_kw(gf_in_group(s, i));
    const bool at_peak = gf_get(s, F_IT_PEAK_KW) < (1 - PEAK_LEEWAY) * busy_kw;
    const double load_kw = gf_get(s, at_peak ? F_IT_PEAK_KW : F_IT_MEAN_KW);
    const double nodes_kw = at_peak ? busy_kw : gf_get(s, F_COMPUTE_MEAN_KW);

    if (!at_peak && load_kw >= (1 - MEAN_LEEWAY) * nodes_kw)
        return nothing;
    return (gf_override){
        gf_format_text(s, "%s %s %s, where the site's own nodes draw %s %s", gf_key_name(section),
                       key == K_IT_POWER ? "is"
                       : at_peak         ? "peaks at"
                                         : "averages",
                       gf_format_quantity(s, load_kw, U_KW), gf_format_quantity(s, nodes_kw, U_KW),
                       at_peak ? "when busy" : "on average"),
        gf_format_text(s, "remove %s, or describe the nodes that it is for, with their %s",
                       gf_key_name(section),
                       at_peak ? "compute.power_cap" : "workload.utilization")};
}

/* Those that are compared through the plan's figures, and so later. */
static bool is_load(gf_key key)
{
    return key == K_IT_POWER || key == K_IT_PROFILE_FILE || key == K_COMPUTE_HOST_POWER;
}

gf_override gf_override_at(gf_step s, gf_key key, size_t index)
{
    const gf_value *value = gf_site_value(gf_whole_site(s), key, index);

    if (!value || value->origin != GF_FROM_USER)
        return nothing;
    s = gf_step_at(s, key, index);
    if (key == K_COMPUTE_HOST_POWER)
        return compare(s, key, K_COMPUTE_NODE_POWER, gf_get(s, F_COMPUTE_NODE_RATED_KW));
    return is_load(key) ? compare_load(s, key) : compare_value(s, key);
}

static void raise_overrides(gf_step s, bool of_loads)
{
    const gf_site *site = gf_whole_site(s);

    for (gf_key key = 1; key < GF_KEY_COUNT; key++) {
        for (size_t i = 0; is_load(key) == of_loads && i < gf_site_record_count(site, key); i++) {
            const gf_override found = gf_override_at(s, key, i);

            if (!found.what)
                continue;
            gf_raise(gf_step_at(s, key, i), R_CATALOG_OVERRIDE, key, "%s.", found.what);
            gf_advise(s, "%s", found.remedy);
        }
    }
}

void gf_step_catalog_overrides(gf_step s)
{
    raise_overrides(s, false);
}

void gf_step_load_overrides(gf_step s)
{
    raise_overrides(s, true);
}
