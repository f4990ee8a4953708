// How passes and their options are spelt in C++, for reading and for printing.
#pragma once

#include "readers/code/tokens.h"
#include "readers/layout.h"

// A list's prefix is what its calls start with, as in "pm." or "pm->".
extern const Syntax CPP_SYNTAX;

// An options struct that the code fills in: each Option's key is the name of a field.
typedef struct {
    VEC(Option) fields;
    bool is_unknown; // something other than a literal goes into it
} CppOptions;

// The op that a class such as `mlir::gpu::GPUModuleOp` stands for. One that is not known gives a
// name with UNKNOWN_MARK.
const char *cpp_anchor(Arena *arena, Span class_name);

// Enters `field = value`, where the value is the tokens up to `end`.
void cpp_set_field(Arena *arena, CppOptions *options, const Token *field, const Token *value,
                   const Token *end);

// Enters the designated initialisers between braces.
void cpp_set_fields(Arena *arena, CppOptions *options, const Token *brace);

// The pass that a function makes, given its name and its arguments from `first` up to `end`.
// `variables` maps names to CppOptions. It is opaque unless all of that is understood.
Step cpp_step(Arena *arena, const Token *function, const Token *first, const Token *end,
              const Map *variables);
