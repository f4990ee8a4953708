// Many programs are called `*-opt`, and some read `.mlir` files without being built on MLIR. Their
// flags and their pipelines have another syntax, so they must not be read as `mlir-opt`.
#pragma once

#include "readers/shell/flags.h"

// Whether the program's name, its project's source or its flags show that it is built on MLIR.
bool is_built_on_mlir(Arena *arena, const Invocation *invocation);
