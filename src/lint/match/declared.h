// The rules that have a `match`, and so need no C: a team's own, and some built-in ones.
#pragma once

#include "lint/lint.h"

// Reports their findings, with the rewrites of the module as fixes.
void declared_rules_check(const Lint *lint);

// A pipeline for this pair, or NULL, after the rewrites of those that match passes. A team's own
// pass that they bring in is opaque.
const Pipeline *declared_rules_rewrite(const Lint *lint, const Pipeline *pipeline);
