// What each target allows at the end of a pipeline, from rules/passes/targets.yaml.
#pragma once

#include "pipeline/pipeline.h"
#include "pipeline/target.h"

// Whether an op may be left at the end. With no LLVM target, any may.
bool target_allows(Target target, const char *op);

// The target that a pipeline sets out to reach. Never TARGET_UNSTATED.
Target target_infer(const Pipeline *pipeline);

// The target of a pipeline whose output is known to be translated to LLVM IR.
Target target_reaching_llvm(const Pipeline *pipeline);

// The target to build a pipeline for, for a module with these ops.
Target target_for_ops(const Texts *ops);
