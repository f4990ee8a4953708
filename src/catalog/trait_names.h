// The facts about one op that change what a pass makes of it: the kinds of its operands and
// results, a few attributes, and whether it folds or is dead. ir/traits.h reads them from an op.
// The measured effects name traits, so the names are part of a stored format.
#pragma once

#include "base/text.h"

#include <stdint.h>

typedef uint64_t Traits;

// In order of how well each explains a difference: measuring breaks ties by it.
#define FOR_EACH_TRAIT(X)                 \
    X(SPARSE, "sparse")                   \
    X(TENSOR, "tensor")                   \
    X(ND_VECTOR, "nd-vector")             \
    X(VECTOR, "vector")                   \
    X(CONSTANT, "constant")               \
    X(MEMREF, "memref")                   \
    X(INDEX, "index")                     \
    X(COMPLEX, "complex")                 \
    X(ASYNC, "async")                     \
    X(GPU_TOKEN, "gpu-token")             \
    X(DIALECT_TYPE, "dialect-type")       \
    X(RANK_0, "rank-0")                   \
    X(UNRANKED, "unranked")               \
    X(PERMUTED, "permuted")               \
    X(OUT_OF_BOUNDS, "out-of-bounds")     \
    X(MASKED, "masked")                   \
    X(VARIABLE_OFFSET, "variable-offset") \
    X(VARIABLE_INDEX, "variable-index")   \
    X(ZERO_INDEX, "zero-index")           \
    X(NAMED_SPACE, "named-space")         \
    X(UNIT_DIM, "unit-dim")               \
    X(DYNAMIC_LAYOUT, "dynamic-layout")   \
    X(DYNAMIC, "dynamic")                 \
    X(STRIDED, "strided")                 \
    X(RESULTS, "results")                 \
    X(OPERANDS, "operands")               \
    X(SCALAR_RESULT, "scalar-result")     \
    X(SCALAR_OPERAND, "scalar-operand")   \
    X(ND_MEMORY, "nd-memory")             \
    X(SCALABLE, "scalable")               \
    X(FLOAT, "float")                     \
    X(I64, "i64")                         \
    X(F16, "f16")                         \
    X(BF16, "bf16")                       \
    X(F8, "f8")                           \
    X(F4, "f4")                           \
    X(UNIFORM, "uniform")                 \
    X(HOST_SHARED, "host-shared")         \
    X(RESTRICT, "restrict")               \
    X(DECLARATION, "declaration")         \
    X(COMPUTED_MAP, "computed-map")       \
    X(CHAINED, "chained")                 \
    X(MAPPED, "mapped")                   \
    X(TARGETED, "targeted")               \
    X(ENTRY_ABI, "entry-abi")             \
    X(RETYPED, "retyped")                 \
    X(REGIONS, "regions")                 \
    X(UNUSED, "unused")                   \
    X(IN_KERNEL, "in-kernel")             \
    X(FRESH_YIELD, "fresh-yield")         \
    X(BORROWED, "borrowed")               \
    X(LOCAL, "local")                     \
    X(REFOLDS, "refolds")                 \
    X(SINGLE, "single")                   \
    X(F64, "f64")                         \
    X(TRIVIAL, "trivial")                 \
    X(UNCALLED, "uncalled")               \
    X(EXPANDS, "expands")                 \
    X(INDEPENDENT, "independent")         \
    X(REDUCES, "reduces")                 \
    X(INSERTS, "inserts")                 \
    X(SORTS, "sorts")                     \
    X(LOOP, "loop")

#define TRAIT_POSITION(id, name) TRAIT_POSITION_##id,
enum { FOR_EACH_TRAIT(TRAIT_POSITION) TRAIT_COUNT };
#undef TRAIT_POSITION

#define TRAIT(id) ((Traits)1 << TRAIT_POSITION_##id)

// The last ones are never measured, and an op hands them to all that is made of it.
#define CURATED_TRAITS (~(TRAIT(FRESH_YIELD) - 1))

#define TRAIT_NAME(id, name) name,
static const char *const TRAIT_NAMES[TRAIT_COUNT] = {FOR_EACH_TRAIT(TRAIT_NAME)};
#undef TRAIT_NAME

// 0 for an unknown name.
Traits trait_named(Str name);
