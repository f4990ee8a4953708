// `passlint verify`. The level is always that of the module and the pipeline as they are written,
// also where a rule has mended one of them in order to look further.
#include "cli/commands.h"
#include "cli/emit.h"
#include "cli/jobs.h"
#include "exec/inventory.h"
#include "lint/lowering/lowering.h"
#include "lint/module/rules.h"
#include "lint/passes/pipeline_rules.h"
#include "lint/run/run_findings.h"
#include "pipeline/print.h"
#include "repair/cross_check.h"

// Why the pair cannot be tried, or NULL.
static const char *obstacle(const Lint *lint) {
    const Pair *pair = lint->pair;
    if (!pair->module.source || !pair->pipeline)
        return pair->pipeline ? "there is no module" : "there is no pipeline";
    if (!lint_has_passes(lint))
        return text_format(lint->arena, "it is for MLIR %d, and passlint runs MLIR %d",
                           lint_release(lint), RELEASE_LINKED);
    if (!lint->module || lint->module->span.source != pair->module.source)
        return "the module does not parse";
    VEC_EACH(step, &lint->pipeline->steps)
        if (step->is_opaque)
            return text_format(lint->arena, "passlint cannot run `%s`", step->name);
    return pair->is_partial ? "part of it is beyond passlint" : NULL;
}

static void check_entry(const Lint *lint) {
    const char *entry = lint->pair->entry;
    if (!entry)
        return;
    const Inventory inventory = inventory_take(lint->arena, lint->module, TARGET_NONE);
    const Span text = lint->module->span;
    if (!map_get(&inventory.by_name, str_of(entry)))
        diagnostic_bad_input(lint->out, span_of(text.source, text.start, text.start),
                             "the entry point `%s` is not in the module", entry);
}

// Where the pipeline rules have already named a cause, only what fails without it is news.
static void report_failure(const Lint *lint, const Verdict *verdict) {
    Lint written = *lint;
    written.pipeline = lint->pair->pipeline;
    const Stage stage = verdict->failure.stage;
    if (lint->pipeline == written.pipeline || !stage || stage > STAGE_CODEGEN ||
        !diagnostics_count(lint->out, SEVERITY_ERROR))
        run_findings_report(&written, verdict);
    else if (!lint->has_lost_pass)
        lowering_check(lint);
}

static void try_pair(const Lint *lint, const Arguments *arguments, Result *result) {
    Arena *shared = arena_new_shared();
    Trial trial = run_trial_of(lint);
    trial.pipeline = lint->pair->pipeline;
    trial.emit = emit_kind(arguments);
    check_entry(lint);
    const Watch *watch = watch_attach(lint, shared, &trial);
    const Verdict *verdict = cross_check_run(lint, shared, &trial, &(Reference){0});
    module_rules_revise(lint, watch, verdict);
    report_failure(lint, verdict);
    result_take_verdict(lint->arena, result, verdict);
    const char *command = emit_device_command(lint->arena, result, verdict);
    if (command)
        VEC_PUSH(lint->arena, &result->notes, command);
    arena_free(shared);
}

static void verify_pair(Arena *arena, const Arguments *arguments, const Pair *pair,
                        Report *report) {
    Lint lint = lint_open(arena, &arguments->settings, pair, &report->diagnostics);
    Result result = {.module = pair->module.source ? pair->module.source->path : NULL,
                     .target = lint.target,
                     .pipeline = pair->pipeline ? pipeline_print(arena, pair->pipeline) : NULL};
    const char *reason = obstacle(&lint);
    if (reason)
        result.summary = text_format(arena, "none. Not lowered: %s.", reason);
    else
        try_pair(&lint, arguments, &result);
    VEC_PUSH(arena, &report->results, result);
    lint_close(&lint);
}

static void verify_pairs(Arena *arena, const Arguments *arguments, const Pair *pairs, size_t count,
                         Report *report) {
    for (size_t i = 0; i < count; i++)
        verify_pair(arena, arguments, &pairs[i], report);
}

// A run that verified nothing must not pass for one that found nothing wrong.
static bool is_in_vain(const Report *report) {
    VEC_EACH(result, &report->results)
        if (result->module && result->pipeline)
            return false;
    return report->results.count && !diagnostics_count(&report->diagnostics, SEVERITY_ERROR);
}

int command_verify(Arena *arena, const Arguments *arguments) {
    Report report = jobs_run(arena, arguments, verify_pairs, NULL);
    if (is_in_vain(&report))
        diagnostic_bad_input(&report.diagnostics, (Span){0},
                             "`verify` needs both a module and a pipeline")
            ->help = "give a spec with `inputs`, or a module and `-p PIPELINE`";
    if (arguments->emit)
        emit_save(arguments, &report);
    else if (arguments->emit_to)
        diagnostic_bad_input(&report.diagnostics, (Span){0}, "`--emit-to` needs `--emit`");
    return jobs_conclude(arguments, &report);
}
