// MLIR's textual pipelines, read with the span of each part.
//
// It takes what MLIR takes, and a little more so that the rules can name the fault: an empty entry
// becomes a step whose name is "", and a missing top-level anchor leaves `root.span` empty.
#pragma once

#include "base/diagnostic.h"
#include "pipeline/pipeline.h"

// Text that a reader has decoded from a file, with the quotes, escapes and continuations undone.
typedef struct {
    Str text;
    Span span;               // all that it was read from
    const uint32_t *offsets; // for each byte, where it stands in the source; NULL if it is verbatim
} Excerpt;

Excerpt excerpt_of(Span span);
Excerpt excerpt_part(Excerpt excerpt, size_t start, size_t end);

// On a syntax error, reports `pipeline-syntax`, or `bad-input` past a limit, and gives NULL.
Pipeline *pipeline_parse(Arena *arena, Excerpt excerpt, Diagnostics *errors);

// Reads "chip=sm_80 O=3" into the step.
void step_parse_options(Arena *arena, Step *step, Excerpt excerpt);

// For text in our own data, such as "func.func(cse),canonicalize". The steps are new and have no
// place. NULL on a syntax error.
Pipeline *pipeline_from_text(Arena *arena, const char *text);
