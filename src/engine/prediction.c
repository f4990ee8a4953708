// Blame reads a prediction as it reads an execution. It first sees only what is sure. Only where
// that is sound does it see the rest, so a doubt never stands beside an error or changes its cause.
#include "engine/prediction.h"

#include "analysis/folding.h"
#include "base/embedded.h"
#include "ir/schedule.h"
#include "lint/lowering/causes.h"
#include "lint/passes/pipeline_rules.h"
#include "search/blame.h"
#include "trace/predict.h"

static Diagnosis blame_predicted(const Lint *lint, const Census *census, const Pipeline *pipeline,
                                 bool drops_doubts, size_t most_causes) {
    const TracerOptions options = {.is_static = true, .drops_doubts = drops_doubts};
    const Search search = search_new(lint, tracer_new(lint->arena, lint->module, census, options));
    return blame(&search, pipeline, most_causes);
}

Diagnosis prediction_blame(const Lint *lint, const Census *census, const Pipeline *pipeline) {
    return blame_predicted(lint, census, pipeline, true, BLAME_MOST_CAUSES);
}

void prediction_report(const Lint *lint, const Diagnosis *diagnosis, Severity severity,
                       const char *note, const Capture *captures) {
    Arena *arena = lint->out->arena;
    const char *words = yaml_get_text(embedded_yaml("rules/passes/evidence.yaml"), note);
    const size_t first = lint->out->count;
    Diagnosis conjecture = *diagnosis;
    conjecture.is_conjecture = true;
    diagnosis_report(lint, &conjecture);
    for (size_t i = first; i < lint->out->count; i++) {
        Diagnostic *diagnostic = lint->out->items[i];
        diagnostic->severity = severity;
        VEC_PUSH(arena, &diagnostic->notes, rule_expand(arena, words, captures));
    }
}

static const Trace *first_trace(const Diagnosis *diagnosis) {
    return (diagnosis->causes.count ? &diagnosis->causes.items->symptom : &diagnosis->rest)->trace;
}

// The probes are modules on their way to LLVM. That a pass for another target fails on them says
// nothing of a module that was written for it.
static bool is_beyond_probes(const Lint *lint, const Diagnosis *diagnosis) {
    const Trace *trace = first_trace(diagnosis);
    return lint->target == TARGET_NONE && trace->failure.stage &&
           order_stages(trace->pipeline->steps.items[trace->completed].name).first < 0;
}

static bool finds_fault(const Diagnosis *diagnosis) {
    return diagnosis->causes.count || !diagnosis->is_repaired;
}

static bool may_fold_before_end(const Trace *trace) {
    for (size_t i = 0; i < trace->completed; i++)
        if (step_may_fold(&trace->pipeline->steps.items[i]))
            return true;
    return false;
}

// Most passes fold ops in passing, so what they meet lies between the module as it is written and
// as it folds. A fault is sure only if both have it.
static Diagnosis blame_surely(const Lint *lint) {
    const Diagnosis written = prediction_blame(lint, lint->census, lint->pipeline);
    const Census *census = finds_fault(&written) && may_fold_before_end(first_trace(&written))
                               ? census_take_folded(lint->arena, lint->module)
                               : NULL;
    if (!census)
        return written;
    const size_t fewer = written.causes.count - written.is_repaired;
    const Diagnosis folded = blame_predicted(lint, census, lint->pipeline, true, fewer);
    return folded.is_repaired ? folded : written;
}

// Only a library, or a pass that passlint does not know, could bring in a sequence. A test may be
// there to show that none does.
static bool report_missing_schedule(const Lint *lint) {
    if (lint->pair->verifies_diagnostics)
        return false;
    VEC_EACH(step, &lint->pipeline->steps) {
        if (step->is_opaque || text_equal(step->name, PASS_PRELOAD))
            return false;
        if (!text_equal(step->name, PASS_INTERPRETER))
            continue;
        const char *entry = catalog_option_value(lint->arena, step, "entry-point");
        if (module_defines(lint->module->op, entry))
            continue;
        rule_report(lint->out, "pass-failure", "no-schedule", step->span,
                    CAPTURES({"entry", entry}));
        return true;
    }
    return false;
}

void prediction_check(const Lint *lint) {
    if (lint_release(lint) != RELEASE_LINKED || report_missing_schedule(lint))
        return;
    const Diagnosis sure = blame_surely(lint);
    if (is_beyond_probes(lint, &sure))
        return;
    if (finds_fault(&sure)) {
        diagnosis_report(lint, &sure);
        return;
    }
    report_idle_passes(lint, sure.rest.trace);
    Diagnosis unsure =
        blame_predicted(lint, lint->census, lint->pipeline, false, 1); // one doubt is enough
    unsure.is_repaired |= unsure.causes.count > 0;
    if (!is_beyond_probes(lint, &unsure))
        prediction_report(lint, &unsure, SEVERITY_WARNING, "unsure", NULL);
}
