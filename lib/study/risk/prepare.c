/* Before the first draw: the design that is tested, and the figures that are recorded. */
#include <math.h>

#include "core/names.h"
#include "core/show.h"
#include "study/ranges/probe.h"
#include "study/risk/risk.h"

/* A size that the site leaves open is built once, for the site as it is written. Sized afresh for
 * each draw, an array would make its share in every year, and there would seem to be no risk. */
static const struct {
    gf_key key;
    gf_figure figure;
    gf_key sized_for[2]; /* where these are uncertain, so is the size */
} sizes[] = {
    {K_SOLAR_CAPACITY, F_SOLAR_CAPACITY_KW, {K_SOLAR_SHARE, K_SOLAR_MARGIN}},
    {K_WIND_CAPACITY, F_WIND_CAPACITY_KW, {K_WIND_SHARE, K_WIND_MARGIN}},
    {K_BATTERY_CAPACITY, F_BATTERY_CAPACITY_KWH, {K_BATTERY_BACKUP, K_BATTERY_MARGIN}},
    {K_BATTERY_POWER, F_BATTERY_POWER_KW, {K_BATTERY_CAPACITY, K_BATTERY_BACKUP}},
};

static bool is_uncertain(const gf_risk *risk, gf_key key)
{
    for (size_t i = 0; i < risk->input_count; i++)
        if (risk->inputs[i].key == key)
            return true;
    return false;
}

/* The plan has been judged, so a step that fails here fails again in the draws, which say why. */
static double number_in(gf_trial *trial, gf_figure figure, int group)
{
    const gf_slot *slot = NULL;

    return gf_trial_figure(trial, figure, group, &slot) == GF_OK ? slot->number : NAN;
}

static void set_number(const gf_risk *risk, gf_loader *loader, gf_key key, double number)
{
    const gf_amount amount = {number, gf_key_about(key)->unit};

    gf_loader_set(loader, gf_key_name(key),
                  gf_amount_text(risk->site, key, amount, GF_MACHINE_DIGITS).text);
}

static void hold_sizes(gf_risk *risk, gf_trial *written, gf_loader *loader)
{
    const gf_value *const *stated = risk->site->top.stated;

    for (size_t i = 0; i < GF_COUNT(sizes); i++) {
        const gf_key key = sizes[i].key;
        const double size = number_in(written, sizes[i].figure, GF_SITE);

        if (isnan(size) || stated[key] || is_uncertain(risk, key) ||
            is_uncertain(risk, sizes[i].sized_for[0]) || is_uncertain(risk, sizes[i].sized_for[1]))
            continue;
        set_number(risk, loader, key, size);
        /* Stating a capacity would otherwise change the backup time's default. */
        if (key == K_BATTERY_CAPACITY && !stated[K_BATTERY_BACKUP])
            set_number(risk, loader, K_BATTERY_BACKUP,
                       number_in(written, F_BATTERY_REQUIRED_H, GF_SITE));
        risk->held = gf_list_add(
            &risk->arena, risk->held, ", ",
            gf_arena_format(&risk->arena, "%s %s", gf_key_name(key),
                            gf_show(size, gf_key_about(key)->unit, "", GF_REPORT_DIGITS).text));
    }
}

static void add_usual_figures(gf_risk *risk)
{
    static const gf_figure usual[] = {
        F_BUSINESS_NPV,      F_BUSINESS_IRR,        F_BUSINESS_MIN_DSCR,
        F_COST_PER_GPU_HOUR, F_COST_NET_PRESENT,    F_COST_PER_MILLION_TOKENS,
        F_COST_CAPEX,        F_COST_OPEX_PER_YEAR,  F_COST_SUPPLY_PER_YEAR,
        F_BILL_TOTAL,        F_COOLING_PUE,         F_POWER_SITE_PEAK_KW,
        F_SOLAR_ANNUAL_KWH,  F_WIND_ANNUAL_KWH,     F_ENERGY_RENEWABLE_FRACTION,
        F_ENERGY_FUEL_L,     F_ENERGY_UNSERVED_KWH, F_OUTAGE_SURVIVAL,
    };

    for (size_t i = 0; i < GF_COUNT(usual); i++)
        (void)gf_risk_add_figure(risk, gf_figure_name(usual[i]), false, NULL);
    for (size_t i = 0; i < risk->limit_count; i++)
        if (risk->limits[i].applies)
            (void)gf_risk_add_figure(risk, risk->limits[i].name, false, NULL);
}

static gf_status choose_figures(gf_risk *risk, gf_trial *written, gf_errors *errors)
{
    size_t kept = 0;

    if (!risk->chosen && risk->selection.focus != GF_FOCUS_FIGURES)
        add_usual_figures(risk);
    for (size_t i = 0; i < risk->figure_count; i++) {
        gf_risk_output followed = risk->figures[i];
        const gf_slot *slot = NULL;
        const gf_status status =
            gf_plan_figure(written->plan, followed.figure, followed.group, &slot, errors);

        if (status != GF_OK && status != GF_ABSENT)
            return status;
        followed.stated = status == GF_OK ? slot->number : NAN;
        if (status == GF_OK || followed.asked)
            risk->figures[kept++] = followed;
    }
    risk->figure_count = kept;
    return GF_OK;
}

/* A fleet that was sized afresh for each drawn speed would never miss its deadline. */
static void hold_fleets(gf_risk *risk, const gf_trial *written, gf_loader *loader)
{
    if (risk->reliance && gf_hold_fleets(written->plan, loader, &risk->arena))
        risk->held = gf_list_add(&risk->arena, risk->held, ", ", "the nodes for the job");
}

static gf_status make_design(gf_risk *risk, gf_errors *errors)
{
    gf_trial written = {0};
    gf_status status = gf_trial_judge(&written, gf_trial_start(&written, risk->site));

    if (status != GF_OK && written.errors)
        gf_errors_move(errors, written.errors);
    if (status == GF_OK)
        status = choose_figures(risk, &written, errors);
    if (status == GF_OK && !risk->site->top.stated[K_UNCERTAIN])
        status = gf_risk_take_defaults(risk, written.plan);
    if (status == GF_OK) {
        gf_loader *loader = gf_loader_new(risk->site, errors);

        gf_loader_set(loader, gf_key_name(K_UNCERTAIN), "null");
        if (!risk->settings[GF_RISK_RESIZE]) {
            hold_sizes(risk, &written, loader);
            hold_fleets(risk, &written, loader);
        }
        status = gf_loader_finish(loader, &risk->design);
    }
    gf_trial_end(&written, errors);
    return status;
}

/* Each input has a sequence of its own, so that adding one leaves the others' draws as they were.
 */
static uint64_t seed_of(const gf_risk *risk, const char *path)
{
    uint64_t state = (uint64_t)risk->settings[GF_RISK_SEED];

    for (; *path; path++)
        state = gf_random_bits(&state) ^ (unsigned char)*path;
    return state;
}

/* Neighbouring draws share the value of a family that changes the simulated year, as they share its
 * weather, so that few years are simulated. */
static void sample_in_blocks(const gf_risk *risk, uint64_t *state, double *shares)
{
    const size_t least = risk->draws < 100 ? risk->draws : 100;
    const size_t blocks = risk->years > least ? risk->years : least;

    gf_latin_hypercube(state, shares, blocks);
    for (size_t draw = risk->draws; draw-- > 0;)
        shares[draw] = shares[(uint64_t)draw * blocks / risk->draws];
}

static gf_status sample_inputs(gf_risk *risk)
{
    gf_arena *arena = &risk->arena;
    const size_t cases =
        risk->selection.focus == GF_FOCUS_FIGURES ? risk->draws : gf_year_case(risk, risk->years);

    risk->quantiles = gf_arena_alloc(arena, risk->draws, risk->input_count * sizeof(double));
    risk->values = gf_arena_alloc(arena, cases, risk->figure_count * sizeof(double));
    risk->limit_tried = gf_arena_alloc(arena, risk->limit_count, sizeof(atomic_size_t));
    risk->limit_held = gf_arena_alloc(arena, risk->limit_count, sizeof(atomic_size_t));
    if (arena->failed)
        return GF_NO_MEMORY;
    for (size_t i = 0; i < risk->input_count; i++) {
        const gf_family_info *family = gf_family_about(risk->families[i]);
        uint64_t state = seed_of(risk, risk->reliance ? family->name : risk->inputs[i].path);
        double *shares = risk->quantiles + i * risk->draws;

        if (family->hourly)
            sample_in_blocks(risk, &state, shares);
        else
            gf_latin_hypercube(&state, shares, risk->draws);
    }
    risk->first_refused = risk->draws;
    risk->pool.jobs = (int)risk->settings[GF_RISK_JOBS];
    risk->cases = cases;
    return GF_OK;
}

gf_status gf_risk_prepare(gf_risk *risk, gf_errors *errors)
{
    const gf_site *site = risk->site;
    const size_t years = (size_t)risk->settings[GF_RISK_WEATHER_YEARS];
    gf_status status = gf_uncertain_read(site, &risk->arena, &risk->inputs, errors);

    risk->held = "";
    risk->input_count = site->items[K_UNCERTAIN].count;
    risk->draws = (size_t)risk->settings[GF_RISK_DRAWS];
    risk->years = years < risk->draws ? years : risk->draws;
    if (status != GF_OK)
        return status;
    if (is_uncertain(risk, K_LOCATION_SYNTHETIC_YEAR))
        risk->years = 0;
    status = gf_limits_read(site, &risk->arena, &risk->limits, &risk->limit_count, errors);
    if (status == GF_OK) {
        gf_site_free(risk->design);
        risk->design = NULL;
        status = make_design(risk, errors);
    }
    if (status == GF_OK && risk->input_count == 0 && risk->years == 0) {
        gf_errors_add(errors, GF_ERROR, (gf_place){site->file, 0, 0}, NULL,
                      "nothing is uncertain; list inputs under `uncertain`, or draw weather years");
        return GF_BAD_INPUT;
    }
    return status == GF_OK ? sample_inputs(risk) : status;
}
