/* A rate's tiered prices, and the schedules that say when each applies. The second spelling of a
 * field is that of the database's bulk download. */
#include <math.h>

#include "core/number.h"
#include "core/spelling.h"
#include "input/urdb/reader.h"

typedef struct structure {
    const char *field, *spellings;
    const char *unit_field; /* NULL for energy, whose tiers each give their own */
    const char *weekdays, *weekends;
} structure;

static const structure energy = {"energyratestructure", "energyratestructure|energyratestrux", NULL,
                                 "energyweekdayschedule|energyweekdaysched",
                                 "energyweekendschedule|energyweekendsched"};
static const structure timed_demand = {
    "demandratestructure", "demandratestructure|demandratestrux", "demandrateunit|demandrateunits",
    "demandweekdayschedule|demandweekdaysched", "demandweekendschedule|demandweekendsched"};
static const structure monthly_demand = {
    "flatdemandstructure", "flatdemandstructure|flatdemandstrux", "flatdemandunit|flatdemandunits"};

static json_t *tiers_of(json_t *period)
{
    return json_is_object(period)
               ? gf_urdb_member(period, "energyratetiers|demandratetiers|flatdemandtiers")
               : period;
}

static void refuse_unit(gf_urdb_reader *reader, const structure *of, const char *unit)
{
    static const char *const known[] = {"kVA",         "hp",      "kW daily", "kVA daily",
                                        "hp daily",    "kWh/kVA", "kWh/hp",   "kWh/kVA daily",
                                        "kWh/hp daily"};
    const char *name = "an unknown unit";

    for (size_t i = 0; i < GF_COUNT(known); i++)
        name = gf_same_name(unit, known[i]) ? known[i] : name;
    gf_urdb_unsupported(
        reader, of->field,
        gf_words_of("with %s in %s", of->unit_field ? "demand" : "tiers", name).text);
}

/* The unit of an energy tier is that of its limit. */
static const char *limit_unit(json_t *tier)
{
    const char *written = json_string_value(gf_urdb_member(tier, "unit"));

    return written ? written : "kWh";
}

static bool is_block(json_t *tier)
{
    return gf_name_among(limit_unit(tier), "kWh/kW|kWh/kW daily");
}

static bool is_in_kwh(json_t *tier)
{
    return gf_same_name(limit_unit(tier), "kWh");
}

static void read_limit_unit(gf_urdb_reader *reader, json_t *tier, bool is_first, gf_rate *rate)
{
    const char *unit = limit_unit(tier);
    const bool per_day = gf_name_among(unit, "kWh daily|kWh/kW daily");
    const bool per_kw = is_block(tier);

    if (!per_day && !per_kw && !is_in_kwh(tier))
        refuse_unit(reader, &energy, unit);
    else if (!is_first && (per_day != rate->per_day || per_kw != rate->per_kw))
        gf_urdb_unsupported(
            reader, energy.field,
            "with tiers in a mixture of units, other than kWh inside blocks of kWh/kW");
    rate->per_day = per_day;
    rate->per_kw = per_kw;
}

static void check_demand_unit(gf_urdb_reader *reader, const structure *of, json_t *tier)
{
    const char *const units[] = {json_string_value(gf_urdb_member(reader->item, of->unit_field)),
                                 json_string_value(gf_urdb_member(tier, "unit"))};

    for (size_t i = 0; i < GF_COUNT(units); i++)
        if (units[i] && !gf_same_name(units[i], "kW"))
            refuse_unit(reader, of, units[i]);
}

static double price_of(gf_urdb_reader *reader, const structure *of, json_t *tier)
{
    return gf_urdb_number(reader, gf_urdb_member(tier, "rate"), of->field) +
           gf_urdb_number(reader, gf_urdb_member(tier, "adj"), of->field);
}

static void check_priced(gf_urdb_reader *reader, const structure *of, json_t *tier)
{
    if (!json_is_object(tier) || (!gf_urdb_member(tier, "rate|adj") && !of->unit_field))
        gf_urdb_refuse(reader, "%s has a tier without a rate; add it, as 0 if it is free",
                       of->field);
}

static void refuse_limits(gf_urdb_reader *reader, const structure *of)
{
    gf_urdb_refuse(reader, "%s has tiers whose max is missing or does not rise; correct it",
                   of->field);
}

/* The last tier has no limit, so its unit says nothing. */
static bool has_tiers_in_blocks(json_t *list)
{
    bool any = false;

    for (size_t i = 1; i + 1 < json_array_size(list); i++)
        any |= is_in_kwh(json_array_get(list, i));
    return any && is_block(json_array_get(list, 0));
}

/* As SAM bills them (SSC, lib_utility_rate_equations.cpp): a block of kWh/kW is priced by the tiers
 * in kWh that follow it, which count from the month's first kWh and end with the block. */
static gf_rate read_blocks(gf_urdb_reader *reader, json_t *list, gf_tier *tiers)
{
    const double open = 1e38; /* as the database writes it */
    const size_t count = json_array_size(list);
    gf_rate rate = {.tiers = tiers};
    gf_tier now = {0};

    for (size_t i = 0; i < count; i++) {
        json_t *tier = json_array_get(list, i);
        json_t *next = json_array_get(list, i + 1);
        const double written = gf_urdb_number(reader, gf_urdb_member(tier, "max"), energy.field);
        const double max = written != 0 ? written : open;
        const bool is_inner = is_in_kwh(tier);

        if (next && max <= (is_inner ? now.most_kwh : now.up_to))
            refuse_limits(reader, &energy);
        if (next && !is_inner)
            read_limit_unit(reader, tier, i == 0, &rate);
        now = (gf_tier){is_inner ? now.up_to : max, price_of(reader, &energy, tier),
                        is_inner ? max : 0};
        if (is_inner || !next || !is_in_kwh(next) || (i + 2 == count && now.price != 0)) {
            check_priced(reader, &energy, tier);
            tiers[rate.count++] = now;
        } else if (now.price != 0) {
            gf_urdb_note(reader, "a block of kWh/kW is priced by the tiers in kWh inside it, so "
                                 "its own rate is not billed");
        }
    }
    return rate;
}

/* A period that costs nothing has no tiers. */
static gf_rate read_rate(gf_urdb_reader *reader, const structure *of, json_t *list)
{
    const size_t count = json_array_size(list);
    gf_tier *tiers =
        count <= GF_MOST_TIERS ? gf_arena_alloc(reader->arena, count + 1, sizeof *tiers) : NULL;
    gf_rate rate = {.tiers = tiers};

    if (!json_is_array(list) || count > GF_MOST_TIERS)
        gf_urdb_refuse(reader, "%s has a period that is not a list of at most %d tiers; correct it",
                       of->field, GF_MOST_TIERS);
    if (tiers && !of->unit_field && has_tiers_in_blocks(list))
        return read_blocks(reader, list, tiers);
    for (size_t i = 0; tiers && i < count; i++) {
        json_t *tier = json_array_get(list, i);

        tiers[i].up_to = gf_urdb_number(reader, gf_urdb_member(tier, "max"), of->field);
        tiers[i].price = price_of(reader, of, tier);
        check_priced(reader, of, tier);
        if (i + 1 < count && tiers[i].up_to <= (i ? tiers[i - 1].up_to : 0))
            refuse_limits(reader, of);
        if (!of->unit_field && i + 1 < count)
            read_limit_unit(reader, tier, i == 0, &rate);
        if (of->unit_field && tiers[i].price != 0)
            check_demand_unit(reader, of, tier);
        rate.count = tiers[i].price != 0 ? (int)count : rate.count;
    }
    return rate;
}

/* Returns the number of periods. */
static int read_rates(gf_urdb_reader *reader, const structure *of, gf_rate *rates)
{
    const json_t *periods = gf_urdb_field(reader, of->spellings);
    const size_t count = json_array_size(periods);

    /* One period is kept for the hours that the site prices itself. */
    if (periods && (!json_is_array(periods) || count >= GF_MOST_PERIODS)) {
        gf_urdb_refuse(reader, "%s is not a list of fewer than %d periods; correct it", of->field,
                       GF_MOST_PERIODS);
        return 0;
    }
    for (size_t i = 0; i < count; i++)
        rates[i] = read_rate(reader, of, tiers_of(json_array_get(periods, i)));
    return (int)count;
}

static bool read_indices(gf_urdb_reader *reader, const json_t *list, size_t length, int count,
                         uint8_t *indices)
{
    if (json_array_size(list) != length)
        return false;
    for (size_t i = 0; i < length; i++) {
        const json_t *item = json_array_get(list, i);
        const double index = gf_urdb_number(reader, item, "a schedule");

        if (json_is_null(item) || index < 0 || index >= count || index != floor(index))
            return false;
        indices[i] = (uint8_t)index;
    }
    return true;
}

static bool any_priced(const gf_rate *rates, int count)
{
    while (count > 0 && rates[count - 1].count == 0)
        count--;
    return count > 0;
}

static void read_schedule(gf_urdb_reader *reader, const structure *of, gf_urdb_schedule *schedule)
{
    const char *const fields[] = {of->weekdays, of->weekends};

    schedule->count = read_rates(reader, of, schedule->rates);
    for (size_t days = 0; days < GF_COUNT(fields) && schedule->count > 0; days++) {
        const json_t *months = gf_urdb_member(reader->item, fields[days]);
        bool valid = json_array_size(months) == GF_MONTHS;

        if (!months && (schedule->count == 1 || !any_priced(schedule->rates, schedule->count)))
            continue;
        for (size_t month = 0; valid && month < GF_MONTHS; month++)
            valid = read_indices(reader, json_array_get(months, month), GF_HOURS_PER_DAY,
                                 schedule->count, schedule->period[days][month]);
        if (!valid)
            gf_urdb_refuse(reader, "%.21s is not 12 rows of 24 periods from 0 to %d; correct it",
                           fields[days], schedule->count - 1);
    }
}

static void read_sell_prices(gf_urdb_reader *reader, gf_urdb *rate)
{
    const json_t *periods = gf_urdb_field(reader, energy.spellings);

    for (int period = 0; period < rate->energy.count; period++) {
        const json_t *tiers = tiers_of(json_array_get(periods, (size_t)period));

        for (size_t i = 0; i < json_array_size(tiers); i++) {
            const double price = gf_urdb_number(
                reader, gf_urdb_member(json_array_get(tiers, i), "sell"), energy.field);

            if (i > 0 && price != rate->sell_price[period] && reader->request->may_export)
                gf_urdb_unsupported(reader, "sell",
                                    "an export price that differs from tier to tier");
            rate->sell_price[period] = i == 0 ? price : rate->sell_price[period];
        }
        rate->sells |= rate->sell_price[period] != 0;
    }
}

void gf_urdb_read_energy(gf_urdb_reader *reader, gf_urdb *rate)
{
    read_schedule(reader, &energy, &rate->energy);
    if (!reader->request->own_exports && !rate->net_metering && !gf_urdb_ignores(reader, "sell"))
        read_sell_prices(reader, rate);
    gf_urdb_months(reader, "fueladjustmentsmonthly", rate->fuel_adjustment);
    if (!gf_urdb_member(reader->item, energy.spellings))
        gf_urdb_note(reader, "the rate has no energyratestructure, so energy itself is free; state "
                             "grid.delivery_price if it is bought apart");
}

void gf_urdb_read_demand(gf_urdb_reader *reader, gf_urdb *rate)
{
    gf_rate rates[GF_MOST_PERIODS];
    uint8_t period[GF_MONTHS] = {0};
    const json_t *months = gf_urdb_member(reader->item, "flatdemandmonths");
    const int count =
        reader->request->own_monthly_demand ? 0 : read_rates(reader, &monthly_demand, rates);

    read_schedule(reader, &timed_demand, &rate->demand);
    if (!any_priced(rates, count))
        return;
    if ((months || count > 1) && !read_indices(reader, months, GF_MONTHS, count, period))
        gf_urdb_refuse(reader, "flatdemandmonths is not 12 periods from 0 to %d; correct it",
                       count - 1);
    for (int month = 0; month < GF_MONTHS; month++)
        rate->monthly_demand[month] = rates[period[month]];
}
