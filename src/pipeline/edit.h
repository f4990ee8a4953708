// Edits to a pipeline. Each gives a new pipeline and leaves the old one as it was.
#pragma once

#include "pipeline/pipeline.h"

// `at` is the index that the step has in the result.
Pipeline *pipeline_insert(Arena *arena, const Pipeline *pipeline, size_t at, Step step);
Pipeline *pipeline_move(Arena *arena, const Pipeline *pipeline, size_t from, size_t at);
Pipeline *pipeline_remove(Arena *arena, const Pipeline *pipeline, size_t at, const char *reason);

// The new steps take over the origin and the spans of the old one. This also re-nests a step or
// sets an option: pass a changed copy of it.
Pipeline *pipeline_replace(Arena *arena, const Pipeline *pipeline, size_t at, const Step *steps,
                           size_t count, const char *reason);

// A step that no user wrote. `anchor` is NULL for the top.
Step step_new(Arena *arena, const char *name, const char *anchor);

// A NULL value gives a bare flag.
Step step_with_option(Arena *arena, Step step, const char *key, const char *value);
Step step_without_option(Arena *arena, Step step, const char *key);

// Keeps the first `depth` anchors, and adds `anchor` below them unless it is NULL.
Step step_nested(Arena *arena, Step step, size_t depth, const char *anchor);
