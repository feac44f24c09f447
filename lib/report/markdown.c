/* Markdown with GitHub's tables, for a review document or a pull request. */
#include <string.h>

#include "core/errors.h"
#include "report/grid.h"

/* As text whatever it holds: no markup, HTML, mathematics, links or mentions. */
static void add_plain(const gf_writer *w, const char *text)
{
    const char *safe = gf_safe(w, text);

    for (const char *at = safe; *at; at++) {
        const bool inside_word = at > safe && gf_is_letter(at[-1]) && gf_is_letter(at[1]);
        const bool opens_link = *at == ':' && at[1] == '/';

        if (strchr("\\`*[]<>|~&$#@", *at) || (*at == '_' && !inside_word) || opens_link)
            gf_text_add(w->out, "\\");
        gf_text_add_n(w->out, at, 1);
    }
}

static void add_heading(const gf_writer *w, const char *marks, const char *title)
{
    gf_text_format(w->out, "%s%s ", w->out->length ? "\n" : "", marks);
    add_plain(w, title);
    gf_text_add(w->out, "\n");
}

static void add_cell(const gf_writer *w, const char *text)
{
    gf_text_add(w->out, "| ");
    add_plain(w, text);
    gf_text_add(w->out, " ");
}

static void add_row(const gf_writer *w, const char *first, const char *second, const char *third)
{
    add_cell(w, first);
    add_cell(w, second);
    add_cell(w, third);
    gf_text_add(w->out, "|\n");
}

static void start_figures(const gf_writer *w, const char *third)
{
    gf_text_format(w->out, "%s| Figure | Value | %s |\n|:--|--:|:--|\n", w->out->length ? "\n" : "",
                   third);
}

static void write_table(const gf_writer *w, const gf_table *table, const char *currency)
{
    const gf_grid grid = gf_grid_of(w, table, currency, false);

    gf_text_add(w->out, w->out->length ? "\n" : "");
    for (size_t i = 0; i < grid.column_count; i++) {
        const gf_grid_column *column = &grid.columns[i];

        add_cell(w, gf_arena_format(w->scratch, *column->unit ? "%s (%s)" : "%s%s", column->label,
                                    column->unit));
    }
    gf_text_add(w->out, "|\n");
    for (size_t i = 0; i < grid.column_count; i++)
        gf_text_add(w->out, grid.columns[i].is_text ? "|:--" : "|--:");
    gf_text_add(w->out, "|\n");
    for (size_t row = 0; row < grid.row_count; row++) {
        for (size_t i = 0; i < grid.column_count; i++)
            add_cell(w, grid.columns[i].cells[row]);
        gf_text_add(w->out, "|\n");
    }
}

static void write_section(const gf_writer *w, const gf_result *result, const gf_section *section)
{
    if (section->line_count > 0)
        start_figures(w, section == result->sections ? "Note" : "Name");
    for (size_t i = 0; i < section->line_count; i++)
        add_row(w, section->lines[i].label, section->lines[i].value, section->lines[i].note);
    if (section->table)
        write_table(w, section->table, result->currency);
    if (result->lists_remarks && section->remark_count > 1) {
        for (size_t i = 0; i < section->remark_count; i++) {
            gf_text_add(w->out, i ? "- " : "\n- ");
            add_plain(w, section->remarks[i].text);
            gf_text_add(w->out, "\n");
        }
    } else if (section->remark_count > 0) {
        gf_text_add(w->out, "\n");
        add_plain(w, gf_remarks_joined(w, section));
        gf_text_add(w->out, "\n");
    }
}

static void write_finding(const gf_writer *w, const gf_finding *finding)
{
    const char *place = gf_place_text(w, finding->place);

    gf_text_format(w->out, "- **%s** `%s`", gf_severity_name(finding->severity), finding->rule);
    add_plain(w, gf_arena_format(w->scratch, "%s%s%s%s: %s %s", finding->group ? " in " : "",
                                 finding->group ? finding->group : "", *place ? ", at " : "", place,
                                 finding->message, gf_remedy_sentence(w, finding)));
    gf_text_end_line(w->out);
}

static void write_assumed(const gf_writer *w, const gf_result *result, bool from_catalog,
                          const char *title)
{
    size_t count = 0;
    const gf_assumption_group *assumed = gf_assumption_groups(w, result, from_catalog, &count);

    if (count > 0)
        add_heading(w, "##", title);
    for (size_t i = 0; i < count; i++) {
        gf_text_add(w->out, i ? "- **" : "\n- **");
        add_plain(w, assumed[i].heading);
        gf_text_add(w->out, "**: ");
        add_plain(w, assumed[i].values);
        gf_text_add(w->out, "\n");
    }
}

static void write_sections(const gf_writer *w, const gf_result *result, bool leading)
{
    for (size_t i = 1; i < result->section_count; i++) {
        if (result->sections[i].leads != leading)
            continue;
        add_heading(w, "##", result->sections[i].title);
        write_section(w, result, &result->sections[i]);
    }
}

static void write_whole(const gf_writer *w, const gf_result *result)
{
    if (result->judged)
        gf_text_format(w->out, "\n**%s**%s%s%s\n", gf_verdict(result).text,
                       result->scope ? " (checked: " : "", result->scope ? result->scope : "",
                       result->scope ? ")" : "");
    const size_t before = w->out->length;
    write_sections(w, result, true);
    if (w->out->length > before)
        add_heading(w, "##", result->sections[0].title);
    if (result->section_count > 0)
        write_section(w, result, &result->sections[0]);
    if (result->finding_count > 0) {
        add_heading(w, "##", "Findings");
        gf_text_add(w->out, "\n");
    }
    for (size_t i = 0; i < result->finding_count; i++)
        write_finding(w, &result->findings[i]);
    write_sections(w, result, false);
    write_assumed(w, result, false, GF_DEFAULTS_TITLE);
    write_assumed(w, result, true, GF_DOUBTS_TITLE);
}

static void write_term(const gf_writer *w, const gf_term *term)
{
    const char *how = term->origin ? term->origin : term->formula;

    add_row(w, term->name, term->value,
            term->worked ? gf_arena_format(w->scratch, "%s = %s", how, term->worked) : how);
}

static void write_explanation(const gf_writer *w, const gf_explanation *explanation)
{
    add_heading(w, "##", explanation->figure.name);
    start_figures(w, "Formula or origin");
    write_term(w, &explanation->figure);
    for (size_t i = 0; i < explanation->term_count; i++)
        write_term(w, &explanation->terms[i]);
}

static void write_part(const gf_writer *w, const gf_result *result)
{
    gf_words buffer;

    if (result->focus == GF_FOCUS_FIGURES)
        start_figures(w, "Name");
    for (size_t i = 0; result->focus == GF_FOCUS_FIGURES && i < result->figure_count; i++)
        add_row(w, result->figures[i].label, gf_result_show(result, &result->figures[i], &buffer),
                result->figures[i].name);
    for (size_t i = 0; i < result->table_count; i++)
        write_table(w, result->tables[i], result->currency);
    for (size_t i = 0; i < result->explanation_count; i++)
        write_explanation(w, &result->explanations[i]);
}

void gf_write_markdown(const gf_writer *w)
{
    for (size_t i = 0; i < w->count; i++) {
        const gf_result *result = w->results[i];

        if (result->focus == GF_FOCUS_ALL || w->count > 1)
            add_heading(w, "#", result->name);
        if (result->focus == GF_FOCUS_ALL)
            write_whole(w, result);
        else
            write_part(w, result);
    }
}
