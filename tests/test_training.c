/* A training run: its speed, its goodput, and what it takes. */
#include <math.h>

#include "model/work/goodput.h"
#include "support.h"

static const gf_site *llama_405b(void)
{
    return site_of("compute: {system: dgx-h100, gpus: 16384}\n"
                   "workload:\n"
                   "  model: llama-3.1-405b\n"
                   "  training: {tokens: 15.6T, sequence: 8192, batch: 16777216}\n");
}

static const gf_site *textbook(void)
{
    return site_of("compute: {system: dgx-h100, nodes: 300}\n"
                   "cooling: {pue: 1.25}\n"
                   "workload:\n"
                   "  model: {parameters: 70B}\n"
                   "  training: {tokens: 15T, mfu: 40%, goodput: 90%}\n");
}

static double days_with(const gf_site *site, const char *setting)
{
    return number_of(site_with(site, setting), "training_run.duration_days");
}

/* arXiv 2407.21783: 400 TFLOPS a GPU, 419 unplanned stops in 54 days, over 90 % of time effective.
 */
TEST(metas_run_is_matched)
{
    const gf_site *site = llama_405b();

    assert_close(number_of(site, "training.mfu") * 989, 400, 0.15);
    assert_close(number_of(site, "training_run.time_between_interruptions_h"), 54 * 24 / 419.0,
                 0.1);
    assert_between(number_of(site, "training_run.goodput"), 0.9, 0.97);
}

/* Llama 3.1 70B multiplies by 69.50e9 parameters, in 80 layers of 8,192. */
TEST(the_speed_follows_the_manuals_formula)
{
    const gf_site *site = site_of("compute: {system: dgx-h100, gpus: 1024}\n"
                                  "workload: {model: llama-3.1-70b, training: {tokens: 1T}}\n");
    const double flops = 989e12 * 0.803;
    const double seconds =
        (1.21 * 6 * 69.5e9 + 3.14 * 12 * 8192 * 80 * 4096) / flops + 448 * 80 * 8192 / 3.35e12;
    const double expected = 1 / (seconds * (1 + 609 * 1024 / 16e6));
    const char *rate = "compute.gpu_tokens_per_s";

    assert_close(number_of(site, rate), expected, 1e-3);
    assert_close(number_of(site_with(site, "workload.training.recompute=true"), rate),
                 0.75 * expected, 1e-3);
}

TEST(a_bare_count_gives_the_textbooks_answer)
{
    const double days = 6 * 70e9 * 15e12 / (2400 * 989e12 * 0.4 * 0.9) / 86400;

    assert_close(days_with(textbook(), "workload.utilization=30%"), days, 1e-9);
    assert_close(days_with(textbook(), "workload.training.mfu=null"), days, 1e-9);
    assert_close(days_with(textbook(), "workload.tokens_per_second=1000"),
                 15e12 / (2400 * 1000 * 0.9) / 86400, 1e-9);
}

/* Daly's formula by hand, for a failure every 3.09 h, saves of 20 s and restarts of 5 minutes. */
TEST(goodput_is_dalys)
{
    const gf_run_stops stops = {1 / (3.09 * 3600), 20, 300};
    const double best_s = gf_best_checkpoint_interval_s(stops);
    const gf_run_time time = gf_run_time_at(stops, best_s);

    assert_close(best_s, sqrt(2 * 20 * 3.09 * 3600), 0.03);
    assert_near(time.goodput, 0.916, 1e-3);
    assert_near(time.goodput + time.saving + time.restarting + time.redone, 1, 1e-12);
    assert_true(gf_run_time_at(stops, best_s * 1.01).goodput < time.goodput);
    assert_true(gf_run_time_at(stops, best_s * 0.99).goodput < time.goodput);
}

TEST(goodput_has_its_limits)
{
    const gf_run_stops never_fails = {0, 20, 300};
    const gf_run_stops free_saves = {1e-4, 0, 300};

    assert_near(gf_run_time_at(never_fails, gf_best_checkpoint_interval_s(never_fails)).goodput, 1,
                0);
    assert_near(gf_run_time_at(never_fails, 180).goodput, 0.9, 1e-12);
    assert_near(gf_run_time_at(free_saves, gf_best_checkpoint_interval_s(free_saves)).goodput,
                exp(-0.03), 1e-12);
    assert_near(gf_run_time_at((gf_run_stops){1, 1e6, 1e6}, 1).goodput, 0, 0);
}

TEST(there_is_one_model_of_failures)
{
    const gf_site *site = site_with(llama_405b(), "upkeep.failure_rates.cable=20%");
    const char *gap = "training_run.time_between_interruptions_h";

    assert_close(number_of(site, gap), number_of(site, "upkeep.time_between_failures_h"), 1e-12);
    assert_true(number_of(site, gap) < 0.5 * number_of(llama_405b(), gap));
}

TEST(a_checkpoint_is_the_models_and_stops_the_run_once)
{
    const gf_site *site = site_with(site_with(llama_405b(), "storage.checkpoint_interval=10min"),
                                    "storage.throughput=1000GB/s");
    const double save_s = 405.85e9 * 13 / 500e9;
    const double gap_s = number_of(site, "upkeep.time_between_failures_h") * 3600;
    const double goodput = 600 / (gap_s * exp(300 / gap_s) * expm1((600 + save_s) / gap_s));

    assert_close(number_of(site, "storage.checkpoint_s"), save_s, 1e-4);
    assert_close(number_of(site, "work.gpu_hours_per_year"), 16384 * 8760 * 0.8 * goodput, 1e-5);
}

TEST(each_limit_slows_the_run_once)
{
    const double days = number_of(textbook(), "training_run.duration_days");
    const gf_site *capped = site_with(textbook(), "compute.power_cap=500W");
    const gf_site *hot = site_with(textbook(), "cooling.inlet_temperature=36C");

    assert_close(number_of(capped, "training_run.duration_days"),
                 days / number_of(capped, "compute.speed"), 1e-9);
    assert_true(number_of(hot, "thermal.speed") < 0.99);
    assert_close(number_of(hot, "training_run.duration_days"),
                 days / number_of(hot, "thermal.speed"), 1e-9);
    assert_close(days_with(textbook(), "network.port_speed=200Gb/s"), days * 1.1, 1e-9);
    assert_close(days_with(textbook(), "storage.throughput=72GB/s"), days * 2, 1e-9);
}

/* DeepSeek-V3 sends each token to 8 experts in 58 layers of 7,168. */
TEST(a_thin_fabric_slows_experts_once)
{
    const gf_site *site = site_of("compute: {system: dgx-b200, gpus: 1024}\n"
                                  "workload: {model: deepseek-v3, precision: fp8,\n"
                                  "           training: {tokens: 1T, goodput: 100%}}\n");
    const double extra_s = 58 * 8 * 7168 * 1.32 * (1 / 12.5e9 - 1 / 50e9) * (1 + 609 * 1024 / 16e6);

    assert_close(days_with(site, "network.port_speed=100Gb/s"),
                 number_of(site, "training_run.duration_days") + 1e12 / 1024 * extra_s / 86400,
                 1e-6);
}

TEST(the_time_adds_up_to_the_run)
{
    const gf_site *site = site_with(llama_405b(), "compute.power_cap=500W");
    const gf_table *table = table_of(site, "training.time");
    double days = 0;

    assert_int_equal(gf_table_rows(table), 5);
    for (size_t row = 0; row < gf_table_rows(table); row++)
        days += cell_of(table, row, "days");
    assert_close(days, number_of(site, "training_run.duration_days"), 1e-9);
}

TEST(energy_carbon_and_cost_are_the_runs)
{
    const gf_site *site = site_with(textbook(), "compute.node_power=10kW");
    const double gpu_hours = 6 * 70e9 * 15e12 / (989e12 * 0.4) / 3600;
    const double kwh = number_of(site, "it.peak_kw") * 1.25 * gpu_hours / 2400 / 0.9;

    assert_close(number_of(site, "training_run.energy_kwh"), kwh, 1e-9);
    assert_close(number_of(site, "training_run.carbon_tonnes"), kwh * 386e-6, 1e-9);
    assert_close(number_of(site, "training_run.cost"),
                 gpu_hours * number_of(site, "cost.per_gpu_hour"), 1e-9);
    assert_close(
        number_of(site_with(textbook(), "finance.cloud_price=$2/h"), "training_run.cloud_cost"),
        gpu_hours * 2, 1e-9);
}

TEST(a_stated_run_keeps_its_figures)
{
    const gf_site *site = site_with(textbook(), "carbon.training_run=10days");

    assert_near(number_of(site, "training_run.duration_days"), 10, 0);
    assert_near(number_of(site, "training.duration_days"), 85.333, 1e-3);
}

/* 70.55e9 parameters at 16 bytes are 1.13 TB, and a DGX H100 has 0.69. */
TEST(the_model_must_fit)
{
    const gf_site *site = site_of("compute: {system: dgx-h100, nodes: 1}\n"
                                  "workload: {model: llama-3.1-70b, training: {tokens: 1B}}\n");
    const gf_site *sized =
        site_with(site_with(site, "workload.training.deadline=300days"), "compute.nodes=null");

    assert_remedies_clear(site, "model-memory");
    assert_near(number_of(sized, "compute.nodes"), 2, 0);
}

TEST(the_report_says_how_far_to_trust_it)
{
    const char *command = "gpufarm-%s %s %s | tr -s ' \\n' ' '";
    const char *example = project_path("examples/train-70b.yaml");
    const char *bare = "--set 'workload.model={parameters: 70B}'";

    assert_contains(run(text_of(command, "work", example, "")).out, "tuned benchmarks");
    assert_contains(run(text_of(command, "size", example, "")).out, "tuned benchmarks");
    assert_contains(run(text_of(command, "work", example, bare)).out, "no measured error");
}
