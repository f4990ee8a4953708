// Answers "what would this pipeline do to the module?", by execution or by prediction, and
// remembers the answers.
//
// There are always two recorders, and a pipeline goes to the same one whatever `-j` is. With one
// job they take turns. So the number of jobs cannot change a result.
#pragma once

#include "trace/record.h"

typedef struct Tracer Tracer;

typedef struct {
    bool is_static; // predict, and run nothing
    size_t jobs;
    bool drops_doubts; // predict only what is sure
} TracerOptions;

Tracer *tracer_new(Arena *arena, const Module *module, const Census *census, TracerOptions options);

// Its traces go with it.
void tracer_free(Tracer *tracer);

// No pass runs past this time of `clock_seconds`. 0 lifts the limit.
void tracer_set_deadline(Tracer *tracer, double deadline);
void tracer_extend_deadline(Tracer *tracer, double seconds);
bool tracer_is_late(const Tracer *tracer);

const Trace *tracer_trace(Tracer *tracer, const Pipeline *pipeline);

// Looks at the IR between the steps of a pipeline, as `recorder_inspect` does. It always executes.
const char *const *tracer_inspect(Tracer *tracer, const Pipeline *pipeline, Inspection inspection);

// Traces two pipelines side by side, so that `tracer_trace` has both at hand.
void tracer_prepare(Tracer *tracer, const Pipeline *first, const Pipeline *second);

// Never runs anything. The trace lies in `arena`.
const Trace *tracer_predict(Arena *arena, const Tracer *tracer, const Pipeline *pipeline);
const Trace *tracer_predict_surely(Arena *arena, const Tracer *tracer, const Pipeline *pipeline);
