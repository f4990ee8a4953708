// `passlint check`.
#include "cli/commands.h"
#include "cli/jobs.h"
#include "lint/lowering/redundant.h"

static bool wants_redundant(const Pair *pair) {
    return pair->pipeline &&
           !policy_ignores(&(Diagnostic){.rule = "redundant-pass", .span = pair->pipeline->span});
}

static void check_pairs(Arena *arena, const Arguments *arguments, const Pair *pairs, size_t count,
                        Report *report) {
    for (size_t i = 0; i < count; i++)
        lint_check(arena, &arguments->settings, &pairs[i], &report->diagnostics);
    if (wants_redundant(pairs))
        redundant_check(arena, &arguments->settings, pairs, count, &report->diagnostics);
}

int command_check(Arena *arena, const Arguments *arguments) {
    Report report = jobs_run(arena, arguments, check_pairs, wants_redundant);
    return jobs_conclude(arguments, &report);
}
