// Spreads pairs over worker processes, and gathers their reports in the order of the pairs.
//
// Even parsing happens in a worker, so nothing in MLIR can bring passlint down.
#pragma once

#include "cli/arguments.h"
#include "report/report.h"

// Runs in a worker, on `count` pairs. The report is in `arena`.
typedef void Job(Arena *arena, const Arguments *arguments, const Pair *pairs, size_t count,
                 Report *report);

// Whether the pairs that share this one's pipeline must be one job. NULL means never.
typedef bool Grouping(const Pair *pair);

// Reads the inputs that the arguments name, and runs the job on all of them.
Report jobs_run(Arena *arena, const Arguments *arguments, Job *job, Grouping *groups);

// The same for pairs that are already read. It adds to the report.
void jobs_run_on(Arena *arena, const Arguments *arguments, const Pairs *pairs, Job *job,
                 Grouping *groups, Report *report);

int jobs_exit_status(const Report *report);

// Prints the report in the chosen format, and gives the exit status for its diagnostics.
int jobs_conclude(const Arguments *arguments, Report *report);
