/* What a file does not say in its columns: the habits of well-known exports, and the lines above
 * its header. */
#include <math.h>
#include <string.h>
#include <strings.h>

#include "core/quantity.h"
#include "core/spelling.h"
#include "core/text.h"
#include "input/series/survey.h"

/* A file is one of these if it has both headings. */
typedef struct export_form {
    const char *maker;
    const char *mark, *values; /* headings, without their units */
    const char *unit;
    const char *zone;
    gf_unit wanted; /* of the series that `values` holds */
    gf_stamps stamps;
} export_form;

static const export_form forms[] = {
    {"PVGIS", "H_sun", "P", "W", "UTC", U_FRACTION, GF_STAMPS_START},
    {"PVWatts", "Month", "AC System Output", "W", "", U_FRACTION, GF_STAMPS_UNKNOWN},
    {"Renewables.ninja", "local_time", "electricity", "kW", "UTC", U_FRACTION, GF_STAMPS_START},
    {"ERCOT", "Delivery Date", "Settlement Point Price", "$/MWh", "CPT", U_MONEY_PER_KWH,
     GF_STAMPS_UNKNOWN},
    {"PJM", "pnode_id|pnode_name", "total_lmp_da|total_lmp_rt", "$/MWh", "", U_MONEY_PER_KWH,
     GF_STAMPS_UNKNOWN},
    {"CAISO", "LMP_TYPE", "MW|VALUE|PRC", "$/MWh", "", U_MONEY_PER_KWH, GF_STAMPS_START},
    {"NYISO", "PTID", "LBMP", "$/MWh", "EPT", U_MONEY_PER_KWH, GF_STAMPS_UNKNOWN},
    {"AEMO", "SETTLEMENTDATE", "RRP", "AUD/MWh", "AEST", U_MONEY_PER_KWH, GF_STAMPS_END},
    {"WattTime", "point_time|timestamp", "MOER", "lb/MWh", "", U_G_PER_KWH, GF_STAMPS_START},
    {"WattTime", "point_time", "value", "lb/MWh", "", U_G_PER_KWH, GF_STAMPS_START},
    {"Ember", "ISO3 Code", "Price", "EUR/MWh", "", U_MONEY_PER_KWH, GF_STAMPS_UNKNOWN},
    {"Fingrid's Datahub", "Mittauspisteen tunnus", "Määrä", "kWh", "", U_KW, GF_STAMPS_UNKNOWN},
};

/* The headings of Nord Pool's and Energinet's prices give only the currency of a MWh. */
static const char *const marks_of_mwh = "Delivery Start|PriceArea";

/* A line above the header that shows the maker, whichever columns it was asked for. */
static const struct {
    const char *phrase, *maker, *zone;
} titles[] = {{"radiation database:", "PVGIS", "UTC"}, {"elspot prices", "Nord Pool", "CET"}};

/* Each is followed by the size of the plant whose output the file holds. */
static const struct {
    const char *phrase;
    double kw;
} sizes[] = {{"system size (kw)", 1}, {"(kwp)", 1},           {"\"capacity\"", 1},
             {"capacity (kw)", 1},    {"capacity (mw)", 1e3}, {"(mwp)", 1e3}};

/* Each is followed by the zone of the times. */
static const char *const zone_phrases[] = {"time in ",  "times in ", "times are ",
                                           "time zone", "timezone",  "hours-ending are "};

static const char *const longitude_phrases[] = {"longitude (decimal degrees)", "\"lon\""};

static int column_called(const gf_survey *survey, const char *names)
{
    for (int column = 0; survey->header[0] && column < survey->header[0]->count; column++)
        if (gf_name_among(gf_heading_name(survey->header[0]->cells[column]).text, names))
            return column;
    return GF_NO_COLUMN;
}

/* NULL if the phrase is not there, in any case. */
static const char *after(const char *text, const char *phrase)
{
    const size_t length = strlen(phrase);

    for (; *text; text++)
        if (gf_lower(*text) == *phrase && strncasecmp(text, phrase, length) == 0)
            return text + length + strspn(text + length, " :;=\"");
    return NULL;
}

static double number_after(const char *text, const char *phrase)
{
    const char *at = after(text, phrase);
    double number = 0;

    if (!at)
        return NAN;
    const bool negative = *at == '-';
    at += negative;
    if (!gf_typed_number_read(gf_words_of("%.*s", (int)strspn(at, "0123456789.,"), at).text,
                              &number))
        return NAN;
    return negative ? -number : number;
}

static gf_words clause_after(const char *text, const char *phrase)
{
    const char *at = after(text, phrase);

    return gf_words_of("%.*s", at ? (int)strcspn(at, ",;") : 0, at ? at : "");
}

static void read_title(const char *line, gf_arena *arena, gf_export *found)
{
    const gf_words unit = clause_after(line, "prices in ");

    if (gf_heading_unit(unit.text, U_MONEY_PER_KWH).factor != 0)
        found->any_unit = gf_arena_copy(arena, unit.text);
    if (!found->place_zone.name)
        found->place_zone = gf_zone_in(clause_after(line, "local_time in ").text);
    for (size_t i = 0; i < GF_COUNT(sizes); i++) {
        const double kw = sizes[i].kw * number_after(line, sizes[i].phrase);

        found->size_kw = kw > 0 ? kw : found->size_kw;
    }
    for (size_t i = 0; i < GF_COUNT(longitude_phrases); i++) {
        const double degrees = number_after(line, longitude_phrases[i]);

        found->longitude_deg = fabs(degrees) <= 180 ? degrees : found->longitude_deg;
    }
    for (size_t i = 0; i < GF_COUNT(zone_phrases) && !found->title_zone.name; i++)
        found->title_zone = gf_zone_in(clause_after(line, zone_phrases[i]).text);
    for (size_t i = 0; i < GF_COUNT(titles) && !found->zone.name; i++) {
        if (after(line, titles[i].phrase)) {
            found->maker = titles[i].maker;
            found->zone = gf_zone_in(titles[i].zone);
        }
    }
}

gf_export gf_survey_export(const gf_survey *survey, gf_arena *arena)
{
    gf_export found = {.values = GF_NO_COLUMN, .longitude_deg = NAN};
    gf_text line = {0};

    for (const export_form *form = forms; form < forms + GF_COUNT(forms); form++) {
        const int values = column_called(survey, form->values);

        if (values == GF_NO_COLUMN || column_called(survey, form->mark) == GF_NO_COLUMN ||
            form->wanted != survey->wanted || values >= survey->width)
            continue;
        found.maker = form->maker;
        found.values = values;
        found.unit = form->unit;
        found.zone = gf_zone_in(form->zone);
        found.stamps = form->stamps;
    }
    if (column_called(survey, marks_of_mwh) != GF_NO_COLUMN)
        found.any_unit = "/MWh";
    for (const gf_row *row = survey->rows; survey->header[0] && row < survey->header[0]; row++) {
        gf_text_clear(&line);
        for (int column = 0; column < row->count; column++)
            gf_text_format(&line, "%s;", row->cells[column]);
        read_title(gf_text_get(&line), arena, &found);
    }
    arena->failed |= line.failed;
    gf_text_free(&line);
    return found;
}

static int zone_column(const gf_survey *survey)
{
    return column_called(survey, "time zone|tz|zeitzone");
}

void gf_survey_zone(const gf_survey *survey, const gf_export *known, gf_series_file *file)
{
    gf_layout *layout = &file->layout;
    const gf_row *first = &survey->rows[survey->first_row];
    const int date = layout->time[GF_PART_DATE];
    const bool is_local =
        date != GF_NO_COLUMN && gf_heading_has(gf_survey_heading(survey, date).text, "local");
    const gf_zone none = {0};
    const struct {
        gf_zone zone;
        const char *how;
    } sources[] = {
        {layout->clock.zone, "as its heading says"},
        {gf_zone_in(gf_row_cell(first, date)), "as its times say"},
        {gf_zone_in(gf_row_cell(first, layout->time[GF_PART_TIME])), "as its times say"},
        {gf_zone_in(gf_row_cell(first, zone_column(survey))), "as its column of zones says"},
        {is_local ? known->place_zone : known->title_zone, "as a line above its header says"},
        {is_local ? none : known->zone,
         gf_arena_format(&file->arena, "as %s writes it", known->maker ? known->maker : "")},
    };

    for (size_t i = 0; i < GF_COUNT(sources) && !file->facts.zone_source; i++) {
        layout->clock.zone = sources[i].zone;
        file->facts.zone_source = sources[i].zone.name ? sources[i].how : NULL;
    }
    if (layout->clock.stamps == GF_STAMPS_UNKNOWN)
        layout->clock.stamps = known->stamps;
    file->facts.place_offset_h =
        known->place_zone.name ? known->place_zone.offset_minutes / 60.0 : NAN;
    file->facts.longitude_deg = known->longitude_deg;
}
