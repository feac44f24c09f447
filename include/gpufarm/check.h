/* The gate: whether a site passes every rule and limit. */
#ifndef GPUFARM_CHECK_H
#define GPUFARM_CHECK_H

#include <gpufarm/result.h>
#include <gpufarm/site.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Checks the site. The result fails on any finding of severity `fail_on` or worse, which is
 * GF_ERROR or GF_WARNING. Warnings in `errors`, from reading the site or its files, become
 * findings. */
GF_API gf_status gf_check(const gf_site *site, gf_severity fail_on, gf_result **result,
                          gf_errors *errors);

/* The same findings and verdict, sooner: the result lacks the figures that no finding needs. */
GF_API gf_status gf_check_findings(const gf_site *site, gf_severity fail_on, gf_result **result,
                                   gf_errors *errors);

/* A failing result for a site that was refused, with the reasons in `errors` as its findings, so
 * that a report of many sites leaves none out. */
GF_API gf_status gf_check_refused(const char *path, const gf_errors *errors, gf_result **result);

#ifdef __cplusplus
}
#endif

#endif
