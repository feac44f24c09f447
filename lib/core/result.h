/* What a study found, in a form that any report can write without knowing the subject. */
#ifndef GF_CORE_RESULT_H
#define GF_CORE_RESULT_H

#include <gpufarm/result.h>

#include "core/chart.h"
#include "core/number.h"

typedef struct gf_result_figure {
    const char *name;  /* in full: "groups.train.compute.gpus" */
    const char *group; /* NULL for the site's own */
    const char *label;
    gf_unit unit;
    double number;
    const char *word; /* in place of the number, if not NULL */
} gf_result_figure;

/* A change to the site, as --set takes it, that clears a finding by itself. */
typedef struct gf_fix {
    const char *key, *value;
    bool may_lose_work; /* it caps GPUs or drops nodes */
    size_t words_end;   /* where its words end in the remedy that the step gave */
} gf_fix;

enum {
    GF_MOST_FIXES = 4
};

typedef struct gf_finding {
    const char *rule, *rule_summary; /* constants */
    gf_severity severity;
    const char *group;   /* NULL for the whole site */
    const char *subject; /* the key or limit that tells it from others of its rule; or NULL */
    const char *message, *remedy;
    const char *tight; /* all that short text says of a note, in place of those two; or NULL */
    gf_place place;
    const char *source_line; /* the line at that place, or NULL */
    const char *waiver;      /* why it is accepted, and so only a note; or NULL */
    bool from_policy;        /* so it cannot be waived */
    gf_fix fixes[GF_MOST_FIXES];
    size_t fix_count;
} gf_finding;

gf_finding gf_finding_copy(gf_arena *arena, gf_finding finding);

/* A value that the site did not state. */
typedef struct gf_assumption {
    const char *key, *value;
    const char *entry;  /* the catalog entry whose value is in doubt, or NULL for a default */
    const char *source; /* of a value that the region brought, or NULL */
} gf_assumption;

/* A value that the site stated or that its plan used. */
typedef struct gf_setting {
    const char *key, *origin;
    const char *text; /* in place of the number, if not NULL */
    double number;
    gf_unit unit;
} gf_setting;

typedef struct gf_line {
    const char *label, *value;
    const char *note;   /* a remark, or the figure's name */
    const char *figure; /* the full name of the figure that it shows, or NULL */
    const struct gf_explanation *explanation; /* in short; NULL unless the format shows it */
} gf_line;

/* A sentence below a section. Short text keeps it even without the section, unless it is a legend.
 */
typedef struct gf_remark {
    const char *text;
    bool is_legend;
} gf_remark;

/* One titled part of a report for people. Any of its parts may be missing. */
typedef struct gf_section {
    const char *title;
    gf_line *lines;
    size_t line_count;
    const gf_table *table;
    gf_remark *remarks;
    size_t remark_count;
    gf_chart *charts;
    size_t chart_count;
    bool leads;     /* in Markdown it comes before the summary */
    bool is_detail; /* short text leaves it out */
} gf_section;

/* A file that a result rests on. */
typedef struct gf_input_file {
    const char *name;
    const char *text;        /* a site's or policy's; NULL for data */
    const char *fingerprint; /* as cksum(1) prints it; or NULL */
} gf_input_file;

/* A figure or a key within an explanation. */
typedef struct gf_term {
    const char *name, *value;
    const char *formula, *worked; /* a figure's: in names, and with the numbers put in */
    const char *origin; /* a key's: its place, its catalog entry and source, or "default" */
    bool direct;        /* named in the formula of the figure that is explained */
} gf_term;

typedef struct gf_explanation {
    gf_term figure;
    const char *label;
    gf_term *terms; /* everything that the figure rests on, nearest first */
    size_t term_count;
    const char **unstated; /* keys without a value that would be used if they had one */
    size_t unstated_count;
    bool whole_site; /* it rests on other plans of the site, so any key may matter */
    bool is_short;   /* further back it has only the inputs that were stated */
    bool cut_short;  /* and not all of those */
} gf_explanation;

/* What the caller asked for, and so what a report shows. */
typedef enum gf_focus {
    GF_FOCUS_ALL,
    GF_FOCUS_FIGURES,
    GF_FOCUS_TABLE,
    GF_FOCUS_EXPLANATIONS,
} gf_focus;

struct gf_result {
    gf_arena arena;
    gf_focus focus;
    const char *name, *file, *currency, *catalog_version;
    bool warnings_fail;
    bool unreadable;   /* its findings are the reasons why the site was refused */
    bool judged;       /* rules were checked, so there is a verdict */
    const char *tally; /* what follows the verdict, such as "3 limits hold"; or NULL */
    const char *scope; /* whose rules were checked, such as "racks"; NULL for every rule */
    gf_result_figure *figures;
    size_t figure_count;
    gf_finding *findings;
    size_t finding_count;
    const gf_table **tables;
    size_t table_count;
    gf_section *sections; /* the first is the summary */
    size_t section_count;
    const char *full_adds; /* the sections of detail in a few words, a constant; or NULL */
    bool lists_remarks;    /* each is an item, where otherwise a section's make a paragraph */
    gf_assumption *assumptions;
    size_t assumption_count;
    gf_explanation *explanations;
    size_t explanation_count;
    gf_input_file *inputs; /* for formats that say how to reproduce the result */
    size_t input_count;
    gf_setting *settings; /* for a workbook */
    size_t setting_count;
};

gf_result *gf_result_new(const char *name, const char *file, const char *currency);

/* Each copies what it is given. If memory runs out, `arena.failed` says so. */
void gf_result_add_figure(gf_result *result, gf_result_figure figure);
void gf_result_add_finding(gf_result *result, gf_finding finding);
void gf_result_add_table(gf_result *result, const gf_table *table);
void gf_result_add_assumption(gf_result *result, gf_assumption assumption);

/* NULL if there is none. */
const gf_result_figure *gf_result_find(const gf_result *result, const char *name);
const gf_table *gf_result_find_table(const gf_result *result, const char *name);

/* Without "groups.NAME." before it. */
const char *gf_result_plain_name(const gf_result_figure *figure);

/* A figure's value for people, and for machines. */
const char *gf_result_show(const gf_result *result, const gf_result_figure *figure,
                           gf_words *buffer);
const char *gf_result_bare(const gf_result_figure *figure, gf_words *buffer);

size_t gf_result_count_findings(const gf_result *result, gf_severity severity);

#endif
