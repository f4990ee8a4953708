// There is no search: the list is walked once, in the process that lowers the module, and a pass
// runs if an op that it is for is there at that moment. So it costs about what a user's pipeline
// does, and it can start from any point of one.
#include "exec/plain.h"

#include "base/embedded.h"
#include "catalog/toolchain.h"
#include "ir/op.h"
#include "ir/schedule.h"
#include "ir/traits.h"
#include "pipeline/edit.h"
#include "pipeline/parse.h"

#include <mlir-c/Dialect/Transform/Interpreter.h>

typedef VEC(MlirOperation) OpList;

typedef struct {
    Arena *arena;
    Map by_name; // to OpList
    Texts names;
} OpsByName;

static const Yaml *reference_facts(const char *key) {
    return yaml_get(embedded_yaml("rules/passes/reference.yaml"), key);
}

static void add_op(MlirOperation op, void *data) {
    OpsByName *ops = data;
    const char *name = op_name(op);
    OpList *list = map_get(&ops->by_name, KEY_OF(name));
    if (!list) {
        map_put(&ops->by_name, KEY_OF(name), list = NEW(ops->arena, OpList));
        VEC_PUSH(ops->arena, &ops->names, name);
    }
    VEC_PUSH(ops->arena, list, op);
}

static OpsByName ops_in(MlirOperation root) {
    OpsByName ops = {.arena = arena_new()};
    ops.by_name.arena = ops.arena;
    op_walk(root, add_op, &ops);
    return ops;
}

static Traits traits_in(const Yaml *entry, const char *key) {
    const Texts names = yaml_texts(arena_permanent(), yaml_get(entry, key));
    Traits traits = 0;
    VEC_EACH(name, &names)
        traits |= trait_named(str_of(*name));
    return traits;
}

static bool has_op_for(const OpsByName *ops, const Yaml *entry, const char *name) {
    if (!yaml_any_matches(yaml_get(entry, "for"), name) ||
        yaml_any_matches(yaml_get(entry, "except"), name))
        return false;
    const Traits with = traits_in(entry, "with"), without = traits_in(entry, "without");
    const OpList *list = map_get(&ops->by_name, KEY_OF(name));
    VEC_EACH(op, list)
        if (!(with | without) || (op_traits(*op) & (with | without)) == with)
            return true;
    return false;
}

static bool is_needed(const OpsByName *ops, const Yaml *entry, Target target) {
    const char *only = yaml_get_text(entry, "target");
    if (only && !text_equal(only, target_name(target)))
        return false;
    VEC_EACH(name, &ops->names)
        if (has_op_for(ops, entry, *name))
            return true;
    return false;
}

static bool run_entry(const Attempt *attempt, const Yaml *entry) {
    Arena *shared = attempt->shared;
    Verdict *verdict = attempt->verdict;
    const Module *module = attempt->trial->module;
    const size_t from = verdict->plain->steps.count;
    const Pipeline *more = pipeline_from_text(shared, yaml_get_text(entry, "run"));
    VEC_EACH(step, &more->steps)
        verdict->plain =
            pipeline_insert(shared, verdict->plain, verdict->plain->steps.count, *step);
    return passes_run(shared, module, module->op, verdict->plain, from, verdict->plain->steps.count,
                      (PassObserver){0}, &verdict->failure);
}

bool plain_finish(const Attempt *attempt) {
    const Trial *trial = attempt->trial;
    const Yaml *entries = reference_facts("passes");
    attempt->verdict->plain = trial->pipeline;
    OpsByName ops = ops_in(trial->module->op);
    bool is_sound = true;
    for (size_t i = 0; is_sound && i < yaml_count(entries); i++) {
        if (!is_needed(&ops, yaml_at(entries, i), trial->target))
            continue;
        is_sound = run_entry(attempt, yaml_at(entries, i));
        if (is_sound) {
            arena_free(ops.arena);
            ops = ops_in(trial->module->op);
        }
    }
    arena_free(ops.arena);
    return is_sound;
}

static void erase_if_allocator(MlirOperation op, void *data) {
    (void)data;
    if (op_is(op, "llvm.func") && text_starts_with(op_string(op, "sym_name"), GENERIC_ALLOCATOR))
        mlirOperationDestroy(op);
}

static void run_erasure(MlirOperation root, MlirExternalPass pass, void *data) {
    (void)pass, (void)data;
    schedule_erase(root);
}

// The reference calls `malloc`, and on the CPU nothing gives what an allocator for GPUs calls.
static void run_plain_erasure(MlirOperation root, MlirExternalPass pass, void *data) {
    run_erasure(root, pass, data);
    module_walk_top(root, erase_if_allocator, NULL);
}

// Patterns are applied to whole functions, with folding, so only where they are needed.
static const char *schedule_for(MlirOperation root, const char *name) {
    const Yaml *parts =
        yaml_get(yaml_get(embedded_yaml("rules/passes/additions.yaml"), name), "parts");
    const OpsByName ops = ops_in(root);
    Buffer body = {.arena = ops.arena};
    for (size_t i = 0; i < yaml_count(parts); i++)
        if (is_needed(&ops, yaml_at(parts, i), TARGET_NONE))
            buffer_add(&body, yaml_get_text(yaml_at(parts, i), "text"));
    const char *text = schedule_text(arena_permanent(), name, buffer_text(&body));
    arena_free(ops.arena);
    return text;
}

static void run_schedule(MlirOperation root, MlirExternalPass pass, void *name) {
    const MlirModule schedule =
        mlirModuleCreateParse(mlirOperationGetContext(root), ir_string(schedule_for(root, name)));
    const MlirTransformOptions options = mlirTransformOptionsCreate();
    if (mlirModuleIsNull(schedule) ||
        mlirLogicalResultIsFailure(mlirTransformApplyNamedSequence(
            root, mlirBlockGetFirstOperation(mlirModuleGetBody(schedule)),
            mlirModuleGetOperation(schedule), options)))
        mlirExternalPassSignalFailure(pass);
    mlirTransformOptionsDestroy(options);
}

bool plain_add_own_step(MlirOpPassManager manager, const Step *step) {
    const bool is_ours = !step->span.source;
    if (text_equal(step->name, PASS_ERASE_SCHEDULE))
        passes_add_own(manager, step->name, run_erasure, NULL);
    else if (is_ours && text_equal(step->name, "passlint-erase-schedules"))
        passes_add_own(manager, step->name, run_plain_erasure, NULL);
    else if (is_ours && text_equal(step->name, "passlint-decompose"))
        passes_add_own(manager, step->name, run_schedule, "decompose");
    else if (is_ours && text_equal(step->name, "passlint-keep-state"))
        passes_add_own(manager, step->name, run_schedule, "keep_state");
    else
        return false;
    return true;
}
