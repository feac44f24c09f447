/* A short run spends more time in the kernel, being given memory a page at a time, than in its
 * sums. These are hints, and nothing depends on their being taken. */
#define _DEFAULT_SOURCE /* NOLINT: the C library's own name, for madvise */
#include <stdint.h>
#include <stdlib.h>

#include "state.h"

#if defined(__GLIBC__) && defined(__linux__)
#include <malloc.h>
#include <sys/mman.h>

void *cli_prepare_heap(void)
{
    enum {
        HUGE_PAGE = 2 << 20,
        FIRST_BYTES = 4 * HUGE_PAGE,
        KEPT_BYTES = 16 * HUGE_PAGE
    };

    /* Hourly arrays are freed and wanted again for each design. */
    mallopt(M_MMAP_THRESHOLD, KEPT_BYTES / 2);
    mallopt(M_TRIM_THRESHOLD, KEPT_BYTES);
    char *start = malloc(HUGE_PAGE + FIRST_BYTES);
    if (!start)
        return NULL;
    const size_t before = HUGE_PAGE - (uintptr_t)start % HUGE_PAGE;
    madvise(start + before, FIRST_BYTES, MADV_HUGEPAGE);
    char *kept = realloc(start, before);
    return kept ? kept : start;
}
#else
void *cli_prepare_heap(void)
{
    return NULL;
}
#endif
