// Traits are read through the C API alone, which knows types and attributes but
// not memory effects. So "constant" and "unused" follow values for a bounded
// number of ops, and go by rules/passes/op-families.yaml where they would ask about effects.
#include "ir/traits.h"

#include "ir/op.h"
#include "ir/op_families.h"
#include "ir/type_traits.h"

#include <mlir-c/AffineExpr.h>
#include <mlir-c/AffineMap.h>
#include <mlir-c/BuiltinAttributes.h>
#include <mlir-c/BuiltinTypes.h>

enum { OPS_FOLLOWED = 16 };

static Traits signature_traits(MlirOperation op) {
    const MlirAttribute holder = op_attribute(op, "function_type");
    if (mlirAttributeIsNull(holder) || !mlirAttributeIsAType(holder))
        return 0;
    const MlirType type = mlirTypeAttrGetValue(holder);
    if (!mlirTypeIsAFunction(type))
        return 0;
    Traits traits = 0;
    for (intptr_t i = 0; i < mlirFunctionTypeGetNumInputs(type); i++)
        traits |= type_traits(mlirFunctionTypeGetInput(type, i));
    for (intptr_t i = 0; i < mlirFunctionTypeGetNumResults(type); i++)
        traits |= type_traits(mlirFunctionTypeGetResult(type, i));
    const bool empty = mlirOperationGetNumRegions(op) == 0 ||
                       mlirBlockIsNull(mlirRegionGetFirstBlock(mlirOperationGetRegion(op, 0)));
    return traits | (empty ? TRAIT(DECLARATION) : 0);
}

static bool is_static_size(MlirOperation op) {
    if (!op_is_in(op, OPS_SIZE))
        return false;
    const MlirType source = mlirValueGetType(mlirOperationGetOperand(op, 0));
    return mlirTypeIsAShaped(source) && mlirShapedTypeHasStaticShape(source);
}

// Whether folding alone would turn the value into a constant.
static bool is_constant(MlirValue value, int *budget) {
    if (!mlirValueIsAOpResult(value))
        return false;
    const MlirOperation op = mlirOpResultGetOwner(value);
    if (!op_is_in(op, OPS_FOLDING))
        return false;
    for (intptr_t i = is_static_size(op); i < mlirOperationGetNumOperands(op); i++)
        if (--*budget > 0 && !is_constant(mlirOperationGetOperand(op, i), budget))
            return false;
    return true;
}

// Whether nothing reads the results but ops that are dead themselves.
static bool is_unused(MlirOperation op, int *budget) {
    if (mlirOperationGetNumResults(op) == 0 || op_may_have_effects(op))
        return false;
    for (intptr_t i = 0; i < mlirOperationGetNumResults(op); i++) {
        EACH_USER(user, mlirOperationGetResult(op, i))
        if (--*budget <= 0 || !is_unused(user, budget))
            return false;
    }
    return true;
}

// A view of a view, or of a cast, is what canonicalization merges.
static bool is_chained(MlirValue operand) {
    return mlirValueIsAOpResult(operand) && op_is_in(mlirOpResultGetOwner(operand), OPS_MERGING);
}

// A cast that only forgets sizes is folded into its users. A tensor argument becomes a memref of
// which nothing is known.
static Traits value_traits(MlirValue value) {
    const Traits traits = type_traits(mlirValueGetType(value));
    if (mlirValueIsABlockArgument(value)) {
        const MlirOperation owner = mlirBlockGetParentOperation(mlirBlockArgumentGetOwner(value));
        return traits |
               ((traits & TRAIT(TENSOR)) && op_is(owner, "func.func") ? TRAIT(DYNAMIC_LAYOUT) : 0);
    }
    const MlirOperation op = mlirOpResultGetOwner(value);
    if (!(traits & TRAIT(DYNAMIC)) || !op_is_in(op, OPS_CAST))
        return traits;
    const Traits source = type_traits(mlirValueGetType(mlirOperationGetOperand(op, 0)));
    return source & (TRAIT(DYNAMIC) | TRAIT(UNRANKED)) ? traits : traits & ~TRAIT(DYNAMIC);
}

static Traits operand_traits(MlirOperation op) {
    const intptr_t count = mlirOperationGetNumOperands(op);
    if (count == 0)
        return 0;
    Traits traits = TRAIT(OPERANDS) | TRAIT(CONSTANT);
    for (intptr_t i = 0; i < count; i++) {
        const MlirValue operand = mlirOperationGetOperand(op, i);
        const MlirType type = mlirValueGetType(operand);
        int budget = OPS_FOLLOWED;
        traits |= value_traits(operand);
        if (!mlirTypeIsAShaped(type) && !mlirTypeIsAIndex(type))
            traits |= TRAIT(SCALAR_OPERAND);
        if (is_constant(operand, &budget))
            continue;
        traits &= ~TRAIT(CONSTANT);
        traits |= mlirTypeIsAIndex(type) ? TRAIT(VARIABLE_INDEX) : 0;
        traits |= is_chained(operand) ? TRAIT(CHAINED) : 0;
    }
    return traits;
}

// The layout of a result follows from the operands, so only theirs is a trait.
static Traits result_traits(MlirOperation op, Traits operands) {
    const bool is_derived = (operands & (TRAIT(TENSOR) | TRAIT(MEMREF))) && !op_is_in(op, OPS_CAST);
    const Traits implied = TRAIT(DYNAMIC_LAYOUT) | (is_derived ? TRAIT(DYNAMIC) : 0);
    Traits traits = 0;
    for (intptr_t i = 0; i < mlirOperationGetNumResults(op); i++) {
        const MlirType type = mlirValueGetType(mlirOperationGetResult(op, i));
        traits |= TRAIT(RESULTS) | (type_traits(type) & ~implied);
        traits |= mlirTypeIsAShaped(type) ? 0 : TRAIT(SCALAR_RESULT);
    }
    const MlirOperation parent = mlirOperationGetParentOperation(op);
    int budget = OPS_FOLLOWED;
    const bool is_dead =
        is_unused(op, &budget) || (op_is_in(parent, OPS_PURE_BODY) && is_unused(parent, &budget));
    return traits | (is_dead ? TRAIT(UNUSED) : 0);
}

static bool has_mask_operand(MlirOperation op) {
    const MlirAttribute segments = op_attribute(op, "operandSegmentSizes");
    return !mlirAttributeIsNull(segments) && mlirAttributeIsADenseI32Array(segments) &&
           mlirDenseI32ArrayGetElement(segments, mlirDenseArrayGetNumElements(segments) - 1) > 0;
}

static bool is_zero(MlirValue value) {
    const MlirOperation op = value_definition(value);
    if (!op_is(op, "arith.constant"))
        return false;
    const MlirAttribute number = op_attribute(op, "value");
    return mlirAttributeIsAInteger(number) && mlirIntegerAttrGetValueInt(number) == 0;
}

static bool has_zero_operand(MlirOperation op) {
    for (intptr_t i = 0; i < mlirOperationGetNumOperands(op); i++)
        if (is_zero(mlirOperationGetOperand(op, i)))
            return true;
    return false;
}

// Whether the rows of an n-D transfer start at 0, so that a loop over them adds nothing to them.
static bool starts_at_zero(MlirOperation op) {
    const intptr_t memory = op_is(op, "vector.transfer_write");
    const MlirValue vector =
        memory ? mlirOperationGetOperand(op, 0) : mlirOperationGetResult(op, 0);
    const intptr_t rank =
        mlirShapedTypeGetRank(mlirValueGetType(mlirOperationGetOperand(op, memory)));
    const intptr_t rows = mlirShapedTypeGetRank(mlirValueGetType(vector)) - 1;
    bool is_at_zero = rows > 0 && rank > 1;
    for (intptr_t i = rank > rows ? rank - rows : 1; i < rank; i++)
        is_at_zero &= is_zero(mlirOperationGetOperand(op, memory + i));
    return is_at_zero;
}

// A transfer is split into single elements only if they lie apart, whatever the layout of the rows.
static bool has_packed_rows(MlirOperation op) {
    const MlirType type =
        mlirValueGetType(mlirOperationGetOperand(op, op_is(op, "vector.transfer_write")));
    if (!mlirTypeIsAMemRef(type) || !mlirAttributeIsAStridedLayout(mlirMemRefTypeGetLayout(type)))
        return false;
    const intptr_t rank = mlirShapedTypeGetRank(type);
    return rank == 0 ||
           mlirStridedLayoutAttrGetStride(mlirMemRefTypeGetLayout(type), rank - 1) == 1;
}

static Traits transfer_traits(MlirOperation op) {
    const MlirAttribute map = op_attribute(op, "permutation_map");
    const MlirAttribute in_bounds = op_attribute(op, "in_bounds");
    Traits traits =
        (has_mask_operand(op) ? TRAIT(MASKED) : 0) | (starts_at_zero(op) ? TRAIT(ZERO_INDEX) : 0);
    if (!mlirAttributeIsNull(map) && mlirAttributeIsAAffineMap(map) &&
        !mlirAffineMapIsMinorIdentity(mlirAffineMapAttrGetValue(map)))
        traits |= TRAIT(PERMUTED);
    if (mlirAttributeIsNull(in_bounds) || !mlirAttributeIsAArray(in_bounds))
        return traits;
    for (intptr_t i = 0; i < mlirArrayAttrGetNumElements(in_bounds); i++)
        if (!mlirBoolAttrGetValue(mlirArrayAttrGetElement(in_bounds, i)))
            traits |= TRAIT(OUT_OF_BOUNDS);
    return traits;
}

// Whether an index of the map is more than one of its inputs.
static bool computes(MlirAttribute holder) {
    if (mlirAttributeIsNull(holder) || !mlirAttributeIsAAffineMap(holder))
        return false;
    const MlirAffineMap map = mlirAffineMapAttrGetValue(holder);
    for (intptr_t i = 0; i < mlirAffineMapGetNumResults(map); i++)
        if (mlirAffineExprIsABinary(mlirAffineMapGetResult(map, i)))
            return true;
    return false;
}

static bool any_computes(MlirAttribute maps) {
    if (mlirAttributeIsNull(maps) || !mlirAttributeIsAArray(maps))
        return false;
    for (intptr_t i = 0; i < mlirArrayAttrGetNumElements(maps); i++)
        if (computes(mlirArrayAttrGetElement(maps, i)))
            return true;
    return false;
}

static Traits slice_traits(MlirOperation op, Traits operands) {
    if (!op_is_in(op, OPS_SLICE))
        return 0;
    const MlirAttribute offsets = op_attribute(op, "static_offsets");
    if (mlirAttributeIsNull(offsets) || !mlirAttributeIsADenseI64Array(offsets))
        return 0;
    const intptr_t count = mlirDenseArrayGetNumElements(offsets);
    Traits traits = count > 1 ? TRAIT(ZERO_INDEX) : 0;
    for (intptr_t i = 0; i < count; i++) {
        const int64_t offset = mlirDenseI64ArrayGetElement(offsets, i);
        if (mlirShapedTypeIsDynamicStrideOrOffset(offset) && (operands & TRAIT(VARIABLE_INDEX)))
            traits |= TRAIT(VARIABLE_OFFSET);
        if (offset && i < count - 1)
            traits &= ~TRAIT(ZERO_INDEX);
    }
    return traits;
}

// Whether a size or a stride that the type already gives is read. The results are the base, the
// offset, the sizes and the strides.
static bool reads_static_metadata(MlirOperation op) {
    enum { MOST_DIMS = 16 };
    const MlirType type = mlirValueGetType(mlirOperationGetOperand(op, 0));
    const intptr_t rank = mlirShapedTypeGetRank(type);
    int64_t values[2 + (2 * MOST_DIMS)];
    if (rank > MOST_DIMS || mlirLogicalResultIsFailure(mlirMemRefTypeGetStridesAndOffset(
                                type, &values[2 + rank], &values[1])))
        return false;
    for (intptr_t i = 0; i < rank; i++)
        values[2 + i] = mlirShapedTypeGetDimSize(type, i);
    for (intptr_t i = 1; i < 2 + (2 * rank); i++)
        if (!mlirShapedTypeIsDynamicStrideOrOffset(values[i]) &&
            !mlirOpOperandIsNull(mlirValueGetFirstUse(mlirOperationGetResult(op, i))))
            return true;
    return false;
}

static Traits attribute_traits(MlirOperation op) {
    if (op_is_in(op, OPS_TRANSFER))
        return transfer_traits(op);
    if (op_is(op, "memref.extract_strided_metadata"))
        return reads_static_metadata(op) ? TRAIT(CONSTANT) : 0;
    if (op_is(op, "scf.parallel"))
        return has_zero_operand(op) ? TRAIT(ZERO_INDEX) : 0;
    if (op_is(op, "affine.apply") && has_zero_operand(op)) // canonicalizing may leave nothing of it
        return TRAIT(ZERO_INDEX);
    if (op_is_in(op, OPS_AFFINE))
        return computes(op_attribute(op, "map")) ? TRAIT(COMPUTED_MAP) : 0;
    if (op_is_in(op, OPS_PART_OF_PARENT))
        return operand_traits(mlirOperationGetParentOperation(op)) &
               (TRAIT(TENSOR) | TRAIT(SPARSE));
    if (op_is(op, "linalg.generic"))
        return any_computes(op_attribute(op, "indexing_maps")) ? TRAIT(COMPUTED_MAP) : 0;
    return 0;
}

// Whether LLVM has other types for the op's values, so that converting it takes casts.
static bool is_retyped(Traits traits) {
    const Traits changed = TRAIT(INDEX) | TRAIT(MEMREF) | TRAIT(ND_VECTOR) | TRAIT(COMPLEX) |
                           TRAIT(F8) | TRAIT(F4) | TRAIT(DIALECT_TYPE) | TRAIT(GPU_TOKEN);
    return (traits & changed) || ((traits & TRAIT(VECTOR)) && (traits & TRAIT(RANK_0)));
}

Traits op_traits(MlirOperation op) {
    if (op_is_in(op, OPS_TRAITLESS))
        return 0;
    Traits traits = operand_traits(op);
    traits |= result_traits(op, traits) | slice_traits(op, traits) | op_marks(op);
    traits |= op_is_in(op, OPS_FUNCTION) ? signature_traits(op) : attribute_traits(op);
    if (op_is_in(op, OPS_TRANSFER) && has_packed_rows(op))
        traits &= ~(TRAIT(STRIDED) | TRAIT(DYNAMIC_LAYOUT));
    return traits | (is_retyped(traits) ? TRAIT(RETYPED) : 0) |
           (mlirOperationGetNumRegions(op) ? TRAIT(REGIONS) : 0);
}
