/* Site files: their layers, their encodings, and what is refused. */
#include <string.h>
#include <sys/stat.h>

#include "core/text.h"
#include "support.h"

TEST(every_mistake_is_reported_in_one_run_with_its_place)
{
    const char *said = refusal_of("it: {power: 1 MW}\n"
                                  "batery:\n"
                                  "  backup: 2 kW\n"
                                  "solar:\n"
                                  "  capasity: 1 MW\n"
                                  "cooling: {pue: 0.9, pue: 1.2}\n"
                                  "location: {climate: pheonix}\n");

    assert_contains(said, "site.yaml:2:1: error: batery: unknown key; did you mean battery?");
    assert_contains(said, "site.yaml:3:11: error: battery.backup: '2 kW' is a power, not a time");
    assert_contains(said,
                    "site.yaml:5:3: error: solar.capasity: unknown key; did you mean capacity?");
    assert_contains(said, "site.yaml:6:16: error: cooling.pue: '0.9' is out of range");
    assert_contains(said, "site.yaml:6:21: error: pue: stated twice, first on line 6");
    assert_contains(said, "did you mean phoenix?");
}

TEST(slips_of_yaml_are_named)
{
    assert_contains(refusal_of("it:\n\tpower: 1 MW\n"), "tab");
    assert_contains(refusal_of("it: {power: 1,500 kW}"), "comma");
    assert_contains(refusal_of("it: {power:5}"), "a colon and a space");
    assert_contains(refusal_of("it: {power: 1 MW}\n---\nit: {power: 2 MW}"), "document");
    assert_contains(refusal_of("# nothing\n"), "empty");
    assert_contains(refusal_of("cooling: {pue: 1.2}"), "the site has no load");
    assert_contains(refusal_of("it: {power: 1 MW}\nrequire:\n  cooling.pue: >= 60%\n"), "min");
    assert_contains(refusal_of("it: {power: 1 MW}\nbackup: 2 h"), "did you mean battery.backup?");
    assert_contains(refusal_of("compute: {system: dgx-h100, nodes: 4, gpus: 32}"), "exclude");
    assert_contains(refusal_of("compute: {system: dgx-h100, nodes: 4.5}"), "whole number");
    assert_contains(refusal_of("it: {power: 1 MW}\ngrid: {price: €0.05/kWh}"), "currency");
}

TEST(anchors_merges_and_json)
{
    assert_near(number_of(site_of("compute:\n"
                                  "  - &pod {name: a, system: dgx-h100, nodes: 4}\n"
                                  "  - {<<: *pod, name: b, nodes: 8}\n"),
                          "compute.gpus"),
                96, 0);
    assert_near(number_of(site_of("{\n\t\"compute\":{\"system\":\"dgx-h100\",\"nodes\":2}\n}"),
                          "compute.gpus"),
                16, 0);
}

TEST(text_pasted_from_a_web_page)
{
    assert_near(number_of(site_of("it:\n\u00A0\u00A0power:\u00A01\u00A0MW\u00A0# note\n"
                                  "cooling:\u00A0{pue: 1.2}\nfinance: {currency: usd}"),
                          "power.site_peak_kw"),
                1200, 1e-9);
    assert_contains(refusal_of("```yaml\nit: {power: 1 MW}\n```"), "code fence");
}

TEST(windows_encodings_and_line_ends)
{
    static const char plain[] = "name: Z\xFCrich\r\nit:\r\n  power: 5\xA0kW\r\n";
    char wide[2 * sizeof plain] = "\xFF\xFE";

    for (size_t i = 0; plain[i]; i++)
        wide[2 + 2 * i] = plain[i];
    write_file("ansi.yaml", plain);
    write_bytes("wide.yaml", wide, sizeof wide);
    write_file("bom.yaml", "\xEF\xBB\xBFname: Zürich\nit: {power: 5 kW}\n");
    assert_string_equal(
        run("gpufarm-size ansi.yaml wide.yaml bom.yaml --format csv --get it.peak_kw").out,
        "name,file,currency,it.peak_kw\n"
        "Zürich,ansi.yaml,USD,5\nZürich,wide.yaml,USD,5\nZürich,bom.yaml,USD,5\n");
}

TEST(extends_merges_mappings_and_named_groups)
{
    assert_int_equal(mkdir("base", 0700), 0);
    write_file("base/pods.yaml", "extends: hall.yaml\n"
                                 "compute:\n"
                                 "  - {name: a, system: dgx-h100, nodes: 4}\n"
                                 "  - {name: b, system: dgx-h100, nodes: 2}\n");
    write_file("base/hall.yaml", "cooling: {pue: 1.5}\nsolar: {capacity: 1 MW}\n");
    const gf_site *site = site_of("extends: base/pods.yaml\n"
                                  "compute:\n"
                                  "  - {name: b, gpus: 80}\n"
                                  "  - {name: c, system: dgx-b200, nodes: 1}\n"
                                  "solar: none\n");

    assert_near(number_of(site, "compute.nodes"), 15, 0);
    assert_near(number_of(site, "cooling.pue"), 1.5, 1e-12);
    assert_false(has_figure(site, "solar.capacity_kw"));
    assert_near(number_of(site_with(site, "compute.a.nodes=6"), "compute.nodes"), 17, 0);
    assert_near(number_of(site_with(site, "compute.a=null"), "compute.nodes"), 11, 0);
}

TEST(a_cycle_of_extends_is_refused)
{
    write_file("a.yaml", "extends: b.yaml\nit: {power: 1 MW}\n");
    write_file("b.yaml", "extends: ./a.yaml\n");
    assert_contains(refusal_of("extends: a.yaml"), "extends itself");
}

TEST(a_key_that_has_no_effect_is_reported)
{
    assert_true(finds(site_of("it: {power: 1 MW}\ncooling: {pue: 1.2}\nracks: {height: 42 U}"),
                      "unused-key"));
}

static const char *repeated(const char *start, const char *piece, size_t times)
{
    gf_text text = {0};

    gf_text_add(&text, start);
    gf_text_repeat(&text, piece, times);
    const char *copy = text_of("%s", gf_text_get(&text));
    gf_text_free(&text);
    return copy;
}

TEST(limits_are_refused_by_name)
{
    const char *bomb = "it: {power: 1 MW}\na0: &a0 [x, x, x, x, x, x, x, x, x]\n";

    for (int i = 1; i < 12; i++)
        bomb = text_of("%sa%d: &a%d [%s*a%d]\n", bomb, i, i,
                       repeated("", text_of("*a%d, ", i - 1), 8), i - 1);
    assert_contains(refusal_of(bomb), "limit");
    assert_contains(refusal_of("it: &a [*a]"), "alias");
    assert_contains(refusal_of(repeated("it: ", "[", 100000)), "limit");
    assert_contains(refusal_of(repeated("it: {power: 1 MW}\n", "# padding padding\n", 1000000)),
                    "limit");
    for (int i = 0; i < 20; i++)
        write_file(text_of("%d.yaml", i), text_of("extends: %d.yaml\n", i + 1));
    assert_contains(refusal_of("extends: 0.yaml"), "limit");
}

TEST(reading_stops_after_more_mistakes_than_are_shown)
{
    const char *start = "it: {power: 1 MW}\nfinance:\n  items:\n  - &item {name: a, capx: $1}\n";
    const char *few = refusal_of(text_of("%ssolr: {}\n", repeated(start, "  - *item\n", 100)));
    const char *many = refusal_of(text_of("%ssolr: {}\n", repeated(start, "  - *item\n", 1000)));

    assert_contains(few, "did you mean solar?");
    assert_null(strstr(few, "further messages"));
    assert_contains(many, "did you mean capex?");
    assert_contains(many, "further messages are not shown");
    assert_null(strstr(many, "solr"));
}

TEST(folders_and_devices_are_refused)
{
    assert_contains(refusal_of("extends: ."), "directory");
    assert_contains(refusal_of("extends: /dev/zero"), "device");
    assert_contains(refusal_of("it: {power: 1 MW}\nlocation: {weather: /dev/zero}"), "device");
    assert_contains(refusal_of("it: {profile: /dev/zero}"), "device");
    assert_contains(refusal_of("it: {power: 1 MW}\ngrid: {tariff: /dev/zero}"), "device");
}

TEST(a_file_of_another_kind_is_never_quoted)
{
    static const char *const contents[] = {
        "hunter2\n",
        "password: hunter2\n",
        "hunter2: x\n",
        "{\"token\": \"hunter2\"}",
        "user,hunter2\nroot,hunter2\n",
        "TOKEN=hunter2\n",
        "- hunter2\n",
        "a: *hunter2\n",
        "{hunter2",
        "name: x\nhunter2: y\n",
        "id: 7\nhunter2: y\n",
    };
    static const char *const sites[] = {
        "extends: other",
        "it: {power: 1 MW}\nlocation: {weather: other}",
        "it: {profile: other}",
        "it: {power: 1 MW}\ngrid: {tariff: other}",
    };

    for (size_t i = 0; i < GF_COUNT(contents); i++) {
        write_file("other", contents[i]);
        for (size_t site = 0; site < GF_COUNT(sites); site++)
            if (strstr(refusal_of(sites[site]), "hunter2"))
                fail_msg("%s", refusal_of(sites[site]));
    }
}

TEST(a_key_of_another_section_is_told_the_keys_of_this_one)
{
    const char *said = refusal_of("it: {power: 1 MW}\ngenerator: {kind: gas}\n");

    assert_contains(said, "did you mean facility.kind? The keys here are");
    assert_contains(said, "fuel");
}
