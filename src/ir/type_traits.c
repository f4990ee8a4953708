#include "ir/type_traits.h"

#include <mlir-c/AffineMap.h>
#include <mlir-c/BuiltinAttributes.h>
#include <mlir-c/BuiltinTypes.h>
#include <mlir-c/Dialect/GPU.h>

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

Traits type_traits(MlirType type) {
    if (!mlirTypeIsAVector(type) && !mlirTypeIsATensor(type) && !mlirTypeIsAMemRef(type) &&
        !mlirTypeIsAUnrankedMemRef(type)) // other dialects have shaped types too
        return scalar_traits(type) | dialect_traits(type);
    const Traits element = scalar_traits(mlirShapedTypeGetElementType(type));
    if (mlirTypeIsAVector(type))
        return vector_traits(type) | element;
    return memory_traits(type) | (element & ~TRAIT(INDEX));
}
