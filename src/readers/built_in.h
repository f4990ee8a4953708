// The specs of pipelines/. Stock passes cannot both lower every module and give code that is fit to
// call, so a name may stand for a fallback: see rules/passes/fallbacks.yaml.
#pragma once

#include "pipeline/pipeline.h"

// The spec of this name, or NULL.
const Source *built_in_pipeline(Arena *arena, const char *name, bool falls_back);
Texts built_in_names(Arena *arena);

// Whether the pipeline has steps of a built-in one that has a fallback.
bool built_in_has_fallback(const Pipeline *pipeline);

// Whether the module needs that. It may be NULL.
bool built_in_falls_back(const Pipeline *pipeline, const Source *module);
