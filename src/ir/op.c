#include "ir/op.h"

#include <mlir-c/BuiltinAttributes.h>
#include <string.h>

// MLIR stores every string attribute, op names among them, with a NUL after it.
const char *op_name(MlirOperation op) { return mlirIdentifierStr(mlirOperationGetName(op)).data; }

bool op_is(MlirOperation op, const char *name) {
    return !mlirOperationIsNull(op) && strcmp(op_name(op), name) == 0;
}

MlirAttribute op_attribute(MlirOperation op, const char *name) {
    return mlirOperationGetAttributeByName(op, ir_string(name));
}

const char *op_string(MlirOperation op, const char *name) {
    const MlirAttribute attribute = op_attribute(op, name);
    if (mlirAttributeIsNull(attribute) || !mlirAttributeIsAString(attribute))
        return NULL;
    const MlirStringRef value = mlirStringAttrGetValue(attribute);
    return value.length ? value.data : "";
}

MlirBlock op_body(MlirOperation op) {
    return mlirOperationGetNumRegions(op) ? mlirRegionGetFirstBlock(mlirOperationGetRegion(op, 0))
                                          : (MlirBlock){NULL};
}

MlirType op_function_type(MlirOperation function) {
    return mlirTypeAttrGetValue(op_attribute(function, "function_type"));
}

bool op_holds(MlirOperation outer, MlirOperation inner) {
    while (inner.ptr && inner.ptr != outer.ptr)
        inner = mlirOperationGetParentOperation(inner);
    return inner.ptr != NULL;
}

bool op_is_invariant(MlirOperation op, MlirOperation outer) {
    for (intptr_t i = 0; i < mlirOperationGetNumOperands(op); i++)
        if (op_holds(outer,
                     mlirBlockGetParentOperation(value_block(mlirOperationGetOperand(op, i)))))
            return false;
    return true;
}

MlirOperation value_definition(MlirValue value) {
    return value.ptr && mlirValueIsAOpResult(value) ? mlirOpResultGetOwner(value)
                                                    : (MlirOperation){NULL};
}

MlirBlock value_block(MlirValue value) {
    return mlirValueIsAOpResult(value) ? mlirOperationGetBlock(mlirOpResultGetOwner(value))
                                       : mlirBlockArgumentGetOwner(value);
}

void op_walk(MlirOperation op, void (*visit)(MlirOperation op, void *data), void *data) {
    visit(op, data);
    for (intptr_t i = 0, count = mlirOperationGetNumRegions(op); i < count; i++)
        EACH_BLOCK(block, mlirOperationGetRegion(op, i))
            EACH_OP(inner, block)
                op_walk(inner, visit, data);
}

char *op_print(Arena *arena, MlirOperation op) {
    Buffer buffer = {.arena = arena};
    mlirOperationPrint(op, ir_append, &buffer);
    return buffer_text(&buffer);
}

char *type_print(Arena *arena, MlirType type) {
    Buffer buffer = {.arena = arena};
    mlirTypePrint(type, ir_append, &buffer);
    return buffer_text(&buffer);
}

char *attribute_print(Arena *arena, MlirAttribute attribute) {
    Buffer buffer = {.arena = arena};
    if (attribute.ptr)
        mlirAttributePrint(attribute, ir_append, &buffer);
    return buffer_text(&buffer);
}

char *dialect_of(Arena *arena, const char *name) {
    return str_copy(arena, (Str){name, strcspn(name, ".")});
}

MlirStringRef ir_string(const char *text) { return mlirStringRefCreateFromCString(text); }

void ir_append(MlirStringRef text, void *buffer) {
    buffer_add_str(buffer, (Str){text.data, text.length});
}
