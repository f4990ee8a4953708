#include "catalog/targets.h"

#include "base/embedded.h"

static const Yaml *section(const char *name) {
    static const Yaml *file;
    if (!file)
        file = embedded_yaml("rules/passes/targets.yaml");
    return yaml_get(file, name);
}

bool target_allows(Target target, const char *op) {
    return target == TARGET_NONE || yaml_any_matches(section("translatable"), op);
}

static bool has_any(const Pipeline *pipeline, const Yaml *passes) {
    VEC_EACH(step, &pipeline->steps)
        if (yaml_any_matches(passes, step->name))
            return true;
    return false;
}

Target target_infer(const Pipeline *pipeline) {
    const Yaml *entries = section("inferred");
    for (size_t i = 0; i < yaml_count(entries); i++) {
        const Yaml *entry = yaml_at(entries, i), *finishing = yaml_get(entry, "finishing");
        if (!has_any(pipeline, yaml_get(entry, "passes")))
            continue;
        Target target = TARGET_NONE;
        if (!finishing || has_any(pipeline, finishing))
            target_parse(yaml_get_text(entry, "target"), &target);
        return target;
    }
    return TARGET_NONE;
}

Target target_reaching_llvm(const Pipeline *pipeline) {
    const Yaml *entries = section("inferred");
    Target target = TARGET_CPU;
    for (size_t i = yaml_count(entries); i-- > 0;)
        if (has_any(pipeline, yaml_get(yaml_at(entries, i), "passes")))
            target_parse(yaml_get_text(yaml_at(entries, i), "target"), &target);
    return target;
}

Target target_for_ops(const Texts *ops) {
    const Yaml *entries = section("inferred");
    Target target = TARGET_CPU;
    for (size_t i = yaml_count(entries); i-- > 0;)
        VEC_EACH(op, ops)
            if (yaml_any_matches(yaml_get(yaml_at(entries, i), "ops"), *op))
                target_parse(yaml_get_text(yaml_at(entries, i), "target"), &target);
    return target;
}
