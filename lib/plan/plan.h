/* The inside of a plan, for the engine and for studies. Steps use step.h alone. */
#ifndef GF_PLAN_PLAN_H
#define GF_PLAN_PLAN_H

#include <gpufarm/plan.h>
#include <setjmp.h>

#include "core/result.h"
#include "input/site.h"
#include "model/dispatch/memory.h"
#include "plan/stance.h"
#include "plan/step.h"

typedef void gf_step_function(gf_step s);

/* One read by a step. */
typedef struct gf_read {
    gf_key key;       /* one of these two */
    gf_figure figure; /* is set */
    int index;        /* the group or item; GF_SITE for the site */
    bool glance;      /* only whether the key was stated, not its value */
} gf_read;

/* One figure of the site or of a group. */
typedef struct gf_slot {
    bool present;
    bool settled;     /* its step ran to the end */
    gf_key stated_by; /* the key that its step takes it from, where that has a value */
    double number;
    const char *word;
    const void *data; /* the hours, table or object */
    const char *formula;
    size_t read_count;   /* how many of its step's reads it rests on */
    unsigned changed_at; /* the revision in which it last took a new value */
    unsigned summed_at;  /* a total's: the revision that it is good for */
} gf_slot;

/* The number that a step has used for a key that the site leaves out. */
typedef struct gf_choice_made {
    gf_key key;
    int index; /* as a read's */
    double number;
    const struct gf_choice_made *next;
} gf_choice_made;

/* A place that gf_keep has given. */
typedef struct gf_kept {
    gf_object *object;
    struct gf_kept *next;
} gf_kept;

/* One step, for the site or for one group. */
typedef struct gf_run {
    struct gf_plan *plan;
    gf_step_id step;
    int group;
    bool done;
    bool reads_whole_site;
    unsigned checked_at;
    gf_arena arena;
    gf_read *reads;
    size_t read_count, read_capacity;
    uint64_t key_bits; /* the gf_key_bit of each key that it read, to rule out changes quickly */
    const gf_choice_made *choices;
    const gf_estimate *estimates;
    gf_object **owned;
    size_t owned_count;
    gf_kept *kept, **next_kept;
    gf_finding *findings;
    size_t finding_count;
    size_t pinned_count; /* of the findings, those that rest only on what it read */
} gf_run;

static inline uint64_t gf_key_bit(gf_key key)
{
    return (uint64_t)1 << (key % 64);
}

struct gf_plan {
    const gf_site *site;
    gf_step_function *const *study_steps; /* by step */
    gf_figure_order order;
    unsigned revision;
    int group_count;
    gf_arena arena;
    gf_run *runs[GF_STEP_COUNT];     /* one, or one for each group; made when first needed */
    gf_slot *slots[GF_FIGURE_COUNT]; /* the site's, then each group's */
    jmp_buf *escape;
    gf_errors *errors;
    int jobs;                       /* the threads that a step may use */
    gf_dispatch_memory *dispatches; /* its own, or those of the plan that it is a variant of */
    gf_dispatch_memory own_dispatches;
    bool is_one_year;      /* of a build-out, which has its own costs over the horizon */
    bool without_remedies; /* a search's: no one reads its findings' remedies or places */
    bool without_ranges;   /* its report is read only for its other figures */
    bool has_stance;       /* it has ever taken one */
    gf_stance stance;
};

/* `study_steps` holds the functions of the study steps. NULL if memory runs out. */
gf_plan *gf_plan_make(const gf_site *site, gf_step_function *const *study_steps);

/* Like gf_plan_update. The plans that its study steps make follow it. */
void gf_plan_take_stance(gf_plan *plan, const gf_stance *stance);

/* Gives a new plan of the same site the runs that `from` has of the steps before `end`. They point
 * into `from`, which must not change while the new plan is in use. False if memory runs out. */
bool gf_plan_borrow(gf_plan *plan, const gf_plan *from, gf_step_id end);

/* Each works out what it needs. These three are the only ways into the steps. */
gf_status gf_plan_figure(gf_plan *plan, gf_figure figure, int group, const gf_slot **slot,
                         gf_errors *errors);
gf_status gf_plan_run_step(gf_plan *plan, gf_step_id step, gf_errors *errors);

/* Runs the stages that `stages` names, with "|" between them, or all for NULL; and then the rest of
 * each stage that any figure so far has drawn on, so that none of its findings is missed. */
gf_status gf_plan_run_stages(gf_plan *plan, const char *stages, gf_errors *errors);

/* How many runs a step has, and one of them; NULL unless it is up to date. */
int gf_plan_run_count(const gf_plan *plan, gf_step_id step);
const gf_run *gf_plan_run_of(const gf_plan *plan, gf_step_id step, int group);

/* Goes through every run that is up to date. Start with the plan alone. */
typedef struct gf_run_walk {
    const gf_plan *plan;
    const gf_run *run;
    gf_step_id step;
    int next;
} gf_run_walk;

bool gf_next_run(gf_run_walk *walk);

/* For the engine's own files: forget what one run has worked out, or what all have. */
void gf_run_clear(gf_run *run);
void gf_plan_start_again(gf_plan *plan, const gf_site *site);

/* For the engine's own files, while a step runs. */
gf_run *gf_plan_run_at(gf_plan *plan, gf_step_id step, int group); /* NULL without memory */
gf_slot *gf_plan_demand(gf_plan *plan, gf_figure figure, int group);
gf_slot *gf_plan_slot(gf_plan *plan, gf_figure figure, int group);
void gf_run_record(gf_run *run, gf_read read);
const gf_value *gf_step_value(gf_step s, gf_key key);
const gf_record *gf_step_record(gf_step s, gf_key key);
void gf_run_add_finding(gf_run *run, gf_finding finding);
_Noreturn void gf_plan_escape(gf_plan *plan, gf_status status);
_Noreturn void gf_step_fault(gf_step s, const char *name, const char *what);

/* The step, looking at the group or item that holds record `index` of `key`. */
gf_step gf_step_at(gf_step s, gf_key key, size_t index);

/* A place for an object that outlasts the step's runs, so that the next can take up its work. Each
 * call in a run gives the next place, which holds NULL at first. The plan releases what is there.
 */
gf_object **gf_keep(gf_step s);

/* Has a plan that the step made use the threads, dispatches and stance of the step's own. */
void gf_share_with(gf_step s, gf_plan *plan);

/* Marks the step as resting on every key, and gives the site. */
const gf_site *gf_whole_site(gf_step s);

/* A figure's name as users write it: "cooling.pue" or "groups.train.cooling.pue". Without a site
 * the group is not checked. Gives GF_BAD_INPUT with a suggestion. */
gf_status gf_figure_find(const gf_site *site, const char *name, gf_place place, gf_figure *figure,
                         int *group, gf_errors *errors);
const char *gf_figure_path(const gf_site *site, gf_figure figure, int group, gf_arena *arena);

/* Where a value came from, in words. */
const char *gf_value_origin(const gf_value *value, gf_arena *arena);

#endif
