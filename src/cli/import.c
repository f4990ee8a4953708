// `passlint import`.
#include "cli/commands.h"
#include "pipeline/edit.h"
#include "pipeline/print.h"
#include "readers/decoded.h"
#include "readers/forms.h"
#include "readers/given.h"
#include "readers/spec.h"
#include "report/report.h"

#include <string.h>

static const Pipeline *without_unknown_steps(Arena *arena, const Pipeline *pipeline,
                                             Diagnostics *errors) {
    Pipeline *known = pipeline_new(arena, pipeline->span);
    known->root = pipeline->root;
    VEC_EACH(step, &pipeline->steps) {
        if (step->is_opaque || strchr(step_print_nested(arena, step), UNKNOWN_MARK))
            diagnostic_bad_input(errors, step->extent,
                                 "passlint cannot tell which passes this adds")
                ->help = "the printed pipeline lacks them: add them by hand";
        else
            pipeline_append(arena, known, *step);
    }
    return known;
}

static void print_found(Arena *arena, const Found *found, Form form, Diagnostics *errors) {
    const Pipeline *pipeline = without_unknown_steps(arena, found->pair.pipeline, errors);
    fputs(pipeline_print_as(arena, pipeline, found->pair.target, form), stdout);
    if (form != FORM_SPEC)
        return;
    if (found->pair.release)
        printf("mlir: %d\n", found->pair.release);
    Texts inputs = {0};
    VEC_EACH(module, &found->modules)
        VEC_PUSH(arena, &inputs, yaml_scalar(arena, *module));
    if (inputs.count)
        printf("inputs: [%s]\n", texts_join(arena, &inputs, ", "));
    if (found->pair.entry)
        printf("verify: {entry: %s}\n", yaml_scalar(arena, found->pair.entry));
}

int command_import(Arena *arena, const Arguments *arguments) {
    const Request *request = &arguments->request;
    Report report = {.diagnostics.arena = arena};
    Map files = {.arena = arena};
    const Reading reading = {arena, &report.diagnostics, &files, .release = request->release};
    const Found *found = NULL;
    if (request->paths.count + (request->pipeline != NULL) == 1)
        found =
            given_pipeline(reading, request->pipeline ? request->pipeline : request->paths.items[0],
                           "", "<command line>");
    else
        diagnostic_bad_input(&report.diagnostics, (Span){0}, "`import` takes one file, or `-p`");
    Form form = FORM_SPEC;
    form_parse(arguments->form, &form);
    if (found)
        print_found(arena, found, form, &report.diagnostics);
    if (fflush(stdout) != 0)
        diagnostic_bad_input(&report.diagnostics, (Span){0}, "cannot write to standard output");
    if (!report.diagnostics.count)
        return EXIT_CLEAN;
    report_print(&report, "text", stderr);
    return EXIT_TROUBLE;
}
