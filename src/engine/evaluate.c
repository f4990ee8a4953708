#include "engine/evaluate.h"

#include "base/clock.h"
#include "catalog/toolchain.h"
#include "engine/comparison.h"
#include "engine/reference.h"
#include "exec/worker.h"
#include "ir/op.h"
#include "lint/module/facts.h"
#include "lint/module/rules.h"
#include "lint/passes/pipeline_rules.h"
#include "pipeline/print.h"

enum { DEPTHS = DEPTH_COMPARE + 1 };

static const Stage LAST_STAGES[DEPTHS] = {
    [DEPTH_LOWER] = STAGE_TRANSLATE,
    [DEPTH_COMPILE] = STAGE_CODEGEN,
    [DEPTH_RUN] = STAGE_RUN,
    [DEPTH_COMPARE] = STAGE_COMPARE,
};

bool evaluate_has_passes(const Lint *lint) {
    return lint_release(lint) == RELEASE_LINKED ||
           (lint_release(lint) == toolchain()->release && !lint->settings->is_static);
}

static const char *obstacle_to_passes(const Lint *lint, const Pipeline *pipeline) {
    if (!pipeline || !lint->pair->module.source)
        return pipeline ? "there is no module" : "there is no pipeline";
    if (!evaluate_has_passes(lint))
        return text_format(lint->arena, "it is for MLIR %d, and passlint runs MLIR %d",
                           lint_release(lint), RELEASE_LINKED);
    if (!lint->module)
        return "the module does not parse";
    VEC_EACH(step, &pipeline->steps)
        if (step->is_opaque)
            return text_format(lint->arena, "passlint cannot run `%s`", step->name);
    return lint->settings->is_static ? "`--static` was given" : NULL;
}

const char *evaluate_obstacle(const Subject *subject, const Pipeline *pipeline) {
    const char *obstacle = obstacle_to_passes(&subject->lint, pipeline);
    return !obstacle && subject->pair.is_partial ? "part of it is beyond passlint" : obstacle;
}

Trial evaluate_trial(const Subject *subject, const Pipeline *pipeline, Depth depth) {
    const Pair *pair = &subject->pair;
    const bool is_final = pipeline == pair->pipeline && depth == subject->depth;
    return (Trial){.module = subject->lint.module,
                   .pipeline = pipeline,
                   .target = subject->lint.target,
                   .last = LAST_STAGES[depth],
                   .no_sanitize = subject->lint.settings->no_sanitize,
                   .declares_at_top = pair->declares_at_top,
                   .entry = pair->entry,
                   .runner = pair->runner,
                   .expected = pair->expected ? pair->expected->text : NULL,
                   .limits = {.relative = pair->given.relative, .absolute = pair->given.absolute},
                   .emit = is_final ? subject->emit : EMIT_NOTHING,
                   .run_seconds = subject->run_seconds};
}

// A confined worker cannot fork, so it lowers the module where it is, or else a copy.
static const Verdict *try_on_copy(Arena *shared, Trial trial) {
    Module copy = *trial.module;
    copy.op = copy.verified = mlirOperationClone(copy.op);
    trial.module = &copy;
    trial.may_spoil = true;
    const Verdict *verdict = trial_run(shared, &trial);
    mlirOperationDestroy(copy.op);
    return verdict;
}

// The report of a defect reads the module.
static const Verdict *try_in_place(const Subject *subject, const Watch *watch, Trial trial) {
    const ModuleFacts *facts = subject->lint.module_facts;
    if (facts && facts->defects.count)
        return try_on_copy(subject->shared, trial);
    trial.may_spoil = true;
    const Verdict *verdict = trial_run(subject->shared, &trial);
    if (watch && watch->defects.count)
        worker_decline();
    return verdict;
}

// The time that a program takes is not that of the search which tries it.
static void account_for(Subject *subject, const Verdict *verdict, double seconds) {
    if (subject->slow_run_seconds > 0 && seconds > subject->run_seconds &&
        verdict->level == LEVEL_COMPILES)
        subject->run_seconds = subject->slow_run_seconds;
    if (subject->tracer && verdict->level >= LEVEL_COMPILES && !verdict->failure.stage)
        tracer_extend_deadline(subject->tracer, seconds);
}

static Outcome execute(Subject *subject, const Pipeline *pipeline, Depth depth) {
    subject->shared = subject->shared ? subject->shared : arena_new_shared();
    Trial trial = evaluate_trial(subject, pipeline, depth);
    const Watch *watch = watch_attach(&subject->lint, subject->shared, &trial);
    const double started = clock_seconds();
    const Verdict *verdict =
        worker_is_confined() ? try_in_place(subject, watch, trial) : compare_trial(subject, &trial);
    account_for(subject, verdict, clock_seconds() - started);
    return (Outcome){pipeline, verdict, watch};
}

// A failure is the same at every depth that reaches its stage.
static const Outcome *recall(const Outcome known[DEPTHS], Depth depth) {
    for (const Outcome *outcome = known; outcome < known + DEPTHS; outcome++)
        if (outcome->verdict && outcome->verdict->failure.stage &&
            outcome->verdict->failure.stage <= LAST_STAGES[depth])
            return outcome;
    return known[depth].verdict ? &known[depth] : NULL;
}

const Outcome *evaluate(Subject *subject, const Pipeline *pipeline, Depth depth) {
    Arena *arena = subject->lint.arena;
    const Str key = str_of(text_format(arena, "%s %s", target_name(subject->lint.target),
                                       pipeline_print(arena, pipeline)));
    Outcome *known = map_get(&subject->outcomes, key);
    if (!known)
        map_put(&subject->outcomes, key, known = NEW_ARRAY(arena, Outcome, DEPTHS));
    if (!recall(known, depth))
        known[depth] = execute(subject, pipeline, depth);
    // Pipelines with one text can differ in their spans and origins.
    Outcome *outcome = arena_copy(arena, recall(known, depth), 1, sizeof *outcome);
    outcome->pipeline = pipeline;
    return outcome;
}

const Verdict *evaluate_verdict(Subject *subject, const Pipeline *pipeline) {
    return evaluate_obstacle(subject, pipeline)
               ? NULL
               : evaluate(subject, pipeline, subject->depth)->verdict;
}

bool outcome_is_tolerated(const Subject *subject, const Outcome *outcome) {
    const Failure *failure = &outcome->verdict->failure;
    return subject->pair.verifies_diagnostics && failure->stage == STAGE_PASSES &&
           !failure->message && failure->end == WORKER_FINISHED;
}

size_t outcome_overflows(const Subject *subject, const Outcome *outcome) {
    return outcome->verdict->level >= LEVEL_COMPILES
               ? module_rules_count_overflows(&subject->lint, outcome->watch)
               : 0;
}

// The module is at fault if an independent lowering fails in the same way, or there is none.
static bool is_fault_of_module(Subject *subject, Stage stage, Depth depth) {
    const Pipeline *other = reference_pipeline(subject, subject->lint.target);
    const Verdict *verdict = other ? evaluate(subject, other, depth)->verdict : NULL;
    return !verdict || verdict->level < LEVEL_COMPILES || verdict->failure.stage == stage;
}

Objection evaluate_objection(Subject *subject, const Pipeline *pipeline, Depth depth) {
    const Outcome *outcome = evaluate(subject, pipeline, depth);
    const Failure *failure = &outcome->verdict->failure;
    const size_t overflows = outcome_overflows(subject, outcome);
    Objection objection = {.level = outcome->verdict->level};
    if (overflows > subject->most_overflows)
        objection.finding = defect_rule(FLAW_STACK_GROWTH);
    else if (failure->stage < STAGE_RUN || outcome->verdict->reference ||
             !(overflows || module_rules_stop_run(outcome->watch) ||
               is_fault_of_module(subject, failure->stage, depth)))
        objection.failure = *failure;
    return objection;
}

static bool can_run(const Lint *lint) {
    return !lint->has_lost_pass && !obstacle_to_passes(lint, lint->pipeline);
}

// The rules are not done yet, so this trial has no watch and is not kept.
static bool gets_through(const Lint *lint, const Pipeline *pipeline, Stage last) {
    Arena *shared = arena_new_shared();
    const Trial trial = {lint->module, pipeline, lint->target, .last = last};
    const bool is_in_place = worker_is_confined() && last <= LAST_STAGES[DEPTH_LOWER];
    const bool has_failed =
        (is_in_place ? try_on_copy(shared, trial) : trial_run(shared, &trial))->failure.stage !=
        STAGE_NONE;
    arena_free(shared);
    return !has_failed;
}

static size_t casts_left(const Lint *lint, const Pipeline *pipeline) {
    const Trace *trace = tracer_trace(subject_search(lint->subject).tracer, pipeline);
    return trace->failure.stage ? SIZE_MAX : census_count(trace_end(trace), OP_CAST);
}

const Questions EVALUATED_QUESTIONS = {can_run, gets_through, casts_left};
