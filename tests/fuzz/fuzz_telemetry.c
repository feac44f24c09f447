#include <stdlib.h>
#include <string.h>

#include "fuzz.h"
#include "study/audit/audit.h"

/* Planning takes longer than any input does, so each audit is a copy of one that has read nothing.
 */
static gf_audit *new_audit(void)
{
    static const char yaml[] = "compute: {system: dgx-h100, nodes: 1}\ncooling: {pue: 1.2}";
    static gf_audit *blank;

    if (!blank && gf_audit_new(fuzz_load(yaml, strlen(yaml), NULL), NULL, &blank, NULL) != GF_OK)
        abort();
    gf_audit *audit = malloc(sizeof *audit);
    if (!audit)
        abort();
    *audit = *blank;
    return audit;
}

/* A log of an odd length is read with the options for one without a header or times. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    gf_errors *errors = gf_errors_new();
    gf_audit *audit = new_audit();
    gf_result *result = NULL;
    gf_document *overlay = NULL;

    fuzz_write_input(data, size, "whole/telemetry/*");
    if (size % 2 &&
        (gf_audit_columns(audit, "timestamp,temperature.gpu,power.draw", errors) != GF_OK ||
         gf_audit_interval(audit, "1 min", errors) != GF_OK))
        abort();
    if (fuzz_succeeded(gf_audit_read(audit, "input", errors), errors) &&
        fuzz_succeeded(gf_audit_run(audit, &result, errors), errors)) {
        fuzz_write_in_every_format(result);
        fuzz_succeeded(gf_audit_overlay(audit, "measured.yaml", &overlay, errors), errors);
    }
    gf_document_free(overlay);
    gf_result_free(result);
    gf_audit_free(audit);
    gf_errors_free(errors);
    return 0;
}
