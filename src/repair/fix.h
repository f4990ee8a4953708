// All of `passlint fix` for one pipeline and the modules that it must work for.
#pragma once

#include "exec/trial.h"
#include "pipeline/diff.h"
#include "repair/module_fix.h"

typedef struct {
    const Pair *pair; // as it was given
    Target target;
    Span module; // the repaired text; the pair's own span when nothing in it changed
    VEC(ModuleEdit) edits;
    const Verdict *verdict; // NULL when nothing could be executed
} RepairedModule;

typedef struct {
    const Pipeline *pipeline; // NULL when there was none, and none was built
    Edits edits;              // from the pipeline as it was given
    bool is_partial;          // no repair was found, and `pipeline` is only the nearest to one
    VEC(RepairedModule) modules;
    Arena *shared; // holds the verdicts; the caller frees it
} Repair;

typedef struct {
    const Settings *settings;
    const Pair *pairs; // they share one pipeline, or there is one pair with none
    size_t count;
    bool allows_unsafe;
    bool builds; // a module with no pipeline gets one; otherwise only to verify a fix to its text
} RepairRequest;

// What is left unrepaired goes to `out`.
Repair repair_pairs(Arena *arena, const RepairRequest *request, Diagnostics *out);
