#include "lint/lint.h"

#include "catalog/targets.h"
#include "lint/lowering.h"
#include "lint/module_load.h"
#include "lint/pipeline_rules.h"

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
    return lint;
}

void lint_close(Lint *lint) {
    if (!lint->module)
        return;
    mlirOperationDestroy(lint->module->op);
    mlirContextDestroy(lint->module->context);
}

void lint_check(Arena *arena, const Settings *settings, const Pair *pair, Diagnostics *out) {
    Lint lint = lint_open(arena, settings, pair, out);
    if (lint.module && lint.pipeline && !lint.has_lost_pass)
        lowering_check(&lint);
    lint_close(&lint);
}
