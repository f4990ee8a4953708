// `--cross-check`: with no expected output, a lowering is held against one built from nothing.
#pragma once

#include "exec/trial.h"
#include "lint/lint.h"

// Keeps the independent pipeline from one check of a module to the next. Start with a zeroed one.
typedef struct {
    bool is_built;
    const Pipeline *pipeline; // NULL when none was found
} Reference;

// As `trial_run`. If the settings ask for it and there is no expected output, a program that runs
// goes on to `matches`, or fails at STAGE_COMPARE, or gets a note on why neither can be said.
const Verdict *cross_check_run(const Lint *lint, Arena *shared, const Trial *trial,
                               Reference *reference);
