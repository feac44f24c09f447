/* The site's alerts, before they are written as a file. */
#ifndef GF_STAGE_ALERTS_ALERTS_H
#define GF_STAGE_ALERTS_ALERTS_H

#include "plan/step.h"

typedef enum gf_alert_id {
#define ALERT(id, ...) GF_ALERT_##id,
#include "stage/alerts/kinds.def"
#undef ALERT
    GF_ALERT_COUNT
} gf_alert_id;

typedef struct gf_alert_kind {
    const char *name, *expression, *summary, *action;
    gf_unit unit;           /* of the limit, as the metric has it */
    bool critical;          /* else a warning */
    bool precedes_critical; /* a warning that has a gf_alert_critical_level */
    double waits;           /* times alerts.wait */
    struct gf_alert_test {
        const char *metric, *expression;
    } tests[5]; /* on dcgm-exporter's series; the rest are NULL */
} gf_alert_kind;

const gf_alert_kind *gf_alert_about(gf_alert_id id);

/* The critical alert that a warning precedes; GF_ALERT_COUNT if there is none. */
gf_alert_id gf_alert_critical_level(gf_alert_id warning);

typedef struct gf_alert {
    gf_alert_id id;
    const char *groups; /* the names of those that it covers; "" for the whole site */
    const char *series; /* a selector in braces, "" for every GPU, or the user's expression */
    const char *sun;    /* the user's expression for irradiance, where it has one */
    double limit, sun_limit;
    double strictest; /* among the limits of its groups */
} gf_alert;

/* What the reader of the file must know: "cause; remedy". */
typedef struct gf_alert_remark {
    gf_severity severity;
    gf_place place;
    const char *text;
} gf_alert_remark;

typedef struct gf_alerts {
    gf_alert *all;
    gf_alert_remark *remarks;
    size_t count, remark_count;
    double wait_s;
} gf_alerts;

void gf_alerts_remark(gf_step s, gf_alerts *alerts, gf_severity severity, gf_key key,
                      const char *text);

/* Joins the alerts of groups that watch the same series, drops warnings that would come no sooner
 * than their critical alert, and puts all in the order of their kinds. */
void gf_alerts_merge(gf_step s, gf_alerts *alerts);

#endif
