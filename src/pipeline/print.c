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

static void print_steps(Buffer *buffer, const Step *steps, size_t count) {
    const Step *previous = NULL;
    for (size_t i = 0; i < count; previous = &steps[i++]) {
        const size_t common = step_common_depth(previous, &steps[i]);
        if (previous) {
            buffer_repeat(buffer, ')', previous->depth - common);
            buffer_add_char(buffer, ',');
        }
        for (size_t depth = common; depth < steps[i].depth; depth++) {
            buffer_add(buffer, steps[i].anchors[depth].name);
            buffer_add_char(buffer, '(');
        }
        buffer_add(buffer, step_print(buffer->arena, &steps[i]));
    }
    buffer_repeat(buffer, ')', previous ? previous->depth : 0);
}

char *step_print_nested(Arena *arena, const Step *step) {
    Buffer buffer = {.arena = arena};
    print_steps(&buffer, step, 1);
    return buffer_text(&buffer);
}

char *pipeline_print(Arena *arena, const Pipeline *pipeline) {
    Buffer buffer = {.arena = arena};
    buffer_format(&buffer, "%s(", pipeline->root.name);
    print_steps(&buffer, pipeline->steps.items, pipeline->steps.count);
    buffer_add_char(&buffer, ')');
    return buffer_text(&buffer);
}
