#include "stage/cost/timeline.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "model/finance/cash_flow.h"

gf_timeline *gf_timeline_new(gf_step s, size_t most_phases)
{
    gf_timeline *timeline = gf_alloc(s, 1, sizeof *timeline);

    timeline->phases = gf_alloc(s, most_phases, sizeof *timeline->phases);
    timeline->horizon_years = gf_number(s, K_FINANCE_YEARS);
    timeline->year_count = gf_cash_year_count(timeline->horizon_years);
    timeline->energy = gf_alloc(s, (size_t)timeline->year_count + 1, sizeof *timeline->energy);
    return timeline;
}

static int group_id_of(gf_step s, gf_timeline *timeline, const char *name, int likely)
{
    const int known = timeline->phase_count > 0 ? timeline->group_count : 0;

    for (int i = 0; i < known; i++)
        if (strcmp(timeline->group_names[(likely + i) % known], name) == 0)
            return (likely + i) % known;
    timeline->group_names = gf_grow(s, timeline->group_names, (size_t)timeline->group_count,
                                    sizeof *timeline->group_names);
    timeline->group_names[timeline->group_count] = name;
    return timeline->group_count++;
}

gf_phase *gf_timeline_add(gf_step s, gf_timeline *timeline, int year, const gf_ledger *ledger)
{
    int *group_ids = gf_alloc(s, (size_t)ledger->group_count, sizeof *group_ids);

    for (int i = 0; i < ledger->group_count; i++)
        group_ids[i] = group_id_of(s, timeline, ledger->groups[i].name, i);
    for (int later = year; later <= timeline->year_count; later++)
        timeline->energy[later] = ledger->energy;
    timeline->phases[timeline->phase_count] = (gf_phase){year, ledger, group_ids};
    return &timeline->phases[timeline->phase_count++];
}

const gf_phase *gf_phase_in_year(const gf_timeline *timeline, int year)
{
    size_t phase = timeline->phase_count - 1;

    while (phase > 0 && timeline->phases[phase].year > year)
        phase--;
    return &timeline->phases[phase];
}

static int by_asset_and_phase(const void *left, const void *right)
{
    const gf_asset_line *a = left;
    const gf_asset_line *b = right;
    const int order = strcmp(a->line->asset, b->line->asset);

    if (order != 0)
        return order;
    if (a->phase != b->phase)
        return a->phase < b->phase ? -1 : 1;
    return (a->line > b->line) - (a->line < b->line);
}

static gf_asset_line *capital_lines(gf_step s, const gf_timeline *timeline, size_t *count)
{
    size_t most = 0;

    for (size_t phase = 0; phase < timeline->phase_count; phase++)
        most += timeline->phases[phase].ledger->lines.count;
    gf_asset_line *all = gf_alloc(s, most, sizeof *all);
    *count = 0;
    for (size_t phase = 0; phase < timeline->phase_count; phase++) {
        const gf_cost_lines lines = timeline->phases[phase].ledger->lines;

        for (size_t i = 0; i < lines.count; i++)
            if (gf_is_capital(lines.items[i].kind))
                all[(*count)++] = (gf_asset_line){&lines.items[i], phase};
    }
    qsort(all, *count, sizeof *all, by_asset_and_phase);
    return all;
}

static void plan_asset(gf_step s, const gf_timeline *timeline, gf_asset *asset)
{
    const size_t count = timeline->phase_count;
    gf_need *needs = gf_alloc(s, count, sizeof *needs);

    for (size_t phase = 0; phase < count; phase++)
        needs[phase] = (gf_need){timeline->phases[phase].year - 1, .life_years = INFINITY};
    for (const gf_asset_line *at = asset->lines; at && at < asset->lines + asset->line_count;
         at++) {
        needs[at->phase].units += gf_line_units(at->line);
        needs[at->phase].owned_years = at->line->owned_years;
        needs[at->phase].life_years = at->line->life_years;
    }
    gf_purchase *purchases =
        gf_alloc(s, gf_most_purchases(needs, count, timeline->horizon_years), sizeof *purchases);
    asset->needs = needs;
    asset->purchases = purchases;
    asset->purchase_count = gf_plan_purchases(needs, count, timeline->horizon_years, purchases);
}

const gf_asset *gf_assets_of(gf_step s, const gf_timeline *timeline, size_t *count)
{
    size_t line_count = 0;
    const gf_asset_line *lines = capital_lines(s, timeline, &line_count);
    gf_asset *assets = gf_alloc(s, line_count, sizeof *assets);

    *count = 0;
    for (size_t i = 0; i < line_count; i++) {
        if (i == 0 || strcmp(lines[i].line->asset, lines[i - 1].line->asset) != 0)
            assets[(*count)++].lines = &lines[i];
        assets[*count - 1].line_count++;
    }
    for (size_t i = 0; i < *count; i++)
        plan_asset(s, timeline, &assets[i]);
    return assets;
}

void gf_step_timeline(gf_step s)
{
    if (gf_known(s, F_BUILDOUT)) {
        gf_put_object(s, F_TIMELINE, gf_get_object(s, F_BUILDOUT), NULL);
        return;
    }
    gf_timeline *timeline = gf_timeline_new(s, 1);
    gf_timeline_add(s, timeline, 1, gf_ledger_of(s));
    if (gf_known(s, F_FADED_YEARS))
        memcpy(timeline->energy, gf_get_object(s, F_FADED_YEARS),
               ((size_t)timeline->year_count + 1) * sizeof *timeline->energy);
    gf_put_object(s, F_TIMELINE, timeline, NULL);
}
