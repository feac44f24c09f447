/* What a reader needs to reproduce a result: the site's text, and a checksum of its data. */
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

#include "input/file.h"
#include "input/loader.h"
#include "study/gather.h"

static uint32_t crc_with(uint32_t crc, unsigned char byte)
{
    const uint32_t polynomial = 0x04C11DB7;

    crc ^= (uint32_t)byte << 24U;
    for (int bit = 0; bit < 8; bit++)
        crc = (crc << 1U) ^ ((crc >> 31U) * polynomial);
    return crc;
}

/* The CRC of the bytes and then of their count. */
const char *gf_fingerprint_of(const char *path, gf_arena *arena)
{
    struct stat about;
    gf_complaint why;
    FILE *file =
        stat(path, &about) == 0 && S_ISREG(about.st_mode) ? gf_file_open(path, &why) : NULL;
    unsigned char block[BUFSIZ];
    uint32_t crc = 0;
    size_t length = 0;

    if (!file)
        return NULL;
    while (!feof(file) && !ferror(file)) {
        const size_t count = fread(block, 1, sizeof block, file);

        for (size_t i = 0; i < count; i++)
            crc = crc_with(crc, block[i]);
        length += count;
    }
    for (size_t rest = length; rest > 0; rest >>= 8U)
        crc = crc_with(crc, (unsigned char)rest);
    const bool whole = !ferror(file);
    (void)fclose(file);
    return whole ? gf_arena_format(arena, "%" PRIu32 " %zu", ~crc, length) : NULL;
}

/* `text` is NULL for data. */
static void add_file(gf_result *result, const char *name, const char *text)
{
    gf_arena *arena = &result->arena;

    for (const gf_input_file *known = result->inputs;
         known && known < result->inputs + result->input_count; known++)
        if (strcmp(known->name, name) == 0 &&
            (!text || (known->text && strcmp(known->text, text) == 0)))
            return;
    gf_input_file *all = gf_arena_grow(arena, result->inputs, result->input_count, sizeof *all);
    if (!all)
        return;
    all[result->input_count++] = (gf_input_file){
        gf_arena_copy(arena, name), gf_arena_copy(arena, text), gf_fingerprint_of(name, arena)};
    result->inputs = all;
}

static void add_texts(const gf_site *site, gf_result *result)
{
    for (const gf_file_text *source = site->sources; source; source = source->next)
        add_file(result, source->file, source->text);
}

static void add_data(const gf_record *record, gf_result *result)
{
    for (gf_key key = 1; key < GF_KEY_COUNT; key++)
        if (record->stated[key] && gf_key_about(key)->kind == GF_KEY_PATH)
            add_file(result, record->stated[key]->text, NULL);
}

static void add_later_data(const gf_site *site, gf_result *result)
{
    gf_loader *later = gf_loader_with_settings(site);

    result->arena.failed |= !later || later->draft.site->arena.failed;
    if (!later)
        return;
    for (const gf_named_file *file = later->draft.site->files; file && file != site->files;
         file = file->next)
        if (file->path)
            add_file(result, file->path, NULL);
    gf_loader_discard(later);
}

void gf_gather_inputs(const gf_site *site, gf_result *result)
{
    add_texts(site, result);
    for (const gf_policy *policy = site->policies; policy; policy = policy->next)
        add_texts(policy->site, result);
    add_data(&site->top, result);
    for (gf_key list = 1; list < GF_KEY_COUNT; list++)
        for (size_t i = 0; i < site->items[list].count; i++)
            add_data(site->items[list].records[i], result);
    add_later_data(site, result);
}
