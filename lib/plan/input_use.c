#include "plan/input_use.h"

#include <string.h>

#include "core/spelling.h"
#include "core/text.h"

static bool find_in_item(const gf_site *site, const char *name, gf_key list, gf_arena *arena,
                         gf_input *input)
{
    const gf_words prefix = gf_words_of("%s.", gf_key_name(list));

    if (!gf_key_holds_items(list) || !gf_starts_with(name, prefix.text))
        return false;
    const char *item = name + strlen(prefix.text);
    const char *dot = strchr(item, '.');

    if (!dot)
        return false;
    const gf_key own = gf_key_named(gf_words_of("%s%s", prefix.text, dot + 1).text);
    const gf_key shared = gf_key_named(dot + 1);

    input->key = own == K_NONE && list == K_COMPUTE && site->tree->per_group[shared] ? shared : own;
    input->item = gf_arena_copy_n(arena, item, (size_t)(dot - item));
    return input->key != K_NONE;
}

bool gf_input_find(const gf_site *site, const char *name, gf_place place, gf_arena *arena,
                   gf_input *input, gf_errors *errors)
{
    gf_guess guess = {.typed = name};

    *input = (gf_input){gf_key_named(name), NULL};
    if (input->key != K_NONE)
        return true;
    for (gf_key key = 1; key < GF_KEY_COUNT; key++) {
        if (find_in_item(site, name, key, arena, input))
            return true;
        gf_guess_offer(&guess, gf_key_name(key), gf_key_name(key));
    }
    const gf_words remedy = gf_figure_named(name) != F_NONE ? gf_words_of("it is a figure")
                            : guess.best ? gf_words_of("did you mean %s?", guess.best)
                                         : gf_words_of("gpufarm-site(5) lists them");
    gf_errors_add(errors, GF_ERROR, place, NULL, "there is no key '%.60s'; %s", name, remedy.text);
    return false;
}

bool gf_input_is_in(const gf_site *site, gf_input input, size_t index)
{
    const gf_record *record = gf_site_record(site, input.key, index);

    return !input.item ||
           gf_same_name(input.item,
                        *record->name ? record->name : gf_words_of("%zu", index + 1).text);
}

bool gf_key_is_numeric(gf_key key)
{
    const gf_key_kind kind = gf_key_about(key)->kind;

    return kind == GF_KEY_NUMBER || kind == GF_KEY_NUMBERS || kind == GF_KEY_RATE;
}

static bool can_show(gf_figure figure, gf_key key)
{
    const gf_figure_info *info = gf_figure_about(figure);

    return gf_key_is_numeric(key)
               ? info->kind == GF_FIGURE_NUMBER && info->unit == gf_key_about(key)->unit
               : info->kind == GF_FIGURE_WORD;
}

gf_figure gf_figure_like(gf_key key)
{
    const char *name = gf_key_name(key);
    const gf_figure same = gf_figure_named(name);
    const gf_words stem = gf_words_of("%s_", name);

    if (same != F_NONE && can_show(same, key))
        return same;
    for (gf_figure figure = 1; gf_key_about(key)->unit != U_RATIO && figure < GF_FIGURE_COUNT;
         figure++) {
        const char *other = gf_figure_name(figure);

        if (gf_starts_with(other, stem.text) && can_show(figure, key) &&
            gf_same_name(other + strlen(stem.text), gf_unit_for_programs(gf_key_about(key)->unit)))
            return figure;
    }
    return F_NONE;
}

static gf_input_use one_number(gf_step s, double number, gf_unit unit)
{
    double *copy = gf_alloc(s, 1, sizeof *copy);

    *copy = number;
    return (gf_input_use){
        .numbers = copy, .count = 1, .unit = unit, .shown = gf_format_quantity(s, number, unit)};
}

static gf_input_use one_word(gf_step s, const char *word)
{
    const char **copy = gf_alloc(s, 1, sizeof(const char *));

    *copy = gf_format_text(s, "%s", word);
    return (gf_input_use){.words = copy, .count = 1, .shown = *copy};
}

static gf_input_use use_of_value(gf_step s, gf_key key, const gf_value *value)
{
    const gf_key_info *info = gf_key_about(key);
    gf_input_use use = {
        .count = value->count, .unit = gf_value_unit(info, value), .shown = value->text};

    if (info->kind == GF_KEY_NUMBERS)
        use.numbers = gf_numbers(s, key, NULL);
    else if (gf_key_is_numeric(key))
        use = one_number(s, gf_number(s, key), use.unit);
    else if (value->texts)
        use.words = value->texts;
    else
        use = one_word(s, value->text);
    return use;
}

static gf_input_use use_of_slot(gf_step s, gf_key key, const gf_slot *slot)
{
    if (!slot->present)
        return (gf_input_use){0};
    return slot->word ? one_word(s, slot->word)
                      : one_number(s, slot->number, gf_key_about(key)->unit);
}

/* A figure of the whole site is one group's or item's only if that is alone. */
static bool speaks_for(gf_step s, gf_step_id step, gf_key key)
{
    const gf_site *site = s.run->plan->site;

    return gf_step_about(step)->per_group && s.group != GF_SITE
               ? true
               : gf_site_record_count(site, key) == 1;
}

static gf_input_use chosen_in_step(gf_step s, gf_step_id step, gf_key key, size_t index,
                                   bool has_value)
{
    gf_plan *plan = s.run->plan;
    const gf_figure first = plan->order.first_of[step];
    const int group = gf_step_about(step)->per_group ? (s.group == GF_SITE ? 0 : s.group) : GF_SITE;

    gf_plan_demand(plan, first, group);
    for (const gf_choice_made *choice = gf_plan_run_of(plan, step, group)->choices; choice;
         choice = choice->next)
        if (choice->key == key && (choice->index == GF_SITE || choice->index == (int)index))
            return one_number(s, choice->number, gf_key_about(key)->unit);
    for (gf_figure figure = first; !has_value && figure < plan->order.first_of[step + 1];
         figure++) {
        const gf_slot *slot = gf_plan_slot(plan, figure, group);

        if (slot->stated_by == key && can_show(figure, key) && speaks_for(s, step, key))
            return use_of_slot(s, key, slot);
    }
    return (gf_input_use){0};
}

/* What a step has put in the place of a key that the site leaves out. */
static gf_input_use chosen(gf_step s, gf_key key, size_t index, bool has_value)
{
    gf_plan *plan = s.run->plan;
    gf_input_use use = {0};

    for (gf_step_id step = 1; use.count == 0 && step < s.run->step; step++) {
        const gf_step_info *info = gf_step_about(step);

        if (!info->on_demand && !info->is_study && !info->silent && !info->whole_life &&
            plan->order.first_of[step] < plan->order.first_of[step + 1])
            use = chosen_in_step(s, step, key, index, has_value);
    }
    const gf_figure like = use.count > 0 || has_value ? F_NONE : gf_figure_like(key);
    if (like == F_NONE || !speaks_for(s, plan->order.step_of[like], key))
        return use;
    return use_of_slot(
        s, key,
        gf_plan_demand(plan, like,
                       gf_step_about(plan->order.step_of[like])->per_group ? s.group : GF_SITE));
}

/* A site without a battery has the battery's defaults, but no use for them. */
static bool lacks_section(const gf_site *site, const gf_record *record, gf_key key)
{
    const gf_value *value = record->values[key];

    for (key = site->tree->parent[key]; key != K_NONE; key = site->tree->parent[key]) {
        const gf_value *section = record->values[key] ? record->values[key] : site->top.values[key];

        if (section
                ? section->none
                : site->tree->parent[key] == K_NONE || (value && value->origin == GF_FROM_DEFAULT))
            return true;
    }
    return false;
}

static bool is_off_when_left_out(gf_key key)
{
    const gf_key_info *info = gf_key_about(key);

    return info->kind == GF_KEY_FLAG && info->left_out && strcmp(info->left_out, "false") == 0;
}

gf_input_use gf_input_use_of(gf_step s, gf_key key, size_t index)
{
    const gf_site *site = gf_whole_site(s);
    const gf_record *record = gf_site_record(site, key, index);
    const gf_value *value = record->values[key];
    const gf_key *next = site->tree->next_rival;
    gf_input_use use = {0};

    s = gf_step_at(s, key, index);
    if (gf_key_holds_keys(key))
        return one_word(s, value && !value->none ? "present" : "none");
    if (lacks_section(site, record, key))
        return use;
    if (!value || (value->origin != GF_FROM_USER && gf_key_is_numeric(key)))
        use = chosen(s, key, index, value != NULL);
    if (use.count == 0 && value)
        use = use_of_value(s, key, value);
    else if (use.count == 0 && is_off_when_left_out(key))
        use = one_word(s, "false");
    for (gf_key rival = next[key]; rival != key; rival = next[rival])
        if (record->values[rival] && record->values[rival]->origin == GF_FROM_USER)
            use.rival = rival;
    return use;
}

static const char *first_name(gf_step s, gf_key key, const char *word)
{
    const gf_key_info *info = gf_key_about(key);
    const gf_catalog_row *entry =
        info->kind == GF_KEY_ENTRY ? gf_catalog_find(info->selects, word) : NULL;
    gf_value value = {0};
    gf_complaint why;

    if ((info->kind == GF_KEY_CHOICE || info->kind == GF_KEY_FLAG) &&
        gf_value_read(gf_step_arena(s), key, &(gf_node){.text = word}, NULL, &value, &why))
        return value.text;
    return entry ? entry->name : word;
}

bool gf_input_is_among(gf_step s, gf_key key, const char *word, const gf_value *list)
{
    for (size_t i = 0; i < list->count; i++)
        if (gf_same_name(first_name(s, key, word), first_name(s, key, list->texts[i])))
            return true;
    return false;
}
