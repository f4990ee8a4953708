// What, beyond its name, decides whether a pass converts an op.
#pragma once

#include <mlir-c/IR.h>
#include <stdint.h>

typedef uint64_t Traits;

enum {
    TRAIT_TENSOR = 1 << 0, // it takes or gives a tensor
    TRAIT_MEMREF = 1 << 1, // it takes or gives a memref
};

Traits op_traits(MlirOperation op);
