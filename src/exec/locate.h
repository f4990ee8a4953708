// Finds the line at which a program crashes, by running it once more with a marker before each
// instruction that can fault.
#pragma once

#include "exec/trial.h"

// For a CPU trial that failed at STAGE_RUN. No place if the second run does not fail likewise.
Span locate_crash(const Trial *trial, const Verdict *verdict);
