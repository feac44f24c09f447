/* A result as sheets: its summary, its inputs, each table, and every figure. */

#include <string.h>

#include "core/errors.h"
#include "report/workbook/workbook.h"

enum {
    NUMBER_WIDTH = 15,
    UNIT_WIDTH = 12,
    NAME_WIDTH = 42,
    NOTE_WIDTH = 70
};

/* A figure that a table's cells give, with its formula as another sheet writes it. */
typedef struct live_figure {
    const gf_result_figure *figure;
    const char *formula;
    const struct live_figure *next;
} live_figure;

static void add_figure(gf_sheet *sheet, const char *label, const gf_result_figure *figure,
                       const live_figure *live)
{
    while (live && live->figure != figure)
        live = live->next;
    gf_sheet_text(sheet, label);
    if (figure->word)
        gf_sheet_text(sheet, figure->word);
    else
        gf_sheet_number(sheet, figure->number, figure->unit, live ? live->formula : NULL);
    gf_sheet_text(sheet, gf_book_unit(sheet->book, figure->unit));
}

static void start_values(gf_sheet *sheet, const char *first, const char *last)
{
    gf_sheet_heading(sheet, first, NAME_WIDTH);
    gf_sheet_heading(sheet, "Value", NUMBER_WIDTH);
    gf_sheet_heading(sheet, "Unit", UNIT_WIDTH);
    gf_sheet_heading(sheet, last, NOTE_WIDTH);
    gf_sheet_end_row(sheet);
}

static void add_note(gf_sheet *sheet, const char *label, const char *text)
{
    gf_sheet_text(sheet, label);
    gf_sheet_text(sheet, text);
    gf_sheet_end_row(sheet);
}

static void add_section(gf_sheet *sheet, const gf_section *section, const live_figure *live)
{
    if (section->line_count == 0 && section->remark_count == 0)
        return;
    gf_sheet_end_row(sheet);
    gf_sheet_heading(sheet, section->title, NAME_WIDTH);
    gf_sheet_end_row(sheet);
    for (size_t i = 0; i < section->line_count; i++) {
        const gf_line *line = &section->lines[i];
        const gf_result_figure *figure =
            line->figure ? gf_result_find(sheet->book->result, line->figure) : NULL;

        if (figure) {
            add_figure(sheet, line->label, figure, live);
        } else {
            gf_sheet_text(sheet, line->label);
            gf_sheet_text(sheet, line->value);
            gf_sheet_text(sheet, "");
        }
        gf_sheet_text(sheet, line->note);
        gf_sheet_end_row(sheet);
    }
    if (section->remark_count > 0)
        add_note(sheet, gf_remarks_joined(sheet->book->w, section), NULL);
}

static void fill_summary(gf_sheet *sheet, const live_figure *live)
{
    const gf_writer *w = sheet->book->w;
    const gf_result *result = sheet->book->result;

    start_values(sheet, result->name, "Note");
    add_note(sheet, "File", result->file);
    add_note(sheet, "Made by", gf_words_of("gpufarm %s", gf_version()).text);
    if (result->judged)
        add_note(sheet, "Verdict", gf_verdict(result).text);
    for (size_t i = 0; i < result->finding_count; i++) {
        const gf_finding *finding = &result->findings[i];

        add_note(sheet,
                 gf_words_of("%s: %s", gf_severity_name(finding->severity), finding->rule).text,
                 gf_finding_text(w, result, finding));
    }
    for (size_t i = 0; i < result->section_count; i++)
        add_section(sheet, &result->sections[i], live);
    gf_sheet_end_row(sheet);
    add_note(sheet,
             "Only cells with formulas follow an edit. The rest, and all notes, are from the site "
             "file: change that and run gpufarm again.",
             NULL);
}

static bool is_in_formulas(const gf_result *result, const char *key)
{
    const gf_words name = gf_words_of("{%s}", key);

    for (size_t i = 0; i < result->table_count; i++) {
        const gf_table *table = result->tables[i];

        for (size_t column = 0; column < table->column_count; column++)
            if (table->columns[column].formula && strstr(table->columns[column].formula, name.text))
                return true;
    }
    return false;
}

static void add_inputs(gf_book *book)
{
    gf_sheet sheet = gf_sheet_add(book, "Inputs");

    book->inputs_sheet = sheet.name;
    gf_sheet_heading(&sheet, "Key", NAME_WIDTH);
    gf_sheet_heading(&sheet, "Value", NUMBER_WIDTH);
    gf_sheet_heading(&sheet, "Unit", UNIT_WIDTH);
    gf_sheet_heading(&sheet, "An edit here", NUMBER_WIDTH);
    gf_sheet_heading(&sheet, "From", NOTE_WIDTH);
    gf_sheet_end_row(&sheet);
    for (size_t i = 0; i < book->result->setting_count; i++) {
        const gf_setting *setting = &book->result->settings[i];
        const gf_result_figure value = {
            .unit = setting->unit, .number = setting->number, .word = setting->text};

        add_figure(&sheet, setting->key, &value, NULL);
        gf_sheet_text(&sheet, is_in_formulas(book->result, setting->key) ? "feeds formulas"
                                                                         : "has no effect");
        gf_sheet_text(&sheet, setting->origin);
        gf_sheet_end_row(&sheet);
    }
}

static void add_headings(gf_sheet *sheet, const gf_table *table)
{
    for (size_t i = 0; i < table->column_count; i++) {
        const gf_column *column = &table->columns[i];
        const char *unit = column->is_text ? "" : gf_book_unit(sheet->book, column->unit);
        const char *label = gf_arena_format(sheet->book->w->scratch, "%s%s%s", column->label,
                                            *unit ? ", " : "", unit);
        double width = gf_max((double)gf_width(label), NUMBER_WIDTH);

        for (size_t row = 0; row < gf_table_rows(table); row++)
            if (gf_table_cell(table, row, i)->text)
                width = gf_max(width, (double)gf_width(gf_table_cell(table, row, i)->text));
        gf_sheet_heading(sheet, label, gf_min(width + 2, NOTE_WIDTH));
    }
    gf_sheet_end_row(sheet);
}

static void add_totals(gf_sheet *sheet, const gf_table *table)
{
    const gf_formula_place place = {sheet->book, table};
    bool is_labelled = false;

    for (size_t i = 0; i < table->column_count; i++) {
        const gf_column *column = &table->columns[i];
        double sum = 0;

        if (!column->summed)
            continue;
        if (!is_labelled)
            gf_sheet_text(sheet, "Total");
        is_labelled = true;
        for (size_t row = 0; row < gf_table_rows(table); row++)
            sum += gf_table_cell(table, row, i)->number;
        sheet->column = i;
        gf_sheet_number(sheet, sum, column->unit,
                        gf_formula_at(place, gf_words_of("SUM({%s:all})", column->name).text));
    }
    gf_sheet_end_row(sheet);
}

/* Gives `live` with the table's own figures before it. */
static const live_figure *add_own_figures(gf_sheet *sheet, const gf_table *table,
                                          const live_figure *live)
{
    const gf_book *book = sheet->book;

    for (const gf_table_figure *own = table->figures; own && own->name; own++) {
        const gf_result_figure *figure = gf_result_find(book->result, own->name);
        live_figure *one = figure ? gf_arena_alloc(book->w->scratch, 1, sizeof *one) : NULL;

        if (!one)
            continue;
        const gf_formula_place place = {book, table, sheet->name, .value = figure->number};
        *one = (live_figure){figure, gf_formula_at(place, own->formula), live};
        live = one;
        gf_sheet_end_row(sheet);
        add_figure(sheet, figure->label, figure, live);
    }
    return live;
}

static const live_figure *add_table(gf_book *book, const gf_table *table, const live_figure *live)
{
    gf_sheet sheet = gf_sheet_add(book, table->title ? table->title : table->name);

    add_headings(&sheet, table);
    for (size_t row = 0; row < gf_table_rows(table); row++) {
        const gf_formula_place place = {book, table, .row = row};

        for (size_t i = 0; i < table->column_count; i++) {
            const gf_cell *cell = gf_table_cell(table, row, i);

            if (cell->text || !cell->present)
                gf_sheet_text(&sheet, cell->text);
            else
                gf_sheet_number(&sheet, cell->number, table->columns[i].unit,
                                gf_formula_at(place, table->columns[i].formula));
        }
        gf_sheet_end_row(&sheet);
    }
    if (gf_table_rows(table) > 0)
        add_totals(&sheet, table);
    return add_own_figures(&sheet, table, live);
}

static void add_figures(gf_book *book, const live_figure *live)
{
    gf_sheet sheet = gf_sheet_add(book, "Figures");

    start_values(&sheet, "Figure", "Meaning");
    for (size_t i = 0; i < book->result->figure_count; i++) {
        const gf_result_figure *figure = &book->result->figures[i];

        add_figure(&sheet, figure->name, figure, live);
        add_note(&sheet, figure->label, NULL);
    }
}

static void add_term(gf_sheet *sheet, const gf_term *term)
{
    gf_sheet_text(sheet, term->name);
    gf_sheet_text(sheet, term->value);
    add_note(sheet, term->origin ? term->origin : term->formula, term->worked);
}

static void add_explanation(gf_book *book, const gf_explanation *explanation)
{
    gf_sheet sheet = gf_sheet_add(book, explanation->label);

    gf_sheet_heading(&sheet, "Name", NAME_WIDTH);
    gf_sheet_heading(&sheet, "Value", NUMBER_WIDTH);
    gf_sheet_heading(&sheet, "Formula or origin", NOTE_WIDTH);
    gf_sheet_heading(&sheet, "Worked", NOTE_WIDTH);
    gf_sheet_end_row(&sheet);
    add_term(&sheet, &explanation->figure);
    for (size_t i = 0; i < explanation->term_count; i++)
        add_term(&sheet, &explanation->terms[i]);
}

void gf_book_add_result(gf_book *book, const gf_result *result)
{
    const bool has_summary = result->judged || result->section_count > 0 || book->w->count > 1;
    gf_sheet summary = has_summary ? gf_sheet_add(book, "Summary") : (gf_sheet){0};
    const live_figure *live = NULL;

    book->result = result;
    book->inputs_sheet = NULL;
    if (result->setting_count > 0)
        add_inputs(book);
    for (size_t i = 0; i < result->table_count; i++)
        live = add_table(book, result->tables[i], live);
    for (size_t i = 0; i < result->section_count; i++) {
        const gf_table *shown = result->sections[i].table;

        if (shown && !gf_result_find_table(result, shown->name))
            live = add_table(book, shown, live);
    }
    for (size_t i = 0; i < result->explanation_count; i++)
        add_explanation(book, &result->explanations[i]);
    if (result->figure_count > 0)
        add_figures(book, live);
    if (has_summary)
        fill_summary(&summary, live);
}
