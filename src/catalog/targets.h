// What each target allows at the end of a pipeline, from rules/passes/targets.yaml.
#pragma once

#include "pipeline/pipeline.h"
#include "pipeline/target.h"

// Whether an op may be left at the end. With no LLVM target, any may.
bool target_allows(Target target, const char *op);

// The target that a pipeline sets out to reach. Never TARGET_UNSTATED.
Target target_infer(const Pipeline *pipeline);
