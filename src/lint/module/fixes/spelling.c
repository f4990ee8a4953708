// The text of the ops and types that several fixes write.
#include "lint/module/fixes/mender.h"

#include <mlir-c/AffineMap.h>
#include <mlir-c/BuiltinAttributes.h>
#include <mlir-c/BuiltinTypes.h>
#include <string.h>

const char *names_of(Mender *mender, ValueList values) {
    Texts names = {0};
    VEC_EACH(value, &values)
        VEC_PUSH(mender->arena, &names, NAME(mender, *value));
    return texts_join(mender->arena, &names, ", ");
}

const char *sizes_of(Mender *mender, MlirOperation allocation) {
    const MlirType type = mlirValueGetType(first_result(allocation));
    intptr_t next = (intptr_t)dependencies_of(mender->arena, allocation).count;
    const intptr_t count = mlirOperationGetNumOperands(allocation);
    ValueList sizes = {0};
    for (intptr_t i = 0; i < mlirShapedTypeGetRank(type) && next < count; i++)
        if (mlirShapedTypeIsDynamicDim(type, i))
            VEC_PUSH(mender->arena, &sizes, mlirOperationGetOperand(allocation, next++));
    mender->editor.has_failed |= next < count;
    return names_of(mender, sizes);
}

const char *dims_of(Mender *mender, MlirValue like, const char *name, const char **sizes) {
    const MlirType type = mlirValueGetType(like);
    const bool is_memref = mlirTypeIsAMemRef(type);
    Buffer text = {.arena = mender->arena};
    Texts names = {0};
    for (int i = 0; i < mlirShapedTypeGetRank(type); i++) {
        if (!mlirShapedTypeIsDynamicDim(type, i))
            continue;
        const char *axis = FRESH(mender, like, "axis"), *size = FRESH(mender, like, "size");
        buffer_format(&text, "%s = arith.constant %d : index\n%s = %s.dim %s, %s : %s\n", axis, i,
                      size, is_memref ? "memref" : "tensor", name, axis, TYPE(mender, like));
        VEC_PUSH(mender->arena, &names, size);
    }
    *sizes = texts_join(mender->arena, &names, ", ");
    return buffer_text(&text);
}

bool has_plain_layout(MlirType type) {
    if (!mlirTypeIsAMemRef(type))
        return false;
    const MlirAttribute layout = mlirMemRefTypeGetLayout(type);
    return mlirAttributeIsAAffineMap(layout) &&
           mlirAffineMapIsIdentity(mlirAffineMapAttrGetValue(layout));
}

const char *memref_like(Mender *mender, MlirType type, const int64_t *sizes, const char *space) {
    const bool is_memref = mlirTypeIsAMemRef(type);
    mender->editor.has_failed |= is_memref && !has_plain_layout(type);
    Buffer text = {.arena = mender->arena};
    buffer_add(&text, "memref<");
    for (intptr_t i = 0; i < mlirShapedTypeGetRank(type); i++) {
        const bool is_dynamic = mlirShapedTypeIsDynamicDim(type, i);
        if (is_dynamic && !sizes)
            buffer_add(&text, "?x");
        else
            buffer_format(&text, "%lldx",
                          (long long)(is_dynamic ? *sizes++ : mlirShapedTypeGetDimSize(type, i)));
    }
    buffer_add(&text, type_print(mender->arena, mlirShapedTypeGetElementType(type)));
    if (space && *space) {
        buffer_format(&text, ", %s", space);
    } else if (!space && is_memref && mlirMemRefTypeGetMemorySpace(type).ptr) {
        buffer_add(&text, ", ");
        mlirAttributePrint(mlirMemRefTypeGetMemorySpace(type), ir_append, &text);
    }
    buffer_add(&text, ">");
    return buffer_text(&text);
}

// Only the asynchronous form lowers, so unless a pass makes it, it gets a stream of its own.
const char *gpu_dealloc_of(Mender *mender, MlirValue buffer, bool is_synchronous) {
    const char *name = NAME(mender, buffer), *type = TYPE(mender, buffer);
    if (is_synchronous)
        return LINES(mender, "gpu.dealloc %s : %s", name, type);
    const char *idle = FRESH(mender, buffer, "idle"), *freed = FRESH(mender, buffer, "freed");
    return LINES(mender, "%s = gpu.wait async\n%s = gpu.dealloc async [%s] %s : %s\ngpu.wait [%s]",
                 idle, freed, idle, name, type, freed);
}

const char *registration_of(Mender *mender, const char *op, MlirValue buffer) {
    const MlirType type = mlirValueGetType(buffer);
    if (!mlirTypeIsAMemRef(type))
        return LINES(mender, "%s %s : %s", op, NAME(mender, buffer), TYPE(mender, buffer));
    const char *any = FRESH(mender, buffer, "any");
    const char *unranked = LINES(mender, "memref<*x%s>",
                                 type_print(mender->arena, mlirShapedTypeGetElementType(type)));
    return LINES(mender, "%s = memref.cast %s : %s to %s\n%s %s : %s", any, NAME(mender, buffer),
                 TYPE(mender, buffer), unranked, op, any, unranked);
}

void replace_gpu_op(Mender *mender, MlirOperation op, const char *text) {
    const MlirValue token = token_of(mender->arena, op);
    const ValueList earlier = dependencies_of(mender->arena, op);
    if (token.ptr && earlier.count != 1)
        text = LINES(mender, "%s%s%s = gpu.wait async%s", text ? text : "", text ? "\n" : "",
                     NAME(mender, token),
                     earlier.count ? LINES(mender, " [%s]", names_of(mender, earlier)) : "");
    else if (token.ptr)
        editor_rename_uses(&mender->editor, token, NAME(mender, earlier.items[0]));
    if (text)
        editor_replace(&mender->editor, op, text);
    else
        editor_remove(&mender->editor, op);
}

typedef struct {
    const Lexer *lexer;
    const char *name;
    size_t count;
} Namesakes;

static void count_namesakes(MlirOperation op, void *data) {
    Namesakes *namesakes = data;
    for (intptr_t i = 0; i < mlirOperationGetNumResults(op); i++) {
        const char *name = lexer_name_of(namesakes->lexer, mlirOperationGetResult(op, i));
        const size_t length = strlen(namesakes->name);
        namesakes->count +=
            name && strcspn(name, "#") == length && text_starts_with(name, namesakes->name);
    }
    for (intptr_t i = 0; i < mlirOperationGetNumRegions(op); i++)
        EACH_BLOCK(block, mlirOperationGetRegion(op, i))
            for (intptr_t j = 0; j < mlirBlockGetNumArguments(block); j++)
                namesakes->count +=
                    text_equal(lexer_name_of(namesakes->lexer, mlirBlockGetArgument(block, j)),
                               namesakes->name);
}

const char *name_for_outer_scope(Mender *mender, MlirValue value, MlirOperation scope) {
    Namesakes namesakes = {mender->editor.lexer, NAME(mender, value), 0};
    op_walk(scope, count_namesakes, &namesakes);
    if (namesakes.count < 2)
        return namesakes.name;
    const char *name = FRESH(mender, value, "hoisted");
    editor_rename_uses(&mender->editor, value, name);
    return name;
}
