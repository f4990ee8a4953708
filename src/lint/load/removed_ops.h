// removed-op, and the stray characters of invalid-module: what is known to keep a module from
// parsing.
#pragma once

#include "lint/lint.h"
#include "lint/load/old_forms.h"

// Rewrites what can be rewritten, and reports each kind of fault once, with its fix. What the
// pair's release still reads is rewritten without a word.
Rewriting removed_ops_rewrite(const Lint *lint);

// Whether an old form that has no rewrite is left in the text.
bool removed_ops_are_left(const Rewriting *rewriting);

// For an older release: reports the ops of a parsed module that it does not have yet.
void removed_ops_check_too_new(const Lint *lint, const Rewriting *rewriting, const Module *module);
