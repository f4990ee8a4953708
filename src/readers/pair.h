// The unit of work: a module and the pipeline that is meant for it. Either may be absent.
#pragma once

#include "base/diagnostic.h"
#include "pipeline/pipeline.h"
#include "pipeline/target.h"
#include "readers/given_data.h"
#include "readers/skip.h"

// Where and how a pipeline is written. See readers/reader.h.
typedef struct Home Home;

// How far the linked MLIR may differ from the one that a pair is written for.
typedef enum {
    DOUBT_NONE,
    DOUBT_UNKNOWN, // the project has its own build of MLIR, and does not say which
    DOUBT_NEWER,
} Doubt;

typedef struct {
    Span module;              // no place when there is none
    const Pipeline *pipeline; // NULL when there is none; the inputs of one spec share it
    const Home *home;         // NULL when there is no pipeline
    Target target;
    const char *entry;               // NULL for the default
    const struct RunnerLine *runner; // the command that runs the result, or NULL
    const Source *expected;          // what the program should print, or NULL
    GivenData given;
    bool skips_reference; // the configuration turns the comparison off
    int release;          // the MLIR release that it is written for; 0 for the linked one
    Doubt doubt;          // only where `release` is 0
    const char *tool;     // the program that reads it, where that is not one of MLIR's own
    const struct Codebase *codebase; // what its tool adds to MLIR; may be NULL
    Texts dialects;                  // what a spec with no inputs says that its modules hold
    bool declares_at_top;            // its C is printed with `--declare-variables-at-top`
    bool allows_unregistered_dialects;
    bool verifies_diagnostics; // only messages are compared, so a pass may fail without one
    bool is_test;              // its output is only looked at, so nobody runs the module
    bool stops_early; // a partial lowering: nothing needs more of it, and it does not try to finish
    bool is_partial;  // a step or the module is beyond passlint, so the lowering cannot be judged
} Pair;

typedef VEC(Pair) Pairs;

// What the command line says. Its fields win over what the files say.
typedef struct {
    Texts paths;
    Texts allowed_paths;  // of `--allow-path`
    const char *pipeline; // the value of `-p`, or NULL
    Target target;
    const char *entry;
    Texts arguments;
    Texts expected;
    GivenLimit relative;
    GivenLimit absolute;
    int release;
    size_t jobs;
    const char *shard; // "K/N", or NULL
    const char *tool;  // the user's own mlir-opt, or NULL

    // The paths are the files that a commit changes. Those with nothing to check are passed over,
    // and the specs that use one of them are checked too.
    bool is_changed;

    // The paths are open in an editor. They are checked as if they were found in a folder, whatever
    // their names, and one with nothing to check is passed over.
    bool is_open;

    bool (*is_excluded)(const char *path); // by the project's configuration; may be NULL
    int (*release_of)(const char *path);   // as that states it, or 0; may be NULL
} Request;

typedef struct {
    Pairs pairs;
    Skips skips; // one for each input that is left out, and for each partial pair
} Inputs;

// Enters the paths in the record of what this run may read. It comes before any file is read.
void request_allow_paths(const Request *request);

// Finds and reads all that the request names. What cannot be read is reported, and the rest goes
// on.
Inputs inputs_read(Arena *arena, const Request *request, Diagnostics *errors);

// Reads a value like that of `-p`, whose paths start at `folder`. `span` is where a file holds it,
// if one does. The pair has no module, and after an error no pipeline. For `falls_back`, see
// readers/built_in.h.
Pair pipeline_named(Arena *arena, const char *value, const char *folder, Span span, bool falls_back,
                    Diagnostics *errors);
