// Predicts a trace from the catalog, and runs no pass.
//
// A group that may not be there is marked unsure, and so is all that an unknown pass could touch.
// Counts are those of the ops that a group came from, ops of the LLVM dialect appear as "llvm.*",
// and casts appear only among the groups.
#pragma once

#include "trace/trace.h"

// The trace points into the census and the pipeline. It takes some tens of kilobytes a step.
const Trace *trace_predict(Arena *arena, const Census *input, const Pipeline *pipeline);

// The same without the groups and the failure that are unsure.
const Trace *trace_predict_surely(Arena *arena, const Census *input, const Pipeline *pipeline);

// Whether the step, nested as it is, runs on ops of this kind.
bool step_reaches(const Step *step, const OpKind *kind);

// Whether the step reaches ops of this kind and lowers them. A registered pipeline does if one of
// its passes does.
bool step_lowers(const Step *step, const OpKind *kind);

// Whether ops may fold or be erased under it, in passing.
bool step_may_fold(const Step *step);
