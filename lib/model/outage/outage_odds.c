#include "model/outage/outage_odds.h"

#include <math.h>
#include <string.h>

#include "model/outage/endurance.h"

static double capacity_kw(const gf_island *island, const double *working)
{
    double kw = 0;

    for (int i = 0; i < island->kind_count; i++)
        kw += working[i] * island->kinds[i].derated_kw;
    return kw;
}

/* A kind burns the most when it alone works. */
static bool can_run_dry(const gf_island *island, double duration_h, double *scratch)
{
    for (int i = 0; i < island->kind_count; i++) {
        double alone[GF_ISLAND_MOST_KINDS] = {0};

        alone[i] = island->kinds[i].count;
        if (!isinf(island->kinds[i].tank) &&
            gf_most_fuel(island, alone, i, duration_h, scratch) >= island->kinds[i].tank)
            return true;
    }
    return false;
}

/* The power that makes a state sufficient. Spare power matters while it may charge the battery, and
 * with several kinds a failure moves the burning of fuel to another tank. */
static double sufficient_kw(const gf_outage_odds *odds, double peak_kw)
{
    const gf_island *island = odds->island;
    bool charges = false;
    bool has_room = false;

    if (odds->tank_count > 1)
        return INFINITY;
    for (int i = 0; i < island->kind_count; i++)
        charges = charges || isinf(island->kinds[i].tank);
    for (int hour = 0; island->start_kwh && hour < GF_HOURS; hour++)
        has_room = has_room || island->start_kwh[hour] < island->battery_kwh * (1 - 1e-9);
    if (!charges || !has_room)
        return peak_kw;
    return island->kind_count > 1 ? INFINITY : peak_kw + island->battery_kw;
}

static void tabulate_sufficient_states(gf_outage_odds *odds, double enough_kw, double *chances)
{
    const int states = odds->chain.state_count;

    memcpy(chances, odds->chain.start, (size_t)states * sizeof *chances);
    odds->first_insufficient = states;
    for (int age = 0; age < odds->chain.hours; age++) {
        gf_failure_chain_advance(&odds->chain, age, chances);
        for (int state = states - 1; state >= 0; state--) {
            const double kw =
                capacity_kw(odds->island, gf_failure_chain_working(&odds->chain, state));

            if (kw > 0 && kw >= enough_kw) {
                odds->sufficient[age] += chances[state];
                continue;
            }
            odds->leaving[age * states + state] = chances[state];
            chances[state] = 0;
            odds->first_insufficient = state;
        }
    }
}

bool gf_outage_odds_make(const gf_island *island, const double *durations_h, size_t count,
                         gf_arena *arena, gf_outage_odds *odds)
{
    const double duration_h = durations_h[count - 1];
    double *hourly = gf_arena_alloc_unset(arena, 2 * (size_t)GF_HOURS, sizeof *hourly);

    *odds = (gf_outage_odds){island, durations_h, count};
    if (!hourly || !gf_failure_chain_make(island, duration_h, arena, &odds->chain))
        return false;
    const size_t states = (size_t)odds->chain.state_count;
    const size_t hours = (size_t)odds->chain.hours;
    double *chances = gf_arena_alloc(arena, states, sizeof *chances);

    odds->tank_count = can_run_dry(island, duration_h, hourly) ? island->kind_count : 0;
    odds->engines = gf_arena_alloc(arena, states, sizeof *odds->engines);
    odds->sufficient = gf_arena_alloc(arena, hours, sizeof *odds->sufficient);
    odds->leaving = gf_arena_alloc(arena, hours * states, sizeof *odds->leaving);
    if (!chances || !odds->engines || !odds->sufficient || !odds->leaving)
        return false;
    for (int state = 0; state < odds->chain.state_count; state++)
        odds->engines[state] =
            gf_island_engines(island, gf_failure_chain_working(&odds->chain, state));
    tabulate_sufficient_states(odds, sufficient_kw(odds, gf_island_peak_kw(island)), chances);
    return true;
}

/* The loads of all phases and hours lie between two. */
static void find_load_range(const gf_island *island, gf_island_load *least, gf_island_load *most)
{
    gf_island_load low = {INFINITY, INFINITY};
    gf_island_load high = {-INFINITY, -INFINITY};

    for (int phase = 0; phase < island->phase_count; phase++) {
        for (int hour = 0; hour < GF_HOURS; hour++) {
            const gf_island_load load = gf_phase_load(&island->phases[phase], hour);

            low = (gf_island_load){gf_min(low.net_kw, load.net_kw),
                                   gf_min(low.peak_kw, load.peak_kw)};
            high = (gf_island_load){gf_max(high.net_kw, load.net_kw),
                                    gf_max(high.peak_kw, load.peak_kw)};
        }
    }
    *least = low;
    *most = high;
}

/* Units are never repaired, so the last hour's state is the worst. An outage is lost if that state
 * lacks the power for the least load, and safe if it could carry the most load throughout. */
gf_loss_bounds gf_bound_loss(const gf_outage_odds *odds, gf_arena *arena)
{
    const gf_island *island = odds->island;
    const gf_failure_chain *chain = &odds->chain;
    const double duration_h = odds->durations_h[odds->duration_count - 1];
    const bool last_hour_counts = duration_h - (chain->hours - 1) > 10 * GF_ISLAND_INSTANT_H;
    double *chances = gf_arena_alloc(arena, (size_t)chain->state_count, sizeof *chances);
    double emptiest_kwh = island->start_kwh ? island->battery_kwh : 0;
    gf_loss_bounds loss = {0, 1};
    gf_island_load least;
    gf_island_load most;

    if (!chances)
        return loss;
    find_load_range(island, &least, &most);
    for (int hour = 0; island->start_kwh && hour < GF_HOURS; hour++)
        emptiest_kwh = gf_min(emptiest_kwh, island->start_kwh[hour]);
    memcpy(chances, chain->start, (size_t)chain->state_count * sizeof *chances);
    for (int age = 0; age < chain->hours; age++)
        gf_failure_chain_advance(chain, age, chances);
    for (int state = 0; state < chain->state_count; state++) {
        const gf_engines engines = odds->engines[state];

        if (last_hour_counts && isinf(gf_island_battery_rate(island, engines, least)))
            loss.least += chances[state];
        if (odds->tank_count == 0 &&
            emptiest_kwh + duration_h * gf_island_battery_rate(island, engines, most) >= 0)
            loss.most -= chances[state];
    }
    return loss;
}
