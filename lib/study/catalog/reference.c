/* The equipment, key, figure and rule tables, as tables of a result. */
#include "catalog/equipment.h"
#include "core/errors.h"
#include "core/show.h"
#include "core/spelling.h"
#include "core/text.h"
#include "plan/figures.h"
#include "plan/rules.h"
#include "study/catalog/catalog.h"
#include "study/study_figures.h"

static void text_or_blank(gf_table *table, const char *text)
{
    if (text && *text)
        gf_table_text(table, text);
    else
        gf_table_blank(table);
}

static const char *takes(gf_arena *arena, gf_key key)
{
    static const char *const words[] = {
        [GF_KEY_FLAG] = "true or false",
        [GF_KEY_TEXT] = "text",
        [GF_KEY_TEXTS] = "a list of texts",
        [GF_KEY_PATH] = "a file",
        [GF_KEY_RATE] = "an exchange rate",
        [GF_KEY_SETTINGS] = "any keys and values",
        [GF_KEY_PAIRS] = "names and their values",
        [GF_KEY_SECTION] = "keys",
        [GF_KEY_LIST] = "a list",
        [GF_KEY_NAMED] = "keys, or a list of named items",
        [GF_KEY_MAP] = "items by name",
    };
    const gf_key_info *info = gf_key_about(key);
    const gf_unit_info *unit = gf_unit_about(info->unit);

    if (info->kind == GF_KEY_CHOICE)
        return gf_choice_list(arena, key);
    if (info->kind == GF_KEY_ENTRY)
        return gf_arena_format(arena, "a %s from the catalog", info->selects);
    if (info->kind == GF_KEY_NUMBER || info->kind == GF_KEY_NUMBERS)
        return gf_arena_format(arena, *unit->symbol ? "%s%s (%s)" : "%s%s%s",
                               info->kind == GF_KEY_NUMBERS ? "a list, each " : "", unit->measures,
                               unit->symbol);
    return gf_arena_format(arena, "%s%s", words[info->kind], info->may_be_none ? ", or none" : "");
}

static const char *default_of(gf_key key)
{
    return gf_key_holds_keys(key) ? NULL : gf_key_about(key)->fallback;
}

static const char *leeway_of(gf_arena *arena, const gf_key_info *info)
{
    const bool in_kelvins = info->unit == U_C;

    if (info->leeway == 0)
        return "";
    return gf_arena_format(arena, " Leeway: %.0f%s %s the catalog's.",
                           in_kelvins ? info->leeway : 100 * info->leeway, in_kelvins ? " K" : "%",
                           info->kinder == GF_LOWER ? "below" : "above");
}

static const char *spread_of(gf_arena *arena, const gf_spread *spread)
{
    if (spread->family == GF_NO_FAMILY)
        return "";
    return gf_arena_format(
        arena, " Unless stated, it is uncertain by %+.0f%% to %+.0f%% (%s), in the family of %s.",
        100 * (spread->low - 1), 100 * (spread->high - 1), gf_spread_source(spread),
        gf_family_about(spread->family)->name);
}

const char *gf_key_description(gf_arena *arena, gf_key key)
{
    const gf_key_info *info = gf_key_about(key);
    const char *start = gf_arena_format(arena, "%s Takes %s.%s", info->help, takes(arena, key),
                                        leeway_of(arena, info));
    const char *end = spread_of(arena, &info->spread);

    if (default_of(key))
        return gf_arena_format(arena, "%s Default: %s.%s", start, default_of(key), end);
    return info->left_out ? gf_arena_format(arena, "%s Left out: %s.%s", start, info->left_out, end)
                          : gf_arena_format(arena, "%s%s", start, end);
}

static gf_table *keys_table(gf_arena *arena, const char *prefix)
{
    static const gf_column columns[] = {
        {"key", "Key", .is_text = true},
        {"takes", "Takes", .is_text = true, .machine_only = true},
        {"default", "Default", .is_text = true, .machine_only = true},
        {"left_out", "Left out", .is_text = true, .machine_only = true},
        {"description", "Meaning", .is_text = true},
    };
    gf_table *table = gf_table_new(arena, "keys", "Keys", columns, GF_COUNT(columns));

    for (gf_key key = 1; key < GF_KEY_COUNT; key++) {
        const gf_key_info *info = gf_key_about(key);

        if (!gf_starts_with(info->name, prefix))
            continue;
        gf_table_text(table, info->name);
        gf_table_text(table, takes(arena, key));
        text_or_blank(table, default_of(key));
        text_or_blank(table, info->left_out);
        gf_table_text(table, gf_key_description(arena, key));
    }
    return table;
}

static void add_figure(gf_table *table, const gf_figure_info *info, const char *prefix)
{
    if (!table || info->kind == GF_FIGURE_HOURLY || info->kind == GF_FIGURE_OBJECT ||
        !gf_starts_with(info->name, prefix))
        return;
    gf_table_text(table, info->name);
    if (info->kind != GF_FIGURE_NUMBER)
        gf_table_text(table, info->kind == GF_FIGURE_WORD ? "word" : "table");
    else
        text_or_blank(table, gf_unit_for_programs(info->unit));
    gf_table_text(table, info->label);
    gf_table_text(table, info->method);
    gf_table_text(table, gf_arena_format(table->arena, "%s. %s.", info->label, info->method));
}

static gf_table *figures_table(gf_arena *arena, const char *prefix)
{
    static const gf_column columns[] = {
        {"figure", "Figure", .is_text = true},
        {"unit", "Unit", .is_text = true},
        {"label", "Label", .is_text = true, .machine_only = true},
        {"method", "Method", .is_text = true, .machine_only = true},
        {"description", "Meaning", .is_text = true},
    };
    gf_table *table = gf_table_new(arena, "figures", "Figures", columns, GF_COUNT(columns));

    for (gf_figure figure = 1; figure < GF_FIGURE_COUNT; figure++)
        add_figure(table, gf_figure_about(figure), prefix);
    for (size_t i = 0; gf_study_figure_at(i); i++)
        add_figure(table, gf_study_figure_at(i), prefix);
    return table;
}

static gf_table *rules_table(gf_arena *arena, const char *prefix)
{
    static const gf_column columns[] = {
        {"rule", "Rule", .is_text = true},
        {"severity", "Severity", .is_text = true},
        {"summary", "Summary", .is_text = true},
    };
    gf_table *table = gf_table_new(arena, "rules", "Rules", columns, GF_COUNT(columns));

    for (gf_rule rule = 1; rule < GF_RULE_COUNT; rule++) {
        const gf_rule_info *info = gf_rule_about(rule);

        if (!gf_starts_with(info->id, prefix))
            continue;
        gf_table_text(table, info->id);
        gf_table_text(table, gf_severity_name(info->severity));
        gf_table_text(table, info->summary);
    }
    return table;
}

static gf_table *equipment_table(gf_arena *arena, const char *prefix)
{
    static const gf_column columns[] = {
        {"name", "Name", .is_text = true},
        {"price", "Price", .is_text = true},
        {"range", "Range", .is_text = true},
        {"life_years", "Life", U_YEARS, .machine_only = true},
        {"source", "Source", .is_text = true},
    };
    gf_table *table = gf_table_new(arena, "equipment", "Equipment", columns, GF_COUNT(columns));

    for (gf_equipment line = 1; line < GF_EQUIPMENT_COUNT; line++) {
        const gf_equipment_info *info = gf_equipment_about(line);
        const gf_spread spread = gf_equipment_spread(line);
        const gf_unit unit = gf_equipment_price_unit(line);
        const gf_unit ends = unit == U_FRACTION ? unit : U_MONEY;
        const char *range_source = gf_spread_source(&spread);

        if (!gf_starts_with(info->name, prefix))
            continue;
        gf_table_text(table, info->name);
        gf_table_text(table, gf_show(info->price, unit, "USD", GF_REPORT_DIGITS).text);
        gf_table_text(table,
                      gf_arena_format(arena, "%s to %s",
                                      gf_show(info->low, ends, "USD", GF_REPORT_DIGITS).text,
                                      gf_show(info->high, ends, "USD", GF_REPORT_DIGITS).text));
        gf_table_number(table, info->life_years);
        gf_table_text(table,
                      gf_starts_with(info->source, range_source)
                          ? info->source
                          : gf_arena_format(arena, "%s; range: %s", info->source, range_source));
    }
    return table;
}

gf_table *gf_reference_table(gf_arena *arena, const char *topic, const char *prefix)
{
    if (gf_name_among(topic, "equipment"))
        return equipment_table(arena, prefix);
    if (gf_name_among(topic, "keys|key"))
        return keys_table(arena, prefix);
    if (gf_name_among(topic, "figures|figure"))
        return figures_table(arena, prefix);
    return gf_name_among(topic, "rules|rule") ? rules_table(arena, prefix) : NULL;
}
