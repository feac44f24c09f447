/* dcgm-exporter's series as fleets really have them: scraped, or queried from Prometheus. */
#include <string.h>

#include "core/text.h"
#include "logs.h"

#define UUID "UUID=\"GPU-5b4e07f6-3a86-4340-039d-25f2a83cdc43\""
#define ON(host, uuid) "gpu=\"0\",Hostname=\"" host "\",UUID=\"" uuid "\""
#define SLICE(id, profile) ON("n", "a") ",GPU_I_ID=\"" id "\",GPU_I_PROFILE=\"" profile "\""
#define POWER "DEV_POWER_USAGE"

enum {
    START = 1772445600,
    STEP_S = 30,
    STEPS = 20 /* ten minutes, in which 600 W make 0.1 kWh */
};

typedef struct series {
    const char *name, *labels;
    double value, rise; /* at each step */
    int from, to;       /* steps; 0 for the last */
} series;

static const char *scrapes(const series *all)
{
    gf_text log = {0};

    for (int step = 0; step <= STEPS; step++) {
        gf_text_format(&log, "%d\n", START + STEP_S * step);
        for (const series *s = all; s->name; s++)
            if (step >= s->from && step <= (s->to ? s->to : STEPS))
                gf_text_format(&log, "DCGM_FI_%s{%s} %.15g\n", s->name,
                               s->labels ? s->labels : ON("n", "a"), s->value + s->rise * step);
    }
    const char *text = text_of("%s", gf_text_get(&log));
    gf_text_free(&log);
    return text;
}

/* The same series as a range query gives them, `lag_s` later. */
static const char *query(const series *all, int lag_s)
{
    gf_text log = {0};

    gf_text_add(&log, "{\"status\":\"success\",\"data\":{\"resultType\":\"matrix\",\"result\":[");
    for (const series *s = all; s->name; s++) {
        gf_text_format(&log, "%s{\"metric\":{\"__name__\":\"DCGM_FI_%s\",\"", s > all ? "," : "",
                       s->name);
        for (const char *at = s->labels ? s->labels : ON("n", "a"); *at; at++)
            gf_text_add(&log, *at == '=' ? "\":" : *at == ',' ? ",\"" : (char[]){*at, 0});
        gf_text_add(&log, "},\"values\":[");
        for (int step = s->from; step <= (s->to ? s->to : STEPS); step++)
            gf_text_format(&log, "%s[%d,\"%.15g\"]", step > s->from ? "," : "",
                           START + lag_s + STEP_S * step, s->value + s->rise * step);
        gf_text_add(&log, "]}");
    }
    const char *text = text_of("%s]}}", gf_text_get(&log));
    gf_text_free(&log);
    return text;
}

#define SERIES(...) ((const series[]){__VA_ARGS__, {NULL}})

/* Scraped and queried alike. `said` is NULL where nothing should be. */
static void assert_both(const series *all, const char *figure, double expected, const char *said)
{
    const char *const logs[] = {scrapes(all), query(all, 0)};

    for (size_t i = 0; i < GF_COUNT(logs); i++) {
        const audit_outcome a = audit_of(logs[i]);

        assert_near(audited(a, figure), expected, 1e-9);
        if (said)
            assert_contains(a.messages, said);
        else
            assert_string_equal(a.messages, "");
    }
}

static audit_outcome audit_two(const char *first, const char *second)
{
    return audit_files(
        (const char *const[]){write_file("a.log", first), write_file("b.log", second), NULL});
}

TEST(each_new_name_has_its_unit)
{
    const series *all =
        SERIES({"DEV_GPU_TEMP_CELSIUS", NULL, 84}, {"DEV_MEMORY_TEMP_CELSIUS", NULL, 70},
               {"DEV_BOARD_POWER_RAW_WATTS", NULL, 500}, {"DEV_GPU_UTIL_RATIO", NULL, 0.95},
               {"DEV_SM_CLOCK_HERTZ", NULL, 1.2e9}, {"DEV_SM_MAX_CLOCK_HERTZ", NULL, 1.6e9},
               {"DEV_GPU_ENERGY_JOULES_TOTAL", NULL, 5, 18000}, {"DEV_XID_ERROR", NULL, 79},
               {"DEV_BOARD_POWER_LIMIT_ENFORCED_WATTS", NULL, 650},
               {"DEV_GPU_THERMAL_THROTTLE_SECONDS_TOTAL", NULL, 0, 2});

    assert_both(all, "max_temperature_c", 84, NULL);
    assert_both(all, "max_memory_temperature_c", 70, NULL);
    assert_both(all, "mean_gpu_power_w", 500, NULL);
    assert_both(all, "utilization", 0.95, NULL);
    assert_both(all, "energy_kwh", 0.1, NULL);
    assert_both(all, "power_limit_w", 650, NULL);
    assert_both(all, "throttle_loss_gpus", 0.25, NULL);
    assert_both(SERIES({"PROF_GR_ENGINE_UTIL_RATIO", NULL, 0.4}), "utilization", 0.4, NULL);
    assert_both(SERIES({"DEV_CLOCKS_EVENT_REASON_SW_THERM_SLOWDOWN_NS", NULL, 7},
                       {"DEV_CLOCKS_EVENT_REASON_HW_THERM_SLOWDOWN_NS", NULL, 0, 1e9}),
                "throttled_share", 1, NULL);
}

TEST(both_names_of_a_quantity_count_once)
{
    const series *all = SERIES({POWER, NULL, 600}, {"DEV_BOARD_POWER_WATTS", NULL, 600},
                               {"DEV_TOTAL_ENERGY_CONSUMPTION", NULL, 0, 18e6},
                               {"DEV_GPU_ENERGY_JOULES_TOTAL", NULL, 0, 18e3});

    assert_both(all, "samples", STEPS + 1, NULL);
    assert_both(all, "energy_kwh", 0.1, NULL);
    const audit_outcome a = audit_two(scrapes(SERIES({POWER, NULL, 600})),
                                      scrapes(SERIES({"DEV_BOARD_POWER_WATTS", NULL, 600})));
    assert_near(audited(a, "energy_kwh"), 0.1, 1e-9);
    assert_contains(a.messages, "two logs cover the same time");
}

TEST(a_ratio_shows_its_unit_by_its_values)
{
    const char *ratio = "DEV_GPU_UTIL_RATIO";

    /* 1, 2, ... 21 percent. */
    assert_both(SERIES({ratio, NULL, 1, 1}), "utilization", 0.11, "DCGM 4.6's percentage");
    assert_both(SERIES({ratio, NULL, 1, -0.03125}), "utilization", 0.6875, NULL);
    assert_both(SERIES({ratio, NULL, 1}), "utilization", 1, "only ever 0 or 1");
    assert_both(SERIES({ratio, NULL, 1}, {ratio, ON("m", "b"), 51}), "utilization", 0.26,
                "for 2 of 2 GPUs");
    assert_both(SERIES({ratio, NULL, 0.5}, {ratio, ON("m", "b"), 70}), "utilization", 0.6,
                "for 1 of 2 GPUs");
}

TEST(mig_slices_weigh_by_size_and_share_their_power)
{
    const char *engine = "PROF_GR_ENGINE_ACTIVE";
    const series *all = SERIES(
        {POWER, SLICE("1", "4g.40gb"), 600}, {POWER, SLICE("9", "1g.10gb"), 600},
        {"DEV_TOTAL_ENERGY_CONSUMPTION", SLICE("1", "4g.40gb"), 0, 18e6},
        {"DEV_TOTAL_ENERGY_CONSUMPTION", SLICE("9", "1g.10gb"), 0, 18e6}, {"DEV_GPU_UTIL", NULL, 0},
        {engine, SLICE("1", "4g.40gb"), 1}, {engine, SLICE("9", "1g.10gb") ",pod=\"p\"", 0.5},
        {engine, SLICE("9", "1g.10gb") ",pod=\"q\"", 0.5});

    assert_both(all, "utilization", (4 + 0.5) / 5, "graphics engine's activity");
    assert_both(all, "mean_gpu_power_w", 600, "MIG");
    assert_both(all, "energy_kwh", 0.1, "MIG");
    assert_both(SERIES({engine, SLICE("1", ""), 1}, {engine, SLICE("2", ""), 0.5}), "utilization",
                0.75, "of one size");
    assert_both(
        SERIES({POWER, SLICE("1", "7g.80gb"), 600}, {"DEV_GPU_UTIL", SLICE("1", "7g.80gb")}),
        "busy_gpu_power_w", 600, "by their power");
    assert_both(SERIES({"DEV_GPU_UTIL", NULL, 0}, {engine, NULL, 0.5}), "utilization", 0, NULL);
}

TEST(power_stands_in_for_a_counter_that_is_stuck_but_not_for_one_that_is_slow)
{
    const char *joules = "DEV_GPU_ENERGY_JOULES_TOTAL";

    assert_both(SERIES({POWER, NULL, 600}, {joules, NULL, 5e6}, {POWER, ON("m", "b"), 300},
                       {joules, ON("m", "b"), 0, 18000}),
                "energy_kwh", 0.2, "for 1 of 2 GPUs, the energy counter stood still");
    /* Ten steps at the counter's 600 W, and ten at the logged 300 W. */
    assert_both(
        SERIES({POWER, NULL, 300}, {joules, NULL, 0, 18000, 0, 10}, {joules, NULL, 180000, 0, 11}),
        "energy_kwh", 0.075, "stood still");
    /* It catches up after four steps, which are not counted again. */
    assert_both(SERIES({POWER, NULL, 600}, {joules, NULL, 0, 0, 0, 4}, {joules, NULL, 0, 18000, 5}),
                "energy_kwh", 0.1, "stood still");
    assert_both(SERIES({POWER, NULL, 300}, {joules, NULL, 0, 0, 0, 1}, {joules, NULL, 0, 18000, 2}),
                "energy_kwh", 0.1, NULL);
    const audit_outcome a = audit_of(scrapes(SERIES({joules, NULL, 5e6})));
    assert_false(has_audited(a, "energy_kwh"));
    assert_contains(a.messages, "no power is logged");
    assert_contains(
        audit_of("#Entity POWER TOTEC\nGPU 0 600 0\nGPU 0 600 9\nGPU 0 600 9\nGPU 0 600 9\n"
                 "GPU 0 600 9\nGPU 0 600 9\nGPU 0 600 9\n")
            .messages,
        "without times or --interval");
}

TEST(a_gpu_keeps_its_uuid_when_its_host_is_renamed)
{
    const series *restart =
        SERIES({POWER, ON("pod-b", "a"), 600, 0, 11}, {POWER, ON("pod-a", "a"), 600, 0, 0, 10});
    const series *overlap = SERIES({POWER, "gpu=\"0\",Hostname=\"pod-a\"," UUID, 600, 0, 0, 12},
                                   {POWER, "gpu=\"0\",hostname=\"pod-b\"," UUID, 600, 0, 8});

    assert_both(restart, "gpus", 1, "one UUID comes under several host names");
    assert_both(restart, "energy_kwh", 0.1, "one UUID");
    assert_both(overlap, "hosts", 1, "one UUID");
    assert_both(overlap, "energy_kwh", 0.1, "one UUID");
    assert_both(SERIES({POWER, ON("n", "hidden"), 600}, {POWER, ON("m", "hidden"), 600}), "gpus", 2,
                NULL);
    assert_near(audited(audit_of("time,host,index,uuid,power.draw\n10:00:00,n,0,x,100\n"
                                 "10:00:01,m,0,x,100\n10:00:30,n,0,x,100\n10:00:31,m,0,x,100\n"),
                        "gpus"),
                2, 0);
}

TEST(hosts_of_one_name_are_told_apart_by_their_uuids)
{
    const series *two = SERIES({POWER, ON("ubuntu", "a"), 600}, {POWER, ON("ubuntu", "b"), 600});
    const audit_outcome a = audit_two(scrapes(SERIES({POWER, ON("localhost", "a"), 600, 0, 0, 5})),
                                      scrapes(SERIES({POWER, ON("localhost", "b"), 600, 0, 9})));

    assert_both(two, "hosts", 2, "hosts share a name");
    assert_both(two, "energy_kwh", 0.2, "hosts share a name");
    assert_near(audited(a, "hosts"), 2, 0);
    assert_both(SERIES({POWER, ON("n", "a"), 600, 0, 0, 5}, {POWER, ON("n", "b"), 600, 0, 9}),
                "hosts", 1, "a new UUID follows another");
    assert_both(SERIES({POWER, NULL, 600}, {"DEV_GPU_TEMP", "gpu=\"0\",Hostname=\"n\"", 60}),
                "gpus", 2, "with a UUID and without");
    assert_both(SERIES({POWER, "gpu=\"0\",Hostname=\"localhost\",instance=\"n:9400\"", 600},
                       {POWER, "gpu=\"0\",node=\"m\"", 600}),
                "hosts", 2, NULL);
}

TEST(queries_of_one_metric_each_are_joined_though_their_times_differ)
{
    const audit_outcome a = audit_two(
        query(SERIES({"DEV_GPU_UTIL", NULL, 0, 0, 11}, {"DEV_GPU_UTIL", NULL, 100, 0, 0, 10}), 0),
        query(SERIES({POWER, NULL, 700, 0, 0, 10}, {POWER, NULL, 100, 0, 11}), 7));

    assert_string_equal(a.messages, "");
    assert_near(audited(a, "samples"), STEPS + 1, 0);
    assert_near(audited(a, "busy_gpu_power_w"), 700, 1e-9);
    assert_near(audited(a, "idle_gpu_power_w"), 100, 1e-9);
    assert_near(audited(a, "energy_kwh"), 30.0 * (10 * 700 + 400 + 9 * 100) / 3.6e6, 1e-9);
}

#define ANSWER(type, result)                                                                       \
    "{\"status\":\"success\",\"data\":{\"resultType\":\"" type "\",\"result\":[" result "]}}\n"
#define INSTANT(time, value)                                                                       \
    ANSWER("vector", "{\"metric\":{\"__name__\":\"DCGM_FI_DEV_POWER_USAGE\",\"gpu\":\"0\","        \
                     "\"hostname\":\"n\"},\"value\":[" time ",\"" value "\"]}")

TEST(instant_answers_in_a_row_are_a_series_without_its_missing_values)
{
    const audit_outcome a = audit_of(INSTANT("1772445660.5", "800") INSTANT("1772445630.5", "NaN")
                                         INSTANT("1772445600.5", "400"));

    assert_string_equal(a.messages, "");
    assert_near(audited(a, "energy_kwh"), 0.01, 1e-9);
    assert_contains(audit_two(INSTANT("1772445600", "400"), ANSWER("vector", "")).messages,
                    "b.log: warning: the answer has no value");
    assert_near(audited(audit_of("{\"run\": \"a\"}\nindex, power.draw\n0, 100\n"), "gpus"), 1, 0);
}

TEST(an_answer_that_cannot_be_used_is_refused_by_its_cause)
{
    static const char *const cases[][2] = {
        {"{\"status\":\"error\",\"errorType\":\"bad_data\",\"error\":\"exceeded maximum\"}",
         "an error, 'exceeded maximum'"},
        {ANSWER("matrix", "{\"metric\":{\"gpu\":\"0\"},\"values\":[[1,\"2\"]]}"), "no __name__"},
        {ANSWER("matrix", "{\"metric\":{\"__name__\":\"DCGM_FI_DEV_GPU_TEMP\"}}"), "gpu or UUID"},
        {ANSWER("scalar", "1,\"2\""), "neither a matrix nor a vector"},
        {ANSWER("matrix", ""), "no reading of a GPU's power"},
        {INSTANT("1772445600", "9e9"), "'9e9' cannot be a value"},
        {"{\"data\":{\"resultType\":\"matrix\",\"result\":[", "cut short"},
    };
    gf_text large = {0};

    for (size_t i = 0; i < GF_COUNT(cases); i++) {
        const audit_outcome a = audit_of(cases[i][0]);

        assert_null(a.result);
        assert_contains(a.messages, cases[i][1]);
    }
    gf_text_add(&large, INSTANT("1772445600", "400"));
    gf_text_repeat(&large, text_of("%1024s", ""), (size_t)32 * 1024);
    const audit_outcome a = audit_of(gf_text_get(&large));
    gf_text_free(&large);
    assert_contains(a.messages, "may have 32 MB");
}

TEST(the_report_says_what_was_repaired)
{
    write_file("site.yaml", AUDITED_SITE);
    write_file("n.log", scrapes(SERIES({POWER, NULL, 600}, {"DEV_GPU_ENERGY_JOULES_TOTAL"})));
    assert_contains(run("gpufarm-audit site.yaml n.log --format markdown").out,
                    "For 1 of 1 GPUs, the energy counter stood still");
    assert_contains(run("gpufarm-audit site.yaml n.log --format json").out,
                    "For 1 of 1 GPUs, the energy counter stood still");
}
