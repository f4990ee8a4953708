// Registered pipelines, such as `sparsifier`, as the passes that they stand for.
//
// An expansion is for looking at. A few options reach their passes in C++ only, so a verdict must
// come from running the pipeline as it was written.
#pragma once

#include "pipeline/pipeline.h"

// The passes of a registered pipeline, with the step's options handed on, under its anchors, and
// with its origin and spans. NULL for any other step.
Pipeline *catalog_expand_step(Arena *arena, const Step *step);

// The same for each step of a pipeline. Other steps are kept.
Pipeline *catalog_expand(Arena *arena, const Pipeline *pipeline);

// False where the step sets an option that changes which passes run, as `gpu-triple` does.
bool catalog_expansion_is_exact(Arena *arena, const Step *step);
