/* The business case. Values marked SAM are from NREL SAM's Singleowner model; the others were
 * worked out apart from the library, year by year, by the rules of gpufarm-models(7). */
#include <math.h>
#include <string.h>

#include "model/finance/irr.h"
#include "model/finance/tax.h"
#include "support.h"

#define PROJECT                                                                                    \
    "it: {power: 1 kW}\ncooling: {pue: 1}\ngrid: {price: $0/kWh}\n"                                \
    "finance:\n  years: 10\n  discount_rate: 8%\n  residual_value: false\n  facility: $0\n"        \
    "  staff: 0\n  items: [{name: Plant, capex: $10M, per_year: $600K}]\n"                         \
    "  revenue: {per_year: $2.6M}\n  debt: {share: 60%, rate: 7%, years: 7}\n"                     \
    "  tax: {rate: 21%, depreciation: macrs-5, losses: refund}\n"

#define CLOUD                                                                                      \
    "compute: {gpu: h100-sxm, nodes: 128, gpus_per_node: 8, node_price: $400K, life: 5 years}\n"   \
    "network: none\nstorage: none\nworkload: {utilization: 85%}\ncooling: {pue: 1.2}\n"            \
    "grid: {price: $0/kWh}\nfinance:\n  years: 5\n  discount_rate: 12%\n"                          \
    "  residual_value: false\n  facility: $0\n  staff: 0\n  maintenance: 0%\n"                     \
    "  items: [{name: Running, per_year: $4M}]\n  revenue: {price: $4.50/h, trend: -20%}\n"        \
    "  debt: {share: 70%, rate: 10%, years: 5, min_cover: 1}\n"

#define TWO_GROUPS                                                                                 \
    "compute:\n  - {name: a, system: dgx-h100, nodes: 2}\n"                                        \
    "  - {name: b, system: dgx-h100, nodes: 1, workload: {tokens_per_second: 1000}}\n"             \
    "network: none\nstorage: none\n"

static const gf_site *project_with(const char *setting)
{
    return site_with(site_of(PROJECT), setting);
}

static double npv_of(const gf_site *site)
{
    return number_of(site, "business.npv");
}

TEST(a_project_agrees_with_sam)
{
    const gf_site *site = site_of(PROJECT);
    const gf_site *straight = project_with("finance.tax.depreciation=straight-line");

    assert_near(npv_of(site), 2808722, 1);
    assert_near(number_of(site, "business.irr"), 0.209874, 1e-6);
    assert_near(number_of(site, "business.min_dscr"), 1.79643, 1e-5);
    assert_near(npv_of(straight), 2719768, 1);
    assert_near(number_of(straight, "business.irr"), 0.199139, 1e-6);
}

TEST(tax_follows_its_schedule_basis_and_losses)
{
    assert_near(npv_of(project_with("finance.tax.losses=carry-forward")), 2719109, 1);
    assert_near(npv_of(project_with("finance.tax.depreciation=macrs-7")), 2713774, 1);
    assert_near(npv_of(project_with("finance.tax.depreciation=macrs-15")), 2074786, 1);
    assert_near(npv_of(project_with("finance.incentive=30%")), 5553155, 1);
    assert_near(
        npv_of(project_with("finance.items=[{name: P, capex: $10M, per_year: $600K, life: 6}]")),
        -2571091, 1);
}

TEST(every_schedule_deducts_the_whole_basis)
{
    const gf_tax_schedule all[] = {GF_MACRS_5, GF_MACRS_7, GF_MACRS_15, GF_TAX_STRAIGHT_LINE};

    for (size_t i = 0; i < GF_COUNT(all); i++) {
        const gf_tax_terms terms = {.schedule = all[i], .straight_line_years = 27.5};
        double sum = 0;

        for (int year = 0; year < 50; year++)
            sum += gf_equipment_deduction(&terms, year);
        assert_near(sum, 1, 1e-12);
    }
}

TEST(buildings_take_39_years)
{
    const gf_site *site = site_with(project_with("finance.items=[{name: P, per_year: $600K}]"),
                                    "finance.facility=$10M");
    const gf_site *priced = site_of("it: {power: 1 MW}\nfinance: {tax: {rate: 21%}}");

    assert_near(npv_of(site), 1441322, 1);
    assert_near(npv_of(site_with(site, "finance.residual_value=true")), 5111208, 1);
    assert_between(number_of(priced, "business.building_basis") /
                       number_of(priced, "facility.cost"),
                   0.1, 0.7);
}

TEST(residual_value_is_a_taxed_sale_whose_part_is_told)
{
    const gf_site *site =
        site_with(project_with("finance.items=[{name: P, capex: $10M, per_year: $600K, life: 20}]"),
                  "finance.residual_value=true");

    assert_near(npv_of(site), 5309573, 1);
    assert_near(number_of(site, "business.npv_without_residual"), 2808722, 1);
    assert_near(number_of(site, "business.present_residual"), 5309573 - 2808722, 2);
    assert_near(number_of(site, "business.payback_years"), 4.1429, 1e-4);
}

TEST(a_falling_price_sets_the_cover_and_the_most_debt)
{
    const gf_site *site = site_of(CLOUD);
    const gf_site *cheap = site_with(site, "finance.revenue.price=$3.50/h");

    assert_near(npv_of(site), 23425596, 1);
    assert_near(number_of(site, "business.min_dscr"), 1.06339, 1e-5);
    assert_close(number_of(site, "business.max_debt"), 0.7 * 51.2e6 * 1.06339, 1e-5);
    assert_close(cell_of(table_of(site, "business.statement"), 1, "revenue"),
                 1024 * 8760 * 0.85 * 4.5, 1e-9);
    assert_false(finds(site, "debt-cover"));
    assert_remedies_clear(cheap, "debt-cover");
    assert_remedies_clear(site_with(site, "finance.revenue.price=$1/h"), "debt-cover");
    assert_false(has_figure(cheap, "business.irr"));
    assert_string_equal(word_of(cheap, "business.irr_status"), "not-unique");
    assert_true(passes(site_with(site, "require={business.irr: {min: 99%}}")));
    assert_true(finds(site_with(cheap, "require={business.irr: {min: 1%}}"), "requirement"));
}

TEST(the_break_even_price_is_the_same_with_or_without_revenue)
{
    const gf_site *site = site_of(CLOUD);
    const gf_site *unsold = site_with(site, "finance.revenue.price=null");

    assert_near(number_of(site, "business.breakeven_price_per_hour"), 3.2923, 1e-4);
    assert_near(number_of(unsold, "business.breakeven_price_per_hour"), 3.2923, 1e-4);
    assert_near(
        number_of(site_with(unsold, "finance.tax.rate=21%"), "business.breakeven_price_per_hour"),
        3.3683, 1e-4);
    assert_false(has_figure(unsold, "business.npv"));
    assert_false(finds(unsold, "debt-cover"));
}

TEST(the_break_even_utilisation_breaks_even)
{
    const gf_site *site = site_with(site_with(site_of(CLOUD), "grid.price=$0.20/kWh"),
                                    "finance.trends.electricity=9%");
    const double even = number_of(site, "business.breakeven_utilization");

    assert_near(number_of(site_of(CLOUD), "business.breakeven_utilization"), 0.85 * 3.2923 / 4.5,
                1e-4);
    assert_near(npv_of(site_with(site, text_of("workload.utilization=%.10f%%", 100 * even))), 0,
                100);
}

TEST(it_is_the_cash_flow_of_the_costs)
{
    const gf_site *site =
        site_of("compute: {system: dgx-h100, nodes: 8, life: 2.5 years}\nsolar: {capacity: 50 kW}\n"
                "buildout: [{year: 3, set: {compute.nodes: 16}}]\n"
                "finance: {years: 6.5, escalation: 3%, incentive: 10%, revenue: {price: $0/h}}");
    const double cost = number_of(site, "cost.net_present");

    assert_close(npv_of(site), -cost, 1e-9);
    assert_close(number_of(site, "business.breakeven_price_per_hour"),
                 number_of(site, "cost.per_gpu_hour"), 1e-9);
    /* A loan at the discount rate is worth nothing. */
    assert_close(npv_of(site_with(site, "finance.debt={share: 50%, rate: 8%}")), -cost, 1e-9);
    assert_close(npv_of(site_with(site, "finance.debt={share: 50%, rate: 8%, years: 2.5}")), -cost,
                 1e-9);
}

TEST(groups_and_later_years_earn_at_their_own_prices)
{
    const double node_hours = 8 * 8760 * 0.8;
    const gf_site *site =
        site_of(TWO_GROUPS "finance: {revenue: {price: $2/h}}\n"
                           "buildout: [{year: 3, set: {compute.a.revenue.price: $5/h}}]");
    const gf_site *tokens =
        site_with(site, "compute.b.revenue={per_million_tokens: $1, trend: -50%}");
    const gf_table *years = table_of(tokens, "business.statement");

    assert_close(number_of(site, "business.revenue_per_year"), 3 * node_hours * 2, 1e-9);
    assert_close(cell_of(years, 1, "revenue"), node_hours * (2 * 2 + 3.6), 1e-9);
    assert_close(cell_of(years, 3, "revenue"), node_hours * (2 * 5 + 0.9), 1e-9);
    assert_close(number_of(site_of(TWO_GROUPS "finance: {revenue: {per_million_tokens: $1}}"),
                           "business.revenue_per_year"),
                 node_hours * 3.6, 1e-9);
}

TEST(a_later_stage_is_not_judged_as_a_loan_of_its_own)
{
    assert_false(finds(site_of(PROJECT "buildout: [{year: 9, set: {finance.facility: $50M}}]"),
                       "debt-cover"));
}

static gf_irr irr_of(double first, double second, double third)
{
    return gf_irr_of((const gf_dated_cash[]){{0, first}, {1, second}, {2, third}}, 3);
}

TEST(an_irr_is_unique_or_said_not_to_be)
{
    const gf_irr pump = irr_of(-1600, 10000, -10000); /* Solomon (1956): 25% and 400% */

    assert_near(irr_of(-100, 0, 121).highest, 0.1, 1e-12);
    assert_near(irr_of(-100, 0, 25).highest, -0.5, 1e-12);
    assert_int_equal(pump.kind, GF_IRR_SEVERAL);
    assert_near(pump.lowest, 0.25, 1e-10);
    assert_near(pump.highest, 4, 1e-10);
    assert_int_equal(irr_of(-100, 150, -100).kind, GF_IRR_NO_RETURN);
    assert_int_equal(irr_of(-100, -1, -1).kind, GF_IRR_NO_RETURN);
    assert_int_equal(irr_of(0, 100, -121).kind, GF_IRR_NO_INVESTMENT);
    assert_int_equal(irr_of(-1e-6, 100, 100).kind, GF_IRR_OFF_SCALE);
}

TEST(what_cannot_be_meant_is_refused)
{
    assert_contains(
        refusal_of("it: {power: 1 kW}\nfinance: {debt: {share: 50%, rate: 5%, years: 7}}"),
        "beyond the horizon of 5 years");
    assert_contains(refusal_of("it: {power: 1 kW}\nfinance: {debt: {share: 120%, rate: 5%}}"),
                    "100%");
    assert_contains(
        refusal_of(
            "compute: {system: dgx-h100, nodes: 1}\nfinance: {revenue: {per_million_tokens: $1}}"),
        "no tokens are made");
    assert_contains(refusal_of("it: {power: 1 kW}\nfinance: {revenue: {price: $2/h}}"), "no GPUs");
    assert_contains(refusal_of(PROJECT "buildout: [{year: 2, set: {finance.tax.rate: 30%}}]"),
                    "holds for all years");
}

TEST(the_tools_show_it)
{
    write_file("a.yaml", CLOUD);
    write_file("b.yaml", "extends: a.yaml\nfinance: {revenue: {price: $3.50/h}}\n"
                         "uncertain: {finance.revenue.price: {low: $3/h, high: $5/h}}");
    assert_contains(run("gpufarm-finance a.yaml").out, "$23.4M");
    assert_contains(run("gpufarm-finance b.yaml").out, "The IRR is not unique");
    assert_contains(run("gpufarm-finance a.yaml --set finance.revenue=null").out,
                    "No revenue is stated");
    assert_contains(run("gpufarm-finance a.yaml --format html").out, "The equity is paid back in");
    assert_contains(run("gpufarm-diff a.yaml b.yaml").out, "NPV to the equity");
    assert_contains(run("gpufarm-diff --full a.yaml --set finance.debt=none").out,
                    "business.breakeven_price_per_hour");
    assert_contains(run("gpufarm-risk b.yaml --draws 9 --weather-years 0").out,
                    "Net present value");
    assert_contains(run("gpufarm-sweep b.yaml --vary 'finance.revenue.price=$4.50/h' --get "
                        "business.npv --format csv")
                        .out,
                    "2342559");
}
