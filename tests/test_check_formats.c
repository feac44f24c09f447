/* Each format of gpufarm-check, parsed back by a parser that is not ours. */
#include "support.h"

static const char *parsed(const char *format, const char *python)
{
    write_file("a, b.yaml", "it: {power: 300 kW}\n"
                            "cooling: {pue: 1}\n"
                            "battery: {backup: 2 h, capacity: 600 kWh}\n"
                            "grid: {import_limit: 100 kW}\n"
                            "waive: {grid-limit: \"<b>&\\\"100%\\n::error::\\e\\uFFFF\"}\n");
    write_file("broken.yaml", "it: {power: 5}");
    write_file("good.yaml", "it: {power: 5 kW}\nfacility: {kind: hall}");
    write_file("parse.py", python);
    assert_int_equal(
        run(text_of("gpufarm-check --format %s 'a, b.yaml' broken.yaml good.yaml >out", format))
            .status,
        2);
    const command_result done = run("python3 parse.py");
    assert_string_equal(done.err, "");
    return done.out;
}

TEST(json)
{
    assert_string_equal(
        parsed("json", "import json\n"
                       "for site in json.load(open('out')):\n"
                       "    print(site['file'], site['passes'], *(f\"{f['rule']}:{f['severity']}:"
                       "{f['line']}\" for f in site['findings']))\n"),
        "a, b.yaml False battery-backup:error:3 grid-limit:note:4\n"
        "broken.yaml False bad-input:error:1\n"
        "good.yaml True\n");
}

TEST(sarif)
{
    assert_string_equal(
        parsed("sarif",
               "import json\n"
               "log = json.load(open('out'))\n"
               "run, = log['runs']\n"
               "print(log['version'], run['invocations'][0]['executionSuccessful'])\n"
               "for r in run['results']:\n"
               "    assert run['tool']['driver']['rules'][r['ruleIndex']]['id'] == r['ruleId']\n"
               "    rule = run['tool']['driver']['rules'][r['ruleIndex']]\n"
               "    assert rule['fullDescription']['text'] and rule['help']['text']\n"
               "    assert r['message']['text'].startswith('(Waived)') == ('suppressions' in r)\n"
               "    at = r['locations'][0]['physicalLocation']\n"
               "    print(r['ruleId'], r['level'], at['artifactLocation']['uri'],\n"
               "          at['region']['startLine'], 'suppressions' in r)\n"),
        "2.1.0 False\n"
        "battery-backup error a%2C%20b.yaml 3 False\n"
        "grid-limit note a%2C%20b.yaml 4 True\n"
        "bad-input error broken.yaml 1 False\n");
}

TEST(junit)
{
    assert_string_equal(
        parsed("junit", "import xml.etree.ElementTree as xml\n"
                        "root = xml.parse('out').getroot()\n"
                        "for s in root:\n"
                        "    assert int(s.get('tests')) == len(s)\n"
                        "    print(s.get('name'), s.get('failures'), s.get('errors'),\n"
                        "          *(e.tag for case in s for e in case))\n"
                        "print(root.find('.//skipped').get('message').split('Waived: ')[1])\n"),
        "a, b.yaml 1 0 failure skipped\n"
        "broken.yaml 0 1 error\n"
        "good.yaml 0 0\n"
        "<b>&\"100% ::error::??\n");
}

static const char *const two_limits = "require:\n"
                                      "  it.peak_kw: {max: 100 kW}\n"
                                      "  power.site_peak_kw: {max: 100 kW}\n";

TEST(sarif_places_each_finding_in_a_file_of_the_repository)
{
    assert_int_equal(run("mkdir -p repo/sites").status, 0);
    write_file("policy.yaml", two_limits);
    write_file("common.yaml", "battery: {backup: 2 h, capacity: 60 kWh}\n");
    write_file("repo/sites/a.yaml", "extends: ../../common.yaml\n"
                                    "it: {power: 300 kW}\n"
                                    "grid: {import_limit: 100 kW} # né\n");
    write_file(
        "parse.py",
        "import json, sys\n"
        "for r in json.load(sys.stdin)['runs'][0]['results']:\n"
        "    at = r['locations'][0]['physicalLocation']\n"
        "    if r['level'] == 'error':\n"
        "        print(r['ruleId'], at['artifactLocation']['uri'], *at['region'].values())\n");
    assert_string_equal(run("cd repo && gpufarm-check --format sarif --policy ../policy.yaml "
                            "\"$PWD/./sites/a.yaml\" | python3 ../parse.py | sort")
                            .out,
                        "battery-backup sites/a.yaml 1 1 1 2\n"
                        "grid-limit sites/a.yaml 3 22 3 34\n"
                        "requirement sites/a.yaml 1 1 1 2\n"
                        "requirement sites/a.yaml 1 1 1 2\n");
}

TEST(a_junit_case_keeps_its_name_when_other_findings_and_its_numbers_change)
{
    static const char *const names =
        "gpufarm-check --format junit --policy policy.yaml site.yaml %s | "
        "grep -o ' name=\"requirement[^\"]*'";
    static const char *const expected = " name=\"requirement: it.peak_kw (policy)\n"
                                        " name=\"requirement: power.site_peak_kw (policy)\n";

    write_file("policy.yaml", two_limits);
    write_file("site.yaml", "it: {power: 300 kW}\n");
    assert_string_equal(run(text_of(names, "")).out, expected);
    assert_string_equal(run(text_of(names, "--set it.power=400kW --set grid.import_limit=1kW")).out,
                        expected);
}

TEST(github_annotations)
{
    assert_string_equal(
        parsed(
            "github",
            "import re, urllib.parse as url\n"
            "for line in open('out', encoding='utf-8'):\n"
            "    kind, fields, text = re.fullmatch(r'::(\\w+) ([^:]*)::(.*)\\n', line).groups()\n"
            "    f = dict(pair.split('=') for pair in fields.split(','))\n"
            "    print(kind, url.unquote(f['file']), f['line'], f['title'], '100%25' in text)\n"),
        "error a, b.yaml 3 battery-backup False\n"
        "notice a, b.yaml 4 grid-limit True\n"
        "error broken.yaml 1 bad-input False\n");
}

TEST(the_design_review_script_writes_its_folder_and_gives_the_verdict)
{
    const char *script = project_path("examples/ci/design-review.sh");

    write_file("old.yaml",
               "compute: {system: dgx-h100, nodes: 32}\ngrid: {import_limit: 700 kW}\n");
    write_file("new.yaml", "extends: old.yaml\ncompute: {nodes: 64}\n");
    assert_int_equal(run(text_of("'%s' review old.yaml", script)).status, 0);
    const command_result done = run(text_of("'%s' review new.yaml old.yaml", script));
    assert_int_equal(done.status, 1);
    assert_contains(done.out, "grid-limit");
    assert_contains(read_file("review/changes.md"), "compute.nodes");
    assert_contains(read_file("review/bom.csv"), "quantity");
}

TEST(the_pre_commit_hook_checks_what_is_staged)
{
    const char *setup =
        text_of("git init -q . && mkdir sites && cp '%s' .git/hooks/pre-commit && "
                "git config user.name test && git config user.email test@example.org",
                project_path("examples/ci/pre-commit.sh"));

    assert_int_equal(run(setup).status, 0);
    write_file("sites/a.yaml", "it: {power: 1 MW}\ngrid: {import_limit: 100 kW}\n");
    assert_int_equal(run("git add sites").status, 0);
    write_file("sites/a.yaml", "it: {power: 1 MW}\n");
    assert_int_equal(run("git commit -qm staged").status, 1);
    assert_int_equal(run("git commit -qam sound").status, 0);
}
