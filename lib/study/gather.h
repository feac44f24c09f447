/* From a plan to a result: whatever its steps have worked out so far. */
#ifndef GF_STUDY_GATHER_H
#define GF_STUDY_GATHER_H

#include "plan/plan.h"

gf_result *gf_gather_new(const gf_site *site);

/* Hands `made`, which may be NULL, over if all went well and memory lasted; otherwise frees it. */
gf_status gf_gather_finish(gf_result *made, gf_status status, gf_result **result);

/* One figure, which must be present. */
void gf_gather_figure(const gf_plan *plan, gf_figure figure, int group, const gf_slot *slot,
                      gf_result *result);

/* The site's figures, and then those of each named group. */
gf_status gf_gather_figures(gf_plan *plan, gf_result *result, gf_errors *errors);

/* The defaults, and the catalog's doubtful values, that were read. */
void gf_gather_assumptions(const gf_plan *plan, gf_result *result);

/* Every value that was stated or read, with its origin. */
void gf_gather_settings(const gf_plan *plan, gf_result *result);

/* False if memory runs out. */
bool gf_gather_keys_read(const gf_plan *plan, bool read[GF_KEY_COUNT]);

/* Whether a stated key would be called unused as the plan stands; also if memory runs out. */
bool gf_has_unread_key(const gf_plan *plan);

/* The files that the site was read from, and the checksums of the data that it names, for a
 * report that says how to reproduce it. Files that the result already has are not added again. */
void gf_gather_inputs(const gf_site *site, gf_result *result);

/* What cksum(1) prints of a file. NULL for a pipe, which cannot be read twice. */
const char *gf_fingerprint_of(const char *path, gf_arena *arena);

/* The findings so far, with the site's waivers applied. */
void gf_gather_findings(const gf_plan *plan, gf_result *result);

/* The same for findings that a study has made itself. */
void gf_gather_given_findings(const gf_site *site, const gf_finding *findings, size_t count,
                              gf_result *result);

/* The plan's once every stage has run, which also shows the keys and waivers that have no effect.
 */
void gf_gather_all_findings(const gf_plan *plan, gf_result *result);

#endif
