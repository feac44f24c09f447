#include "input/zone_names.h"

#include "core/spelling.h"

static const struct {
    const char *names;
    gf_zone zone;
} zones[] = {
    {"Pacific/Honolulu", {"Hawaii Time", -600, false}},
    {"America/Anchorage", {"Alaska Time", -540, true}},
    {"America/Los_Angeles|America/Vancouver|America/Tijuana|US/Pacific",
     {"US Pacific Time", -480, true}},
    {"America/Denver|America/Boise|America/Edmonton|US/Mountain", {"US Mountain Time", -420, true}},
    {"America/Phoenix|US/Arizona", {"Arizona Time", -420, false}},
    {"America/Chicago|America/Winnipeg|US/Central", {"US Central Time", -360, true}},
    {"America/New_York|America/Detroit|America/Toronto|America/Indiana/Indianapolis|"
     "US/Eastern",
     {"US Eastern Time", -300, true}},
    {"America/Halifax", {"Atlantic Time", -240, true}},
    {"America/Santiago", {"Chile Time", -240, false}},
    {"America/Sao_Paulo", {"Brasilia Time", -180, false}},
    {"Europe/London|Europe/Dublin|Europe/Lisbon", {"Western European Time", 0, true}},
    {"Europe/Amsterdam|Europe/Berlin|Europe/Brussels|Europe/Budapest|Europe/Copenhagen|"
     "Europe/Luxembourg|Europe/Madrid|Europe/Oslo|Europe/Paris|Europe/Prague|Europe/Rome|"
     "Europe/Stockholm|Europe/Vienna|Europe/Warsaw|Europe/Zurich",
     {"Central European Time", 60, true}},
    {"Europe/Athens|Europe/Bucharest|Europe/Helsinki|Europe/Riga|Europe/Sofia|"
     "Europe/Tallinn|Europe/Vilnius",
     {"Eastern European Time", 120, true}},
    {"Asia/Jerusalem", {"Israel Time", 120, true}},
    {"Africa/Cairo", {"Egypt Time", 120, false}},
    {"Africa/Johannesburg", {"South Africa Time", 120, false}},
    {"Asia/Dubai", {"Gulf Time", 240, false}},
    {"Asia/Kolkata|Asia/Calcutta", {"India Time", 330, false}},
    {"Asia/Shanghai|Asia/Hong_Kong|Asia/Taipei", {"China Time", 480, false}},
    {"Asia/Singapore", {"Singapore Time", 480, false}},
    {"Australia/Perth", {"Australian Western Time", 480, false}},
    {"Asia/Tokyo", {"Japan Standard Time", 540, false}},
    {"Asia/Seoul", {"Korea Standard Time", 540, false}},
    {"Australia/Adelaide", {"Australian Central Time", 570, false}},
    {"Australia/Sydney|Australia/Melbourne|Australia/Hobart|Australia/Brisbane",
     {"Australian Eastern Time", 600, false}},
    {"Pacific/Auckland", {"New Zealand Time", 720, false}},
};

gf_zone gf_zone_called(const char *name)
{
    for (size_t i = 0; i < GF_COUNT(zones); i++)
        if (gf_name_among(name, zones[i].names))
            return zones[i].zone;
    return (gf_zone){0};
}
