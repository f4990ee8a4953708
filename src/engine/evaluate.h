// Whether a pipeline can be run on a subject, and whether it works. No other place decides either.
#pragma once

#include "engine/subject.h"

typedef struct {
    const Pipeline *pipeline;
    const Verdict *verdict;
    const Watch *watch; // what the module rules saw on the way; may be NULL
} Outcome;

// Why the pipeline, which may be NULL, cannot be evaluated on the subject. NULL if it can.
const char *evaluate_obstacle(const Subject *subject, const Pipeline *pipeline);

// Whether the passes of the pair's release are at hand, and may be run.
bool evaluate_has_passes(const Lint *lint);

// Takes the module through the pipeline to the depth, which is past DEPTH_STATIC and at most the
// subject's. Nothing is run twice.
const Outcome *evaluate(Subject *subject, const Pipeline *pipeline, Depth depth);

// That of an evaluation to the subject's depth, or NULL if there is an obstacle.
const Verdict *evaluate_verdict(Subject *subject, const Pipeline *pipeline);

// What speaks against the pipeline. A fault of the module does not, unless the pipeline caused it.
Objection evaluate_objection(Subject *subject, const Pipeline *pipeline, Depth depth);

// A test that only compares messages lets a pass fail without one.
bool outcome_is_tolerated(const Subject *subject, const Outcome *outcome);

// The allocas that overflow the stack once the pipeline has lowered the module.
size_t outcome_overflows(const Subject *subject, const Outcome *outcome);

// The trial that `evaluate` starts from, for one that needs more of it.
Trial evaluate_trial(const Subject *subject, const Pipeline *pipeline, Depth depth);

extern const Questions EVALUATED_QUESTIONS;
