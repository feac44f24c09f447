#include "study/steps/variant.h"

#include <math.h>
#include <stdlib.h>

#include "core/show.h"
#include "study/trial.h"

struct gf_variant {
    gf_object object;
    gf_step owner;
    gf_loader *loader;
    gf_site *site;
    gf_plan *plan;
    bool is_planned; /* the round of changes has ended */
    bool resizes_fleets;
};

static void release(gf_object *self)
{
    gf_variant *variant = (gf_variant *)self;

    gf_loader_discard(variant->loader);
    gf_plan_free(variant->plan);
    gf_site_free(variant->site);
    free(variant);
}

gf_variant *gf_variant_new(gf_step s)
{
    gf_object **kept = gf_keep(s);
    gf_variant *variant = *kept ? (gf_variant *)*kept : calloc(1, sizeof *variant);

    if (!variant)
        gf_plan_escape(s.run->plan, GF_NO_MEMORY);
    *kept = &variant->object;
    gf_loader_discard(variant->loader);
    *variant = (gf_variant){{release}, s, .site = variant->site, .plan = variant->plan};
    return variant;
}

void gf_variant_resize_fleets(gf_variant *variant)
{
    variant->resizes_fleets = true;
}

static void keep_fleets(gf_variant *variant, const gf_site *site)
{
    for (int i = 0; site->top.stated[K_COMPUTE] && i < gf_group_count(variant->owner); i++)
        if (!gf_site_value(site, K_COMPUTE_NODES, (size_t)i) &&
            !gf_site_value(site, K_COMPUTE_GPUS, (size_t)i))
            gf_variant_set_number(variant, K_COMPUTE_NODES, i,
                                  gf_get(gf_in_group(variant->owner, i), F_COMPUTE_NODES));
}

static gf_loader *loader_of(gf_variant *variant)
{
    if (!variant->loader) {
        const gf_site *site = gf_whole_site(variant->owner);

        variant->loader = gf_loader_new(site, gf_step_errors(variant->owner));
        gf_check_status(variant->owner, variant->loader ? GF_OK : GF_NO_MEMORY);
        if (!variant->resizes_fleets)
            keep_fleets(variant, site);
    }
    return variant->loader;
}

void gf_variant_set(gf_variant *variant, gf_key key, int group, const char *value)
{
    const gf_step s = variant->owner;
    const gf_site *site = gf_whole_site(s);
    const bool in_compute = site->tree->list[key] == K_COMPUTE;
    const bool per_group = site->tree->per_group[key] && site->top.stated[K_COMPUTE];
    const bool is_shared =
        !in_compute && (!per_group || group == GF_SITE || gf_group_count(s) == 1);

    if (is_shared)
        gf_loader_set(loader_of(variant), gf_key_name(key), value);
    for (int i = 0; (in_compute || per_group) && i < gf_group_count(s); i++) {
        const gf_record *record = site->items[K_COMPUTE].records[i];

        if ((group == GF_SITE || group == i) && (!is_shared || record->stated[key]))
            gf_loader_set(loader_of(variant), gf_site_key_path(site, record, key, gf_step_arena(s)),
                          value);
    }
}

void gf_variant_set_number(gf_variant *variant, gf_key key, int group, double value)
{
    const char *currency = gf_site_currency(gf_whole_site(variant->owner));

    gf_variant_set(variant, key, group,
                   gf_show(value, gf_key_about(key)->unit, currency, GF_MACHINE_DIGITS).text);
}

void gf_variant_apply(gf_variant *variant, const gf_value *settings)
{
    gf_loader_apply(loader_of(variant), settings);
}

gf_plan *gf_variant_plan(gf_variant *variant)
{
    gf_site *site = NULL;

    if (variant->is_planned && !variant->loader)
        return variant->plan;
    const gf_status status = gf_loader_finish(loader_of(variant), &site);
    variant->loader = NULL;
    gf_check_status(variant->owner, status);
    gf_check_status(variant->owner, gf_move_plan(&variant->plan, &variant->site, site));
    gf_share_with(variant->owner, variant->plan);
    variant->is_planned = true;
    return variant->plan;
}

double gf_variant_number(gf_variant *variant, gf_figure figure, int group)
{
    const gf_slot *slot = NULL;
    const gf_status status = gf_plan_figure(gf_variant_plan(variant), figure, group, &slot,
                                            gf_step_errors(variant->owner));

    if (status == GF_ABSENT)
        return NAN;
    gf_check_status(variant->owner, status);
    return slot->number;
}
