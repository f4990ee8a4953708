// A name is looked up by a walk over the module's top level. Callers do so once for a function or
// a call, and only in modules that are about to be compiled.
#include "values/functions.h"

#include "base/embedded.h"
#include "ir/op.h"

#include <mlir-c/BuiltinAttributes.h>
#include <mlir-c/BuiltinTypes.h>
#include <mlir-c/Dialect/LLVM.h>

const Yaml *value_facts(const char *key) {
    return yaml_get(embedded_yaml("rules/analysis/values.yaml"), key);
}

bool op_is_among(MlirOperation op, const char *key) {
    return yaml_any_matches(value_facts(key), op_name(op));
}

bool value_is_buffer(MlirValue value) {
    const MlirType type = mlirValueGetType(value);
    return mlirTypeIsAMemRef(type) || mlirTypeIsAUnrankedMemRef(type) ||
           mlirTypeIsALLVMPointerType(type);
}

static MlirOperation find_in(MlirOperation module, MlirAttribute name) {
    const MlirBlock body = op_body(module);
    if (mlirBlockIsNull(body))
        return (MlirOperation){NULL};
    EACH_OP(op, body) {
        if (mlirAttributeEqual(op_attribute(op, "sym_name"), name) &&
            !mlirAttributeIsNull(op_attribute(op, "function_type")))
            return op;
    }
    EACH_OP(op, body) {
        const MlirOperation inner = op_is(op, "builtin.module") || op_is(op, "gpu.module")
                                        ? find_in(op, name)
                                        : (MlirOperation){NULL};
        if (!mlirOperationIsNull(inner))
            return inner;
    }
    return (MlirOperation){NULL};
}

MlirOperation function_named(const Module *module, const char *name) {
    return find_in(module->op, mlirStringAttrGet(module->context, ir_string(name)));
}

MlirOperation function_callee(const Module *module, MlirOperation op) {
    const MlirAttribute callee =
        op_attribute(op, op_is(op, "gpu.launch_func") ? "kernel" : "callee");
    if (mlirAttributeIsNull(callee) || !mlirAttributeIsASymbolRef(callee))
        return (MlirOperation){NULL};
    return find_in(module->op,
                   mlirStringAttrGet(module->context, mlirSymbolRefAttrGetLeafReference(callee)));
}
