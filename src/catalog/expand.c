#include "catalog/expand.h"

#include "catalog/catalog.h"
#include "pipeline/edit.h"
#include "pipeline/parse.h"

#include <string.h>

// `target` is "PASS.OPTION".
static void hand_on(Arena *arena, Pipeline *passes, const char *target, const Option *option) {
    const Str pass = {target, strcspn(target, ".")};
    const char *key = target + pass.length + 1;
    VEC_EACH(step, &passes->steps) {
        if (!str_is(pass, step->name))
            continue;
        Step changed = step_without_option(arena, *step, key);
        Option *options = NEW_ARRAY(arena, Option, changed.option_count + 1);
        memcpy(options, changed.options, changed.option_count * sizeof *options);
        options[changed.option_count++] = (Option){key, option->value, option->span};
        changed.options = options;
        *step = changed;
    }
}

static Step placed_as(Arena *arena, Step pass, const Step *written) {
    Step placed = *written;
    for (size_t i = 0; i < pass.depth; i++)
        placed = step_nested(arena, placed, placed.depth, pass.anchors[i].name);
    placed.name = pass.name;
    placed.options = pass.options;
    placed.option_count = pass.option_count;
    return placed;
}

Pipeline *catalog_expand_step(Arena *arena, const Step *step) {
    const PassInfo *info = catalog_find(step->name);
    if (!info || !info->expansion)
        return NULL;
    Pipeline *passes = pipeline_from_text(arena, info->expansion);
    for (size_t i = 0; i < step->option_count; i++) {
        const OptionInfo *option = pass_option(info, step->options[i].key);
        const Texts targets = yaml_texts(arena, option ? yaml_get(option->entry, "sets") : NULL);
        VEC_EACH(target, &targets)
            hand_on(arena, passes, *target, &step->options[i]);
    }
    VEC_EACH(pass, &passes->steps)
        *pass = placed_as(arena, *pass, step);
    return passes;
}

Pipeline *catalog_expand(Arena *arena, const Pipeline *pipeline) {
    Pipeline *expanded = pipeline_new(arena, pipeline->span);
    expanded->root = pipeline->root;
    VEC_EACH(step, &pipeline->steps) {
        const Pipeline *passes = catalog_expand_step(arena, step);
        if (!passes) {
            VEC_PUSH(arena, &expanded->steps, *step);
            continue;
        }
        VEC_EACH(pass, &passes->steps)
            VEC_PUSH(arena, &expanded->steps, *pass);
    }
    return expanded;
}

bool catalog_expansion_is_exact(Arena *arena, const Step *step) {
    const PassInfo *info = catalog_find(step->name);
    for (size_t i = 0; i < step->option_count; i++) {
        const OptionInfo *option = pass_option(info, step->options[i].key);
        if (option && yaml_get_flag(option->entry, "reshapes") &&
            !text_equal(step_option_value(arena, step, option->name), option->default_value))
            return false;
    }
    return true;
}
