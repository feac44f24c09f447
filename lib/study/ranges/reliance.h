/* The defaults with a range that a plan has relied on, by family. */
#ifndef GF_STUDY_RANGES_RELIANCE_H
#define GF_STUDY_RANGES_RELIANCE_H

#include "plan/plan.h"

/* One key in all the groups that leave it out, or the price of one line of the facility. */
typedef struct gf_ranged {
    bool is_used;
    bool varies;       /* between groups or lines, so that no one number stands for it */
    gf_key key;        /* K_NONE for a line of the facility */
    const char *path;  /* by which it is stated */
    const char *entry; /* what it is a default of, such as a GPU or a region; or "" */
    gf_spread spread;
    double number; /* money is in the site's currency */
    gf_unit unit;
} gf_ranged;

typedef struct gf_reliance {
    gf_arena *arena;
    const char *currency;
    gf_ranged of[GF_RANGED_COUNT];
    size_t members[GF_FAMILY_COUNT];
} gf_reliance;

/* From the steps that have run, in later years of a build-out too. NULL if memory runs out. */
gf_reliance *gf_reliance_of(const gf_plan *plan, gf_arena *arena);

/* The member that stands for a family; NULL if none does. */
const gf_ranged *gf_family_lead(const gf_reliance *reliance, gf_family family);

/* Whether others move with it, which stating its key would leave as they are. */
bool gf_lead_has_followers(const gf_reliance *reliance, gf_family family);

/* The key to state, of a family that has members. */
const char *gf_family_key(const gf_reliance *reliance, gf_family family);

/* The position that a family is below in `share` of all cases. */
double gf_position_at(double share);

void gf_move_family(gf_stance *stance, const gf_reliance *reliance, gf_family family,
                    double position);

/* "$30,000"; "+25%" for one that varies; "40% to high" for a family without a lead. */
const char *gf_ranged_text(const gf_reliance *reliance, const gf_ranged *ranged, double position);
const char *gf_family_text(const gf_reliance *reliance, gf_family family, double position);

/* A row for each default, with its ends and their source. */
enum {
    GF_RANGE_COLUMN_COUNT = 6
};
extern const gf_column gf_range_columns[GF_RANGE_COLUMN_COUNT];
void gf_list_ranges(const gf_reliance *reliance, gf_table *table);

#endif
