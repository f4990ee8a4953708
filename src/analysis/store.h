// An array that is never changed: setting a cell gives a new array that shares the rest. So a
// branch keeps the state for nothing, and a join visits only the cells that differ.
#pragma once

#include "base/arena.h"

// NULL is the empty one.
typedef struct Store Store;

// NULL for a cell that was never set.
const void *store_get(const Store *store, size_t index);
const Store *store_set(Arena *arena, const Store *store, size_t index, const void *cell);

// Called for cells that differ. One of them may be NULL.
typedef const void *CellJoin(const void *left, const void *right, void *data);

const Store *store_join(Arena *arena, const Store *left, const Store *right, CellJoin *join,
                        void *data);
