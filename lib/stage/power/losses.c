/* The loss curves of the power path. The cooling plant is not known yet, and cools these losses, so
 * the curves are drawn for a usual cooling load. */
#include "stage/power/losses.h"

#include <math.h>

#include "stage/power/plant.h"
#include "stage/room/room.h"

static const double usual_peak_pue = 1.25;
static const double highest_peak_pue = 1.8;
static const double highest_pump_share = 0.1;

/* Distribution is taken to behave as a transformer does at this share of its rating. */
static const double distribution_loading = 0.6;

/* Keeps the curves finite for a vanishing load. */
static const double min_peak_kw = 1e-6;

/* A stated efficiency holds at the peak; otherwise typical equipment has its own. */
static gf_loss_curve fit_loss_curve(gf_step s, gf_figure figure, gf_key key, gf_loss_curve typical,
                                    double peak_kw)
{
    if (gf_take(s, figure, key))
        return gf_differs(gf_number(s, key), gf_curve_efficiency(&typical, peak_kw))
                   ? gf_curve_through(typical, peak_kw, gf_number(s, key))
                   : typical;
    const double usual = gf_curve_efficiency(&typical, peak_kw);
    const double taken = gf_estimate_default(s, key, usual);

    gf_put(s, figure, taken,
           "a typical loss curve, at the share of the installed rating that the peak load takes");
    return taken == usual ? typical : gf_curve_through(typical, peak_kw, taken);
}

/* The load that plant is expected to carry, and how far the true peak may lie from that. */
typedef struct expected_load {
    double kw;
    gf_range span_kw;
} expected_load;

static bool is_outside(gf_step s, gf_key key, gf_range range)
{
    return gf_has(s, key) &&
           (gf_exceeds(range.low, gf_number(s, key)) || gf_exceeds(gf_number(s, key), range.high));
}

/* Whether the stated count and size are among those that the true peak could have led to. */
static bool is_usual_plant(gf_step s, gf_plant_kind kind, gf_range span_kw)
{
    enum {
        STEPS = 32
    };
    gf_range units = {INFINITY, 0}, counts = {INFINITY, 0};

    if (!gf_has(s, kind.unit_key) && !gf_has(s, kind.count_key))
        return true;
    for (int i = 0; i <= STEPS; i++) {
        const double load_kw = span_kw.low + (span_kw.high - span_kw.low) * i / STEPS;
        const gf_bank bank = gf_usual_bank(s, kind, gf_apparent_kva(s, load_kw));

        units = (gf_range){gf_min(units.low, bank.unit), gf_max(units.high, bank.unit)};
        counts =
            (gf_range){gf_min(counts.low, bank.installed), gf_max(counts.high, bank.installed)};
    }
    return !is_outside(s, kind.unit_key, units) && !is_outside(s, kind.count_key, counts);
}

/* Usual plant has one curve, whether it is stated or chosen. Plant that is too small has its
 * finding, and loses what it would at its rating. */
static double installed_kw(gf_step s, gf_plant_kind kind, expected_load load)
{
    const double load_kva = gf_apparent_kva(s, load.kw);
    const gf_bank bank = is_usual_plant(s, kind, load.span_kw) ? gf_usual_bank(s, kind, load_kva)
                                                               : gf_plant_bank(s, kind, load_kva);

    return gf_max(load.kw, bank.installed * bank.unit * gf_number(s, K_POWER_POWER_FACTOR));
}

static double peak_it_kw(gf_step s)
{
    return gf_max(gf_get(s, F_IT_PEAK_KW), min_peak_kw);
}

static expected_load expected_site_load(gf_step s)
{
    const double it_kw = peak_it_kw(s);

    if (!gf_has(s, K_COOLING_PUE))
        return (expected_load){it_kw * usual_peak_pue, {it_kw, it_kw * highest_peak_pue}};
    const double kw = it_kw * gf_number_or(s, K_COOLING_DESIGN_PUE, gf_number(s, K_COOLING_PUE));
    return (expected_load){kw, {kw, kw}};
}

static expected_load expected_ups_load(gf_step s, const gf_power_path *path)
{
    const double it_kw = peak_it_kw(s);
    const double kw = it_kw + gf_curve_loss_kw(&path->pdu, it_kw);

    if (path->protects == GF_PROTECTS_SITE) {
        expected_load load = expected_site_load(s);

        load.span_kw.low = it_kw; /* the UPS carries neither its own loss nor the transformers' */
        return load;
    }
    if (path->protects == GF_PROTECTS_IT)
        return (expected_load){kw, {kw, kw}};
    return (expected_load){kw + GF_USUAL_PUMP_SHARE * it_kw, {kw, kw + highest_pump_share * it_kw}};
}

void gf_step_power_path(gf_step s)
{
    gf_power_path *path = gf_alloc(s, 1, sizeof *path);
    const double it_kw = peak_it_kw(s);

    gf_take(s, F_FACILITY_GRADE, K_FACILITY_GRADE);
    path->pdu = fit_loss_curve(s, F_POWER_PDU_EFFICIENCY, K_POWER_PDU_EFFICIENCY,
                               gf_transformer_curve(it_kw / distribution_loading), it_kw);
    path->protects = GF_PROTECTS_IT;
    if (gf_has(s, K_UPS)) {
        path->protects = (gf_protected)gf_choice(s, K_UPS_PROTECTS);
        const expected_load ups = expected_ups_load(s, path);

        path->ups = fit_loss_curve(s, F_POWER_UPS_EFFICIENCY, K_POWER_UPS_EFFICIENCY,
                                   gf_ups_curve(installed_kw(s, gf_ups_kind(), ups)), ups.kw);
    }
    if (!gf_in_room(s)) {
        const expected_load site = expected_site_load(s);

        path->transformer = fit_loss_curve(
            s, F_POWER_TRANSFORMER_EFFICIENCY, K_POWER_TRANSFORMER_EFFICIENCY,
            gf_transformer_curve(installed_kw(s, gf_transformer_kind(s), site)), site.kw);
    }
    gf_put_object(s, F_POWER_PATH, path, NULL);
}

const gf_power_path *gf_get_power_path(gf_step s)
{
    return gf_get_object(s, F_POWER_PATH);
}
