#include "lint/lowering/specimens.h"

#include "base/embedded.h"

#include <assert.h>

static Specimen specimen_load(Arena *arena, MlirContext context, const Yaml *entry) {
    Specimen specimen = {.op = yaml_get_text(entry, "op"),
                         .dialects = yaml_texts(arena, yaml_get(entry, "dialects")),
                         .is_special = yaml_get_flag(entry, "special"),
                         .text = yaml_get_text(entry, "text")};
    const Span text = span_whole(source_new(arena, specimen.op, str_of(specimen.text)));
    IrCapture capture;
    const Module *module = module_parse(arena, context, text, &capture);
    assert(module);
    specimen.census = census_take(arena, module, module->op);
    VEC_EACH(group, &specimen.census->groups) {
        group->span = (Span){0};
        if (text_equal(group->kind.name, specimen.op))
            specimen.kind = &group->kind;
    }
    mlirOperationDestroy(module->op);
    return specimen;
}

const Specimens *specimens_all(void) {
    static Specimens specimens;
    if (specimens.count)
        return &specimens;
    Arena *arena = arena_permanent();
    const Yaml *entries = embedded_yaml("rules/passes/specimens.yaml");
    const MlirContext context = ir_context_new(false);
    for (size_t i = 0; i < yaml_count(entries); i++) {
        const Specimen specimen = specimen_load(arena, context, yaml_at(entries, i));
        VEC_PUSH(arena, &specimens, specimen);
    }
    mlirContextDestroy(context);
    return &specimens;
}
