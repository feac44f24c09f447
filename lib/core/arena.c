#include "core/arena.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "core/number.h"

enum {
    FIRST_BLOCK_BYTES = 512,
    LARGEST_BLOCK_BYTES = 65536,
    CACHE_LINE_BYTES = 64,
    FIRST_ITEMS = 4
};

struct gf_arena_block {
    struct gf_arena_block *next;
    size_t used, size;
    max_align_t bytes[];
};

static bool add_block(gf_arena *arena, size_t needed)
{
    size_t size = arena->blocks ? 2 * arena->blocks->size : FIRST_BLOCK_BYTES;

    if (size > LARGEST_BLOCK_BYTES)
        size = LARGEST_BLOCK_BYTES;
    if (size < needed)
        size = needed;
    struct gf_arena_block *block = malloc(sizeof *block + size);
    if (!block)
        return false;
    *block = (struct gf_arena_block){.next = arena->blocks, .size = size};
    arena->blocks = block;
    return true;
}

void *gf_arena_alloc_unset(gf_arena *arena, size_t count, size_t size)
{
    const size_t align = _Alignof(max_align_t);

    if (size && count > SIZE_MAX / 4 / size) {
        arena->failed = true;
        return NULL;
    }
    /* Vectors are quicker over a long array that starts on a cache line. */
    const size_t slack = count * size >= LARGEST_BLOCK_BYTES ? CACHE_LINE_BYTES : 0;
    const size_t bytes = (count * size + align - 1) / align * align + slack;
    const bool fits = arena->blocks && arena->blocks->size - arena->blocks->used >= bytes;
    if (!fits && !add_block(arena, bytes)) {
        arena->failed = true;
        return NULL;
    }
    char *memory = (char *)arena->blocks->bytes + arena->blocks->used;
    arena->blocks->used += bytes;
    return slack ? memory + CACHE_LINE_BYTES - (uintptr_t)memory % CACHE_LINE_BYTES : memory;
}

void *gf_arena_alloc(gf_arena *arena, size_t count, size_t size)
{
    void *memory = gf_arena_alloc_unset(arena, count, size);

    return memory ? memset(memory, 0, count * size) : NULL;
}

void *gf_arena_grow(gf_arena *arena, void *items, size_t count, size_t size)
{
    /* The capacity is the next power of two, so it need not be stored. */
    const bool full = count == 0 || (count >= FIRST_ITEMS && (count & (count - 1)) == 0);

    if (!full)
        return items;
    void *larger = gf_arena_alloc(arena, count ? 2 * count : FIRST_ITEMS, size);
    if (larger && count)
        memcpy(larger, items, count * size);
    return larger;
}

const char *gf_arena_copy_n(gf_arena *arena, const char *text, size_t length)
{
    char *copy = gf_arena_alloc(arena, length + 1, 1);

    return copy ? memcpy(copy, text, length) : "";
}

const char *gf_arena_copy(gf_arena *arena, const char *text)
{
    return text ? gf_arena_copy_n(arena, text, strlen(text)) : NULL;
}

const char *gf_arena_vformat(gf_arena *arena, const char *format, va_list args)
{
    char most[256]; /* so that a short text is formatted only once */
    va_list first;

    va_copy(first, args);
    const size_t length = gf_vprint(most, sizeof most, format, first);
    va_end(first);
    if (length < sizeof most)
        return gf_arena_copy_n(arena, most, length);
    char *text = gf_arena_alloc(arena, length + 1, 1);
    if (!text)
        return "";
    gf_vprint(text, length + 1, format, args);
    return text;
}

const char *gf_arena_format(gf_arena *arena, const char *format, ...)
{
    va_list args;

    va_start(args, format);
    const char *text = gf_arena_vformat(arena, format, args);
    va_end(args);
    return text;
}

void gf_arena_free(gf_arena *arena)
{
    while (arena->blocks) {
        struct gf_arena_block *next = arena->blocks->next;
        free(arena->blocks);
        arena->blocks = next;
    }
    arena->failed = false;
}
