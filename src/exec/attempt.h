// One worker's part of a trial. A trial has one, or two when kernels are run on the emulator.
#pragma once

#include "exec/inventory.h"
#include "exec/trial.h"

typedef struct {
    Arena *shared;
    const Trial *trial;
    Verdict *verdict;    // in the shared arena
    void *data;          // the body's own
    Inventory inventory; // of the module before it is lowered; set for the body
} Attempt;

// It runs in the worker, which has its own copy of the module and may lower that in place. It keeps
// `verdict->failure.stage` up to date, and leaves STAGE_NONE there if nothing is wrong.
typedef void AttemptBody(const Attempt *attempt);

// Runs the body in a fresh worker, and completes the verdict with the program's output and with how
// the worker ended.
void attempt_run(Attempt attempt, AttemptBody *body);

// For the body: ends the attempt at the level that it has, with no failure.
void attempt_stop(const Attempt *attempt, const char *reason);
