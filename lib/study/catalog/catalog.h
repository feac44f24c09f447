/* The tables that gf_catalog_show gives. */
#ifndef GF_STUDY_CATALOG_CATALOG_H
#define GF_STUDY_CATALOG_CATALOG_H

#include "core/table.h"
#include "input/keys.h"

/* The equipment, keys, figures or rules whose names start with `prefix`; NULL for any other topic.
 */
gf_table *gf_reference_table(gf_arena *arena, const char *topic, const char *prefix);

/* The key's help, what it takes and its default, as one paragraph. */
const char *gf_key_description(gf_arena *arena, gf_key key);

#endif
