#include "lint/run_findings.h"

#include "exec/inventory.h"
#include "lint/device_findings.h"
#include "lint/lowering.h"

Trial run_trial_of(const Lint *lint) {
    const Pair *pair = lint->pair;
    return (Trial){.module = lint->module,
                   .pipeline = lint->pipeline,
                   .target = lint->target,
                   .last = lint->settings->no_run ? STAGE_CODEGEN : STAGE_COMPARE,
                   .no_sanitize = lint->settings->no_sanitize,
                   .entry = pair->entry,
                   .expected = pair->expected ? pair->expected->text : NULL};
}

static Span entry_span(const Lint *lint, const Verdict *verdict) {
    const Inventory inventory = inventory_take(lint->arena, lint->module, TARGET_NONE);
    const Symbol *entry = map_get(&inventory.by_name, str_of(verdict->entry));
    return entry ? inventory_span(&inventory, entry) : (Span){0};
}

static void report_run(const Lint *lint, const Verdict *verdict) {
    const Failure *failure = &verdict->failure;
    const Capture *captures =
        CAPTURES({"entry", verdict->entry}, {"message", failure->message},
                 {"end", worker_describe(lint->arena, failure->end, failure->code)});
    const Span span = failure->span.source ? failure->span : entry_span(lint, verdict);
    Diagnostic *diagnostic = rule_report(lint->out, "run-failure", "default", span, captures);
    if (failure->message)
        rule_relate(lint->out, diagnostic, "said", (Span){0}, captures);
}

static void report_output(const Lint *lint, const Verdict *verdict) {
    const Source *expected = lint->pair->expected;
    rule_report(lint->out, "wrong-output", "expected", entry_span(lint, verdict),
                CAPTURES({"entry", verdict->entry}, {"difference", verdict->failure.message},
                         {"file", expected->path}));
}

void run_findings_report(const Lint *lint, const Verdict *verdict) {
    const Failure *failure = &verdict->failure;
    if (device_findings_report(lint, verdict))
        return;
    if (failure->stage == STAGE_COMPARE)
        report_output(lint, verdict);
    else if (failure->stage == STAGE_RUN)
        report_run(lint, verdict);
    else if (failure->stage == STAGE_LINK)
        rule_report(
            lint->out, "run-failure", "link", entry_span(lint, verdict),
            CAPTURES({"message", failure->message ? failure->message : "the linker fails"}));
    else if (failure->stage)
        lowering_blame(lint, failure);
}
