// The conditions of lit's REQUIRES, UNSUPPORTED, XFAIL and %if.
#pragma once

#include "base/text.h"

// Evaluates an expression of features, `!`, `&&`, `||` and parentheses. A comma joins several: with
// `needs_all` as `&&` does, and else as `||`.
bool lit_condition_holds(Arena *arena, Str expression, bool needs_all);
