#include "lint/lowering.h"

void lowering_blame(const Lint *lint, const Failure *failure) {
    const Span span =
        failure->step >= 0 ? lint->pipeline->steps.items[failure->step].span : lint->pipeline->span;
    rule_report(lint->out, "pass-failure", "default", span,
                CAPTURES({"message", failure->message}));
}

void lowering_check(const Lint *lint) {
    if (lint->settings->is_static)
        return;
    Arena *shared = arena_new_shared();
    const Trial trial = {lint->module, lint->pipeline, lint->target, .last = STAGE_TRANSLATE};
    const Verdict *verdict = trial_run(shared, &trial);
    if (verdict->failure.stage)
        lowering_blame(lint, &verdict->failure);
    arena_free(shared);
}
