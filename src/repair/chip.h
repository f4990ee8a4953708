// The GPU that an added pass compiles for.
#pragma once

#include "lint/lint.h"

// The step with `--chip`, or else the chip that the given passes name, if it has an option for
// that.
Step chip_fit(const Lint *lint, const Pipeline *given, Step step);
