#include "report/text.h"

void gf_write_words(const gf_writer *w, size_t indent, const char *words)
{
    gf_text_pad(w->out, indent);
    gf_text_wrap(w->out, words, indent, GF_PAGE_WIDTH);
}

static void start_style(const gf_writer *w, gf_style style)
{
    static const int codes[] = {[GF_STYLE_BOLD] = 1,
                                [GF_STYLE_FAINT] = 2,
                                [GF_STYLE_RED] = 31,
                                [GF_STYLE_YELLOW] = 33,
                                [GF_STYLE_GREEN] = 32};

    if (w->color)
        gf_text_format(w->out, "\033[%dm", codes[style]);
}

static void end_style(const gf_writer *w)
{
    if (w->color)
        gf_text_add(w->out, "\033[0m");
}

void gf_add_styled(const gf_writer *w, gf_style style, const char *words)
{
    start_style(w, style);
    gf_text_add(w->out, words);
    end_style(w);
}

void gf_write_styled(const gf_writer *w, gf_style style, size_t indent, const char *words)
{
    gf_text_pad(w->out, indent);
    start_style(w, style);
    gf_write_words(w, indent, words);
    end_style(w);
}

void gf_write_paragraph(const gf_writer *w, size_t indent, const char *words)
{
    gf_write_words(w, indent, words);
    gf_text_end_line(w->out);
}

void gf_write_item(const gf_writer *w, const char *text)
{
    static const char mark[] = "  - ";

    gf_text_add(w->out, mark);
    gf_write_paragraph(w, sizeof mark - 1, gf_safe(w, text));
}

void gf_write_heading(const gf_writer *w, const char *title)
{
    gf_text_end_line(w->out);
    gf_write_styled(w, GF_STYLE_BOLD, 0, gf_safe(w, title));
    gf_text_end_line(w->out);
}

gf_style gf_style_of(gf_severity severity)
{
    if (severity == GF_NOTE)
        return GF_STYLE_BOLD;
    return severity == GF_ERROR ? GF_STYLE_RED : GF_STYLE_YELLOW;
}
