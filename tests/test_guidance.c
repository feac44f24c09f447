/* Where a figure could be misread, or a tool is the wrong one, the report says so. */
#include <string.h>

#include "support.h"

/* All that the command prints, as one line. */
static const char *said(const char *yaml, const char *command)
{
    write_file("site.yaml", yaml);
    return run(text_of("%s site.yaml 2>&1 | tr -s ' \\n' ' '", command)).out;
}

static const char fleet[] = "compute: {system: dgx-h100, nodes: 32}\n";

TEST(an_unknown_table_brings_the_reports_own)
{
    const char *refusal = said(fleet, "gpufarm-rack --table racks");

    assert_contains(refusal, "elevation");
    assert_null(strstr(refusal, "cash_flow"));
}

TEST(fit_and_optimize_point_to_each_other)
{
    static const char site[] =
        "compute: {system: dgx-h100}\ngrid: {import_limit: 100 kW}\nsolar: {}\n"
        "require: {energy.renewable_fraction: {min: 90%}}\n";

    assert_contains(said(site, "gpufarm-fit"), "gpufarm-optimize");
    assert_null(strstr(said(site, "gpufarm-fit --set solar.capacity=1kW"), "gpufarm-optimize"));
    assert_contains(said(site, "gpufarm-optimize"), "gpufarm-fit");
}

TEST(an_optimum_says_what_it_did_not_consider)
{
    static const char site[] = "it: {power: 100 kW}\nbattery: {}\noutage: {duration: 6 h}\n";
    const char *report = said(site, "gpufarm-optimize");

    assert_contains(report, "No generator was considered");
    assert_contains(report, "needs battery power of at least");
    assert_null(strstr(said(site, "gpufarm-optimize --set 'generator={}'"), "No generator was"));
}

TEST(risk_says_when_prices_are_taken_as_exact)
{
    assert_contains(said(fleet, "gpufarm-risk --draws 2"), "ranges are gpufarm's own");
    assert_contains(said(text_of("%suncertain: {}", fleet), "gpufarm-risk --draws 2"),
                    "Only the weather varies");
    assert_null(
        strstr(said(text_of("%suncertain: {grid.price: {low: $0.04/kWh, high: $0.1/kWh}}", fleet),
                    "gpufarm-risk --draws 2"),
               "Only the weather varies"));
}

TEST(a_recommendation_says_what_is_owned)
{
    assert_contains(said(fleet, "gpufarm-tco --set 'finance.colocation=$40/kW-month'"),
                    "colocate your GPUs in a rented hall");
    assert_contains(said(fleet, "gpufarm-tco --set workload.utilization=10%"),
                    "rent-on-demand in the cloud");
}

TEST(a_net_present_cost_owns_up_to_its_credit)
{
    assert_contains(said(fleet, "gpufarm-size --full"), "The net present cost credits");
    assert_null(strstr(said(fleet, "gpufarm-size --full --set finance.residual_value=false"),
                       "cost credits"));
}

TEST(the_design_day_is_the_one_that_sizes_the_plant)
{
    const char *site = text_of("%slocation: {climate: phoenix}\n", fleet);
    const char *report = said(site, "gpufarm-size --full");

    assert_contains(report, text_of("Design day, for the site peak %.1f ",
                                    number_of(site_of(site), "cooling.design_drybulb_c")));
    assert_contains(report, text_of("Hot hours (0.4%%, or as stated) %.1f ",
                                    number_of(site_of(site), "weather.design_drybulb_c")));
}

TEST(a_figures_short_name_brings_its_whole_one)
{
    assert_contains(said(fleet, "gpufarm-size --get PUE"), "did you mean cooling.pue?");
    assert_contains(said(fleet, "gpufarm-size --get capex"), "did you mean cost.capex?");
    assert_contains(said(fleet, "gpufarm-size --get racks"), "did you mean racks.count?");
}

TEST(generators_that_are_only_sized_are_told_from_those_that_count)
{
    assert_contains(said(fleet, "gpufarm-size --full"), "in the total cost");
    assert_contains(said(fleet, "gpufarm-rack --full"), "in the total cost");
    assert_null(
        strstr(said(fleet, "gpufarm-size --full --set 'generator={}'"), "in the total cost"));
}
