// Parses the pair's module, and says why when it does not parse.
#pragma once

#include "lint/lint.h"

// The module has a context of its own. NULL after reporting why not.
const Module *module_load(const Lint *lint);
