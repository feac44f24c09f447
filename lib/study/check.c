#include <gpufarm/check.h>
#include <gpufarm/plan.h>

#include "core/errors.h"
#include "plan/rules.h"
#include "study/gather.h"
#include "study/show_view.h"

static void add_entries(gf_result *result, const gf_errors *errors, gf_severity severity,
                        gf_rule rule)
{
    for (size_t i = 0; i < gf_errors_count(errors); i++) {
        const char *key = gf_errors_key(errors, i);
        gf_finding finding =
            gf_finding_of(rule, (gf_place){gf_errors_file(errors, i), gf_errors_line(errors, i),
                                           gf_errors_column(errors, i)});

        if (gf_errors_severity(errors, i) != severity)
            continue;
        finding.subject = key;
        finding.message = gf_arena_format(&result->arena, "%s%s%s.", key, *key ? ": " : "",
                                          gf_errors_message(errors, i));
        finding.remedy = gf_errors_remedy(errors, i);
        gf_result_add_finding(result, finding);
    }
}

static const char *tally_of(gf_result *result)
{
    const gf_result_figure *held = gf_result_find(result, "require.held");
    const gf_result_figure *broken = gf_result_find(result, "require.broken");
    const gf_result_figure *skipped = gf_result_find(result, "require.skipped");

    if (!held || !broken || !skipped)
        return NULL;
    return gf_arena_format(&result->arena, "limits: %.0f held, %.0f broken, %.0f not applicable",
                           held->number, broken->number, skipped->number);
}

static gf_status check(const gf_site *site, gf_severity fail_on, bool every_figure,
                       gf_result **result, gf_errors *errors)
{
    const gf_view_row *view = gf_view_named("check");
    gf_errors *own = errors ? NULL : gf_errors_new();
    gf_errors *list = errors ? errors : own;
    gf_plan *plan = NULL;
    gf_status status = list ? gf_plan_new(site, &plan) : GF_NO_MEMORY;
    gf_result *made = status == GF_OK ? gf_gather_new(site) : NULL;

    if (made)
        status = every_figure ? gf_show_view(plan, view, GF_DETAIL_PLAIN, made, list)
                              : gf_judge_view(plan, view, made, list);
    if (made && status == GF_OK) {
        made->warnings_fail = fail_on < GF_ERROR;
        made->tally = tally_of(made);
        add_entries(made, list, GF_WARNING, R_DOUBTFUL_FILE);
    }
    gf_plan_free(plan);
    gf_errors_free(own);
    return gf_gather_finish(made, status, result);
}

gf_status gf_check(const gf_site *site, gf_severity fail_on, gf_result **result, gf_errors *errors)
{
    return check(site, fail_on, true, result, errors);
}

gf_status gf_check_findings(const gf_site *site, gf_severity fail_on, gf_result **result,
                            gf_errors *errors)
{
    return check(site, fail_on, false, result, errors);
}

gf_status gf_check_refused(const char *path, const gf_errors *errors, gf_result **result)
{
    *result = gf_result_new(path ? path : "site", path ? path : "", "");
    if (!*result)
        return GF_NO_MEMORY;
    (*result)->catalog_version = gf_catalog_version();
    (*result)->judged = true;
    (*result)->unreadable = true;
    add_entries(*result, errors, GF_ERROR, R_BAD_INPUT);
    if ((*result)->finding_count == 0) {
        gf_finding finding = gf_finding_of(R_BAD_INPUT, (gf_place){path, 0, 0});

        finding.message = finding.rule_summary;
        gf_result_add_finding(*result, finding);
    }
    return gf_gather_finish(*result, GF_OK, result);
}
