/* A site: what the engineer stated, with the place of each value. */
#ifndef GPUFARM_SITE_H
#define GPUFARM_SITE_H

#include <gpufarm/errors.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A site never changes once made, so threads may share it. */
typedef struct gf_site gf_site;

/* Gathers the layers of a site. Each layer overrides those before it. */
typedef struct gf_loader gf_loader;

/* Reads one site file, with the files that it extends. `*site` is NULL on failure. */
GF_API gf_status gf_site_load(const char *path, gf_site **site, gf_errors *errors);
GF_API void gf_site_free(gf_site *site);

/* The site's `name`, or else the name of its file. */
GF_API const char *gf_site_name(const gf_site *site);

/* Whether `path`, however it is spelt, is one of the files that the site is made of or names: so
 * that a program can avoid writing over it. */
GF_API bool gf_site_uses_file(const gf_site *site, const char *path);

/* Starts from nothing, or from `base`, which must outlive the site that is made. Every mistake in
 * every layer goes to `errors`, and gf_loader_finish gives the verdict on them all.
 * Returns NULL when memory runs out; the other loader functions accept that. */
GF_API gf_loader *gf_loader_new(const gf_site *base, gf_errors *errors);

/* Adds a file; "-" is standard input. */
GF_API void gf_loader_add_file(gf_loader *loader, const char *path);

/* Adds YAML held in memory. Messages call it `path`, and its relative paths start from there. */
GF_API void gf_loader_add_text(gf_loader *loader, const char *path, const char *text,
                               size_t length);

/* Overrides one key: ("battery.backup", "4 h"). A value that opens with [ or { is read as YAML, and
 * "null" takes a stated value away. */
GF_API void gf_loader_set(gf_loader *loader, const char *key, const char *value);

/* Adds a policy: a file of limits that apply beside the site's own, and that no layer can change or
 * waive. */
GF_API void gf_loader_add_policy(gf_loader *loader, const char *path);

/* The day, as "2027-06-30", on which waivers are judged. It is today's by default, in UTC. */
GF_API void gf_loader_as_of(gf_loader *loader, const char *date);

/* How many threads may share the work of the site's plans and searches, which changes no result.
 * It is 1 by default. */
GF_API void gf_loader_jobs(gf_loader *loader, int jobs);

/* Makes the site and frees the loader, whatever the outcome. `*site` is NULL on failure. */
GF_API gf_status gf_loader_finish(gf_loader *loader, gf_site **site);

#ifdef __cplusplus
}
#endif

#endif
