/* The search over node counts. Passing does not rise and fall with the count in one piece: some
 * limits want a large fleet and some a small one, and whole racks and switches make others come and
 * go. So each obstacle is followed by itself. */
#ifndef GF_STUDY_FIT_COUNTS_H
#define GF_STUDY_FIT_COUNTS_H

#include "study/trial.h"

/* What can stand in a count's way: a rule, with R_BAD_INPUT for a count that is refused; or, from
 * GF_RULE_COUNT on, each limit's max and then its min. */
typedef size_t gf_obstacle;

static inline size_t gf_limit_of_obstacle(gf_obstacle obstacle)
{
    return (obstacle - GF_RULE_COUNT) / 2;
}

static inline gf_obstacle gf_obstacle_of_limit(size_t limit, bool is_min)
{
    return GF_RULE_COUNT + 2 * limit + is_min;
}

/* Every count is screened, and judged whole only where that leaves the search's question open. */
typedef struct gf_tried {
    long nodes;
    bool *screened;       /* by obstacle: those that show without dispatching the year */
    bool *blocked;        /* all of them; NULL until the count is judged whole */
    gf_obstacle in_doubt; /* the supply's, where the screen cannot tell; or R_NONE */
    gf_obstacle guessed;  /* the supply's, where it is marked without proof; or R_NONE */
} gf_tried;

/* Fill in the first part, and zero the rest. */
typedef struct gf_counts {
    const gf_site *site;
    const char *nodes_key; /* as --set takes it */
    const gf_limit *limits;
    size_t limit_count;
    bool *needs_dispatch; /* by limit; the screen marks those that it meets, and then skips them */
    gf_trial *trial;      /* nothing else may move it between calls */

    gf_arena arena;
    gf_status status; /* once it is not GF_OK, no answer means anything */
    gf_tried **tried;
    size_t tried_count;
    long trial_nodes;   /* the count that the trial is at, or 0 */
    bool guessed_wrong; /* so the screen guesses no more */
} gf_counts;

static inline size_t gf_obstacle_count(const gf_counts *counts)
{
    return gf_obstacle_of_limit(counts->limit_count, false);
}

long gf_most_nodes(void);
void gf_set_nodes(gf_loader *loader, const char *nodes_key, long nodes);

/* Puts the trial's plan at this count. */
gf_status gf_counts_judge(gf_counts *counts, long nodes);

/* A figure of the count that was last judged, or NAN. */
double gf_counts_number(gf_counts *counts, gf_figure figure, int group);

/* The first obstacle at this count that `relaxed`, which may be NULL, does not mark; or R_NONE. */
gf_obstacle gf_counts_obstacle(gf_counts *counts, long nodes, const bool *relaxed);

/* The same, but the screen's first if it shows any, which spares judging the count whole. */
gf_obstacle gf_counts_any_obstacle(gf_counts *counts, long nodes, const bool *relaxed);

/* The largest count up to about `top` that has no such obstacle. If there is none it gives 0, and
 * `nearest`, if not NULL, is the count that best shows why. */
long gf_counts_largest(gf_counts *counts, long top, const bool *relaxed, long *nearest);

#endif
