/* Which runs a plan must forget when its site or its stance changes. */
#include <string.h>

#include "plan/plan.h"

static bool same_items(const gf_items *a, const gf_items *b)
{
    for (size_t i = 0; a->count == b->count && i < a->count; i++)
        if (strcmp(a->records[i]->name, b->records[i]->name) != 0)
            return false;
    return a->count == b->count;
}

static void mark_changes(const gf_record *before, const gf_record *after, bool *changed)
{
    for (gf_key key = 1; key < GF_KEY_COUNT; key++)
        if (before->values[key] != after->values[key])
            changed[key] |= !gf_same_value(before->values[key], after->values[key]);
}

/* Whether each key differs anywhere; for a list, also whether its items' names do. */
static void find_changes(const gf_site *before, const gf_site *after, bool *changed)
{
    mark_changes(&before->top, &after->top, changed);
    for (gf_key list = 1; list < GF_KEY_COUNT; list++) {
        const gf_items *old = &before->items[list];
        const gf_items *now = &after->items[list];

        if (old->count == 0 && now->count == 0)
            continue;
        changed[list] |= !same_items(old, now);
        for (size_t i = 0; old->count == now->count && i < old->count; i++)
            mark_changes(old->records[i], now->records[i], changed);
        for (gf_key key = 1; old->count != now->count && key < GF_KEY_COUNT; key++)
            changed[key] |= after->tree->list[key] == list;
    }
}

static bool keys_are_unchanged(const gf_run *run, const gf_site *before, const gf_site *after,
                               const bool *changed, uint64_t changed_bits)
{
    for (size_t i = 0; (run->key_bits & changed_bits) && i < run->read_count; i++) {
        const gf_read read = run->reads[i];
        const size_t index = read.index == GF_SITE ? 0 : (size_t)read.index;

        if (read.key != K_NONE && changed[read.key] &&
            (gf_key_holds_items(read.key) || !gf_same_value(gf_site_value(before, read.key, index),
                                                            gf_site_value(after, read.key, index))))
            return false;
    }
    /* A finding's place and remedy may rest on keys that were never read. */
    return !run->reads_whole_site &&
           (run->finding_count == run->pinned_count || run->plan->without_remedies);
}

static bool reads_any(const gf_run *run, const bool *changed, uint64_t changed_bits)
{
    for (size_t i = 0; (run->key_bits & changed_bits) && i < run->read_count; i++)
        if (changed[run->reads[i].key])
            return true;
    return false;
}

void gf_plan_take_stance(gf_plan *plan, const gf_stance *stance)
{
    bool changed[GF_KEY_COUNT] = {false};
    uint64_t changed_bits = 0;

    for (size_t i = 0; i < GF_RANGED_COUNT; i++) {
        const gf_key key = i < GF_KEY_COUNT ? (gf_key)i : K_EQUIPMENT;

        if (stance->positions[i] != plan->stance.positions[i]) {
            changed[key] = true;
            changed_bits |= gf_key_bit(key);
        }
    }
    if (stance->follows_load != plan->stance.follows_load || ++plan->revision == 0)
        gf_plan_start_again(plan, plan->site);
    plan->stance = *stance;
    plan->has_stance = true;
    for (gf_step_id step = GF_STEP_COUNT - 1; changed_bits && step > S_NONE; step--) {
        for (int i = 0; plan->runs[step] && i < gf_plan_run_count(plan, step); i++) {
            gf_run *run = &plan->runs[step][i];

            /* A study's own plans may have read anything. */
            if ((run->reads_whole_site && gf_step_about(step)->is_study) ||
                reads_any(run, changed, changed_bits))
                gf_run_clear(run);
        }
    }
}

gf_status gf_plan_update(gf_plan *plan, const gf_site *site)
{
    bool changed[GF_KEY_COUNT] = {false};
    uint64_t changed_bits = 0;

    if (!plan || !site)
        return GF_BAD_INPUT;
    if (!same_items(&plan->site->items[K_COMPUTE], &site->items[K_COMPUTE]) ||
        strcmp(gf_site_currency(plan->site), gf_site_currency(site)) != 0 || ++plan->revision == 0)
        gf_plan_start_again(plan, site);
    find_changes(plan->site, site, changed);
    for (gf_key key = 1; key < GF_KEY_COUNT; key++)
        if (changed[key])
            changed_bits |= gf_key_bit(key);
    for (gf_step_id step = GF_STEP_COUNT - 1; step > S_NONE; step--) {
        for (int i = 0; plan->runs[step] && i < gf_plan_run_count(plan, step); i++) {
            gf_run *run = &plan->runs[step][i];

            if (!run->done || !keys_are_unchanged(run, plan->site, site, changed, changed_bits))
                gf_run_clear(run);
        }
    }
    plan->site = site;
    return GF_OK;
}
