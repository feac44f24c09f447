/* The battery's life, from the year's dispatch. */
#include "stage/battery/ageing.h"

#include <math.h>

#include "model/battery/battery_use.h"
#include "model/battery/rainflow.h"

enum {
    CENTURY = 100
};

/* State of charge for each kWh stored. */
static double charge_per_kwh(gf_step s)
{
    const double per_kwh = gf_number(s, K_BATTERY_DEPTH) / gf_get(s, F_BATTERY_USABLE_KWH);

    return isfinite(per_kwh) ? per_kwh : 0;
}

void gf_step_battery_use(gf_step s)
{
    const double *stored_kwh = gf_get_hours(s, F_STORED_HOURS);
    const double usable_kwh = gf_get(s, F_BATTERY_USABLE_KWH);

    gf_put(s, F_BATTERY_CYCLES_PER_YEAR, gf_equivalent_cycles(stored_kwh, usable_kwh), NULL);
    if (usable_kwh > 0)
        gf_put(s, F_BATTERY_MEAN_CHARGE,
               gf_get(s, F_BATTERY_CHARGE_FLOOR) + gf_hours_mean(stored_kwh) * charge_per_kwh(s),
               NULL);
}

static gf_cycle_life read_cycle_life(gf_step s)
{
    static const double usual_depth = 0.8;
    gf_cycle_life life = {.depths = &usual_depth};
    size_t depth_count = 1;

    life.cycles = gf_numbers(s, K_BATTERY_CYCLE_LIFE, &life.count);
    if (life.count != 1 || gf_is_stated(s, K_BATTERY_CYCLE_DEPTHS))
        life.depths = gf_numbers(s, K_BATTERY_CYCLE_DEPTHS, &depth_count);
    if (life.count == 0 || depth_count != life.count)
        gf_refuse(
            s,
            gf_is_stated(s, K_BATTERY_CYCLE_LIFE) ? K_BATTERY_CYCLE_LIFE : K_BATTERY_CYCLE_DEPTHS,
            "battery.cycle_life has %zu numbers and battery.cycle_depths has %zu; state both, "
            "with one life for each depth",
            life.count, depth_count);
    for (size_t i = 1; i < life.count; i++)
        if (life.depths[i] <= life.depths[i - 1])
            gf_refuse(s, K_BATTERY_CYCLE_DEPTHS,
                      "the depths do not rise; list them, and their lives, from the shallowest");
    return life;
}

void gf_step_cycle_life(gf_step s)
{
    if (gf_has(s, K_BATTERY_LIFE))
        return;
    gf_cycle_life *life = gf_alloc(s, 1, sizeof *life);

    *life = read_cycle_life(s);
    gf_put_object(s, F_BATTERY_CYCLE_CURVE, life, NULL);
}

static gf_cycle_life cycle_life_of(gf_step s)
{
    return *(const gf_cycle_life *)gf_get_object(s, F_BATTERY_CYCLE_CURVE);
}

/* The depth of each of the year's cycles, as a share of the capacity. */
static const double *count_cycles(gf_step s, size_t *count)
{
    double *depths = gf_alloc_unset(s, GF_HOURS / 2, sizeof *depths);
    double *stack = gf_alloc_unset(s, GF_HOURS + 1, sizeof *stack);
    const double per_kwh = charge_per_kwh(s);

    *count = gf_rainflow(gf_get_hours(s, F_STORED_HOURS), GF_HOURS, stack, depths);
    for (size_t i = 0; i < *count; i++)
        depths[i] *= per_kwh;
    return depths;
}

void gf_step_cycle_wear(gf_step s)
{
    if (gf_has(s, K_BATTERY_LIFE))
        return;
    const gf_cycle_life life = cycle_life_of(s);
    size_t count = 0;
    const double *depths = count_cycles(s, &count);

    gf_put(s, F_BATTERY_CYCLE_FADE, gf_total_cycle_fade(life, depths, count), NULL);
}

void gf_step_calendar_wear(gf_step s)
{
    if (gf_has(s, K_BATTERY_LIFE))
        return;
    const gf_calendar_life life = {.first_year = gf_number(s, K_BATTERY_CALENDAR_FADE),
                                   .exponent = gf_number(s, K_BATTERY_CALENDAR_EXPONENT),
                                   .full_charge = gf_number(s, K_BATTERY_FULL_CHARGE_FADE),
                                   .halving_k = gf_number(s, K_BATTERY_LIFE_HALVING)};
    const double *stored_kwh = gf_get_hours(s, F_STORED_HOURS);
    const double per_kwh = charge_per_kwh(s);
    const double excess =
        gf_mean_excess_charge(stored_kwh, gf_get(s, F_BATTERY_CHARGE_FLOOR), per_kwh);

    gf_put(s, F_BATTERY_CALENDAR_FADE,
           gf_calendar_fade(life, gf_number(s, K_BATTERY_TEMPERATURE), excess), NULL);
}

static void check_life(gf_step s, double life_years, bool by_cycling)
{
    const double short_life_years = 2;

    if (life_years >= short_life_years)
        return;
    const bool is_hot = gf_number(s, K_BATTERY_TEMPERATURE) > 25;
    gf_raise(s, R_BATTERY_LIFE, by_cycling || !is_hot ? K_BATTERY_CHEMISTRY : K_BATTERY_TEMPERATURE,
             "%s wears the bank out in %s.", by_cycling ? "Cycling" : "Calendar fade",
             gf_format_quantity(s, life_years, U_YEARS));
    if (by_cycling)
        gf_advise(s, "choose cells that last %s times as many cycles",
                  gf_format_quantity(s, gf_round_up(short_life_years / life_years, 2), U_RATIO));
    else
        gf_advise(
            s, "keep the room %s cooler",
            gf_format_quantity(
                s, ceil(gf_number(s, K_BATTERY_LIFE_HALVING) * log2(short_life_years / life_years)),
                U_K));
    gf_advise_number(s, K_BATTERY_LIFE, short_life_years,
                     "state battery.life if the maker warrants %s or more",
                     gf_format_quantity(s, short_life_years, U_YEARS));
}

static void model_life(gf_step s, gf_battery_fade *fade)
{
    /* Cash flows count replacements, so a life cannot be next to nothing. */
    const double min_years = 0.01;
    const bool fades = fade->end_of_life_capacity < 1;
    const double allowed = fades ? 1 - fade->end_of_life_capacity : GF_RATED_FADE;
    const char *allowance = fades ? "(1 - {battery.end_of_life_capacity})" : "0.2";
    const char *formula = "{battery.design_life}";

    fade->cycling_per_year = gf_get(s, F_BATTERY_CYCLE_FADE);
    const double cycle_years = allowed / fade->cycling_per_year;
    if (cycle_years <= CENTURY) {
        gf_put(s, F_BATTERY_CYCLE_LIFE_YEARS, cycle_years,
               gf_format_text(s, "%s ÷ {battery.cycle_fade_per_year}", allowance));
        formula = gf_format_text(s, "min({battery.cycle_life_years}, %s)", formula);
    }
    fade->calendar_first_year = gf_get(s, F_BATTERY_CALENDAR_FADE);
    fade->calendar_exponent = gf_number(s, K_BATTERY_CALENDAR_EXPONENT);
    const double calendar_years = gf_calendar_years(fade, allowed);
    if (calendar_years <= CENTURY) {
        gf_put(s, F_BATTERY_CALENDAR_LIFE_YEARS, calendar_years,
               gf_format_text(
                   s,
                   "(%s ÷ {battery.first_year_calendar_fade}) ^ (1 ÷ {battery.calendar_exponent})",
                   allowance));
        formula = gf_format_text(s, "min({battery.calendar_life_years}, %s)", formula);
    }
    const double worn_years = gf_max(gf_min(cycle_years, calendar_years), min_years);
    const double design_years = gf_number(s, K_BATTERY_DESIGN_LIFE);
    const bool by_cycling = cycle_years < calendar_years;
    const char *wear = by_cycling ? "cycling" : "calendar";

    fade->life_years =
        gf_put(s, F_BATTERY_LIFE_YEARS,
               gf_estimate_default(s, K_BATTERY_LIFE, gf_min(worn_years, design_years)),
               worn_years > min_years ? formula : "the least that is counted, as it wears faster");
    gf_put_word(s, F_BATTERY_LIFE_LIMITED_BY, design_years < worn_years ? "design-life" : wear,
                NULL);
    check_life(s, worn_years, by_cycling);
}

void gf_step_ageing(gf_step s)
{
    gf_battery_fade *fade = gf_alloc(s, 1, sizeof *fade);
    const bool stated = gf_take(s, F_BATTERY_LIFE_YEARS, K_BATTERY_LIFE);

    fade->end_of_life_capacity = gf_number(s, K_BATTERY_END_OF_LIFE);
    if (stated) {
        fade->life_years = gf_get(s, F_BATTERY_LIFE_YEARS);
        fade->calendar_first_year = (1 - fade->end_of_life_capacity) / fade->life_years;
        fade->calendar_exponent = 1;
        gf_put_word(s, F_BATTERY_LIFE_LIMITED_BY, "stated", NULL);
    } else {
        model_life(s, fade);
    }
    gf_put_object(s, F_BATTERY_FADE_CURVE, fade, NULL);
}

void gf_step_battery_cycles(gf_step s)
{
    static const gf_column columns[] = {
        {"depth", "Depth up to", .unit = U_FRACTION},
        {"cycles", "Cycles", .unit = U_COUNT},
        {"fade", "Fade", .unit = U_FRACTION},
    };

    if (gf_has(s, K_BATTERY_LIFE) || gf_get(s, F_BATTERY_CYCLES_PER_YEAR) < GF_CYCLE_RIPPLE)
        return;
    const gf_cycle_life life = cycle_life_of(s);
    size_t count = 0;
    const double *depths = count_cycles(s, &count);

    const gf_cycle_histogram bands = gf_cycles_by_depth(life, depths, count);
    gf_table *table = gf_put_table(s, F_BATTERY_CYCLES, columns, GF_COUNT(columns));
    for (int band = 0; band < GF_DEPTH_BANDS; band++) {
        if (bands.cycles[band] == 0)
            continue;
        gf_table_number(table, (band + 1.0) / GF_DEPTH_BANDS);
        gf_table_number(table, bands.cycles[band]);
        gf_table_number(table, bands.fade[band]);
    }
}

void gf_step_battery_losses(gf_step s)
{
    const double efficiency = gf_get(s, F_BATTERY_EFFICIENCY);
    const double drawn_kwh = gf_get(s, F_BATTERY_CYCLES_PER_YEAR) * gf_get(s, F_BATTERY_USABLE_KWH);
    const double heat_kw = gf_put(
        s, F_BATTERY_MEAN_HEAT_KW, drawn_kwh * (1 / efficiency - efficiency) / GF_HOURS,
        "{battery.cycles_per_year} × {battery.usable_kwh} × (1 ÷ {battery.one_way_efficiency} "
        "- {battery.one_way_efficiency}) ÷ 8760");

    gf_put(s, F_BATTERY_MEAN_COOLING_KW, heat_kw / gf_number(s, K_BATTERY_COOLING_COP),
           "{battery.mean_heat_kw} ÷ {battery.cooling_cop}");
}

static const char *replacement_years(gf_step s, double life_years)
{
    enum {
        SPAN_YEARS = 30,
        MAX_LISTED = 5
    };
    const int count = (int)gf_floor(SPAN_YEARS / life_years);
    const char *list = count > 0 ? "" : "none";

    for (int bank = 1; bank <= count && bank <= MAX_LISTED; bank++)
        list = gf_format_text(s, "%s%s%d", list, bank > 1 ? ", " : "",
                              (int)gf_ceil(bank * life_years));
    return count > MAX_LISTED ? gf_format_text(s, "%s ...", list) : list;
}

void gf_step_battery_years(gf_step s)
{
    static const gf_column columns[] = {
        {"age_years", "Age", .unit = U_YEARS},
        {"capacity", "Capacity left", .unit = U_FRACTION},
        {"usable_kwh", "Usable", .unit = U_KWH},
    };
    enum {
        MAX_ROWS = 10
    };
    const gf_battery_fade *fade = gf_get_battery_fade(s);
    const double stride_years = gf_ceil(fade->life_years / MAX_ROWS);
    const int last_row = (int)gf_ceil(fade->life_years / stride_years);

    gf_put_word(s, F_BATTERY_REPLACEMENT_YEARS, replacement_years(s, fade->life_years), NULL);
    if (fade->end_of_life_capacity == 1)
        return;
    const double usable_kwh = gf_get(s, F_BATTERY_USABLE_KWH);
    gf_table *table = gf_put_table(s, F_BATTERY_FADE, columns, GF_COUNT(columns));
    for (int row = 0; row <= last_row; row++) {
        const double age_years = gf_min(row * stride_years, fade->life_years);
        const double left = gf_battery_capacity_left(fade, age_years);

        gf_table_number(table, age_years);
        gf_table_number(table, left);
        gf_table_number(table, left * usable_kwh);
    }
}
