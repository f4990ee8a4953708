// What rules/passes/op-families.yaml says of an op.
#pragma once

#include "catalog/trait_names.h"

#include <mlir-c/IR.h>

// clang-format off
#define OP_FAMILIES(X) \
    X(TRAITLESS, "traitless") X(FOLDING, "folding") X(WITH_EFFECTS, "with-effects") \
    X(PURE_BODY, "pure-body") X(MERGING, "merging") X(PART_OF_PARENT, "part-of-parent") \
    X(AFFINE, "affine") X(CAST, "cast") X(FUNCTION, "function") X(SIZE, "size") X(SLICE, "slice") \
    X(TRANSFER, "transfer") X(UPDATES_LAST, "updates-last") X(UPDATES_SECOND, "updates-second") \
    X(ALLOCATING, "allocating") X(GLOBAL, "global") X(CHOICE, "choice") X(LOOP, "loop") \
    X(PROFILED, "profiled") X(REARRANGING, "rearranging") X(REGULAR, "regular") \
    X(RESHAPING, "reshaping") X(FILLING, "filling") X(INDEPENDENT, "independent") \
    X(REDUCING, "reducing")
// clang-format on

#define OP_FAMILY_ENUMERATOR(name, text) OPS_##name,
typedef enum { OP_FAMILIES(OP_FAMILY_ENUMERATOR) } OpFamily;

// False for a null op.
bool op_is_in(MlirOperation op, OpFamily family);

bool op_may_have_effects(MlirOperation op);

// The traits that it has by having an attribute.
Traits op_marks(MlirOperation op);
