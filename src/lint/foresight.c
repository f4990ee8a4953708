// Blame reads a prediction as it reads an execution. It first sees only what is sure. Only where
// that is sound does it see the rest, so a doubt never stands beside an error or changes its cause.
#include "lint/foresight.h"

#include "base/embedded.h"
#include "lint/blame_report.h"
#include "lint/pipeline_rules.h"

static Diagnosis foresee(const Lint *lint, bool drops_doubts, size_t most_causes) {
    const TracerOptions options = {.is_static = true, .drops_doubts = drops_doubts};
    const Inquiry inquiry = {lint->arena,
                             tracer_new(lint->arena, lint->module, lint->census, options),
                             lint->target, .release = lint_release(lint)};
    return blame(&inquiry, lint->pipeline, most_causes);
}

static void report_as_doubt(const Lint *lint, const Diagnosis *diagnosis, const char *why) {
    const size_t first = lint->out->count;
    diagnosis_report(lint, diagnosis);
    for (size_t i = first; i < lint->out->count; i++) {
        Diagnostic *diagnostic = lint->out->items[i];
        diagnostic->severity = SEVERITY_WARNING;
        VEC_PUSH(lint->out->arena, &diagnostic->notes,
                 yaml_get_text(embedded_yaml("rules/passes/evidence.yaml"), why));
    }
}

void foresight_check(const Lint *lint) {
    if (lint_release(lint) != RELEASE_LINKED)
        return;
    const Diagnosis sure = foresee(lint, true, BLAME_MOST_CAUSES);
    if (sure.causes.count || !sure.is_cured) {
        diagnosis_report(lint, &sure);
        return;
    }
    Diagnosis unsure = foresee(lint, false, 1);
    unsure.is_cured |= unsure.causes.count > 0; // one doubt is enough
    report_as_doubt(lint, &unsure, "unsure");
}
