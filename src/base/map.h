// A hash map from bytes to a pointer. Start one with `Map map = {.arena = arena};`.
// Keys are copied. A struct used as a key must have no padding.
#pragma once

#include "base/text.h"

#include <stdint.h>

typedef struct {
    Str key; // `data` is NULL in a free slot
    uint64_t hash;
    void *value;
} MapEntry;

typedef struct {
    Arena *arena;
    MapEntry *entries;
    size_t count;
    size_t capacity;
} Map;

// NULL when the key is absent.
void *map_get(const Map *map, Str key);
void map_put(Map *map, Str key, const void *value);

// Copies of the keys, in no useful order, for a map whose keys are texts.
Texts map_keys(Arena *arena, const Map *map);

// The bytes of a variable, such as a pointer or an MLIR handle, as a key.
#define KEY_OF(variable) ((Str){(const char *)&(variable), sizeof(__typeof__(variable))})
