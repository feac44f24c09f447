#include "report/annotation.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* NULL for a file that is not under the working directory. */
static const char *path_within(const gf_writer *w, const char *path)
{
    char root[PATH_MAX];
    char real[PATH_MAX];

    if (!realpath(".", root) || !realpath(path, real))
        return NULL;
    const size_t length = strcmp(root, "/") == 0 ? 0 : strlen(root);
    return strncmp(real, root, length) == 0 && real[length] == '/'
               ? gf_arena_copy(w->scratch, real + length + 1)
               : NULL;
}

const char *gf_repository_path(const gf_writer *w, const char *path)
{
    const char *within = path_within(w, path);

    return within ? within : path;
}

/* A pull request shows only what is on its own files, and CI takes the policy from the base. */
static bool belongs_on_site(const gf_writer *w, const gf_result *result, const gf_finding *finding,
                            const char *file)
{
    return *result->file && strcmp(file, result->file) != 0 &&
           (finding->from_policy || (!path_within(w, file) && path_within(w, result->file)));
}

gf_annotation gf_annotation_of(const gf_writer *w, const gf_result *result,
                               const gf_finding *finding)
{
    const gf_place stated = gf_place_in_files(result, finding);
    const char *text = gf_finding_text(w, result, finding);

    if (belongs_on_site(w, result, finding, stated.file))
        return (gf_annotation){.place = {gf_repository_path(w, result->file), 0, 0},
                               .text = gf_arena_format(w->scratch, "%s The %s is at %s.", text,
                                                       finding->from_policy ? "limit" : "cause",
                                                       gf_place_text(w, stated))};
    return (gf_annotation){{gf_repository_path(w, stated.file), stated.line, stated.column},
                           stated.line > 0 ? finding->source_line : NULL,
                           text};
}
