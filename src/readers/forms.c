// Each form is what its reader's list would print if it were empty.
#include "readers/forms.h"

#include "pipeline/print.h"
#include "readers/code/cpp.h"
#include "readers/shell/flags.h"
#include "readers/spec/spec.h"

bool form_parse(const char *name, Form *form) {
    static const char *const NAMES[] = {"spec", "text", "flags", "cpp"};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        if (text_equal(name, NAMES[i])) {
            *form = (Form)i;
            return true;
        }
    }
    return false;
}

static char *items_of(Arena *arena, const Pipeline *pipeline, Node list, const char *separator) {
    Pieces pieces = {0};
    VEC_EACH(step, &pipeline->steps)
        VEC_PUSH(arena, &pieces, (Piece){step, NULL, ""});
    const Texts items = list.syntax->print(arena, &list, &pieces);
    return texts_join(arena, &items, separator);
}

static char *print_spec(Arena *arena, const Pipeline *pipeline, Target target) {
    Buffer spec = {.arena = arena};
    buffer_add(&spec, "version: 1\n");
    if (target != TARGET_UNSTATED)
        buffer_format(&spec, "target: %s\n", target_name(target));
    if (!text_equal(pipeline->root.name, "builtin.module"))
        buffer_format(&spec, "pipeline: %s", yaml_scalar(arena, pipeline_print(arena, pipeline)));
    else if (pipeline->steps.count)
        buffer_format(&spec, "passes:\n  %s",
                      items_of(arena, pipeline, (Node){.syntax = &YAML_BLOCK_SYNTAX}, "\n  "));
    else
        buffer_add(&spec, "passes: []");
    return buffer_text(&spec);
}

static char *print_form(Arena *arena, const Pipeline *pipeline, Target target, Form form) {
    if (form == FORM_SPEC)
        return print_spec(arena, pipeline, target);
    if (form == FORM_FLAGS)
        return items_of(arena, pipeline, (Node){.syntax = &FLAGS_SYNTAX, .prefix = "--"}, " ");
    if (form == FORM_CPP)
        return items_of(arena, pipeline, (Node){.syntax = &CPP_SYNTAX, .prefix = "pm."}, "\n");
    return pipeline_print(arena, pipeline);
}

char *pipeline_print_as(Arena *arena, const Pipeline *pipeline, Target target, Form form) {
    return text_format(arena, "%s\n", print_form(arena, pipeline, target, form));
}
