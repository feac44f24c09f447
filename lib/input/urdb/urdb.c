/* Finding the rate in its file, and its fields other than the tiered prices. */
#include <string.h>

#include "core/number.h"
#include "core/spelling.h"
#include "core/text.h"
#include "input/json_file.h"
#include "input/urdb/reader.h"

enum {
    MOST_BYTES = 16 << 20,
    MOST_WRAPPINGS = 6,
    DEEPEST_LOOK = 4
};

static const char *const priced_fields =
    "energyratestructure|energyratestrux|demandratestructure|demandratestrux|flatdemandstructure|"
    "flatdemandstrux";

static const char *text_of(const gf_urdb_reader *reader, const char *field)
{
    const char *text = json_string_value(gf_urdb_field(reader, field));

    return text ? text : "";
}

/* The service wraps its rates in "items", and REopt keeps one as "urdb_response". Its tariff is
 * within the site up to version 2, and beside it from version 3. */
static json_t *wrapped_in(json_t *value)
{
    json_t *inner = gf_urdb_member(value, "items|urdb_response|ElectricTariff");
    json_t *site = gf_urdb_member(gf_urdb_member(value, "Scenario"), "Site");

    return inner ? inner : gf_urdb_member(site, "ElectricTariff");
}

/* A script that saves the service's answer as JSON makes a string of it. Takes and gives a
 * reference. */
static json_t *unwrap(json_t *value)
{
    for (int depth = 0; depth < MOST_WRAPPINGS; depth++) {
        json_t *inner =
            json_is_string(value)
                ? gf_json_parse((gf_span){json_string_value(value), json_string_length(value)},
                                NULL)
                : json_incref(wrapped_in(value));

        if (!inner)
            break;
        json_decref(value);
        value = inner;
    }
    return value;
}

/* The bulk download keeps it as "_id": {"$oid": ...}. */
static bool has_label(const gf_urdb_reader *reader, const char *label)
{
    const char *id =
        json_string_value(json_object_get(json_object_get(reader->item, "_id"), "$oid"));

    return strcmp(text_of(reader, "label"), label) == 0 || (id && strcmp(id, label) == 0) ||
           gf_same_name(text_of(reader, "name|ratename"), label);
}

static json_t *find_item(gf_urdb_reader *reader, json_t *rates)
{
    const char *label = reader->request->label;
    const size_t count = json_is_array(rates) ? json_array_size(rates) : 1;
    json_t *found = NULL;
    size_t matches = 0;

    for (size_t i = 0; i < count; i++) {
        reader->item = json_is_array(rates) ? json_array_get(rates, i) : rates;
        if (!label || has_label(reader, label)) {
            found = reader->item;
            matches++;
        }
    }
    if (matches > 1)
        gf_urdb_refuse(reader,
                       "the file holds %zu rates%s; state grid.tariff.label as the label of one",
                       matches, label ? " of that name" : "");
    else if (label && matches == 0)
        gf_urdb_refuse(
            reader, "no rate in the file has the label or name '%.60s'; correct grid.tariff.label",
            label);
    else if (!gf_urdb_member(found, priced_fields))
        gf_urdb_refuse(reader,
                       "the file holds no rate with an energyratestructure or a demand charge; "
                       "download one from the Utility Rate Database as JSON, with detail=full");
    return reader->valid ? found : NULL;
}

/* Whether it holds any number but zero, however deep. */
static bool costs(json_t *value, int depth) // NOLINT(misc-no-recursion): the depth is bounded
{
    const char *key = NULL;
    json_t *inner = NULL;

    if (depth > DEEPEST_LOOK)
        return true;
    for (size_t i = 0; i < json_array_size(value); i++)
        if (costs(json_array_get(value, i), depth + 1))
            return true;
    json_object_foreach(value, key, inner)
    {
        if (!gf_same_name(key, "max") && costs(inner, depth + 1))
            return true;
    }
    double number = json_number_value(value);
    if (json_is_string(value) &&
        !gf_number_read(json_string_value(value), json_string_length(value), &number))
        number = 0;
    return number != 0;
}

/* A field that the database may gain later must not be dropped in silence. */
static bool is_unknown_charge(const char *field)
{
    static const char *const signs[] = {"charge",  "struc",    "strux",
                                        "ratchet", "lookback", "adjust"};
    gf_words lower = gf_words_of("%.40s", field);

    for (char *at = lower.text; *at; at++) {
        *at = gf_lower(*at);
        if (!gf_is_letter(*at) && *at != '_')
            return false;
    }
    if (gf_name_among(field, priced_fields) ||
        gf_name_among(field, "fixedchargefirstmeter|fixedchargeeaaddl|fixedmonthlycharge|mincharge|"
                             "minmonthlycharge|annualmincharge|lookbackpercent|lookbackrange|"
                             "lookbackmonths|demandratchetpercentage|fueladjustmentsmonthly"))
        return false;
    for (size_t i = 0; i < GF_COUNT(signs); i++)
        if (strstr(lower.text, signs[i]))
            return true;
    return false;
}

static void refuse_the_rest(gf_urdb_reader *reader)
{
    const char *field = NULL;
    json_t *value = NULL;

    json_object_foreach(reader->item, field, value)
    {
        if (!is_unknown_charge(field) || !costs(value, 0))
            continue;
        const gf_words name = gf_words_of("%.40s", field);
        if (gf_urdb_ignores(reader, field))
            gf_urdb_note(reader, "%s is left out of the bill, as grid.tariff.ignore says",
                         name.text);
        else
            gf_urdb_unsupported(reader, name.text,
                                gf_name_among(field, "coincidentratestructure|coincidentratestrux")
                                    ? "a charge on the load at the utility's own peak"
                                : gf_same_name(field, "demandreactivepowercharge")
                                    ? "a charge on reactive power"
                                    : "a charge that is not known here");
    }
}

/* Gives each month's share of an amount whose unit is in another field, and whether it is yearly.
 */
static bool spread(gf_urdb_reader *reader, double amount, const char *unit_field, double *months)
{
    const char *unit = text_of(reader, unit_field);
    const bool daily = gf_same_name(unit, "$/day");
    const bool yearly = gf_same_name(unit, "$/year");

    if (amount != 0 && *unit && !daily && !yearly && !gf_same_name(unit, "$/month"))
        gf_urdb_refuse(reader, "%s is not $/day, $/month or $/year; correct it", unit_field);
    for (int month = 0; month < GF_MONTHS; month++)
        months[month] = daily    ? amount * gf_month_days(month)
                        : yearly ? amount / GF_MONTHS
                                 : amount;
    return yearly;
}

static double number_of(gf_urdb_reader *reader, const char *field)
{
    return gf_urdb_number(reader, gf_urdb_field(reader, field), field);
}

/* Version 3 of the service has fields of its own for these, always monthly or yearly. */
static void read_fixed(gf_urdb_reader *reader, gf_urdb *rate)
{
    const double fixed = number_of(reader, "fixedchargefirstmeter");
    const double minimum = number_of(reader, "mincharge");
    const double old_fixed = number_of(reader, "fixedmonthlycharge");
    const double old_minimum = number_of(reader, "minmonthlycharge");

    spread(reader, fixed, "fixedchargeunits", rate->fixed);
    const bool yearly = spread(reader, minimum, "minchargeunits", rate->minimum);
    rate->annual_minimum = gf_max(number_of(reader, "annualmincharge"), yearly ? minimum : 0);
    for (int month = 0; month < GF_MONTHS; month++) {
        rate->fixed[month] = fixed != 0 ? rate->fixed[month] : old_fixed;
        rate->minimum[month] = gf_max(yearly ? 0 : rate->minimum[month], old_minimum);
    }
}

static bool bills_on_billing_demand(const gf_urdb *rate)
{
    bool any = false;

    for (int month = 0; month < GF_MONTHS; month++)
        any |= rate->monthly_demand[month].count > 0;
    for (int period = 0; period < rate->energy.count; period++)
        any |= rate->energy.rates[period].per_kw;
    return any;
}

static bool has_timed_demand(const gf_urdb *rate)
{
    bool any = false;

    for (int period = 0; period < rate->demand.count; period++)
        any |= rate->demand.rates[period].count > 0;
    return any;
}

/* With both a range and a list of months, a month must be in both to count. */
static void read_ratchet(gf_urdb_reader *reader, gf_urdb *rate)
{
    double listed[GF_MONTHS];
    const double share = number_of(reader, "lookbackpercent");
    const double range = number_of(reader, "lookbackrange");

    if (gf_urdb_months(reader, "demandratchetpercentage", listed))
        gf_urdb_refuse(
            reader,
            "demandratchetpercentage, a ratchet that does not say how far it looks "
            "back, cannot be billed exactly; state grid.ratchet, or name it in grid.tariff.ignore");
    const bool has_list = gf_urdb_months(reader, "lookbackmonths", listed);
    if (share == 0)
        return;
    if (share < 0 || share > 1 || range < 0 || (range < 1 && !has_list))
        gf_urdb_refuse(reader,
                       "lookbackpercent is not a fraction with a lookbackrange or lookbackmonths; "
                       "correct it, or state grid.ratchet");
    if (!bills_on_billing_demand(rate) && !reader->request->own_monthly_demand &&
        has_timed_demand(rate))
        gf_urdb_unsupported(reader, "lookbackpercent", "a ratchet on time-of-use demand");
    rate->ratchet.share = share;
    gf_ratchet_look_back(&rate->ratchet, range >= 1 && range < GF_MONTHS ? (int)range : GF_MONTHS);
    for (int month = 0; month < GF_MONTHS && has_list; month++)
        for (int other = 0; other < GF_MONTHS; other++)
            rate->ratchet.looks_back[month][other] &= listed[other] != 0;
}

/* An hourly model cannot tell instantaneous from hourly net billing. */
static void read_export_rule(gf_urdb_reader *reader, gf_urdb *rate)
{
    const char *rule = text_of(reader, "dgrules");

    rate->net_metering =
        *rule ? gf_same_name(rule, "Net Metering") : number_of(reader, "usenetmetering") != 0;
    rate->net_metering &= !reader->request->no_net_metering;
    if (*rule && reader->request->may_export &&
        !gf_name_among(rule, "Net Metering|Net Billing Instantaneous|Net Billing Hourly"))
        gf_urdb_unsupported(reader, "dgrules",
                            gf_same_name(rule, "Buy All Sell All")
                                ? "Buy All Sell All"
                                : "a rule that is not known here");
}

static void note_what_is_not_billed(gf_urdb_reader *reader, const gf_urdb *rate)
{
    static const char *const remarks[] = {"energyattrs", "demandattrs", "fixedattrs"};

    for (size_t i = 0; i < GF_COUNT(remarks); i++)
        if (gf_urdb_field(reader, remarks[i]))
            gf_urdb_note(reader,
                         "%s holds terms in free text, which are not billed; read them, and "
                         "state any that apply under grid",
                         remarks[i]);
    if (!rate->in_dollars)
        gf_urdb_note(reader, "the rate's country is not the USA, so its prices are taken to be in "
                             "the site's currency");
}

/* "Bundled" and "Delivery with Standard Offer" are whole prices. */
static void read_service(const gf_urdb_reader *reader, gf_urdb *rate)
{
    static const struct {
        const char *service, *leaves_out;
    } parts[] = {{"delivery", "the energy itself"}, {"energy", "the energy's delivery"}};

    for (size_t i = 0; i < GF_COUNT(parts); i++) {
        if (gf_same_name(text_of(reader, "servicetype"), parts[i].service)) {
            rate->service = parts[i].service;
            rate->leaves_out = parts[i].leaves_out;
        }
    }
}

static void read_item(gf_urdb_reader *reader, gf_urdb *rate)
{
    const char *country = text_of(reader, "country");
    gf_text name = {0};

    gf_text_add_safe(&name, gf_words_of("%.44s", text_of(reader, "name|ratename")).text);
    rate->name = gf_arena_copy(reader->arena, gf_text_get(&name));
    gf_text_free(&name);
    rate->in_dollars = !*country || gf_name_among(country, "USA|US|United States");
    if (!reader->request->own_exports)
        read_export_rule(reader, rate);
    gf_urdb_read_energy(reader, rate);
    gf_urdb_read_demand(reader, rate);
    if (!reader->request->own_ratchet)
        read_ratchet(reader, rate);
    read_fixed(reader, rate);
    read_service(reader, rate);
    rate->demand_window_min = number_of(reader, "demandwindow");
    rate->least_peak_kw = number_of(reader, "peakkwcapacitymin|demandmin");
    rate->most_peak_kw = number_of(reader, "peakkwcapacitymax|demandmax");
    refuse_the_rest(reader);
    if (reader->valid)
        note_what_is_not_billed(reader, rate);
}

gf_status gf_urdb_read(const gf_urdb_request *request, gf_arena *arena, gf_errors *errors,
                       gf_urdb *rate)
{
    const gf_json_request file = {request->path, MOST_BYTES, request->place, "grid.tariff",
                                  "download the rate from the Utility Rate Database as JSON"};
    json_t *root = unwrap(gf_json_load(&file, errors));
    gf_urdb_reader reader = {request, arena, errors, NULL, root != NULL};

    *rate = (gf_urdb){.name = ""};
    reader.item = root ? find_item(&reader, root) : NULL;
    if (reader.item)
        read_item(&reader, rate);
    json_decref(root);
    if (arena->failed)
        return GF_NO_MEMORY;
    return reader.valid ? GF_OK : GF_BAD_INPUT;
}
