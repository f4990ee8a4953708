// Traits are read through the C API alone, which knows types and attributes but
// not memory effects. So "constant" and "unused" follow values for a bounded
// number of ops, and go by op name where they would ask about effects.
#include "ir/traits.h"

#include "ir/op.h"

#include <mlir-c/AffineExpr.h>
#include <mlir-c/AffineMap.h>
#include <mlir-c/BuiltinAttributes.h>
#include <mlir-c/BuiltinTypes.h>
#include <mlir-c/Dialect/GPU.h>
#include <string.h>

enum { OPS_FOLLOWED = 16 };

static MlirStringRef name_of(MlirOperation op) {
    return mlirIdentifierStr(mlirOperationGetName(op));
}

static bool starts_with_any(MlirStringRef name, const char *const *prefixes) {
    for (; *prefixes; prefixes++) {
        const size_t length = strlen(*prefixes);
        if (name.length >= length && memcmp(name.data, *prefixes, length) == 0)
            return true;
    }
    return false;
}

#define NAMED(op, ...) starts_with_any(name_of(op), (const char *const[]){__VA_ARGS__, NULL})

static bool has_attribute(MlirOperation op, const char *name) {
    return !mlirAttributeIsNull(op_attribute(op, name));
}

static Traits scalar_traits(MlirType type) {
    if (mlirTypeIsAIndex(type))
        return TRAIT(INDEX);
    if (mlirTypeIsAComplex(type))
        return TRAIT(COMPLEX);
    if (!mlirTypeIsAFloat(type))
        return mlirTypeIsAInteger(type) && mlirIntegerTypeGetWidth(type) == 64 ? TRAIT(I64) : 0;
    const unsigned width = mlirFloatTypeGetWidth(type);
    if (width == 16)
        return TRAIT(FLOAT) | (mlirTypeIsABF16(type) ? TRAIT(BF16) : TRAIT(F16));
    return TRAIT(FLOAT) | (width == 8 ? TRAIT(F8) : 0) | (width < 8 ? TRAIT(F4) : 0);
}

static Traits layout_traits(MlirType memref) {
    const MlirAttribute layout = mlirMemRefTypeGetLayout(memref);
    if (mlirAttributeIsAAffineMap(layout))
        return mlirAffineMapIsIdentity(mlirAffineMapAttrGetValue(layout)) ? 0 : TRAIT(STRIDED);
    if (!mlirAttributeIsAStridedLayout(layout))
        return TRAIT(STRIDED);
    bool dynamic = mlirShapedTypeIsDynamicStrideOrOffset(mlirStridedLayoutAttrGetOffset(layout));
    for (intptr_t i = 0; i < mlirStridedLayoutAttrGetNumStrides(layout); i++)
        dynamic |= mlirShapedTypeIsDynamicStrideOrOffset(mlirStridedLayoutAttrGetStride(layout, i));
    return TRAIT(STRIDED) | (dynamic ? TRAIT(DYNAMIC_LAYOUT) : 0);
}

static Traits vector_traits(MlirType vector) {
    const int64_t rank = mlirShapedTypeGetRank(vector);
    bool has_unit_dim = false;
    for (intptr_t i = 0; i < rank && rank > 1; i++)
        has_unit_dim |= mlirShapedTypeGetDimSize(vector, i) == 1;
    return TRAIT(VECTOR) | (rank > 1 ? TRAIT(ND_VECTOR) : 0) | (rank == 0 ? TRAIT(RANK_0) : 0) |
           (has_unit_dim ? TRAIT(UNIT_DIM) : 0) |
           (mlirVectorTypeIsScalable(vector) ? TRAIT(SCALABLE) : 0);
}

// Only the passes for a device know the number of a space such as #gpu.address_space<workgroup>.
static bool has_named_space(MlirType memref) {
    const MlirAttribute space = mlirMemRefTypeGetMemorySpace(memref);
    return !mlirAttributeIsNull(space) && !mlirAttributeIsAInteger(space);
}

static Traits memory_traits(MlirType type) {
    const bool tensor = mlirTypeIsATensor(type);
    Traits traits = tensor ? TRAIT(TENSOR) : TRAIT(MEMREF);
    if (!mlirShapedTypeHasRank(type))
        return traits | TRAIT(UNRANKED);
    const int64_t rank = mlirShapedTypeGetRank(type);
    traits |= (rank > 1 ? TRAIT(ND_MEMORY) : 0) | (rank == 0 ? TRAIT(RANK_0) : 0);
    traits |= mlirShapedTypeHasStaticShape(type) ? 0 : TRAIT(DYNAMIC);
    if (!tensor)
        return traits | layout_traits(type) | (has_named_space(type) ? TRAIT(NAMED_SPACE) : 0);
    return traits |
           (mlirAttributeIsNull(mlirRankedTensorTypeGetEncoding(type)) ? 0 : TRAIT(SPARSE));
}

// Different passes replace the types of different dialects.
static Traits dialect_traits(MlirType type) {
    const MlirStringRef name = mlirDialectGetNamespace(mlirTypeGetDialect(type));
    const Str dialect = {name.data, name.length};
    if (str_is(dialect, "builtin") || str_is(dialect, "llvm") || str_is(dialect, "omp") ||
        str_is(dialect, "ptr"))
        return 0;
    if (str_is(dialect, "async"))
        return TRAIT(ASYNC);
    if (str_is(dialect, "sparse_tensor"))
        return TRAIT(SPARSE);
    return mlirTypeIsAGPUAsyncTokenType(type) ? TRAIT(GPU_TOKEN) : TRAIT(DIALECT_TYPE);
}

static Traits type_traits(MlirType type) {
    if (!mlirTypeIsAVector(type) && !mlirTypeIsATensor(type) && !mlirTypeIsAMemRef(type) &&
        !mlirTypeIsAUnrankedMemRef(type)) // other dialects have shaped types too
        return scalar_traits(type) | dialect_traits(type);
    const Traits element = scalar_traits(mlirShapedTypeGetElementType(type));
    if (mlirTypeIsAVector(type))
        return vector_traits(type) | element;
    return memory_traits(type) | (element & ~TRAIT(INDEX));
}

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

static bool has_folder(MlirOperation op) {
    return NAMED(op, "arith.", "index.", "math.", "affine.apply", "affine.min", "affine.max",
                 "vector.broadcast", "vector.insert", "vector.extract", "vector.shape_cast",
                 "vector.transpose", "vector.bitcast", "vector.from_elements", "vector.shuffle",
                 "tensor.extract", "tensor.from_elements", "complex.constant", "ub.poison",
                 "tosa.const", "llvm.mlir.constant", "memref.dim", "tensor.dim");
}

static bool is_static_size(MlirOperation op) {
    if (!NAMED(op, "memref.dim", "tensor.dim"))
        return false;
    const MlirType source = mlirValueGetType(mlirOperationGetOperand(op, 0));
    return mlirTypeIsAShaped(source) && mlirShapedTypeHasStaticShape(source);
}

// Whether folding alone would turn the value into a constant.
static bool is_constant(MlirValue value, int *budget) {
    if (!mlirValueIsAOpResult(value))
        return false;
    const MlirOperation op = mlirOpResultGetOwner(value);
    if (!has_folder(op))
        return false;
    for (intptr_t i = is_static_size(op); i < mlirOperationGetNumOperands(op); i++)
        if (--*budget > 0 && !is_constant(mlirOperationGetOperand(op, i), budget))
            return false;
    return true;
}

static bool holds_pure_body(MlirOperation op) {
    return !mlirOperationIsNull(op) && NAMED(op, "linalg.", "tensor.");
}

static bool may_have_effects(MlirOperation op) {
    if (mlirOperationGetNumRegions(op))
        return !holds_pure_body(op);
    return NAMED(op, "func.call", "llvm.", "gpu.a", "gpu.sh", "gpu.wait", "gpu.mem", "gpu.dealloc",
                 "gpu.launch", "async.", "nvgpu.", "nvvm.", "amdgpu.", "rocdl.", "memref.atomic",
                 "memref.realloc");
}

// Whether nothing reads the results but ops that are dead themselves.
static bool is_unused(MlirOperation op, int *budget) {
    if (mlirOperationGetNumResults(op) == 0 || may_have_effects(op))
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
    return mlirValueIsAOpResult(operand) &&
           NAMED(mlirOpResultGetOwner(operand), "memref.cast", "tensor.cast", "memref.subview",
                 "memref.expand_shape", "memref.collapse_shape", "memref.reinterpret_cast");
}

// A cast that only forgets sizes is folded into its users. A tensor argument becomes a memref of
// which nothing is known.
static Traits value_traits(MlirValue value) {
    const Traits traits = type_traits(mlirValueGetType(value));
    if (mlirValueIsABlockArgument(value)) {
        const MlirOperation owner = mlirBlockGetParentOperation(mlirBlockArgumentGetOwner(value));
        return traits |
               ((traits & TRAIT(TENSOR)) && NAMED(owner, "func.func") ? TRAIT(DYNAMIC_LAYOUT) : 0);
    }
    const MlirOperation op = mlirOpResultGetOwner(value);
    if (!(traits & TRAIT(DYNAMIC)) || !NAMED(op, "memref.cast", "tensor.cast"))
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
    const bool is_derived =
        (operands & (TRAIT(TENSOR) | TRAIT(MEMREF))) && !NAMED(op, "memref.cast", "tensor.cast");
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
        is_unused(op, &budget) || (holds_pure_body(parent) && is_unused(parent, &budget));
    return traits | (is_dead ? TRAIT(UNUSED) : 0);
}

static bool has_mask_operand(MlirOperation op) {
    const MlirAttribute segments = op_attribute(op, "operandSegmentSizes");
    return !mlirAttributeIsNull(segments) && mlirAttributeIsADenseI32Array(segments) &&
           mlirDenseI32ArrayGetElement(segments, mlirDenseArrayGetNumElements(segments) - 1) > 0;
}

static bool is_zero(MlirValue value) {
    const MlirOperation op = value_definition(value);
    if (mlirOperationIsNull(op) || !NAMED(op, "arith.constant"))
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
    const intptr_t memory = NAMED(op, "vector.transfer_write");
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
    if (!NAMED(op, "memref.subview", "tensor."))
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

static Traits gpu_traits(MlirOperation op) {
    return (has_attribute(op, "uniform") ? TRAIT(UNIFORM) : 0) |
           (has_attribute(op, "targets") ? TRAIT(TARGETED) : 0) |
           (has_attribute(op, "hostShared") ? TRAIT(HOST_SHARED) : 0);
}

static Traits attribute_traits(MlirOperation op) {
    if (NAMED(op, "vector.transfer_"))
        return transfer_traits(op);
    if (NAMED(op, "gpu."))
        return gpu_traits(op);
    if (NAMED(op, "bufferization.to_tensor"))
        return has_attribute(op, "restrict") ? TRAIT(RESTRICT) : 0;
    if (NAMED(op, "memref.extract_strided_metadata"))
        return reads_static_metadata(op) ? TRAIT(CONSTANT) : 0;
    if (NAMED(op, "scf.parallel"))
        return (has_attribute(op, "mapping") ? TRAIT(MAPPED) : 0) |
               (has_zero_operand(op) ? TRAIT(ZERO_INDEX) : 0);
    if (NAMED(op, "affine.apply") && has_zero_operand(op)) // canonicalizing may leave nothing of it
        return TRAIT(ZERO_INDEX);
    if (NAMED(op, "affine."))
        return computes(op_attribute(op, "map")) ? TRAIT(COMPUTED_MAP) : 0;
    if (NAMED(op, "linalg.yield", "linalg.index")) // they go when the op around them does
        return operand_traits(mlirOperationGetParentOperation(op)) &
               (TRAIT(TENSOR) | TRAIT(SPARSE));
    if (NAMED(op, "linalg.generic"))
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
    if (NAMED(op, "llvm.", "nvvm.", "rocdl.", "builtin."))
        return 0;
    Traits traits = operand_traits(op);
    traits |= result_traits(op, traits) | slice_traits(op, traits);
    traits |= NAMED(op, "func.func", "gpu.func", "async.func") ? signature_traits(op)
                                                               : attribute_traits(op);
    return traits | (is_retyped(traits) ? TRAIT(RETYPED) : 0) |
           (mlirOperationGetNumRegions(op) ? TRAIT(REGIONS) : 0);
}
