// What must hold between the matcher, the words and the rewrite of a rule whose keys are all known.
#pragma once

#include "lint/match/match.h"

void match_check(const Yaml *rule, Diagnostics *errors);

// Calls `visit` for the matcher of a rule and for each one within it, in the order of the file.
// `is_negated` says that it stands under a `not`.
typedef void MatcherVisit(const Yaml *matcher, SubjectKind kind, bool is_negated, void *data);
void match_each(const Yaml *rule, MatcherVisit *visit, void *data);

// The passes of a rewrite's `text`, with a run of `X` for each capture. NULL if it is no pipeline.
const Pipeline *match_rewrite_sample(Arena *arena, const char *text);
