// Records true traces, in a worker that keeps the IR after each step that it has run. A pipeline
// that begins like an earlier one only pays for the rest.
#pragma once

#include "trace/trace.h"

typedef struct Recorder Recorder;

Recorder *recorder_new(Arena *arena, const Module *module);

// Its traces go with it.
void recorder_free(Recorder *recorder);

// In two halves, so that two recorders can work at once. The pipeline must outlive the trace.
void recorder_start(Recorder *recorder, const Pipeline *pipeline);
const Trace *recorder_finish(Recorder *recorder);

const Trace *recorder_trace(Recorder *recorder, const Pipeline *pipeline);
void recorder_set_time_limit(Recorder *recorder, double seconds);
