/* The keys that a plan has read: all their values, or those that the site did not state. */
#include <string.h>

#include "input/money.h"
#include "plan/explain.h"
#include "plan/trace.h"
#include "study/gather.h"

/* One key's use in one group or item, or at the top level. */
typedef struct key_use {
    bool read;
    const gf_choice_made *choice;
} key_use;

/* Each key's uses, by the index of its record. */
typedef struct key_uses {
    gf_arena arena;
    key_use *of[GF_KEY_COUNT];
} key_uses;

/* NULL if there is no such record, or no memory. */
static key_use *use_of(const gf_site *site, key_uses *uses, gf_key key, int index)
{
    const size_t count = gf_site_record_count(site, key);
    const size_t at =
        index == GF_SITE || gf_site_record(site, key, 0) == &site->top ? 0 : (size_t)index;

    if (!uses->of[key])
        uses->of[key] = gf_arena_alloc(&uses->arena, count + 1, sizeof(key_use));
    return uses->of[key] && at < count ? &uses->of[key][at] : NULL;
}

/* Reading a key also uses the keys that chose its value. */
static void note_read(const gf_plan *plan, key_uses *uses, gf_read read)
{
    for (int hops = 0; read.key != K_NONE && hops < GF_MOST_VIAS; hops++) {
        const gf_value *value = gf_trace_value(plan, read);

        if (read.glance && (!value || value->origin != GF_FROM_USER))
            break;
        key_use *use = use_of(plan->site, uses, read.key, read.index);
        if (use)
            use->read = true;
        read.key = value ? value->via : K_NONE;
    }
}

static void note_uses(const gf_plan *plan, key_uses *uses)
{
    for (gf_run_walk walk = {.plan = plan}; gf_next_run(&walk);) {
        for (size_t i = 0; !gf_step_about(walk.step)->screens && i < walk.run->read_count; i++)
            note_read(plan, uses, walk.run->reads[i]);
        for (const gf_choice_made *choice = walk.run->choices; choice; choice = choice->next) {
            key_use *use = use_of(plan->site, uses, choice->key, choice->index);

            if (use)
                use->choice = choice;
        }
    }
}

/* Its value is NULL where nothing was assumed. */
static gf_assumption assumption_at(const gf_site *site, key_uses *uses, gf_key key, size_t index)
{
    const key_use use = uses->of[key][index];
    const gf_value *value = gf_site_value(site, key, index);

    if (!use.read || !value)
        return (gf_assumption){0};
    const bool regional = value->origin == GF_FROM_CATALOG && gf_key_about(key)->regional;
    const bool doubtful = gf_grade_is_doubtful(value->grade);
    if (value->origin != GF_FROM_DEFAULT && !doubtful && !regional)
        return (gf_assumption){0};
    const gf_value chosen = {.number = use.choice ? use.choice->number : value->number};
    if (chosen.number != value->number)
        value = &chosen;
    return (gf_assumption){gf_key_name(key), gf_value_shown(site, key, value, &uses->arena),
                           regional && !doubtful ? NULL : value->entry,
                           regional ? gf_value_origin(value, &uses->arena) : NULL};
}

static bool is_alike_in_all(const gf_site *site, key_uses *uses, gf_key key)
{
    const gf_assumption first = assumption_at(site, uses, key, 0);

    for (size_t i = 1; first.value && i < gf_site_record_count(site, key); i++) {
        const gf_assumption other = assumption_at(site, uses, key, i);

        if (!other.value || strcmp(other.value, first.value) != 0 ||
            strcmp(other.entry ? other.entry : "", first.entry ? first.entry : "") != 0)
            return false;
    }
    return first.value != NULL;
}

/* Each key is written as --set takes it, so it names its group unless one setting serves all. */
static void add_assumptions(const gf_site *site, key_uses *uses, gf_key key, gf_result *result)
{
    const size_t count = gf_site_record_count(site, key);
    const bool shared =
        count == 1 || (site->tree->per_group[key] && is_alike_in_all(site, uses, key));

    for (size_t i = 0; i < (shared ? 1 : count); i++) {
        gf_assumption assumption = assumption_at(site, uses, key, i);

        if (!assumption.value)
            continue;
        if (!shared)
            assumption.key =
                gf_site_key_path(site, gf_site_record(site, key, i), key, &uses->arena);
        gf_result_add_assumption(result, assumption);
    }
}

void gf_gather_assumptions(const gf_plan *plan, gf_result *result)
{
    key_uses uses = {0};

    note_uses(plan, &uses);
    for (gf_key key = 1; key < GF_KEY_COUNT; key++)
        if (uses.of[key] && !gf_key_holds_keys(key))
            add_assumptions(plan->site, &uses, key, result);
    result->arena.failed |= uses.arena.failed;
    gf_arena_free(&uses.arena);
}

static void add_setting(gf_result *result, gf_setting setting)
{
    gf_setting *all =
        gf_arena_grow(&result->arena, result->settings, result->setting_count, sizeof *all);

    if (all) {
        all[result->setting_count++] = setting;
        result->settings = all;
    }
}

/* Only what is written as one word or quantity has a value to show. */
static void add_changes(const gf_node *changes, gf_setting whole, gf_result *result)
{
    for (size_t i = 0; i < changes->count; i++) {
        const gf_pair pair = changes->pairs[i];
        const char *text = pair.value->kind == GF_NODE_SCALAR ? pair.value->text : "(see the file)";

        add_setting(result, (gf_setting){
                                gf_arena_format(&result->arena, "%s.%s", whole.key, pair.key->text),
                                whole.origin, gf_arena_copy(&result->arena, text)});
    }
}

static void add_settings(const gf_site *site, const key_uses *uses, gf_key key, gf_result *result)
{
    const gf_key_info *info = gf_key_about(key);
    gf_arena *arena = &result->arena;
    bool has_shared = false;

    for (size_t i = 0; i < gf_site_record_count(site, key); i++) {
        const gf_value *value = gf_site_value(site, key, i);
        const key_use use = uses->of[key] ? uses->of[key][i] : (key_use){0};
        const bool is_shared = value == site->top.stated[key];

        if (!value || (!use.read && value->origin != GF_FROM_USER) || (is_shared && has_shared) ||
            (gf_key_holds_keys(key) && !value->none))
            continue;
        has_shared |= is_shared;
        const char *path = is_shared
                               ? info->name
                               : gf_site_key_path(site, gf_site_record(site, key, i), key, arena);
        gf_setting setting = {path, gf_value_origin(value, arena)};
        if (info->kind == GF_KEY_NUMBER) {
            setting.number =
                use.choice ? use.choice->number : value->number * gf_money_factor(site, value);
            setting.unit = gf_value_unit(info, value);
        } else {
            setting.text = value->none ? "none" : gf_arena_copy(arena, value->text);
        }
        if (value->settings)
            add_changes(value->settings, setting, result);
        else
            add_setting(result, setting);
    }
}

void gf_gather_settings(const gf_plan *plan, gf_result *result)
{
    key_uses uses = {0};

    note_uses(plan, &uses);
    for (gf_key key = 1; key < GF_KEY_COUNT; key++)
        add_settings(plan->site, &uses, key, result);
    result->arena.failed |= uses.arena.failed;
    gf_arena_free(&uses.arena);
}

bool gf_gather_keys_read(const gf_plan *plan, bool read[GF_KEY_COUNT])
{
    key_uses uses = {0};

    note_uses(plan, &uses);
    for (gf_key key = 0; key < GF_KEY_COUNT; key++)
        read[key] = uses.of[key] != NULL;
    const bool whole = !uses.arena.failed;
    gf_arena_free(&uses.arena);
    return whole;
}
