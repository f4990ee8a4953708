#include "lint/module/outlook.h"

#include "base/embedded.h"
#include "catalog/catalog.h"
#include "catalog/expand.h"
#include "ir/op.h"

// Whether ops of this pattern end in a kernel.
typedef struct {
    const char *op;
    Certainty is_offloaded;
} Fate;

typedef VEC(Fate) Fates;

static const Yaml *section(const char *name) {
    return yaml_get(embedded_yaml("rules/analysis/passes.yaml"), name);
}

Outlook outlook_of(Arena *arena, const Pipeline *pipeline) {
    Outlook outlook = {arena, .is_unknown = !pipeline};
    for (size_t i = 0; pipeline && i < pipeline->steps.count; i++) {
        const Step *step = &pipeline->steps.items[i];
        const Pipeline *parts = step->is_opaque ? NULL : catalog_expand_step(arena, step);
        outlook.is_unknown |= step->is_opaque;
        for (size_t j = 0; j < (parts ? parts->steps.count : 1); j++)
            VEC_PUSH(arena, &outlook.passes, (Upcoming){parts ? &parts->steps.items[j] : step, i});
    }
    return outlook;
}

static const Upcoming *find(const Outlook *outlook, const Yaml *names) {
    VEC_EACH(next, &outlook->passes)
        if (yaml_any_matches(names, next->pass->name))
            return next;
    return NULL;
}

static Fate *fate_of(Arena *arena, Fates *fates, const char *op) {
    VEC_EACH(fate, fates)
        if (text_equal(fate->op, op))
            return fate;
    VEC_PUSH(arena, fates, (Fate){op, NO});
    return &VEC_LAST(fates);
}

static void apply_offload(const Outlook *outlook, const Yaml *entry, Fates *fates) {
    const char *into = yaml_get_text(entry, "into");
    const Yaml *needs = yaml_get(entry, "needs"), *ops = yaml_get(entry, "ops");
    const bool is_sure = !yaml_get_flag(entry, "maybe") && (!needs || find(outlook, needs));
    const Certainty then = into ? fate_of(outlook->arena, fates, into)->is_offloaded : YES;
    for (size_t i = 0; i < yaml_count(ops); i++) {
        Fate *fate = fate_of(outlook->arena, fates, yaml_text(yaml_at(ops, i)));
        fate->is_offloaded = is_sure || fate->is_offloaded == then ? then : MAYBE;
    }
}

// The passes are read from the last to the first, so an op's fate is known when another becomes it.
AnalysisOptions outlook_options(const Outlook *outlook, size_t from) {
    const Yaml *offloads = section("offloads");
    Fates fates = {0};
    for (size_t i = outlook->passes.count; i-- > 0 && outlook->passes.items[i].step >= from;)
        for (size_t j = 0; j < yaml_count(offloads); j++)
            if (yaml_any_matches(yaml_get(yaml_at(offloads, j), "pass"),
                                 outlook->passes.items[i].pass->name))
                apply_offload(outlook, yaml_at(offloads, j), &fates);
    AnalysisOptions options = {0};
    if (outlook->is_unknown)
        options.maybe_offloaded = yaml_texts(outlook->arena, section("unknown"));
    VEC_EACH(fate, &fates)
        if (fate->is_offloaded != NO)
            VEC_PUSH(outlook->arena,
                     fate->is_offloaded == YES ? &options.offloaded : &options.maybe_offloaded,
                     fate->op);
    return options;
}

Texts outlook_staged(const Outlook *outlook) {
    const Yaml *stages = section("stages");
    for (size_t i = 0; i < yaml_count(stages); i++) {
        const Yaml *entry = yaml_at(stages, i);
        const Upcoming *next = find(outlook, yaml_get(entry, "pass"));
        if (next &&
            !catalog_option_is_on(outlook->arena, next->pass, yaml_get_text(entry, "unless")))
            return yaml_texts(outlook->arena, yaml_get(entry, "ops"));
    }
    return (Texts){0};
}

int outlook_maker(const Outlook *outlook, FlawKind kind) {
    const Yaml *entries = section(kind == FLAW_STACK_GROWTH ? "stages" : "offloads");
    for (size_t i = 0; i < yaml_count(entries); i++) {
        const Upcoming *next = find(outlook, yaml_get(yaml_at(entries, i), "pass"));
        if (next && !yaml_get(yaml_at(entries, i), "into"))
            return (int)next->step;
    }
    return FROM_INPUT;
}

static bool takes_only_constants(MlirOperation op) {
    for (intptr_t i = 0; i < mlirOperationGetNumOperands(op); i++)
        if (role_of(value_definition(mlirOperationGetOperand(op, i))) != ROLE_CONSTANT)
            return false;
    return true;
}

static bool meets(const char *condition, const Flaw *flaw) {
    const bool is_captured = flaw->sizes && op_enclosing(flaw->at, ROLE_LAUNCH).ptr;
    if (text_equal(condition, "invariant"))
        return role_is_loop(role_of(flaw->other)) && op_is_invariant(flaw->at, flaw->other);
    if (text_equal(condition, "parallel"))
        return role_of(flaw->other) == ROLE_PARALLEL;
    if (text_equal(condition, "direct"))
        return is_captured && takes_only_constants(flaw->at);
    return !condition || is_captured;
}

Certainty outlook_cures(const Outlook *outlook, size_t from, const Flaw *flaw) {
    const Yaml *entry = yaml_get(section("cures"), defect_rule(flaw->kind));
    const Yaml *cures = yaml_get(entry, "by");
    Certainty answer = NO;
    VEC_EACH(next, &outlook->passes) {
        if (yaml_any_matches(yaml_get(entry, "until"), next->pass->name))
            break;
        for (size_t i = 0; next->step >= from && i < yaml_count(cures); i++) {
            const Yaml *cure = yaml_at(cures, i);
            if (!yaml_any_matches(yaml_get(cure, "pass"), next->pass->name) ||
                !yaml_any_matches(yaml_get(cure, "ops"), op_name(flaw->at)) ||
                !meets(yaml_get_text(cure, "when"), flaw))
                continue;
            if (!yaml_get_flag(cure, "maybe"))
                return YES;
            answer = MAYBE;
        }
    }
    return answer;
}

bool outlook_makes_async(const Outlook *outlook) {
    return find(outlook, section("makes-async")) != NULL;
}
