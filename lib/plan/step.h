/* What a step of the plan can do: read keys and earlier figures, put its own figures, and raise
 * findings. Every read is recorded. That record is the explanation of the figures that the step
 * puts afterwards, and says when the step must run again; so a step takes nothing from elsewhere.
 *
 * Any function here may leave the step for good, on bad input or lack of memory. A step therefore
 * never holds memory of its own: it uses gf_alloc, or hands an object to gf_own at once. */
#ifndef GF_PLAN_STEP_H
#define GF_PLAN_STEP_H

#include "catalog/catalog.h"
#include "catalog/equipment.h"
#include "core/calendar.h"
#include "core/errors.h"
#include "core/number.h"
#include "core/table.h"
#include "plan/figures.h"
#include "plan/rules.h"

enum {
    GF_SITE = -1
};

/* A running step, and the group and list item that its reads refer to. */
typedef struct gf_step {
    struct gf_run *run;
    int group; /* or GF_SITE */
    int item;
} gf_step;

#define GF_DECLARE_PLAN_STEP(id) void gf_step_##id(gf_step s);
#define GF_DECLARE_STUDY_STEP(id)
#define STEP_ROW(id, owner, ...) GF_DECLARE_##owner##_STEP(id)
#include "core/show.h"
#include "plan/figures/all.def"

/* Looking elsewhere. There is always at least one group, though it has no equipment unless
 * gf_has(s, K_COMPUTE). From the site, a group's figure reads as its total; a group's key cannot be
 * read. */
int gf_group_count(gf_step s);
gf_step gf_in_group(gf_step s, int group);
gf_step gf_in_site(gf_step s);
const char *gf_group_name(gf_step s); /* "" if it has none */
int gf_item_count(gf_step s, gf_key list);
gf_step gf_in_item(gf_step s, int item);
const char *gf_item_name(gf_step s, gf_key list);

/* Keys. Asking for a value that is missing refuses the site, naming the key. Money comes in the
 * site's currency. A section that is `none` is not had. */
bool gf_has(gf_step s, gf_key key);
bool gf_is_stated(gf_step s, gf_key key); /* by the user, not the catalog or a default */
double gf_number(gf_step s, gf_key key);
double gf_number_or(gf_step s, gf_key key, double otherwise);
bool gf_in_other_unit(gf_step s, gf_key key);
gf_unit gf_unit_of(gf_step s, gf_key key); /* of its number, where it takes several */
const double *gf_numbers(gf_step s, gf_key key, size_t *count); /* `count` may be NULL */
int gf_choice(gf_step s, gf_key key);
bool gf_flag(gf_step s, gf_key key);
const char *gf_string(gf_step s, gf_key key); /* text, a path, or a choice's or entry's name */
const struct gf_node *gf_pairs(gf_step s, gf_key key); /* lasts only while the step runs */
const char *gf_currency_code(gf_step s);
double gf_money_per_dollar(gf_step s); /* NAN in another currency without an exchange rate */

/* The default of a key that is a plain number, whether or not the site states it; NAN without one.
 */
double gf_default_number(gf_step s, gf_key key);

/* Gives back `number`, which the step uses for a key that the site leaves out, in place of any
 * default. The report lists it for that default, and the tests state it to see that nothing moves.
 */
double gf_note_choice(gf_step s, gf_key key, double number);

/* A study may move a default within its key's `.spread`, which gf_number follows. These do the same
 * for a default that the step works out, for a number that goes with the key's own default, and for
 * the price of a line of the facility, in the site's currency. */
double gf_estimate_default(gf_step s, gf_key key, double number);
double gf_move_default(gf_step s, gf_key key, double number);
double gf_built_in_price(gf_step s, gf_equipment equipment);

/* Whether a study has the plain rule stand in for least-cost dispatch. */
bool gf_must_follow_load(gf_step s);

/* Calls `look` wherever the user stated `key`: once, or in each group or item. */
void gf_for_each_statement(gf_step s, gf_key key, void (*look)(gf_step s, gf_key key));

/* What the built-in entry that `selector` names has for `key`, whether or not the user overrode it:
 * its number, or NAN; and whether the user stated something else. */
double gf_entry_number(gf_step s, gf_key selector, gf_key key);
bool gf_overrides_entry(gf_step s, gf_key selector, gf_key key);

/* The number or numbers that a built-in entry has for `key`, which is no price. `count` may be
 * NULL. */
const double *gf_catalog_numbers(gf_step s, const gf_catalog_row *entry, gf_key key, size_t *count);

/* "site.yaml:12", "catalog dgx-h100: NVIDIA user guide", "default: NREL ATB 2024". */
const char *gf_origin_of(gf_step s, gf_key key);

/* Earlier figures. Asking for one that is absent is a fault in the library. */
bool gf_known(gf_step s, gf_figure figure);
double gf_get(gf_step s, gf_figure figure);
double gf_get_or(gf_step s, gf_figure figure, double otherwise);
const char *gf_get_word(gf_step s, gf_figure figure);
const double *gf_get_hours(gf_step s, gf_figure figure);
const gf_table *gf_get_table(gf_step s, gf_figure figure);

/* Wrap each OBJECT figure's use of these two in a typed function beside its struct. */
const void *gf_get_object(gf_step s, gf_figure figure);
void gf_put_object(gf_step s, gf_figure figure, const void *object, const char *formula);

/* The step's own figures; one that is not put is absent. In the formula, {name} stands for a key or
 * figure that the step has read or put, and --explain shows its value there. A formula made of
 * those, numbers, + - × ÷ ^, brackets, min, max, ceil, floor and sqrt is recomputed by the tests;
 * anything else is a description. It may be NULL, for the row's method. It must be a constant or
 * come from gf_format_text. */
double gf_put(gf_step s, gf_figure figure, double value, const char *formula);
void gf_put_word(gf_step s, gf_figure figure, const char *word, const char *formula);

/* Puts the key's value as the figure, if it has one. */
bool gf_take(gf_step s, gf_figure figure, gf_key key);

/* Puts the sum of those terms that are present; without any, zero for the reason `if_none`. */
double gf_put_sum(gf_step s, gf_figure figure, const gf_figure *terms, size_t count,
                  const char *if_none);

/* Puts a copy of a year of hours. */
void gf_copy_hours(gf_step s, gf_figure figure, const double *hours, const char *formula);

/* Puts the hours of another of the step's own figures, without a copy. */
void gf_share_hours(gf_step s, gf_figure figure, const double *hours);

/* Each gives zeroed room that the step then fills. Reads made while filling it count. */
double *gf_put_hours(gf_step s, gf_figure figure, const char *formula);
gf_table *gf_put_table(gf_step s, gf_figure figure, const gf_column *columns, size_t column_count);

/* Hours that are not zeroed first, for a step that writes every one and that searches often run. */
double *gf_put_every_hour(gf_step s, gf_figure figure, const char *formula);

/* Memory that lasts as long as the step's figures. */
void *gf_alloc(gf_step s, size_t count, size_t size);
void *gf_alloc_unset(gf_step s, size_t count, size_t size);       /* not zeroed */
void *gf_grow(gf_step s, void *items, size_t count, size_t size); /* with room for one more */
gf_arena *gf_step_arena(gf_step s);
void gf_own(gf_step s, gf_object *object);

/* Words for messages: a quantity as a report shows it ("14.4 kW"), a count with its noun
 * ("1 node", "8 nodes"), a day of the year ("3 Feb"), and printf. */
const char *gf_format_quantity(gf_step s, double value, gf_unit unit);
const char *gf_format_count(gf_step s, double count, const char *noun);
const char *gf_format_day(gf_step s, int day);
const char *gf_format_text(gf_step s, const char *format, ...) GF_PRINTF(2, 3);

/* Input that cannot be understood: "cause; remedy", at the key's place. */
_Noreturn void gf_refuse(gf_step s, gf_key key, const char *format, ...) GF_PRINTF(3, 4);

/* For readers of files: they add to the list, and gf_check_status leaves the step unless they
 * succeed. */
gf_errors *gf_step_errors(gf_step s);
gf_place gf_place_of(gf_step s, gf_key key);
void gf_check_status(gf_step s, gf_status status);

/* A finding, at `key` or the nearest thing that the user wrote. The message is one sentence. Every
 * finding needs at least one remedy, added straight afterwards; several are joined with "or". */
void gf_raise(gf_step s, gf_rule rule, gf_key key, const char *format, ...) GF_PRINTF(4, 5);
void gf_soften(gf_step s, gf_severity severity);

/* A step with a finding runs again whenever the site changes, since a place or a setting may rest
 * on keys that it never read. This spares a slow step that, for a finding that was just raised at
 * `key` and has had all its remedies. */
void gf_pin_finding(gf_step s, gf_key key);

/* Gives the note that was just raised fewer words for short text. They must be in the step's
 * memory. */
void gf_tighten_note(gf_step s, const char *words);

/* False in a search, where a remedy that takes long to work out may be left out. */
bool gf_wants_remedies(gf_step s);

/* To which a remedy's number is rounded, so that it reads just as it is applied. */
enum {
    GF_REMEDY_DIGITS = GF_REPORT_DIGITS
};

/* A remedy in lower case, without a full stop. The last two also record the setting that would
 * clear the finding by itself, which the tests apply; round `value` to its safe side first. A cap
 * or a count of nodes has its price in work added to its words by study/remedy_prices.h. */
void gf_advise(gf_step s, const char *format, ...) GF_PRINTF(2, 3);
void gf_advise_number(gf_step s, gf_key key, double value, const char *format, ...) GF_PRINTF(4, 5);
void gf_advise_word(gf_step s, gf_key key, const char *word, const char *format, ...)
    GF_PRINTF(4, 5);

/* How many threads the step may use, and the years that its plan has dispatched. */
int gf_step_jobs(gf_step s);
struct gf_dispatch_memory *gf_step_dispatches(gf_step s);

/* Whether the plan is of one year of a build-out, so that nobody reads its lifetime figures. */
bool gf_plans_one_year(gf_step s);

#endif
