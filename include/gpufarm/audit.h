/* Whether a running site matches its design, from the logs of its GPUs. */
#ifndef GPUFARM_AUDIT_H
#define GPUFARM_AUDIT_H

#include <gpufarm/document.h>
#include <gpufarm/result.h>
#include <gpufarm/site.h>

#ifdef __cplusplus
extern "C" {
#endif

/* An audit belongs to one thread. Its memory grows with the GPUs, and not with the logs' length
 * unless they are Prometheus's answers. */
typedef struct gf_audit gf_audit;

/* Plans the site, which must outlive the audit. `group` names the compute group that the logs are
 * of, and may be NULL if there is only one. `*audit` is NULL unless the status is GF_OK. */
GF_API gf_status gf_audit_new(const gf_site *site, const char *group, gf_audit **audit,
                              gf_errors *errors);
GF_API void gf_audit_free(gf_audit *audit);

/* For the logs read after it: the fields of a CSV that has no header, as --query-gpu takes them;
 * and the time from one sample to the next, such as "5 s", in a log that has no times. */
GF_API gf_status gf_audit_columns(gf_audit *audit, const char *fields, gf_errors *errors);
GF_API gf_status gf_audit_interval(gf_audit *audit, const char *interval, gf_errors *errors);

/* Reads the output of nvidia-smi --query-gpu, dcgmi dmon, dcgm-exporter or a Prometheus query from
 * a file or a pipe; "-" is standard input. It is one host's, unless it names its hosts. Damaged
 * lines give a warning, and a log with nothing usable gives GF_BAD_INPUT. Queries are judged
 * together, by gf_audit_run. */
GF_API gf_status gf_audit_read(gf_audit *audit, const char *path, gf_errors *errors);

/* Narrow the result to some of its figures, such as "audit.energy_kwh"; or to one of its tables:
 * "plan", "hosts", "gpus" or "logs". */
GF_API gf_status gf_audit_get(gf_audit *audit, const char *figure, gf_errors *errors);
GF_API gf_status gf_audit_table(gf_audit *audit, const char *table, gf_errors *errors);

/* Judges the logs read so far. `*result` is NULL unless the status is GF_OK. */
GF_API gf_status gf_audit_run(const gf_audit *audit, gf_result **result, gf_errors *errors);

/* A site file that extends the audited one with what was measured, to be saved as `path`. Gives
 * GF_BAD_INPUT if the logs are of other GPUs than the plan's, or too short to settle any value. */
GF_API gf_status gf_audit_overlay(const gf_audit *audit, const char *path, gf_document **document,
                                  gf_errors *errors);

#ifdef __cplusplus
}
#endif

#endif
