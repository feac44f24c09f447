/* A dynamic programme over stored energy. The least cost of arriving at each level is convex and
 * piecewise linear, so it is kept as segments sorted by price. An hour starts from its greatest
 * discharge and adds its own segments. The cheapest are then bought, as far as that discharge needs
 * them, and the dearest dropped, as far as the battery could not hold them. */
#include "model/dispatch/least_cost/storage_plan.h"

#include <math.h>
#include <stdlib.h>

/* Ties are broken by two amounts too small to matter, as shares of the usual price: a kWh is not
 * cycled for nothing, and is stored and used sooner rather than later. The plain rule does the
 * same, so the bank's charge and life do not jump where the default dispatch changes. */
static const double wear = 1e-6;
static const double delay_cost = 1e-7 / GF_HOURS;

double gf_most_charge_kw(const gf_storage *battery)
{
    const double span_kwh = gf_cycling_kwh(battery);

    return span_kwh > 0 ? gf_min(battery->power_kw, span_kwh / battery->efficiency) : 0;
}

double gf_most_discharge_kw(const gf_storage *battery)
{
    return gf_min(battery->power_kw, gf_cycling_kwh(battery) * battery->efficiency);
}

void gf_storage_plan_release(gf_storage_plan *plan)
{
    gf_merit_year_release(&plan->orders);
    free(plan->segments.memory);
}

/* Each gives the price of the last segment that it touches. */
static inline double buy_cheapest(gf_segment_list *list, double kwh, double *gain_kwh)
{
    double price = -INFINITY;

    for (; kwh > 0 && list->first < list->end; list->first++) {
        gf_cost_segment *segment = list->first;

        price = segment->price;
        if (kwh < segment->kwh) {
            gain_kwh[segment->hour] += kwh;
            segment->kwh -= kwh;
            break;
        }
        gain_kwh[segment->hour] += segment->kwh;
        kwh -= segment->kwh;
    }
    return price;
}

static inline double drop_dearest(gf_segment_list *list, double kwh)
{
    double price = INFINITY;

    for (; kwh > 0 && list->first < list->end; list->end--) {
        gf_cost_segment *segment = list->end - 1;

        price = segment->price;
        /* What is left of a segment by rounding goes too, or such errors would pile up. */
        if (segment->kwh - kwh > 1e-12 * kwh) {
            segment->kwh -= kwh;
            break;
        }
        kwh -= segment->kwh;
    }
    return price;
}

/* What stays the same through one pass over the year. */
typedef struct terms {
    double span_kwh, charge_kw, discharge_kw, efficiency, per_efficiency, wear, delay;
} terms;

static terms terms_of(const gf_market *market)
{
    const gf_storage *battery = &market->problem->battery;

    return (terms){gf_cycling_kwh(battery),         gf_most_charge_kw(battery),
                   gf_most_discharge_kw(battery),   battery->efficiency,
                   1 / battery->efficiency,         wear * market->usual_price,
                   delay_cost * market->usual_price};
}

/* The offers below the idle hour's are discharge forgone, and those above it are charge. Gives the
 * greatest discharge, and adds the greatest charge to `held_kwh`. */
static inline double add_segments(gf_segment_list *list, const terms *t,
                                  const gf_merit_order *order, int hour, double offset,
                                  double *held_kwh)
{
    const double lowest_kw = gf_max(order->taken_kw - t->discharge_kw, 0);
    const double highest_kw = order->taken_kw + t->charge_kw;
    double discharge_kwh = 0;
    double from_kw = 0;

    for (int i = 0; i < order->count && from_kw < highest_kw; i++) {
        const double price = order->offers[i].price;
        const double to_kw = from_kw + order->offers[i].kw;
        const double kept_kwh =
            (gf_min(to_kw, order->taken_kw) - gf_max(from_kw, lowest_kw)) * t->per_efficiency;
        const double added_kwh =
            (gf_min(to_kw, highest_kw) - gf_max(from_kw, order->taken_kw)) * t->efficiency;

        if (kept_kwh > 0) {
            gf_segments_add(
                list, (gf_cost_segment){price * t->efficiency - t->wear - offset, kept_kwh, hour});
            discharge_kwh += kept_kwh;
        }
        if (added_kwh > 0) {
            gf_segments_add(list, (gf_cost_segment){price * t->per_efficiency + t->wear + offset,
                                                    added_kwh, hour});
            *held_kwh += added_kwh;
        }
        from_kw = to_kw;
    }
    return discharge_kwh;
}

static int hour_after(int hour, int steps)
{
    return hour + steps < GF_HOURS ? hour + steps : hour + steps - GF_HOURS;
}

/* Hours that start and end at the opening level. Floors and ceilings are stored by step, not by
 * hour. */
static bool pass_forward(const terms t, int steps, gf_storage_plan *plan)
{
    const size_t room = GF_MOST_OFFERS + 1; /* one offer may lie on both sides of the idle hour's */
    double held_kwh = plan->opening_kwh;

    plan->segments.end = plan->segments.first;
    gf_segment_list list = gf_segments_centred(plan->segments, room);

    if (list.memory && held_kwh > 0)
        gf_segments_add(&list, (gf_cost_segment){-INFINITY, held_kwh, plan->first_hour});
    for (int step = 0; list.memory && step < steps; step++) {
        const int hour = hour_after(plan->first_hour, step);
        const double discharge_kwh =
            add_segments(&list, &t, &plan->orders.hours[hour], hour, t.delay * step, &held_kwh);

        plan->gain_kwh[hour] = -discharge_kwh;
        plan->value_floor[step] = buy_cheapest(&list, discharge_kwh, plan->gain_kwh);
        plan->value_ceiling[step] = drop_dearest(&list, held_kwh - t.span_kwh);
        held_kwh = gf_min(held_kwh, t.span_kwh);
        if (!gf_segments_have_room(&list, room))
            list = gf_segments_centred(list, room);
    }
    if (list.memory)
        buy_cheapest(&list, plan->opening_kwh, plan->gain_kwh);
    plan->gain_kwh[plan->first_hour] -= plan->opening_kwh;
    plan->segments = list;
    return list.memory != NULL;
}

/* Stored energy keeps its value from hour to hour, except that it is worth at least what an hour
 * had to pay for it, and at most what an hour turned down. The second round carries the value at
 * the year's start round to its end. */
static void pass_backward(gf_storage_plan *plan)
{
    const double unbought =
        plan->segments.first < plan->segments.end ? plan->segments.first->price : INFINITY;
    double value = gf_min(unbought, gf_max(plan->value_floor[GF_HOURS - 1], 0));

    for (int round = 0; round < 2; round++) {
        for (int step = GF_HOURS - 1; step >= 0; step--) {
            double *found = &plan->value[hour_after(plan->first_hour, step)];

            value = gf_clamp(value, plan->value_floor[step], plan->value_ceiling[step]);
            if (round > 0 && *found == value)
                return;
            *found = value;
        }
        value = gf_min(unbought, value);
    }
}

/* The hour nearest to half a year on at which the value of stored energy falls, so that it is empty
 * there by its own choice; or the first hour if there is none. */
static int other_empty_hour(const gf_storage_plan *plan, double noise)
{
    for (int tried = 0; tried < GF_HOURS - 1; tried++) {
        const int step = GF_HOURS / 2 + (tried % 2 ? (tried + 1) / 2 : -tried / 2);
        const int hour = hour_after(plan->first_hour, step);

        if (plan->value[hour_after(hour, GF_HOURS - 1)] > plan->value[hour] + noise)
            return hour;
    }
    return plan->first_hour;
}

/* Some best year touches empty, since any other can be lowered until it does. The hour is right if
 * energy is worth no more after it than before; if not, a pass from elsewhere costs no more. */
bool gf_plan_storage(const gf_market *market, gf_storage_plan *plan)
{
    enum {
        MOST_PASSES = 8
    };

    if (!gf_merit_year_fill(market, &plan->orders))
        return false;
    if (gf_cycling_kwh(&market->problem->battery) == 0)
        return true;
    const terms t = terms_of(market);
    const double noise = 4 * t.wear;

    plan->opening_kwh = 0;
    for (int pass = 1;; pass++) {
        if (!pass_forward(t, GF_HOURS, plan))
            return false;
        pass_backward(plan);
        const double rise =
            plan->value[plan->first_hour] - plan->value[hour_after(plan->first_hour, GF_HOURS - 1)];
        const int other = rise > noise ? other_empty_hour(plan, noise) : plan->first_hour;

        if (other == plan->first_hour || pass == MOST_PASSES)
            return true;
        plan->first_hour = other;
    }
}

/* A year that must end empty puts off its last refill. The plan can be raised until it is full at
 * its highest, so the hours round its end can be planned again, from full to full, at no cost. If
 * it never filled the battery, that is all of them. */
bool gf_refill_soonest(const gf_market *market, gf_storage_plan *plan)
{
    const double span_kwh = gf_cycling_kwh(&market->problem->battery);
    const double noise_kwh = 1e-11 * span_kwh;
    double level_kwh = 0;
    double highest_kwh = 0;
    int first_top = 0;
    int last_top = 0;

    plan->opening_kwh = span_kwh;
    for (int step = 0; span_kwh > 0 && step < GF_HOURS; step++) {
        level_kwh += plan->gain_kwh[hour_after(plan->first_hour, step)];
        if (level_kwh > highest_kwh + noise_kwh) {
            highest_kwh = level_kwh;
            first_top = last_top = step + 1;
        } else if (level_kwh > span_kwh - noise_kwh) {
            last_top = step + 1;
        }
    }
    if (highest_kwh == 0)
        return true;
    const terms t = terms_of(market);

    plan->first_hour = hour_after(plan->first_hour, last_top);
    return pass_forward(t, GF_HOURS - (last_top - first_top), plan);
}
