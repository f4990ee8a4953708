#include "lint/lint.h"

#include "catalog/targets.h"
#include "exec/worker.h"
#include "lint/load/module_load.h"
#include "lint/lowering/foresight.h"
#include "lint/lowering/lowering.h"
#include "lint/lowering/older_release.h"
#include "lint/match/declared.h"
#include "lint/module/rules.h"
#include "lint/passes/pipeline_rules.h"

static Target target_of(const Pair *pair) {
    if (pair->target != TARGET_UNSTATED)
        return pair->target;
    return pair->pipeline ? target_infer(pair->pipeline) : TARGET_NONE;
}

Lint lint_open(Arena *arena, const Settings *settings, const Pair *pair, Diagnostics *out) {
    Lint lint = {arena, settings, pair, target_of(pair), .pipeline = pair->pipeline, .out = out};
    if (pair->module.source)
        lint.module = module_load(&lint);
    if (lint.module)
        lint.census = census_take(arena, lint.module, lint.module->op);
    pipeline_rules_check(&lint);
    module_rules_check(&lint);
    declared_rules_check(&lint);
    return lint;
}

static void destroy_with_context(void *root) {
    const MlirOperation op = {root};
    const MlirContext context = mlirOperationGetContext(op);
    mlirOperationDestroy(op);
    ir_context_free(context);
}

void lint_close(Lint *lint) {
    if (lint->module && lint->module->verified.ptr &&
        !mlirOperationEqual(lint->module->verified, lint->module->op))
        mlirOperationDestroy(lint->module->verified);
    if (lint->module)
        worker_release_later(destroy_with_context, lint->module->op.ptr);
}

// The passes before the first one that passlint cannot run must at least not fail.
static void keep_known_prefix(Lint *lint) {
    Pipeline *prefix = pipeline_new(lint->arena, lint->pipeline->span);
    prefix->root = lint->pipeline->root;
    for (size_t i = 0; i < lint->pipeline->steps.count && !lint->pipeline->steps.items[i].is_opaque;
         i++)
        VEC_PUSH(lint->arena, &prefix->steps, lint->pipeline->steps.items[i]);
    lint->pipeline = prefix->steps.count ? prefix : NULL;
    lint->target = TARGET_NONE;
}

void lint_check(Arena *arena, const Settings *settings, const Pair *pair, Diagnostics *out) {
    Lint lint = lint_open(arena, settings, pair, out);
    if (pair->is_partial && lint.pipeline)
        keep_known_prefix(&lint);
    const bool has_lowering = lint.module && lint.pipeline && !lint.has_lost_pass;
    if (has_lowering && !lint_has_passes(&lint))
        older_release_check(&lint);
    else if (has_lowering)
        lowering_check(&lint);
    else if (!pair->module.source && lint.pipeline && !lint.has_lost_pass)
        any_input_check(&lint);
    lint_close(&lint);
}
