// The rules that have a `match`, and so need no C: a team's own, and some built-in ones.
#pragma once

#include "lint/lint.h"

// Reports their findings, with the rewrites of the module as fixes.
void declared_rules_check(const Lint *lint);

// `lint->pipeline` after the rewrites of those that match passes.
const Pipeline *declared_rules_rewrite(const Lint *lint);
