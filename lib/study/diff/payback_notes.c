/* A payback in words, and how it stands to the net present cost. Of many sides, only what the
 * table of options would leave misread is said. */
#include <math.h>

#include "study/diff/diff.h"

typedef struct subject {
    const gf_comparison *c;
    const gf_side *side;
    gf_payback payback;
    const char *name; /* as a sentence starts */
    bool alone;
} subject;

static const char *money(const subject *of, double amount)
{
    return gf_diff_format_quantity(of->c, fabs(amount), U_MONEY);
}

static const char *years(const subject *of, double time)
{
    return gf_diff_format_quantity(of->c, time, U_YEARS);
}

static double capital_of(const gf_side *side, gf_cost_kind kind)
{
    const gf_cost_lines lines = side->timeline->phases[0].ledger->lines;
    double capital = 0;

    for (size_t i = 0; i < lines.count; i++)
        capital += lines.items[i].kind == kind ? gf_line_capex(&lines.items[i]) : 0;
    return capital;
}

/* The largest line of the kind of capital that has risen most; NULL if none has. */
static const gf_cost_line *main_purchase(const subject *of)
{
    const gf_cost_lines lines = of->side->timeline->phases[0].ledger->lines;
    const gf_cost_line *found = NULL;
    double most = 0;

    for (gf_cost_kind kind = 0; kind < GF_COST_KIND_COUNT; kind++) {
        const double extra = capital_of(of->side, kind) - capital_of(of->c->sides, kind);

        if (!gf_is_capital(kind) || extra <= most)
            continue;
        most = extra;
        for (size_t i = 0; i < lines.count; i++)
            if (lines.items[i].kind == kind &&
                (!found || found->kind != kind ||
                 gf_line_capex(&lines.items[i]) > gf_line_capex(found)))
                found = &lines.items[i];
    }
    return found;
}

static void note_life(const subject *of)
{
    const gf_payback *payback = &of->payback;
    const gf_cost_line *line = payback->buys_later ? NULL : main_purchase(of);

    if (!line || payback->extra_capex <= 0 ||
        !(fmax(payback->cash_years, payback->years) > line->life_years))
        return;
    gf_diff_note(of->c, of->side, "payback",
                 "%s wears out its equipment (%s, %s) before it pays back%s.", of->name,
                 gf_cost_kind_name(line->kind), years(of, line->life_years),
                 payback->years <= line->life_years ? " in cash alone" : "");
}

static void note_time(const subject *of, double rise)
{
    const gf_payback *payback = &of->payback;
    const bool valued = isfinite(payback->present_recovered);
    const double time = valued ? payback->years : payback->cash_years;
    const double gain = payback->savings_per_year + (valued ? payback->recovered_per_year : 0);
    const char *horizon = years(of, payback->horizon_years);

    if (payback->buys_later && gf_invests(payback))
        gf_diff_note(of->c, of->side, "payback",
                     "With later capital%s counted, it %s within the horizon of %s.",
                     valued && payback->present_recovered != 0 ? " and the work" : "",
                     time <= payback->horizon_years ? "pays back for good" : "does not pay back",
                     horizon);
    else if (payback->buys_later)
        return;
    else if (payback->extra_capex <= 0 && gain >= 0 && rise < 0)
        gf_diff_note(of->c, of->side, "payback",
                     "The change needs no extra capital, and loses no money %s.",
                     payback->follows_trends ? "in the first year" : "each year");
    else if (isfinite(payback->lost_years))
        gf_diff_note(of->c, of->side, "payback", "The capital that is saved is lost again in %s%s.",
                     years(of, payback->lost_years),
                     valued && payback->present_recovered != 0 ? ", with the work counted" : "");
    else if (time > payback->horizon_years)
        gf_diff_note(of->c, of->side, "payback", "It does not pay back within the horizon of %s.",
                     horizon);
}

/* Discounted, with no credit for the life that is left. */
static double cash_rise(const subject *of)
{
    const gf_side *before = of->c->sides;

    return gf_side_number(of->side, "cost.present_cash") + of->side->accounts->resale_forgone -
           gf_side_number(before, "cost.present_cash") - before->accounts->resale_forgone;
}

static void note_net_present(const subject *of, double rise)
{
    const double cash = cash_rise(of);
    const bool in_time = of->payback.cash_years <= of->payback.horizon_years;
    const char *why = "";

    if (rise < 0 && cash > 0)
        why = gf_diff_format_text(of->c,
                                  ", but only through the life that equipment has left at the "
                                  "horizon: until then it takes %s more in discounted cash",
                                  money(of, cash));
    else if (rise > 0 && cash < 0)
        why = ", though it takes less cash, since equipment has less life left at the horizon";
    else if (rise > 0 ? in_time && (of->payback.extra_capex != 0 || of->payback.buys_later)
                      : !in_time && gf_invests(&of->payback))
        why = " all the same, once each year is counted as it falls and discounted";
    else if (rise > 0 && cash > rise && of->alone && isfinite(of->payback.cash_years) && !in_time)
        why = ", even with credit for the life that equipment has left at the horizon";
    if (of->alone || *why)
        gf_diff_note(of->c, of->side, "payback", "%s %s the net present cost by %s%s.", of->name,
                     rise < 0 ? "lowers" : "raises", money(of, rise), why);
}

static void note_work(const subject *of, double rise)
{
    const double worth = of->payback.present_recovered;
    const bool differ = gf_measure_of(of->c->sides, of->c->count) != GF_IN_GPU_HOURS;

    if (!isfinite(worth)) {
        gf_diff_note(of->c, of->side, "payback", "The work changes too%s%s; state %s to count it.",
                     of->alone ? "" : " in ", of->alone ? "" : of->name,
                     differ ? "each GPU's compute.cloud_price" : "finance.cloud_price");
        return;
    }
    if (worth != 0 && gf_work_gain_in(of->c, of->side, 1).as_equal_work)
        gf_diff_note(of->c, of->side, "payback",
                     "The work of %s is valued as equal work, at what that costs to rent for %s.",
                     gf_side_name(of->c, of->side), gf_side_name(of->c, of->c->sides));
    const bool by_life_left = worth > rise && worth < cash_rise(of);
    if (worth != 0 && isfinite(rise) && of->alone)
        gf_diff_note(of->c, of->side, "payback",
                     "The work %s is worth %s over the horizon, discounted, which leaves the "
                     "change %s %s%s.",
                     worth > 0 ? "gained" : "lost", money(of, worth), money(of, worth - rise),
                     worth > rise ? "ahead" : "behind",
                     by_life_left ? ", but only through the life that equipment has left" : "");
}

/* The side that does more work is set against the other with that work rented. */
static void note_fall(const subject *of, double rise)
{
    const gf_cash_terms *terms = &of->side->accounts->flow.terms;
    const double trend = gf_cloud_trend_of(of->side);
    const int count = gf_cash_year_count(terms->horizon_years);
    gf_renting_account *level_years =
        gf_arena_alloc(&of->c->result->arena, (size_t)count + 1, sizeof *level_years);

    if (!level_years || !(of->payback.present_recovered * rise > 0) ||
        trend != gf_cloud_trend_of(of->c->sides))
        return;
    for (int year = 1; year <= count; year++) {
        level_years[year].rent[GF_ON_DEMAND] =
            copysign(1, rise) * gf_work_gain_in(of->c, of->side, year).per_year *
            gf_year_weight(terms->discount_rate, year, terms->horizon_years) /
            gf_escalation_factor(trend, year);
        level_years[year].full_rent[GF_RESERVED] = NAN;
    }
    const double fall = gf_breakeven_fall(&(gf_owning){fabs(rise)}, level_years, count);
    if (isfinite(fall))
        gf_diff_note(of->c, of->side, "payback", "%s breaks even if cloud prices %s by %s a year.",
                     of->name, fall < 0 ? "rise" : "fall",
                     gf_diff_format_quantity(of->c, fabs(fall), U_FRACTION));
}

void gf_diff_note_payback(const gf_comparison *c, const gf_side *after)
{
    const subject of = {c, after, gf_payback_of(c, after),
                        c->count == 2 ? "The change" : after->label, c->count == 2};
    const double was = gf_side_number(c->sides, "cost.net_present");
    const double is = gf_side_number(after, "cost.net_present");
    const double rise = gf_costs_compare(c->sides, after) ? is - was : NAN;

    if (!isfinite(of.payback.extra_capex))
        return;
    if (of.alone)
        note_time(&of, rise);
    note_life(&of);
    if (isfinite(rise) && gf_differs(was, is))
        note_net_present(&of, rise);
    note_work(&of, rise);
    if (of.alone)
        note_fall(&of, rise);
    if (of.alone && of.payback.follows_trends && gf_invests(&of.payback))
        gf_diff_note(
            c, after, "payback",
            "The yearly figures are of the first year, and the payback follows finance.trends.");
}
