/* Which sizes the site leaves open, how far each may go, and what ties them together. */
#include <math.h>

#include "model/electrical/standard_sizes.h"
#include "study/optimize/search.h"

/* Where the site sets no limit: far beyond anything that would be built, as multiples of its peak
 * load and export limit. */
static const double most_peaks = 300;
static const double most_bank_h = 5000;

static double number_or(gf_search *s, gf_figure figure, double otherwise)
{
    const double number = gf_search_number(s, figure);

    return isnan(number) ? otherwise : number;
}

static double key_or(const gf_search *s, gf_key key, double otherwise)
{
    return gf_site_has(s->site, key) ? s->site->top.values[key]->number : otherwise;
}

const char *gf_size_name(gf_search *s, int size)
{
    static const char *const names[] = {
        [GF_SOLAR_KW] = "solar",          [GF_WIND_KW] = "wind",
        [GF_BANK_KWH] = "battery energy", [GF_RESERVE_KWH] = "battery reserve",
        [GF_BANK_KW] = "battery power",
    };

    if (gf_is_contract(size))
        return gf_contract_name(s, size);
    if (size < GF_FIRST_GENERATOR_KW)
        return names[size];
    const char *name = s->kinds[size - GF_FIRST_GENERATOR_KW].kind.name;
    return *name ? gf_arena_format(&s->arena, "generators '%s'", name) : "generators";
}

gf_unit gf_size_unit(int size)
{
    return size == GF_BANK_KWH || size == GF_RESERVE_KWH ? U_KWH : U_KW;
}

void gf_add_rule(gf_search *s, const char *name, gf_plane rule)
{
    const size_t count = s->problem.rule_count;
    gf_plane *rules = gf_arena_grow(&s->arena, s->rules, count, sizeof *rules);
    const char **names = gf_arena_grow(&s->arena, s->rule_names, count, sizeof *names);

    if (!rules || !names) {
        s->status = GF_NO_MEMORY;
        return;
    }
    rules[count] = rule;
    names[count] = name;
    s->problem.rules = s->rules = rules;
    s->rule_names = names;
    s->problem.rule_count++;
}

static void fix(gf_search *s, int size, double value)
{
    s->problem.low.of[size] = s->problem.high.of[size] = value;
}

static void open_up_to(gf_search *s, int size, gf_key key, double peaks)
{
    s->problem.high.of[size] =
        gf_min(gf_round_up(peaks * s->peak_kw + 10 * key_or(s, K_GRID_EXPORT_LIMIT, 0), 2),
               gf_key_about(key)->range.high);
}

static void raise_low(gf_search *s, int size, double low, const char *why)
{
    if (low > s->problem.low.of[size] && gf_size_is_open(&s->problem, size)) {
        s->problem.low.of[size] = gf_min(low, s->problem.high.of[size]);
        s->bounds[size].low = why;
    }
}

static void lower_high(gf_search *s, int size, double high, const char *why)
{
    if (high <= s->problem.high.of[size] && gf_size_is_open(&s->problem, size)) {
        s->problem.high.of[size] = gf_max(high, s->problem.low.of[size]);
        s->bounds[size].high = why;
    }
}

static void open_source(gf_search *s, int size, gf_key section)
{
    const bool solar = section == K_SOLAR;
    const gf_key capacity = solar ? K_SOLAR_CAPACITY : K_WIND_CAPACITY;
    const gf_key share = solar ? K_SOLAR_SHARE : K_WIND_SHARE;
    const gf_key limit = !solar                                   ? K_WIND_MAX_CAPACITY
                         : gf_site_has(s->site, K_SOLAR_MAX_AREA) ? K_SOLAR_MAX_AREA
                                                                  : K_SOLAR_MAX_CAPACITY;

    if (!gf_site_has(s->site, section))
        return;
    if (gf_site_has(s->site, capacity)) {
        fix(s, size, number_or(s, solar ? F_SOLAR_CAPACITY_KW : F_WIND_CAPACITY_KW, 0));
        return;
    }
    s->problem.unit.of[size] = solar ? 0 : key_or(s, K_WIND_TURBINE_SIZE, 0);
    open_up_to(s, size, capacity, most_peaks);
    s->problem.high.of[size] = gf_max(s->problem.high.of[size], 4 * s->problem.unit.of[size]);
    lower_high(s, size,
               number_or(s, solar ? F_SOLAR_MAX_CAPACITY_KW : F_WIND_MAX_CAPACITY_KW, INFINITY),
               gf_key_name(limit));
    if (s->site->top.stated[share])
        raise_low(s, size, number_or(s, solar ? F_SOLAR_REQUIRED_KW : F_WIND_REQUIRED_KW, 0),
                  gf_key_name(share));
}

bool gf_limits_outages(const gf_search *s)
{
    for (size_t i = 0; i < s->condition_count; i++)
        if (gf_starts_with(gf_figure_name(s->conditions[i].figure), "outage."))
            return true;
    return false;
}

/* The usual two hours size a bank of which nothing else is known. Here its cost does that, so a
 * backup time that the site does not ask for is none. A bank that is the only backup must last
 * outage.duration, unless a limit says how surely. */
static void open_battery(gf_search *s)
{
    const gf_value *const *stated = s->site->top.stated;
    const double hours = number_or(s, F_BATTERY_REQUIRED_H, 0);
    const double required_kwh = number_or(s, F_BATTERY_REQUIRED_KWH, 0);
    const double reserve_kwh = stated[K_BATTERY_BACKUP] ? required_kwh : 0;

    s->backup_h = stated[K_BATTERY_BACKUP] ? hours : 0;
    if (!gf_site_has(s->site, K_GENERATOR) && !stated[K_BATTERY_BACKUP] &&
        !stated[K_BATTERY_CAPACITY] && gf_site_has(s->site, K_OUTAGE_DURATION) &&
        !gf_has_backup_limits(s))
        gf_require_duration(s);
    s->max_c_rate = key_or(s, K_BATTERY_MAX_C_RATE, INFINITY);
    s->problem.usable_share =
        key_or(s, K_BATTERY_DEPTH, 1) * number_or(s, F_BATTERY_COLD_CAPACITY, 1);
    if (stated[K_BATTERY_CAPACITY]) {
        fix(s, GF_BANK_KWH, stated[K_BATTERY_CAPACITY]->number);
    } else {
        s->problem.unit.of[GF_BANK_KWH] = key_or(s, K_BATTERY_MODULE_SIZE, 0);
        open_up_to(s, GF_BANK_KWH, K_BATTERY_CAPACITY, most_bank_h);
        raise_low(s, GF_BANK_KWH, reserve_kwh, gf_key_name(K_BATTERY_BACKUP));
    }
    fix(s, GF_RESERVE_KWH, gf_min(reserve_kwh, s->problem.high.of[GF_BANK_KWH]));
    /* A few hours of the year are hotter than the design day. */
    s->carried_kw = number_or(s, F_BATTERY_LOAD_KW, 0) *
                    gf_max(s->peak_kw / gf_max(number_or(s, F_POWER_SITE_PEAK_KW, 0), 1e-3), 1);
    if (!stated[K_BATTERY_BACKUP] && required_kwh > 0 &&
        (gf_limits_outages(s) || gf_site_has(s->site, K_OUTAGE_DURATION)) &&
        key_or(s, K_BATTERY_POWER, INFINITY) >= number_or(s, F_BATTERY_LOAD_KW, 0)) {
        s->reserve_kwh_per_h = required_kwh / hours;
        s->problem.high.of[GF_RESERVE_KWH] =
            gf_min(s->reserve_kwh_per_h * gf_key_about(K_BATTERY_BACKUP)->range.high,
                   s->problem.high.of[GF_BANK_KWH]);
    }
}

static void open_inverter(gf_search *s)
{
    const gf_value *const *stated = s->site->top.stated;

    if (stated[K_BATTERY_POWER]) {
        fix(s, GF_BANK_KW, stated[K_BATTERY_POWER]->number);
        return;
    }
    open_up_to(s, GF_BANK_KW, K_BATTERY_POWER, most_peaks);
    if (s->backup_h > 0)
        raise_low(s, GF_BANK_KW, s->carried_kw, gf_key_name(K_BATTERY_BACKUP));
    for (const gf_condition *c = s->conditions; c && c < s->conditions + s->condition_count; c++)
        if (c->figure == F_BATTERY_BACKUP_H && c->is_least && c->bound > 0)
            raise_low(s, GF_BANK_KW, s->carried_kw, c->name);
    if (stated[K_BATTERY_CAPACITY])
        lower_high(s, GF_BANK_KW, s->max_c_rate * stated[K_BATTERY_CAPACITY]->number,
                   gf_key_name(K_BATTERY_MAX_C_RATE));
}

/* Any kind whose count or rating is open may be left out. */
static void open_kind(gf_search *s, const gf_generator *kind, int item)
{
    const gf_value *const *stated = s->site->items[K_GENERATOR].records[item]->stated;
    const bool is_open = !stated[K_GENERATOR_COUNT] || !stated[K_GENERATOR_UNIT_POWER];
    const int size = GF_FIRST_GENERATOR_KW + s->kind_count;
    const double own_kw = kind->count * kind->unit_kw;

    if (s->kind_count == GF_MOST_SIZED_KINDS || (!is_open && kind->role == GF_STANDBY))
        return;
    gf_sized_kind *sized = &s->kinds[s->kind_count++];
    *sized = (gf_sized_kind){item, *kind, kind->count, kind->count};
    fix(s, size, own_kw);
    s->start.mix.of[size] = own_kw;
    s->start.units.of[size] = kind->count;
    if (!is_open)
        return;
    const bool in_units = stated[K_GENERATOR_UNIT_POWER];
    if (!stated[K_GENERATOR_COUNT] && !in_units) {
        const gf_sizes sold = gf_generator_sizes_kw();

        sized->least_units = gf_ceil(s->peak_kw / gf_largest_size(sold));
        sized->most_units =
            gf_max(kind->count,
                   gf_min(GF_MOST_CHOSEN_UNITS, gf_floor(s->peak_kw / gf_standard_size(sold, 0))));
        s->start.units.of[size] = gf_max(gf_duty_units(kind->count, s->redundancy), 1);
        sized->least_units = gf_min(sized->least_units, s->start.units.of[size]);
    }
    s->problem.unit.of[size] = in_units ? kind->unit_kw : 0;
    s->problem.low.of[size] = 0;
    s->problem.high.of[size] =
        gf_min(20 * gf_max(own_kw, s->peak_kw),
               in_units ? kind->unit_kw * gf_key_about(K_GENERATOR_COUNT)->range.high
                        : sized->least_units * gf_key_about(K_GENERATOR_UNIT_POWER)->range.high);
}

/* The count that wastes the least on spares; 2N needs an even one. */
static double leanest_units(const gf_sized_kind *sized, gf_redundancy redundancy)
{
    double best = sized->most_units;

    for (int fewer = 1; fewer < GF_MOST_CHOSEN_UNITS; fewer++) {
        const double units = sized->most_units - fewer;

        if (units >= sized->least_units &&
            gf_duty_units(units, redundancy) * best >= gf_duty_units(best, redundancy) * units)
            best = units;
    }
    return best;
}

/* Standby generators, and those off the grid, keep the spares of power.redundancy. Stated counts
 * that leave no room for spares are left to the plan's own finding. */
static void require_spares(gf_search *s)
{
    const bool has_grid = gf_site_has(s->site, K_GRID);
    gf_design largest = s->start;
    bool can_choose = false;

    if (s->redundancy == GF_REDUNDANCY_N || (has_grid && !s->has_standby))
        return;
    for (int i = 0; i < s->kind_count; i++) {
        can_choose |= gf_size_is_open(&s->problem, GF_FIRST_GENERATOR_KW + i);
        largest.units.of[GF_FIRST_GENERATOR_KW + i] = leanest_units(&s->kinds[i], s->redundancy);
    }
    largest.mix = s->problem.high;
    s->firm_kw = number_or(s, F_POWER_SITE_PEAK_KW, 0) *
                 (has_grid ? number_or(s, F_OUTAGE_CRITICAL_SHARE, 1) : 1);
    if (can_choose && gf_firm_shortfall(s, &largest) == 0)
        s->start.units = largest.units;
    else
        s->firm_kw = 0;
}

/* The plan's own go when it is next updated. */
static void copy_generators(gf_search *s)
{
    const gf_generators *all = gf_search_data(s, F_GENERATORS);
    gf_generator *kinds =
        all ? gf_arena_alloc(&s->arena, 2 * (size_t)all->count, sizeof *kinds) : NULL;

    for (int i = 0; kinds && i < all->count; i++) {
        kinds[i] = all->kinds[i];
        kinds[i].name = gf_arena_copy(&s->arena, kinds[i].name);
        s->has_standby |= kinds[i].role == GF_STANDBY;
    }
    if (kinds) {
        s->generators = (gf_generators){kinds, all->count};
        s->generator_space = kinds + all->count;
    }
}

static void limit_sizes_by_conditions(gf_search *s)
{
    static const gf_figure figures[] = {[GF_SOLAR_KW] = F_SOLAR_CAPACITY_KW,
                                        [GF_WIND_KW] = F_WIND_CAPACITY_KW,
                                        [GF_BANK_KWH] = F_BATTERY_CAPACITY_KWH,
                                        [GF_BANK_KW] = F_BATTERY_POWER_KW};

    for (const gf_condition *c = s->conditions; c && c < s->conditions + s->condition_count; c++)
        for (int size = 0; size < (int)GF_COUNT(figures); size++)
            if (c->figure == figures[size])
                (c->is_least ? raise_low : lower_high)(s, size, c->bound, c->name);
}

static void settle_range(gf_search *s, int size, double start)
{
    const double unit = s->problem.unit.of[size];
    double *low = &s->problem.low.of[size];
    double *high = &s->problem.high.of[size];

    if (unit > 0) {
        *low = unit * gf_ceil(*low / unit);
        *high = gf_max(unit * gf_floor(*high / unit), *low);
    }
    s->start.mix.of[size] = gf_clamp(start, *low, *high);
}

/* Generators and the inverter together are to give `kw`. */
static void require_power(gf_search *s, gf_generators all, const char *name, double kw,
                          bool is_step, bool with_standby, bool with_battery)
{
    gf_plane rule = {kw / s->peak_kw, {{[GF_BANK_KW] = with_battery ? -1 / s->peak_kw : 0}}};
    bool can_help = with_battery && gf_size_is_open(&s->problem, GF_BANK_KW);

    for (int item = 0; item < all.count; item++) {
        const gf_generator *kind = &all.kinds[item];
        const bool counts = with_standby || (kind->role == GF_PRIME && kind->max_hours > 0);
        const double share = counts * (is_step ? kind->load_acceptance : 1) * kind->derated_kw /
                             kind->unit_kw / s->peak_kw;
        int i = 0;

        while (i < s->kind_count && s->kinds[i].item != item)
            i++;
        if (i == s->kind_count) {
            rule.constant -= share * kind->count * kind->unit_kw;
            continue;
        }
        rule.slope.of[GF_FIRST_GENERATOR_KW + i] = -share;
        can_help |= counts && gf_size_is_open(&s->problem, GF_FIRST_GENERATOR_KW + i);
    }
    if (can_help && kw > 0 && gf_plane_at(&rule, &s->problem.high) <= 0)
        gf_add_rule(s, name, rule);
}

static void add_rules(gf_search *s, gf_generators all)
{
    const double design_kw = number_or(s, F_POWER_SITE_PEAK_KW, 0);
    const double grid_kw =
        gf_site_has(s->site, K_GRID) ? key_or(s, K_GRID_IMPORT_LIMIT, INFINITY) : 0;
    const double at_peak_kw = number_or(s, F_GRID_LIMIT_AT_PEAK_KW, grid_kw);
    const bool has_bank = s->problem.high.of[GF_BANK_KWH] > 0;

    if (gf_size_is_open(&s->problem, GF_BANK_KWH) &&
        s->problem.low.of[GF_BANK_KW] <= s->max_c_rate * s->problem.high.of[GF_BANK_KWH])
        gf_add_rule(
            s, gf_key_name(K_BATTERY_MAX_C_RATE),
            (gf_plane){
                0, {{[GF_BANK_KW] = 1 / s->peak_kw, [GF_BANK_KWH] = -s->max_c_rate / s->peak_kw}}});
    if (gf_size_is_open(&s->problem, GF_RESERVE_KWH))
        gf_add_rule(
            s, NULL,
            (gf_plane){0, {{[GF_RESERVE_KWH] = 1 / s->peak_kw, [GF_BANK_KWH] = -1 / s->peak_kw}}});
    if (s->has_standby || grid_kw == 0 || s->backup_h > 0) {
        require_power(s, all, gf_key_name(K_WORKLOAD_LOAD_STEP),
                      number_or(s, F_POWER_LOAD_STEP_KW, 0), true, true, has_bank);
        require_power(s, all, gf_key_name(K_WORKLOAD_STARTUP_SURGE),
                      design_kw + number_or(s, F_POWER_STARTUP_SURGE_KW, -design_kw), false, true,
                      has_bank);
    }
    if (s->has_standby)
        require_power(s, all, "the load in an outage",
                      s->peak_kw * number_or(s, F_OUTAGE_CRITICAL_SHARE, 1), false, true, false);
    if (isnan(gf_search_number(s, F_IT_IDLE_KW)))
        return;
    require_power(s, all, "the peak with every node busy",
                  design_kw + key_or(s, K_BATTERY_AUXILIARY_POWER, 0) - at_peak_kw, false, false,
                  has_bank);
    /* The plan counts the inverter toward that peak only if the bank has something to cycle. */
    if (design_kw > at_peak_kw && s->problem.low.of[GF_RESERVE_KWH] > 0)
        raise_low(s, GF_BANK_KWH, 1.001 * s->problem.low.of[GF_RESERVE_KWH],
                  s->bounds[GF_BANK_KWH].low);
}

static bool states_dispatch(const gf_site *site)
{
    for (size_t i = 0; i < site->items[K_GENERATOR].count; i++)
        if (site->items[K_GENERATOR].records[i]->stated[K_GENERATOR_DISPATCH])
            return true;
    return site->top.stated[K_BATTERY_DISPATCH];
}

void gf_open_sizes(gf_search *s)
{
    static const double start_peaks[GF_FIRST_GENERATOR_KW] = {
        [GF_SOLAR_KW] = 1.5, [GF_WIND_KW] = 1, [GF_BANK_KWH] = 3, [GF_BANK_KW] = 0.75};
    static const gf_generator_role roles[] = {GF_PRIME, GF_STANDBY};

    copy_generators(s);
    const gf_generators all = s->generators;

    s->redundancy = (gf_redundancy)key_or(s, K_POWER_REDUNDANCY, GF_REDUNDANCY_N);
    s->max_c_rate = 1;
    s->dispatch_is_open = !states_dispatch(s->site);
    open_source(s, GF_SOLAR_KW, K_SOLAR);
    open_source(s, GF_WIND_KW, K_WIND);
    if (gf_site_has(s->site, K_BATTERY)) {
        open_battery(s);
        open_inverter(s);
    }
    for (size_t i = 0; i < GF_COUNT(roles); i++)
        for (int item = 0; item < all.count; item++)
            if (all.kinds[item].role == roles[i])
                open_kind(s, &all.kinds[item], item);
    gf_open_contracts(s);
    limit_sizes_by_conditions(s);
    require_spares(s);
    add_rules(s, all);
    s->stated_rule_count = s->problem.rule_count;
    for (int size = 0; size < GF_MIX_SIZES; size++)
        settle_range(s, size,
                     size < GF_FIRST_GENERATOR_KW
                         ? s->problem.low.of[size] + start_peaks[size] * s->peak_kw
                         : s->start.mix.of[size]);
}
