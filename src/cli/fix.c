// `passlint fix`. Workers find the repairs, and this process alone writes files.
#include "repair/fix.h"
#include "cli/commands.h"
#include "cli/jobs.h"
#include "pipeline/print.h"

static void add_result(Arena *arena, const Repair *repair, const RepairedModule *module,
                       Report *report) {
    const Source *source = module->module.source;
    Result result = {.module = source ? source->path : NULL,
                     .target = module->target,
                     .pipeline = repair->pipeline ? pipeline_print(arena, repair->pipeline) : NULL,
                     .module_text =
                         module->edits.count ? str_copy(arena, span_text(module->module)) : NULL};
    VEC_EACH(edit, &repair->edits)
        VEC_PUSH(arena, &result.edits,
                 (ResultEdit){edit_kind_name(edit->kind), edit->description, edit->reason});
    VEC_EACH(edit, &module->edits)
        VEC_PUSH(arena, &result.edits, (ResultEdit){"module", edit->description, edit->reason});
    if (module->verdict)
        result_take_verdict(arena, &result, module->verdict);
    VEC_PUSH(arena, &report->results, result);
}

static void fix_pairs(Arena *arena, const Arguments *arguments, const Pair *pairs, size_t count,
                      Report *report) {
    const Repair repair =
        repair_pairs(arena, &arguments->settings, pairs, count, true, &report->diagnostics);
    VEC_EACH(module, &repair.modules)
        add_result(arena, &repair, module, report);
    arena_free(repair.shared);
}

int command_fix(Arena *arena, const Arguments *arguments) {
    Report report = jobs_run(arena, arguments, fix_pairs, ONE_JOB_A_PIPELINE);
    return jobs_conclude(arguments, &report);
}
