#include "input/key_lookup.h"

#include <string.h>

#include "core/names.h"
#include "core/spelling.h"
#include "core/text.h"

static bool may_come_from(gf_key key, const char *kind)
{
    const char *from = gf_key_about(key)->from;

    return from && gf_name_among(kind, from);
}

static bool entry_may_hold(const gf_key_tree *tree, const char *kind, gf_key key)
{
    if (!gf_key_holds_keys(key))
        return may_come_from(key, kind);
    for (gf_key inner = 1; inner < GF_KEY_COUNT; inner++)
        if (gf_key_is_within(tree, inner, key) && may_come_from(inner, kind))
            return true;
    return false;
}

bool gf_key_belongs(const gf_key_tree *tree, gf_key list, gf_key section, gf_key key)
{
    const char *defines = gf_key_about(list)->defines;

    if (list != K_COMPUTE && !defines)
        return tree->parent[key] == section;
    if (gf_key_about(list)->entry_section != K_NONE)
        return tree->parent[key] == gf_key_about(list)->entry_section &&
               may_come_from(key, defines);
    /* The user's own GPUs and systems are written like groups. */
    const bool in_group = section == list
                              ? tree->parent[key] == K_COMPUTE || gf_key_about(key)->per_group
                              : tree->parent[key] == section &&
                                    (tree->per_group[key] || tree->list[key] == K_COMPUTE);
    return in_group && (!defines || entry_may_hold(tree, defines, key));
}

gf_key gf_key_find(const gf_key_tree *tree, gf_key list, gf_key section, const char *name)
{
    /* Outside a list only a section's own keys can belong, which is quick to tell. */
    for (gf_key key = 1; key < GF_KEY_COUNT; key++)
        if ((list != K_NONE || tree->parent[key] == section) &&
            gf_key_belongs(tree, list, section, key) && gf_same_name(name, gf_key_leaf(key)))
            return key;
    return K_NONE;
}

gf_key gf_key_nearest(const gf_key_tree *tree, gf_key list, gf_key section, const char *name)
{
    gf_guess guess = {.typed = name};

    for (gf_key key = 1; key < GF_KEY_COUNT; key++)
        if (gf_key_belongs(tree, list, section, key))
            gf_guess_offer(&guess, gf_key_leaf(key), gf_key_name(key));
    return guess.best ? gf_key_named(guess.best) : K_NONE;
}

/* Keys elsewhere that have just this name: the usual sign of wrong indentation. */
static void list_keys_named(const char *name, gf_text *names)
{
    enum {
        MOST_SHOWN = 3
    };
    int shown = 0;

    for (gf_key key = 1; key < GF_KEY_COUNT && shown < MOST_SHOWN; key++) {
        if (gf_same_name(name, gf_key_leaf(key))) {
            gf_text_add_item(names, " or ", gf_key_name(key));
            shown++;
        }
    }
}

static void list_children(const gf_key_tree *tree, gf_key list, gf_key section, size_t longest,
                          gf_text *names)
{
    for (gf_key key = 1; key < GF_KEY_COUNT; key++) {
        if (!gf_key_belongs(tree, list, section, key))
            continue;
        if (names->length > longest) {
            gf_text_add(names, " and others in gpufarm-site(5)");
            break;
        }
        gf_text_add_item(names, ", ", gf_key_leaf(key));
    }
}

gf_complaint gf_key_advice(const gf_key_tree *tree, gf_key list, gf_key section, const char *name)
{
    enum {
        LONGEST_LIST = 200
    };
    const gf_key nearest = gf_key_nearest(tree, list, section, name);
    const gf_key at_top = section == list ? K_NONE : gf_key_find(tree, K_NONE, section, name);
    gf_text names = {0};
    gf_complaint why;

    list_keys_named(name, &names);
    if (strchr(name, ':') || strchr(name, '=')) {
        gf_complain(&why, "unknown key; write a colon and a space between a key and its value");
    } else if (list == K_COMPUTE && at_top != K_NONE) {
        gf_complain(&why, "this holds for the whole site, not one group; state %s at the top level",
                    gf_key_name(at_top));
    } else if (nearest != K_NONE) {
        gf_complain(&why, "unknown key; did you mean %s?", gf_key_leaf(nearest));
    } else if (names.length) {
        gf_text here = {0};

        list_children(tree, list, section, LONGEST_LIST - names.length, &here);
        gf_complain(&why, "unknown key here; did you mean %s? The keys here are %s",
                    gf_text_get(&names), gf_text_get(&here));
        gf_text_free(&here);
    } else {
        list_children(tree, list, section, LONGEST_LIST, &names);
        gf_complain(&why, "unknown key; the keys here are %s", gf_text_get(&names));
    }
    gf_text_free(&names);
    return why;
}
