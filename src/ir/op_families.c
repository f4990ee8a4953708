// The patterns are matched once for each name.
#include "ir/op_families.h"

#include "base/embedded.h"
#include "ir/op.h"

typedef struct {
    uint32_t families; // a bit for each
    VEC(const Yaml *) marks;
} Facts;

static const Facts *facts_from_rules(const char *name) {
#define FAMILY_NAME(name, text) text,
    static const char *const FAMILIES[] = {OP_FAMILIES(FAMILY_NAME)};
    const Yaml *rules = embedded_yaml("rules/passes/op-families.yaml");
    const Yaml *families = yaml_get(rules, "families"), *marks = yaml_get(rules, "marks");
    Facts *facts = NEW(arena_permanent(), Facts);
    for (size_t i = 0; i < COUNT_OF(FAMILIES); i++)
        facts->families |= (uint32_t)yaml_any_matches(yaml_get(families, FAMILIES[i]), name) << i;
    for (size_t i = 0; i < yaml_count(marks); i++)
        if (yaml_any_matches(yaml_get(yaml_at(marks, i), "ops"), name))
            VEC_PUSH(arena_permanent(), &facts->marks, yaml_at(marks, i));
    return facts;
}

static const Facts *facts_of(MlirOperation op) {
    static Map by_name;
    by_name.arena = arena_permanent();
    const MlirStringRef name = mlirIdentifierStr(mlirOperationGetName(op));
    const Str key = {name.data, name.length};
    const Facts *facts = map_get(&by_name, key);
    if (!facts)
        map_put(&by_name, key, facts = facts_from_rules(name.data));
    return facts;
}

bool op_is_in(MlirOperation op, OpFamily family) {
    return op.ptr && (facts_of(op)->families >> family & 1);
}

bool op_may_have_effects(MlirOperation op) {
    if (mlirOperationGetNumRegions(op))
        return !op_is_in(op, OPS_PURE_BODY);
    return op_is_in(op, OPS_WITH_EFFECTS);
}

Traits op_marks(MlirOperation op) {
    Traits traits = 0;
    VEC_EACH(mark, &facts_of(op)->marks)
        if (op_attribute(op, yaml_get_text(*mark, "attribute")).ptr)
            traits |= trait_named(str_of(yaml_get_text(*mark, "trait")));
    return traits;
}
