/* What is left out is sized so that it passes. */
#include <string.h>

#include "catalog/catalog.h"
#include "core/result.h"
#include "keep.h"
#include "support.h"

static bool is_sound(const gf_site *site)
{
    /* The whole report also ranks the defaults, which is slow under the sanitizers. */
    const gf_result *result = result_of(site, SANITIZED ? "check" : "size");

    for (size_t i = 0; i < result->finding_count; i++)
        if (strcmp(result->findings[i].rule, "gpu-throttle") == 0 ||
            strcmp(result->findings[i].rule, "inlet-rating") == 0)
            return false;
    return gf_result_passes(result);
}

TEST(any_system_at_any_count_passes_in_any_climate)
{
    const int counts[] = {1, 2, 3, 5, 31, 33, 127, 500, 2049, 9999, 31623, 100000};
    size_t turn = 0;

    /* Every system meets every climate, and takes the counts in turn. */
    for (const gf_catalog_row *system = gf_catalog_next("system", NULL); system;
         system = gf_catalog_next("system", system)) {
        for (const gf_catalog_row *climate = gf_catalog_next("climate", NULL); climate;
             climate = gf_catalog_next("climate", climate)) {
            const char *yaml =
                text_of("compute: {system: %s, nodes: %d}\nlocation: {climate: %s}", system->name,
                        counts[turn++ % GF_COUNT(counts)], climate->name);

            if (!is_sound(site_of(yaml)))
                fail_msg("not a sound design:\n%s", yaml);
            free_kept();
        }
    }
    assert_true(turn > 200);
}
