// A rule's `rewrite`, for the match that the bindings describe.
#pragma once

#include "lint/match/match.h"

// Gives the finding the fix that replaces this span, if the rule has one and the span is a place.
void match_rewrite_text(Matching *matching, Diagnostic *finding, Span replaced);

// The pipeline with the step at `at` rewritten, or as it was where that cannot be done.
const Pipeline *match_rewrite_pass(Matching *matching, size_t at, const char *reason);
