// What is left of a module once its ops have folded, as they do in passing under most passes.
#pragma once

#include "ir/census.h"

// Counts a copy in which each op has been asked to fold and dead ops are erased. That takes no pass
// and no pattern. The ops that a pass could still take away are `trivial` or `uncalled`. Gives NULL
// for a module that MLIR has not verified.
const Census *census_take_folded(Arena *arena, const Module *module);
