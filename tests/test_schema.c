#include "support.h"

/* Debian's own interpreter is the one that sees python3-jsonschema and python3-yaml. */
static command_result validate(const char *files)
{
    return run(text_of("gpufarm-catalog --schema -o schema.json && /usr/bin/python3 '%s' "
                       "schema.json %s",
                       project_path("tests/validate_sites.py"), files));
}

static void assert_valid(const char *files)
{
    const command_result outcome = validate(files);

    if (outcome.status != 0)
        fail_msg("%s%s", outcome.out, outcome.err);
    assert_contains(outcome.out, "checked");
}

TEST(every_example_fits_the_schema)
{
    const char *examples = project_path("examples");

    assert_valid(text_of("'%s'/*.yaml '%s'/*-*/*.yaml '%s'/ci/*policy.yaml '%s'/*", examples,
                         examples, examples, project_path("tests/compatibility/sites")));
}

TEST(every_shape_of_site_fits_the_schema)
{
    const char *groups = "labels: [de, colo]\n"
                         "catalog:\n"
                         "  gpus: {mine: {gpu_power: 300 W}}\n"
                         "  systems: {box: {gpu: mine, network: {ports_per_node: 2}}}\n"
                         "compute:\n"
                         "  - {name: train, system: dgx-h100, nodes: '1,024', network: none}\n"
                         "  - {name: serve, system: box, nodes: 4, network: {topology: tor}}\n"
                         "workload: {utilization: 0.8}\n"
                         "storage: none\n";

    assert_non_null(site_of(groups));
    write_file("groups.yaml", groups);
    write_file("change.yaml", "extends: groups.yaml\ncompute: {train: {nodes: 64}}\nsolar: null\n");
    write_file("profile.yaml", "it: {profile: load.csv}\ngenerator: none\n");
    assert_int_equal(run("gpufarm-init | sed 's/^#\\(  \\|[a-z]\\)/\\1/' > starter.yaml").status,
                     0);
    write_file("model-file.yaml", "workload: {model: config.json}\n");
    write_file("model-shape.yaml", "workload: {model: {parameters: 70B, hidden_size: 8192}}\n");
    write_file("rows.yaml", "it: {profile: {file: a.csv, where: {Zone: West}, extend: true}}\n");
    assert_valid("model-*.yaml rows.yaml groups.yaml change.yaml profile.yaml starter.yaml");
}

TEST(mistakes_do_not_fit_the_schema)
{
    static const char *const mistakes[] = {
        "comptue: {nodes: 4}",
        "compute: {nodez: 4}",
        "compute: [{name: a, nodes: 4, network: {fabrik: ndr}}]",
        "compute: {nodes: 4, network: {price: $1M}}",
        "compute: {nodes: 0}",
        "compute: {nodes: 2.5}",
        "compute: {gpu_power: 700}",
        "network: {topology: ring}",
        "netwrok.topology: tor",
        "workload: {model: {hiden_size: 8192}}",
        "grid: {contracts: [{sorce: wind}]}",
        "finance: {debt: {share: 50}}",
        "require: {Price: {key: grid.price, least: $0.04/kWh}}",
        "storage: {througput: 10 GB/s}",
        "catalog: {gpus: {mine: {nodes: 4}}}",
    };

    for (size_t i = 0; i < GF_COUNT(mistakes); i++)
        write_file(text_of("bad%zu.yaml", i), mistakes[i]);
    const command_result outcome = validate("bad*.yaml");
    assert_int_equal(outcome.status, 1);
    for (size_t i = 0; i < GF_COUNT(mistakes); i++)
        assert_contains(outcome.out, text_of("bad%zu.yaml: invalid", i));
}
