/* A site that grows: each year of `buildout` is planned and priced on its own. */
#include "study/steps/buildout.h"

#include <string.h>

#include "stage/business/revenue.h"
#include "stage/cost/fading.h"

static const void *object_of(gf_step s, gf_plan *plan, gf_figure figure)
{
    const gf_slot *slot = NULL;
    const gf_status status = gf_plan_figure(plan, figure, GF_SITE, &slot, gf_step_errors(s));

    if (status == GF_ABSENT)
        return NULL;
    gf_check_status(s, status);
    return slot->data;
}

/* The slow part of what add_phase takes. */
static gf_status price_year(gf_plan *plan, gf_errors *errors)
{
    const gf_status status = gf_plan_run_step(plan, S_ledger, errors);

    return status == GF_OK ? gf_plan_run_step(plan, S_market, errors) : status;
}

static void add_phase(gf_step s, gf_timeline *timeline, const gf_year_plan *built)
{
    gf_variant *variant = built->variant;
    gf_plan *plan = built->plan;
    const int year = built->year;
    const gf_ledger *ledger = gf_ledger_copy(s, object_of(s, plan, F_LEDGER));
    const gf_cloud_market *markets = object_of(s, plan, F_MARKETS);
    const size_t size = (size_t)ledger->group_count * sizeof *markets;
    const size_t revenue_size =
        gf_revenue_terms_count(ledger->group_count) * sizeof(gf_revenue_terms);
    const int next = gf_next_buildout_year(gf_whole_site(s), year);
    gf_phase *phase = gf_timeline_add(s, timeline, year, ledger);

    phase->markets = markets ? memcpy(gf_alloc(s, 1, size), markets, size) : NULL;
    phase->revenue =
        memcpy(gf_alloc(s, 1, revenue_size), object_of(s, plan, F_REVENUE_TERMS), revenue_size);
    phase->gpus = gf_variant_number(variant, F_COMPUTE_GPUS, GF_SITE);
    phase->halls = gf_variant_number(variant, F_HALLS_COUNT, GF_SITE);
    phase->site_peak_kw = gf_variant_number(variant, F_POWER_SITE_PEAK_KW, GF_SITE);
    phase->renewable_fraction = gf_variant_number(variant, F_ENERGY_RENEWABLE_FRACTION, GF_SITE);
    gf_fade_years(s, timeline, object_of(s, plan, F_FADING),
                  next && next <= timeline->year_count ? next : timeline->year_count + 1);
}

static bool lists_part(const gf_phase *phase, gf_facility_part part)
{
    const gf_cost_lines lines = phase->ledger->lines;

    for (size_t i = 0; i < lines.count; i++)
        if (gf_equipment_about(lines.items[i].equipment)->part == part)
            return true;
    return false;
}

static bool prices_facility_alike(const gf_timeline *timeline)
{
    static const gf_facility_part parts[] = {GF_PART_BUILDING, GF_PART_POWER, GF_PART_COOLING};

    for (size_t i = 1; i < timeline->phase_count; i++)
        for (size_t part = 0; part < GF_COUNT(parts); part++)
            if (lists_part(&timeline->phases[i], parts[part]) !=
                lists_part(timeline->phases, parts[part]))
                return false;
    return true;
}

/* A price that only some years state is a new total too, and not a second facility. */
static void buy_facility_as_one(gf_step s, const gf_timeline *timeline)
{
    for (size_t i = 0; i < timeline->phase_count; i++) {
        const gf_cost_lines lines = timeline->phases[i].ledger->lines;

        for (gf_cost_line *line = lines.items; line && line < lines.items + lines.count; line++) {
            if (line->equipment == GF_NO_EQUIPMENT)
                continue;
            line->asset = GF_STATED_FACILITY_ASSET;
            line->by_value = true;
            line->life_years = gf_number(s, K_FINANCE_FACILITY_LIFE);
        }
    }
}

void gf_study_step_buildout(gf_step s)
{
    if (!gf_known(s, F_YEAR_PLANS))
        return;
    const gf_year_plans *all = gf_get_object(s, F_YEAR_PLANS);
    gf_timeline *timeline = gf_timeline_new(s, all->count);
    size_t count = 0;

    while (count < all->count && all->years[count].year <= timeline->year_count)
        count++;
    gf_work_on_years(s, all->years, count, price_year);
    for (size_t i = 0; i < count; i++)
        add_phase(s, timeline, &all->years[i]);
    if (!prices_facility_alike(timeline))
        buy_facility_as_one(s, timeline);
    gf_put_object(s, F_BUILDOUT, timeline, NULL);
}
