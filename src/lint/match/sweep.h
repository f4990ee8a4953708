// One rule with a `match`, tried on each op or pass of a pair, or along its text.
#pragma once

#include "lint/match/match.h"

typedef struct {
    Matching matching;
    const Lint *lint;
    const Yaml *matcher;
} Sweep;

// `module` is NULL when the pair has none that parses.
Sweep sweep_new(const Lint *lint, const Rule *rule, MatchModule *module);

// Reports each match in `lint->out`, or that the rule met the match limit.
void sweep_run(Sweep *sweep);

// Leaves `*at` at the next step of `matching.pipeline` that the rule fires on.
bool sweep_next_pass(Sweep *sweep, size_t *at);
Diagnostic *sweep_report_pass(Sweep *sweep, Diagnostics *out, size_t at);
