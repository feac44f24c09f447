/* Serving. The expected values were worked out apart from the library, by the formulas of
 * gpufarm-models(7): Llama 3.1 70B at FP8, 1,000 tokens in and out and 50 ms, is best on two H200s
 * with 214 requests, at 2,147 tokens a second a GPU. */
#include "support.h"

#define JOB                                                                                        \
    "workload:\n  model: llama-3.1-70b\n  precision: fp8\n"                                        \
    "  serving: {rate: 2M tokens/s, time_per_token: 50 ms}\n"

static const gf_site *sized(void)
{
    return site_of("compute: {system: dgx-h200}\n" JOB);
}

static const gf_site *with_nodes(int nodes)
{
    return site_with(sized(), text_of("compute.nodes=%d", nodes));
}

TEST(the_job_takes_the_fewest_nodes_that_give_its_rate)
{
    const gf_site *site = sized();

    assert_near(number_of(site, "serving.gpus_per_replica"), 2, 0);
    assert_near(number_of(site, "serving.concurrency"), 214, 0);
    assert_close(number_of(site, "compute.gpu_tokens_per_s"), 2147, 0.001);
    assert_near(number_of(site, "compute.nodes"), 117, 0); /* 2e6 / 2,147 / 8 = 116.4 */
    assert_string_equal(word_of(site, "serving.limit"), "latency");
    assert_true(passes(site));
    assert_true(finds(with_nodes(116), "serving-capacity"));
}

TEST(the_report_gives_a_range_and_says_what_it_rests_on)
{
    const char *path = project_path("examples/serving.yaml");
    const char *report = run(text_of("gpufarm-work --full '%s'", path)).out;

    assert_contains(report, "816 to 1,072"); /* 931.5 over and times 1.15, in whole nodes */
    assert_contains(report, "tuned benchmarks");
    assert_contains(report, "planned");
    assert_contains(run(text_of("gpufarm-work '%s' --format html", path)).out, "A longer wait");
}

TEST(a_site_that_also_trains_says_the_same)
{
    write_file("site.yaml",
               "compute:\n"
               "  - {name: a, system: dgx-h100, nodes: 8, workload: {training: {tokens: 1B}}}\n"
               "  - {name: b, system: dgx-h200, nodes: 1, workload: {serving: {}}}\n"
               "workload: {model: llama-3.1-70b}");
    const char *report = run("gpufarm-work site.yaml --format markdown").out;

    assert_contains(report, "tuned benchmarks on NVIDIA");
    assert_contains(report, "planned");
}

TEST(tokens_are_those_that_the_job_asks_for)
{
    const double millions = 2 * 0.8 * 8760 * 3600;

    assert_close(number_of(sized(), "work.million_tokens_per_year"), millions, 1e-9);
    assert_close(number_of(with_nodes(234), "work.million_tokens_per_year"), millions, 1e-9);
    assert_true(number_of(with_nodes(234), "cost.per_million_tokens") >
                1.8 * number_of(sized(), "cost.per_million_tokens"));
    assert_close(number_of(sized(), "serving.energy_kwh_per_million_tokens") * millions,
                 number_of(sized(), "energy.load_kwh"), 1e-9);
}

TEST(each_loss_slows_the_same_replica_once)
{
    static const char *const losses[] = {
        "compute.power_cap=400 W", "cooling.inlet_temperature=45 C", "network.oversubscription=4",
        "storage.throughput=20 GB/s"};
    const gf_site *site = site_with(site_with(with_nodes(64), "workload.serving.concurrency=100"),
                                    "workload.serving.gpus_per_replica=2");

    for (size_t i = 0; i < GF_COUNT(losses); i++) {
        const gf_site *slow = site_with(site, losses[i]);
        const double speed = number_of(slow, "work.speed");

        assert_true(speed < 0.99);
        assert_close(number_of(slow, "serving.time_per_token_ms") * speed,
                     number_of(site, "serving.time_per_token_ms"), 1e-9);
        assert_close(number_of(slow, "work.million_tokens_per_year") / speed,
                     number_of(site, "work.million_tokens_per_year"), 1e-9);
    }
}

TEST(fewer_gpus_for_the_same_tokens_lose_no_work)
{
    write_file("fp8.yaml", "compute: {system: dgx-h200}\nfinance: {cloud_price: $3/h}\n" JOB);
    write_file("bf16.yaml", "extends: fp8.yaml\nworkload: {precision: bf16}");
    assert_contains(run("gpufarm-diff bf16.yaml fp8.yaml --format markdown").out,
                    "Equal work costs least in the new site");
    assert_string_equal(run("gpufarm-diff bf16.yaml fp8.yaml --get payback.recovered_per_year").out,
                        "0\n");
}

TEST(stating_the_chosen_replica_changes_nothing)
{
    const gf_site *site = site_with(site_with(sized(), "workload.serving.gpus_per_replica=2"),
                                    "workload.serving.concurrency=214");

    assert_near(number_of(site, "cost.per_million_tokens"),
                number_of(sized(), "cost.per_million_tokens"), 0);
    assert_true(passes(site));
}

TEST(a_stated_speed_stands_in)
{
    assert_near(number_of(site_with(sized(), "workload.tokens_per_second=2500"), "compute.gpus"),
                800, 0);
}

TEST(a_precision_that_the_gpu_lacks_gives_no_gain)
{
    const gf_site *site = site_with(with_nodes(4), "compute.system=dgx-a100");

    assert_near(number_of(site, "serving.tokens_per_s"),
                number_of(site_with(site, "workload.precision=bf16"), "serving.tokens_per_s"), 0);
    assert_remedies_clear(site, "gpu-precision");
}

/* Six GPUs hold one replica of four, since a replica does not straddle nodes. */
TEST(a_replica_stays_within_a_node)
{
    const gf_site *site = site_of("compute: {gpu: h200, gpus_per_node: 6, nodes: 4}\n" JOB);

    assert_near(
        number_of(site_with(site, "workload.serving.gpus_per_replica=4"), "serving.replicas"), 4,
        0);
}

/* 812 GB of weights need more than the 8 x 77 GB that a DGX H100 can fill. */
TEST(a_model_that_needs_two_nodes_gets_them)
{
    const gf_site *site = site_of(
        "compute: {system: dgx-h100}\nworkload: {model: llama-3.1-405b, serving: {rate: 1}}");

    assert_near(number_of(site, "compute.nodes"), 2, 0);
    assert_remedies_clear(site_with(site, "compute.nodes=1"), "model-memory");
}

TEST(the_remedies_work)
{
    const gf_site *site = with_nodes(10);

    assert_remedies_clear(site, "serving-capacity");
    assert_remedies_clear(site_with(site, "workload.tokens_per_second=2500"), "serving-capacity");
    assert_remedies_clear(site_with(site, "workload.serving.gpus_per_replica=128"),
                          "serving-capacity");
    assert_remedies_clear(site_with(site, "workload.serving.time_per_token=1 ms"),
                          "serving-latency");
    assert_remedies_clear(site_with(site, "workload.serving.concurrency=1000"), "serving-latency");
    assert_remedies_clear(site_with(site_with(site, "workload.serving.concurrency=1000"),
                                    "workload.serving.gpus_per_replica=1"),
                          "model-memory");
}

TEST(a_group_has_one_job)
{
    assert_contains(
        refusal_of("compute: {system: dgx-h200, nodes: 8}\n" JOB "  training: {tokens: 1T}"),
        "both train and serve");
}
