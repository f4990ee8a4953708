// Typed arrays that grow in an arena. A zeroed one is empty. Growing moves the items.
#pragma once

#include "base/arena.h"

#define VEC(Type)        \
    struct {             \
        Type *items;     \
        size_t count;    \
        size_t capacity; \
    }

#define VEC_PUSH(arena, vec, ...)                                                                 \
    ((vec)->items =                                                                               \
         (__typeof__((vec)->items))vec_grow((arena), (const void *)(vec)->items, (vec)->count,    \
                                            &(vec)->capacity, sizeof(__typeof__(*(vec)->items))), \
     (vec)->items[(vec)->count] = (__VA_ARGS__), (void)(vec)->count++)

#define VEC_LAST(vec) ((vec)->items[(vec)->count - 1])

// Declares `item` as a pointer to each element in turn.
#define VEC_EACH(item, vec)                                \
    for (__typeof__(*(vec)->items) *(item) = (vec)->items; \
         (item) && (item) < (vec)->items + (vec)->count; (item)++)

typedef VEC(const char *) Texts;

// Makes room for one more item.
void *vec_grow(Arena *arena, const void *items, size_t count, size_t *capacity, size_t size);
