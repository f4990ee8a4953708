// What a worker may use. docs/trust.md says it for users.
#pragma once

#include "exec/confine.h"

// Each is for one task. Zero means no limit.
typedef struct {
    double seconds;
    double processor_seconds; // its own, without those of its workers
    size_t memory_bytes;
    size_t output_bytes;
    Confinement confinement;
} Limits;

// For running passes and back ends. Such a worker cannot write a file or start a process.
Limits limits_in_force(void);

// How long to wait for passes whose failure would prove little: briefly, unless a time was chosen.
double limits_brief_seconds(size_t module_bytes);

// Replaces the defaults that are not given as zero. Call it before any worker is forked.
void limits_choose(double seconds, size_t memory_bytes);
