// Each dimension of each shaped value has a cell, and values that must have one size share one.
// The indexing maps of structured ops then carry sizes from cell to cell, until nothing changes.
// What is left open gets the usual size, so sizes that are tied in ways not known here agree too.
#include "values/sizes.h"

#include "ir/op.h"

#include <mlir-c/AffineExpr.h>
#include <mlir-c/BuiltinAttributes.h>
#include <mlir-c/BuiltinTypes.h>
#include <mlir-c/Dialect/Linalg.h>

enum { MOST_LOOPS = 32, MOST_ROUNDS = 16, WINDOW = 3 };

typedef enum { ONLY_KNOWN, WITH_WINDOWS, WITH_USUAL } Boldness;

typedef struct {
    Arena *arena;
    Map cells; // from a value to its sizes
    int64_t usual;
    Boldness boldness;
    bool has_changed;
} Sizing;

static intptr_t rank_of(MlirValue value) {
    const MlirType type = mlirValueGetType(value);
    return mlirTypeIsAShaped(type) && mlirShapedTypeHasRank(type) ? mlirShapedTypeGetRank(type) : 0;
}

static int64_t *cells_of(Sizing *sizing, MlirValue value) {
    int64_t *cells = map_get(&sizing->cells, KEY_OF(value));
    if (!cells) {
        cells = NEW_ARRAY(sizing->arena, int64_t, (size_t)rank_of(value));
        for (intptr_t i = 0; i < rank_of(value); i++)
            cells[i] = mlirShapedTypeGetDimSize(mlirValueGetType(value), i);
        map_put(&sizing->cells, KEY_OF(value), cells);
    }
    return cells;
}

static void settle(Sizing *sizing, int64_t *cell, int64_t size) {
    if (*cell == SIZE_DYNAMIC && size != SIZE_DYNAMIC) {
        *cell = size;
        sizing->has_changed = true;
    }
}

static void tie(Sizing *sizing, int64_t *left, int64_t *right) {
    settle(sizing, left, *right);
    settle(sizing, right, *left);
}

static void tie_values(Sizing *sizing, MlirValue left, MlirValue right, bool may_broadcast) {
    int64_t *ours = cells_of(sizing, left), *theirs = cells_of(sizing, right);
    for (intptr_t i = 0; rank_of(left) == rank_of(right) && i < rank_of(left); i++)
        if (!may_broadcast || (ours[i] != 1 && theirs[i] != 1))
            tie(sizing, &ours[i], &theirs[i]);
}

static void tie_all(Sizing *sizing, MlirOperation op) {
    const intptr_t count = mlirOperationGetNumOperands(op);
    const bool may_broadcast = text_starts_with(op_name(op), "tosa.");
    for (intptr_t i = 0; i < count; i++)
        tie_values(sizing, mlirOperationGetOperand(op, i),
                   mlirOperationGetNumResults(op) ? mlirOperationGetResult(op, 0)
                                                  : mlirOperationGetOperand(op, count - 1),
                   may_broadcast);
}

// The cell that a `dim` op reads, or NULL.
static int64_t *cell_read_by(Sizing *sizing, MlirValue size) {
    const MlirOperation query = value_definition(size);
    if (mlirOperationIsNull(query) || !op_is_among(query, "size-queries"))
        return NULL;
    const MlirValue shaped = mlirOperationGetOperand(query, 0);
    const MlirOperation constant = value_definition(mlirOperationGetOperand(query, 1));
    const MlirAttribute value =
        mlirOperationIsNull(constant) ? mlirAttributeGetNull() : op_attribute(constant, "value");
    if (mlirAttributeIsNull(value) || !mlirAttributeIsAInteger(value))
        return NULL;
    const int64_t index = mlirIntegerAttrGetValueInt(value);
    return index >= 0 && index < rank_of(shaped) ? cells_of(sizing, shaped) + index : NULL;
}

static void tie_allocation(Sizing *sizing, MlirOperation op) {
    const MlirValue result = mlirOperationGetResult(op, 0);
    for (intptr_t i = 0, next = 0; i < rank_of(result) && next < mlirOperationGetNumOperands(op);
         i++) {
        int64_t *cell = mlirShapedTypeIsDynamicDim(mlirValueGetType(result), i)
                            ? cell_read_by(sizing, mlirOperationGetOperand(op, next++))
                            : NULL;
        if (cell)
            tie(sizing, cell, cells_of(sizing, result) + i);
    }
}

typedef struct {
    MlirOperation op;
    MlirAttribute maps;
    int64_t extents[MOST_LOOPS];
    intptr_t loop_count;
    intptr_t operand_count;
} StructuredNest;

static MlirAffineMap map_at(const StructuredNest *nest, intptr_t operand) {
    return mlirAffineMapAttrGetValue(mlirArrayAttrGetElement(nest->maps, operand));
}

static bool nest_of(MlirOperation op, StructuredNest *nest) {
    if (!text_starts_with(op_name(op), "linalg."))
        return false;
    *nest = (StructuredNest){op, mlirLinalgGetIndexingMapsAttribute(op),
                             .operand_count = mlirOperationGetNumOperands(op)};
    if (mlirAttributeIsNull(nest->maps) || !nest->operand_count ||
        mlirArrayAttrGetNumElements(nest->maps) != nest->operand_count)
        return false;
    nest->loop_count = mlirAffineMapGetNumDims(map_at(nest, 0));
    for (size_t i = 0; i < MOST_LOOPS; i++)
        nest->extents[i] = SIZE_DYNAMIC;
    return nest->loop_count <= MOST_LOOPS;
}

// Whether the last operand, which the op writes, does not depend on that loop.
static bool is_reduced(const StructuredNest *nest, intptr_t loop) {
    const MlirAffineMap map = map_at(nest, nest->operand_count - 1);
    for (intptr_t i = 0; i < mlirAffineMapGetNumResults(map); i++)
        if (mlirAffineExprIsFunctionOfDim(mlirAffineMapGetResult(map, i), loop))
            return false;
    return true;
}

// At the last iteration of each loop. SIZE_DYNAMIC while an extent is not known.
static int64_t last_index(const StructuredNest *nest, MlirAffineExpr index) {
    if (mlirAffineExprIsAConstant(index))
        return mlirAffineConstantExprGetValue(index);
    if (mlirAffineExprIsADim(index)) {
        const int64_t extent = nest->extents[mlirAffineDimExprGetPosition(index)];
        return extent == SIZE_DYNAMIC ? SIZE_DYNAMIC : extent - 1;
    }
    if (!mlirAffineExprIsAAdd(index) && !mlirAffineExprIsAMul(index))
        return SIZE_DYNAMIC;
    const int64_t left = last_index(nest, mlirAffineBinaryOpExprGetLHS(index));
    const int64_t right = last_index(nest, mlirAffineBinaryOpExprGetRHS(index));
    if (left < 0 || right < 0 || left > INT32_MAX || right > INT32_MAX)
        return SIZE_DYNAMIC;
    return mlirAffineExprIsAAdd(index) ? left + right : left * right;
}

// In `d0 + d1`, the loop that is reduced runs over a window, which is small.
static void open_windows(StructuredNest *nest, MlirAffineExpr index) {
    for (intptr_t loop = 0; loop < nest->loop_count; loop++)
        if (nest->extents[loop] == SIZE_DYNAMIC && mlirAffineExprIsFunctionOfDim(index, loop) &&
            is_reduced(nest, loop))
            nest->extents[loop] = WINDOW;
}

static void exchange(Sizing *sizing, StructuredNest *nest, bool opens_windows) {
    for (intptr_t operand = 0; operand < nest->operand_count; operand++) {
        const MlirValue value = mlirOperationGetOperand(nest->op, operand);
        const MlirAffineMap map = map_at(nest, operand);
        int64_t *cells = cells_of(sizing, value);
        for (intptr_t i = 0; i < rank_of(value) && i < mlirAffineMapGetNumResults(map); i++) {
            const MlirAffineExpr index = mlirAffineMapGetResult(map, i);
            const int64_t last = last_index(nest, index);
            if (mlirAffineExprIsAConstant(index))
                continue;
            settle(sizing, &cells[i], last == SIZE_DYNAMIC ? SIZE_DYNAMIC : last + 1);
            if (!mlirAffineExprIsADim(index) && opens_windows)
                open_windows(nest, index);
            else if (mlirAffineExprIsADim(index) && last == SIZE_DYNAMIC)
                nest->extents[mlirAffineDimExprGetPosition(index)] = cells[i];
        }
    }
}

// With a static input, a convolution's output is as large as that allows.
static void fit_outputs(Sizing *sizing, StructuredNest *nest) {
    const MlirValue input = mlirOperationGetOperand(nest->op, 0);
    const MlirAffineMap map = map_at(nest, 0);
    for (intptr_t i = 0; i < rank_of(input) && i < mlirAffineMapGetNumResults(map); i++) {
        const MlirAffineExpr index = mlirAffineMapGetResult(map, i);
        const int64_t size = cells_of(sizing, input)[i];
        for (intptr_t loop = 0; size != SIZE_DYNAMIC && loop < nest->loop_count; loop++) {
            int64_t *extent = &nest->extents[loop];
            if (*extent != SIZE_DYNAMIC || !mlirAffineExprIsFunctionOfDim(index, loop))
                continue;
            *extent = size < INT16_MAX ? size : INT16_MAX;
            while (*extent > 1 && last_index(nest, index) >= size)
                --*extent;
        }
    }
}

static void tie_nest(Sizing *sizing, StructuredNest *nest) {
    const intptr_t results = mlirOperationGetNumResults(nest->op);
    for (intptr_t i = 0; i < results && results <= nest->operand_count; i++)
        tie_values(sizing, mlirOperationGetResult(nest->op, i),
                   mlirOperationGetOperand(nest->op, nest->operand_count - results + i), false);
    exchange(sizing, nest, false);
    if (sizing->boldness >= WITH_WINDOWS) {
        exchange(sizing, nest, true);
        fit_outputs(sizing, nest);
    }
    for (intptr_t loop = 0; sizing->boldness == WITH_USUAL && loop < nest->loop_count; loop++)
        if (nest->extents[loop] == SIZE_DYNAMIC)
            nest->extents[loop] = sizing->usual;
    exchange(sizing, nest, false);
}

static void visit(MlirOperation op, void *data) {
    StructuredNest nest;
    if (nest_of(op, &nest))
        tie_nest(data, &nest);
    else if (op_is_among(op, "allocations"))
        tie_allocation(data, op);
    else if (op_is_among(op, "same-sizes"))
        tie_all(data, op);
}

// A static stride leaves room for only so many elements in the dimension after it.
static int64_t room_in(const ValueType *type, size_t dimension, int64_t usual) {
    if (!type->has_layout || !dimension || type->strides[dimension] <= 0)
        return usual;
    const int64_t room = type->strides[dimension - 1] == SIZE_DYNAMIC
                             ? 0
                             : type->strides[dimension - 1] / type->strides[dimension];
    return room > 0 && room < usual ? room : usual;
}

void sizes_choose(MlirOperation function, FunctionCall *call, int64_t usual) {
    Sizing sizing = {arena_new(), .usual = usual};
    sizing.cells.arena = sizing.arena;
    const MlirBlock body = op_body(function);
    VEC_EACH(argument, &call->arguments) {
        const MlirValue value = mlirBlockGetArgument(body, argument - call->arguments.items);
        map_put(&sizing.cells, KEY_OF(value), argument->array.sizes);
        for (size_t i = 0; i < argument->type.rank; i++)
            sizing.usual = room_in(&argument->type, i, sizing.usual);
    }
    for (; sizing.boldness <= WITH_USUAL; sizing.boldness++) {
        sizing.has_changed = true;
        for (size_t round = 0; sizing.has_changed && round < MOST_ROUNDS; round++) {
            sizing.has_changed = false;
            op_walk(function, visit, &sizing);
        }
    }
    VEC_EACH(argument, &call->arguments)
        for (size_t i = 0; i < argument->array.rank; i++)
            settle(&sizing, &argument->array.sizes[i], sizing.usual);
    arena_free(sizing.arena);
}

double sizes_reduced(MlirOperation op, int64_t unknown) {
    StructuredNest nest;
    if (!nest_of(op, &nest))
        return 0;
    Sizing sizing = {.arena = arena_new()};
    sizing.cells.arena = sizing.arena;
    exchange(&sizing, &nest, false);
    arena_free(sizing.arena);
    double terms = 1;
    for (intptr_t loop = 0; loop < nest.loop_count; loop++)
        if (is_reduced(&nest, loop))
            terms *= (double)(nest.extents[loop] == SIZE_DYNAMIC ? unknown : nest.extents[loop]);
    return terms;
}
