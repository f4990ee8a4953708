#include "analysis/store.h"

enum { WAYS = 4 };

struct Store {
    const void *cell;
    const Store *children[WAYS];
};

static const Store EMPTY;

const void *store_get(const Store *store, size_t index) {
    for (; store && index; index = (index - 1) / WAYS)
        store = store->children[(index - 1) % WAYS];
    return store ? store->cell : NULL;
}

const Store *store_set(Arena *arena, const Store *store, size_t index, const void *cell) {
    Store *copy = arena_copy(arena, store ? store : &EMPTY, 1, sizeof(Store));
    if (!index) {
        copy->cell = cell;
        return copy;
    }
    const Store **child = &copy->children[(index - 1) % WAYS];
    *child = store_set(arena, *child, (index - 1) / WAYS, cell);
    return copy;
}

const Store *store_join(Arena *arena, const Store *left, const Store *right, CellJoin *join,
                        void *data) {
    if (left == right)
        return left;
    left = left ? left : &EMPTY;
    right = right ? right : &EMPTY;
    Store *joined = NEW(arena, Store);
    joined->cell = left->cell == right->cell ? left->cell : join(left->cell, right->cell, data);
    for (size_t i = 0; i < WAYS; i++)
        joined->children[i] = store_join(arena, left->children[i], right->children[i], join, data);
    return joined;
}
