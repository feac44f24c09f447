/* The keys and sections that a site or its policies insist on. */
#include "plan/input_use.h"

/* Whether anything within `section` has a value of the user's, or is ruled out with `none`. */
static bool states_within(const gf_site *site, const gf_record *record, gf_key section)
{
    for (gf_key key = 1; key < GF_KEY_COUNT; key++) {
        const gf_value *value = record->values[key];

        if (!value || value->origin != GF_FROM_USER || !gf_key_is_within(site->tree, key, section))
            continue;
        if (!gf_key_holds_keys(key) || value->none)
            return true;
        for (size_t i = 0; record == &site->top && i < site->items[key].count; i++)
            if (states_within(site, site->items[key].records[i], key))
                return true;
    }
    return false;
}

static bool is_stated(const gf_site *site, const gf_record *record, gf_key key)
{
    return states_within(site, record, key) && !(key == K_LOCATION && gf_site_is_nowhere(site));
}

static void raise_unstated(gf_step s, const gf_site *holder, const char *name, gf_key key)
{
    const gf_site *site = s.run->plan->site;
    gf_finding finding = gf_finding_of(R_MUST_STATE, holder->top.stated[K_MUST_STATE]->place);

    finding.subject = name;
    finding.message = gf_format_text(s, "The site must state %s, but does not.", name);
    finding.remedy = key == K_LOCATION ? "state location.climate, location.weather or coordinates"
                     : gf_key_holds_keys(key)
                         ? "state a key within it"
                         : "state it, since a default or the catalog's value does not count";
    finding.from_policy = holder != site;
    gf_run_add_finding(s.run, gf_finding_copy(gf_step_arena(s), finding));
}

static void check_input(gf_step s, const gf_site *holder, const char *name, gf_input input)
{
    const gf_site *site = s.run->plan->site;
    bool any = false;

    for (size_t i = 0; i < gf_site_record_count(site, input.key); i++) {
        const gf_record *record = gf_site_record(site, input.key, i);

        if (!gf_input_is_in(site, input, i))
            continue;
        any = true;
        if (!is_stated(site, record, input.key))
            raise_unstated(s, holder,
                           gf_site_setting_path(site, record, input.key, gf_step_arena(s)),
                           input.key);
    }
    if (!any)
        raise_unstated(s, holder, name, input.key);
}

static bool check_list(gf_step s, const gf_site *holder)
{
    const gf_value *list = holder->top.stated[K_MUST_STATE];
    bool sound = true;

    for (size_t i = 0; list && i < list->count; i++) {
        gf_input input;

        if (gf_input_find(s.run->plan->site, list->texts[i], list->place, gf_step_arena(s), &input,
                          gf_step_errors(s)))
            check_input(s, holder, list->texts[i], input);
        else
            sound = false;
    }
    return sound;
}

void gf_step_must_state(gf_step s)
{
    const gf_site *site = gf_whole_site(s);
    bool sound = check_list(s, site);

    for (const gf_policy *policy = site->policies; policy; policy = policy->next)
        sound = check_list(s, policy->site) && sound;
    gf_check_status(s, sound ? GF_OK : GF_BAD_INPUT);
}
