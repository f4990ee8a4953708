#include "ir/traits.h"

#include <mlir-c/BuiltinTypes.h>

static Traits type_traits(MlirType type) {
    if (mlirTypeIsATensor(type))
        return TRAIT_TENSOR;
    return mlirTypeIsAMemRef(type) || mlirTypeIsAUnrankedMemRef(type) ? TRAIT_MEMREF : 0;
}

Traits op_traits(MlirOperation op) {
    Traits traits = 0;
    for (intptr_t i = 0; i < mlirOperationGetNumOperands(op); i++)
        traits |= type_traits(mlirValueGetType(mlirOperationGetOperand(op, i)));
    for (intptr_t i = 0; i < mlirOperationGetNumResults(op); i++)
        traits |= type_traits(mlirValueGetType(mlirOperationGetResult(op, i)));
    return traits;
}
