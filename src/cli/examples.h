// Runs the examples in a rule's file.
#pragma once

#include "lint/rule.h"

// Reports each example that does not do what it says, at its place in the file. `folders` hold the
// teams' rules to load. Gives how many examples ran.
size_t examples_run(const Rule *rule, const Texts *folders, Diagnostics *failures);
