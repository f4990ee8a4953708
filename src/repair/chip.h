// The GPU that an added pass compiles for.
#pragma once

#include "lint/lint.h"

// Sets the chip of a step that has one: that of `--chip`, or else that of the given passes.
// It is raised where the module needs a newer one.
Step chip_fit(const Lint *lint, const Pipeline *given, Step step);
