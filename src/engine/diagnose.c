// A sound pair costs one evaluation. Only one that fails is traced and blamed.
#include "engine/diagnose.h"

#include "catalog/catalog.h"
#include "engine/culprit.h"
#include "engine/empty_matches.h"
#include "engine/prediction.h"
#include "engine/reference.h"
#include "exec/inventory.h"
#include "exec/locate.h"
#include "lint/lowering/causes.h"
#include "lint/lowering/evidence.h"
#include "lint/lowering/mlir_messages.h"
#include "lint/lowering/refused_forms.h"
#include "lint/module/rules.h"
#include "lint/passes/upgrade.h"
#include "lint/run/run_findings.h"
#include "pipeline/print.h"
#include "search/blame.h"
#include "search/repair_cause.h"
#include "trace/idle_passes.h"

typedef struct {
    Subject *subject;
    Depth depth; // that at which the pipeline fails, which an edit must get past
} Hurdle;

static Objection object(const Pipeline *pipeline, void *data) {
    const Hurdle *hurdle = data;
    return evaluate_objection(hurdle->subject, pipeline, hurdle->depth);
}

// A lowering that fails on a fault which a rule has already named adds nothing.
static bool is_explained(const Lint *lint, const Failure *failure, const Symptom *symptom) {
    const Trace *trace = symptom->trace;
    const bool is_in_back_end =
        trace->failure.stage
            ? order_finishes(trace->pipeline->steps.items[trace->completed].name, PLACE_KERNEL) &&
                  trace_distance_in(trace, lint->target, PLACE_KERNEL) == 0
            : symptom->failure.stage == STAGE_CODEGEN;
    return module_rules_explain(lint, failure, is_in_back_end);
}

// A limit is ours, so moving the pass to where it has less to do would be no repair.
static bool has_met_limit(const Failure *failure) {
    return failure->end == WORKER_TIMED_OUT || failure->end == WORKER_STARVED;
}

// Of a project with another release it is only a warning, and each try would run the whole of a
// registered pipeline again.
static bool is_worth_a_search(const Lint *lint, const Failure *failure) {
    const bool is_in_step = failure->stage == STAGE_PASSES && failure->step >= 0;
    const PassInfo *pass =
        is_in_step ? catalog_find(lint->pipeline->steps.items[failure->step].name) : NULL;
    return !has_met_limit(failure) && !(lint->pair->doubt && pass && pass->is_pipeline);
}

// A pass that is not worth a search is not run again.
static Symptom first_symptom(const Search *search, const Pipeline *pipeline, const Failure *failure,
                             bool may_search) {
    if (may_search || failure->stage != STAGE_PASSES || failure->step < 0)
        return search_test(search, pipeline);
    Pipeline *before = pipeline_copy(search->arena, pipeline);
    before->steps.count = (size_t)failure->step;
    Trace *trace =
        arena_copy(search->arena, tracer_trace(search->tracer, before), 1, sizeof *trace);
    trace->pipeline = pipeline;
    if (!trace->failure.stage)
        trace->failure = *failure;
    return (Symptom){trace, trace->failure, .target = search->target, .release = search->release};
}

// Gives whether it has reported anything.
static bool blame_lowering(Subject *subject, const Outcome *outcome) {
    const Failure *failure = &outcome->verdict->failure;
    Lint lint = subject->lint;
    lint.pipeline = outcome->pipeline;
    Search search = subject_search(subject);
    search.object = object;
    search.data =
        &(Hurdle){subject, failure->stage > STAGE_TRANSLATE ? DEPTH_COMPILE : DEPTH_LOWER};
    const bool may_search = is_worth_a_search(&lint, failure);
    const Symptom first = first_symptom(&search, lint.pipeline, failure, may_search);
    Diagnosis diagnosis = {.rest = first};
    if (is_explained(&lint, failure, &diagnosis.rest))
        return false;
    search_start_clock(&search);
    search.written = diagnosis.rest.trace;
    if (may_search)
        diagnosis = blame(&search, lint.pipeline, BLAME_MOST_CAUSES);
    if (!diagnosis.is_repaired && !diagnosis.causes.count && may_search &&
        failure->stage != STAGE_LINK)
        blame_by_repair(&search, &first, &diagnosis);
    const Evidence evidence = evidence_of(&lint, &first, NULL);
    if (!diagnosis.is_repaired && evidence_schedule_span(&evidence).source) {
        diagnosis = (Diagnosis){.rest = first};
    } else if (!diagnosis.is_repaired && search_turn_to_workarounds(&search)) {
        const Diagnosis workaround = blame(&search, lint.pipeline, BLAME_MOST_CAUSES);
        diagnosis = workaround.is_repaired ? workaround : diagnosis;
    }
    search_end(&search);
    if (failure->stage == STAGE_LINK && !(diagnosis.is_repaired && diagnosis.causes.count))
        return false;
    const size_t known = lint.out->count;
    diagnosis_report(&lint, &diagnosis);
    // `check` waits only briefly for such a pair, so a slow machine must not fail it.
    for (size_t i = known;
         lint.pair->doubt && failure->end == WORKER_TIMED_OUT && i < lint.out->count; i++)
        lint.out->items[i]->severity = SEVERITY_NOTE;
    return true;
}

// False when the lowering failed before any run.
static bool diagnose_run(Subject *subject, const Outcome *outcome) {
    Verdict verdict = *outcome->verdict;
    Failure *failure = &verdict.failure;
    Lint lint = subject->lint;
    lint.pipeline = outcome->pipeline;
    if (failure->stage == STAGE_RUN && lint.target == TARGET_CPU &&
        failure->end != WORKER_FINISHED && !worker_was_stopped(failure->end, failure->code)) {
        const Trial trial = evaluate_trial(subject, outcome->pipeline, DEPTH_RUN);
        failure->span = locate_crash(&trial, &verdict);
    }
    const size_t known = lint.out->count;
    const bool has_run = run_findings_report(&lint, &verdict);
    if (failure->stage >= STAGE_RUN && lint.out->count > known) {
        const Culprit culprit = culprit_find(subject, outcome);
        culprit_findings_add(&lint, &culprit, VEC_LAST(lint.out));
    } else if (verdict.not_compared) {
        culprit_findings_report_hidden(&lint, culprit_reference_fault(subject));
    }
    return has_run;
}

static void report_outcome(Subject *subject, const Outcome *outcome) {
    if (outcome->verdict->failure.stage == STAGE_LINK && blame_lowering(subject, outcome))
        return;
    if (!diagnose_run(subject, outcome) && !outcome_is_tolerated(subject, outcome) &&
        !refused_forms_report(&subject->lint, outcome->pipeline, &outcome->verdict->failure))
        blame_lowering(subject, outcome);
}

// Of the pipeline as the rules have mended it, so that one slip gives one finding.
static void diagnose_mended(Subject *subject, Depth depth) {
    const Lint *lint = &subject->lint;
    if (!lint->pipeline || lint->has_lost_pass)
        return;
    if (!subject->pair.module.source) {
        prediction_check_any_input(lint);
    } else if (!evaluate_obstacle(subject, lint->pipeline)) {
        const Outcome *outcome = evaluate(subject, lint->pipeline, depth);
        module_rules_revise(lint, outcome->watch, outcome->verdict);
        mlir_warnings_report(lint, lint->pipeline, &outcome->verdict->warnings);
        if (!has_met_limit(&outcome->verdict->failure))
            empty_matches_check(subject, lint->pipeline);
        report_outcome(subject, outcome);
        if (!outcome->verdict->failure.stage &&
            idle_passes_are_likely(lint->arena, lint->pipeline, lint->census))
            report_idle_passes(lint, tracer_trace(subject_search(subject).tracer, lint->pipeline));
        if (!outcome->verdict->failure.stage && subject->pair.stops_early &&
            lint->target == TARGET_NONE && lint->pipeline->steps.count)
            report_partial_casts(lint,
                                 tracer_trace(subject_search(subject).tracer, lint->pipeline));
    } else if (lint->module && !evaluate_has_passes(lint)) {
        prediction_check_older_release(lint);
    } else if (lint->module && depth == DEPTH_STATIC &&
               !module_rules_explain(lint, &(Failure){.stage = STAGE_LEFTOVERS}, false)) {
        prediction_check(lint);
    }
}

// The passes before the first one that passlint cannot run must at least not fail.
static void diagnose_known_part(Subject *subject, Depth depth) {
    Lint *lint = &subject->lint;
    const Lint whole = *lint;
    Pipeline *prefix = pipeline_new(lint->arena, whole.pipeline->span);
    prefix->root = whole.pipeline->root;
    for (size_t i = 0; i < whole.pipeline->steps.count && !whole.pipeline->steps.items[i].is_opaque;
         i++)
        VEC_PUSH(lint->arena, &prefix->steps, whole.pipeline->steps.items[i]);
    lint->pipeline = prefix->steps.count ? prefix : NULL;
    lint->target = TARGET_NONE;
    subject->pair.is_partial = false;
    diagnose_mended(subject, depth);
    subject->pair.is_partial = true;
    *lint = whole;
}

static void check_entry(const Lint *lint) {
    const char *entry = lint->pair->entry;
    if (!entry || !lint->module)
        return;
    const Inventory inventory = inventory_take(lint->arena, lint->module, TARGET_NONE);
    const Span text = lint->pair->module;
    if (!map_get(&inventory.by_name, str_of(entry)))
        diagnostic_bad_input(lint->out, span_of(text.source, text.start, text.start),
                             "the entry point `%s` is not in the module", entry);
}

static const char *obstacle_as_written(const Subject *subject) {
    const char *obstacle = evaluate_obstacle(subject, subject->lint.pipeline);
    return !obstacle && subject_is_updated(subject) ? "the module does not parse" : obstacle;
}

// Where the rules have already named a cause, that the lowering fails is no news.
static void diagnose_as_written(Subject *subject) {
    const Outcome *outcome = evaluate(subject, subject->pair.pipeline, subject->depth);
    if (diagnostics_count(&subject->findings, SEVERITY_ERROR))
        diagnose_run(subject, outcome);
    else
        report_outcome(subject, outcome);
}

void diagnose(Subject *subject) {
    const Depth shallow = subject->depth < DEPTH_LOWER ? subject->depth : DEPTH_LOWER;
    const bool can_go_deep = subject->depth > shallow && !obstacle_as_written(subject);
    const bool is_mended = subject->lint.pipeline != subject->pair.pipeline;
    check_entry(&subject->lint);
    if (subject->depth > DEPTH_LOWER && subject->lint.module)
        diagnostics_append(&subject->findings, &reference_of(subject)->refusals, NULL);
    const size_t first = subject->findings.count;
    if (subject->pair.is_partial && subject->lint.pipeline)
        diagnose_known_part(subject, shallow);
    else
        diagnose_mended(subject, can_go_deep && !is_mended ? subject->depth : shallow);
    if (can_go_deep && is_mended)
        diagnose_as_written(subject);
    upgrade_soften(&subject->lint, first);
}

void diagnose_pair(Arena *arena, const Settings *settings, const Pair *pair, Depth deepest,
                   Diagnostics *out) {
    Subject *subject = subject_open(arena, settings, pair, deepest);
    diagnose(subject);
    diagnostics_append(out, &subject->findings, NULL);
    subject_close(subject);
}

const Verdict *diagnose_verdict(Subject *subject) {
    return obstacle_as_written(subject)
               ? NULL
               : evaluate(subject, subject->pair.pipeline, subject->depth)->verdict;
}

Result diagnose_result(Subject *subject) {
    Arena *arena = subject->lint.arena;
    const Pair *pair = &subject->pair;
    const Verdict *verdict = diagnose_verdict(subject);
    Result result = {.module = pair->module.source ? pair->module.source->path : NULL,
                     .target = subject->lint.target,
                     .pipeline = pair->pipeline ? pipeline_print(arena, pair->pipeline) : NULL};
    if (verdict)
        result_take_verdict(arena, &result, verdict);
    else
        result.summary = text_format(arena, "none. Not lowered: %s.", obstacle_as_written(subject));
    return result;
}
