// The lowering rules on predicted traces: for `--static`, and for a pipeline that has no module.
#pragma once

#include "lint/lint.h"

// For a pair with a module. What is sure is an error, and the rest a warning that says so.
void foresight_check(const Lint *lint);
