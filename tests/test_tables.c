/* The key, figure, rule, view and catalog tables agree with each other. */
#include <string.h>

#include "core/spelling.h"
#include "core/template.h"
#include "keep.h"
#include "plan/plan.h"
#include "study/study_figures.h"
#include "view/view.h"

static size_t faults;

static void expect(bool holds, const char *name, const char *what)
{
    if (!holds)
        print_error("%s: %s\n", name, what);
    faults += !holds;
}

static void assert_no_faults(void)
{
    const size_t count = faults;

    faults = 0;
    assert_int_equal(count, 0);
}

static bool ends_with(const char *text, const char *end)
{
    return strlen(text) >= strlen(end) && strcmp(text + strlen(text) - strlen(end), end) == 0;
}

TEST(keys_are_unique_described_and_in_a_section)
{
    gf_key_tree tree;

    gf_key_tree_fill(&tree);
    for (gf_key key = 1; key < GF_KEY_COUNT; key++) {
        const gf_key_info *info = gf_key_about(key);

        expect(gf_key_named(info->name) == key, info->name, "is there twice");
        expect(ends_with(info->help, "."), info->name, "its help is not a sentence");
        expect((tree.parent[key] != K_NONE) == (strchr(info->name, '.') != NULL), info->name,
               "comes before its section");
        expect(!info->choose || info->chosen_by != K_NONE, info->name, "lacks chosen_by");
        expect(info->kind > GF_KEY_NUMBERS || info->range.low <= info->range.high, info->name,
               "has no range");
    }
    assert_no_faults();
}

static bool is_reported(gf_figure figure)
{
    return gf_figure_about(figure)->kind <= GF_FIGURE_WORD;
}

TEST(figures_nest_in_json_without_a_clash)
{
    for (gf_figure figure = 1; figure < GF_FIGURE_COUNT; figure++) {
        const gf_figure_info *info = gf_figure_about(figure);
        const char *top = text_of("%.*s", (int)strcspn(info->name, "."), info->name);
        const char *as_parent = text_of("%s.", info->name);

        expect(gf_figure_named(info->name) == figure || info->total == GF_APART, info->name,
               "is there twice");
        expect(!gf_name_among(top, "name|file|currency|versions|passes|findings|assumptions|tables|"
                                   "explanations|groups"),
               info->name, "takes a name that JSON uses");
        for (gf_figure other = 1; is_reported(figure) && other < GF_FIGURE_COUNT; other++)
            expect(!is_reported(other) || !gf_starts_with(gf_figure_about(other)->name, as_parent),
                   info->name, "is the start of another's name");
    }
    assert_no_faults();
}

TEST(a_figures_name_ends_in_its_unit)
{
    static const char *const endings[GF_UNIT_COUNT] = {
        [U_W] = "_w",      [U_KW] = "_kw",   [U_KVA] = "_kva",    [U_KWH] = "_kwh", [U_V] = "_v",
        [U_A] = "_a",      [U_MHZ] = "_mhz", [U_S] = "_s",        [U_MIN] = "_min", [U_H] = "_h",
        [U_C] = "_c",      [U_K] = "_k",     [U_YEARS] = "years", [U_M] = "_m",     [U_M2] = "_m2",
        [U_RACK_U] = "_u", [U_KG] = "_kg",   [U_L] = "_l",        [U_GB] = "_gb",   [U_TB] = "_tb",
    };
    static const char *const hourly_endings[GF_UNIT_COUNT] = {
        [U_PA] = "_pa",
        [U_MONEY_PER_KWH] = "_per_kwh",
        [U_G_PER_KWH] = "_g_per_kwh",
        [U_FRACTION] = "_factor",
    };

    for (gf_figure figure = 1; figure < GF_FIGURE_COUNT; figure++) {
        const gf_figure_info *info = gf_figure_about(figure);
        const bool hourly = info->kind == GF_FIGURE_HOURLY;
        const char *ending = info->kind == GF_FIGURE_NUMBER ? endings[info->unit] : NULL;

        if (hourly) {
            ending = endings[info->unit] ? endings[info->unit] : hourly_endings[info->unit];
            expect(ending && strstr(info->name, ".hourly_"), info->name,
                   "is not SUBJECT.hourly_..., with a known ending");
        }
        expect(!ending || ends_with(info->name, ending) ||
                   strstr(info->name, text_of("%s_per_", ending)),
               info->name, "does not end in its unit");
    }
    assert_no_faults();
}

TEST(rules_are_unique_and_described)
{
    for (gf_rule rule = 1; rule < GF_RULE_COUNT; rule++) {
        const gf_rule_info *info = gf_rule_about(rule);

        expect(gf_rule_named(info->id) == rule, info->id, "is there twice");
        expect(ends_with(info->summary, "."), info->id, "its summary is not a sentence");
    }
    assert_no_faults();
}

static bool is_figure(const char *name)
{
    return gf_figure_named(name) != F_NONE || gf_study_figure_named(name);
}

static void check_view_row(const gf_view_row *row)
{
    const char *name = row->name ? text_of("%.*s", (int)strcspn(row->name, "=>"), row->name) : "";
    const char *rest = row->text && row->kind != GF_VIEW_NEEDS ? row->text : "";
    gf_words named;

    name += *name == '!';
    expect(row->kind != GF_VIEW_USE, name, "is no part");
    expect(row->kind == GF_VIEW_USE || !*name || is_figure(name), name, "is no figure");
    while (gf_template_next(&rest, NULL, &named))
        expect(strchr(named.text, ':') || is_figure(named.text), named.text, "is no figure");
}

static void check_stages(const char *stages)
{
    gf_figure_order order;

    gf_figure_order_fill(&order);
    while (stages && *stages) {
        const char *stage = text_of("%.*s", (int)strcspn(stages, "|"), stages);
        gf_step_id step = 1;

        while (step < GF_STEP_COUNT && strcmp(order.stage_of[step], stage) != 0)
            step++;
        expect(step < GF_STEP_COUNT, stage, "is no stage");
        stages += strlen(stage) + (stages[strlen(stage)] == '|');
    }
}

static void check_view_rows(gf_view_walk walk)
{
    for (const gf_view_row *row = gf_view_step(&walk); row; row = gf_view_step(&walk)) {
        check_view_row(row);
        check_view_row(&(gf_view_row){.text = row->tight});
    }
}

TEST(views_name_what_exists)
{
    for (const gf_view_row *view = gf_view_next(NULL); view; view = gf_view_next(view)) {
        check_stages(view->text);
        check_view_rows((gf_view_walk){{view}, GF_DETAIL_PAGE});
        check_view_rows((gf_view_walk){{view}, GF_DETAIL_SHORT});
    }
    assert_no_faults();
}

static void check_fact(const gf_catalog_row *entry, const gf_catalog_row *fact)
{
    const gf_key key = gf_key_named(fact->name);
    const char *from = gf_key_about(key)->from;
    const char *name = text_of("%s %s", entry->name, fact->name);
    const gf_node node = {.text = fact->text};
    gf_value value = {0};
    gf_complaint why = {""};

    expect(from && gf_name_among(entry->kind, from), name, "the key does not take it from here");
    expect(key == K_NONE || gf_key_holds_keys(key) ||
               gf_value_read(test_arena(), key, &node, NULL, &value, &why),
           name, why.text);
    expect(*fact->source || gf_grade_is_doubtful(fact->grade), name, "has no source and no mark");
}

TEST(each_catalog_value_can_be_read_and_has_a_source_or_a_mark)
{
    for (const gf_catalog_row *entry = gf_catalog_next(NULL, NULL); entry;
         entry = gf_catalog_next(NULL, entry)) {
        expect(gf_catalog_find(entry->kind, entry->name) == entry, entry->name, "is there twice");
        for (const gf_catalog_row *fact = gf_catalog_next_fact(entry); fact;
             fact = gf_catalog_next_fact(fact))
            check_fact(entry, fact);
    }
    assert_no_faults();
}
