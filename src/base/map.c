#include "base/map.h"

#include <string.h>
#include <xxhash.h>

static MapEntry *find_slot(const Map *map, Str key, uint64_t hash) {
    for (size_t at = hash;; at++) {
        MapEntry *entry = &map->entries[at & (map->capacity - 1)];
        if (!entry->key.data || (entry->hash == hash && entry->key.length == key.length &&
                                 memcmp(entry->key.data, key.data, key.length) == 0))
            return entry;
    }
}

static void grow(Map *map) {
    const Map old = *map;
    map->capacity = old.capacity ? old.capacity * 2 : 16;
    map->entries = NEW_ARRAY(map->arena, MapEntry, map->capacity);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.entries[i].key.data)
            *find_slot(map, old.entries[i].key, old.entries[i].hash) = old.entries[i];
}

void *map_get(const Map *map, Str key) {
    return map->count ? find_slot(map, key, XXH3_64bits(key.data, key.length))->value : NULL;
}

void map_put(Map *map, Str key, const void *value) {
    if (map->count * 2 >= map->capacity)
        grow(map);
    const uint64_t hash = XXH3_64bits(key.data, key.length);
    MapEntry *entry = find_slot(map, key, hash);
    if (!entry->key.data) {
        *entry = (MapEntry){.key = {str_copy(map->arena, key), key.length}, .hash = hash};
        map->count++;
    }
    entry->value = (void *)value;
}

Texts map_keys(Arena *arena, const Map *map) {
    Texts keys = {0};
    for (size_t i = 0; i < map->capacity; i++)
        if (map->entries[i].key.data)
            VEC_PUSH(arena, &keys, str_copy(arena, map->entries[i].key));
    return keys;
}
