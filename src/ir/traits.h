// What, beyond its name, decides whether a pass converts an op.
#pragma once

#include "catalog/trait_names.h"

#include <mlir-c/IR.h>

// Never gives IN_KERNEL, which only marks a created op that lands in a kernel.
Traits op_traits(MlirOperation op);
