/* The equipment that makes one facility cost more than another. */
#include <math.h>
#include <stdlib.h>

#include "model/electrical/distribution.h"
#include "study/diff/diff.h"

typedef struct change {
    gf_equipment equipment;
    double capital;
} change;

static int largest_first(const void *left, const void *right)
{
    const change *a = left;
    const change *b = right;

    if (fabs(a->capital) != fabs(b->capital))
        return fabs(a->capital) < fabs(b->capital) ? 1 : -1;
    return (a->equipment > b->equipment) - (a->equipment < b->equipment);
}

static const char *label_of(gf_equipment equipment)
{
    return equipment == GF_NO_EQUIPMENT ? "Stated prices" : gf_equipment_about(equipment)->label;
}

static void note_changes(const gf_comparison *c, const gf_side *after, const char *whose)
{
    const size_t most_named = 6;
    const double *was = c->sides->accounts->equipment;
    const double *is = after->accounts->equipment;
    change changes[GF_EQUIPMENT_COUNT];
    size_t count = 0;
    const char *named = "";
    double rest = 0;

    for (gf_equipment kind = 0; kind < GF_EQUIPMENT_COUNT; kind++)
        if (gf_has_moved(was[kind], is[kind], U_MONEY))
            changes[count++] = (change){kind, is[kind] - was[kind]};
    if (count == 0 || (count == 1 && changes->equipment == GF_NO_EQUIPMENT))
        return;
    qsort(changes, count, sizeof *changes, largest_first);
    for (size_t i = 0; i < count; i++) {
        if (i < most_named)
            named = gf_diff_format_text(c, "%s%s%s %s", named, i ? "; " : "",
                                        label_of(changes[i].equipment),
                                        gf_change_text(c, 0, changes[i].capital, U_MONEY));
        else
            rest += changes[i].capital;
    }
    gf_diff_note(c, after, "equipment", "What moves the facility's capital%s%s: %s%s%s.", whose,
                 gf_side_number(after, "cost.later_capex") > 0 ? ", over all stages" : "", named,
                 count > most_named ? "; the rest " : "",
                 count > most_named ? gf_change_text(c, 0, rest, U_MONEY) : "");
}

/* Sites on either side of the threshold differ by the whole of it, however near their sizes. */
static void note_switchgear(const gf_comparison *c, const gf_side *after)
{
    const double was = c->sides->accounts->equipment[GF_EQUIPMENT_SWITCHGEAR];
    const double is = after->accounts->equipment[GF_EQUIPMENT_SWITCHGEAR];
    const gf_side *without = was > 0 ? after : c->sides;

    if ((was > 0) != (is > 0) &&
        gf_side_number(without, "power.site_peak_kw") <= GF_MOST_LOW_VOLTAGE_KW)
        gf_diff_note(c, after, "equipment",
                     "MV switchgear is taken to start above %s, so %s is spared all %s of it; ask "
                     "the utility where that step lies.",
                     gf_diff_format_quantity(c, GF_MOST_LOW_VOLTAGE_KW, U_KW),
                     gf_side_name(c, without), gf_diff_format_quantity(c, fmax(was, is), U_MONEY));
}

static void note_standby(const gf_comparison *c, const gf_side *after)
{
    const double was = gf_side_number(c->sides, "power.standby_cost");
    const double is = gf_side_number(after, "power.standby_cost");
    const double least_share = 0.01;

    if (isfinite(was) != isfinite(is))
        gf_diff_note(c, after, "standby",
                     "The totals of %s leave out %s of standby generators, which it does not name.",
                     gf_side_name(c, isfinite(was) ? c->sides : after),
                     gf_diff_format_quantity(c, fmax(was, is), U_MONEY));
    else if (fabs(is - was) > least_share * fabs(gf_side_number(after, "cost.capex") -
                                                 gf_side_number(c->sides, "cost.capex")))
        gf_diff_note(c, after, "standby",
                     "The standby generators of %s would move the difference by %s; no total has "
                     "them until `generator` is named.",
                     gf_side_name(c, after), gf_change_text(c, 0, is - was, U_MONEY));
}

void gf_diff_note_equipment(const gf_comparison *c, const gf_side *after)
{
    if (!gf_both_exist(c->sides, after))
        return;
    if (isfinite(gf_side_number(c->sides, "facility.cost") -
                 gf_side_number(after, "facility.cost"))) {
        note_changes(c, after, c->count > 2 ? gf_diff_format_text(c, " in %s", after->label) : "");
        note_switchgear(c, after);
    }
    note_standby(c, after);
}
