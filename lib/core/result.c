#include "core/result.h"

#include <stdlib.h>
#include <string.h>

#include "core/show.h"

gf_result *gf_result_new(const char *name, const char *file, const char *currency)
{
    gf_result *result = calloc(1, sizeof *result);

    if (result) {
        result->name = gf_arena_copy(&result->arena, name);
        result->file = gf_arena_copy(&result->arena, file);
        result->currency = gf_arena_copy(&result->arena, currency);
        result->catalog_version = "";
    }
    return result;
}

void gf_result_free(gf_result *result)
{
    if (result)
        gf_arena_free(&result->arena);
    free(result);
}

void gf_result_add_figure(gf_result *result, gf_result_figure figure)
{
    gf_arena *arena = &result->arena;
    gf_result_figure *all =
        gf_arena_grow(arena, result->figures, result->figure_count, sizeof *all);

    if (!all)
        return;
    figure.name = gf_arena_copy(arena, figure.name);
    figure.group = gf_arena_copy(arena, figure.group);
    figure.label = gf_arena_copy(arena, figure.label);
    figure.word = gf_arena_copy(arena, figure.word);
    all[result->figure_count++] = figure;
    result->figures = all;
}

gf_finding gf_finding_copy(gf_arena *arena, gf_finding finding)
{
    finding.group = gf_arena_copy(arena, finding.group);
    finding.subject = gf_arena_copy(arena, finding.subject);
    finding.source_line = gf_arena_copy(arena, finding.source_line);
    finding.waiver = gf_arena_copy(arena, finding.waiver);
    finding.tight = gf_arena_copy(arena, finding.tight);
    finding.message = gf_arena_copy(arena, finding.message);
    finding.remedy = gf_arena_copy(arena, finding.remedy ? finding.remedy : "");
    finding.place.file = gf_arena_copy(arena, finding.place.file ? finding.place.file : "");
    for (size_t i = 0; i < finding.fix_count; i++) {
        finding.fixes[i].key = gf_arena_copy(arena, finding.fixes[i].key);
        finding.fixes[i].value = gf_arena_copy(arena, finding.fixes[i].value);
    }
    return finding;
}

void gf_result_add_finding(gf_result *result, gf_finding finding)
{
    gf_arena *arena = &result->arena;
    gf_finding *all = gf_arena_grow(arena, result->findings, result->finding_count, sizeof *all);

    if (!all)
        return;
    size_t at = result->finding_count++;
    for (; at > 0 && all[at - 1].severity < finding.severity; at--)
        all[at] = all[at - 1];
    all[at] = gf_finding_copy(arena, finding);
    result->findings = all;
}

void gf_result_add_table(gf_result *result, const gf_table *table)
{
    gf_arena *arena = &result->arena;
    const gf_table **all =
        gf_arena_grow(arena, result->tables, result->table_count, sizeof(const gf_table *));
    const gf_table *copy = gf_table_copy(arena, table);

    if (!all || !copy)
        return;
    all[result->table_count++] = copy;
    result->tables = all;
}

void gf_result_add_assumption(gf_result *result, gf_assumption assumption)
{
    gf_arena *arena = &result->arena;
    gf_assumption *all =
        gf_arena_grow(arena, result->assumptions, result->assumption_count, sizeof *all);

    if (!all)
        return;
    all[result->assumption_count++] = (gf_assumption){
        gf_arena_copy(arena, assumption.key), gf_arena_copy(arena, assumption.value),
        gf_arena_copy(arena, assumption.entry), gf_arena_copy(arena, assumption.source)};
    result->assumptions = all;
}

const gf_result_figure *gf_result_find(const gf_result *result, const char *name)
{
    for (size_t i = 0; result && name && i < result->figure_count; i++)
        if (*result->figures[i].name == *name && strcmp(result->figures[i].name, name) == 0)
            return &result->figures[i];
    return NULL;
}

const gf_table *gf_result_find_table(const gf_result *result, const char *name)
{
    for (size_t i = 0; result && name && i < result->table_count; i++)
        if (strcmp(result->tables[i]->name, name) == 0)
            return result->tables[i];
    return NULL;
}

const char *gf_result_plain_name(const gf_result_figure *figure)
{
    const size_t prefix = figure->group ? strlen("groups..") + strlen(figure->group) : 0;

    return prefix < strlen(figure->name) ? figure->name + prefix : figure->name;
}

const char *gf_result_show(const gf_result *result, const gf_result_figure *figure,
                           gf_words *buffer)
{
    if (figure->word)
        return figure->word;
    *buffer = gf_show(figure->number, figure->unit, result->currency, GF_REPORT_DIGITS);
    return buffer->text;
}

const char *gf_result_bare(const gf_result_figure *figure, gf_words *buffer)
{
    if (figure->word)
        return figure->word;
    *buffer = gf_number_text(figure->number);
    return buffer->text;
}

size_t gf_result_count_findings(const gf_result *result, gf_severity severity)
{
    size_t count = 0;

    for (size_t i = 0; i < result->finding_count; i++)
        count += result->findings[i].severity == severity;
    return count;
}

gf_status gf_result_number(const gf_result *result, const char *figure, double *value)
{
    const gf_result_figure *found = gf_result_find(result, figure);

    if (!found || found->word)
        return GF_ABSENT;
    *value = found->number;
    return GF_OK;
}

gf_status gf_result_word(const gf_result *result, const char *figure, const char **word)
{
    const gf_result_figure *found = gf_result_find(result, figure);

    if (!found || !found->word)
        return GF_ABSENT;
    *word = found->word;
    return GF_OK;
}

size_t gf_result_figure_count(const gf_result *result)
{
    return result ? result->figure_count : 0;
}

const char *gf_result_figure_name(const gf_result *result, size_t index)
{
    return index < gf_result_figure_count(result) ? result->figures[index].name : "";
}

const char *gf_result_figure_unit(const gf_result *result, size_t index)
{
    return index < gf_result_figure_count(result)
               ? gf_unit_for_programs(result->figures[index].unit)
               : "";
}

const char *gf_result_currency(const gf_result *result)
{
    return result && result->currency ? result->currency : "";
}

bool gf_result_passes(const gf_result *result)
{
    return result && gf_result_count_findings(result, GF_ERROR) == 0 &&
           !(result->warnings_fail && gf_result_count_findings(result, GF_WARNING) > 0);
}

size_t gf_result_finding_count(const gf_result *result)
{
    return result ? result->finding_count : 0;
}

static const gf_finding *finding_at(const gf_result *result, size_t index)
{
    static const gf_finding none = {.rule = "", .message = "", .remedy = "", .place = {""}};

    return index < gf_result_finding_count(result) ? &result->findings[index] : &none;
}

gf_severity gf_result_finding_severity(const gf_result *result, size_t index)
{
    return finding_at(result, index)->severity;
}

const char *gf_result_finding_rule(const gf_result *result, size_t index)
{
    return finding_at(result, index)->rule;
}

const char *gf_result_finding_message(const gf_result *result, size_t index)
{
    return finding_at(result, index)->message;
}

const char *gf_result_finding_remedy(const gf_result *result, size_t index)
{
    return finding_at(result, index)->remedy;
}

const char *gf_result_finding_file(const gf_result *result, size_t index)
{
    return finding_at(result, index)->place.file;
}

int gf_result_finding_line(const gf_result *result, size_t index)
{
    return finding_at(result, index)->place.line;
}

int gf_result_finding_column(const gf_result *result, size_t index)
{
    return finding_at(result, index)->place.column;
}
