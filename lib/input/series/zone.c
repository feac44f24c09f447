#include "input/series/zone.h"

#include <string.h>

#include "core/number.h"
#include "core/text.h"
#include "input/series/heading.h"
#include "input/stamp.h"

/* Offsets are those of the IANA time zone database. IST and AST are left out, since each is
 * the name of zones far apart. Europe's markets write CET for their summer time too. */
static const struct {
    const char *words;
    gf_zone zone;
} zones[] = {
    {"bst", {"British time", 0, true}},
    {"wet", {"Western European Time", 0, true}},
    {"cet|cest|mez|mesz", {"Central European Time", 60, true}},
    {"eet|eest|oez|oesz", {"Eastern European Time", 120, true}},
    {"msk", {"Moscow Time", 180, false}},
    {"sgt", {"Singapore Time", 480, false}},
    {"awst", {"Australian Western Time", 480, false}},
    {"jst", {"Japan Standard Time", 540, false}},
    {"kst", {"Korea Standard Time", 540, false}},
    {"acst|acdt", {"Australian Central Time", 570, false}},
    {"aest|aedt", {"Australian Eastern Time", 600, false}},
    {"nzst|nzdt", {"New Zealand Time", 720, false}},
    {"ept|edt", {"US Eastern Time", -300, true}},
    {"cpt|cdt", {"US Central Time", -360, true}},
    {"mpt|mdt", {"US Mountain Time", -420, true}},
    {"ppt|pdt", {"US Pacific Time", -480, true}},
    {"est", {"US Eastern Time", -300, false}},
    {"cst", {"US Central Time", -360, false, .shared = true}},
    {"mst", {"US Mountain Time", -420, false}},
    {"pst", {"US Pacific Time", -480, false}},
};

static gf_zone utc_in(const char *text)
{
    gf_zone zone = {0};

    for (const char *at = text; *at && !zone.name; at++) {
        const gf_words name = gf_words_of("%.3s", at);

        if (gf_same_ignoring_case(name.text, "utc") || gf_same_ignoring_case(name.text, "gmt")) {
            if (!gf_utc_offset_read(at + 3 + (at[3] == ' '), &zone.offset_minutes))
                zone.offset_minutes = 0;
            zone.name = zone.offset_minutes ? "a fixed offset from UTC" : "UTC";
        }
    }
    return zone;
}

static gf_zone place_in(const char *text)
{
    gf_zone zone = {0};

    while (strchr(text, '/') && !zone.name) {
        const size_t length = strcspn(text, " ,;:=()[]\"");

        zone = gf_zone_called(gf_words_of("%.*s", (int)length, text).text);
        text += length ? length : 1;
    }
    return zone;
}

gf_zone gf_zone_in(const char *text)
{
    gf_zone zone = utc_in(text);

    /* Of "GMT/BST" and "EST/EDT", the name that tells of summer time says more. */
    for (size_t i = 0; i < GF_COUNT(zones); i++) {
        const gf_zone *known = &zones[i].zone;

        if ((!zone.name || (known->prevailing && known->offset_minutes == zone.offset_minutes)) &&
            gf_heading_has(text, zones[i].words))
            zone = *known;
    }
    return zone.name ? zone : place_in(text);
}
