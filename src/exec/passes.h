// Runs passes in this process. Call it only in a worker.
#pragma once

#include "exec/failure.h"
#include "pipeline/pipeline.h"

// Called with the top op after each step.
typedef struct {
    void (*after)(MlirOperation root, size_t step, void *data);
    void *data;
} PassObserver;

// Runs the steps from `from` up to `to` on `root`, in one pass manager as `mlir-opt` would. On
// failure it fills `failure`, with strings in `arena`. The observer may be zeroed.
//
// A pass may report an error and still succeed. `failure` then has STAGE_NONE, and the message.
// Kernels are serialised as exec/serialize.h says.
bool passes_run(Arena *arena, const Module *module, MlirOperation root, const Pipeline *pipeline,
                size_t from, size_t to, PassObserver observer, Failure *failure);
