// A trial: one pipeline, as written, run on one module in a fresh worker, as far as it is asked to
// go. Every verdict and every "verified" comes from one.
#pragma once

#include "exec/passes.h"
#include "pipeline/target.h"

typedef enum { LEVEL_NONE, LEVEL_LOWERS, LEVEL_COMPILES, LEVEL_RUNS, LEVEL_MATCHES } Level;

typedef struct {
    const Module *module;
    const Pipeline *pipeline;
    Target target;
    Stage last;           // `check` stops after STAGE_TRANSLATE
    const char *entry;    // NULL for `main`, if it takes no arguments
    const char *expected; // the output to compare with, or NULL
    double run_seconds;   // the program's time limit; 0 for the default
    PassObserver observer;
} Trial;

typedef struct {
    Level level;
    Failure failure;
    const char *output;  // what the program printed; NULL when it did not run
    const char *summary; // "compiles (PTX for sm_60). Not run: the module has no entry point."
} Verdict;

const char *level_name(Level level);

// `shared` must be a shared arena. The verdict lies in it.
const Verdict *trial_run(Arena *shared, const Trial *trial);
