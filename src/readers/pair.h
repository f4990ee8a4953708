// The unit of work: a module and the pipeline that is meant for it. Either may be absent.
#pragma once

#include "base/diagnostic.h"
#include "pipeline/pipeline.h"
#include "pipeline/target.h"

typedef struct {
    Span module;              // no place when there is none
    const Pipeline *pipeline; // NULL when there is none; the inputs of one spec share it
    Target target;
    const char *entry;      // NULL for the default
    const Source *expected; // what the program should print, or NULL
    int release;            // the MLIR release that it is written for; 0 for the linked one
    Texts dialects;         // what a spec with no inputs says that its modules hold
    bool allows_unregistered_dialects;
} Pair;

typedef VEC(Pair) Pairs;

// What the command line says. Its fields win over what the files say.
typedef struct {
    Texts paths;
    const char *pipeline; // the value of `-p`, or NULL
    Target target;
    const char *entry;
    int release;
} Request;

typedef struct {
    Pairs pairs;
    size_t skipped;
} Inputs;

// Finds and reads all that the request names. What cannot be read is reported, and the rest goes
// on.
Inputs inputs_read(Arena *arena, const Request *request, Diagnostics *errors);
