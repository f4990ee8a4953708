// Applies the fixes that diagnostics carry to a module's text, and checks it again, until none is
// left.
#pragma once

#include "lint/lint.h"

typedef struct {
    const char *description;
    const char *reason;
    bool is_unsafe;
} ModuleEdit;

// A pair under repair.
typedef struct {
    Pair pair;            // with the module's text and the pipeline as they are now
    Diagnostics findings; // of that pair
    Lint lint;            // open on it
    VEC(ModuleEdit) edits;
} Patient;

Patient *patient_new(Arena *arena, const Settings *settings, const Pair *pair);

// Lints it afresh, with this text and this pipeline.
void patient_change(Patient *patient, Span module, const Pipeline *pipeline);

// Applies the fixes of the findings that are at least this severe. Gives whether there were any.
bool patient_apply_fixes(Patient *patient, Severity least, bool allows_unsafe);
