#include "catalog/catalog.h"

#include <gpufarm/api.h>
#include <string.h>

#include "core/number.h"
#include "core/spelling.h"

#define ENTRY(of_kind, entry_name, other_names, title)                                             \
    {.kind = (of_kind), .name = (entry_name), .alias = (other_names), .text = (title)},
#define FACT(key, value, how_sure, where)                                                          \
    {.name = (key), .text = (value), .grade = GF_##how_sure, .source = (where)},
#define RANGED_FACT(key, value, how_sure, where, ...)                                              \
    {.name = (key),                                                                                \
     .text = (value),                                                                              \
     .grade = GF_##how_sure,                                                                       \
     .source = (where),                                                                            \
     .spread = &(const gf_spread){__VA_ARGS__}},

static const gf_catalog_row rows[] = {
#include "catalog/data/all.def"
};

#undef ENTRY
#undef FACT
#undef RANGED_FACT
#define ENTRY(of_kind, ...) sizeof(of_kind),
#define FACT(...) 0,
#define RANGED_FACT(...) 0,

/* Beside each row, so that a search passes over facts and most other kinds at once. */
static const unsigned char kind_sizes[] = {
#include "catalog/data/all.def"
};

static const gf_catalog_row *const end = rows + GF_COUNT(rows);

const char *gf_catalog_version(void)
{
    return "2026.12.29";
}

const gf_catalog_row *gf_catalog_next(const char *kind, const gf_catalog_row *entry)
{
    for (const gf_catalog_row *row = entry ? entry + 1 : rows; row < end; row++) {
        const unsigned char *from = &kind_sizes[row - rows];
        const unsigned char *at =
            kind ? memchr(from, (int)strlen(kind) + 1, (size_t)(end - row)) : from;

        if (!at)
            break;
        row += at - from;
        if (row->kind && (!kind || strcmp(row->kind, kind) == 0))
            return row;
    }
    return NULL;
}

/* "NVIDIA DGX H100" is how a quotation names a dgx-h100. */
static const char *without_maker(const char *name)
{
    static const char *const makers[] = {"nvidia", "amd"};
    const size_t length = strcspn(name, " -_");

    for (size_t i = 0; i < GF_COUNT(makers); i++)
        if (gf_same_name(gf_words_copy(name, length).text, makers[i]))
            return name + length;
    return name;
}

const gf_catalog_row *gf_catalog_find(const char *kind, const char *typed)
{
    const char *name = without_maker(typed);
    const gf_catalog_row *entry = gf_catalog_next(kind, NULL);

    while (entry && !gf_same_name(name, entry->name) &&
           !(*entry->alias && gf_name_among(name, entry->alias)))
        entry = gf_catalog_next(kind, entry);
    return entry;
}

const gf_catalog_row *gf_catalog_next_fact(const gf_catalog_row *row)
{
    return row + 1 < end && !row[1].kind ? row + 1 : NULL;
}

const gf_catalog_row *gf_catalog_fact(const gf_catalog_row *entry, const char *key)
{
    const gf_catalog_row *fact = entry ? gf_catalog_next_fact(entry) : NULL;

    while (fact && strcmp(fact->name, key) != 0)
        fact = gf_catalog_next_fact(fact);
    return fact;
}

const char *gf_grade_name(gf_grade grade)
{
    static const char *const names[] = {
        [GF_SOURCED] = "",
        [GF_DERIVED] = "derived",
        [GF_SECOND_HAND] = "second-hand",
        [GF_UNVERIFIED] = "unverified",
        [GF_INDICATIVE] = "indicative",
    };

    return names[grade];
}
