/* Values as people type them. Conversion factors: NIST Special Publication 811. */
#include "core/quantity.h"
#include "core/show.h"
#include "support.h"

typedef struct spelling {
    const char *text;
    gf_unit unit;
    double value;
} spelling;

static void assert_all_read(const spelling *cases, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        gf_quantity quantity;
        gf_complaint why;

        if (!gf_quantity_read(cases[i].text, cases[i].unit, &quantity, &why))
            fail_msg("%s", why.text);
        if (!(quantity.number / cases[i].value > 0.99999 &&
              quantity.number / cases[i].value < 1.00001))
            fail_msg("'%s' was read as %.9g", cases[i].text, quantity.number);
    }
}

TEST(numbers_with_any_separators)
{
    static const spelling cases[] = {
        {"1.5MW", U_KW, 1500},
        {"1,500 kW", U_KW, 1500},
        {"1,5 MW", U_KW, 1500},
        {"1 500 kW", U_KW, 1500},
        {"1_500 kW", U_KW, 1500},
        {"1'500 kW", U_KW, 1500},
        {"1.5e3 kW", U_KW, 1500},
        {"1,500,000 W", U_KW, 1500},
        {"1.500.000 W", U_KW, 1500},
        {"1.500,5 kW", U_KW, 1500.5},
        {"1,500.5 kW", U_KW, 1500.5},
        {"0,125 MW", U_KW, 125},
        {"1500\u00A0kW", U_KW, 1500},
        {"1\u202F500\u202FkW", U_KW, 1500},
        {"+1500 kW", U_KW, 1500},
        {".5 MW", U_KW, 500},
        {"\u22125 °C", U_C, -5},
        {"10k", U_COUNT, 10000},
        {"\u201C1.5 MW\u201D", U_KW, 1500},
    };

    assert_all_read(cases, GF_COUNT(cases));
}

TEST(units_by_any_name)
{
    static const spelling cases[] = {
        {"1.5 mw", U_KW, 1500},
        {"1500 KW", U_KW, 1500},
        {"1500 kilowatts", U_KW, 1500},
        {"2 MWp", U_KW, 2000},
        {"2 megawatt hours", U_KWH, 2000},
        {"2 mwh", U_KWH, 2000},
        {"2 MW·h", U_KWH, 2000},
        {"95 F", U_C, 35},
        {"95°F", U_C, 35},
        {"35 ℃", U_C, 35},
        {"308.15 K", U_C, 35},
        {"35 deg C", U_C, 35},
        {"27 F", U_K, 15},
        {"15 °C", U_K, 15},
        {"0.07 °C/W", U_K_PER_W, 0.07},
        {"2,200 lbs", U_KG, 997.903},
        {"5000 gallons", U_L, 18927.06},
        {"30 gpm", U_L_PER_MIN, 113.562},
        {"7.2 m3/h", U_L_PER_MIN, 120},
        {"120 litres per minute", U_L_PER_MIN, 120},
        {"120 min", U_H, 2},
        {"2hr", U_H, 2},
        {"36 months", U_YEARS, 3},
        {"42U", U_RACK_U, 42},
        {"80 %", U_FRACTION, 0.8},
        {"0.8", U_FRACTION, 0.8},
        {"400 Gbps", U_GB_PER_S, 50},
        {"2 PB", U_TB, 2000},
        {"850 lb/MWh", U_G_PER_KWH, 385.554},
        {"330 ft", U_M, 100.584},
        {"5 acres", U_M2, 20234.28},
        {"3:1", U_RATIO, 3},
    };

    assert_all_read(cases, GF_COUNT(cases));
}

TEST(money_in_any_form)
{
    static const spelling cases[] = {
        {"$64M", U_MONEY, 64e6},
        {"$30,000", U_MONEY, 3e4},
        {"$30k", U_MONEY, 3e4},
        {"USD 1.2 billion", U_MONEY, 1.2e9},
        {"64 million USD", U_MONEY, 64e6},
        {"30 000 €", U_MONEY, 3e4},
        {"1,5 Mio. €", U_MONEY, 1.5e6},
        {"$50/MWh", U_MONEY_PER_KWH, 0.05},
        {"5 cents/kWh", U_MONEY_PER_KWH, 0.05},
        {"5¢/kWh", U_MONEY_PER_KWH, 0.05},
        {"0.05 USD/kWh", U_MONEY_PER_KWH, 0.05},
        {"0,05 €/kWh", U_MONEY_PER_KWH, 0.05},
        {"$0.05 per kWh", U_MONEY_PER_KWH, 0.05},
        {"-$0.01/kWh", U_MONEY_PER_KWH, -0.01},
        {"$1.40/W", U_MONEY_PER_KW, 1400},
        {"$180/kW/year", U_MONEY_PER_KW_MONTH, 15},
        {"$3.50/GPU-hour", U_MONEY_PER_GPU_HOUR, 3.5},
        {"$3.79/gal", U_MONEY_PER_L, 1.00121},
    };

    assert_all_read(cases, GF_COUNT(cases));
}

TEST(what_is_ambiguous_gets_its_cause_and_a_way_to_write_it)
{
    static const struct {
        const char *text;
        gf_unit unit;
        const char *says;
    } cases[] = {
        {"700", U_W, "has no unit; write a power, such as 700 W"},
        {"10200", U_KW, "such as 10200 W or 10200 kW"},
        {"5", U_KW, "such as 5 kW or 5 MW"},
        {"400 gb/s", U_GB_PER_S, "bits or bytes"},
        {"500 kVA", U_KW, "power factor"},
        {"1500 kWh", U_KW, "is an energy, not a power"},
        {"80", U_FRACTION, "write 80%"},
        {"$0.05/kW", U_MONEY_PER_KWH, "per kWh"},
        {"1e400 kW", U_KW, "not a number"},
        {"0x10 kW", U_KW, "not known"},
        {".nan", U_RATIO, "not a number"},
        {"1,50,0 kW", U_KW, "not a number"},
        {"5-10 kW", U_KW, "write a power"},
        {"2 MW", U_KWH, "write it like 1.5 kWh"},
        {"1 h 30 min", U_H, "such as 1.5 h"},
        {"1.5M", U_MONEY, "has no currency; write it like $1.5M"},
        {"50/MWh", U_MONEY_PER_KWH, "has no currency; write it like $50/MWh"},
    };

    for (size_t i = 0; i < GF_COUNT(cases); i++) {
        gf_quantity quantity;
        gf_complaint why = {""};

        if (gf_quantity_read(cases[i].text, cases[i].unit, &quantity, &why))
            fail_msg("'%s' was read as %g", cases[i].text, quantity.number);
        assert_contains(why.text, cases[i].says);
    }
}

TEST(a_value_may_repeat_what_its_key_is_per)
{
    const gf_site *site =
        site_of("compute: {system: NVIDIA DGX H100, nodes: 4, gpu_price: $30K per GPU}\n"
                "workload: {tokens_per_second: 1200 tokens/s/GPU}\n"
                "racks: {power_limit: 30 kW/rack}\npower: {redundancy: N+N}\n");

    assert_near(number_of(site, "compute.cost"), 32 * 30000, 0);
    assert_near(number_of(site, "compute.gpu_tokens_per_s"), 1200, 0);
    assert_near(number_of(site, "racks.nodes_per_rack"), 2, 0);
    assert_string_equal(word_of(site, "power.redundancy"), "2N");
    assert_contains(refusal_of("compute: {system: dgx-h100, nodes: 4, node_price: $30K/GPU}"),
                    "compute.node_price");
    assert_contains(refusal_of("it: {power: 30 kW/rack}"), "it.power");
}

TEST(reports_show_three_digits_in_a_sensible_unit)
{
    assert_string_equal(gf_show(8659.19, U_KW, "USD", 3).text, "8.66 MW");
    assert_string_equal(gf_show(999.7, U_KW, "USD", 3).text, "1 MW");
    assert_string_equal(gf_show(583378175, U_MONEY, "USD", 3).text, "$583M");
    assert_string_equal(gf_show(2.001, U_MONEY, "USD", 3).text, "$2.00");
    assert_string_equal(gf_show(2.77482, U_MONEY, "EUR", 3).text, "€2.77");
    assert_string_equal(gf_show(0.9997, U_FRACTION, "USD", 3).text, "99.97%");
    assert_string_equal(gf_show(100000, U_COUNT, "USD", 3).text, "100,000");
}

TEST(whatever_is_shown_can_be_read_back)
{
    static const double values[] = {0.0125, 1.125, 38, 1234.5, 2.5e6};

    for (gf_unit unit = 0; unit < GF_UNIT_COUNT; unit++) {
        for (size_t i = 0; i < GF_COUNT(values); i++) {
            const spelling shown = {
                text_of("%s", gf_show(values[i], unit, "USD", GF_MACHINE_DIGITS).text), unit,
                values[i]};

            assert_all_read(&shown, 1);
        }
    }
}
