// The search for the smallest edit that the judge accepts.
#pragma once

#include "repair/judge.h"

typedef struct {
    const Pipeline *pipeline; // the repair, or else the best partial result
    bool is_repaired;
} Outcome;

// With no steps in `pipeline`, it builds one. With no repair, it reports why to `out`.
Outcome search_repair(Judge *judge, const Pipeline *pipeline, Diagnostics *out);
