// The C API cannot look into EmitC's types, so they are judged by their text, each once.
#include "exec/emitc/printable.h"

#include "base/map.h"
#include "base/regex.h"
#include "exec/emitc/programs.h"
#include "ir/op.h"
#include "values/functions.h"

#include <mlir-c/BuiltinAttributes.h>
#include <mlir-c/BuiltinTypes.h>

typedef struct {
    Arena *arena;
    const Module *module;
    bool declares_at_top;
    Map printable; // types
    const char *refusal;
    MlirOperation refused;
} PrintCheck;

MlirType emitc_signature(MlirOperation op) {
    return op_is(op, "func.func") || op_is(op, "emitc.func") ? op_function_type(op)
                                                             : (MlirType){NULL};
}

static const char *type_refusal(PrintCheck *check, MlirType type) {
    if (map_get(&check->printable, KEY_OF(type)))
        return NULL;
    const char *text = type_print(check->arena, type);
    if (!regex_test(emitc_facts("types")->text, text))
        return text_format(check->arena, "C has no type for `%s`", text);
    map_put(&check->printable, KEY_OF(type), text);
    return NULL;
}

static const char *attribute_refusal(PrintCheck *check, MlirAttribute attribute) {
    if (mlirAttributeIsAArray(attribute)) {
        const char *refusal = NULL;
        for (intptr_t i = 0; !refusal && i < mlirArrayAttrGetNumElements(attribute); i++)
            refusal = attribute_refusal(check, mlirArrayAttrGetElement(attribute, i));
        return refusal;
    }
    if (mlirAttributeIsAType(attribute))
        return type_refusal(check, mlirTypeAttrGetValue(attribute));
    if (mlirAttributeIsAFloat(attribute))
        return type_refusal(check, mlirAttributeGetType(attribute));
    if (mlirAttributeIsAInteger(attribute) || mlirAttributeIsADenseIntElements(attribute) ||
        mlirAttributeIsADenseFPElements(attribute) || mlirAttributeIsASymbolRef(attribute))
        return NULL;
    const char *text = attribute_print(check->arena, attribute);
    return text_starts_with(text, "#emitc.opaque<")
               ? NULL
               : text_format(check->arena, "C has no constant for `%s`", text);
}

static bool is_emitc_type(const PrintCheck *check, MlirType type, const char *name) {
    return text_starts_with(type_print(check->arena, type), name);
}

static const char *body_refusal(PrintCheck *check, MlirOperation function) {
    const char *refusal = NULL;
    size_t blocks = 0;
    EACH_BLOCK(block, mlirOperationGetRegion(function, 0)) {
        for (intptr_t i = 0; !refusal && i < mlirBlockGetNumArguments(block); i++) {
            const MlirType type = mlirValueGetType(mlirBlockGetArgument(block, i));
            refusal = is_emitc_type(check, type, "!emitc.lvalue<") ||
                              (blocks && is_emitc_type(check, type, "!emitc.array<"))
                          ? text_format(check->arena, "C cannot pass a `%s`",
                                        type_print(check->arena, type))
                          : type_refusal(check, type);
        }
        blocks++;
    }
    return refusal || blocks < 2 || check->declares_at_top
               ? refusal
               : "a function with several blocks is printed only with its variables at the top";
}

// The arguments of a `func.func` are printed from its body, so those of a declaration are not.
static const char *function_refusal(PrintCheck *check, MlirOperation function, MlirType signature) {
    const char *refusal = NULL;
    for (intptr_t i = 0; !refusal && i < mlirFunctionTypeGetNumResults(signature); i++) {
        const MlirType type = mlirFunctionTypeGetResult(signature, i);
        refusal = is_emitc_type(check, type, "!emitc.array<")
                      ? "a C function cannot return an array"
                      : type_refusal(check, type);
    }
    const intptr_t inputs =
        op_is(function, "emitc.func") ? mlirFunctionTypeGetNumInputs(signature) : 0;
    for (intptr_t i = 0; !refusal && i < inputs; i++)
        refusal = type_refusal(check, mlirFunctionTypeGetInput(signature, i));
    return refusal ? refusal : body_refusal(check, function);
}

static const char *call_refusal(const PrintCheck *check, MlirOperation call) {
    const MlirOperation callee = function_callee(check->module, call);
    return callee.ptr && op_is(callee, "func.func") && !op_body(callee).ptr
               ? text_format(check->arena,
                             "`%s` is only declared, and as a `func.func` it is printed with an "
                             "empty body",
                             op_string(callee, "sym_name"))
               : NULL;
}

static const char *op_refusal(PrintCheck *check, MlirOperation op) {
    if (emitc_signature(op).ptr)
        return function_refusal(check, op, emitc_signature(op));
    const char *refusal = op_is(op, "func.call") ? call_refusal(check, op) : NULL;
    const MlirOperation parent = mlirOperationGetParentOperation(op);
    const bool is_inline = yaml_any_matches(emitc_facts("inline-ops"), op_name(op)) ||
                           (parent.ptr && op_is(parent, "emitc.expression"));
    for (intptr_t i = 0; !refusal && !is_inline && i < mlirOperationGetNumResults(op); i++)
        refusal = type_refusal(check, mlirValueGetType(mlirOperationGetResult(op, i)));
    const Yaml *names = yaml_get(emitc_facts("printed-attributes"), op_name(op));
    for (size_t i = 0; !refusal && i < yaml_count(names); i++) {
        const MlirAttribute attribute = op_attribute(op, yaml_at(names, i)->text);
        refusal = attribute.ptr ? attribute_refusal(check, attribute) : NULL;
    }
    return refusal;
}

static void check_op(MlirOperation op, void *data) {
    PrintCheck *check = data;
    if (!check->refusal && (check->refusal = op_refusal(check, op)))
        check->refused = op;
}

bool emitc_find_unprintable(Arena *arena, const Module *module, bool declares_at_top,
                            Failure *failure) {
    Arena *scratch = arena_new();
    PrintCheck check = {scratch, module, declares_at_top, .printable.arena = scratch};
    op_walk(module->op, check_op, &check);
    if (check.refusal) {
        failure->message = text_copy(arena, check.refusal);
        failure->span = module_span_of(module, check.refused);
    }
    arena_free(scratch);
    return check.refusal != NULL;
}
