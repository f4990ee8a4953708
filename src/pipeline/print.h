// Pipelines in MLIR's textual form, which `mlir-opt --pass-pipeline` accepts.
#pragma once

#include "pipeline/pipeline.h"

// "builtin.module(func.func(cse),canonicalize{max-iterations=2})"
char *pipeline_print(Arena *arena, const Pipeline *pipeline);

// "canonicalize{max-iterations=2}"
char *step_print(Arena *arena, const Step *step);

// "func.func(cse)"
char *step_print_nested(Arena *arena, const Step *step);

// "func.func(cse,sccp),inline"
char *steps_print(Arena *arena, const Step *steps, size_t count);

// "chip=sm_80 O=3"
char *step_print_options(Arena *arena, const Step *step);
char *option_print(Arena *arena, const Option *option);

// How many anchors two neighbouring steps have in common. `previous` may be NULL.
size_t step_common_depth(const Step *previous, const Step *step);
