/* The inside of an audit: the plan's side, the tallies, and what is concluded from them. A number
 * that the plan or the logs do not give is NAN here, and absent from the result. */
#ifndef GF_STUDY_AUDIT_AUDIT_H
#define GF_STUDY_AUDIT_AUDIT_H

#include <gpufarm/audit.h>

#include "input/site.h"
#include "input/telemetry/held.h"
#include "model/compute/node_power.h"
#include "study/audit/tally.h"
#include "study/selection.h"

typedef struct gf_planned {
    gf_expected_gpu gpu;
    const char *model; /* its entry in the catalog, or NULL */
    gf_node_parts node;
    double gpus, utilization, lowest_cap_w;
    double draw, gpu_draw_w, uncapped_draw_w, node_draw_kw, node_idle_kw, node_rated_kw;
    double inlet_c, altitude_k, resistance_k_per_w, junction_c, lost_gpus;
    double pue, energy_price, cloud_price;
} gf_planned;

gf_status gf_planned_read(const gf_site *site, size_t group, gf_planned *planned,
                          gf_errors *errors);
double gf_planned_mean_w(const gf_planned *planned);

/* The junction of a GPU that draws so much, outside any hot spot. */
double gf_planned_junction_c(const gf_planned *planned, double power_w);

typedef struct gf_audited_log {
    gf_log log;
    size_t first_gpu, end_gpu; /* those that it was the first to name */
} gf_audited_log;

/* By the roster's GPUs; NULL for one without a sample. */
typedef struct gf_tallies {
    gf_tally **all;
    size_t count;
    gf_ratio_units ratio_units;
} gf_tallies;

struct gf_audit {
    gf_arena arena;
    const gf_site *site;
    size_t group;
    gf_planned planned;
    const char *columns;
    double interval_s; /* 0 unless given */
    gf_roster roster;
    gf_tallies tallies;
    gf_held_logs held;
    gf_audited_log *logs;
    size_t log_count;
    gf_selection wanted;
};

/* The audit's tallies with the held series added, in `arena`. False if memory runs out. */
bool gf_audit_tallies(const gf_audit *audit, gf_arena *arena, gf_tallies *tallies);

/* The roster's hosts, with those parted that only share a name. */
typedef struct gf_parted_hosts {
    gf_logged_host *all;
    size_t count;
    size_t *of_gpu;
    size_t parted_gpus, replaced_gpus, unmatched_gpus;
} gf_parted_hosts;

bool gf_part_hosts(const gf_roster *roster, gf_arena *arena, gf_parted_hosts *hosts);

typedef struct gf_gpu_summary {
    const gf_logged_gpu *logged;
    const gf_tally *tally;
    struct gf_host_summary *host;
    gf_coverage coverage;
    double resistance_k_per_w, inlet_c; /* of its own fit */
    double busy_w, apparent_k_per_w;
    double normalised_c; /* its busy temperature, at the fleet's busy power */
    double excess_k;     /* of that over its neighbours' */
    bool hot, starved, other_model;
} gf_gpu_summary;

typedef struct gf_host_summary {
    const gf_logged_host *logged;
    gf_gpu_summary *gpus;
    size_t gpu_count, busy_count, throttled_count;
    double peak_c, utilization, power_w;
    double normalised_c, over_peers_k, over_plan_k;
    bool hot, avoid;
} gf_host_summary;

/* The temperature above which a host should take no new work. */
#define GF_PLACEMENT_LIMIT_C 76.0
#define GF_MEMORY_LIMIT_C 90.0

/* The least by which a hot host is above its peers or the plan. */
#define GF_HOT_HOST_K 5.0

typedef struct gf_survey {
    gf_arena arena;
    const gf_audit *audit;
    gf_tallies tallies;
    gf_parted_hosts parted;
    gf_gpu_summary *gpus; /* host after host */
    gf_host_summary *hosts;
    size_t gpu_count, host_count;
    double *scratch; /* one number for each GPU */

    double samples, energy_kwh;
    double hours;     /* of the mean GPU */
    double powered_h; /* GPU-hours behind the energy */
    double mean_w, busy_w, idle_w, peak_w, limit_w, utilization;
    double mean_c, busy_c, peak_c, peak_memory_c;
    double throttled_share, capped_share, lost_gpus, lost_gpu_hours;
    double fitted_k_per_w, fitted_inlet_c;
    double apparent_k_per_w; /* the rise over the planned inlet, for each watt */
    double avoid_above_c;
    size_t metered_gpus, throttle_unknown;
    size_t throttled_gpus, hot_gpus, hot_hosts, starved_gpus, other_model_gpus, hosts_to_avoid;
} gf_survey;

/* The caller frees the survey's arena, whatever the outcome. */
gf_status gf_survey_make(const gf_audit *audit, gf_survey *survey, gf_errors *errors);
void gf_survey_find_outliers(gf_survey *survey);

/* Past the device's own limit, or in its memory. */
bool gf_survey_overheats(const gf_survey *survey, const gf_gpu_summary *gpu);

/* Fitted if it could be, and else apparent. */
double gf_survey_resistance(const gf_survey *survey);

enum {
    GF_ENOUGH_SAMPLES = 30
};

/* Whether there are samples enough for a mean to stand for more than a moment. */
bool gf_survey_has_enough_samples(const gf_survey *survey);

/* Over the GPUs, of the member that lies at `offset` in each, where it is known. */
double gf_survey_median(gf_survey *survey, const gf_gpu_summary *gpus, size_t count, size_t offset);

/* In seconds, minutes, hours or days, as suits. */
gf_words gf_show_duration(double hours);

/* "3", or the end of its UUID. */
const char *gf_gpu_summary_name(const gf_gpu_summary *gpu);

/* What had to be repaired or guessed: as findings, and as notes. */
void gf_audit_add_repairs(const gf_survey *survey, gf_result *result);
void gf_audit_note_repairs(const gf_survey *survey, gf_errors *errors);

void gf_audit_add_figures(const gf_survey *survey, gf_result *result);
void gf_audit_add_tables(const gf_survey *survey, gf_result *result);
void gf_audit_add_findings(const gf_survey *survey, gf_result *result);
void gf_audit_lay_out(const gf_survey *survey, gf_result *result);

#endif
