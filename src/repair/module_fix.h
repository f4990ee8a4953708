// A module whose text is changed by the fixes that its diagnostics carry.
#pragma once

#include "lint/lint.h"

typedef struct {
    const char *description;
    const char *reason;
    bool is_unsafe;
} ModuleEdit;

typedef VEC(ModuleEdit) ModuleEdits;

// A pair under repair.
typedef struct {
    Pair pair;            // with the module's text and the pipeline as they are now
    Diagnostics findings; // of that pair
    Lint lint;            // open on it
    ModuleEdits edits;
} Patient;

Patient *patient_new(Arena *arena, const Settings *settings, const Pair *pair);

// Lints it afresh, with this text and this pipeline.
void patient_change(Patient *patient, Span module, const Pipeline *pipeline);

// Whether the finding has a fix that is wanted.
bool patient_takes_fix(const Patient *patient, const Diagnostic *finding, Severity least,
                       bool allows_unsafe);

// Applies those of one rule that do not overlap. Gives whether there were any.
bool patient_apply_fixes(Patient *patient, const char *rule, Severity least, bool allows_unsafe);
