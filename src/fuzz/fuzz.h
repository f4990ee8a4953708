// libFuzzer targets: one for each parser. `./dev fuzz` runs them.
#pragma once

#include "base/diagnostic.h"

typedef struct {
    const char *name;
    const char *path; // that the input is given, below testdata/; its folder holds the seeds
    void (*run)(Arena *arena, const Source *input, Diagnostics *errors);
} FuzzTarget;

// Each program defines it. It ends with a target that has no name.
extern const FuzzTarget FUZZ_TARGETS[];

// These abort, which libFuzzer takes for a finding.
void fuzz_require(bool holds, const char *what);
void fuzz_check_span(Span span);
