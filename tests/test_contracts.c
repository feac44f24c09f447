/* Power purchase agreements, against days worked by hand. */
#include "clear_days.h"
#include "core/calendar.h"
#include "support.h"

#define LOAD "it: {power: 1 MW}\ncooling: {pue: 1}\n"
#define BY_DAY "source: solar, profile: day.csv, price: $50/MWh"
#define BANK                                                                                       \
    "battery: {backup: 0 h, depth_of_discharge: 100%, one_way_efficiency: 90%, "                   \
    "end_of_life_capacity: 100%, margin: 0%, life: 10 years, price: $100/kWh, upkeep: $0/kWh-year"

/* day.csv is 1 from 6:00 to 18:00. hub.csv is -$20/MWh from 10:00 to 14:00, and otherwise $40. */
static const gf_site *site_from(const char *yaml)
{
    double output[GF_HOURS_PER_DAY];
    double prices[GF_HOURS_PER_DAY];

    for (int hour = 0; hour < GF_HOURS_PER_DAY; hour++) {
        output[hour] = hour >= 6 && hour < 18;
        prices[hour] = hour >= 10 && hour < 14 ? -20 : 40;
    }
    write_like_days("day.csv", "output", output);
    write_like_days("hub.csv", "price ($/MWh)", prices);
    write_file("site.yaml", yaml);
    return site_of(yaml);
}

static const gf_site *with_contract(const char *grid, const char *contract)
{
    return site_from(text_of(
        LOAD "grid: {price: $0.10/kWh, carbon: 400 g/kWh, %s contracts: [{%s}]}", grid, contract));
}

TEST(each_hour_is_settled_at_its_reference_price_even_below_zero)
{
    const double daily = 12 * 50 - (8 * 40 - 4 * 20);
    const gf_site *site =
        with_contract("reference_price_profile: hub.csv,", BY_DAY ", capacity: 1 MW");

    assert_close(number_of(site, "bill.contracts"), 365 * daily, 1e-12);
    assert_close(number_of(site, "bill.total"), 876000 + 365 * daily, 1e-12);
    assert_close(cell_of(table_of(site, "bill.monthly"), 1, "total"), 28 * (2400 + daily), 1e-12);
    assert_close(cell_of(table_of(site, "contracts.settlement"), 0, "market_price_per_kwh"), 0.02,
                 1e-12);
    assert_false(finds(site, "contract-reference"));
    assert_close(
        number_of(site_with(site, "grid.contracts.1.reference_price=$80/MWh"), "bill.contracts"),
        -30 * 4380, 1e-12);
}

TEST(the_sites_own_price_is_the_reference_without_its_delivery)
{
    const gf_site *site = with_contract("delivery_price: $0.02/kWh,", BY_DAY ", capacity: 1 MW");

    assert_close(number_of(site, "bill.contracts"), (50 - 100) * 4380, 1e-12);
    assert_true(finds(site, "contract-reference"));
}

TEST(matching_the_score_and_both_kinds_of_carbon)
{
    const gf_site *site = with_contract("carbon_free: 40%,", BY_DAY ", capacity: 1.5 MW");
    const gf_table *map = table_of(site, "energy.carbon_free_map");

    assert_close(number_of(site, "contracts.annual_matching"), 0.75, 1e-12);
    assert_close(number_of(site, "contracts.hourly_matching"), 0.5, 1e-12);
    assert_close(number_of(site, "energy.carbon_free_score"), 0.5 + 0.5 * 0.4, 1e-12);
    assert_close(cell_of(map, 24 + 5, "score"), 0.4, 1e-12);
    assert_close(cell_of(map, 24 + 6, "score"), 1, 1e-12);
    assert_close(number_of(site, "carbon.tonnes_per_year"), 3504, 1e-12);
    assert_close(number_of(site, "carbon.market_tonnes_per_year"), 3504 / 4.0, 1e-12);
    assert_close(number_of(site, "energy.renewable_fraction_market"), 0.75, 1e-12);
    assert_near(number_of(site, "energy.renewable_fraction"), 0, 0);
    assert_near(number_of(site_with(site, "grid.contracted_renewable=50%"),
                          "carbon.market_tonnes_per_year"),
                0, 0);
}

TEST(nuclear_is_steady_and_carbon_free_but_not_renewable)
{
    const gf_site *site = with_contract("", "source: nuclear, capacity: 600 kW, price: $90/MWh");

    assert_close(number_of(site, "energy.carbon_free_score"), 0.6, 1e-12);
    assert_close(number_of(site, "carbon.market_tonnes_per_year"), 0.4 * 3504, 1e-12);
    assert_near(number_of(site, "energy.renewable_fraction_market"), 0, 0);
}

TEST(a_contract_yields_what_default_plant_would_in_its_weather)
{
    static const char *const sources[] = {"solar", "wind"};
    const gf_site *abilene = site_of(
        LOAD "location: {climate: abilene}\nsolar: {capacity: 1 MW}\nwind: {capacity: 1 MW}");

    for (size_t i = 0; i < GF_COUNT(sources); i++) {
        const double *own = hours_of(abilene, text_of("%s.hourly_capacity_factor", sources[i]));
        const gf_site *here =
            site_of(text_of(LOAD "location: {climate: abilene}\ngrid: {contracts: [{source: %s, "
                                 "capacity: 1 kW, price: $40/MWh}]}",
                            sources[i]));
        const gf_site *east = site_with(site_with(here, "location.climate=atlanta"),
                                        "grid.contracts.1.climate=abilene");
        const double *near_kw = hours_of(here, "contracts.hourly_output_kw");
        const double *far_kw = hours_of(east, "contracts.hourly_output_kw");

        /* Atlanta's clock is an hour ahead. */
        for (int hour = 0; hour < GF_HOURS; hour++) {
            assert_near(near_kw[hour], own[hour], 1e-9);
            assert_near(far_kw[(hour + 1) % GF_HOURS], own[hour], 1e-9);
        }
    }
}

TEST(only_a_premium_lets_a_contract_move_the_battery)
{
    const gf_site *site =
        site_from(LOAD BANK ", capacity: 4 MWh, power: 1 MW}\noutage: {duration: 8 h}\ngrid: "
                            "{price: $0.10/kWh, contracts: [{" BY_DAY ", capacity: 2 MW}]}");
    const gf_site *storing = site_with(site, "grid.carbon_free_premium=$50/MWh");

    assert_close(number_of(site, "energy.import_kwh"), 8760e3, 1e-12);
    assert_near(number_of(site, "outage.min_h"),
                number_of(site_with(site, "grid.contracts=null"), "outage.min_h"), 0);
    assert_close(number_of(storing, "energy.carbon_free_score"), (12 + 4 * 0.9) / 24, 1e-9);
    assert_close(number_of(storing, "bill.energy"), 36.5 * (24000 + 4000 / 0.9 - 4000 * 0.9), 1e-9);
    /* The round trip loses 2.3 cents for each kWh that it matches. */
    assert_close(
        number_of(site_with(site, "grid.carbon_free_premium=$20/MWh"), "energy.carbon_free_score"),
        0.5, 1e-9);
}

TEST(the_price_stays_while_the_market_follows_its_trend)
{
    const gf_site *plain =
        site_from(LOAD "grid: {price: $0.10/kWh}\nfinance: {years: 3 years, discount_rate: 0%, "
                       "escalation: 5%, trends: {electricity: 10%}}");
    const gf_site *site =
        site_with(plain, "grid.contracts=[{" BY_DAY ", capacity: 1 MW, reference_price: $40/MWh}]");
    const double added = 4380 * (3 * 50 - 40 * (1 + 1.1 + 1.21));

    assert_close(number_of(site, "cost.net_present") - number_of(plain, "cost.net_present"), added,
                 1e-9);
    assert_close(number_of(site, "cost.levelised_supply_per_year") -
                     number_of(plain, "cost.levelised_supply_per_year"),
                 added / 3, 1e-9);
    assert_close(number_of(site, "cost.energy_per_kwh") - number_of(plain, "cost.energy_per_kwh"),
                 added / 3 / 8760e3, 1e-9);
}

TEST(an_open_contract_matches_the_year_within_its_limit)
{
    const gf_site *site = with_contract("", BY_DAY);

    assert_close(number_of(site, "contracts.capacity_kw"), 2000, 1e-12);
    site = site_with(site, "grid.contracts.1.max_capacity=1.5MW");
    assert_close(number_of(site, "contracts.capacity_kw"), 1500, 1e-12);
    assert_remedies_clear(site_with(site, "grid.contracts.1.capacity=2MW"), "contract-limit");
}

TEST(bad_contracts_are_refused_at_their_place)
{
    assert_contains(refusal_of(LOAD "grid:\n  contracts:\n    - {source: wind, capacity: 1 MW}"),
                    "site.yaml:5:7: error: grid.contracts.price: this key is missing");
    assert_contains(
        refusal_of(LOAD "grid: {contracts: [{source: hydro, climate: oslo, price: $40/MWh}]}"),
        "only solar and wind");
    assert_contains(
        refusal_of(LOAD "grid: {contracts: [{source: wind, climate: abilen, price: $40/MWh}]}"),
        "did you mean abilene");
}

static const gf_site *optimum_of(const char *yaml)
{
    site_from(yaml);
    assert_int_equal(run("gpufarm-optimize site.yaml --write best.yaml").status, 0);
    return site_of(read_file("best.yaml"));
}

#define OFFERS                                                                                     \
    "grid: {price: $0.10/kWh, carbon_free: 20%, reference_price: $30/MWh, contracts: [{" BY_DAY "}"
#define NINETY "require: {energy.carbon_free_score: {min: 90%}}\nfinance: {discount_rate: 0%}\n"

/* The grid may give an eighth of the load, so 750 kW of the night must be matched. */
TEST(the_cheapest_way_to_ninety_percent_by_contracts)
{
    const gf_site *best = optimum_of(LOAD NINETY OFFERS ", {source: nuclear, price: $100/MWh}]}");

    assert_close(cell_of(table_of(best, "contracts.settlement"), 0, "capacity_kw"), 250, 2e-3);
    assert_close(number_of(best, "bill.contracts"), 0.75 * 8760 * 70 + 0.25 * 4380 * 20, 2e-4);
    assert_true(passes(best));
}

/* No contract pays by itself, so the score costs all that they settle at: $482K. */
TEST(what_the_score_adds_is_said)
{
    site_from(LOAD NINETY OFFERS ", {source: nuclear, price: $100/MWh}]}");
    assert_contains(run("gpufarm-optimize site.yaml --table binding").out,
                    "is held at 90%, which adds $482K a year");
}

TEST(and_with_a_battery_that_stores_their_surplus)
{
    const gf_site *best = optimum_of(LOAD NINETY BANK "}\n" OFFERS "]}");
    const double charge_kwh = 9000 / 0.81;

    assert_close(number_of(best, "battery.capacity_kwh"), 10000, 2e-3);
    assert_close(number_of(best, "cost.supply_per_year"),
                 10 * 10000 + 365 * (0.10 * (15000 + charge_kwh) + 0.02 * (12000 + charge_kwh)),
                 2e-4);
    assert_true(passes(best));
}

TEST(a_score_out_of_reach_is_said_to_be)
{
    site_from(LOAD NINETY OFFERS "]}");
    const command_result tried = run("gpufarm-optimize site.yaml");

    assert_int_equal(tried.status, 1);
    assert_contains(tried.err, "no sizes can reach 90%, and the nearest design gives 60%");
}

static const char *rising_market(const char *trend, const char *limit)
{
    return text_of(LOAD "finance: {years: 10 years, trends: {electricity: %s}}\ngrid: "
                        "{reference_price: $45/MWh, contracts: [{" BY_DAY "%s}]}",
                   trend, limit);
}

/* At $45 it loses in the first year, and gains over ten as the market rises. */
TEST(a_contract_that_always_pays_needs_a_limit)
{
    assert_near(number_of(optimum_of(rising_market("0%", "")), "contracts.capacity_kw"), 0, 0);
    assert_close(
        number_of(optimum_of(rising_market("8%", ", max_capacity: 3 MW")), "contracts.capacity_kw"),
        3000, 1e-9);
    site_from(rising_market("8%", ""));
    const command_result tried = run("gpufarm-optimize site.yaml");

    assert_int_equal(tried.status, 1);
    assert_contains(tried.err, "grid.contracts.1.max_capacity: there is no least cost");
    assert_contains(tried.err, "against the reference price");
    assert_contains(run("gpufarm-optimize site.yaml --set grid.reference_price=null").err,
                    "against the site's own price of energy");
}
