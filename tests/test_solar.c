#include <math.h>

#include "core/calendar.h"
#include "core/text.h"
#include "station.h"

static const char *yaml_with(const char *solar)
{
    return text_of("it: {power: 300 kW}\ncooling: {pue: 1}\nsolar: {%s}\n", solar);
}

static const gf_site *site_with_solar(const char *solar)
{
    return site_of(yaml_with(solar));
}

TEST(the_plain_functions_are_inverses_and_refuse_nonsense)
{
    assert_near(gf_solar_capacity_factor(2628000, 1500), 0.2, 1e-15);
    assert_near(gf_solar_capacity_kw(2628000, 0.1), 3000, 1e-9);
    assert_true(isnan(gf_solar_capacity_factor(1, 0)));
    assert_true(isnan(gf_solar_capacity_factor(9000, 1)));
    assert_true(isnan(gf_solar_capacity_factor(-1, 1)));
    assert_true(isnan(gf_solar_capacity_kw(1, 20)));
    assert_true(isnan(gf_solar_capacity_kw(INFINITY, 0.2)));
}

/* From tests/bench/pvlib_yield.py, with pvlib 0.16, on the test station's EPW file. */
TEST(yields_are_pvlibs_in_both_hemispheres)
{
    static const struct {
        bool southern;
        const char *array;
        double kwh;
    } cases[] = {
        {false, "tilt: 25", 1190.3},
        {false, "tilt: 60, azimuth: 270", 830.2},
        {false, "tracking: single-axis", 1378.1},
        {false, "tracking: single-axis, tilt: 20", 1482.1},
        {false, "tracking: two-axis", 1648.6},
        {true, "tilt: 25", 1191.5},
        {true, "tracking: single-axis, tilt: 20", 1484.0},
    };

    write_station("north.epw", (station){0});
    write_station("south.epw", (station){.southern = true});
    for (size_t i = 0; i < GF_COUNT(cases); i++) {
        const gf_site *site = site_with(
            site_with_solar(text_of("capacity: 1 kW, %s", cases[i].array)),
            cases[i].southern ? "location.weather=south.epw" : "location.weather=north.epw");

        assert_close(number_of(site, "solar.annual_kwh"), cases[i].kwh, 0.001);
    }
}

TEST(the_losses_multiply_to_the_yield_and_the_inverters_clip)
{
    static const char *const losses[] = {"glass", "heat", "system", "inverter", "clipping"};
    const gf_site *site = site_with_solar("capacity: 1 MW, dc_ac_ratio: 2");
    double kwh = number_of(site, "solar.plane_kwh_per_m2");

    for (size_t i = 0; i < GF_COUNT(losses); i++)
        kwh *= 1 - number_of(site, text_of("solar.%s_loss", losses[i]));
    assert_close(number_of(site, "solar.annual_kwh"), 1000 * kwh, 1e-9);
    assert_near(gf_hours_max(hours_of(site, "solar.hourly_kw")), 500, 1e-9);
    assert_true(number_of(site, "solar.clipping_loss") > 0.05);
}

TEST(an_array_is_sized_from_a_capacity_factor)
{
    const gf_site *site = site_with_solar("capacity_factor: 20%, share: 100%");

    assert_near(number_of(site, "solar.capacity_kw"), 1500, 1e-6);
    assert_near(number_of(site, "solar.annual_kwh"), 2628000, 1e-3);
    assert_near(number_of(site_with(site, "solar.capacity_factor=10%"), "solar.capacity_kw"), 3000,
                1e-6);
    assert_near(number_of(site_with(site, "solar.margin=20%"), "solar.capacity_kw"), 1800, 1e-6);
    assert_true(passes(site));
}

TEST(a_stated_capacity_factor_keeps_within_the_inverters)
{
    const double *output_kw =
        hours_of(site_with_solar("capacity: 1.2 MW, capacity_factor: 30%"), "solar.hourly_kw");

    assert_close(gf_hours_mean(output_kw), 360, 1e-9);
    assert_near(gf_hours_max(output_kw), 1000, 1e-9);
    assert_near(output_kw[0], 0, 0);
    assert_contains(refusal_of(yaml_with("capacity_factor: 50%")), "cannot be reached");
}

TEST(an_array_short_of_its_stated_share_is_a_finding)
{
    const gf_site *site = site_with_solar("capacity: 500 kW, capacity_factor: 20%");

    assert_near(number_of(site, "solar.share"), 1 / 3.0, 1e-9);
    assert_false(finds(site, "solar-share"));
    assert_remedies_clear(site_with(site, "solar.share=100%"), "solar-share");
    assert_remedies_clear(
        site_with_solar("capacity: 1.5 MW, capacity_factor: 20%, share: 100%, margin: 10%"),
        "solar-share");
}

TEST(limits_bound_a_sized_array_and_fault_a_stated_one)
{
    const char *roof = "max_area: 5000 m2, module_efficiency: 20%, ground_cover: 50%";
    const gf_site *site = site_with_solar(roof);

    assert_near(number_of(site, "solar.capacity_kw"), 500, 1e-9);
    assert_string_equal(word_of(site, "solar.sized_by"), "limit");
    assert_true(passes(site));
    assert_remedies_clear(site_with(site, "solar.share=100%"), "solar-share");
    assert_remedies_clear(site_with(site, "solar.capacity=777kW"), "solar-limit");
    assert_near(number_of(site_with_solar("max_capacity: 1 MW"), "solar.capacity_kw"), 1000, 0);
    assert_remedies_clear(site_with_solar("capacity: 2 MW, max_capacity: 1 MW"), "solar-limit");
}

TEST(the_mounting_sets_the_area_and_the_tilt)
{
    static const struct {
        const char *mounting;
        double cover, tilt_deg;
    } cases[] = {{"ground", 0.4, 31}, {"roof", 0.7, 10}, {"canopy", 0.95, 5}};

    for (size_t i = 0; i < GF_COUNT(cases); i++) {
        const gf_site *site =
            site_with_solar(text_of("capacity: 210 kW, mounting: %s", cases[i].mounting));

        assert_close(number_of(site, "solar.area_m2"), 1000 / cases[i].cover, 1e-12);
        assert_near(number_of(site, "solar.tilt_deg"), cases[i].tilt_deg, 0);
    }
}

TEST(crowded_rows_and_a_poleward_azimuth_get_warnings)
{
    assert_remedies_clear(site_with_solar("tilt: 35, ground_cover: 0.8"), "solar-shading");
    assert_false(finds(site_with_solar("tilt: 25, ground_cover: 0.4"), "solar-shading"));
    assert_remedies_clear(site_with_solar("azimuth: 0"), "solar-azimuth");
    assert_remedies_clear(site_with(site_with_solar("azimuth: 180"), "location.climate=sydney"),
                          "solar-azimuth");
}

/* Full output for six hours a day, and half that from 11 to 17 April. */
static const gf_site *site_with_blocks(void)
{
    gf_text text = {0};

    gf_text_add(&text, "pv\n");
    for (int hour = 0; hour < GF_HOURS; hour++)
        gf_text_add(&text, hour % 24 < 9 || hour % 24 >= 15      ? "0\n"
                           : hour / 24 >= 100 && hour / 24 < 107 ? "0.5\n"
                                                                 : "1\n");
    write_file("pv.csv", gf_text_get(&text));
    gf_text_free(&text);
    return site_with_solar("capacity: 1200 kW, profile: pv.csv, degradation: 1%, life: 21 years");
}

TEST(matching_the_year_is_not_covering_each_hour)
{
    const gf_site *site = site_with_blocks();
    const gf_table *months = table_of(site, "solar.monthly");

    assert_close(number_of(site, "solar.share"), 361.5 / 365, 1e-12);
    assert_close(number_of(site, "solar.hourly_share"), 0.25, 1e-12);
    assert_close(number_of(site, "solar.surplus_kwh"), 6 * (358 * 900 + 7 * 300), 1e-12);
    assert_near(number_of(site, "solar.covered_h"), 6 * 365, 0);
    assert_close(cell_of(months, 0, "output_kwh"), 31 * 7200, 1e-12);
    assert_close(cell_of(months, 3, "share"), 26.5 / 30, 1e-12);
}

TEST(the_worst_week_and_the_last_year_are_found)
{
    const gf_site *site = site_with_blocks();

    assert_string_equal(word_of(site, "solar.worst_week_start"), "11 Apr");
    assert_close(number_of(site, "solar.worst_week_kwh"), 7 * 3600, 1e-12);
    assert_close(number_of(site, "solar.worst_week_share"), 0.5, 1e-12);
    assert_close(number_of(site, "solar.last_year_kwh"), 361.5 * 7200 * 0.817907, 1e-6);
}

TEST(an_array_of_nothing_still_has_a_yield)
{
    const gf_site *site = site_with_solar("capacity: 0 kW");

    assert_near(number_of(site, "solar.annual_kwh"), 0, 0);
    assert_between(number_of(site, "solar.capacity_factor"), 0.14, 0.17);
    assert_non_null(result_of(site, "solar"));
}

TEST(the_tool_shows_the_months_and_needs_an_array)
{
    write_file("site.yaml", yaml_with("share: 50%"));
    assert_contains(run("gpufarm-solar --full site.yaml").out, "From sunlight to AC");
    assert_contains(run("gpufarm-solar site.yaml --table monthly --format csv").out,
                    "month,output_kwh,");

    const command_result bare = run("gpufarm-solar site.yaml --set solar=none");
    assert_int_equal(bare.status, 2);
    assert_contains(bare.err, "no solar array");
}
