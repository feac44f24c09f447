/* What short text says of the sections and assumptions that it leaves out. */
#include <string.h>

#include "core/names.h"
#include "report/text.h"

static bool is_caveat(const gf_section *section, const gf_remark *remark)
{
    return section->is_detail && !remark->is_legend;
}

/* Sections share some remarks. One that stays in its section counts as said, wherever that is. */
static bool is_said(const gf_result *result, const gf_remark *remark)
{
    bool earlier = true;

    for (size_t i = 0; i < result->section_count; i++) {
        const gf_section *section = &result->sections[i];

        for (size_t at = 0; at < section->remark_count; at++) {
            const gf_remark *other = &section->remarks[at];

            earlier = earlier && other != remark;
            if ((!section->is_detail || (earlier && is_caveat(section, other))) &&
                strcmp(other->text, remark->text) == 0)
                return true;
        }
    }
    return false;
}

void gf_write_caveats(const gf_writer *w, const gf_result *result)
{
    size_t written = 0;

    for (size_t i = 0; i < result->section_count; i++) {
        const gf_section *section = &result->sections[i];

        for (size_t at = 0; at < section->remark_count; at++) {
            const gf_remark *remark = &section->remarks[at];

            if (!is_caveat(section, remark) || is_said(result, remark))
                continue;
            if (written++ == 0)
                gf_write_heading(w, "Bear in mind");
            gf_write_item(w, remark->text);
        }
    }
}

static const char *with_count(const gf_writer *w, const char *list, size_t count, const char *noun)
{
    const gf_words item = gf_words_of("%zu %s%s", count, noun, gf_plural((double)count));

    return count ? gf_list_add(w->scratch, list, ", ", item.text) : list;
}

static size_t count_doubts(const gf_result *result)
{
    size_t doubts = 0;

    for (size_t i = 0; i < result->assumption_count; i++)
        doubts += result->assumptions[i].entry != NULL;
    return doubts;
}

/* A report on one subject has no cost by which to rank them. */
bool gf_short_text_names_doubts(const gf_result *result)
{
    const size_t most = 6;

    return result->scope && count_doubts(result) <= most;
}

void gf_write_what_full_adds(const gf_writer *w, const gf_result *result)
{
    const size_t doubts = count_doubts(result);
    bool has_detail = false;

    for (size_t i = 0; i < result->section_count; i++)
        has_detail = has_detail || result->sections[i].is_detail;
    const char *list = !has_detail ? "" : result->full_adds ? result->full_adds : "more detail";

    list = with_count(w, list, result->assumption_count - doubts, "assumed default");
    list = with_count(w, list, gf_short_text_names_doubts(result) ? 0 : doubts, "doubtful value");
    if (!*list)
        return;
    gf_text_end_line(w->out);
    gf_write_paragraph(w, 0, gf_arena_format(w->scratch, "--full adds %s.", list));
}
