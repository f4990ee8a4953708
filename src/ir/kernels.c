#include "ir/kernels.h"

#include "ir/op.h"

#include <inttypes.h>
#include <mlir-c/BuiltinAttributes.h>
#include <mlir-c/BuiltinTypes.h>
#include <string.h>

#define COPY_PREFIX "__spv__"

enum { DIMENSIONS = 3 };

static bool is_copy_of(MlirOperation copy, MlirOperation module) {
    const char *name = op_is(copy, "spirv.module") ? op_string(copy, "sym_name") : NULL;
    return name && text_starts_with(name, COPY_PREFIX) &&
           text_equal(name + sizeof COPY_PREFIX - 1, op_string(module, "sym_name"));
}

bool kernels_are_in_spirv(MlirOperation op) {
    if (!op_is(op, "gpu.module"))
        return false;
    EACH_OP(inner, mlirRegionGetFirstBlock(mlirOperationGetRegion(op, 0)))
        if (op_is(inner, "spirv.module"))
            return true;
    EACH_OP(sibling, mlirOperationGetBlock(op))
        if (is_copy_of(sibling, op))
            return true;
    return false;
}

static const char *size_text(Arena *arena, const int64_t size[DIMENSIONS]) {
    return text_format(arena, "%" PRId64 ",%" PRId64 ",%" PRId64, size[0], size[1], size[2]);
}

typedef struct {
    Arena *arena;
    MlirOperation kernel;
    Texts sizes; // "" for one that is not constant
} LaunchSearch;

static bool is_launch_of(MlirOperation op, MlirOperation kernel) {
    if (!op_is(op, "gpu.launch_func"))
        return false;
    const MlirAttribute symbol = op_attribute(op, "kernel");
    const MlirStringRef module = mlirSymbolRefAttrGetRootReference(symbol),
                        function = mlirSymbolRefAttrGetLeafReference(symbol);
    return str_is((Str){function.data, function.length}, op_string(kernel, "sym_name")) &&
           str_is((Str){module.data, module.length},
                  op_string(mlirOperationGetParentOperation(kernel), "sym_name"));
}

// The operands are the tokens to wait for, the sizes of the grid, and then those of a block.
static void add_launch(MlirOperation op, void *data) {
    LaunchSearch *search = data;
    if (!is_launch_of(op, search->kernel))
        return;
    const intptr_t first =
        mlirDenseI32ArrayGetElement(op_attribute(op, "operandSegmentSizes"), 0) + DIMENSIONS;
    int64_t size[DIMENSIONS];
    for (intptr_t i = 0; i < DIMENSIONS; i++) {
        const MlirOperation definition = value_definition(mlirOperationGetOperand(op, first + i));
        if (!definition.ptr || !text_ends_with(op_name(definition), ".constant")) {
            texts_add_once(search->arena, &search->sizes, "");
            return;
        }
        size[i] = mlirIntegerAttrGetValueInt(op_attribute(definition, "value"));
    }
    texts_add_once(search->arena, &search->sizes, size_text(search->arena, size));
}

const char *kernel_block_size(Arena *arena, MlirOperation kernel) {
    const MlirAttribute known = op_attribute(kernel, "known_block_size");
    if (known.ptr) {
        int64_t size[DIMENSIONS];
        for (intptr_t i = 0; i < DIMENSIONS; i++)
            size[i] = mlirDenseI32ArrayGetElement(known, i);
        return size_text(arena, size);
    }
    LaunchSearch search = {arena, kernel, {0}};
    op_walk(mlirOperationGetParentOperation(mlirOperationGetParentOperation(kernel)), add_launch,
            &search);
    return search.sizes.count > 1 ? "" : search.sizes.count ? search.sizes.items[0] : NULL;
}

static const char *environment_in(Arena *arena, MlirAttribute attribute) {
    const char *text = attribute_print(arena, attribute);
    return strstr(text, "#spirv.target_env<") ? text : NULL;
}

// The targets of the gpu.module count before the attribute of any op around.
static const char *environment_of(Arena *arena, MlirOperation op) {
    const char *text =
        environment_in(arena, op_attribute(mlirOperationGetParentOperation(op), "targets"));
    for (; op.ptr && !text; op = mlirOperationGetParentOperation(op))
        text = environment_in(arena, op_attribute(op, "spirv.target_env"));
    return text;
}

static void add_type(Arena *arena, KernelNeeds *needs, Map *seen, MlirType type) {
    if (map_get(seen, KEY_OF(type)))
        return;
    map_put(seen, KEY_OF(type), type.ptr);
    if (mlirTypeIsAMemRef(type))
        needs->are_for_opencl |= strstr(attribute_print(arena, mlirMemRefTypeGetMemorySpace(type)),
                                        "CrossWorkgroup") != NULL;
    if (mlirTypeIsAShaped(type))
        add_type(arena, needs, seen, mlirShapedTypeGetElementType(type));
    else if (mlirTypeIsAInteger(type) || mlirTypeIsAFloat(type))
        VEC_PUSH(arena, &needs->element_types, type_print(arena, type));
}

void kernel_needs_add(Arena *arena, KernelNeeds *needs, Map *seen, MlirOperation op) {
    for (intptr_t i = 0; i < mlirOperationGetNumOperands(op); i++)
        add_type(arena, needs, seen, mlirValueGetType(mlirOperationGetOperand(op, i)));
    if (!op_is(op, "gpu.func"))
        return;
    const MlirBlock body = mlirRegionGetFirstBlock(mlirOperationGetRegion(op, 0));
    for (intptr_t i = 0; body.ptr && i < mlirBlockGetNumArguments(body); i++)
        add_type(arena, needs, seen, mlirValueGetType(mlirBlockGetArgument(body, i)));
    if (!needs->environment)
        needs->environment = environment_of(arena, op);
    const MlirAttribute abi = op_attribute(op, "spirv.entry_point_abi");
    needs->are_for_opencl |= abi.ptr && !strstr(attribute_print(arena, abi), "workgroup_size");
    // Each look may walk the module, so it is made only where there is a SPIR-V environment.
    const char *size = needs->environment && !abi.ptr ? kernel_block_size(arena, op) : NULL;
    if (size)
        texts_add_once(arena, &needs->block_sizes, size);
}
