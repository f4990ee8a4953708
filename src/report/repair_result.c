#include "report/repair_result.h"

#include "pipeline/print.h"

static void add_edits(Arena *arena, const Repair *repair, const RepairedModule *module,
                      Result *result) {
    VEC_EACH(edit, &repair->edits)
        VEC_PUSH(arena, &result->edits,
                 (ResultEdit){edit_kind_name(edit->kind), edit->description, edit->reason});
    VEC_EACH(edit, &module->edits)
        VEC_PUSH(arena, &result->edits,
                 (ResultEdit){"module",
                              edit->is_unsafe ? text_format(arena, "%s (unsafe)", edit->description)
                                              : edit->description,
                              edit->reason});
}

Result result_of_repair(Arena *arena, const Repair *repair, const RepairedModule *module) {
    const Source *source = module->module.source;
    Result result = {.module = source ? source->path : NULL,
                     .target = module->target,
                     .pipeline = repair->pipeline ? pipeline_print(arena, repair->pipeline) : NULL,
                     .module_text =
                         module->edits.count ? str_copy(arena, span_text(module->module)) : NULL,
                     .is_built = repair->pipeline && !module->pair->pipeline};
    add_edits(arena, repair, module, &result);
    if (module->verdict)
        result_take_verdict(arena, &result, module->verdict);
    return result;
}
