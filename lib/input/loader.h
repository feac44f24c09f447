/* The inside of a loader. */
#ifndef GF_INPUT_LOADER_H
#define GF_INPUT_LOADER_H

#include <sys/stat.h>

#include "input/draft.h"

enum {
    GF_MOST_EXTENDS_DEPTH = 16,
    GF_MOST_SITE_FILES = 64
};

struct gf_loader {
    gf_draft draft;
    struct stat open_files[GF_MOST_EXTENDS_DEPTH];
    size_t depth, files;
    size_t weight; /* of all the layers together */
    bool unreadable;
};

/* gf_site_find_key for many paths, with one copy of the site. The loader must then be discarded. */
gf_status gf_loader_find_key(gf_loader *loader, const char *path, gf_place place, gf_key *key);

/* A copy of the site with every build-out year laid over it, to be discarded. Its list of files
 * starts with those that the years name, and goes on into the site's. NULL without memory. */
gf_loader *gf_loader_with_settings(const gf_site *site);

#endif
