// Applies the fixes that findings carry to a module, one rule at a time, and keeps each only if
// execution shows that it does no harm.
#pragma once

#include "repair/judge.h"
#include "repair/module_fix.h"

typedef struct {
    Severity least;
    bool allows_unsafe;
    bool is_final; // the pipeline will not change, so nothing is left for a pass to cure
    Arena *shared;
} Treatment;

// Whether a judge can be had for the patient, given a pipeline.
bool patient_can_execute(const Patient *patient);

// `judge` is that of the patient as it is, or NULL. Gives the same for the treated one.
Judge *treatment_give(Patient *patient, Judge *judge, Treatment treatment);
