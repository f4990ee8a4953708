// Runs passes with the user's own tool. Call it only in a worker.
#pragma once

#include "exec/passes.h"
#include "exec/verdict.h"

// As `passes_run`, in one run of the tool, so a failure has a step only when there is just one.
//
// On the module itself it starts from the text as it was written, and leaves IR of the linked MLIR
// where that can read the result. Anything else is left as a likeness: see ir/generic.h.
bool tool_passes_run(Arena *arena, const Module *module, MlirOperation root,
                     const Pipeline *pipeline, size_t from, size_t to, PassObserver observer,
                     Failure *failure);

// Why the linked back ends cannot take this result of a tool, or NULL.
const char *tool_result_obstacle(Arena *arena, MlirOperation root);

// The linked back ends and runtime libraries may refuse what those of another release take. Turns
// such a failure into a reason for stopping.
void tool_excuse(Arena *arena, Verdict *verdict);
