#include "stage/cost/fading.h"

#include <string.h>

#include "model/dispatch/faded_years.h"
#include "model/dispatch/imbalance.h"
#include "model/finance/finance.h"
#include "model/finance/fleet_fade.h"
#include "stage/battery/ageing.h"
#include "stage/compute/work.h"
#include "stage/dispatch/dispatch.h"

struct gf_fading {
    const gf_dispatch_problem *problem;
    gf_running_cost first_year;
    double solar_loss_per_year;
    const gf_battery_fade *battery; /* NULL without one */
    const gf_working_load *load;    /* NULL without compute */
};

void gf_step_fading(gf_step s)
{
    if (!gf_has(s, K_SOLAR) && !gf_has(s, K_BATTERY))
        return;
    gf_fading *fading = gf_alloc(s, 1, sizeof *fading);
    fading->problem = gf_dispatch_problem_of(s);
    fading->first_year = gf_first_year_cost(s);
    fading->solar_loss_per_year = gf_has(s, K_SOLAR) ? gf_number(s, K_SOLAR_DEGRADATION) : 0;
    fading->battery = gf_has(s, K_BATTERY) ? gf_get_battery_fade(s) : NULL;
    fading->load = gf_working_load_of(s);
    gf_put_object(s, F_FADING, fading, NULL);
}

gf_running_cost gf_first_year_cost(gf_step s)
{
    const gf_dispatched *first = gf_dispatched_of(s);

    return gf_dispatch_cost(gf_dispatch_problem_of(s), &first->flows, &first->year);
}

static double solar_left(const void *fading, double age_years)
{
    return gf_degradation_factor(((const gf_fading *)fading)->solar_loss_per_year, age_years);
}

static double battery_left(const void *fading, double age_years)
{
    return gf_battery_capacity_left(((const gf_fading *)fading)->battery, age_years);
}

/* Gives the least that is left in any of the years. */
static gf_year_change age_plant(gf_step s, gf_timeline *timeline, const gf_fading *fading,
                                int end_year)
{
    gf_year_change worst = {1, 1, 1};
    size_t count = 0;
    const gf_asset *assets = gf_assets_of(s, timeline, &count);

    for (const gf_asset *asset = assets; asset < assets + count; asset++) {
        const bool is_solar = strcmp(asset->lines->line->asset, GF_SOLAR_ASSET) == 0;

        if (!is_solar &&
            (!fading->battery || strcmp(asset->lines->line->asset, GF_BATTERY_ASSET) != 0))
            continue;
        for (int year = timeline->phases[timeline->phase_count - 1].year; year < end_year; year++) {
            gf_energy_year *energy = &timeline->energy[year];

            *(is_solar ? &energy->solar_left : &energy->battery_left) =
                gf_fleet_share_left(asset->purchases, asset->purchase_count, year - 1,
                                    is_solar ? solar_left : battery_left, fading);
            worst.solar = gf_min(worst.solar, energy->solar_left);
            worst.battery = gf_min(worst.battery, energy->battery_left);
        }
    }
    return worst;
}

static void add_change(gf_energy_year *energy, const gf_energy_year *change, double share)
{
    energy->bill += share * change->bill;
    energy->fuel_cost += share * change->fuel_cost;
    energy->engine_wear += share * change->engine_wear;
    energy->unserved_kwh += share * change->unserved_kwh;
    energy->powered_share += share * change->powered_share;
}

/* It matters in which hours the load goes unserved, so this needs the year's flows. */
static double powered_share_of(gf_step s, const gf_fading *fading,
                               const gf_dispatch_problem *problem)
{
    gf_dispatched faded = {gf_flows_in(gf_alloc_unset(s, GF_FLOW_VALUES, sizeof(double)))};

    gf_dispatch_into(s, problem, &faded);
    return gf_powered_share(fading->load, faded.flows.unserved_kw);
}

static bool has_faded(gf_year_change change)
{
    return change.solar != 1 || change.battery != 1;
}

/* How each year with so much left of the plant differs from the phase's first. */
static const gf_energy_year *differences(gf_step s, const gf_fading *fading,
                                         const gf_energy_year *first, const gf_year_change *left,
                                         size_t count)
{
    gf_dispatch_problem *problems = gf_alloc(s, count, sizeof *problems);
    gf_energy_year *all = gf_alloc(s, count, sizeof *all);
    size_t faded_count = 0;

    for (size_t i = 0; i < count; i++)
        if (has_faded(left[i]))
            problems[faded_count++] = gf_changed_problem(s, fading->problem, left[i]);
    gf_outcome *billed = gf_alloc(s, faded_count, sizeof *billed);
    const gf_outcome *faded = gf_bill_faded_years(problems, faded_count, billed)
                                  ? billed
                                  : gf_outcomes_of(s, problems, faded_count);

    for (size_t i = 0; i < count; i++) {
        if (!has_faded(left[i]))
            continue;
        const double powered_share = fading->load && gf_leaves_unserved(&faded->year)
                                         ? powered_share_of(s, fading, problems)
                                         : 1;

        all[i] = (gf_energy_year){.bill = faded->cost.bill - fading->first_year.bill,
                                  .fuel_cost = faded->cost.fuel - fading->first_year.fuel,
                                  .engine_wear = faded->cost.upkeep - fading->first_year.upkeep,
                                  .unserved_kwh = faded->year.unserved_kwh - first->unserved_kwh,
                                  .powered_share = powered_share - first->powered_share};
        faded++;
        problems++;
    }
    return all;
}

static void interpolate(gf_step s, const gf_fading *fading, const gf_energy_year *first,
                        gf_year_change worst, gf_energy_year *years, size_t count)
{
    enum {
        SOLAR,
        BATTERY,
        BOTH
    };
    const gf_year_change corners[] = {
        [SOLAR] = {worst.solar, 1, 1},
        [BATTERY] = {1, worst.battery, 1},
        [BOTH] = worst.solar < 1 && worst.battery < 1 ? worst : (gf_year_change){1, 1, 1}};
    const gf_energy_year *changes = differences(s, fading, first, corners, GF_COUNT(corners));

    for (gf_energy_year *year = years; year < years + count; year++) {
        const gf_fade_weights weights =
            gf_fade_weights_at(year->solar_left, year->battery_left, worst.solar, worst.battery);

        add_change(year, &changes[SOLAR], weights.solar);
        add_change(year, &changes[BATTERY], weights.battery);
        add_change(year, &changes[BOTH], weights.both);
    }
}

static void dispatch_each(gf_step s, const gf_fading *fading, const gf_energy_year *first,
                          gf_energy_year *years, size_t count)
{
    gf_year_change *left = gf_alloc(s, count, sizeof *left);

    for (size_t i = 0; i < count; i++)
        left[i] = (gf_year_change){years[i].solar_left, years[i].battery_left, 1};
    const gf_energy_year *changes = differences(s, fading, first, left, count);

    for (size_t i = 0; i < count; i++)
        add_change(&years[i], &changes[i], 1);
}

void gf_fade_years(gf_step s, gf_timeline *timeline, const gf_fading *fading, int end_year)
{
    const gf_phase *phase = &timeline->phases[timeline->phase_count - 1];
    const gf_energy_year *first = &phase->ledger->energy;

    if (!fading)
        return;
    const gf_year_change worst = age_plant(s, timeline, fading, end_year);
    gf_energy_year *years = &timeline->energy[phase->year];
    const size_t count = (size_t)(end_year - phase->year);

    /* Least-cost dispatch is too slow to repeat for every year. */
    if (fading->problem->strategy == GF_LEAST_COST)
        interpolate(s, fading, first, worst, years, count);
    else
        dispatch_each(s, fading, first, years, count);
}

/* On the energy plant alone, so that other prices can change without another dispatch. */
void gf_step_faded_years(gf_step s)
{
    if (gf_item_count(s, K_BUILDOUT) > 0 || gf_plans_one_year(s) || !gf_known(s, F_FADING))
        return;
    gf_ledger plant = {.energy = gf_first_year_energy(s)};
    gf_timeline *timeline = gf_timeline_new(s, 1);
    gf_append_lines(s, &plant.lines, F_SOLAR_LINES);
    gf_append_lines(s, &plant.lines, F_BATTERY_LINES);
    gf_timeline_add(s, timeline, 1, &plant);
    gf_fade_years(s, timeline, gf_get_object(s, F_FADING), timeline->year_count + 1);
    gf_put_object(s, F_FADED_YEARS, timeline->energy, NULL);
}
