/* Which outages of one length the battery clearly outlasts, for all start hours in one pass.
 * Our own method, by the rules of island.h; the sliding window is that of van Herk, Gil and Werman.
 */
#ifndef GF_MODEL_OUTAGE_SCREENING_H
#define GF_MODEL_OUTAGE_SCREENING_H

#include "core/arena.h"
#include "model/outage/island.h"

typedef enum gf_screened {
    GF_MUST_BE_FOLLOWED, /* rounding decides it, or a tank may */
    GF_CLEARLY_LASTS,
    GF_CLEARLY_FAILS
} gf_screened;

/* One for each of 8,760 start hours, if every generator works. NULL if memory runs out. */
const gf_screened *gf_screen_outages(const gf_island *island, double duration_h, gf_arena *arena);

#endif
