// `passlint verify`.
#include "cli/commands.h"
#include "cli/jobs.h"
#include "lint/run_findings.h"
#include "pipeline/print.h"

static void verify_lint(const Lint *lint, Result *result) {
    Arena *shared = arena_new_shared();
    const Trial trial = run_trial_of(lint);
    const Verdict *verdict = trial_run(shared, &trial);
    run_findings_report(lint, verdict);
    result->verified = verdict->level;
    result->summary = text_copy(lint->arena, verdict->summary);
    result->output = text_copy(lint->arena, verdict->output);
    VEC_EACH(note, &verdict->notes)
        VEC_PUSH(lint->arena, &result->notes, text_copy(lint->arena, *note));
    arena_free(shared);
}

static void verify_pairs(Arena *arena, const Arguments *arguments, const Pair *pairs, size_t count,
                         Report *report) {
    for (const Pair *pair = pairs; pair < pairs + count; pair++) {
        Lint lint = lint_open(arena, &arguments->settings, pair, &report->diagnostics);
        Result result = {.module = pair->module.source ? pair->module.source->path : NULL,
                         .target = lint.target,
                         .pipeline = pair->pipeline ? pipeline_print(arena, pair->pipeline) : NULL};
        if (lint.module && lint.pipeline)
            verify_lint(&lint, &result);
        VEC_PUSH(arena, &report->results, result);
        lint_close(&lint);
    }
}

int command_verify(Arena *arena, const Arguments *arguments) {
    Report report = jobs_run(arena, arguments, verify_pairs, ONE_JOB_A_PAIR);
    return jobs_conclude(arguments, &report);
}
