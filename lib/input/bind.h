/* Laying one layer of YAML over a site that is being made. */
#ifndef GF_INPUT_BIND_H
#define GF_INPUT_BIND_H

#include "input/draft.h"

/* A whole file's mapping. Its `extends` is the loader's business. */
void gf_bind_mapping(gf_draft *draft, const gf_node *map);

/* One key, whose name may be dotted. */
void gf_bind_pair(gf_draft *draft, gf_pair pair);

/* Does what `null` does. */
void gf_bind_nothing(gf_draft *draft, gf_record *record, gf_key key);

#endif
