#include "cli.h"

static bool take_number(const cli_run *cli, gf_risk *risk, const char *option,
                        gf_risk_setting setting, long least, long most)
{
    long value = 0;

    return !cli_last_value(cli, option) ||
           (cli_whole_number(cli, option, least, most, &value) == CLI_DONE &&
            cli_check(cli, gf_risk_set(risk, setting, value, cli_errors(cli))) == CLI_DONE);
}

static bool take_names(const cli_run *cli, gf_risk *risk, const char *option,
                       gf_status (*take)(gf_risk *risk, const char *name, gf_errors *errors))
{
    bool sound = true;

    for (size_t i = 0; cli_value(cli, option, i); i++)
        sound &= cli_check(cli, take(risk, cli_value(cli, option, i), cli_errors(cli))) == CLI_DONE;
    return sound;
}

/* Every option is read, so that one run shows every mistake. */
static bool describe(const cli_run *cli, gf_risk *risk)
{
    bool sound = true;

    (void)gf_risk_set(risk, GF_RISK_JOBS, cli_jobs(cli), NULL);
    (void)gf_risk_set(risk, GF_RISK_RESIZE, cli_last_value(cli, "resize") != NULL, NULL);
    sound &= take_number(cli, risk, "draws", GF_RISK_DRAWS, 1, 1000000);
    sound &= take_number(cli, risk, "seed", GF_RISK_SEED, 0, 2147483647);
    sound &= take_number(cli, risk, "weather-years", GF_RISK_WEATHER_YEARS, 0, 10000);
    sound &= take_names(cli, risk, "figure", gf_risk_follow);
    sound &= take_names(cli, risk, "get", gf_risk_get);
    sound &= take_names(cli, risk, "table", gf_risk_table);
    return sound;
}

static cli_exit draw(const cli_run *cli, gf_risk *risk)
{
    gf_result *result = NULL;
    gf_status status = GF_OK;
    size_t done = 0;
    size_t count = 1;

    while (status == GF_OK && done < count) {
        cli_count_progress("drawing", done, count, "plans");
        status = gf_risk_advance(risk, &done, &count, cli_errors(cli));
    }
    cli_show_progress("summing up");
    if (status == GF_OK)
        status = gf_risk_run(risk, &result, cli_errors(cli));
    const cli_exit outcome =
        status == GF_OK ? cli_write_result(cli, result) : cli_check(cli, status);
    gf_result_free(result);
    return outcome;
}

static cli_exit run(cli_run *cli)
{
    gf_site *site = cli_insist_on_figures(cli) == CLI_DONE ? cli_load_only_site(cli) : NULL;
    gf_risk *risk = gf_risk_new(site);
    const cli_exit outcome = site && describe(cli, risk) ? draw(cli, risk) : CLI_BAD_INPUT;

    gf_risk_free(risk);
    gf_site_free(site);
    return outcome;
}

int main(int argc, char **argv)
{
    static const cli_option options[] = {
        {"draws", "N", "make N draws; 1000 by default"},
        {"seed", "N", "draw another sample; 0 by default"},
        {"weather-years", "N", "share N synthetic years; 100, or 0 for none"},
        {"figure", "FIGURE", "follow this figure; repeatable"},
        {"resize", NULL, "size solar, wind and battery afresh in each draw"},
        {NULL},
    };
    static const char *const without[] = {"explain", NULL};
    static const cli_tool tool = {
        .name = "gpufarm-risk",
        .summary = "How sure the figures are, over uncertain inputs and years of weather",
        .operands = "[SITE.yaml]",
        .options = options,
        .without = without,
        .run = run,
    };

    return cli_main(&tool, argc, argv);
}
