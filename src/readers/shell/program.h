// Which program a command runs. Many are called `*-opt`, and some read `.mlir` files without being
// built on MLIR. Their flags have another syntax, so they must not be read as `mlir-opt`.
#pragma once

#include "readers/shell/flags.h"

typedef struct {
    size_t at; // among the words, after `not`, `env` and their like
    bool may_fail;
    bool is_optimizer;
    bool is_launched; // by `docker run` or its like, so its paths may not be ours
} Program;

Program program_of(Arena *arena, const ShellCommand *command);

// Whether the program's name, its project's source or its flags show that it is built on MLIR.
bool is_built_on_mlir(Arena *arena, const Invocation *invocation);
