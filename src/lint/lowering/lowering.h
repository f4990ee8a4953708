// The rules that look at what a pipeline does to a module.
#pragma once

#include "exec/trial.h"
#include "lint/lint.h"
#include "lint/lowering/blame.h"

// For `check`: runs or predicts the passes, and reports why they fail.
void lowering_check(const Lint *lint);

// Reports the cause of a trial of `lint->pipeline` that failed at STAGE_CODEGEN or before.
void lowering_blame(const Lint *lint, const Failure *failure);

// An inquiry into the pair, with a new tracer that the caller frees. It raises no objections.
Inquiry lowering_inquiry(const Lint *lint);
