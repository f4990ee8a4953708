#include "report/report.h"

static Result copy_result(Arena *arena, const Result *from) {
    Result copy = {.module = text_copy(arena, from->module),
                   .target = from->target,
                   .pipeline = text_copy(arena, from->pipeline),
                   .module_text = text_copy(arena, from->module_text),
                   .verified = from->verified,
                   .summary = text_copy(arena, from->summary),
                   .output = text_copy(arena, from->output)};
    VEC_EACH(edit, &from->edits)
        VEC_PUSH(arena, &copy.edits,
                 (ResultEdit){text_copy(arena, edit->kind), text_copy(arena, edit->description),
                              text_copy(arena, edit->reason)});
    VEC_EACH(note, &from->notes)
        VEC_PUSH(arena, &copy.notes, text_copy(arena, *note));
    return copy;
}

static const Source *copy_source(Arena *arena, const Source *source) {
    return source_new(arena, source->path, span_text(span_whole(source)));
}

void report_append(Report *report, const Report *more, Map *sources) {
    Arena *arena = report->diagnostics.arena;
    diagnostics_append(&report->diagnostics, &more->diagnostics, sources);
    VEC_EACH(result, &more->results)
        VEC_PUSH(arena, &report->results, copy_result(arena, result));
    VEC_EACH(change, &more->changes)
        VEC_PUSH(
            arena, &report->changes,
            (FileChange){copy_source(arena, change->before), copy_source(arena, change->after)});
    report->checked += more->checked;
    report->skipped += more->skipped;
}
