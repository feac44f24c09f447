/* One self-contained page: verdict, headline figures, findings, sections with their pictures,
 * assumptions and inputs. It has no script, and asks for nothing. */
#include <string.h>

#include "core/errors.h"
#include "report/html/html.h"

/* A site of thousands of groups must still give a page that can be mailed. */
enum {
    MOST_ROWS = 120,
    MOST_FINDINGS = 60
};

#define ASSUMPTIONS_TITLE "Assumptions"
#define INPUTS_TITLE "To reproduce this"

/* One result's part of the page. */
typedef struct article {
    const gf_writer *w;
    const gf_result *result;
    size_t number;
} article;

static void write_line(const gf_writer *w, const gf_line *line)
{
    const bool note_is_name =
        line->figure && line->note && strchr(line->note, '.') && strstr(line->figure, line->note);

    gf_text_add(w->out, line->explanation ? "<details class=\"line\"><summary class=\"face\">"
                                          : "<div class=\"line\"><div class=\"face\">");
    gf_html_element(w, "span", line->label);
    gf_html_element(w, "b", line->value);
    gf_html_caption(w, "small", note_is_name ? NULL : line->note);
    gf_text_add(w->out, line->explanation ? "</summary>" : "</div>");
    if (line->explanation)
        gf_html_explanation(w, line->explanation);
    gf_text_add(w->out, line->explanation ? "</details>\n" : "</div>\n");
}

static void write_lines(const gf_writer *w, const char *class, const gf_line *lines, size_t count)
{
    if (count == 0)
        return;
    gf_text_format(w->out, "<div class=\"%s\">\n", class);
    for (size_t i = 0; i < count; i++)
        write_line(w, &lines[i]);
    gf_text_add(w->out, "</div>\n");
}

static void write_remarks(const article *a, const gf_section *section)
{
    if (!a->result->lists_remarks || section->remark_count < 2) {
        gf_html_element(a->w, "p class=\"remark\"", gf_remarks_joined(a->w, section));
        return;
    }
    gf_text_add(a->w->out, "<ul class=\"remark\">");
    for (size_t i = 0; i < section->remark_count; i++)
        gf_html_element(a->w, "li", section->remarks[i].text);
    gf_text_add(a->w->out, "</ul>");
}

/* The page is two cells wide. The lines take one where that pairs them with a picture. */
static void write_figures(const article *a, const gf_section *section, size_t count)
{
    const gf_writer *w = a->w;
    size_t narrow_charts = 0;

    for (size_t i = 0; i < section->chart_count; i++)
        narrow_charts += !gf_html_chart_is_wide(w, &section->charts[i]);
    const bool beside = narrow_charts % 2 == 1;
    const size_t left = beside ? count : (count + 1) / 2;
    gf_text_add(w->out, beside ? "<div><div>" : "<div class=\"wide\"><div class=\"pair\">");
    write_lines(w, "lines", section->lines, left);
    write_lines(w, "lines", section->lines + left, count - left);
    gf_text_add(w->out, "</div>");
    if (!section->table)
        write_remarks(a, section);
    gf_text_add(w->out, "</div>\n");
}

/* A table comes last, since it may be long. */
static void write_body(const article *a, const gf_section *section, size_t line_count)
{
    const gf_writer *w = a->w;

    gf_text_add(w->out, "<div class=\"cells\">\n");
    if (line_count > 0)
        write_figures(a, section, line_count);
    for (size_t i = 0; i < section->chart_count; i++)
        gf_html_chart(w, &section->charts[i], a->result->currency);
    if (section->table || (section->remark_count > 0 && line_count == 0)) {
        gf_text_add(w->out, line_count > 0 ? "<div class=\"wide\">" : "<div class=\"rows\">");
        if (section->table)
            gf_html_table(w, section->table, a->result->currency, MOST_ROWS);
        write_remarks(a, section);
        gf_text_add(w->out, "</div>\n");
    }
    gf_text_add(w->out, "</div>\n");
}

/* Sections are numbered as the result's are, with the findings in the summary's place. */
static void start_section(const article *a, size_t index, const char *title)
{
    gf_text_format(a->w->out, "<section id=\"s%zu-%zu\">", a->number, index);
    gf_html_element(a->w, "h2", title);
}

static void add_link(const article *a, size_t index, const char *title)
{
    gf_text_format(a->w->out, "<a href=\"#s%zu-%zu\">%s</a> ", a->number, index,
                   gf_markup_text(a->w, title));
}

static void write_contents(const article *a)
{
    const gf_result *result = a->result;
    const size_t least_sections = 4;

    if (result->section_count < least_sections)
        return;
    gf_text_add(a->w->out, "<nav>");
    for (size_t i = 1; i < result->section_count; i++)
        add_link(a, i, result->sections[i].title);
    if (result->assumption_count > 0)
        add_link(a, result->section_count, ASSUMPTIONS_TITLE);
    add_link(a, result->section_count + 1, INPUTS_TITLE);
    gf_text_add(a->w->out, "</nav>\n");
}

static void write_verdict(const article *a)
{
    const gf_result *result = a->result;
    const char *class = !gf_result_passes(result)                          ? "error"
                        : gf_result_count_findings(result, GF_WARNING) > 0 ? "warning"
                                                                           : "sound";

    gf_text_format(a->w->out, "<p class=\"verdict %s\">", class);
    gf_html_element(a->w, "b", gf_verdict(result).text);
    gf_html_element(a->w, "span", result->tally);
    if (result->scope)
        gf_html_element(a->w, "span", gf_arena_format(a->w->scratch, "checked: %s", result->scope));
    gf_text_add(a->w->out, "</p>\n");
}

static void write_finding(const gf_writer *w, const gf_finding *finding)
{
    const char *severity = gf_severity_name(finding->severity);
    const char *place = gf_place_text(w, finding->place);

    gf_text_format(w->out, "<div class=\"finding %s\"><p><b>%s</b> ", severity, severity);
    gf_html_element(w, "code", finding->rule);
    gf_html_element(w, "small",
                    gf_arena_format(w->scratch, "%s%s%s%s", finding->group ? " in " : "",
                                    gf_safe(w, finding->group), *place ? " at " : "", place));
    gf_text_add(w->out, "</p>");
    gf_html_element(w, "p", finding->message);
    gf_html_element(w, "p class=\"remedy\"", gf_remedy_sentence(w, finding));
    gf_text_add(w->out, "</div>\n");
}

static void write_findings(const article *a)
{
    const size_t count = a->result->finding_count;

    if (count == 0)
        return;
    start_section(a, 0, "Findings");
    for (size_t i = 0; i < count && i < MOST_FINDINGS; i++)
        write_finding(a->w, &a->result->findings[i]);
    if (count > MOST_FINDINGS)
        gf_text_format(a->w->out,
                       "<p class=\"remark\">And %zu more, none graver than the last, which the "
                       "other formats list.</p>",
                       count - MOST_FINDINGS);
    gf_text_add(a->w->out, "</section>\n");
}

static void write_whole(const article *a)
{
    const gf_writer *w = a->w;
    const gf_result *result = a->result;
    const gf_section summary = result->section_count > 0 ? result->sections[0] : (gf_section){0};

    if (result->judged)
        write_verdict(a);
    write_lines(w, "cards", summary.lines, summary.line_count);
    write_body(a, &summary, 0);
    write_findings(a);
    write_contents(a);
    for (size_t i = 1; i < result->section_count; i++) {
        start_section(a, i, result->sections[i].title);
        write_body(a, &result->sections[i], result->sections[i].line_count);
        gf_text_add(w->out, "</section>\n");
    }
    if (result->assumption_count > 0) {
        start_section(a, result->section_count, ASSUMPTIONS_TITLE);
        gf_html_assumptions(w, result);
        gf_text_add(w->out, "</section>\n");
    }
}

static void write_part(const gf_writer *w, const gf_result *result)
{
    gf_words buffer;

    for (size_t i = 0; result->focus == GF_FOCUS_FIGURES && i < result->figure_count; i++) {
        const gf_result_figure *figure = &result->figures[i];

        write_line(
            w, &(gf_line){figure->label, gf_result_show(result, figure, &buffer), figure->name});
    }
    for (size_t i = 0; i < result->table_count; i++) {
        gf_html_element(w, "h2", result->tables[i]->title);
        gf_html_table(w, result->tables[i], result->currency, gf_table_rows(result->tables[i]));
    }
    for (size_t i = 0; i < result->explanation_count; i++) {
        gf_html_element(w, "h2", result->explanations[i].label);
        gf_html_explanation(w, &result->explanations[i]);
    }
}

static void write_article(const article *a)
{
    gf_text_add(a->w->out, "<article>\n");
    gf_html_element(a->w, "h1", a->result->name);
    if (a->result->focus == GF_FOCUS_ALL)
        write_whole(a);
    else
        write_part(a->w, a->result);
    start_section(a, a->result->section_count + 1, INPUTS_TITLE);
    gf_html_inputs(a->w, a->result);
    gf_text_add(a->w->out, "</section>\n</article>\n");
}

void gf_write_html(const gf_writer *w)
{
    gf_text_format(w->out,
                   "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                   "<meta name=\"viewport\" content=\"width=device-width,initial-scale=1\">\n"
                   "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
                   "style-src 'unsafe-inline'; img-src data:\">\n"
                   "<link rel=\"icon\" href=\"data:,\">\n<title>%s%s</title>\n",
                   gf_markup_text(w, w->results[0]->name),
                   w->count > 1 ? gf_words_of(" and %zu more", w->count - 1).text : "");
    gf_html_style(w);
    gf_text_add(w->out, "</head>\n<body>\n");
    gf_html_patterns(w);
    for (size_t i = 0; i < w->count; i++)
        write_article(&(article){w, w->results[i], i + 1});
    gf_text_add(w->out, "</body>\n</html>\n");
}
