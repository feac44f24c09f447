/* The outage models against plain, slow calculations, on seeded random islands. */
#include <gsl/gsl_rng.h>
#include <math.h>

#include "model/outage/durations.h"
#include "model/outage/endurance.h"
#include "model/outage/survival.h"
#include "support.h"

enum {
    MOST_KINDS = 3
};

typedef struct sample {
    gf_island island;
    gf_generator kinds[MOST_KINDS];
    double net_kw[2][GF_HOURS], start_kwh[GF_HOURS];
} sample;

static double between(gsl_rng *rng, double low, double high)
{
    return low + (high - low) * gsl_rng_uniform(rng);
}

static gf_generator engines(double count, double unit_kw, double tank)
{
    return (gf_generator){.count = count,
                          .derated_kw = unit_kw,
                          .fuel_per_kwh = 0.25,
                          .tank = tank,
                          .availability = 0.98,
                          .start_failure = 0.1,
                          .time_to_failure_h = 100};
}

/* About 100 kW of load under solar, repeating after `period` hours, with one step of shedding. */
static void draw_island(gsl_rng *rng, int kind_count, int period, double tank_l, sample *made)
{
    const double solar_kw = between(rng, 0, 300);
    const double battery_kwh = between(rng, 0, 600);

    made->island =
        (gf_island){.phases = {{0, made->net_kw[0]}, {between(rng, 0, 5), made->net_kw[1]}},
                    .phase_count = 2,
                    .kinds = made->kinds,
                    .kind_count = kind_count,
                    .battery_kwh = battery_kwh,
                    .battery_kw = between(rng, 60, 160),
                    .efficiency = between(rng, 0.8, 1),
                    .start_kwh = made->start_kwh};
    for (int hour = 0; hour < GF_HOURS; hour++) {
        const double load_kw = between(rng, 70, 120);
        const double sun_kw =
            solar_kw * gf_max(sin((hour % 24 - 6) / 3.82), 0) * between(rng, 0.3, 1);
        const bool is_new = hour < period;

        made->net_kw[0][hour] = is_new ? load_kw - sun_kw : made->net_kw[0][hour - period];
        made->net_kw[1][hour] = is_new ? 0.8 * load_kw - sun_kw : made->net_kw[1][hour - period];
        made->start_kwh[hour] =
            is_new ? between(rng, 0, battery_kwh) : made->start_kwh[hour - period];
    }
    for (int i = 0; i < kind_count; i++) {
        const double count = kind_count == 1 ? 3 : 1;
        const double unit_kw = between(rng, 30, 90);

        made->kinds[i] = engines(count, unit_kw, between(rng, 0, tank_l));
        if (gsl_rng_uniform(rng) < 0.3)
            made->kinds[i].tank = INFINITY;
        made->kinds[i].idle_fuel_per_h = between(rng, 0, 2);
        made->kinds[i].min_load = between(rng, 0, 0.4);
        made->kinds[i].time_to_failure_h = between(rng, 5, 50);
    }
}

/* The time lasted through one hour of an outage, which may hold the change of phase. */
static double through_hour(const gf_island *island, const double *working, int start, int age,
                           gf_stores *stores)
{
    const int hour = (start + age) % GF_HOURS;
    const double before_h = gf_clamp(island->phases[1].start_h - age, 0, 1);
    const double lasted_h =
        gf_island_run(island, working, gf_phase_load(&island->phases[0], hour), before_h, stores);

    if (lasted_h < before_h)
        return lasted_h;
    const double after_h = gf_island_run(island, working, gf_phase_load(&island->phases[1], hour),
                                         1 - before_h, stores);
    return after_h < 1 - before_h ? before_h + after_h : 1;
}

static double plodded_h(const gf_island *island, int start)
{
    double working[MOST_KINDS] = {0};
    gf_stores stores;

    for (int i = 0; i < island->kind_count; i++)
        working[i] = island->kinds[i].count;
    gf_island_start(island, start, &stores);
    for (int age = 0; age < GF_HOURS; age++) {
        const double lasted_h = through_hour(island, working, start, age, &stores);

        if (lasted_h < 1)
            return age + lasted_h;
    }
    return GF_HOURS;
}

static void endure(const gf_island *island, double *hours)
{
    gf_arena arena = {0};

    gf_endurance(island, &arena, hours);
    gf_arena_free(&arena);
}

static double chance_of(const gf_island *island, double hours, double effort, int *starts)
{
    gf_arena arena = {0};
    double chance = NAN;

    *starts = gf_survival(island, &hours, 1, (gf_survival_effort){effort, 1}, &arena, &chance);
    gf_arena_free(&arena);
    return chance;
}

static double exact_chance(const gf_island *island, double hours)
{
    int starts = 0;
    const double chance = chance_of(island, hours, GF_SURVIVAL_EFFORT, &starts);

    assert_int_equal(starts, GF_HOURS);
    return chance;
}

static sample made;
static double lasted_h[GF_HOURS];
static double longer_h[GF_HOURS];

TEST(leaping_equals_going_hour_by_hour)
{
    gsl_rng *rng = gsl_rng_alloc(gsl_rng_mt19937);

    for (int round = 0; round < 24; round++) {
        draw_island(rng, round % (MOST_KINDS + 1), GF_HOURS, round < 12 ? 500 : 30000, &made);
        endure(&made.island, lasted_h);
        for (int start = round; start < GF_HOURS; start += 397)
            assert_near(lasted_h[start], plodded_h(&made.island, start), 1e-6);
    }
    gsl_rng_free(rng);
}

/* Every other island has small generators without a tank, and half start with a full battery. */
static void draw_varied_island(gsl_rng *rng, int round)
{
    draw_island(rng, round % MOST_KINDS, GF_HOURS, 2000, &made);
    for (int i = 0; round % 2 && i < made.island.kind_count; i++)
        made.kinds[i] = engines(made.kinds[i].count, made.kinds[i].derated_kw / 3, INFINITY);
    for (int hour = 0; round % 4 < 2 && hour < GF_HOURS; hour++)
        made.start_kwh[hour] = made.island.battery_kwh;
    made.island.battery_kw += round % 5 ? 60 : 0;
}

TEST(screening_gives_what_following_every_start_does)
{
    gsl_rng *rng = gsl_rng_alloc(gsl_rng_mt19937);

    for (int round = 0; round < 24; round++) {
        gf_arena arena = {0};

        draw_varied_island(rng, round);
        const double shortest_h = gf_endurance(&made.island, &arena, lasted_h).hours;
        /* The last is just what one start lasts, so that rounding decides. */
        const double durations_h[] = {0.4, 3, between(rng, 1, 30), gf_min(lasted_h[round], 720)};

        assert_near(gf_shortest_endurance_h(&made.island, &arena), shortest_h, 1e-7);
        for (size_t i = 0; i < GF_COUNT(durations_h); i++)
            assert_near(gf_share_enduring(&made.island, durations_h[i], &arena),
                        gf_share_lasting(lasted_h, durations_h[i]), 1e-12);
        gf_arena_free(&arena);
    }
    gsl_rng_free(rng);
}

static double chance_with(gf_survival_effort effort, double hours)
{
    gf_arena arena = {0};
    double chance = NAN;

    assert_true(gf_survival(&made.island, &hours, 1, effort, &arena, &chance) > 0);
    gf_arena_free(&arena);
    return chance;
}

TEST(stopping_early_leaves_the_chance_on_its_side_of_the_limit)
{
    static const double offsets[] = {-0.3, -1e-2, -1e-6, 1e-6, 1e-2, 0.3};
    const double effort = GF_SURVIVAL_EFFORT / 500;
    gsl_rng *rng = gsl_rng_alloc(gsl_rng_mt19937);

    for (int round = 1; round < 24; round += round % MOST_KINDS == 1 ? 1 : 2) {
        draw_varied_island(rng, round);
        const double chance = chance_with((gf_survival_effort){effort, 1}, 5.5);

        for (size_t i = 0; i < GF_COUNT(offsets); i++) {
            const double limit = chance + offsets[i];

            assert_int_equal(chance_with((gf_survival_effort){effort, 1, limit}, 5.5) > limit,
                             offsets[i] < 0);
        }
    }
    gsl_rng_free(rng);
}

TEST(the_chance_is_the_same_on_any_number_of_threads)
{
    gsl_rng *rng = gsl_rng_alloc(gsl_rng_mt19937);

    draw_island(rng, 1, GF_HOURS, 300, &made);
    const double alone = chance_with((gf_survival_effort){GF_SURVIVAL_EFFORT, 1}, 8);

    assert_between(alone, 0.01, 0.99);
    assert_true(chance_with((gf_survival_effort){GF_SURVIVAL_EFFORT, 3}, 8) == alone);
    gsl_rng_free(rng);
}

static void add_battery(gsl_rng *rng, sample *to)
{
    const double growth = between(rng, 1, 2);

    to->island.battery_kwh *= growth;
    to->island.battery_kw *= between(rng, 1, 1.5);
    for (int hour = 0; hour < GF_HOURS; hour++)
        to->start_kwh[hour] *= growth;
}

TEST(more_battery_never_shortens_any_outage)
{
    gsl_rng *rng = gsl_rng_alloc(gsl_rng_mt19937);

    for (int round = 0; round < 16; round++) {
        draw_island(rng, round % (MOST_KINDS + 1), GF_HOURS, 1000, &made);
        endure(&made.island, lasted_h);
        add_battery(rng, &made);
        endure(&made.island, longer_h);
        for (int start = 0; start < GF_HOURS; start++)
            assert_true(longer_h[start] >= lasted_h[start] - 1e-6);
    }
    gsl_rng_free(rng);
}

TEST(more_battery_never_lowers_the_chance)
{
    gsl_rng *rng = gsl_rng_alloc(gsl_rng_mt19937);

    for (int round = 0; round < 18; round++) {
        draw_island(rng, 1 + round % MOST_KINDS, 24, 400, &made);
        const double before = exact_chance(&made.island, 10);
        add_battery(rng, &made);
        assert_between(exact_chance(&made.island, 10), before - 1e-9, 1);
    }
    gsl_rng_free(rng);
}

enum {
    SHORT_H = 6,
    UNITS = 3
};

/* A unit works for 0 to SHORT_H whole hours. */
static double chance_of_working(const gf_generator *kind, int hours)
{
    const double starts = kind->availability * (1 - kind->start_failure);
    const double at_least = hours == 0 ? 1 : starts * exp(-hours / kind->time_to_failure_h);

    return at_least - (hours == SHORT_H ? 0 : starts * exp(-(hours + 1) / kind->time_to_failure_h));
}

static bool outlasts(const gf_island *island, int start, const int *works_h)
{
    gf_stores stores;

    gf_island_start(island, start, &stores);
    for (int age = 0; age < SHORT_H; age++) {
        double working[MOST_KINDS] = {0};

        for (int unit = 0; unit < UNITS; unit++)
            working[unit % island->kind_count] += works_h[unit] > age;
        if (through_hour(island, working, start, age, &stores) < 1)
            return false;
    }
    return true;
}

static double enumerated_chance(const gf_island *island)
{
    enum {
        WAYS = SHORT_H + 1
    };
    double sum = 0;

    for (int history = 0; history < WAYS * WAYS * WAYS; history++) {
        const int works_h[UNITS] = {history % WAYS, history / WAYS % WAYS, history / WAYS / WAYS};
        double chance = 1;

        for (int unit = 0; unit < UNITS; unit++)
            chance *= chance_of_working(&island->kinds[unit % island->kind_count], works_h[unit]);
        for (int start = 0; start < 24; start++)
            sum += outlasts(island, start, works_h) ? chance / 24 : 0;
    }
    return sum;
}

TEST(the_chance_equals_the_sum_over_every_history)
{
    gsl_rng *rng = gsl_rng_alloc(gsl_rng_mt19937);

    for (int round = 0; round < 30; round++) {
        draw_island(rng, round % 2 ? 1 : UNITS, 24, round % 3 ? 200 : 5000, &made);
        assert_near(exact_chance(&made.island, SHORT_H), enumerated_chance(&made.island), 1e-9);
    }
    gsl_rng_free(rng);
}

/* A load that goes round `pattern_kw`, without a battery. */
static void plain_island(const double *pattern_kw, int length, gf_generator kind)
{
    for (int hour = 0; hour < GF_HOURS; hour++)
        made.net_kw[0][hour] = pattern_kw[hour % length];
    made.kinds[0] = kind;
    made.island = (gf_island){.phases = {{0, made.net_kw[0]}},
                              .phase_count = 1,
                              .kinds = made.kinds,
                              .kind_count = 1,
                              .efficiency = 1};
}

/* The example of survival_gen_only in REopt.jl, src/outagesim/backup_reliability.jl. */
TEST(two_generators_as_in_reopt)
{
    static const double load_kw[] = {1, 2, 2, 1};
    gf_generator kind = engines(2, 1, INFINITY);

    kind.availability = 1;
    kind.start_failure = 0;
    kind.time_to_failure_h = -1 / log(1 - 0.2);
    plain_island(load_kw, 4, kind);
    assert_near(exact_chance(&made.island, 1), (0.96 + 0.64 + 0.64 + 0.96) / 4, 1e-9);
    assert_near(exact_chance(&made.island, 2), (0.4096 + 0.4096 + 0.6144 + 0.8704) / 4, 1e-9);
    assert_near(exact_chance(&made.island, 3), (0.262144 + 0.393216 + 0.557056 + 0.262144) / 4,
                1e-9);
}

TEST(k_out_of_n_is_binomial_for_any_duration)
{
    static const double load_kw = 300;
    const double works = 0.98 * 0.9 * exp(-30.25 / 100);

    plain_island(&load_kw, 1, engines(4, 100, INFINITY));
    assert_near(exact_chance(&made.island, 30.25), pow(works, 4) + 4 * pow(works, 3) * (1 - works),
                1e-9);
}

TEST(generators_that_never_start_or_never_fail)
{
    static const double load_kw = 100;
    gf_generator kind = engines(2, 100, INFINITY);

    kind.start_failure = 1;
    plain_island(&load_kw, 1, kind);
    assert_near(exact_chance(&made.island, 5), 0, 1e-12);
    kind.start_failure = 0;
    kind.availability = 1;
    kind.time_to_failure_h = 1e12;
    plain_island(&load_kw, 1, kind);
    assert_near(exact_chance(&made.island, 720), 1, 1e-12);
    kind.time_to_failure_h = 1e-9;
    plain_island(&load_kw, 1, kind);
    assert_near(exact_chance(&made.island, 0.01), 0, 1e-12);
}

TEST(joining_histories_moves_the_chance_little)
{
    gsl_rng *rng = gsl_rng_alloc(gsl_rng_mt19937);
    int starts = 0;

    for (int round = 0; round < 4; round++) {
        draw_island(rng, 1, 24, 0, &made);
        made.kinds[0] = engines(5, 25, INFINITY);
        made.kinds[0].time_to_failure_h = 1100;
        const double fine = exact_chance(&made.island, 168);
        assert_near(chance_of(&made.island, 168, 2e6, &starts), fine, 2e-4);
    }
    gsl_rng_free(rng);
}

TEST(too_little_effort_is_owned_up_to)
{
    gsl_rng *rng = gsl_rng_alloc(gsl_rng_mt19937);
    int starts = 0;

    draw_island(rng, 1, GF_HOURS, 1e6, &made);
    const double whole = exact_chance(&made.island, 4);
    assert_near(chance_of(&made.island, 4, 5e4, &starts), whole, 0.03);
    assert_between(starts, 120, GF_HOURS / 5.0);
    assert_true(isnan(chance_of(&made.island, 4, 10, &starts)));
    assert_int_equal(starts, 0);
    gsl_rng_free(rng);
}
