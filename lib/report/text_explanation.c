/* How a figure was reached: its formula, the figures behind it, and the inputs behind those. */

#include "core/names.h"
#include "report/text.h"

enum {
    INDENT = 2,
    ORIGIN_COLUMN = 44
};

static void write_formula(const gf_writer *w, size_t indent, const char *formula)
{
    if (!formula)
        return;
    gf_write_words(w, indent, "=");
    gf_write_paragraph(w, indent + 2, gf_safe(w, formula));
}

static void write_equation(const gf_writer *w, size_t indent, const gf_term *term)
{
    gf_write_styled(w, GF_STYLE_BOLD, indent, gf_safe(w, term->name));
    gf_write_words(w, indent + INDENT,
                   gf_arena_format(w->scratch, " = %s", gf_safe(w, term->value)));
}

static void write_figure(const gf_writer *w, size_t indent, const gf_term *term)
{
    write_equation(w, indent, term);
    gf_text_end_line(w->out);
    write_formula(w, indent + INDENT, term->formula);
    write_formula(w, indent + INDENT, term->worked);
}

static void write_input(const gf_writer *w, const gf_term *term)
{
    const char *origin = gf_safe(w, term->origin);

    write_equation(w, INDENT, term);
    if (gf_text_column(w->out) + INDENT > ORIGIN_COLUMN ||
        ORIGIN_COLUMN + gf_width(origin) > GF_PAGE_WIDTH) {
        gf_text_end_line(w->out);
        gf_write_styled(w, GF_STYLE_FAINT, 3 * (size_t)INDENT, origin);
    } else {
        gf_write_styled(w, GF_STYLE_FAINT, ORIGIN_COLUMN, origin);
    }
    gf_text_end_line(w->out);
}

static void write_terms(const gf_writer *w, const gf_explanation *explanation, bool direct,
                        bool inputs, const char **title)
{
    for (size_t i = 0; i < explanation->term_count; i++) {
        const gf_term *term = &explanation->terms[i];

        if (term->direct != direct || (term->origin != NULL) != inputs)
            continue;
        if (*title)
            gf_write_heading(w, *title);
        *title = NULL;
        if (inputs)
            write_input(w, term);
        else
            write_figure(w, INDENT, term);
    }
}

static void write_unstated(const gf_writer *w, const gf_explanation *explanation)
{
    gf_text names = {0};

    for (size_t i = 0; i < explanation->unstated_count; i++)
        gf_text_add_item(&names, ", ", explanation->unstated[i]);
    if (names.length > 0) {
        gf_write_heading(w, "Keys that would count if they were stated");
        gf_write_paragraph(w, INDENT, gf_text_get(&names));
    }
    w->scratch->failed |= names.failed;
    gf_text_free(&names);
}

void gf_write_explanation(const gf_writer *w, const gf_explanation *explanation)
{
    const char *title = "Where";

    write_figure(w, 0, &explanation->figure);
    write_terms(w, explanation, true, false, &title);
    write_terms(w, explanation, true, true, &title);
    title = "Figures further back";
    write_terms(w, explanation, false, false, &title);
    title = "Inputs further back";
    write_terms(w, explanation, false, true, &title);
    write_unstated(w, explanation);
    if (explanation->whole_site) {
        gf_text_end_line(w->out);
        gf_write_paragraph(w, 0,
                           "It also rests on other plans of this site, so any key may count.");
    }
}
