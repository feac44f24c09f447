/* The limits that a site and its policies set on figures and inputs. */
#ifndef GF_PLAN_LIMIT_H
#define GF_PLAN_LIMIT_H

#include "plan/plan.h"

/* The choices of require.basis. */
typedef enum gf_limit_basis {
    GF_BASIS_ANY,
    GF_BASIS_MODELLED
} gf_limit_basis;

typedef struct gf_limit {
    const gf_record *record;
    const char *name; /* of the figure or key, as written */
    gf_key key;       /* K_NONE in a limit on a figure */
    gf_figure figure; /* for a key, the figure that sizes it for the whole site, or F_NONE */
    const char *item; /* the one group or item whose key is meant, or NULL */
    int group;        /* GF_SITE, a group, or GF_NO_SUCH_GROUP */
    gf_unit unit;
    double min, max;   /* in that unit and the site's currency; infinite if not stated */
    bool at_site_rate; /* the site's own exchange rate converted them */
    bool from_policy;
    bool applies; /* by its labels */
} gf_limit;

/* A policy may name a group that this site lacks. */
enum {
    GF_NO_SUCH_GROUP = -2
};

typedef enum gf_limit_state {
    GF_LIMIT_SKIPPED,
    GF_LIMIT_HELD,
    GF_LIMIT_WAIVED, /* broken, but accepted */
    GF_LIMIT_BROKEN
} gf_limit_state;

/* F_REQUIRE_OUTCOMES: a state for each limit. */
typedef struct gf_limit_outcomes {
    const gf_limit *limits;
    const gf_limit_state *states;
    size_t count;
} gf_limit_outcomes;

/* How far a value lies outside a limit; zero within it, or for NAN. */
double gf_limit_excess(const gf_limit *limit, double value);

/* Whether it is on the whole site's capital, which a build-out spends over several years. */
bool gf_limits_capital(const gf_limit *limit);

/* With as many digits as it takes to differ from the bound. */
gf_words gf_show_against(double value, double bound, gf_unit unit, const char *currency);

/* "at most 1.2", "60% to 80%". */
const char *gf_limit_in_words(const gf_limit *limit, const char *currency, gf_arena *arena);

/* The site's own limits and then its policies'. Gives GF_BAD_INPUT with every mistake in them. */
gf_status gf_limits_read(const gf_site *site, gf_arena *arena, const gf_limit **limits,
                         size_t *count, gf_errors *errors);

/* Whether a list of words, which may be NULL, holds one; or any of another's. */
bool gf_list_holds(const gf_value *list, const char *word);
bool gf_lists_meet(const gf_value *list, const gf_value *other);

#endif
