// The types, attributes and locations of another tool's IR, as near as the linked MLIR can hold
// them. What it cannot parse becomes opaque, so none of these fails.
#pragma once

#include "base/map.h"

#include <mlir-c/IR.h>

typedef struct {
    Arena *arena;
    MlirContext context;
    Map aliases;
    Map types; // by their text
    Map attributes;
} GenericValues;

GenericValues generic_values_new(Arena *arena, MlirContext context, const char *text);

MlirType generic_type(GenericValues *values, Str text);
MlirAttribute generic_attribute(GenericValues *values, Str text);

// Only the position and the outermost name are kept, which is all that a census reads.
MlirLocation generic_location(const GenericValues *values, Str text);
