#include "base/vec.h"

#include <string.h>

void *vec_grow(Arena *arena, const void *items, size_t count, size_t *capacity, size_t size) {
    if (count < *capacity)
        return (void *)items;
    *capacity = count ? count * 2 : 4;
    void *grown = arena_alloc(arena, *capacity, size);
    return count ? memcpy(grown, items, count * size) : grown;
}
