#include "lint/module_load.h"

const Module *module_load(const Lint *lint) {
    const Span text = lint->pair->module;
    const MlirContext context = ir_context_new(lint->pair->allows_unregistered_dialects);
    IrCapture capture;
    const Module *module = module_parse(lint->arena, context, text, &capture);
    if (module)
        return module;
    VEC_EACH(error, &capture.errors)
        diagnostic_add(lint->out, "invalid-module", SEVERITY_ERROR,
                       module_span_at(text, error->position), "%s", error->text);
    mlirContextDestroy(context);
    return NULL;
}
