// Whether MLIR takes a value for an option. It follows LLVM's command-line parsers, and where it
// cannot be sure it says yes.
#pragma once

#include "catalog/catalog.h"

// `value` is without its outer quotes or braces, and NULL for a bare flag.
bool option_accepts(Arena *arena, const OptionInfo *option, const char *value, int release);

// "a whole number", "`dot` or `outerproduct`".
const char *option_expectation(Arena *arena, const OptionInfo *option, int release);

// The value that was most likely meant by one that is not accepted, or NULL.
const char *option_meant_value(Arena *arena, const OptionInfo *option, const char *value,
                               int release);
