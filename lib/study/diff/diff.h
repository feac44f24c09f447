/* What the parts of a diff share. Each part adds its sections, tables and figures to the result. */
#ifndef GF_STUDY_DIFF_DIFF_H
#define GF_STUDY_DIFF_DIFF_H

#include <gpufarm/diff.h>

#include "core/section.h"
#include "plan/plan.h"
#include "stage/cost/accounts.h"

/* A side that does not exist has no site, and an empty result. */
typedef struct gf_side {
    const char *label;
    const gf_site *site;
    gf_result *result;           /* as gpufarm-size gives it */
    gf_plan *plan;               /* for figures that are worked out only on demand */
    const gf_accounts *accounts; /* these three are in the plan's memory */
    const gf_timeline *timeline;
    const gf_cloud_market *markets; /* of the first year, by group; NULL without compute */
} gf_side;

typedef struct gf_diff_limit_row {
    const char *figure;
    gf_direction direction;
    bool relative;
    gf_quantity allowed; /* not negative */
} gf_diff_limit_row;

/* One run. Lack of memory shows in the result's arena. */
typedef struct gf_comparison {
    const gf_side *sides;
    size_t count;
    gf_result *result;
    gf_errors *errors;
    gf_table *notes;
    bool by_device; /* work is counted by the GPUs' own temperature limit */
} gf_comparison;

static inline bool gf_both_exist(const gf_side *before, const gf_side *after)
{
    return before->site && after->site;
}

/* Words in the result's memory. A remark goes to its last section. */
void gf_diff_remark(const gf_comparison *c, const char *format, ...) GF_PRINTF(2, 3);
const char *gf_diff_format_quantity(const gf_comparison *c, double number, gf_unit unit);
const char *gf_diff_format_text(const gf_comparison *c, const char *format, ...) GF_PRINTF(2, 3);

/* A remark that machines get too, as a row of diff.notes. `side` is NULL if it is about all. */
void gf_diff_note(const gf_comparison *c, const gf_side *side, const char *topic,
                  const char *format, ...) GF_PRINTF(4, 5);

/* What a note calls a side: "the old site" or "the new site" of two, and else its label. */
const char *gf_side_name(const gf_comparison *c, const gf_side *side);

/* A table of text with a first column and then one for each side. */
gf_table *gf_diff_side_table(const gf_comparison *c, const char *name, const char *title,
                             gf_column first);

/* The first rows of a table, with a remark that says how to see the rest. */
void gf_diff_show_some(const gf_comparison *c, const gf_table *table, size_t most_rows);

/* NAN where the side lacks the number. One that is on demand is worked out. */
double gf_side_number(const gf_side *side, const char *figure);

/* By more than noise. */
bool gf_has_moved(double before, double after, gf_unit unit);

/* A difference with its sign: "+$25M (+5.2%)". */
const char *gf_change_text(const gf_comparison *c, double before, double after, gf_unit unit);
gf_unit gf_change_unit(gf_unit unit);

/* What the sides' work is compared in. */
typedef enum gf_measure {
    GF_IN_GPU_HOURS, /* every GPU is alike */
    GF_IN_TOKENS,
    GF_IN_H100_HOURS,
    GF_NO_MEASURE
} gf_measure;

gf_measure gf_measure_of(const gf_side *sides, size_t count);

/* The figure that prices work in that measure; F_NONE without one. */
gf_figure gf_unit_cost_in(gf_measure measure);

/* Whether different GPUs have one and the same cloud price. */
bool gf_shares_cloud_price(const gf_side *sides, size_t count);

typedef struct gf_work_gain {
    double per_year;    /* at cloud prices; NAN if it cannot be valued */
    bool as_equal_work; /* at the old side's price, and not at each GPU's own */
} gf_work_gain;

/* Against the first side; both exist. Years count from 1, and beyond a horizon have its last year's
 * work. */
gf_work_gain gf_work_gain_in(const gf_comparison *c, const gf_side *after, int year);

/* Whether the net present costs are both known, and on the same terms. */
bool gf_costs_compare(const gf_side *before, const gf_side *after);

/* Absent terms are NAN, and so is a payback that never comes. */
typedef struct gf_payback {
    double extra_capex, savings_per_year, recovered_per_year; /* of the first year */
    double cash_years, years;
    double horizon_years; /* the shorter */
    double later_capex;
    bool buys_later;          /* the sides' later capital differs */
    double present_recovered; /* every year's, discounted */
    double resale;     /* of the owned groups that are given up; `extra_capex` is net of it */
    double lost_years; /* in which a saving of capital is lost again */
    bool follows_trends;
} gf_payback;

/* What the owned groups of `before` fetch, as far as `after` gives them up. */
double gf_resale_of(const gf_comparison *c, const gf_side *before, const gf_side *after);

/* The yearly change of a side's cloud prices. */
double gf_cloud_trend_of(const gf_side *side);

gf_payback gf_payback_of(const gf_comparison *c, const gf_side *after);

static inline bool gf_invests(const gf_payback *payback)
{
    return payback->extra_capex > 0 || payback->later_capex > 0;
}

/* When a headline is shown. */
typedef enum gf_showing {
    GF_ALWAYS,
    GF_IF_MOVED,
    GF_IF_CONTRACTED,  /* some side buys carbon-free power */
    GF_IF_ALIKE,       /* it is in GPU-hours, so the GPUs must be alike */
    GF_IF_AS_H100S,    /* work is compared in H100-hours */
    GF_IF_PRICED_APART /* no cloud price stands for different GPUs */
} gf_showing;

/* The few figures by which a decision is made; NULL past the last. */
typedef struct gf_headline {
    const char *name, *label;
    gf_showing showing;
    bool after_paybacks; /* its column's place in diff.options, which scripts may count on */
} gf_headline;

const gf_headline *gf_diff_headline(size_t index);
bool gf_shows_headline(const gf_comparison *c, const gf_headline *headline);

/* Marks each key that differs between the first side and `after`, which both exist. */
void gf_diff_changed_keys(const gf_comparison *c, const gf_side *after, bool changed[GF_KEY_COUNT]);

/* Notes for the summary. */
void gf_diff_note_work(const gf_comparison *c);
void gf_diff_note_device(const gf_comparison *c);
void gf_diff_note_costs(const gf_comparison *c, const gf_side *after);
void gf_diff_note_equipment(const gf_comparison *c, const gf_side *after);
void gf_diff_note_owned(const gf_comparison *c, const gf_side *after);
void gf_diff_note_unpriced(const gf_comparison *c);

/* How a payback stands to the net present cost. */
void gf_diff_note_payback(const gf_comparison *c, const gf_side *after);

void gf_diff_summary(const gf_comparison *c);
void gf_diff_charts(const gf_comparison *c);
void gf_diff_options(const gf_comparison *c);
void gf_diff_payback(const gf_comparison *c);
void gf_diff_inputs(const gf_comparison *c, bool assumptions_lead);
void gf_diff_figures(const gf_comparison *c);
gf_status gf_diff_ranges(const gf_comparison *c);
void gf_diff_findings(const gf_comparison *c);

gf_status gf_read_limit(const char *change, gf_diff_limit_row *limit, gf_errors *errors);

/* Clears `*within` if any side passes the limit. */
gf_status gf_check_limit(const gf_comparison *c, const gf_diff_limit_row *limit, bool *within);

#endif
