#include "plan/figures.h"

#include <string.h>

const gf_figure_info gf_figure_rows[GF_FIGURE_COUNT] = {
    [F_NONE] = {.name = ""},
#define FIGURE_ROW(id, figure_name, of_kind, in_unit, figure_label, ...)                           \
    [F_##id] = {.name = (figure_name),                                                             \
                .kind = (of_kind),                                                                 \
                .unit = (in_unit),                                                                 \
                .label = (figure_label),                                                           \
                .method = __VA_ARGS__},
#include "plan/figures/all.def"
};

const gf_step_info gf_step_rows[GF_STEP_COUNT] = {
    [S_NONE] = {.name = ""},
#define STEP_ROW(id, owner, ...) [S_##id] = {.name = #id, __VA_ARGS__},
#include "plan/figures/all.def"
};

const char *gf_figure_name(gf_figure figure)
{
    return gf_figure_about(figure)->name;
}

/* Only names of the right length are compared. */
static gf_figure find_named(const char *name, bool apart)
{
    static const unsigned char lengths[GF_FIGURE_COUNT] = {
#define FIGURE_ROW(id, figure_name, ...) [F_##id] = sizeof(figure_name) - 1,
#include "plan/figures/all.def"
    };
    const int length = (int)strlen(name);

    for (const unsigned char *at = lengths;
         (at = memchr(at + 1, length, GF_FIGURE_COUNT - 1 - (size_t)(at - lengths)));) {
        const gf_figure_info *info = &gf_figure_rows[at - lengths];

        if (*info->name == *name && (info->total == GF_APART) == apart &&
            strcmp(info->name, name) == 0)
            return (gf_figure)(at - lengths);
    }
    return F_NONE;
}

gf_figure gf_figure_named(const char *name)
{
    return find_named(name, false);
}

gf_figure gf_group_figure_named(const char *name)
{
    const gf_figure figure = find_named(name, true);

    return figure != F_NONE ? figure : gf_figure_named(name);
}

void gf_figure_order_fill(gf_figure_order *order)
{
    static const struct {
        const char *stage;
        gf_step_id step;
    } rows[] = {
#define STAGE_ROW(name) {.stage = (name)},
#define STEP_ROW(id, ...) {.step = S_##id},
#define FIGURE_ROW(id, ...) {.step = S_NONE},
#include "plan/figures/all.def"
    };
    const char *stage = "";
    gf_step_id step = S_NONE;
    gf_figure figure = 1;

    *order = (gf_figure_order){.stage_of = {""}};
    for (size_t i = 0; i < GF_COUNT(rows); i++) {
        if (rows[i].stage) {
            stage = rows[i].stage;
        } else if (rows[i].step != S_NONE) {
            step = rows[i].step;
            order->first_of[step] = figure;
            order->stage_of[step] = stage;
        } else {
            order->step_of[figure++] = step;
        }
    }
    order->first_of[GF_STEP_COUNT] = GF_FIGURE_COUNT;
}
