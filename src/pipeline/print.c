#include "pipeline/print.h"

#include "base/buffer.h"

char *option_print(Arena *arena, const Option *option) {
    return option->value ? text_format(arena, "%s=%s", option->key, option->value)
                         : text_copy(arena, option->key);
}

char *step_print_options(Arena *arena, const Step *step) {
    Texts options = {0};
    for (size_t i = 0; i < step->option_count; i++)
        VEC_PUSH(arena, &options, option_print(arena, &step->options[i]));
    return texts_join(arena, &options, " ");
}

char *step_print(Arena *arena, const Step *step) {
    if (!step->option_count)
        return text_copy(arena, step->name);
    return text_format(arena, "%s{%s}", step->name, step_print_options(arena, step));
}

size_t step_common_depth(const Step *previous, const Step *step) {
    size_t depth = 0;
    while (previous && depth < previous->depth && depth < step->depth &&
           text_equal(previous->anchors[depth].name, step->anchors[depth].name))
        depth++;
    return depth;
}

char *steps_print(Arena *arena, const Step *steps, size_t count) {
    Buffer text = {.arena = arena};
    const Step *previous = NULL;
    for (size_t i = 0; i < count; previous = &steps[i++]) {
        const size_t common = step_common_depth(previous, &steps[i]);
        if (previous) {
            buffer_repeat(&text, ')', previous->depth - common);
            buffer_add_char(&text, ',');
        }
        for (size_t depth = common; depth < steps[i].depth; depth++) {
            buffer_add(&text, steps[i].anchors[depth].name);
            buffer_add_char(&text, '(');
        }
        buffer_add(&text, step_print(arena, &steps[i]));
    }
    buffer_repeat(&text, ')', previous ? previous->depth : 0);
    return buffer_text(&text);
}

char *step_print_nested(Arena *arena, const Step *step) { return steps_print(arena, step, 1); }

char *pipeline_print(Arena *arena, const Pipeline *pipeline) {
    return text_format(arena, "%s(%s)", pipeline->root.name,
                       steps_print(arena, pipeline->steps.items, pipeline->steps.count));
}
