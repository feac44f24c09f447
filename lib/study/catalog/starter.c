/* A commented site file to start from. */
#include <string.h>

#include "core/errors.h"
#include "input/site.h"
#include "study/document.h"

enum {
    REMARK_COLUMN = 30
};

/* A line to take the "#" off. It shows the value that the site has without it, or else `example`.
 */
typedef struct suggestion {
    gf_key key;
    const char *example, *remark;
} suggestion;

static const suggestion suggestions[] = {
    {K_COMPUTE_NODE_POWER, NULL, "if stated, a busy node draws all of it"},
    {K_COMPUTE_GPU_PRICE, "$30,000", "all-in, per GPU; use your quote"},

    {K_LOCATION_CLIMATE, "northern-virginia", "gpufarm-catalog climates lists them"},

    {K_WORKLOAD_UTILIZATION, NULL, "share of GPU-hours doing work"},
    {K_WORKLOAD_DRAW, "76%", "of the rating, by a busy node"},
    {K_WORKLOAD_TOKENS_PER_SECOND, "1200", "per GPU, for the cost per token"},

    {K_NETWORK_FABRIC, NULL, "gpufarm-catalog fabrics lists them"},
    {K_NETWORK_OVERSUBSCRIPTION, NULL, "1 is non-blocking"},

    {K_STORAGE_CAPACITY, "1 PB", "left out, 2 TB a GPU"},

    {K_RACKS_HEIGHT, "48 U", ""},
    {K_RACKS_POWER_LIMIT, "250 kW", "left out, it does not bind"},
    {K_RACKS_AVAILABLE, "200", "rack positions in the hall"},

    {K_POWER_REDUNDANCY, NULL, "N, N+1, N+2, 2N or 4N/3"},
    {K_SERVICE, "{voltage: 240 V, current: 400 A}", "what is to spare"},

    {K_COOLING_TYPE, NULL, "gpufarm-thermal compares them"},
    {K_COOLING_HEAT_REJECTION, "tower", "or dry-cooler, adiabatic, outside-air"},

    {K_GRID_PRICE, "$0.10/kWh", "or tariff: a file from OpenEI"},
    {K_GRID_IMPORT_LIMIT, "10 MW", "the utility's feed"},
    {K_GRID_CURTAILMENT, "{hours: 100 h, firm: 8 MW}", "a non-firm connection"},
    {K_CONTRACTS, "[{name: PPA, source: wind, price: $60/MWh}]", ""},

    {K_SOLAR_SHARE, "30%", "of the load; or capacity"},

    {K_BATTERY_BACKUP, "2 h", "at peak load; or capacity"},

    {K_OUTAGE_DURATION, "1 h", "a grid failure to outlast"},

    {K_FINANCE_YEARS, NULL, "over which the cost is counted"},
    {K_FINANCE_DISCOUNT_RATE, "8%", ""},
    {K_FINANCE_COLOCATION, "$150/kW-month", "rent, in place of a building"},
    {K_FINANCE_CLOUD_PRICE, "$2.95/h", "per GPU, to compare with renting"},
    {K_REVENUE, "{price: $3.75/h}", "per GPU, for gpufarm-finance"},
    {K_DEBT, "{share: 25%, rate: 10%, years: 5}", ""},
    {K_TAX, "{rate: 21%}", ""},
};

static const char preamble[] =
    "# A GPU site. Size it with: gpufarm-size FILE\n"
    "#\n"
    "# State what you know; the rest is sized. To use a line below, take the \"#\"\n"
    "# off it and off its heading. Quantities carry units: 700 W, 2 MWh, 95 F.\n"
    "# gpufarm-site(5) and \"gpufarm-catalog keys\" describe every key.\n"
    "# gpufarm-init --train or --serve starts from a job, for gpufarm-work.\n"
    "# --room starts in a building that is already there, and --as-policy a policy.\n"
    "\n"
    "version: 1\n";

static const char limits[] = "\n"
                             "#require:                      # limits on any figure of a report\n"
                             "#  cooling.pue: {max: 1.5}     # example; gpufarm-check holds it\n";

static const char policy[] =
    "# A policy. Hold sites to it with:\n"
    "#   gpufarm-check --fail-on warning --policy FILE SITE...\n"
    "#\n"
    "# The limits are examples, so edit them. gpufarm-check(1) describes each key.\n"
    "\n"
    "name: Design review\n"
    "finance: {currency: USD}       # of bare money in this file\n"
    "\n"
    "#must_state: [location, grid.price] # a site may not leave these to defaults\n"
    "never_waive: [catalog-override, implausible-input]\n"
    "\n"
    "require:\n"
    "  # Figures. With basis: modelled, a site may not simply state the answer.\n"
    "  cooling.pue: {max: 1.5, basis: modelled}\n"
    "#  power.site_peak_kw: {max: 2.5 MW, basis: modelled}\n"
    "#  cost.capex: {max: $80M}\n"
    "\n"
    "  # Inputs that would otherwise buy a pass.\n"
    "  Utilization: {key: workload.utilization, max: 90%}\n"
    "  Energy price: {key: grid.price, min: $0.04/kWh}\n"
    "  Discount rate: {key: finance.discount_rate, min: 6%}\n";

static void add_setting(gf_text *text, const char *lead, gf_key key, const char *value,
                        const char *remark)
{
    gf_text_format(text, "%s  %s: %s", lead, gf_key_leaf(key), value);
    if (*remark) {
        gf_text_pad(text, REMARK_COLUMN);
        gf_text_format(text, " # %s", remark);
    }
    gf_text_end_line(text);
}

static const suggestion training[] = {
    {K_TRAINING_TOKENS, NULL, "each epoch counts"}, {K_TRAINING_DEADLINE, NULL, ""},
    {K_TRAINING_SEQUENCE, NULL, "tokens"},          {K_TRAINING_BATCH, NULL, "tokens a step"},
    {K_TRAINING_RESTART, NULL, "after a failure"},  {K_NONE},
};

static const suggestion serving[] = {
    {K_SERVING_RATE, NULL, "of output, at the peak"},
    {K_SERVING_TIME, NULL, "for one user"},
    {K_SERVING_INPUT, NULL, "tokens in a request"},
    {K_SERVING_OUTPUT, NULL, "tokens in an answer"},
    {K_NONE},
};

/* NULL unless the site has a job for a model of the catalog. */
static const suggestion *job_of(const gf_site *site)
{
    if (!gf_site_value(site, K_MODEL_NAME, 0))
        return NULL;
    if (gf_site_value(site, K_TRAINING_TOKENS, 0))
        return training;
    return gf_site_value(site, K_SERVING_RATE, 0) ? serving : NULL;
}

static void add_job(gf_text *text, const gf_site *site, const suggestion *job)
{
    gf_text_add(text, "\nworkload:\n");
    add_setting(text, "", K_MODEL, gf_site_value(site, K_MODEL_NAME, 0)->text,
                "gpufarm-catalog models, or a config.json");
    add_setting(text, "", K_WORKLOAD_PRECISION, gf_site_value(site, K_WORKLOAD_PRECISION, 0)->text,
                "bf16, fp8 or fp4");
    gf_text_format(text, "  %s:\n", gf_key_leaf(site->tree->parent[job->key]));
    for (const suggestion *line = job; line->key != K_NONE; line++) {
        const gf_value *value = gf_site_value(site, line->key, 0);

        if (value)
            add_setting(text, value->origin == GF_FROM_USER ? "  " : "#  ", line->key, value->text,
                        line->remark);
    }
}

static bool is_room(const gf_site *site)
{
    return strcmp(gf_site_value(site, K_FACILITY_KIND, 0)->text, "room") == 0;
}

static bool suits(const gf_site *site, gf_key key)
{
    switch (key) {
    case K_SERVICE:
        return is_room(site);
    case K_RACKS_POWER_LIMIT:
    case K_RACKS_AVAILABLE:
    case K_COOLING_HEAT_REJECTION:
    case K_GRID_IMPORT_LIMIT:
    case K_GRID_CURTAILMENT:
    case K_CONTRACTS:
    case K_FINANCE_COLOCATION:
        return !is_room(site);
    default:
        return true;
    }
}

static void add_suggestions(gf_text *text, const gf_site *site)
{
    const suggestion *job = job_of(site);
    gf_key section = K_COMPUTE;

    for (const suggestion *line = suggestions; line < suggestions + GF_COUNT(suggestions); line++) {
        const gf_key key = line->key;
        const gf_value *value = gf_key_holds_keys(key) ? NULL : gf_site_value(site, key, 0);

        if (!suits(site, key))
            continue;
        if ((!value && !line->example) || (job && key == K_WORKLOAD_TOKENS_PER_SECOND))
            continue;
        if (site->tree->parent[key] != section) {
            section = site->tree->parent[key];
            if (job && section == K_WORKLOAD)
                add_job(text, site, job);
            else
                gf_text_format(text, "\n#%s:\n", gf_key_name(section));
        }
        add_setting(text, "#", key, value ? value->text : line->example,
                    value
                        ? line->remark
                        : gf_words_of("example%s%s", *line->remark ? "; " : "", line->remark).text);
    }
}

gf_status gf_document_starter(const gf_site *site, gf_document **document, gf_errors *errors)
{
    *document = NULL;
    if (!site)
        return GF_BAD_INPUT;
    const gf_value *system = gf_site_value(site, K_COMPUTE_SYSTEM, 0);
    const gf_catalog_row *entry = system ? gf_catalog_find("system", system->text) : NULL;
    const gf_key counted =
        gf_site_value(site, K_COMPUTE_GPUS, 0) ? K_COMPUTE_GPUS : K_COMPUTE_NODES;
    const gf_value *count = gf_site_value(site, counted, 0);
    gf_text text = {0};

    if (!entry || (!count && !job_of(site)) || gf_site_group_count(site) > 1) {
        gf_errors_add(
            errors, GF_ERROR, (gf_place){site->file, 0, 0}, NULL,
            "a starting file needs one group; state a built-in system and a count or a job");
        return GF_BAD_INPUT;
    }
    gf_text_add(&text, preamble);
    if (is_room(site))
        gf_text_add(&text, "\nfacility:\n  kind: room\n");
    gf_text_add(&text, "\ncompute:\n");
    add_setting(&text, "", K_COMPUTE_SYSTEM, entry->name, "gpufarm-catalog systems lists them");
    if (count)
        add_setting(&text, "", counted, gf_number_text(count->number).text,
                    counted == K_COMPUTE_GPUS ? "rounded up to whole nodes"
                                              : "or gpus: a count of GPUs");
    add_suggestions(&text, site);
    gf_text_add(&text, limits);
    return gf_document_from(&text, document);
}

gf_status gf_document_policy_starter(gf_document **document)
{
    gf_text text = {0};

    gf_text_add(&text, policy);
    return gf_document_from(&text, document);
}
