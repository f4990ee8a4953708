// Runs a GPU program whose pipeline is known to compile, with its kernels on the emulator.
#pragma once

#include "exec/trial.h"

// Takes the verdict from `compiles` to `runs`, or says why not. What the emulator saw is in
// `verdict->emulated`; a fault among it fails the verdict at STAGE_RUN.
void device_run(Arena *shared, const Trial *trial, Verdict *verdict);

// False for what is only wasteful, or only beyond the emulator.
bool device_fault_is_error(const Fault *fault);
