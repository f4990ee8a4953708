// The traits that an op has from the type of one of its values.
#pragma once

#include "catalog/trait_names.h"

#include <mlir-c/IR.h>

Traits type_traits(MlirType type);
