#include "explain/mending.h"

#include "pipeline/print.h"
#include "repair/fix.h"
#include "report/diff_view.h"
#include "report/text.h"

Mending mending_find(Arena *arena, const Settings *settings, const Pair *pair) {
    Diagnostics left = {.arena = arena};
    const RepairRequest request = {settings, pair, 1, .allows_unsafe = true};
    const Repair repair = repair_pairs(arena, &request, &left);
    const RepairedModule *module = repair.modules.items;
    Mending mending = {repair.pipeline, module->module, .is_partial = repair.is_partial};
    Result *result = &mending.result;
    *result = (Result){.module = pair->module.source ? pair->module.source->path : NULL,
                       .target = module->target,
                       .pipeline = repair.pipeline ? pipeline_print(arena, repair.pipeline) : NULL};
    VEC_EACH(edit, &repair.edits)
        VEC_PUSH(arena, &result->edits,
                 (ResultEdit){edit_kind_name(edit->kind), edit->description, edit->reason});
    VEC_EACH(edit, &module->edits) {
        VEC_PUSH(arena, &result->edits, (ResultEdit){"module", edit->description, NULL});
        result->module_text = str_copy(arena, span_text(module->module));
        mending.is_unsafe |= edit->is_unsafe;
    }
    if (module->verdict) {
        result->verified = module->verdict->level;
        result->summary = text_copy(arena, module->verdict->summary);
        result->output = text_copy(arena, module->verdict->output);
    }
    arena_free(repair.shared);
    return mending;
}

void mending_print(Page *page, const Pair *pair, const Mending *mending) {
    Result result = mending->result;
    result.output = NULL;
    if (result.module_text) {
        const DiffLines diff =
            line_diff(page->buffer.arena, span_text(pair->module), span_text(mending->module));
        diff_view_lines(page, &diff, 0);
    }
    text_print_result(page, &result);
    if (mending->is_unsafe)
        page_paragraph(page, STYLE_WARNING, "The change to the module may change what it means.",
                       0);
}
