/* The list of the files that a run reads, and those that a site adds to it. */
#include <gpufarm/files.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "input/loader.h"

typedef struct file_identity {
    dev_t device;
    ino_t inode;
} file_identity;

struct gf_files {
    gf_arena arena;
    file_identity *all;
    size_t count;
};

gf_files *gf_files_new(void)
{
    return calloc(1, sizeof(gf_files));
}

void gf_files_free(gf_files *files)
{
    if (files)
        gf_arena_free(&files->arena);
    free(files);
}

static bool identify(const char *path, file_identity *file)
{
    struct stat about;

    if (!path || stat(path, &about) != 0 || !S_ISREG(about.st_mode))
        return false;
    *file = (file_identity){about.st_dev, about.st_ino};
    return true;
}

static bool holds(const gf_files *files, file_identity file)
{
    for (size_t i = 0; i < files->count; i++)
        if (files->all[i].device == file.device && files->all[i].inode == file.inode)
            return true;
    return false;
}

bool gf_files_have(const gf_files *files, const char *path)
{
    file_identity file;

    return files && identify(path, &file) && holds(files, file);
}

gf_status gf_files_add(gf_files *files, const char *path)
{
    file_identity file;

    if (!files)
        return GF_NO_MEMORY;
    if (!identify(path, &file) || holds(files, file))
        return GF_OK;
    file_identity *all = gf_arena_grow(&files->arena, files->all, files->count, sizeof *all);
    if (!all)
        return GF_NO_MEMORY;
    all[files->count++] = file;
    files->all = all;
    return GF_OK;
}

static void apply_settings(gf_loader *later, const gf_site *site, gf_key key)
{
    for (size_t i = 0; gf_site_record(site, key, i); i++) {
        const gf_record *record = gf_site_record(site, key, i);

        if (record->stated[key] && !record->stated[key]->none)
            gf_loader_apply(later, record->stated[key]);
        if (record == &site->top)
            break;
    }
}

/* Settings are laid over a copy of the site, which is the only way to learn which of them are
 * files. That is done twice, since one may name an item that a later one in the list adds. */
gf_loader *gf_loader_with_settings(const gf_site *site)
{
    gf_loader *later = gf_loader_new(site, NULL);

    for (int pass = 0; later && pass < 2; pass++)
        for (gf_key key = 1; key < GF_KEY_COUNT; key++)
            if (gf_key_about(key)->kind == GF_KEY_SETTINGS)
                apply_settings(later, site, key);
    return later;
}

static gf_status add_site(gf_files *files, const gf_site *site)
{
    gf_loader *later = gf_loader_with_settings(site);

    if (!later)
        return GF_NO_MEMORY;
    const gf_site *copy = later->draft.site;
    gf_status status = copy->arena.failed ? GF_NO_MEMORY : GF_OK;
    for (const gf_named_file *file = copy->files; file && status == GF_OK; file = file->next)
        status = gf_files_add(files, file->path);
    gf_loader_discard(later);
    return status;
}

gf_status gf_files_add_loader(gf_files *files, const gf_loader *loader)
{
    return loader ? add_site(files, loader->draft.site) : GF_NO_MEMORY;
}

bool gf_site_uses_file(const gf_site *site, const char *path)
{
    gf_files files = {0};
    const bool used = site && (add_site(&files, site) != GF_OK || gf_files_have(&files, path));

    gf_arena_free(&files.arena);
    return used;
}
