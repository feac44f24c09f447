/* Everything that a problem of dispatch holds or points to, as bytes. */
#ifndef GF_MODEL_DISPATCH_PROBLEM_BYTES_H
#define GF_MODEL_DISPATCH_PROBLEM_BYTES_H

#include "core/text.h"
#include "model/dispatch/dispatch.h"

/* Problems with the same bytes have the same dispatch. The caller frees them. */
gf_text gf_problem_bytes(const gf_dispatch_problem *problem);

#endif
