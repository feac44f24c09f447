/* The key table: every input that a site may state. keys/all.def lists the files of its rows. */
#ifndef GF_INPUT_KEYS_H
#define GF_INPUT_KEYS_H

#include "catalog/catalog.h"
#include "core/arena.h"
#include "core/unit.h"

typedef enum gf_key {
    K_NONE, /* also stands for the top level of a site */
#define KEY(id, ...) K_##id,
#include "input/keys/all.def"
#undef KEY
    GF_KEY_COUNT
} gf_key;

typedef enum gf_key_kind {
    GF_KEY_NUMBER,
    GF_KEY_NUMBERS,
    GF_KEY_CHOICE,
    GF_KEY_FLAG,
    GF_KEY_TEXT,
    GF_KEY_TEXTS,
    GF_KEY_PATH,
    GF_KEY_ENTRY,    /* the name of a catalog entry */
    GF_KEY_RATE,     /* an exchange rate */
    GF_KEY_SETTINGS, /* keys and values, to be laid over the site later */
    GF_KEY_PAIRS,    /* names of the user's choice, each with one value */
    GF_KEY_SECTION,
    GF_KEY_LIST,  /* a later layer replaces the whole list */
    GF_KEY_NAMED, /* one mapping, or a list of mappings that merge by `name` */
    GF_KEY_MAP,   /* a mapping from names of the user's choice */
} gf_key_kind;

typedef struct gf_range {
    double low, high;
} gf_range;

/* Which way an assumption flatters a site. A choice of design, such as a count or a size, is no
 * assumption. */
typedef enum gf_kinder {
    GF_NO_ASSUMPTION,
    GF_LOWER,
    GF_HIGHER,
    GF_EITHER, /* it is no one number, or the way depends on the figure */
} gf_kinder;

struct gf_record;

typedef struct gf_key_info {
    const char *name;
    const char *help;
    const char *fallback; /* the default, as a site file would write it */
    const char *source;   /* where the default comes from, unless it is a plain assumption */
    const char *left_out; /* what happens without a value, where there is no fallback */

    /* Why stating this key, even at the value that was chosen for it, changes other figures. A key
     * without it changes none. */
    const char *switches;

    /* A default that depends on other keys: `chosen_by` and any `also_chosen_by`. May give NULL. */
    const char *(*choose)(const struct gf_record *record);

    /* The only names that a map takes: each in turn from 0, and then NULL. */
    const char *(*item_name)(size_t index);

    const char *const *choices; /* in the order of their enum, each "name|alias|alias" */
    const char *selects;        /* the kind of catalog entry that this key names */
    const char *from;           /* the kinds of entry that may supply it: "gpu|system" */
    const char *defines;        /* a map whose items are the user's own entries of this kind */
    gf_range range;             /* outside it a value is refused */
    gf_range likely;            /* outside it a stated value gets `implausible-input` */

    gf_spread spread; /* of whatever default applies, unless a catalog row has its own */
    gf_key ceiling;   /* a key whose value the default is never moved above */

    /* How much kinder than the catalog's a value may be without `catalog-override`: a share, or
     * kelvins for a temperature. Zero where the catalog's value is no fact about a product. */
    double leeway;
    gf_kinder kinder;
    gf_key along; /* for a curve that has a leeway, the key of its other axis */

    size_t count; /* of NUMBERS, if fixed */
    gf_key
        entry_section; /* whose keys the entries of `defines` hold; K_NONE for those of a group */
    gf_key_kind kind;
    gf_unit unit;
    gf_unit other_unit;    /* also accepted, if not U_RATIO; see gf_in_other_unit */
    gf_unit more_units[4]; /* likewise, after `other_unit`; see gf_unit_of */
    gf_key chosen_by, also_chosen_by[11];
    gf_key one_of;         /* keys with the same `one_of` exclude each other */
    gf_key shorthand;      /* the child that takes a bare value: `profile: load.csv` */
    gf_key json_shorthand; /* the child that takes it instead, if it ends in ".json" */
    bool whole;     /* a section that a bare value, or a group's own copy, replaces as a whole */
    bool above_low; /* the low end of the range is itself refused */
    bool or_one;    /* one number may stand for all `count` */
    bool may_be_none;
    bool per_group; /* a section that a compute group may have its own copy of */
    bool site_only; /* an exception within such a section */
    bool required;  /* within its section or item */
    bool stands_in; /* an answer stated in place of a model, so not `basis: modelled` */
    bool regional;  /* taken only from an entry that the site names, and listed with its source */
    bool quiet;     /* used outside the plan, or by some tools only, so never `unused-key` */
} gf_key_info;

extern const gf_key_info gf_key_rows[GF_KEY_COUNT];

static inline const gf_key_info *gf_key_about(gf_key key)
{
    return &gf_key_rows[key];
}

const char *gf_key_name(gf_key key);

/* The range of a catalog's value, which may have its `own`. A sourced fact about a product has
 * none. */
gf_spread gf_fact_spread(gf_key key, gf_grade grade, const gf_spread *own);

/* The last part of the name. */
const char *gf_key_leaf(gf_key key);

/* By its exact name; K_NONE if there is none. */
gf_key gf_key_named(const char *name);

bool gf_key_holds_keys(gf_key key);
bool gf_key_holds_items(gf_key key);

/* A choice's first name. `buffer` must outlive the result. */
struct gf_words;
const char *gf_choice_name(gf_key key, size_t choice, struct gf_words *buffer);

/* "a, b or c". */
const char *gf_choice_list(gf_arena *arena, gf_key key);

/* Where each key stands among the others. */
typedef struct gf_key_tree {
    gf_key parent[GF_KEY_COUNT];
    gf_key list[GF_KEY_COUNT]; /* whose items hold it; K_NONE at the top level */
    bool per_group[GF_KEY_COUNT];
    gf_key next_rival[GF_KEY_COUNT]; /* round those with its `one_of`; itself if it has none */

    /* The keys that the records of each list give values to, in the table's order. */
    gf_key first_in_scope[GF_KEY_COUNT], next_in_scope[GF_KEY_COUNT];
    gf_key first_selector[GF_KEY_COUNT], next_selector[GF_KEY_COUNT]; /* those that name entries */

    /* From the rows, which are too large to read through for each design of a sweep. */
    bool required[GF_KEY_COUNT], is_plain[GF_KEY_COUNT]; /* with no rival and no chooser */
} gf_key_tree;

void gf_key_tree_fill(gf_key_tree *tree);

/* The assumption that a key is, or is a part of; K_NONE for a choice of design. */
gf_key gf_assumption_of(const gf_key_tree *tree, gf_key key);

bool gf_key_is_within(const gf_key_tree *tree, gf_key key, gf_key section);

#endif
