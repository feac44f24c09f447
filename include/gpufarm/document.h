/* Files that the library writes for its caller to save. */
#ifndef GPUFARM_DOCUMENT_H
#define GPUFARM_DOCUMENT_H

#include <gpufarm/site.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A whole file, as UTF-8. The functions that make one leave it NULL unless they give GF_OK. */
typedef struct gf_document gf_document;

GF_API const char *gf_document_text(const gf_document *document);
GF_API void gf_document_free(gf_document *document);

/* A JSON Schema of site files, for completion in editors. */
GF_API gf_status gf_document_schema(gf_document **document);

/* A commented site file to start from, with the built-in system that `site` states, and its count
 * or its job for a model of the catalog. Gives GF_BAD_INPUT unless it has one group with those. */
GF_API gf_status gf_document_starter(const gf_site *site, gf_document **document,
                                     gf_errors *errors);

/* A commented policy to start from. */
GF_API gf_status gf_document_policy_starter(gf_document **document);

/* A file of Prometheus alerting rules. Alerts that are left out, such as for want of a metric's
 * name, are listed in its opening comment and added to `errors` as notes or warnings. */
GF_API gf_status gf_document_alerts(const gf_site *site, gf_document **document, gf_errors *errors);

#ifdef __cplusplus
}
#endif

#endif
