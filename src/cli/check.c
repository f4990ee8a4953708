// `passlint check`.
#include "cli/commands.h"
#include "cli/jobs.h"

static void check_pairs(Arena *arena, const Arguments *arguments, const Pair *pairs, size_t count,
                        Report *report) {
    for (size_t i = 0; i < count; i++)
        lint_check(arena, &arguments->settings, &pairs[i], &report->diagnostics);
}

int command_check(Arena *arena, const Arguments *arguments) {
    Report report = jobs_run(arena, arguments, check_pairs, ONE_JOB_A_PAIR);
    return jobs_conclude(arguments, &report);
}
