// The rules that look at a run: `run-failure` and `wrong-output`.
#pragma once

#include "exec/trial.h"
#include "lint/lint.h"

// A trial of `lint->pipeline` that goes as far as the settings allow.
Trial run_trial_of(const Lint *lint);

// Reports the failure of such a trial, at whatever stage, if it has one. Nothing that is reported
// points into the verdict.
void run_findings_report(const Lint *lint, const Verdict *verdict);
