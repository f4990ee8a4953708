// A pipeline's effect on a module, step by step. Its readers do not care whether it was predicted
// or executed.
#pragma once

#include "exec/failure.h"
#include "ir/census.h"
#include "pipeline/pipeline.h"

typedef struct {
    const Pipeline *pipeline;
    const Census **censuses; // [0] is the input, and [i + 1] is after step i
    size_t completed;        // the steps that ran; `censuses` has one more entry
    Failure failure;         // STAGE_NONE, STAGE_PIPELINE or STAGE_PASSES
    bool is_predicted;
    bool is_failure_unsure; // only in a prediction
} Trace;

// The census after the last step that ran.
const Census *trace_end(const Trace *trace);

// Whether the group may not be left at the end of a lowering to this target. Casts count.
bool trace_is_leftover(const OpGroup *group, Target target);
