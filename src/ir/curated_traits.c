// The traits that only the curated rules ask about. Most follow a value to where its memory comes
// from, which a probe of one op cannot show. Where that is not certain, the op lacks the trait.
#include "ir/op.h"
#include "ir/op_families.h"
#include "ir/traits.h"
#include "ir/type_traits.h"

#include <mlir-c/AffineMap.h>
#include <mlir-c/BuiltinAttributes.h>
#include <mlir-c/BuiltinTypes.h>
#include <mlir-c/Dialect/SparseTensor.h>

enum { OPS_FOLLOWED = 64 };

static bool is_memory(MlirType type) { return type_traits(type) & (TRAIT(TENSOR) | TRAIT(MEMREF)); }

static bool has_one_use(MlirValue value) {
    const MlirOpOperand use = mlirValueGetFirstUse(value);
    return !mlirOpOperandIsNull(use) && mlirOpOperandIsNull(mlirOpOperandGetNextUse(use));
}

// The operand that a result updates or renames; null if there is none.
static MlirValue updated_by(MlirValue result) {
    const MlirOperation op = value_definition(result);
    if (op_is_in(op, OPS_CAST) || op_is_in(op, OPS_UPDATES_SECOND))
        return mlirOperationGetOperand(op, op_is_in(op, OPS_UPDATES_SECOND));
    if (!op_is_in(op, OPS_UPDATES_LAST))
        return (MlirValue){NULL};
    const intptr_t at = mlirOperationGetNumOperands(op) - mlirOperationGetNumResults(op) +
                        mlirOpResultGetResultNumber(result);
    const MlirValue operand = mlirOperationGetOperand(op, at);
    return mlirTypeEqual(mlirValueGetType(operand), mlirValueGetType(result)) ? operand
                                                                              : (MlirValue){NULL};
}

static bool is_fresh(MlirValue value) {
    for (int i = 0; i < OPS_FOLLOWED && updated_by(value).ptr; i++)
        value = updated_by(value);
    return op_is_in(value_definition(value), OPS_ALLOCATING);
}

// The op that ends a region of one block; null for another region.
static MlirOperation end_of(MlirOperation op, intptr_t region) {
    const MlirBlock block = mlirRegionGetFirstBlock(mlirOperationGetRegion(op, region));
    return block.ptr && !mlirBlockGetNextInRegion(block).ptr ? mlirBlockGetTerminator(block)
                                                             : (MlirOperation){NULL};
}

static bool yields_fresh_tensor(MlirOperation loop) {
    const MlirOperation yield = end_of(loop, mlirOperationGetNumRegions(loop) - 1);
    if (!yield.ptr || mlirOperationGetNumOperands(yield) != mlirOperationGetNumResults(loop))
        return false;
    for (intptr_t i = 0; i < mlirOperationGetNumResults(loop); i++) {
        const MlirValue value = mlirOperationGetOperand(yield, i);
        if (mlirTypeIsATensor(mlirValueGetType(value)) && is_fresh(value) &&
            !mlirOpOperandIsNull(mlirValueGetFirstUse(mlirOperationGetResult(loop, i))))
            return true;
    }
    return false;
}

// Whether it may be memory that its function does not own. A tensor with a second use may be
// copied.
static bool is_borrowed(MlirValue value, int *budget) {
    const MlirOperation op = value_definition(value);
    if (!op.ptr)
        return op_is(mlirBlockGetParentOperation(value_block(value)), "func.func") &&
               mlirBlockEqual(value_block(value), mlirRegionGetFirstBlock(mlirBlockGetParentRegion(
                                                      value_block(value))));
    if (--*budget < 0)
        return false;
    for (intptr_t i = 0; op_is_in(op, OPS_CHOICE) && i < mlirOperationGetNumRegions(op); i++)
        if (!mlirTypeIsATensor(mlirValueGetType(value)) && end_of(op, i).ptr &&
            is_borrowed(mlirOperationGetOperand(end_of(op, i), mlirOpResultGetResultNumber(value)),
                        budget))
            return true;
    const MlirValue source = updated_by(value);
    if (!source.ptr)
        return op_is_in(op, OPS_GLOBAL);
    return has_one_use(source) && !op_is_in(value_definition(source), OPS_GLOBAL) &&
           is_borrowed(source, budget);
}

static bool returns_borrowed_memory(MlirOperation op) {
    int budget = OPS_FOLLOWED;
    for (intptr_t i = 0; i < mlirOperationGetNumOperands(op); i++)
        if (is_memory(mlirValueGetType(mlirOperationGetOperand(op, i))) &&
            is_borrowed(mlirOperationGetOperand(op, i), &budget))
            return true;
    return false;
}

// Whether it stands directly in a function that returns no memory.
static bool is_local(MlirOperation op) {
    const MlirOperation function = mlirOperationGetParentOperation(op);
    if (!op_is(function, "func.func"))
        return false;
    const MlirType type = op_function_type(function);
    for (intptr_t i = 0; i < mlirFunctionTypeGetNumResults(type); i++)
        if (is_memory(mlirFunctionTypeGetResult(type, i)))
            return false;
    return true;
}

static Traits element_traits(MlirOperation op) {
    const MlirType type = mlirValueGetType(mlirOperationGetResult(op, 0));
    if (!mlirTypeIsARankedTensor(type))
        return 0;
    const bool is_single =
        mlirShapedTypeGetRank(type) == 1 && mlirShapedTypeGetDimSize(type, 0) == 1;
    return (is_single ? TRAIT(SINGLE) : 0) |
           (mlirTypeIsAF64(mlirShapedTypeGetElementType(type)) ? TRAIT(F64) : 0);
}

// A loop that gives nothing and does nothing is dead code.
static bool is_idle_loop(MlirOperation op) {
    if (!op_is_in(op, OPS_LOOP) || mlirOperationGetNumResults(op) ||
        mlirOperationGetNumRegions(op) > 1)
        return false;
    const MlirOperation end = end_of(op, 0);
    for (MlirOperation inner = end.ptr ? mlirBlockGetFirstOperation(mlirOperationGetBlock(end))
                                       : end;
         inner.ptr != end.ptr; inner = mlirOperationGetNextInBlock(inner))
        if (!(mlirOperationGetNumResults(inner) ? op_traits(inner) & TRAIT(UNUSED)
                                                : is_idle_loop(inner)))
            return false;
    return true;
}

// Such a vector folds as soon as the ops that compute it are lowered.
static bool is_made_of_constants(MlirOperation op, int *budget) {
    if (!op.ptr || op_may_have_effects(op) || --*budget < 0)
        return false;
    for (intptr_t i = 0; i < mlirOperationGetNumOperands(op); i++) {
        const MlirValue operand = mlirOperationGetOperand(op, i);
        if (is_memory(mlirValueGetType(operand)) ||
            !is_made_of_constants(value_definition(operand), budget))
            return false;
    }
    return true;
}

static bool is_rearranged_again(MlirOperation op) {
    if (!mlirOperationGetNumResults(op) || !op_is_in(op, OPS_REGULAR))
        return false;
    EACH_USER(user, mlirOperationGetResult(op, 0))
    if (!op_is_in(user, OPS_REARRANGING))
        return false;
    return true;
}

static bool refolds(MlirOperation op) {
    if (!op_is_in(op, OPS_REARRANGING) || !mlirOperationGetNumOperands(op))
        return false;
    const MlirValue operand = mlirOperationGetOperand(op, 0);
    int budget = OPS_FOLLOWED;
    return op_is_in(value_definition(operand), OPS_REGULAR) || is_rearranged_again(op) ||
           (mlirTypeIsAVector(mlirValueGetType(operand)) && is_made_of_constants(op, &budget));
}

// A size is read from the type or the descriptor, so the number of its dimension may go unused.
static bool only_names_dims(MlirOperation op) {
    if (!op_is(op, "arith.constant"))
        return false;
    EACH_USER(user, mlirOperationGetResult(op, 0))
    if (!op_is_in(user, OPS_SIZE))
        return false;
    return true;
}

static bool leads_to(MlirOperation branch, MlirBlock block, int *budget) {
    for (intptr_t i = 0; branch.ptr && i < mlirOperationGetNumSuccessors(branch); i++)
        if (mlirBlockEqual(mlirOperationGetSuccessor(branch, i), block))
            return true;
    for (intptr_t i = 0; branch.ptr && i < mlirOperationGetNumSuccessors(branch); i++)
        if (--*budget > 0 &&
            leads_to(mlirBlockGetTerminator(mlirOperationGetSuccessor(branch, i)), block, budget))
            return true;
    return false;
}

static bool is_in_cycle(MlirOperation op) {
    int budget = OPS_FOLLOWED;
    return op_is(op, "cf.cond_br") && leads_to(op, mlirOperationGetBlock(op), &budget);
}

static int64_t rank_of(MlirValue value) {
    const MlirType type = mlirValueGetType(value);
    return mlirTypeIsAShaped(type) && mlirShapedTypeHasRank(type) ? mlirShapedTypeGetRank(type)
                                                                  : -1;
}

// Each of its loops has one trip, or it has none.
static bool has_single_elements(MlirOperation op) {
    for (intptr_t i = 0; i < mlirOperationGetNumOperands(op); i++) {
        const MlirValue operand = mlirOperationGetOperand(op, i);
        for (intptr_t dim = 0; dim < rank_of(operand); dim++)
            if (mlirShapedTypeGetDimSize(mlirValueGetType(operand), dim) != 1)
                return false;
    }
    return true;
}

// The contraction runs over the last dimension of the first operand. With one element, it is none.
static Traits loop_traits(MlirOperation op) {
    if (op_is_in(op, OPS_PURE_BODY) && mlirOperationGetNumRegions(op) && has_single_elements(op))
        return TRAIT(SINGLE);
    if (!op_is_in(op, OPS_INDEPENDENT))
        return 0;
    const MlirValue first = mlirOperationGetOperand(op, 0);
    const MlirValue output = mlirOperationGetNumResults(op)
                                 ? mlirOperationGetResult(op, 0)
                                 : mlirOperationGetOperand(op, mlirOperationGetNumOperands(op) - 1);
    const bool reduces = op_is_in(op, OPS_REDUCING) && rank_of(first) > 0 &&
                         mlirShapedTypeGetDimSize(mlirValueGetType(first), rank_of(first) - 1) != 1;
    return (rank_of(output) > 1 ? TRAIT(INDEPENDENT) : 0) | (reduces ? TRAIT(REDUCES) : 0);
}

static bool expands(MlirOperation op) {
    return op_is(op, "tosa.reshape") &&
           rank_of(mlirOperationGetResult(op, 0)) > rank_of(mlirOperationGetOperand(op, 0));
}

// Null for a value that is not sparse.
static MlirAttribute encoding_of(MlirValue value) {
    const MlirType type = mlirValueGetType(value);
    const MlirAttribute none = {NULL};
    const MlirAttribute encoding =
        mlirTypeIsARankedTensor(type) ? mlirRankedTensorTypeGetEncoding(type) : none;
    return encoding.ptr && mlirAttributeIsASparseTensorEncodingAttr(encoding) ? encoding : none;
}

// Whether some level is compressed, and all are in order.
static bool grows_in_order(MlirAttribute encoding) {
    bool grows = false;
    for (intptr_t i = 0; i < mlirSparseTensorEncodingGetLvlRank(encoding); i++) {
        if (mlirSparseTensorEncodingAttrGetLvlType(encoding, i) & MLIR_SPARSE_PROPERTY_NON_ORDERED)
            return false;
        grows |= mlirSparseTensorEncodingAttrGetLvlFmt(encoding, i) ==
                 MLIR_SPARSE_TENSOR_LEVEL_COMPRESSED;
    }
    return grows;
}

// Null where the levels are the dimensions in their own order.
static const void *order_of(MlirAttribute encoding) {
    const MlirAffineMap order =
        encoding.ptr ? mlirSparseTensorEncodingAttrGetDimToLvl(encoding) : (MlirAffineMap){NULL};
    return order.ptr && !mlirAffineMapIsIdentity(order) ? order.ptr : NULL;
}

// A constant that lists its entries is read in any order, and a conversion may be fused with the
// op before it.
static bool has_fixed_order(MlirValue value) {
    const MlirOperation op = value_definition(value);
    if (op_is(op, "arith.constant"))
        return !mlirAttributeIsASparseElements(op_attribute(op, "value"));
    return encoding_of(value).ptr || !op.ptr;
}

static Traits sparse_traits(MlirOperation op) {
    const MlirValue result = mlirOperationGetResult(op, 0);
    const MlirAttribute encoding = encoding_of(result);
    if (!encoding.ptr || !grows_in_order(encoding))
        return 0;
    if (op_is(op, "linalg.generic") || op_is_in(op, OPS_REDUCING))
        return op_is(value_definition(updated_by(result)), "tensor.empty") ? TRAIT(INSERTS) : 0;
    if (!op_is(op, "sparse_tensor.convert"))
        return 0;
    const MlirValue source = mlirOperationGetOperand(op, 0);
    if (has_fixed_order(source) && order_of(encoding_of(source)) != order_of(encoding))
        return TRAIT(INSERTS) | TRAIT(SORTS);
    return encoding_of(source).ptr ? 0 : TRAIT(INSERTS);
}

Traits op_curated_traits(MlirOperation op) {
    if (op_is(op, "func.return"))
        return returns_borrowed_memory(op) ? TRAIT(BORROWED) : 0;
    if (refolds(op) || only_names_dims(op))
        return TRAIT(REFOLDS);
    if (!mlirOperationGetNumResults(op)) {
        const bool is_last = !mlirOperationGetNextInBlock(op).ptr;
        return (is_idle_loop(is_last ? mlirOperationGetParentOperation(op) : op) ? TRAIT(UNUSED)
                                                                                 : 0) |
               (is_in_cycle(op) ? TRAIT(LOOP) : 0) | loop_traits(op);
    }
    return (op_is_in(op, OPS_LOOP) && yields_fresh_tensor(op) ? TRAIT(FRESH_YIELD) : 0) |
           (op_is_in(op, OPS_ALLOCATING) && is_local(op) ? TRAIT(LOCAL) : 0) |
           (op_is_in(op, OPS_PROFILED) ? element_traits(op) : 0) | loop_traits(op) |
           (expands(op) ? TRAIT(EXPANDS) : 0) | sparse_traits(op);
}
