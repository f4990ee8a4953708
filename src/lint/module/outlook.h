// What the steps that have not been seen to run will do, from rules/analysis/passes.yaml.
#pragma once

#include "lint/module/defect.h"
#include "pipeline/pipeline.h"

// A pass, and the step that it is or that it is part of.
typedef struct {
    const Step *pass;
    size_t step;
} Upcoming;

typedef struct {
    Arena *arena;
    bool is_unknown; // there is no pipeline, or it has passes that passlint cannot see into
    VEC(Upcoming) passes;
} Outlook;

// `pipeline` may be NULL.
Outlook outlook_of(Arena *arena, const Pipeline *pipeline);

// For analysing the module as it is before the step `from`.
AnalysisOptions outlook_options(const Outlook *outlook, size_t from);

// The ops that a pass will stage on the stack.
Texts outlook_staged(const Outlook *outlook);

// The step that will put the defect's op in a kernel or on the stack, or FROM_INPUT.
int outlook_maker(const Outlook *outlook, FlawKind kind);

// Whether a step from `from` on takes away a flaw of the module as it is written.
Certainty outlook_cures(const Outlook *outlook, size_t from, const Flaw *flaw);

// Whether synchronous GPU ops are made asynchronous, without which they do not lower.
bool outlook_makes_async(const Outlook *outlook);
