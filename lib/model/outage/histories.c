#include "model/outage/histories.h"

#include <math.h>
#include <string.h>

static const double least_followed = 0.002; /* of the tolerance */

gf_histories *gf_histories_new(const gf_outage_odds *odds, gf_arena *arena)
{
    const size_t states = (size_t)odds->chain.state_count;
    const size_t width = GF_OUTAGE_TANKS + (size_t)odds->tank_count;
    const size_t state_size = GF_OUTAGE_STATE_ROOM * width;
    const double per_kwh = 1 / odds->island->battery_kwh;
    gf_histories *run = gf_arena_alloc(arena, 1, sizeof *run);
    gf_outage_states *outage_states = gf_arena_alloc(arena, states, sizeof *outage_states);
    double *lost = gf_arena_alloc(arena, odds->duration_count, sizeof *lost);
    double *rows = gf_arena_alloc_unset(arena, (states + 1) * state_size, sizeof *rows);

    if (!run || !outage_states || !lost || !rows)
        return NULL;
    for (size_t state = 0; state < states; state++)
        outage_states[state].rows = &rows[state * state_size];
    *run = (gf_histories){
        odds,
        {width, isfinite(per_kwh) ? per_kwh : 0, .scratch = &rows[states * state_size]},
        outage_states,
        .lost = lost};
    return run;
}

double gf_loss_passed_over(const gf_histories *run)
{
    const gf_failure_chain *chain = &run->odds->chain;
    int moves = 1;

    for (int kind = 0; kind < chain->kind_count; kind++)
        moves += chain->kinds[kind].band - 1;
    return least_followed * run->rules.tolerance * moves * chain->state_count * chain->hours;
}

/* False, and nothing is moved, if the chance that would move is too small to follow by itself. */
static inline bool merge_into(gf_histories *run, const gf_outage_states *from, double scale,
                              int state)
{
    if (from->chance * scale < least_followed * run->rules.tolerance)
        return false;
    run->work +=
        (double)gf_outage_states_merge(&run->rules, from, scale, &run->outage_states[state]);
    if (state > run->last_live)
        run->last_live = state;
    return true;
}

/* What is too unlikely to follow goes with one failure fewer. */
static void fail_units(gf_histories *run, int kind, int age)
{
    for (int state = run->last_live; state >= run->odds->first_insufficient; state--) {
        gf_outage_states *outage_states = &run->outage_states[state];
        int count = 0;
        double scale = 0;

        if (outage_states->count == 0)
            continue;
        const double *transitions =
            gf_failure_chain_chances(&run->odds->chain, state, kind, age, &count);
        for (int failed = count - 1; failed > 0; failed--) {
            scale += transitions[failed];
            if (merge_into(run, outage_states, scale,
                           state + failed * run->odds->chain.kinds[kind].stride))
                scale = 0;
        }
        scale += transitions[0];
        for (size_t i = 0; i < outage_states->count; i++)
            outage_states->rows[i * run->rules.width + GF_OUTAGE_CHANCE] *= scale;
        outage_states->chance *= scale;
        run->work += 1 + count / 4.0;
    }
}

static void record_loss(gf_histories *run, double chance, double age_h)
{
    size_t duration = run->odds->duration_count;

    while (duration > 0 && age_h < run->odds->durations_h[duration - 1] - GF_ISLAND_INSTANT_H)
        duration--;
    if (duration < run->odds->duration_count)
        run->lost[duration] += chance;
}

/* A part of an hour with a steady load. */
typedef struct slice {
    double start_h, length_h;
    gf_island_load load;
} slice;

/* Gives the time that an outage state lasts. `rates` are those with fuel in every tank. */
static double carry(gf_histories *run, const double *working, const gf_stores *rates, slice now,
                    double *row)
{
    const double stored_kwh = row[GF_OUTAGE_STORED] + rates->stored_kwh * now.length_h;
    double *tanks = &row[GF_OUTAGE_TANKS];
    bool nothing_runs_out = stored_kwh >= 0;

    for (int i = 0; i < run->odds->tank_count; i++)
        nothing_runs_out = nothing_runs_out && tanks[i] + rates->tank[i] * now.length_h > 0;
    if (nothing_runs_out) {
        row[GF_OUTAGE_STORED] = gf_min(stored_kwh, run->odds->island->battery_kwh);
        for (int i = 0; i < run->odds->tank_count; i++)
            tanks[i] += rates->tank[i] * now.length_h;
        return now.length_h;
    }
    gf_stores stores;
    stores.stored_kwh = row[GF_OUTAGE_STORED];
    for (int i = 0; i < run->odds->island->kind_count; i++)
        stores.tank[i] = tanks[i];
    const double lasted_h =
        gf_island_run(run->odds->island, working, now.load, now.length_h, &stores);
    row[GF_OUTAGE_STORED] = stores.stored_kwh;
    memcpy(tanks, stores.tank, (size_t)run->odds->tank_count * sizeof *tanks);
    run->work += 3 * run->odds->island->kind_count;
    return lasted_h;
}

static void carry_with_tanks(gf_histories *run, int state, slice now, double weight,
                             gf_outage_states *outage_states)
{
    const double *working = gf_failure_chain_working(&run->odds->chain, state);
    const size_t width = run->rules.width;
    gf_stores rates;
    size_t kept = 0;

    gf_island_rates(run->odds->island, working, now.load, &rates);
    run->work += (double)outage_states->count + 1 + 2 * run->odds->tank_count;
    outage_states->chance = 0;
    for (size_t i = 0; i < outage_states->count; i++) {
        double *row = &outage_states->rows[i * width];
        const double lasted_h = carry(run, working, &rates, now, row);

        if (lasted_h < now.length_h - GF_ISLAND_INSTANT_H) {
            record_loss(run, weight * row[GF_OUTAGE_CHANCE], now.start_h + lasted_h);
            continue;
        }
        outage_states->chance += row[GF_OUTAGE_CHANCE];
        if (kept < i)
            memcpy(&outage_states->rows[kept * width], row, width * sizeof *row);
        kept++;
    }
    outage_states->count = kept;
}

static inline void carry_without_tanks(gf_histories *run, int state, slice now, double weight,
                                       gf_outage_states *outage_states)
{
    const gf_island *island = run->odds->island;
    const double rate_kw = gf_island_battery_rate(island, run->odds->engines[state], now.load);
    const double full_kwh = island->battery_kwh;
    const double *end = &outage_states->rows[outage_states->count * GF_OUTAGE_TANKS];
    double *kept = outage_states->rows;
    double kept_chance = 0;

    run->work += (double)(outage_states->count + 1);
    for (const double *row = kept; row < end; row += GF_OUTAGE_TANKS) {
        const double chance = row[GF_OUTAGE_CHANCE];
        double stored_kwh = row[GF_OUTAGE_STORED] + rate_kw * now.length_h;

        if (stored_kwh < 0) {
            const double lasted_h = row[GF_OUTAGE_STORED] / -rate_kw;

            if (lasted_h < now.length_h - GF_ISLAND_INSTANT_H) {
                record_loss(run, weight * chance, now.start_h + lasted_h);
                continue;
            }
            stored_kwh = 0;
        }
        kept[GF_OUTAGE_CHANCE] = chance;
        kept[GF_OUTAGE_STORED] = gf_min(stored_kwh, full_kwh);
        kept += GF_OUTAGE_TANKS;
        kept_chance += chance;
    }
    outage_states->count = (size_t)(kept - outage_states->rows) / GF_OUTAGE_TANKS;
    outage_states->chance = kept_chance;
}

/* `weight` turns the outage states' chances into chances of the outage. */
static inline void carry_all(gf_histories *run, int state, slice now, double weight,
                             gf_outage_states *outage_states)
{
    if (run->odds->tank_count > 0)
        carry_with_tanks(run, state, now, weight, outage_states);
    else
        carry_without_tanks(run, state, now, weight, outage_states);
}

static void simulate_hour(gf_histories *run, int hour, int age, gf_outage_states *sufficient)
{
    const gf_island *island = run->odds->island;
    double end_h = gf_min(age + 1, run->odds->durations_h[run->odds->duration_count - 1]);
    slice slices[GF_ISLAND_MOST_PHASES];
    int count = 0;

    for (int phase = island->phase_count - 1; phase >= 0; phase--) {
        const double start_h = gf_max(island->phases[phase].start_h, age);

        if (start_h < end_h) {
            slices[count++] =
                (slice){start_h, end_h - start_h, gf_phase_load(&island->phases[phase], hour)};
            end_h = start_h;
        }
    }
    while (count-- > 0) {
        if (sufficient->count > 0)
            carry_all(run, 0, slices[count], run->odds->sufficient[age], sufficient);
        for (int state = run->odds->first_insufficient; state <= run->last_live; state++)
            if (run->outage_states[state].count > 0)
                carry_all(run, state, slices[count], 1, &run->outage_states[state]);
    }
}

void gf_follow_histories(gf_histories *run, int start_hour, double most_work)
{
    const int states = run->odds->chain.state_count;
    double row[GF_OUTAGE_TANKS + GF_ISLAND_MOST_KINDS] = {[GF_OUTAGE_CHANCE] = 1};
    gf_outage_states sufficient = {row, 1, 1};
    gf_stores stores;

    gf_island_start(run->odds->island, start_hour, &stores);
    row[GF_OUTAGE_STORED] = stores.stored_kwh;
    memcpy(&row[GF_OUTAGE_TANKS], stores.tank, (size_t)run->odds->tank_count * sizeof *row);
    for (int state = 0; state < states; state++)
        run->outage_states[state] = (gf_outage_states){.rows = run->outage_states[state].rows};
    run->last_live = -1;
    for (int age = 0; age < run->odds->chain.hours && run->work <= most_work; age++) {
        for (int kind = 0; kind < run->odds->chain.kind_count; kind++)
            fail_units(run, kind, age);
        for (int state = run->odds->first_insufficient; sufficient.count > 0 && state < states;
             state++)
            merge_into(run, &sufficient, run->odds->leaving[age * states + state], state);
        run->work += (states - run->odds->first_insufficient) / 4.0;
        if (run->odds->sufficient[age] == 0)
            sufficient.count = 0;
        simulate_hour(run, (start_hour + age) % GF_HOURS, age, &sufficient);
        while (run->last_live >= 0 && run->outage_states[run->last_live].count == 0)
            run->last_live--;
        if (sufficient.count == 0 && run->last_live < 0)
            return;
    }
}
