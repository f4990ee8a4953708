// The search for the smallest edit that the judge accepts.
#pragma once

#include "repair/judge.h"

typedef struct {
    const Pipeline *pipeline; // the repair, or else the best partial result
    bool is_repaired;
} Outcome;

// For a pipeline that lowers: one with as few `judge_overflows` as passes can bring about.
const Pipeline *search_remedy(Judge *judge, const Pipeline *pipeline);

// With no steps in `pipeline`, it builds one. With no repair, it reports why to `out`.
Outcome search_repair(Judge *judge, const Pipeline *pipeline, Diagnostics *out);
