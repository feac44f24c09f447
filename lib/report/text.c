/* The report for a terminal: summary, findings, sections, assumptions. */
#include "report/text.h"

#include <string.h>

#include "core/errors.h"

enum {
    INDENT = 2,
    GAP = 2,
    WIDEST_NUMBER = 18,
    WIDEST_LABEL = 36
};

static size_t widest(size_t so_far, const char *words, size_t most)
{
    const size_t width = gf_width(words);

    return width > so_far && width <= most ? width : so_far;
}

/* Pads so that `words` end at `column`, keeping a gap from what is before them. */
static size_t start_for(const gf_writer *w, const char *words, size_t column)
{
    const size_t earliest = gf_text_column(w->out) + GAP;
    const size_t width = gf_width(words);

    return earliest + width < column ? column - width : earliest;
}

static void write_title(const gf_writer *w, const gf_result *result)
{
    const char *name = gf_safe(w, result->name);

    gf_write_styled(w, GF_STYLE_BOLD, 0, name);
    gf_text_end_line(w->out);
    gf_text_repeat(w->out, "=", gf_width(name) < GF_PAGE_WIDTH ? gf_width(name) : GF_PAGE_WIDTH);
    gf_text_end_line(w->out);
}

static void write_verdict(const gf_writer *w, const gf_result *result, size_t column)
{
    const gf_style style = result->finding_count > 0 && result->findings[0].severity > GF_NOTE
                               ? gf_style_of(result->findings[0].severity)
                               : GF_STYLE_GREEN;

    gf_write_words(w, INDENT, "Verdict");
    gf_write_styled(w, style, column, gf_verdict(result).text);
    if (result->scope)
        gf_write_words(w, column, gf_arena_format(w->scratch, " (checked: %s)", result->scope));
    gf_text_end_line(w->out);
}

static const gf_chart *chart_of_table(const gf_section *section)
{
    for (size_t i = 0; i < section->chart_count; i++) {
        const gf_table *table = section->charts[i].table;

        if (section->charts[i].in_text && strcmp(table->name, section->table->name) == 0 &&
            gf_table_rows(table) == gf_table_rows(section->table))
            return &section->charts[i];
    }
    return NULL;
}

static void write_rest_of_section(const gf_writer *w, const gf_result *result,
                                  const gf_section *section)
{
    const gf_chart *beside = section->table ? chart_of_table(section) : NULL;

    if (section->table && section->line_count > 0)
        gf_text_end_line(w->out);
    if (section->table && !gf_write_text_table(w, section->table, result->currency, beside))
        beside = NULL;
    for (size_t i = 0; i < section->chart_count; i++)
        if (section->charts[i].in_text && &section->charts[i] != beside)
            gf_write_text_chart(w, &section->charts[i], result->currency);
    if ((w->is_short || result->lists_remarks) && section->remark_count > 1)
        for (size_t i = 0; i < section->remark_count; i++)
            gf_write_item(w, section->remarks[i].text);
    else if (section->remark_count > 0)
        gf_write_paragraph(w, INDENT, gf_safe(w, gf_remarks_joined(w, section)));
}

static void write_summary(const gf_writer *w, const gf_result *result, const gf_section *summary)
{
    size_t labels = sizeof "Verdict";
    size_t values = 0;

    for (size_t i = 0; i < summary->line_count; i++) {
        labels = widest(labels, summary->lines[i].label, WIDEST_LABEL);
        values = widest(values, summary->lines[i].value, WIDEST_NUMBER);
    }
    const size_t value_start = INDENT + labels + GAP;
    for (size_t i = 0; i < summary->line_count; i++) {
        const gf_line *line = &summary->lines[i];
        const char *value = gf_safe(w, line->value);

        gf_write_words(w, INDENT, gf_safe(w, line->label));
        gf_text_add(w->out, " ");
        gf_write_styled(w, GF_STYLE_BOLD,
                        value_start + (gf_width(value) < values ? values - gf_width(value) : 0),
                        value);
        gf_text_repeat(w->out, " ", GAP);
        gf_write_paragraph(w, value_start + values + GAP, gf_safe(w, line->note));
    }
    if (result->judged)
        write_verdict(w, result, value_start);
    write_rest_of_section(w, result, summary);
}

static void write_finding(const gf_writer *w, const gf_finding *finding)
{
    const char *place = gf_place_text(w, finding->place);

    gf_write_styled(w, gf_style_of(finding->severity), INDENT, gf_severity_name(finding->severity));
    if (w->is_short && finding->tight && finding->severity == GF_NOTE && !finding->waiver) {
        gf_write_paragraph(
            w, INDENT + GAP,
            gf_arena_format(w->scratch, ": %s: %s", finding->rule, gf_safe(w, finding->tight)));
        return;
    }
    gf_write_paragraph(w, INDENT + GAP,
                       gf_arena_format(w->scratch, ": %s%s%s%s%s", finding->rule,
                                       finding->group ? " in " : "", gf_safe(w, finding->group),
                                       *place ? ", at " : "", place));
    gf_write_paragraph(w, INDENT + GAP, gf_safe(w, finding->message));
    if (*finding->remedy || finding->waiver)
        gf_write_paragraph(w, INDENT + GAP, gf_remedy_sentence(w, finding));
}

static void write_line(const gf_writer *w, const gf_line *line)
{
    const char *value = gf_safe(w, line->value);
    const char *note = gf_safe(w, line->note);

    gf_write_words(w, INDENT, gf_safe(w, line->label));
    const size_t start = start_for(w, value, GF_VALUE_END);
    gf_text_pad(w->out, start);
    gf_write_words(w, start < GF_VALUE_END ? start : GF_VALUE_END, value);
    if (*note) {
        /* A name that is too long for its column moves left rather than break. */
        const size_t width = gf_width(note);
        const size_t column = GF_VALUE_END + GAP;
        const bool overhangs =
            column + width > GF_PAGE_WIDTH && width < GF_PAGE_WIDTH - WIDEST_LABEL;

        gf_text_repeat(w->out, " ", GAP);
        gf_write_styled(w, GF_STYLE_FAINT, overhangs ? GF_PAGE_WIDTH - width : column, note);
    }
    gf_text_end_line(w->out);
}

static void write_assumed(const gf_writer *w, const gf_result *result, bool from_catalog,
                          const char *title)
{
    size_t count = 0;
    size_t headings = 0;
    const gf_assumption_group *assumed = gf_assumption_groups(w, result, from_catalog, &count);

    if (count > 0)
        gf_write_heading(w, title);
    for (size_t i = 0; i < count; i++)
        headings = widest(headings, assumed[i].heading, WIDEST_LABEL);
    for (size_t i = 0; i < count; i++) {
        gf_write_words(w, INDENT, assumed[i].heading);
        gf_text_add(w->out, " ");
        gf_write_paragraph(w, INDENT + headings + GAP, assumed[i].values);
    }
}

static void write_whole(const gf_writer *w, const gf_result *result)
{
    write_title(w, result);
    if (result->section_count > 0)
        write_summary(w, result, &result->sections[0]);
    if (result->finding_count > 0)
        gf_write_heading(w, "Findings");
    for (size_t i = 0; i < result->finding_count; i++)
        write_finding(w, &result->findings[i]);
    for (size_t i = 1; i < result->section_count; i++) {
        const gf_section *section = &result->sections[i];

        if (w->is_short && section->is_detail)
            continue;
        gf_write_heading(w, section->title);
        for (size_t line = 0; line < section->line_count; line++)
            write_line(w, &section->lines[line]);
        write_rest_of_section(w, result, section);
    }
    if (w->is_short)
        gf_write_caveats(w, result);
    else
        write_assumed(w, result, false, GF_DEFAULTS_TITLE);
    if (!w->is_short || gf_short_text_names_doubts(result))
        write_assumed(w, result, true, GF_DOUBTS_TITLE);
    if (w->is_short)
        gf_write_what_full_adds(w, result);
}

/* One value a line; of several sites, one site a line. */
static void write_bare_figures(const gf_writer *w, const gf_result *result)
{
    gf_words buffer;

    if (w->count > 1)
        gf_text_add_safe(w->out, result->file);
    for (size_t i = 0; i < result->figure_count; i++) {
        if (w->count > 1 || i > 0)
            gf_text_add(w->out, w->count > 1 ? "\t" : "\n");
        gf_text_add_safe(w->out, gf_result_bare(&result->figures[i], &buffer));
    }
    gf_text_add(w->out, "\n");
}

static void write_part(const gf_writer *w, const gf_result *result)
{
    if (w->count > 1)
        write_title(w, result);
    for (size_t i = 0; i < result->table_count; i++)
        gf_write_text_table(w, result->tables[i], result->currency, NULL);
    for (size_t i = 0; i < result->explanation_count; i++) {
        if (i > 0)
            gf_text_end_line(w->out);
        gf_write_explanation(w, &result->explanations[i]);
    }
}

void gf_write_text(const gf_writer *w)
{
    for (size_t i = 0; i < w->count; i++) {
        const gf_result *result = w->results[i];

        if (i > 0 && result->focus != GF_FOCUS_FIGURES)
            gf_text_end_line(w->out);
        if (result->focus == GF_FOCUS_ALL)
            write_whole(w, result);
        else if (result->focus == GF_FOCUS_FIGURES)
            write_bare_figures(w, result);
        else
            write_part(w, result);
    }
}
