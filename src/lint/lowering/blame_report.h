// Puts a diagnosis into words.
#pragma once

#include "lint/lowering/blame.h"
#include "lint/lowering/evidence.h"

// One diagnostic for each cause, and one for what no edit cures.
void diagnosis_report(const Lint *lint, const Diagnosis *diagnosis);

// For a cure that moves or repeats a pass.
void report_misordered(const Lint *lint, const Cause *cause);

// For a symptom that no edit is known to cure: all that the trace itself tells.
void report_uncured(const Lint *lint, const Symptom *symptom);
