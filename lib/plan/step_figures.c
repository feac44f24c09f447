/* A step's reads of earlier figures, and its own figures. */
#include <math.h>
#include <string.h>

#include "core/show.h"
#include "plan/plan.h"

static const gf_slot *read_figure(gf_step s, gf_figure figure)
{
    gf_plan *plan = s.run->plan;
    const gf_step_id step = plan->order.step_of[figure];
    const int group = gf_step_about(step)->per_group ? s.group : GF_SITE;

    if (step > s.run->step || (step == s.run->step && group != s.run->group))
        gf_step_fault(s, gf_figure_name(figure), "a later figure was read");
    gf_run_record(s.run, (gf_read){.figure = figure, .index = group});
    return step == s.run->step ? gf_plan_slot(plan, figure, group)
                               : gf_plan_demand(plan, figure, group);
}

static const gf_slot *read_present(gf_step s, gf_figure figure, gf_figure_kind kind)
{
    const gf_slot *slot = read_figure(s, figure);

    if (!slot->present || gf_figure_about(figure)->kind != kind)
        gf_step_fault(s, gf_figure_name(figure), "a figure that is absent was read");
    return slot;
}

bool gf_known(gf_step s, gf_figure figure)
{
    return read_figure(s, figure)->present;
}

double gf_get(gf_step s, gf_figure figure)
{
    return read_present(s, figure, GF_FIGURE_NUMBER)->number;
}

double gf_get_or(gf_step s, gf_figure figure, double otherwise)
{
    return gf_known(s, figure) ? gf_get(s, figure) : otherwise;
}

const char *gf_get_word(gf_step s, gf_figure figure)
{
    return read_present(s, figure, GF_FIGURE_WORD)->word;
}

const double *gf_get_hours(gf_step s, gf_figure figure)
{
    return read_present(s, figure, GF_FIGURE_HOURLY)->data;
}

const gf_table *gf_get_table(gf_step s, gf_figure figure)
{
    return read_present(s, figure, GF_FIGURE_TABLE)->data;
}

const void *gf_get_object(gf_step s, gf_figure figure)
{
    return read_present(s, figure, GF_FIGURE_OBJECT)->data;
}

static gf_slot *own_slot(gf_step s, gf_figure figure, gf_figure_kind kind, const char *formula)
{
    gf_run *run = s.run;

    if (run->plan->order.step_of[figure] != run->step || gf_figure_about(figure)->kind != kind)
        gf_step_fault(s, gf_figure_name(figure), "another's figure, or kind, was put");
    gf_slot *slot = gf_plan_slot(run->plan, figure, run->group);
    slot->present = true;
    slot->formula = formula;
    slot->read_count = run->read_count;
    return slot;
}

double gf_put(gf_step s, gf_figure figure, double value, const char *formula)
{
    if (!isfinite(value))
        gf_step_fault(s, gf_figure_name(figure), "the result is not a finite number");
    own_slot(s, figure, GF_FIGURE_NUMBER, formula)->number = value + 0.0; /* never -0 */
    return value;
}

void gf_put_word(gf_step s, gf_figure figure, const char *word, const char *formula)
{
    own_slot(s, figure, GF_FIGURE_WORD, formula)->word = gf_arena_copy(&s.run->arena, word);
}

bool gf_take(gf_step s, gf_figure figure, gf_key key)
{
    gf_plan_slot(s.run->plan, figure, s.run->group)->stated_by = key;
    if (!gf_has(s, key))
        return false;
    const char *formula = gf_format_text(s, "{%s}", gf_key_name(key));
    if (gf_figure_about(figure)->kind == GF_FIGURE_WORD)
        gf_put_word(s, figure, gf_string(s, key), formula);
    else
        gf_put(s, figure, gf_number(s, key), formula);
    return true;
}

double *gf_put_every_hour(gf_step s, gf_figure figure, const char *formula)
{
    double *hours = gf_alloc_unset(s, GF_HOURS, sizeof *hours);

    own_slot(s, figure, GF_FIGURE_HOURLY, formula)->data = hours;
    return hours;
}

void gf_share_hours(gf_step s, gf_figure figure, const double *hours)
{
    own_slot(s, figure, GF_FIGURE_HOURLY, NULL)->data = hours;
}

double *gf_put_hours(gf_step s, gf_figure figure, const char *formula)
{
    return memset(gf_put_every_hour(s, figure, formula), 0, GF_HOURS * sizeof(double));
}

void gf_copy_hours(gf_step s, gf_figure figure, const double *hours, const char *formula)
{
    memcpy(gf_put_every_hour(s, figure, formula), hours, GF_HOURS * sizeof *hours);
}

static const char *with_term(gf_step s, const char *sum, const char *name)
{
    char *longer = gf_alloc_unset(s, strlen(sum) + strlen(name) + sizeof " + {}", 1);

    (void)stpcpy(stpcpy(stpcpy(stpcpy(longer, sum), *sum ? " + {" : "{"), name), "}");
    return longer;
}

double gf_put_sum(gf_step s, gf_figure figure, const gf_figure *terms, size_t count,
                  const char *if_none)
{
    const char *formula = "";
    double sum = 0;

    for (size_t i = 0; i < count; i++) {
        if (!gf_known(s, terms[i]))
            continue;
        sum += gf_get(s, terms[i]);
        formula = with_term(s, formula, gf_figure_name(terms[i]));
    }
    return gf_put(s, figure, sum, *formula ? formula : if_none);
}

gf_table *gf_put_table(gf_step s, gf_figure figure, const gf_column *columns, size_t column_count)
{
    const gf_figure_info *info = gf_figure_about(figure);
    gf_table *table = gf_table_new(&s.run->arena, info->name, info->label, columns, column_count);

    if (!table)
        gf_plan_escape(s.run->plan, GF_NO_MEMORY);
    own_slot(s, figure, GF_FIGURE_TABLE, NULL)->data = table;
    return table;
}

void gf_put_object(gf_step s, gf_figure figure, const void *object, const char *formula)
{
    own_slot(s, figure, GF_FIGURE_OBJECT, formula)->data = object;
}

const char *gf_format_quantity(gf_step s, double value, gf_unit unit)
{
    const char *currency = gf_site_currency(s.run->plan->site);

    return gf_arena_copy(&s.run->arena, gf_show(value, unit, currency, GF_REPORT_DIGITS).text);
}

const char *gf_format_count(gf_step s, double count, const char *noun)
{
    return gf_format_text(s, "%s %s%s", gf_format_quantity(s, count, U_COUNT), noun,
                          gf_plural(count));
}

const char *gf_format_day(gf_step s, int day)
{
    return gf_format_text(s, "%d %s", gf_day_of_month(day), gf_month_name(gf_month_of_day(day)));
}

const char *gf_format_text(gf_step s, const char *format, ...)
{
    va_list args;

    va_start(args, format);
    const char *text = gf_arena_vformat(&s.run->arena, format, args);
    va_end(args);
    return text;
}
