/* Prints every public name in the library's tables, a line each, for the record of the surface. */
#include <stdio.h>
#include <string.h>

#include "catalog/catalog.h"
#include "plan/rules.h"
#include "study/study_figures.h"
#include "view/view.h"

/* `names` has "|" between them. */
static void print_each(const char *what, const char *owner, const char *names)
{
    while (names && *names) {
        const int length = (int)strcspn(names, "|");

        printf("%s %s %.*s\n", what, owner, length, names);
        names += length + (names[length] == '|');
    }
}

static void print_key(gf_key key)
{
    static const char *const kinds[] = {
        [GF_KEY_NUMBER] = "number",   [GF_KEY_NUMBERS] = "numbers",   [GF_KEY_CHOICE] = "choice",
        [GF_KEY_FLAG] = "flag",       [GF_KEY_TEXT] = "text",         [GF_KEY_TEXTS] = "texts",
        [GF_KEY_PATH] = "path",       [GF_KEY_ENTRY] = "entry",       [GF_KEY_RATE] = "rate",
        [GF_KEY_SECTION] = "section", [GF_KEY_SETTINGS] = "settings", [GF_KEY_LIST] = "list",
        [GF_KEY_NAMED] = "named",     [GF_KEY_MAP] = "map",           [GF_KEY_PAIRS] = "pairs",
    };
    const gf_key_info *info = gf_key_about(key);

    printf("key %s %s", info->name, kinds[info->kind]);
    if (info->kind <= GF_KEY_NUMBERS)
        printf(" (%s) %s %.12g to %.12g", gf_unit_about(info->unit)->symbol,
               info->above_low ? "above" : "from", info->range.low, info->range.high);
    printf("\n");
    if (info->required)
        printf("required %s\n", info->name);
    for (const char *const *choice = info->choices; choice && *choice; choice++)
        print_each("choice", info->name, *choice);
    if (info->may_be_none)
        printf("form %s none\n", info->name);
    if (info->per_group)
        printf("form %s within a group\n", info->name);
    if (info->or_one)
        printf("form %s one number\n", info->name);
    if (info->shorthand)
        printf("form %s bare %s\n", info->name, gf_key_leaf(info->shorthand));
    for (size_t i = 0; i < GF_COUNT(info->more_units) && info->more_units[i] != U_RATIO; i++)
        printf("form %s in %s\n", info->name, gf_unit_about(info->more_units[i])->symbol);
    if (info->other_unit != U_RATIO)
        printf("form %s in %s\n", info->name, gf_unit_about(info->other_unit)->symbol);
}

static void print_figure(const char *prefix, const gf_figure_info *info)
{
    if (info->kind == GF_FIGURE_NUMBER)
        printf("figure %s%s (%s)\n", prefix, info->name, gf_unit_about(info->unit)->symbol);
    else if (info->kind == GF_FIGURE_WORD)
        printf("figure %s%s word\n", prefix, info->name);
    else if (info->kind == GF_FIGURE_HOURLY)
        printf("series %s%s (%s)\n", prefix, info->name, gf_unit_about(info->unit)->symbol);
    else if (info->kind == GF_FIGURE_TABLE)
        printf("table %s%s\n", prefix, info->name);
}

static void print_figures(void)
{
    gf_figure_order order;

    gf_figure_order_fill(&order);
    for (gf_figure figure = 1; figure < GF_FIGURE_COUNT; figure++) {
        const gf_figure_info *info = gf_figure_about(figure);
        const bool per_group = gf_step_about(order.step_of[figure])->per_group;

        if (info->total != GF_APART)
            print_figure("", info);
        if (per_group)
            print_figure("groups.NAME.", info);
    }
    for (size_t i = 0; gf_study_figure_at(i); i++)
        print_figure("", gf_study_figure_at(i));
}

static void print_unit_words(void)
{
#define WORD(kind, size, spellings) print_each("unit", "word", spellings);
#define EXACT WORD
#define SCALE(kind, size, offset, spellings) WORD(kind, size, spellings)
#include "core/unit_words.def"
}

int main(void)
{
    for (gf_key key = 1; key < GF_KEY_COUNT; key++)
        print_key(key);
    print_figures();
    print_unit_words();
    for (gf_rule rule = 1; rule < GF_RULE_COUNT; rule++)
        printf("rule %s\n", gf_rule_about(rule)->id);
    for (const gf_view_row *view = gf_view_next(NULL); view; view = gf_view_next(view))
        printf("view %s\n", view->name);
    for (const gf_catalog_row *entry = gf_catalog_next(NULL, NULL); entry;
         entry = gf_catalog_next(NULL, entry)) {
        print_each("entry", entry->kind, entry->name);
        print_each("entry", entry->kind, entry->alias);
    }
    return fflush(stdout) != 0;
}
