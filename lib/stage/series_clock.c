/* From the clock of a series file to the site's, and the finding that says which it was. */
#include <math.h>

#include "model/weather/weather.h"
#include "stage/series_clock.h"
#include "stage/weather/weather.h"

/* The site's standard time, and how it is known. */
typedef struct site_clock {
    double offset_h;
    const char *why; /* NULL if the file's times are taken to be the site's */
} site_clock;

static bool is_utc(const gf_series_facts *facts)
{
    return facts->offset_h == 0 && !facts->daylight_saving && !facts->zone_is_local;
}

/* At a site that does not say where it is, a file's own place is a better guess than the default's.
 */
static site_clock clock_of_site(gf_step s, gf_key key, const gf_series_facts *facts)
{
    if (gf_has(s, key))
        return (site_clock){gf_number(s, key), gf_format_text(s, "as %s states", gf_key_name(key))};
    if (!facts->zone)
        return (site_clock){0, NULL};
    if (gf_site_has_place(s))
        return (site_clock){gf_get(s, F_WEATHER_UTC_OFFSET_H), "the zone of the site's weather"};
    if (!is_utc(facts))
        return (site_clock){facts->offset_h, NULL};
    if (!isnan(facts->place_offset_h))
        return (site_clock){facts->place_offset_h,
                            "the file's local time, as the site states no location"};
    if (!isnan(facts->longitude_deg))
        return (site_clock){gf_nearest_zone_h(facts->longitude_deg),
                            "the zone of the file's longitude, as the site states no location"};
    return (site_clock){gf_get(s, F_WEATHER_UTC_OFFSET_H),
                        "the zone of the default climate, as the site states no location"};
}

static const char *say_file_clock(gf_step s, const gf_series_facts *facts, bool is_stated)
{
    const char *summer =
        facts->daylight_saving ? ", with daylight saving undone" : ", without daylight saving";

    if (!facts->zone && is_stated)
        return gf_format_text(s, "UTC, since it names no zone%s",
                              facts->daylight_saving ? summer : "");
    if (!facts->zone)
        return gf_format_text(s, "the site's local time, since it names no zone%s", summer);
    if (is_utc(facts))
        return gf_format_text(s, "UTC, %s", facts->zone_source);
    return gf_format_text(s, "%s (UTC%+g), %s%s", facts->zone, facts->offset_h, facts->zone_source,
                          summer);
}

static const char *say_move(gf_step s, const gf_series_facts *facts, site_clock site)
{
    const double later_h = site.offset_h - facts->offset_h;

    if (!site.why)
        return facts->zone ? "; the site states no location, so that is taken as its zone" : "";
    if (later_h == 0)
        return gf_format_text(s, "; it is not moved, being in UTC%+g, %s", site.offset_h, site.why);
    return gf_format_text(s, "; it is moved %g h %s to UTC%+g, %s", fabs(later_h),
                          later_h > 0 ? "later" : "earlier", site.offset_h, site.why);
}

static const char *say_in_short(gf_step s, const gf_series_facts *facts, bool is_stated,
                                double later_h)
{
    const char *zone = facts->zone ? gf_format_text(s, "UTC%+g", facts->offset_h)
                       : is_stated ? "UTC"
                                   : "local time";

    return gf_format_text(s, "%sin %s%s and %s", facts->dated ? "" : "from 1 January ",
                          is_utc(facts) && facts->zone ? "UTC" : zone,
                          facts->daylight_saving ? ", daylight saving undone," : "",
                          later_h == 0 ? "not moved"
                                       : gf_format_text(s, "moved %g h %s", fabs(later_h),
                                                        later_h > 0 ? "later" : "earlier"));
}

/* CST is Chicago's time at a site in the Americas, and the site's own in China. */
static gf_series_facts as_named_at(site_clock site, gf_series_facts facts)
{
    const double continent_h = 3;

    if (facts.zone_is_shared && fabs(site.offset_h - facts.offset_h) > continent_h) {
        facts.zone = "the site's own time";
        facts.zone_source = "since the name of its zone has several meanings";
        facts.offset_h = site.offset_h;
    }
    return facts;
}

double gf_hours_to_local(gf_step s, gf_key series, gf_key utc_offset, const gf_series_facts *file)
{
    const site_clock site = clock_of_site(s, utc_offset, file);
    const gf_series_facts named = as_named_at(site, *file);
    const gf_series_facts *facts = &named;
    const bool is_stated = gf_has(s, utc_offset);
    const double later_h = site.offset_h - facts->offset_h;
    const char *key = gf_key_name(utc_offset);

    gf_raise(s, R_SERIES_CLOCK, series, "%s is read %sin %s%s.", gf_key_name(series),
             !facts->dated          ? "from 00:00 on 1 January "
             : facts->stamps_at_end ? "with each time as the end of its interval, "
                                    : "",
             say_file_clock(s, facts, is_stated), say_move(s, facts, site));
    if (is_stated)
        gf_advise(s, "remove %s if the file is in the site's time already", key);
    else if (facts->zone)
        gf_advise(s, "state %s if the site's zone is another", key);
    else
        gf_advise(s, "state %s if the file is in UTC, or name its zone in the heading", key);
    gf_tighten_note(s, gf_format_text(s, "%s is read %s; check %s.", gf_key_name(series),
                                      say_in_short(s, facts, is_stated, later_h), key));
    gf_pin_finding(s, series);
    if (later_h != 0 && is_stated && !facts->zone)
        gf_errors_add(gf_step_errors(s), facts->daylight_saving ? GF_WARNING : GF_NOTE,
                      gf_place_of(s, series), gf_key_name(series),
                      "the file names no zone%s, and is moved from UTC to UTC%+g; remove %s if it "
                      "is in the site's time already",
                      facts->daylight_saving ? " but follows daylight saving" : "", site.offset_h,
                      key);
    else if (later_h != 0 && !is_stated)
        gf_errors_add(gf_step_errors(s), GF_NOTE, gf_place_of(s, series), gf_key_name(series),
                      "the times are in UTC%+g, and are moved to UTC%+g, %s; state %s for another",
                      facts->offset_h, site.offset_h, site.why, key);
    return later_h;
}
