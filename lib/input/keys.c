#include "input/keys.h"

#include <string.h>

#include "catalog/equipment.h"
#include "core/names.h"
#include "core/number.h"
#include "input/chosen.h"

/* KEY(ID, "name", KIND, "help", .field = ...), where KIND is one of these. */
#define NUMBER(in, low, high) .kind = GF_KEY_NUMBER, .unit = U_##in, .range = {low, high}
#define POSITIVE(in, high) NUMBER(in, 0, high), .above_low = true
#define NUMBERS(in, low, high) .kind = GF_KEY_NUMBERS, .unit = U_##in, .range = {low, high}
#define CHOICE(...) .kind = GF_KEY_CHOICE, .choices = ((const char *const[]){__VA_ARGS__, NULL})
#define ENTRY(of_kind) .kind = GF_KEY_ENTRY, .selects = (of_kind)
#define FLAG .kind = GF_KEY_FLAG
#define TEXT .kind = GF_KEY_TEXT
#define TEXTS .kind = GF_KEY_TEXTS
#define PATH .kind = GF_KEY_PATH
#define RATE .kind = GF_KEY_RATE
#define PAIRS .kind = GF_KEY_PAIRS
#define SETTINGS .kind = GF_KEY_SETTINGS
#define SECTION .kind = GF_KEY_SECTION
#define LIST .kind = GF_KEY_LIST
#define NAMED .kind = GF_KEY_NAMED
#define MAP .kind = GF_KEY_MAP

#define KEY(id, key_name, of_kind, ...)                                                            \
    [K_##id] = {.name = (key_name), of_kind, .help = __VA_ARGS__},

const gf_key_info gf_key_rows[GF_KEY_COUNT] = {
    [K_NONE] = {.name = "", SECTION},
#include "input/keys/all.def"
};

const char *gf_key_name(gf_key key)
{
    return gf_key_rows[key].name;
}

gf_spread gf_fact_spread(gf_key key, gf_grade grade, const gf_spread *own)
{
    if (grade == GF_SOURCED && gf_key_rows[key].leeway > 0)
        return (gf_spread){GF_NO_FAMILY};
    return own ? *own : gf_key_rows[key].spread;
}

const char *gf_key_leaf(gf_key key)
{
    const char *dot = strrchr(gf_key_rows[key].name, '.');

    return dot ? dot + 1 : gf_key_rows[key].name;
}

gf_key gf_key_named(const char *name)
{
#undef KEY
#define KEY(id, key_name, ...) [K_##id] = sizeof(key_name) - 1,
    static const unsigned char lengths[GF_KEY_COUNT] = {
#include "input/keys/all.def"
    };
    const size_t length = strlen(name);

    for (gf_key key = 1; key < GF_KEY_COUNT; key++)
        if (lengths[key] == length && strcmp(gf_key_rows[key].name, name) == 0)
            return key;
    return K_NONE;
}

bool gf_key_holds_keys(gf_key key)
{
    return gf_key_rows[key].kind == GF_KEY_SECTION || gf_key_holds_items(key);
}

bool gf_key_holds_items(gf_key key)
{
    const gf_key_kind kind = gf_key_rows[key].kind;

    return kind == GF_KEY_LIST || kind == GF_KEY_NAMED || kind == GF_KEY_MAP;
}

const char *gf_choice_name(gf_key key, size_t choice, gf_words *buffer)
{
    const char *names = gf_key_rows[key].choices[choice];

    *buffer = gf_first_name(names);
    return buffer->text;
}

const char *gf_choice_list(gf_arena *arena, gf_key key)
{
    const char *const *choices = gf_key_rows[key].choices;
    const char *list = "";
    size_t count = 0;

    while (choices[count])
        count++;
    for (size_t i = 0; i < count; i++)
        list = gf_list_add(arena, list, gf_list_separator(i, count, " or "),
                           gf_first_name(choices[i]).text);
    return list;
}

/* Tries every row, starting with those just above, where the parent usually is. */
static gf_key parent_of(gf_key key)
{
    const size_t length = (size_t)(gf_key_leaf(key) - gf_key_rows[key].name);

    for (unsigned back = 1; length > 0 && back < GF_KEY_COUNT; back++) {
        const gf_key other = (key + GF_KEY_COUNT - back) % GF_KEY_COUNT;

        if (gf_key_holds_keys(other) &&
            strncmp(gf_key_rows[other].name, gf_key_rows[key].name, length - 1) == 0 &&
            gf_key_rows[other].name[length - 1] == '\0')
            return other;
    }
    return K_NONE;
}

static gf_key list_of(const gf_key_tree *tree, gf_key key)
{
    gf_key list = tree->parent[key];

    while (list != K_NONE && !gf_key_holds_items(list))
        list = tree->parent[list];
    return list;
}

static bool is_per_group(const gf_key_tree *tree, gf_key key)
{
    while (key != K_NONE && !gf_key_rows[key].per_group && !gf_key_rows[key].site_only)
        key = tree->parent[key];
    return gf_key_rows[key].per_group;
}

void gf_key_tree_fill(gf_key_tree *tree)
{
    *tree = (gf_key_tree){0};
    for (gf_key key = 1; key < GF_KEY_COUNT; key++)
        tree->parent[key] = parent_of(key);
    for (gf_key key = 1; key < GF_KEY_COUNT; key++) {
        tree->list[key] = list_of(tree, key);
        tree->per_group[key] = is_per_group(tree, key);
        tree->required[key] = gf_key_rows[key].required;
        tree->is_plain[key] = !gf_key_rows[key].choose && gf_key_rows[key].one_of == K_NONE;
        tree->next_rival[key] = key;
        for (gf_key rival = key - 1; gf_key_rows[key].one_of != K_NONE && rival > K_NONE; rival--) {
            if (gf_key_rows[rival].one_of == gf_key_rows[key].one_of) {
                tree->next_rival[key] = tree->next_rival[rival];
                tree->next_rival[rival] = key;
                break;
            }
        }
    }
    for (gf_key key = GF_KEY_COUNT - 1; key > K_NONE; key--) {
        const gf_key scope = tree->per_group[key] ? K_COMPUTE : tree->list[key];

        tree->next_in_scope[key] = tree->first_in_scope[scope];
        tree->first_in_scope[scope] = key;
        if (gf_key_rows[key].selects) {
            tree->next_selector[key] = tree->first_selector[scope];
            tree->first_selector[scope] = key;
        }
    }
}

bool gf_key_is_within(const gf_key_tree *tree, gf_key key, gf_key section)
{
    while (key != K_NONE && key != section)
        key = tree->parent[key];
    return key == section;
}

gf_key gf_assumption_of(const gf_key_tree *tree, gf_key key)
{
    gf_key outermost = K_NONE;

    for (; key != K_NONE; key = tree->parent[key])
        if (gf_key_rows[key].kinder != GF_NO_ASSUMPTION)
            outermost = key;
    return outermost;
}
