/* An audit's figures, and their layout for people. */
#include "core/calendar.h"
#include "core/section.h"
#include "core/show.h"
#include "study/audit/audit.h"
#include "study/study_figures.h"

enum {
    MOST_ROWS_SHOWN = 12
};

/* The plan's node draws between idle and busy as its GPUs do. */
static double site_energy_kwh(const gf_survey *survey)
{
    const gf_planned *planned = &survey->audit->planned;
    const double range_w = planned->gpu_draw_w - planned->gpu.idle_w;
    const double mean_w = 1000 * survey->energy_kwh / survey->powered_h;
    const double busy_share = range_w > 0 ? (mean_w - planned->gpu.idle_w) / range_w : 1;
    const double node_kw = planned->node_idle_kw +
                           gf_max(0, busy_share) * (planned->node_draw_kw - planned->node_idle_kw);

    return survey->other_model_gpus
               ? NAN
               : node_kw / planned->node.gpus * survey->powered_h * planned->pue;
}

static void add_energy(const gf_survey *survey, gf_result *result)
{
    const gf_planned *planned = &survey->audit->planned;

    gf_study_put(result, "audit.energy_kwh", survey->energy_kwh);
    gf_study_put(result, "audit.planned_energy_kwh",
                 gf_planned_mean_w(planned) * survey->powered_h / 1000);
    gf_study_put(result, "audit.energy_cost", survey->energy_kwh * planned->energy_price);
    gf_study_put(result, "audit.site_energy_kwh", site_energy_kwh(survey));
    gf_study_put(result, "audit.site_energy_cost", site_energy_kwh(survey) * planned->energy_price);
}

static double count_if(bool known, size_t count)
{
    return known ? (double)count : NAN;
}

void gf_audit_add_figures(const gf_survey *survey, gf_result *result)
{
    const gf_audit *audit = survey->audit;
    const double price = audit->planned.cloud_price;
    double damaged = 0;
    bool has_clocks = false;

    for (size_t i = 0; i < audit->log_count; i++)
        damaged += (double)audit->logs[i].log.damaged_lines;
    for (size_t i = 0; i < survey->gpu_count; i++)
        has_clocks |= survey->gpus[i].tally->starved.count > 0;
    const struct {
        const char *name;
        double number;
    } rows[] = {
        {"audit.gpus", (double)survey->gpu_count},
        {"audit.hosts", (double)survey->host_count},
        {"audit.samples", survey->samples},
        {"audit.damaged_lines", damaged},
        {"audit.logged_h", survey->hours},
        {"audit.mean_gpu_power_w", survey->mean_w},
        {"audit.busy_gpu_power_w", survey->busy_w},
        {"audit.idle_gpu_power_w", survey->idle_w},
        {"audit.max_gpu_power_w", survey->peak_w},
        {"audit.power_limit_w", survey->limit_w},
        {"audit.utilization", survey->utilization},
        {"audit.planned_gpu_power_w", gf_planned_mean_w(&audit->planned)},
        {"audit.mean_temperature_c", survey->mean_c},
        {"audit.busy_temperature_c", survey->busy_c},
        {"audit.max_temperature_c", survey->peak_c},
        {"audit.max_memory_temperature_c", survey->peak_memory_c},
        {"audit.thermal_resistance_k_per_w", gf_survey_resistance(survey)},
        {"audit.fitted_inlet_c", survey->fitted_inlet_c},
        {"audit.throttled_share", survey->throttled_share},
        {"audit.throttled_gpus", count_if(!isnan(survey->throttled_share), survey->throttled_gpus)},
        {"audit.throttle_loss_gpus", survey->lost_gpus},
        {"audit.throttle_cost", survey->lost_gpu_hours * price},
        {"audit.throttle_cost_per_year", survey->lost_gpus * GF_HOURS * price},
        {"audit.power_capped_share", survey->capped_share},
        {"audit.hot_gpus", count_if(!isnan(survey->busy_c), survey->hot_gpus)},
        {"audit.hot_hosts", count_if(!isnan(survey->busy_c), survey->hot_hosts)},
        {"audit.starved_gpus", count_if(has_clocks, survey->starved_gpus)},
        {"audit.hosts_to_avoid",
         count_if(!isnan(survey->peak_c) || survey->throttled_gpus, survey->hosts_to_avoid)},
    };

    for (size_t i = 0; i < GF_COUNT(rows); i++)
        gf_study_put(result, rows[i].name, rows[i].number);
    if (!isnan(gf_survey_resistance(survey)))
        gf_study_put_word(result, "audit.resistance_from",
                          isnan(survey->fitted_k_per_w) ? "planned-inlet" : "fit");
    add_energy(survey, result);
}

gf_words gf_show_duration(double hours)
{
    if (hours * 60 < 1)
        return gf_show(hours * 3600, U_S, "", GF_REPORT_DIGITS);
    if (hours < 1)
        return gf_show(hours * 60, U_MIN, "", GF_REPORT_DIGITS);
    return gf_show(hours < 48 ? hours : hours / 24, hours < 48 ? U_H : U_DAYS, "",
                   GF_REPORT_DIGITS);
}

/* "" if the value is not known. */
static const char *note(gf_result *result, const char *before, double value, gf_unit unit,
                        const char *after)
{
    return isnan(value) ? ""
                        : gf_arena_format(&result->arena, "%s%s%s", before,
                                          gf_study_format_quantity(result, value, unit), after);
}

/* An absent figure must not pass for a good one. */
static void remark_on_what_lacks(const gf_survey *survey, gf_result *result)
{
    gf_arena *arena = &result->arena;

    if (survey->throttle_unknown)
        gf_section_add_remark(result,
                              gf_arena_format(arena,
                                              "Throttling is unknown for %zu of %zu GPUs: log "
                                              "clocks_event_reasons.active, or DCGM's field 112.",
                                              survey->throttle_unknown, survey->gpu_count));
    if (isnan(survey->mean_w) && survey->metered_gpus == 0)
        gf_section_add_remark(result, "The logs hold no power.");
    else if (survey->metered_gpus < survey->gpu_count)
        gf_section_add_remark(
            result, gf_arena_format(arena,
                                    "Energy is unknown for %zu of %zu GPUs: it needs power at two "
                                    "times or more, or --interval for a log without times.",
                                    survey->gpu_count - survey->metered_gpus, survey->gpu_count));
    if (isnan(survey->peak_c))
        gf_section_add_remark(result, "The logs hold no temperature.");
}

static void show_summary(const gf_survey *survey, gf_result *result)
{
    const gf_planned *planned = &survey->audit->planned;
    const gf_result_figure *damaged = gf_result_find(result, "audit.damaged_lines");

    gf_section_start(result, "Summary");
    gf_study_show(result, "audit.gpus",
                  gf_arena_format(&result->arena, "%s%s",
                                  note(result, "on ", (double)survey->host_count, U_COUNT,
                                       survey->host_count == 1 ? " host" : " hosts"),
                                  note(result, "; the plan has ", planned->gpus, U_COUNT, "")));
    gf_study_show(result, "audit.samples",
                  isnan(survey->hours) ? ""
                                       : gf_arena_format(&result->arena, "over %s",
                                                         gf_show_duration(survey->hours).text));
    if (damaged && damaged->number > 0)
        gf_study_show(result, "audit.damaged_lines", "left out");
    gf_study_show(result, "audit.mean_gpu_power_w",
                  note(result, "planned ", gf_planned_mean_w(planned), U_W, ""));
    gf_study_show(result, "audit.utilization",
                  note(result, "planned ", planned->utilization, U_FRACTION, ""));
    gf_study_show(result, "audit.max_temperature_c",
                  note(result, "planned ", planned->junction_c, U_C, " at full power"));
    gf_study_show(
        result, "audit.throttled_share",
        note(result, "work worth ",
             survey->lost_gpus > 0 ? survey->lost_gpus * GF_HOURS * planned->cloud_price : NAN,
             U_MONEY, " a year"));
    gf_study_show(
        result, "audit.energy_kwh",
        note(result, "costing ", survey->energy_kwh * planned->energy_price, U_MONEY, ""));
    remark_on_what_lacks(survey, result);
}

static void show_figures(gf_result *result, const char *title, const char *const *names,
                         size_t count)
{
    gf_section_start(result, title);
    for (size_t i = 0; i < count; i++)
        gf_study_show(result, names[i], names[i]);
}

/* Of a long table, the first rows and perhaps the last. */
static void show_table(gf_result *result, const char *name, const char *option, size_t last_rows,
                       bool is_detail)
{
    const gf_table *whole = gf_result_find_table(result, name);
    const size_t rows = whole ? gf_table_rows(whole) : 0;

    if (rows == 0 || !gf_section_start(result, whole->title))
        return;
    if (is_detail)
        gf_section_mark_detail(result);
    if (rows <= MOST_ROWS_SHOWN) {
        gf_section_add_table(result, whole);
        return;
    }
    gf_table *part =
        gf_table_new(&result->arena, name, whole->title, whole->columns, whole->column_count);
    for (size_t i = 0; i < MOST_ROWS_SHOWN * whole->column_count; i++) {
        const size_t row = i / whole->column_count;
        const size_t skipped = row + last_rows < MOST_ROWS_SHOWN ? 0 : rows - MOST_ROWS_SHOWN;
        const gf_cell *cell = gf_table_cell(whole, row + skipped, i % whole->column_count);

        if (cell->text)
            gf_table_text(part, cell->text);
        else
            gf_table_number(part, cell->present ? cell->number : NAN);
    }
    gf_section_add_table(result, part);
    gf_section_add_legend(
        result, gf_arena_format(&result->arena, "These are the first%s of %zu; --table %s has all.",
                                last_rows ? " and last" : "", rows, option));
}

void gf_audit_lay_out(const gf_survey *survey, gf_result *result)
{
    static const char *const energy[] = {"audit.energy_kwh", "audit.planned_energy_kwh",
                                         "audit.energy_cost", "audit.site_energy_kwh",
                                         "audit.site_energy_cost"};
    static const char *const throttling[] = {
        "audit.throttled_gpus", "audit.throttled_share",        "audit.throttle_loss_gpus",
        "audit.throttle_cost",  "audit.throttle_cost_per_year", "audit.power_capped_share"};

    result->full_adds = "each GPU and each log";
    show_summary(survey, result);
    show_table(result, "audit.plan", "plan", 0, false);
    if (isnan(survey->fitted_k_per_w) && !isnan(survey->apparent_k_per_w))
        gf_section_add_remark(result, "The load varied too little for a fit, so the thermal "
                                      "resistance takes the inlet to be as planned.");
    if (!isnan(survey->energy_kwh)) {
        show_figures(result, "Energy", energy, GF_COUNT(energy));
        gf_section_add_remark(result, note(result, "Energy is priced at the plan's marginal ",
                                           survey->audit->planned.energy_price, U_MONEY_PER_KWH,
                                           ". Hosts and facility are as planned, not measured."));
    }
    if (!isnan(survey->throttled_share))
        show_figures(result, "Throttling", throttling, GF_COUNT(throttling));
    show_table(result, "audit.by_host", "hosts", MOST_ROWS_SHOWN / 2, false);
    show_table(result, "audit.by_gpu", "gpus", 0, true);
    show_table(result, "audit.logs", "logs", 0, true);
}
