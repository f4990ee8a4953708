// The lowering rules on predicted traces: for `--static`, and for a pipeline that has no module.
#pragma once

#include "lint/lint.h"
#include "lint/lowering/blame.h"

// For a pair with a module. What is sure is an error, and the rest a warning that says so.
void foresight_check(const Lint *lint);

// For a pipeline with no module: what holds for any input, or for the dialects that it declares.
void any_input_check(const Lint *lint);

// Blames what is sure to happen to these ops.
Diagnosis foresight_blame(const Lint *lint, const Census *census, const Pipeline *pipeline);

// Reports with a severity and a note, which is an entry of rules/passes/evidence.yaml.
void foresight_report(const Lint *lint, const Diagnosis *diagnosis, Severity severity,
                      const char *note, const Capture *captures);
