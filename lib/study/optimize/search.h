/* The search for the least-cost supply. A convex model proposes sizes, and the full plan judges
 * them. */
#ifndef GF_STUDY_OPTIMIZE_SEARCH_H
#define GF_STUDY_OPTIMIZE_SEARCH_H

#include "core/text.h"
#include "model/mix/least_cost_mix.h"
#include "model/numeric/threshold.h"
#include "plan/limit.h"
#include "stage/cost/supply_cost.h"

enum {
    GF_SIZE_DIGITS = 6,
    GF_MOST_SIZED_KINDS = GF_MIX_SIZES - GF_FIRST_GENERATOR_KW,
    /* A kW has one price in units of any size, so spares and odds would always favour more and
     * smaller ones. */
    GF_MOST_CHOSEN_UNITS = 8
};

/* A bound on a figure of the plan. */
typedef struct gf_condition {
    const char *name;
    gf_figure figure;
    int group;
    bool is_least; /* the figure may not be below `bound`; or else not above it */
    bool if_present;
    double bound;
    double scale; /* of a gross breach */
    gf_place place;
    bool needs_more;        /* backup than the best design would otherwise have */
    double lowest, highest; /* of its excess, in the designs so far */
} gf_condition;

/* The first conditions are those that the convex model holds itself. */
enum {
    GF_SERVED,
    GF_RENEWABLE,
    GF_FIRST_OTHER_CONDITION
};

/* What the search sets a site's dispatch to, where the site leaves it open. */
typedef enum gf_dispatch_choice {
    GF_DISPATCH_LEFT_OUT,
    GF_DISPATCH_LEAST_COST,
    GF_DISPATCH_FOLLOW_LOAD
} gf_dispatch_choice;

/* A design, and what the full plan makes of it. */
typedef struct gf_design {
    gf_mix mix;
    gf_mix units; /* among which a kind of generator whose rating is open shares its size */
    gf_dispatch_choice dispatch;
    double premium; /* on what is not carbon-free, where the search chooses one */
    double cost;    /* levelised */
    double breach;  /* summed over the conditions, each against its scale; zero if all hold */
} gf_design;

/* A kind of generator that is one of the mix's sizes. */
typedef struct gf_sized_kind {
    int item;
    gf_generator kind;              /* as the plan would size it */
    double least_units, most_units; /* where its rating is open */
} gf_sized_kind;

/* How the limits that backup meets are judged. The odds of an outage cost many times the rest of a
 * plan, so they are left until last, and estimated before they are worked out. */
typedef enum gf_outage_detail {
    GF_OUTAGES_IGNORED,
    GF_OUTAGES_ESTIMATED,
    GF_OUTAGES_EXACT
} gf_outage_detail;

/* What one design's outages came to, as far as one limit needs to know. */
typedef struct gf_outage_answer {
    gf_design design;
    gf_outage_detail detail;
    gf_figure figure;
    double bound, value;
} gf_outage_answer;

enum {
    GF_KEPT_OUTAGE_ANSWERS = 256
};

/* The size that is kept at the least that meets those limits; or none. */
enum {
    GF_NO_BACKUP_SIZE = -1
};

/* What keeps a size within its range; NULL for nothing that the site states. */
typedef struct gf_size_bounds {
    const char *low, *high;
} gf_size_bounds;

typedef struct gf_search {
    const gf_site *site;
    gf_errors *errors;
    gf_status status; /* once it is not GF_OK, nothing more is done */
    gf_arena arena;

    /* The plan of the last design that was tried. */
    gf_plan *plan;
    gf_site *tried_site;
    gf_arena tried_arena;
    gf_design tried;

    gf_mix_problem problem;
    gf_mix_problem posed; /* to the solver: the same, between these two */
    gf_mix floor, ceiling;
    gf_design start;
    gf_levelising levelising; /* the model counts money as the first year's electricity */
    gf_size_bounds bounds[GF_MIX_SIZES];
    gf_sized_kind kinds[GF_MOST_SIZED_KINDS];
    gf_generators generators;      /* every kind, as the plan would size it */
    gf_generator *generator_space; /* for those of a design */
    int kind_count;
    int contract_items[GF_MOST_OPEN_CONTRACTS]; /* of those that are sizes */
    double premium_credit; /* a year: the premium on the energy that a limit on the score allows */
    double stated_contracts_kw[GF_HOURS];
    gf_redundancy redundancy;
    double firm_kw; /* that generators must give with their spares out; may be zero */
    double peak_kw, backup_h, reserve_kwh_per_h, max_c_rate;
    double carried_kw;      /* by the inverter of a bank that has a reserve */
    double other_limit_kwh; /* what limits on carbon, fuel and imports come to; may be INFINITY */
    double closed_cost;     /* a year: fixed charges, own items, and generators outside the mix */
    bool has_standby, dispatch_is_open;
    bool is_relaxation; /* the convex model never costs more than the plan */
    double load_kw[GF_HOURS], import_price[GF_HOURS], export_price[GF_HOURS];
    double start_kwh[GF_HOURS]; /* of an outage, in a design that has no plan */

    gf_condition *conditions;
    size_t condition_count;
    gf_plane *rules;
    const char **rule_names;  /* NULL for one that the user need not hear of */
    size_t stated_rule_count; /* those after them stand in for conditions */
    bool rules_are_exact;
    gf_outage_detail outage_detail;
    gf_outage_answer outage_answers[GF_KEPT_OUTAGE_ANSWERS]; /* the oldest gives way */
    size_t outage_answer_count;

    /* Of the last search. */
    gf_design best;
    gf_design without_backup; /* the best if outages are ignored */
    double bound;             /* -INFINITY where there is no proof */
    double without_score;     /* the least cost with no limit on the carbon-free score; or NAN */
    bool impossible;
    int plans_made, years_run;
} gf_search;

/* design.c. A figure of the last plan is NAN or NULL if absent, or if the search has failed. */
double gf_search_number(gf_search *s, gf_figure figure);
const void *gf_search_data(gf_search *s, gf_figure figure);
bool gf_site_has(const gf_site *site, gf_key key);

/* Sizes that can be written and built; and the plan of a design with those. */
gf_mix gf_buildable(const gf_search *s, gf_mix mix);
void gf_plan_design(gf_search *s, gf_design design);

/* The same, and judges it. It becomes the best if it breaches less, or no more and costs less. */
gf_design gf_try_design(gf_search *s, gf_design design);
bool gf_is_same_design(const gf_design *a, const gf_design *b);
bool gf_design_is_better(const gf_design *a, const gf_design *b);

/* Gives the best design, and starts again without one. */
gf_design gf_take_best(gf_search *s);
void gf_offer_design(gf_search *s, const gf_design *design);

static inline bool gf_is_engine(int size)
{
    return size >= GF_FIRST_GENERATOR_KW;
}

static inline bool gf_is_contract(int size)
{
    return size >= GF_FIRST_CONTRACT_KW && size < GF_FIRST_CONTRACT_KW + GF_MOST_OPEN_CONTRACTS;
}

static inline gf_design gf_resized(gf_design design, int size, double value)
{
    design.mix.of[size] = value;
    return design;
}

/* contracts.c. Makes a size of each contract without a capacity; gives the model their prices and
 * their output, from the last plan; and says that one has no least cost. */
void gf_open_contracts(gf_search *s);
void gf_price_contracts(gf_search *s);
void gf_point_contracts_at_plan(gf_search *s);
const char *gf_contract_name(gf_search *s, int size);
void gf_refuse_endless_contract(gf_search *s, int size);

/* carbon_free.c. Gives the model any limit on the carbon-free score. Where the dispatch must help
 * to meet it, finds the least premium that does, and leaves it in the model and in `start`. */
void gf_fit_carbon_free(gf_search *s);
bool gf_limits_score(const gf_condition *condition);

/* engines.c. A design's generators last until the next call. */
gf_generators gf_design_generators(const gf_search *s, const gf_design *design);
double gf_unit_kw(const gf_search *s, const gf_design *design, int size);

/* The share of `firm_kw` that is lacking. Off the grid a design without generators lacks none. */
double gf_firm_shortfall(const gf_search *s, const gf_design *design);

/* The least of one kind with which none is lacking; INFINITY if there is no such size. */
double gf_least_firm_kw(const gf_search *s, gf_design design, int size);

/* outlasts.c. Whether more backup is what meets a condition; and whether there is any such. */
bool gf_needs_backup(const gf_condition *condition);
bool gf_has_backup_limits(const gf_search *s);

/* Of the last plan, in the present detail. */
double gf_outage_value(gf_search *s, const gf_condition *condition);

/* As gf_condition_excess, but where the condition holds it may understate by how much. */
double gf_backup_excess(gf_search *s, const gf_condition *condition);

/* Whether a design meets those conditions. The second needs no dispatch: it takes sun and wind from
 * the last plan, and either a full bank or that plan's cycling on top of the design's reserve. */
bool gf_outlasts(gf_search *s, const gf_design *design);
bool gf_would_outlast(gf_search *s, const gf_design *design, bool bank_is_full);

/* backup.c. Tries the design with the least of one size that meets them. */
gf_design gf_fit_backup(gf_search *s, gf_design design, int size);

/* The bank's energy or power that just meets them, if it is always full and has plenty of the
 * other; INFINITY if none does. */
double gf_least_when_full(gf_search *s, int size);

/* Makes `best` the cheapest design that meets them, starting from `without_backup`. */
void gf_add_backup(gf_search *s);

/* sizes.c: which sizes are open, their ranges, and the rules that tie them together. */
void gf_open_sizes(gf_search *s);
void gf_add_rule(gf_search *s, const char *name, gf_plane rule);
const char *gf_size_name(gf_search *s, int size);
gf_unit gf_size_unit(int size);
bool gf_limits_outages(const gf_search *s);

/* conditions.c. The excess is that of the last plan: positive only where the condition is broken.
 */
void gf_read_conditions(gf_search *s);

/* The key that sets the lowest limit on imports. */
gf_key gf_import_limit_key(const gf_site *site);
void gf_require_duration(gf_search *s); /* adds outage.duration as the last condition */
void gf_require_share(gf_search *s, double share);
double gf_condition_value(gf_search *s, const gf_condition *condition);
double gf_condition_excess(gf_search *s, const gf_condition *condition);
double gf_excess_of(const gf_condition *condition, double value);

/* Whether a condition's figure is in proportion to the energy not from solar or wind, as it is
 * where that has one source, with one rate of carbon or fuel. */
bool gf_follows_other_energy(const gf_search *s, const gf_condition *c);

/* The energy not from solar or wind that the conditions allow, where they follow it; by the last
 * plan. May be INFINITY. */
double gf_other_limit_kwh(gf_search *s);

/* Adds a rule, by differences on the full plan, for each condition that `at` breaks and that the
 * convex model does not hold. Returns whether it added any. Leaves another design's plan. */
bool gf_linearise(gf_search *s, const gf_design *at, double margin);

/* fit_model.c: the convex model's prices and series. The first takes them from the plan at the
 * start, erring on the cheap side; the second from the last plan, and returns whether any differs.
 */
void gf_fit_model(gf_search *s);
bool gf_refit_model(gf_search *s);
void gf_point_model_at_plan(gf_search *s);

/* search.c and polish.c. Each leaves its outcome in `best`. */
void gf_search_supply(gf_search *s);
void gf_polish(gf_search *s, int backup_size);
void gf_trim_sizes(gf_search *s);

/* The answer's cost and bound are the whole supply's, levelised. False if the search has failed. */
bool gf_solve_model(gf_search *s, gf_mix_solver *mixer, gf_mix_answer *answer);

/* Tries what the convex model proposes between `floor` and `ceiling`, with the units of `from`. */
void gf_propose(gf_search *s, const gf_design *from, bool proves);

/* The share of its cost by which the best design may be above the optimum; not finite if unknown.
 */
double gf_proven_gap(const gf_search *s);
bool gf_is_proven(const gf_search *s);

#endif
