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

// What an inspection sees, in the worker: the IR after `position` steps.
typedef struct {
    Arena *results;
    const Module *module;
    MlirOperation root;
    size_t position;
    size_t subject;
} Glance;

typedef struct {
    const char *(*look)(const Glance *glance); // gives a text in `results`
    size_t from;                               // the first position to look at
    size_t subject;                            // handed on to `look`
} Inspection;

// One text for each position, which goes with the recorder. NULL where it did not look.
const char *const *recorder_inspect(Recorder *recorder, const Pipeline *pipeline,
                                    Inspection inspection);

void recorder_set_time_limit(Recorder *recorder, double seconds);
