// Where a pass would usually stand in a pipeline.
#pragma once

#include "catalog/order.h"

// How many steps are on the wrong side of a pass that is put before index `at`. The step at
// `ignored`, which may be -1, does not count: it is the pass itself.
int placement_conflicts(const Pipeline *pipeline, const char *pass, size_t at, int ignored);

// The first and the last of the places from `low` to `high` with the fewest conflicts.
typedef struct {
    size_t first;
    size_t last;
    int conflicts;
} Placement;

Placement placement_find(const Pipeline *pipeline, const char *pass, size_t low, size_t high,
                         int ignored);
