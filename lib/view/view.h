/* What each tool shows, declared as rows in views/. Figures are named in text, so this layer knows
 * nothing of the plan. */
#ifndef GF_VIEW_VIEW_H
#define GF_VIEW_VIEW_H

#include "core/result.h"

typedef enum gf_view_kind {
    GF_VIEW_VIEW,
    GF_VIEW_PART,
    GF_VIEW_USE,
    GF_VIEW_NEEDS,
    GF_VIEW_SECTION,
    GF_VIEW_HEADLINE,
    GF_VIEW_SHOW,
    GF_VIEW_GROUPS,
    GF_VIEW_TABLE,
    GF_VIEW_REMARK,
    GF_VIEW_LEGEND,
    GF_VIEW_FULL_ADDS,
    GF_VIEW_CHART,
} gf_view_kind;

/* How much a format can show. Each takes in those before it, but short text's rows are its own. */
typedef enum gf_detail {
    GF_DETAIL_PLAIN,
    GF_DETAIL_BARS,  /* the charts that a terminal shows */
    GF_DETAIL_SHORT, /* short text */
    GF_DETAIL_PAGE,  /* every chart, explanations and appendices */
} gf_detail;

/* views/all.def says what the three texts are in each kind of row. */
typedef struct gf_view_row {
    const char *name, *label, *text;
    gf_view_kind kind;
    gf_detail detail;      /* the least at which the row counts */
    const gf_chart *chart; /* without its table and title */
    const char *tight;     /* a remark's words in short text, or NULL for the same */
    bool is_main;          /* a section that short text keeps */
    bool holds_caveats;    /* a section that needs no more than remarks */
    bool by_sentence;      /* short text gives each sentence of the remark an item */
    size_t short_rows;     /* the most of a table that short text shows; 0 for all */
} gf_view_row;

/* The VIEW row after `view`, or the first for NULL; and one by name. NULL if there is none. */
const gf_view_row *gf_view_next(const gf_view_row *view);
const gf_view_row *gf_view_named(const char *name);

/* Goes through a view's rows, with each USE replaced by its part's rows. */
enum {
    GF_VIEW_MOST_DEPTH = 4
};
typedef struct gf_view_walk {
    const gf_view_row *at[GF_VIEW_MOST_DEPTH]; /* start with the view in at[0] */
    gf_detail detail;
    size_t depth;
} gf_view_walk;

const gf_view_row *gf_view_step(gf_view_walk *walk);

/* Whether short text shows nothing of the section whose row the walk has just given. */
bool gf_view_short_omits(gf_view_walk walk);

/* Makes the result's sections from the figures and tables that it holds. */
void gf_view_lay_out(const gf_view_row *view, gf_detail detail, gf_result *result);

#endif
