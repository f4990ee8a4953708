#include "pipeline/parse.h"
#include "readers/pair.h"

Inputs inputs_read(Arena *arena, const Request *request, Diagnostics *errors) {
    Inputs inputs = {0};
    Pair pair = {.target = request->target, .entry = request->entry, .release = request->release};
    if (request->pipeline) {
        const Source *text = source_new(arena, "<command line>", str_of(request->pipeline));
        pair.pipeline = pipeline_parse(arena, excerpt_of(span_whole(text)), errors);
        if (!pair.pipeline)
            return inputs;
    }
    if (!request->paths.count && pair.pipeline)
        VEC_PUSH(arena, &inputs.pairs, pair);
    VEC_EACH(path, &request->paths) {
        const char *reason = NULL;
        const Source *source = source_read(arena, *path, &reason);
        if (!source) {
            diagnostic_bad_input(errors, (Span){0}, "cannot read `%s`: %s", *path, reason);
            continue;
        }
        pair.module = span_whole(source);
        VEC_PUSH(arena, &inputs.pairs, pair);
    }
    return inputs;
}
