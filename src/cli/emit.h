// `verify --emit`: where the lowered code is saved, and how to run it on a real device.
#pragma once

#include "cli/arguments.h"
#include "report/report.h"

Emit emit_kind(const Arguments *arguments);

// Saves each result's code, and notes where. What cannot be saved is reported as `bad-input`.
void emit_save(const Arguments *arguments, Report *report);

// The command line that runs a GPU program on a device, as a note. NULL when there is nothing to
// run.
const char *emit_device_command(Arena *arena, const Result *result, const Verdict *verdict);
