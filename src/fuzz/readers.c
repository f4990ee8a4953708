// Each reader, with all that is done to what it finds: pairing, printing, and writing an edit back.
#include "fuzz/fuzz.h"
#include "pipeline/edit.h"
#include "readers/codebase/declarations.h"
#include "readers/codebase/learning.h"
#include "readers/files/ignore.h"
#include "readers/forms.h"
#include "readers/pairing.h"
#include "readers/writing/rewrite.h"

// The input's length chooses the edit.
static const Pipeline *edited(Arena *arena, const Pipeline *pipeline, size_t choice) {
    const size_t count = pipeline->steps.count, at = count ? choice / 5 % count : 0;
    if (!count || choice % 5 == 0)
        return pipeline_insert(arena, pipeline, at, step_new(arena, "cse", "gpu.module"));
    if (choice % 5 == 1)
        return pipeline_insert(arena, pipeline, at + 1, step_new(arena, "sccp", NULL));
    if (choice % 5 == 2)
        return pipeline_move(arena, pipeline, at, choice / 7 % count);
    if (choice % 5 == 3)
        return pipeline_remove(arena, pipeline, at, NULL);
    const Step step = step_with_option(arena, pipeline->steps.items[at], "top-down", "false");
    return pipeline_replace(arena, pipeline, at, &step, 1, NULL);
}

static void check_spans(const Pair *pair) {
    fuzz_check_span(pair->module);
    if (!pair->pipeline)
        return;
    fuzz_check_span(pair->pipeline->span);
    VEC_EACH(step, &pair->pipeline->steps) {
        fuzz_check_span(step->span);
        fuzz_check_span(step->extent);
        for (size_t i = 0; i < step->option_count; i++)
            fuzz_check_span(step->options[i].span);
        for (size_t i = 0; i < step->depth; i++)
            fuzz_check_span(step->anchors[i].span);
    }
}

static void run_reader(Arena *arena, const Source *input, Diagnostics *errors) {
    Map files = {.arena = arena};
    Reading reading = {arena, errors, .files = &files};
    Reader *by_name = reader_for_name(input->path);
    const Founds founds = reading_run(reading, by_name ? by_name : read_pasted, input);
    Inputs inputs = {0};
    VEC_EACH(found, &founds)
        pairing_add(&reading, &(Request){0}, found, &inputs);
    VEC_EACH(pair, &inputs.pairs)
        check_spans(pair);
    const Pair *pair = inputs.pairs.count ? &VEC_LAST(&inputs.pairs) : NULL;
    if (!pair || !pair->pipeline)
        return;
    pipeline_print_as(arena, pair->pipeline, pair->target, (Form)(input->length % (FORM_CPP + 1)));
    const Rewrite rewrite =
        rewrite_pipeline(arena, pair, edited(arena, pair->pipeline, input->length));
    VEC_EACH(edit, &rewrite.edits)
        fuzz_check_span(edit->span);
}

static void run_learning(Arena *arena, const Source *input, Diagnostics *errors) {
    (void)errors;
    Learning learning = learning_start(arena);
    learning_add(&learning, input->path, declarations_read(arena, input));
    learning_add(&learning, input->path, span_text(span_whole(input))); // as a forged cache
    const Codebase *codebase = learning_finish(&learning);
    VEC_EACH(name, &codebase->pass_names)
        fuzz_require(codebase_pass(codebase, *name)->summary, "each pass can be listed");
}

// A pattern of a .gitignore, a line end, and a path.
static void run_ignore(Arena *arena, const Source *input, Diagnostics *errors) {
    (void)errors;
    const char *pattern = str_copy(arena, span_text(source_line(input, 1)));
    const char *path = str_copy(arena, span_text(source_line(input, 2)));
    fuzz_require(ignore_matches(pattern, path, true) || !ignore_matches(pattern, path, false),
                 "what hides a file also hides a folder of that name");
}

const FuzzTarget FUZZ_TARGETS[] = {
    {"text", "readers/text/input", run_reader},
    {"spec", "readers/spec/input.yaml", run_reader},
    {"lit", "readers/lit/input.mlir", run_reader},
    {"shell", "readers/shell/input.sh", run_reader},
    {"make", "readers/make/input.mk", run_reader},
    {"cmake", "readers/cmake/input.cmake", run_reader},
    {"markdown", "readers/markdown/input.md", run_reader},
    {"cpp", "readers/cpp/input.cpp", run_reader},
    {"python", "readers/python/input.py", run_reader},
    {"bazel", "readers/bazel/input.bzl", run_reader},
    {"tablegen", "fuzz/tablegen/input.td", run_learning},
    {"registrations", "fuzz/registrations/input.cpp", run_learning},
    {"gitignore", "fuzz/gitignore/input", run_ignore},
    {NULL, NULL, NULL},
};
